//! How the state of play is drawn.

use levelsmith_runtime::Rect;
use levelsmith_runtime::render::{NodeId, NodeSet, Quad, RenderSystem};

use super::*;

fn nodes(game: &Game) -> NodeSet {
    let mut nodes = NodeSet::default();
    RenderSystem::default().update(game.world(), &mut nodes);
    nodes
}

fn quad(game: &Game, id: &str) -> Option<Quad> {
    Some(nodes(game).get(NodeId::sprite(game.world().entity(id)?))?.quads[0].clone())
}

fn is_mirrored(game: &Game, id: &str) -> bool {
    let [top_left, top_right, _, bottom_left] = quad(game, id).unwrap().corners;
    (top_right - top_left).perp_dot(bottom_left - top_left) > 0.0
}

#[test]
fn a_sprite_flips_by_facing_else_by_velocity_else_as_before() {
    let moving = r#""Sprite": (texture_name: "knight"), "Velocity": (linear: (-5, 0))"#;
    let mut game = game(&[
        at("free", (0, 0), moving),
        at("faced", (0, 0), &format!(r#"{moving}, "Facing": ()"#)),
    ]);
    idle(&mut game, 1);
    assert_eq!([is_mirrored(&game, "free"), is_mirrored(&game, "faced")], [true, false]);
    tweak(&mut game, "free.Velocity.linear", "(0, 5)");
    idle(&mut game, 1);
    assert!(is_mirrored(&game, "free"));
}

#[test]
fn a_projectile_turns_does_not_flip_and_is_at_height_5() {
    let mut game = game(&[shooter("", "")]);
    tweak(&mut game, "hero.Input.aim_direction", "(-1, 0)");
    idle(&mut game, 2);
    let shot = &shots(&game)[0];
    assert!(!is_mirrored(&game, shot));
    assert_eq!(number(&game, &format!("{shot}.Transform.rotation")), std::f32::consts::PI);
    assert_eq!(number(&game, &format!("{shot}.Sprite.z_position")), 5.0);
}

#[test]
fn only_the_primary_weapon_is_shown() {
    let hero = player((0, 0), r#""EquippedWeapon": (primary_weapon: "a", secondary_weapon: "b")"#);
    let mut game = game(&[hero, held("a", ""), held("b", "")]);
    assert_eq!(["a", "b"].map(|id| quad(&game, id).is_some()), [true, false]);
    run(&mut game, 1, &input(|it| it.switch_weapon = true));
    assert_eq!(["a", "b"].map(|id| quad(&game, id).is_some()), [false, true]);
}

#[test]
fn an_animation_steps_through_its_sheet_and_on_to_the_next_row() {
    let sprite = r#""Sprite": (texture_name: "dungeon_tiles", region: (x: 96, y: 0, width: 16, height: 16))"#;
    let mut game = game(&[at(
        "it",
        (0, 0),
        &format!(r#"{sprite}, "AnimatedSprite": (frame_count: 3, frames_per_second: 6)"#),
    )]);
    for corner in [(112.0, 0.0), (0.0, 16.0), (96.0, 0.0)] {
        idle(&mut game, 10);
        assert_near(quad(&game, "it").unwrap().source.min, corner);
    }
}

#[test]
fn a_hit_flashes_and_throws_sparks_that_pass() {
    let mut game =
        game(&[shooter("", "cool_down_interval: 9"), placed("dummy", "dummy", (20, 0), "")]);
    let count =
        |game: &Game| nodes(game).within(Rect::centered(Vec2::ZERO, Vec2::splat(999.0))).count();
    let (calm, color) = (count(&game), quad(&game, "dummy").unwrap().color);
    idle(&mut game, 2);
    assert!(count(&game) > calm && quad(&game, "dummy").unwrap().color != color);
    idle(&mut game, 40);
    assert_eq!((count(&game), quad(&game, "dummy").unwrap().color), (calm, color));
}

#[test]
fn a_trigger_darkens_a_plate_and_not_a_character() {
    let npc =
        at("npc", (0, 0), r#""Sprite": (texture_name: "knight"), "Trigger": (message: "Hello")"#);
    let mut game = game(&[player((0, 0), ""), npc, placed("plate", "plate", (0, 0), "")]);
    idle(&mut game, 1);
    assert_eq!(["npc", "plate"].map(|id| quad(&game, id).unwrap().color.0[0]), [1.0, 0.5]);
}

#[test]
fn a_muzzle_flash_does_not_show_through_a_wall() {
    for (x, shows) in [(4, false), (14, false), (60, true)] {
        let mut game = game(&[shooter("", "muzzle_flash: 6"), wall("wall", (x, 0), (2, 99))]);
        idle(&mut game, 1);
        let nodes = nodes(&game);
        let mut all = nodes.within(Rect::centered(Vec2::ZERO, Vec2::splat(999.0)));
        assert_eq!(all.any(|(_, node)| node.quads[0].is_additive), shows, "{x}");
    }
}

#[test]
fn art_that_points_up_follows_the_aim_once_its_prefab_is_turned() {
    let prefab = r#"Prefab(entities: {"it": (components: {"Transform": (rotation: -1.5707964),
        "Facing": (), "Weapon": (), "Sprite": (render_size: (2, 10))})})"#;
    let in_hand = placed("bow", "gun", (0, 0), r#""Owner": (owner: "hero")"#);
    // How it lay on the floor does not count.
    let on_floor = r#""gun": (prefab: "bow", components: {"Transform": (rotation: 0.7)}),"#;
    for gun in [in_hand, on_floor.to_owned()] {
        let plain = game(&[player((0, 0), r#""Facing": ()"#), gun]);
        let level = crate::support::with_file(plain.level(), "prefabs/bow.prefab.ron", prefab);
        let mut game = Game::new(level);
        for aim in [(1.0, 0.0), (0.6, 0.8), (-1.0, 0.0), (-0.6, -0.8)] {
            run(&mut game, 2, &input(|it| (it.aim_direction, it.pick_up) = (aim.into(), true)));
            let [top_left, _, _, bottom_left] = quad(&game, "gun").unwrap().corners;
            assert_near((top_left - bottom_left) / 10.0, aim);
        }
    }
}
