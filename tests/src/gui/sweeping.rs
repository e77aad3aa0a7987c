//! A sweep's results as files, and its Cancel.

use egui::Key;
use levelsmith_runtime::schema::{Component, Field, Registry};
use levelsmith_runtime::sim::System;

use super::rewinding::{COOL_DOWN, fought};
use crate::support::{SCENE_FILE, Sandbox, Session, scene};

fn vary(session: &mut Session, field: &str, values: &str) {
    session.click_on("Vary a field");
    session.enter(field.rsplit('.').next().unwrap());
    session.fill(&format!("Values of {field}"), values);
}

#[test]
fn a_sweep_is_exported_as_the_command_line_prints_it() {
    let mut session = fought();
    session.click_on("Sweep");
    vary(&mut session, COOL_DOWN, "1, 0.5");
    session.click_on("Run the sweep");
    session.wait_until("the sweep ends", |session| session.shows("Sweep results"));
    session.frames(2);
    for format in ["CSV", "JSON"] {
        session.click_on(format);
        session.frames(2);
        session.press(Key::Enter);
    }
    let csv = session.sandbox.read("sweep.csv");
    let starts = [&format!("{COOL_DOWN},shots_fired,"), "1.0,2,", "0.5,4,"];
    assert!(csv.lines().count() == 3 && csv.lines().zip(starts).all(|(a, b)| a.starts_with(b)));
    let vary = format!("{COOL_DOWN}=1,0.5");
    let sweep = ["sweep", SCENE_FILE, "--ticks=120", "--inputs=fight.inputs.ron", "--vary", &vary];
    assert_eq!(session.sandbox.read("sweep.json"), session.sandbox.run(&sweep).exits(0).stdout);
}

#[test]
fn a_sweep_can_be_cancelled() {
    let mut session = fought();
    session.click_on("Sweep");
    // 90,000 runs take minutes on any machine.
    let values = (1..=300).map(|value| value.to_string()).collect::<Vec<_>>().join(",");
    vary(&mut session, COOL_DOWN, &values);
    vary(&mut session, "gun.Weapon.mana_cost", &values);
    session.click_on("Run the sweep");
    session.click_on("Cancel");
    session.wait_until("the sweep ends", |session| session.shows("Run the sweep"));
    assert!(session.shows("Cancelled after") || !session.shows("Sweep results"));
    assert_eq!(session.live(COOL_DOWN), "0.2");
}

/// Climbs by `rate` on each tick.
#[derive(Component, Clone, Default)]
struct Balloon {
    rate: f32,
}

#[derive(Field, Clone, Default)]
struct Flight {
    #[schema(unit = "px")]
    top_height: f32,
}

#[test]
fn a_game_of_its_own_is_tuned_and_swept_by_its_own_metrics() {
    let mut registry = Registry::standard();
    registry.component::<Balloon>();
    registry.metrics::<Flight>().system(System::new("climb", 20, |world| {
        let rate: f32 = world.query_mut::<&Balloon>().into_iter().map(|it| it.rate).sum();
        world.change_resource(|flight: &mut Flight| flight.top_height += rate);
    }));
    let sandbox = Sandbox::new();
    sandbox.write("levelsmith.project.ron", "Project(gameplay: [])");
    let balloon = r#""balloon": (components: {"Transform": (), "Balloon": (rate: 2)}),"#;
    sandbox.write(SCENE_FILE, scene(balloon));
    let mut session = Session::start_game(sandbox, SCENE_FILE, registry);
    session.click_on("balloon");
    session.press(Key::F5);
    session.frames(10);
    session.press(Key::F9);
    session.settle();
    let ticks = session.editor().world().tick();
    session.click_on("Tuning");
    assert!(ticks > 0 && session.shows(&format!("Top height, This run: {} px", 2 * ticks)));
    assert!(!session.shows("Shots"));

    session.click_on("Sweep");
    vary(&mut session, "balloon.Balloon.rate", "1, 3");
    session.click_on("Run the sweep");
    session.wait_until("the sweep ends", |session| session.shows("Sweep results"));
    session.frames(2);
    session.click_on("CSV");
    session.frames(2);
    session.press(Key::Enter);
    let csv = session.sandbox.read("sweep.csv");
    let starts = [
        "balloon.Balloon.rate,top_height,won,".to_owned(),
        format!("1.0,{ticks}.0,false,"),
        format!("3.0,{}.0,false,", 3 * ticks),
    ];
    assert_eq!(csv.lines().count(), starts.len());
    assert!(csv.lines().zip(starts).all(|(line, start)| line.starts_with(&start)), "{csv}");
}
