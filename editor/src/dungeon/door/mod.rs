//! The door tool. A door that is placed on a wall, or dragged onto one, cuts its opening.

mod fit;
mod slabs;

use fit::{Fit, Refit};
use levelsmith::plugin::edits::place_prefab;
use levelsmith::plugin::egui::Painter;
use levelsmith::plugin::{
    Actions, DropRule, Mover, Plugins, PrefabLook, PrefabRole, Tab, Tool, ToolContext,
    paint_prefab, picking,
};
use levelsmith::runtime::Vec2;
use levelsmith::runtime::gameplay::Door;
use levelsmith::runtime::scene::Edit;
use levelsmith::runtime::schema::PrefabName;
use levelsmith::runtime::sim::Entity;

const TOOL: &str = "dungeon.place_door";

pub fn register(plugins: &mut Plugins) {
    plugins.prefab_role(PrefabRole::new(|world, root| world.has::<Door>(root)).placed_by(TOOL));
    plugins.tool(TOOL, |it| DoorTool { prefab: it.asset_name().into(), is_pressed: false });
    plugins.drop_rule(IntoWall);
}

struct DoorTool {
    prefab: PrefabName,
    is_pressed: bool,
}

impl DoorTool {
    fn look(&self, context: &ToolContext<'_>) -> std::sync::Arc<PrefabLook> {
        PrefabLook::of(context.ctx, &context.tab.level().project, &self.prefab)
    }
}

impl Tool for DoorTool {
    fn hint(&self) -> String {
        format!("Click to place {}. On a wall, it cuts its opening.", self.prefab)
    }

    fn press(&mut self, _context: &ToolContext<'_>, _actions: &mut Actions) {
        self.is_pressed = true;
    }

    fn release(&mut self, context: &ToolContext<'_>, actions: &mut Actions) {
        if !self.cancel() {
            return;
        }
        let fit = Fit::of_new(context, &self.look(context));
        if fit.is_none() && is_on_a_door(context) {
            return;
        }
        let free = context.place_for(&self.prefab);
        let position = fit.as_ref().map_or(free, |fit| fit.placement.position);
        let (id, mut transaction) = place_prefab(context.tab.level(), &self.prefab, position);
        if let Some(fit) = fit {
            transaction.edits.extend(fit.edits(context.tab, &id));
        }
        actions.edit(transaction);
    }

    fn cancel(&mut self) -> bool {
        std::mem::take(&mut self.is_pressed)
    }

    fn paint_preview(&self, painter: &Painter, context: &ToolContext<'_>) {
        let look = self.look(context);
        match Fit::of_new(context, &look) {
            Some(fit) => fit.paint(painter, context, &look.quads),
            None if is_on_a_door(context) => {}
            None => paint_prefab(painter, context, &self.prefab, context.place_for(&self.prefab)),
        }
    }
}

/// Where a door has cut the wall away, a second click would stack another across it.
fn is_on_a_door(context: &ToolContext<'_>) -> bool {
    let world = context.tab.world();
    let under = picking::entities_at(context.tab, context.pointer.world);
    under.iter().filter_map(|id| world.entity(id)).any(|entity| world.has::<Door>(entity))
}

struct IntoWall;

impl DropRule for IntoWall {
    fn deleted(&self, tab: &Tab, entities: &[Entity]) -> Vec<Edit> {
        fit::sealing(tab, entities)
    }

    fn dropped(
        &self,
        context: &ToolContext<'_>,
        movers: &[Mover],
        offset: Vec2,
    ) -> Option<Vec<Edit>> {
        Some(Refit::find(context, movers, offset)?.edits(context.tab))
    }

    fn paint(&self, painter: &Painter, context: &ToolContext<'_>, movers: &[Mover], offset: Vec2) {
        if let Some(refit) = Refit::find(context, movers, offset) {
            refit.paint(painter, context);
        }
    }
}
