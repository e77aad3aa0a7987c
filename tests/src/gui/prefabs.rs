//! Making prefabs, overriding them, and editing them from any tab.

use egui::{Key, Modifiers, vec2};

use super::RANGE;
use crate::support::{CTRL, SCENE_FILE, Sandbox, Session, scene};

const FILE: &str = "prefabs/pistol.prefab.ron";
const PISTOL: &str = r#"Prefab(
    version: 1,
    entities: {
        "pistol": (components: {
            "Transform": (),
            "Weapon": (mana_cost: 3, damage: 7), // light
            "Mana": (),
        }),
        "sight": (components: {"Parent": (parent: "pistol"), "Transform": (position: (0, 8))}),
    },
)
"#;
const PISTOLS: &str = r#"        "one": (prefab: "pistol", components: {"Weapon": (mana_cost: 5), "Transform": (position: (64, 0))}),
        "two": (prefab: "pistol"),"#;

fn pistols() -> Session {
    let sandbox = Sandbox::new();
    sandbox.write(FILE, PISTOL);
    sandbox.write(SCENE_FILE, scene(PISTOLS));
    let mut session = Session::start(sandbox, Some(SCENE_FILE));
    session.click_on("one");
    session
}

fn apply(session: &mut Session, field: &str) {
    session.hover(session.widget(field));
    session.frames(1);
    session.click_on(&format!("Apply {field} to the prefab"));
}

fn make(session: &mut Session, name: &str) {
    session.chord(CTRL, Key::G);
    session.frames(2);
    session.enter(name);
    session.frames(2);
}

fn show_scene(session: &mut Session) {
    session.click(session.widget_with(SCENE_FILE));
}

fn is_sound(session: &Session) -> bool {
    !session.editor().level().check().iter().any(|problem| problem.is_error())
}

fn place_of(session: &Session, id: &str) -> [f32; 2] {
    let world = session.editor().world();
    world.placement(world.entity(id).unwrap()).unwrap().position.to_array()
}

#[test]
fn an_applied_field_reaches_every_instance_and_the_file_only_on_save() {
    let mut session = pistols();
    apply(&mut session, "Weapon.mana_cost");
    assert_eq!(session.live("two.Weapon.mana_cost"), "5.0");
    assert!(!session.text().contains("Weapon"), "{}", session.text());
    assert_eq!(session.sandbox.read(FILE), PISTOL);

    session.chord(CTRL, Key::S);
    assert_eq!(session.sandbox.read(FILE), PISTOL.replace("cost: 3", "cost: 5.0"));
    assert!(!session.editor().title().starts_with('*'));

    session.chord(CTRL, Key::Z);
    assert_eq!(session.live("two.Weapon.mana_cost"), "3.0");
    session.chord(CTRL, Key::S);
    assert_eq!([FILE, SCENE_FILE].map(|it| session.sandbox.read(it)), [PISTOL, &scene(PISTOLS)]);
}

#[test]
fn an_outside_change_to_the_prefab_is_merged_or_asked_about() {
    let mut session = pistols();
    apply(&mut session, "Weapon.mana_cost");
    let outside = PISTOL.replace("damage: 7", "damage: 9");
    session.sandbox.write(FILE, &outside);
    session.wait_until("it is reloaded", |it| it.live("two.Weapon.damage") == "9.0");
    session.chord(CTRL, Key::S);
    assert_eq!(session.sandbox.read(FILE), outside.replace("cost: 3", "cost: 5.0"));

    for (answer, cost) in [("Keep mine", "5.0"), ("Take the file's", "4")] {
        let mut session = pistols();
        apply(&mut session, "Weapon.mana_cost");
        session.sandbox.write(FILE, PISTOL.replace("cost: 3", "cost: 4"));
        session.chord(CTRL, Key::S);
        assert!(session.sandbox.read(FILE).contains("cost: 4"));
        session.click_on(answer);
        assert_eq!(session.sandbox.read(FILE), PISTOL.replace("cost: 3", &format!("cost: {cost}")));
        assert!(!session.editor().title().starts_with('*'));
    }
}

