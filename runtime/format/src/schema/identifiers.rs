//! Makes names from other tools fit for scenes.

use foldhash::HashSet;

use super::Catalog;
use crate::names::{Name, is_identifier, is_name_character, letters};

/// Turns names from other tools, such as `max. speed`, into distinct names that scenes can hold.
/// Take one for the components, and one for each struct's fields or enum's variants.
#[derive(Clone, Debug, Default)]
pub struct Identifiers {
    taken: HashSet<Vec<u8>>,
}

impl Identifiers {
    /// For components: it avoids every name that means a component of `catalog`.
    pub fn beside(catalog: &Catalog) -> Self {
        let schemas = catalog.components().map(|info| info.schema());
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
        let mut name = stem.clone();
        let mut number = 1;
        while !self.taken.insert(letters(&name).collect()) {
            number += 1;
            name = format!("{stem}_{number}");
        }
        name.into()
    }
}
