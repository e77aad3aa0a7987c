//! The grips on the box round the selected entity.

use egui::{CursorIcon, Painter};
use levelsmith_model::document::Transaction;
use levelsmith_model::document::arrange::{Mover, tidy};
use levelsmith_model::document::placing::field_of;
use levelsmith_runtime::basics::Transform;
use levelsmith_runtime::scene::Edit;
use levelsmith_runtime::schema::Field;
use levelsmith_runtime::sim::Entity;
use levelsmith_runtime::{Rect, Vec2};

use super::gizmo::snap_scale;
use super::handles::{Grip, paint_square};
use crate::ui::Palette;
use crate::workspace::handle_fields::{SizeField, sizes};
use crate::workspace::{Tab, ToolContext, picking};

/// On a box smaller than this on screen, grips would leave nothing to move it by. In points.
const SMALLEST_BOX: f32 = 24.0;

struct ResizeGrip {
    /// Which edges it moves: -1, 0 or 1 along each of the entity's own axes.
    side: Vec2,
    /// In the entity's own units.
    size: Vec2,
    /// The middle of the box, which a sprite's offset moves.
    center: Vec2,
    placement: Transform,
    mover: Mover,
    /// The fields that have the box's size, such as a wall's sprite and collider. With none, the
    /// grip scales the entity.
    fields: Vec<SizeField>,
}

pub fn grips(tab: &Tab, entity: Entity) -> Vec<Box<dyn Grip>> {
    let world = tab.world();
    let (Some(placement), Some(corners), Some(mover)) =
        (world.placement(entity), picking::shape(world, entity), Mover::of(world, entity))
    else {
        return Vec::new();
    };
    let own = Rect::around(corners.map(|corner| placement.localize(corner))).unwrap_or_default();
    let size = own.size();
    let center = own.center();
    if size.max_element() * placement.scale * tab.view.screen.view.zoom < SMALLEST_BOX {
        return Vec::new();
    }
    let mut fields = sizes(world, entity);
    fields.retain(|field| field.size.abs_diff_eq(size, 0.05));
    // A sprite at its texture's own size is scaled, even if a collider happens to match it.
    if world
        .get::<levelsmith_runtime::basics::Sprite>(entity)
        .is_some_and(|sprite| sprite.render_size.is_none() && !sprite.texture_name.is_empty())
    {
        fields.clear();
    }
    let edges =
        [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].into_iter().filter(|_| !fields.is_empty());
    let sides = Rect::centered(Vec2::ZERO, Vec2::splat(2.0)).corners().into_iter().chain(edges);
    let grip = |side| ResizeGrip {
        side,
        size,
        placement,
        center,
        mover: mover.clone(),
        fields: fields.clone(),
    };
    sides.map(|side| Box::new(grip(side)) as _).collect()
}

impl ResizeGrip {
    /// The opposite edges stay where they are.
    fn resized(&self, target: Vec2, context: &ToolContext<'_>) -> Vec<Edit> {
        let is_upright = self.placement.rotation == 0.0;
        let local = self.placement.localize(if is_upright { context.snap(target) } else { target });
        let fixed = self.center - self.side * self.size / 2.0;
        let reach = (local - fixed) * self.side;
        let reach = if is_upright { reach } else { context.snap(reach) };
        let smallest = Vec2::splat(context.step / self.placement.scale.max(0.01))
            .min(self.size)
            .max(Vec2::ONE);
        let size = tidy(Vec2::select(self.side.cmpne(Vec2::ZERO), reach.max(smallest), self.size));
        let center = self.placement.apply(fixed + self.side * size / 2.0 - self.center);
        let sizes = self.fields.iter().map(|field| Edit::set(field.path.clone(), &size.to_value()));
        sizes.chain([self.mover.moved_by(center - self.placement.position)]).collect()
    }

    fn scaled(&self, target: Vec2, context: &ToolContext<'_>) -> Edit {
        let factor = target.distance(self.placement.position)
            / self.point().distance(self.placement.position);
        let scale = snap_scale(self.mover.own.scale * factor, context);
        Edit::set(field_of::<Transform>(&self.mover.id, "scale"), &scale.to_value())
    }
}

impl Grip for ResizeGrip {
    fn point(&self) -> Vec2 {
        self.placement.apply(self.center + self.side * self.size / 2.0)
    }

    fn dragged_to(&self, target: Vec2, context: &ToolContext<'_>) -> Option<Transaction> {
        let is_scaled = self.fields.is_empty();
        let edits = if is_scaled {
            vec![self.scaled(target, context)]
        } else {
            self.resized(target, context)
        };
        Some(Transaction::new(self.name(), edits))
    }

    fn paint(&self, painter: &Painter, tab: &Tab) {
        paint_square(painter, tab.view.screen.pos(self.point()), Palette::DARK.accent);
    }

    fn name(&self) -> String {
        if self.fields.is_empty() { "Scale" } else { "Resize" }.to_owned()
    }

    fn caption(&self, tab: &Tab) -> String {
        let scale = field_of::<Transform>(&self.mover.id, "scale");
        match tab.world().value(self.fields.first().map_or(&scale, |field| &field.path)) {
            Some(value) if self.fields.is_empty() => format!("scale {value}"),
            value => {
                let size = Option::<Vec2>::from_value(&value.unwrap_or(self.size.to_value()))
                    .unwrap_or_default();
                format!("{} × {}", size.x, size.y)
            }
        }
    }

    fn cursor(&self) -> CursorIcon {
        match (self.side.x, self.side.y) {
            (0.0, _) => CursorIcon::ResizeVertical,
            (_, 0.0) => CursorIcon::ResizeHorizontal,
            (x, y) if x == y => CursorIcon::ResizeNeSw,
            _ => CursorIcon::ResizeNwSe,
        }
    }
}
