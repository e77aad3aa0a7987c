use std::fs;

use egui::Key;

use super::RANGE;
use crate::support::{CTRL, SCENE_FILE, Sandbox, Session, scene};

fn with_width(width: u32) -> String {
    scene(&RANGE.replace("(size: (32, 64))", &format!("(size: ({width}, 64))")))
}

fn wait_for_width(session: &mut Session, width: u32) {
    session.wait_until("the wall has its new width", |session| {
        session.live("wall.Collider.size.x") == format!("{width}.0")
    });
}

#[test]
fn a_save_from_outside_shows_however_it_was_written() {
    let mut session = Session::open(RANGE);
    let file = session.sandbox.write(SCENE_FILE, with_width(1));
    wait_for_width(&mut session, 1);
    fs::rename(session.sandbox.write("temporary", with_width(2)), &file).unwrap();
    wait_for_width(&mut session, 2);
    fs::remove_file(&file).unwrap();
    session.wait_until("the file is missed", |session| session.shows("cannot read"));
    session.sandbox.write(SCENE_FILE, with_width(3));
    wait_for_width(&mut session, 3);
    assert!(!session.editor().title().starts_with('*'));
}

#[test]
fn a_reload_keeps_unsaved_edits_and_is_one_undo_step() {
    let mut session = Session::open(RANGE);
    session.click_on("wall");
    session.press(Key::ArrowUp);
    session.sandbox.write(SCENE_FILE, with_width(8));
    wait_for_width(&mut session, 8);
    assert_eq!(session.authored("wall.Transform.position"), "(112.0, 1.0)");
    session.chord(CTRL, Key::Z);
    assert_eq!(
        ["wall.Transform.position", "wall.Collider.size"].map(|field| session.live(field)),
        ["(112.0, 1.0)", "(32.0, 64.0)"]
    );
}

#[test]
fn a_broken_file_keeps_the_last_good_scene_and_shows_its_place_until_mended() {
    let mut session = Session::open(RANGE);
    let whole = scene(RANGE);
    let cut = &whole[..whole.find("(112").unwrap()];
    for (broken, place) in
        [(cut, "10:37"), (&whole.replace("(size: (32,", "(size: (true,"), "11:33")]
    {
        session.sandbox.write(SCENE_FILE, broken);
        session.wait_until("the error shows", |session| {
            session.shows(&format!("{SCENE_FILE}:{place}: error"))
        });
        assert_eq!(session.text(), whole);
    }
    session.sandbox.write(SCENE_FILE, with_width(8));
    wait_for_width(&mut session, 8);
    session.frames(1);
    assert!(!session.shows("last good"));
}

#[test]
fn a_running_game_keeps_its_state_and_its_tweaks() {
    let mut session = Session::open(RANGE);
    session.click_on("gun");
    session.press(Key::F5);
    session.fill("Weapon.mana_cost", "3");
    session.set_key(Key::W, true);
    session.frames(10);
    session.set_key(Key::W, false);
    session.frames(10);
    let position = session.live("hero.Transform.position");
    session.sandbox.write(SCENE_FILE, with_width(8));
    wait_for_width(&mut session, 8);
    assert_eq!(
        [session.live("hero.Transform.position"), session.live("gun.Weapon.mana_cost")],
        [position, "3.0".into()]
    );
    session.press(Key::F8);
    assert!(session.shows("gun.Weapon.mana_cost") && !session.shows("wall.Collider.size"));
}

#[test]
fn a_changed_png_reloads() {
    let sandbox = Sandbox::new();
    let draw = |sandbox: &Sandbox, side| {
        image::RgbaImage::new(side, side).save(sandbox.path("rock.png")).unwrap()
    };
    draw(&sandbox, 4);
    sandbox.write(
        SCENE_FILE,
        scene(r#""rock": (components: {"Transform": (), "Sprite": (texture_name: "rock")})"#),
    );
    let mut session = Session::start(sandbox, Some(SCENE_FILE));
    draw(&session.sandbox, 9);
    let side = |session: &Session| {
        session.editor().world().project().texture("rock").unwrap().dimensions()[0]
    };
    session.wait_until("the texture has its new size", |session| side(session) == 9);
}

/// A prefab whose root has `max` mana.
fn gem(max: u32) -> String {
    scene(&format!(r#""gem": (components: {{"Mana": (max: {max})}}),"#)).replace("Scene", "Prefab")
}

/// `swap` puts the folder `next` in the place of the one that `prefabs/pack` is or leads to.
fn goes_on_after(sandbox: Sandbox, swap: impl Fn(&Sandbox)) {
    sandbox.write("prefabs/pack/deep/gem.prefab.ron", gem(1));
    sandbox.write("next/deep/gem.prefab.ron", gem(2));
    sandbox.write(SCENE_FILE, scene(r#""a": (prefab: "pack/deep/gem"),"#));
    let mut session = Session::start(sandbox, Some(SCENE_FILE));
    // A watcher's first report comes unasked, and is not to be taken for one of the swap.
    for max in [8, 9] {
        session.sandbox.write("prefabs/pack/deep/gem.prefab.ron", gem(max));
        session.wait_until("it is watched", |it| it.live("a.Mana.max") == format!("{max}.0"));
    }
    swap(&session.sandbox);
    session.wait_until("the new folder shows", |session| session.live("a.Mana.max") == "2.0");
    session.sandbox.write("prefabs/pack/deep/gem.prefab.ron", gem(3));
    session.wait_until("an edit in it shows", |session| session.live("a.Mana.max") == "3.0");
}

#[test]
fn reloading_goes_on_after_a_folder_is_swapped() {
    goes_on_after(Sandbox::new(), |sandbox| {
        fs::rename(sandbox.path("prefabs/pack"), sandbox.path("old")).unwrap();
        fs::rename(sandbox.path("next"), sandbox.path("prefabs/pack")).unwrap();
    });
}

#[cfg(unix)]
#[test]
fn reloading_goes_on_after_a_folders_symlink_is_repointed() {
    use std::os::unix::fs::symlink;
    let sandbox = Sandbox::new();
    ["first", "prefabs"].iter().for_each(|name| fs::create_dir(sandbox.path(name)).unwrap());
    symlink("../first", sandbox.path("prefabs/pack")).unwrap();
    goes_on_after(sandbox, |sandbox| {
        symlink("../next", sandbox.path("link")).unwrap();
        fs::rename(sandbox.path("link"), sandbox.path("prefabs/pack")).unwrap();
    });
}
