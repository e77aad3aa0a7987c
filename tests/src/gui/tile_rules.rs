//! Templates, the preview of rules, transitions, components of tiles, and other grids.

use egui::{Key, vec2};
use egui_kittest::kittest::Queryable;
use image::{Rgba, RgbaImage};
use levelsmith_runtime::tiles::{Cell, TileLayer};

use crate::support::{CTRL, SCENE_FILE, Sandbox, Session, scene};

const SHEET: &str = "Tileset sheet";
const OWN: &str = "tilesets/own.tileset.ron";

/// In the editor of the tileset `own`, which has `sheet` and `fields`. Its layer has `layer`.
fn editing(sheet: &RgbaImage, fields: &str, layer: &str) -> Session {
    let sandbox = Sandbox::new();
    sheet.save(sandbox.path("sheet.png")).unwrap();
    let columns = sheet.width() / 16;
    sandbox.write(OWN, format!("Tileset(\n    version: 1,\n    texture: \"sheet\",\n    columns: {columns},\n{fields})\n"));
    sandbox.write(
        SCENE_FILE,
        scene(&format!(
            r#""ground": (components: {{"TileLayer": (tilesets: ["own"], {layer})}}),"#
        )),
    );
    let mut session = Session::start(sandbox, Some(SCENE_FILE));
    session.press(Key::B);
    session.click_on("Edit tileset…");
    session
}

fn plain() -> RgbaImage {
    RgbaImage::from_pixel(64, 64, Rgba([90, 140, 60, 255]))
}

#[test]
fn a_sheet_of_47_tiles_becomes_a_terrain_in_four_gestures_whatever_its_order() {
    // Bits for N, NE, E and so on. A corner counts only between two sides.
    let is_case = |mask: &u32| {
        [1, 3, 5, 7]
            .iter()
            .all(|bit| mask >> bit & 1 == 0 || mask >> (bit - 1) & mask >> ((bit + 1) % 8) & 1 == 1)
    };
    let masks: Vec<u32> = (0..256).filter(is_case).collect();
    let sheet = RgbaImage::from_fn(128, 96, |x, y| {
        let third = |at: u32| usize::from(at % 16 > 3) + usize::from(at % 16 > 11);
        let bit = [[7, 0, 1], [6, 8, 2], [5, 4, 3]][third(y)][third(x)];
        let mask = masks.get((y / 16 * 8 + x / 16) as usize).unwrap_or(&0) | 256;
        Rgba(if mask >> bit & 1 == 1 { [200, 200, 200, 255] } else { [20, 20, 20, 255] })
    });
    let mut session = editing(&sheet, "", "");
    session.drag_tiles(SHEET, 8, [0, 47]);
    session.click_on("Make a terrain");
    session.click_on("Save tileset");
    session.press(Key::U);
    session.drag_cells([0, 0], [2, 1]);
    session.drag_cells([1, 1], [2, 2]);
    let mask = |(column, row)| masks[session.cell(column, row).parse::<usize>().unwrap()];
    assert_eq!([(0, 0), (1, 1), (2, 2)].map(mask), [4 + 8 + 16, 255 - 32, 1 + 64 + 128]);
}

