//! The tile tools and the palette.

use egui::{Event, Key, Modifiers, OutputCommand};

use crate::support::{CTRL, Session};

/// With the palette's tiles from `first` to `last` in the brush.
fn holding(first: u32, last: u32) -> Session {
    let mut session = Session::open("");
    session.press(Key::B);
    session.drag_tiles("Tile palette", 8, [first, last]);
    session
}

fn row(session: &Session, columns: std::ops::RangeInclusive<i32>, row: i32) -> Vec<String> {
    columns.map(|column| session.cell(column, row)).collect()
}

#[test]
fn a_terrain_joins_up_and_the_eraser_parts_it() {
    let mut session = Session::open("");
    session.press(Key::B);
    session.click_on("Terrain Wall");
    session.drag_cells([-4, 0], [4, 0]);
    assert_eq!(row(&session, -4..=4, 0), ["2", "10", "10", "10", "10", "10", "10", "10", "8"]);
    let whole = session.text();
    session.press(Key::E);
    session.drag_cells([0, -2], [0, 2]);
    assert_eq!(row(&session, -1..=1, 0), ["8", "", "2"]);
    session.chord(CTRL, Key::Z);
    assert_eq!(session.text(), whole);
}

#[test]
fn a_stamp_flips_and_turns() {
    let mut session = holding(33, 35);
    session.drag_cells([0, 0], [0, 0]);
    assert_eq!(row(&session, -1..=1, 0), ["33", "34", "35"]);
    session.press(Key::X);
    session.drag_cells([0, 1], [0, 1]);
    assert_eq!(row(&session, -1..=1, 1), ["35h", "34h", "33h"]);
    session.press(Key::X);
    session.press(Key::Z);
    session.drag_cells([4, 0], [4, 0]);
    assert_eq!([-1, 0, 1].map(|row| session.cell(4, row)), ["33dh", "34dh", "35dh"]);
}

#[test]
fn each_shape_is_one_undo_step() {
    for (key, count) in [(Key::N, 5), (Key::U, 15)] {
        let mut session = holding(33, 33);
        let empty = session.text();
        session.press(key);
        session.drag_cells([-2, -1], [2, 1]);
        assert_eq!(session.tile_count(), count);
        session.chord(CTRL, Key::Z);
        assert_eq!(session.text(), empty);
    }
}

#[test]
fn a_fill_takes_a_floor_and_the_picker_takes_it_up() {
    let mut session = Session::open("");
    session.press(Key::R);
    session.drag_cells([0, 0], [5, 5]);
    session.press(Key::K);
    session.click_on("Terrain Lava");
    session.drag_cells([2, 2], [2, 2]);
    assert_eq!(row(&session, 0..=5, 4), ["5", "28", "28", "28", "28", "5"]);
    session.press(Key::I);
    session.drag_cells([0, 1], [2, 1]);
    session.drag_cells([-4, 0], [-4, 0]);
    // The stamp holds terrains, so its wall now stands alone.
    assert_eq!(row(&session, -5..=-3, 0), ["0", "28", "28"]);
    session.hold(Modifiers::ALT);
    session.drag_cells([0, 3], [0, 3]);
    session.hold(Modifiers::NONE);
    session.drag_cells([-4, 4], [-4, 4]);
    assert_eq!(session.cell(-4, 4), "0");
}

#[test]
fn an_area_moves_copies_and_goes_through_the_clipboard() {
    let mut session = holding(33, 35);
    session.drag_cells([0, 0], [0, 0]);
    session.press(Key::M);
    session.drag_cells([-1, 0], [1, 0]);
    session.drag_cells([0, 0], [1, 0]);
    assert_eq!(row(&session, -1..=2, 0), ["", "33", "34", "35"]);
    session.hold(CTRL);
    session.drag_cells([1, 0], [1, 2]);
    session.hold(Modifiers::NONE);
    assert_eq!(session.tile_count(), 6);

    session.send(Event::Cut);
    let copied = session.harness.output().platform_output.commands.iter().find_map(|it| match it {
        OutputCommand::CopyText(text) => Some(text.clone()),
        _ => None,
    });
    assert_eq!(session.tile_count(), 3);
    let mut other = Session::open("");
    other.send(Event::Paste(copied.unwrap()));
    other.drag_cells([3, 3], [3, 3]);
    assert_eq!(row(&other, 2..=4, 3), ["33", "34", "35"]);
}

#[test]
fn the_preview_of_tiles_lies_under_an_entity() {
    let mut session = Session::open(
        r#""box": (components: {"Transform": (), "Sprite": (texture_name: "crate", render_size: (40, 40))}),"#,
    );
    session.press(Key::R);
    session.drag_cells([-4, -4], [3, 3]);
    session.press(Key::B);
    session.drag_tiles("Tile palette", 8, [33, 33]);
    let widths_drawn = |session: &Session| {
        let meshes = session.harness.output().shapes.iter().filter_map(|it| match &it.shape {
            egui::Shape::Mesh(mesh) => Some(mesh),
            _ => None,
        });
        let quads = meshes.flat_map(|mesh| mesh.vertices.chunks_exact(4));
        let rects = quads.map(|quad| egui::Rect::from_two_pos(quad[0].pos, quad[2].pos));
        let over = rects.filter(|rect| rect.contains(session.at_cell([0, 0])));
        let zoom = session.editor().screen().view.zoom;
        over.map(|rect| (rect.width() / zoom).round()).collect::<Vec<_>>()
    };
    let plain = widths_drawn(&session);
    session.hover(session.at_cell([0, 0]));
    session.frames(2);
    assert_eq!(
        widths_drawn(&session)[plain.len()..],
        [16.0, 16.0, 40.0],
        "the floor, the tile, then the box"
    );
}
