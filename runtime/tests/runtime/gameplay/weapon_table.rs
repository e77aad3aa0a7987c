//! Each step of the weapon system.

use levelsmith_runtime::gameplay::events::Fired;
use levelsmith_runtime::gameplay::{Weapon, WeaponKind, priority};
use proptest::prelude::*;

use super::*;
use crate::support::live;

fn fired(game: &mut Game, ticks: u64) -> Vec<u64> {
    ticks_of::<Fired>(game, ticks, None)
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn random_weapons_follow_the_formulas(
        (x, y) in (-500..500, -500..500),
        (offset_x, offset_y) in (-40_i16..40, -40_i16..40),
        (aim_x, aim_y) in prop_oneof![4 => (-9_f32..9.0, -9_f32..9.0), 1 => (-7e-4_f32..7e-4, -7e-4_f32..7e-4)],
        facing in prop::option::of(prop::sample::select(&["Left", "Right"][..])),
        (hundredths, quarters) in (0_u32..60, 1_u32..12),
        (mana, cost) in (prop::option::of(0_u32..100), 0_u32..30),
    ) {
        let (interval, speed) = (f64::from(hundredths) / 100.0, f64::from(quarters) / 4.0);
        let mut hero = format!(r#""Input": (aim_direction: ({aim_x:?}, {aim_y:?}), is_shooting: true),"#);
        hero.extend(facing.map(|side| format!(r#""Facing": (facing: {side}),"#)));
        hero.extend(mana.map(|mana| format!(r#""Mana": (current: {mana}),"#)));
        let gun = format!(
            r#""Facing": (), "Owner": (owner: "hero", offset: ({offset_x}, {offset_y})),
            "Weapon": (cool_down_interval: {interval}, attack_speed: {speed}, mana_cost: {cost})"#
        );
        let mut game = game(&[at("hero", (x, y), &hero), at("gun", (0, 0), &gun)]);

        let (is_left, aim) = (facing == Some("Left"), Vec2::new(aim_x, aim_y));
        let sign = if is_left { -1.0 } else { 1.0 };
        let hand = (x as f32 + sign * f32::from(offset_x), y as f32 + f32::from(offset_y));
        assert_near(position(&game, "gun"), hand);
        let (rotation, direction) = match (aim.length() < 0.001, is_left) {
            (true, _) => (0.0, Vec2::new(sign, 0.0)),
            (false, false) => (libm::atan2f(aim_y, aim_x), aim.normalize()),
            (false, true) => (-libm::atan2f(aim_y, -aim_x), aim.normalize()),
        };
        let gap = ((60.0 * interval / speed - 0.001).ceil() as usize).max(1);
        let affordable = mana.and_then(|mana| mana.checked_div(cost)).unwrap_or(u32::MAX);
        let expected: Vec<u64> = (1..=90).step_by(gap).take(affordable as usize).collect();

        let mut first = game.clone();
        first.step(None);
        for event in first.world().events().iter().filter_map(|event| event.read::<Fired>()) {
            assert_near(event.direction, direction.into());
        }
        prop_assert_eq!(&fired(&mut game, 90), &expected);
        assert_near(position(&game, "gun"), hand);
        prop_assert!((number(&game, "gun.Transform.rotation") - rotation).abs() < 1e-5);
        prop_assert_eq!(live(&game, "gun.Facing.facing"), facing.unwrap_or("Right"));
        if let Some(mana) = mana {
            prop_assert_eq!(number(&game, "hero.Mana.current"), (mana - cost * expected.len() as u32) as f32);
        }
    }
}

#[test]
fn systems_run_in_the_stated_order() {
    use priority::*;
    let stated = [INPUT, AI, MOVEMENT, COLLISION, WEAPON, PROJECTILE, CAMERA, RENDER];
    assert_eq!(stated, [10, 15, 20, 30, 50, 60, 90, 100]);
    // The weapon is where its owner went on this very tick.
    let mut game = game(&[player((0, 0), ""), held("gun", "")]);
    run(&mut game, 1, &walking(1.0, 0.0));
    assert_near(position(&game, "gun"), (2.0, 0.0));
}

#[test]
fn an_owner_without_input_or_transform_is_skipped_and_the_inspector_says_why() {
    let without_transform = r#""hero": (components: {"Input": (is_shooting: true)}),"#.to_owned();
    for (hero, cause) in
        [(at("hero", (50, 0), ""), "no Input"), (without_transform, "no Transform")]
    {
        let mut game = game(&[hero, held("gun", "")]);
        assert_eq!(fired(&mut game, 5), [0; 0]);
        assert_near(position(&game, "gun"), (0.0, 0.0));
        assert!(remarks(&game, "gun", "Weapon").contains(&format!("`hero` has {cause}")));
    }
}

#[test]
fn a_cooldown_is_a_minimum_in_whole_ticks() {
    for interval in ["0.2", "0.19"] {
        let mut game = game(&[shooter("", &format!("cool_down_interval: {interval}"))]);
        assert_eq!(fired(&mut game, 30), [1, 13, 25]);
        assert_eq!(live(&game, "gun.Weapon.last_fired_at"), "Some(25)");
        let remarks = remarks(&game, "gun", "Weapon");
        assert!(
            remarks.starts_with("5 shots a second") && remarks.contains("Cooling down"),
            "{remarks}"
        );
    }
}

#[test]
fn an_edit_acts_on_the_next_tick() {
    let mut game = game(&[shooter("", "")]);
    idle(&mut game, 6);
    tweak(&mut game, "gun.Weapon.cool_down_interval", "0.1");
    assert_eq!(fired(&mut game, 12), [7, 13]);
}

#[test]
fn a_refused_shot_starts_no_cooldown() {
    // One mana a tick makes 10 on tick 5.
    let mut game = game(&[shooter(r#""Mana": (current: 5, regen: 60)"#, "")]);
    assert!(remarks(&game, "gun", "Weapon").contains("Too little mana"));
    assert_eq!(fired(&mut game, 20), [5, 17]);
}

#[test]
fn only_the_primary_fires_unless_nothing_is_equipped() {
    let equipped = r#""EquippedWeapon": (primary_weapon: "gun", secondary_weapon: "spare")"#;
    let mut choosy = game(&[shooter(equipped, ""), held("spare", "")]);
    assert_eq!(fired(&mut choosy, 1), [1]);
    assert_eq!(live(&choosy, "spare.Weapon.last_fired_at"), "None");
    assert!(remarks(&choosy, "spare", "Weapon").contains("not the primary"));
    assert_eq!(fired(&mut game(&[shooter("", ""), held("spare", "")]), 1), [1, 1]);
}

#[test]
fn a_projectile_flies_400_at_300_a_second_from_the_muzzle() {
    let mut game = game(&[shooter("", "cool_down_interval: 9, muzzle: 8")]);
    idle(&mut game, 60);
    assert_near(position(&game, &shots(&game)[0]), (308.0, 0.0));
    idle(&mut game, 19);
    assert_eq!(shots(&game).len(), 1);
    idle(&mut game, 1);
    assert_eq!(shots(&game).len(), 0);
}

#[test]
fn a_wall_between_the_owner_and_the_muzzle_stops_the_shot() {
    let mut game =
        game(&[shooter("", "muzzle: 30"), wall("wall", (12, 0), (2, 50)), target("foe", (60, 0))]);
    assert_eq!(fired(&mut game, 30).len(), 3);
    assert_eq!((health(&game, "foe"), shots(&game).len()), (100.0, 0));
}

#[test]
fn no_speed_tunnels() {
    let fast = shooter("", "projectile_speed: 1e9, range: 1e6, cool_down_interval: 9");
    let mut open = game(&[fast.clone(), target("foe", (9000, 0))]);
    let mut walled = game(&[fast, wall("wall", (5000, 0), (0, 50)), target("foe", (9000, 0))]);
    idle(&mut open, 2);
    idle(&mut walled, 2);
    assert_eq!((health(&open, "foe"), health(&walled, "foe")), (90.0, 100.0));
}

#[test]
fn a_shot_does_not_slip_through_the_seam_of_two_walls() {
    let walls = wall("upper", (50, 8), (16, 16)) + &wall("lower", (50, -8), (16, 16));
    let mut game = game(&[shooter("", ""), walls, target("foe", (100, 0))]);
    idle(&mut game, 60);
    assert_eq!(health(&game, "foe"), 100.0);
}

#[test]
fn a_projectile_never_hits_its_shooter() {
    let mut game = game(&[shooter(r#""Collider": (size: (99, 99)), "Health": ()"#, "")]);
    idle(&mut game, 20);
    assert_eq!((health(&game, "hero"), shots(&game).len()), (100.0, 2));
}

#[test]
fn owner_places_a_weapon_that_also_has_a_parent() {
    let gun = r#""Facing": (), "Weapon": (), "Owner": (owner: "hero"), "Parent": (parent: "cart")"#;
    let game = game(&[player((100, 0), ""), at("cart", (7, 900), ""), at("gun", (0, 0), gun)]);
    assert_near(position(&game, "gun"), (120.0, -5.0));
}

#[test]
fn a_weapon_goes_or_drops_with_its_owner() {
    let hero = at("hero", (30, 0), r#""Input": (), "Health": (current: 0)"#);
    let mut game = game(&[hero, held("gun", ""), held("prize", "drops_on_death: true")]);
    idle(&mut game, 1);
    assert_eq!(["hero", "gun", "prize"].map(|id| exists(&game, id)), [false, false, true]);
    assert_eq!(live(&game, "prize.Owner"), "absent");
}

#[test]
fn a_player_faces_its_aim_else_its_movement_else_stays_and_others_stay_as_authored() {
    let turret = at("turret", (0, 99), r#""Facing": (), "Input": (aim_direction: (-1, 0))"#);
    let mut game = game(&[player((0, 0), r#""Facing": ()"#), turret]);
    let backwards = input(|it| (it.move_direction, it.aim_direction) = (Vec2::NEG_X, Vec2::X));
    for (input, side) in
        [(walking(-1.0, 0.0), "Left"), (Input::default(), "Left"), (backwards, "Right")]
    {
        game.step(Some(&input));
        assert_eq!(live(&game, "hero.Facing.facing"), side);
    }
    assert_eq!(live(&game, "turret.Facing.facing"), "Right");
    assert_eq!(live(&game, "turret.Input.aim_direction"), "(-1.0, 0.0)");
}

#[test]
fn code_makes_a_weapon_and_a_projectile_in_one_call_each() {
    let hero = at("hero", (9, 0), r#""Facing": (facing: Left), "Input": (is_shooting: true)"#);
    let mut game = game(&[hero, target("foe", (9, 50))]);
    let (world, handgun) = (game.world_mut(), Weapon::preset(WeaponKind::Handgun));
    let hero = world.entity("hero").unwrap();
    world.spawn_projectile(hero, &handgun, Vec2::new(9.0, 0.0), Vec2::Y);
    let gun = world.spawn_weapon(hero, handgun, Vec2::new(20.0, -5.0));
    assert_near(world.placement(gun).unwrap().position, (-11.0, -5.0));
    assert_eq!(fired(&mut game, 13), [1, 13]);
    assert_eq!(health(&game, "foe"), 90.0);
}

#[test]
fn the_stock_player_never_runs_dry() {
    for (interval, shots) in [("0.2", 150), ("0.1", 300)] {
        let gun = held("gun", &format!("cool_down_interval: {interval}"));
        let mut game = game(&[placed("knight", "hero", (0, 0), ""), gun]);
        assert_eq!(ticks_of::<Fired>(&mut game, 1800, Some(&shooting())).len(), shots);
    }
}
