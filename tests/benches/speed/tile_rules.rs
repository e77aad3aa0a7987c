//! A stroke on a layer with many rules.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use egui::{Key, Modifiers, PointerButton, vec2};
use levelsmith_runtime::Vec2;
use levelsmith_runtime::tiles::{
    self, Cell, Need, Rule, RuleGroup, Terrain, Tile, TileLayer, Tileset,
};

use crate::driver::Driver;
use crate::frames::{editing, zoom_out_to_actual_size};
use crate::report::{self, Figure, Target, median};
use crate::{Outcome, ensure};

const RULES: u32 = 300;

/// Each rule asks for a wall with another set of the 24 cells round it.
fn tileset() -> Tileset {
    let mut luck = fastrand::Rng::with_seed(1);
    let mut group = RuleGroup::default();
    for number in 0..RULES {
        let mut need = || Need {
            x: luck.i32(-2..=2),
            y: luck.i32(1..=2) * (luck.i32(0..2) * 2 - 1),
            terrain: "Wall".into(),
            not: luck.bool(),
        };
        let mut rule = Rule::of([number % 32]);
        rule.needs = (0..7).map(|_| need()).filter(|_| number + 1 < RULES).collect();
        rule.needs.push(Need { terrain: "Wall".into(), ..Need::default() });
        group.rules.push(rule);
    }
    let mut wall = Terrain::default();
    wall.name = "Wall".into();
    wall.solid = true;
    let mut tileset = Tileset::default();
    tileset.texture = "dungeon_tiles".into();
    tileset.columns = 8;
    tileset.add_terrain(wall);
    tileset.rule_groups.push(group);
    tileset
}

/// Blocks of wall on `side` by `side` cells, with a marker 32 cells from the top left.
fn scene(side: i32) -> Outcome<String> {
    let mut layer = TileLayer::of("ruled");
    let cells = (0..side).flat_map(|row| (0..side).map(move |column| Cell::new(column, row)));
    cells
        .filter(|it| (it.column / 3 + it.row / 5) % 3 == 0)
        .for_each(|it| layer.cells.push(it, Tile::of_terrain(0, 1)));
    let mut text = String::from("Scene(entities: {\n");
    writeln!(text, "\"ground\": {},", layer.entity_text().as_str())?;
    Ok(
        text + "\"spot\": (components: {\"Transform\": (position: (512, -512)), \"Sprite\": ()}),\n})\n"
    )
}

fn stroke(file: &Path) -> Outcome<Vec<f64>> {
    let mut driver = Driver::open(file);
    driver.settle();
    let spot = driver.widget("spot")?;
    driver.click(spot);
    driver.press(Modifiers::NONE, Key::F);
    zoom_out_to_actual_size(&mut driver)?;
    driver.press(Modifiers::NONE, Key::B);
    driver.settle();
    let from = driver.editor.screen().pos(Vec2::new(280.0, -400.0));
    let path = (1..=120).map(|frame| {
        let (row, along) = (frame / 30, frame % 30);
        from + vec2(if row % 2 == 0 { along } else { 29 - along } as f32, row as f32) * 16.0
    });
    let before = tiles::count(driver.editor.world());
    let seconds = editing(&mut driver, |driver| driver.drag(PointerButton::Primary, from, path))?;
    ensure(tiles::count(driver.editor.world()) > before + 60, "the rules drew the new walls")?;
    Ok(seconds)
}

pub fn tile_rules(folder: &Path) -> Outcome {
    fs::create_dir_all(folder.join("tilesets"))?;
    fs::write(folder.join("tilesets/ruled.tileset.ron"), tileset().to_ron())?;
    let mut times = [Vec::new(), Vec::new()];
    for (place, side) in [64, 1024].into_iter().enumerate().cycle().take(6) {
        let file = folder.join(format!("{side}.scene.ron"));
        fs::write(&file, scene(side)?)?;
        // The mean, since some frames cross a wall that is there.
        let frames = stroke(&file)?;
        times[place].push(frames.iter().sum::<f64>() / frames.len() as f64);
    }
    let [small, large] = times.map(|seconds| Figure::Seconds(median(seconds)));
    report::row(
        "A frame of a stroke on 1024 by 1024 cells with 300 rules",
        large,
        ("64 by 64", small),
        Target::AtMost(2.0),
    );
    Ok(())
}
