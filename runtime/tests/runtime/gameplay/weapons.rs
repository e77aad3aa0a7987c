//! Weapons as data: triggers, deliveries, ammunition and what a hit does.

use levelsmith_runtime::gameplay::Metrics;
use levelsmith_runtime::gameplay::events::{Died, Fired};

use super::*;

#[test]
fn a_sword_alone_reaches_40_over_120_degrees() {
    let speck = |id, position| at(id, position, r#""Collider": (size: (1, 1)), "Health": ()"#);
    let (near, far) = (speck("near", (39, 0)), speck("far", (42, 0)));
    // At 56 and at 65 degrees from the aim.
    let (inside, outside) = (speck("inside", (20, 30)), speck("outside", (14, -30)));
    let mut game =
        game(&[shooter("", "kind: Sword"), near, far, inside, outside, speck("behind", (-20, 0))]);
    idle(&mut game, 1);
    let hurt = ["near", "far", "inside", "outside", "behind"].map(|id| health(&game, id) < 100.0);
    assert_eq!((hurt, shots(&game).len()), ([true, false, true, false, false], 0));
}

#[test]
fn a_swing_knocks_back_but_not_through_walls() {
    let foe = at("foe", (30, 0), r#""Collider": (), "Health": (), "Velocity": ()"#);
    let sword = shooter("", "kind: Sword, knockback: 24, cool_down_interval: 9");
    let mut open = game(&[sword.clone(), foe.clone()]);
    let mut backed = game(&[sword.clone(), foe.clone(), wall("wall", (49, 0), (2, 99))]);
    let mut covered = game(&[sword, foe, wall("wall", (12, 0), (2, 99))]);
    [&mut open, &mut backed, &mut covered].into_iter().for_each(|game| idle(game, 30));
    assert_near(position(&open, "foe"), (54.0, 0.0));
    assert_near(position(&backed, "foe"), (40.0, 0.0));
    assert_eq!(health(&covered, "foe"), 100.0);
}

#[test]
fn a_bow_fires_on_release_and_harder_for_a_longer_charge() {
    let bow = held("bow", "kind: Bow, damage: 10, full_charge_time: 1, charged_damage: 3");
    for (ticks, damage) in [(30, 20.0), (60, 30.0), (200, 30.0)] {
        let mut game = game(&[player((0, 0), ""), bow.clone(), target("foe", (60, 0))]);
        assert_eq!(ticks_of::<Fired>(&mut game, ticks, Some(&shooting())), [0; 0]);
        assert_eq!(ticks_of::<Fired>(&mut game, 30, Some(&Input::default())), [ticks + 1]);
        assert_eq!(health(&game, "foe"), 100.0 - damage);
    }
}

#[test]
fn a_press_trigger_fires_once_for_each_press() {
    let mut game = game(&[player((0, 0), ""), held("gun", "trigger: Press")]);
    assert_eq!(ticks_of::<Fired>(&mut game, 40, Some(&shooting())), [1]);
    run(&mut game, 1, &Input::default());
    assert_eq!(ticks_of::<Fired>(&mut game, 40, Some(&shooting())), [42]);
}

#[test]
fn a_shotgun_fans_out_within_its_spread_and_the_same_way_every_run() {
    let angles = || {
        let mut game = game(&[shooter("", "projectile_count: 6, spread: 30")]);
        idle(&mut game, 1);
        let angle = |id: &String| number(&game, &format!("{id}.Transform.rotation")).to_degrees();
        shots(&game).iter().map(angle).collect::<Vec<_>>()
    };
    let fan = angles();
    assert_eq!((fan.len(), &fan), (6, &angles()));
    assert!(fan.iter().all(|angle| angle.abs() <= 15.0) && fan[5] - fan[0] >= 20.0, "{fan:?}");
}

#[test]
fn a_piercing_shot_hits_each_target_once() {
    let row = [50, 80, 110, 140].map(|x| target(&format!("foe{x}"), (x, 0))).concat();
    let mut game = game(&[shooter("", "pierce: 2, cool_down_interval: 9"), row]);
    idle(&mut game, 60);
    assert_eq!(
        ["foe50", "foe80", "foe110", "foe140"].map(|id| health(&game, id)),
        [90.0, 90.0, 90.0, 100.0]
    );
}

#[test]
fn an_empty_magazine_reloads_from_the_reserve_until_that_is_empty() {
    let mut game = game(&[shooter("", "magazine: 2, reserve: 1, reload_time: 0.5")]);
    // The reload starts on the tick after the second shot, and takes 30.
    assert_eq!(ticks_of::<Fired>(&mut game, 200, None), [1, 13, 44]);
    assert!(remarks(&game, "gun", "Weapon").contains("out of ammunition"));
}

#[test]
fn shots_pass_through_allies_and_hurt_the_rest() {
    let member = |id, x, team| {
        at(id, (x, 0), &format!(r#""Collider": (), "Health": (), "Team": (name: "{team}")"#))
    };
    let gun = shooter(r#""Team": (name: "red")"#, "pierce: 1, cool_down_interval: 9");
    let mut game = game(&[
        gun,
        member("ally", 40, "red"),
        member("foe", 80, "blue"),
        target("crate", (120, 0)),
    ]);
    idle(&mut game, 60);
    assert_eq!(["ally", "foe", "crate"].map(|id| health(&game, id)), [100.0, 90.0, 90.0]);
}

#[test]
fn a_kill_drops_loot_and_counts_in_the_metrics() {
    let loot = r#""Drops": (items: [(prefab: "key"), (prefab: "ammo", chance: 0)])"#;
    let foe = at("foe", (18, 0), &format!(r#""Collider": (), "Health": (current: 30), {loot}"#));
    let mut game = game(&[shooter(r#""Mana": (current: 40)"#, ""), foe]);
    assert_eq!(ticks_of::<Died>(&mut game, 60, None), [25]);
    let world = game.world();
    let ids: Vec<_> =
        world.in_order::<()>().into_iter().map(|it| world.id(it).to_string()).collect();
    assert_eq!(
        ["key#", "ammo#"].map(|stem| ids.iter().any(|id| id.starts_with(stem))),
        [true, false]
    );
    // Four shots, of which the last comes after the 25 ticks with a foe. Mana is gone after tick 37.
    let it: Metrics = world.resource();
    assert_eq!((it.shots_fired, it.accuracy, it.damage_per_second), (4, 1.0, 30.0 * 60.0 / 25.0));
    assert_eq!((it.time_to_kill, it.time_out_of_mana), (24.0 / 60.0, 23.0 / 60.0));
}

#[test]
fn absurd_numbers_neither_panic_nor_hang() {
    let weapon =
        "projectile_speed: 3e38, range: 3e38, knockback: 3e38, projectile_size: 3e38, damage: 0";
    let giant = r#""Collider": (size: (3e38, 3e38), shape: Circle), "Health": (), "Velocity": (linear: (3e38, -3e38))"#;
    let hunter = placed(
        "slime",
        "slime",
        (2_000_000_000, 5),
        r#""Enemy": (hearing: 3e38), "Movement": (speed: 3e38)"#,
    );
    let mut game = game(&[
        shooter(r#""Player": ()"#, weapon),
        at("giant", (9, 9), giant),
        hunter,
        wall("wall", (99, 0), (9, 2_000_000_000)),
    ]);
    tweak(&mut game, "hero.Input.aim_direction", "(3e38, 3e38)");
    assert_eq!(ticks_of::<Fired>(&mut game, 30, None), [1, 13, 25]);
}

#[test]
fn a_crowd_of_shots_flies_and_hits_as_a_few_do() {
    // At 5 px a tick, a volley reaches the target's near side, 52 px away, on its 11th.
    let gun = "projectile_count: 1000, cool_down_interval: 0, muzzle: 0, damage: 1, pierce: 1, range: 150";
    let target = at("dummy", (60, 0), r#""Collider": (), "Health": (current: 50000)"#);
    let mut game = game(&[shooter("", gun), target]);
    idle(&mut game, 32);
    assert_eq!(health(&game, "dummy"), 50_000.0 - 22_000.0);
    let flying = shots(&game);
    assert_eq!(flying.len(), 29_000);
    for (shot, age) in flying.iter().step_by(1000).zip((1..30).rev()) {
        assert_near(position(&game, shot), (5.0 * age as f32, 0.0));
    }
}
