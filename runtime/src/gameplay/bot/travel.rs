//! Keeps a bot on an errand: picks one, walks its way, and drops it when it leads nowhere.

use std::collections::BTreeSet;

use glam::Vec2;

use super::aiming::{step_to_aim, true_aim};
use super::curiosity::is_news;
use super::dead_end;
use super::errand::{Errand, Task};
use super::following::Following;
use super::paths::Toll;
use super::planning::{self, Choice, Memory, Planner, STEPS, spare_weapon};
use super::sight::{Foe, Me};
use super::targets::is_endless;
use super::walking::{is_plain_walk, keep_to_path, obstacle_before};
use crate::Rect;
use crate::bot::Decision;
use crate::gameplay::Weapon;
use crate::rules::Rules;
use crate::schema::Name;
use crate::sim::{Entity, Game, World};

/// With no gain for this long, it tries something else.
const PATIENCE_TICKS: u64 = 900;

/// How often it thinks of supplies.
const TICKS_BETWEEN_CHECKS: u64 = 40;

/// What its errand asks of it until its next thought.
#[derive(Default)]
pub(super) struct Leg {
    pub step: Vec2,
    /// Whether it walks on even in a fight.
    pub is_urgent: bool,
    /// What has to be broken on the way.
    pub obstacle: Option<Foe>,
    /// A weapon is to be picked up now, in place of this one if both hands are full.
    pub swap: Option<Option<Entity>>,
    /// Whether to use what it stands beside.
    pub uses: bool,
    /// Where to shoot with nothing to shoot at.
    pub shooting: Option<Vec2>,
    /// The weapons that a recorded player used here.
    pub holdings: Vec<Name>,
}

#[derive(Clone)]
pub(super) struct Traveler {
    following: Option<Following>,
    memory: Memory,
    errand: Option<Errand>,
    /// Why it will give up, at the end of this errand.
    despair: Option<String>,
    tolls: Vec<Toll>,
    avoided: Vec<Rect>,
    /// Whether the level has changed since `tolls` were listed.
    is_outdated: bool,
    next_check_at: u64,
    next_chase_at: u64,
    gained_at: u64,
    /// The squares of this scene that it has been in.
    trodden: BTreeSet<[i32; 2]>,
    /// The tick on which it came to the end of the errand's path.
    arrived_at: Option<u64>,
    /// Where it was at its last thought, and how it set out from there.
    last_walk: (Vec2, Vec2),
    blocked_thoughts: u32,
    /// What it is breaking to get through.
    breaking: Option<Entity>,
}

impl Traveler {
    pub fn new(following: Option<Following>) -> Self {
        Self {
            following,
            memory: Memory::default(),
            errand: None,
            despair: None,
            tolls: Vec::new(),
            avoided: Vec::new(),
            is_outdated: true,
            next_check_at: 0,
            next_chase_at: 0,
            gained_at: 0,
            trodden: BTreeSet::new(),
            arrived_at: None,
            last_walk: Default::default(),
            blocked_thoughts: 0,
            breaking: None,
        }
    }

    pub fn arrive(&mut self, game: &Game) {
        let world = game.world();
        let mut memory = std::mem::take(&mut self.memory);
        memory.arrive(game);
        *self = Self { memory, gained_at: world.tick(), ..Self::new(self.following.take()) };
        self.following.iter_mut().for_each(|following| following.arrive(game));
    }

    /// Hears of what may have opened or shut a way.
    pub fn take_news(&mut self, world: &World) {
        self.is_outdated |= world.events().iter().any(|event| is_news(world, event));
    }

    pub fn note_gain(&mut self, tick: u64) {
        self.gained_at = tick;
    }

    pub fn note_walk(&mut self, walk: Vec2) {
        self.last_walk.1 = walk;
    }

    /// Rises to 1 while it gets nowhere.
    pub fn impatience(&self, tick: u64) -> f32 {
        let is_waiting = self.errand.as_ref().is_some_and(|it| it.task == Task::Await);
        let share = tick.saturating_sub(self.gained_at) as f32 / PATIENCE_TICKS as f32;
        if is_waiting { 0.0 } else { (2.5 * share - 1.0).clamp(0.0, 1.0) }
    }

