//! The keys of the game that is open, which may have actions of its own.

use levelsmith_runtime::sim::{Action, World};

/// What a key or a gesture does, in words.
pub struct Binding {
    pub action: String,
    pub keys: String,
}

impl Binding {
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

/// Whether the keys for weapons are worth a word: not in a game of its own whose player has none.
fn has_weapons(world: &World) -> bool {
    let is_armed = |player| world.weapons_of(player)[0].is_some();
    world.project().registry().actions().is_empty() || world.player().is_some_and(is_armed)
}

fn own_bindings(world: &World) -> impl Iterator<Item = Binding> {
    let actions = world.project().registry().actions().iter();
    actions.filter(|action| !action.keys.is_empty()).map(Binding::of)
}

/// All of the keys that play `world`.
pub fn game_bindings(world: &World) -> Vec<Binding> {
    let for_weapons = [
        Binding::new("Shoot", "Click or Space"),
        Binding::new("Switch weapons", "Q"),
        Binding::new("Pick up, drop", "E, X"),
        Binding::new("Reload", "R"),
    ];
    let for_weapons = for_weapons.into_iter().filter(|_| has_weapons(world));
    let walking = Binding::new("Move", "WASD or arrows");
    std::iter::once(walking).chain(own_bindings(world)).chain(for_weapons).collect()
}

/// The main keys that play `world`, in one line.
pub fn game_hint(world: &World) -> String {
    let own: String =
        own_bindings(world).map(|it| format!(" {}: {}.", it.action, it.keys)).collect();
    match has_weapons(world) {
        true => format!(
            "WASD moves, the mouse aims, a click shoots.{own} L latches the fire; right-click selects."
        ),
        false => format!("WASD or the arrows move.{own} Right-click selects."),
    }
}

#[cfg(test)]
mod tests {
    use levelsmith_runtime::project::Project;
    use levelsmith_runtime::schema::Registry;

    use super::*;

    #[test]
    fn a_game_without_weapons_is_told_by_its_own_actions() {
        let mut registry = Registry::standard();
        registry.action(Action::new("wall_jump", &["Space", "Up"]));
        let world = World::new(Project::new(None, registry).into());
        let hint = "WASD or the arrows move. Wall jump: Space, Up. Right-click selects.";
        assert_eq!(game_hint(&world), hint);
        let actions: Vec<_> = game_bindings(&world).into_iter().map(|it| it.action).collect();
        assert_eq!(actions, ["Move", "Wall jump"]);
    }
}
