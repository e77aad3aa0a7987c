//! Plays the sample dungeon, so that its recording can be made again after tuning.

use std::collections::{HashMap, VecDeque};

use levelsmith_runtime::gameplay::{
    Door, Encounter, Enemy, FireMode, Hazard, Health, Input, Mana, Owner, Pickup, Projectile,
    Sprite, Transform, Trigger, Velocity, Weapon,
};
use levelsmith_runtime::glam::IVec2;
use levelsmith_runtime::sim::{Entity, Game, World};
use levelsmith_runtime::{Rect, Vec2};

pub const TICKS_A_DECISION: u64 = 8;

const BODY: Vec2 = Vec2::new(14.0, 20.0);
const SPEED: f32 = 120.0;
const STEP: f32 = 8.0;

/// The ids to visit in each scene, in order.
const ROUTES: [(&str, &[&str]); 3] = [
    ("gatehouse", &["sword", "hall-door", "plate", "key", "locked-door", "stairs"]),
    ("crypt", &["shotgun", "ambush", "arena", "stair-door", "stairs"]),
    ("forge", &["rifle", "bridge-door", "challenge", "warden", "key#", "last-door", "stairs"]),
];

#[derive(Debug, Default)]
pub struct Bot {
    scene: &'static str,
    goal: &'static str,
    here: Vec2,
    last: Input,
}

impl Bot {
    pub fn decide(&mut self, game: &Game) -> Input {
        let (world, mut input) = (game.world(), Input::default());
        let hero = world.player().unwrap();
        self.here = position(world, hero);
        let goal = self.next_goal(game);
        let foe = self.nearest(world, world.in_order::<&Enemy>(), |at| {
            at.distance(self.here) < 170.0 && is_open(world, self.here, at)
        });
        let is_hurt = world.get::<Health>(hero).unwrap().current < 70.0;
        let heals = |it: &Entity| is_hurt && world.get::<Pickup>(*it).unwrap().health > 0.0;
        let potions = world.in_order::<&Pickup>().into_iter().filter(heals).collect();
        let potion = self.nearest(world, potions, |at| {
            at.distance(self.here) < 200.0 && is_open(world, self.here, at)
        });
        let hunted = world.has::<Encounter>(goal).then(|| {
            self.nearest(world, world.in_order::<&Enemy>(), |at| {
                at.distance(position(world, goal)) < 190.0
            })
        });
        let destination = potion.or(hunted.flatten()).unwrap_or(goal);
        let wish = match foe.map(|foe| position(world, foe) - self.here) {
            Some(to_foe) if potion.is_none() => {
                to_foe.normalize() * (to_foe.length() - 85.0) / 100.0
            }
            _ => way_to(world, self.here, position(world, destination)),
        };
        input.move_direction = self.safest(world, wish);
        input.pick_up = world.weapon_in_reach(hero) == Some(goal) && !self.last.pick_up;
        if let Some(foe) = foe {
            self.attack(world, hero, position(world, foe), &mut input);
        }
        self.last = input.clone();
        input
    }

    fn next_goal(&mut self, game: &Game) -> Entity {
        let (world, path) = (game.world(), game.level().path.to_string_lossy());
        let (scene, route) =
            ROUTES.iter().find(|(name, _)| path.ends_with(&format!("{name}.scene.ron"))).unwrap();
        let find = |id: &str| {
            let spawned =
                || world.in_order::<&Sprite>().into_iter().find(|it| world.id(*it).starts_with(id));
            if id.ends_with('#') { spawned() } else { world.entity(id) }
        };
        let is_left = |(_, it): &(&str, Entity)| {
            !(world.has::<Owner>(*it)
                || world.get::<Door>(*it).is_some_and(|door| door.open)
                || world.get::<Trigger>(*it).is_some_and(|trigger| trigger.has_fired)
                || world.get::<Encounter>(*it).is_some_and(|fight| fight.is_won))
        };
        let (id, goal) =
            route.iter().filter_map(|id| Some((*id, find(id)?))).find(is_left).unwrap();
        (self.scene, self.goal) = (scene, id);
        goal
    }

