//! What a game tells playtests of its fights: who hurt whom, and which encounters are on.

use glam::Vec2;

use super::World;
use crate::schema::{EntityId, Field, Registry};

/// Harm that the player's side took or dealt.
#[derive(Field, Clone, Debug, Default, PartialEq)]
pub struct Wound {
    /// Whether the player's side took it.
    pub is_taken: bool,
    /// How much it was.
    pub amount: f32,
    /// Where it happened.
    pub position: Vec2,
    /// Whether it killed.
    pub is_fatal: bool,
    /// Who dealt it, or whom the player's side dealt it to.
    pub other: EntityId,
    /// What it was dealt with. Empty for a touch.
    pub means: EntityId,
}

/// The wounds of one tick: a resource.
#[derive(Field, Clone, Default)]
struct Wounds {
    tick: u64,
    list: Vec<Wound>,
}

/// An encounter that has begun.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fight {
    /// The entity that stands for it.
    pub id: EntityId,
    /// Whether it is over, and won.
    pub is_won: bool,
}

struct Fights(fn(&World) -> Vec<Fight>);

impl Registry {
    /// Has playtests report on each encounter that `fights` lists, from the first tick on which it
    /// does until it is won.
    pub fn fights(&mut self, fights: fn(&World) -> Vec<Fight>) -> &mut Self {
        self.hook(Fights(fights))
    }
}

impl World {
    /// Counts `wound` in the reports and heat maps of playtests.
    pub fn note_wound(&mut self, wound: Wound) {
        let tick = self.tick();
        self.change_resource(|wounds: &mut Wounds| {
            if std::mem::replace(&mut wounds.tick, tick) != tick {
                wounds.list.clear();
            }
            wounds.list.push(wound);
        });
    }

    /// Those that were [noted](Self::note_wound) on the current tick.
    pub fn wounds(&self) -> &[Wound] {
        let wounds = self.stored_resource::<Wounds>().filter(|it| it.tick == self.tick());
        wounds.map_or(&[], |wounds| &wounds.list)
    }

    /// A wound may come on the very tick on which the scene is left.
    pub(super) fn take_wounds_of(&mut self, left: &Self) {
        if let Some(wounds) = left.stored_resource::<Wounds>() {
            self.change_resource(|own: &mut Wounds| own.clone_from(wounds));
        }
    }

    /// The [encounters](Registry::fights) that have begun.
    pub fn fights(&self) -> Vec<Fight> {
        self.registry().hooks().flat_map(|Fights(fights)| fights(self)).collect()
    }
}
