//! The arcs of a jump and what they reach, for the editor.

use glam::Vec2;

use super::course::shifted;
use super::{Body, Course, Footing, Motion, Wish};
use crate::Rect;
use crate::sim::{Entity, Figure, Guide, GuideKind, Remark, World};

/// The longest flight that is followed.
const MOST_TICKS: usize = 300;

/// One way that a jump can go.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Leap {
    /// Where the middle of the feet is on each tick.
    pub path: Vec<Vec2>,
    /// Where the body comes to stand, if it does.
    pub landing: Option<Rect>,
    /// Whether it is a running jump with the button and the way held throughout.
    pub is_full: bool,
}

fn feet(area: Rect) -> Vec2 {
    Vec2::new(area.center().x, area.min.y)
}

/// The jumps that `entity` can make from the floor below `place`, to both sides. They are worked
/// out as the game would play them.
pub fn leaps(world: &World, entity: Entity, place: Vec2) -> Vec<Leap> {
    const DEEPEST_FLOOR: f32 = 200.0;
    let Some(mut start) = Body::of(world, entity) else { return Vec::new() };
    let mut course = Course::of(world);
    course.platforms.iter_mut().for_each(|platform| platform.shift = Vec2::ZERO);
    start.area = shifted(start.area, place - start.area.center());
    course.way_out(start.area).inspect(|way| start.area = shifted(start.area, *way));
    let drop = start.floor_within(&course, DEEPEST_FLOOR).unwrap_or(0.0);
    start.area = shifted(start.area, Vec2::NEG_Y * drop);
    let rise = crate::sim::ticks_in(start.feel.jump_time.into()).min(MOST_TICKS as u64) as usize;
    let leap = |side: f32, run: std::ops::Range<usize>| {
        let velocity = Vec2::X * if run.start == 0 { side * start.speed } else { 0.0 };
        let mut body = start;
        body.feel.motion = Motion { velocity, footing: Footing::Ground, ..Motion::default() };
        let mut path = vec![feet(body.area)];
        for tick in 0..MOST_TICKS {
            let run = if run.contains(&tick) { side } else { 0.0 };
            body.advance(&course, Wish { run, climb: 0.0, jump: true });
            path.push(feet(body.area));
            if body.footing() != Footing::Air || body.area.max.y < course.abyss {
                break;
            }
        }
        let landing = (body.footing() == Footing::Ground).then_some(body.area);
        Leap { path, landing, is_full: run == (0..MOST_TICKS) }
    };
    let runs = [0..MOST_TICKS, 0..rise * 3 / 2, 0..rise, rise / 2..MOST_TICKS, rise..MOST_TICKS];
    let sideways = [-1.0, 1.0].into_iter().flat_map(|side| runs.clone().map(|run| (side, run)));
    sideways.chain([(0.0, 1..1)]).map(|(side, run)| leap(side, run)).collect()
}

/// Of an entity that is played: an enemy does not jump.
pub(super) fn outline(world: &World, entity: Entity) -> Vec<Guide> {
    let body = Body::of(world, entity).filter(|_| world.all_controlled().contains(&entity));
    let mut guides = Vec::new();
    for leap in body.into_iter().flat_map(|body| leaps(world, entity, body.area.center())) {
        if let Some(Rect { min, max }) = leap.landing {
            guides.push(Guide::new(GuideKind::Range, Figure::Line(vec![min, max.with_y(min.y)])));
        }
        guides.extend(leap.is_full.then(|| Guide::new(GuideKind::Path, Figure::Line(leap.path))));
    }
    guides
}

pub(super) fn explain(world: &World, entity: Entity) -> Vec<Remark> {
    let Some(Body { speed, feel, .. }) = Body::of(world, entity) else { return Vec::new() };
    let seconds = feel.jump_time * (1.0 + feel.fall_gravity.sqrt().recip());
    let distance = speed * seconds;
    vec![Remark::Fact(format!("A running jump takes {seconds:.2} s and goes {distance:.0} px."))]
}
