//! Works out what a formula gives in a world.

use std::collections::HashSet;
use std::fmt;

use glam::Vec2;

use crate::scene::FieldPath;
use crate::schema::formula::{Expr, Operator, Scope, Subject};
use crate::schema::{
    Color, Condition, EntityId, FieldInfo, Kind, Name, Value, Words, did_you_mean, unlimited,
};
use crate::sim::{Entity, World};

/// A world, and whom the pronouns of a formula mean in it.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    world: &'a World,
    own: &'a str,
    other: &'a str,
    /// With none, whatever is not there is dead.
    dead: Option<&'a HashSet<EntityId>>,
}

/// What a part of a formula gives.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Datum {
    /// A number that a field has held with less precision is rough.
    Number {
        value: f64,
        is_rough: bool,
    },
    /// The numbers of a vector or a colour.
    Lanes(Vec<f32>),
    /// A value that only the field beside it gives a meaning.
    Ron(Name),
    Other(Value),
}

impl Datum {
    fn exact(value: impl Into<f64>) -> Self {
        Self::Number { value: value.into(), is_rough: false }
    }

    fn of(value: Value) -> Self {
        match value.present() {
            Some(Value::Bool(flag)) => Self::exact(*flag),
            Some(Value::Int(number)) => Self::exact(*number as f64),
            Some(Value::Double(value)) => Self::Number { value: *value, is_rough: false },
            Some(Value::Float(number)) => Self::Number { value: (*number).into(), is_rough: true },
            Some(Value::Vec2(vector)) => Self::Lanes(vector.to_array().into()),
            Some(Value::Color(color)) => Self::Lanes(color.0.into()),
            present => Self::Other(present.unwrap_or(&value).clone()),
        }
    }

    /// A list counts as its length.
    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Number { value, .. } => Some(*value),
            Self::Other(Value::List(items) | Value::Map(items)) => Some(items.len() as f64),
            _ => None,
        }
    }

    pub fn lanes(&self) -> Option<Vec<f32>> {
        match self {
            Self::Lanes(lanes) => Some(lanes.clone()),
            _ => self.number().map(|number| vec![number as f32]),
        }
    }

    /// It as a value of `kind`.
    pub fn to_value(&self, kind: &Kind) -> Option<Value> {
        let parse = |ron: &str| FieldInfo::new("it", "", unlimited(kind)).parse(ron).ok();
        let value = match (kind.required(), self) {
            (Kind::Text | Kind::Asset(_), Self::Ron(word)) if parse(word).is_none() => {
                Value::Text(word.clone())
            }
            (_, Self::Ron(ron)) => return parse(ron),
            (Kind::Bool, _) => Value::Bool(self.number()? != 0.0),
            (kind, _) if kind.is_number() => kind.number(self.number()?),
            (Kind::Vec2, Self::Lanes(lanes)) => {
                Value::Vec2(Vec2::from_array(lanes[..].try_into().ok()?))
            }
            (Kind::Color, Self::Lanes(lanes)) => match lanes[..] {
                [red, green, blue] => Value::Color(Color([red, green, blue, 1.0])),
                _ => Value::Color(Color(lanes[..].try_into().ok()?)),
            },
            (Kind::Text, Self::Number { .. }) => Value::Text(self.to_string().into()),
            (_, Self::Other(value)) => return parse(&value.to_string()),
            _ => return None,
        };
        Some(if let Kind::Option(_) = kind { Value::Option(Some(Box::new(value))) } else { value })
    }
}

impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number { value, .. } => (((value * 100.0).round() / 100.0) + 0.0).fmt(f),
            Self::Lanes(lanes) => {
                let numbers: Vec<_> = lanes.iter().map(|it| Self::exact(*it).to_string()).collect();
                write!(f, "({})", numbers.join(", "))
            }
            Self::Ron(text) | Self::Other(Value::Text(text)) => text.fmt(f),
            Self::Other(Value::Entity(id)) => id.fmt(f),
            Self::Other(value) => value.fmt(f),
        }
    }
}

impl<'a> Context<'a> {
    /// For a formula of no entity's.
    pub fn new(world: &'a World) -> Self {
        Self { world, own: "", other: "", dead: None }
    }

    /// With the ids that `self` and `other` stand for.
    #[must_use]
    pub fn of(self, own: &'a str, other: &'a str) -> Self {
        Self { own, other, ..self }
    }

    /// Only `dead` are dead, and not whatever else is missing. The player is in it as `player`.
    #[must_use]
    pub fn mourning(self, dead: &'a HashSet<EntityId>) -> Self {
        Self { dead: Some(dead), ..self }
    }

