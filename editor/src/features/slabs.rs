//! The wall and floor tools: a drag makes a rectangle.

use egui::{CursorIcon, Key, Painter, StrokeKind};
use levelsmith_model::document::placing::Slab;
use levelsmith_runtime::Vec2;
use levelsmith_runtime::basics::Transform;
use levelsmith_runtime::render::sprite_quad;
use lucide_icons::Icon;

use crate::ui;
use crate::ui::Palette;
use crate::workspace::{Actions, Command, Menu, PLAIN, Plugins, Tool, ToolContext};

pub fn register(plugins: &mut Plugins) {
    for (id, name, slab, icon, key) in [
        ("tool.wall", "Wall", Slab::Wall, Icon::BrickWall, Key::W),
        ("tool.floor", "Floor", Slab::Floor, Icon::Grid2x2, Key::O),
    ] {
        plugins.tool(id, move |_| SlabTool { slab, start: None });
        plugins
            .command(Command::tool(id, name).icon(icon).key(PLAIN, key).in_menu(Menu::TOOLS, 20));
    }
}

struct SlabTool {
    slab: Slab,
    start: Option<Vec2>,
}

impl Tool for SlabTool {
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
