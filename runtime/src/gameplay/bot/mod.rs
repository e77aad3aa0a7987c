//! The built-in game's bot. It knows the map, as a tester does, and nothing of any one level.
//!
//! A few times a second it looks round, picks a foe and an errand, and steers. In between it holds
//! its keys, and only works the trigger.

mod aiming;
mod arms;
mod climber;
mod curiosity;
mod dead_end;
mod errand;
mod following;
mod glance;
mod paths;
mod planning;
mod sight;
mod steering;
mod targets;
mod travel;
mod walking;

use arms::Hands;
use following::Following;
use glam::Vec2;
use sight::{Foe, Me, Senses};
use steering::Wish;
use targets::Targets;
use travel::Traveler;

use super::{Input, Movement};
use crate::basics::noise;
use crate::bot::{Bot, Briefing, Decision, Skill};
use crate::schema::Registry;
use crate::sim::{Game, Stage, World, ticks_in};

pub(super) fn register(registry: &mut Registry) {
    registry.reacting_bot(Tester::new, glance::glance);
}

pub(super) fn register_climber(registry: &mut Registry) {
    registry.reacting_bot(climber::Climber::new, glance::glance);
}

#[derive(Clone)]
struct Tester {
    mind: Mind,
    stage: Option<Stage>,
    next_thought_at: u64,
    /// What it holds down until then.
    walk: Vec2,
    /// Whether it has weapons, and none of them works any more.
    is_spent: bool,
    senses: Senses,
    targets: Targets,
    hands: Hands,
    traveler: Traveler,
}

/// What sets one bot apart from another.
#[derive(Clone, Copy)]
struct Mind {
    skill: Skill,
    seed: u64,
}

impl Mind {
    fn reaction_ticks(self) -> u64 {
        ticks_in(self.skill.reaction_time.into())
    }

    fn ticks_a_thought(self) -> u64 {
        (self.reaction_ticks() / 3 + 1).clamp(4, 10)
    }

    /// A number from 0 up to 1, which is the same whenever it is asked for the same `matter`.
    fn luck(self, matter: u64) -> f32 {
        noise(self.seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ matter)
    }
}

impl Tester {
    fn new(Briefing { skill, seed, route, .. }: Briefing) -> Self {
        Self {
            mind: Mind { skill, seed },
            stage: None,
            next_thought_at: 0,
            walk: Vec2::ZERO,
            is_spent: false,
            senses: Senses::default(),
            targets: Targets::default(),
            hands: Hands::default(),
            traveler: Traveler::new(route.map(Following::new)),
        }
    }

    fn arrive(&mut self, game: &Game) {
        let is_in_the_thick = self.stage.is_none() && game.world().tick() > 0;
        self.stage = Some(game.stage());
        self.senses = if is_in_the_thick { Senses::aware() } else { Senses::default() };
        self.targets = Targets::default();
        self.traveler.arrive(game);
        self.next_thought_at = 0;
    }

    /// `Err` is what it says in place of an input.
    fn think(&mut self, game: &Game) -> Result<(), Decision> {
        let world = game.world();
        let Some(me) = Me::of(world, self.mind) else {
            return Err(Decision::Stuck("the player needs both `Input` and `Transform`".into()));
        };
        self.is_spent = me.weapons[0].as_ref().is_some_and(|(_, it)| it.damage > 0.0)
            && arms::firepower(&me) == 0.0;
        let view = self.senses.look(&me);
        let target = self.targets.choose(&me, &view, &self.traveler);
        if self.targets.has_gained() {
            self.traveler.note_gain(world.tick());
        }
        let stance = target.as_ref().and_then(|target| targets::stance(&me, target));
        let leg = self.traveler.advance(&me, target.as_ref(), stance.is_some())?;
        let wish = stance.filter(|_| !leg.is_urgent).unwrap_or(Wish::along(leg.step));
        let daring = self.traveler.impatience(world.tick());
        self.walk = steering::steer(&me, &view, wish, self.traveler.avoided(), daring);
        let can_hit = |foe: &&Foe| leg.obstacle.is_none() || aiming::true_aim(&me, foe).is_some();
        self.hands.think(&me, target.as_ref().filter(can_hit).or(leg.obstacle.as_ref()), &leg);
        self.traveler.note_walk(self.walk);
        Ok(())
    }
}

impl Bot for Tester {
    fn decide(&mut self, game: &Game) -> Decision {
        let world = game.world();
        if self.stage != Some(game.stage()) {
            self.arrive(game);
        }
        self.traveler.take_news(world);
        if world.tick() >= self.next_thought_at {
            // No two bots keep the same time, so their runs part even where nothing else is luck.
            let hesitation = u64::from(self.mind.luck(world.tick()) < 0.3);
            self.next_thought_at = world.tick() + self.mind.ticks_a_thought() - hesitation;
            if let Err(decision) = self.think(game) {
                return decision;
            }
        }
        Decision::Press(Input { move_direction: self.walk, ..self.hands.press(world) })
    }

    fn aim(&self) -> String {
        self.traveler.aim()
    }

    fn plight(&self) -> String {
        if self.is_spent { "with nothing left to fire" } else { "" }.into()
    }

    /// A game with systems of its own may move its player in ways that this bot cannot know.
    fn plays(world: &World) -> bool {
        world.player().is_none_or(|it| world.has::<Movement>(it))
            || !world.registry().has_own_systems()
    }
}

/// `way` with no more digits than a recording needs.
fn tidy(way: Vec2) -> Vec2 {
    (way * 200.0).round() / 200.0
}

/// `slime` for `slime#12`. What is spawned gets another number in another run.
fn stem(id: &str) -> &str {
    id.split_once('#').map_or(id, |(stem, _)| stem)
}
