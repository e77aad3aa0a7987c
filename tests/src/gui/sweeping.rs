//! A sweep's results as files, and its Cancel.

use egui::Key;

use super::rewinding::{COOL_DOWN, fought};
use crate::support::{SCENE_FILE, Session};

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
