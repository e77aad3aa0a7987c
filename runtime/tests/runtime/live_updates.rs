use levelsmith_runtime::scene::Edit;
use levelsmith_runtime::schema::Value;
use levelsmith_runtime::{Rect, Vec2};

use crate::support::{game, live, path, set};

const HERO: &str =
    r#""hero": (components: {"Transform": (), "Health": (), "Collider": ()}), "rock": ()"#;

#[test]
fn a_running_game_takes_only_the_fields_that_changed() {
    let mut game = game(HERO);
    game.step(None);
    game.world_mut().assign(&path("hero.Health.current"), Value::Float(40.0));
    let edits = [
        set("hero.Health.max", "150"),
        set("hero.Mana.current", "5"),
        Edit::RemoveComponent(path("hero.Collider")),
        Edit::Remove("rock".into()),
    ];
    game.update(game.level().edited(&edits).unwrap());
    let fields = ["hero.Health.current", "hero.Health.max", "hero.Mana.current", "hero.Collider"];
    assert_eq!(fields.map(|field| live(&game, field)), ["40.0", "150.0", "5.0", "absent"]);
    assert_eq!(game.world().entity("rock"), None);
}

#[test]
fn a_snapshot_is_independent_of_the_game() {
    let mut game = game(HERO);
    let snapshot = game.clone();
    assert_eq!(snapshot.world().state_hash(), game.world().state_hash());
    game.world_mut().assign(&path("hero.Health.current"), Value::Float(40.0));
    assert_ne!(snapshot.world().state_hash(), game.world().state_hash());
    assert_eq!(live(&snapshot, "hero.Health.current"), "100.0");
}

#[test]
fn a_running_game_collides_with_walls_where_an_edit_has_put_them() {
    let mut game = game(
        r#""room": (components: {"Transform": ()}),
        "wall": (components: {"Transform": (), "Parent": (parent: "room"), "Collider": ()}),
        "floor": (components: {"TileLayer": (tilesets: ["dungeon"], solid: All, cells: {"0,32": ["1"]})})"#,
    );
    let mut is_solid_after = |edit: Edit, x: f32, y: f32| {
        game.step(None);
        game.world().has_wall_in(Rect::default());
        game.update(game.level().edited(&[edit]).unwrap());
        game.world().has_wall_in(Rect::centered(Vec2::new(x, y), Vec2::ONE))
    };
    assert!(is_solid_after(set("wall.Collider.size", "(100, 16)"), 45.0, 0.0));
    assert!(is_solid_after(set("room.Transform.position", "(0, 300)"), 0.0, 300.0));
    assert!(!is_solid_after(set("room.Velocity", "()"), 0.0, 300.0));
    assert!(is_solid_after(Edit::RemoveComponent(path("room.Velocity")), 0.0, 300.0));
    assert!(is_solid_after(Edit::Remove("room".into()), 0.0, 0.0));
    assert!(!is_solid_after(Edit::RemoveComponent(path("wall.Collider")), 0.0, 0.0));
    assert!(is_solid_after(set("floor.Transform.position", "(160, 0)"), 168.0, -520.0));
}
