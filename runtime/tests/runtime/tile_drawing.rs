//! What tiles and layers look like, and what they stop.

use levelsmith_runtime::render::{
    Node, NodeId, NodeSet, RenderSystem, RenderingBackend, SoftwareBackend,
};
use levelsmith_runtime::scene::Edit;
use levelsmith_runtime::sim::Game;
use levelsmith_runtime::tiles::{Cell, Flip, Tile, TileLayer};
use levelsmith_runtime::{Rect, Vec2, tiles};

use crate::support::{game, set, with_file};

fn layer(extra: &str, cells: &str) -> String {
    format!(
        r#""ground": (components: {{ {extra} "TileLayer": (tilesets: ["dungeon"], cells: {{ {cells} }}) }}),"#
    )
}

fn with_tileset(game: &Game, fields: &str) -> Game {
    let text = format!("Tileset(version: 1, texture: \"dungeon_tiles\", {fields})");
    Game::new(with_file(game.level(), "tilesets/dungeon.tileset.ron", &text))
}

fn pixel(game: &Game, x: f32, y: f32) -> [u8; 4] {
    let mut backend = SoftwareBackend::default();
    RenderSystem::default().update(game.world(), &mut backend);
    let region = Rect::between(Vec2::new(x, y), Vec2::new(x + 1.0, y + 1.0));
    backend.draw(region).unwrap().rgba().try_into().unwrap()
}

/// The corners and the source of every quad, from back to front.
fn drawn(game: &Game) -> Vec<([Vec2; 4], Rect)> {
    let mut nodes = NodeSet::default();
    RenderSystem::default().update(game.world(), &mut nodes);
    let all = nodes.within(Rect::centered(Vec2::ZERO, Vec2::splat(1e5)));
    all.flat_map(|(_, node)| node.quads.iter().map(|quad| (quad.corners, quad.source))).collect()
}

fn rect(x: f32, y: f32, width: f32, height: f32) -> Rect {
    Rect::between(Vec2::new(x, y), Vec2::new(x + width, y + height))
}

