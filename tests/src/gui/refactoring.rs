//! Edits that span files: rename, uses, delete, duplicate, replace, paste and Save as.

use egui::{Event, Key, Modifiers, OutputCommand};

use super::project::asset_menu;
use crate::support::{CTRL, Sandbox, Session, replaced};

const ONE: &str = "scenes/one.scene.ron";

fn opened(file: &str) -> Session {
    Session::start(Sandbox::with_two_scenes(), Some(file))
}

fn save(session: &mut Session) {
    session.chord(CTRL, Key::S);
    session.frames(2);
    assert!(!session.editor().title().starts_with('*'));
}

fn recovered(crashing: Session) -> Session {
    let mut session = Session::start(crashing.crash(), Some(ONE));
    session.frames(2);
    session.click_on("Recover");
    session
}

fn rename_entity(session: &mut Session, old: &str, new: &str) {
    session.click_on(old);
    session.press(Key::F2);
    session.frames(2);
    session.enter(new);
    session.frames(2);
}

#[test]
fn a_rename_is_one_undo_step_before_and_after_it_is_saved() {
    let mut session = opened(ONE);
    let before = session.sandbox.files();
    asset_menu(&mut session, "Prefab post", "Rename or move…");
    session.enter("mast");
    assert_eq!(session.text(), before[ONE].replace("post", "mast"));
    assert_eq!(session.live("gate/lamp.Light.radius"), "55.0");
    assert_eq!(session.sandbox.files(), before);

    session.chord(CTRL, Key::Z);
    save(&mut session);
    assert_eq!(session.sandbox.files(), before);

    session.chord(CTRL | Modifiers::SHIFT, Key::Z);
    save(&mut session);
    assert_eq!(session.sandbox.files(), replaced(&before, "post", "mast"));

    session.chord(CTRL, Key::Z);
    assert_eq!(session.editor().level().check(), []);
    save(&mut session);
    assert_eq!(session.sandbox.files(), before);
}

#[test]
fn overrides_follow_a_part_and_exits_follow_an_arrival_point() {
    for (file, old, new) in [
        ("prefabs/post.prefab.ron", "lamp", "lantern"),
        ("scenes/two.scene.ron", "landing", "dock"),
    ] {
        let mut session = opened(file);
        let expected = replaced(&session.sandbox.files(), old, new);
        rename_entity(&mut session, old, new);
        save(&mut session);
        assert_eq!(session.sandbox.files(), expected);
    }
}

#[test]
fn a_rename_reaches_the_unsaved_edits_of_another_tab() {
    let mut session = opened(ONE);
    let before = session.sandbox.files();
    session.click_on("gate");
    session.press(Key::ArrowRight);
    session.click_on("Assets");
    session.click_on("Scene two");
    rename_entity(&mut session, "landing", "dock");
    save(&mut session);
    let expected = replaced(&replaced(&before, "landing", "dock"), "(0, 64)", "(1.0, 64)");
    assert_eq!(session.sandbox.files(), expected);
}

#[test]
fn an_unsaved_rename_comes_back_after_a_crash() {
    let mut session = opened(ONE);
    let before = session.sandbox.files();
    asset_menu(&mut session, "Texture wood", "Rename or move…");
    session.enter("oak");
    session.frames(2);
    let mut session = recovered(session);
    save(&mut session);
    assert_eq!(session.sandbox.files(), replaced(&before, "wood", "oak"));
}

#[test]
fn an_outside_change_goes_with_its_file_to_the_new_name() {
    for (asset, file, old, new, [value, changed]) in [
        ("Prefab post", "prefabs/post.prefab.ron", "post", "mast", ["20.0", "21.0"]),
        ("Scene two", "scenes/two.scene.ron", "two", "harbour", ["77.0", "78.0"]),
    ] {
        for (tab, crashes) in [(ONE, false), (ONE, true), (file, false)] {
            let mut session = opened(tab);
            asset_menu(&mut session, asset, "Rename or move…");
            session.enter(new);
            session.frames(2);
            session.sandbox.write(file, session.sandbox.read(file).replace(value, changed));
            let expected = replaced(&session.sandbox.files(), old, new);
            if crashes {
                session = recovered(session);
            }
            save(&mut session);
            assert_eq!(session.sandbox.files(), expected, "{asset} from {tab}");
        }
    }
}

