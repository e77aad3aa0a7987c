//! Places instances of a prefab.

use egui::Painter;
use levelsmith_model::document::placing;
use levelsmith_runtime::Vec2;
use levelsmith_runtime::basics::Transform;
use levelsmith_runtime::schema::PrefabName;

use crate::ui;
use crate::ui::{Palette, PrefabLook};
use crate::workspace::{Actions, Subject, Tool, ToolContext, picking};

pub struct PlaceTool {
    prefab: PrefabName,
    is_pressed: bool,
}

impl PlaceTool {
    pub fn new(prefab: &Subject) -> Self {
        Self { prefab: prefab.asset_name().into(), is_pressed: false }
    }
}

impl Tool for PlaceTool {
    fn hint(&self) -> String {
        format!("Click to place {}.", self.prefab)
    }

    fn press(&mut self, _context: &ToolContext<'_>, _actions: &mut Actions) {
        self.is_pressed = true;
    }

    fn release(&mut self, context: &ToolContext<'_>, actions: &mut Actions) {
        if self.cancel() {
            let position = context.snap(context.pointer.world);
            actions.edit(placing::place_prefab(context.tab.level(), &self.prefab, position).1);
        }
    }

    fn cancel(&mut self) -> bool {
        std::mem::take(&mut self.is_pressed)
    }

    fn paint_preview(&self, painter: &Painter, context: &ToolContext<'_>) {
        paint_prefab(painter, context, &self.prefab, context.snap(context.pointer.world));
    }
}

/// Draws an instance of `prefab` at `position`, half transparent.
pub fn paint_prefab(
    painter: &Painter,
    context: &ToolContext<'_>,
    prefab: &PrefabName,
    position: Vec2,
) {
    let look = PrefabLook::of(context.ctx, &context.tab.level().project, prefab);
    let ghost = ui::ghost(&look.turned(), Transform::at(position));
    ui::paint_quads(painter, &context.screen, &ghost);
    if ghost.is_empty() {
        let stroke = (1.5, Palette::DARK.accent);
        painter.circle_stroke(context.screen.pos(position), picking::MARKER_RADIUS, stroke);
    }
}
