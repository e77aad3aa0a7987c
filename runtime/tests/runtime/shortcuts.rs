//! Each shortcut that keeps large levels quick gives what the plain way gives.

use std::collections::BTreeMap;

use levelsmith_runtime::render::{
    Node, NodeSet, RenderSystem, SoftwareBackend, SpatialIndex, View,
};
use levelsmith_runtime::scene::Edit;
use levelsmith_runtime::sim::{Game, World};
use levelsmith_runtime::{Rect, Vec2};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::support::{game, path, set};

const FAMILY: &str = r#"
    "a": (components: {"Layer": (order: 1), "Transform": (), "TileLayer": (tilesets: ["dungeon"], cells: {"0,0": ["16 15"]})}),
    "b": (components: {"Transform": (), "Input": (), "Facing": (), "Sprite": (texture_name: "knight"), "Shadow": (), "OnLayer": (layer: "a")}),
    "c": (components: {"Transform": (), "Facing": (), "Weapon": (), "Sprite": (texture_name: "bow"), "Owner": (owner: "b")}),
    "d": (components: {"Transform": (position: (9, 9)), "Light": (), "Sprite": (texture_name: "orb"), "Parent": (parent: "c")}),
    "e": (components: {"Transform": (position: (64, 0)), "Input": (), "Sprite": (texture_name: "slime")}),
    "f": (components: {"Transform": (position: (0, 64))}),
    "g": (components: {"Transform": (), "Collider": (), "Sprite": (texture_name: "crate"), "Parent": (parent: "f")}),
"#;

const EVERYWHERE: Rect = Rect { min: Vec2::MIN, max: Vec2::MAX };

