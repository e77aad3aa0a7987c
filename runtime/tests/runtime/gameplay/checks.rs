//! The level checks.

use levelsmith_runtime::Fix;
use levelsmith_runtime::project::Project;
use levelsmith_runtime::schema::{AssetKind, Registry};

use super::*;
use crate::support::level_of;

fn findings(entities: &[String]) -> Vec<String> {
    let level = level_of(&format!("Scene(version: 1, entities: {{{}}})", entities.concat()));
    let line = |it: levelsmith_runtime::Problem| format!("{:?}: {}", it.severity, it.message);
    level.check().into_iter().map(line).collect()
}

/// An armed player, and a room round (200, 0) with a gap of `width` in its west wall.
fn level(width: i32) -> String {
    let side = (100 - width) / 2;
    let west = |id, sign: i32| wall(id, (150, sign * (50 - side / 2)), (4, side));
    let shell = wall("n", (200, 50), (104, 4))
        + &wall("s", (200, -50), (104, 4))
        + &wall("e", (250, 0), (4, 104));
    player((0, 0), "") + &held("gun", "") + &shell + &west("w1", 1) + &west("w2", -1)
}

const NO_EXIT: &str = "Warning: the exit `exit` cannot be reached from the start";

#[test]
fn a_level_needs_a_player_with_a_weapon_outside_the_walls() {
    assert!(findings(&[])[0].starts_with("Warning: there is no player"));
    let advice = "give it one, or add `Unarmed` if it needs none or arrives armed";
    assert_eq!(
        findings(&[player((0, 0), "")]),
        [format!("Warning: the player `hero` has no weapon: {advice}")]
    );
    let armed = player((0, 0), "") + &held("gun", "");
    assert_eq!(findings(&[armed.clone(), wall("beside", (16, 0), (16, 16))]), [""; 0]);
    let inside = findings(&[armed, wall("over", (12, 0), (16, 16))]);
    assert_eq!(inside, ["Warning: the player `hero` starts inside a wall"]);
}

