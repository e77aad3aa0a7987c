//! The bot of the side view. It has the same errands as the other, and plans its keys tick by tick
//! with the game's own physics.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::Vec2;

use super::aiming::{distance_to, true_aim};
use super::arms::{Hands, firepower};
use super::curiosity::is_news;
use super::errand::{Errand, Task};
use super::planning::{Choice, Memory, Planner};
use super::sight::{Foe, Me, Senses};
use super::travel::Leg;
use super::{Mind, dead_end};
use crate::bot::{Bot, Briefing, Decision, Moment, Waypoint};
use crate::gameplay::fighting::are_allies;
use crate::gameplay::ground::harmful_ground;
use crate::gameplay::side_view::{Body, Course, Danger, Footing, Platforming, Search, Wish};
use crate::gameplay::{Door, Enemy, Exit, Hazard, Health, Input, Keyring, Opening};
use crate::sim::{Entity, Game, Stage, World};

/// With no gain for this long, it tries something else.
const PATIENCE_TICKS: u64 = 1800;

#[derive(Clone)]
pub(super) struct Climber {
    mind: Mind,
    stage: Option<Stage>,
    memory: Memory,
    /// What is left of a recording that it carries on.
    route: Option<VecDeque<Waypoint>>,
    errand: Option<Errand>,
    /// The keys of the coming ticks, each with where it leads.
    plan: VecDeque<(Wish, Vec2)>,
    /// Where the last keys should have led.
    expected: Vec2,
    /// The tick on which it will notice that they have not.
    noticed_at: Option<u64>,
    last: Wish,
    /// It holds its last keys until this tick, and so is late with the next.
    late_until: u64,
    gained_at: u64,
    planned_at: u64,
    /// How long it has stood and shot since it last hurt a foe, and that one's health.
    standoff: (u64, f32),
    senses: Senses,
    hands: Hands,
}

impl Climber {
    pub fn new(Briefing { skill, seed, route, .. }: Briefing) -> Self {
        let stops = |route: Arc<[Waypoint]>| {
            let is_stop = |(place, it): &(usize, &Waypoint)| {
                it.moment == Moment::Deed || place + 1 == route.len()
            };
            route.iter().enumerate().filter(is_stop).map(|(_, it)| it.clone()).collect()
        };
        Self {
            mind: Mind { skill, seed },
            stage: None,
            memory: Memory::default(),
            route: route.map(stops),
            errand: None,
            plan: VecDeque::new(),
            expected: Vec2::ZERO,
            noticed_at: None,
            last: Wish::default(),
            late_until: 0,
            gained_at: 0,
            planned_at: 0,
            standoff: (0, 0.0),
            senses: Senses::default(),
            hands: Hands::default(),
        }
    }

    /// Ends the errand if it is done or has failed, and the plan if that no longer holds.
    fn review(&mut self, me: &Me<'_>, body: &Body) {
        const ASTRAY: f32 = 1.0;
        /// What does not happen this soon after getting there never will.
        const SOON_TICKS: u64 = 180;
        let world = me.world;
        let tick = world.tick();
        if !self.plan.is_empty()
            && tick > self.late_until
            && me.here.distance(self.expected) > ASTRAY
        {
            self.noticed_at.get_or_insert(tick + self.mind.reaction_ticks() / 2);
        }
        let is_safe = body.footing() != Footing::Air;
        if self.noticed_at.take_if(|at| tick >= *at || is_safe).is_some() {
            self.plan.clear();
            self.errand = None;
        }
        let has_news = world.events().iter().any(|event| is_news(world, event));
        let Some(errand) = &self.errand else { return };
        let is_done = errand.is_done(me);
        let is_in_vain = self.plan.is_empty() && tick > self.planned_at + SOON_TICKS;
        let has_failed = !is_done && (tick > self.gained_at + PATIENCE_TICKS || is_in_vain);
        if has_failed && errand.task != Task::Await {
            *self.memory.tries.entry(errand.id.clone()).or_default() += 1;
        }
        if errand.task == Task::Pass && (is_done || has_failed) {
            self.route.as_mut().map(VecDeque::pop_front);
        }
        if is_done || has_failed {
            self.gained_at = tick;
        }
        // What it has planned for the rest of a jump still holds.
        if is_done || has_failed || has_news {
            self.errand = None;
        }
    }

    fn choices(&mut self, game: &Game, me: &Me<'_>) -> Vec<Choice> {
        let scenes = game.stage().scenes;
        self.route.iter_mut().for_each(|route| route.retain(|stop| stop.scenes >= scenes));
        let planner = Planner { me, memory: &self.memory };
        let stop = self.route.as_ref().and_then(|it| it.front()).filter(|it| it.scenes == scenes);
        let recorded = stop.map(|stop| Errand::passing(stop.at + me.here - me.origin));
        let mut choices = vec![Choice { errands: Vec::from_iter(recorded), limit: f32::MAX }];
        choices.extend((firepower(me) == 0.0).then(|| planner.weapons()));
        choices.extend(planner.goals(true));
        choices.extend(planner.last_resorts(true));
        choices.retain(|choice| !choice.errands.is_empty());
        choices
    }