fn edit() -> impl Strategy<Value = Edit> {
    let id = || select(vec!["a", "b", "e", "f", "g"]);
    let values = select(vec![
        ("Transform.position", "(40, 0)"),
        ("Transform.position", "(0, -64)"),
        ("Transform.rotation", "1"),
        ("Facing.facing", "Left"),
        ("Input.aim_direction", "(0, 1)"),
        ("EquippedWeapon", "()"),
        ("Layer.visible", "false"),
        ("Layer.opacity", "0.5"),
        ("OnLayer.layer", r#""f""#),
        ("Sprite.opacity", "0.5"),
    ]);
    let components = select(vec!["Layer", "Input", "Parent", "Shadow", "Sprite", "Transform"]);
    prop_oneof![
        6 => (id(), values).prop_map(|(id, (field, ron))| set(&format!("{id}.{field}"), ron)),
        1 => id().prop_map(|id| set("c.Owner.owner", &format!("{id:?}"))),
        1 => select(vec!["a", "b", "e"]).prop_map(|id| set("g.Parent.parent", &format!("{id:?}"))),
        2 => (id(), components).prop_map(|(id, name)| Edit::RemoveComponent(path(&format!("{id}.{name}")))),
        1 => id().prop_map(|id| Edit::Remove(id.into())),
    ]
}

fn listed(nodes: &NodeSet) -> Vec<Node> {
    nodes.within(EVERYWHERE).map(|(_, node)| node.clone()).collect()
}

fn drawn_afresh(world: &World) -> NodeSet {
    let mut nodes = NodeSet::default();
    RenderSystem::default().update(world, &mut nodes);
    nodes
}

fn walls(world: &World) -> Vec<bool> {
    let spots = (-3..4).flat_map(|x| (-3..4).map(move |y| Vec2::new(x as f32, y as f32) * 21.0));
    spots.map(|at| world.has_wall_in(Rect::centered(at, Vec2::splat(16.0)))).collect()
}

fn rect() -> impl Strategy<Value = Rect> {
    let size = prop_oneof![0_f32..300.0, 0_f32..1e5, Just(256.0), Just(f32::INFINITY)];
    let corner = || prop_oneof![-2000_f32..2000.0, Just(-256.0), Just(1e30)];
    (corner(), corner(), size)
        .prop_map(|(x, y, size)| Rect { min: Vec2::new(x, y), max: Vec2::new(x, y) + size })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn edits_and_undos_reach_the_world_and_its_picture_as_a_new_spawn_would(
        steps in prop::collection::vec((edit(), any::<bool>()), 1..8),
    ) {
        let (mut game, mut system, mut nodes) = (game(FAMILY), RenderSystem::default(), NodeSet::default());
        system.update(game.world(), &mut nodes);
        let mut levels = vec![game.level().clone()];
        for (edit, _) in &steps {
            levels.extend(levels.last().unwrap().edited([edit]));
        }
        let there_and_back = levels.iter().chain(levels.iter().rev());
        for (level, (_, is_drawn)) in there_and_back.zip(steps.iter().cycle()) {
            let edition = game.world().edition();
            game.update(level.clone());
            let (world, fresh) = (game.world(), Game::new(level.clone()));
            prop_assert!(world.changes_since(edition).is_some());
            prop_assert_eq!(walls(world), walls(fresh.world()));
            let components = |world: &World| -> Vec<_> {
                let all = world.in_order::<()>().into_iter().flat_map(|entity| world.components(entity));
                all.map(|(_, fields)| fields).collect()
            };
            prop_assert_eq!(components(world), components(fresh.world()));
            if *is_drawn {
                system.update(world, &mut nodes);
                prop_assert_eq!(listed(&nodes), listed(&drawn_afresh(world)));
            }
        }
    }

    #[test]
    fn the_spatial_index_finds_what_a_scan_does(
        steps in prop::collection::vec((0..24_u8, prop::option::weighted(0.8, rect()), rect()), 1..60),
    ) {
        let (mut index, mut plain) = (SpatialIndex::default(), BTreeMap::new());
        for (key, bounds, area) in steps {
            plain.insert(key, bounds);
            match bounds {
                Some(bounds) => index.insert(key, bounds),
                None => index.remove(key),
            }
            let mut found: Vec<_> = index.near(area).collect();
            found.sort_unstable();
            let meets = |key: &u8| plain[key].is_some_and(|bounds| bounds.intersects(area));
            prop_assert_eq!(found, plain.keys().copied().filter(meets).collect::<Vec<_>>());
        }
    }
}

#[test]
fn an_edit_is_logged_with_what_follows_it_and_a_tick_is_not() {
    let mut game = game(FAMILY);
    let mut logged = |edit: Edit| {
        let edition = game.world().edition();
        game.update(game.level().edited([&edit]).unwrap());
        let changes = game.world().changes_since(edition).unwrap();
        let mut ids: Vec<_> =
            changes.entities.iter().map(|it| game.world().id(*it).to_string()).collect();
        ids.sort();
        (ids.concat(), changes.is_rearranged)
    };
    assert_eq!(logged(set("b.Transform.position", "(5, 5)")), ("bcd".into(), false));
    assert_eq!(logged(set("a.TileLayer.cells", r#"{"0,0": ["17"]}"#)), ("a".into(), false));
    assert_eq!(logged(set("a.Layer.order", "2")), ("abcd".into(), false));
    assert_eq!(logged(set("g.Parent.parent", r#""e""#)), ("g".into(), true));
    let edition = game.world().edition();
    game.step(None);
    assert!(game.world().changes_since(edition).is_none());
}

#[test]
fn only_good_numbers_and_flags_are_a_retuning() {
    let level = game(FAMILY).level().clone();
    let is_retuning = |from: &str, to: &str| {
        let text = level.scene.text().replacen(from, to, 1);
        let scene = levelsmith_runtime::scene::Scene::parse(text, &level.path).unwrap();
        level.with_scene(scene.following(&level.scene)).is_retuning_of(&level)
    };
    assert!(is_retuning("(64, 0)", "(65, 0), rotation: 2"));
    assert!(is_retuning("order: 1", "visible: false"));
    assert!(!is_retuning("(64, 0)", "(64, 0), scale: \"big\""));
    assert!(!is_retuning(r#"owner: "b""#, r#"owner: "nobody""#));
    assert!(!is_retuning(r#""Shadow": ()"#, r#""Parent": ()"#));
    assert!(!is_retuning(r#""f": ("#, r#""h": ("#));
}

/// Squares of 4 by 4 units in reds, 128 a row: one pixel each at a zoom of a quarter.
#[test]
fn the_overview_of_a_crowd_shows_each_node_and_follows_edits() {
    let square = |index: usize| {
        let (x, y, red) = (index % 128 * 4 + 2, index / 128 * 4 + 2, (index % 7) as f32 / 7.0);
        format!(
            r#""{index}": (components: {{"Transform": (position: ({x}, {y})), "Sprite": (render_size: (4, 4), tint: ({red}, 0, 0, 1))}}),"#
        )
    };
    let mut game = game(&(0..128 * 80).map(square).collect::<String>());
    let (mut system, mut nodes) = (RenderSystem::default(), NodeSet::default());
    let view = View { center: Vec2::new(256.0, 160.0), zoom: 0.25, size: Vec2::splat(200.0) };
    system.update(game.world(), &mut nodes);
    assert_eq!(nodes.overview(view), None, "everything has just changed");
    assert_eq!(nodes.overview(View { zoom: 1.0, ..view }), None);
    let before = nodes.overview(view).unwrap();

    game.update(game.level().edited([&set("5.Transform.position", "(302, 330)")]).unwrap());
    system.update(game.world(), &mut nodes);
    let after = nodes.overview(view).unwrap();
    assert_eq!(after.iter().filter(|quad| !before.contains(quad)).count(), 2);
    let mut plain = SoftwareBackend::default();
    RenderSystem::default().update(game.world(), &mut plain);
    let picture = plain.draw(Rect::between(Vec2::ZERO, Vec2::new(512.0, 336.0))).unwrap();
    for (x, y) in (2..512).step_by(4).flat_map(|x| (2..336).step_by(4).map(move |y| (x, y))) {
        let point = Vec2::new(x as f32, y as f32);
        let quad = after.iter().find(|quad| quad.contains(point)).unwrap();
        let pixel =
            quad.texture.as_ref().unwrap().pixel(quad.fraction_at(point) * quad.source.size());
        assert_eq!(pixel, picture.rgba()[((336 - y) * 512 + x) * 4..][..4], "at {point}");
    }
}

/// Squares of 8 by 8 units in the corners of pixels of 32 by 32.
#[test]
fn the_overview_shows_what_is_smaller_than_a_pixel_by_its_share() {
    let square = |index: usize| {
        let (x, y) = (index % 128 * 32 + 4, index / 128 * 32 + 4);
        format!(
            r#""{index}": (components: {{"Transform": (position: ({x}, {y})), "Sprite": (render_size: (8, 8))}}),"#
        )
    };
    let game = game(&(0..128 * 80).map(square).collect::<String>());
    let mut nodes = NodeSet::default();
    RenderSystem::default().update(game.world(), &mut nodes);
    let view = View { center: Vec2::new(2048.0, 1280.0), zoom: 0.04, size: Vec2::splat(200.0) };
    nodes.overview(view);
    let quads = nodes.overview(view).unwrap();
    let quad = quads.iter().find(|quad| quad.contains(Vec2::splat(100.0))).unwrap();
    assert_eq!(
        quad.texture.as_ref().unwrap().pixel(Vec2::splat(10.0)),
        [255, 255, 255, 256 / 16].map(|it: u32| it as u8)
    );
}

#[test]
fn in_play_what_is_visible_is_drawn_as_a_whole_update_would() {
    let sprite = |id: &str, x: i32, more: &str| {
        format!(
            r#""{id}": (components: {{"Transform": (position: ({x}, 0)), "Sprite": (texture_name: "gem"), {more}}}),"#
        )
    };
    let entities = [
        sprite("comet", -900, r#""Velocity": (linear: (600, 0))"#),
        sprite("tail", -20, r#""Parent": (parent: "comet")"#),
        sprite("gem", 700, r#""AnimatedSprite": ()"#),
        sprite("sky", 5000, r#""Layer": (parallax: (0, 0)), "AnimatedSprite": ()"#),
        sprite("doomed", 800, ""),
    ];
    let mut game = game(&entities.concat());
    let mut system = RenderSystem::default();
    let mut nodes = NodeSet::default();
    for tick in 0..200_u8 {
        game.step(None);
        if tick == 20 {
            game.world_mut().despawn_named("doomed");
        }
        let view = Rect::centered(Vec2::X * 5.0 * f32::from(tick), Vec2::splat(200.0));
        system.update_visible(game.world(), view, &mut nodes);
        let shown =
            |nodes: &NodeSet| Vec::from_iter(nodes.scrolled(view).map(|(_, node)| node.clone()));
        assert_eq!(shown(&nodes), shown(&drawn_afresh(game.world())), "tick {tick}");
    }
    system.update(game.world(), &mut nodes);
    assert_eq!(listed(&nodes), listed(&drawn_afresh(game.world())));
}

#[test]
fn a_roll_call_lists_who_came_and_went_in_that_world_alone() {
    let mut game = game(FAMILY);
    let call = game.world().roll_call();
    game.step(None);
    let world = game.world_mut();
    let gone = world.entity("f").unwrap();
    world.despawn(gone);
    let new = world.spawn("new", ());
    assert_eq!(Vec::from_iter(world.touched_since(call).unwrap()), [gone, new]);
    assert!(world.clone().touched_since(call).is_none());
    (0..5000).for_each(|_| world.touch(new));
    assert!(world.touched_since(call).is_none());
}

#[test]
fn a_throng_of_allies_still_hurts_its_foe_and_not_itself() {
    let slime = |index| {
        format!(
            r#""s{index}": (prefab: "slime", components: {{"Transform": (position: (40, 0))}}),"#
        )
    };
    let hero = r#""hero": (prefab: "knight", components: {"Unarmed": ()}),"#;
    let mut game = game(&(0..40).map(slime).chain([hero.into()]).collect::<String>());
    (0..120).for_each(|_| game.step(None));
    let is_hurt = |id: &str| {
        let [now, most] =
            ["current", "max"].map(|it| game.world().value(&path(&format!("{id}.Health.{it}"))));
        now != most
    };
    assert_eq!(["hero", "s0", "s39"].map(is_hurt), [true, false, false]);
}

#[test]
fn a_large_scene_is_read_and_checked_as_a_small_one_is() {
    let entry = |index: usize| {
        let value = if index == 25_000 { "-1" } else { "1" };
        format!(
            "    \"e{index}\": (components: {{\"Transform\": (scale: {value}), \"Velocity\": ()}}),\n"
        )
    };
    let text = format!("Scene(entities: {{\n{}}})", (0..30_000).map(entry).collect::<String>());
    let level = crate::support::level_of(&text);
    assert_eq!(level.scene.text(), text);
    let (game, problems) = Game::checked(level);
    let errors: Vec<_> = problems.iter().filter(|it| it.is_error()).map(|it| it.line).collect();
    assert_eq!((game.world().len(), errors), (30_000, vec![25_002]));
    let twice = text.replace("\"e29000\"", "\"e7\"");
    let refusal = levelsmith_runtime::scene::Scene::parse(twice, "a".as_ref()).unwrap_err();
    assert_eq!(refusal.first().line, 29_002);
}