#[test]
fn a_recovered_deletion_still_asks_about_an_outside_change() {
    let mut session = opened(ONE);
    asset_menu(&mut session, "Prefab post", "Delete…");
    session.click_on("Delete");
    session.frames(2);
    let file = "prefabs/post.prefab.ron";
    let theirs = session.sandbox.read(file).replace("20.0", "21.0");
    session.sandbox.write(file, &theirs);
    let mut session = recovered(session);
    session.chord(CTRL, Key::S);
    session.frames(2);
    session.click_on("Keep that file too");
    assert_eq!(session.sandbox.read(file), theirs);
}

#[test]
fn a_recovered_edit_to_another_file_asks_about_a_value_that_was_changed_meanwhile() {
    let sandbox = Sandbox::with_two_scenes();
    sandbox.write("scenes/one.tuning.ron", r#"(pins: ["two.scene:guard.Health.max"])"#);
    let mut session = Session::start(sandbox, Some(ONE));
    session.click_on("Tuning");
    session.fill("two.scene:guard.Health.max", "70");
    session.frames(2);
    let two = "scenes/two.scene.ron";
    session.sandbox.run(&["set", two, "guard.Health.max=99"]).exits(0);
    let mut session = recovered(session);
    session.chord(CTRL, Key::S);
    session.frames(2);
    assert!(session.sandbox.read(two).contains("max: 99"));
    session.click_on("Keep mine");
    assert!(session.sandbox.read(two).contains("max: 70"));
    assert_eq!(session.sandbox.copies_of("two.scene.ron").len(), 1);
}

#[test]
fn a_use_is_listed_and_a_click_goes_there() {
    let mut session = opened(ONE);
    asset_menu(&mut session, "Prefab grub", "Find uses");
    assert!(session.shows("1 use in 1 file"));
    session.click(session.widget_with("scenes/two.scene.ron: nest"));
    session.frames(2);
    assert_eq!(session.editor().title(), "two.scene.ron - Levelsmith");
    assert_eq!(session.selected(), "nest".into());
}

#[test]
fn delete_lists_what_it_breaks_and_is_undone() {
    let mut session = opened(ONE);
    let before = session.sandbox.files();
    asset_menu(&mut session, "Texture wood", "Delete…");
    assert!(session.shows("prefabs/post.prefab.ron: pole.Sprite.texture_name"));
    session.click_on("Delete");
    assert_ne!(session.editor().level().check(), []);
    save(&mut session);
    assert!(!session.sandbox.path("textures/wood.png").exists());
    assert_eq!(session.sandbox.copies_of("wood.png").len(), 1);

    session.chord(CTRL, Key::Z);
    save(&mut session);
    assert_eq!(session.sandbox.files(), before);
}

#[test]
fn a_duplicate_replaces_its_original_everywhere() {
    let mut session = opened(ONE);
    let before = session.sandbox.files();
    asset_menu(&mut session, "Prefab post", "Duplicate…");
    session.enter("mast");
    asset_menu(&mut session, "Prefab post", "Replace everywhere…");
    session.click_on("Replacement");
    session.frames(2);
    session.send(Event::Text("mas".into()));
    session.click_on("mast");
    session.click_on("Replace");
    save(&mut session);

    let mut expected = replaced(&before, "post", "mast");
    let original = "prefabs/post.prefab.ron";
    let copy = before[original].replace("\n})", "\n}, name: \"mast\")");
    expected.insert("prefabs/mast.prefab.ron".into(), copy);
    expected.insert(original.into(), before[original].clone());
    assert_eq!(session.sandbox.files(), expected);
}

/// A project with a prefab and a texture of the same names as ours, which look otherwise.
fn their_project() -> Sandbox {
    let theirs = Sandbox::new();
    theirs.write("levelsmith.project.ron", "Project(version: 1)");
    theirs.write("scenes/theirs.scene.ron", "Scene(version: 1, entities: {})");
    let post = r#"Prefab(version: 1, entities: {"letter": (components: {"Transform": ()})})"#;
    theirs.write("prefabs/post.prefab.ron", post);
    theirs.write_picture("textures/wood.png", [0, 255, 0, 255]);
    theirs
}

#[test]
fn a_paste_brings_what_it_needs_once_and_leaves_their_files_alone() {
    let mut source = opened(ONE);
    source.click_on("gate");
    source.send(Event::Copy);
    let commands = &source.harness.output().platform_output.commands;
    let [OutputCommand::CopyText(text)] = &commands[..] else { panic!("{commands:?}") };

    let mut session = Session::start(their_project(), Some("scenes/theirs.scene.ron"));
    let before = session.sandbox.files();
    for _ in 0..2 {
        session.send(Event::Paste(text.clone()));
        session.frames(2);
        let gate = session.selected();
        assert_eq!(session.live(&format!("{gate}/lamp.Light.radius")), "55.0");
        assert_eq!(session.live(&format!("{gate}.Sprite.texture_name")), "\"wood_2\"");
    }
    save(&mut session);
    let mut after = session.sandbox.files();
    let ours = source.sandbox.files();
    assert_eq!(after.remove("textures/wood_2.png").unwrap(), ours["textures/wood.png"]);
    assert!(after.remove("prefabs/post_2.prefab.ron").is_some());
    assert_ne!(after.remove("scenes/theirs.scene.ron").unwrap(), before["scenes/theirs.scene.ron"]);
    assert!(after.iter().all(|(name, text)| before.get(name) == Some(text)), "{after:?}");
}

#[test]
fn a_scene_that_is_saved_into_another_project_looks_the_same() {
    let picture = |sandbox: &Sandbox, scene: &str| {
        sandbox.run(&["render", scene, "-o", ".picture.png"]).exits(0);
        std::fs::read(sandbox.path(".picture.png")).unwrap()
    };
    let mut session = opened("scenes/two.scene.ron");
    let theirs = their_project();
    let before = theirs.files();
    session.chord(CTRL | Modifiers::SHIFT, Key::S);
    session.frames(2);
    session.enter(theirs.path("scenes/ours.scene.ron").to_str().unwrap());
    session.frames(2);

    let after = theirs.files();
    assert!(before.iter().all(|(name, text)| after[name] == *text));
    theirs.run(&["check", "--strict", "scenes/ours.scene.ron"]).exits(0);
    assert!(
        picture(&theirs, "scenes/ours.scene.ron")
            == picture(&session.sandbox, "scenes/two.scene.ron")
    );
}

#[test]
fn pins_follow_a_prefab_that_another_project_knows_by_another_name() {
    let sandbox = Sandbox::with_two_scenes();
    sandbox.write("scenes/two.tuning.ron", r#"(pins: ["post.prefab:lamp.Light.radius"])"#);
    let mut session = Session::start(sandbox, Some("scenes/two.scene.ron"));
    let theirs = their_project();
    session.chord(CTRL | Modifiers::SHIFT, Key::S);
    session.frames(2);
    session.enter(theirs.path("scenes/ours.scene.ron").to_str().unwrap());
    session.frames(2);
    assert!(theirs.read("scenes/ours.tuning.ron").contains("post_2.prefab:lamp.Light.radius"));
}

#[test]
fn pasted_tiles_stay_under_what_was_copied_with_them() {
    let mut session = Session::open("");
    session.hover(session.at(64.0, 32.0));
    session.send(Event::Paste(crate::support::scene(
        r#""rock": (components: {"Transform": ()}),
        "ground": (components: {"TileLayer": (tilesets: ["dungeon"])}),"#,
    )));
    let ids: Vec<_> = session.editor().level().scene.ids().cloned().collect();
    let places = ids.iter().map(|id| session.authored(&format!("{id}.Transform.position")));
    assert_eq!(places.collect::<Vec<_>>(), ["(64.0, 32.0)"; 2]);
}