#[test]
fn unsaved_prefab_edits_survive_a_crash() {
    let mut session = pistols();
    apply(&mut session, "Weapon.mana_cost");
    let mut session = Session::start(session.crash(), Some(SCENE_FILE));
    session.frames(2);
    session.click_on("Recover");
    assert_eq!(session.live("two.Weapon.mana_cost"), "5.0");
    session.chord(CTRL, Key::S);
    assert!(session.sandbox.read(FILE).contains("cost: 5.0"));
}

#[test]
fn edits_go_both_ways_between_a_prefabs_tab_and_a_scenes() {
    let mut session = pistols();
    apply(&mut session, "Weapon.mana_cost");
    session.click_on("Open its prefab");
    assert_eq!(session.live("pistol.Weapon.mana_cost"), "5.0");
    session.click_on("pistol");
    session.fill("Weapon.damage", "11");

    show_scene(&mut session);
    session.chord(CTRL, Key::Z);
    let values = ["mana_cost", "damage"].map(|it| session.live(&format!("two.Weapon.{it}")));
    assert_eq!(values, ["3.0", "11.0"]);
    assert_eq!(session.sandbox.read(FILE), PISTOL);
}

#[test]
fn a_prefab_edit_reaches_a_running_game_and_outlasts_it() {
    let mut session = pistols();
    session.press(Key::F5);
    session.press(Key::Escape);
    apply(&mut session, "Weapon.mana_cost");
    assert_eq!(session.live("two.Weapon.mana_cost"), "5.0");
    session.click_on("Open its prefab");
    session.click_on("pistol");
    session.fill("Weapon.damage", "11");
    show_scene(&mut session);
    assert_eq!(session.live("two.Weapon.damage"), "11.0");
    session.press(Key::F8);
    session.frames(2);
    session.click_on("Keep");
    let values = ["mana_cost", "damage"].map(|it| session.authored(&format!("two.Weapon.{it}")));
    assert_eq!(values, ["5.0", "11.0"]);
}

#[test]
fn editing_a_built_in_prefab_copies_it_into_the_project() {
    let mut session = Session::open(RANGE);
    session.click_on("gun");
    session.fill("Weapon.mana_cost", "2");
    session.click_on("Apply all overrides");
    session.chord(CTRL, Key::S);
    let copy = session.sandbox.read("prefabs/handgun.prefab.ron");
    assert!(copy.contains("mana_cost: 2.0") && !copy.contains("Owner"), "{copy}");
    assert_eq!(session.text(), scene(RANGE));
}

#[test]
fn removed_things_are_put_back_reverted_and_applied() {
    let entities = PISTOLS.replace(
        r#""pistol"),"#,
        r#""pistol", without: ["Mana"], parts: {"sight": (removed: true)}),"#,
    );
    for (buttons, present) in [
        (&["Put back Mana", "Put back sight"][..], true),
        (&["Revert all overrides"], true),
        (&["Apply all overrides"], false),
    ] {
        let mut session = pistols();
        session.sandbox.write(SCENE_FILE, scene(&entities));
        session.wait_until("it is reloaded", |it| it.live("two.Mana") == "absent");
        session.click_on("two");
        buttons.iter().for_each(|button| session.click_on(button));
        assert_eq!(session.text(), scene(PISTOLS), "{buttons:?}");
        for field in ["one.Mana", "two.Mana", "one/sight.Parent", "two/sight.Parent"] {
            assert_eq!(session.live(field) != "absent", present, "{buttons:?}: {field}");
        }
    }
}

#[test]
fn a_character_with_its_weapon_becomes_a_nested_prefab_and_unpacks_again() {
    let watcher = r#""plate": (components: {"Transform": (), "Trigger": (activates: ["gun"])}),"#;
    let entities = format!("{RANGE}\n{watcher}");
    let mut session = Session::open(&entities);
    session.click_on("hero");
    make(&mut session, "gunner");
    let fields =
        ["hero/gun.Owner.owner", "hero.EquippedWeapon.primary_weapon", "plate.Trigger.activates"];
    assert_eq!(
        fields.map(|it| session.live(it)),
        ["\"hero\"", "Some(\"hero/gun\")", "[\"hero/gun\"]"]
    );
    assert_eq!(place_of(&session, "hero/glow"), [-64.0, 0.0]);
    session.chord(CTRL, Key::S);
    let prefab = session.sandbox.read("prefabs/gunner.prefab.ron");
    assert!(prefab.contains("prefab: \"knight\"") && !prefab.contains("-64"), "{prefab}");
    session.sandbox.run(&["check", SCENE_FILE]).exits(0);

    session.chord(CTRL | Modifiers::SHIFT, Key::G);
    let gun = session.editor().level().scene.ids().nth(1).unwrap().clone();
    assert_eq!(session.live("plate.Trigger.activates"), format!("[\"{gun}\"]"));
    assert_eq!(place_of(&session, &gun), [-44.0, -5.0]);
    assert!(is_sound(&session) && !session.text().contains("gunner"));
    (0..2).for_each(|_| session.chord(CTRL, Key::Z));
    assert_eq!(session.text(), scene(&entities));
}

