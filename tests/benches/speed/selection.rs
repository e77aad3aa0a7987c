//! Edits of a selection that holds a whole large scene.

use std::path::Path;

use egui::{Key, Modifiers, PointerButton, vec2};

use crate::driver::Driver;
use crate::frames::{ENTITIES, ROUNDS, editing, open_close_up, write_scene};
use crate::levels::{self, MIDDLE_WALL};
use crate::report::{self, Figure, median};
use crate::{Outcome, ensure};

const WORKS: [&str; 5] = [
    "A frame of dragging 100,000 selected entities",
    "… dropping them",
    "… undoing that",
    "… duplicating them",
    "… deleting the copies",
];

pub fn selection(folder: &Path) -> Outcome {
    let file = write_scene(folder, ENTITIES, 1024)?;
    let rounds = (0..ROUNDS).map(|_| round(&mut open_close_up(&file)?));
    let rounds = rounds.collect::<Outcome<Vec<_>>>()?;
    for (index, work) in WORKS.into_iter().enumerate() {
        report::remark(work, Figure::Seconds(median(rounds.iter().map(|it| it[index]))), "");
    }
    Ok(())
}

/// The seconds of each of [`WORKS`].
fn round(driver: &mut Driver) -> Outcome<[f64; WORKS.len()]> {
    driver.press(Modifiers::COMMAND, Key::A);
    let from = driver.editor.screen().pos(levels::wall_place(MIDDLE_WALL));
    let path = (1..=20_u8).map(|step| from + vec2(f32::from(step) * 8.0, 0.0));
    let mut frames = Vec::new();
    let whole = held(driver, |driver| frames = driver.drag(PointerButton::Primary, from, path))?;
    let drop = whole - frames.iter().sum::<f64>();
    let undo = held(driver, |driver| _ = driver.press(Modifiers::COMMAND, Key::Z))?;
    let duplicate = held(driver, |driver| _ = driver.press(Modifiers::COMMAND, Key::D))?;
    ensure(driver.editor.level().scene.len() >= 2 * ENTITIES, "everything was duplicated")?;
    let delete = held(driver, |driver| _ = driver.press(Modifiers::NONE, Key::Delete))?;
    Ok([median(frames), drop, undo, duplicate, delete])
}

/// How long an edit holds up the window, with the frames that follow it.
fn held(driver: &mut Driver, act: impl FnOnce(&mut Driver)) -> Outcome<f64> {
    driver.settle();
    editing(driver, |driver| {
        let start = std::time::Instant::now();
        act(driver);
        start.elapsed().as_secs_f64()
    })
}