#[test]
fn a_sprite_lies_between_floor_and_wall_until_a_layer_says_otherwise() {
    const RED: [u8; 4] = [255, 0, 0, 255];
    let sprite = r#""red": (components: { "Transform": (),
        "Sprite": (render_size: (99, 99), tint: (1, 0, 0, 1), z_position: 0.5) }),"#;
    let mut game = game(&(layer(r#""Layer": (),"#, r#""0,0": ["16 0"]"#) + sprite));
    assert_eq!(pixel(&game, 8.0, -8.0), RED);
    assert_ne!(pixel(&game, 24.0, -8.0), RED);
    game.update(game.level().edited(&[set("ground.Layer.order", "-1")]).unwrap());
    assert_eq!(pixel(&game, 24.0, -8.0), RED);
    let edits = [set("red.OnLayer.layer", "\"ground\""), set("ground.Layer.opacity", "0.5")];
    game.update(game.level().edited(&edits).unwrap());
    assert_eq!(pixel(&game, -8.0, 8.0), [255, 0, 0, 128]);
    game.update(game.level().edited(&[set("ground.Layer.visible", "false")]).unwrap());
    assert_eq!(pixel(&game, 8.0, -8.0), [0; 4]);
}

#[test]
fn a_layer_that_sorts_by_y_draws_the_lower_sprite_on_top() {
    let sprite = |id: &str, y: i32, tint: &str| {
        format!(
            r#""{id}": (components: {{ "Transform": (position: (0, {y})), "OnLayer": (layer: "l"),
            "Sprite": (render_size: (20, 20), tint: {tint}) }}),"#
        )
    };
    let sprites = sprite("low", -2, "(1, 0, 0)") + &sprite("high", 2, "(0, 0, 1)");
    let sorted =
        |flag| game(&format!(r#"{sprites} "l": (components: {{ "Layer": (y_sort: {flag}) }})"#));
    assert_eq!(pixel(&sorted(false), 0.0, 0.0), [0, 0, 255, 255]);
    assert_eq!(pixel(&sorted(true), 0.0, 0.0), [255, 0, 0, 255]);
}

#[test]
fn a_large_turned_tile_stands_on_its_cell() {
    let game = game(&layer("", r#""0,0": [". 4dh"]"#));
    let game = with_tileset(
        &game,
        "tile_size: (20, 30), margin: 1, spacing: 2, columns: 3, offset: (1, 2)",
    );
    let [top_left, top_right, bottom_right, bottom_left] = rect(17.0, -14.0, 30.0, 20.0).corners();
    let turned = [top_right, bottom_right, bottom_left, top_left];
    assert_eq!(drawn(&game), [(turned, rect(23.0, 33.0, 20.0, 30.0))]);
}

#[test]
fn four_turns_go_round() {
    let turns: Vec<_> =
        std::iter::successors(Some(Flip::default()), |f| Some(f.turned())).take(5).collect();
    let top_lefts: Vec<_> = turns.iter().map(|flip| flip.apply(Vec2::ZERO)).collect();
    assert_eq!(top_lefts, [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y, Vec2::ZERO]);
}

#[test]
fn overlapping_tiles_are_drawn_in_render_order_across_chunks() {
    let game = game(&layer("", r#""-32,0": ["0", "2"], "0,0": ["1", "3"]"#));
    let mut game = with_tileset(&game, "tile_size: (32, 32)");
    let ids =
        |game: &Game| drawn(game).iter().map(|(_, source)| source.min.x / 32.0).collect::<Vec<_>>();
    assert_eq!(ids(&game), [0.0, 1.0, 2.0, 3.0]);
    game.update(game.level().edited(&[set("ground.TileLayer.render_order", "LeftUp")]).unwrap());
    assert_eq!(ids(&game), [3.0, 2.0, 1.0, 0.0]);
}

#[test]
fn a_far_layer_scrolls_slower_and_a_far_view_draws_a_chunk_as_one_quad() {
    let game = game(&layer(r#""Layer": (parallax: (0.25, 1)),"#, r#""0,0": ["16 17 0"]"#));
    let mut nodes = NodeSet::default();
    RenderSystem::default().update(game.world(), &mut nodes);
    let seen: Vec<_> =
        nodes.scrolled(Rect::centered(Vec2::new(400.0, 8.0), Vec2::splat(200.0))).collect();
    assert_eq!(seen[0].0, Vec2::new(300.0, 0.0));
    let quads = |zoom| seen.iter().map(|(_, node)| node.quads.at_zoom(zoom).len()).sum::<usize>();
    assert_eq!([quads(1.0), quads(0.1)], [3, 1]);
}

#[derive(Default)]
struct Calls {
    synced: usize,
    removed: usize,
}

impl RenderingBackend for Calls {
    fn sync_node(&mut self, _: NodeId, _: &Node) {
        self.synced += 1;
    }

    fn remove_node(&mut self, _: NodeId) {
        self.removed += 1;
    }
}

#[test]
fn only_chunks_that_are_painted_or_animated_are_synced_again() {
    let mut game = game(&layer("", r#""0,0": ["16"], "32,0": ["16"], "64,0": ["24"]"#));
    let mut system = RenderSystem::default();
    let mut calls = |game: &Game| {
        let mut calls = Calls::default();
        system.update(game.world(), &mut calls);
        (calls.synced, calls.removed)
    };
    assert_eq!([calls(&game), calls(&game)], [(3, 0), (0, 0)]);
    let ground = game.world().entity("ground").unwrap();
    let mut cells = game.world().get::<TileLayer>(ground).unwrap().cells.clone();
    cells.set(Cell::new(1, 0), &[Tile::new(0, 17)]);
    cells.set(Cell::new(32, 0), &[]);
    game.update(game.level().edited(&[Edit::Paint { layer: "ground".into(), cells }]).unwrap());
    assert_eq!(calls(&game), (1, 1));
    // A frame of water lasts a quarter of a second.
    (0..14).for_each(|_| game.step(None));
    assert_eq!(calls(&game), (0, 0));
    game.step(None);
    assert_eq!(calls(&game), (1, 0));
    assert_eq!(drawn(&game)[2].1, rect(16.0, 48.0, 16.0, 16.0));
}

#[test]
fn solid_cells_join_and_shapes_flip_with_their_tile() {
    let moved = r#""Transform": (position: (100, 0)),"#;
    let game = game(&layer(moved, r#""0,0": ["0 0 16 1h", "0 0"]"#));
    let game = with_tileset(
        &game,
        "tiles: [(id: 0, solid: true), (id: 1, shapes: [(points: [(0, 0), (4, 0), (0, 8)])])]",
    );
    let solids: Vec<_> =
        tiles::solids(game.world()).into_iter().map(|solid| solid.points).collect();
    let wedge = [(164.0, 0.0), (160.0, 0.0), (164.0, -8.0)].map(Vec2::from).to_vec();
    assert_eq!(solids, [rect(100.0, -32.0, 32.0, 32.0).corners().to_vec(), wedge]);
}

#[test]
fn a_terrain_for_walls_is_solid_but_for_the_tiles_that_say_otherwise() {
    let game = game(&layer("", r#""0,0": ["1 . 2 . 3"]"#));
    let walls =
        "terrains: [(role: Wall, rules: [(tiles: [1, 2])]), (role: Floor, rules: [(tiles: [3])])]";
    for (tiles, expected) in [
        ("", [true, true, false]),
        ("(id: 2, solid: true)", [true, true, false]),
        ("(id: 1, solid: false), (id: 2, weight: 2)", [false, true, false]),
    ] {
        let game = with_tileset(&game, &format!("tiles: [{tiles}], {walls}"));
        assert_eq!(
            [4.0, 36.0, 68.0].map(|x| game.world().has_wall_in(rect(x, -12.0, 8.0, 8.0))),
            expected
        );
    }
}
