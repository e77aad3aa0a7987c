//! The laws of tile rules and of grids.

use std::sync::Arc;

use levelsmith_runtime::Vec2;
use levelsmith_runtime::tiles::{
    Area, Cell, CellRange, Drawing, Grid, Inputs, Lattice, Program, RulePlace, Sheet, Shifted,
    Tile, TileLayer, Tileset,
};
use proptest::prelude::*;

const RULES: &str = r#"Tileset(
    terrains: [
        (name: "Wall", value: 1, rules: [(without: [N], tiles: [1]), (without: [E], flip_x: true, tiles: [2]), (tiles: [3, 4])]),
        (name: "Water", value: 2, rules: [(terrain: "Wall", with: [N], tiles: [5]), (tiles: [6])]),
    ],
    rule_groups: [(name: "Plants", rules: [
        (needs: [(terrain: "*", not: true), (y: 1, terrain: "Wall")], chance: 0.5, marks: "tree", tiles: [7]),
        (needs: [(x: 2, terrain: "tree")], stops: false, stamps: [(tiles: [8, 9])]),
        (needs: [(terrain: "Water"), (x: -4, y: 3, terrain: "Wall")], outside: "Wall", jitter_max: (3, 3), tiles: [10]),
    ])],
)"#;

fn grids() -> Vec<Grid> {
    let shifts = [Shifted::OddRows, Shifted::EvenRows, Shifted::OddColumns, Shifted::EvenColumns];
    let shifted = shifts
        .into_iter()
        .flat_map(|shifted| [Grid::Staggered { shifted }, Grid::Hexagonal { shifted, side: 9.0 }]);
    [Grid::Square, Grid::Isometric].into_iter().chain(shifted).collect()
}

fn draw(tileset: &str, layer: &TileLayer) -> Drawing {
    let tileset = &Tileset::parse(tileset, "test.tileset.ron".as_ref()).unwrap().0;
    let program = Program::new(layer, &[vec![Some(Sheet { tileset, columns: 8 })]]);
    assert_eq!(program.faults(), [""; 0]);
    Drawing::new(Arc::new(program), Inputs::new(layer, &[], None))
}

fn layer(rows: &[&str]) -> TileLayer {
    let mut layer = TileLayer::of("test");
    for (row, text) in (0..).zip(rows) {
        for (column, digit) in (0..).zip(text.chars()) {
            let terrain = digit.to_digit(10).map(|value| Tile::of_terrain(0, value));
            layer.cells.set(Cell::new(column, row), terrain.as_slice());
        }
    }
    layer
}

fn words(drawing: &Drawing, column: i32, row: i32) -> String {
    Vec::from_iter(drawing.get(Cell::new(column, row)).map(|tile| tile.to_string())).join("+")
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    /// So the order of painting cannot matter either.
    #[test]
    fn a_drawing_that_follows_edits_is_the_one_that_is_made_afresh(
        grid in prop::sample::select(grids()),
        has_area in any::<bool>(),
        strokes in prop::collection::vec((24..40, -6..6, 0..4, 0..3_u32), 1..16),
    ) {
        let mut layer = TileLayer::of("test");
        layer.grid = grid;
        layer.area = has_area.then_some(CellRange { column: 26, row: -3, columns: 9, rows: 6 });
        let mut drawing = draw(RULES, &layer);
        for (column, row, size, value) in strokes {
            let terrain = (value > 0).then(|| Tile::of_terrain(0, value));
            let first = Cell::new(column, row);
            Area::between(first, first + Cell::new(size, size / 2)).cells().for_each(|cell| layer.cells.set(cell, terrain.as_slice()));
            drawing = drawing.updated(Inputs::new(&layer, &[], None));
            prop_assert_eq!(Vec::from_iter(drawing.tiles()), Vec::from_iter(draw(RULES, &layer).tiles()));
        }
    }

    #[test]
    fn each_point_of_a_cell_picks_it_and_its_neighbours_share_a_side(
        grid in prop::sample::select(grids()),
        column in -40..40,
        row in -40..40,
    ) {
        let lattice = Lattice { grid, cell_size: Vec2::new(30.0, 22.0) };
        let cell = Cell::new(column, row);
        let outline = lattice.outline(cell);
        for corner in &outline {
            prop_assert_eq!(lattice.cell_at(lattice.rect(cell).center().lerp(*corner, 0.95)), cell);
        }
        prop_assert_eq!(lattice.from_straight(lattice.straight(cell)), cell);
        prop_assert_eq!(lattice.neighbors(cell).count(), outline.len());
        for neighbor in lattice.neighbors(cell) {
            let is_shared = |corner: &&Vec2| outline.iter().any(|own| own.distance(**corner) < 0.01);
            prop_assert_eq!(lattice.outline(neighbor).iter().filter(is_shared).count(), 2);
        }
    }
}

#[test]
fn an_edit_draws_as_many_cells_again_on_a_large_layer_as_on_a_small_one() {
    let redrawn = [64, 256].map(|side| {
        let mut layer = layer(&vec!["1".repeat(side).as_str(); side]);
        let before = draw(RULES, &layer);
        layer.cells.set(Cell::new(40, 40), &[]);
        before.updated(Inputs::new(&layer, &[], None)).redrawn_cells()
    });
    assert_eq!(redrawn[0], redrawn[1]);
    assert!((1..=32 * 32).contains(&redrawn[0]));
}

#[test]
fn a_mark_feeds_later_rules_and_the_hits_name_each_rule() {
    let tileset = r#"Tileset(terrains: [(name: "Wall", value: 1, rules: [(tiles: [3])])], rule_groups: [(rules: [
        (needs: [(terrain: "Wall"), (x: -1, terrain: "Wall", not: true)], marks: "end", stops: false),
        (needs: [(terrain: "Wall"), (x: -1, terrain: "end")], stops: false, tiles: [9]),
    ])])"#;
    let drawing = draw(tileset, &layer(&["111"]));
    assert_eq!([0, 1, 2].map(|column| words(&drawing, column, 0)), ["3", "3+9", "3"]);
    let hits = drawing.program().hits(drawing.inputs(), Cell::new(1, 0));
    let hits: Vec<_> = hits.iter().map(|hit| (hit.rule.place, hit.rule.index)).collect();
    assert_eq!(hits, [(RulePlace::Group(0), 1), (RulePlace::Terrain(0), 0)]);
}

#[test]
fn a_tile_that_is_painted_by_hand_stays_on_top() {
    let mut layer = layer(&["111", "111", "222"]);
    layer.cells.push(Cell::new(1, 2), Tile::new(0, 30));
    assert!(words(&draw(RULES, &layer), 1, 2).ends_with("5+30"));
    layer.cells.set(Cell::new(1, 1), &[Tile::of_terrain(0, 2)]);
    assert!(words(&draw(RULES, &layer), 1, 2).ends_with("6+30"));
}
