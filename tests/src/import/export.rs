//! Scenes as Tiled maps.

use std::process::Command;

use super::*;
use crate::support::{corpus, scene};

/// Tiles of two layers and two sizes, and sprites that are tinted, repeated, mirrored and turned.
const DUNGEON: &str = r#"
    "ground": (components: {"Layer": (), "TileLayer": (tilesets: ["dungeon"], cells: {"0,0": ["6 10h 12d 32", "5v 32+16%50 5@3,2 33", "3 10 9 0"]})}),
    "fine": (components: {"Layer": (order: 1, opacity: 0.5), "TileLayer": (tilesets: ["dungeon"], cell_size: (8, 8), cells: {"0,0": [".", ".", ". . . . 1"]})}),
    "off": (components: {"Layer": (visible: false), "TileLayer": (tilesets: ["dungeon"], cells: {"0,0": ["1"]})}),
    "wall": (components: {"Transform": (position: (28, -38)), "Collider": (), "Sprite": (texture_name: "wall", render_size: (40, 12), fill: Repeat, tint: (1, 0.5, 0.5, 1))}),
    "key": (components: {"Transform": (position: (48, -16), rotation: 1.5707964), "Sprite": (texture_name: "wall", flip_x: true, z_position: 3, render_size: (16, 16), region: (x: 0, y: 0, width: 16, height: 16))}),
    "a<b>&\"c\"": (components: {"Transform": (position: (8, -8)), "Health": (max: 5), "Parent": (parent: "ground"), "Sprite": (render_size: (6, 4), opacity: 0.5)}),
"#;

fn dungeon() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("level.scene.ron", scene(DUNGEON));
    sandbox
}

/// Checks that Tiled draws the export of `scene` as we draw the scene. Nothing without Tiled,
/// which a machine with the corpus must have.
#[track_caller]
fn assert_tiled_agrees(sandbox: &Sandbox, scene: &str, only_tiles: bool) {
    sandbox.run(&["export", scene, "-o", "tiled/map.tmx", "--force"]).exits(0);
    let text = sandbox.read("tiled/map.tmx");
    let mut command = Command::new("tmxrasterizer");
    command
        .env("QT_QPA_PLATFORM", "offscreen")
        .current_dir(sandbox.path("tiled"))
        .arg("--no-smoothing");
    for group in text.split("<objectgroup name=\"").skip(1).filter(|_| only_tiles) {
        command.args(["--hide-layer", group.split('"').next().unwrap()]);
    }
    let Ok(output) = command.args(["map.tmx", "map.png"]).output() else {
        crate::support::say_skipped("it needs Tiled");
        return assert!(
            corpus("maps").is_none(),
            "install Tiled: this test needs its tmxrasterizer"
        );
    };
    assert!(output.status.success(), "{output:?}");
    let theirs = open_picture(&sandbox.path("tiled/map.png"));
    let [x, y] = top_left_in_tiled(&text);
    let rectangle = [x, y, theirs.width().into(), theirs.height().into()];
    let ours = if only_tiles {
        tiles(sandbox, scene, rectangle)
    } else {
        render(sandbox, scene, rectangle, &[])
    };
    assert!(ours.pixels().any(|pixel| pixel[3] > 0));
    assert_same_picture(&ours, &theirs, scene);
}

/// Tiled's picture starts at the first chunk, less the furthest that a layer is moved back.
fn top_left_in_tiled(map: &str) -> [i64; 2] {
    let least = |tag: &str, key: &str| {
        let lines = map.lines().filter(|line| line.trim_start().starts_with(tag));
        lines
            .filter_map(|line| {
                line.split(&format!(" {key}=\"")).nth(1)?.split('"').next()?.parse::<i64>().ok()
            })
            .min()
    };
    [["x", "tilewidth", "offsetx"], ["y", "tileheight", "offsety"]].map(|[cell, size, offset]| {
        least("<chunk", cell).unwrap_or(0) * least("<map", size).unwrap()
            + least("<layer", offset).unwrap_or(0).min(0)
    })
}

#[test]
fn tiled_draws_an_export_as_we_draw_the_scene() {
    assert_tiled_agrees(&dungeon(), "level.scene.ron", false);
    let sandbox = with_sheet();
    import(&sandbox, "game.ldtk", ldtk::with_awkward_tiles());
    assert_tiled_agrees(&sandbox, SCENE, true);
}

#[test]
fn tiled_draws_exports_of_real_maps_as_we_do() {
    for file in [
        "overworld/test01.tmx",
        "perspective-walls/perspective_walls.tmx",
        "forest/forest.tmx",
        "infinite-collection/maps/orthogonal/infinite_embedded.tmx",
        "ldtk-topdown/Typical_TopDown_example.ldtk",
        "ldtk-platformer/Typical_2D_platformer_example.ldtk",
        "ldtk-fields/field_instances.ldtk",
    ] {
        let Some(file) = corpus(&format!("maps/{file}")) else { return };
        let sandbox = Sandbox::new();
        sandbox.run(&["import", file.to_str().unwrap(), "-o", "out"]).exits(0);
        let info = sandbox.run(&["info", "out"]).json();
        assert_tiled_agrees(&sandbox, info["scenes"][0]["path"].as_str().unwrap(), true);
    }
}

