use levelsmith_runtime::schema::Registry;
use levelsmith_runtime::sim::{Game, HotReload};

fn main() -> Result<(), levelsmith_runtime::Problems> {
    let mut game = Game::load("level.scene.ron", Registry::standard())?;
    let mut hot_reload = HotReload::new(|| {});
    loop {
        hot_reload.update(&mut game); // takes over what was saved, and keeps the game's state
        game.step(None); // one tick; `Some(&input)` drives the player
        std::thread::sleep(std::time::Duration::from_secs(1) / 60);
    }
}
