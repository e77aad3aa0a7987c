//! What is worth doing in a level, and which of that to do next.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;
use hecs::Without;

use super::aiming::reach;
use super::arms::{firepower, lasts, rounds_left, worth};
use super::curiosity::{Lead, MOST_TIMES};
use super::errand::{Errand, Task, covered_by};
use super::paths::{Flood, KEY_COST, Toll};
use super::sight::Me;
use crate::Rect;
use crate::gameplay::events::Exited;
use crate::gameplay::stage::{awaited_spawners, has_way_out, makes, wires};
use crate::gameplay::{
    Door, Drops, Encounter, Enemy, Exit, Health, Key, Opening, Owner, Pickup, Spawner, Transform,
    Trigger, Weapon,
};
use crate::schema::{EntityId, Name};
use crate::sim::{Entity, Game, World};

/// The spacings of the points that ways are looked for through. The finer ones find narrow gaps.
pub(super) const STEPS: [f32; 3] = [8.0, 4.0, 2.0];

/// The cost of any way that takes no key.
pub(super) const NO_KEY: f32 = KEY_COST - 1.0;

/// What it has done and tried.
#[derive(Clone, Default)]
pub(super) struct Memory {
    pub scene: Name,
    /// The scenes that it has been in.
    pub scenes: BTreeSet<Name>,
    /// How often it has gone through each exit, by scene and id.
    pub exits: BTreeMap<(Name, EntityId), u32>,
    /// How often it has used, or failed at, each thing of this scene.
    pub tries: BTreeMap<EntityId, u32>,
}

impl Memory {
    /// Notes that `game` has just come into a scene, or begun it again.
    pub fn arrive(&mut self, game: &Game) {
        for Exited { entity, scene } in
            game.world().events().iter().filter_map(|event| event.read())
        {
            *self.exits.entry((self.scene.clone(), entity)).or_default() += 1;
            self.scenes.insert(scene.to_name());
        }
        self.scene = game.world().scene_name().clone();
        self.scenes.extend(Some(self.scene.clone()).filter(|name| !name.is_empty()));
        self.tries.clear();
    }
}

/// Things of one rank, of which the nearest goes first.
pub(super) struct Choice {
    pub errands: Vec<Errand>,
    /// The most that the way may cost.
    pub limit: f32,
}

pub(super) struct Planner<'a> {
    pub me: &'a Me<'a>,
    pub memory: &'a Memory,
}

