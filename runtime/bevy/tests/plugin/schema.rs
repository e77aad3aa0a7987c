use bevy_levelsmith::runtime::schema::{AssetKind, Kind, SchemaFile, Value};
use bevy_math::Vec2;

use crate::game::*;

fn written(game: &Game) -> SchemaFile {
    let path = game.path(SchemaFile::GAME);
    let text = std::fs::read_to_string(&path).expect("it is written");
    let (schema, warnings) = SchemaFile::parse(&text, &path).expect("it is valid");
    assert_eq!(warnings, []);
    schema
}

#[test]
fn the_game_writes_its_own_components_with_help_ranges_and_defaults() {
    let game = Game::of(&[(SCENE, &scene(""))], |app| {
        _ = app.register_type::<bevy_transform::components::Transform>()
    });
    let schema = written(&game);
    let names: Vec<_> = schema.components.iter().map(|it| it.name.as_str()).collect();
    assert_eq!(names, ["Bag", "Follows", "GameVelocity", "Health", "Player", "Team"]);
    let player = &schema.components[4];
    let [speed, lives, _] = &player.fields[..] else { panic!("the handle is left out") };
    assert_eq!([&player.help, &speed.help, &speed.unit], ["Walks about.", "How fast.", "px/s"]);
    assert_eq!(
        [speed.min, speed.max, lives.min, lives.max],
        [Some(0.0), Some(300.0), Some(1.0), None]
    );
    assert_eq!(player.defaults.get("speed"), Some(&Value::Float(80.0)));
    let next = schema.components[0].field("next").expect("a field");
    assert!(matches!(next.kind.required(), Kind::Asset(AssetKind::Scene)));
}

#[test]
fn a_name_that_levelsmith_has_gets_its_module() {
    let game = Game::with(r#""a": (components: {"GameVelocity": ((3, 4))})"#);
    assert_eq!(*game.part::<Velocity>("a"), Velocity(Vec2::new(3.0, 4.0)));
}

#[test]
fn an_old_schema_file_does_not_count_and_a_hand_written_one_is_not_replaced() {
    let stale = r#"Schema(version: 1, components: {"Player": (fields: {"speed": (kind: Float, default: 1.0)})})"#;
    let game = Game::of(
        &[(SCENE, &scene(r#""a": (components: {"Player": ()})"#)), (SchemaFile::GAME, stale)],
        |_| {},
    );
    assert_eq!(*game.part::<Player>("a"), Player::default());
    assert_eq!(std::fs::read_to_string(game.path(SchemaFile::GAME)).expect("a file"), stale);
}
