//! The one language of conditions, expectations and changes.
//!
//! A formula is a value like any other, so the entities that it names are references.

mod expr;
mod meaning;
mod parse;
mod print;

use std::fmt;
use std::sync::Arc;

pub use expr::{Expr, Operator, Scope, Subject};

use super::{EntityId, quoted};
use crate::names::Name;

/// What a formula is for, which decides how its text reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sort {
    /// Something that is true or false.
    Condition,
    /// A change to a variable or a field.
    Assignment,
    /// An entity.
    Who,
    /// Text with values in it.
    Words,
}

impl Sort {
    /// Each of them.
    pub const ALL: [Self; 4] = [Self::Condition, Self::Assignment, Self::Who, Self::Words];
}

/// A formula with its text. Cheap to clone. `Display` writes the text.
#[derive(Clone, Debug)]
pub struct Formula {
    sort: Sort,
    /// With none, it is empty.
    read: Option<Arc<(Name, Expr)>>,
}

impl PartialEq for Formula {
    fn eq(&self, other: &Self) -> bool {
        self.expr() == other.expr()
    }
}

impl Formula {
    /// One that says nothing. As an entity, that is `self`.
    pub fn blank(sort: Sort) -> Self {
        match sort {
            Sort::Who => Self::of(sort, Expr::Entity(Subject::Own)),
            _ => Self { sort, read: None },
        }
    }

    /// Reads `text`.
    ///
    /// # Errors
    /// Why it is no formula of that sort.
    pub fn parse(sort: Sort, text: &str) -> Result<Self, String> {
        if text.trim().is_empty() {
            return Ok(Self::blank(sort));
        }
        Ok(Self { sort, read: Some(Arc::new((text.into(), parse::parse(sort, text)?))) })
    }

    /// The formula that says `expr`.
    pub fn of(sort: Sort, expr: Expr) -> Self {
        let text = match (&expr, sort) {
            (Expr::Entity(subject @ Subject::Id(id)), Sort::Who) => {
                let is_plain = Subject::of_word(id.trim()) == *subject && !id.starts_with('"');
                if is_plain { id.to_string() } else { quoted(id).to_string() }
            }
            (Expr::Entity(subject), Sort::Who) => subject.to_string(),
            _ => expr.to_string(),
        };
        Self { sort, read: Some(Arc::new((text.into(), expr))) }
    }

    /// What it is for.
    pub fn sort(&self) -> Sort {
        self.sort
    }

    /// As it was written.
    pub fn text(&self) -> &str {
        self.read.as_ref().map_or("", |read| &read.0)
    }

    /// What it says, unless it is empty.
    pub fn expr(&self) -> Option<&Expr> {
        self.read.as_ref().map(|read| &read.1)
    }

    /// All of its parts, at any depth.
    pub fn parts(&self) -> Vec<&Expr> {
        self.expr().map(Expr::parts).unwrap_or_default()
    }

    /// Lets `visit` change each of its parts. The text stays as it was written if none changes.
    pub fn edit(&mut self, mut visit: impl FnMut(&mut Expr)) {
        let Some(mut expr) = self.expr().cloned() else { return };
        expr.visit_mut(&mut visit);
        if self.expr() != Some(&expr) {
            *self = Self::of(self.sort, expr);
        }
    }

    /// Calls `visit` on every id in it. Pronouns are none.
    pub fn visit_references(&mut self, visit: &mut impl FnMut(&mut EntityId)) {
        self.edit(|part| {
            if let Some(Subject::Id(id)) = part.subject_mut() {
                visit(id);
            }
        });
    }
}

/// Reads any part of a formula, whether or not it makes sense by itself.
impl std::str::FromStr for Expr {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        parse::part(text)
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text())
    }
}

macro_rules! formula_type {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name(pub(crate) Formula);

        impl Default for $name {
            fn default() -> Self {
                Self(Formula::blank(Sort::$name))
            }
        }

        impl std::str::FromStr for $name {
            type Err = String;

            fn from_str(text: &str) -> Result<Self, String> {
                Formula::parse(Sort::$name, text).map(Self)
            }
        }

        impl From<Expr> for $name {
            fn from(expr: Expr) -> Self {
                Self(Formula::of(Sort::$name, expr))
            }
        }

        impl std::ops::Deref for $name {
            type Target = Formula;

            fn deref(&self) -> &Formula {
                &self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

formula_type! {
    /// Something that is true or false, such as `game.gold >= 3 and boss is dead`. An empty one holds.
    Condition
}
formula_type! {
    /// A change, such as `game.gold += 1` or `lamp.Light.radius = 40`.
    Assignment
}
formula_type! {
    /// An entity's id, or `self`, `other`, `player` or `anyone`.
    Who
}
formula_type! {
    /// Text with values in it, such as `You have {game.gold} coins.`
    Words
}

impl Who {
    /// The entity that it names.
    pub fn subject(&self) -> &Subject {
        self.expr().and_then(Expr::subject).unwrap_or(&Subject::Own)
    }
}

impl From<Subject> for Who {
    fn from(subject: Subject) -> Self {
        Expr::Entity(subject).into()
    }
}

impl Words {
    /// `text`, with no value in it.
    pub fn plain(text: &str) -> Self {
        Expr::Words(vec![Expr::Text(text.into())]).into()
    }
}

#[cfg(test)]
mod tests;
