//! The title, the pause and the saves of a published game.

use egui::{Key, ViewportCommand, ViewportId};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use levelsmith_player::PlayerApp;
use levelsmith_runtime::schema::Registry;
use levelsmith_runtime::sim::{Game, World};

use crate::support::{Sandbox, scene};

const SAVE: &str = "shelf/game.save.ron";

fn yard() -> Sandbox {
    let sandbox = Sandbox::new();
    let entities = r#""hero": (prefab: "knight"),
        "gem": (prefab: "gem", components: {"Transform": (position: (40, 0))}),
        "flag": (prefab: "checkpoint", components: {"Transform": (position: (90, 0))}),"#;
    sandbox.write("a.scene.ron", scene(entities));
    sandbox
}

struct Window(Harness<'static, Option<PlayerApp>>);

impl Window {
    fn open(sandbox: &Sandbox) -> Self {
        let game = Game::load(sandbox.path("a.scene.ron"), Registry::standard()).unwrap();
        let shelf = sandbox.path("shelf");
        let show = move |ui: &mut egui::Ui, app: &mut Option<PlayerApp>| {
            let new = || PlayerApp::new(ui.ctx(), game.clone()).published("Yard", &shelf);
            app.get_or_insert_with(new).show(ui);
        };
        Self(Harness::builder().with_step_dt(1.0 / 60.0).build_ui_state(show, None))
    }

    fn world(&self) -> &World {
        self.0.state().as_ref().unwrap().game().world()
    }

    fn hold(&mut self, key: Key, frames: usize) {
        self.0.key_down(key);
        self.0.run_steps(frames);
        self.0.key_up(key);
        self.0.run_steps(2);
    }

    fn click(&mut self, item: &str) {
        self.0.get_by_label(item).click();
        self.0.run_steps(2);
    }

    fn shows(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }
}

#[test]
fn the_game_waits_at_its_title_and_in_a_pause() {
    let mut window = Window::open(&yard());
    window.hold(Key::D, 10);
    assert!(window.shows("Yard") && !window.shows("Continue") && window.world().tick() == 0);
    window.hold(Key::Enter, 10);
    window.hold(Key::Escape, 1);
    let tick = window.world().tick();
    window.0.run_steps(10);
    assert!(window.shows("Paused") && tick > 0 && window.world().tick() == tick);
    window.click("Resume");
    window.0.run_steps(3);
    assert!(window.world().tick() > tick);
}

#[test]
fn continue_goes_on_from_the_checkpoint_and_a_new_game_keeps_the_old_save() {
    let sandbox = yard();
    let mut window = Window::open(&sandbox);
    window.click("New game");
    window.hold(Key::D, 60);
    let first = sandbox.read(SAVE);

    let mut window = Window::open(&sandbox);
    window.click("Continue");
    assert!(window.world().entity("gem").is_none());

    let mut window = Window::open(&sandbox);
    window.click("New game");
    assert!(window.world().entity("gem").is_some() && sandbox.read(SAVE) == first);
    window.0.run_steps(7);
    window.hold(Key::D, 60);
    assert!(sandbox.read("shelf/previous.save.ron") == first && sandbox.read(SAVE) != first);
}

#[test]
fn a_damaged_save_is_named_and_left_alone() {
    let sandbox = yard();
    sandbox.write(SAVE, "SavedGame(version: 1, tick: ");
    let window = Window::open(&sandbox);
    assert!(window.shows("game.save.ron:1") && !window.shows("Continue"));
    assert_eq!(sandbox.read(SAVE), "SavedGame(version: 1, tick: ");
}

#[test]
fn volume_and_full_screen_are_kept() {
    let sandbox = yard();
    let mut window = Window::open(&sandbox);
    for key in [Key::S, Key::A, Key::A, Key::S] {
        window.hold(key, 1);
    }
    window.0.key_down(Key::Enter);
    window.0.step();
    let commands = &window.0.output().viewport_output[&ViewportId::ROOT].commands;
    assert!(commands.contains(&ViewportCommand::Fullscreen(true)));
    let window = Window::open(&sandbox);
    assert!(window.shows("Volume 80%") && window.shows("Full screen: on"));
}

#[test]
fn a_click_gives_the_answer_that_it_is_on_and_no_other() {
    let sandbox = Sandbox::new();
    let elder = r#""hero": (prefab: "knight"), "elder": (components: {"Rules": (rules: [
        (when: Starts, do: [Say(text: "Well?", choices: ["Yes", "No"])]),
        (when: Answered(answer: "No"), do: [Become(state: "refused")]),
    ])}),"#;
    sandbox.write("a.scene.ron", scene(elder));
    let mut window = Window::open(&sandbox);
    window.click("New game");
    window.0.run_steps(20);
    let place = window.0.output().shapes.iter().find_map(|it| match &it.shape {
        egui::Shape::Text(text) if text.galley.text() == "No" => Some(text.pos),
        _ => None,
    });
    for (pos, state) in [(egui::pos2(400.0, 50.0), ""), (place.unwrap(), "refused")] {
        assert!(window.world().speech().is_some());
        window.0.hover_at(pos);
        window.0.drag_at(pos);
        window.0.drop_at(pos);
        window.0.run_steps(3);
        let found = window.world().value(&"elder.Rules.state".parse().unwrap()).unwrap();
        assert_eq!(found.to_string(), format!("{state:?}"));
    }
}

#[test]
fn a_saved_game_and_settings_of_version_1_load_whole() {
    let frozen = std::path::Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/frozen/v1-rules"));
    let sandbox = Sandbox::new();
    sandbox.run(&["check", "--strict", frozen.to_str().unwrap()]).exits(0);
    for file in ["yard.scene.ron", "hall.scene.ron", SAVE, "shelf/settings.ron"] {
        sandbox.write(file, std::fs::read(frozen.join(file)).unwrap());
    }
    sandbox.write("a.scene.ron", "Scene()");
    let mut window = Window::open(&sandbox);
    assert!(window.shows("Volume 40%"));
    window.click("Continue");
    assert_eq!(window.world().scene_name(), "hall");
    window.0.run_steps(100);
    let claim = "game.gems == 3 and altar.gifts == 1 and gate.Door.open and key is dead \
        and player.Keyring.keys == 1 and gun.Weapon.damage == 7";
    let context = levelsmith_runtime::rules::Context::new(window.world());
    assert!(context.holds(&claim.parse().unwrap()), "{}", context.why_not(&claim.parse().unwrap()));
}
