use std::sync::Arc;

use levelsmith_runtime::Vec2;
use levelsmith_runtime::project::Project;
use levelsmith_runtime::schema::Registry;
use levelsmith_runtime::tiles::{Cell, Drawing, Grid, Inputs, Lattice, TileLayer};

use super::*;

const SQUARE: Lattice = Lattice { grid: Grid::Square, cell_size: Vec2::splat(16.0) };

fn area(left: i32, top: i32, right: i32, bottom: i32) -> Area {
    Area::between(Cell::new(left, top), Cell::new(right, bottom))
}

fn rooms(areas: &[Area]) -> Canvas {
    let project = Arc::new(Project::new(None, Registry::standard()));
    let mut canvas = Canvas::new(TileLayer::default(), &project);
    areas.iter().for_each(|area| _ = canvas.room(*area, &"dungeon".into()));
    canvas
}

fn picture(canvas: &Canvas, show: impl Fn(Cell) -> String) -> Vec<String> {
    let [min, max] = canvas.layer.cells.bounds().unwrap();
    let row = |row| (min.column..=max.column).map(|column| show(Cell::new(column, row))).collect();
    (min.row..=max.row).map(row).collect()
}

fn plan(canvas: &Canvas) -> Vec<String> {
    let sign = |cell| {
        if canvas.is_wall(cell) {
            "#"
        } else if canvas.is_ground(cell) {
            "."
        } else {
            " "
        }
    };
    picture(canvas, |cell| sign(cell).to_owned())
}

fn words(canvas: &Canvas) -> Vec<String> {
    let program = Arc::new(canvas.palette().program(&canvas.layer));
    let drawing = Drawing::new(program, Inputs::new(&canvas.layer, &[], None));
    let word = |cell| drawing.get(cell).map(|tile| tile.to_string()).collect::<Vec<_>>().join("+");
    picture(canvas, |cell| word(cell) + ",")
}

fn stamp(columns: i32, ids: &[u32]) -> Stamp {
    Stamp::of(&"dungeon".into(), columns, ids.iter().copied().map(Some))
}

#[test]
fn a_room_has_joined_walls_and_a_shadow_and_follows_the_eraser() {
    let mut canvas = rooms(&[area(-1, -1, 2, 1)]);
    assert_eq!(words(&canvas), ["6,10,10,12,", "5,32,32,5,", "3,10,10,9,"]);
    canvas.paint(&[Cell::new(2, 0)], &Ink::Eraser, Cell::default());
    assert_eq!(words(&canvas), ["6,10,10,8,", "5,32,32,,", "3,10,10,8,"]);
}

#[test]
fn rooms_that_overlap_become_one() {
    let canvas = rooms(&[area(0, 0, 4, 3), area(2, 1, 6, 5)]);
    assert_eq!(plan(&canvas), ["#####  ", "#...###", "#.....#", "###...#", "  #...#", "  #####"]);
}

#[test]
fn rooms_side_by_side_share_a_wall() {
    for left in [3, 4] {
        assert_eq!(
            plan(&rooms(&[area(0, 0, 3, 2), area(left, 0, 7, 2)])),
            ["########", "#..#...#", "########"]
        );
    }
}

#[test]
fn a_room_within_a_room_has_walls_of_its_own() {
    let canvas = rooms(&[area(0, 0, 6, 6), area(2, 2, 4, 4)]);
    assert_eq!(plan(&canvas)[2..5], ["#.###.#", "#.#.#.#", "#.###.#"]);
}

#[test]
fn a_door_turns_to_its_wall_and_avoids_corners() {
    let mut canvas = rooms(&[area(0, 0, 4, 4), area(4, 0, 8, 4)]);
    let opening = canvas.opening_near(Vec2::new(70.0, -20.0), 32.0).unwrap();
    assert_eq!((opening.mouth, opening.is_upright), (area(4, 1, 4, 2), true));
    canvas.cut(opening);
    assert_eq!(plan(&canvas), ["#########", "#.......#", "#.......#", "#...#...#", "#########"]);
    assert_eq!(rooms(&[area(0, 0, 9, 9)]).opening_near(Vec2::new(80.0, -80.0), 32.0), None);
}

#[test]
fn a_door_builds_a_passage_to_a_room_nearby() {
    let mut canvas = rooms(&[area(0, 0, 5, 2), area(0, 5, 5, 7)]);
    canvas.cut(canvas.opening_near(Vec2::new(48.0, -40.0), 32.0).unwrap());
    assert_eq!(plan(&canvas)[1..7], ["#....#", "##..##", " #..# ", " #..# ", "##..##", "#....#"]);
}

#[test]
fn a_fill_stays_in_its_terrain_or_enclosure_or_else_the_view() {
    let mut canvas = rooms(&[area(0, 0, 9, 9)]);
    let view = area(-2, 0, 3, 3);
    assert_eq!(canvas.region(Cell::new(5, 5), view).unwrap().len(), 64);
    canvas.clear(area(1, 1, 8, 8));
    assert_eq!(canvas.region(Cell::new(2, 2), view).unwrap().len(), 64);
    assert_eq!(
        canvas.region(Cell::new(-1, 1), view).unwrap(),
        area(-2, 0, -1, 3).cells().collect::<Vec<_>>()
    );
}

#[test]
fn a_stamp_repeats_turns_and_stacks() {
    let mut canvas = rooms(&[]);
    let cells: Vec<_> = line(SQUARE, Cell::new(-1, 0), Cell::new(1, 0)).collect();
    canvas.paint(&cells, &Ink::Stamp(stamp(2, &[33, 34])), Cell::default());
    assert_eq!(words(&canvas), ["34,33,34,"]);
    canvas.stacks = true;
    canvas.paste(&stamp(2, &[35, 36]).turned(Turn::Clockwise, SQUARE), Cell::default());
    canvas.paste(&stamp(2, &[35, 36]).turned(Turn::Clockwise, SQUARE), Cell::default());
    assert_eq!(words(&canvas), ["34,33+35dh,34,", ",36dh,,"]);
    let copy = canvas.copy(area(-1, 0, 0, 0)).turned(Turn::FlipHorizontally, SQUARE);
    canvas.clear(area(-1, 0, 1, 1));
    canvas.paste(&copy, Cell::default());
    assert_eq!(words(&canvas), ["33h+35d,34h,"]);
}

#[test]
fn random_tiles_come_by_weight() {
    // Their weights are 24 and 6.
    let mut canvas = rooms(&[]);
    let cells = area(0, 0, 49, 49).cells().collect::<Vec<_>>();
    canvas.paint(&cells, &Ink::Random(stamp(2, &[16, 17])), Cell::default());
    let rare = canvas.layer.cells.iter().filter(|(_, tile)| tile.id == 17).count();
    assert!((430..570).contains(&rare), "{rare} of 2500");
}

#[test]
fn a_line_has_no_gaps() {
    let cells: Vec<_> = line(SQUARE, Cell::new(0, 0), Cell::new(-3, 1))
        .map(|cell| (cell.column, cell.row))
        .collect();
    assert_eq!(cells, [(0, 0), (-1, 0), (-2, 1), (-3, 1)]);
}