    /// Finds a way to the best errand that has one.
    fn set_out(&mut self, me: &Me<'_>, body: Body, choices: &[Choice]) -> Option<()> {
        let areas = choices.first()?.errands.iter().map(|errand| errand.area);
        let mut search = search(me, body, areas.collect());
        let mut best: Option<(usize, usize, &Errand)> = None;
        while best.is_none_or(|(rank, ..)| rank > 0)
            && let Some((place, areas)) = search.next()
        {
            let better = choices.iter().enumerate().take(best.map_or(usize::MAX, |it| it.0));
            let mut errands =
                better.flat_map(|(rank, it)| it.errands.iter().map(move |it| (rank, it)));
            let found = errands.find(|(_, errand)| {
                let is_passed = matches!(errand.task, Task::Touch | Task::Fetch | Task::Pass);
                let areas = if is_passed { &areas[..] } else { &areas[areas.len() - 1..] };
                let has_footing = place > 0 || body.footing() != Footing::Air;
                has_footing && areas.iter().any(|area| errand.ends_at(me, area.center()))
            });
            best = found.map(|(rank, errand)| (rank, place, errand)).or(best);
        }
        let (_, place, errand) = best?;
        self.plan = search.plan(place).into();
        self.errand = Some(errand.clone());
        self.expected = me.here;
        self.planned_at = me.world.tick() + self.plan.len() as u64;
        Some(())
    }

    /// The foe that it stands still to shoot, for as long as that does any good.
    fn target(&mut self, me: &Me<'_>, body: &Body) -> Option<Foe> {
        const NEAR: f32 = 140.0;
        const FRUITLESS_TICKS: u64 = 180;
        let quarry = self.errand.as_ref().filter(|it| matches!(it.task, Task::Hunt | Task::Snipe));
        let quarry = quarry.and_then(|it| Foe::of(me, me.world.entity(&it.id)?));
        let near = self.senses.look(me).foes.into_iter().filter(|foe| distance_to(me, foe) < NEAR);
        let mut foes = near.chain(quarry).filter(|foe| foe.health.is_some() && firepower(me) > 0.0);
        let foe =
            foes.find(|foe| body.footing() == Footing::Ground && true_aim(me, foe).is_some())?;
        let health = foe.health.unwrap_or_default();
        self.standoff = (if health == self.standoff.1 { self.standoff.0 + 1 } else { 0 }, health);
        (self.standoff.0 < FRUITLESS_TICKS).then_some(foe)
    }

    /// The keys of the plan. A hand of little skill is at times late for a jump.
    fn next_wish(&mut self, me: &Me<'_>) -> Wish {
        let tick = me.world.tick();
        let starts_jump = self.plan.front().is_some_and(|(wish, _)| wish.jump && !self.last.jump);
        if starts_jump
            && tick > self.late_until
            && self.mind.luck(tick) < self.mind.skill.aim_error / 60.0
        {
            self.late_until = tick + self.mind.reaction_ticks() / 3;
        }
        if tick < self.late_until {
            return self.last;
        }
        let Some((wish, place)) = self.plan.pop_front() else {
            let is_near = |it: &&Errand| {
                matches!(it.task, Task::Touch | Task::Fetch | Task::Use | Task::Take)
            };
            let way = self.errand.as_ref().filter(is_near).map_or(0.0, |it| it.aim.x - me.here.x);
            return Wish {
                run: if way.abs() > 3.0 { way.signum() * 0.5 } else { 0.0 },
                ..Wish::default()
            };
        };
        self.expected = place;
        wish
    }
}

