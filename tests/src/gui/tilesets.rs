//! The tileset editor.

use egui::Key;
use levelsmith_runtime::project::Project;
use levelsmith_runtime::schema::Registry;
use levelsmith_runtime::tiles::Tileset;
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
    session.click_on("Add an image…");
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
fn an_older_tileset_gets_its_first_columns_when_its_sheet_grows_or_a_scene_is_saved() {
    let mut session = with_own_tileset("");
    assert!(!session.sandbox.read(OWN).contains("columns"));
    widen_sheet(&mut session);
    assert!(session.sandbox.read(OWN).contains("columns: 4,"));

    let mut session = with_own_tileset("");
    session.chord(CTRL, Key::S);
    assert!(session.sandbox.read(OWN).contains("columns: 4,"));
}

#[test]
fn check_says_once_which_line_an_older_tileset_lacks() {
    let sandbox = with_own_tileset("").crash();
    sandbox.write("levelsmith.project.ron", r#"Project(version: 1, start_scene: "level")"#);
    for path in [".", OWN, SCENE_FILE] {
        let messages = sandbox.run(&["check", path]).exits(0).stderr;
        assert_eq!(messages.matches("add the line `columns: 4,`").count(), 1, "{messages}");
    }
}

#[test]
fn columns_can_be_set_to_repair_a_scrambled_level() {
    let mut session = with_own_tileset("");
    session.click_on("Edit tileset…");
    session.fill("Columns that are numbered", "3");
    session.click_on("Save tileset");
    assert!(session.sandbox.read(OWN).contains("columns: 3,"));
}

/// With the weight of tile 1 at 3 in the open dialog, and then `outside` as the file's `tiles`.
fn edited_on_both_sides(outside: &str) -> Session {
    let mut session = with_own_tileset("    margin: 0,\n    tiles: [],\n");
    session.click_on("Edit tileset…");
    session.drag_tiles(SHEET, 4, [1, 1]);
    session.fill("Tile weight", "3");
    session.sandbox.write(OWN, session.sandbox.read(OWN).replace("[]", outside));
    session
}

/// The columns of the file, and the weight of each tile that it lists.
fn weights(session: &Session) -> (u32, Vec<(u32, f32)>) {
    let (tileset, _) = Tileset::parse(&session.sandbox.read(OWN), OWN.as_ref()).unwrap();
    let mut weights: Vec<_> = tileset.tiles.iter().map(|it| (it.id, it.weight)).collect();
    weights.sort_by_key(|(id, _)| *id);
    (tileset.columns, weights)
}

#[test]
fn an_edit_of_an_older_tileset_merges_with_one_from_outside_also_after_a_crash() {
    for crashes in [false, true] {
        let mut session = edited_on_both_sides("[(id: 7, weight: 2)]");
        if crashes {
            session = Session::start(session.crash(), Some(SCENE_FILE));
            session.frames(2);
            session.click_on("Recover");
            session.frames(3);
        }
        session.click_on("Save tileset");
        assert_eq!(weights(&session), (4, vec![(1, 3.0), (7, 2.0)]));
    }
}

#[test]
fn a_clash_in_a_tileset_offers_both_values() {
    for (button, weight) in [("Save with yours", 3.0), ("Save with the file's", 5.0)] {
        let mut session = edited_on_both_sides("[(id: 1, weight: 5), (id: 7, weight: 2)]");
        session.click_on("Save tileset");
        session.frames(3);
        assert!(session.shows("tiles.1.weight: yours is 3.0, the file's is 5.0"));
        session.click_on(button);
        assert_eq!(weights(&session), (4, vec![(1, weight), (7, 2.0)]));
    }
}

#[test]
fn a_tileset_that_was_broken_outside_can_be_overwritten_with_a_copy_kept() {
    let mut session = edited_on_both_sides("[half typed");
    let broken = session.sandbox.read(OWN);
    session.click_on("Save tileset");
    session.frames(3);
    session.click_on("Overwrite it, and keep a copy");
    assert_eq!(weights(&session), (4, vec![(1, 3.0)]));
    assert_eq!(session.sandbox.copies_of("own.tileset.ron"), [broken.into_bytes()]);
}

#[test]
fn cancel_asks_before_it_drops_work() {
    let mut session = edited_on_both_sides("[]");
    for answer in ["Go on editing", "Discard them"] {
        session.click_on("Cancel");
        session.frames(3);
        session.click_on(answer);
        session.frames(3);
        assert_eq!(session.shows("Save tileset"), answer == "Go on editing");
    }
    assert_eq!(weights(&session), (0, Vec::new()));
}

#[test]
fn each_tile_of_a_wall_is_solid_unless_it_says_otherwise() {
    let mut session = with_own_tileset(
        "tiles: [(id: 1, solid: true), (id: 2, weight: 2), (id: 3, solid: false),\n\
         (id: 4, shapes: [(points: [(0, 0), (9, 0), (0, 9)])])],\n\
         terrains: [(name: \"Rock\", role: Wall, rules: [(tiles: [0, 1, 2, 3, 4, 5])])],\n",
    );
    let solid = |session: &Session| {
        let project = Project::new(Some(session.sandbox.path("")), Registry::standard());
        let atlas = project.tileset("own").unwrap();
        (0..8).filter(|id| atlas.info(*id).is_some_and(|it| it.solid)).collect::<Vec<_>>()
    };
    assert_eq!(solid(&session), [0, 1, 2, 5]);
    session.click_on("Edit tileset…");
    for id in [0, 2, 3] {
        session.drag_tiles(SHEET, 4, [id, id]);
        session.click_on("Solid");
    }
    session.click_on("Save tileset");
    assert_eq!(solid(&session), [1, 3, 5]);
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
