//! Carries on along a recorded route: its deeds in their order, and its calm stretches.

use std::sync::Arc;

use glam::Vec2;
use hecs::{Or, Without};

use super::errand::{Errand, Task};
use super::glance::degrees_between;
use super::planning::{Choice, Planner};
use super::sight::{Foe, Me};
use super::stem;
use crate::bot::{Moment, Waypoint};
use crate::gameplay::{Exit, Health, Key, Metrics, Owner, Pickup, Trigger, Weapon};
use crate::schema::Name;
use crate::sim::{Entity, Game};

#[derive(Clone)]
pub(super) struct Following {
    /// Never empty.
    route: Arc<[Waypoint]>,
    /// The waypoint that it is bound for; past the last once it has been everywhere.
    next: usize,
    /// The one that it was bound for before that, and the tick on which it got there.
    previous: usize,
    passed_at: u64,
    scenes: u32,
    has_skipped: bool,
    /// Whether the recorded player fought nobody from here on.
    pub is_peaceful: bool,
}

impl Following {
    pub fn new(route: Arc<[Waypoint]>) -> Self {
        let is_peaceful =
            route.iter().all(|it| it.shooting.is_none() && it.score == route[0].score);
        Self {
            route,
            next: 0,
            previous: 0,
            passed_at: 0,
            scenes: 0,
            has_skipped: false,
            is_peaceful,
        }
    }

    pub fn arrive(&mut self, game: &Game) {
        self.scenes = game.stage().scenes;
        self.next = self.next.max(self.route.partition_point(|it| it.scenes < self.scenes));
        self.previous = self.next;
        self.passed_at = game.world().tick();
        self.skip_fights();
    }

    /// Where a fight took the recorded player says nothing of where this one will take the bot.
    fn skip_fights(&mut self) {
        while self.stop().is_some_and(|it| it.moment == Moment::Fight) && !self.is_last_in_scene() {
            self.next += 1;
        }
    }

    fn stop(&self) -> Option<&Waypoint> {
        self.route.get(self.next)
    }

    fn is_last_in_scene(&self) -> bool {
        self.route.get(self.next + 1).is_none_or(|after| after.scenes != self.scenes)
    }

    pub fn is_at_end(&self) -> bool {
        self.stop().is_none()
    }

    /// Whether it has been to each waypoint of this scene, and the route goes on in another.
    pub fn is_done_here(&self) -> bool {
        self.stop().is_some_and(|stop| stop.scenes != self.scenes)
    }

    pub fn pass(&mut self, tick: u64) {
        if self.may_skip() {
            self.has_skipped = false;
            self.previous = self.next;
            self.passed_at = tick;
            self.next += 1;
            self.skip_fights();
        }
    }

    pub fn may_skip(&self) -> bool {
        !self.is_done_here() && !self.is_at_end()
    }

    /// Gives up a waypoint that it cannot get to, and the calm ones that follow.
    pub fn skip_to_next_deed(&mut self, tick: u64) {
        self.pass(tick);
        let is_calm = |it: &Waypoint| it.moment != Moment::Deed;
        while self.may_skip() && self.stop().is_some_and(is_calm) && !self.is_last_in_scene() {
            self.pass(tick);
        }
        self.has_skipped = true;
    }

    /// Whether it has been to the last waypoint, and not just given that up.
    pub fn has_got_there(&self) -> bool {
        self.is_at_end() && !self.has_skipped
    }

    /// Whether it has beaten as many foes as the recorded player.
    pub fn has_the_score(&self, me: &Me<'_>) -> bool {
        let kills = me.world.stored_resource::<Metrics>().map_or(0, |metrics| metrics.kills);
        self.route.last().is_none_or(|last| kills >= u64::from(last.score))
    }

    /// Whether the recording stopped in a fight, and the bot has lasted as long and done as much.
    pub fn has_outlasted(&self, me: &Me<'_>) -> bool {
        let ends_in_fight =
            |last: &Waypoint| last.moment == Moment::Fight && me.world.tick() >= last.tick;
        self.next + 1 >= self.route.len()
            && self.route.last().is_some_and(ends_in_fight)
            && self.has_the_score(me)
    }

    /// What the recorded player held on this stretch.
    pub fn holdings(&self) -> Vec<Name> {
        let last = self.next.min(self.route.len() - 1);
        let stretch = &self.route[self.previous.min(last)..=last];
        let has_shot = stretch.iter().any(|it| it.shooting.is_some());
        let mut held: Vec<_> = stretch
            .iter()
            .filter(|it| it.shooting.is_some() || !has_shot)
            .map(|it| it.holding.clone())
            .collect();
        held.dedup();
        held
    }

