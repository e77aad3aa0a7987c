use egui::{Key, Modifiers, PointerButton};

use super::RANGE;
use crate::support::{CTRL, Session, scene};

#[test]
fn a_drag_with_the_wall_tool_makes_a_solid_wall_of_whole_cells() {
    let mut session = Session::open("");
    session.press(Key::W);
    session.drag_between([-60.0, 5.0], [60.0, 9.0]);
    let wall = session.selected();
    assert!(wall.starts_with("wall-"), "{wall}");
    let fields = ["Transform.position", "Collider.size", "Sprite.z_position"];
    assert_eq!(
        fields.map(|field| session.authored(&format!("{wall}.{field}"))),
        ["(0.0, 8.0)", "(128.0, 16.0)", "1.0"]
    );

    session.press(Key::O);
    session.drag_between([1.0, 1.0], [30.0, 30.0]);
    let floor = session.selected();
    assert_eq!(
        fields.map(|field| session.authored(&format!("{floor}.{field}"))),
        ["(16.0, 16.0)", "absent", "0.0"]
    );
}

#[test]
fn a_weapon_that_is_put_on_a_character_is_wired_both_ways() {
    let mut session = Session::open("");
    session.press(Key::P);
    session.click_at(33.0, 15.0);
    let player = session.selected();
    session.drag(session.widget("Prefab handgun"), session.at(32.0, 16.0));
    let gun = session.selected();
    assert_eq!(session.authored(&format!("{gun}.Owner.owner")), format!("\"{player}\""));
    assert_eq!(
        session.authored(&format!("{player}.EquippedWeapon.primary_weapon")),
        format!("Some(\"{gun}\")")
    );

    session.press(Key::H);
    session.click_at(32.0, 16.0);
    assert_eq!(
        session.authored(&format!("{player}.EquippedWeapon.secondary_weapon")),
        format!("Some(\"{gun}\")")
    );
}

#[test]
fn a_move_snaps_unless_ctrl_is_held_and_is_one_undo_step() {
    let mut session = Session::open(RANGE);
    session.drag_between([112.0, 0.0], [93.0, 30.0]);
    assert_eq!(session.authored("wall.Transform.position"), "(96.0, 32.0)");
    session.hold(CTRL);
    session.drag_between([96.0, 32.0], [101.0, 35.0]);
    assert_eq!(session.authored("wall.Transform.position"), "(101.0, 35.0)");

    session.chord(CTRL, Key::Z);
    session.chord(CTRL, Key::Z);
    assert_eq!(session.text(), scene(RANGE));
    session.chord(CTRL, Key::Y);
    assert_eq!(session.live("wall.Transform.position"), "(96.0, 32.0)");
    session.chord(CTRL | Modifiers::SHIFT, Key::Z);
    assert_eq!(session.live("wall.Transform.position"), "(101.0, 35.0)");
}

#[test]
fn escape_takes_back_the_gesture_under_way() {
    for tool in [Key::V, Key::W, Key::P] {
        let mut session = Session::open(RANGE);
        session.press(tool);
        let end = session.at(40.0, 60.0);
        session.begin_drag(session.at(112.0, 0.0), end);
        session.press(Key::Escape);
        session.set_button(PointerButton::Primary, end, false);
        assert_eq!(session.text(), scene(RANGE), "{tool:?}");
    }
}

#[test]
fn resizing_a_wall_changes_its_sprite_and_its_collider_and_keeps_the_far_edge() {
    let mut session = Session::open(RANGE);
    session.click_at(112.0, 0.0);
    session.drag_between([96.0, 0.0], [62.0, 3.0]);
    let fields = ["wall.Transform.position", "wall.Collider.size", "wall.Sprite.render_size"];
    assert_eq!(
        fields.map(|field| session.authored(field)),
        ["(96.0, 0.0)", "(64.0, 64.0)", "Some((64.0, 64.0))"]
    );
}

