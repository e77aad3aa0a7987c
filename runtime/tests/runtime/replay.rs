//! Rewinding and changing a run gives what playing it straight through would.

use std::sync::atomic::{AtomicU64, Ordering};

use levelsmith_runtime::Vec2;
use levelsmith_runtime::gameplay::{Input, Metrics};
use levelsmith_runtime::project::Project;
use levelsmith_runtime::replay::{History, MarkKind, Script, Timeline, TrailKind, first_desync};
use levelsmith_runtime::scene::Level;
use levelsmith_runtime::schema::{Registry, Value};
use levelsmith_runtime::sim::{Game, System};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::{game, live, path, set};

const COOL_DOWN: &str = "gun.Weapon.cool_down_interval";
const RANGE: &str = r#"
    "hero": (components: {"Transform": (), "Player": (), "Input": (), "Facing": ()}),
    "gun": (components: {"Transform": (), "Facing": (), "Owner": (owner: "hero"), "Weapon": ()}),
    "target": (components: {"Transform": (position: (120, 0)), "Collider": (size: (16, 64)), "Health": ()}),
"#;

fn firing(aim_y: f32) -> Input {
    let mut input = Input::default();
    (input.aim_direction, input.is_shooting) = (Vec2::new(1.0, aim_y), true);
    input
}

fn recorded(ticks: u64, memory_cap: usize) -> Timeline {
    let start = game(RANGE);
    let script = Script::new(start.level().clone(), Some(Default::default()));
    let mut timeline = Timeline::new(History::new(&start, script, 0, memory_cap));
    (0..ticks).for_each(|_| timeline.record(firing(0.0)));
    timeline
}

fn settle(timeline: &mut Timeline) {
    while timeline.is_busy() {
        timeline.poll();
        std::thread::yield_now();
    }
}

fn setting(field: &str, ron: &str) -> impl Fn(&Level) -> Level + use<> {
    let edit = set(field, ron);
    move |level| level.edited([&edit]).unwrap()
}

fn shots(timeline: &Timeline) -> u64 {
    timeline.game().world().resource::<Metrics>().shots_fired
}

#[test]
fn a_change_from_the_start_replays_the_same_inputs_beside_a_ghost() {
    let mut timeline = recorded(120, History::DEFAULT_MEMORY_CAP);
    timeline.keep_ghost();
    timeline.change_from(1, &[], setting(COOL_DOWN, "0.1"));
    assert_eq!(live(timeline.game(), COOL_DOWN), "0.1");
    settle(&mut timeline);
    assert_eq!((timeline.cursor(), shots(&timeline)), (120, 20));
    let ticks =
        timeline.ghost().unwrap().marks(MarkKind::Action, true).iter().map(|mark| mark.tick);
    assert_eq!(ticks.collect::<Vec<_>>(), [1, 13, 25, 37, 49, 61, 73, 85, 97, 109]);
    let trails = timeline.trace().trails(1..=120, timeline.game());
    assert_eq!(trails.iter().filter(|trail| trail.kind == TrailKind::Fleeting).count(), 20);
}

#[test]
fn a_change_in_the_middle_leaves_the_past_alone() {
    let mut timeline = recorded(120, History::DEFAULT_MEMORY_CAP);
    timeline.change_from(61, &[], setting(COOL_DOWN, "0.5"));
    timeline.seek(59);
    settle(&mut timeline);
    assert_eq!((shots(&timeline), live(timeline.game(), COOL_DOWN)), (5, "0.2".into()));
    timeline.seek(61);
    settle(&mut timeline);
    assert_eq!(live(timeline.game(), COOL_DOWN), "0.5");
}

#[test]
fn taking_over_drops_the_later_inputs_and_keeps_the_tweaks() {
    let mut timeline = recorded(120, History::DEFAULT_MEMORY_CAP);
    timeline.change_now(setting("gun.Weapon.mana_cost", "3"));
    timeline.seek(30);
    timeline.cut();
    (0..60).for_each(|_| timeline.record(Input::default()));
    assert_eq!((timeline.end(), shots(&timeline)), (90, 3));
    assert_eq!(live(timeline.game(), "gun.Weapon.mana_cost"), "3.0");
}

#[test]
fn history_stays_under_its_cap_and_loses_no_input() {
    const CAP: usize = 2 << 20;
    let (mut timeline, mut hashes) = (recorded(0, CAP), Vec::new());
    for tick in 1..=3000 {
        timeline.record(firing(tick as f32 / 1000.0));
        assert!(timeline.history().footprint() <= CAP, "over the cap on tick {tick}");
        hashes.extend((tick % 499 == 0).then(|| (tick, timeline.game().world().state_hash())));
    }
    assert!((2..3000 / 90).contains(&timeline.history().snapshot_count()));
    for (tick, hash) in hashes {
        assert_eq!(timeline.history().seek(tick).world().state_hash(), hash);
    }
}

#[derive(Clone, Debug)]
enum Step {
    Play(u64, i8),
    Seek(u64),
    Now(u8),
    From(u64, u8),
    Write(u8),
    Poll,
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        (1..70_u64, -2..3_i8).prop_map(|(ticks, aim)| Step::Play(ticks, aim)),
        (0..150_u64).prop_map(Step::Seek),
        (1..5_u8).prop_map(Step::Now),
        (1..90_u64, 1..5_u8).prop_map(|(tick, value)| Step::From(tick, value)),
        (1..200_u8).prop_map(Step::Write),
        Just(Step::Poll),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_way_through_a_run_ends_where_its_script_does(steps in prop::collection::vec(step(), 1..14)) {
        let mut timeline = recorded(40, History::DEFAULT_MEMORY_CAP);
        for step in steps {
            match step {
                Step::Play(ticks, aim) => {
                    timeline.cut();
                    (0..ticks).for_each(|_| timeline.record(firing(f32::from(aim) / 8.0)));
                }
                Step::Seek(tick) => timeline.seek(tick),
                Step::Now(tenths) => timeline.change_now(setting(COOL_DOWN, &format!("0.{tenths}"))),
                Step::From(tick, x) => {
                    timeline.change_from(tick, &[], setting("hero.Transform.position.x", &format!("{x}0")))
                }
                Step::Write(health) => timeline.write(path("target.Health.current"), Value::Float(health.into())),
                Step::Poll => timeline.poll(),
            }
        }
        timeline.cut();
        timeline.record(Input::default());
        settle(&mut timeline);
        let mut straight = Game::new(timeline.script().level().clone());
        timeline.script().play(&mut straight, timeline.end(), |_| {});
        prop_assert_eq!(timeline.game().world().state_hash(), straight.world().state_hash());
        prop_assert_eq!(timeline.trace().metrics(), &straight.world().metrics());
    }
}

#[test]
fn the_sync_test_finds_state_that_is_kept_outside_the_world() {
    static OUTSIDE: AtomicU64 = AtomicU64::new(0);
    let mut registry = Registry::standard();
    registry.system(System::new("leak", 0, |world| {
        let count = OUTSIDE.fetch_add(1, Ordering::Relaxed);
        world.change_resource(|metrics: &mut Metrics| metrics.kills = count);
    }));
    let sound = game(RANGE).level().clone();
    let leaky = Level::new("leaky", sound.scene.clone(), Project::new(None, registry).into());
    let desync =
        |level: Level| first_desync(&Script::new(level.clone(), None), Game::new(level), 9);
    assert_eq!([desync(sound), desync(leaky)], [None, Some(4)]);
}
