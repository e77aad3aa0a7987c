//! What Copy, Paste, Delete and turning do to selected tiles.

use levelsmith_model::document::clipboard;
use levelsmith_model::painting::{Area, Ink, Stamp, Turn};
use levelsmith_runtime::scene::{Edit, Scene};
use levelsmith_runtime::sim::Game;
use levelsmith_runtime::tiles::{Cell, TileLayer};

use crate::ui::counted;
use crate::workspace::{Action, Actions, Target, TileAction, Workspace, ids};

/// The name of a scene on the clipboard that stands for a stamp.
const COPIED_TILES: &str = "Copied tiles";

pub fn exist(workspace: &Workspace) -> bool {
    workspace.tab().tiling.area.is_some()
}

fn selected(workspace: &Workspace, actions: &mut Actions) -> Option<(Target, Area)> {
    let area = workspace.tab().tiling.area?;
    Some((workspace.tab().target().map_err(|why| actions.complain(why)).ok()?, area))
}

pub fn turn(workspace: &Workspace, turn: Turn, actions: &mut Actions) {
    let Some((mut target, area)) = selected(workspace, actions) else { return };
    let stamp = target.canvas.copy(area);
    let turned = stamp.turned(turn, target.canvas.layer.lattice());
    // On a shifted grid, a stamp may start a line before its area.
    let first = area.max - stamp.size + Cell::new(1, 1);
    target.canvas.clear(area);
    target.canvas.paste(&turned, first);
    actions.edit(target.transaction("Turn tiles", workspace.tab()));
    actions.push(TileAction::SelectArea(Some(Area::sized(first, turned.size))));
}

pub fn clear(workspace: &Workspace, actions: &mut Actions) {
    if let Some((mut target, area)) = selected(workspace, actions) {
        target.canvas.clear(area);
        actions.edit(target.transaction("Delete tiles", workspace.tab()));
    }
}

/// The clipboard gets a scene of one tile layer, so that tiles go from window to window.
pub fn copy(workspace: &Workspace, actions: &mut Actions) {
    let Some((target, area)) = selected(workspace, actions) else { return };
    let mut layer = target.canvas.blank_layer();
    layer.tilesets.clone_from(&target.canvas.layer.tilesets);
    layer.cells = target.canvas.copy(area).cells;
    let add = Edit::Add { id: "tiles".into(), body: layer.entity_text(), before: None };
    match workspace.tab().level().with_scene(Scene::new(COPIED_TILES)).edited(&[add]) {
        Ok(copy) => actions.push(Action::CopyText(clipboard::text(&copy.scene, &copy))),
        Err(error) => actions.complain(error),
    }
    actions.inform(format!("Copied {}", counted(layer.cells.len(), "tile", "tiles")));
}

pub fn is_stamp(copy: &Scene) -> bool {
    copy.name() == COPIED_TILES
}

/// Hands the tiles of `copy` to the brush.
pub fn paste(workspace: &Workspace, copy: Scene, actions: &mut Actions) {
    let game = Game::new(workspace.tab().level().with_scene(copy));
    let layer = game.world().query::<&TileLayer>().iter().next().cloned().unwrap_or_default();
    let area = layer.cells.bounds().map(|[_, max]| Area::between(Cell::default(), max));
    let Some(area) = area.filter(|area| area.cell_count() <= Area::MOST_CELLS) else {
        return actions.complain("The clipboard holds no tiles that fit a stamp");
    };
    let stamp = Stamp { tilesets: layer.tilesets, cells: layer.cells, size: area.size() };
    actions.push(TileAction::UseInk(Ink::Stamp(stamp)));
    actions.push(TileAction::MarkSwatch(None));
    actions.push(TileAction::PaintAtRandom(false));
    actions.run(ids::BRUSH_TOOL);
    actions.inform("Click to put the tiles down");
}
