//! What the editor tells a newcomer about the built-in game.

use levelsmith::plugin::{Advice, Binding};
use levelsmith::runtime::gameplay::Metrics;
use levelsmith::runtime::sim::World;

pub const ADVICE: Advice = Advice {
    empty_scene: "With the Room tool (R), drag out a room. Press P to place a player,\nH to hand it a gun, and F5 to play.",
    nothing_selected: "To tune a weapon, select it, press F5 to play and L to latch the fire, then drag its values.",
    keys,
    while_playing,
    figure: shots,
    expectations: "boss is dead · player.Health.current > 0 · metrics.kills >= 3 · exited happens",
};

/// Whether the keys for weapons are worth a word: not in a game of its own whose player has none.
fn has_weapons(world: &World) -> bool {
    let is_armed = |player| world.weapons_of(player)[0].is_some();
    world.project().registry().actions().is_empty() || world.player().is_some_and(is_armed)
}

fn keys(world: &World) -> Vec<Binding> {
    if !has_weapons(world) {
        return Vec::new();
    }
    vec![
        Binding::new("Shoot", "Click or Space"),
        Binding::new("Switch weapons", "Q"),
        Binding::new("Use or pick up, drop", "E, X"),
        Binding::new("Reload", "R"),
    ]
}

fn while_playing(world: &World) -> &'static str {
    if has_weapons(world) { "A click shoots, and L latches the fire." } else { "" }
}

fn shots(world: &World) -> Option<String> {
    match world.resource::<Metrics>().shots_fired {
        0 => None,
        1 => Some("1 shot".into()),
        count => Some(format!("{count} shots")),
    }
}
