//! Convex shapes in world space, and how one meets another.
//!
//! Every test is of a point or a ray against the Minkowski difference of the two shapes.

use glam::Vec2;

use crate::Rect;
use crate::world::Figure;

/// A shape without hollows.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Convex {
    /// An upright rectangle.
    Box(Rect),
    /// A circle.
    Circle {
        /// Its middle.
        center: Vec2,
        /// Its radius.
        radius: f32,
    },
    /// Its corners, counter-clockwise.
    Polygon(Vec<Vec2>),
}

/// Where a moving shape first meets another.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Contact {
    /// How much of the motion is done by then, from 0 to 1.
    pub fraction: f32,
    /// The way out of the obstacle.
    pub normal: Vec2,
}

/// How far apart two shapes are.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Gap {
    /// Negative where they overlap.
    pub distance: f32,
    /// The way that takes the first shape away from the second.
    pub normal: Vec2,
}

impl Convex {
    /// A shape of no size.
    pub fn point(at: Vec2) -> Self {
        Self::Box(Rect { min: at, max: at })
    }

    /// The smallest convex shape that holds `points`.
    pub fn around(points: Vec<Vec2>) -> Self {
        let corners = hull(points);
        let bounds = Rect::around(corners.iter().copied()).unwrap_or_default();
        let is_box = bounds.corners().iter().all(|corner| corners.contains(corner));
        if is_box || corners.is_empty() { Self::Box(bounds) } else { Self::Polygon(corners) }
    }

    /// Convex pieces that together fill the polygon through `corners`.
    pub fn pieces(corners: &[Vec2]) -> Vec<Self> {
        let outer = hull(corners.to_vec());
        if outer.len() == corners.len() || outer.len() < 3 {
            return vec![Self::around(outer)];
        }
        let mut indices: Vec<u32> = Vec::new();
        earcut::Earcut::new().earcut(corners.iter().map(Vec2::to_array), &[], &mut indices);
        let triangle = |triple: &[u32]| triple.iter().map(|at| corners[*at as usize]).collect();
        indices.chunks(3).map(triangle).map(Self::around).collect()
    }

    /// The smallest upright rectangle round it.
    #[inline]
    pub fn bounds(&self) -> Rect {
        match self {
            Self::Box(rect) => *rect,
            Self::Circle { center, radius } => Rect::centered(*center, Vec2::splat(2.0 * radius)),
            Self::Polygon(corners) => Rect::around(corners.iter().copied()).unwrap_or_default(),
        }
    }

    /// Moves it.
    #[inline]
    pub fn shift(&mut self, by: Vec2) {
        match self {
            Self::Box(rect) => *rect = Rect { min: rect.min + by, max: rect.max + by },
            Self::Circle { center, .. } => *center += by,
            Self::Polygon(corners) => corners.iter_mut().for_each(|corner| *corner += by),
        }
    }

    /// Its outline, for a guide.
    pub fn figure(&self) -> Figure {
        match *self {
            Self::Circle { center, radius } => Figure::Circle { center, radius },
            _ => Figure::Polygon(self.core().0),
        }
    }

    /// The shape as corners, and a radius by which they are rounded.
    fn core(&self) -> (Vec<Vec2>, f32) {
        match self {
            Self::Box(rect) => (rect.corners().to_vec(), 0.0),
            Self::Circle { center, radius } => (vec![*center], *radius),
            Self::Polygon(corners) => (corners.clone(), 0.0),
        }
    }

    /// The shifts of this shape at which it meets `other`.
    fn difference(&self, other: &Self) -> Rounded {
        let ((own, own_radius), (others, other_radius)) = (self.core(), other.core());
        let points = others.iter().flat_map(|theirs| own.iter().map(move |ours| theirs - ours));
        Rounded { corners: hull(points.collect()), radius: own_radius + other_radius }
    }

    /// How far it is from `other`.
    pub fn gap(&self, other: &Self) -> Gap {
        match (self, other) {
            (Self::Box(own), Self::Box(other)) => box_gap(box_difference(*own, *other)),
            _ => self.difference(other).gap(),
        }
    }

    /// Where this shape, moved by `motion`, meets `other`. Sinking in less than `slack` is no
    /// meeting, which lets a body slide over the seam between two walls. A shape that starts
    /// deeper meets it at once.
    #[inline]
    pub fn sweep(&self, motion: Vec2, other: &Self, slack: f32) -> Option<Contact> {
        let Contact { fraction, normal } = match (self, other) {
            (Self::Box(own), Self::Box(other)) => {
                cast_at_box(box_difference(*own, *other), motion, slack)
            }
            _ => self.difference(other).cast(motion, slack),
        }?;
        let sunk = slack / motion.dot(normal).abs().max(f32::MIN_POSITIVE);
        Some(Contact { fraction: (fraction - sunk).max(0.0), normal })
    }
}

fn box_difference(own: Rect, other: Rect) -> Rect {
    Rect { min: other.min - own.max, max: other.max - own.min }
}

fn box_gap(rect: Rect) -> Gap {
    let away = -Vec2::ZERO.max(rect.min).min(rect.max);
    if let Some(normal) = away.try_normalize() {
        return Gap { distance: away.length(), normal };
    }
    let sides = [(rect.min.x, Vec2::NEG_X), (rect.min.y, Vec2::NEG_Y), (-rect.max.y, Vec2::Y)];
    sides.into_iter().fold(Gap { distance: -rect.max.x, normal: Vec2::X }, |best, side| {
        if side.0 > best.distance { Gap { distance: side.0, normal: side.1 } } else { best }
    })
}

