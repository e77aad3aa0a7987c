//! `PlayerApp`, driven by keys, the mouse and saves from outside.

use std::time::{Duration, Instant};

use egui::{Event, Key, PointerButton, Pos2, pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use levelsmith_player::PlayerApp;
use levelsmith_runtime::Vec2;
use levelsmith_runtime::gameplay::Metrics;
use levelsmith_runtime::schema::Registry;
use levelsmith_runtime::sim::{Game, World};

use crate::support::{Sandbox, scene};

const FILE: &str = "a.scene.ron";

/// Above the player, who is in the middle of the window.
const ABOVE: Pos2 = pos2(400.0, 50.0);

fn level(damage: u32) -> String {
    scene(&format!(
        r#""hero": (prefab: "knight", components: {{"EquippedWeapon": (primary_weapon: "gun", secondary_weapon: "sword")}}),
        "gun": (prefab: "handgun", components: {{"Owner": (owner: "hero"), "Weapon": (damage: {damage})}}),
        "sword": (prefab: "sword", components: {{"Owner": (owner: "hero")}}),
        "sign": (components: {{"Transform": (), "Sprite": (texture_name: "sign")}}),"#
    ))
}

fn write_sign(sandbox: &Sandbox, side: u32) {
    image::RgbaImage::new(side, side).save(sandbox.path("sign.png")).unwrap();
}

struct Window {
    harness: Harness<'static, Option<PlayerApp>>,
    sandbox: Sandbox,
}

impl Window {
    fn open(frames_a_second: f32) -> Self {
        let sandbox = Sandbox::new();
        write_sign(&sandbox, 4);
        let game = Game::load(sandbox.write(FILE, level(10)), Registry::standard()).unwrap();
        let show = move |ui: &mut egui::Ui, app: &mut Option<PlayerApp>| {
            app.get_or_insert_with(|| PlayerApp::new(ui.ctx(), game.clone())).show(ui);
        };
        let builder =
            Harness::builder().with_size([800.0, 600.0]).with_step_dt(1.0 / frames_a_second);
        Self { harness: builder.build_ui_state(show, None), sandbox }
    }

    fn world(&self) -> &World {
        self.harness.state().as_ref().unwrap().game().world()
    }

    fn live(&self, field: &str) -> String {
        self.world().value(&field.parse().unwrap()).unwrap().to_string()
    }

    fn hero(&self) -> Vec2 {
        self.world().placement(self.world().player().unwrap()).unwrap().position
    }

    fn shots(&self) -> u64 {
        self.world().resource::<Metrics>().shots_fired
    }

    fn hold(&mut self, key: Key, frames: usize) {
        self.harness.key_down(key);
        self.harness.run_steps(frames);
        self.harness.key_up(key);
        self.harness.step();
    }

    fn shows_text(&self, wanted: &str) -> bool {
        let mut shapes = self.harness.output().shapes.iter();
        shapes
            .any(|it| matches!(&it.shape, egui::Shape::Text(text) if text.galley.text() == wanted))
    }

    #[track_caller]
    fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(30);
        while !is_done(self) {
            assert!(Instant::now() < deadline, "it never happened");
            std::thread::sleep(Duration::from_millis(5));
            self.harness.step();
        }
    }
}

#[test]
fn keys_walk_shoot_and_handle_weapons_and_the_hud_shows_it() {
    let mut window = Window::open(60.0);
    window.hold(Key::D, 30);
    window.hold(Key::W, 10);
    assert_eq!(window.hero(), Vec2::new(60.0, 20.0));
    window.hold(Key::Space, 25);
    assert_eq!(window.shots(), 3);
    assert!(window.shows_text("100 / 100") && window.shows_text("92 / 100"));
    for (key, primary) in [(Key::Q, "sword"), (Key::X, "gun"), (Key::E, "sword")] {
        assert_eq!(window.shows_text("E  pick up"), key == Key::E);
        window.hold(key, 3);
        assert_eq!(window.live("hero.EquippedWeapon.primary_weapon"), format!("Some({primary:?})"));
    }
}

