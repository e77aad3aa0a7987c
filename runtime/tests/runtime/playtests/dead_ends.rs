//! `check` warns of levels that cannot be finished, or only with luck.

use super::*;

const HERO: &str = r#""hero": (prefab: "knight", components: {"Unarmed": ()}),"#;

fn warnings(entities: &str) -> Vec<String> {
    scene(&format!("{HERO}{entities}")).check().into_iter().map(|it| it.message).collect()
}

#[test]
fn a_closed_exit_needs_something_that_opens_it() {
    let exit = r#""stairs": (prefab: "exit", components: {"Transform": (position: (60, 0)), "Exit": (open: false)}),"#;
    assert_eq!(warnings(exit), ["the exit `stairs` is closed, and nothing ever opens it"]);
    let plate = r#""plate": (prefab: "plate", components: {"Trigger": (activates: ["stairs"])}),"#;
    assert_eq!(warnings(&format!("{exit}{plate}")), [""; 0]);
}

#[test]
fn an_encounter_needs_foes_that_start() {
    let fight = r#""nest": (prefab: "spawner", components: {"Transform": (position: (90, 0)), "Spawner": (active: false)}),
        "fight": (components: {"Encounter": (foes: ["nest"], activates: ["stairs"])}),
        "stairs": (prefab: "exit", components: {"Transform": (position: (60, 0)), "Exit": (open: false)}),"#;
    let found = warnings(fight);
    let expected = "`fight` can never be won: its foe `nest` is inactive, and nothing starts it";
    assert!(found.iter().any(|it| it == expected), "{found:?}");
    assert!(found.iter().any(|it| it.contains("`stairs` is closed")), "{found:?}");
    let plate = r#""plate": (prefab: "plate", components: {"Trigger": (activates: ["nest"])}),"#;
    assert_eq!(warnings(&format!("{fight}{plate}")), [""; 0]);
}

#[test]
fn a_key_that_a_door_needs_must_not_drop_by_luck() {
    let level = |chance: f32| {
        warnings(&format!(
            r#""door": (prefab: "locked_door", components: {{"Transform": (position: (0, 90))}}),
            "foe": (prefab: "slime", components: {{"Transform": (position: (90, 0)),
                "Drops": (items: [(prefab: "key", chance: {chance})])}}),"#
        ))
    };
    let expected = "the key from `foe` drops only 5% of the time, so a locked door may stay shut";
    assert_eq!(level(0.05), [expected]);
    assert_eq!(level(1.0), [""; 0]);
}
