//! The handles that the schema chooses.

use egui::{Key, Modifiers, PointerButton, vec2};
use egui_kittest::kittest::{NodeT, Queryable};

use super::RANGE;
use crate::support::{CTRL, Sandbox, Session, scene};

const STAGE: &str = r#"        "slime": (prefab: "slime", components: {"Enemy": (sight: 48), "Transform": (scale: 1.5)}),
        "plate": (components: {"Transform": (position: (-96, 64)), "Trigger": (size: (32, 32))}),
        "north": (prefab: "crate", components: {"Transform": (position: (96, 64))}),
        "south": (prefab: "crate", components: {"Transform": (position: (96, -64))}),"#;

fn inspecting(entities: &str, id: &str) -> Session {
    let mut session = Session::open(entities);
    session.click_on(id);
    session
}

/// Clicks a widget of the inspector that may be out of view.
fn reach(session: &mut Session, name: &str) {
    session.harness.get_by_label(name).scroll_to_me();
    session.frames(30);
    session.click_on(name);
}

fn handles(session: &Session) -> Vec<String> {
    let nodes = session.harness.query_all_by_label_contains("Handle ");
    let mut names: Vec<_> = nodes.filter_map(|node| node.accesskit_node().label()).collect();
    names.dedup();
    names.iter().map(|name| name["Handle ".len()..].to_owned()).collect()
}

#[test]
fn a_character_shows_only_the_gizmo_and_a_held_weapon_its_offset() {
    let mut session = inspecting(RANGE, "hero");
    assert_eq!(handles(&session), ["Scale", "Move along x", "Move along y", "Rotate"]);
    session.click_on("gun");
    assert!(handles(&session).iter().all(|name| name == "Owner.offset" || name == "Scale"));
}

#[test]
fn a_radius_is_dragged_in_one_step() {
    let mut session = inspecting(STAGE, "slime");
    session.drag_between([0.0, -48.0], [36.0, -48.0]);
    assert_eq!(session.authored("slime.Enemy.sight"), "60.0");
    session.chord(CTRL, Key::Z);
    assert_eq!(session.text(), scene(STAGE));
}

#[test]
fn a_characters_collider_is_sized_apart_from_its_sprite() {
    let mut session = inspecting(RANGE, "hero");
    reach(&mut session, "Edit Collider.size in the viewport");
    assert_eq!(handles(&session), ["Collider.size"]);
    session.drag_between([-57.0, 10.0], [-54.0, 4.0]);
    let fields = ["Collider.size", "Transform.scale", "Transform.position"];
    let values = fields.map(|field| session.authored(&format!("hero.{field}")));
    assert_eq!(values, ["(20.0, 8.0)", "1.0", "(-64.0, 0.0)"]);
}

#[test]
fn a_patrol_is_drawn_dragged_split_and_shortened() {
    let mut session = inspecting(STAGE, "slime");
    let patrol = |session: &Session| session.authored("slime.Enemy.patrol");
    reach(&mut session, "Enemy Patrol");
    reach(&mut session, "Edit Enemy.patrol in the viewport");
    session.click_at(63.0, 1.0);
    session.click_at(64.0, -64.0);
    assert_eq!(patrol(&session), "[(64.0, 0.0), (64.0, -64.0)]");

    session.press(Key::Escape);
    session.drag_between([64.0, 0.0], [64.0, 32.0]);
    session.drag_between([64.0, -16.0], [32.0, -16.0]);
    assert_eq!(patrol(&session), "[(64.0, 32.0), (32.0, -16.0), (64.0, -64.0)]");
    session.hold(Modifiers::SHIFT);
    session.click_at(64.0, 32.0);
    assert_eq!(patrol(&session), "[(32.0, -16.0), (64.0, -64.0)]");
}

#[test]
fn an_arrow_adds_changes_and_clears_a_reference() {
    let mut session = inspecting(STAGE, "plate");
    let activates = |session: &Session| session.authored("plate.Trigger.activates");
    let (port, north) = (session.widget("Handle Trigger.activates"), session.at(96.0, 64.0));
    session.begin_drag(port, north);
    session.press(Key::Escape);
    session.set_button(PointerButton::Primary, north, false);
    assert_eq!(session.text(), scene(STAGE));

    session.drag(port, north);
    assert_eq!(activates(&session), "[\"north\"]");
    session.drag_between([0.0, 64.0], [96.0, -64.0]);
    assert_eq!(activates(&session), "[\"south\"]");
    session.drag(session.widget("Handle Trigger.activates → south"), session.at(-64.0, -64.0));
    assert_eq!(activates(&session), "[]");
}

#[test]
fn any_reference_is_picked_in_the_viewport() {
    let mut session = inspecting(RANGE, "gun");
    reach(&mut session, "Edit Owner.owner in the viewport");
    session.click_at(112.0, 16.0);
    assert_eq!(session.authored("gun.Owner.owner"), "\"wall\"");
    assert_eq!(session.selected().as_str(), "gun");
}

#[test]
fn a_games_own_nested_and_optional_fields_have_handles() {
    use levelsmith_runtime::Vec2;
    use levelsmith_runtime::schema::{Component, Field, Registry, SchemaFile};

    #[derive(Field, Clone, Default)]
    struct Beam {
        #[schema(handle = Angle)]
        heading: f32,
        #[schema(handle = Offset)]
        source: Option<Vec2>,
    }
    #[derive(Component, Clone, Default)]
    struct Lighthouse {
        beams: Vec<Beam>,
    }

    let (sandbox, mut registry) = (Sandbox::new(), Registry::standard());
    registry.component::<Lighthouse>();
    sandbox.write(SchemaFile::GAME, registry.own_schema().to_string());
    let tower = r#""tower": (components: {"Transform": (), "Lighthouse": (beams: [(source: (-24, -16))])}),"#;
    sandbox.write("a.scene.ron", scene(tower));
    let mut session = Session::start(sandbox, Some("a.scene.ron"));
    session.click_on("tower");
    session.drag_between([-24.0, -16.0], [-30.0, 12.0]);
    let below = session.at(0.0, 0.0) + vec2(1.0, 80.0);
    session.drag(session.widget("Handle Lighthouse.beams.0.heading"), below);
    let values =
        ["source", "heading"].map(|it| session.authored(&format!("tower.Lighthouse.beams.0.{it}")));
    assert_eq!(values, ["Some((-30.0, 12.0))", "-1.5707964"]);
}

#[test]
fn the_gizmo_keeps_clear_of_a_held_weapon() {
    let mut session = Session::open(super::RANGE);
    session.click_on("hero");
    // The gun is 16 wide, and held 20 right of the hero.
    assert!(session.widget("Handle Move along x").x > session.at(-64.0 + 28.0, 0.0).x + 12.0);
}

#[test]
fn an_enemy_with_no_patrol_has_a_handle_that_starts_one() {
    let mut session = inspecting(STAGE, "slime");
    session.drag(session.widget("Handle Add a point to Enemy.patrol"), session.at(64.0, -32.0));
    assert_eq!(session.authored("slime.Enemy.patrol"), "[(64.0, -32.0)]");
}
