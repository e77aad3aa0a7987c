use egui::{Key, Modifiers, vec2};

use super::RANGE;
use crate::support::{CTRL, Session, scene};

const COOLDOWN: &str = "Weapon.cool_down_interval";

fn inspecting(id: &str) -> Session {
    let mut session = Session::open(RANGE);
    session.click_on(id);
    session
}

#[test]
fn a_typed_number_is_written_in_its_shortest_form_and_reset_takes_it_out() {
    let mut session = inspecting("gun");
    session.fill(COOLDOWN, "0,1 s");
    assert!(session.text().contains("(cool_down_interval: 0.1)"), "{}", session.text());
    session.click_on(&format!("Reset {COOLDOWN}"));
    assert_eq!(session.authored(&format!("gun.{COOLDOWN}")), "0.2");
}

#[test]
fn what_is_no_finite_number_changes_nothing_and_limits_hold() {
    let mut session = inspecting("gun");
    for text in ["NaN", "inf", "1e99", "fast", " "] {
        session.fill(COOLDOWN, text);
        assert_eq!(session.text(), scene(RANGE), "{text}");
    }
    session.fill(COOLDOWN, "-5");
    assert_eq!(session.authored(&format!("gun.{COOLDOWN}")), "0.0");
}

#[test]
fn dragging_a_number_is_one_undo_step() {
    let mut session = inspecting("gun");
    let field = session.widget(COOLDOWN);
    session.drag(field, field + vec2(45.0, 0.0));
    assert!(session.authored(&format!("gun.{COOLDOWN}")).parse::<f32>().unwrap() > 0.2);
    session.chord(CTRL, Key::Z);
    assert_eq!(session.text(), scene(RANGE));
}

#[test]
fn a_number_that_is_left_by_a_click_elsewhere_goes_to_its_own_entity() {
    for leave in [
        |session: &mut Session| session.click_at(-64.0, 0.0),
        |session: &mut Session| session.click_on("hero"),
    ] {
        let mut session = inspecting("wall");
        session.click_on("Transform.scale");
        session.send(egui::Event::Text("3".into()));
        leave(&mut session);
        assert_eq!(
            ["wall", "hero"].map(|id| session.authored(&format!("{id}.Transform.scale"))),
            ["3.0", "1.0"]
        );
    }
}

#[test]
fn enums_references_textures_and_colours_have_their_own_widgets() {
    let mut session = inspecting("gun");
    session.click_on("Weapon.kind");
    session.click_on("Bow");
    session.click_on("Owner.owner");
    session.enter("wall");
    session.click_on("wall");
    session.click_on("Sprite.texture_name");
    session.enter("crate");
    session.fill("Sprite.tint in hex", "#ff0000");
    let fields =
        ["gun.Weapon.kind", "gun.Owner.owner", "wall.Sprite.texture_name", "wall.Sprite.tint"];
    assert_eq!(
        fields.map(|field| session.authored(field)),
        ["Bow", "\"wall\"", "\"crate\"", "(1.0, 0.0, 0.0, 1.0)"]
    );
}

#[test]
fn components_are_added_and_removed() {
    let mut session = inspecting("wall");
    session.click_on("Add component");
    session.enter("mana");
    session.click_on("Remove Collider");
    assert_eq!(
        ["wall.Mana.max", "wall.Collider"].map(|field| session.live(field)),
        ["100.0", "absent"]
    );
}

#[test]
fn a_change_to_many_leaves_the_other_half_of_each_vector() {
    let mut session = inspecting("wall");
    session.hold(CTRL);
    session.click_on("hero");
    session.hold(Modifiers::NONE);
    session.fill("Transform.position.y", "48");
    let positions =
        ["wall", "hero"].map(|id| session.authored(&format!("{id}.Transform.position")));
    assert_eq!(positions, ["(112.0, 48.0)", "(-64.0, 48.0)"]);
}

#[test]
fn adding_to_or_taking_from_a_list_of_many_keeps_each_ones_own_items() {
    let mut session = Session::open(
        r#""one": (components: {"Enemy": (patrol: [(1, 1), (2, 2)])}),
        "two": (components: {"Enemy": (patrol: [(7, 7)])}),"#,
    );
    session.chord(CTRL, Key::A);
    session.click_on("Enemy Patrol");
    session.click_on("Add to Enemy.patrol");
    session.click_on("Remove Enemy.patrol.0");
    let patrols = ["one", "two"].map(|id| session.authored(&format!("{id}.Enemy.patrol")));
    assert_eq!(patrols, ["[(2.0, 2.0), (2.0, 2.0)]", "[(7.0, 7.0)]"]);
}

#[test]
fn an_angle_is_shown_and_typed_in_degrees_and_stored_in_radians() {
    let mut session = inspecting("wall");
    for (typed, stored, shown) in
        [("90", "1.5707964", "90"), ("-45°", "-0.7853982", "-45"), ("1 rad", "1.0", "57.2958")]
    {
        session.fill("Transform.rotation", typed);
        assert_eq!(session.authored("wall.Transform.rotation"), stored);
        assert!(session.draws(shown) && session.draws("°"), "{typed}");
    }
}

#[test]
fn a_name_typed_in_full_is_the_first_choice_and_the_arrows_move_that() {
    let mut session = Session::open(r#""thing": (components: {"Transform": ()}),"#);
    session.click_on("thing");
    session.click_on("Add component");
    session.enter("Weapon");
    assert_ne!(session.authored("thing.Weapon"), "absent");
    assert_eq!(session.authored("thing.EquippedWeapon"), "absent");

    let mut session = Session::open(r#""thing": (components: {"Transform": ()}),"#);
    session.click_on("thing");
    session.click_on("Add component");
    session.send(egui::Event::Text("sprite".into()));
    [Key::ArrowDown, Key::ArrowDown, Key::ArrowUp, Key::ArrowDown, Key::Enter]
        .into_iter()
        .for_each(|key| session.press(key));
    assert_ne!(session.authored("thing.AnimatedSprite"), "absent");
}

#[test]
fn an_edit_of_a_large_selection_gives_no_entity_a_component() {
    let mage = |index| format!(r#""m{index}": (components: {{"Transform": (), "Mana": ()}}),"#);
    let mages: String = (0..120).map(mage).collect();
    let mut session = Session::open(&(mages + r#""rock": (components: {"Transform": ()}),"#));
    session.chord(CTRL, Key::A);
    assert_eq!(session.editor().selection().len(), 121);
    session.fill("Mana.max", "7");
    assert_eq!(session.authored("m119.Mana.max"), "7.0");
    assert_eq!(session.authored("rock.Mana"), "absent");
}
