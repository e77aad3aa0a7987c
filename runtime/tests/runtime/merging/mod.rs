//! The three-way merge.

mod entities;
mod lists;
mod markers;
mod oracle;
mod tilesets;

use levelsmith_runtime::scene::{Level, Merge, Scene, Side, merge_files};
use levelsmith_runtime::schema::{Registry, Value};

use crate::support::{level_of, path};

const BASE: &str = r#"// The range.
Scene(
    version: 1,
    name: "Range",
    entities: {
        // Stands still.
        "hero": (components: {"Transform": (position: (0.0, 0.0))}),
        "gun": (
            components: {
                "Weapon": (kind: Handgun, mana_cost: 10, cool_down_interval: 0.2), // snappy
            },
        ),
        "wall": (components: {"Collider": ()}),
    },
)
"#;

const WALL: &str = "        \"wall\": (components: {\"Collider\": ()}),\n";

type Changes<'a> = &'a [(&'a str, &'a str)];

fn changed(changes: Changes<'_>) -> String {
    changes.iter().fold(BASE.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replacen(old, new, 1)
    })
}

fn merge(ours: Changes<'_>, theirs: Changes<'_>) -> Merge {
    let [base, ours, theirs] = [&[], ours, theirs].map(|changes| level_of(&changed(changes)).scene);
    Scene::merge(&base, &ours, &theirs, &Registry::standard())
}

/// The merged text, with git's markers.
fn marked(ours: Changes<'_>, theirs: Changes<'_>) -> String {
    let texts = [&[], ours, theirs].map(changed);
    let versions = texts.each_ref().map(|text| ("file".as_ref(), text.as_str()));
    merge_files(versions, &Registry::standard()).unwrap().0
}

fn scene_of(entities: &str) -> String {
    format!("Scene(entities: {{\n{entities}\n}})\n")
}

/// Merges `[base, ours, theirs]`, each given as the text of its entities.
fn merge_entities(versions: [&str; 3]) -> Merge {
    let [base, ours, theirs] = versions.map(|entities| level_of(&scene_of(entities)).scene);
    Scene::merge(&base, &ours, &theirs, &Registry::standard())
}

fn places(merge: &Merge) -> Vec<&str> {
    merge.conflicts().iter().map(|conflict| conflict.place.as_str()).collect()
}

#[track_caller]
fn merges_to(ours: Changes<'_>, theirs: Changes<'_>, expected: Changes<'_>) {
    let merge = merge(ours, theirs);
    assert_eq!(merge.conflicts(), []);
    assert_eq!(merge.scene().text(), changed(expected));
    assert_eq!(marked(ours, theirs), changed(expected));
}

#[test]
fn separate_changes_all_arrive() {
    let changes = [
        ("mana_cost: 10", "mana_cost: 5"),
        ("0.2", "0.4"),
        ("Handgun, ", "Handgun, range: 9, "),
        ("snappy", "slow"),
        ("Stands still", "Waits"),
        ("The range", "A range"),
        ("\"Range\"", "\"Yard\""),
        ("(0.0, 0.0)", "(1.0, 2.0)"),
        ("\"Transform\"", "\"Player\": (), \"Transform\""),
        (WALL, ""),
    ];
    for ours in changes {
        for theirs in changes.into_iter().filter(|theirs| *theirs != ours) {
            merges_to(&[ours], &[theirs], &[ours, theirs]);
        }
        merges_to(&[ours], &[ours], &[ours]);
    }
}

#[test]
fn both_sides_add_at_one_place() {
    let end = "    },\n)";
    let added = |ids: &[&str]| {
        ids.iter().map(|id| format!("        \"{id}\": (),\n")).collect::<String>() + end
    };
    merges_to(&[(end, &added(&["a"]))], &[(end, &added(&["b"]))], &[(end, &added(&["a", "b"]))]);
    let collider = ": ()}";
    merges_to(
        &[(collider, ": (a: 1)}")],
        &[(collider, ": (b: 2)}")],
        &[(collider, ": (a: 1, b: 2)}")],
    );
}

#[test]
fn their_new_order_meets_our_edit() {
    let first = format!("{WALL}        // Stands");
    let moved = [(WALL, ""), ("        // Stands", first.as_str())];
    let edit = ("\"Collider\": ()", "\"Collider\": (size: (1, 1))");
    merges_to(&[edit], &moved, &[moved[0], moved[1], edit]);
}

