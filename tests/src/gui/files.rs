use egui::{Key, ViewportCommand};

use super::RANGE;
use super::conflicts::nudged;
use crate::support::{CTRL, SCENE_FILE, Sandbox, Session, scene};

fn enter_path(session: &mut Session, name: &str) {
    session.frames(2);
    session.enter(session.sandbox.path(name).to_str().unwrap());
    session.frames(2);
}

#[test]
fn the_title_marks_unsaved_edits_and_a_save_changes_only_those() {
    let mut session = nudged();
    assert_eq!(session.editor().title(), format!("*{SCENE_FILE} - Levelsmith"));
    session.chord(CTRL, Key::S);
    assert_eq!(session.editor().title(), format!("{SCENE_FILE} - Levelsmith"));
    assert_eq!(session.sandbox.read(SCENE_FILE), scene(&RANGE.replace("(112, 0)", "(113.0, 0)")));
    session.chord(CTRL, Key::Z);
    assert!(session.editor().title().starts_with('*'));
}

#[test]
fn save_takes_in_a_number_that_is_still_being_typed() {
    let mut session = nudged();
    session.click_on("Transform.scale");
    session.send(egui::Event::Text("2".into()));
    session.chord(CTRL, Key::S);
    assert!(session.sandbox.read(SCENE_FILE).contains("scale: 2.0"));
}

#[test]
fn the_sample_is_saved_elsewhere_with_all_that_it_needs() {
    let mut session = Session::start(Sandbox::new(), None);
    session.chord(CTRL, Key::S);
    enter_path(&mut session, "mine/first");
    assert_eq!(session.editor().title(), "first.scene.ron - Levelsmith");
    session.sandbox.run(&["check", "--strict", "mine"]).exits(0);
}

#[test]
fn saving_over_another_file_asks_first() {
    let mut session = nudged();
    session.sandbox.write("other.scene.ron", "precious");
    session.chord(CTRL | egui::Modifiers::SHIFT, Key::S);
    enter_path(&mut session, "other.scene.ron");
    assert_eq!(session.sandbox.read("other.scene.ron"), "precious");
    session.click_on("Replace");
    assert_eq!(session.sandbox.read("other.scene.ron"), session.text());
}

#[test]
fn an_opened_file_is_offered_again_at_the_next_start() {
    let mut session = Session::start(Sandbox::new(), None);
    session.sandbox.write("cave.scene.ron", scene(RANGE));
    session.chord(CTRL, Key::O);
    enter_path(&mut session, "cave.scene.ron");
    assert_eq!(session.text(), scene(RANGE));

    let Session { harness, sandbox, .. } = session;
    drop(harness);
    let mut session = Session::start(sandbox, None);
    session.chord(CTRL, Key::N);
    assert_ne!(session.text(), scene(RANGE));
    ["File", "Open recent", "cave.scene.ron"].into_iter().for_each(|name| session.click_on(name));
    assert_eq!(session.text(), scene(RANGE));
}

#[test]
fn closing_the_window_asks_about_unsaved_edits() {
    for (answer, closes, saves) in
        [("Cancel", false, false), ("Don't save", true, false), ("Save", true, true)]
    {
        let mut session = nudged();
        session.ask_to_close_window();
        session.frames(1);
        assert!(session.window_commands().contains(&ViewportCommand::CancelClose));
        session.frames(2);
        let button = session.widget(answer);
        session.begin_drag(button, button);
        session.set_button(egui::PointerButton::Primary, button, false);
        assert_eq!(session.window_commands().contains(&ViewportCommand::Close), closes, "{answer}");
        assert_eq!(session.sandbox.read(SCENE_FILE) != scene(RANGE), saves, "{answer}");
    }
}

#[test]
fn sets_of_tweaks_follow_a_scene_that_is_saved_elsewhere() {
    let mut session = Session::open(RANGE);
    session.click_on("gun");
    session.press(Key::F5);
    session.fill("Weapon.mana_cost", "3");
    ["Tuning", "New set"].into_iter().for_each(|name| session.click_on(name));
    session.chord(CTRL | egui::Modifiers::SHIFT, Key::S);
    enter_path(&mut session, "copy");
    assert!(session.editor().title().starts_with("copy.") && session.shows("Use A"));
}

#[test]
fn an_untitled_scene_is_saved_in_the_project_that_opened_at_launch() {
    let sandbox = Sandbox::new();
    sandbox.write("vault/scenes/main.scene.ron", scene(RANGE));
    let Session { harness, sandbox, .. } =
        Session::start(sandbox, Some("vault/scenes/main.scene.ron"));
    drop(harness);
    let mut session = Session::start(sandbox, None);
    session.chord(CTRL, Key::N);
    session.chord(CTRL, Key::S);
    session.frames(2);
    session.enter("first");
    session.frames(2);
    assert_eq!(session.sandbox.read("vault/scenes/first.scene.ron"), session.text());
}

#[test]
fn the_tab_in_front_is_scrolled_into_view() {
    let mut session = Session::open("");
    for number in 0..9 {
        let file = format!("a-room-with-a-long-name-{number}.scene.ron");
        session.sandbox.write(&file, scene(""));
        session.drop_file(session.sandbox.path(&file));
        session.settle();
    }
    session.frames(60);
    let last = session.widget("Close a-room-with-a-long-name-8.scene.ron");
    assert!(last.x < session.widget("Inspector").x, "{last}");
}

#[test]
fn each_tab_has_its_own_place_in_the_outliner() {
    let many = |stem: &str| (0..200).map(|it| format!(r#""{stem}{it}": (),"#)).collect::<String>();
    let mut session = Session::open(&many("rock"));
    session.hover(session.widget("rock1"));
    session.send(egui::Event::MouseWheel {
        unit: egui::MouseWheelUnit::Point,
        delta: egui::vec2(0.0, -2000.0),
        phase: egui::TouchPhase::Move,
        source: egui::MouseWheelSource::Unknown,
        modifiers: egui::Modifiers::NONE,
    });
    session.frames(30);
    assert!(!session.shows("rock0"));
    session.sandbox.write("wood.scene.ron", scene(&many("tree")));
    session.drop_file(session.sandbox.path("wood.scene.ron"));
    session.settle();
    assert!(session.shows("tree0"));
}