    /// The areas to stay out of in a fight.
    pub fn avoided(&self) -> &[Rect] {
        &self.avoided
    }

    /// What it has set out to kill or break.
    pub fn quarry(&self, world: &World) -> Option<Entity> {
        let errand = self.errand.as_ref().filter(|it| matches!(it.task, Task::Hunt | Task::Snipe));
        world.entity(&errand?.id)
    }

    pub fn has_come_as_near_as_it_can(&self) -> bool {
        self.errand.as_ref().is_some_and(|it| it.task == Task::Snipe && it.path.is_empty())
    }

    pub fn is_peaceful(&self) -> bool {
        self.following.as_ref().is_some_and(|following| following.is_peaceful)
    }

    pub fn aim(&self) -> String {
        match &self.errand {
            Some(Errand { task: Task::Hunt | Task::Snipe, id, .. }) => {
                format!("fighting {}", super::stem(id))
            }
            Some(Errand { task: Task::Await, id, .. }) => format!("waiting for {id}"),
            Some(Errand { id, .. }) if !id.is_empty() => {
                format!("on the way to {}", super::stem(id))
            }
            _ => String::new(),
        }
    }

    /// `target` is the foe that it fights, and `has_stance` whether that needs no path.
    pub fn advance(
        &mut self,
        me: &Me<'_>,
        target: Option<&Foe>,
        has_stance: bool,
    ) -> Result<Leg, Decision> {
        if self.following.as_ref().is_some_and(|it| it.has_outlasted(me)) {
            return Err(Decision::Arrived);
        }
        self.take_stock(me);
        self.review_errand(me)?;
        self.look_for_supplies(me, target.is_some());
        // There is no end to some fights, so it goes on with its errand while it shoots.
        let is_endless = target.is_some_and(|foe| is_endless(me.world, foe.entity));
        let is_passing = self.following.is_none()
            && self.errand.as_ref().is_none_or(|it| it.task == Task::Touch);
        let is_impatient = me.world.tick() > self.gained_at + PATIENCE_TICKS / 5;
        let pushes_on = is_endless && (is_passing || is_impatient);
        let is_fetching = self.errand.as_ref().is_some_and(|it| it.task == Task::Fetch);
        let holdings = self.following.as_ref().map(Following::holdings).unwrap_or_default();
        if has_stance && !pushes_on && !is_fetching {
            return Ok(Leg { holdings, ..Leg::default() });
        }
        if let Some(foe) = target.filter(|_| !is_endless && !is_fetching) {
            self.go_round_to(me, foe);
        }
        if self.errand.as_mut().is_some_and(|errand| !keep_to_path(me, errand, &self.avoided)) {
            self.errand = None;
        }
        if self.errand.is_none() {
            self.plan(me)?;
        }
        Ok(Leg { is_urgent: true, holdings, ..self.walk(me) })
    }

    fn take_stock(&mut self, me: &Me<'_>) {
        const SQUARE: f32 = 48.0;
        if self.trodden.insert((me.here / SQUARE).floor().as_ivec2().into()) {
            self.gained_at = me.world.tick();
        }
        let (place, walk) = std::mem::replace(&mut self.last_walk, (me.here, Vec2::ZERO));
        let is_blocked = place.distance(me.here) < 0.2 * walk.length() * me.stride();
        self.blocked_thoughts = if is_blocked { self.blocked_thoughts + 1 } else { 0 };
    }

