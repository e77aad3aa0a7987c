//! Platforms and hazards that go round a route.

use glam::Vec2;

use crate::gameplay::{Transform, Velocity, priority};
use crate::schema::{Component, Registry};
use crate::sim::{
    Entity, Figure, Guide, GuideKind, System, TICK_SECONDS, TICKS_PER_SECOND, World, ticks_in,
};

pub(super) fn register(registry: &mut Registry) {
    registry.yielding_component::<Shuttle>().outlined_by(outline);
    registry.self_propelled::<Shuttle>().system(System::new("shuttles", priority::SHUTTLES, run));
}

/// Goes round a route, through whatever is in the way. In a side view it carries what stands on it.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shuttle {
    /// Its stops, relative to where it starts. After the last it goes back there.
    #[schema(unit = "px", handle = Route)]
    pub route: Vec<Vec2>,
    /// How fast it goes.
    #[schema(unit = "px/s", min = 0, slider = 0..=200)]
    pub speed: f32,
    /// How long it stays at each stop.
    #[schema(unit = "s", min = 0, slider = 0..=3)]
    pub pause: f32,
    /// Whether it runs. A rule or a Trigger can start and stop it.
    pub active: bool,
    /// Where it started, and where it was on the last tick. If it is put elsewhere, it starts there.
    #[schema(runtime, group = "State", unit = "px")]
    pub places: Vec<Vec2>,
    /// The stop that it is bound for. After the last comes its start.
    #[schema(runtime, group = "State")]
    pub stop: usize,
    /// How long it has yet to stay.
    #[schema(runtime, group = "State", unit = "ticks")]
    pub wait: u64,
}

impl Default for Shuttle {
    fn default() -> Self {
        let route = vec![Vec2::new(64.0, 0.0)];
        Self { route, speed: 48.0, pause: 0.5, active: true, places: Vec::new(), stop: 0, wait: 0 }
    }
}

impl Shuttle {
    /// Its start and its stops, if it is at `position` now.
    pub(in crate::gameplay) fn stops(&self, position: Vec2) -> Vec<Vec2> {
        let home = self.home(position);
        std::iter::once(home).chain(self.route.iter().map(|stop| home + stop)).collect()
    }

    fn home(&self, position: Vec2) -> Vec2 {
        match self.places[..] {
            [home, last] if last == position => home,
            _ => position,
        }
    }

    /// About how long a round takes.
    pub(in crate::gameplay) fn round_ticks(&self) -> u64 {
        let stops = self.stops(Vec2::ZERO);
        let legs = stops.iter().zip(stops.iter().cycle().skip(1));
        let seconds = legs.map(|(from, to)| from.distance(*to) / self.speed.max(1e-3) + self.pause);
        ticks_in(seconds.sum::<f32>().into())
    }

    /// Lets a tick pass, and gives its next position.
    pub(in crate::gameplay) fn advance(&mut self, position: Vec2) -> Vec2 {
        let home = self.home(position);
        let mut next = position;
        if self.active && self.wait > 0 {
            self.wait -= 1;
        } else if self.active {
            let goal = home + self.route.get(self.stop).copied().unwrap_or_default();
            next = position.move_towards(goal, self.speed * TICK_SECONDS);
            if next == goal {
                self.stop = if self.stop < self.route.len() { self.stop + 1 } else { 0 };
                self.wait = ticks_in(self.pause.into());
            }
        }
        self.places.clear();
        self.places.extend([home, next]);
        next
    }
}

fn run(world: &mut World) {
    // With a velocity it counts among the things that move, which no index of walls holds.
    for entity in world.in_order::<hecs::Without<&Shuttle, &Velocity>>() {
        world.insert(entity, Velocity::default());
        world.descendants(entity).into_iter().for_each(|part| world.touch(part));
    }
    for (shuttle, at, velocity) in
        world.query_mut::<(&mut Shuttle, &mut Transform, &mut Velocity)>()
    {
        let next = shuttle.advance(at.position);
        velocity.linear = (next - at.position) * TICKS_PER_SECOND as f32;
        at.position = next;
    }
}

fn outline(world: &World, entity: Entity) -> Vec<Guide> {
    let Some((shuttle, at)) = world.get::<Shuttle>(entity).zip(world.get::<Transform>(entity))
    else {
        return Vec::new();
    };
    let parent = world.parent_placement(entity).unwrap_or_default();
    let stops = shuttle.stops(at.position).into_iter().map(|stop| parent.apply(stop));
    vec![Guide::new(GuideKind::Path, Figure::Polygon(stops.collect()))]
}
