//! The grip for where an entity is held.

use egui::Painter;
use levelsmith_model::document::Transaction;
use levelsmith_runtime::Vec2;
use levelsmith_runtime::basics::{Facing, Side, Sprite, Transform};
use levelsmith_runtime::render::sprite_quad;
use levelsmith_runtime::scene::{Edit, FieldPath};
use levelsmith_runtime::schema::{Field, Handle, Value};
use levelsmith_runtime::sim::{Entity, World};

use super::handles::{FIELD_COLOR, Grip, paint_dot};
use crate::ui;
use crate::workspace::handle_fields::{HandledField, fields_with};
use crate::workspace::{Tab, ToolContext};

/// Where an entity is held, relative to its holder.
pub struct HeldOffset {
    entity: Entity,
    path: FieldPath,
    offset: Vec2,
    holder: Vec2,
    /// Negates x while the holder faces left.
    mirror: Vec2,
}

impl HeldOffset {
    pub fn of(world: &World, entity: Entity) -> Option<Self> {
        let HandledField { path, value, siblings, .. } =
            fields_with(world, entity, Handle::HeldOffset).pop()?;
        let holder = siblings.iter().find_map(|(_, value)| match value {
            Value::Entity(id) => world.entity(id),
            _ => None,
        })?;
        let faces_left =
            world.get::<Facing>(holder).is_some_and(|facing| facing.facing == Side::Left);
        let mirror = Vec2::new(if faces_left { -1.0 } else { 1.0 }, 1.0);
        Some(Self {
            entity,
            path,
            offset: Vec2::from_value(&value?),
            holder: world.placement(holder)?.position,
            mirror,
        })
    }

    /// A hand is placed to the pixel, whatever the grid.
    pub fn moved_to(&self, target: Vec2) -> Edit {
        Edit::set(self.path.clone(), &((target - self.holder) * self.mirror).round().to_value())
    }

    /// The sprite as it would be held on the other side.
    fn paint_ghost(&self, painter: &Painter, tab: &Tab, position: Vec2) {
        let world = tab.world();
        let (Some(sprite), Some(placement)) =
            (world.get::<Sprite>(self.entity), world.placement(self.entity))
        else {
            return;
        };
        let mut ghost = Sprite::clone(&sprite);
        (ghost.mirrored, ghost.opacity) = (!ghost.mirrored, 0.35);
        let placement = Transform { position, rotation: -placement.rotation, ..placement };
        ui::paint_quads(
            painter,
            &tab.view.screen,
            &[sprite_quad(world.project(), &ghost, placement)],
        );
    }
}

impl Grip for HeldOffset {
    fn point(&self) -> Vec2 {
        self.holder + self.offset * self.mirror
    }

    fn dragged_to(&self, target: Vec2, _context: &ToolContext<'_>) -> Option<Transaction> {
        Some(Transaction::new(format!("Set {}", self.path), [self.moved_to(target)]))
    }

    fn paint(&self, painter: &Painter, tab: &Tab) {
        let screen = &tab.view.screen;
        let color = FIELD_COLOR;
        let mirrored = self.holder + self.offset * self.mirror * Vec2::new(-1.0, 1.0);
        self.paint_ghost(painter, tab, mirrored);
        painter.line_segment(
            [screen.pos(self.holder), screen.pos(mirrored)],
            (1.0, color.gamma_multiply(0.3)),
        );
        painter.circle_stroke(screen.pos(mirrored), 4.0, (1.0, color.gamma_multiply(0.6)));
        painter.line_segment([screen.pos(self.holder), screen.pos(self.point())], (1.0, color));
        paint_dot(painter, screen.pos(self.point()), color);
    }

    fn name(&self) -> String {
        ui::field_name(&self.path)
    }

    fn caption(&self, tab: &Tab) -> String {
        let value = tab.world().value(&self.path).map(|value| value.to_string());
        format!("{} {}", self.path.fields.join("."), value.unwrap_or_default())
    }
}