    /// The entity that `subject` means, if it is there. One whose id is `player` goes before the
    /// one that is controlled.
    pub fn entity(&self, subject: &Subject) -> Option<Entity> {
        match subject {
            Subject::Own => self.world.entity(self.own),
            Subject::Other => self.world.entity(self.other),
            Subject::Player => self.world.entity("player").or_else(|| self.world.controlled()),
            Subject::Anyone => None,
            Subject::Id(id) => self.world.entity(id),
        }
    }

    fn is_dead(&self, subject: &Subject) -> bool {
        let has_died = |dead: &HashSet<EntityId>| match subject {
            Subject::Id(id) => dead.contains(id),
            pronoun => dead.contains(pronoun.to_string().as_str()),
        };
        self.entity(subject).is_none() && self.dead.is_none_or(has_died)
    }

    /// Whether `condition` is true now.
    pub fn holds(&self, condition: &Condition) -> bool {
        condition.expr().is_none_or(|expr| self.is_true(expr))
    }

    /// Whether a part of a formula is true now. One with no value is not.
    pub fn is_true(&self, expr: &Expr) -> bool {
        self.datum(expr).and_then(|it| it.number()).is_some_and(|number| number != 0.0)
    }

    /// A part of a formula as it shows in words, if it has a value.
    pub fn shown(&self, expr: &Expr) -> Option<String> {
        self.datum(expr).map(|datum| datum.to_string())
    }

    /// `words` with their values filled in.
    pub fn fill_in(&self, words: &Words) -> String {
        let Some(Expr::Words(pieces)) = words.expr() else { return String::new() };
        pieces.iter().map(|piece| self.shown(piece).unwrap_or_else(|| "?".into())).collect()
    }

    fn value(&self, expr: &Expr) -> Option<Value> {
        match expr {
            Expr::Field(subject, names) => {
                let id = self.world.id(self.entity(subject)?);
                self.world.value(&FieldPath::from_names(&id, names))
            }
            Expr::Tile(subject, names) => {
                super::ground::read(self.world, self.entity(subject)?, names)
            }
            Expr::Metric(name) => self.world.metrics().get(name).cloned(),
            Expr::Scene => Some(Value::Text(self.world.scene_name().clone())),
            _ => None,
        }
    }

    /// `None` for a field of what is not there, and for a sum that has no result.
    pub(super) fn datum(&self, expr: &Expr) -> Option<Datum> {
        let world = self.world;
        Some(match expr {
            Expr::Number(number) => Datum::exact(*number),
            Expr::Flag(flag) => Datum::exact(*flag),
            Expr::Text(text) => Datum::Other(Value::Text(text.clone())),
            Expr::Ron(ron) => Datum::Ron(ron.clone()),
            Expr::Tuple(parts) => {
                let lanes = parts.iter().map(|it| Some(self.datum(it)?.number()? as f32));
                Datum::Lanes(lanes.collect::<Option<_>>()?)
            }
            Expr::Entity(subject) => Datum::Other(Value::Entity(world.id(self.entity(subject)?))),
            Expr::Metric(_) => Datum::of(self.value(expr)?.present()?.clone()),
            Expr::Field(..) | Expr::Tile(..) | Expr::Scene => Datum::of(self.value(expr)?),
            Expr::Variable(scope, name) => {
                Datum::of(Value::Float(world.variable(&self.resolved(scope)?, name)))
            }
            Expr::Dead(subject) => Datum::exact(self.is_dead(subject)),
            Expr::Alive(subject) => Datum::exact(self.entity(subject).is_some()),
            Expr::Happens(name) => Datum::exact(world.events().iter().any(|it| it.name() == *name)),
            Expr::Not(inner) => Datum::exact(!self.is_true(inner)),
            Expr::Negative(inner) => {
                calculate(&Datum::exact(0), Operator::Minus, &self.datum(inner)?)?
            }
            Expr::Binary(left, Operator::And, right) => {
                Datum::exact(self.is_true(left) && self.is_true(right))
            }
            Expr::Binary(left, Operator::Or, right) => {
                Datum::exact(self.is_true(left) || self.is_true(right))
            }
            Expr::Binary(left, operator, right) if Operator::COMPARISONS.contains(operator) => {
                Datum::exact(self.compare(left, *operator, right).unwrap_or(false))
            }
            Expr::Binary(_, Operator::Set, right) => self.datum(right)?,
            Expr::Binary(left, operator, right) => {
                calculate(&self.datum(left)?, *operator, &self.datum(right)?)?
            }
            Expr::Words(_) => return None,
        })
    }

    /// `scope` with an id for its pronoun.
    pub(super) fn resolved(&self, scope: &Scope) -> Option<Scope> {
        let Scope::Entity(subject) = scope else { return Some(scope.clone()) };
        Some(Scope::Entity(Subject::Id(self.world.id(self.entity(subject)?))))
    }

