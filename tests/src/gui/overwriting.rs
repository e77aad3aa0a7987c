//! Nothing is overwritten that the user has not seen.

use std::fs;

use egui::{Key, Modifiers};

use super::RANGE;
use super::conflicts::nudged;
use crate::support::{CTRL, SCENE_FILE, Sandbox, Session, scene};

const IN_PROJECT: &str = "game/scenes/main.scene.ron";
const GEM: &str = r#"Prefab(entities: {"gem": (components: {"Transform": (), "Mana": (max: 1)})})"#;

fn enter_path(session: &mut Session, name: &str) {
    session.frames(2);
    session.enter(session.sandbox.path(name).to_str().unwrap());
    session.frames(2);
}

fn save_as(session: &mut Session, name: &str) {
    session.chord(CTRL | Modifiers::SHIFT, Key::S);
    enter_path(session, name);
}

fn in_project() -> Session {
    let sandbox = Sandbox::new();
    sandbox.write("game/levelsmith.project.ron", "Project()");
    sandbox.write(IN_PROJECT, scene(RANGE));
    Session::start(sandbox, Some(IN_PROJECT))
}

fn draw_wall(session: &mut Session) {
    session.press(Key::W);
    session.drag_between([0.0, 0.0], [64.0, 32.0]);
}

fn make_prefab(session: &mut Session, name: &str) {
    session.chord(CTRL, Key::G);
    session.frames(2);
    session.enter(name);
    session.frames(2);
}

#[test]
fn a_stand_in_is_never_written_over_a_scene_or_a_prefab() {
    for file in [SCENE_FILE, "prefabs/gem.prefab.ron"] {
        let broken = GEM.replace("(), ", "() ");
        let sandbox = Sandbox::new();
        sandbox.write(file, &broken);
        sandbox.write("other.scene.ron", scene(RANGE));
        let mut session = Session::start(sandbox, Some(file));
        draw_wall(&mut session);
        session.chord(CTRL, Key::S);
        assert!(session.shows("stands in") && !session.shows("Overwrite"));
        for target in [file, "other.scene.ron"] {
            session.click_on("Save elsewhere…");
            enter_path(&mut session, target);
            session.click_on("Replace");
            session.frames(2);
        }
        assert_eq!(session.sandbox.read(file), broken);
        assert_eq!(session.sandbox.read("other.scene.ron"), scene(RANGE));
    }
}

#[test]
fn overwriting_keeps_a_copy_and_says_where() {
    let mut session = nudged();
    session.sandbox.write(SCENE_FILE, "Scene(half typed");
    session.chord(CTRL, Key::S);
    session.click_on("Overwrite it");
    assert_eq!(session.sandbox.read(SCENE_FILE), session.text());
    assert_eq!(session.sandbox.copies_of(SCENE_FILE), [b"Scene(half typed"]);
    assert!(session.shows("is kept as") && session.shows("30 days"));
}

#[test]
fn save_as_corrects_the_name_and_asks_before_it_replaces_that_file() {
    let mut session = nudged();
    session.sandbox.write("cave.scene.ron", "precious");
    save_as(&mut session, "cave.ron");
    assert_eq!(session.sandbox.read("cave.scene.ron"), "precious");
    session.click_on("Replace");
    assert_eq!(session.sandbox.read("cave.scene.ron"), session.text());
    assert_eq!(session.sandbox.copies_of("cave.scene.ron"), [b"precious"]);
    assert!(!session.sandbox.path("cave.ron").exists());
}

#[test]
fn a_save_asks_when_the_project_has_moved_and_takes_its_prefabs_to_the_new_place() {
    let mut session = in_project();
    session.click_on("wall");
    make_prefab(&mut session, "block");
    fs::rename(session.sandbox.path("game"), session.sandbox.path("moved")).unwrap();
    session.chord(CTRL, Key::S);
    assert!(session.shows("moved, renamed or deleted"));
    session.click_on("Save elsewhere…");
    enter_path(&mut session, "moved/scenes/main.scene.ron");
    session.click_on("Replace");
    assert_eq!(session.editor().title(), "main.scene.ron - Levelsmith");
    assert!(session.sandbox.read("moved/scenes/main.scene.ron").contains("\"block\""));
    assert!(session.sandbox.read("moved/prefabs/block.prefab.ron").contains("Collider"));
    assert!(!session.sandbox.path("game").exists());
}

#[test]
fn a_deleted_folder_is_made_again_when_that_is_asked_for() {
    let mut session = in_project();
    fs::remove_dir_all(session.sandbox.path("game/scenes")).unwrap();
    session.chord(CTRL, Key::S);
    assert!(!session.sandbox.path("game/scenes").exists());
    session.click_on("Make the folder again");
    assert_eq!(session.sandbox.read(IN_PROJECT), scene(RANGE));
}

#[test]
fn a_new_scene_is_saved_with_its_new_prefab() {
    let mut session = in_project();
    session.chord(CTRL, Key::N);
    draw_wall(&mut session);
    make_prefab(&mut session, "block");
    session.chord(CTRL, Key::S);
    enter_path(&mut session, "game/scenes/second");
    assert!(!session.shows("Not saved"));
    assert_eq!(session.editor().title(), "second.scene.ron - Levelsmith");
    assert!(session.sandbox.read("game/prefabs/block.prefab.ron").contains("Collider"));
}

#[test]
fn an_edit_to_the_samples_files_stays() {
    let sandbox = Session::start(Sandbox::new(), None).crash();
    let project = ".levelsmith/sample/levelsmith.project.ron";
    sandbox.run(&["set", project, "name=\"Mine\""]).exits(0);
    assert!(Session::start(sandbox, None).sandbox.read(project).contains("\"Mine\""));
}

#[test]
fn pins_from_two_editors_both_stay() {
    let mut first = Session::open(RANGE);
    let environment = levelsmith::Environment::in_home(first.sandbox.path(".levelsmith"));
    let file = first.sandbox.path(SCENE_FILE);
    let mut second = Session::start_in(Sandbox::new(), file.to_str(), environment);
    second.settle();
    let fields = ["mana_cost", "cool_down_interval"];
    for (session, field) in [&mut first, &mut second].into_iter().zip(fields) {
        session.click_on("gun");
        let label = session.widget(field);
        session.set_button(egui::PointerButton::Secondary, label, true);
        session.set_button(egui::PointerButton::Secondary, label, false);
        session.frames(2);
        session.click_on("Pin to Tuning");
    }
    let stored = first.sandbox.read("level.tuning.ron");
    assert!(fields.iter().all(|field| stored.contains(&format!("gun.Weapon.{field}"))), "{stored}");
}

#[test]
fn an_export_asks_before_it_replaces_an_edit() {
    let mut session = Session::open(RANGE);
    session.sandbox.run(&["export", SCENE_FILE, "-o", "dist"]).exits(0);
    session.sandbox.write("dist/level.scene.ron", "edited");
    ["File", "Export the game…"].into_iter().for_each(|name| session.click_on(name));
    session.frames(2);
    session.click_on("Export");
    session.wait_until("it is refused", |session| session.shows("was edited"));
    session.frames(3);
    session.click_on("Export anyway");
    session.wait_until("it is exported", |session| session.shows("is kept as"));
    assert_eq!(session.sandbox.read("dist/level.scene.ron"), scene(RANGE));
    assert_eq!(session.sandbox.copies_of(SCENE_FILE), [b"edited"]);
}
