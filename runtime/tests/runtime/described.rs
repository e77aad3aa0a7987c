//! A game's own components: compiled in, and described by the schema file that they write.

use std::fs;
use std::sync::Arc;

use levelsmith_runtime::Vec2;
use levelsmith_runtime::scene::{Edit, Level};
use levelsmith_runtime::schema::{
    Component, EntityId, Field, FieldInfo, Fields, Identifiers, Kind, Registry, SchemaFile,
    StructInfo, TextureName,
};
use levelsmith_runtime::sim::Game;
use tempfile::TempDir;

use crate::support::{live, path, set};

/// Walks about.
#[derive(Component, Clone)]
#[schema(old_name = "Walker")]
struct Guard {
    /// How "fast".
    #[schema(unit = "px/s", min = 1, max = 99, slider = 1..=50, old_name = "pace")]
    speed: f32,
    duty: Duty,
    sight: Sight,
    #[schema(group = "Kit")]
    spares: Vec<Sight>,
    boss: Option<EntityId>,
    flag: TextureName,
    #[schema(runtime)]
    steps: u8,
}

#[derive(Field, Clone, Default)]
enum Duty {
    #[default]
    Idle,
    Follow(EntityId, f32),
    Patrol {
        #[schema(handle = Path)]
        points: Vec<Vec2>,
    },
}

#[derive(Field, Clone, Default)]
struct Sight {
    #[schema(min = 1)]
    range: f32,
    night: bool,
}

impl Default for Guard {
    fn default() -> Self {
        let (duty, sight) = (Duty::Idle, Sight { range: 80.0, night: false });
        Self { speed: 20.0, duty, sight, spares: vec![], boss: None, flag: "".into(), steps: 3 }
    }
}

const SCENE: &str = r#"Scene(version: 1, entities: {
    "chief": (components: {"Walker": (pace: 5, duty: Patrol(points: [(1, 2)]))}),
    "rookie": (components: {"Transform": (), "Guard": (
        duty: Follow("chief", 8), sight: (night: true), spares: [(range: 2)], boss: "chief",
    )}),
})"#;

fn own_registry() -> Registry {
    let mut registry = Registry::standard();
    registry.component::<Guard>();
    registry
}

fn project(schema: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.scene.ron"), SCENE).unwrap();
    fs::write(folder.path().join(SchemaFile::GAME), schema).unwrap();
    folder
}

fn open(folder: &TempDir, registry: Registry) -> Level {
    Level::open(folder.path().join("a.scene.ron"), registry).unwrap()
}

fn compiled_and_described() -> [Level; 2] {
    let folder = project(&own_registry().own_schema().to_string());
    [own_registry(), Registry::standard()].map(|registry| open(&folder, registry))
}

fn errors(level: &Level) -> Vec<String> {
    let errors = level.check().into_iter().filter(|problem| problem.is_error());
    errors.map(|problem| format!("{}: {}", problem.line, problem.message)).collect()
}

#[test]
fn a_described_component_holds_what_the_compiled_one_does() {
    let [compiled, described] = compiled_and_described().map(Game::new);
    assert!(!compiled.level().registry().find("Guard").unwrap().is_described());
    assert!(described.level().registry().find("Guard").unwrap().is_described());
    let rookie = concat!(
        r#"(speed: 20.0, duty: Follow("chief", 8.0), sight: (range: 80.0, night: true), "#,
        r#"spares: [(range: 2.0, night: false)], boss: Some("chief"), flag: "", steps: 3)"#
    );
    for game in [&compiled, &described, &described.clone()] {
        assert_eq!(errors(game.level()), [""; 0]);
        assert_eq!(live(game, "rookie.Guard"), rookie);
        assert_eq!(live(game, "chief.Guard.speed"), "5.0");
        assert_eq!(game.world().state_hash(), compiled.world().state_hash());
    }
}

#[test]
fn values_and_references_are_checked_and_renamed() {
    for level in compiled_and_described() {
        let refusal = level.edited([&set("chief.Guard.speed", "100")]).err().unwrap();
        assert!(refusal.to_string().contains("at most 99"), "{refusal}");
        let dangling = errors(&level.edited([&Edit::Remove("chief".into())]).unwrap());
        assert_eq!(dangling.iter().filter(|error| error.contains("no such entity")).count(), 2);
        let rename = Edit::Rename { from: "chief".into(), to: "queen".into() };
        assert_eq!(level.edited([&rename]).unwrap().scene.text(), SCENE.replace("chief", "queen"));
    }
}

