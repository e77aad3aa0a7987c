//! The real window, under Xvfb.

mod desktop;

use desktop::{Desktop, wait_until};
use egui::{Key, Pos2, Rect, pos2, vec2};

use crate::support::{SCENE_FILE, Sandbox, Session};

/// The real editor, and a twin under egui_kittest that gets the same input. The twin says where
/// the widgets are.
struct Pair {
    real: Desktop,
    twin: Session,
}

impl Pair {
    fn key(&mut self, key: Key) {
        self.real.key(&if key.name().len() == 1 {
            key.name().to_lowercase()
        } else {
            key.name().to_owned()
        });
        self.twin.press(key);
    }

    fn drag(&mut self, from: Pos2, to: Pos2) {
        self.real.drag(from, to);
        self.twin.drag(from, to);
    }

    fn click(&mut self, pos: Pos2) {
        self.drag(pos, pos);
    }
}

/// Waits until the bullets that fly east from the middle of `area` are `gap` pixels apart.
#[track_caller]
fn see_bullets_apart(desktop: &Desktop, area: Rect, gap: f32) {
    wait_until(&format!("bullets are {gap} pixels apart"), || {
        let (picture, middle) = (desktop.picture(), area.center());
        let is_bright = |x: &u32| {
            (middle.y as u32 - 40..middle.y as u32 + 40).any(|y| picture[(*x, y)][0] > 235)
        };
        let columns: Vec<_> =
            (middle.x as u32 + 100..area.right() as u32 - 8).filter(is_bright).collect();
        let starts: Vec<_> = columns
            .windows(2)
            .filter(|pair| pair[1] - pair[0] > 12)
            .map(|pair| pair[1] as f32)
            .collect();
        starts.len() >= 2 && starts.windows(2).all(|pair| (pair[1] - pair[0] - gap).abs() <= 4.0)
    });
}

#[test]
fn a_level_is_built_played_tuned_and_saved_and_the_running_game_takes_the_change() {
    if !desktop::is_available() {
        return;
    }
    let sandbox = Sandbox::new();
    let real = Desktop::start(sandbox.command(&[SCENE_FILE]));
    let mut editor = Pair { real, twin: Session::start(Sandbox::new(), Some(SCENE_FILE)) };
    editor.key(Key::W);
    editor.drag(editor.twin.at(-150.0, 120.0), editor.twin.at(150.0, 122.0));
    editor.drag(editor.twin.at(-150.0, 100.0), editor.twin.at(-148.0, -120.0));
    for tool in [Key::P, Key::H] {
        editor.key(tool);
        editor.click(editor.twin.at(-96.0, 0.0));
    }
    wait_until("the title marks the edits", || editor.real.title().starts_with('*'));
    editor.real.key("ctrl+s");
    wait_until("the scene is saved", || sandbox.path(SCENE_FILE).exists());
    sandbox.run(&["check", "--strict", SCENE_FILE]).exits(0);

    // A bullet flies 300 units a second, and both windows show a unit as two pixels.
    let gap = |cool_down_interval: f32| 300.0 * cool_down_interval * 2.0;
    let game = Desktop::start(sandbox.command(&["play", SCENE_FILE]));
    let whole = Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 720.0));
    game.hover(pos2(1200.0, 370.0));
    game.key("l");
    see_bullets_apart(&game, whole, gap(0.2));

    editor.key(Key::F5);
    let viewport = editor.twin.editor().screen().area();
    editor.real.hover(viewport.right_center() + vec2(-20.0, 10.0));
    editor.key(Key::L);
    see_bullets_apart(&editor.real, viewport, gap(0.2));
    editor.click(editor.twin.widget("Weapon.cool_down_interval"));
    editor.real.enter("0.1");
    see_bullets_apart(&editor.real, viewport, gap(0.1));
    assert!(!sandbox.read(SCENE_FILE).contains("cool_down_interval"));

    ["F8", "Return", "ctrl+s"].into_iter().for_each(|key| editor.real.key(key));
    wait_until("the tweak is saved", || {
        sandbox.read(SCENE_FILE).contains("cool_down_interval: 0.1")
    });
    see_bullets_apart(&game, whole, gap(0.1));
    editor.twin.press(Key::Escape);
    editor.twin.press(Key::F8);
    let expected = editor.twin.editor().world().len();
    assert_eq!(sandbox.run(&["info", SCENE_FILE]).json()["scenes"][0]["entities"], expected);
}

#[test]
fn with_no_display_the_editor_and_play_say_so_in_one_line() {
    let sandbox = Sandbox::new();
    sandbox.write(
        SCENE_FILE,
        crate::support::scene(
            r#""a": (prefab: "knight"), "b": (prefab: "bow", components: {"Owner": (owner: "a")})"#,
        ),
    );
    for arguments in [&[][..], &[SCENE_FILE], &["play", SCENE_FILE]] {
        assert_eq!(sandbox.run(arguments).exits(1).says("no display").stderr.lines().count(), 1);
    }
}

#[test]
fn an_exported_games_window_has_the_projects_name() {
    if !desktop::is_available() {
        return;
    }
    let sandbox = Sandbox::new();
    let settings = r#"Project(version: 1, name: "Vault", start_scene: "main")"#;
    sandbox.write("vault/levelsmith.project.ron", settings);
    sandbox
        .write("vault/scenes/main.scene.ron", crate::support::scene(r#""a": (prefab: "knight")"#));
    sandbox.run(&["export", "vault", "-o", "out"]).exits(0);
    let mut player = std::process::Command::new(sandbox.path("out/play"));
    player.env("LEVELSMITH_SILENT", "1");
    assert_eq!(Desktop::start(player).title().trim(), "Vault");
}
