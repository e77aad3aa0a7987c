//! Places sprites of a texture.

use egui::Painter;
use levelsmith_model::document::placing;
use levelsmith_runtime::basics::Transform;
use levelsmith_runtime::schema::TextureName;

use crate::ui;
use crate::workspace::{Actions, Subject, Tool, ToolContext};

pub struct SpriteTool {
    texture: TextureName,
    is_pressed: bool,
}

impl SpriteTool {
    pub fn new(texture: &Subject) -> Self {
        Self { texture: texture.asset_name().into(), is_pressed: false }
    }

    fn place(&self, context: &ToolContext<'_>) -> levelsmith_runtime::Vec2 {
        let [quad] = ui::texture_quads(&context.tab.level().project, &self.texture);
        context.snap_into_cells(context.pointer.world, quad.bounds().size())
    }
}

impl Tool for SpriteTool {
    fn hint(&self) -> String {
        format!("Click to place a sprite of {}.", self.texture)
    }

    fn press(&mut self, _context: &ToolContext<'_>, _actions: &mut Actions) {
        self.is_pressed = true;
    }

    fn release(&mut self, context: &ToolContext<'_>, actions: &mut Actions) {
        if self.cancel() {
            actions.edit(placing::place_sprite(
                context.tab.level(),
                &self.texture,
                self.place(context),
            ));
        }
    }

    fn cancel(&mut self) -> bool {
        std::mem::take(&mut self.is_pressed)
    }

    fn paint_preview(&self, painter: &Painter, context: &ToolContext<'_>) {
        let quads = ui::texture_quads(&context.tab.level().project, &self.texture);
        let ghost = ui::ghost(&quads, Transform::at(self.place(context)));
        ui::paint_quads(painter, &context.screen, &ghost);
    }
}