/// A search that passes the doors which open for the player, and shuns what hurts.
fn search(me: &Me<'_>, body: Body, goals: Vec<crate::Rect>) -> Search {
    /// How far ahead it guesses where an enemy will walk.
    const FORESIGHT: usize = 240;
    const NEAR_MISS_COST: u32 = 30;
    const MARGIN: Vec2 = Vec2::splat(3.0);
    let world = me.world;
    let mut course = Course::of(world);
    let keys = world.get::<Keyring>(me.entity).map(|ring| ring.keys.clone()).unwrap_or_default();
    let opens = |door: hecs::Ref<'_, Door>| match door.opening() {
        Opening::Key => door.fitting(&keys).is_some(),
        opening => opening == Opening::Touch,
    };
    course.passed.extend(
        world.in_order::<&Door>().into_iter().filter(|it| world.get(*it).is_some_and(opens)),
    );
    let mut search = Search::new(course, body, goals.clone());
    search.foresee_platforms(world);
    let health = world.get::<Health>(me.entity).map_or(f32::MAX, |it| it.current);
    let cost_of = |damage: f32| if damage >= health { 100_000 } else { 300 + 20 * damage as u32 };
    for (area, damage) in harmful_ground(world) {
        // A stepping stone leaves no margin, so being near costs far less than being in it.
        search.traps.push(area.expanded(Vec2::splat(0.75)), cost_of(damage));
        search.traps.push(area.expanded(MARGIN), NEAR_MISS_COST);
    }
    for entity in world.in_order::<&Hazard>() {
        let Some(hazard) = world.get::<Hazard>(entity).filter(|it| it.damage > 0.0) else {
            continue;
        };
        let area = hazard.area(world, entity).filter(|_| !are_allies(world, me.entity, entity));
        let Some(area) = area.map(|area| area.bounds().expanded(MARGIN)) else { continue };
        let cost = cost_of(hazard.damage);
        let Some(mut walker) = Body::of(world, entity).filter(|_| world.has::<Enemy>(entity))
        else {
            let track = search.track(world, entity, area);
            search.dangers.push(Danger { track, stays: true, cost });
            continue;
        };
        let walk = |_| {
            let area = walker.area.expanded(MARGIN);
            let run = walker.patrol(&search.course);
            walker.advance(&search.course, Wish { run, ..Wish::default() });
            area
        };
        let track = (0..FORESIGHT).map(walk).collect();
        search.dangers.push(Danger { track, stays: false, cost });
    }
    let is_wanted = |area: &crate::Rect| goals.iter().any(|goal| goal.contains(area.center()));
    let exits =
        world.in_order::<&Exit>().into_iter().filter_map(|it| super::errand::covered_by(world, it));
    exits.filter(|area| !is_wanted(area)).for_each(|area| search.traps.push(area, 600));
    search
}

/// Whether an enemy is so near that a plan of some age cannot be trusted.
fn is_pressed(me: &Me<'_>) -> bool {
    const NEAR: f32 = 110.0;
    let is_near =
        |it: Entity| me.world.placement(it).is_some_and(|it| it.position.distance(me.here) < NEAR);
    me.world.in_order::<(&Enemy, &Hazard)>().into_iter().any(is_near)
}

impl Bot for Climber {
    fn decide(&mut self, game: &Game) -> Decision {
        const TICKS_BETWEEN_LOOKS: u64 = 30;
        let world = game.world();
        let tick = world.tick();
        let body = world.controlled().and_then(|player| Body::of(world, player));
        let Some((me, body)) = Me::of(world, self.mind).zip(body) else {
            return Decision::Stuck(
                "the player needs `Input`, `Transform` and `Platforming`".into(),
            );
        };
        if self.stage.replace(game.stage()) != Some(game.stage()) {
            self.memory.arrive(game);
            self.plan.clear();
            self.errand = None;
            self.gained_at = tick;
        }
        self.review(&me, &body);
        if self.route.as_ref().is_some_and(VecDeque::is_empty) && body.footing() != Footing::Air {
            let is_near_exit = |it: Entity| {
                Errand::new(&me, Task::Hunt, it)
                    .is_some_and(|it| it.area.expanded(Vec2::splat(24.0)).contains(me.here))
            };
            // A recording that ends at an exit has gone through it.
            if !world.in_order::<&Exit>().into_iter().any(is_near_exit) {
                return Decision::Arrived;
            }
        }
        let target = self.target(&me, &body);
        let is_safe = body.footing() != Footing::Air;
        let is_stale = is_safe && tick.is_multiple_of(TICKS_BETWEEN_LOOKS) && is_pressed(&me);
        if target.is_some() {
            self.plan.clear();
            self.errand =
                self.errand.take().filter(|it| matches!(it.task, Task::Hunt | Task::Snipe));
            self.planned_at = tick;
        } else if self.errand.is_none()
            && (is_safe || self.plan.is_empty())
            && tick >= self.late_until
            || is_stale
        {
            let choices = self.choices(game, &me);
            if self.set_out(&me, body, &choices).is_none() {
                if is_safe {
                    return Decision::Stuck(dead_end::explain_without_a_map(&Planner {
                        me: &me,
                        memory: &self.memory,
                    }));
                }
                // It falls, and can only wait for the end of that.
                self.late_until = tick + TICKS_BETWEEN_LOOKS;
            }
        }
        self.last = if target.is_some() { Wish::default() } else { self.next_wish(&me) };
        if tick.is_multiple_of(4) {
            let wants = |it: &Errand| {
                it.can_use(&me)
                    || it.task == Task::Take && world.weapon_in_reach(me.entity).is_some()
            };
            let leg = Leg { uses: self.errand.as_ref().is_some_and(wants), ..Leg::default() };
            self.hands.think(&me, target.as_ref(), &leg);
        }
        let Input { move_direction, actions, .. } = self.last.to_input();
        Decision::Press(Input { move_direction, actions, ..self.hands.press(world) })
    }

    fn aim(&self) -> String {
        let named = self.errand.as_ref().filter(|errand| !errand.id.is_empty());
        named.map(|errand| format!("on the way to {}", super::stem(&errand.id))).unwrap_or_default()
    }

    fn plays(world: &World) -> bool {
        world.player().is_some_and(|player| world.has::<Platforming>(player))
    }
}
