//! A game on the runtime alone: its queries, its warnings and its state.

use std::sync::Arc;

use levelsmith_runtime::basics::collision::Convex;
use levelsmith_runtime::files::Memory;
use levelsmith_runtime::project::Project;
use levelsmith_runtime::schema::{AssetKind, Component, Field, Registry, SchemaFile};
use levelsmith_runtime::sim::Game;
use levelsmith_runtime::{Rect, Vec2};

use crate::support::{game, live};

#[derive(Component, Clone, Default)]
struct Purse {
    coins: u32,
    size: u32,
}

#[derive(Field, Clone, Default)]
struct Score {
    points: u32,
}

fn start(files: &[(&str, &str)]) -> Game {
    let mut registry = Registry::standard();
    registry.component::<Purse>();
    let project =
        Arc::new(Project::of(Arc::new(Memory::from_iter(files.iter().copied())), registry));
    Game::checked(project.level(AssetKind::Scene, "a").unwrap()).0
}

#[test]
fn rays_sweeps_and_overlaps_meet_colliders_and_tiles() {
    let game = game(
        r#""box": (components: {"Transform": (position: (-50, -8)), "Collider": (size: (20, 20))}),
        "t": (components: {"TileLayer": (tilesets: ["meadow"], cells: {"0,0": ["0"]})})"#,
    );
    let world = game.world();
    let entity = world.entity("box");
    let [from, to] = [-100.0, 100.0].map(|x| Vec2::new(x, -8.0));
    let hit = world.cast_ray(from, to, |_| true).unwrap();
    assert_eq!(
        (hit.entity, hit.point.round(), hit.normal),
        (entity, Vec2::new(-60.0, -8.0), Vec2::NEG_X)
    );
    let hit = world.cast_ray(from, to, |_| false).unwrap();
    assert_eq!((hit.entity, hit.point.x.round()), (None, 0.0));
    let ball = Convex::Circle { center: from, radius: 5.0 };
    assert_eq!(world.sweep(&ball, to - from, |_| true).unwrap().point.x.round(), -65.0);
    assert_eq!(world.sweep(&ball, Vec2::Y * 99.0, |_| true), None);
    let square = |x: f32| Convex::Box(Rect::centered(Vec2::new(x, -8.0), Vec2::splat(10.0)));
    assert_eq!(
        [-64.0, -65.0].map(|x| world.overlaps(&square(x))),
        [Vec::from_iter(entity), Vec::new()]
    );
}

#[test]
fn the_game_hears_of_warnings_and_of_a_bad_prefab_that_it_spawns() {
    let mut game = start(&[
        ("a.scene.ron", r#"Scene(entities: {"a": (components: {"Purse": (coin: 1)})})"#),
        ("bad.prefab.ron", r#"Prefab(entities: {"b": (components: {"Purse": (coins: -1)})})"#),
    ]);
    let says =
        |game: &Game, words: &str| game.problems().iter().any(|it| it.to_string().contains(words));
    assert!(says(&game, "`coin`") && !says(&game, "bad.prefab.ron"));
    game.world_mut().spawn_prefab(&"bad".into());
    game.world_mut().spawn_prefab(&"none".into());
    assert!(says(&game, "bad.prefab.ron") && says(&game, "no prefab `none`"));
}

#[test]
fn an_instance_despawns_whole() {
    let mut game = game("");
    let world = game.world_mut();
    let knight = world.spawn_prefab(&"knight".into()).unwrap();
    assert_eq!(world.len(), 3);
    world.despawn(knight);
    assert!(world.is_empty());
}

#[test]
fn own_state_crosses_an_exit_and_the_next_scene_keeps_what_it_says() {
    let scene = |size: u32| {
        format!(
            r#"Scene(entities: {{"hero": (prefab: "knight", components: {{"Purse": (size: {size})}})}})"#
        )
    };
    let mut game = start(&[("a.scene.ron", &scene(1)), ("b.scene.ron", &scene(2))]);
    game.step(None);
    let world = game.world_mut();
    world.get_mut::<Purse>(world.entity("hero").unwrap()).unwrap().coins = 7;
    world.change_resource(|score: &mut Score| score.points = 30);
    game.enter("b").unwrap();
    assert_eq!(live(&game, "hero.Purse"), "(coins: 7, size: 2)");
    assert_eq!(game.world().resource::<Score>().points, 30);
}

#[test]
fn a_game_writes_its_schema_file_only_when_that_changes_and_never_over_anothers() {
    let folder = tempfile::tempdir().unwrap();
    let schema = start(&[("a.scene.ron", "Scene()")]).level().registry().own_schema();
    assert_eq!([(); 2].map(|()| schema.write_to(folder.path()).unwrap()), [true, false]);
    assert!(SchemaFile::default().write_to(folder.path()).unwrap());
    std::fs::write(folder.path().join(SchemaFile::GAME), "Schema()").unwrap();
    assert!(schema.write_to(folder.path()).is_err());
}

#[cfg(feature = "attach")]
#[test]
fn attach_outlives_going_back_to_a_snapshot() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = game("");
    game.allow_attach_in(folder.path()).unwrap();
    let snapshot = game.clone();
    assert!(!snapshot.allows_attach());
    game = snapshot;
    assert!(game.allows_attach());
    assert_eq!(levelsmith_runtime::attach::Announcement::all_in(folder.path()).len(), 1);
}
