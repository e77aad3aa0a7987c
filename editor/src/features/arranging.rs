//! Nudging, aligning and distributing the selection.

use egui::Key;
use levelsmith_model::document::arrange::{Boxed, Mover};
use levelsmith_model::document::{Transaction, arrange};
use levelsmith_runtime::Vec2;
use levelsmith_runtime::scene::Edit;
use lucide_icons::Icon;

use super::selecting::{Grip, HeldOffset, has_selection};
use crate::workspace::{Command, Menu, PLAIN, Plugins, SHIFT, Workspace, picking};

/// The id, the name and the icon of each, with its axis and the share of a box that lines up.
const ALIGNS: [(&str, &str, Icon, Vec2, f32); 6] = [
    ("align.left", "Align left", Icon::AlignStartVertical, Vec2::X, 0.0),
    ("align.centres", "Align centres", Icon::AlignCenterVertical, Vec2::X, 0.5),
    ("align.right", "Align right", Icon::AlignEndVertical, Vec2::X, 1.0),
    ("align.top", "Align top", Icon::AlignStartHorizontal, Vec2::Y, 1.0),
    ("align.middles", "Align middles", Icon::AlignCenterHorizontal, Vec2::Y, 0.5),
    ("align.bottom", "Align bottom", Icon::AlignEndHorizontal, Vec2::Y, 0.0),
];

const DISTRIBUTES: [(&str, &str, Icon, Vec2); 2] = [
    ("distribute.across", "Distribute across", Icon::AlignHorizontalDistributeCenter, Vec2::X),
    ("distribute.down", "Distribute down", Icon::AlignVerticalDistributeCenter, Vec2::Y),
];

const NUDGES: [(&str, &str, Key, Vec2); 4] = [
    ("nudge.left", "Nudge left", Key::ArrowLeft, Vec2::NEG_X),
    ("nudge.right", "Nudge right", Key::ArrowRight, Vec2::X),
    ("nudge.up", "Nudge up", Key::ArrowUp, Vec2::Y),
    ("nudge.down", "Nudge down", Key::ArrowDown, Vec2::NEG_Y),
];

pub fn register(plugins: &mut Plugins) {
    for (id, name, icon, axis, share) in ALIGNS {
        let command = line_up(id, name, 2, move |all| arrange::align(all, axis, share));
        plugins.command(command.icon(icon).in_menu(Menu::ENTITY, 20));
    }
    for (id, name, icon, axis) in DISTRIBUTES {
        let command = line_up(id, name, 3, move |all| arrange::distribute(all, axis));
        plugins.command(command.icon(icon).in_menu(Menu::ENTITY, 30));
    }
    for (id, name, key, way) in NUDGES {
        let command =
            Command::new(id, name, move |workspace, actions| actions.edit(nudge(workspace, way)));
        plugins
            .command(command.key(PLAIN, key).key(SHIFT, key).repeating().enabled_if(has_selection));
    }
}

/// The commands that align and distribute.
pub fn line_up_ids() -> impl Iterator<Item = &'static str> {
    ALIGNS.map(|(id, ..)| id).into_iter().chain(DISTRIBUTES.map(|(id, ..)| id))
}

/// A command that needs `least` selected entities.
fn line_up(
    id: &'static str,
    name: &'static str,
    least: usize,
    edits: impl Fn(&[Boxed]) -> Vec<Edit> + 'static,
) -> Command {
    let command = Command::new(id, name, move |workspace, actions| {
        let tab = workspace.tab();
        let boxed = |mover: Mover| {
            Some(Boxed { bounds: picking::bounds(tab, tab.world().entity(&mover.id)?)?, mover })
        };
        let all: Vec<_> =
            Mover::all(tab.world(), &tab.selection).into_iter().filter_map(boxed).collect();
        actions.edit(Transaction::new(name, edits(&all)));
    });
    command.enabled_if(move |workspace| workspace.tab().selected().nth(least - 1).is_some())
}

/// By a pixel, or with Shift by a cell.
fn nudge(workspace: &Workspace, way: Vec2) -> Transaction {
    let by_cell = workspace.ctx.input(|input| input.modifiers.shift);
    let offset = way * if by_cell { workspace.cell_size() } else { 1.0 };
    let tab = workspace.tab();
    let held = tab.only_selected().and_then(|(_, entity)| HeldOffset::of(tab.world(), entity));
    let movers = Mover::all(tab.world(), &tab.selection);
    let edits = movers
        .iter()
        .map(|mover| mover.moved_by(offset))
        .chain(held.map(|held| held.moved_to(held.point() + offset)));
    Transaction::new("Nudge", edits)
}
