//! The arrow that is dragged onto an entity to set a reference.

use egui::{Color32, CursorIcon, Painter};
use levelsmith_model::document::Transaction;
use levelsmith_model::document::hierarchy::{carriers, would_loop};
use levelsmith_runtime::Vec2;
use levelsmith_runtime::schema::{EntityId, Field, Kind, Value};
use levelsmith_runtime::sim::{Entity, World};

use super::handles::{Grip, paint_dot};
use crate::workspace::handle_fields::HandledField;
use crate::workspace::picking::{REFERENCE, paint_arrow};
use crate::workspace::{Tab, ToolContext, picking};

pub struct Link {
    field: HandledField,
    /// The entity that it leads to now. With none it makes a new reference.
    old: Option<EntityId>,
    from: Vec2,
    point: Vec2,
}

fn targets(field: &HandledField) -> Vec<EntityId> {
    let mut ids = Vec::new();
    field
        .value
        .clone()
        .iter_mut()
        .for_each(|it| it.visit_references(&mut |id| ids.push(id.clone())));
    ids.retain(|id| !id.is_empty());
    ids
}

/// Whether the field's struct ties `id` to what it carries, what carries it, or what has no place.
/// Such references are set by other means, and their arrows would only be in the way.
pub fn is_structural(world: &World, field: &HandledField) -> bool {
    let id = &field.path.entity;
    let mut is_structural = false;
    field.siblings.clone().visit_references(&mut |other| {
        is_structural |= carriers(world, other).any(|above| above == *id)
            || carriers(world, id).any(|above| above == *other)
            || world.entity(other).is_some_and(|it| !picking::is_placed(world, it));
    });
    is_structural
}

impl Link {
    /// A grip halfway along each arrow that `field` has, and one at `port` if it can take another.
    pub fn grips(world: &World, entity: Entity, field: &HandledField, port: Vec2) -> Vec<Self> {
        let Some(from) = world.placement(entity).map(|it| it.position) else { return Vec::new() };
        let link = |old, point| Self { field: field.clone(), old, from, point };
        let arrow = |id: EntityId| {
            let to = world.placement(world.entity(&id)?)?.position;
            Some(link(Some(id), from.midpoint(to)))
        };
        let mut links: Vec<_> = targets(field).into_iter().filter_map(arrow).collect();
        if links.is_empty() || matches!(field.info.kind.required(), Kind::List(_)) {
            links.push(link(None, port));
        }
        links
    }

    /// An arrow from the entity that already ends at the cursor.
    pub fn loose(field: &HandledField, from: Vec2, point: Vec2) -> Self {
        Self { field: field.clone(), old: None, from, point }
    }

    pub fn is_port(&self) -> bool {
        self.old.is_none()
    }

    fn target(&self, context: &ToolContext<'_>) -> Option<EntityId> {
        let tab = context.tab;
        let own = &self.field.path.entity;
        let mut under = picking::entities_at(tab, context.pointer.world).into_iter();
        under.find(|id| {
            id != own
                && tab.level().blueprint(id).is_some()
                && !would_loop(tab.world(), &self.field.path, id)
        })
    }
}

impl Grip for Link {
    fn point(&self) -> Vec2 {
        self.point
    }

    fn dragged_to(&self, _target: Vec2, _context: &ToolContext<'_>) -> Option<Transaction> {
        None
    }

    /// On nothing, an arrow goes if its field can do without it.
    fn dropped(&self, context: &ToolContext<'_>) -> Option<Transaction> {
        let new = self.target(context);
        new.as_ref().or(self.old.as_ref())?;
        let value = match &self.field.info.kind {
            Kind::Entity => new?.to_value(),
            Kind::Option(kind) if matches!(**kind, Kind::Entity) => new.to_value(),
            _ => {
                let mut ids = targets(&self.field);
                let place = ids.iter().position(|id| Some(id) == self.old.as_ref());
                place.inspect(|place| _ = ids.remove(*place));
                if let Some(new) = new.filter(|new| !ids.contains(new)) {
                    ids.insert(place.unwrap_or(ids.len()), new);
                }
                Value::List(ids.into_iter().map(Value::Entity).collect())
            }
        };
        Some(self.field.set(&value))
    }

    fn paint(&self, painter: &Painter, tab: &Tab) {
        let at = tab.view.screen.pos(self.point);
        if self.is_port() {
            painter.circle(at, 4.0, Color32::from_black_alpha(170), (1.5, REFERENCE));
        } else {
            paint_dot(painter, at, REFERENCE);
        }
    }

    fn paint_drag(&self, painter: &Painter, context: &ToolContext<'_>) {
        let tab = context.tab;
        let target = self.target(context);
        paint_arrow(painter, context.screen.pos(self.from), context.pointer.pos);
        let entity = target.as_ref().and_then(|id| tab.world().entity(id));
        entity.inspect(|entity| picking::outline(painter, tab, *entity, REFERENCE));
        let target = target.as_ref().map_or("nothing", |id| id.as_str());
        context.paint_caption(painter, format!("{} → {target}", self.field.name()));
    }

    fn name(&self) -> String {
        match &self.old {
            Some(old) => format!("{} → {old}", self.field.name()),
            None => self.field.name(),
        }
    }

    fn caption(&self, _tab: &Tab) -> String {
        self.name() + " · drag onto an entity"
    }

    fn cursor(&self) -> CursorIcon {
        CursorIcon::Crosshair
    }
}
