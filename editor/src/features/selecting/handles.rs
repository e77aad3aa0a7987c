//! The points in the viewport that drag a field. The schema says which fields have one.

use std::collections::HashSet;

use egui::{Color32, CursorIcon, Painter, Pos2, StrokeKind};
use levelsmith_model::document::Transaction;
use levelsmith_runtime::basics::Transform;
use levelsmith_runtime::scene::FieldPath;
use levelsmith_runtime::schema::{Handle, Record};
use levelsmith_runtime::sim::Entity;
use levelsmith_runtime::{Rect, Vec2};

use super::held::HeldOffset;
use super::link::Link;
use super::path::Path;
use super::{gizmo, link, measures, resize};
use crate::ui::Palette;
use crate::workspace::handle_fields::HandledField;
use crate::workspace::{Tab, ToolContext, handle_fields, picking};

/// How near the cursor must be to take a grip, in points.
const REACH: f32 = 7.0;
/// How far apart the starts of new references are, and how far from the entity, in points.
const PORT_GAP: f32 = 16.0;

pub const FIELD_COLOR: Color32 = Palette::DARK.warning;

/// A point that can be dragged. It keeps the entity as it was when the drag began.
pub trait Grip {
    /// Where it is, in world space.
    fn point(&self) -> Vec2;

    /// Called when it is pressed, for what is too slow to do on every frame.
    fn begin(&mut self, _tab: &Tab) {}

