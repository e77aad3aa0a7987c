//! Levels that stay as they were left, checkpoints and save games.

use levelsmith_runtime::schema::{Component, Field, Registry};
use levelsmith_runtime::sim::SavedGame;
use tempfile::TempDir;

use super::*;
use crate::support::live;

/// The scenes "town" and "cave", each with a "hero" at the origin and an exit at (500, 0).
struct Land(TempDir);

impl Land {
    fn new(town: &[String]) -> Self {
        let land = Self(tempfile::tempdir().unwrap());
        std::fs::write(land.0.path().join("levelsmith.project.ron"), "Project(version: 1)")
            .unwrap();
        land.write("town", "cave", town);
        land.write("cave", "town", &[]);
        land
    }

    fn write(&self, name: &str, other: &str, entities: &[String]) {
        let exit = at("exit", (500, 0), &format!(r#""Exit": (scene: "{other}")"#));
        let all = [player((0, 0), r#""Health": ()"#), exit, entities.concat()].concat();
        let file = self.0.path().join(format!("{name}.scene.ron"));
        std::fs::write(file, format!("Scene(version: 1, entities: {{{all}}})")).unwrap();
    }

    fn start_with(&self, registry: Registry) -> Game {
        Game::load(self.0.path().join("town.scene.ron"), registry).unwrap()
    }

    fn start(&self) -> Game {
        self.start_with(Registry::standard())
    }

    /// A new game that has loaded the file that `game` saves.
    fn resume(&self, game: &Game) -> Game {
        let saved = SavedGame::parse(&game.saved().to_string(), "a.save.ron".as_ref()).unwrap();
        let mut resumed = self.start();
        resumed.resume(&saved).unwrap();
        resumed
    }
}

fn cross(game: &mut Game) {
    go_to(game, 500.0, 0.0);
    idle(game, 1);
}

fn there_and_back(game: &mut Game) {
    cross(game);
    assert_eq!(game.world().scene_name(), "cave");
    cross(game);
}

fn loot() -> Vec<String> {
    let counts = r#"(when: Arrives, do: [Set(change: "scene.visits += 1")]),
        (when: Starts, do: [Spawn(prefab: "bones")])"#;
    vec![
        placed("key", "key", (0, 0), ""),
        placed("loot_chest", "chest", (20, 0), ""),
        at("logic", (0, 90), &rules(counts)),
    ]
}

#[test]
fn a_level_stays_as_it_was_left_and_items_and_variables_cross() {
    let land = Land::new(&loot());
    let mut game = land.start();
    press_use(&mut game);
    let count = game.world().in_order::<&levelsmith_runtime::basics::Sprite>().len();
    cross(&mut game);
    assert_eq!([shown(&game, "game.gems"), shown(&game, "scene.visits")], ["3", "0"]);
    cross(&mut game);
    press_use(&mut game);
    assert_eq!([shown(&game, "game.gems"), shown(&game, "scene.visits")], ["3", "2"]);
    assert_eq!(live(&game, "hero.Keyring.keys"), r#"["key"]"#);
    assert_eq!(game.world().in_order::<&levelsmith_runtime::basics::Sprite>().len(), count);
}

#[test]
fn a_level_or_one_entity_can_start_afresh() {
    for (only_this, expected) in [(false, [true, true]), (true, [true, false])] {
        let marked = format!(r#""StartsAfresh": (only_this: {only_this})"#);
        let land =
            Land::new(&[placed("gem", "a", (0, 60), &marked), placed("gem", "b", (0, 60), "")]);
        let mut game = land.start();
        go_to(&mut game, 0.0, 60.0);
        there_and_back(&mut game);
        assert_eq!(["a", "b"].map(|id| exists(&game, id)), expected);
    }
}

#[test]
fn a_weapon_lies_where_it_was_dropped_and_nowhere_else() {
    let land = Land::new(&[held("gun", ""), placed("sword", "sword", (0, 0), "")]);
    let mut game = land.start();
    let weapons =
        |game: &Game| game.world().in_order::<&levelsmith_runtime::gameplay::Weapon>().len();
    press_use(&mut game);
    there_and_back(&mut game);
    assert_eq!(weapons(&game), 2);
    cross(&mut game);
    run(&mut game, 1, &input(|input| input.drop_weapon = true));
    cross(&mut game);
    assert_eq!(weapons(&game), 1);
    cross(&mut game);
    assert_eq!(weapons(&game), 2);
}

#[test]
fn a_wait_stands_still_while_the_game_is_away() {
    let list = r#"(when: Starts, do: [Wait(seconds: 1), Set(change: "game.rang = 1")])"#;
    let land = Land::new(&[at("clock", (0, 90), &rules(list))]);
    let mut game = land.start();
    cross(&mut game);
    idle(&mut game, 100);
    cross(&mut game);
    assert_eq!(shown(&game, "game.rang"), "0");
    idle(&mut game, 60);
    assert_eq!(shown(&game, "game.rang"), "1");
}

#[test]
fn a_death_goes_back_to_the_checkpoint() {
    let land = Land::new(&[
        placed("gem", "early", (100, 0), ""),
        placed("checkpoint", "flag", (200, 0), ""),
        placed("gem", "late", (300, 0), ""),
        at("pit", (400, 0), &rules("(when: Enters(), do: [Hurt(damage: 999)])")),
    ]);
    let mut game = land.start();
    [100.0, 200.0, 300.0, 400.0, 400.0].into_iter().for_each(|x| go_to(&mut game, x, 0.0));
    assert!(!exists(&game, "hero"));
    idle(&mut game, 125);
    assert_near(position(&game, "hero"), (200.0, 0.0));
    assert_eq!(["early", "late"].map(|id| exists(&game, id)), [false, true]);
    assert_eq!((shown(&game, "game.gems"), health(&game, "hero")), ("1".into(), 100.0));
}

#[test]
fn a_saved_game_goes_on_as_the_game_does() {
    let mut entities = loot();
    entities.extend([placed("slime", "slime", (150, 0), ""), placed("saw", "saw", (0, -90), "")]);
    let land = Land::new(&entities);
    let mut game = land.start();
    press_use(&mut game);
    there_and_back(&mut game);
    idle(&mut game, 20);
    let mut resumed = land.resume(&game);
    for game in [&mut game, &mut resumed] {
        idle(game, 200);
        there_and_back(game);
    }
    assert!(health(&game, "hero") < 100.0);
    assert_eq!(resumed.saved().to_string(), game.saved().to_string());
}

#[test]
fn a_saved_game_loads_after_the_level_was_edited() {
    let post =
        |max: u32, x: i32| at("post", (x, 50), &format!(r#""Health": (current: 5, max: {max})"#));
    let land = Land::new(&[loot().concat(), post(10, 0), wall("gone", (0, 300), (8, 8))]);
    let mut game = land.start();
    press_use(&mut game);
    game.world_mut().assign(&path("post.Health.current"), Value::Float(2.0));
    cross(&mut game);

    land.write("town", "cave", &[wall("new", (0, 200), (8, 8)), post(50, 70), loot().concat()]);
    let mut game = land.resume(&game);
    assert_eq!(game.world().scene_name(), "cave");
    cross(&mut game);
    assert_eq!(["new", "gone", "key"].map(|id| exists(&game, id)), [true, false, false]);
    let fields = [
        "post.Health.current",
        "post.Health.max",
        "post.Transform.position.x",
        "chest.Rules.state",
    ];
    assert_eq!(fields.map(|field| live(&game, field)), ["2.0", "50.0", "70.0", "\"open\""]);
}

#[test]
fn a_damaged_or_newer_save_is_refused_with_its_cause() {
    let text = Land::new(&loot()).start().saved().to_string();
    let refusal =
        |text: &str| SavedGame::parse(text, "a.save.ron".as_ref()).unwrap_err().to_string();
    assert!(refusal(&text.replace("version: 1", "version: 99")).contains("newer"));
    assert!(refusal(&text[..text.len() / 2]).contains("a.save.ron:"));
    assert!(refusal("").contains("a.save.ron"));
}

#[derive(Field, Clone, Default)]
struct Fame {
    points: u32,
}

#[derive(Field, Clone, Default)]
struct Weather {
    rain: u32,
}

#[derive(Component, Clone, Default)]
struct Bag {
    apples: u32,
}

#[test]
fn a_games_own_state_is_saved_if_it_is_marked() {
    let registry = || {
        let mut registry = Registry::standard();
        registry.component::<Bag>();
        registry.saved::<Fame>().carried::<Bag>();
        registry
    };
    let land = Land::new(&[]);
    let mut game = land.start_with(registry());
    let world = game.world_mut();
    world.change_resource(|fame: &mut Fame| fame.points = 7);
    world.change_resource(|weather: &mut Weather| weather.rain = 1);
    world.insert(world.entity("hero").unwrap(), Bag { apples: 3 });
    cross(&mut game);
    let mut resumed = land.start_with(registry());
    resumed.resume(game.checkpoint().unwrap()).unwrap();
    for (game, rain) in [(game, 1), (resumed, 0)] {
        assert_eq!(
            (game.world().resource::<Fame>().points, game.world().resource::<Weather>().rain),
            (7, rain)
        );
        assert_eq!(live(&game, "hero.Bag.apples"), "3");
    }
}

#[test]
fn a_save_keeps_a_renamed_weapon_and_a_spent_rule_that_was_edited() {
    let town = |gun: &str, first: &str| {
        let gift = format!(r#"(when: Used(), once: true, do: [{first} Give(prefab: "gem")])"#);
        [held(gun, "damage: 7"), at("altar", (16, 0), &rules(&gift))]
    };
    let land = Land::new(&town("gun", ""));
    let mut game = land.start();
    press_use(&mut game);
    cross(&mut game);
    land.write("town", "cave", &town("pistol", "Shake(),"));
    let mut game = land.resume(&game);
    assert_eq!(
        [live(&game, "gun.Weapon.damage"), shown(&game, "gun.Owner.owner")],
        ["7.0", "hero"]
    );
    cross(&mut game);
    press_use(&mut game);
    assert_eq!(shown(&game, "game.gems"), "1");
}
