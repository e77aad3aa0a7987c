//! Charging, and the effects that show it.

use levelsmith_runtime::gameplay::events::Charged;

use super::*;

const CHARGE: &str = r#""Charge": ()"#;

fn child(id: &str, components: &str) -> String {
    at(id, (12, 0), &format!(r#""Parent": (parent: "hero"), "Sprite": (opacity: 0), {components}"#))
}

fn opacity(game: &Game, id: &str) -> f32 {
    number(game, &format!("{id}.Sprite.opacity"))
}

#[test]
fn the_effect_shows_from_the_31st_held_tick_at_frame_0_until_release() {
    let mut game = game(&[
        player((0, 0), CHARGE),
        child("glow", r#""AnimatedSprite": (frames_per_second: 60)"#),
    ]);
    run(&mut game, 30, &shooting());
    assert_eq!((number(&game, "hero.Charge.charge_time"), opacity(&game, "glow")), (0.5, 0.0));
    for frame in [0.0, 1.0] {
        run(&mut game, 1, &shooting());
        assert_eq!(
            (opacity(&game, "glow"), number(&game, "glow.AnimatedSprite.current_frame")),
            (1.0, frame)
        );
    }
    run(&mut game, 1, &Input::default());
    assert_eq!((number(&game, "hero.Charge.charge_time"), opacity(&game, "glow")), (0.0, 0.0));
}

#[test]
fn it_does_not_grow_while_the_primary_does_not_charge() {
    for (kind, time) in [("Handgun", 0.0), ("Sword", 0.0), ("Bow", 1.0)] {
        let hero = player((0, 0), r#""Charge": (), "EquippedWeapon": (primary_weapon: "it")"#);
        let mut game = game(&[hero, held("it", &format!("kind: {kind}"))]);
        run(&mut game, 60, &shooting());
        assert_eq!(number(&game, "hero.Charge.charge_time"), time, "{kind}");
    }
}

#[test]
fn with_none_marked_the_effect_is_the_first_child_that_is_no_weapon() {
    let children = child("gun", r#""Weapon": ()"#) + &child("first", "") + &child("second", "");
    let mut game = game(&[player((0, 0), CHARGE), children]);
    run(&mut game, 31, &shooting());
    assert_eq!(["gun", "first", "second"].map(|id| opacity(&game, id)), [0.0, 1.0, 0.0]);
}

#[test]
fn marked_effects_have_their_own_thresholds_fades_and_sounds() {
    let early = child("early", r#""ChargeEffect": (fade_in: 1, sound: "charge")"#);
    let late = child("late", r#""ChargeEffect": (threshold: 1)"#);
    let mut game = game(&[player((0, 0), CHARGE), child("hat", ""), early, late]);
    assert_eq!(ticks_of::<Charged>(&mut game, 31, Some(&shooting())), [31]);
    assert_eq!(
        game.world().cues().map(|cue| cue.sound.to_string()).collect::<Vec<_>>(),
        ["charge"]
    );
    run(&mut game, 29, &shooting());
    assert_eq!(["hat", "early", "late"].map(|id| opacity(&game, id)), [0.0, 0.5, 0.0]);
    assert_eq!(ticks_of::<Charged>(&mut game, 60, Some(&shooting())), [61]);
    assert_eq!(["hat", "early", "late"].map(|id| opacity(&game, id)), [0.0, 1.0, 1.0]);
}

#[test]
fn a_childs_transform_is_local_to_its_parents() {
    let mut game = game(&[player((100, 0), ""), child("glow", "")]);
    tweak(&mut game, "hero.Transform.rotation", "1.5707964");
    tweak(&mut game, "hero.Transform.scale", "2");
    run(&mut game, 5, &walking(1.0, 0.0));
    assert_near(position(&game, "glow"), (110.0, 24.0));
    assert_eq!(number(&game, "glow.Transform.position.x"), 12.0);
}
