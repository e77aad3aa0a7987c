//! Every build takes the same course, bit for bit: run this with and without `--release`.

use levelsmith_runtime::Vec2;
use levelsmith_runtime::gameplay::{Health, Input, Metrics, Transform};
use levelsmith_runtime::sim::World;

use crate::support::game;

/// Walking, aiming, random spread, a turned wall, knockback and a chase. It names no prefab and
/// writes its numbers out, so tuning the built-in ones leaves it alone.
const ARENA: &str = r#"
    "hero": (components: {
        "Transform": (), "Player": (), "Input": (), "Facing": (), "Collider": (size: (12, 14)),
        "Movement": (speed: 97, knockback: 1), "Team": (name: "heroes"),
    }),
    "gun": (components: {
        "Transform": (), "Facing": (), "Owner": (owner: "hero", offset: (9, -3)),
        "Weapon": (
            cool_down_interval: 0.3, damage: 3, range: 220, projectile_speed: 333,
            projectile_count: 5, projectile_size: 3, spread: 35, muzzle: 7, knockback: 4,
        ),
    }),
    "wall": (components: {"Transform": (position: (30, 40), rotation: 0.6), "Collider": (size: (90, 10))}),
    "brute": (components: {
        "Transform": (position: (130, 10)), "Input": (), "Facing": (), "Enemy": (behavior: Chaser),
        "Health": (current: 900, max: 900), "Movement": (speed: 41, knockback: 1),
        "Team": (name: "monsters"), "Collider": (size: (20, 20)),
    }),
"#;

/// Unlike the state hash, this stays as it is when a component gains a field.
fn mix_in(hash: u64, world: &World) -> u64 {
    let numbers = world.in_order::<&Transform>().into_iter().flat_map(|entity| {
        let Transform { position, rotation, .. } = world.placement(entity).unwrap();
        [position.x, position.y, rotation, world.get::<Health>(entity).map_or(0.0, |it| it.current)]
    });
    numbers.fold(hash, |hash, number| {
        (hash ^ u64::from(number.to_bits())).wrapping_mul(0x0100_0000_01b3)
    })
}

#[test]
fn the_arena_takes_its_pinned_course() {
    let (mut game, mut hash) = (game(ARENA), 0);
    for tick in 0..600 {
        let mut input = Input::default();
        input.move_direction = Vec2::from_angle(tick as f32 / 37.0);
        (input.aim_direction, input.is_shooting) = (Vec2::from_angle(tick as f32 / 90.0), true);
        game.step(Some(&input));
        hash = mix_in(hash, game.world());
    }
    assert!(game.world().resource::<Metrics>().hits > 0);
    assert_eq!(
        format!("{hash:016x}"),
        "a1d150d399346227",
        "a change of the rules also changes users' recordings"
    );
}
