//! What a recording says must happen.

use std::cmp::Ordering;
use std::collections::HashSet;
use std::fmt;
use std::str::FromStr;

use super::marks::marks_of;
use super::probe::resolve;
use super::{Mark, MarkKind, Probe, Script};
use crate::schema::{EntityId, Field, FieldInfo, Name, Value};
use crate::sim::{Game, World};

/// Something that a recording says must hold, and when.
#[derive(Clone, Debug, PartialEq)]
pub struct Expectation {
    /// The ticks that count.
    pub when: When,
    /// What holds on them.
    pub claim: Claim,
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

/// A sentence that is true or false on a tick.
#[derive(Clone, Debug, PartialEq)]
pub enum Claim {
    /// `ID is dead`: it has died, and is not back.
    Dead(EntityId),
    /// `ID is alive`: it is in the world.
    Alive(EntityId),
    /// `EVENT happens`.
    Happens(Name),
    /// `PROBE > VALUE`.
    Compares {
        /// What is read from the game.
        probe: Probe,
        /// How it is compared.
        operator: Operator,
        /// What it is compared with.
        ron: String,
    },
}

/// One of `>=`, `<=`, `==`, `!=`, `>` and `<`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operator {
    sign: &'static str,
    accepts: &'static [Ordering],
}

/// Longer signs come before those that they start with.
const OPERATORS: [Operator; 6] = {
    use Ordering::{Equal, Greater, Less};
    [
        Operator { sign: ">=", accepts: &[Greater, Equal] },
        Operator { sign: "<=", accepts: &[Less, Equal] },
        Operator { sign: "==", accepts: &[Equal] },
        Operator { sign: "!=", accepts: &[Less, Greater] },
        Operator { sign: ">", accepts: &[Greater] },
        Operator { sign: "<", accepts: &[Less] },
    ]
};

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
        match (self.claim.check(game, dead), self.when) {
            (Ok(()), When::Always) => None,
            (Err(_), When::By(due)) if tick < due => None,
            (found, _) => {
                Some(found.map_err(|found| format!("expected {self}, but on tick {tick} {found}")))
            }
        }
    }
}

impl Claim {
    /// If it is false, says what is true.
    fn check(&self, game: &Game, dead: &HashSet<EntityId>) -> Result<(), String> {
        let world = game.world();
        let whereabouts = |id: &EntityId| match world.entity(&resolve(world, id)) {
            Some(_) => Whereabouts::Alive,
            None if dead.contains(id) => Whereabouts::Dead,
            None => Whereabouts::Unknown,
        };
        match self {
            Self::Dead(id) if whereabouts(id) == Whereabouts::Dead => Ok(()),
            Self::Alive(id) if whereabouts(id) == Whereabouts::Alive => Ok(()),
            Self::Dead(id) | Self::Alive(id) => Err(whereabouts(id).describe(game, id)),
            Self::Happens(name) if world.events().iter().any(|it| it.name() == *name) => Ok(()),
            Self::Happens(name) => Err(format!("there is no event `{name}`")),
            Self::Compares { probe, operator, ron } => match (probe.read(game), probe) {
                (Some(value), _) => match operator.holds(&value, ron, game, probe)? {
                    true => Ok(()),
                    false if value.present().is_none() && matches!(probe, Probe::Metric(_)) => {
                        Err(format!("{probe} has no value"))
                    }
                    false => Err(format!("{probe} is {value}")),
                },
                (None, Probe::Field(path)) if whereabouts(&path.entity) != Whereabouts::Alive => {
                    Err(whereabouts(&path.entity).describe(game, &path.entity))
                }
                (None, _) => {
                    Err(probe.fault(world.registry()).unwrap_or(format!("there is no {probe}")))
                }
            },
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Whereabouts {
    Alive,
    Dead,
    Unknown,
}

impl Whereabouts {
    fn describe(self, game: &Game, id: &EntityId) -> String {
        match (self, first_gauge(game.world(), id)) {
            (Self::Alive, Some(gauge)) => format!("{id} is alive with {gauge}"),
            (Self::Alive, None) => format!("{id} is alive"),
            (Self::Dead, _) => format!("{id} is dead"),
            (Self::Unknown, _) => format!("there is no entity `{id}`"),
        }
    }
}

/// What the entity `id` has left in its first gauge, such as "3.0 fuel".
fn first_gauge(world: &World, id: &EntityId) -> Option<String> {
    world.components(world.entity(&resolve(world, id))?).into_iter().find_map(|(info, fields)| {
        Some(format!("{} {}", fields.get(info.gauge()?.amount)?, info.name().to_lowercase()))
    })
}

impl Operator {
    fn is_ordering(self) -> bool {
        self.sign.contains(['<', '>'])
    }

    fn holds(self, value: &Value, ron: &str, game: &Game, probe: &Probe) -> Result<bool, String> {
        let order = match (value.present(), ron.parse::<f64>()) {
            // In the field's own precision, so that 0.1 equals 0.1.
            (Some(Value::Float(number)), Ok(limit)) => number.partial_cmp(&(limit as f32)),
            (Some(Value::Int(number)), Ok(limit)) => (*number as f64).partial_cmp(&limit),
            (None, _) if matches!(probe, Probe::Metric(_)) => None,
            _ if self.is_ordering() => None,
            _ => {
                let info = match probe {
                    Probe::Field(path) => game.level().describe(path).ok().map(|(_, info)| info),
                    _ => None,
                };
                let kind =
                    if matches!(value, Value::Bool(_)) { bool::kind() } else { String::kind() };
                let info = info.unwrap_or_else(|| FieldInfo::new("it", "", kind));
                let wanted =
                    info.parse(ron).map_err(|cause| format!("{probe} is {value}: {cause}"))?;
                Some(if wanted == *value { Ordering::Equal } else { Ordering::Less })
            }
        };
        Ok(order.is_some_and(|order| self.accepts.contains(&order)))
    }
}

impl FromStr for Claim {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let id = |text: &str| EntityId::new(text.trim().trim_matches('"'));
        if let Some(subject) = text.strip_suffix(" is dead") {
            return Ok(Self::Dead(id(subject)));
        } else if let Some(subject) = text.strip_suffix(" is alive") {
            return Ok(Self::Alive(id(subject)));
        } else if let Some(event) = text.strip_suffix(" happens") {
            return Ok(Self::Happens(event.trim().into()));
        }
        let splits = text.char_indices().filter_map(|(at, _)| {
            let operator = OPERATORS.into_iter().find(|it| text[at..].starts_with(it.sign))?;
            let is_quoted = text[..at].matches('"').count() % 2 == 1;
            (!is_quoted)
                .then(|| (text[..at].trim(), operator, text[at + operator.sign.len()..].trim()))
        });
        match splits.take(1).find(|(_, _, ron)| !ron.is_empty()) {
            Some((_, operator, ron))
                if operator.is_ordering() && !ron.parse().is_ok_and(f64::is_finite) =>
            {
                Err(format!("`{}` needs a number after it, not `{ron}`", operator.sign))
            }
            Some((probe, operator, ron)) => {
                Ok(Self::Compares { probe: probe.parse()?, operator, ron: ron.to_owned() })
            }
            None => Err(format!(
                "`{text}` is not like `boss is dead`, `hero is alive`, `exited happens` or \
                 `hero.Health.current > 0`"
            )),
        }
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Dead(id) => write!(f, "{id} is dead"),
            Self::Alive(id) => write!(f, "{id} is alive"),
            Self::Happens(event) => write!(f, "{event} happens"),
            Self::Compares { probe, operator, ron } => write!(f, "{probe} {} {ron}", operator.sign),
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
