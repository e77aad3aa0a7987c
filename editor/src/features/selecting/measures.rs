//! The grips for an offset, a radius, an angle, and a size other than the entity's own box.

use egui::{Painter, Shape};
use levelsmith_model::document::Transaction;
use levelsmith_model::document::arrange::tidy_angle;
use levelsmith_runtime::basics::Transform;
use levelsmith_runtime::schema::{Field, Handle, Value};
use levelsmith_runtime::{Rect, Vec2};

use super::handles::{FIELD_COLOR, Grip, paint_dot, paint_square, snap_angle};
use crate::workspace::handle_fields::HandledField;
use crate::workspace::{Tab, ToolContext};

/// The length of an angle's arm, in points.
const ARM: f32 = 56.0;

struct Measure {
    field: HandledField,
    placement: Transform,
    kind: Kind,
}

#[derive(Clone, Copy)]
enum Kind {
    Offset,
    Radius,
    /// With the length of its arm.
    Angle(f32),
    /// With the corner: -1 or 1 along each axis.
    Size(Vec2),
}

pub fn grips(tab: &Tab, field: &HandledField, placement: Transform) -> Vec<Box<dyn Grip>> {
    let kinds = match field.info.handle {
        Some(Handle::Offset) => vec![Kind::Offset],
        Some(Handle::Radius) => vec![Kind::Radius],
        Some(Handle::Angle) => vec![Kind::Angle(ARM / tab.view.screen.view.zoom)],
        Some(Handle::Size) => corners(Vec2::splat(2.0)).map(Kind::Size).to_vec(),
        _ => Vec::new(),
    };
    let grip = |kind| Box::new(Measure { field: field.clone(), placement, kind }) as _;
    kinds.into_iter().map(grip).collect()
}

fn corners(size: Vec2) -> [Vec2; 4] {
    Rect::centered(Vec2::ZERO, size).corners()
}

impl Measure {
    fn number(&self) -> f32 {
        self.field.value.as_ref().and_then(Value::as_number).unwrap_or_default() as f32
    }

    /// An absent size starts as a cell, so that its corners can be told apart.
    fn size(&self) -> Vec2 {
        self.field.value.as_ref().map_or(Vec2::splat(16.0), Vec2::from_value)
    }
}

impl Grip for Measure {
    fn point(&self) -> Vec2 {
        let Transform { position, rotation, .. } = self.placement;
        match self.kind {
            Kind::Offset => self.placement.apply(self.field.get()),
            // The gizmo has the top and the right, and references have the left.
            Kind::Radius => position + Vec2::NEG_Y * self.number(),
            Kind::Angle(arm) => position + Vec2::from_angle(rotation + self.number()) * arm,
            Kind::Size(side) => self.placement.apply(self.field.center + side * self.size() / 2.0),
        }
    }

    /// These are small things beside a cell, so they go by the pixel.
    fn dragged_to(&self, target: Vec2, context: &ToolContext<'_>) -> Option<Transaction> {
        let field = &self.field;
        let local = self.placement.localize(target);
        let limited = |vector: Vec2| (vector.round() + 0.0).map(|it| field.limited(it)).to_value();
        Some(match self.kind {
            Kind::Offset => field.set(&limited(local)),
            Kind::Radius => field.set_number(target.distance(self.placement.position).round()),
            Kind::Angle(_) => {
                let angle = tidy_angle(snap_angle(local.to_angle(), context));
                let is_below = field.info.min.is_some_and(|min| angle < min && min >= 0.0);
                field.set_number(if is_below { angle + std::f32::consts::TAU } else { angle })
            }
            Kind::Size(side) => {
                field.set(&limited(((local - field.center) * side * 2.0).max(Vec2::ONE)))
            }
        })
    }

    fn paint(&self, painter: &Painter, tab: &Tab) {
        let screen = &tab.view.screen;
        let stroke = (1.0, FIELD_COLOR.gamma_multiply(0.6));
        let middle = screen.pos(self.placement.position);
        let at = screen.pos(self.point());
        match self.kind {
            Kind::Offset | Kind::Angle(_) => _ = painter.line_segment([middle, at], stroke),
            Kind::Radius => _ = painter.circle_stroke(middle, middle.distance(at), stroke),
            Kind::Size(side) => {
                if side == Vec2::ONE {
                    let place =
                        |corner| screen.pos(self.placement.apply(self.field.center + corner));
                    painter
                        .add(Shape::closed_line(corners(self.size()).map(place).to_vec(), stroke));
                }
                return paint_square(painter, at, FIELD_COLOR);
            }
        }
        paint_dot(painter, at, FIELD_COLOR);
    }

    fn name(&self) -> String {
        self.field.name()
    }

    fn caption(&self, tab: &Tab) -> String {
        self.field.caption(tab.world())
    }
}
