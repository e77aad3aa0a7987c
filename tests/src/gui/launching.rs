//! Play in a project that names the command that runs its game.

use egui::Key;

use crate::support::{RunningGame, Sandbox, Session, scene};

const FILE: &str = "scenes/a $(touch hacked); b.scene.ron";

fn running(script: &str) -> Session {
    let sandbox = Sandbox::new();
    let run = format!(r#"Project(version: 1, run: ["sh", "-c", {script:?}, "game"])"#);
    sandbox.write("levelsmith.project.ron", run);
    sandbox.write(FILE, scene(r#""well": (components: {"Mana": ()})"#));
    Session::start(sandbox, Some(FILE))
}

#[test]
fn the_command_runs_only_once_it_is_allowed_and_gets_the_scene_as_one_argument() {
    let mut session = running(r#"touch ran; echo "$# [$1]"; exit 3"#);
    session.press(Key::F5);
    assert!(session.shows("Run the project's command?"));
    session.press(Key::Enter);
    session.press(Key::F8);
    assert!(!session.sandbox.path("ran").exists());

    session.press(Key::F5);
    session.click_on("Allow and run");
    session.wait_until("its output shows", |session| session.shows(&format!("1 [{FILE}]")));
    session.wait_until("its end shows", |session| session.shows("exit status: 3"));
    assert!(!session.sandbox.path("hacked").exists());
    std::fs::remove_file(session.sandbox.path("ran")).unwrap();
    session.press(Key::F5);
    session.wait_until("it runs unasked", |session| session.sandbox.path("ran").exists());
}

#[test]
fn the_editor_attaches_to_the_game_that_comes_up_and_stop_ends_the_command() {
    let mut session = running("echo $$ > pid; exec sleep 600");
    session.press(Key::F5);
    session.click_on("Allow and run");
    session.wait_until("it has started", |session| session.sandbox.path("pid").exists());
    let _game = RunningGame::start(
        &session.sandbox.path(FILE),
        &session.sandbox.path(".levelsmith/attach"),
    );
    session.wait_until("the game shows", |session| session.shows("Running, tick"));
    let pid = session.sandbox.read("pid");
    let lives = || {
        std::process::Command::new("sh")
            .args(["-c", "kill -0 $0", pid.trim()])
            .output()
            .unwrap()
            .status
            .success()
    };
    assert!(lives());
    session.press(Key::F8);
    assert!(!lives());
}
