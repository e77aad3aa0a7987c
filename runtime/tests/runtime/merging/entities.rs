//! Changes that are apart in the text, and bear on each other all the same.

use levelsmith_runtime::scene::{Side, merge_files};
use levelsmith_runtime::schema::Registry;

use super::{merge_entities, places, scene_of};
use crate::support::{level_of, path};

const HERO: &str = "\"hero\": (components: {\"Mana\": (max: 1)}),\n";
const GUN: &str = "\"gun\": (components: {\"Owner\": (owner: \"hero\")}),\n";

#[track_caller]
fn conflicts_in([base, ours, theirs]: [&str; 3], place: &str) {
    for sides in [[base, ours, theirs], [base, theirs, ours]] {
        assert_eq!(places(&merge_entities(sides)), [place], "{sides:?}");
    }
}

#[test]
fn edits_and_new_references_follow_a_rename() {
    let renamed = |text: &str| text.replace("hero", "knight");
    let edited = HERO.replace('1', "2") + GUN;
    for sides in [[HERO, &renamed(HERO), &edited], [HERO, &edited, &renamed(HERO)]] {
        let merge = merge_entities(sides);
        assert_eq!(merge.conflicts(), []);
        assert_eq!(merge.scene().text(), scene_of(&renamed(&edited)));
    }
}

#[test]
fn a_rename_conflicts_with_another_and_with_a_removal() {
    let [knight, mage] = ["knight", "mage"].map(|id| HERO.replace("hero", id));
    conflicts_in([HERO, &knight, &mage], "hero");
    assert_eq!(
        merge_entities([HERO, &knight, &mage]).resolved(&[Side::Theirs]).text(),
        scene_of(&mage)
    );
    conflicts_in([HERO, &knight, ""], "hero");
    let merge = merge_entities([HERO, &knight, ""]);
    assert!(merge.scene().contains("knight") && merge.resolved(&[Side::Theirs]).is_empty());
}

#[test]
fn swapped_ids_do_not_take_each_others_edits() {
    let pair = |a: u32, b: u32, more: &str| {
        format!(
            "\"a\": (components: {{\"Mana\": (max: {a}{more})}}), \"b\": (components: {{\"Mana\": (max: {b})}}),"
        )
    };
    conflicts_in([&pair(1, 2, ""), &pair(2, 1, ""), &pair(1, 2, ", regen: 5")], "a");
}

#[test]
fn removing_what_the_other_side_now_refers_to_is_a_conflict() {
    conflicts_in([HERO, "", &format!("{HERO}{GUN}")], "hero");
    conflicts_in([HERO, "", &format!("{HERO}{}", GUN.replace("Owner", "OfTheGame"))], "hero");
    let guard = "\"hero\": (prefab: \"guard\"),\n";
    let user = format!("{guard}{}", GUN.replace("hero", "hero/lamp"));
    let without_lamp = guard.replace(')', ", parts: {\"lamp\": (removed: true)})");
    for taken in ["", &without_lamp, &guard.replace("guard", "slime")] {
        conflicts_in([guard, taken, &user], "hero");
    }
}

#[test]
fn a_field_that_gives_others_their_meaning_conflicts_with_their_edits() {
    let layer = r#"components: {"TileLayer": (cell_size: (16, 16), cells: {"0,0": ["1 ."]})}"#;
    let weapon = r#"components: {"Weapon": (kind: Handgun, damage: 1)}"#;
    let instance = r#"prefab: "slime", without: [], components: {"Mana": (max: 1)}"#;
    let part = r#"prefab: "p", parts: {"lamp": (removed: false, components: {"Mana": (max: 1)})}"#;
    for (body, governor, dependent, place) in [
        (weapon, ("Handgun", "Bow"), (": 1", ": 2"), "e.Weapon.kind"),
        (layer, ("16, 16", "8, 8"), ("1 .", "1 2"), "e.TileLayer.cell_size"),
        (instance, ("slime", "warden"), (": 1", ": 2"), "e.prefab"),
        (instance, ("[]", "[\"Mana\"]"), (": 1", ": 2"), "e.without"),
        (part, ("false", "true"), (": 1", ": 2"), "e/lamp.removed"),
        (
            r#"components: {"Own": (ai: Chase(speed: 1))}"#,
            ("Chase", "Flee"),
            (": 1", ": 2"),
            "e.Own.ai",
        ),
    ] {
        let base = format!("\"e\": ({body}),");
        let [ours, theirs] = [dependent, governor].map(|(old, new)| base.replace(old, new));
        conflicts_in([&base, &ours, &theirs], place);
        // Where nobody is asked, as for a run's tweaks, neither change is lost.
        if place != "e.Own.ai" {
            let both = ours.replace(governor.0, governor.1);
            assert_eq!(merge_entities([&base, &ours, &theirs]).scene().text(), scene_of(&both));
        }
    }
}

