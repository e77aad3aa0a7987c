//! The Tools menu, which is also the left of the toolbar.

use egui::Key;
use lucide_icons::Icon;

use super::tiles::{BRUSH, ERASER, ROOM};
use super::{Command, PLAIN, Section};
use crate::document::placing::Slab;
use crate::tools::{self, PlaceTool, SlabTool};

pub static TOOLS: &[Section] =
    &[&[&SELECT_TOOL], &[&ROOM, &WALL, &FLOOR], &[&BRUSH, &ERASER], &[&PLAYER, &WEAPON]];

/// A command that takes up `$tool`, by `$take_up` if that is given, and is checked while it is in hand.
macro_rules! tool {
    ($name:literal, $icon:ident, $key:ident, $tool:expr) => {
        tool!($name, $icon, $key, $tool, crate::workspace::Workspace::set_tool)
    };
    ($name:literal, $icon:ident, $key:ident, $tool:expr, $take_up:expr) => {
        Command::new($name, |workspace| $take_up(workspace, $tool))
            .icon(Icon::$icon)
            .keys(&[(PLAIN, Key::$key)])
            .checked_if(|workspace| workspace.tool.id() == $tool.id())
    };
}
pub(super) use tool;

pub static SELECT_TOOL: Command = tool!("Select", MousePointer2, V, tools::select());
static WALL: Command = tool!("Wall", BrickWall, W, SlabTool::boxed(Slab::Wall));
static FLOOR: Command = tool!("Floor", Grid2x2, O, SlabTool::boxed(Slab::Floor));
static PLAYER: Command = tool!("Player", User, P, PlaceTool::boxed("knight".into()));
static WEAPON: Command = tool!("Weapon", Sword, H, PlaceTool::boxed("handgun".into()));
