//! The picker: takes up what is in the level, to paint more of it.

use egui::{CursorIcon, Painter};
use levelsmith_model::document::layers;
use levelsmith_model::painting::{Area, Ink};
use levelsmith_runtime::Vec2;
use levelsmith_runtime::tiles::TileLayer;

use super::allows;
use crate::features::tiles::preview;
use crate::workspace::{Actions, Target, TileAction, Tool, ToolContext, ids};

/// With the world point of the press.
#[derive(Default)]
pub struct PickerTool(Option<Vec2>);

/// The painted layer if it has a tile at `point`, else the top one that has.
fn source(context: &ToolContext<'_>, point: Vec2) -> Target {
    let tab = context.tab;
    let world = context.tab.world();
    let others = layers::stack(world).into_iter().filter_map(|row| world.entity(&row.id?));
    let mut all = tab.painted_layer().into_iter().chain(others);
    let has_tile = |entity: &_| {
        let local = world.placement(*entity).unwrap_or_default().localize(point);
        let tiles = world.get::<TileLayer>(*entity).filter(|_| layers::is_workable(world, *entity));
        tiles.is_some_and(|tiles| !tiles.cells.get(tiles.cell_at(local)).is_empty())
    };
    tab.target_on(all.find(has_tile).or(tab.painted_layer()))
}

/// Says whether there was anything to pick.
fn pick(target: &Target, area: Area, actions: &mut Actions) -> bool {
    let stamp = target.canvas.copy(area);
    let Some((_, tile)) = stamp.cells.iter().next() else {
        actions.inform("There are no tiles there");
        return false;
    };
    let tileset = stamp.tilesets.get(usize::from(tile.tileset)).cloned();
    let ink = if area.cell_count() == 1 { target.canvas.pick(area.min) } else { Ink::Stamp(stamp) };
    if let Some(tileset) = tileset {
        actions.push(TileAction::ShowTileset(tileset));
    }
    actions.push(TileAction::UseInk(ink));
    actions.push(TileAction::MarkSwatch(None));
    true
}

pub(super) fn pick_under_cursor(context: &ToolContext<'_>, actions: &mut Actions) {
    let target = source(context, context.pointer.world);
    pick(&target, Area::of(target.cell_at(context.pointer.world)), actions);
}

impl PickerTool {
    fn choice(&self, context: &ToolContext<'_>) -> (Target, Area) {
        let start = self.0.unwrap_or(context.pointer.world);
        let target = source(context, start);
        let area = Area::between(target.cell_at(start), target.cell_at(context.pointer.world));
        (target, area)
    }
}

impl Tool for PickerTool {
    fn hint(&self) -> String {
        "Click a tile to paint more of it, or drag to take up a stamp.".into()
    }

    fn press(&mut self, context: &ToolContext<'_>, _actions: &mut Actions) {
        self.0 = Some(context.pointer.world);
    }

    fn release(&mut self, context: &ToolContext<'_>, actions: &mut Actions) {
        let (target, area) = self.choice(context);
        if self.cancel() && allows(area, actions) && pick(&target, area, actions) {
            actions.take_tool(ids::BRUSH_TOOL);
        }
    }

    fn cancel(&mut self) -> bool {
        self.0.take().is_some()
    }

    fn paint_preview(&self, painter: &Painter, context: &ToolContext<'_>) {
        let (target, area) = self.choice(context);
        preview::measured_frame(painter, context, &target, area);
        context.ctx.set_cursor_icon(CursorIcon::Crosshair);
    }
}
