//! What one enemy decides on one tick.

use glam::Vec2;

use super::body::{Body, bodies};
use super::field::Answer;
use super::ways::{Goal, Ways};
use super::{Behavior, Enemy, Lattice};
use crate::basics::collision::{Obstacles, Solid, area_of};
use crate::basics::noise;
use crate::gameplay::player::turn;
use crate::gameplay::{Delivery, Facing, FireMode, Input, Player, Weapon};
use crate::sim::{TICK_SECONDS, World, ticks_in};

/// The spacing of the points that a way is found through. Small bodies take half of it.
const STEP: f32 = 4.0;

/// How far past its weapon's range a player's middle may be, for the body to be within it.
const BODY_RADIUS: f32 = 8.0;

/// How near to a point counts as being there.
const ARRIVED: f32 = 2.5;

pub(super) fn think(world: &mut World) {
    let enemies = bodies(world);
    if enemies.is_empty() {
        return;
    }
    let walls = Obstacles::walls(world);
    let center = |entity| area_of(world, entity).map(|area| area.bounds().center());
    let players: Vec<_> = world.in_order::<&Player>().into_iter().filter_map(center).collect();
    let mut ways: Ways = world.change_resource(std::mem::take);
    let mut minded = world.query::<(&mut Enemy, &mut Input, Option<&mut Facing>)>();
    let mut parts = minded.view();
    for (body, number) in enemies.iter().zip(0..) {
        let Some((enemy, input, facing)) = parts.get_mut(body.entity) else { continue };
        let here = body.bounds.center();
        let goals =
            players.iter().zip(0..).map(|(at, index)| Goal { position: *at, player: Some(index) });
        let nearest =
            goals.min_by(|a, b| a.position.distance(here).total_cmp(&b.position.distance(here)));
        let size = body.bounds.size();
        let step = if size.min_element() < 2.0 * STEP { STEP / 2.0 } else { STEP };
        let lattice = Lattice::new(&walls, step, size);
        let mind =
            Mind { world, body, number, enemy, ways: &mut ways, lattice, here, is_hidden: false };
        *input = mind.decide(nearest);
        facing.into_iter().for_each(|facing| turn(facing, input));
    }
    drop(parts);
    drop(minded);
    ways.drop_idle(world.tick());
    world.change_resource(|slot: &mut Ways| *slot = ways);
}

struct Mind<'a> {
    world: &'a World,
    body: &'a Body,
    /// Its place among the enemies, which keeps them from all acting on the same tick.
    number: u64,
    enemy: &'a mut Enemy,
    ways: &'a mut Ways,
    lattice: Lattice<'a>,
    here: Vec2,
    /// Whether it has looked for the player on this tick, and seen a wall.
    is_hidden: bool,
}

