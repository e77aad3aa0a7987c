//! Outside changes and failed saves lose nothing.

use std::fs;

use egui::Key;

use super::RANGE;
use crate::support::{CTRL, Repository, SCENE_FILE, Sandbox, Session, scene};

const POSITION: &str = "wall.Transform.position";

/// With the wall at (113, 0), unsaved.
pub fn nudged() -> Session {
    let mut session = Session::open(RANGE);
    session.click_on("wall");
    session.press(Key::ArrowRight);
    session
}

/// With the wall at (500, 0), and the hero moved too.
pub fn moved_outside() -> String {
    scene(&RANGE.replace("(112, 0)", "(500, 0)").replace("(-64, 0)", "(-8, 0)"))
}

#[test]
fn a_conflict_shows_both_values_and_the_choice_is_one_undo_step() {
    for (choice, expected) in [("(113.0, 0)", "(113.0, 0.0)"), ("(500, 0)", "(500.0, 0.0)")] {
        let mut session = nudged();
        let before = session.text();
        session.sandbox.write(SCENE_FILE, moved_outside());
        session.wait_until("the conflict shows", |session| session.shows("Which values stay?"));
        session.frames(3);
        assert!(session.shows(POSITION));
        session.click_on(choice);
        session.click_on("Merge");
        assert_eq!(session.authored(POSITION), expected);
        assert_eq!(session.authored("hero.Transform.position"), "(-8.0, 0.0)");
        session.chord(CTRL, Key::Z);
        assert_eq!(session.text(), before);
    }
}

#[test]
fn a_save_waits_for_a_conflict_that_it_finds() {
    let mut session = nudged();
    session.hold(CTRL);
    session.sandbox.write(SCENE_FILE, moved_outside());
    session.press(Key::S);
    session.hold(egui::Modifiers::NONE);
    session.press(Key::Escape);
    assert!(session.shows("Which values stay?"));
    assert_eq!(session.sandbox.read(SCENE_FILE), moved_outside());
}

#[test]
fn two_editors_on_one_file_keep_each_others_edits() {
    let mut first = nudged();
    let file = first.sandbox.path(SCENE_FILE);
    let mut second = Session::start(Sandbox::new(), file.to_str());
    second.click_on("hero");
    second.press(Key::ArrowUp);
    second.chord(CTRL, Key::S);
    first.chord(CTRL, Key::S);
    let both = RANGE.replace("(112, 0)", "(113.0, 0)").replace("(-64, 0)", "(-64, 1.0)");
    assert_eq!(first.sandbox.read(SCENE_FILE), scene(&both));
    second.wait_until("the other's edit arrives", |second| second.text() == scene(&both));
}

#[test]
fn a_deleted_file_counts_as_unsaved_and_save_brings_it_back() {
    let mut session = Session::open(RANGE);
    fs::remove_file(session.sandbox.path(SCENE_FILE)).unwrap();
    session.wait_until("it is unsaved", |session| session.editor().title().starts_with('*'));
    session.chord(CTRL, Key::S);
    assert_eq!(session.sandbox.read(SCENE_FILE), scene(RANGE));
}

#[test]
fn edits_outlive_a_switch_to_another_branch_and_back() {
    let mut session = nudged();
    let edited = session.text();
    let file = session.sandbox.path(SCENE_FILE);
    // As git does it: the file goes, and a new one comes.
    for (text, hero) in [(scene(&RANGE.replace("-64", "-8")), "-8.0"), (scene(RANGE), "-64.0")] {
        fs::remove_file(&file).unwrap();
        session.sandbox.write(SCENE_FILE, text);
        session.wait_until("the branch shows", |s| s.authored("hero.Transform.position.x") == hero);
    }
    assert_eq!(session.text(), edited);
}

#[test]
fn a_failed_save_keeps_the_edits_and_offers_another_place() {
    let mut session = nudged();
    let edited = session.text();
    session.sandbox.make_read_only(SCENE_FILE);
    session.chord(CTRL, Key::S);
    assert!(session.shows("read-only"));
    session.click_on("Save elsewhere…");
    session.frames(2);
    session.enter("copy");
    assert_eq!(session.sandbox.read("copy.scene.ron"), edited);
    assert_eq!(session.sandbox.read(SCENE_FILE), scene(RANGE));
}

