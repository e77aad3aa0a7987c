use bevy_app::{FixedUpdate, Update};
use bevy_ecs::prelude::*;
use levelsmith_attach::{Announcement, Client, Request, Status};
use serde_json::{Value as Json, json};

use crate::game::*;

const HERO: &str = r#""hero": (components: {"Transform": (), "Player": (), "Health": (9), "Sprite": (texture_name: "crate")}), "dog": (components: {"Follows": ("hero")})"#;

/// What `ask` gives, which runs on another thread while the game goes on.
fn asking<T: Send>(game: &mut Game, ask: impl FnOnce(&mut Client) -> T + Send) -> T {
    let announced = Announcement::all_in(&game.announcements()).pop().expect("it is announced");
    std::thread::scope(|scope| {
        let tool = scope.spawn(|| ask(&mut Client::connect(&announced).expect("it answers")));
        game.until(|_| tool.is_finished());
        tool.join().expect("the tool has no fault")
    })
}

fn ask(game: &mut Game, request: Json) -> Json {
    let request: Request = serde_json::from_value(request).expect("a request");
    asking(game, |client| client.request(&request).expect("it is taken"))
}

#[test]
fn a_tool_sees_the_game_as_it_is_now() {
    let mut game = Game::with(HERO);
    game.walk("hero", [5.0, 6.0]);
    game.edit("hero").insert(Health(2.0));
    let spawned = game.app.world_mut().spawn(Health(1.0)).id();
    assert_eq!(
        ask(&mut game, json!({"request": "get", "field": "hero.Transform.position"})),
        json!([5.0, 6.0])
    );
    assert_eq!(ask(&mut game, json!({"request": "get", "field": "hero.Health.0"})), json!(2.0));
    assert_eq!(ask(&mut game, json!({"request": "get", "field": "dog.Follows.0"})), json!("hero"));
    assert_eq!(ask(&mut game, json!({"request": "resources"})), json!({"Score": {"0": 7}}));
    let living = ask(&mut game, json!({"request": "list", "component": "Health"}));
    assert_eq!(living[format!("entity#{}", spawned.index_u32())], json!(["Health"]));
}

#[test]
fn tweaks_reach_the_game_outlast_a_save_and_are_listed_to_keep() {
    let mut game = Game::with(HERO);
    for (field, ron) in [
        ("hero.Player.speed", "200"),
        ("hero.Sprite.flip_x", "true"),
        ("hero.Transform.position", "(7, 8)"),
        ("dog.Follows.0", "\"dog\""),
    ] {
        ask(&mut game, json!({"request": "set", "field": field, "ron": ron}));
    }
    game.save(&HERO.replace("(9)", "(8)"));
    assert_eq!(game.part::<Player>("hero").speed, 200.0);
    assert_eq!(
        ask(&mut game, json!({"request": "get", "field": "hero.Sprite.flip_x"})),
        json!(true)
    );
    #[cfg(feature = "draw")]
    assert!(game.part::<bevy_sprite::Sprite>("hero").flip_x);
    assert_eq!(game.position("hero"), [7.0, 8.0]);
    assert_eq!(*game.part::<Follows>("dog"), Follows(game.entity("dog")));
    let status: Status =
        asking(&mut game, |client| client.request(&Request::Status).expect("a status"));
    let speed = status.tweaks.iter().find(|it| it.field == "hero.Player.speed").expect("a tweak");
    assert_eq!((status.tweaks.len(), speed.replaced.as_deref()), (4, Some("80.0")));
    assert!(std::path::Path::new(&speed.scene).ends_with(SCENE));
}

#[derive(Resource, Default, Clone, Copy, Debug, PartialEq)]
struct Runs {
    update: u32,
    fixed: u32,
}

#[test]
fn a_pause_stops_both_schedules_and_a_step_runs_as_many_frames() {
    let mut game = Game::of(&[(SCENE, &scene(HERO))], |app| {
        app.init_resource::<Runs>()
            .insert_resource(bevy_time::Time::<bevy_time::Fixed>::from_duration(FRAME));
        app.add_systems(Update, |mut runs: ResMut<Runs>| runs.update += 1);
        app.add_systems(FixedUpdate, |mut runs: ResMut<Runs>| runs.fixed += 1);
    });
    let runs_after_a_while = |game: &mut Game| {
        (0..10).for_each(|_| game.app.update());
        *game.app.world().resource::<Runs>()
    };
    ask(&mut game, json!({"request": "pause", "keep": true}));
    let paused = runs_after_a_while(&mut game);
    assert_eq!(runs_after_a_while(&mut game), paused);
    ask(&mut game, json!({"request": "step", "ticks": 3}));
    assert_eq!(
        runs_after_a_while(&mut game),
        Runs { update: paused.update + 3, fixed: paused.fixed + 3 }
    );
    ask(&mut game, json!({"request": "resume"}));
    assert!(runs_after_a_while(&mut game).fixed >= paused.fixed + 13);
}

#[test]
fn a_level_that_is_spawned_again_gets_its_tweaks_again() {
    let mut game = Game::with(HERO);
    ask(&mut game, json!({"request": "set", "field": "hero.Player.speed", "ron": "200"}));
    let world = game.app.world_mut();
    let again = world.get::<bevy_levelsmith::LevelRoot>(game.root).cloned().expect("a root");
    world.despawn(game.root);
    game.root = world.spawn(again).id();
    game.app.update();
    assert_eq!(game.part::<Player>("hero").speed, 200.0);
}
