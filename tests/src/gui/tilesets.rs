//! The tileset editor.

use egui::Key;
use levelsmith_runtime::project::Project;
use levelsmith_runtime::schema::Registry;
use levelsmith_runtime::{Rect, Vec2};

use crate::support::{CTRL, SCENE_FILE, Sandbox, Session, scene};

const SHEET: &str = "Tileset sheet";
const PALETTE: &str = "Tile palette";
const OWN: &str = "tilesets/own.tileset.ron";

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
        "columns: 4,",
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
        .replace("margin: 0,", "margin: 2,\n    columns: 7,")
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

/// A scene with a layer of the tileset `own`, whose sheet has 4 by 4 tiles and whose file has `fields`.
fn with_own_tileset(fields: &str) -> Session {
    let sandbox = Sandbox::new();
    image::RgbaImage::new(64, 64).save(sandbox.path("sheet.png")).unwrap();
    sandbox.write(OWN, format!("Tileset(\n    version: 1,\n    texture: \"sheet\",\n{fields})\n"));
    sandbox
        .write(SCENE_FILE, scene(r#""ground": (components: {"TileLayer": (tilesets: ["own"])}),"#));
    let mut session = Session::start(sandbox, Some(SCENE_FILE));
    session.press(Key::B);
    session
}

fn widen_sheet(session: &mut Session) {
    image::RgbaImage::new(96, 80).save(session.sandbox.path("sheet.png")).unwrap();
    session.wait_until("the sheet is wider", |it| {
        it.editor().level().project.tileset("own").unwrap().sheet_size() == [6, 5]
    });
    session.frames(2);
}

/// Where in its sheet the picture of the tile in a cell starts.
fn picture_in(session: &Session, column: i32, row: i32) -> [f32; 2] {
    let atlas =
        Project::new(Some(session.sandbox.path("")), Registry::standard()).tileset("own").unwrap();
    atlas.picture(session.cell(column, row).parse().unwrap()).unwrap().1.min.to_array()
}

#[test]
fn painted_tiles_keep_their_pictures_when_the_sheet_grows_and_its_new_columns_paint() {
    let mut session = with_own_tileset("");
    session.drag_tiles(PALETTE, 4, [5, 5]);
    session.drag_cells([0, 0], [1, 0]);
    assert!(session.sandbox.read(OWN).contains("columns: 4"));
    widen_sheet(&mut session);
    session.drag_tiles(PALETTE, 6, [11, 11]);
    session.drag_cells([0, 2], [1, 2]);
    assert_eq!(
        [picture_in(&session, 0, 0), picture_in(&session, 0, 2)],
        [[16.0, 16.0], [80.0, 16.0]]
    );
}

#[test]
fn a_sheet_that_grows_under_an_older_tileset_keeps_its_numbers_and_says_so() {
    let mut session = with_own_tileset("");
    widen_sheet(&mut session);
    let problems = session.editor().level().check();
    assert!(problems.iter().any(|it| it.message.contains("`columns: 4`")), "{problems:?}");
    session.click_on("Edit tileset…");
    session.click_on("Save tileset");
    assert!(session.sandbox.read(OWN).contains("columns: 4"));
}

#[test]
fn a_room_of_a_new_terrain_for_walls_is_solid() {
    let mut session =
        with_own_tileset("    terrains: [(name: \"Sand\", role: Floor, rules: [(tiles: [0])])],\n");
    session.click_on("Edit tileset…");
    session.drag_tiles(SHEET, 4, [1, 2]);
    session.click_on("Make a terrain");
    session.click_on("Terrain role");
    session.click_on("Rooms' walls");
    session.click_on("Save tileset");
    session.press(Key::R);
    session.drag_cells([0, 0], [4, 4]);
    let is_wall = |x: f32| {
        session.editor().world().has_wall_in(Rect::centered(Vec2::new(x, -40.0), Vec2::ONE))
    };
    assert_eq!([8.0, 40.0, 72.0].map(is_wall), [true, false, true]);
}