#[test]
fn an_export_comes_back_with_its_tiles_and_its_data() {
    let sandbox = dungeon();
    sandbox.run(&["export", "level.scene.ron", "-o", "map.tmx"]).exits(0);
    sandbox.run(&["import", "map.tmx", "-o", "out"]).exits(0);
    let [before, after] =
        ["level.scene.ron", SCENE].map(|scene| tiles(&sandbox, scene, [-8, -8, 80, 64]));
    assert_same_picture(&after, &before, "the import");
    assert_eq!(sandbox.run(&["info", "out"]).json()["scenes"][0]["tiles"], 15);
    let odd = entities(&sandbox, SCENE)["a-b-c-3"].take();
    assert_eq!(
        (&odd["MapObject"]["name"], &odd["Properties"]["Health_max"]),
        (&json!("a<b>&\"c\""), &json!(5.0))
    );
    assert_near(&odd["Transform"]["position"], [8.0, -8.0]);
}

#[test]
fn a_map_is_replaced_only_when_that_is_asked_for() {
    let sandbox = dungeon();
    sandbox.write("map.tmx", "the original");
    sandbox.run(&["export", "level.scene.ron", "-o", "map.tmx"]).exits(1).says("--force");
    assert_eq!(sandbox.read("map.tmx"), "the original");
}

#[test]
fn what_tiled_has_no_place_for_is_reported() {
    let sandbox = with_sheet();
    let export = |entities: &str| {
        sandbox.write("level.scene.ron", scene(entities));
        sandbox.run(&["export", "level.scene.ron", "-o", "map.tmx", "--force"]).exits(0)
    };
    assert_eq!(export(r#""a": (components: {"Transform": (), "Health": ()})"#).stderr, "");
    let lossy = export(
        r#""a": (components: {"Transform": (), "Shadow": (), "Light": (), "Particles": (), "Odd": ()}),
        "b": (components: {"Transform": (), "Light": (), "Sprite": (texture_name: "sheet"), "AnimatedSprite": (frame_count: 3)}),
        "c": (prefab: "handgun"),
        "near": (components: {"Layer": (parallax: (2, 2), parallax_origin: (1, 1), y_sort: true)}),
        "far": (components: {"Layer": (parallax: (0, 0)), "TileLayer": (tilesets: ["dungeon"], holds_values: true)}),"#,
    );
    [
        "shadows are not drawn",
        "lights are not drawn: `Light` is kept only as properties (2 times)",
        "particles are not drawn",
        "sprites are not animated",
        "`Odd` is left out",
        "do not follow its prefab",
        "`near` is sorted by y once",
        "`far` loses its parallax origin",
        "the values of `far`",
        "rules of the tileset `dungeon`",
    ]
    .into_iter()
    .fold(lossy, |lossy, loss| lossy.says(loss));
}

#[test]
fn an_animated_sprite_is_exported_as_its_first_frame() {
    let sandbox = with_sheet();
    let sprite = r#""Sprite": (texture_name: "sheet"), "AnimatedSprite": (frame_count: 3)"#;
    let entity = format!(r#""a": (components: {{"Transform": (), {sprite}}})"#);
    sandbox.write("level.scene.ron", scene(&entity));
    sandbox.run(&["export", "level.scene.ron", "-o", "map.tmx"]).exits(0);
    let picture = open_picture(&sandbox.path("map-images/pictures/0.png"));
    assert_eq!((picture.dimensions(), picture.get_pixel(15, 15).0), ((16, 16), RED));
}

#[test]
fn the_format_flag_gives_a_map_any_name_but_a_scenes() {
    let sandbox = dungeon();
    let export =
        |name| sandbox.run(&["export", "level.scene.ron", "-o", name, "--format=tiled", "--force"]);
    export("map.xml").exits(0);
    assert!(sandbox.read("map.xml").contains("<map "));
    export("level.scene.ron").exits(1).says("a name of its own");
}

#[test]
fn what_a_rule_has_placed_goes_out_with_its_class_and_its_data() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "tilesets/nests.tileset.ron",
        r#"Tileset(terrains: [(name: "Nest", rules: [(prefab: "slime")])])"#,
    );
    sandbox.write("level.scene.ron", scene(r##""ground": (components: {"TileLayer": (tilesets: ["nests"], cells: {"0,0": ["#1"]})})"##));
    sandbox.run(&["export", "level.scene.ron", "-o", "map.tmx"]).exits(0);
    let map = sandbox.read("map.tmx");
    assert!(
        map.contains(r#"name="slime#ground:0,0" type="slime""#) && map.contains("Health.max"),
        "{map}"
    );
}
