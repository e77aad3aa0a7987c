//! The wall and floor tools: a drag makes a rectangle.

use egui::{CursorIcon, Painter, StrokeKind};
use levelsmith_runtime::Vec2;
use levelsmith_runtime::gameplay::Transform;
use levelsmith_runtime::render::sprite_quad;

use super::{Tool, ToolContext, ToolId};
use crate::document::placing::Slab;
use crate::ui::{self, Palette};
use crate::workspace::Actions;

pub struct SlabTool {
    slab: Slab,
    start: Option<Vec2>,
}

impl SlabTool {
    pub fn boxed(slab: Slab) -> Box<dyn Tool> {
        Box::new(Self { slab, start: None })
    }
}

impl Tool for SlabTool {
    fn id(&self) -> ToolId {
        ToolId::Slab(self.slab)
    }

    fn hint(&self) -> String {
        format!("Drag out a {}. Hold Ctrl to invert snapping; Esc cancels.", self.slab.noun())
    }

    fn press(&mut self, context: &ToolContext<'_>, _actions: &mut Actions) {
        self.start = Some(context.pointer.world);
    }

    fn release(&mut self, context: &ToolContext<'_>, actions: &mut Actions) {
        if let Some(start) = self.start.take() {
            actions.edit(self.slab.place(context.tab.level(), context.cells_from(start)));
        }
    }

    fn cancel(&mut self) -> bool {
        self.start.take().is_some()
    }

    fn paint_preview(&self, painter: &Painter, context: &ToolContext<'_>) {
        let area = context.cells_from(self.start.unwrap_or(context.pointer.world));
        let mut sprite = self.slab.sprite(area.size());
        sprite.opacity = 0.75;
        let quad = sprite_quad(&context.tab.level().project, &sprite, Transform::at(area.center()));
        ui::paint_quads(painter, &context.screen, &[quad]);
        painter.rect_stroke(
            context.screen.rect(area),
            0.0,
            (1.5, Palette::DARK.accent),
            StrokeKind::Outside,
        );
        context.ctx.set_cursor_icon(CursorIcon::Crosshair);
        if self.start.is_some() {
            context.paint_size(painter, area.size());
        }
    }
}
