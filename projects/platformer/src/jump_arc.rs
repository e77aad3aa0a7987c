//! An editor tool that shows where a jump reaches, and drags its height.

use levelsmith::plugin::edits::field_of;
use levelsmith::plugin::egui::{Color32, CursorIcon, Key, Painter};
use levelsmith::plugin::{
    Actions, Command, Icon, Menu, PLAIN, Palette, Plugins, Tab, Tool, ToolContext, Transaction,
};
use levelsmith::runtime::Vec2;
use levelsmith::runtime::basics::Collider;
use levelsmith::runtime::scene::Edit;
use levelsmith::runtime::schema::{EntityId, Field};

use super::jumper::Jumper;

const ID: &str = "platformer.jump_arc";
/// How near the cursor must be to take the arc's top, in points.
const REACH: f32 = 9.0;

pub fn register(plugins: &mut Plugins) {
    plugins.tool(ID, |_| JumpArc::default());
    let command = Command::tool(ID, "Jump arc").icon(Icon::Spline).key(PLAIN, Key::J);
    plugins.command(command.in_menu(Menu::TOOLS, 50));
}

#[derive(Default)]
struct JumpArc {
    /// Where a click has left the arc. Until then it starts at the jumper's feet.
    pinned: Option<TakeOff>,
    /// While the top is dragged: how far above the cursor it was taken.
    grip: Option<f32>,
}

#[derive(Clone, Copy)]
struct TakeOff {
    point: Vec2,
    is_leftwards: bool,
}

impl TakeOff {
    fn at_pointer(context: &ToolContext<'_>) -> Self {
        Self { point: context.pointer.world, is_leftwards: context.pointer.modifiers.shift }
    }

    /// The point of the world that is `offset` along a jump from here.
    fn place(self, offset: Vec2) -> Vec2 {
        self.point + Vec2::new(if self.is_leftwards { -offset.x } else { offset.x }, offset.y)
    }
}

/// A jumper as it is now, and a place to jump from.
struct Jump {
    id: EntityId,
    jumper: Jumper,
    from: TakeOff,
}

impl Jump {
    fn top(&self) -> Vec2 {
        self.from.place(self.jumper.on_arc(0.0))
    }

    fn is_top_under(&self, context: &ToolContext<'_>) -> bool {
        context.screen.pos(self.top()).distance(context.pointer.pos) <= REACH
    }

    fn caption(&self) -> String {
        format!("{:.0} px high, {:.0} px far", self.jumper.on_arc(0.0).y, self.jumper.on_arc(1.0).x)
    }

    fn paint(&self, painter: &Painter, tab: &Tab, color: Color32) {
        let on_screen = |offset| tab.screen().pos(self.from.place(offset));
        let line: Vec<_> = self.jumper.arc().map(on_screen).collect();
        // The dark edge shows it against the sky.
        painter.line(line.clone(), (4.0, Color32::from_black_alpha(color.a() / 2)));
        painter.line(line, (2.0, color));
        for phase in [-1.0, 1.0] {
            painter.circle_filled(on_screen(self.jumper.on_arc(phase)), 3.0, color);
        }
    }
}

impl JumpArc {
    /// Of the selected jumper, or else of the first.
    fn jump(&self, tab: &Tab) -> Option<Jump> {
        let world = tab.world();
        let selected = tab.selected().map(|(_, entity)| entity).find(|it| world.has::<Jumper>(*it));
        let entity = selected.or_else(|| world.in_order::<&Jumper>().first().copied())?;
        let height = world.get::<Collider>(entity).map_or(0.0, |collider| collider.size.y);
        let feet = world.placement(entity)?.position - Vec2::Y * height / 2.0;
        Some(Jump {
            id: world.id(entity),
            jumper: Jumper::clone(&*world.get::<Jumper>(entity)?),
            from: self.pinned.unwrap_or(TakeOff { point: feet, is_leftwards: false }),
        })
    }
}

impl Tool for JumpArc {
    fn hint(&self) -> String {
        "Click to leave the arc there; Shift turns it left. Drag its top to set the height.".into()
    }

    fn press(&mut self, context: &ToolContext<'_>, actions: &mut Actions) {
        match self.jump(context.tab) {
            Some(jump) if jump.is_top_under(context) => {
                // During play the jumper may move, and the arc is to stay under the cursor.
                self.pinned = Some(jump.from);
                self.grip = Some(jump.top().y - context.pointer.world.y);
            }
            Some(_) => self.pinned = Some(TakeOff::at_pointer(context)),
            None => actions.complain("This scene has nothing with a Jumper"),
        }
    }

    /// The edits of one drag have one label, which makes them one undo step.
    fn drag(&mut self, context: &ToolContext<'_>, actions: &mut Actions) {
        let Some((grip, jump)) = self.grip.zip(self.jump(context.tab)) else { return };
        let top = context.pointer.world.y + grip;
        if (top - jump.top().y).abs() >= 0.5 {
            let height = (top - jump.from.point.y).round().max(1.0);
            let field = field_of::<Jumper>(&jump.id, "jump").join("height");
            actions
                .edit(Transaction::new("Set jump height", [Edit::set(field, &height.to_value())]));
        }
    }

    fn cancel(&mut self) -> bool {
        self.grip.take().is_some()
    }

    fn paint_handles(&self, painter: &Painter, tab: &Tab) {
        if let Some(jump) = self.jump(tab) {
            let color = Palette::DARK.warning;
            jump.paint(painter, tab, color);
            painter.circle(tab.screen().pos(jump.top()), 5.5, color, (1.0, Color32::BLACK));
        }
    }

    fn handles(&self, tab: &Tab) -> Vec<(String, Vec2)> {
        self.jump(tab).map(|jump| ("Jump height".to_owned(), jump.top())).into_iter().collect()
    }

    fn paint_preview(&self, painter: &Painter, context: &ToolContext<'_>) {
        let Some(mut jump) = self.jump(context.tab) else { return };
        if self.grip.is_some() || jump.is_top_under(context) {
            context.ctx.set_cursor_icon(CursorIcon::ResizeVertical);
        } else {
            jump.from = TakeOff::at_pointer(context);
            jump.paint(painter, context.tab, Color32::WHITE);
        }
        context.paint_caption(painter, jump.caption());
    }
}
