//! What a recording says must happen.

use std::collections::HashSet;
use std::fmt;

use super::marks::marks_of;
use super::{Mark, MarkKind, Probe, Script};
use crate::rules::Context;
use crate::schema::{Condition, EntityId, quoted};
use crate::sim::Game;

/// Something that a recording says must hold, and when.
#[derive(Clone, Debug, PartialEq)]
pub struct Expectation {
    /// The ticks that count.
    pub when: When,
    /// What holds on them.
    pub claim: Condition,
}

/// When an [`Expectation`] has to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum When {
    /// On every tick.
    Always,
    /// On some tick up to this one.
    By(u64),
    /// On this tick.
    At(u64),
}

/// How an expectation turned out. A failure says on which tick, and what was there.
pub type Verdict = Result<(), String>;

/// Runs `game`, which must be the start of `script`, for `ticks` or until the last deadline, and
/// gives a verdict for each expectation. It gives up, with `None`, once `goes_on` says no.
pub fn verify(
    script: &Script,
    mut game: Game,
    ticks: u64,
    expectations: &[Expectation],
    goes_on: impl Fn() -> bool,
) -> Option<Vec<Verdict>> {
    let deadlines = expectations.iter().filter_map(|expectation| expectation.when.deadline());
    let last = deadlines.fold(ticks.max(1), u64::max);
    let mut verdicts = vec![None; expectations.len()];
    let mut dead = HashSet::new();
    let mut lead = EntityId::default();
    for tick in 1..=last {
        if !goes_on() {
            return None;
        }
        lead = game.world().controlled().map_or(lead, |it| game.world().id(it));
        script.play(&mut game, tick, |_| {});
        for Mark { entity, .. } in marks_of(game.world(), MarkKind::Death, &lead) {
            if entity == lead {
                dead.insert(EntityId::new(Probe::CONTROLLED));
            }
            dead.insert(entity);
        }
        for (expectation, verdict) in expectations.iter().zip(&mut verdicts) {
            if verdict.is_none() {
                *verdict = expectation.judge(&game, &dead);
            }
        }
        if verdicts.iter().all(Option::is_some) {
            break;
        }
    }
    Some(verdicts.into_iter().map(|verdict| verdict.unwrap_or(Ok(()))).collect())
}

impl When {
    /// The last tick that counts, unless all do.
    pub fn deadline(self) -> Option<u64> {
        match self {
            Self::Always => None,
            Self::By(tick) | Self::At(tick) => Some(tick),
        }
    }
}

impl Expectation {
    /// `None` while it could still go either way.
    fn judge(&self, game: &Game, dead: &HashSet<EntityId>) -> Option<Verdict> {
        let tick = game.world().tick();
        if matches!(self.when, When::At(due) if tick < due) {
            return None;
        }
        let context = Context::new(game.world()).mourning(dead);
        match (self.claim.expr().filter(|claim| !context.is_true(claim)), self.when) {
            (None, When::Always) => None,
            (None, _) => Some(Ok(())),
            (Some(_), When::By(due)) if tick < due => None,
            (Some(claim), _) => {
                Some(Err(format!("expected {self}, but on tick {tick} {}", context.why_not(claim))))
            }
        }
    }

    /// Reads what follows `that` in a recording. There, a claim that is about one entity needs no
    /// quotes round its id, whatever that holds.
    ///
    /// # Errors
    /// It is no condition.
    pub fn read_claim(text: &str) -> Result<Condition, String> {
        let text = text.trim();
        let id_ends = [" is dead", " is alive"].map(|end| text.strip_suffix(end).map(str::len));
        let is_one_id = |end: &usize| !text[..*end].contains(['<', '>', '=', '"']);
        let id_end = id_ends.into_iter().flatten().next().or(text.find('.')).filter(is_one_id);
        let requoted = || {
            let (id, rest) = text.split_at(id_end?);
            format!("{}{rest}", quoted(id.trim())).parse().ok().filter(|_| !id.contains(" is "))
        };
        match text {
            "" => Err("there is nothing to expect: write something like `boss is dead`".into()),
            _ => text.parse().or_else(|cause| requoted().ok_or(cause)),
        }
    }
}

impl fmt::Display for Expectation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.when {
            When::Always => write!(f, "`{}` on every tick", self.claim),
            When::By(tick) => write!(f, "`{}` by tick {tick}", self.claim),
            When::At(tick) => write!(f, "`{}` on tick {tick}", self.claim),
        }
    }
}
