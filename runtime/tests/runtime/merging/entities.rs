//! Changes that are apart in the text, and bear on each other all the same.

use levelsmith_runtime::scene::{Side, merge_files};
use levelsmith_runtime::schema::Registry;

use super::{merge_entities, places, scene_of};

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