#[test]
fn a_click_shorter_than_a_tick_fires_one_shot_at_the_cursor() {
    let mut window = Window::open(600.0);
    window.harness.hover_at(ABOVE);
    window.harness.step();
    let (button, modifiers) = (PointerButton::Primary, Default::default());
    let click = [true, false].map(|pressed| Event::PointerButton {
        pos: ABOVE,
        button,
        pressed,
        modifiers,
    });
    window.harness.input_mut().events.extend(click);
    window.harness.run_steps(200);
    assert_eq!((window.shots(), window.live("hero.Input.aim_direction")), (1, "(0.0, 1.0)".into()));
}

#[test]
fn the_latch_keeps_firing_one_way_while_the_mouse_is_elsewhere() {
    let mut window = Window::open(60.0);
    window.harness.hover_at(ABOVE);
    window.hold(Key::L, 1);
    window.harness.hover_at(pos2(10.0, 500.0));
    window.harness.run_steps(50);
    assert_eq!((window.shots(), window.live("hero.Input.aim_direction")), (5, "(0.0, 1.0)".into()));
    window.hold(Key::L, 50);
    assert_eq!(window.shots(), 5);
}

#[test]
fn a_save_of_any_kind_reaches_the_game_which_keeps_its_state() {
    let mut window = Window::open(60.0);
    window.hold(Key::D, 10);
    let saves: [fn(&Sandbox, &str); 3] = [
        |sandbox, text| _ = sandbox.write(FILE, text),
        |sandbox, text| {
            std::fs::rename(sandbox.write("new.tmp", text), sandbox.path(FILE)).unwrap()
        },
        |sandbox, text| {
            std::fs::remove_file(sandbox.path(FILE)).unwrap();
            sandbox.write(FILE, text);
        },
    ];
    for (save, damage) in saves.into_iter().zip(11..) {
        save(&window.sandbox, &level(damage));
        window.wait_until(|window| window.live("gun.Weapon.damage") == format!("{damage}.0"));
        assert_eq!(window.hero(), Vec2::new(20.0, 0.0));
    }
}

#[test]
fn a_broken_file_shows_its_place_and_the_last_good_scene_stays_until_it_is_mended() {
    let mut window = Window::open(60.0);
    let complains =
        |window: &Window| window.harness.query_by_label_contains("a.scene.ron:5:").is_some();
    window.sandbox.write(FILE, level(11).replace("damage: 11", "damage: -1"));
    window.wait_until(complains);
    assert_eq!(window.live("gun.Weapon.damage"), "10.0");
    window.sandbox.write(FILE, level(12));
    window.wait_until(|window| window.live("gun.Weapon.damage") == "12.0" && !complains(window));
}

#[test]
fn a_changed_png_is_drawn() {
    let mut window = Window::open(60.0);
    write_sign(&window.sandbox, 37);
    window.wait_until(|window| {
        let textures = window.harness.ctx.tex_manager();
        textures.read().allocated().any(|(_, texture)| texture.resolution == [37, 37])
    });
}

#[test]
fn a_game_that_is_won_offers_to_play_again_and_to_quit() {
    const HINT: &str = "Enter  play again     Esc  quit";
    let quits_on_escape = |window: &mut Window| {
        window.harness.key_down(Key::Escape);
        window.harness.step();
        let output = &window.harness.output().viewport_output[&egui::ViewportId::ROOT];
        let quits = output.commands.contains(&egui::ViewportCommand::Close);
        window.harness.key_up(Key::Escape);
        window.harness.step();
        quits
    };
    let mut window = Window::open(60.0);
    let exit =
        r#""end": (prefab: "exit", components: {"Transform": (position: (48, 0))}), "sign":"#;
    window.sandbox.write(FILE, level(10).replace(r#""sign":"#, exit));
    window.wait_until(|window| window.world().entity("end").is_some());
    assert!(!window.shows_text(HINT) && !quits_on_escape(&mut window));
    window.hold(Key::Escape, 1);
    window.hold(Key::D, 30);
    assert!(window.shows_text(HINT));

    window.hold(Key::Enter, 1);
    assert!(!window.shows_text(HINT) && window.world().tick() < 5);
    assert_eq!(window.hero(), Vec2::ZERO);
    window.hold(Key::D, 30);
    assert!(quits_on_escape(&mut window));
}
