//! The exports in the File menu.

use egui::Key;

use crate::support::{CTRL, PLAYER, Session};

const ROCK: &str = r#""rock": (components: {"Transform": (), "Sprite": (render_size: (6, 4))}),"#;

fn choose(session: &mut Session, item: &str) {
    session.click_on("File");
    session.click_on(item);
    session.frames(2);
}

#[test]
fn the_game_is_saved_and_exported() {
    let mut session = Session::open(ROCK);
    session.click_on("rock");
    session.fill("Transform.scale", "2");
    choose(&mut session, "Export the game…");
    session.click_on("Export");
    session.wait_until("it is exported", |session| session.shows("Exported. "));
    assert!(session.sandbox.path("dist").join(PLAYER).is_file());
    assert!(session.sandbox.read("dist/level.scene.ron").contains("scale: 2.0"));
}

#[test]
fn a_scene_with_errors_is_refused_with_the_cause() {
    let mut session = Session::open(r#""a": (components: {"Parent": (parent: "nobody")}),"#);
    choose(&mut session, "Export the game…");
    session.click_on("Export");
    session.wait_until("it is refused", |session| session.shows("Nothing was exported"));
    assert!(session.shows("`nobody`") && !session.sandbox.path("dist").exists());
}

#[test]
fn the_scene_is_exported_as_json_and_png() {
    let mut session = Session::open(ROCK);
    for item in ["Export as JSON…", "Export as PNG…"] {
        choose(&mut session, item);
        session.chord(CTRL, Key::A);
        session.enter("out");
    }
    let json: serde_json::Value = serde_json::from_str(&session.sandbox.read("out.json")).unwrap();
    assert_eq!(json["entities"]["rock"]["components"]["Sprite"]["opacity"], 1.0);
    assert_eq!(image::image_dimensions(session.sandbox.path("out.png")).unwrap(), (6, 4));
}
