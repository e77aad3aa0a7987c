//! What the outliner's search finds.

use levelsmith_runtime::rules::Context;
use levelsmith_runtime::schema::formula::Expr;
use levelsmith_runtime::schema::{Condition, EntityId};

use crate::ui::matches_search;
use crate::workspace::Tab;

pub enum Search<'a> {
    /// Parts of an id, or the whole name of a prefab or a component.
    Words(&'a str),
    /// Such as `Health.max > 50`.
    Value(Condition),
}

impl<'a> Search<'a> {
    pub fn new(text: &'a str, tab: &Tab) -> Self {
        let is_field = |word: &str| {
            word.split_once('.').is_some_and(|it| tab.level().registry().find(it.0).is_some())
        };
        let of_self =
            |word: &str| if is_field(word) { format!("self.{word}") } else { word.to_owned() };
        let formula = Vec::from_iter(text.split(' ').map(of_self)).join(" ");
        let has_field = |it: &Condition| {
            formula != text && it.parts().iter().any(|it| matches!(it, Expr::Field(..)))
        };
        formula.parse().ok().filter(has_field).map_or(Self::Words(text), Self::Value)
    }

    pub fn finds(&self, tab: &Tab, id: &EntityId) -> bool {
        let world = tab.world();
        let is_named = |word: &str| {
            let has_component = |name: &str| {
                world.value(&levelsmith_runtime::scene::FieldPath::new(id, name)).is_some()
            };
            let prefab = || {
                tab.level()
                    .project
                    .has(levelsmith_runtime::schema::AssetKind::Prefab, word)
                    .then(|| tab.level().blueprint(id)?.prefab)
            };
            matches_search(id, word)
                || world.registry().find(word).is_some_and(|info| has_component(info.name()))
                || prefab().flatten().is_some_and(|name| *name == *word)
        };
        match self {
            Self::Words(words) => words.split_whitespace().all(is_named),
            Self::Value(condition) => Context::new(world).of(id, "").holds(condition),
        }
    }
}
