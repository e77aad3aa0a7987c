//! The rows that drive the editor.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use levelsmith_runtime::gameplay::Transform;
use levelsmith_runtime::sim::TICK_SECONDS;

use crate::driver::Driver;
use crate::levels::{self, MIDDLE_WALL};
use crate::report::{self, Figure, Target, median};
use crate::{Outcome, ensure};

pub const ENTITIES: usize = 100_000;
const FRAMES: usize = 120;
pub const ROUNDS: usize = 3;

/// Something that a user does. It gives the seconds of each frame.
type Activity = fn(&mut Driver) -> Outcome<Vec<f64>>;

/// In this order, each leaves the editor as the next needs it.
const ACTIVITIES: [(&str, Activity); 5] = [
    ("panning", pan),
    ("dragging a value", drag_value),
    ("undoing the drag", undo),
    ("painting", paint),
    ("undoing the stroke", undo),
];

pub fn write_scene(folder: &Path, entities: usize, side: usize) -> Outcome<PathBuf> {
    let file = folder.join(format!("{entities}.scene.ron"));
    fs::write(&file, levels::mixed(entities, side))?;
    Ok(file)
}

/// Opens `file`, selects a wall, and looks at it at 100%.
pub fn open_close_up(file: &Path) -> Outcome<Driver> {
    let mut driver = Driver::open(file);
    driver.settle();
    let (id, place) = (format!("wall-{MIDDLE_WALL}"), levels::wall_place(MIDDLE_WALL));
    driver.click(driver.editor.screen().pos(place));
    // From afar a marker may take the click, but the view then is near enough for a second one.
    for _ in 0..2 {
        driver.press(Modifiers::NONE, Key::F);
        zoom_out_to_actual_size(&mut driver)?;
        driver.click(driver.editor.screen().pos(place));
    }
    ensure(driver.editor.selection() == [id.as_str().into()], "the wall is selected")?;
    Ok(driver)
}

pub fn zoom_out_to_actual_size(driver: &mut Driver) -> Outcome {
    for _ in 0..10 {
        if driver.editor.screen().view.zoom > 1.0 {
            driver.press(Modifiers::NONE, Key::Minus);
        }
    }
    ensure(driver.editor.screen().view.zoom == 1.0, "the zoom is 100%")
}

/// Once round a circle that starts and ends at `from`.
fn circle(from: Pos2, radius: f32) -> impl Iterator<Item = Pos2> {
    let angle = |frame: usize| frame as f32 / FRAMES as f32 * std::f32::consts::TAU;
    (1..=FRAMES).map(move |frame| {
        (from + (egui::Vec2::angled(angle(frame)) - vec2(1.0, 0.0)) * radius).round()
    })
}

fn middle(driver: &Driver) -> Pos2 {
    driver.editor.screen().area().center().round()
}

fn pan(driver: &mut Driver) -> Outcome<Vec<f64>> {
    let from = middle(driver);
    Ok(driver.drag(PointerButton::Middle, from, circle(from, 100.0)))
}

/// Runs `act`, which has to change the scene.
pub fn editing<T>(driver: &mut Driver, act: impl FnOnce(&mut Driver) -> T) -> Outcome<T> {
    let before = driver.editor.level().scene.clone();
    let result = act(driver);
    ensure(driver.editor.level().scene != before, "the input edited the scene").map(|()| result)
}

fn drag_value(driver: &mut Driver) -> Outcome<Vec<f64>> {
    let from = driver.widget("Transform.position.x")?;
    let path = (1..=FRAMES).map(|frame| from - vec2(8.0 + frame as f32, 0.0));
    editing(driver, |driver| driver.drag(PointerButton::Primary, from, path))
}

fn paint(driver: &mut Driver) -> Outcome<Vec<f64>> {
    driver.press(Modifiers::NONE, Key::B);
    let terrain = driver.widget("Terrain Wall")?;
    driver.click(terrain);
    // To and fro, a new cell on each frame.
    let from = middle(driver) - vec2(240.0, 100.0);
    let path = (1..=FRAMES).map(|frame| {
        let (row, along) = (frame / 30, frame % 30);
        from + vec2(if row % 2 == 0 { along } else { 29 - along } as f32, row as f32) * 16.0
    });
    editing(driver, |driver| driver.drag(PointerButton::Primary, from, path))
}

/// Undoes and redoes in turn, and ends undone.
fn undo(driver: &mut Driver) -> Outcome<Vec<f64>> {
    let keys = [Key::Z, Key::Y].into_iter().cycle().take(FRAMES / 2 + 1);
    keys.map(|key| editing(driver, |driver| driver.press(Modifiers::COMMAND, key))).collect()
}

fn select_all(driver: &mut Driver) -> Outcome<Vec<f64>> {
    driver.press(Modifiers::COMMAND, Key::A);
    ensure(driver.editor.selection().len() >= ENTITIES, "everything is selected")?;
    pan(driver)
}

fn zoom_out(driver: &mut Driver) -> Outcome<Vec<f64>> {
    driver.press(Modifiers::NONE, Key::Escape);
    driver.press(Modifiers::NONE, Key::F);
    let visible = driver.editor.screen().view.visible();
    let shows_all = (0..ENTITIES).all(|index| visible.contains(levels::wall_place(index)));
    ensure(shows_all, "everything shows")?;
    pan(driver)
}