#[test]
fn edits_reach_a_running_game_but_not_its_snapshot() {
    for mut game in compiled_and_described().map(Game::new) {
        game.step(None);
        let snapshot = game.clone();
        let edits =
            [set("rookie.Guard.sight.range", "9"), Edit::RemoveComponent(path("chief.Guard"))];
        game.update(game.level().edited(&edits).unwrap());
        assert_eq!(live(&game, "rookie.Guard.sight"), "(range: 9.0, night: true)");
        assert_eq!(live(&game, "chief.Guard"), "absent");
        assert_eq!(live(&snapshot, "rookie.Guard.sight.range"), "80.0");
        game.update(game.level().edited([&set("chief.Guard.speed", "7")]).unwrap());
        assert_eq!(live(&game, "chief.Guard.speed"), "7.0");
    }
}

#[test]
fn a_changed_schema_file_reaches_a_running_game() {
    let folder = project(&own_registry().own_schema().to_string());
    let mut game = Game::new(open(&folder, Registry::standard()));
    game.step(None);
    let guard = r#""Ant": (), "Guard": (fields: {"hat": (kind: Int, default: 4)})"#;
    for (components, expected) in [(guard, "(hat: 4)"), ("", "absent")] {
        let schema = format!("Schema(components: {{{components}}})");
        fs::write(folder.path().join(SchemaFile::GAME), schema).unwrap();
        let mut level = game.level().clone();
        level.project = Arc::new(level.project.refreshed().unwrap());
        game.update(level);
        assert_eq!(live(&game, "rookie.Guard"), expected);
    }
}

#[test]
fn a_schema_file_is_plain_ron_and_loses_nothing() {
    let own = own_registry().own_schema();
    ron::from_str::<ron::Value>(&own.to_string()).unwrap();
    let (read, warnings) = SchemaFile::parse(&own.to_string(), "a".as_ref()).unwrap();
    assert_eq!((format!("{read:?}"), warnings), (format!("{own:?}"), vec![]));

    let registry = Registry::standard();
    let built_in = registry.components().map(|info| StructInfo::clone(info.schema()));
    let text = SchemaFile::new(built_in.collect()).to_string();
    assert_eq!(SchemaFile::parse(&text, "a".as_ref()).unwrap().0.to_string(), text);
}

#[test]
fn a_broken_schema_file_is_an_error_at_its_line() {
    let bomb = (0..8).fold("(kind: Bool)".to_owned(), |inner, _| {
        format!(
            r#"(kind: List(Struct(fields: {{"a": {inner}}})), default: [{}])"#,
            "(),".repeat(30)
        )
    });
    for (field, cause) in [
        (r#""a": (kind: Flaot)"#, "did you mean `Float`?"),
        (r#""a": ()"#, "needs a kind"),
        (r#""a b": (kind: Bool)"#, "cannot be a name"),
        (r#""a": (kind: Bool, default: 3)"#, "`true` or `false`"),
        (r#""a": (kind: Enum({}))"#, "with a variant"),
        (r#""a": (kind: Float, min: 2, max: 1)"#, "ends before it starts"),
        (r#""a": (kind: Bool), "a": (kind: Bool)"#, "given twice"),
        (r#""a": (kind: Bool"#, "expected"),
        (&format!(r#""a": {bomb}"#), "the limit"),
    ] {
        let folder = project(&format!("Schema(components: {{\"A\": (fields: {{\n{field}}})}})"));
        let found = errors(&open(&folder, Registry::standard()));
        assert!(found[0].starts_with("2: ") && found[0].contains(cause), "{field}: {found:?}");
    }
}

#[test]
fn names_from_other_tools_become_distinct_identifiers() {
    let mut names = Identifiers::default();
    let claimed = ["max. speed", "Max Speed", "3D", "", "größe"].map(|wish| names.claim(wish));
    assert_eq!(claimed, ["max_speed", "Max_Speed_2", "_3D", "unnamed", "größe"]);
    assert_eq!(Identifiers::beside(&Registry::standard()).claim("player"), "player_2");

    let fields = claimed.iter().map(|name| FieldInfo::new(name, "", Kind::Bool)).collect();
    let file = SchemaFile::new(vec![StructInfo::new("Guard", "", fields, Fields::default())]);
    let level = open(&project(&file.to_string()), Registry::standard());
    let edited = level.edited([&set("rookie.Guard._3D", "true")]).unwrap();
    assert_eq!(live(&Game::new(edited), "rookie.Guard._3D"), "true");
}
