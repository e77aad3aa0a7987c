//! What a run looked like on each tick: marks, trails and plotted numbers.

use std::hash::BuildHasher;
use std::ops::RangeInclusive;

use foldhash::HashMap;
use foldhash::fast::FixedState;
use glam::Vec2;

use super::blocks::Blocks;
use super::marks::marks_of;
use super::{Mark, MarkKind, Probe, Takeover, TrailKind};
use crate::basics::Input;
use crate::bot::Route;
use crate::schema::{EntityId, Fields};
use crate::sim::{Game, Identity, Inputs};

/// Positions are noted on every tick that this divides.
const SAMPLE_TICKS: u64 = 2;
/// Of each kind, on one tick. More could not be told apart.
const MOST_MOVERS: usize = 128;
const MOST_MARKS: usize = 4;
const MOST_LOOKED_AT: usize = 32;

/// What was seen on ticks 1 to [`ticks`](Self::ticks).
#[derive(Clone, Default)]
pub struct Trace {
    ticks: u64,
    metrics: Fields,
    /// What was pressed, by a bot too, and what the player saw before it pressed.
    pressed: Inputs,
    route: Route,
    takeover: Option<Takeover>,
    /// The entity that was controlled last.
    lead: EntityId,
    /// Of each kind, those of foes and those of friends.
    marks: [[Vec<Mark>; 2]; MarkKind::ALL.len()],
    points: Blocks<Point>,
    /// A number for each tick from 1, or NaN where there was none.
    series: Vec<(Probe, Vec<f32>)>,
}

#[derive(Clone, Copy)]
struct Point {
    tick: u32,
    scene: u32,
    mover: u32,
    kind: TrailKind,
    position: Vec2,
}

/// An unbroken stretch of one entity's way.
#[derive(Clone, Debug, PartialEq)]
pub struct Trail {
    /// What sort of entity it is of.
    pub kind: TrailKind,
    /// Ticks and positions; never empty.
    pub points: Vec<(u64, Vec2)>,
}

fn key(of: impl std::hash::Hash) -> u32 {
    FixedState::default().hash_one(of) as u32
}

impl Trace {
    pub(super) fn new(probes: Vec<Probe>) -> Self {
        let series = probes.into_iter().map(|probe| (probe, Vec::new())).collect();
        Self { series, ..Self::default() }
    }

    /// The last tick that it has seen.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The metrics on its last tick.
    pub fn metrics(&self) -> &Fields {
        &self.metrics
    }

    /// The marks of one kind and side, by rising tick.
    pub fn marks(&self, kind: MarkKind, of_friends: bool) -> &[Mark] {
        &self.marks[kind as usize][usize::from(of_friends)]
    }

    /// What was pressed on each tick, by whoever played it.
    pub fn pressed(&self) -> &Inputs {
        &self.pressed
    }

    /// How the run went, up to the tick before its last.
    pub fn route(&self) -> &Route {
        &self.route
    }

    /// The part that a bot had in it.
    pub fn takeover(&self) -> Option<&Takeover> {
        self.takeover.as_ref()
    }

    /// What it has a [`series`](Self::series) of.
    pub fn probes(&self) -> impl Iterator<Item = &Probe> {
        self.series.iter().map(|(probe, _)| probe)
    }

    /// The number on each tick from 1, or NaN where there was none.
    pub fn series(&self, probe: &Probe) -> &[f32] {
        self.series.iter().find(|(has, _)| has == probe).map_or(&[], |(_, numbers)| numbers)
    }

    /// Where things went during `ticks`, in the scene that `game` is in.
    pub fn trails(&self, ticks: RangeInclusive<u64>, game: &Game) -> Vec<Trail> {
        /// A character that is further from its last place was put there, as by a restart.
        const LONGEST_STRIDE: f32 = 64.0;
        let scene = key(game.level().path.file_name());
        let later = self.points.after(|point| u64::from(point.tick) < *ticks.start());
        let shown = later.take_while(|it| u64::from(it.tick) <= *ticks.end());
        let (mut trails, mut open) = (Vec::<Trail>::new(), HashMap::<u32, usize>::default());
        for &Point { tick, mover, kind, position, .. } in shown.filter(|it| it.scene == scene) {
            let tick = u64::from(tick);
            let goes_on = |(last_tick, last): &(u64, Vec2)| {
                tick - last_tick == SAMPLE_TICKS
                    && (kind == TrailKind::Fleeting || last.distance(position) < LONGEST_STRIDE)
            };
            match open.get(&mover).filter(|at| trails[**at].points.last().is_some_and(goes_on)) {
                Some(&index) => trails[index].points.push((tick, position)),
                None => {
                    open.insert(mover, trails.len());
                    trails.push(Trail { kind, points: vec![(tick, position)] });
                }
            }
        }
        trails
    }

