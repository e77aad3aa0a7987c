//! Selects a rectangle of cells, and moves or copies it.

use egui::{CursorIcon, Painter};
use levelsmith_model::painting::Area;
use levelsmith_runtime::tiles::Cell;

use super::{MOST_LIVE_CELLS, allows, begin};
use crate::features::tiles::preview;
use crate::ui::Palette;
use crate::workspace::{Actions, Tab, Target, TileAction, Tool, ToolContext};

#[derive(Default)]
pub struct AreaTool(Option<Drag>);

struct Drag {
    /// The layer as it was at the press.
    target: Target,
    start: Cell,
    /// The selection that is being moved; with none, the drag selects.
    held: Option<Area>,
    copies: bool,
    /// How far the level shows it moved.
    moved: Cell,
}

impl Drag {
    fn cursor(&self, context: &ToolContext<'_>) -> Cell {
        self.target.cell_at(context.pointer.world)
    }

    /// What is selected if the button comes up now.
    fn area(&self, context: &ToolContext<'_>) -> Area {
        let cell = self.cursor(context);
        self.held.map_or(Area::between(self.start, cell), |held| held.shifted(cell - self.start))
    }

    fn carry(&mut self, context: &ToolContext<'_>, actions: &mut Actions) {
        let offset = self.cursor(context) - self.start;
        let Some(held) = self.held.filter(|_| std::mem::replace(&mut self.moved, offset) != offset)
        else {
            return;
        };
        let mut target = self.target.clone();
        if !self.copies {
            target.canvas.clear(held);
        }
        target.canvas.paste(&self.target.canvas.copy(held), held.min + offset);
        actions.edit(
            target.transaction(if self.copies { "Copy tiles" } else { "Move tiles" }, context.tab),
        );
    }
}

impl Tool for AreaTool {
    fn hint(&self) -> String {
        "Drag to select tiles, then drag them; with Ctrl, a copy. X and Y flip, Z turns, Delete clears.".into()
    }

    fn press(&mut self, context: &ToolContext<'_>, actions: &mut Actions) {
        self.0 = begin(context.tab.target(), actions).map(|target| {
            let start = target.cell_at(context.pointer.world);
            let held = context.tab.tiling.area.filter(|area| area.contains(start));
            Drag {
                target,
                start,
                held,
                copies: context.pointer.modifiers.command,
                moved: Cell::default(),
            }
        });
    }

    fn drag(&mut self, context: &ToolContext<'_>, actions: &mut Actions) {
        if let Some(drag) =
            self.0.as_mut().filter(|drag| drag.area(context).cell_count() <= MOST_LIVE_CELLS)
        {
            drag.carry(context, actions);
        }
    }

    fn release(&mut self, context: &ToolContext<'_>, actions: &mut Actions) {
        let Some(mut drag) = self.0.take() else { return };
        drag.carry(context, actions);
        let area = drag.area(context);
        actions.select([]);
        actions.push(TileAction::SelectArea(None));
        if allows(area, actions) {
            actions.push(TileAction::SelectArea(Some(area)));
        }
    }

    fn cancel(&mut self) -> bool {
        self.0.take().is_some()
    }

    fn paint_handles(&self, painter: &Painter, tab: &Tab) {
        if let (Some(area), None, Ok(target)) = (tab.tiling.area, &self.0, tab.target()) {
            preview::frame(painter, &tab.view.screen, &target, area, Palette::DARK.warning);
        }
    }

    fn paint_preview(&self, painter: &Painter, context: &ToolContext<'_>) {
        if let Some(drag) = &self.0 {
            preview::measured_frame(painter, context, &drag.target, drag.area(context));
        } else if let Some(target) = preview::ready(painter, context, context.tab.target()) {
            match target.cell_at(context.pointer.world) {
                cell if context.tab.tiling.area.is_some_and(|area| area.contains(cell)) => {
                    context.ctx.set_cursor_icon(CursorIcon::Move)
                }
                cell => preview::frame(
                    painter,
                    &context.screen,
                    &target,
                    Area::of(cell),
                    Palette::DARK.accent,
                ),
            }
        }
    }
}
