//! A tool that shows what the player of a side view can jump to from anywhere.

use levelsmith::plugin::egui::{Color32, Key, Painter, StrokeKind};
use levelsmith::plugin::{
    Actions, Command, Icon, Menu, Palette, Plugins, SHIFT, Tab, Tool, ToolContext,
};
use levelsmith::runtime::Vec2;
use levelsmith::runtime::gameplay::side_view::{Platforming, leaps};
use levelsmith::runtime::sim::{Entity, World};

const TOOL: &str = "side_view.reach";

pub fn register(plugins: &mut Plugins) {
    plugins.tool(TOOL, |_| Reach::default());
    let command = Command::tool(TOOL, "Jump reach").icon(Icon::Rainbow).key(SHIFT, Key::J);
    let command = command.enabled_if(|workspace| jumper(workspace.tab().world()).is_some());
    plugins.command(command.in_menu(Menu::TOOLS, 40));
}

fn jumper(world: &World) -> Option<Entity> {
    world.player().filter(|player| world.has::<Platforming>(*player))
}

#[derive(Default)]
struct Reach {
    /// Its arcs stay while the mouse is in the inspector.
    pin: Option<Vec2>,
}

impl Tool for Reach {
    fn hint(&self) -> String {
        "Point above a floor to see the player's jumps from there, and click to pin them.".into()
    }

    fn press(&mut self, context: &ToolContext<'_>, _: &mut Actions) {
        self.pin = Some(context.pointer.world);
    }

    fn cancel(&mut self) -> bool {
        false
    }

    fn paint_handles(&self, painter: &Painter, tab: &Tab) {
        self.pin.into_iter().for_each(|pin| paint(painter, tab, pin));
    }

    fn paint_preview(&self, painter: &Painter, context: &ToolContext<'_>) {
        paint(painter, context.tab, context.pointer.world);
    }
}

fn paint(painter: &Painter, tab: &Tab, from: Vec2) {
    let world = tab.world();
    let screen = tab.screen();
    for leap in jumper(world).into_iter().flat_map(|it| leaps(world, it, from)) {
        let line: Vec<_> = leap.path.iter().map(|point| screen.pos(*point)).collect();
        let color = if leap.landing.is_some() { Color32::WHITE } else { Palette::DARK.error };
        let width = if leap.is_full { 2.0 } else { 1.0 };
        // The dark edge shows it against the sky.
        painter.line(line.clone(), (width + 2.0, Color32::from_black_alpha(90)));
        painter.line(line, (width, color));
        if let Some(body) = leap.landing.map(|body| screen.rect(body)) {
            let fill = Color32::from_white_alpha(70);
            painter.rect(body, 2.0, fill, (1.0, Color32::BLACK), StrokeKind::Inside);
        }
    }
}