    /// Notes what the player has before it, ahead of the next tick.
    pub(super) fn look_ahead(&mut self, game: &Game) {
        let world = game.world();
        self.route.note(game);
        if let Some(lead) = world.controlled() {
            self.lead = world.id(lead);
        }
    }

    /// Notes the tick that `game` has just run, which must be the next one.
    pub(super) fn observe(
        &mut self,
        game: &Game,
        input: Option<Input>,
        takeover: Option<Takeover>,
    ) {
        let world = game.world();
        self.ticks = world.tick();
        self.takeover = takeover;
        self.pressed.hold_from(self.ticks, input.unwrap_or_default());
        self.metrics = world.metrics();
        for (sides, kind) in self.marks.iter_mut().zip(MarkKind::ALL) {
            let mut counts = [0; 2];
            for mark in marks_of(world, *kind, &self.lead).take(MOST_LOOKED_AT) {
                let side = usize::from(mark.is_friend);
                counts[side] += 1;
                if counts[side] <= MOST_MARKS {
                    sides[side].push(mark);
                }
            }
        }
        for (probe, numbers) in &mut self.series {
            numbers.push(probe.number(game).map_or(f32::NAN, |number| number as f32));
        }
        if self.ticks.is_multiple_of(SAMPLE_TICKS) {
            self.observe_movers(game);
        }
    }

    fn observe_movers(&mut self, game: &Game) {
        let world = game.world();
        let scene = key(game.level().path.file_name());
        let tick = self.ticks as u32;
        let mut counts = [0; 3];
        world.each_by_plan::<&Identity, _>(
            None,
            |entity| world.registry().trail_of(entity),
            |&kind, entity, identity| {
                counts[kind as usize] += 1;
                if counts[kind as usize] <= MOST_MOVERS
                    && let Some(position) = world.placement(entity).map(|at| at.position)
                {
                    let mover = key(identity.id.as_str());
                    self.points.push(Point { tick, scene, mover, kind, position });
                }
            },
        );
    }

    /// A copy of the part up to `tick`.
    pub(super) fn until(&self, tick: u64) -> Self {
        let marks =
            |marks: &Vec<Mark>| marks[..marks.partition_point(|it| it.tick <= tick)].to_vec();
        let series = self.series.iter().map(|(probe, numbers)| {
            (probe.clone(), numbers.iter().copied().take(tick as usize).collect())
        });
        let mut pressed = self.pressed.clone();
        pressed.truncate(tick);
        let takeover = self.takeover.as_ref().filter(|takeover| takeover.tick <= tick);
        Self {
            pressed,
            route: self.route.before(tick),
            takeover: takeover.map(|it| Takeover { ending: None, ..it.clone() }),
            lead: self.lead.clone(),
            ticks: self.ticks.min(tick),
            metrics: self.metrics.clone(),
            marks: self.marks.each_ref().map(|sides| sides.each_ref().map(marks)),
            points: self.points.before(|point| u64::from(point.tick) <= tick),
            series: series.collect(),
        }
    }

    pub(super) fn footprint(&self) -> usize {
        let marks: usize = self.marks.iter().flatten().map(Vec::len).sum();
        let numbers = self.series.len() * self.ticks as usize;
        marks * size_of::<Mark>()
            + self.points.len() * size_of::<Point>()
            + numbers * size_of::<f32>()
    }

    /// Past `budget` bytes, forgets the oldest trails, and then the oldest marks.
    pub(super) fn thin(&mut self, budget: usize) {
        if self.footprint() > budget {
            self.points.forget_oldest();
        }
        if self.footprint() > budget && self.points.len() == 0 {
            self.marks.iter_mut().flatten().for_each(|marks| _ = marks.drain(..marks.len() / 4));
        }
    }
}
