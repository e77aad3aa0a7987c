//! Switching, dropping and picking up weapons.

use levelsmith_runtime::gameplay::events::Fired;
use levelsmith_runtime::sim::Inputs;

use super::*;

const TWO: &str = r#""EquippedWeapon": (primary_weapon: "a", secondary_weapon: "b")"#;

fn slots(game: &Game) -> [String; 2] {
    let world = game.world();
    let weapons = world.weapons_of(world.player().unwrap());
    weapons.map(|weapon| weapon.map_or(String::new(), |weapon| world.id(weapon).to_string()))
}

#[test]
fn an_inputs_file_switches_drops_and_picks_up_once_for_each_press() {
    let text = "Inputs(version: 1, frames: [(tick: 1, switch_weapon: true), \
        (tick: 11, drop_weapon: true), (tick: 21), (tick: 22, drop_weapon: true), (tick: 31, pick_up: true)])";
    let (inputs, _) = Inputs::parse(text, "test.inputs.ron".as_ref()).unwrap();
    let mut game = game(&[player((0, 0), TWO), held("a", ""), held("b", "")]);
    // The last weapon is not dropped.
    for expected in [["b", "a"], ["a", ""], ["a", ""], ["b", "a"]] {
        (0..10).for_each(|_| game.step(Some(&inputs.at(game.world().tick() + 1))));
        assert_eq!(slots(&game), expected);
    }
}

#[test]
fn with_full_hands_a_pick_up_swaps_the_primary() {
    let floor = placed("bow", "near", (20, 0), "") + &placed("sword", "far", (200, 0), "");
    let mut game = game(&[player((0, 0), TWO), held("a", ""), held("b", ""), floor]);
    run(&mut game, 1, &input(|it| it.pick_up = true));
    assert_eq!(slots(&game), ["near", "b"]);
    run(&mut game, 30, &walking(0.0, 1.0));
    assert_near(position(&game, "a"), (0.0, 0.0));
    run(&mut game, 1, &input(|it| it.pick_up = true));
    assert_eq!(slots(&game), ["near", "b"]);
}

#[test]
fn switching_does_not_cheat_a_cooldown() {
    let slow = "cool_down_interval: 0.5";
    let mut game = game(&[player((0, 0), TWO), held("a", slow), held("b", slow)]);
    let mut fired = Vec::new();
    for tick in 1..=100 {
        let input = input(|it| (it.is_shooting, it.switch_weapon) = (true, tick % 2 == 0));
        fired.extend(ticks_of::<Fired>(&mut game, 1, Some(&input)));
    }
    assert_eq!(fired, [1, 31, 61, 91]);
}
