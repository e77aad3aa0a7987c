//! Turns any text into names for files and entities.

use std::collections::{HashMap, HashSet};

use levelsmith_runtime::project::Project;
use levelsmith_runtime::schema::{AssetKind, Registry};

const LONGEST: usize = 60;

/// An accent may be a character of its own, after its letter.
fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || !letter.is_ascii() && unicode_ident::is_xid_continue(letter)
}

/// The words in `text`, in lower case: `playerStart_2` has `player`, `start` and `2`.
pub fn words(text: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut previous = ' ';
    for letter in text.chars() {
        let starts_word = !is_in_word(previous)
            || previous.is_lowercase() && letter.is_uppercase()
            || previous.is_numeric() != letter.is_numeric();
        match words.last_mut() {
            _ if !is_in_word(letter) => {}
            Some(word) if !starts_word => word.extend(letter.to_lowercase()),
            _ => words.push(letter.to_lowercase().collect()),
        }
        previous = letter;
    }
    words
}

/// A name that any file system takes, and that a field's path needs no quotes for.
pub fn slug(text: &str, fallback: &str) -> String {
    let parts = text.split(|letter: char| !is_in_word(letter) && letter != '_');
    let slug = parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("-");
    let slug = &slug[..slug.floor_char_boundary(LONGEST)];
    let lower = slug.to_lowercase();
    let device = lower.trim_end_matches(|letter: char| letter.is_ascii_digit());
    match device {
        _ if slug.is_empty() => fallback.to_owned(),
        "con" | "prn" | "aux" | "nul" | "com" | "lpt" => format!("{slug}_"),
        _ => slug.to_owned(),
    }
}

/// What the id of a layer in `groups` starts with.
pub fn layer_slug(groups: &[String], name: &str) -> String {
    slug(&format!("{} {name}", groups.join(" ")), "layer")
}

/// `spawn point` gives `SpawnPoint`.
pub fn capitalized(text: &str) -> String {
    let capital = |part: &str| {
        let mut letters = part.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    text.split(|letter: char| !is_in_word(letter)).map(capital).collect()
}

/// Hands out names that differ by more than letter case, which some file systems ignore.
#[derive(Clone, Default)]
pub struct Unique {
    taken: HashSet<String>,
    built_in: HashSet<String>,
    /// The last number that was tried for each name.
    counts: HashMap<String, usize>,
}

impl Unique {
    /// Avoids the built-in assets of `kind`, which a project's own would hide.
    pub(crate) fn beside(kind: AssetKind) -> Self {
        let names = Project::new(None, Registry::standard()).names(kind).into_iter();
        Self { built_in: names.map(|name| name.to_lowercase()).collect(), ..Self::default() }
    }

    /// Avoids `names`.
    pub(crate) fn among(names: Vec<String>) -> Self {
        Self { taken: names.iter().map(|name| name.to_lowercase()).collect(), ..Self::default() }
    }

    /// `name`, or `name-2` and so on.
    pub(crate) fn claim(&mut self, name: &str) -> String {
        let is_built_in = self.built_in.contains(&name.to_lowercase());
        let name = &if is_built_in { format!("{name}-imported") } else { name.to_owned() };
        let mut candidate = name.clone();
        while !self.taken.insert(candidate.to_lowercase()) {
            let count = self.counts.entry(name.to_lowercase()).or_insert(1);
            *count += 1;
            candidate = format!("{name}-{count}");
        }
        candidate
    }
}
