//! Building rules from pickers, and watching them in play.

use egui::Key;

use crate::support::{CTRL, SCENE_FILE, Sandbox, Session, scene};

const ROOM: &str = r#"
    "hero": (prefab: "knight", components: {"Unarmed": ()}),
    "gate": (prefab: "gate", components: {"Transform": (position: (0, 96))}),
    "switch": (components: {"Transform": (position: (16, 0)), "Rules": (RULES)}),"#;

fn room(rules: &str) -> Session {
    let mut session = Session::open(&ROOM.replace("RULES", rules));
    session.click_on("switch");
    session
}

#[test]
fn a_rule_is_built_from_pickers_and_each_pick_is_an_undo_step() {
    let mut session = room("");
    session.pick("Add rule", "used");
    session.pick("Rule 1 add step", "open");
    session.pick("Rule 1 step 1 entity", "gat");
    session.pick("Rule 1 add step", "wait");
    session.fill("Rule 1 step 2 seconds", "5");
    session.pick("Rule 1 add step", "set");
    session.pick("Rule 1 step 3 change 1", "game.pulls");
    session.click_on("Rule 1 step 3 change 2");
    session.click_on("up by");
    session.pick("Rule 1 add condition", "gate");
    session.enter("Door.open");
    session.frames(2);
    session.click_on("Rule 1 if 2");
    session.click_on("does not hold");
    for part in
        [r#"Open(entity: "gate")"#, "Wait(seconds: 5.0)", "game.pulls += 1", "not gate.Door.open"]
    {
        assert!(session.text().contains(part), "{part}: {}", session.text());
    }
    session.chord(CTRL, Key::Z);
    assert!(session.text().contains(r#"if: "gate.Door.open""#), "{}", session.text());

    session.chord(CTRL | egui::Modifiers::SHIFT, Key::Z);
    session.press(Key::F5);
    session.press(Key::E);
    session.frames(2);
    assert_eq!(session.live("gate.Door.open"), "true");
    assert!(session.shows("Fired 1 time") && session.shows("Held back: gate.Door.open is true"));
}

const OPENS: &str = r#"rules: [(when: Used(), if: "not gate.Door.open", do: [Open(entity: "gate"), Say(text: "Hi")])]"#;

#[test]
fn a_rule_follows_a_rename_and_a_copy_of_both_is_wired_to_itself() {
    let mut session = room(OPENS);
    session.click_at(0.0, 96.0);
    session.press(Key::F2);
    session.frames(2);
    session.enter("portal");
    session.frames(2);
    assert!(session.text().contains(&OPENS.replace("gate", "portal")), "{}", session.text());

    session.hold(CTRL);
    session.click_on("switch");
    session.chord(CTRL, Key::D);
    let [portal, switch] = <[_; 2]>::try_from(session.editor().selection()).unwrap();
    let copied = session.authored(&format!("{switch}.Rules.rules"));
    assert!(
        portal.as_str() != "portal" && copied.contains(&format!("not {portal}.Door.open")),
        "{copied}"
    );
}

#[test]
fn words_that_are_changed_in_play_are_a_tweak() {
    let mut session = room(OPENS);
    session.press(Key::F5);
    session.click_on("Rule 1 step 2 text");
    session.chord(CTRL, Key::A);
    session.send(egui::Event::Text("Mind {the} gap".into()));
    session.click_at(0.0, -60.0);
    session.press(Key::E);
    session.frames(2);
    assert_eq!(session.editor().world().speech().unwrap().text, "Mind {the} gap");
    assert!(session.sandbox.read(SCENE_FILE).contains(r#""Hi""#));
}

#[test]
fn a_ready_made_prefab_takes_one_drag() {
    for prefab in ["loot_chest", "npc", "lever", "moving_platform"] {
        let mut session = room("");
        session.click_on("Search prefabs");
        session.send(egui::Event::Text(prefab.into()));
        session.frames(2);
        session.drag(session.widget(&format!("Prefab {prefab}")), session.at(-48.0, 48.0));
        assert!(session.text().contains(&format!(r#"prefab: "{prefab}""#)), "{prefab}");
    }
}

#[test]
fn a_label_is_picked_by_its_words_and_a_note_shows_only_in_the_editor() {
    let sandbox = Sandbox::new();
    sandbox.write(
        SCENE_FILE,
        scene(
            r#""hero": (prefab: "knight"),
            "name": (components: {"Transform": (position: (0, 64)), "Label": (text: "A long name of a town")}),
            "todo": (prefab: "note", components: {"Note": (text: "Spoiler")}),"#,
        ),
    );
    sandbox.run(&["export", SCENE_FILE, "-o", "dist"]).exits(0);
    let files = sandbox.files();
    let exported = Vec::from_iter(files.iter().filter(|(path, _)| path.starts_with("dist")));
    assert!(exported.iter().any(|(_, text)| text.contains("A long name")));
    assert!(exported.iter().all(|(_, text)| !text.contains("Spoiler")));

    let mut session = Session::start(sandbox, Some(SCENE_FILE));
    assert!(session.draws("Spoiler"));
    session.click_at(30.0, 64.0);
    assert_eq!(session.selected().as_str(), "name");
}

#[test]
fn a_second_condition_joins_the_one_that_is_waited_for_and_a_search_finds_fields() {
    let mut session = room(r#"rules: [(when: Becomes(that: "gate.Door.open"), do: [Shake()])]"#);
    session.pick("Rule 1 add condition", "health.curr");
    let joined = r#"that: "gate.Door.open and player.Health.current < 100"#;
    assert!(session.text().contains(joined), "{}", session.text());
}

#[test]
fn a_rule_follows_a_reworded_choice_and_the_tweak_shows_what_changed() {
    let mut session = room(
        r#"rules: [(when: Used(), do: [Say(choices: ["Yes", "No"])]), (when: Answered(answer: "Yes"), do: [Shake()])]"#,
    );
    session.click_on("Rule 1 step 1 choices 1");
    session.enter("Gladly");
    session.frames(2);
    assert!(session.text().contains(r#"Answered(answer: "Gladly")"#), "{}", session.text());

    session.press(Key::F5);
    session.fill("Rule 2 step 1 distance", "9");
    session.press(Key::F8);
    session.frames(2);
    assert!(session.shows("… [Shake(distance: 9.0)], …"));
}