#[test]
fn a_save_does_not_overwrite_a_version_that_cannot_be_read() {
    let mut session = nudged();
    session.sandbox.write(SCENE_FILE, "Scene(half typed");
    session.chord(CTRL, Key::S);
    assert!(session.shows("Overwrite it"));
    assert_eq!(session.sandbox.read(SCENE_FILE), "Scene(half typed");
}

#[test]
fn a_version_with_a_bad_value_can_be_merged_all_the_same() {
    let mut session = nudged();
    let faulty = RANGE.replace("owner: \"hero\"", "owner: \"nobody\"");
    session.sandbox.write(SCENE_FILE, scene(&faulty));
    session.chord(CTRL, Key::S);
    session.click_on("Merge");
    assert_eq!(session.sandbox.read(SCENE_FILE), scene(&faulty.replace("(112, 0)", "(113.0, 0)")));
}

#[test]
fn a_scene_with_mistakes_opens_with_them_marked_and_kept() {
    let faulty = format!(
        "{RANGE}\n\"odd\": (components: {{\"Mana\": (max: 0,5, regen: NaN)}}),\n\"odd\": (),"
    );
    let mut session = Session::open(&faulty);
    session.click_on("wall");
    session.press(Key::ArrowRight);
    session.chord(CTRL, Key::S);
    assert_eq!(session.sandbox.read(SCENE_FILE), scene(&faulty.replace("(112, 0)", "(113.0, 0)")));
    session.settle();
    session.click_on("Problems");
    assert!(["decimal comma", "finite", "used twice"].iter().all(|cause| session.shows(cause)));
}

const QUESTION: &str = "Which values stay?";

/// The range with a line of two values, and with a crate whose place is `x`.
fn branch(max: u32, regen: u32, x: u32) -> String {
    scene(&format!(
        "\"well\": (components: {{\"Mana\": (max: {max}, regen: {regen})}}),\n{RANGE}\n\
         \"box\": (components: {{\"Transform\": (position: ({x}, 200))}}),"
    ))
}

/// Starts a merge in which both values conflict, and in which theirs also moves the crate.
fn start_merge(repository: &Repository<'_>, style: &str) {
    let style = format!("merge.conflictStyle={style}");
    assert!(!repository.git(&["-c", &style, "merge", "theirs"]).0);
}

fn branches() -> [String; 3] {
    [branch(1, 1, 0), branch(21, 22, 0), branch(31, 32, 40)]
}

fn wait_for_question(session: &mut Session) {
    session.wait_until("the conflicts show", |session| session.shows(QUESTION));
    session.frames(3);
}

#[test]
fn a_git_merge_under_the_editor_is_settled_value_by_value() {
    for (has_driver, style, newline) in [
        (true, "merge", "\n"),
        (true, "diff3", "\r\n"),
        (false, "merge", "\r\n"),
        (false, "diff3", "\n"),
        (false, "zdiff3", "\n"),
    ] {
        let sandbox = Sandbox::new();
        let repository =
            if has_driver { Repository::with_driver(&sandbox) } else { Repository::new(&sandbox) };
        let versions = branches().map(|text| text.replace('\n', newline));
        repository.branch_off(SCENE_FILE, versions.each_ref().map(String::as_str));
        let mut session = Session::start(sandbox, Some(SCENE_FILE));
        session.click_on("wall");
        session.press(Key::ArrowRight);
        start_merge(&Repository::at(&session.sandbox), style);
        wait_for_question(&mut session);
        session.click_on("32");
        session.click_on("Merge");
        let settled = branch(21, 32, 40).replace('\n', newline);
        assert_eq!(session.sandbox.read(SCENE_FILE), settled, "{style}");
        session.chord(CTRL, Key::S);
        assert_eq!(session.sandbox.read(SCENE_FILE), settled.replace("(112, 0)", "(113.0, 0)"));
    }
}