    fn compare(&self, left: &Expr, operator: Operator, right: &Expr) -> Option<bool> {
        let one = self.datum(left)?;
        let other = self.datum(right)?;
        let Some((a, b)) = one.number().zip(other.number()) else {
            let kind = |expr| Some(self.world.registry().describe_reading(expr).ok()??.kind);
            let is_same = match kind(left).or_else(|| kind(right)) {
                Some(kind) => one.to_value(&kind)? == other.to_value(&kind)?,
                None => one == other,
            };
            return (!operator.is_ordering()).then_some(is_same == (operator == Operator::Equals));
        };
        // In a field's own precision, so that 0.1 equals 0.1.
        let is_rough =
            [one, other].iter().any(|it| matches!(it, Datum::Number { is_rough: true, .. }));
        let [a, b] = [a, b].map(|it| if is_rough { f64::from(it as f32) } else { it });
        Some(match operator {
            Operator::AtLeast => a >= b,
            Operator::AtMost => a <= b,
            Operator::Above => a > b,
            Operator::Below => a < b,
            Operator::Equals => a == b,
            _ => a != b,
        })
    }

    /// What is so, of the things that keep `expr` from being true.
    pub fn why_not(&self, expr: &Expr) -> String {
        if let Expr::Binary(left, Operator::And, right) = expr {
            return self.why_not(if self.is_true(left) { right } else { left });
        }
        let facts = expr.parts().into_iter().filter_map(|part| self.fact(part));
        let facts: indexmap::IndexSet<_> = facts.collect();
        match facts.is_empty() {
            true => format!("`{expr}` is false"),
            false => Vec::from_iter(facts).join(" and "),
        }
    }

    /// What `part` reads now, if it reads anything.
    pub fn fact(&self, part: &Expr) -> Option<String> {
        if let Some(subject) = part.subject().filter(|it| self.entity(it).is_none()) {
            return Some(match self.is_dead(subject) {
                true => format!("{subject} is dead"),
                false => format!("there is no entity `{subject}`"),
            });
        }
        Some(match (part, self.value(part)) {
            (Expr::Dead(subject) | Expr::Alive(subject), _) => match self.first_gauge(subject) {
                Some(gauge) => format!("{subject} is alive with {gauge}"),
                None => format!("{subject} is alive"),
            },
            (Expr::Happens(_), _) if self.is_true(part) => part.to_string(),
            (Expr::Happens(name), _) => format!("there is no event `{name}`"),
            (Expr::Variable(..), _) => format!("{part} is {}", self.datum(part)?),
            (Expr::Metric(_), Some(Value::Option(None))) => format!("{part} has no value"),
            (_, Some(value)) => format!("{part} is {value}"),
            (Expr::Metric(name), None) => self.world.registry().metric_fault(name)?,
            (Expr::Field(..) | Expr::Tile(..), None) => format!("there is no {part}"),
            _ => return None,
        })
    }

    /// What `subject` has left in its first gauge, such as "3.0 fuel".
    fn first_gauge(&self, subject: &Subject) -> Option<String> {
        self.world.components(self.entity(subject)?).into_iter().find_map(|(info, fields)| {
            Some(format!("{} {}", fields.get(info.gauge()?.amount)?, info.name().to_lowercase()))
        })
    }
}

impl crate::schema::Registry {
    /// Why a game never has the metric `name`, if no plug-in has it.
    pub fn metric_fault(&self, name: &Name) -> Option<String> {
        let known: Vec<_> = self.metric_infos().iter().map(|it| &it.field.name).collect();
        (!known.contains(&name))
            .then(|| format!("there is no metric `{name}`{}", did_you_mean(name, known)))
    }
}

/// A single number goes with each lane of a vector.
fn calculate(left: &Datum, operator: Operator, right: &Datum) -> Option<Datum> {
    let result = |a: f64, b: f64| {
        let result = match operator {
            Operator::Plus | Operator::Raise => a + b,
            Operator::Minus | Operator::Lower => a - b,
            Operator::Times => a * b,
            Operator::Over => a / b,
            _ => a.rem_euclid(b),
        };
        (result as f32).is_finite().then_some(result)
    };
    if let Some((a, b)) = left.number().zip(right.number()) {
        return Some(Datum::Number { value: result(a, b)?, is_rough: true });
    }
    let [left, right] = [left.lanes()?, right.lanes()?];
    let lane = |lanes: &[f32], index: usize| match lanes {
        [only] => Some(f64::from(*only)),
        _ => lanes.get(index).copied().map(f64::from),
    };
    let lanes = (0..left.len().max(right.len()))
        .map(|index| Some(result(lane(&left, index)?, lane(&right, index)?)? as f32));
    lanes.collect::<Option<_>>().map(Datum::Lanes)
}