#[test]
fn the_preview_names_the_rule_of_a_cell_and_a_change_draws_the_level_again() {
    let terrain = "    terrains: [(name: \"Rock\", value: 1, rules: [(without: [N], tiles: [1]), (tiles: [2])])],\n";
    let mut session = editing(&plain(), terrain, r##"cells: {"0,0": ["#1", "#1"]}"##);
    session.click_on("Terrains");
    // The middle of the sample is a cell with another above it.
    let middle = session.widget("Preview of the rules");
    let side = session.harness.get_by_label("Preview of the rules").rect().size() / vec2(23.0, 9.0);
    let cell = middle + vec2(-9.0, -2.0) * side.min_elem();
    session.hover(cell);
    session.frames(2);
    assert!(session.shows("Cell 1, 1: rule 2 of Rock"));
    session.click(cell);
    session.drag_tiles(SHEET, 4, [2, 2]);
    session.drag_tiles(SHEET, 4, [7, 7]);
    session.click_on("Rule settings");
    session.fill("rule.chance", "0");
    session.click_on("Save tileset");
    assert!(
        session.sandbox.read(OWN).contains("(tiles: [7], chance: 0.0)"),
        "{}",
        session.sandbox.read(OWN)
    );
    // A terrain's last rule fits any cell that is still bare.
    session.wait_until("the level is drawn again", |session| session.cell(0, 1) == "7");
    assert_eq!(session.cell(0, 0), "1");
}

#[test]
fn a_sheet_of_corners_becomes_a_brush_whose_tiles_meet() {
    let mut session = editing(&plain(), "", "");
    session.drag_tiles(SHEET, 4, [0, 15]);
    session.click_on("Layout of the tiles");
    session.click_on("16 tiles: corners of two grounds");
    session.click_on("Make a terrain");
    session.click_on("Save tileset");
    session.wait_until("the palette has it", |session| session.shows("Ground 2"));
    session.press(Key::U);
    session.drag_cells([0, 0], [4, 4]);
    session.click_on("Terrain Ground 2");
    session.drag_cells([2, 2], [2, 2]);
    // In that layout, tile 12 is all of the first ground and tile 6 all of the second.
    let row = |row| [0, 1, 2, 3].map(|column| session.cell(column, row));
    assert_eq!(
        [row(1), row(2), row(3)],
        [["12", "13", "3", "0"], ["12", "1", "6", "11"], ["12", "8", "9", "15"]]
    );
    session.chord(CTRL, Key::Z);
    assert_eq!(session.cell(1, 1), "12");
}

#[test]
fn corners_are_marked_on_the_sheet_and_tiles_get_components() {
    let mut session = editing(&plain(), "", "");
    session.drag_tiles(SHEET, 4, [5, 6]);
    session.pick("Add a component", "Hazard");
    session.fill("Hazard.damage", "3");
    session.click_on("Transitions");
    session.click_on("Add a set of transitions");
    session.click_on("Colour Ground 2");
    let sheet = session.harness.get_by_label(SHEET).rect();
    session.click(sheet.lerp_inside([0.47, 0.03]));
    session.click_on("Save tileset");
    let file = session.sandbox.read(OWN);
    for line in [
        r#"(id: 6, components: {"Hazard": (damage: 3.0)})"#,
        "(id: 1, colors: [0, 2, 0, 0, 0, 0, 0, 0])",
    ] {
        assert!(file.contains(line), "{line} is not in {file}");
    }
}

#[test]
fn the_tools_work_on_diamonds_and_hexagons() {
    for grid in ["Isometric", "Staggered(shifted: OddRows)", "Hexagonal(shifted: EvenColumns)"] {
        let mut session = Session::open(&format!(
            r#""ground": (components: {{"TileLayer": (tilesets: ["dungeon"], grid: {grid})}}),"#
        ));
        let layer = |session: &Session| {
            TileLayer::clone(session.editor().world().query::<&TileLayer>().iter().next().unwrap())
        };
        let lattice = layer(&session).lattice();
        let at = |session: &Session, column, row| {
            let center = lattice.rect(Cell::new(column, row)).center();
            session.at(center.x, center.y)
        };
        let values = |session: &Session, value| {
            layer(session).cells.iter().filter(|it| it.1.terrain() == Some(value)).count()
        };
        session.press(Key::R);
        session.drag(at(&session, 0, 0), at(&session, 6, 6));
        let (walls, floors) = (values(&session, 1), values(&session, 2));
        assert!(walls + floors == 49 && floors > 0, "{grid}: {walls} and {floors}");
        session.press(Key::K);
        session.hold(egui::Modifiers::SHIFT);
        session.click(at(&session, 3, 3));
        session.hold(egui::Modifiers::NONE);
        assert_eq!(
            layer(&session).cells.len(),
            layer(&session)
                .cells
                .iter()
                .filter(
                    |it| it.1.terrain() == layer(&session).cells.get(Cell::default())[0].terrain()
                )
                .count(),
            "{grid}"
        );
        let before = layer(&session).cells;
        session.press(Key::M);
        session.drag(at(&session, 0, 0), at(&session, 6, 6));
        session.drag(at(&session, 2, 2), at(&session, 3, 3));
        let moved =
            before.iter().map(|(cell, _)| lattice.moved(cell, Cell::new(2, 2), Cell::new(3, 3)));
        let after = layer(&session).cells;
        assert!(
            after.len() == before.len()
                && moved.into_iter().all(|cell| !after.get(cell).is_empty()),
            "{grid}"
        );
    }
}
