//! The points in the viewport that drag a field. The schema says which fields have one.

use egui::{Color32, CursorIcon, Painter, Pos2};
use levelsmith_runtime::Vec2;
use levelsmith_runtime::gameplay::{Facing, Side, Sprite, Transform};
use levelsmith_runtime::render::sprite_quad;
use levelsmith_runtime::scene::{Edit, FieldPath};
use levelsmith_runtime::schema::{Field, Fields, Handle, Value};
use levelsmith_runtime::sim::{Entity, World};

use super::ToolContext;
use super::resize;
use crate::document::Transaction;
use crate::ui::{self, Palette};
use crate::workspace::Tab;

/// How near the cursor must be to take a grip, in points.
const REACH: f32 = 7.0;

/// A point that can be dragged. It keeps the entity as it was when the drag began.
pub trait Grip {
    /// Where it is, in world space.
    fn point(&self) -> Vec2;

    /// The edits that put it at `target`.
    fn dragged_to(&self, target: Vec2, context: &ToolContext<'_>) -> Transaction;

    fn paint(&self, painter: &Painter, tab: &Tab);

    /// What shows beside the cursor.
    fn caption(&self, tab: &Tab) -> String;

    fn cursor(&self) -> CursorIcon {
        CursorIcon::Move
    }
}

/// The grips of the selection, the first in front.
pub fn grips(tab: &Tab) -> Vec<Box<dyn Grip>> {
    let Some((_, entity)) = tab.only_selected() else { return Vec::new() };
    let mut grips: Vec<Box<dyn Grip>> = Vec::new();
    grips.extend(HeldOffset::of(tab.world(), entity).map(|held| Box::new(held) as _));
    grips.extend(resize::grips(tab, entity));
    grips
}

pub fn grip_at(tab: &Tab, pos: Pos2) -> Option<Box<dyn Grip>> {
    grips(tab).into_iter().find(|grip| tab.view.screen.pos(grip.point()).distance(pos) <= REACH)
}

/// A field of an entity that has a handle.
pub struct HandledField {
    pub path: FieldPath,
    pub value: Value,
    /// All the fields of its component.
    pub siblings: Fields,
}

/// The fields of `entity` that have `handle` and a value.
pub fn fields_with(world: &World, entity: Entity, handle: Handle) -> Vec<HandledField> {
    let mut found = Vec::new();
    for (info, fields) in world.components(entity) {
        for field in info.schema().fields.iter().filter(|field| field.handle == Some(handle)) {
            let path = FieldPath::new(&world.id(entity), info.name()).join(&field.name);
            let value = fields.get(&field.name).and_then(Value::present).cloned();
            found.extend(value.map(|value| HandledField { path, value, siblings: fields.clone() }));
        }
    }
    found
}

#[derive(Clone)]
pub struct SizeField {
    pub path: FieldPath,
    pub size: Vec2,
}

pub fn sizes(world: &World, entity: Entity) -> Vec<SizeField> {
    let size =
        |field: HandledField| SizeField { path: field.path, size: Vec2::from_value(&field.value) };
    fields_with(world, entity, Handle::Size).into_iter().map(size).collect()
}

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
        let HandledField { path, value, siblings } =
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
            offset: Vec2::from_value(&value),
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

    fn dragged_to(&self, target: Vec2, _context: &ToolContext<'_>) -> Transaction {
        Transaction::new(format!("Set {}", self.path), [self.moved_to(target)])
    }

    fn paint(&self, painter: &Painter, tab: &Tab) {
        let (screen, color) = (&tab.view.screen, Palette::DARK.warning);
        let mirrored = self.holder + self.offset * self.mirror * Vec2::new(-1.0, 1.0);
        self.paint_ghost(painter, tab, mirrored);
        painter.line_segment(
            [screen.pos(self.holder), screen.pos(mirrored)],
            (1.0, color.gamma_multiply(0.3)),
        );
        painter.circle_stroke(screen.pos(mirrored), 4.0, (1.0, color.gamma_multiply(0.6)));
        painter.line_segment([screen.pos(self.holder), screen.pos(self.point())], (1.0, color));
        painter.circle(screen.pos(self.point()), 4.5, color, (1.0, Color32::BLACK));
    }

    fn caption(&self, tab: &Tab) -> String {
        let value = tab.world().value(&self.path).map(|value| value.to_string());
        format!("{} {}", self.path.fields.join("."), value.unwrap_or_default())
    }
}
