//! What the editor tells a newcomer about the game that is open.

use levelsmith_runtime::crash::contain;
use levelsmith_runtime::sim::{Action, World};

use super::Plugins;
use crate::workspace::Workspace;

/// What a key or a gesture does, in words.
#[derive(Clone, Debug, PartialEq)]
pub struct Binding {
    /// Such as `Jump`.
    pub action: String,
    /// Such as `Space, Up`.
    pub keys: String,
}

impl Binding {
    /// `keys` do `action`.
    pub fn new(action: &str, keys: &str) -> Self {
        Self { action: action.to_owned(), keys: keys.to_owned() }
    }

    fn of(action: &Action) -> Self {
        let mut letters = action.name.chars();
        let first = letters.next().into_iter().flat_map(char::to_uppercase);
        let words: String = first.chain(letters).collect();
        Self { action: words.replace('_', " "), keys: action.keys.join(", ") }
    }
}

/// A game's own hints. Make one with `..Advice::default()`; the one that was added last counts.
#[derive(Clone, Copy)]
pub struct Advice {
    /// How to begin, shown in an empty scene.
    pub empty_scene: &'static str,
    /// What to try, shown in the inspector while nothing is selected.
    pub nothing_selected: &'static str,
    /// The keys that play a world, besides moving and the actions in its registry.
    pub keys: fn(&World) -> Vec<Binding>,
    /// The sentences for the main ones of those keys, shown in the status line during play.
    pub while_playing: fn(&World) -> &'static str,
    /// A figure of the running game, shown in the status line beside its tick.
    pub figure: fn(&World) -> Option<String>,
    /// Examples of what a test of a run can expect.
    pub expectations: &'static str,
}

impl Default for Advice {
    fn default() -> Self {
        Self {
            empty_scene: "Press R and drag to draw a room, pick a prefab to place it,\nand press F5 to play.",
            nothing_selected: "To tune something, select it, press F5 to play, then drag its values.",
            keys: |_| Vec::new(),
            while_playing: |_| "",
            figure: |_| None,
            expectations: "hero.Transform.position.x > 0 · hero is alive",
        }
    }
}

impl Plugins {
    /// Sets the game's hints.
    pub fn advice(&mut self, advice: Advice) {
        self.advice.add(advice, &self.conditions);
    }
}

impl Workspace {
    pub(crate) fn advice(&self) -> Advice {
        self.present(&self.plugins.advice).next_back().copied().unwrap_or_default()
    }
}

fn own_bindings(world: &World) -> impl Iterator<Item = Binding> {
    let actions = world.registry().actions().iter().copied().chain(world.passing_actions());
    actions.filter(|action| !action.keys.is_empty()).map(|action| Binding::of(&action))
}

impl Advice {
    /// All of the keys that play `world`.
    pub(crate) fn bindings(&self, world: &World) -> Vec<Binding> {
        let walking = Binding::new("Move", "WASD or arrows");
        std::iter::once(walking).chain(own_bindings(world)).chain((self.keys)(world)).collect()
    }

    pub(crate) fn figure(&self, world: &World) -> Option<String> {
        contain(|| (self.figure)(world)).unwrap_or_default()
    }

    /// The main keys that play `world`, in one line.
    pub(crate) fn playing_hint(&self, world: &World) -> String {
        let mut sentences = vec!["WASD or the arrows move.".to_owned()];
        sentences.extend(own_bindings(world).map(|it| format!("{}: {}.", it.action, it.keys)));
        let own = contain(|| (self.while_playing)(world)).unwrap_or_default();
        sentences.extend((!own.is_empty()).then(|| own.to_owned()));
        sentences.join(" ") + " Right-click selects."
    }
}

#[cfg(test)]
mod tests {
    use levelsmith_runtime::project::Project;
    use levelsmith_runtime::schema::Registry;

    use super::*;

    #[test]
    fn a_game_is_told_by_its_own_actions() {
        let mut registry = Registry::standard();
        registry.action(Action::new("wall_jump", &["Space", "Up"]));
        let world = World::new(Project::new(None, registry).into());
        let hint = "WASD or the arrows move. Wall jump: Space, Up. Right-click selects.";
        assert_eq!(Advice::default().playing_hint(&world), hint);
        let bindings = Advice::default().bindings(&world);
        let actions: Vec<_> = bindings.into_iter().map(|it| it.action).collect();
        assert_eq!(actions, ["Move", "Wall jump"]);
    }
}
