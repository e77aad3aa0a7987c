//! The layers panel.

use egui::Key;
use egui_kittest::kittest::Queryable;

use crate::support::{CTRL, Session};

const LAYERS: &str = r#"
        "ground": (components: {"Layer": (), "TileLayer": (tilesets: ["dungeon"], cells: {"0,0": ["16"]})}),
        "props": (components: {"Layer": (order: 1)}),"#;

fn with_active(layer: &str) -> Session {
    let mut session = Session::open(LAYERS);
    session.click_on("Layers");
    session.click_on(&format!("Layer {layer}"));
    session
}

#[test]
fn new_entities_go_on_the_active_layer_which_can_be_locked_hidden_and_deleted() {
    let mut session = with_active("props");
    session.press(Key::P);
    session.click_at(-48.0, 0.0);
    let layer = format!("{}.OnLayer.layer", session.selected());
    assert_eq!(session.authored(&layer), "\"props\"");
    session.press(Key::V);
    for (button, picked) in
        [("Lock props", 0), ("Unlock props", 1), ("Hide props", 0), ("Show props", 1)]
    {
        session.press(Key::Escape);
        session.click_on(button);
        session.click_at(-48.0, 0.0);
        assert_eq!(session.editor().selection().len(), picked, "after {button}");
    }
    session.click_on("Delete the layer and its tiles");
    assert_eq!(session.authored(&layer), "absent");
    assert!(!session.editor().level().check().iter().any(|problem| problem.is_error()));
}

#[test]
fn a_locked_layer_takes_no_paint_and_a_new_one_does() {
    let mut session = with_active("ground");
    session.click_on("Lock ground");
    session.press(Key::B);
    session.drag_cells([0, 0], [0, 0]);
    assert_eq!(session.cell(0, 0), "16");
    assert!(session.shows("The layer ground is locked"));
    session.click_on("Add a tile layer");
    session.drag_cells([0, 0], [0, 0]);
    assert_eq!(session.cell(0, 0), "16+0");
}

#[test]
fn layers_are_ordered_renamed_and_set_up() {
    let mut session = with_active("props");
    let orders = |session: &Session| {
        ["props", "ground"].map(|id| session.authored(&format!("{id}.Layer.order")))
    };
    session.click_on("Lower the layer");
    assert_eq!(orders(&session), ["-1", "-2"]);
    session.chord(CTRL, Key::Z);
    assert_eq!(orders(&session), ["1", "0"]);
    session.fill("Layer name", "sky");
    session.fill("Layer parallax x", "0.5");
    assert_eq!(session.authored("sky.Layer.parallax"), "(0.5, 1.0)");
}

#[test]
fn a_long_name_is_cut_and_leaves_the_other_rows_whole() {
    let long = r#""Patrol-of-the-northern-gate-by-night": (components: {"Layer": (order: 3)}),"#;
    let mut session = Session::open(&format!("{LAYERS}{long}"));
    session.click_on("Layers");
    let row = |name| session.harness.get_by_label(name).rect();
    let (long, short) = (row("Layer Patrol-of-the-northern-gate-by-night"), row("Layer props"));
    assert!(long.left() >= 0.0, "{long:?}");
    assert_eq!(long.x_range(), short.x_range());
    assert!(session.draws("props"));
}
