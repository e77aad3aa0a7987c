//! Writes formulas so that they read back the same.

use std::fmt::{self, Display, Formatter, Write};

use super::parse::{KEYWORDS, is_id_character};
use super::{Expr, Scope, Subject};
use crate::value::quoted;

impl Display for Subject {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self::Id(id) = self else {
            let pronoun = Self::PRONOUNS.into_iter().find(|(_, subject)| subject == self);
            return f.write_str(pronoun.map_or("", |(word, _)| word));
        };
        let is_plain = id.starts_with(char::is_alphabetic)
            && id.chars().all(is_id_character)
            && !id.ends_with('/')
            && !KEYWORDS.contains(&id.as_str())
            && Self::of_word(id) == *self;
        if is_plain { id.fmt(f) } else { quoted(id).fmt(f) }
    }
}

impl Display for Scope {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Game => f.write_str("game"),
            Self::Scene => f.write_str("scene"),
            Self::Entity(subject) => subject.fmt(f),
        }
    }
}

/// `part`, in brackets if it holds together less than `rank`.
fn bracketed(part: &Expr, rank: u8) -> impl Display {
    fmt::from_fn(move |f| if part.rank() < rank { write!(f, "({part})") } else { part.fmt(f) })
}

impl Display for Expr {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => (number + 0.0).fmt(f),
            Self::Flag(flag) => flag.fmt(f),
            Self::Text(text) => quoted(text).fmt(f),
            Self::Ron(ron) => ron.fmt(f),
            Self::Tuple(parts) => {
                let parts: Vec<_> = parts.iter().map(Self::to_string).collect();
                write!(f, "({})", parts.join(", "))
            }
            Self::Entity(subject) => write!(f, "@{subject}"),
            Self::Field(subject, names) => write!(f, "{subject}.{}", names.join(".")),
            Self::Tile(subject, names) => write!(f, "{subject}.tile.{}", names.join(".")),
            Self::Variable(scope, name) => write!(f, "{scope}.{name}"),
            Self::Metric(name) => write!(f, "metrics.{name}"),
            Self::Scene => f.write_str("scene"),
            Self::Dead(subject) => write!(f, "{subject} is dead"),
            Self::Alive(subject) => write!(f, "{subject} is alive"),
            Self::Happens(event) => write!(f, "{event} happens"),
            Self::Not(inner) => write!(f, "not {}", bracketed(inner, Self::NOT_RANK)),
            Self::Negative(inner) => write!(f, "-{}", bracketed(inner, u8::MAX)),
            Self::Binary(left, operator, right) => {
                let rank = operator.rank();
                // Comparisons do not chain.
                let is_comparison = super::Operator::COMPARISONS.contains(operator);
                let left = bracketed(left, rank + u8::from(is_comparison));
                write!(f, "{left} {} {}", operator.sign(), bracketed(right, rank + 1))
            }
            Self::Words(pieces) => pieces.iter().try_for_each(|piece| match piece {
                Self::Text(text) => text.chars().try_for_each(|letter| match letter {
                    '{' => f.write_str("{{"),
                    _ => f.write_char(letter),
                }),
                value => write!(f, "{{{value}}}"),
            }),
        }
    }
}
