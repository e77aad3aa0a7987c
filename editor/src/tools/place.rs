//! Places instances of a prefab. A weapon that is put on a character goes into its hand.

use egui::Painter;
use levelsmith_runtime::gameplay::Transform;
use levelsmith_runtime::schema::{EntityId, PrefabName};

use super::door::Fit;
use super::{Tool, ToolContext, ToolId};
use crate::document::placing;
use crate::ui::{self, Palette, PrefabLook, Role};
use crate::viewport::{self, picking};
use crate::workspace::Actions;

pub struct PlaceTool {
    prefab: PrefabName,
    is_pressed: bool,
}

impl PlaceTool {
    pub fn boxed(prefab: PrefabName) -> Box<dyn Tool> {
        Box::new(Self { prefab, is_pressed: false })
    }

    fn look(&self, context: &ToolContext<'_>) -> std::sync::Arc<PrefabLook> {
        PrefabLook::of(context.ctx, &context.tab.level().project, &self.prefab)
    }

    fn receiver(&self, context: &ToolContext<'_>) -> Option<EntityId> {
        character_under_cursor(context).filter(|_| self.look(context).role == Role::Weapon)
    }
}

pub(super) fn character_under_cursor(context: &ToolContext<'_>) -> Option<EntityId> {
    let mut under = picking::entities_at(context.tab, context.pointer.world).into_iter();
    under.find(|id| placing::is_character(context.tab.world(), id))
}

pub(super) fn paint_receiver(painter: &Painter, context: &ToolContext<'_>, character: &EntityId) {
    if let Some(entity) = context.tab.world().entity(character) {
        viewport::outline(painter, context.tab, entity, Palette::DARK.playing);
        context.paint_caption(painter, format!("Give to {character}"));
    }
}

impl Tool for PlaceTool {
    fn id(&self) -> ToolId {
        ToolId::Place(self.prefab.clone())
    }

    fn hint(&self) -> String {
        format!(
            "Click to place {}. A weapon goes into a character's hand, and a door into a wall.",
            self.prefab
        )
    }

    fn press(&mut self, _context: &ToolContext<'_>, _actions: &mut Actions) {
        self.is_pressed = true;
    }

    fn release(&mut self, context: &ToolContext<'_>, actions: &mut Actions) {
        if !self.cancel() {
            return;
        }
        let door = Fit::of_new(context, &self.look(context));
        let position = door
            .as_ref()
            .map_or(context.snap(context.pointer.world), |door| door.placement.position);
        let (id, mut transaction) =
            placing::place_prefab(context.tab.level(), &self.prefab, position);
        if let Some(character) = self.receiver(context) {
            transaction.edits.extend(placing::equip(context.tab.world(), &id, &character));
        }
        transaction.edits.extend(door.into_iter().flat_map(|door| door.edits(context.tab, &id)));
        actions.edit(transaction);
    }

    fn cancel(&mut self) -> bool {
        std::mem::take(&mut self.is_pressed)
    }

    fn paint_preview(&self, painter: &Painter, context: &ToolContext<'_>) {
        if let Some(door) = Fit::of_new(context, &self.look(context)) {
            return door.paint(painter, context, &self.look(context).quads);
        }
        let receiver = self.receiver(context);
        let position = if receiver.is_some() {
            context.pointer.world
        } else {
            context.snap(context.pointer.world)
        };
        let look = self.look(context);
        let placement = Transform { rotation: look.rotation, ..Transform::at(position) };
        let ghost = ui::ghost(&look.quads, placement);
        ui::paint_quads(painter, &context.screen, &ghost);
        if ghost.is_empty() {
            painter.circle_stroke(
                context.screen.pos(position),
                picking::MARKER_RADIUS,
                (1.5, Palette::DARK.accent),
            );
        }
        receiver.inspect(|character| paint_receiver(painter, context, character));
    }
}
