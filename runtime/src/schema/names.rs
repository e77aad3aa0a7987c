//! Matches names as people spell them.

use foldhash::HashSet;

use super::{Name, Registry};

/// Turns names from other tools, such as `max. speed`, into distinct names that scenes can hold.
/// Take one for the components, and one for each struct's fields or enum's variants.
#[derive(Clone, Debug, Default)]
pub struct Identifiers {
    taken: HashSet<Vec<u8>>,
}

impl Identifiers {
    /// For components: it avoids every name that means a component of `registry`.
    pub fn beside(registry: &Registry) -> Self {
        let schemas = registry.components().map(|info| info.schema());
        let names = schemas.flat_map(|schema| schema.old_names.iter().chain([&schema.name]));
        let spellings = names.flat_map(|name| [name.to_string(), format!("{name}Component")]);
        Self { taken: spellings.map(|name| letters(&name).collect()).collect() }
    }

    /// A free name as near to `wish` as can be: `max_speed`, then `max_speed_2`.
    pub fn claim(&mut self, wish: &str) -> Name {
        let words = wish.split(|c| !is_name_character(c)).filter(|word| !word.is_empty());
        let mut stem = words.collect::<Vec<_>>().join("_");
        if stem.is_empty() {
            stem.push_str("unnamed");
        } else if !is_identifier(&stem) {
            stem.insert(0, '_');
        }
        let (mut name, mut number) = (stem.clone(), 1);
        while !self.taken.insert(letters(&name).collect()) {
            number += 1;
            name = format!("{stem}_{number}");
        }
        name.into()
    }
}

fn is_name_character(character: char) -> bool {
    character.is_alphabetic() || character.is_ascii_digit() || character == '_'
}

/// Whether RON can have `name` without quotes.
pub(super) fn is_identifier(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_numeric()) && name.chars().all(is_name_character)
}

fn letters(name: &str) -> impl Iterator<Item = u8> {
    name.bytes().filter(|byte| *byte != b'_').map(|byte| byte.to_ascii_lowercase())
}

/// Whether two names differ only in letter case and underscores.
pub(crate) fn same_spelling(a: &str, b: &str) -> bool {
    letters(a).eq(letters(b))
}

/// `"; did you mean `x`?"` for the nearest of `known`, or nothing if none is near.
pub(crate) fn did_you_mean<S: AsRef<str>>(
    typed: &str,
    known: impl IntoIterator<Item = S>,
) -> String {
    suggestion(nearest(typed, known).as_ref())
}

pub(crate) fn suggestion(name: Option<impl AsRef<str>>) -> String {
    name.map(|name| format!("; did you mean `{}`?", name.as_ref())).unwrap_or_default()
}

/// The one of `known` that `typed` is likely a slip for.
pub(crate) fn nearest<S: AsRef<str>>(typed: &str, known: impl IntoIterator<Item = S>) -> Option<S> {
    const LONGEST_NAME: usize = 200;
    if typed.len() > LONGEST_NAME {
        return None;
    }
    let typed = typed.to_lowercase();
    let allowed = (typed.len() / 3).max(1);
    known
        .into_iter()
        .filter(|name| name.as_ref().len().abs_diff(typed.len()) <= allowed)
        .map(|name| (strsim::osa_distance(&typed, &name.as_ref().to_lowercase()), name))
        .filter(|(distance, _)| *distance <= allowed)
        .min_by(|a, b| (a.0, a.1.as_ref()).cmp(&(b.0, b.1.as_ref())))
        .map(|(_, name)| name)
}
