//! Who plays a run: recorded keys, a bot, or the keys for as long as they fit and then a bot.

use std::sync::Arc;

use crate::basics::Input;
use crate::bot::{AnyBot, Briefing, Decision, Route, Skill, Talker};
use crate::crash::contain;
use crate::sim::{Game, Inputs};

/// Who writes the controlled entities' `Input`.
#[derive(Clone, Debug)]
pub enum Driver {
    /// Nobody: it stays as it is authored.
    Authored,
    /// These keys, whatever happens.
    Keys(Inputs),
    /// These keys while the run keeps to the route, and from there on a bot that follows it.
    Assisted(Inputs, Arc<Route>),
    /// A bot that finds its own way.
    Bot(Assignment),
}

/// What a bot that plays by itself is asked to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Assignment {
    /// How well it plays.
    pub skill: Skill,
    /// When it gives up.
    pub ticks: u64,
    /// Whether it has won once it leaves the scene that it starts in.
    pub is_one_scene: bool,
}

/// Why a bot has stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// It has won.
    Won,
    /// It has got as far as the recording.
    Arrived,
    /// It has died.
    Died,
    /// It cannot go on, for this reason.
    Stuck(String),
}

/// A bot's part in a run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Takeover {
    /// The first tick that it played.
    pub tick: u64,
    /// Why it has stopped, once it has.
    pub ending: Option<Ending>,
    /// What was [amiss](crate::bot::Bot::plight) then.
    pub plight: String,
}

/// Tells the drivers of one game apart. Snapshots outlast a change of driver, and its bot must not.
#[derive(Clone, Debug, Default)]
pub(super) struct Shift(Arc<()>);

/// The bot at the controls. The game keeps it, so that it is in each snapshot.
#[derive(Clone)]
struct Pilot {
    shift: Shift,
    /// With none, the game has no bot.
    bot: Option<Box<dyn AnyBot>>,
    takeover: Takeover,
    talker: Talker,
    /// What it has decided for the next tick.
    next: Input,
}

impl Driver {
    /// The keys that it has recorded.
    pub fn inputs(&self) -> Option<&Inputs> {
        match self {
            Self::Keys(inputs) | Self::Assisted(inputs, _) => Some(inputs),
            Self::Authored | Self::Bot(_) => None,
        }
    }

    /// Whether a bot may play, so that the run's length is not known beforehand.
    pub fn is_open_ended(&self) -> bool {
        matches!(self, Self::Assisted(..) | Self::Bot(_))
    }

    /// Plays the next tick of `game`, and gives what was pressed.
    pub(super) fn drive(&self, game: &mut Game, shift: &Shift, seed: u64) -> Option<Input> {
        let tick = game.world().tick() + 1;
        let kept = game.take_kept::<Pilot>().filter(|pilot| pilot.shift.is(shift));
        let pilot = kept.map(Arc::unwrap_or_clone).or_else(|| self.call_in(game, shift, seed));
        let Some(mut pilot) = pilot else {
            let input = self.inputs().map(|inputs| inputs.at(tick));
            game.step(input.as_ref());
            return input;
        };
        let input = std::mem::take(&mut pilot.next);
        game.step(Some(&input));
        // It decides at once, so that the run is known to be over on its last tick.
        self.consult(&mut pilot, game);
        game.keep(pilot);
        Some(input)
    }

    /// The bot that takes over now, if one does.
    fn call_in(&self, game: &Game, shift: &Shift, seed: u64) -> Option<Pilot> {
        let tick = game.world().tick();
        let briefing = match self {
            Self::Bot(Assignment { skill, .. }) => Briefing { skill: *skill, seed, route: None },
            Self::Assisted(inputs, route)
                if route.is_left_by(game)
                    && game.world().has_reacting_bot()
                    && game.world().won_at().is_none()
                    && inputs.presses_after(tick) =>
            {
                let ahead = Some(route.ahead_of(game)).filter(|ahead| !ahead.is_empty())?;
                Briefing { skill: route.skill(), seed, route: Some(ahead) }
            }
            _ => return None,
        };
        let mut pilot = Pilot {
            shift: shift.clone(),
            bot: game.world().make_bot(briefing),
            takeover: Takeover { tick: tick + 1, ending: None, plight: String::new() },
            talker: Talker::default(),
            next: Input::default(),
        };
        self.consult(&mut pilot, game);
        Some(pilot)
    }

    fn consult(&self, pilot: &mut Pilot, game: &Game) {
        if pilot.takeover.ending.is_none() {
            match self.decide(pilot, game) {
                Ok(input) => pilot.next = input.into_recorded(),
                Err(ending) => {
                    pilot.takeover.ending = Some(ending);
                    pilot.takeover.plight = pilot.bot.iter().map(|bot| bot.plight()).collect();
                }
            }
        }
    }

    fn decide(&self, pilot: &mut Pilot, game: &Game) -> Result<Input, Ending> {
        let world = game.world();
        let stuck = |why: &str| Ending::Stuck(why.into());
        let bot = pilot
            .bot
            .as_mut()
            .ok_or_else(|| stuck("this game has no bot that can play its player"))?;
        let assignment = if let Self::Bot(assignment) = self { Some(assignment) } else { None };
        let has_left = assignment.is_some_and(|it| it.is_one_scene) && game.stage().scenes > 0;
        if world.won_at().is_some() || has_left {
            return Err(Ending::Won);
        }
        if let Some(crash) = game.crash() {
            return Err(stuck(&crash.to_string()));
        }
        if world.controlled().is_none() {
            return Err(if world.tick() == 0 { stuck("there is no player") } else { Ending::Died });
        }
        if world.tick() >= self.last_tick() {
            return Err(stuck(format!("ran out of time {}", bot.aim()).trim_end()));
        }
        if let Some(input) = pilot.talker.press(world) {
            // It has to hear of what has happened, such as the rule that speaks.
            if !world.events().is_empty() {
                _ = contain(|| bot.decide(game));
            }
            return Ok(input);
        }
        match contain(|| bot.decide(game)) {
            Ok(Decision::Press(input)) => Ok(input),
            Ok(Decision::Arrived) => Err(Ending::Arrived),
            Ok(Decision::Stuck(why)) => Err(Ending::Stuck(why)),
            Err(crash) => Err(stuck(&crash.of("the bot").to_string())),
        }
    }

    fn last_tick(&self) -> u64 {
        /// A bot that carries on may take this many times as long as the recording, and a minute.
        const SLOWEST: u64 = 4;
        match self {
            Self::Bot(assignment) => assignment.ticks,
            Self::Assisted(_, route) => route.ticks() * SLOWEST + 3600,
            Self::Authored | Self::Keys(_) => u64::MAX,
        }
    }
}

impl Shift {
    fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub fn takeover(&self, game: &Game) -> Option<Takeover> {
        let pilot = game.kept::<Pilot>().filter(|pilot| pilot.shift.is(self))?;
        Some(pilot.takeover.clone())
    }
}
