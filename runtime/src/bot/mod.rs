//! Bots: they play a game through its [`Input`], as a player does.
//!
//! A bot only reads the game, so whatever it does can be recorded and replayed.
//!
//! ```
//! use levelsmith_runtime::Vec2;
//! use levelsmith_runtime::basics::Input;
//! use levelsmith_runtime::bot::{Bot, Decision};
//! use levelsmith_runtime::schema::Registry;
//! use levelsmith_runtime::sim::Game;
//!
//! #[derive(Clone)]
//! struct Runner;
//!
//! impl Bot for Runner {
//!     fn decide(&mut self, _game: &Game) -> Decision {
//!         let mut input = Input::default();
//!         input.move_direction = Vec2::X;
//!         Decision::Press(input)
//!     }
//! }
//!
//! Registry::standard().bot(|_briefing| Runner);
//! ```

mod route;
mod skill;
mod talking;

use std::sync::Arc;

pub use route::{Glance, Moment, Route, Waypoint};
pub use skill::Skill;
pub(crate) use talking::Talker;

use crate::basics::Input;
use crate::schema::Registry;
use crate::sim::{Game, World};

/// Plays a game. A clone of it is part of each snapshot, so it keeps all its state in itself, and
/// takes its chances from its [`Briefing::seed`].
pub trait Bot: Send + Sync + 'static {
    /// What to do on the next tick. It is asked only while there is a controlled entity. During a
    /// dialogue it is asked only when something has happened, and the pages are turned for it.
    fn decide(&mut self, game: &Game) -> Decision;

    /// What it is trying to do, such as "on the way to `key`". It explains a run that timed out.
    fn aim(&self) -> String {
        String::new()
    }

    /// What is amiss, such as "with nothing left to fire". It explains a run that ended in death.
    fn plight(&self) -> String {
        String::new()
    }

    /// Whether it can play the controlled entity of `world`. If not, an earlier bot is asked.
    fn plays(_world: &World) -> bool
    where
        Self: Sized,
    {
        true
    }
}

/// A [`Bot`]'s answer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Decision {
    /// Plays the tick with this input.
    Press(Input),
    /// It has got as far as the recording that it carries on.
    Arrived,
    /// It sees no way on, for this reason.
    Stuck(String),
}

/// What a bot is told as it starts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Briefing {
    /// How well it is to play.
    pub skill: Skill,
    /// Differs from run to run.
    pub seed: u64,
    /// If it carries on for a recording, where that went from here on. It then has at least one.
    pub route: Option<Arc<[Waypoint]>>,
}

/// A bot of any type.
pub(crate) trait AnyBot: Bot {
    fn duplicate(&self) -> Box<dyn AnyBot>;
}

impl<B: Bot + Clone> AnyBot for B {
    fn duplicate(&self) -> Box<dyn AnyBot> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn AnyBot> {
    fn clone(&self) -> Self {
        (**self).duplicate()
    }
}

struct Maker {
    plays: fn(&World) -> bool,
    make: Box<dyn Fn(Briefing) -> Box<dyn AnyBot> + Send + Sync>,
    glance: Option<fn(&World) -> Glance>,
}

impl Maker {
    fn of<B: Bot + Clone>(make: fn(Briefing) -> B, glance: Option<fn(&World) -> Glance>) -> Self {
        Self { plays: B::plays, make: Box::new(move |briefing| Box::new(make(briefing))), glance }
    }
}

impl Registry {
    /// Gives the game a bot for playtests, in place of any earlier one wherever it
    /// [plays](Bot::plays). Its replays press the recorded keys whatever changes.
    pub fn bot<B: Bot + Clone>(&mut self, make: fn(Briefing) -> B) -> &mut Self {
        self.hook(Maker::of(make, None))
    }

    /// Like [`bot`](Self::bot), for one that can also follow a [route](Briefing::route). It takes
    /// over a replay on the first tick whose `glance` has another sign than the recorded one.
    pub fn reacting_bot<B: Bot + Clone>(
        &mut self,
        make: fn(Briefing) -> B,
        glance: fn(&World) -> Glance,
    ) -> &mut Self {
        self.hook(Maker::of(make, Some(glance)))
    }

    /// Whether the game has a [bot](Self::bot).
    pub fn has_bot(&self) -> bool {
        self.hooks::<Maker>().next().is_some()
    }
}

impl World {
    fn maker(&self) -> Option<&Maker> {
        self.registry().hooks::<Maker>().rfind(|maker| (maker.plays)(self))
    }

    pub(crate) fn make_bot(&self, briefing: Briefing) -> Option<Box<dyn AnyBot>> {
        self.maker().map(|maker| (maker.make)(briefing))
    }

    /// Whether a bot can carry on a replay of it.
    pub(crate) fn has_reacting_bot(&self) -> bool {
        self.maker().is_some_and(|maker| maker.glance.is_some())
    }

    /// What the player has before it. In a game with no reacting bot, always the same.
    pub(crate) fn glance(&self) -> Glance {
        let glance = self.maker().and_then(|maker| maker.glance);
        glance.map(|glance| glance(self)).unwrap_or_default()
    }
}
