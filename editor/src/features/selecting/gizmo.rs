//! The grips that move, turn and scale the selection, be it one entity or many.

use egui::{Color32, CursorIcon, Painter, Shape, StrokeKind};
use levelsmith_model::document::Transaction;
use levelsmith_model::document::arrange::{Mover, tidy_angle};
use levelsmith_runtime::basics::Input;
use levelsmith_runtime::{Rect, Vec2};
use lucide_icons::Icon;

use super::anchor::Anchor;
use super::handles::{Grip, paint_square, snap_angle};
use crate::ui;
use crate::ui::Palette;
use crate::workspace::{Tab, ToolContext, picking};

/// How far outside the selection's box the arrows and the knob are, in points.
const GAP: f32 = 20.0;
/// The grips keep clear of what the selection holds within this distance, in world units.
const REACH_OF_HANDS: f32 = 16.0;
/// The box round more than this would cost too much on every frame.
const MOST_ENTITIES: usize = 2000;

#[derive(Clone, Copy)]
enum Job {
    MoveAlong(Vec2),
    Turn,
    Scale,
}

struct Gizmo {
    job: Job,
    point: Vec2,
    /// What stays in place: one entity's own position, or the middle of many.
    pivot: Vec2,
    /// The point that snaps to the grid.
    anchor: Anchor,
    movers: Vec<Mover>,
}

pub fn grips(tab: &Tab) -> Vec<Box<dyn Grip>> {
    let world = tab.world();
    if tab.selection.len() > MOST_ENTITIES {
        return Vec::new();
    }
    // What is held is placed and turned by its holder.
    let free = tab.selected().filter(|(_, entity)| world.holder_id(*entity).is_none());
    let Some(bounds) = free.filter_map(|(_, it)| picking::bounds(tab, it)).reduce(Rect::union)
    else {
        return Vec::new();
    };
    let only = tab.only_selected().map(|(_, entity)| entity);
    let pivot = only.and_then(|it| world.placement(it)).map_or(bounds.center(), |it| it.position);
    let anchor = only.map_or(Anchor::Corner(bounds.min), |entity| Anchor::of(tab, entity));
    let gap = GAP / tab.view.screen.view.zoom;
    let is_in_hand = |it: &_| world.holder_id(*it).is_some_and(|id| tab.selection.contains(&id));
    let with_hands = tab.selected().filter(|(_, entity)| world.has::<Input>(*entity));
    let bodies = with_hands.filter_map(|(_, entity)| picking::bounds(tab, entity));
    let near = bodies.flat_map(|body| {
        picking::sprites_near(tab, body.expanded(Vec2::splat(gap + REACH_OF_HANDS)))
    });
    let in_hand = near.filter(is_in_hand).filter_map(|it| picking::bounds(tab, it));
    let outer = in_hand.fold(bounds, Rect::union).expanded(Vec2::splat(gap));
    let mut jobs = vec![
        (Job::MoveAlong(Vec2::X), Vec2::new(outer.max.x, bounds.center().y)),
        (Job::MoveAlong(Vec2::Y), Vec2::new(bounds.center().x, outer.max.y)),
        (Job::Turn, outer.max),
    ];
    if only.is_none() && bounds.size().max_element() > gap {
        jobs.extend(bounds.corners().map(|corner| (Job::Scale, corner)));
    }
    let grip =
        |(job, point)| Box::new(Gizmo { job, point, pivot, anchor, movers: Vec::new() }) as _;
    jobs.into_iter().map(grip).collect()
}

impl Gizmo {
    /// One entity snaps to whole steps, and many turn by whole steps.
    fn angle(&self, target: Vec2, context: &ToolContext<'_>) -> f32 {
        let swept = (self.point - self.pivot).angle_to(target - self.pivot);
        let start = if let [only] = &self.movers[..] { only.own.rotation } else { 0.0 };
        if swept.is_finite() { snap_angle(start + swept, context) - start } else { 0.0 }
    }

    fn factor(&self, target: Vec2, context: &ToolContext<'_>) -> f32 {
        let reach = self.point - self.pivot;
        snap_scale((target - self.pivot).dot(reach) / reach.length_squared(), context)
    }
}

