//! The samples as tests, and the proof that rewinding them changes nothing.

use levelsmith_runtime::replay::{Recording, Script, first_desync};
use levelsmith_runtime::scene::Level;
use levelsmith_runtime::schema::Registry;
use levelsmith_runtime::sim::Game;

use super::{RECORDING, sample, start};
use crate::support::Sandbox;

fn script(level: Level) -> Script {
    Recording::read(&sample(RECORDING)).unwrap().0.script(level).unwrap()
}

#[test]
fn the_recording_meets_its_expectations_and_the_bots_their_targets() {
    let report = Sandbox::new().run(&["test", sample("").to_str().unwrap()]).exits(0).stdout;
    assert!(report.contains("playthrough.inputs.ron: 4 expectations"), "{report}");
    assert!(report.contains("7 passed"), "{report}");
}

#[test]
fn every_scene_rewinds_on_every_tick() {
    let mut scenes: Vec<_> = std::fs::read_dir(sample("scenes")).unwrap().flatten().collect();
    scenes.retain(|file| file.file_name().to_string_lossy().ends_with(".scene.ron"));
    assert!(scenes.len() >= 4);
    for scene in scenes {
        let script = script(Level::open(scene.path(), Registry::standard()).unwrap());
        assert_eq!(
            first_desync(&script, Game::new(script.level().clone()), 180),
            None,
            "{scene:?}"
        );
    }
}

#[test]
fn a_fight_and_the_way_through_an_exit_rewind() {
    let mut game = start();
    let (script, first) = (script(game.level().clone()), game.level().path.clone());
    let (mut fight, mut before_exit) = (None, vec![game.clone(); 2]);
    while game.level().path == first {
        let tick = game.world().tick() + 30;
        before_exit = vec![before_exit.pop().unwrap(), game.clone()];
        script.play(&mut game, tick, |game| {
            if game.world().events().iter().any(|event| event.name() == "hit") {
                fight.get_or_insert_with(|| game.clone());
            }
        });
    }
    for game in [fight.unwrap(), before_exit.remove(0)] {
        assert_eq!(first_desync(&script, game, 120), None);
    }
}