#[inline]
fn cast_at_box(rect: Rect, motion: Vec2, slack: f32) -> Option<Contact> {
    // Most that a crowd tests is out of reach, or beside the way.
    let [low, high] = [rect.min + slack, rect.max - slack];
    if (low.cmpgt(motion.max(Vec2::ZERO)) | high.cmplt(motion.min(Vec2::ZERO))).any() {
        return None;
    }
    let sides = [
        (Vec2::NEG_X, -rect.min.x),
        (Vec2::X, rect.max.x),
        (Vec2::NEG_Y, -rect.min.y),
        (Vec2::Y, rect.max.y),
    ];
    cast_at_sides(sides.into_iter(), motion, slack)
}

/// Clips a ray from the origin to the inside of every side: its normal, and its offset along that.
fn cast_at_sides(
    sides: impl Iterator<Item = (Vec2, f32)>,
    motion: Vec2,
    slack: f32,
) -> Option<Contact> {
    let mut enter = Contact { fraction: 0.0, normal: Vec2::ZERO };
    let mut leave = 1.0_f32;
    let mut nearest = (f32::INFINITY, Vec2::X);
    for (normal, offset) in sides {
        let room = offset - slack;
        let speed = normal.dot(motion);
        if room < nearest.0 {
            nearest = (room, normal);
        }
        if room < 0.0 && speed >= 0.0 {
            return None;
        } else if speed > 0.0 {
            leave = leave.min(room / speed);
        } else if room < 0.0 && room / speed > enter.fraction {
            enter = Contact { fraction: room / speed, normal };
        }
    }
    if enter.normal == Vec2::ZERO {
        enter.normal = nearest.1;
    }
    (enter.fraction <= leave).then_some(enter)
}

/// A convex polygon, a segment or a point, grown by a radius.
struct Rounded {
    corners: Vec<Vec2>,
    radius: f32,
}

impl Rounded {
    /// Each edge's ends and outward normal.
    fn edges(&self) -> impl Iterator<Item = (Vec2, Vec2, Vec2)> {
        let ends = self.corners.iter().zip(self.corners.iter().cycle().skip(1));
        ends.map(|(from, to)| (*from, *to, (from - to).perp().normalize_or(Vec2::X)))
    }

    fn gap(&self) -> Gap {
        let is_inside = self.corners.len() >= 3
            && self.edges().all(|(from, _, normal)| normal.dot(from) >= 0.0);
        let to_edge = |(from, to, normal): (Vec2, Vec2, Vec2)| {
            if is_inside {
                return Gap { distance: normal.dot(from), normal };
            }
            let along = -from.dot(to - from) / from.distance_squared(to).max(f32::MIN_POSITIVE);
            let away = -from.lerp(to, along.clamp(0.0, 1.0));
            let is_beside = 0.0 < along && along < 1.0 && normal.dot(from) <= 0.0;
            let normal = if is_beside { normal } else { away.normalize_or(normal) };
            Gap { distance: away.length(), normal }
        };
        let nearest = self.edges().map(to_edge).min_by(|a, b| a.distance.total_cmp(&b.distance));
        let Gap { distance, normal } = nearest.unwrap_or(Gap { distance: 0.0, normal: Vec2::X });
        Gap { distance: if is_inside { -distance } else { distance } - self.radius, normal }
    }

    fn cast(&self, motion: Vec2, slack: f32) -> Option<Contact> {
        if self.radius <= slack && self.corners.len() >= 3 {
            let sides = self.edges().map(|(from, _, normal)| (normal, normal.dot(from)));
            return cast_at_sides(sides, motion, slack - self.radius);
        }
        let gap = self.gap();
        if gap.distance <= -slack {
            return Some(Contact { fraction: 0.0, normal: gap.normal });
        }
        let radius = (self.radius - slack).max(0.0);
        let at_edges = self.edges().filter_map(|(from, to, normal)| {
            let speed = normal.dot(motion);
            let fraction = (normal.dot(from) + radius) / speed;
            let along = (motion * fraction - from).dot(to - from) / from.distance_squared(to);
            (speed < 0.0 && (0.0..=1.0).contains(&along)).then_some(Contact { fraction, normal })
        });
        let at_corners = self.corners.iter().filter_map(|at| cast_at_circle(*at, radius, motion));
        at_edges
            .chain(at_corners)
            .filter(|contact| (0.0..=1.0).contains(&contact.fraction))
            .min_by(|a, b| a.fraction.total_cmp(&b.fraction))
    }
}

fn cast_at_circle(center: Vec2, radius: f32, motion: Vec2) -> Option<Contact> {
    let way = motion.try_normalize()?;
    let ahead = center.dot(way);
    let aside = center.perp_dot(way);
    let half_chord_squared = radius * radius - aside * aside;
    (half_chord_squared >= 0.0).then(|| {
        let distance = ahead - half_chord_squared.sqrt();
        let normal = (way * distance - center).normalize_or(-way);
        Contact { fraction: distance / motion.length(), normal }
    })
}

/// The corners of the convex hull, counter-clockwise.
fn hull(mut points: Vec<Vec2>) -> Vec<Vec2> {
    points.sort_by(|a, b| (a.x + 0.0).total_cmp(&(b.x + 0.0)).then(a.y.total_cmp(&b.y)));
    points.dedup();
    if points.len() < 3 {
        return points;
    }
    let chain = |points: &mut dyn Iterator<Item = &Vec2>| {
        let mut chain: Vec<Vec2> = Vec::new();
        for point in points {
            while matches!(chain[..], [.., a, b] if (b - a).perp_dot(point - b) <= 0.0) {
                chain.pop();
            }
            chain.push(*point);
        }
        chain.pop();
        chain
    };
    [chain(&mut points.iter()), chain(&mut points.iter().rev())].concat()
}