#[test]
fn a_sheet_that_is_cut_anew_conflicts_with_new_tile_numbers() {
    let texts = ["columns: 4, tiles: []", "columns: 8, tiles: []", "columns: 4, tiles: [(id: 5)]"];
    let texts = texts.map(|fields| format!("Tileset({fields})"));
    let versions = texts.each_ref().map(|text| ("file".as_ref(), text.as_str()));
    assert_eq!(merge_files(versions, &Registry::standard()).unwrap().1[0].place, "columns");
}

#[test]
fn two_new_orders_merge_only_if_both_hold() {
    let scene = |ids: &str| ids.chars().map(|id| format!("\"{id}\": (),\n")).collect::<String>();
    let merged =
        |orders: [&str; 3]| merge_entities(orders.map(scene).each_ref().map(String::as_str));
    let apart = merged(["abcde", "bacde", "abced"]);
    assert_eq!((apart.conflicts(), apart.scene().text()), (&[][..], scene_of(&scene("baced"))));
    let clash = merged(["abcde", "bcdea", "bcade"]);
    assert_eq!(places(&clash), ["the order of the entities"]);
    assert_eq!(clash.scene().text(), scene_of(&scene("bcdea")));
    assert_eq!(clash.resolved(&[Side::Theirs]).text(), scene_of(&scene("bcade")));
}

#[test]
fn columns_that_are_only_spelt_out_merge_with_new_tile_numbers() {
    for old in ["", "columns: 0, "] {
        let texts = [
            format!("{old}tiles: []"),
            "columns: 4, tiles: []".into(),
            format!("{old}tiles: [(id: 7)]"),
        ];
        let texts = texts.map(|fields| format!("Tileset({fields})"));
        let versions = texts.each_ref().map(|text| ("file".as_ref(), text.as_str()));
        let merged = merge_files(versions, &Registry::standard()).unwrap();
        assert_eq!(merged, ("Tileset(columns: 4, tiles: [(id: 7)])".to_owned(), Vec::new()));
    }
}

#[test]
fn links_that_form_a_cycle_only_together_conflict() {
    let scene = |links: [&str; 3]| {
        let entity = |(id, link): (&str, &str)| {
            let link = match link.split_once(' ') {
                Some((kind, to)) => format!("\"{kind}\": ({}: \"{to}\")", kind.to_lowercase()),
                None => String::new(),
            };
            format!("\"{id}\": (components: {{{link}}}),\n")
        };
        ["a", "b", "c"].into_iter().zip(links).map(entity).collect::<String>()
    };
    for links in [
        [["", "", ""], ["Parent b", "", ""], ["", "Parent a", ""]],
        [["", "", ""], ["Owner b", "", ""], ["", "Parent a", ""]],
        [["", "Parent c", ""], ["Parent b", "Parent c", ""], ["", "Parent c", "Parent a"]],
    ] {
        let texts = links.map(scene);
        let merge = merge_entities(texts.each_ref().map(String::as_str));
        assert_eq!(places(&merge), ["a"], "{links:?}");
        assert_eq!(merge.resolved(&[Side::Ours]).text(), scene_of(&texts[1]));
        assert_eq!(merge.resolved(&[Side::Theirs]).text(), scene_of(&texts[2]));
    }
    let turned =
        [["Parent b", "", ""], ["", "Parent a", ""], ["Parent b", "", "Parent a"]].map(scene);
    let merge = merge_entities(turned.each_ref().map(String::as_str));
    assert_eq!(merge.conflicts(), []);
    assert_eq!(merge.scene().text(), scene_of(&scene(["", "Parent a", "Parent a"])));
}