#[test]
fn what_leads_out_of_a_new_prefab_stays_with_the_instance() {
    let mut session = Session::open(RANGE);
    session.click_on("gun");
    make(&mut session, "sidearm");
    session.chord(CTRL, Key::S);
    assert!(!session.sandbox.read("prefabs/sidearm.prefab.ron").contains("hero"));
    assert_eq!(session.live("gun.Owner.owner"), "\"hero\"");
}

#[test]
fn several_entities_get_a_root_stay_in_place_and_still_collide() {
    let mut session = Session::open(RANGE);
    session.chord(CTRL, Key::A);
    make(&mut session, "range");
    let root = session.selected();
    let place = |session: &Session, part| place_of(session, &format!("{root}/{part}"));
    assert_eq!(["hero", "wall"].map(|it| place(&session, it)), [[-64.0, 0.0], [112.0, 0.0]]);
    assert_eq!(session.editor().level().scene.len(), 1);

    session.press(Key::F5);
    session.set_key(Key::D, true);
    session.frames(150);
    assert_eq!(place(&session, "hero")[0].round(), 96.0 - 7.0);
}

#[test]
fn an_untitled_scene_takes_its_new_prefab_along() {
    let mut session = Session::open("");
    session.chord(CTRL, Key::N);
    session.press(Key::P);
    session.click_at(0.0, 0.0);
    for taken_or_bad in ["knight", "../up"] {
        make(&mut session, taken_or_bad);
        session.click_on("Cancel");
    }
    make(&mut session, "paladin");
    session.chord(CTRL, Key::S);
    session.frames(2);
    session.enter(session.sandbox.path("other/first").to_str().unwrap());
    session.frames(2);
    assert_eq!(session.editor().title(), "first.scene.ron - Levelsmith");
    assert!(session.sandbox.read("other/prefabs/paladin.prefab.ron").contains("\"knight\""));
    session.sandbox.run(&["check", "other/first.scene.ron"]).exits(0);
}

#[test]
fn a_prefab_is_not_put_inside_itself() {
    let mut session = pistols();
    session.chord(CTRL, Key::A);
    make(&mut session, "pair");
    session.chord(CTRL, Key::S);
    session.chord(CTRL, Key::O);
    session.frames(2);
    session.enter(session.sandbox.path(FILE).to_str().unwrap());
    session.frames(2);
    for name in ["pistol", "pair"] {
        session.fill("Search prefabs", name);
        let card = session.widget(&format!("Prefab {name}"));
        session.drag(card, session.at(0.0, 0.0) + vec2(60.0, 60.0));
        assert!(session.shows("cannot contain itself"), "{name}");
        assert_eq!(session.text(), PISTOL);
    }
}

#[test]
fn saving_a_run_names_the_prefab_edits_that_it_does_not_hold() {
    let warns = |session: &mut Session| {
        session.click_on("Save the run as a test…");
        let warns = session.shows("Save the edits to prefabs/pistol.prefab.ron too.");
        session.click_on("Cancel");
        warns
    };
    let mut session = pistols();
    session.press(Key::F5);
    session.press(Key::Escape);
    apply(&mut session, "Weapon.mana_cost");
    assert!(!warns(&mut session), "a tweak is in the recording");
    session.press(Key::F8);
    session.frames(2);
    session.click_on("Keep");
    session.press(Key::F5);
    session.press(Key::Escape);
    assert!(warns(&mut session), "edited before it, and not saved");
    session.chord(CTRL, Key::S);
    assert!(!warns(&mut session));
}