#[test]
fn a_file_with_markers_asks_when_it_opens_and_again_at_save() {
    let sandbox = Sandbox::new();
    let repository = Repository::with_driver(&sandbox);
    repository.branch_off(SCENE_FILE, branches().each_ref().map(String::as_str));
    start_merge(&repository, "merge");
    let marked = sandbox.read(SCENE_FILE);
    let mut session = Session::start(sandbox, Some(SCENE_FILE));
    wait_for_question(&mut session);
    session.click_on("Later");
    session.frames(3);
    assert!(!session.shows(QUESTION));
    assert_eq!(session.sandbox.read(SCENE_FILE), marked);
    session.chord(CTRL, Key::S);
    wait_for_question(&mut session);
    session.click_on("All theirs");
    session.click_on("Merge");
    assert_eq!(session.text(), branch(31, 32, 40));
    assert_eq!(session.sandbox.read(SCENE_FILE), branch(31, 32, 40));
}

#[test]
fn the_question_goes_when_the_merge_is_given_up() {
    let sandbox = Sandbox::new();
    let repository = Repository::new(&sandbox);
    repository.branch_off(SCENE_FILE, branches().each_ref().map(String::as_str));
    start_merge(&repository, "merge");
    let mut session = Session::start(sandbox, Some(SCENE_FILE));
    wait_for_question(&mut session);
    Repository::at(&session.sandbox).must(&["merge", "--abort"]);
    session.wait_until("ours shows", |it| it.text() == branch(21, 22, 0) && !it.shows(QUESTION));
}

#[test]
fn markers_in_a_prefab_are_settled_from_a_scene_that_uses_it() {
    let prefab = |max: &str| {
        format!("Prefab(entities: {{\n\"well\": (components: {{\"Mana\": (max: {max})}}),\n}})\n")
    };
    let file = "prefabs/well.prefab.ron";
    let sandbox = Sandbox::new();
    sandbox.write(SCENE_FILE, scene("\"w\": (prefab: \"well\"),"));
    Repository::new(&sandbox).branch_off(file, [&prefab("1"), &prefab("21"), &prefab("31")]);
    let mut session = Session::start(sandbox, Some(SCENE_FILE));
    start_merge(&Repository::at(&session.sandbox), "merge");
    wait_for_question(&mut session);
    session.click_on("31");
    session.click_on("Merge");
    assert_eq!(session.sandbox.read(file), prefab("31"));
    assert_eq!(session.authored("w.Mana.max"), "31.0");
}

/// `[base, ours, theirs]` with one value in dispute, among lines that both have changed.
fn neighbours() -> [String; 3] {
    [(true, 10, 30, "s3 w3"), (false, 10, 55, "w3 s3"), (true, 77, 10, "s20 w3")]
        .map(|(has_trap, max, speed, waves)| with_nest(has_trap, max, speed, waves))
}

fn with_nest(has_trap: bool, max: u32, speed: u32, waves: &str) -> String {
    let wave = |word: &str| {
        let prefab = if word.starts_with('s') { "slime" } else { "warden" };
        format!("(prefab: \"{prefab}\", count: {})", &word[1..])
    };
    let waves = waves.split(' ').map(wave).collect::<Vec<_>>().join(", ");
    let trap = if has_trap { "\"trap\": (prefab: \"spikes\"),\n" } else { "" };
    scene(&format!(
        "{trap}\"s1\": (prefab: \"slime\", components: {{\"Health\": (max: {max}), \"Movement\": (speed: {speed})}}),\n\
         \"nest\": (prefab: \"spawner\", components: {{\"Spawner\": (waves: [{waves}])}}),"
    ))
}

fn merged_by_plain_git() -> Sandbox {
    let sandbox = Sandbox::new();
    let repository = Repository::new(&sandbox);
    repository.branch_off(SCENE_FILE, neighbours().each_ref().map(String::as_str));
    start_merge(&repository, "merge");
    sandbox
}

