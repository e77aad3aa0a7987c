//! The grips for a list of points: one on each point, and one between two that adds another.

use std::rc::Rc;

use egui::{Color32, Painter};
use levelsmith_model::document::Transaction;
use levelsmith_model::document::arrange::tidy;
use levelsmith_runtime::Vec2;
use levelsmith_runtime::basics::Transform;
use levelsmith_runtime::schema::{Field, Handle};
use lucide_icons::Icon;

use super::handles::{FIELD_COLOR, Grip, paint_dot};
use crate::ui::paint_icon;
use crate::workspace::handle_fields::HandledField;
use crate::workspace::{Tab, ToolContext, picking};

/// A side shorter than this has no room to add a point in, in points.
const SHORTEST_SIDE: f32 = 36.0;
/// How far the start of an empty route is from the entity, in points.
const START_GAP: f32 = 20.0;
const MOST_POINTS: usize = 500;

pub struct Path {
    field: HandledField,
    points: Vec<Vec2>,
    /// What the points are relative to.
    frame: Transform,
    /// Whether it starts and ends at the entity.
    is_route: bool,
}

impl Path {
    pub fn of(field: &HandledField, placement: Transform) -> Option<Self> {
        let is_route = field.info.handle == Some(Handle::Route);
        let frame = match field.info.handle? {
            Handle::Route => Transform::at(placement.position),
            Handle::Path => placement.then(Transform::at(field.center)),
            _ => return None,
        };
        Some(Self { field: field.clone(), points: field.get(), frame, is_route })
    }

    pub fn grips(self, tab: &Tab) -> Vec<Box<dyn Grip>> {
        if self.is_route && self.points.is_empty() {
            let start = self.place_to_start(tab);
            return vec![self.extended(start)];
        }
        let path = Rc::new(self);
        let zoom = tab.view.screen.view.zoom;
        let grip = |index, point, is_new| PathGrip { path: path.clone(), index, point, is_new };
        let indices = 0..path.points.len().min(MOST_POINTS);
        let points = indices.clone().map(|index| grip(index, path.at(index), false));
        let sides = indices.map(|index| (index, path.before(index), path.at(index)));
        // The way back from a route's only stop is the way there.
        let home = (path.is_route && path.points.len() > 1)
            .then(|| (path.points.len(), path.before(path.points.len()), path.frame.position));
        let long =
            sides.chain(home).filter(|(_, from, to)| from.distance(*to) * zoom >= SHORTEST_SIDE);
        let middles = long.map(|(index, from, to)| grip(index, from.midpoint(to), true));
        points.chain(middles).map(|grip| Box::new(grip) as _).collect()
    }

    /// Off the entity's lower right corner, where no other grip is.
    fn place_to_start(&self, tab: &Tab) -> Vec2 {
        let entity = tab.world().entity(&self.field.path.entity);
        let body = entity.and_then(|entity| picking::bounds(tab, entity));
        let corner = body.map_or(self.frame.position, |body| Vec2::new(body.max.x, body.min.y));
        corner + Vec2::new(START_GAP, -START_GAP) / tab.view.screen.view.zoom
    }

    /// A grip that puts a point after the last one.
    pub fn extended(self, point: Vec2) -> Box<dyn Grip> {
        Box::new(PathGrip { index: self.points.len(), path: Rc::new(self), point, is_new: true })
    }

    fn at(&self, index: usize) -> Vec2 {
        self.frame.apply(self.points[index])
    }

    /// Where the side that ends at `index` starts.
    fn before(&self, index: usize) -> Vec2 {
        let last = self.points.len().checked_sub(1).filter(|_| !self.is_route);
        index.checked_sub(1).or(last).map_or(self.frame.position, |index| self.at(index))
    }
}

struct PathGrip {
    path: Rc<Path>,
    index: usize,
    point: Vec2,
    /// Whether it adds a point, as opposed to moving one.
    is_new: bool,
}

impl Grip for PathGrip {
    fn point(&self) -> Vec2 {
        self.point
    }

    fn dragged_to(&self, target: Vec2, context: &ToolContext<'_>) -> Option<Transaction> {
        let Path { field, points, frame, is_route } = &*self.path;
        // The corners of a shape are finer than the grid.
        let point = match is_route {
            true => tidy(frame.localize(context.snap(target))),
            false => tidy(frame.localize(target).round()),
        };
        let mut points = points.clone();
        points.splice(self.index..self.index + usize::from(!self.is_new), [point]);
        Some(field.set(&points.to_value()))
    }

    fn clicked(&self, context: &ToolContext<'_>) -> Option<Transaction> {
        if self.is_new {
            return self.dragged_to(self.point, context);
        }
        let mut points = self.path.points.clone();
        points.remove(self.index);
        context.pointer.modifiers.shift.then(|| self.path.field.set(&points.to_value()))
    }

    fn takes_shift(&self) -> bool {
        !self.is_new
    }

    fn paint(&self, painter: &Painter, tab: &Tab) {
        let screen = &tab.view.screen;
        let path = &self.path;
        let at = screen.pos(self.point);
        let stroke = (1.0, FIELD_COLOR.gamma_multiply(0.6));
        let is_last = self.index == path.points.len();
        if !self.is_new || is_last {
            painter.line_segment([screen.pos(path.before(self.index)), at], stroke);
        }
        if self.is_new {
            painter.circle_filled(at, 5.0, Color32::from_black_alpha(190));
            paint_icon(painter, at, Icon::Plus, 9.0, FIELD_COLOR);
        } else {
            paint_dot(painter, at, FIELD_COLOR);
        }
    }

    fn name(&self) -> String {
        let name = self.path.field.name();
        if self.is_new {
            format!("Add a point to {name}")
        } else {
            format!("{name}.{}", self.index)
        }
    }

    fn caption(&self, _tab: &Tab) -> String {
        self.name() + if self.is_new { "" } else { " · Shift+click removes it" }
    }
}
