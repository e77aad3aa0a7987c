//! The plug-ins that the stock editor has.

use crate::workspace::Plugins;
use crate::{dungeon, features};

impl Plugins {
    /// All that the stock editor has. What belongs to the built-in game is absent in a project
    /// that turns that game off.
    pub fn standard() -> Self {
        let mut plugins = Self::basic();
        dungeon::register(&mut plugins);
        plugins
    }

    /// The stock editor without anything of the built-in game, its sample and templates included.
    pub fn basic() -> Self {
        let mut plugins = Self::empty();
        features::register(&mut plugins);
        plugins
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn no_name_or_key_is_used_twice() {
        let plugins = Plugins::standard();
        let mut names = HashSet::new();
        let mut taken = HashSet::new();
        for (name, keys) in plugins.bindings() {
            assert!(names.insert(name), "{name} is there twice");
            assert!(keys.iter().all(|key| taken.insert(key)), "a key of {name} is taken");
        }
    }
}
