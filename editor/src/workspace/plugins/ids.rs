//! The ids of the built-in commands, tools and dialogs that other parts of the editor call on.

/// The tool that selects and moves. With a field as its subject, it shows only that one's handles.
/// The command that takes it up has the same id, as with every built-in tool.
pub const SELECT_TOOL: &str = "tool.select";
/// The tool that places instances of the prefab that is its subject.
pub const PLACE_TOOL: &str = "tool.place";
/// The tool that places sprites of the texture that is its subject.
pub const SPRITE_TOOL: &str = "tool.sprite";
/// The tool that paints tiles.
pub const BRUSH_TOOL: &str = "tool.brush";

/// The command Undo.
pub const UNDO: &str = "edit.undo";
/// The command Redo.
pub const REDO: &str = "edit.redo";
/// The command Cut.
pub const CUT: &str = "edit.cut";
/// The command Copy.
pub const COPY: &str = "edit.copy";
/// The command Paste. Its subject is the text to paste; with none, it asks for the clipboard's.
pub const PASTE: &str = "edit.paste";
/// The command Play.
pub const PLAY: &str = "game.play";

/// The dialog that imports the map file that is its subject.
pub const IMPORT_DIALOG: &str = "maps.import";
/// The dialog that edits the tileset that is its subject, or else goes on with recovered work,
/// or else makes a new tileset.
pub const TILESET_DIALOG: &str = "tiles.tileset";
/// The tool that drags out rooms.
pub const ROOM_TOOL: &str = "tool.room";
/// The title of the panel that makes things of the cells of a sheet.
pub const SHEET_PANEL: &str = "Sheet";
/// The dialog that renames the asset that is its subject.
pub const RENAME_DIALOG: &str = "assets.rename";
/// The title of the panel that shows another process's game.
pub const ATTACH_PANEL: &str = "Attach";
