//! The room tool: a drag makes a floor with solid walls round it.

use egui::Painter;
use levelsmith_model::painting::{Area, room_between};
use levelsmith_runtime::schema::TilesetName;
use levelsmith_runtime::tiles::Cell;

use super::{MOST_LIVE_CELLS, allows, begin};
use crate::features::tiles::preview;
use crate::ui::Palette;
use crate::workspace::{Actions, Target, TileAction, Tool, ToolContext};

#[derive(Default)]
pub struct RoomTool(Option<Drag>);

struct Drag {
    /// The layer as it was at the press.
    target: Target,
    tileset: TilesetName,
    start: Cell,
    /// The room that the level shows.
    built: Option<Area>,
}

impl Drag {
    fn area(&self, context: &ToolContext<'_>) -> Area {
        room_between(self.start, self.target.cell_at(context.pointer.world))
    }

    fn build(&mut self, context: &ToolContext<'_>, actions: &mut Actions) {
        let area = self.area(context);
        if self.built.replace(area) != Some(area) {
            let mut target = self.target.clone();
            target.canvas.room(area, &self.tileset);
            actions.edit(target.transaction("Add room", context.tab));
            actions.push(TileAction::LearnColumns);
        }
    }
}

impl Tool for RoomTool {
    fn hint(&self) -> String {
        "Drag out a room. Rooms that overlap become one; rooms side by side share a wall.".into()
    }

    fn press(&mut self, context: &ToolContext<'_>, actions: &mut Actions) {
        self.0 = begin(context.tab.room_target(), actions).map(|(target, tileset)| Drag {
            tileset,
            start: target.cell_at(context.pointer.world),
            target,
            built: None,
        });
    }

    fn drag(&mut self, context: &ToolContext<'_>, actions: &mut Actions) {
        if let Some(drag) =
            self.0.as_mut().filter(|drag| drag.area(context).cell_count() <= MOST_LIVE_CELLS)
        {
            drag.build(context, actions);
        }
    }

    fn release(&mut self, context: &ToolContext<'_>, actions: &mut Actions) {
        if let Some(mut drag) = self.0.take().filter(|drag| allows(drag.area(context), actions)) {
            drag.build(context, actions);
        }
    }

    fn cancel(&mut self) -> bool {
        self.0.take().is_some()
    }

    fn paint_preview(&self, painter: &Painter, context: &ToolContext<'_>) {
        if let Some(drag) = &self.0 {
            preview::measured_frame(painter, context, &drag.target, drag.area(context));
        } else if let Some((mut target, tileset)) =
            preview::ready(painter, context, context.tab.room_target())
        {
            let cell = target.cell_at(context.pointer.world);
            let area = target.canvas.room(room_between(cell, cell), &tileset);
            preview::ghost(painter, context, &target, area.into_iter().flat_map(Area::cells));
            preview::frame(painter, &context.screen, &target, Area::of(cell), Palette::DARK.accent);
        }
    }
}
