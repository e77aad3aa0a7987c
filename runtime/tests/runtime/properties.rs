//! Laws, on seeded random scenes and edits.

use levelsmith_runtime::scene::{Edit, EntityText, FieldPath, Level, Scene, Side};
use levelsmith_runtime::schema::Fields;
use levelsmith_runtime::sim::Game;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use crate::laws;
use crate::support::level_of;

const SCENE: &str = r#"// A yard.
Scene(
    version: 1,
    entities: {
        // People.

        "hero": (prefab: "knight", components: {"Transform": (position: (1, 2), scale: 2)}),
        /* Held. */ "gun": (
            components: {
                "Transform": (),
                "Facing": (),
                "Owner": (owner: "hero", offset: (20.0, -5.0)), // in front
                "WeaponComponent": (type: handgun, coolDownInterval: 0.2)
            },
        ),
        "lamp": (components: {"Transform": (position: (0, 8)), "Parent": (parent: "hero")}),
        "odd": (components: {"Mystery": Odd(list: [1, 'c'], text: r"x")}) // last
    },
)
"#;

const VALUES: &[(&str, &str)] = &[
    ("Transform.position", "(3.5, -4.0)"),
    ("Transform.position.y", "9"),
    ("Transform.scale", "0.5"),
    ("Transform.rotation", "1.25"),
    ("Facing.facing", "Left"),
    ("Input.aim_direction", "(-1.0, 1.0)"),
    ("Owner.owner", "\"lamp\""),
    ("Owner.offset", "(1.0, 1.0)"),
    ("Parent.parent", "\"gun\""),
    ("Parent.parent", "\"odd\""),
    ("Weapon.kind", "Bow"),
    ("Weapon.cool_down_interval", "0.7"),
    ("Sprite.render_size", "Some((4.0, 4.0))"),
    ("Mystery.text", "\"two\\nlines\""),
];

