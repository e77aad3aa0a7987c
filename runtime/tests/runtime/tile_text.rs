//! Tile layers as text: reading, painting and merging.

use levelsmith_runtime::scene::{Edit, Level, Scene};
use levelsmith_runtime::schema::Value;
use levelsmith_runtime::sim::Game;
use levelsmith_runtime::tiles::{self, Cell, Tile, TileGrid, TileLayer, Tileset};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::support::{level_of, path, set};

fn cells(level: &Level) -> TileGrid {
    match level.value(&path("ground.TileLayer.cells")) {
        Some(Value::Tiles(grid)) => grid,
        other => panic!("{other:?}"),
    }
}

fn painted(level: &Level, strokes: &[(i32, i32, &str)]) -> Level {
    let mut grid = cells(level);
    for (column, row, word) in strokes {
        let stack: Vec<Tile> = word.split('+').filter_map(|tile| tile.parse().ok()).collect();
        grid.set(Cell::new(*column, *row), &stack);
    }
    level.edited(&[Edit::Paint { layer: "ground".into(), cells: grid }]).unwrap()
}

fn with_layer(strokes: &[(i32, i32, &str)]) -> Level {
    let body = TileLayer::of("dungeon").entity_text();
    let add = Edit::Add { id: "ground".into(), body, before: None };
    painted(&level_of(&Scene::new("").text()).edited(&[add]).unwrap(), strokes)
}

fn changed_lines(before: &Level, after: &Level) -> Vec<String> {
    let (before, after) = (before.scene.text(), after.scene.text());
    assert_eq!(before.lines().count(), after.lines().count());
    let pairs = before.lines().zip(after.lines());
    pairs.filter(|(old, new)| old != new).map(|(_, new)| new.trim().to_owned()).collect()
}

#[test]
fn painting_a_cell_changes_its_row_alone() {
    let level = with_layer(&[(0, 0, "16"), (40, -3, "1")]);
    let after = painted(&level, &[(1, 5, "3dh@4,-2%50+1:7v")]);
    assert_eq!(
        changed_lines(&level, &after),
        [format!("\". 3dh@4,-2%50+1:7v{}\",", " .".repeat(30))]
    );
    assert_eq!(tiles::count(Game::new(after).world()), 4);
}

#[test]
fn other_edits_of_a_large_layer_leave_its_cells_and_can_reach_them() {
    let level = with_layer(&[(0, 0, "16"), (40, -3, "1")]);
    let edits = [
        set("ground.TileLayer.tilesets", "[\"dungeon\", \"dungeon\"]"),
        set("ground.TileLayer.z_position", "2"),
    ];
    let after = painted(&level.edited(&edits).unwrap(), &[(0, 0, "17")]);
    let reread = level_of(&after.scene.text());
    assert_eq!(cells(&reread).get(Cell::new(0, 0)), [Tile::new(0, 17)]);
    assert_eq!(reread.value(&path("ground.TileLayer.z_position")), Some(Value::Float(2.0)));
    assert!(reread.written(&path("ground.TileLayer.cells")).unwrap().contains("\"32,-32\": ["));
    assert!(cells(&after.edited(&[set("ground.TileLayer.cells", "{}")]).unwrap()).is_empty());
}

#[test]
fn a_problem_after_the_cells_is_placed_on_its_line() {
    let text = with_layer(&[(0, 0, "16")]).scene.text().replace("}),", "}, tint: 7),");
    let line = text.lines().position(|line| line.contains("tint")).unwrap() + 1;
    let problems = level_of(&text).check();
    assert_eq!(problems.iter().find(|problem| problem.is_error()).unwrap().line, line);
}

#[test]
fn bad_cells_are_named_with_their_place() {
    for (cells, column, cause) in [
        (r#"{"0,0": ["1 x2"]}"#, 13, "`x2` is not a tile"),
        (r#"{"0,0": ["1%101"]}"#, 11, "0 to 100"),
        (r#"{"0,0": ["1@3"]}"#, 11, "two whole numbers"),
        (r#"{"5,0": []}"#, 2, "multiples of 32"),
        (r#"{"0,0": [1]}"#, 10, "double quotes"),
        (r#"{"0,0": ["99"]}"#, 9, "has no tile 99"),
        (r#"{"0,0": ["3:1"]}"#, 9, "has no entry 3"),
    ] {
        let layer = format!("\"TileLayer\": (tilesets: [\"dungeon\"], cells:\n{cells})");
        let text =
            format!("Scene(version: 1, entities: {{\"ground\": (components: {{{layer}}})}})");
        let problems = level_of(&text).check();
        let found = problems.iter().find(|problem| problem.message.contains(cause));
        assert_eq!(found.map(|p| (p.line, p.column)), Some((2, column)), "{problems:#?}");
    }
}

#[test]
fn comments_and_line_ends_survive_painting() {
    let text = with_layer(&[(0, 0, "16"), (32, 0, "16")]).scene.text();
    let text = text.replace("\"32,0\"", "// east\n\"32,0\"").replace('\n', "\r\n");
    let after = painted(&level_of(&text), &[(32, 0, "."), (-1, 0, "2"), (0, 64, "2")]).scene.text();
    assert!(after.contains("// east\r\n") && !after.contains("\"32,0\""));
    assert_eq!(after.matches('\n').count(), after.matches("\r\n").count());
    assert_eq!(cells(&level_of(&after)).len(), 3);
}

#[test]
fn two_people_paint_one_row_and_one_new_chunk() {
    let base = with_layer(&[(0, 0, "16"), (0, 64, "16")]);
    let ours = painted(&base, &[(1, 0, "1"), (33, 0, "3"), (0, 64, ".")]);
    let theirs = painted(&base, &[(2, 0, "2"), (34, 0, "4"), (1, 64, "5")]);
    let merge = Scene::merge(&base.scene, &ours.scene, &theirs.scene, base.project.registry());
    assert_eq!(merge.conflicts(), []);
    let both = painted(&ours, &[(2, 0, "2"), (34, 0, "4"), (1, 64, "5")]);
    assert_eq!(cells(&base.with_scene(merge.scene())), cells(&both));
}

#[test]
fn a_tileset_is_written_as_it_is_read() {
    let bytes = levelsmith_assets::TILESETS.get("dungeon").unwrap();
    let text = str::from_utf8(bytes).unwrap();
    let (tileset, warnings) = Tileset::parse(text, "dungeon".as_ref()).unwrap();
    assert_eq!(warnings, []);
    assert_eq!(tileset.to_ron(), text);
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() })]

    #[test]
    fn painted_text_reads_back_and_patches_as_a_fresh_spawn(
        strokes in prop::collection::vec(
            prop::collection::vec((-2..2, -2..2, prop::sample::select(vec![".", ".", "1", "2h+3"])), 1..5),
            1..8,
        ),
    ) {
        let mut game = Game::new(with_layer(&[]));
        for stroke in strokes {
            let spread: Vec<_> = stroke.into_iter().map(|(x, y, word)| (x * 20, y * 20, word)).collect();
            game.update(painted(game.level(), &spread));
            let text = game.level().scene.text();
            let fresh = Game::new(level_of(&text));
            prop_assert!(ron::from_str::<ron::Value>(&text).is_ok());
            prop_assert!(fresh.level().scene == game.level().scene);
            prop_assert_eq!(fresh.world().state_hash(), game.world().state_hash());
        }
    }
}