#[test]
fn the_offset_handle_is_mirrored_for_an_owner_who_faces_left() {
    let mut session = Session::open(
        &RANGE.replace(r#""Transform": (position: (-64, 0)),"#, r#""Facing": (facing: Left),"#),
    );
    session.click_on("gun");
    session.drag_between([-20.0, -5.0], [-30.0, 10.0]);
    assert_eq!(session.authored("gun.Owner.offset"), "(30.0, 10.0)");
}

#[test]
fn arrows_nudge_by_a_pixel_and_with_shift_by_a_cell() {
    let mut session = Session::open(RANGE);
    session.click_on("wall");
    session.press(Key::ArrowLeft);
    session.chord(Modifiers::SHIFT, Key::ArrowUp);
    assert_eq!(session.authored("wall.Transform.position"), "(111.0, 16.0)");
}

#[test]
fn renaming_updates_references_and_typing_fires_no_tool_key() {
    let mut session = Session::open(RANGE);
    session.click_on("hero");
    session.press(Key::F2);
    session.press(Key::W);
    session.enter("warrior");
    assert_eq!(session.text(), scene(&RANGE.replace("hero", "warrior")));
    session.click_at(0.0, 80.0);
    assert_eq!(session.editor().level().scene.len(), 3, "the wall tool was taken up");
}

#[test]
fn a_duplicate_holds_a_duplicate_of_the_weapon() {
    let mut session = Session::open(RANGE);
    session.click_on("hero");
    session.chord(CTRL, Key::D);
    let twin = session.selected();
    let gun = session.editor().level().scene.ids().last().unwrap().clone();
    assert!(twin.starts_with("hero-") && gun.starts_with("gun-"), "{twin} {gun}");
    assert_eq!(session.authored(&format!("{gun}.Owner.owner")), format!("\"{twin}\""));
    assert_eq!(
        session.authored(&format!("{twin}.EquippedWeapon.primary_weapon")),
        format!("Some(\"{gun}\")")
    );
}

#[test]
fn deleting_leaves_no_dangling_reference() {
    for (deleted, left) in [("gun", &["hero", "wall"][..]), ("hero", &["wall"])] {
        let mut session = Session::open(RANGE);
        session.click_on(deleted);
        session.press(Key::Delete);
        let level = session.editor().level();
        assert_eq!(level.scene.ids().map(|id| id.as_str()).collect::<Vec<_>>(), left);
        assert!(!level.check().iter().any(|problem| problem.is_error()));
        session.chord(CTRL, Key::Z);
        assert_eq!(session.text(), scene(RANGE));
    }
}

#[test]
fn a_box_selects_what_is_inside_and_alt_click_picks_what_is_behind() {
    let floor = r#""floor": (components: {"Transform": (position: (112, 0)), "Sprite": (render_size: (8, 8), z_position: 0)}),"#;
    let mut session = Session::open(&format!("{RANGE}{floor}"));
    session.drag_between([80.0, -50.0], [140.0, 50.0]);
    assert_eq!(session.editor().selection(), ["wall".into(), "floor".into()]);
    session.click_at(112.0, 0.0);
    assert_eq!(session.selected().as_str(), "wall");
    session.hold(Modifiers::ALT);
    session.click_at(112.0, 0.0);
    assert_eq!(session.selected().as_str(), "floor");
}

#[test]
fn deleting_clears_a_reference_that_is_escaped_or_comes_from_a_prefab() {
    let sandbox = crate::support::Sandbox::new();
    std::fs::create_dir(sandbox.path("prefabs")).unwrap();
    let vault = r#"Prefab(version: 1, entities: {"vault": (components: {"Door": (key: "opal")})})"#;
    sandbox.write("prefabs/vault.prefab.ron", vault);
    let entities = r#""opal": (), "onyx": (), "first": (prefab: "vault"),
        "second": (components: {"Door": (key: "\u{6f}nyx")}),"#;
    sandbox.write("level.scene.ron", scene(entities));
    let mut session = Session::start(sandbox, Some("level.scene.ron"));
    for (key, door) in [("onyx", "second"), ("opal", "first")] {
        session.click_on(key);
        session.press(Key::Delete);
        assert_eq!(session.authored(&format!("{door}.Door.key")), "None");
    }
}