#[test]
fn no_picture_comes_about_that_neither_side_chose() {
    let base = r#""s": (components: {"Sprite": (texture_name: "a", region: Some((x: 0, y: 0)))}),"#;
    let ours = base.replace("x: 0", "x: 16");
    conflicts_in([base, &ours, &base.replace("y: 0", "y: 32")], "s.Sprite.region");
    conflicts_in([base, &ours, &base.replace("\"a\"", "\"b\"")], "s.Sprite.texture_name");
}

#[test]
fn a_rename_with_an_edit_conflicts_with_a_removal() {
    let last = "\"z\": (components: {}),\n";
    let slime = |id: &str, x: u32| {
        format!(
            "\"{id}\": (prefab: \"slime\", components: {{\"Transform\": (position: ({x}, {x}))}}),\n"
        )
    };
    let base = slime("a", 1) + last;
    conflicts_in([&base, &(slime("boss", 9) + last), last], "a");
    let crowd = slime("boss", 9) + last + &slime("more", 5);
    conflicts_in([&base, &crowd, last], "a");
    let ours = HERO.replace("hero", "mage").replace('1', "2");
    conflicts_in([HERO, &ours, ""], "hero");
}

#[test]
fn an_amount_comes_down_to_the_other_sides_capacity() {
    for [base, ours, theirs, expected] in [
        ["max: 100", "max: 30", "max: 100, current: 80", "max: 30, current: 30"],
        ["max: 100", "max: 90", "max: 100, current: 80", "max: 90, current: 80"],
        ["current: 9, max: 200", "current: 9", "current: 150, max: 200", "current: 100.0"],
        ["max: 30", "max: 30, current: 80", "regen: 1, max: 30", "regen: 1, max: 30, current: 80"],
    ] {
        let entity = |fields: &str| format!("\"a\": (components: {{\"Health\": ({fields})}}),");
        let merge = merge_entities([base, ours, theirs].map(entity).each_ref().map(String::as_str));
        assert_eq!(merge.conflicts(), []);
        let [merged, expected] = [merge.scene().text(), scene_of(&entity(expected))];
        let health = |text: &str| level_of(text).value(&path("a.Health"));
        assert_eq!(health(&merged), health(&expected), "{merged}");
    }
}

#[test]
fn a_new_use_of_a_name_that_the_other_side_has_replaced_everywhere_conflicts() {
    for (body, field) in [
        (r#"prefab: "NAME""#, "prefab"),
        (r#"components: {"Spawner": (waves: [(prefab: "NAME")])}"#, "Spawner.waves.prefab"),
        (r#"components: {"Sprite": (texture_name: "NAME")}"#, "Sprite.texture_name"),
        (r#"components: {"Weapon": (sound: "NAME")}"#, "Weapon.sound"),
    ] {
        let scene = |names: &[&str]| {
            let entity = |(name, id): (&&str, char)| {
                format!("\"{id}\": ({}),\n", body.replace("NAME", name))
            };
            names.iter().zip('a'..).map(entity).collect::<String>()
        };
        let base = scene(&["old", "old"]);
        let renamed = scene(&["new", "new"]);
        let added = scene(&["old", "old", "old"]);
        conflicts_in([&base, &renamed, &added], &format!("c.{field}"));
        let merge = merge_entities([&base, &renamed, &added]);
        assert_eq!(merge.resolved(&[Side::Ours]).text(), scene_of(&scene(&["new"; 3])));
        assert_eq!(
            merge.resolved(&[Side::Theirs]).text(),
            scene_of(&scene(&["new", "new", "old"]))
        );
        // While the old name is still in use, it is still there.
        assert_eq!(merge_entities([&base, &scene(&["new", "old"]), &added]).conflicts(), []);
    }
    let slime = "\"a\": (prefab: \"slime\"),\n";
    let more = slime.to_owned() + &slime.replace("\"a\"", "\"b\"");
    assert_eq!(merge_entities([slime, &slime.replace("slime", "warden"), &more]).conflicts(), []);
}

#[test]
fn a_tileset_does_not_take_a_new_use_of_a_renamed_image() {
    let texts = [
        r#"Tileset(tiles: [(id: 0, texture: "oak")])"#,
        r#"Tileset(tiles: [(id: 0, texture: "tree")])"#,
        r#"Tileset(tiles: [(id: 0, texture: "oak"), (id: 1, texture: "oak")])"#,
    ];
    let merged = merge_files(texts.map(|text| ("file".as_ref(), text)), &Registry::standard());
    assert_eq!(merged.unwrap().1.len(), 1);
}
