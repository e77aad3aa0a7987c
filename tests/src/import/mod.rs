//! Importing from Tiled and LDtk, and exporting to Tiled.

mod attributes;
mod classes;
mod corpus;
mod dialog;
mod export;
mod fuzzed;
mod grids;
mod joining;
mod laws;
mod ldtk;
mod ldtk_painter;
mod ldtk_pictures;
mod ldtk_rules;
mod refusals;
mod round_trip;
mod tiled;
mod tiled_tiles;
mod transitions;
mod walking;

use std::path::Path;

use image::{Rgba, RgbaImage};
use serde_json::{Value, json};

use crate::support::Sandbox;

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const WHITE: [u8; 4] = [255; 4];
const CLEAR: [u8; 4] = [0; 4];

/// A tileset of `sheet.png`, and the scene that `map.tmx` becomes.
const TILESET: &str = r#"<tileset firstgid="1" name="sheet" tilewidth="16" tileheight="16"><image source="sheet.png"/></tileset>"#;
const SCENE: &str = "out/scenes/map.scene.ron";

/// Three tiles of 16 pixels, red, green and blue, each with a white pixel beside its top left one.
fn sheet() -> RgbaImage {
    RgbaImage::from_fn(48, 16, |x, y| {
        Rgba(if (x % 16, y) == (1, 0) { WHITE } else { [RED, GREEN, BLUE][x as usize / 16] })
    })
}

fn with_sheet() -> Sandbox {
    let sandbox = Sandbox::new();
    sheet().save(sandbox.path("sheet.png")).unwrap();
    sandbox
}

/// A map of three cells by one.
fn tmx(contents: &str) -> String {
    format!(
        "<map orientation=\"orthogonal\" width=\"3\" height=\"1\" tilewidth=\"16\" tileheight=\"16\">\n{contents}\n</map>"
    )
}

fn csv_layer(name: &str, cells: &str) -> String {
    format!(r#"<layer name="{name}"><data encoding="csv">{cells}</data></layer>"#)
}

/// Imports `text` as `file` into `out`, which must then pass `check`. Gives the messages.
#[track_caller]
fn import(sandbox: &Sandbox, file: &str, text: impl AsRef<[u8]>) -> String {
    sandbox.write(file, text);
    let messages = sandbox.run(&["import", file, "-o", "out", "--force"]).exits(0).stderr;
    sandbox.run(&["check", "--strict", "out"]).exits(0);
    messages
}

#[track_caller]
fn entities(sandbox: &Sandbox, scene: &str) -> Value {
    sandbox.run(&["sim", scene, "--ticks", "0"]).json()["entities"].take()
}

/// The rectangle `[x, y, width, height]` of map pixels.
#[track_caller]
fn render(
    sandbox: &Sandbox,
    scene: &str,
    [x, y, width, height]: [i64; 4],
    more: &[&str],
) -> RgbaImage {
    let region = format!("--region={x},{},{width},{height}", -y - height);
    sandbox.run(&[&["render", scene, "-o", "picture.png", &region], more].concat()).exits(0);
    open_picture(&sandbox.path("picture.png"))
}

#[track_caller]
fn tiles(sandbox: &Sandbox, scene: &str, rectangle: [i64; 4]) -> RgbaImage {
    render(sandbox, scene, rectangle, &["--only", "tiles"])
}

fn open_picture(file: &Path) -> RgbaImage {
    image::open(file).unwrap().into_rgba8()
}

/// The colours in the middle of the first `count` cells.
#[track_caller]
fn row(sandbox: &Sandbox, count: u32) -> Vec<[u8; 4]> {
    let picture = tiles(sandbox, SCENE, [0, 0, 16 * i64::from(count), 16]);
    (0..count).map(|cell| picture.get_pixel(cell * 16 + 8, 8).0).collect()
}

/// Within 3 of 255 in each channel, premultiplied.
#[track_caller]
fn assert_same_picture(ours: &RgbaImage, theirs: &RgbaImage, what: &str) {
    assert_eq!(ours.dimensions(), theirs.dimensions(), "{what}");
    let premultiplied =
        |[r, g, b, a]: [u8; 4]| [r, g, b, 255].map(|lane| i32::from(lane) * i32::from(a) / 255);
    let pixels = ours.as_chunks::<4>().0.iter().zip(theirs.as_chunks::<4>().0);
    for (index, (a, b)) in pixels.enumerate().filter(|(_, (a, b))| a != b) {
        let is_near =
            premultiplied(*a).iter().zip(premultiplied(*b)).all(|(a, b)| (a - b).abs() <= 3);
        let (x, y) = (index as u32 % ours.width(), index as u32 / ours.width());
        assert!(is_near, "{what}: {a:?} is not {b:?} at {x}, {y}");
    }
}

#[track_caller]
fn assert_near(found: &Value, [x, y]: [f64; 2]) {
    let is_near = |index: usize, wanted: f64| {
        found[index].as_f64().is_some_and(|n| (n - wanted).abs() < 0.01)
    };
    assert!(is_near(0, x) && is_near(1, y), "{found} is not {}", json!([x, y]));
}

/// Where `player` is after it has walked along `direction` for `ticks`.
#[track_caller]
fn walk(sandbox: &Sandbox, scene: &str, player: &str, direction: [i32; 2], ticks: u32) -> [f64; 2] {
    let [x, y] = direction;
    sandbox.write(
        "walk.inputs.ron",
        format!("Inputs(version: 1, frames: [(tick: 1, move_direction: ({x}, {y}))])"),
    );
    let run =
        sandbox.run(&["sim", scene, "--ticks", &ticks.to_string(), "--inputs", "walk.inputs.ron"]);
    serde_json::from_value(run.json()["entities"][player]["Transform"]["position"].take()).unwrap()
}