fn config() -> Config {
    Config {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

/// The scene as different people lay it out.
fn layouts() -> impl Strategy<Value = String> {
    let uncommented = SCENE.lines().map(|line| line.split("//").next().unwrap().trim());
    select(vec![
        SCENE.to_owned(),
        format!("\u{feff}{}", SCENE.replace("    ", "\t").replace('\n', "\r\n")),
        uncommented.collect(),
        SCENE.replace(", ", " /* , */ , // ,\n"),
    ])
}

/// An edit, apart from the entity that it is made to.
type Plan = (u8, Index, (&'static str, &'static str), u8);

fn plans() -> impl Strategy<Value = Vec<Plan>> {
    prop::collection::vec((0..11_u8, any::<Index>(), select(VALUES), 0..4_u8), 0..10)
}

fn planned(level: &Level, (kind, entity, (field, ron), serial): Plan) -> Level {
    let ids: Vec<_> = level.scene.ids().cloned().collect();
    let new = format!("new \"{serial}\"").as_str().into();
    let id = if ids.is_empty() { "none".into() } else { entity.get(&ids).clone() };
    let path = FieldPath { entity: id.clone(), ..format!("x.{field}").parse().unwrap() };
    let body = EntityText::new(None, [("Transform", Fields::default())]);
    let edit = match kind {
        0 => Edit::Add { id: new, body, before: (serial > 1).then_some(id) },
        1 => Edit::Remove(id),
        2 => Edit::Rename { from: id, to: new },
        3 => Edit::Reset(path),
        4 => Edit::RemoveComponent(path),
        5 => Edit::SetName(format!("name {serial}")),
        _ => Edit::Set(path, ron.to_owned()),
    };
    level.edited([&edit]).unwrap_or_else(|_| level.clone())
}

fn after(level: &Level, plans: &[Plan]) -> Level {
    plans.iter().fold(level.clone(), |level, plan| planned(&level, *plan))
}

/// Every entity in scene order, with every value.
fn state(game: &Game) -> Vec<String> {
    let world = game.world();
    let described = |entity| {
        let components = world.components(entity).into_iter();
        let values: Vec<_> =
            components.map(|(info, fields)| format!("{}{fields}", info.name())).collect();
        format!("{}: {values:?}", world.id(entity))
    };
    world.in_order::<()>().into_iter().map(described).collect()
}

/// `text` with a few characters cut out or put in.
fn mangled(text: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    let pieces =
        select(&["", ",", "(", ")", "\"", "0,5", "//", "/*", "\n", "é", "Some", ":", "-"][..]);
    (text, prop::collection::vec((any::<Index>(), 0..3_usize, pieces), 0..3)).prop_map(
        |(mut text, changes)| {
            for (at, length, piece) in changes {
                let start = text.floor_char_boundary(at.index(text.len()));
                text.replace_range(start..text.floor_char_boundary(start + length), piece);
            }
            text
        },
    )
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn what_is_saved_is_plain_ron_and_means_what_was_edited(text in layouts(), plans in plans()) {
        let edited = after(&level_of(&text), &plans);
        let saved = edited.scene.text();
        prop_assert!(laws::is_plain_ron(&saved), "{saved}");
        prop_assert_eq!(state(&Game::new(level_of(&saved))), state(&Game::new(edited)));
    }

    #[test]
    fn the_patched_world_equals_a_fresh_spawn_there_and_back(text in layouts(), plans in plans()) {
        let mut levels = vec![level_of(&text)];
        plans.iter().for_each(|plan| levels.push(planned(&levels[levels.len() - 1], *plan)));
        let mut game = Game::new(levels[0].clone());
        for level in levels.iter().chain(levels.iter().rev()) {
            game.update(level.clone());
            prop_assert_eq!(state(&game), state(&Game::new(level.clone())), "{}", level.scene.text());
        }
    }

    #[test]
    fn a_reloaded_text_stays_as_it_is(text in layouts(), ours in plans(), theirs in plans()) {
        let base = level_of(&text);
        let on_disk = after(&base, &theirs).scene.text();
        let reloaded = level_of(&on_disk).scene.following(&after(&base, &ours).scene);
        prop_assert_eq!(reloaded.text(), on_disk);
    }

    #[test]
    fn merges_keep_their_laws(text in layouts(), ours in plans(), theirs in plans()) {
        let base = level_of(&text);
        let [ours, theirs] = [ours, theirs].map(|plans| after(&base, &plans).scene.text());
        laws::merge([&text, &ours, &theirs]);
    }

    #[test]
    fn a_merge_means_the_same_from_either_side(text in layouts(), ours in plans(), theirs in plans()) {
        let base = level_of(&text);
        let [ours, theirs] = [ours, theirs].map(|plans| after(&base, &plans).scene);
        let forward = Scene::merge(&base.scene, &ours, &theirs, base.registry());
        let backward = Scene::merge(&base.scene, &theirs, &ours, base.registry());
        prop_assert_eq!(forward.conflicts().len(), backward.conflicts().len());
        let backward = backward.resolved(&vec![Side::Theirs; backward.conflicts().len()]);
        let meaning = |scene: Scene| {
            let level = base.with_scene(scene);
            let mut ids: Vec<_> = level.scene.ids().collect();
            ids.sort();
            let values = |id| VALUES.iter().map(|(field, _)| {
                level.value(&FieldPath { entity: Clone::clone(id), ..format!("x.{field}").parse().unwrap() })
            }).collect::<Vec<_>>();
            ids.into_iter().map(|id| (id.clone(), values(id))).collect::<Vec<_>>()
        };
        prop_assert_eq!(meaning(forward.resolved(&vec![Side::Ours; forward.conflicts().len()])), meaning(backward));
    }

    #[test]
    fn damaged_text_is_read_or_refused(text in mangled(layouts())) {
        laws::ron(&text);
        laws::scene(&text);
        laws::records(&text);
        laws::merge([SCENE, &SCENE.replace("0.2", "0.3"), &text]);
    }

    #[test]
    fn paths_read_back(text in mangled(Just(r#""a.b"/c.Weapon.kind=Bow"#.to_owned()))) {
        laws::field_path(&text);
    }

    #[test]
    fn tile_rows_read_back(text in mangled(Just("0,-32\n1 . 2h+1:3dv@4,-2%50\n. 7".to_owned()))) {
        laws::tile_rows(&text);
    }
}
