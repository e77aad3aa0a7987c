//! The Tiles menu, and what Copy, Paste and Delete do to selected tiles.

use egui::Key;
use levelsmith_runtime::scene::{Edit, Scene};
use levelsmith_runtime::sim::Game;
use levelsmith_runtime::tiles::{Cell, TileLayer};
use lucide_icons::Icon;

use super::tools::tool;
use super::{Command, PLAIN, Section};
use crate::dialogs::TilesetEditor;
use crate::painting::{Area, Ink, Stamp, Turn};
use crate::panels::{self, Dock};
use crate::tools::Tool;
use crate::tools::tiles::{AreaTool, PaintTool, PickerTool, RoomTool, Stroke};
use crate::workspace::{Target, Workspace};

pub static MENU: &[Section] =
    &[&[&LINE, &RECTANGLE, &FILL, &PICKER, &AREA], TURNS, MODES, &[&EDIT_TILESET, &NEW_TILESET]];

/// The tools that use the palette.
pub static PALETTE_TOOLS: Section = &[&BRUSH, &LINE, &RECTANGLE, &FILL, &ERASER, &PICKER, &AREA];
pub static TURNS: Section = &[&FLIP_X, &FLIP_Y, &TURN];
pub static MODES: Section = &[&RANDOM, &STACK];

/// The name of a scene on the clipboard that stands for a stamp.
const COPIED_TILES: &str = "Copied tiles";

fn with_palette(workspace: &mut Workspace, tool: Box<dyn Tool>) {
    workspace.set_tool(tool);
    Dock::LowerLeft.bring_forward(workspace, Some(panels::TILES));
}

pub static ROOM: Command = tool!("Room", SquareSquare, R, Box::<RoomTool>::default());

pub static BRUSH: Command =
    tool!("Brush", Paintbrush, B, PaintTool::boxed(Stroke::Brush), with_palette);
pub static ERASER: Command =
    tool!("Eraser", Eraser, E, PaintTool::boxed(Stroke::Eraser), with_palette);
static LINE: Command = tool!("Tile line", Slash, N, PaintTool::boxed(Stroke::Line), with_palette);
static RECTANGLE: Command = tool!(
    "Tile rectangle",
    RectangleHorizontal,
    U,
    PaintTool::boxed(Stroke::Rectangle),
    with_palette
);
static FILL: Command = tool!("Fill", PaintBucket, K, PaintTool::boxed(Stroke::Fill), with_palette);
static PICKER: Command =
    tool!("Pick tiles", Pipette, I, Box::<PickerTool>::default(), with_palette);
static AREA: Command =
    tool!("Select tiles", SquareDashed, M, Box::<AreaTool>::default(), with_palette);

/// Takes up the brush, unless a tool that paints is in hand.
pub fn start_painting(workspace: &mut Workspace) {
    if ![&BRUSH, &LINE, &RECTANGLE, &FILL].iter().any(|tool| tool.is_checked(workspace)) {
        BRUSH.run(workspace);
    }
}

macro_rules! turn {
    ($name:literal, $icon:ident, $key:ident, $turn:ident) => {
        Command::new($name, |workspace| turn(workspace, Turn::$turn))
            .icon(Icon::$icon)
            .keys(&[(PLAIN, Key::$key)])
            .enabled_if(|workspace| {
                has_area(workspace)
                    || matches!(workspace.tab().ink(), Ink::Stamp(_) | Ink::Random(_))
            })
    };
}

static FLIP_X: Command = turn!("Flip tiles left to right", FlipVertical2, X, FlipHorizontally);
static FLIP_Y: Command = turn!("Flip tiles top to bottom", FlipHorizontal2, Y, FlipVertically);
static TURN: Command = turn!("Turn tiles clockwise", RotateCw, Z, Clockwise);

static RANDOM: Command = Command::new("Paint the chosen tiles at random", |workspace| {
    workspace.tab_mut().tiling.is_random ^= true
})
.icon(Icon::Dices)
.checked_if(|workspace| workspace.tab().tiling.is_random);

static STACK: Command = Command::new("Stack tiles on those that are there", |workspace| {
    workspace.tab_mut().tiling.stacks ^= true
})
.icon(Icon::Layers2)
.checked_if(|workspace| workspace.tab().tiling.stacks);

pub static EDIT_TILESET: Command =
    Command::new("Edit tileset…", TilesetEditor::edit).icon(Icon::Pencil);
pub static NEW_TILESET: Command =
    Command::new("New tileset…", TilesetEditor::create).icon(Icon::Plus);

pub fn has_area(workspace: &Workspace) -> bool {
    workspace.tab().tiling.area.is_some()
}

fn selected(workspace: &mut Workspace) -> Option<(Target, Area)> {
    workspace.cancel_gesture();
    let area = workspace.tab().tiling.area?;
    Some((workspace.tab().target().map_err(|why| workspace.complain(why)).ok()?, area))
}

/// Turns the selected tiles, or else the stamp in hand.
fn turn(workspace: &mut Workspace, turn: Turn) {
    if has_area(workspace) {
        let Some((mut target, area)) = selected(workspace) else { return };
        let turned = target.canvas.copy(area).turned(turn);
        target.canvas.clear(area);
        target.canvas.paste(&turned, area.min);
        workspace.edit(target.transaction("Turn tiles", workspace.tab()));
        workspace.tab_mut().tiling.area = Some(Area::sized(area.min, turned.size));
    } else if let Ink::Stamp(stamp) | Ink::Random(stamp) = workspace.tab().ink() {
        workspace.tab_mut().tiling.ink = Some(Ink::Stamp(stamp.turned(turn)));
    }
}

pub fn clear_area(workspace: &mut Workspace) {
    if let Some((mut target, area)) = selected(workspace) {
        target.canvas.clear(area);
        workspace.edit(target.transaction("Delete tiles", workspace.tab()));
    }
}

/// The clipboard gets a scene of one tile layer, so that tiles go from window to window.
pub fn copy_area(workspace: &mut Workspace) -> Option<()> {
    let (target, area) = selected(workspace)?;
    let mut layer = target.canvas.layer.clone();
    layer.cells = target.canvas.copy(area).cells;
    let add = Edit::Add { id: "tiles".into(), body: layer.entity_text(), before: None };
    let copy = workspace.tab().level().with_scene(Scene::new(COPIED_TILES)).edited(&[add]).ok()?;
    workspace.ctx.copy_text(copy.scene.text());
    workspace.inform(format!("Copied {}", crate::ui::counted(layer.cells.len(), "tile", "tiles")));
    Some(())
}

/// If `copy` is of tiles, hands them to the brush and says so.
pub fn paste_stamp(workspace: &mut Workspace, copy: &Scene) -> bool {
    if copy.name() != COPIED_TILES {
        return false;
    }
    let game = Game::new(workspace.tab().level().with_scene(copy.clone()));
    let layer = game.world().query::<&TileLayer>().iter().next().cloned().unwrap_or_default();
    let area = layer.cells.bounds().map(|[_, max]| Area::between(Cell::default(), max));
    let Some(area) = area.filter(|area| area.cell_count() <= Area::MOST_CELLS) else {
        workspace.complain("The clipboard holds no tiles that fit a stamp");
        return true;
    };
    let stamp = Stamp { tilesets: layer.tilesets, cells: layer.cells, size: area.size() };
    workspace.tab_mut().tiling.take_up(Ink::Stamp(stamp), None);
    workspace.tab_mut().tiling.is_random = false;
    BRUSH.run(workspace);
    workspace.inform("Click to put the tiles down");
    true
}