#[test]
fn plain_gits_markers_undo_no_clean_change() {
    let mut session = Session::start(merged_by_plain_git(), Some(SCENE_FILE));
    wait_for_question(&mut session);
    assert!(session.shows("s1.Movement.speed") && !session.shows("s1.Health.max"));
    session.click_on("Merge");
    assert_eq!(session.sandbox.read(SCENE_FILE), with_nest(false, 77, 55, "w3 s20"));
}

#[test]
fn with_no_base_nothing_is_chosen_and_the_dialog_says_why() {
    let sandbox = merged_by_plain_git();
    Repository::at(&sandbox).must(&["add", SCENE_FILE]);
    let marked = sandbox.read(SCENE_FILE);
    let mut session = Session::start(sandbox, Some(SCENE_FILE));
    wait_for_question(&mut session);
    assert!(session.shows("not at hand") && !session.shows("Changed on both sides"));
    session.click_on("77");
    session.press(Key::Enter);
    assert!(session.shows("3 to choose"));
    assert_eq!(session.sandbox.read(SCENE_FILE), marked);
    session.click_on("All ours");
    session.click_on("Merge");
    assert_eq!(session.sandbox.read(SCENE_FILE), neighbours()[1]);
}

#[test]
fn long_places_and_values_show_whole() {
    let id = "a-guard-with-a-very-long-name-who-stands-at-the-northern-gate-of-the-old-keep";
    let route = |y: u32| {
        format!("[{}]", [0, 1, 2, 3, 4, 5, 6, 7].map(|x| format!("({x}00, {y})")).join(", "))
    };
    let text = |y| {
        scene(&format!(
            "\"{id}\": (prefab: \"slime\", components: {{\"Enemy\": (patrol: {})}}),",
            route(y)
        ))
    };
    let sandbox = Sandbox::new();
    let repository = Repository::new(&sandbox);
    repository.branch_off(SCENE_FILE, [&text(1), &text(2), &text(3)]);
    start_merge(&repository, "merge");
    let mut session = Session::start(sandbox, Some(SCENE_FILE));
    wait_for_question(&mut session);
    for shown in [format!("{id}.Enemy.patrol"), route(2), route(3)] {
        assert!(session.draws(&shown), "{shown}");
    }
}

#[test]
fn markers_in_a_tileset_are_settled_from_a_scene_that_uses_it() {
    let tileset = |weight: u32| {
        format!(
            "Tileset(\ntexture: \"dungeon_tiles\",\ncolumns: 8,\ntiles: [(id: 1, weight: {weight})],\n)\n"
        )
    };
    let file = "tilesets/own.tileset.ron";
    let sandbox = Sandbox::new();
    sandbox
        .write(SCENE_FILE, scene(r#""ground": (components: {"TileLayer": (tilesets: ["own"])}),"#));
    let repository = Repository::new(&sandbox);
    repository.branch_off(file, [&tileset(1), &tileset(21), &tileset(31)]);
    start_merge(&repository, "merge");
    let mut session = Session::start(sandbox, Some(SCENE_FILE));
    wait_for_question(&mut session);
    session.click_on("31");
    session.click_on("Merge");
    assert_eq!(session.sandbox.read(file), tileset(31));
    assert_eq!(
        session.editor().level().project.tileset("own").unwrap().info(1).unwrap().weight,
        31.0
    );
}

#[test]
fn a_file_that_cannot_be_read_counts_as_an_error_and_says_what_shows() {
    let sandbox = Sandbox::new();
    sandbox.write(SCENE_FILE, "Scene(half typed");
    let mut session = Session::start(sandbox, Some(SCENE_FILE));
    session.settle();
    assert!(session.draws("1 error"));
    assert!(session.shows("could not be opened") && !session.shows("last good version"));

    let mut session = Session::open(RANGE);
    session.sandbox.write(SCENE_FILE, "Scene(half typed");
    session.wait_until("the banner shows", |session| session.shows("last good version"));
    session.settle();
    assert!(session.draws("1 error"));
}
