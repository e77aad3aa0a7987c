//! The tileset editor.

use egui::Key;

use crate::support::{CTRL, Session};

const SHEET: &str = "Tileset sheet";

#[test]
fn a_png_becomes_a_tileset_with_a_terrain_that_paints() {
    let mut session = Session::open("");
    // Four tiles a side, of 16 pixels, with a margin of 1 and gaps of 2.
    image::RgbaImage::new(72, 72).save(session.sandbox.path("cave.png")).unwrap();
    session.press(Key::B);
    session.click_on("New tileset…");
    session.click_on("Import a PNG…");
    session.frames(2);
    session.enter("cave.png");
    session.frames(3);
    session.fill("Margin in pixels", "1");
    session.fill("Spacing in pixels", "2");
    session.drag_tiles(SHEET, 4, [12, 14]);
    session.click_on("Animate");
    session.drag_tiles(SHEET, 4, [0, 10]);
    session.click_on("Solid");
    session.click_on("Make a terrain");
    // A cell with nothing above or below it gets tile 3.
    session.click_on("Add a rule");
    ["N", "N", "S", "S"].iter().for_each(|side| session.click_on(&format!("{side} of rule 1")));
    session.drag_tiles(SHEET, 4, [3, 3]);
    session.click_on("Save tileset");

    let file = session.sandbox.read("tilesets/cave.tileset.ron");
    for line in [
        "margin: 1,",
        "spacing: 2,",
        "(id: 10, solid: true)",
        "(id: 12, frames: [(tile: 12,",
        "(without: [N, S], tiles: [3])",
    ] {
        assert!(file.contains(line), "{line} is not in {file}");
    }
    session.press(Key::U);
    session.drag_cells([0, 0], [2, 2]);
    session.drag_cells([0, 5], [2, 5]);
    assert_eq!(
        [(0, 0), (1, 0), (1, 1), (2, 2), (1, 5)].map(|(x, y)| session.cell(x, y)),
        ["0", "1", "5", "10", "3"]
    );
}

#[test]
fn an_edit_keeps_the_files_comments_and_undoes() {
    let mut session =
        Session::open(r#""ground": (components: {"TileLayer": (tilesets: ["own"])}),"#);
    let text = "Tileset(\n    version: 1,\n    texture: \"dungeon_tiles\", // ours\n    margin: 0,\n    tiles: [\n        (id: 0, solid: true), // rock\n    ],\n)\n";
    std::fs::create_dir(session.sandbox.path("tilesets")).unwrap();
    session.sandbox.write("tilesets/own.tileset.ron", text);
    session
        .wait_until("the tileset is read", |it| it.editor().level().project.tileset("own").is_ok());
    session.press(Key::B);
    session.click_on("Edit tileset…");
    session.drag_tiles(SHEET, 8, [1, 1]);
    session.fill("Tile weight", "3");
    session.click_on("Solid");
    session.chord(CTRL, Key::Z);
    session.fill("Margin in pixels", "2");
    session.click_on("Save tileset");
    let expected = text
        .replace("margin: 0", "margin: 2")
        .replace("rock\n", "rock\n        (id: 1, weight: 3.0),\n");
    assert_eq!(session.sandbox.read("tilesets/own.tileset.ron"), expected);
}

#[test]
fn rules_follow_a_terrain_whose_name_is_cleared_and_typed_anew() {
    let mut session = Session::open("");
    session.click_on("Assets");
    session.click_on("Only tilesets");
    session.click_on("Tileset dungeon");
    session.click_on("Edit tileset…");
    session.click_on("Terrains");
    session.click_on("Wall");
    session.click_on("Terrain name");
    session.chord(CTRL, Key::A);
    session.press(Key::Delete);
    session.enter("Rock");
    session.click_on("Save tileset");
    let file = session.sandbox.read("tilesets/dungeon.tileset.ron");
    assert!(file.contains(r#"terrain: "Rock""#) && !file.contains(r#""Wall""#), "{file}");
}