    fn nearest(
        &self,
        world: &World,
        among: Vec<Entity>,
        counts: impl Fn(Vec2) -> bool,
    ) -> Option<Entity> {
        let distance = |it: &Entity| position(world, *it).distance(self.here);
        let among = among.into_iter().filter(|it| counts(position(world, *it)));
        among.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    fn attack(&self, world: &World, hero: Entity, foe: Vec2, input: &mut Input) {
        let mana = world.get::<Mana>(hero).unwrap().current;
        let worth = |weapon: Option<Entity>| {
            let Some(it) = weapon.and_then(|weapon| world.get::<Weapon>(weapon)) else {
                return 0.0;
            };
            let is_empty = it.rounds() == Some(0) && it.reserve == Some(0);
            let is_of_use =
                !is_empty && it.mana_cost <= mana && it.range * 0.8 > foe.distance(self.here);
            let rate = it.damage * it.projectile_count as f32 / it.cool_down_interval;
            if is_of_use && it.trigger == FireMode::Hold { rate } else { 0.0 }
        };
        let [primary, secondary] = world.weapons_of(hero);
        input.switch_weapon = worth(secondary) > worth(primary) && !self.last.switch_weapon;
        let side = if foe.x < self.here.x { -1.0 } else { 1.0 };
        let hand = self.here + Vec2::new(13.0 * side, -5.0);
        let mut aim = ((foe - hand).normalize_or(Vec2::X) * 50.0).round() / 50.0;
        aim.x = side * (aim.x * side).max(0.02);
        (input.aim_direction, input.is_shooting) = (aim, true);
    }

    /// The one of eight ways, or none, that best serves `wish` and keeps out of harm.
    fn safest(&self, world: &World, wish: Vec2) -> Vec2 {
        let ways = (0..9).map(|index| IVec2::new(index % 3 - 1, index / 3 - 1).as_vec2());
        let score = |way: &Vec2| {
            let unit = way.normalize_or_zero();
            let is_free =
                |part: &Vec2| !world.has_wall_in(Rect::centered(self.here + *part * 5.0, BODY));
            let slid = [unit, unit * Vec2::X, unit * Vec2::Y]
                .into_iter()
                .find(is_free)
                .unwrap_or_default();
            slid.dot(wish) - 0.1 * unit.length() - self.danger(world, slid * SPEED)
        };
        ways.max_by(|a, b| score(a).total_cmp(&score(b))).unwrap()
    }

    fn danger(&self, world: &World, velocity: Vec2) -> f32 {
        let mut danger = 0.0;
        for (at, flight, sprite) in
            &mut world.query::<(&Transform, &Velocity, &Sprite)>().with::<&Projectile>()
        {
            let (offset, closing) = (at.position - self.here, flight.linear - velocity);
            let when = (-offset.dot(closing) / closing.length_squared()).clamp(0.0, 0.45);
            let is_close = (offset + closing * when).length() < 18.0;
            danger += if is_close && sprite.texture_name.as_str() == "orb" {
                3.0 - 4.0 * when
            } else {
                0.0
            };
        }
        let soon = self.here + velocity * 0.14;
        for (at, hazard) in &mut world.query::<(&Transform, &Hazard)>() {
            danger += match hazard.size {
                Some(size) if Rect::centered(at.position, size + BODY).contains(soon) => 0.7,
                Some(_) => 0.0,
                None => (1.0 - at.position.distance(soon) / 56.0).max(0.0) * 4.0,
            };
        }
        danger
    }
}

fn position(world: &World, entity: Entity) -> Vec2 {
    world.placement(entity).unwrap().position
}

/// Whether a shot has room from one place to the other.
fn is_open(world: &World, from: Vec2, to: Vec2) -> bool {
    let steps = (from.distance(to) / 4.0) as u16;
    let spot = |step: u16| from.lerp(to, f32::from(step) / f32::from(steps)) - Vec2::Y * 2.0;
    (1..steps).all(|step| !world.has_wall_in(Rect::centered(spot(step), Vec2::splat(7.0))))
}

/// The way to set out on to get as near to `to` as the walls allow.
fn way_to(world: &World, from: Vec2, to: Vec2) -> Vec2 {
    let (start, place) = ((from / STEP).round().as_ivec2(), |point: IVec2| point.as_vec2() * STEP);
    let (mut came_from, mut queue, mut best) =
        (HashMap::from([(start, start)]), VecDeque::from([start]), start);
    while let Some(point) = queue.pop_front().filter(|_| place(best).distance(to) > STEP) {
        if place(point).distance(to) < place(best).distance(to) {
            best = point;
        }
        for next in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|way| point + way) {
            if !came_from.contains_key(&next)
                && !world.has_wall_in(Rect::centered(place(next), BODY))
            {
                came_from.insert(next, point);
                queue.push_back(next);
            }
        }
    }
    let trail: Vec<_> =
        std::iter::successors(Some(best), |it| (*it != start).then(|| came_from[it])).collect();
    let ahead = trail.iter().rev().nth(2).map_or(to, |point| place(*point));
    (ahead - from).normalize_or_zero()
}

/// The fields of a frame that are not at their defaults.
pub fn fields(input: &Input) -> String {
    let vectors =
        [("move_direction", input.move_direction), ("aim_direction", input.aim_direction)];
    let vectors = vectors.into_iter().filter(|(_, it)| *it != Vec2::ZERO);
    let buttons = [
        ("is_shooting", input.is_shooting),
        ("switch_weapon", input.switch_weapon),
        ("pick_up", input.pick_up),
    ];
    let buttons = buttons.into_iter().filter(|(_, is_down)| *is_down);
    (vectors.map(|(name, it)| format!(", {name}: ({:?}, {:?})", it.x, it.y)))
        .chain(buttons.map(|(name, _)| format!(", {name}: true")))
        .collect()
}