#[test]
fn another_spelling_is_no_change() {
    let respelt = [("\"Weapon\"", "\"WeaponComponent\""), ("mana_cost", "manaCost")];
    let ours = [respelt[0], respelt[1], ("Handgun", "handgun"), (": 10", ": 10.0")];
    let theirs = [("Handgun", "Bow"), (": 10", ": 3")];
    merges_to(&ours, &theirs, &[respelt[0], respelt[1], theirs[0], theirs[1]]);
}

#[test]
fn a_comment_that_both_changed_keeps_both() {
    merges_to(&[("snappy", "quick")], &[("snappy", "fast")], &[("snappy", "quick // fast")]);
    let both = ("Stands still.", "Waits.\n        // Rests.");
    merges_to(&[("Stands still", "Waits")], &[("Stands still", "Rests")], &[both]);
}

#[test]
fn a_conflict_shows_both_values_and_takes_a_choice() {
    let (ours, theirs, clean) = (("0.2", "0.1"), ("0.2", "0.3"), (": 10", ": 5"));
    let merge = merge(&[ours], &[theirs, clean]);
    let conflicts: Vec<_> = merge.conflicts().iter().map(ToString::to_string).collect();
    assert_eq!(conflicts, ["gun.Weapon.cool_down_interval: ours is 0.1, theirs is 0.3"]);
    assert_eq!(merge.scene().text(), changed(&[ours, clean]));
    assert_eq!(merge.resolved(&[Side::Theirs]).text(), changed(&[theirs, clean]));

    let old = BASE.split_inclusive('\n').find(|line| line.contains("Weapon")).unwrap();
    let line = |value| old.replace(": 10", ": 5").replace("0.2", value);
    let both = format!("<<<<<<< ours\n{}=======\n{}>>>>>>> theirs\n", line("0.1"), line("0.3"));
    assert_eq!(marked(&[ours], &[theirs, clean]), changed(&[(old, &both)]));
}

#[test]
fn removing_what_the_other_side_changed_is_a_conflict() {
    let edit = ("\"Collider\": ()", "\"Collider\": (size: (1, 1))");
    let merge = merge(&[(WALL, "")], &[edit]);
    assert_eq!((&*merge.conflicts()[0].place, &*merge.conflicts()[0].ours), ("wall", "(removed)"));
    assert_eq!(merge.resolved(&[Side::Theirs]).text(), changed(&[edit]));
    let both = format!("<<<<<<< ours\n=======\n{}>>>>>>> theirs\n", WALL.replace(edit.0, edit.1));
    assert_eq!(marked(&[(WALL, "")], &[edit]), changed(&[(WALL, &both)]));
}

#[test]
fn two_new_entities_with_one_id_are_not_blended() {
    let added = |component| format!("{WALL}\"new\": (components: {{\"{component}\": ()}}),\n");
    let merge = merge(&[(WALL, &added("Player"))], &[(WALL, &added("Health"))]);
    assert_eq!(merge.conflicts()[0].place, "new");
}

#[test]
fn other_files_merge_by_their_keys() {
    let texts = [
        r#"Project(name: "A", levels: ["a"], kinds: [(name: "x", n: 1)])"#,
        r#"Project(name: "B", levels: ["a", "b"], kinds: [(name: "x", n: 2)])"#,
        r#"Project(name: "A", levels: ["a", "c"], kinds: [(name: "w"), (name: "x", n: 1)])"#,
    ];
    let merged = merge_files(texts.map(|text| ("file".as_ref(), text)), &Registry::standard());
    let expected =
        r#"Project(name: "B", levels: ["a", "b", "c"], kinds: [(name: "w"), (name: "x", n: 2)])"#;
    assert_eq!(merged.unwrap(), (expected.to_owned(), Vec::new()));
}

/// Merges layers given as the text of their fields. Gives the conflicts, and the merged cells.
fn merged_layers(layers: [&str; 3]) -> (Vec<String>, Option<Value>) {
    let [base, ours, theirs] = layers.map(layer);
    let merge = Scene::merge(&base.scene, &ours.scene, &theirs.scene, base.registry());
    let conflicts = merge.conflicts().iter().map(|conflict| conflict.place.clone()).collect();
    (conflicts, cells(&level_of(&merge.scene().text())))
}

