//! What `check` and a merge make of rules.

use levelsmith_runtime::scene::Scene;
use levelsmith_runtime::schema::Registry;

use super::*;
use crate::support::level_of;

fn text(entities: &[String]) -> String {
    format!("Scene(version: 1, entities: {{\n{}\n}})", entities.join("\n"))
}

fn problems(entities: &[String]) -> String {
    let (_, problems) = Game::checked(level_of(&text(entities)));
    problems.iter().map(|problem| format!("{problem}\n")).collect()
}

#[test]
fn a_rule_that_cannot_work_is_reported() {
    for (rule, cause) in [
        (r#"(when: Starts, do: [Open(entity: "gaet")])"#, "gaet"),
        (r#"(when: Starts, do: [Opne()])"#, "`Open`"),
        (r#"(when: Starts, do: [Open()])"#, "nothing to open"),
        (r#"(when: Starts, do: [])"#, "does nothing"),
        (r#"(when: Starts, do: [Spawn(prefab: "slim")])"#, "slim"),
        (r#"(when: Starts, do: [GoTo(scene: "moon")])"#, "moon"),
        (r#"(when: Starts, do: [Set(change: "gate.Door.opne = true")])"#, "opne"),
        (r#"(when: Starts, do: [Set(change: "gate.Health.max = 1")])"#, "has no `Health`"),
        (r#"(when: Starts, do: [Remove(entity: "other")])"#, "where there is none"),
        (r#"(when: Starts, if: "game.gold > 1", do: [Shake()])"#, "which nothing sets"),
        (r#"(when: Starts, if: "game.gold = 1", do: [Shake()])"#, "write `==`"),
        (r#"(when: Signalled(name: "go"), do: [Shake()])"#, "which nothing sends"),
        (r#"(when: Answered(answer: "Yes"), do: [Shake()])"#, "never offers"),
        (r#"(state: "angry", when: Starts, do: [Shake()])"#, "nothing puts it in"),
    ] {
        let found =
            problems(&[at("logic", (0, 0), &rules(rule)), placed("door", "gate", (50, 0), "")]);
        assert!(found.contains(cause), "{rule}: {found}");
    }
}

#[test]
fn the_ready_made_prefabs_need_nothing_more() {
    for prefab in [
        "npc",
        "loot_chest",
        "locked_chest",
        "lever",
        "sign",
        "checkpoint",
        "saw",
        "note",
        "moving_platform",
    ] {
        assert_eq!(
            problems(&[
                placed("knight", "hero", (90, 0), r#""Unarmed": ()"#),
                placed(prefab, "it", (0, 0), "")
            ]),
            "",
            "{prefab}"
        );
    }
}

#[test]
fn the_way_out_is_followed_through_rules() {
    let corridor = |lever_x: i32| {
        let opens = rules(r#"(when: Used(), do: [Open(entity: "gate")])"#);
        problems(&[
            placed("knight", "hero", (0, 0), r#""Unarmed": ()"#),
            wall("north", (100, 24), (300, 16)),
            wall("south", (100, -24), (300, 16)),
            wall("west", (-40, 0), (16, 64)),
            wall("east", (240, 0), (16, 64)),
            placed("gate", "gate", (100, 0), r#""Collider": (size: (16, 32))"#),
            at("lever", (lever_x, 0), &opens),
            placed("exit", "out", (200, 0), ""),
        ])
    };
    assert_eq!(corridor(40), "");
    assert!(corridor(160).contains("`out`"), "{}", corridor(160));
}

#[test]
fn a_rename_on_one_side_reaches_a_rule_that_the_other_added() {
    let gate = |id: &str| placed("gate", id, (0, 0), "");
    let lever = |id: &str| {
        at(
            "lever",
            (9, 0),
            &rules(&format!(
                r#"(when: Used(), if: "not {id}.Door.open", do: [Open(entity: "{id}")])"#
            )),
        )
    };
    let [base, ours, theirs] =
        [&[gate("gate")][..], &[gate("portal")], &[gate("gate"), lever("gate")]]
            .map(|entities| level_of(&text(entities)).scene);
    let merge = Scene::merge(&base, &ours, &theirs, &Registry::standard());
    assert_eq!(merge.conflicts(), []);
    assert!(merge.scene().text().contains(&lever("portal")), "{}", merge.scene().text());
}

#[test]
fn edits_of_two_rules_of_one_entity_both_arrive() {
    let version = |wait: u32, shake: u32| {
        let list = format!(
            "\n(when: Used(), do: [Wait(seconds: {wait})]),\n(when: Starts, do: [Shake(distance: {shake})]),\n"
        );
        level_of(&text(&[at("logic", (0, 0), &rules(&list))])).scene
    };
    let merge = Scene::merge(&version(1, 1), &version(2, 1), &version(1, 3), &Registry::standard());
    assert_eq!(merge.conflicts(), []);
    assert_eq!(merge.scene().text(), version(2, 3).text());
}