impl Planner<'_> {
    const MOST_TRIES: u32 = 3;

    fn world(&self) -> &World {
        self.me.world
    }

    pub fn choice(&self, limit: f32, things: impl IntoIterator<Item = (Task, Entity)>) -> Choice {
        let errands = things.into_iter().filter_map(|(task, it)| Errand::new(self.me, task, it));
        Choice {
            errands: errands.filter(|it| self.tries(&it.id) < Self::MOST_TRIES).collect(),
            limit,
        }
    }

    fn tries(&self, id: &EntityId) -> u32 {
        self.memory.tries.get(id).copied().unwrap_or(0)
    }

    /// The first of `choices` that there is a way for.
    pub fn first_of(&self, step: f32, tolls: &[Toll], choices: &[Choice]) -> Option<Errand> {
        let me = self.me;
        let areas = choices.iter().flat_map(|it| &it.errands).map(|errand| errand.area);
        let mut flood = Flood::new(me, step, tolls, areas.reduce(Rect::union)?);
        for Choice { errands, limit } in choices.iter().filter(|it| !it.errands.is_empty()) {
            let goal_at = |place| errands.iter().position(|it| it.ends_at(me, place));
            if let Some(way) = flood.way_to(*limit, goal_at) {
                return Some(Errand { path: way.points, ..errands[way.goal].clone() });
            }
        }
        // The level is too large to search, so it sets out for the nearest thing and looks again.
        let far = choices.iter().find(|it| it.limit >= NO_KEY && !it.errands.is_empty());
        let distance = |errand: &&Errand| errand.aim.distance(me.here);
        let nearest = far?.errands.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        let path = flood.way_towards(nearest.aim).filter(|_| flood.is_cut_short())?.points;
        let end = *path.first().filter(|end| end.distance(me.here) > 4.0 * STEPS[0])?;
        Some(Errand { path, ..Errand::passing(end) })
    }

    /// What it needs enough to go out of its way for.
    pub fn supplies(&self, is_fighting: bool) -> Vec<Choice> {
        let me = self.me;
        let world = self.world();
        let pickups = |limit: f32, helps: &dyn Fn(&Pickup) -> bool| {
            let is_wanted = |entity: &Entity| {
                let is_near = || {
                    world.placement(*entity).is_some_and(|it| it.position.distance(me.here) < limit)
                };
                limit > 0.0
                    && world.get::<Pickup>(*entity).is_some_and(|it| helps(&it))
                    && is_near()
            };
            let wanted = world.in_order::<&Pickup>().into_iter().filter(is_wanted);
            self.choice(limit, wanted.map(|entity| (Task::Fetch, entity)))
        };
        let caution = me.mind.skill.caution;
        let heals_below = if is_fighting { 0.2 + 0.3 * caution } else { 0.45 + 0.3 * caution };
        let for_health = if me.fitness() < heals_below { 200.0 + 300.0 * caution } else { 0.0 };
        let weapons = || me.weapons.iter().flatten().map(|(_, weapon)| weapon);
        let is_low =
            |it: &Weapon| rounds_left(it).zip(it.magazine).is_some_and(|(left, size)| left <= size);
        let lacks_rounds = weapons().any(|weapon| is_low(weapon));
        let lacks_mana = me.mana.as_ref().is_some_and(|mana| {
            let is_drained = mana.current + mana.regen * 3.0 < mana.max * 0.4;
            is_drained && weapons().any(|weapon| weapon.mana_cost > 0.0)
        });
        let for_ammunition = match firepower(me) > 0.0 {
            _ if !lacks_rounds && !lacks_mana => 0.0,
            true if is_fighting => 80.0,
            true => 220.0,
            false => NO_KEY,
        };
        let feeds = |it: &Pickup| lacks_rounds && it.magazines > 0 || lacks_mana && it.mana > 0.0;
        vec![pickups(for_health, &|it| it.health > 0.0), pickups(for_ammunition, &feeds)]
    }

    /// The weapons on the floor that are better than one that it has.
    pub fn weapons(&self) -> Choice {
        const DETOUR: f32 = 260.0;
        let me = self.me;
        let world = self.world();
        let limit = if firepower(me) > 0.0 { DETOUR } else { NO_KEY };
        let is_wanted = |entity: &Entity| {
            let is_near =
                world.placement(*entity).is_some_and(|it| it.position.distance(me.here) < limit);
            let weapon = world.get::<Weapon>(*entity).filter(|_| is_near);
            weapon.is_some_and(|it| {
                worth(me, &it) > 1.15 * spare_weapon(me, &it).map_or(0.0, |(_, worth)| worth)
            })
        };
        let lying = world.in_order::<Without<(&Weapon, &Transform), &Owner>>().into_iter();
        self.choice(limit, lying.filter(is_wanted).map(|entity| (Task::Take, entity)))
    }

    /// All that it would do in this scene, by rank. With `may_leave`, exits are among that.
    pub fn goals(&self, may_leave: bool) -> Vec<Choice> {
        let leads: Vec<_> = self.leads();
        let duties = [self.duties(), tasks_of(&leads, 0)].concat();
        let switches = self.switches();
        let exits = |is_wanted: &dyn Fn(&Exit) -> bool| self.exits(|it| may_leave && is_wanted(it));
        let onward =
            || exits(&|it| !it.scene.is_empty() && !self.memory.scenes.contains(it.scene.as_str()));
        let has_last_exit = self.world().query::<&Exit>().iter().any(|it| it.scene.is_empty())
            || leads.iter().any(|it| it.exit.as_ref().is_some_and(|it| it.scene.is_empty()));
        let mut choices =
            vec![self.choice(NO_KEY, duties.clone()), exits(&|it| it.scene.is_empty())];
        choices.extend((!has_last_exit).then(onward));
        // Of switches that undo each other, the least used goes first.
        for uses in 0..Self::MOST_TRIES {
            let mut choice = self.choice(NO_KEY, switches.clone());
            choice.errands.retain(|errand| self.tries(&errand.id) == uses);
            choices.push(choice);
        }
        choices.push(self.choice(f32::MAX, duties.iter().copied().chain(switches)));
        choices.push(self.snipes(&duties));
        choices.extend(has_last_exit.then(onward));
        choices
    }

    /// What is left when no goal can be reached: whatever may drop a key, and the ways back.
    pub fn last_resorts(&self, may_leave: bool) -> Vec<Choice> {
        let world = self.world();
        let things = world.in_order::<&Drops>().into_iter().flat_map(|it| self.hunt(it));
        let spawners = world.in_order::<&Spawner>().into_iter().flat_map(|it| self.beat(it));
        let all: Vec<_> = things.chain(spawners).filter(|_| self.has_lock()).collect();
        let mut choices = vec![self.choice(f32::MAX, all.clone()), self.snipes(&all)];
        // Another scene may hold the key. It tries the way, and the rule, that it has used least.
        let leads = self.leads();
        for uses in 0..MOST_TIMES {
            let mut exits = self.exits(|_| may_leave);
            let used = |it: &Errand| {
                self.memory.exits.get(&(self.memory.scene.clone(), it.id.clone())).copied()
            };
            exits
                .errands
                .retain(|errand| used(errand).unwrap_or(0) == uses && uses < Self::MOST_TRIES);
            choices.push(exits);
            choices.push(self.choice(NO_KEY, tasks_of(&leads, uses + 1)));
        }
        choices
    }

    pub fn enemies(&self) -> Choice {
        self.choice(
            f32::MAX,
            self.world().in_order::<&Enemy>().into_iter().filter_map(|it| self.hunt(it)),
        )
    }

    fn has_lock(&self) -> bool {
        self.world().query::<&Door>().iter().any(|it| !it.open && it.opening() == Opening::Key)
    }

    pub fn exits(&self, is_wanted: impl Fn(&Exit) -> bool) -> Choice {
        let world = self.world();
        let is_open =
            |it: &Entity| world.get::<Exit>(*it).is_some_and(|it| it.open && is_wanted(&it));
        let exits = world.in_order::<&Exit>().into_iter().filter(is_open);
        let by_rule =
            self.leads().into_iter().filter(|it| it.exit.as_ref().is_some_and(&is_wanted));
        let by_rule = by_rule.map(|Lead { task, entity, .. }| (task, entity));
        self.choice(f32::MAX, exits.map(|entity| (Task::Touch, entity)).chain(by_rule))
    }

    /// What a player does before leaving: the keys, and the fights.
    fn duties(&self) -> Vec<(Task, Entity)> {
        let world = self.world();
        let mut duties: Vec<_> =
            world.in_order::<&Key>().into_iter().map(|it| (Task::Touch, it)).collect();
        let mut foes = Vec::new();
        for entity in world.in_order::<&Encounter>() {
            let Some(encounter) = world.get::<Encounter>(entity).filter(|it| !it.is_won) else {
                continue;
            };
            let named: Vec<_> = encounter.foes.iter().filter_map(|id| world.entity(id)).collect();
            let is_endless = |it: &Entity| world.get::<Spawner>(*it).is_some_and(|it| it.repeats);
            if !named.iter().any(is_endless) {
                foes.extend(named);
            }
        }
        if !has_way_out(world) {
            foes.extend(world.in_order::<&Enemy>());
            foes.extend(awaited_spawners(world));
        }
        let drops_key = |entity: &Entity| {
            let mut sure = world.get::<Drops>(*entity).into_iter().flat_map(|it| it.items.clone());
            sure.any(|loot| loot.chance > 0.5 && makes::<Key>(world, &loot.prefab))
        };
        if self.has_lock() {
            foes.extend(world.in_order::<&Drops>().into_iter().filter(drops_key));
        }
        duties.extend(foes.into_iter().flat_map(|foe| self.beat(foe)));
        duties
    }

    /// What it takes to be rid of `foe`, which may be a spawner.
    fn beat(&self, foe: Entity) -> Vec<(Task, Entity)> {
        let world = self.world();
        let Some(spawner) = world.get::<Spawner>(foe) else {
            let is_taken = world.has::<Pickup>(foe) || world.has::<Key>(foe);
            return self.hunt(foe).or(is_taken.then_some((Task::Touch, foe))).into_iter().collect();
        };
        let made = spawner.alive.iter().filter_map(|id| world.entity(id));
        let mut tasks: Vec<_> = made.filter_map(|it| self.hunt(it)).chain(self.hunt(foe)).collect();
        if spawner.is_beaten() || !tasks.is_empty() {
            return tasks;
        }
        let id = world.id(foe);
        match spawner.active {
            true if spawner.alive.is_empty() => tasks.push((Task::Await, foe)),
            true => tasks.extend(
                spawner.alive.iter().filter_map(|it| Some((Task::Touch, world.entity(it)?))),
            ),
            false => tasks.extend(self.triggers(|trigger| trigger.activates.contains(&id))),
        }
        tasks
    }

    pub fn hunt(&self, foe: Entity) -> Option<(Task, Entity)> {
        (self.me.can_hurt(foe) && firepower(self.me) > 0.0).then_some((Task::Hunt, foe))
    }

    /// The hunts among `tasks`, from as far as its weapons reach.
    fn snipes(&self, tasks: &[(Task, Entity)]) -> Choice {
        const FARTHEST: f32 = 600.0;
        let weapons = self.me.weapons.iter().flatten().filter(|(_, it)| worth(self.me, it) > 0.0);
        let range =
            weapons.map(|(_, weapon)| reach(weapon) * 0.9).fold(0.0, f32::max).min(FARTHEST);
        let hunts = tasks.iter().filter(|(task, _)| *task == Task::Hunt);
        let mut choice = self.choice(f32::MAX, hunts.map(|(_, foe)| (Task::Snipe, *foe)));
        for errand in &mut choice.errands {
            errand.area = Rect::centered(errand.aim, Vec2::splat(2.0 * range));
        }
        choice
    }

    /// The triggers that would open something.
    fn switches(&self) -> Vec<(Task, Entity)> {
        let world = self.world();
        let is_closed = |id: &EntityId| {
            world.entity(id).is_some_and(|it| {
                world.get::<Door>(it).is_some_and(|door| !door.open)
                    || world.get::<Exit>(it).is_some_and(|exit| !exit.open)
            })
        };
        self.triggers(|trigger| trigger.activates.iter().any(is_closed))
    }

    fn triggers(&self, is_wanted: impl Fn(&Trigger) -> bool) -> Vec<(Task, Entity)> {
        let world = self.world();
        let works = |it: hecs::Ref<'_, Trigger>| !(it.once && it.has_fired) && is_wanted(&it);
        let triggers = world.in_order::<&Trigger>().into_iter();
        triggers
            .filter(|it| world.get(*it).is_some_and(works))
            .map(|it| (Task::Touch, it))
            .collect()
    }
}