impl Mind<'_> {
    fn decide(mut self, player: Option<Goal>) -> Input {
        self.enemy.home.get_or_insert(self.here);
        let Some(player) = player.filter(|player| self.notice(player.position)) else {
            (self.enemy.is_alert, self.enemy.sighted_ticks) = (false, 0);
            self.enemy.last_near = None;
            return Input { move_direction: self.patrol(), ..Input::default() };
        };
        let is_in_sight = self.enemy.sighted_ticks > 0;
        let move_direction = match self.enemy.behavior {
            Behavior::Turret => Vec2::ZERO,
            Behavior::Shooter if is_in_sight => self.keep_distance(player),
            _ => self.approach(player),
        };
        let (aim, is_shooting) =
            if is_in_sight { self.attack(player.position) } else { (Vec2::ZERO, false) };
        Input { move_direction, aim_direction: aim, is_shooting, ..Input::default() }
    }

    /// Looks and listens, and says whether it is after the player.
    fn notice(&mut self, player: Vec2) -> bool {
        const GIVES_UP_AT: f32 = 2.0;
        let enemy = &mut *self.enemy;
        let distance = player.distance(self.here);
        let was_hit = self.body.was_hit;
        let reach = if enemy.is_alert || was_hit { GIVES_UP_AT } else { 1.0 };
        let sight = enemy.sight * if enemy.behavior == Behavior::Turret { 1.0 } else { reach };
        let blinds = |wall: &Solid| self.body.is_blinded_by(wall);
        let sees = distance <= sight && self.lattice.walls.sees(self.here, player, blinds);
        self.is_hidden = distance <= sight && !sees;
        enemy.sighted_ticks = if sees { enemy.sighted_ticks.saturating_add(1) } else { 0 };
        let remembers = enemy.is_alert && distance <= enemy.sight * reach;
        let is_near = sees || was_hit || remembers || distance <= enemy.hearing * reach;
        if is_near {
            enemy.last_near = (!enemy.path.is_empty()).then_some(player);
        }
        // The way round a wall may lead far off, which is not the player getting away.
        let range = enemy.sight.max(enemy.hearing) * reach;
        enemy.is_alert = is_near || enemy.last_near.is_some_and(|at| at.distance(player) <= range);
        enemy.is_alert
    }

    /// Where to aim, and whether to hold the trigger.
    fn attack(&self, player: Vec2) -> (Vec2, bool) {
        let weapon =
            self.body.may_be_armed.then(|| self.world.weapons_of(self.body.entity)[0]).flatten();
        let Some((weapon, hand)) =
            weapon.and_then(|it| self.world.get::<Weapon>(it).zip(self.world.placement(it)))
        else {
            return (Vec2::ZERO, false);
        };
        // From the hand, so that shots go through the player, unless that would turn it round.
        let is_clear = (player.x - self.here.x).abs() > hand.position.distance(self.here)
            || player.distance(self.here) > 3.0 * hand.position.distance(self.here);
        let from =
            if is_clear && weapon.delivery != Delivery::Arc { hand.position } else { self.here };
        let mut aim = (player - from).normalize_or_zero();
        // Right above or below the player, it would turn to and fro with its hand.
        if aim.x * (player.x - self.here.x) <= 0.0 {
            aim.x = 0.0;
        }
        let is_ready =
            u64::from(self.enemy.sighted_ticks) > ticks_in(self.enemy.reaction_time.into());
        let holds = match weapon.trigger {
            FireMode::Hold => true,
            FireMode::Press => weapon.held_ticks == 0,
            FireMode::Charge => weapon.charge() < 1.0,
        };
        (aim, is_ready && holds && player.distance(self.here) <= weapon.range + BODY_RADIUS)
    }

    fn keep_distance(&mut self, player: Goal) -> Vec2 {
        const LEEWAY: f32 = 16.0;
        const TICKS_EACH_WAY: u64 = 90;
        let excess = player.position.distance(self.here) - self.enemy.keep_distance;
        if excess > LEEWAY {
            return self.approach(player);
        }
        self.enemy.path.clear();
        let toward = (player.position - self.here).normalize_or(Vec2::X);
        let spell = (self.world.tick() + self.number * 37) / TICKS_EACH_WAY;
        let side = if noise(spell * 64 + self.number) < 0.5 { 0.5 } else { -0.5 };
        (toward.perp() * side + toward * (excess / LEEWAY).max(-1.0)).clamp_length_max(1.0)
    }

    fn patrol(&mut self) -> Vec2 {
        const STROLL: f32 = 0.6;
        let enemy = &mut *self.enemy;
        if enemy.patrol.is_empty() || enemy.behavior == Behavior::Turret {
            enemy.path.clear();
            return Vec2::ZERO;
        }
        let offset = enemy.patrol.get(enemy.patrol_index).copied().unwrap_or_default();
        let goal = enemy.home.unwrap_or(self.here) + offset;
        if goal.distance(self.here) <= ARRIVED {
            enemy.patrol_index = (enemy.patrol_index + 1) % (enemy.patrol.len() + 1);
        }
        self.approach(Goal { position: goal, player: None }) * STROLL
    }

    fn approach(&mut self, target: Goal) -> Vec2 {
        const TICKS_BETWEEN_SEARCHES: u64 = 30;
        const MOST_SHORTCUTS_A_TICK: usize = 4;
        const TICKS_BETWEEN_LOOKS: u64 = 8;
        const FAR: f32 = 400.0;
        let enemy = &mut *self.enemy;
        let here = self.here;
        let tick = self.world.tick();
        let goal = target.position;
        let speed = self.body.speed;
        // A fast one shortens its last step, or it would run to and fro over the point for ever.
        let toward = |point: Vec2| {
            let distance = point.distance(here);
            let share = if distance > ARRIVED { distance / (speed * TICK_SECONDS) } else { 1.0 };
            (point - here).normalize_or_zero() * share.min(1.0)
        };
        // From far off it need not look for a straighter way on each tick.
        let may_coast =
            goal.distance(here) > FAR && !(tick + self.number).is_multiple_of(TICKS_BETWEEN_LOOKS);
        if may_coast && enemy.path.len() > 1 && enemy.path[0].distance(here) > ARRIVED {
            return toward(enemy.path[0]);
        }
        let is_hidden = self.is_hidden && target.player.is_some();
        // One that moves in its own way has no use for a way round walls.
        if self.body.is_self_propelled || !is_hidden && self.lattice.is_straight(here, goal) {
            enemy.path.clear();
            return toward(goal);
        }
        // At the end of a way it is where the goal was, and needs another.
        if matches!(enemy.path[..], [end] if end.distance(here) <= ARRIVED)
            && enemy.sighted_ticks == 0
        {
            enemy.path.clear();
            enemy.next_search_at = tick;
        }
        if tick >= enemy.next_search_at {
            let later = tick + TICKS_BETWEEN_SEARCHES + self.number % 8;
            match self.ways.find(&self.lattice, here, target, enemy.path.is_empty(), tick) {
                Answer::Way(way) => (enemy.path, enemy.next_search_at) = (way, later),
                Answer::Pending => {}
                // A search that fails has tried everything, which is dear in a large level.
                Answer::NoWay { ticks } => {
                    (enemy.path, enemy.next_search_at) = (Vec::new(), later + 4 * ticks)
                }
            }
        }
        let is_passed = |leg: &&[Vec2]| {
            leg[0].distance(here) <= ARRIVED || self.lattice.is_straight(here, leg[1])
        };
        let passed =
            enemy.path.windows(2).take(MOST_SHORTCUTS_A_TICK).take_while(is_passed).count();
        enemy.path.drain(..passed);
        match enemy.path[..] {
            [] if enemy.sighted_ticks == 0 => Vec2::ZERO,
            [corner, ..] if corner.distance(here) > ARRIVED || enemy.path.len() > 1 => {
                toward(corner)
            }
            _ => toward(goal),
        }
    }
}
