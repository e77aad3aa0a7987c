//! The Playtest panel, and bots on the timeline.

use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;
use levelsmith_runtime::gameplay::Progress;

use crate::support::{CTRL, Sandbox, Session};

const HALL: &str = "scenes/hall.scene.ron";

fn playtested(sandbox: Sandbox, scene: &str, result: &str) -> Session {
    let mut session = Session::start(sandbox, Some(scene));
    session.chord(CTRL, Key::F5);
    wait_for(&mut session, result);
    session
}

fn wait_for(session: &mut Session, text: &str) {
    session.wait_until(text, |session| session.shows(text) || session.draws(text));
    session.frames(3);
}

fn click_with(session: &mut Session, text: &str) {
    session.click(session.widget_with(text));
    session.settle();
}

#[test]
fn the_bots_play_again_after_an_edit_and_after_its_undo() {
    let mut session = playtested(Sandbox::with_a_small_quest(), HALL, "Playtest 100% won");
    assert!(session.shows("duel, Won: 100%"));
    session.click_on("stairs");
    session.press(Key::Delete);
    session.click_on("gun");
    session.press(Key::Delete);
    wait_for(&mut session, "Playtest 0% won");
    assert!(session.shows("Whole run, Won: 0%, was 100%"));
    session.chord(CTRL, Key::Z);
    wait_for(&mut session, "Playtest 100% won");
}

#[test]
fn a_failure_beyond_an_exit_is_shown_with_a_click() {
    let sandbox = Sandbox::with_a_small_quest();
    sandbox.run(&["set", HALL, "duel.Encounter.activates=[]"]).exits(0);
    let mut session = playtested(sandbox, "scenes/yard.scene.ron", "Playtest 0% won");
    session.click_on("Trouble");
    click_with(&mut session, ", in hall");
    session.wait_until("the run shows", |it| it.editor().world().entity("stairs").is_some());
}

#[test]
fn a_bot_is_watched_to_its_win_and_can_be_taken_over_from() {
    let mut session = Session::start(Sandbox::with_a_small_quest(), Some(HALL));
    let won_at = |session: &Session| session.editor().world().resource::<Progress>().won_at;
    session.chord(Modifiers::SHIFT, Key::F4);
    session.wait_until("the bot wins", |session| won_at(session).is_some());
    session.chord(Modifiers::SHIFT, Key::F9);
    session.settle();
    session.press(Key::F4);
    session.frames(30);
    assert!(session.editor().world().tick() >= 30);
    assert_eq!(session.live("hero.Transform.position"), "(0.0, 0.0)");
}

#[test]
fn values_are_sought_for_a_target_kept_and_saved_as_a_test() {
    let mut session = playtested(Sandbox::with_a_small_quest(), HALL, "Playtest 100% won");
    session.click_on("boss");
    click_with(&mut session, "duel, Length");
    session.fill("Highest hall.scene:duel.seconds", "6");
    session.fill("Lowest hall.scene:duel.seconds", "4");
    assert!(session.shows(": missed"));
    session.click_on("Let a field move");
    session.enter("boss.Health.max");
    session.fill("Highest boss.Health.max", "600");
    session.click_on("Seek values");
    wait_for(&mut session, "Met, on");
    session.click_on("Keep the values");
    assert!(session.authored("boss.Health.max").parse::<f32>().unwrap() > 60.0);
    wait_for(&mut session, ": met");

    session.click_on("Saved tests");
    session.fill("Name of the test", "A long duel");
    session.chord(CTRL, Key::S);
    session.settle();
    let report = session.sandbox.run(&["test"]).exits(0).stdout;
    assert!(report.contains("A long duel: 1 target"), "{report}");
    session.chord(CTRL, Key::Z);
    assert_eq!(session.authored("boss.Health.max"), "60.0");
}

#[test]
fn targets_and_fields_of_one_scene_stay_with_it() {
    let mut session = playtested(Sandbox::with_a_small_quest(), HALL, "Playtest 100% won");
    session.click_on("boss");
    click_with(&mut session, "Whole run, Length");
    session.click_on("Results");
    click_with(&mut session, "duel, Length");
    session.click_on("Let a field move");
    session.enter("boss.Health.max");
    let listed = |session: &Session| {
        ["seconds", "hall.scene:duel.seconds", "boss.Health.max"]
            .map(|it| session.shows(&format!("Highest {it}")))
    };
    assert_eq!(listed(&session), [true; 3]);
    for (scene, expected) in [("scenes/yard.scene.ron", [true, false, false]), (HALL, [true; 3])] {
        session.drop_file(session.sandbox.path(scene));
        session.settle();
        assert_eq!(listed(&session), expected, "{scene}");
    }
}

#[test]
fn a_bot_carries_on_a_replay_that_a_tweak_has_changed() {
    let sandbox = Sandbox::with_a_small_quest();
    sandbox.run(&["set", HALL, "stairs.Transform.position.y=300"]).exits(0);
    sandbox.run(&["playtest", HALL, "--runs=1", "--record=win.inputs.ron"]).exits(0);
    let file = sandbox.path("win.inputs.ron");
    let mut session = Session::start(sandbox, Some(HALL));
    session.click_on("hero");
    session.play_recording(&file);
    let recorded = session.editor().world().tick();
    session.harness.get_by_label("Movement.speed").scroll_to_me();
    session.frames(30);
    session.fill("Movement.speed", "50");
    session.settle();
    session.click_on("Go to the end");
    session.settle();
    let won_at = session.editor().world().resource::<Progress>().won_at;
    assert!(
        won_at > Some(recorded),
        "{won_at:?} {recorded} {}",
        session.live("hero.Movement.speed")
    );
    session.click_on("Tuning");
    assert!(session.shows("≈ a bot played from 0:00"));
}
