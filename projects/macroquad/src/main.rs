//! `cargo run -- SCENE [--attach]`. WASD walks, the mouse aims, and a click shoots.

mod backend;

use std::error::Error;

use backend::MacroquadBackend;
use levelsmith_runtime::Vec2;
use levelsmith_runtime::gameplay::{CameraView, Input};
use levelsmith_runtime::render::{RenderSystem, View};
use levelsmith_runtime::schema::Registry;
use levelsmith_runtime::sim::{Clock, Game, HotReload};
use macroquad::prelude::{self as mq, KeyCode};

fn main() -> std::process::ExitCode {
    match load() {
        Ok(game) => macroquad::Window::new("Levelsmith with macroquad", play(game)),
        Err(error) => {
            eprintln!("{error:#}");
            return std::process::ExitCode::FAILURE;
        }
    }
    std::process::ExitCode::SUCCESS
}

fn load() -> Result<Game, Box<dyn Error>> {
    let scene = std::env::args().nth(1).ok_or("name a scene file")?;
    let mut game = Game::load(scene, Registry::standard())?;
    if std::env::args().any(|argument| argument == "--attach") {
        game.allow_attach()?;
    }
    Ok(game)
}

async fn play(mut game: Game) {
    let (mut hot_reload, mut clock) = (HotReload::new(|| {}), Clock::default());
    let (mut render_system, mut backend) = (RenderSystem::default(), MacroquadBackend::default());
    loop {
        hot_reload.update(&mut game);
        for _ in 0..clock.advance(mq::get_frame_time().into()) {
            game.step(Some(&input()));
        }
        render_system.update(game.world(), &mut backend);
        let size = Vec2::new(mq::screen_width(), mq::screen_height());
        let camera = game.world().resource::<CameraView>();
        let view = match camera.center {
            Some(center) => View { center, zoom: (size.y / camera.height).round().max(1.0), size },
            None => View::framing(backend.nodes.bounds().unwrap_or_default(), size, 3.0),
        };
        mq::clear_background(mq::BLACK);
        backend.draw(view);
        mq::next_frame().await;
    }
}

fn input() -> Input {
    let axis = |less, more| f32::from(mq::is_key_down(more)) - f32::from(mq::is_key_down(less));
    let (x, y) = mq::mouse_position();
    let mut input = Input::default();
    input.move_direction = Vec2::new(axis(KeyCode::A, KeyCode::D), axis(KeyCode::S, KeyCode::W));
    input.aim_direction = Vec2::new(x - mq::screen_width() / 2.0, mq::screen_height() / 2.0 - y);
    input.is_shooting = mq::is_mouse_button_down(mq::MouseButton::Left);
    input
}
