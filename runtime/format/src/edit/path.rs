//! The address of a component or a field: `ID.Component.field`.

use std::fmt;
use std::str::FromStr;

use crate::names::Name;
use crate::syntax::Tree;
use crate::value::{EntityId, quoted};

/// The address of a component, or of a field in it: `gun.Weapon.cool_down_interval`.
///
/// An id with a dot, an equals sign or a slash is written in double quotes, and `knight/gun` is
/// the entity `gun` inside the prefab instance `knight`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FieldPath {
    /// The entity.
    pub entity: EntityId,
    /// The component.
    pub component: Name,
    /// The field, then the parts within it. None addresses the whole component.
    pub fields: Vec<Name>,
}

/// Text that is not a [`FieldPath`].
#[derive(Clone, Debug, thiserror::Error)]
#[error("`{text}` is not `ID.Component.field`: {cause}")]
pub struct PathError {
    text: String,
    cause: &'static str,
}

impl FieldPath {
    /// The address of a whole component.
    pub fn new(entity: &EntityId, component: &str) -> Self {
        Self { entity: entity.clone(), component: component.into(), fields: Vec::new() }
    }

    /// The address that `names` give: a component, and then the fields.
    pub fn from_names(entity: &EntityId, names: &[Name]) -> Self {
        let component = names.first().cloned().unwrap_or_default();
        Self { entity: entity.clone(), component, fields: names.iter().skip(1).cloned().collect() }
    }

    /// The address of `field` within this.
    #[must_use]
    pub fn join(&self, field: &str) -> Self {
        let mut path = self.clone();
        path.fields.push(field.into());
        path
    }

    /// Whether `other` is this, or lies within it.
    pub fn holds(&self, other: &Self) -> bool {
        self.entity == other.entity
            && self.component == other.component
            && other.fields.starts_with(&self.fields)
    }

    /// Splits `FIELD=VALUE`.
    ///
    /// # Errors
    /// There is no `=`, or no path before it.
    pub fn split_assignment(text: &str) -> Result<(Self, &str), PathError> {
        let (path, rest) = Self::parse_start(text)?;
        let cause = "`=VALUE` is missing";
        Ok((path, rest.strip_prefix('=').ok_or(PathError { text: text.into(), cause })?))
    }

    fn parse_start(text: &str) -> Result<(Self, &str), PathError> {
        let error = |cause| PathError { text: text.into(), cause };
        let mut id = String::new();
        let mut rest = text;
        loop {
            let (segment, after) = id_segment(rest).ok_or(error("the id has no closing quote"))?;
            id.push_str(&segment);
            rest = after;
            let Some(inner) = rest.strip_prefix('/') else { break };
            id.push('/');
            rest = inner;
        }
        let (names, rest) = rest.split_at(rest.find('=').unwrap_or(rest.len()));
        let names = names.strip_prefix('.').ok_or(error("the component is missing"))?;
        let mut names: Vec<Name> = names.split('.').map(|name| name.trim().into()).collect();
        if id.is_empty() || names.iter().any(|name| name.is_empty()) {
            return Err(error("a name is empty"));
        }
        Ok((Self { entity: EntityId::new(id), component: names.remove(0), fields: names }, rest))
    }
}

/// `id` as a path writes it.
pub(crate) fn written_id(id: &str) -> String {
    if id.contains(['.', '=', '"']) { quoted(id).to_string() } else { id.to_owned() }
}

fn id_segment(text: &str) -> Option<(String, &str)> {
    if !text.starts_with('"') {
        let (segment, rest) = text.split_at(text.find(['.', '/', '=']).unwrap_or(text.len()));
        return Some((segment.to_owned(), rest));
    }
    text.match_indices('"').skip(1).find_map(|(at, _)| {
        let (literal, rest) = text.split_at(at + 1);
        Some((Tree::parse(literal).ok()?.root().string()?.into_owned(), rest))
    })
}

impl FromStr for FieldPath {
    type Err = PathError;

    fn from_str(text: &str) -> Result<Self, PathError> {
        match Self::parse_start(text)? {
            (path, "") => Ok(path),
            _ => Err(PathError { text: text.into(), cause: "it goes on after the field" }),
        }
    }
}

impl fmt::Display for FieldPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&written_id(&self.entity))?;
        std::iter::once(&self.component)
            .chain(&self.fields)
            .try_for_each(|name| write!(f, ".{name}"))
    }
}