fn layer(fields: &str) -> Level {
    level_of(&format!(
        "Scene(entities: {{\"floor\": (components: {{\"TileLayer\": ({fields})}})}})"
    ))
}

fn cells(level: &Level) -> Option<Value> {
    Some(level.value(&path("floor.TileLayer.cells")).unwrap())
}

#[test]
fn tiles_merge_cell_by_cell() {
    let chunk = |rows: &str| match rows {
        "" => "cells: {}".to_owned(),
        _ => format!("cells: {{\"0,0\": {:?}}}", rows.split('/').collect::<Vec<_>>()),
    };
    for [base, ours, theirs, expected] in [
        ["1 1 1", "2 1 1", "1 . 3h", "2 . 3h"],
        ["", "1 ./. .", ". 2/3 .", "1 2/3 ."],
        ["1 1 .", "", "1 1 2", ". . 2"],
        ["1", "1 2", "1/3", "1 2/3"],
    ] {
        let layers = [base, ours, theirs].map(chunk);
        let merged = merged_layers(layers.each_ref().map(String::as_str));
        assert_eq!(merged, (Vec::new(), cells(&layer(&chunk(expected)))), "{layers:?}");
    }
    let layers = ["1 1/1 1", "1 1/2 1", "1 1/3 4"].map(chunk);
    let (conflicts, merged) = merged_layers(layers.each_ref().map(String::as_str));
    assert_eq!(conflicts, ["floor.TileLayer.cells, column 0, row 1"]);
    assert_eq!(merged, cells(&layer(&chunk("1 1/2 4"))));
}

#[test]
fn a_conflict_of_tiles_names_its_cells() {
    let [base, ours, theirs] = ["1 1 1 1 1", "6 1 2 3 1", "5 1 . . 4"]
        .map(|row| layer(&format!("cells: {{\"-32,32\": [\".\", \"{row}\"]}}")));
    let merge = Scene::merge(&base.scene, &ours.scene, &theirs.scene, base.registry());
    assert_eq!(
        merge.conflicts().iter().map(ToString::to_string).collect::<Vec<_>>(),
        [
            "floor.TileLayer.cells, column -32, row 33: ours is (tile 6), theirs is (tile 5)",
            "floor.TileLayer.cells, columns -30 to -29, row 33: ours is (tiles 2 3), theirs is (no tile)",
        ]
    );
}

#[test]
fn an_attribute_outlives_a_changed_comment() {
    let attribute = ("Scene(", "#![enable(implicit_some)]\nScene(");
    let comment = ("The range", "A range");
    let text = marked(&[comment], &[attribute]);
    assert!(text.contains("A range") && text.contains(attribute.1), "{text}");
}

#[test]
fn all_that_the_ron_crate_reads_is_read_and_merged() {
    let values = [
        "1..5",
        "1..=5",
        "-1.5..",
        "..7",
        "..=0x10",
        "..",
        "inf..NaN",
        "b'a'..=b'z'",
        "'\\u{e9}'",
        "\"one \\\n    two\"",
        "\"one \\\r\n two\"",
        "\"\\xc3\\xa9\"",
        "b\"a\\\n b\"",
        "e\u{301}t\u{e9}",
        "(a\u{b7}b: 1)",
        "\u{2167}",
        "340282366920938463463374607431768211455",
    ];
    for value in values {
        assert!(crate::laws::is_plain_ron(&format!("(x: {value})")), "{value}");
        let added = format!("\"Loot\": (x: {value}), \"Collider\"");
        let changes = [("\"Collider\"", added.as_str()), (": ()}", ": (size: (1, 1))}")];
        merges_to(&changes[..1], &changes[1..], &changes);
    }
    for head in ["# ! [enable(implicit_some)]", "#/* ] */![enable( // ]\n implicit_some)]"] {
        assert!(crate::laws::is_plain_ron(&format!("{head}\n{BASE}")), "{head}");
        assert_eq!(level_of(&format!("{head}\n{BASE}")).scene.len(), 3);
    }
    let name = |literal: &str| level_of(&format!("Scene(name: {literal})")).scene.name();
    assert_eq!(name("\"one \\\n    two\""), "one two");
    assert_eq!(name("\"\\xc3\\xa9\""), "é");
}
