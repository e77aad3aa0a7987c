//! The main panels look as they do in `tests/pictures`. `LEVELSMITH_REWRITE=1` writes those anew.

use egui::{Key, Rect, pos2};
use image::imageops::crop_imm;

use super::own_art::with_sheet;
use crate::support::{CTRL, Sandbox, Session};

const LEFT: Rect = Rect::from_min_max(pos2(0.0, 36.0), pos2(208.0, 696.0));
const MIDDLE: Rect = Rect::from_min_max(pos2(208.0, 36.0), pos2(984.0, 696.0));
const RIGHT: Rect = Rect::from_min_max(pos2(984.0, 36.0), pos2(1280.0, 696.0));

fn quest() -> Session {
    let sandbox = Sandbox::new();
    for (path, bytes) in levelsmith_samples::quest() {
        sandbox.write(path.to_str().unwrap(), bytes);
    }
    Session::start(sandbox, Some("scenes/town.scene.ron"))
}

#[track_caller]
fn assert_looks(session: &mut Session, name: &str, area: Rect) {
    /// Rounding may differ by machine. One changed word is more than this.
    const MOST_DIFFERING_PIXELS: usize = 20;
    session.send(egui::Event::PointerGone);
    session.settle();
    // Fades and scroll bars come to rest.
    session.frames(30);
    let [x, y, width, height] =
        [area.left(), area.top(), area.width(), area.height()].map(|it| it as u32);
    let now = crop_imm(&session.picture(), x, y, width, height).to_image();
    let file = format!("{}/pictures/{name}.png", env!("CARGO_MANIFEST_DIR"));
    if std::env::var_os("LEVELSMITH_REWRITE").is_some() {
        now.save(&file).unwrap();
    }
    let kept = image::open(&file).unwrap().into_rgba8();
    let differs = |(a, b): &(&image::Rgba<u8>, &image::Rgba<u8>)| {
        a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > 24)
    };
    if kept.dimensions() != now.dimensions()
        || kept.pixels().zip(now.pixels()).filter(differs).count() > MOST_DIFFERING_PIXELS
    {
        let new = format!("{}/{name}.png", env!("CARGO_TARGET_TMPDIR"));
        now.save(&new).unwrap();
        panic!("{new} differs from {file}");
    }
}

#[test]
fn the_outliner_the_prefabs_the_inspector_and_the_palette() {
    let mut session = quest();
    session.click_on("elder");
    assert_looks(&mut session, "outliner", LEFT);
    assert_looks(&mut session, "inspector", RIGHT);
    session.click_on("Layers");
    session.click_on("Tiles");
    assert_looks(&mut session, "palette", LEFT);
}

#[test]
fn the_table_and_the_world() {
    let mut session = quest();
    session.click_on("Table");
    session.pick("Table component", "Weapon");
    assert_looks(&mut session, "table", MIDDLE.with_min_y(456.0));
    session.click_on("Table");
    session.chord(CTRL, Key::M);
    assert_looks(&mut session, "world", MIDDLE);
}

#[test]
fn the_sheet() {
    assert_looks(&mut with_sheet(), "sheet", RIGHT);
}