/// At 60 frames a second, if it keeps up.
fn play(driver: &mut Driver) -> Outcome<Vec<f64>> {
    driver.press(Modifiers::NONE, Key::F5);
    let paced = |_| {
        let seconds = driver.frame([]);
        std::thread::sleep(Duration::from_secs_f64((f64::from(TICK_SECONDS) - seconds).max(0.0)));
        seconds
    };
    let seconds = (0..FRAMES).map(paced).collect();
    ensure(driver.editor.world().tick() > 0, "the game ran").map(|()| seconds)
}

pub fn playing(folder: &Path) -> Outcome {
    let frame = |count: usize| -> Outcome<Figure> {
        let file = folder.join(format!("{count}.scene.ron"));
        fs::write(&file, levels::walls(count))?;
        Ok(Figure::Seconds(median(play(&mut open_close_up(&file)?)?)))
    };
    report::row(
        "A frame of play among 100,000 walls",
        frame(ENTITIES)?,
        ("1,000 walls", frame(1000)?),
        Target::AtMost(2.0),
    );
    Ok(())
}

pub fn frames(folder: &Path) -> Outcome {
    let files = [write_scene(folder, 1000, 128)?, write_scene(folder, ENTITIES, 1024)?];
    let mut times = ACTIVITIES.map(|_| [Vec::new(), Vec::new()]);
    let [mut selected, mut far] = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        let mut drivers = [open_close_up(&files[0])?, open_close_up(&files[1])?];
        let [small, large] = drivers.each_ref().map(|driver| driver.editor.screen().view);
        ensure(small == large, "both scenes are seen through one view")?;
        for ((_, activity), times) in ACTIVITIES.iter().zip(&mut times) {
            for (driver, times) in drivers.iter_mut().zip(times) {
                times.extend(activity(driver)?);
                driver.settle();
            }
        }
        let mut driver = open_close_up(&files[1])?;
        selected.extend(select_all(&mut driver)?);
        far.extend(zoom_out(&mut driver)?);
    }
    let typical = |times: &[f64]| Figure::Seconds(median(times.iter().copied()));
    let row = |work: &str, large: &[f64], small: &[f64], most: f64| {
        report::row(work, typical(large), ("1,000 entities", typical(small)), Target::AtMost(most));
    };
    for ((name, _), [small, large]) in ACTIVITIES.iter().zip(&times) {
        row(&format!("A frame of 100,000 entities: {name}"), large, small, 2.0);
    }
    row("… panning with everything selected", &selected, &times[0][0], 10.0);
    row("… panning with everything in view", &far, &times[0][0], 10.0);
    let all = times.iter().flat_map(|[_, large]| large).chain(&selected).chain(&far);
    report::remark(
        "… the slowest of all those frames",
        Figure::Seconds(all.fold(0.0, |a, b| b.max(a))),
        "",
    );
    idle(&files[1])
}

/// Runs frames only when the editor asks for them, as a window does, and counts them.
fn idle(file: &Path) -> Outcome {
    let mut driver = Driver::open(file);
    driver.frame([Event::PointerMoved(middle(&driver))]);
    driver.settle();
    let requests = Arc::new(AtomicUsize::new(0));
    let counter = requests.clone();
    driver.ctx.set_request_repaint_callback(move |_| _ = counter.fetch_add(1, Ordering::Relaxed));
    driver.frame([]);
    std::thread::sleep(Duration::from_secs(3));
    report::repaints("An idle editor, in three seconds", requests.load(Ordering::Relaxed));
    Ok(())
}

pub fn reload(folder: &Path) -> Outcome {
    let (mut openings, mut reloads) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        let file = write_scene(folder, ENTITIES, 1024)?;
        let start = Instant::now();
        let mut driver = Driver::open(&file);
        openings.push(start.elapsed().as_secs_f64());
        ensure(driver.editor.world().len() > ENTITIES, "the scene is open")?;
        driver.settle();
        reloads.push(save_outside(&mut driver, &file)?);
    }
    let [opening, reload] = [openings, reloads].map(|times| Figure::Seconds(median(times)));
    let work = "From an outside save of one field to the patched world";
    report::row(work, reload, ("opening", opening), Target::AtMost(1.0));
    Ok(())
}

/// Moves a wall in `file`, and gives the seconds until a frame has shown that.
fn save_outside(driver: &mut Driver, file: &Path) -> Outcome<f64> {
    let (place, moved) = (levels::wall_place(MIDDLE_WALL), 1.5);
    let position = |x: f32| format!("position: ({x:?}, {:?})", place.y);
    let draft = file.with_extension("draft");
    fs::write(&draft, fs::read_to_string(file)?.replacen(&position(place.x), &position(moved), 1))?;
    fs::rename(draft, file)?;
    let start = Instant::now();
    loop {
        driver.frame([]);
        let world = driver.editor.world();
        let wall = world.entity(&format!("wall-{MIDDLE_WALL}"));
        if wall
            .and_then(|wall| world.get::<Transform>(wall))
            .is_some_and(|at| at.position.x == moved)
        {
            return Ok(start.elapsed().as_secs_f64());
        }
        ensure(start.elapsed() < Duration::from_secs(60), "the editor took the change")?;
        std::thread::sleep(Duration::from_millis(1));
    }
}
