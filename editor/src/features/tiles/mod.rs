//! Painting tiles: the tools, the palette and the tileset editor.

pub mod alike;
mod palette;
pub mod preview;
pub mod selected_cells;
mod stamps;
mod tileset;
mod tools;

use egui::Key;
use levelsmith_model::painting::{Ink, Turn};
use lucide_icons::Icon;
use tools::{AreaTool, PaintTool, PickerTool, RoomTool, Stroke};

use crate::workspace::{
    Actions, Command, Menu, PLAIN, Plugins, TileAction, ViewAction, Workspace, ids,
};

const ERASER: &str = "tool.eraser";
const LINE: &str = "tool.tile_line";
const RECTANGLE: &str = "tool.tile_rectangle";
const FILL: &str = "tool.fill";
const PICKER: &str = "tool.pick_tiles";
const AREA: &str = "tool.select_tiles";
const FLIP_X: &str = "tiles.flip_x";
const FLIP_Y: &str = "tiles.flip_y";
const TURN: &str = "tiles.turn";
const RANDOM: &str = "tiles.random";
const STACK: &str = "tiles.stack";

pub fn register(plugins: &mut Plugins) {
    plugins.panel(palette::Tiles);
    register_tools(plugins);
    let turns = [
        turning(FLIP_X, "Flip tiles left to right", Turn::FlipHorizontally)
            .icon(Icon::FlipVertical2)
            .key(PLAIN, Key::X),
        turning(FLIP_Y, "Flip tiles top to bottom", Turn::FlipVertically)
            .icon(Icon::FlipHorizontal2)
            .key(PLAIN, Key::Y),
        turning(TURN, "Turn tiles clockwise", Turn::Clockwise)
            .icon(Icon::RotateCw)
            .key(PLAIN, Key::Z),
    ];
    plugins.menu(Menu::TILES, 20, turns);
    let modes = [
        Command::switch(
            RANDOM,
            "Paint the chosen tiles at random",
            |it| it.tab().tiling.is_random,
            TileAction::PaintAtRandom,
        )
        .icon(Icon::Dices),
        Command::switch(
            STACK,
            "Stack tiles on those that are there",
            |it| it.tab().tiling.stacks,
            TileAction::Stack,
        )
        .icon(Icon::Layers2),
    ];
    plugins.menu(Menu::TILES, 30, modes);
    alike::register(plugins);
    stamps::register(plugins);
    tileset::register(plugins);
}

fn register_tools(plugins: &mut Plugins) {
    plugins.tool(ids::ROOM_TOOL, |_| RoomTool::default());
    plugins.tool(PICKER, |_| PickerTool::default());
    plugins.tool(AREA, |_| AreaTool::default());
    for (id, stroke) in [
        (ids::BRUSH_TOOL, Stroke::Brush),
        (ERASER, Stroke::Eraser),
        (LINE, Stroke::Line),
        (RECTANGLE, Stroke::Rectangle),
        (FILL, Stroke::Fill),
    ] {
        plugins.tool(id, move |_| PaintTool::new(stroke));
    }
    plugins.menu(
        Menu::TOOLS,
        20,
        [Command::tool(ids::ROOM_TOOL, "Room").icon(Icon::SquareSquare).key(PLAIN, Key::R)],
    );
    let in_toolbar = [
        with_palette(ids::BRUSH_TOOL, "Brush", Icon::Paintbrush, Key::B),
        with_palette(ERASER, "Eraser", Icon::Eraser, Key::E),
    ];
    plugins.menu(Menu::TOOLS, 30, in_toolbar);
    let others = [
        with_palette(LINE, "Tile line", Icon::Slash, Key::N),
        with_palette(RECTANGLE, "Tile rectangle", Icon::RectangleHorizontal, Key::U),
        with_palette(FILL, "Fill", Icon::PaintBucket, Key::K),
        with_palette(PICKER, "Pick tiles", Icon::Pipette, Key::I),
        with_palette(AREA, "Select tiles", Icon::SquareDashed, Key::M),
    ];
    plugins.menu(Menu::TILES, 10, others);
}

/// The command that takes up the tool `id`, and shows the palette.
fn with_palette(id: &'static str, name: &'static str, icon: Icon, key: Key) -> Command {
    let command = Command::new(id, name, move |_, actions| {
        actions.take_tool(id);
        actions.push(ViewAction::ShowPanel(palette::TITLE));
    });
    command.icon(icon).key(PLAIN, key).checked_if(move |workspace| workspace.tool().id == id)
}

/// Takes up the brush, unless a tool that paints is in hand.
fn start_painting(workspace: &Workspace, actions: &mut Actions) {
    if ![ids::BRUSH_TOOL, LINE, RECTANGLE, FILL, alike::TOOL].contains(&workspace.tool().id) {
        actions.run(ids::BRUSH_TOOL);
    }
}

/// The command that turns the selected tiles, or else the stamp in hand.
fn turning(id: &'static str, name: &'static str, turn: Turn) -> Command {
    let command = Command::new(id, name, move |workspace, actions| {
        if selected_cells::exist(workspace) {
            selected_cells::turn(workspace, turn, actions);
        } else if let Ink::Stamp(stamp) | Ink::Random(stamp) = workspace.tab().ink() {
            actions.push(TileAction::UseInk(Ink::Stamp(
                stamp.turned(turn, workspace.tab().lattice()),
            )));
        }
    });
    command.cancelling_gesture_if(selected_cells::exist).enabled_if(|workspace| {
        selected_cells::exist(workspace)
            || matches!(workspace.tab().ink(), Ink::Stamp(_) | Ink::Random(_))
    })
}