    /// Ends the errand if it is done, has failed, or was chosen for a level that has changed.
    fn review_errand(&mut self, me: &Me<'_>) -> Result<(), Decision> {
        /// What does not happen this soon after getting there never will.
        const SOON_TICKS: u64 = 90;
        let tick = me.world.tick();
        let is_outdated = std::mem::take(&mut self.is_outdated);
        if is_outdated {
            self.tolls = planning::tolls(me);
            self.avoided = self.tolls.iter().map(|toll| toll.area).collect();
            self.despair = None;
        }
        let is_weary = tick > self.gained_at + PATIENCE_TICKS;
        let Some(errand) = &self.errand else { return Ok(()) };
        let is_there = self.arrived_at.is_some();
        if let Some(why) =
            self.despair.take_if(|_| errand.task == Task::Despair && (is_there || is_weary))
        {
            return Err(Decision::Stuck(why));
        }
        let lingers = self.following.as_ref().is_some_and(|it| it.lingers(tick));
        let is_done = errand.is_done(me) && !(errand.task == Task::Pass && lingers);
        let takes_time = matches!(errand.task, Task::Hunt | Task::Snipe | Task::Await);
        let is_in_vain = !takes_time && self.arrived_at.is_some_and(|at| tick > at + SOON_TICKS);
        let has_failed = !is_done && (is_weary || is_in_vain);
        // A rule counts for itself how often it has gone off.
        let is_counted = me.world.entity(&errand.id).is_some_and(|it| me.world.has::<Rules>(it));
        if has_failed || is_done && !is_counted && matches!(errand.task, Task::Touch | Task::Take) {
            *self.memory.tries.entry(errand.id.clone()).or_default() += 1;
        }
        if is_done || has_failed {
            self.gained_at = tick;
            if let Some(following) = self.following.as_mut().filter(|_| errand.task == Task::Pass) {
                following.pass(tick);
            }
        }
        if is_done || has_failed || is_outdated {
            self.errand = None;
            self.breaking = None;
        }
        Ok(())
    }

    fn set_out(&mut self, errand: Option<Errand>) -> bool {
        let is_new = errand.is_some();
        if is_new {
            self.errand = errand;
            self.arrived_at = None;
        }
        is_new
    }

    fn look_for_supplies(&mut self, me: &Me<'_>, is_fighting: bool) {
        let is_busy = |it: &Errand| matches!(it.task, Task::Fetch | Task::Take | Task::Despair);
        if me.world.tick() < self.next_check_at || self.errand.as_ref().is_some_and(is_busy) {
            return;
        }
        let planner = Planner { me, memory: &self.memory };
        let mut choices = planner.supplies(is_fighting);
        if !is_fighting && self.following.is_none() {
            choices.push(planner.weapons());
        }
        let is_tempted = choices.iter().any(|choice| !choice.errands.is_empty());
        let errand = planner.first_of(STEPS[0], &self.tolls, &choices);
        // What lies behind a wall stays there for a while, and searching is dear.
        let waits = if is_tempted && errand.is_none() { 3 } else { 1 };
        self.next_check_at = me.world.tick() + waits * TICKS_BETWEEN_CHECKS;
        self.set_out(errand);
    }

    /// Sets out for a foe that it sees but cannot hit, unless that is too far round.
    fn go_round_to(&mut self, me: &Me<'_>, foe: &Foe) {
        const DETOUR: f32 = 450.0;
        if self.quarry(me.world) != Some(foe.entity) && me.world.tick() >= self.next_chase_at {
            let planner = Planner { me, memory: &self.memory };
            let choice = planner.choice(DETOUR, [(Task::Hunt, foe.entity)]);
            let errand = planner.first_of(STEPS[0], &self.tolls, &[choice]);
            let waits = if self.set_out(errand) { 1 } else { 4 };
            self.next_chase_at = me.world.tick() + waits * TICKS_BETWEEN_CHECKS;
        }
    }

    fn plan(&mut self, me: &Me<'_>) -> Result<(), Decision> {
        loop {
            let errand = self.next_errand(me);
            if self.set_out(errand) {
                return Ok(());
            }
            match &mut self.following {
                Some(following) if following.has_got_there() => return Err(Decision::Arrived),
                Some(following) if following.may_skip() => {
                    following.skip_to_next_deed(me.world.tick())
                }
                _ => break,
            }
        }
        let (why, errand) = dead_end::explain(&Planner { me, memory: &self.memory });
        if !self.set_out(errand) {
            return Err(Decision::Stuck(why));
        }
        self.despair = Some(why);
        Ok(())
    }

