use levelsmith_runtime::scene::{Edit, EntityText, Scene};
use levelsmith_runtime::schema::{Fields, Value};

use crate::support::{level_of, path, set};

const TIDY: &str = r#"// The range.
Scene(
    version: 1,
    entities: {
        // Holds the gun.
        "hero": (
            components: {
                "Transform": (position: (1, 2), scale: 2), // big
                "Mystery": Odd(list: [1, 'c'], text: r"x"),
            },
        ),
        "gun": (components: {"Owner": (owner: "hero", extra: true)})
    },
)
"#;

fn edited(text: &str, edits: &[Edit]) -> String {
    let saved = level_of(text).edited(edits).unwrap().scene.text();
    ron::from_str::<ron::Value>(saved.trim_start_matches('\u{feff}')).unwrap();
    saved
}

fn add(id: &str) -> Edit {
    let body = EntityText::new(None, [("Mana", Fields::from_iter([("max", Value::Float(0.2))]))]);
    Edit::Add { id: id.into(), body, before: None }
}

#[test]
fn a_scene_saves_as_it_was_read() {
    for text in
        [TIDY.to_owned(), format!("\u{feff}{}", TIDY.replace('\n', "\r\n")), "()".to_owned()]
    {
        assert_eq!(edited(&text, &[]), text);
    }
}

#[test]
fn each_edit_changes_only_its_own_bytes() {
    for (edit, from, to) in [
        (set("hero.Transform.position", "(1.0, 7.5)"), "(1, 2)", "(1, 7.5)"),
        (set("hero.Transform.rotation", "3"), "scale: 2)", "scale: 2, rotation: 3)"),
        (
            set("hero.Mana.max", "5"),
            "r\"x\"),\n",
            "r\"x\"),\n                \"Mana\": (max: 5),\n",
        ),
        (Edit::Reset(path("hero.Transform.position")), "position: (1, 2), ", ""),
        (Edit::Reset(path("hero.Transform.scale")), ", scale: 2", ""),
        (
            Edit::RemoveComponent(path("hero.Transform")),
            "                \"Transform\": (position: (1, 2), scale: 2), // big\n",
            "",
        ),
        (Edit::Rename { from: "hero".into(), to: "a \"b\"".into() }, "\"hero\"", r#""a \"b\"""#),
    ] {
        assert_eq!(edited(TIDY, std::slice::from_ref(&edit)), TIDY.replace(from, to), "{edit:?}");
    }
}

#[test]
fn a_new_entity_follows_the_files_indentation_and_line_ends() {
    let entity = "        \"new\": (\n            components: {\n                \"Mana\": (max: 0.2),\n            },\n        ),\n";
    let expected = TIDY.replace("true)})\n", &format!("true)}}),\n{entity}"));
    let restyle = |text: &str| text.replace("    ", "\t").replace('\n', "\r\n");
    assert_eq!(edited(TIDY, &[add("new")]), expected);
    assert_eq!(edited(&restyle(TIDY), &[add("new")]), restyle(&expected));
}

#[test]
fn entities_can_be_added_to_any_empty_scene() {
    for text in
        ["Scene()", "Scene(version: 1, entities: {})", "Scene(\n  entities: { /* none */ },\n)"]
    {
        let saved = level_of(&edited(text, &[add("a"), add("b")]));
        assert_eq!(saved.scene.ids().map(|id| id.as_str()).collect::<Vec<_>>(), ["a", "b"]);
    }
}

#[test]
fn an_instance_overrides_and_drops_its_prefabs_components() {
    let text = r#"Scene(entities: {"hero": (prefab: "knight")})"#;
    let edits = [set("hero.Mana.max", "7"), Edit::RemoveComponent(path("hero.Health"))];
    let level = level_of(&edited(text, &edits));
    assert_eq!(level.value(&path("hero.Mana.max")), Some(Value::Float(7.0)));
    assert_eq!(
        level.value(&path("hero.Mana.regen")),
        level_of(text).value(&path("hero.Mana.regen"))
    );
    assert_eq!(level.value(&path("hero.Health")), None);
}

#[test]
fn an_id_that_is_taken_or_empty_is_refused() {
    for edit in [add("hero"), add(" "), Edit::Rename { from: "gun".into(), to: "hero".into() }] {
        assert!(level_of(TIDY).edited([&edit]).is_err(), "{edit:?}");
    }
}

#[test]
fn a_heading_outlives_the_entity_below_it() {
    let text =
        "Scene(entities: {\n    // Walls.\n\n    // North.\n    \"a\": (),\n    \"b\": (),\n})";
    let without_a = edited(text, &[Edit::Remove("a".into())]);
    assert_eq!(without_a, "Scene(entities: {\n    // Walls.\n\n    \"b\": (),\n})");
    assert_eq!(
        edited(&without_a, &[Edit::Remove("b".into())]),
        "Scene(entities: {\n    // Walls.\n\n})"
    );
}

#[test]
fn typos_and_repeated_ids_can_be_mended_by_edits() {
    let text = r#"Scene(entities: {"a": (components: {"Mana": (max: 0,5)}), "a": ()})"#;
    let scene = Scene::parse_tolerantly(text.to_owned(), "a".as_ref()).unwrap();
    let level = level_of("()").with_scene(scene);
    let marked = level.check().into_iter().filter(|problem| problem.is_error());
    let marked: Vec<_> =
        marked.map(|p| format!("{} {}", p.entity.unwrap(), p.trail.join("."))).collect();
    assert_eq!(marked, ["a Mana.max", "a (2) "]);

    let rename = Edit::Rename { from: "a (2)".into(), to: "b".into() };
    let mended = level.edited(&[set("a (2).Health.max", "1"), set("a.Mana.max", "0.5"), rename]);
    let mended = level_of(&mended.unwrap().scene.text());
    assert_eq!(mended.value(&path("a.Mana.max")), Some(Value::Float(0.5)));
    assert_eq!(mended.value(&path("b.Health.max")), Some(Value::Float(1.0)));
}
