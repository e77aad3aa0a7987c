//! How a recorded run went: enough to tell when a replay has left it, and to carry on along it.

use std::sync::Arc;

use glam::Vec2;
use imbl::Vector;

use super::Skill;
use crate::basics::Input;
use crate::schema::{Field, Name};
use crate::sim::{Game, TICK_SECONDS};

/// The most ticks between two waypoints.
const WAYPOINT_TICKS: u64 = 30;

/// What a player has before it on one tick, as a game's [bot](crate::schema::Registry::reacting_bot)
/// sees that.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Glance {
    /// A fingerprint of all that the player's keys answer to, such as its place and that of its foes.
    pub sign: u32,
    /// What is going on.
    pub moment: Moment,
    /// What the player holds.
    pub holding: Name,
    /// How many foes it has beaten.
    pub score: u32,
    /// While it attacks a foe, by how many degrees its aim is off.
    pub aim_error: Option<f32>,
}

/// What is going on.
#[derive(Field, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Moment {
    /// Nothing threatens.
    #[default]
    Calm,
    /// The player goes where the fight takes it.
    Fight,
    /// It has just done something here that has to be done again, such as taking a key.
    Deed,
}

/// A place that a recorded run passed.
#[derive(Field, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Waypoint {
    /// When it was there.
    pub tick: u64,
    /// Where.
    pub at: Vec2,
    /// How often it had gone on to another scene by then.
    pub scenes: u32,
    /// How often that scene had begun again.
    pub restarts: u32,
    /// What was going on.
    pub moment: Moment,
    /// What it held.
    pub holding: Name,
    /// How many foes it had beaten.
    pub score: u32,
    /// Where it shot, if it did.
    pub shooting: Option<Vec2>,
    /// The [sign](Glance::sign) of that tick.
    pub sign: u32,
}

/// What a player saw and did on each tick from 0. Cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct Route {
    signs: Vector<u32>,
    waypoints: Vector<Waypoint>,
    /// The tick that was noted last. It becomes a waypoint if the scene is left there.
    latest: Option<Waypoint>,
    /// With none, it is worked out from `habits`.
    skill: Option<Skill>,
    habits: Habits,
}

/// What tells of a player's skill.
#[derive(Clone, Debug, Default)]
struct Habits {
    /// The tick on which a fight began, until the first attack in it.
    threatened_at: Option<u64>,
    reaction_times: Vector<f32>,
    aim_errors: Vector<f32>,
}

impl Route {
    /// The route that a file has stored. A replay is held against it only at its waypoints.
    pub fn stored(waypoints: &[Waypoint], skill: Option<Skill>) -> Self {
        Self {
            waypoints: waypoints.iter().cloned().collect(),
            latest: waypoints.last().cloned(),
            skill,
            ..Self::default()
        }
    }

    /// This route, with the skill that is known of the player of `other`.
    #[must_use]
    pub fn by_player_of(self, other: &Self) -> Self {
        Self { skill: other.skill, ..self }
    }

    /// Notes the tick that `game` ran last, which must be the next one.
    pub fn note(&mut self, game: &Game) {
        let world = game.world();
        let glance = world.glance();
        self.signs.push_back(glance.sign);
        let Some(player) = world.controlled() else { return };
        let input = world.get::<Input>(player);
        let here = Waypoint {
            tick: world.tick(),
            at: world.placement(player).unwrap_or_default().position,
            scenes: game.stage().scenes,
            restarts: game.stage().restarts,
            moment: glance.moment,
            holding: glance.holding,
            score: glance.score,
            shooting: input.filter(|it| it.is_shooting).map(|input| input.aim_direction),
            sign: glance.sign,
        };
        let before = self.latest.replace(here.clone());
        self.habits.note(before.as_ref(), &here, glance.aim_error);
        let has_left = |before: &Waypoint| before.scenes != here.scenes;
        if let Some(last) = before.filter(has_left) {
            self.add(last);
        }
        if here.moment == Moment::Deed || here.tick.is_multiple_of(WAYPOINT_TICKS) {
            self.add(here);
        }
    }

