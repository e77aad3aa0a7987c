//! What a formula is made of.

use crate::names::Name;
use crate::value::EntityId;

/// An entity, as a formula names it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Subject {
    /// `self`: the entity that has the rule.
    #[default]
    Own,
    /// `other`: the second entity in what has happened, such as the one that entered.
    Other,
    /// `player`: the entity that the devices drive.
    Player,
    /// `anyone`: whichever it is.
    Anyone,
    /// The entity with this id.
    Id(EntityId),
}

impl Subject {
    /// The words that stand for an entity, and are no id.
    pub const PRONOUNS: [(&str, Self); 4] = [
        ("self", Self::Own),
        ("other", Self::Other),
        ("player", Self::Player),
        ("anyone", Self::Anyone),
    ];

    /// What `word` means without quotes.
    pub fn of_word(word: &str) -> Self {
        let pronoun = Self::PRONOUNS.into_iter().find(|(spelling, _)| *spelling == word);
        pronoun.map_or_else(|| Self::Id(word.into()), |(_, subject)| subject)
    }
}

/// Whom a variable belongs to.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Scope {
    /// `game`: it crosses exits.
    Game,
    /// `scene`: it stays with the running scene.
    Scene,
    /// An entity.
    Entity(Subject),
}

/// What joins two parts of a formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    /// `=`
    Set,
    /// `+=`
    Raise,
    /// `-=`
    Lower,
    /// `or`
    Or,
    /// `and`
    And,
    /// `>=`
    AtLeast,
    /// `<=`
    AtMost,
    /// `==`
    Equals,
    /// `!=`
    Differs,
    /// `>`
    Above,
    /// `<`
    Below,
    /// `+`
    Plus,
    /// `-`
    Minus,
    /// `*`
    Times,
    /// `/`
    Over,
    /// `%`: what is left of a division.
    Modulo,
}

impl Operator {
    /// Those that change something.
    pub const CHANGES: [Self; 3] = [Self::Set, Self::Raise, Self::Lower];
    /// Those that compare. Longer signs come before those that they start with.
    pub const COMPARISONS: [Self; 6] =
        [Self::Equals, Self::Differs, Self::AtLeast, Self::AtMost, Self::Above, Self::Below];
    /// Those that calculate.
    pub const ARITHMETIC: [Self; 5] =
        [Self::Plus, Self::Minus, Self::Times, Self::Over, Self::Modulo];

    /// How it is written.
    pub fn sign(self) -> &'static str {
        match self {
            Self::Set => "=",
            Self::Raise => "+=",
            Self::Lower => "-=",
            Self::Or => "or",
            Self::And => "and",
            Self::AtLeast => ">=",
            Self::AtMost => "<=",
            Self::Equals => "==",
            Self::Differs => "!=",
            Self::Above => ">",
            Self::Below => "<",
            Self::Plus => "+",
            Self::Minus => "-",
            Self::Times => "*",
            Self::Over => "/",
            Self::Modulo => "%",
        }
    }

    /// Higher ones bind more tightly.
    pub fn rank(self) -> u8 {
        match self {
            Self::Set | Self::Raise | Self::Lower => 0,
            Self::Or => 1,
            Self::And => 2,
            Self::Plus | Self::Minus => 5,
            Self::Times | Self::Over | Self::Modulo => 6,
            _ => 4,
        }
    }

    /// Whether it is one of `<`, `<=`, `>` and `>=`.
    pub fn is_ordering(self) -> bool {
        matches!(self, Self::AtLeast | Self::AtMost | Self::Above | Self::Below)
    }
}

/// A formula, or a part of one. `Display` writes it.
#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    /// `3.5`
    Number(f64),
    /// `true` or `false`
    Flag(bool),
    /// `"text"`
    Text(Name),
    /// Any other value as a file writes it, such as `Left` or `Some(3)`.
    Ron(Name),
    /// `(x, y)`, or a colour.
    Tuple(Vec<Expr>),
    /// `@boss`: the entity itself.
    Entity(Subject),
    /// `boss.Health.current`: the component, and then the fields.
    Field(Subject, Vec<Name>),
    /// `player.tile.Hazard.damage`: the same, of the tile that the entity is on. A component alone
    /// says whether the tile has it, and `terrain` gives the name of that.
    Tile(Subject, Vec<Name>),
    /// `game.gold`
    Variable(Scope, Name),
    /// `metrics.kills`
    Metric(Name),
    /// `scene`: the name of the one that is running.
    Scene,
    /// `boss is dead`
    Dead(Subject),
    /// `boss is alive`
    Alive(Subject),
    /// `exited happens`
    Happens(Name),
    /// `not …`
    Not(Box<Expr>),
    /// `-…`
    Negative(Box<Expr>),
    /// Two parts, and what joins them.
    Binary(Box<Expr>, Operator, Box<Expr>),
    /// Pieces of text, with the values that stand between them.
    Words(Vec<Expr>),
}

impl Expr {
    /// How tightly `not` binds.
    pub(super) const NOT_RANK: u8 = 3;

    /// `left` and `right`, joined.
    pub fn binary(left: Self, operator: Operator, right: Self) -> Self {
        Self::Binary(Box::new(left), operator, Box::new(right))
    }

    /// How tightly it holds together. See [`Operator::rank`].
    pub fn rank(&self) -> u8 {
        match self {
            Self::Binary(_, operator, _) => operator.rank(),
            Self::Not(_) => Self::NOT_RANK,
            _ => u8::MAX,
        }
    }

    /// Whether it is a value that is written out, and reads nothing.
    pub fn is_literal(&self) -> bool {
        match self {
            Self::Number(_) | Self::Flag(_) | Self::Text(_) | Self::Ron(_) => true,
            Self::Tuple(parts) => parts.iter().all(Self::is_literal),
            _ => false,
        }
    }

    /// The entity that this very part is about.
    pub fn subject(&self) -> Option<&Subject> {
        match self {
            Self::Entity(it)
            | Self::Field(it, _)
            | Self::Tile(it, _)
            | Self::Variable(Scope::Entity(it), _)
            | Self::Dead(it)
            | Self::Alive(it) => Some(it),
            _ => None,
        }
    }

    /// The same, to change.
    pub fn subject_mut(&mut self) -> Option<&mut Subject> {
        match self {
            Self::Entity(it)
            | Self::Field(it, _)
            | Self::Tile(it, _)
            | Self::Variable(Scope::Entity(it), _)
            | Self::Dead(it)
            | Self::Alive(it) => Some(it),
            _ => None,
        }
    }

    /// It, and all the parts within it.
    pub fn parts(&self) -> Vec<&Self> {
        let mut parts = vec![self];
        let mut next = 0;
        while let Some(part) = parts.get(next) {
            match part {
                Self::Not(inner) | Self::Negative(inner) => parts.push(inner),
                Self::Binary(left, _, right) => parts.extend([&**left, right]),
                Self::Tuple(inner) | Self::Words(inner) => parts.extend(inner),
                _ => {}
            }
            next += 1;
        }
        parts
    }

    /// Calls `visit` on it, and then on all the parts within it.
    pub fn visit_mut(&mut self, visit: &mut dyn FnMut(&mut Self)) {
        visit(self);
        match self {
            Self::Not(inner) | Self::Negative(inner) => inner.visit_mut(visit),
            Self::Binary(left, _, right) => {
                left.visit_mut(visit);
                right.visit_mut(visit);
            }
            Self::Tuple(inner) | Self::Words(inner) => {
                inner.iter_mut().for_each(|part| part.visit_mut(visit));
            }
            _ => {}
        }
    }
}