    /// Which of its two weapons the recorded player does not use again, if there is one.
    pub fn unused_weapon(&self, me: &Me<'_>) -> Option<Entity> {
        let next_use = |entity: &Entity| {
            let id = me.world.id(*entity);
            self.route.iter().skip(self.next + 1).position(|it| it.holding == stem(&id))
        };
        let [Some((first, _)), Some((second, _))] = &me.weapons else { return None };
        match (next_use(first), next_use(second)) {
            (None, None) => None,
            (Some(a), Some(b)) => Some(if a > b { *first } else { *second }),
            (None, _) => Some(*first),
            (_, None) => Some(*second),
        }
    }

    /// Where the recorded player shot here with no enemy about, as at a training dummy or a crate.
    pub fn practice(&self, me: &Me<'_>) -> Option<(Vec2, Option<Foe>)> {
        const OFF_AIM: f32 = 25.0;
        const NEAR: f32 = 100.0;
        let stop =
            self.stop().filter(|it| it.moment == Moment::Calm && it.scenes == self.scenes)?;
        let aim = stop.shooting.filter(|_| stop.at.distance(me.origin) < NEAR)?;
        let range = me.weapons[0].as_ref()?.1.range + NEAR;
        let is_aimed_at = |foe: &Foe| {
            let way = foe.center() - stop.at;
            way.length() < range
                && degrees_between(aim, way) < OFF_AIM
                && me.sees_entity(me.here, foe.entity, foe.center())
        };
        let things = me.world.in_order::<&Health>().into_iter().filter(|it| me.can_hurt(*it));
        let things = things.filter_map(|entity| Foe::of(me, entity)).filter(is_aimed_at);
        let distance = |foe: &Foe| foe.center().distance(stop.at);
        Some((aim, things.min_by(|a, b| distance(a).total_cmp(&distance(b)))))
    }

    /// Whether it has to stay at this waypoint, to shoot for as long as the recorded player did.
    pub fn lingers(&self, tick: u64) -> bool {
        let before = self.route.get(self.next.wrapping_sub(1));
        self.stop().is_some_and(|stop| {
            let ticks = stop.tick - before.map_or(self.passed_at.min(stop.tick), |it| it.tick);
            stop.moment == Moment::Calm && stop.shooting.is_some() && tick < self.passed_at + ticks
        })
    }

    /// What is to be done at the next waypoint: what the recorded player did there, or to pass it.
    pub fn choice(&self, planner: &Planner<'_>) -> Option<Choice> {
        let me = planner.me;
        let world = me.world;
        let stop = self.stop().filter(|stop| stop.scenes == self.scenes)?;
        let place = stop.at + me.here - me.origin;
        let is_leaving = self.is_last_in_scene()
            && (self.next + 1 < self.route.len() || stop.moment == Moment::Deed);
        let mut things = Vec::new();
        if stop.moment == Moment::Deed {
            let is_live = |it: &Entity| {
                world
                    .get::<Trigger>(*it)
                    .is_none_or(|it| !(it.is_occupied || it.once && it.has_fired))
            };
            let touched = world.in_order::<Or<&Trigger, &Key>>().into_iter().filter(is_live);
            things.extend(touched.map(|it| (Task::Touch, it)));
            let leads = planner.leads().into_iter().filter(|it| it.task != Task::Hunt);
            // A rule that has just gone off is what the recorded player did here.
            let leads = leads.filter(|it| it.fired_at.is_none_or(|at| at < self.passed_at));
            things.extend(leads.map(|lead| (lead.task, lead.entity)));
            let is_taken = |it: &Entity| stem(&world.id(*it)) == stop.holding;
            let lying = world.in_order::<Without<&Weapon, &Owner>>().into_iter().filter(is_taken);
            things.extend(lying.map(|it| (Task::Take, it)));
            let helps = |it: &Entity| {
                world
                    .get::<Pickup>(*it)
                    .is_some_and(|it| it.magazines > 0 || it.health > 0.0 && me.fitness() < 0.9)
            };
            things.extend(
                world.in_order::<&Pickup>().into_iter().filter(helps).map(|it| (Task::Touch, it)),
            );
        }
        if is_leaving {
            things.extend(world.in_order::<&Exit>().into_iter().map(|it| (Task::Touch, it)));
        }
        let mut choice = planner.choice(f32::MAX, things);
        let slack = Vec2::splat(me.stride() + 6.0);
        let is_shut = |it: &Errand| {
            world.entity(&it.id).and_then(|it| world.get::<Exit>(it)).is_some_and(|it| !it.open)
        };
        choice.errands.retain(|errand| errand.area.expanded(slack).contains(place));
        if choice.errands.is_empty() {
            choice.errands.push(Errand::passing(place));
        }
        choice.errands.retain(|errand| !is_shut(errand));
        Some(choice)
    }
}