/// To a quarter, or to a hundredth while snapping is off. Never zero.
pub fn snap_scale(scale: f32, context: &ToolContext<'_>) -> f32 {
    let steps_in_one = if context.step > 1.0 { 4.0 } else { 100.0 };
    (scale * steps_in_one).round().max(1.0) / steps_in_one
}

impl Grip for Gizmo {
    fn point(&self) -> Vec2 {
        self.point
    }

    fn begin(&mut self, tab: &Tab) {
        self.movers = Mover::all(tab.world(), &tab.selection);
    }

    fn dragged_to(&self, target: Vec2, context: &ToolContext<'_>) -> Option<Transaction> {
        let movers = self.movers.iter();
        let carried = |mover: &Mover, turn: Vec2| {
            let arm = mover.start - self.pivot;
            (arm != Vec2::ZERO).then(|| mover.moved_by(turn.rotate(arm) - arm))
        };
        Some(match self.job {
            Job::MoveAlong(axis) => {
                let offset = self.anchor.snapped(target - self.point, context) * axis;
                Transaction::new("Move", movers.map(|mover| mover.moved_by(offset)))
            }
            Job::Turn => {
                let angle = self.angle(target, context);
                let edits = movers
                    .map(|it| [Some(it.turned_by(angle)), carried(it, Vec2::from_angle(angle))]);
                Transaction::new("Rotate", edits.flatten().flatten())
            }
            Job::Scale => {
                let factor = self.factor(target, context);
                let edits =
                    movers.map(|it| [Some(it.scaled_by(factor)), carried(it, Vec2::X * factor)]);
                Transaction::new("Scale", edits.flatten().flatten())
            }
        })
    }

    fn paint(&self, painter: &Painter, tab: &Tab) {
        let screen = &tab.view.screen;
        let palette = &Palette::DARK;
        let at = screen.pos(self.point).round();
        match self.job {
            Job::MoveAlong(axis) => {
                let color = if axis == Vec2::X { palette.error } else { palette.playing };
                let way = egui::vec2(axis.x, -axis.y);
                let side = egui::vec2(axis.y, axis.x) * 4.5;
                let head = vec![at + way * 5.0, at - way * 4.0 + side, at - way * 4.0 - side];
                painter.line_segment([at - way * 12.0, at], (1.5, color));
                painter.add(Shape::convex_polygon(head, color, (0.5, Color32::BLACK)));
            }
            Job::Turn => {
                painter.circle(at, 7.5, palette.accent, (1.0, Color32::BLACK));
                ui::paint_icon(painter, at, Icon::RotateCcw, 10.0, Color32::BLACK);
            }
            Job::Scale => {
                if self.point.cmpge(self.pivot).all() {
                    let all =
                        screen.rect(Rect::centered(self.pivot, (self.point - self.pivot) * 2.0));
                    let stroke = (1.0, palette.accent.gamma_multiply(0.4));
                    painter.rect_stroke(all, 0.0, stroke, StrokeKind::Middle);
                }
                paint_square(painter, at, palette.accent);
            }
        }
    }

    fn name(&self) -> String {
        match self.job {
            Job::MoveAlong(Vec2::X) => "Move along x",
            Job::MoveAlong(_) => "Move along y",
            Job::Turn => "Rotate",
            Job::Scale => "Scale",
        }
        .to_owned()
    }

    fn caption(&self, tab: &Tab) -> String {
        let now = |then: &Mover| Mover::of(tab.world(), tab.world().entity(&then.id)?);
        let Some((then, now)) = self.movers.first().and_then(|it| Some((it, now(it)?))) else {
            return self.name();
        };
        let from = if self.movers.len() == 1 { 0.0 } else { then.own.rotation };
        match self.job {
            Job::MoveAlong(axis) => format!("{:+.0} px", (now.start - then.start).dot(axis)),
            Job::Turn => format!("{:.0}°", tidy_angle(now.own.rotation - from).to_degrees()),
            Job::Scale => format!("× {:.2}", now.own.scale / then.own.scale.max(0.0001)),
        }
    }

    fn cursor(&self) -> CursorIcon {
        match self.job {
            Job::MoveAlong(Vec2::X) => CursorIcon::ResizeHorizontal,
            Job::MoveAlong(_) => CursorIcon::ResizeVertical,
            Job::Turn => CursorIcon::Grab,
            Job::Scale => CursorIcon::Move,
        }
    }
}