#[test]
fn an_enemy_whose_middle_is_in_a_wall_is_a_warning_unless_it_hangs_from_that() {
    let with = |place, more| {
        findings(&[
            level(20),
            wall("tower", (-99, 0), (40, 40)),
            placed("turret", "foe", place, more),
        ])
    };
    let warning = "Warning: the enemy `foe` starts inside a wall, where it sees nothing";
    assert_eq!(with((-99, 0), ""), [warning]);
    assert_eq!(with((-75, 0), ""), [""; 0]);
    assert_eq!(with((0, 0), r#""Parent": (parent: "tower")"#), [""; 0]);
}

#[test]
fn each_fix_of_an_enemy_in_a_wall_ends_the_warning_and_mounting_leaves_it_in_place() {
    let entities =
        [level(20), wall("tower", (-99, 0), (40, 40)), placed("turret", "foe", (-90, 5), "")];
    let level = game(&entities).level().clone();
    let mended = |fix: &Fix| match fix {
        Fix::Edit { edits, .. } => Game::checked(level.edited(edits).unwrap()),
        other => panic!("{other:?}"),
    };
    let [moved, mounted] = &Vec::from_iter(level.check()[0].fixes.iter().map(mended))[..] else {
        panic!("there are two fixes")
    };
    assert_eq!((moved.1.len(), mounted.1.len()), (0, 0));
    assert_near(position(&mounted.0, "foe"), (-90.0, 5.0));
}

#[test]
fn a_parent_cycle_is_one_error() {
    let link = |id, parent| at(id, (0, 0), &format!(r#""Parent": (parent: "{parent}")"#));
    let found = findings(&[level(20), link("tail", "a"), link("a", "b"), link("b", "a")]);
    assert_eq!(found, ["Error: these parents form a cycle: `a` -> `b` -> `a`"]);
}

#[test]
fn an_exit_is_out_of_reach_when_the_gap_is_too_narrow_for_the_player() {
    let exit = placed("exit", "exit", (200, 0), "");
    assert_eq!(findings(&[level(20), exit.clone()]), [""; 0]);
    assert_eq!(findings(&[level(8), exit]), [NO_EXIT]);
}

#[test]
fn a_door_counts_once_its_key_or_its_trigger_can_be_reached() {
    let with = |door, more: String| {
        findings(&[
            level(20),
            placed("exit", "exit", (200, 0), ""),
            placed(door, "door", (150, 0), ""),
            more,
        ])
    };
    let plate = |x| placed("plate", "plate", (x, 30), r#""Trigger": (activates: ["door"])"#);
    assert_eq!(with("door", String::new()), [""; 0]);
    assert_eq!(with("locked_door", placed("key", "key", (50, 0), "")), [""; 0]);
    assert_eq!(with("locked_door", placed("warden", "boss", (-99, 0), "")), [""; 0]);
    assert_eq!(with("gate", plate(50)), [""; 0]);
    assert_eq!(with("gate", plate(220)), [NO_EXIT]);
    let locked_in = with("locked_door", placed("key", "key", (220, 0), ""));
    assert_eq!(locked_in, [NO_EXIT, "Warning: the key `key` cannot be reached from the start"]);
}

#[test]
fn every_built_in_prefab_is_clean() {
    let names = Project::new(None, Registry::standard()).names(AssetKind::Prefab);
    assert!(names.len() > 20);
    for name in names.iter().filter(|name| !["knight", "runner"].contains(&name.as_str())) {
        assert_eq!(findings(&[level(20), placed(name, "it", (-99, 0), "")]), [""; 0], "{name}");
    }
}

#[test]
fn an_owner_that_hangs_from_its_own_weapon_is_a_cycle_too() {
    let found = findings(&[player((0, 0), r#""Parent": (parent: "gun")"#), held("gun", "")]);
    assert_eq!(found, ["Error: these owners and parents form a cycle: `gun` -> `hero` -> `gun`"]);
}

#[test]
fn a_child_is_in_its_place_down_to_a_limit_that_is_named() {
    let link =
        |n: i32| at(&format!("e{n}"), (1, 0), &format!(r#""Parent": (parent: "e{}")"#, n - 1));
    let chain = |length| {
        at("e0", (0, 0), r#""Layer": (order: 7)"#) + &(1..=length).map(link).collect::<String>()
    };
    let game = game(&[chain(1024)]);
    assert_near(position(&game, "e1024"), (1024.0, 0.0));
    assert_eq!(game.world().layer(game.world().entity("e1024").unwrap()).order, 7);
    assert_eq!(
        findings(&[level(20), chain(1030)]),
        ["Error: `e1025` hangs over 1024 parents and owners deep, the limit"]
    );
}

#[test]
fn what_would_silently_do_nothing_is_a_warning() {
    let group = r#""group": (components: {"Layer": (visible: false)}),"#.to_owned();
    for (components, cause) in [
        (r#""Collider": (), "Door": (), "Drops": ()"#, "no `Health`, so it never dies"),
        (r#""Player": (), "Input": (), "Unarmed": ()"#, "passes through walls"),
        (r#""Enemy": (), "Input": (), "Health": ()"#, "passes through walls"),
        (r#""Health": ()"#, "cannot be hit"),
        (r#""Door": ()"#, "blocks nothing"),
        (r#""Enemy": (), "Collider": ()"#, "no `Input`"),
        (r#""Enemy": (behavior: Turret), "Input": ()"#, "holds no weapon"),
        (
            r#""Enemy": (behavior: Shooter), "Input": (), "Hazard": (), "Collider": ()"#,
            "holds no weapon",
        ),
        (r#""Weapon": (), "Owner": (owner: "hero")"#, "never fires. It has no Facing"),
        (r#""Pickup": ()"#, "gives nothing"),
        (r#""AnimatedSprite": ()"#, "no `Sprite`"),
        (r#""ChargeEffect": (), "Parent": (parent: "hero")"#, "no `Charge`"),
        (r#""Trigger": (activates: ["n"])"#, "no door, spawner or exit"),
        (r#""MapObject": (text: "TINY QUEST")"#, "drawn nowhere"),
        (r#""Layer": (), "OnLayer": (layer: "group")"#, "layers do not nest"),
        (r#""OnLayer": (layer: "n")"#, "that has no `Layer`"),
    ] {
        let found = findings(&[level(20), group.clone(), at("it", (-99, 0), components)]);
        assert!(
            matches!(&found[..], [one] if one.starts_with("Warning") && one.contains(cause)),
            "{components}: {found:?}"
        );
    }
    let nowhere = findings(&[level(20), r#""it": (components: {"Sprite": ()}),"#.into()]);
    assert_eq!(nowhere, ["Warning: `it` has `Sprite` but no `Transform`, so it is not drawn"]);
}

#[test]
fn a_level_that_is_too_large_to_search_says_so_of_the_exits_not_found() {
    let field =
        level(20) + &wall("far", (9000, 9000), (8, 8)) + &wall("away", (-9000, -9000), (8, 8));
    let found = findings(&[
        field,
        placed("exit", "near", (99, 0), ""),
        placed("exit", "exit", (8000, 0), ""),
    ]);
    assert_eq!(
        found,
        [
            "Warning: the exit `exit` may be out of reach: the search stopped at 400000 places, the limit"
        ]
    );
}
