//! Triggers, doors, keys and pickups.

use levelsmith_runtime::gameplay::Progress;
use levelsmith_runtime::gameplay::events::{Hit, Spawned};

use super::*;
use crate::support::live;

#[test]
fn a_door_opens_for_a_player_and_a_locked_one_only_with_its_key() {
    let lock = placed("locked_door", "lock", (100, 0), r#""Door": (key: "gold")"#);
    let scene = [
        player((0, 0), ""),
        placed("door", "door", (40, 0), ""),
        lock,
        placed("key", "iron", (70, 0), ""),
    ];
    for (key, end) in [((0, 99), 76.0), ((20, 0), 160.0)] {
        let mut game = game(&[scene.concat(), placed("key", "gold", key, "")]);
        run(&mut game, 80, &walking(1.0, 0.0));
        assert_near(position(&game, "hero"), (end, 0.0));
        assert_eq!(live(&game, "hero.Keyring.keys"), r#"["iron"]"#);
    }
}

#[test]
fn a_trigger_shuts_a_gate_and_starts_a_spawner_and_winning_opens_it_again() {
    let trigger = at(
        "trap",
        (40, 0),
        r#""Trigger": (size: (16, 16), activates: ["nest"], deactivates: ["gate"])"#,
    );
    let nest = at(
        "nest",
        (150, 0),
        r#""Spawner": (active: false, radius: 0, waves: [(prefab: "crate", count: 1)])"#,
    );
    let fight = at("fight", (0, 0), r#""Encounter": (foes: ["nest"], activates: ["gate"])"#);
    let gate = placed("gate", "gate", (0, 99), r#""Door": (open: true)"#);
    let mut game = game(&[player((0, 0), ""), held("gun", ""), trigger, nest, fight, gate]);
    // The player's edge meets the trigger's after 24, at 2 a tick.
    assert_eq!(ticks_of::<Spawned>(&mut game, 20, Some(&walking(1.0, 0.0))), [12]);
    assert_eq!(live(&game, "gate.Door.open"), "false");
    run(&mut game, 60, &shooting());
    assert_eq!(live(&game, "gate.Door.open"), "true");
}

#[test]
fn pickups_fill_up_to_the_most_and_stay_when_of_no_use() {
    let hero = player((0, 0), r#""Health": (current: 80), "Mana": (current: 10)"#);
    let items = [
        ("health_potion", "red"),
        ("health_potion", "spare"),
        ("mana_potion", "blue"),
        ("ammo", "box"),
    ];
    let items = items.map(|(prefab, id)| placed(prefab, id, (0, 0), "")).concat();
    let mut game = game(&[hero, held("gun", "magazine: 4, reserve: 1"), items]);
    idle(&mut game, 1);
    assert_eq!((health(&game, "hero"), number(&game, "hero.Mana.current")), (100.0, 60.0));
    assert_eq!(live(&game, "gun.Weapon.reserve"), "Some(9)");
    assert_eq!(
        ["red", "spare", "blue", "box"].map(|id| exists(&game, id)),
        [false, true, false, false]
    );
}

#[test]
fn a_hazard_hurts_at_its_interval_but_not_in_the_grace_time() {
    let spikes = at("spikes", (0, 0), r#""Hazard": (interval: 0.25, knockback: 0)"#);
    for (grace, hits) in [("0", &[1, 16, 31][..]), ("0.5", &[1, 31])] {
        let mut game =
            game(&[player((0, 0), &format!(r#""Health": (grace_time: {grace})"#)), spikes.clone()]);
        assert_eq!(ticks_of::<Hit>(&mut game, 40, None), hits);
    }
}

#[test]
fn the_notice_of_a_locked_door_goes_with_the_key_or_soon_after_the_player_leaves() {
    let message = |game: &Game| game.world().resource::<Progress>().message;
    for (key, ticks) in [((0, 0), 18), ((0, 999), 70)] {
        let door = placed("locked_door", "lock", (70, 0), "");
        let mut game = game(&[player((40, 0), ""), door, placed("key", "key", key, "")]);
        run(&mut game, 20, &walking(1.0, 0.0));
        run(&mut game, 6, &walking(-1.0, 0.0));
        assert_eq!(message(&game), "Locked. Find the key.");
        run(&mut game, ticks, &walking(-1.0, 0.0));
        assert_eq!(message(&game), "");
    }
}