    /// The edits that put it at `target`.
    fn dragged_to(&self, target: Vec2, context: &ToolContext<'_>) -> Option<Transaction>;

    /// The edits that end a drag.
    fn dropped(&self, _context: &ToolContext<'_>) -> Option<Transaction> {
        None
    }

    /// With no edits, the click selects as if the grip were not there.
    fn clicked(&self, _context: &ToolContext<'_>) -> Option<Transaction> {
        None
    }

    /// Whether a press with Shift is for the grip, and not for the selection.
    fn takes_shift(&self) -> bool {
        false
    }

    fn paint(&self, painter: &Painter, tab: &Tab);

    fn paint_drag(&self, painter: &Painter, context: &ToolContext<'_>) {
        context.paint_caption(painter, self.caption(context.tab));
    }

    /// For screen readers.
    fn name(&self) -> String;

    /// What shows beside the cursor.
    fn caption(&self, tab: &Tab) -> String;

    fn cursor(&self) -> CursorIcon {
        CursorIcon::Move
    }
}

type Grips = Vec<Box<dyn Grip>>;

/// The grips of the selection, the first in front. With a field in `focus`, only that one's.
pub fn grips(tab: &Tab, focus: Option<&FieldPath>) -> Grips {
    if let Some(focused) = focus.and_then(|path| Focused::of(tab, path)) {
        return field_grips(tab, focused.entity, &focused.field, &mut 0);
    }
    let Some((_, entity)) = tab.only_selected() else { return gizmo::grips(tab) };
    let mut grips = Grips::new();
    let mut ports = 0;
    let mut ringed = HashSet::new();
    let world = tab.world();
    let body = picking::bounds(tab, entity).unwrap_or_default();
    let is_drawn = picking::shape(world, entity).is_some();
    let is_clear =
        |grip: &dyn Grip| !is_drawn || !body.expanded(Vec2::splat(0.1)).contains(grip.point());
    // Unasked, grips keep off the entity itself, and off fields that the inspector folds away.
    for field in handle_fields::fields(world, entity) {
        let is_plain = field.info.group.is_empty() && field.value.is_some();
        let (is_offered, must_be_clear) = match field.info.handle {
            _ if field.path.component == Transform::NAME => (false, false),
            None => (!link::is_structural(world, &field), false),
            Some(Handle::HeldOffset | Handle::Route) => (true, false),
            Some(Handle::Radius) => (is_plain && ringed.insert(field.path.component.clone()), true),
            Some(Handle::Path) => (is_plain || !is_drawn, false),
            Some(_) => (is_plain, true),
        };
        if is_offered {
            let own = field_grips(tab, entity, &field, &mut ports);
            if !must_be_clear || own.iter().all(|grip| is_clear(&**grip)) {
                grips.extend(own);
            }
        }
    }
    grips.extend(resize::grips(tab, entity));
    grips.extend(gizmo::grips(tab));
    grips
}

/// `ports` counts the starts of new references, which go down the entity's left side.
fn field_grips(tab: &Tab, entity: Entity, field: &HandledField, ports: &mut usize) -> Grips {
    let world = tab.world();
    let Some(placement) = world.placement(entity) else { return Vec::new() };
    match field.info.handle {
        None => {
            let Rect { min, max } = picking::bounds(tab, entity).unwrap_or_default();
            let gap = PORT_GAP / tab.view.screen.view.zoom;
            let port = Vec2::new(min.x - gap, min.y.midpoint(max.y) - gap * *ports as f32);
            let links = Link::grips(world, entity, field, port);
            *ports += links.iter().filter(|link| link.is_port()).count();
            links.into_iter().map(|link| Box::new(link) as _).collect()
        }
        Some(Handle::HeldOffset) => {
            HeldOffset::of(world, entity).into_iter().map(|held| Box::new(held) as _).collect()
        }
        Some(_) => match Path::of(field, placement) {
            Some(path) => path.grips(tab),
            None => measures::grips(tab, field, placement),
        },
    }
}

pub fn grip_at(tab: &Tab, focus: Option<&FieldPath>, pos: Pos2) -> Option<Box<dyn Grip>> {
    let distance = |grip: &dyn Grip| tab.view.screen.pos(grip.point()).distance(pos);
    // From afar the grips crowd round a small entity, and its middle has to stay for moving it.
    let only = tab.only_selected().filter(|_| focus.is_none());
    let middle = only.and_then(|(_, entity)| picking::bounds(tab, entity)).map(Rect::center);
    let to_middle = middle.map_or(REACH, |middle| tab.view.screen.pos(middle).distance(pos) + 0.5);
    let reach = to_middle.min(REACH);
    let near = grips(tab, focus).into_iter().filter(|grip| distance(&**grip) <= reach);
    near.min_by(|a, b| distance(&**a).total_cmp(&distance(&**b)))
}

/// The field that the inspector has put in hand.
pub struct Focused {
    entity: Entity,
    field: HandledField,
    placement: Transform,
}

impl Focused {
    /// `None` once its entity is not the selected one.
    pub fn of(tab: &Tab, path: &FieldPath) -> Option<Self> {
        let (_, entity) = tab.only_selected().filter(|(id, _)| **id == path.entity)?;
        let field =
            handle_fields::fields(tab.world(), entity).into_iter().find(|it| it.path == *path)?;
        Some(Self { entity, field, placement: tab.world().placement(entity)? })
    }

    /// What a press at `point` takes where there is no grip: a new point, or a new reference.
    pub fn loose_grip(&self, point: Vec2) -> Option<Box<dyn Grip>> {
        match self.field.info.handle {
            None => Some(Box::new(Link::loose(&self.field, self.placement.position, point))),
            Some(_) => Some(Path::of(&self.field, self.placement)?.extended(point)),
        }
    }

    pub fn is_reference(&self) -> bool {
        self.field.info.handle.is_none()
    }
}

/// To 15 degrees, or to one while snapping is off.
pub fn snap_angle(angle: f32, context: &ToolContext<'_>) -> f32 {
    let step = if context.step > 1.0 { 15_f32 } else { 1.0 }.to_radians();
    (angle / step).round() * step
}

pub fn paint_dot(painter: &Painter, at: Pos2, color: Color32) {
    painter.circle(at, 4.5, color, (1.0, Color32::BLACK));
}

pub fn paint_square(painter: &Painter, at: Pos2, color: Color32) {
    let square = egui::Rect::from_center_size(at.round(), egui::Vec2::splat(6.0));
    painter.rect(square, 1.0, Color32::WHITE, (1.0, color), StrokeKind::Outside);
}
