//! The table, and components that are defined in the window.

use egui::Key;

use crate::support::{CTRL, SCENE_FILE, Sandbox, Session, scene};

const PISTOL: &str = "prefabs/pistol.prefab.ron";

fn armoury() -> Session {
    let sandbox = Sandbox::new();
    let prefab = |fields: &str| {
        format!(
            r#"Prefab(entities: {{"it": (components: {{"Transform": (), "Weapon": ({fields})}})}})"#
        )
    };
    sandbox.write(PISTOL, prefab("damage: 9, cool_down_interval: 0.5"));
    sandbox.write("prefabs/cannon.prefab.ron", prefab("damage: 100, cool_down_interval: 1"));
    sandbox.write("cave.scene.ron", scene(r#""loot": (prefab: "cannon")"#));
    sandbox.write(SCENE_FILE, scene(r#""gun": (prefab: "pistol")"#));
    let mut session = Session::start(sandbox, Some(SCENE_FILE));
    session.command("hide the built-in");
    session.click_on("Table");
    session.pick("Table component", "Weapon");
    session
}

/// The first field's column shows without scrolling.
const COST: &str = "pistol mana_cost";

#[test]
fn it_sorts_by_derived_columns_and_edits_any_file() {
    let mut session = armoury();
    assert!(
        session.shows("pistol damage a second is 18")
            && session.shows("cannon damage a second is 100")
    );
    let is_pistol_first = |it: &Session| it.widget("pistol name").y < it.widget("cannon name").y;
    session.click_on("Sort by damage a second");
    assert!(is_pistol_first(&session));
    session.click_on("Sort by damage a second");
    assert!(!is_pistol_first(&session));

    session.fill(COST, "3*4-1");
    assert_eq!(session.live("gun.Weapon.mana_cost"), "11.0");
    assert!(session.shows("pistol mana a second is 22"));
    session.click_on("In scenes");
    session.click_on("cave: loot name");
    assert_eq!(session.selected().as_str(), "loot");
}

#[test]
fn names_and_derived_columns_stay_beside_their_fields_as_the_table_scrolls() {
    let mut session = armoury();
    session.command("hide the built-in");
    session.settle();
    let name = session.widget("pistol name");
    let cost = session.widget(COST);
    session.send(egui::Event::PointerMoved(egui::pos2(cost.x, 560.0)));
    session.send(egui::Event::MouseWheel {
        unit: egui::MouseWheelUnit::Point,
        delta: egui::vec2(-7.0, -7.0),
        phase: egui::TouchPhase::Move,
        source: egui::MouseWheelSource::Unknown,
        modifiers: egui::Modifiers::NONE,
    });
    session.frames(30);
    assert_eq!(session.widget(COST), cost - egui::vec2(7.0, 7.0));
    assert_eq!(session.widget("pistol name"), name - egui::vec2(0.0, 7.0));

    session.pick("Table component", "Unarmed");
    assert!(session.shows("Sort by name"), "a component with no fields");
}

#[test]
fn an_edit_during_play_is_a_tweak() {
    let mut session = armoury();
    session.press(Key::F5);
    session.fill(COST, "7");
    assert_eq!(session.live("gun.Weapon.mana_cost"), "7.0");
    assert!(!session.editor().title().starts_with('*'));
    session.press(Key::F8);
    session.frames(2);
    session.press(Key::Enter);
    session.chord(CTRL, Key::S);
    session.settle();
    assert!(session.sandbox.read(PISTOL).contains("mana_cost: 7"));
}

#[test]
fn a_component_is_defined_used_and_renamed_with_no_text_editor() {
    let mut session = Session::open(r#""gem": (components: {"Transform": ()})"#);
    session.command("define components");
    session.click_on("New component");
    session.enter("health");
    session.click_on("Apply");
    assert!(session.shows("a component called Health already"));
    session.fill("Component name", "shop item");
    session.click_on("New field");
    session.enter("Price in gold");
    session.fill("Field 1 default", "25");
    session.click_on("New field");
    session.enter("rarity");
    session.pick("Field 2 kind", "Choice");
    session.fill("Field 2 choices", "common, very rare");
    session.click_on("Apply");

    session.click_on("gem");
    session.pick("Add component", "ShopItem");
    session.click_on("ShopItem.rarity");
    session.click_on("VeryRare");
    assert_eq!(session.live("gem.ShopItem"), "(price_in_gold: 25.0, rarity: VeryRare)");
    session.fill("ShopItem.price_in_gold", "40");

    session.command("define components");
    session.fill("Component name", "Ware");
    session.fill("Field 1 name", "price");
    session.fill("Field 2 choices", "Common, Epic");
    session.click_on("Apply");
    session.chord(CTRL, Key::S);
    session.settle();
    let run = session.sandbox.run(&["sim", SCENE_FILE, "--ticks=0"]).json();
    assert_eq!(
        run["entities"]["gem"]["Ware"],
        serde_json::json!({"price": 40.0, "rarity": "Epic"})
    );
}

#[test]
fn defining_keeps_the_comments_of_a_file_that_was_written_by_hand() {
    const FILE: &str = "components.schema.ron";
    let sandbox = Sandbox::new();
    let by_hand = r#"// Agreed with the shop.
Schema(components: {
    // Sold anywhere.
    "Ware": (fields: {
        "price": (kind: Float, default: 5), // In gold.
        "weight": (kind: Float), // In stones.
    }),
})"#;
    sandbox.write(FILE, by_hand);
    sandbox.write(SCENE_FILE, scene(r#""gem": (components: {"Ware": ()})"#));
    let mut session = Session::start(sandbox, Some(SCENE_FILE));
    session.command("define components");
    session.fill("Field 1 default", "25");
    session.fill("Field 2 default", "2");
    session.click_on("New field");
    session.enter("age");
    session.click_on("Apply");
    session.chord(CTRL, Key::S);
    session.settle();
    assert_eq!(session.live("gem.Ware"), "(price: 25.0, weight: 2.0, age: 0.0)");
    let text = session.sandbox.read(FILE);
    for comment in ["Agreed with the shop.", "Sold anywhere.", "In gold.", "In stones."] {
        assert!(text.contains(comment), "{text}");
    }
}
