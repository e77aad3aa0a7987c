//! A game's own resources and events may have the names of built-in ones.

use levelsmith_runtime::gameplay::{self, events};
use levelsmith_runtime::schema::Field;

use crate::support::game;

#[derive(Field, Clone, Default)]
struct Metrics {
    coins: u32,
}

#[derive(Field, Clone, Default)]
struct Died {
    score: u32,
}

#[test]
fn resources_and_events_go_by_their_type() {
    let mut game = game(r#""hero": (prefab: "knight"),"#);
    for _ in 0..10 {
        game.world_mut().change_resource(|own: &mut Metrics| own.coins += 1);
        game.step(None);
    }
    let hero = game.world().player().unwrap();
    game.world_mut().get_mut::<gameplay::Health>(hero).unwrap().current = 0.0;
    game.step(None);
    let world = game.world();
    assert_eq!(world.resource::<Metrics>().coins, 10);
    assert_eq!(world.resource::<gameplay::Metrics>().deaths, 1);
    assert_eq!(world.events().iter().filter_map(|it| it.read::<events::Died>()).count(), 1);
    assert_eq!(world.events().iter().filter_map(|it| it.read::<Died>()).count(), 0);

    let mut richer = game.clone();
    assert_eq!(richer.world().state_hash(), game.world().state_hash());
    richer.world_mut().change_resource(|own: &mut Metrics| own.coins += 1);
    assert_ne!(richer.world().state_hash(), game.world().state_hash());
}
