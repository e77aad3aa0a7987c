//! A run's metrics, and the report on many.

use levelsmith_runtime::playtest::{Heat, HeatLayer, Place, scene_name};
use levelsmith_runtime::schema::Value;
use levelsmith_runtime::sim::Game;

use super::*;

/// The metrics after a hero has held fire at `prefab` for `ticks`, as a number or nothing.
fn after_shooting(prefab: &str, damage: f32, ticks: u64) -> impl Fn(&str) -> Option<f64> + use<> {
    let mut game = Game::new(scene(&format!(
        r#""hero": (prefab: "knight", components: {{"Input": (aim_direction: (1, 0), is_shooting: true)}}),
        "gun": (prefab: "handgun", components: {{"Owner": (owner: "hero"), "Weapon": (damage: {damage})}}),
        "foe": (prefab: "{prefab}", components: {{"Transform": (position: (120, -5))}}),"#
    )));
    (0..ticks).for_each(|_| game.step(None));
    let metrics = game.world().metrics();
    move |name| metrics.get(name).unwrap().present().and_then(Value::as_number)
}

#[test]
fn more_damage_is_more_damage_a_second_and_no_less_accuracy() {
    let runs = [5.0, 10.0, 30.0].map(|damage| after_shooting("slime", damage, 300));
    assert!(runs.iter().all(|run| run("kills") == Some(1.0)));
    assert!(runs.is_sorted_by(|a, b| a("damage_per_second") < b("damage_per_second")));
    // The shots that are still in flight when the slime dies have not missed.
    assert!(runs.iter().all(|run| run("accuracy") == Some(1.0)));
}

#[test]
fn the_metrics_stop_at_the_win() {
    let [short, long] = [300, 900].map(|ticks| after_shooting("slime", 10.0, ticks));
    for name in ["seconds", "shots_fired", "damage_per_second", "accuracy"] {
        assert!(short(name).is_some() && short(name) == long(name), "{name}");
    }
}

#[test]
fn a_barrel_is_no_foe_and_a_dummy_is_one() {
    let barrel = after_shooting("barrel", 1000.0, 120);
    assert_eq!([barrel("kills"), barrel("hits"), barrel("damage_dealt")], [Some(0.0); 3]);
    assert_eq!(
        [barrel("time_to_kill"), barrel("accuracy"), barrel("damage_per_second")],
        [None; 3]
    );
    assert!(after_shooting("dummy", 1.0, 120)("damage_per_second") > Some(0.0));
}

#[test]
fn a_shot_that_does_no_damage_is_no_hit() {
    let run = after_shooting("slime", 0.0, 120);
    assert_eq!([run("hits"), run("accuracy"), run("time_to_kill")], [Some(0.0), Some(0.0), None]);
}

#[test]
fn a_report_tells_an_encounter_from_the_run() {
    let level = drawn(QUEST, "handgun");
    let level = tweaked(&tweaked(&level, "S-9-3.Health.max", "70"), "S-10-5.Health.max", "25");
    let report = assert_won(&level);
    let [fight] = &report.encounters[..] else { panic!("{:?}", report.encounters) };
    assert_eq!(fight.place, Place::Encounter { scene: scene_name(&level), id: "fight".into() });
    assert_eq!((fight.runs, fight.win_rate, fight.typical("damage_dealt")), (2, 1.0, Some(95.0)));
    assert!(fight.typical("seconds").unwrap() + 1.0 < report.typical("seconds").unwrap());
    let dealt = Vec::from_iter(fight.dealt.by_source.iter().map(|(id, it)| (id.as_str(), *it)));
    assert_eq!(dealt, [("S-9-3", 70.0), ("S-10-5", 25.0)]);
    assert_eq!((fight.dealt.by_enemy["slime"], fight.dealt.by_weapon["handgun"]), (95.0, 95.0));
}

#[test]
fn the_heat_and_the_hot_spot_are_where_it_hurts() {
    let level =
        drawn("####################\n#@..........^^^^..>#\n####################", "handgun");
    let level = tweaked(&level, "hero.Health.max", "1000");
    let level = tweaked(&level, "hero.Movement.speed", "12");
    let logs = logs(&playtest(&level, Skill::NOVICE, 3));
    let spikes = 12.0 * 16.0 - 24.0..16.0 * 16.0 + 24.0;
    let report = Report::of(&logs);
    assert!(spikes.contains(&report.hot_spots[0].position[0]), "{:?}", report.hot_spots);
    assert_eq!(Vec::from_iter(report.taken.by_enemy.keys()), ["spikes"]);
    let heat = Heat::of(&logs, &scene_name(&level));
    let columns = |layer| Vec::from_iter(heat.quads(layer).iter().map(|it| it.bounds().center().x));
    assert!(!columns(HeatLayer::Damage).is_empty());
    assert!(columns(HeatLayer::Damage).iter().all(|x| spikes.contains(x)));
    assert!(columns(HeatLayer::Paths).iter().any(|x| *x < 48.0));
    assert!(columns(HeatLayer::Deaths).is_empty());
}

#[test]
fn other_seeds_are_noise_and_a_tougher_foe_is_not() {
    let level = drawn(QUEST, "handgun");
    let played = |level: &Level, seed| {
        let mut playtest = playtest(level, Skill::AVERAGE, 12);
        playtest.seed = seed;
        Report::of(&logs(&playtest))
    };
    let first = played(&level, 1);
    assert!(!first.differs_from(&played(&level, 2), "seconds"));
    assert!(first.differs_from(&played(&tweaked(&level, "S-9-3.Health.max", "200"), 2), "seconds"));
}