/// Of the leads that stay in the scene, and whose rules have gone off that many `times`.
fn tasks_of(leads: &[Lead], times: u32) -> Vec<(Task, Entity)> {
    let staying = leads.iter().filter(|lead| lead.times == times && lead.exit.is_none());
    staying.map(|lead| (lead.task, lead.entity)).collect()
}

/// The weapon that it would give up for `new`, with its worth. `None` while a hand is free. It
/// keeps one that never runs out.
pub(super) fn spare_weapon(me: &Me<'_>, new: &Weapon) -> Option<(Entity, f32)> {
    let [Some(first), Some(second)] = &me.weapons else { return None };
    let value = |(entity, own): &(Entity, hecs::Ref<'_, Weapon>), other: &Weapon| {
        let is_last_resort = lasts(me, own) && !lasts(me, other) && !lasts(me, new);
        (*entity, if is_last_resort { f32::MAX } else { worth(me, own) })
    };
    [value(first, &second.1), value(second, &first.1)]
        .into_iter()
        .min_by(|a, b| a.1.total_cmp(&b.1))
}

/// What it keeps off unless it means to go there: traps, exits, and plates that shut things for good.
pub(super) fn tolls(me: &Me<'_>) -> Vec<Toll> {
    let world = me.world;
    let health = world.get::<Health>(me.entity).map_or(f32::MAX, |it| it.current);
    let trap = |(area, damage): (Rect, f32)| Toll {
        area,
        cost: if damage >= health {
            Toll::DEADLY
        } else {
            (6.0 + damage / 2.0).min(Toll::DEADLY - 1.0)
        },
    };
    let wires = wires(world);
    let is_reopened = |id: &EntityId| wires.iter().any(|wire| wire.opens.contains(id));
    let shuts_for_good = |trigger: hecs::Ref<'_, Trigger>| {
        let is_way = |id: &&EntityId| world.entity(id).is_some_and(|it| !world.has::<Spawner>(it));
        !trigger.has_fired && trigger.deactivates.iter().filter(is_way).any(|id| !is_reopened(id))
    };
    let is_shunned = |it: &Entity| {
        world.get::<Exit>(*it).is_some_and(|exit| exit.open)
            || world.get(*it).is_some_and(shuts_for_good)
    };
    let shunned = world.in_order::<hecs::Or<&Exit, &Trigger>>().into_iter().filter(is_shunned);
    let shunned = shunned.filter_map(|it| Some(Toll { area: covered_by(world, it)?, cost: 20.0 }));
    me.traps().into_iter().map(trap).chain(shunned).collect()
}