    fn next_errand(&self, me: &Me<'_>) -> Option<Errand> {
        let planner = Planner { me, memory: &self.memory };
        let survivable = Toll::survivable(&self.tolls);
        // Anything that it can do and live comes first. Else its death shows what is in the way.
        let first_of = |choices: &[Choice]| {
            let among = |tolls: &Vec<Toll>| {
                STEPS.into_iter().find_map(|step| planner.first_of(step, tolls, choices))
            };
            survivable.iter().chain([&self.tolls]).find_map(among)
        };
        let may_leave = self.following.as_ref().is_none_or(Following::is_done_here);
        let recorded = self.following.as_ref().and_then(|following| following.choice(&planner));
        if let Some([errand]) = recorded.as_ref().map(|choice| &choice.errands[..])
            && errand.task == Task::Pass
            && is_plain_walk(me, errand.aim, &self.avoided)
        {
            return Some(Errand { path: vec![errand.aim], ..errand.clone() });
        }
        if self.following.as_ref().is_some_and(|it| it.is_at_end() && it.has_the_score(me)) {
            return None;
        }
        let mut choices = Vec::from_iter(recorded);
        if self.following.is_none() || super::arms::firepower(me) == 0.0 && choices.is_empty() {
            choices.push(planner.weapons());
        }
        choices.extend(planner.goals(may_leave));
        if self.following.as_ref().is_some_and(Following::is_at_end) {
            choices.push(planner.enemies());
        }
        first_of(&choices).or_else(|| first_of(&planner.last_resorts(may_leave)))
    }

    fn walk(&mut self, me: &Me<'_>) -> Leg {
        let mut leg = Leg::default();
        let world = me.world;
        let Some(errand) = &mut self.errand else { return leg };
        keep_to_path(me, errand, &self.avoided);
        if errand.path.is_empty() {
            self.arrived_at.get_or_insert(world.tick());
        }
        let stays = matches!(errand.task, Task::Await | Task::Snipe | Task::Despair);
        let onward = match errand.task {
            Task::StepOff => 2.0 * me.here - errand.aim,
            _ => errand.aim,
        };
        let next = errand.path.last().copied().unwrap_or(if stays { me.here } else { onward });
        leg.step = ((next - me.here) / me.stride().max(1e-3)).clamp_length_max(1.0);
        // It may have to step off its path to get at what is in the way, and keeps at that.
        let begun = self.breaking.and_then(|entity| Foe::of(me, entity));
        leg.obstacle = begun.or_else(|| obstacle_before(me, next));
        self.breaking = leg.obstacle.as_ref().map(|obstacle| obstacle.entity);
        if let Some(obstacle) = &leg.obstacle {
            match true_aim(me, obstacle).map(|_| Vec2::ZERO).or_else(|| step_to_aim(me, obstacle)) {
                Some(step) => leg.step = (step / me.stride().max(1e-3)).clamp_length_max(1.0),
                None => self.breaking = None,
            }
        }
        let wanted = world.entity(&errand.id).filter(|_| errand.task == Task::Take);
        if let Some(weapon) = wanted.filter(|it| world.weapon_in_reach(me.entity) == Some(*it)) {
            let spare = || Some(spare_weapon(me, &*world.get::<Weapon>(weapon)?)?.0);
            leg.swap =
                Some(self.following.as_ref().and_then(|it| it.unused_weapon(me)).or_else(spare));
        }
        leg.uses = errand.can_use(me);
        if let Some((aim, thing)) = self.following.as_ref().and_then(|it| it.practice(me)) {
            leg.shooting = Some(aim);
            leg.obstacle = leg.obstacle.or(thing);
        }
        if self.blocked_thoughts >= 3 && leg.obstacle.is_none() {
            // Something that the path did not reckon with is in the way, such as an ally.
            let side = if me.mind.luck(world.tick() / 40) < 0.5 { 1.0 } else { -1.0 };
            leg.step = (leg.step.perp() * side - leg.step * 0.2).normalize_or_zero();
        }
        leg
    }
}