    fn add(&mut self, waypoint: Waypoint) {
        if self.waypoints.last().is_none_or(|last| last.tick < waypoint.tick) {
            self.waypoints.push_back(waypoint);
        }
    }

    /// The last tick that it knows of.
    pub fn ticks(&self) -> u64 {
        self.noted().saturating_sub(1).max(self.latest.as_ref().map_or(0, |latest| latest.tick))
    }

    /// How many ticks it has signs of, tick 0 among them.
    fn noted(&self) -> u64 {
        self.signs.len() as u64
    }

    /// Its waypoints, with its last place at the end.
    pub fn waypoints(&self) -> impl Iterator<Item = &Waypoint> {
        let is_new = |it: &&Waypoint| self.waypoints.last().is_none_or(|last| last.tick < it.tick);
        self.waypoints.iter().chain(self.latest.iter().filter(is_new))
    }

    /// About how well its player played.
    pub fn skill(&self) -> Skill {
        let median = |numbers: &Vector<f32>| {
            let mut sorted: Vec<_> = numbers.iter().copied().collect();
            sorted.sort_by(f32::total_cmp);
            sorted.get(sorted.len() / 2).copied()
        };
        let Habits { reaction_times, aim_errors, .. } = &self.habits;
        self.skill.unwrap_or_else(|| Skill::like(median(reaction_times), median(aim_errors)))
    }

    /// Whether `game` is no longer the recorded run. Past the end of the route it still is.
    pub fn is_left_by(&self, game: &Game) -> bool {
        let tick = game.world().tick();
        let at_waypoint = || {
            let index = self.waypoints.binary_search_by_key(&tick, |it| it.tick).ok()?;
            Some(self.waypoints[index].sign)
        };
        let recorded = self.signs.get(tick as usize).copied().or_else(at_waypoint);
        recorded.is_some_and(|sign| sign != game.world().glance().sign)
    }

    /// What is left of it for `game`, without the tries that ended in a restart.
    pub fn ahead_of(&self, game: &Game) -> Arc<[Waypoint]> {
        let later: Vec<_> = self.waypoints().filter(|it| it.tick >= game.world().tick()).collect();
        let mut ahead = Vec::new();
        for scene in later.chunk_by(|a, b| a.scenes == b.scenes) {
            let last_try = scene.last().map_or(0, |it| it.restarts);
            ahead.extend(scene.iter().filter(|it| it.restarts == last_try).map(|it| (*it).clone()));
        }
        if ahead.is_empty() {
            ahead.extend(self.waypoints().last().cloned());
        }
        ahead.into()
    }

    /// The part before `tick`.
    #[must_use]
    pub fn before(&self, tick: u64) -> Self {
        let mut part = self.clone();
        if tick < self.noted() {
            part.signs.truncate(tick as usize);
            part.waypoints.truncate(self.waypoints.iter().take_while(|it| it.tick < tick).count());
            part.latest = part.waypoints.last().cloned();
            part.habits.threatened_at = None;
        }
        part
    }

    /// About how many bytes it holds.
    pub(crate) fn footprint(&self) -> usize {
        self.signs.len() * size_of::<u32>() + self.waypoints.len() * size_of::<Waypoint>()
    }
}

impl Habits {
    fn note(&mut self, before: Option<&Waypoint>, now: &Waypoint, aim_error: Option<f32>) {
        const TICKS_A_SAMPLE: u64 = 15;
        let was_calm = before.is_some_and(|it| it.moment == Moment::Calm && it.shooting.is_none());
        match now.moment {
            Moment::Fight if was_calm => self.threatened_at = Some(now.tick),
            Moment::Calm => self.threatened_at = None,
            _ => {}
        }
        if let Some(since) = self.threatened_at.take_if(|_| now.shooting.is_some()) {
            self.reaction_times.push_back((now.tick - since) as f32 * TICK_SECONDS);
        }
        self.aim_errors.extend(aim_error.filter(|_| now.tick.is_multiple_of(TICKS_A_SAMPLE)));
    }
}
