//! The built-in bot on levels that it has not seen, and a game's own bot.

use levelsmith_runtime::Vec2;
use levelsmith_runtime::basics::Input;
use levelsmith_runtime::bot::{Bot, Decision};
use levelsmith_runtime::project::Project;
use levelsmith_runtime::replay::{Recording, first_desync};
use levelsmith_runtime::schema::{Registry, Value};
use levelsmith_runtime::sim::Game;

use super::*;

#[test]
fn it_wins_with_every_kind_of_weapon() {
    for weapon in ["handgun", "shotgun", "rifle", "bow", "sword"] {
        let report = assert_won(&drawn(QUEST, weapon));
        assert_eq!(report.typical("kills"), Some(2.0), "{weapon}");
        assert_eq!(Vec::from_iter(report.dealt.by_weapon.keys()), [weapon]);
    }
}

#[test]
fn it_finds_what_opens_the_way() {
    let plates = "
        ###########
        #1.#..2#.0#
        #..A...B..#
        #@.#...#.]#
        ###########";
    let weapon_first = "
        ###########
        #w.#....#.#
        #..d..S.G.#
        #@.#....#>#
        ###########";
    let crates = "
        #########
        #..#..#.#
        #@.c.kL.#
        #..#..#>#
        #########";
    for map in [plates, weapon_first, crates] {
        assert_won(&drawn(map, "handgun"));
    }
}

#[test]
fn it_wins_random_levels() {
    for seed in 0..8 {
        let map = levels::random_map(seed);
        let report = report(&drawn(&map, ["handgun", "sword", "bow", "rifle"][seed as usize % 4]));
        assert!(report.win_rate > 0.0, "{map}{:?}", report.failures);
    }
}

#[test]
fn a_scene_with_no_exit_is_won_when_no_foe_or_wave_is_left() {
    let arena = "
        ##########
        #........#
        #.@....N.#
        #......s.#
        ##########";
    // The slime, and waves of two and one.
    assert!(assert_won(&drawn(arena, "handgun")).typical("kills") >= Some(4.0));
}

#[test]
fn it_takes_a_potion_when_hurt_and_walks_round_spikes() {
    let map = "
        #########
        #h......#
        #...^...#
        #.@.^..>#
        #########";
    let level = tweaked(&drawn(map, "handgun"), "hero.Health.current", "20");
    let playtest = playtest(&level, Skill::EXPERT, 1);
    let mut game = Game::new(level.clone());
    playtest.script(1).play(&mut game, 600, |_| {});
    assert!(game.world().entity("h-1-1").is_none());
    assert_eq!(assert_won(&level).typical("damage_taken"), Some(0.0));
}

#[test]
fn it_says_where_and_why_it_fails() {
    let locked = report(&drawn("#######\n#@.L.>#\n#######", "handgun"));
    let [failure] = &locked.failures[..] else { panic!("{:?}", locked.failures) };
    assert_eq!((locked.win_rate, failure.runs), (0.0, 2));
    assert!(failure.why.contains("L-3-1"), "{}", failure.why);
    assert_eq!(locked.typical("seconds"), None);

    let trap = drawn("########\n#@.^^.>#\n########", "handgun");
    let died = report(&tweaked(&trap, "hero.Health.max", "1"));
    assert_eq!(died.failures[0].why, "died to ^-3-1");
    assert!(Vec2::from(died.failures[0].position).distance(Vec2::new(56.0, -24.0)) < 24.0);
}

#[test]
fn its_recording_replays_exactly_with_no_bot() {
    let level = drawn(QUEST, "shotgun");
    let playtest = playtest(&level, Skill::NOVICE, 1);
    let text = playtest.record(7).unwrap().to_string();
    let (recording, warnings) = Recording::parse(&text, "run.inputs.ron".as_ref()).unwrap();
    assert_eq!((recording.seed, warnings.len()), (7, 0));
    let hashes = |script: Script| {
        let mut hashes = Vec::new();
        script.play(&mut Game::new(level.clone()), recording.ticks, |it| {
            hashes.push(it.world().state_hash())
        });
        hashes
    };
    assert_eq!(hashes(recording.script(level.clone()).unwrap()), hashes(playtest.script(7)));
}

#[test]
fn its_run_rewinds_on_every_tick() {
    let level = drawn(QUEST, "bow");
    let script = playtest(&level, Skill::AVERAGE, 1).script(3);
    assert_eq!(first_desync(&script, Game::new(level), 240), None);
}

#[test]
fn runs_follow_from_the_seed() {
    let lengths = |seed| {
        let mut playtest = playtest(&drawn(QUEST, "handgun"), Skill::AVERAGE, 4);
        playtest.seed = seed;
        Vec::from_iter(logs(&playtest).iter().map(|log| log.ticks))
    };
    let first = lengths(1);
    assert_eq!(first, lengths(1));
    assert_ne!(first, lengths(2));
    assert!(first.iter().any(|ticks| *ticks != first[0]), "{first:?}");
}

#[test]
fn the_games_own_luck_follows_from_the_seed() {
    let level = scene(
        r#""hero": (prefab: "knight", components: {"Input": (aim_direction: (1, 0), is_shooting: true)}),
        "gun": (prefab: "handgun", components: {"Owner": (owner: "hero"), "Weapon": (spread: 30)}),"#,
    );
    let shot = |seed| {
        let mut game = Game::new(level.clone());
        Script::new(level.clone(), None).with_seed(seed).play(&mut game, 20, |_| {});
        let world = game.world();
        let shots = world.in_order::<&levelsmith_runtime::gameplay::Projectile>();
        world.placement(shots[0]).unwrap().position
    };
    assert_eq!(shot(1), shot(1));
    assert_ne!(shot(1), shot(2));
}

#[test]
fn a_cancelled_playtest_gives_no_run() {
    let progress = RunProgress::default();
    progress.cancel();
    let playtest = playtest(&drawn(QUEST, "handgun"), Skill::AVERAGE, 1000);
    assert!(playtest.run(&progress, |_, _| panic!("a run ended")).unwrap().is_empty());
}

/// Walks east, and breaks down on a tick if its caution is 0.
#[derive(Clone)]
struct Runner(Skill);

impl Bot for Runner {
    fn decide(&mut self, game: &Game) -> Decision {
        assert!(self.0.caution > 0.0 || game.world().tick() < 5, "it tripped");
        let mut input = Input::default();
        input.move_direction = Vec2::X;
        Decision::Press(input)
    }
}

#[test]
fn a_game_plays_with_its_own_bot_which_may_crash() {
    let mut registry = Registry::standard();
    registry.bot(|briefing| Runner(briefing.skill));
    let project = Arc::new(Project::new(None, registry));
    let own = |map| Level::new("own.scene.ron", drawn(map, "handgun").scene, project.clone());
    let straight = own("@....>");
    assert_eq!(assert_won(&straight).metrics["damage_taken"].numbers(), [0.0, 0.0]);

    let mut round_a_corner = playtest(&own("@.#\n>.."), Skill::EXPERT, 1);
    round_a_corner.assignment.ticks = 100;
    let lost = logs(&round_a_corner);
    assert_eq!(Report::of(&lost).failures[0].why, "ran out of time");
    let recording = round_a_corner.record(1).unwrap();
    let mut game = Game::new(straight.clone());
    recording.script(straight.clone()).unwrap().play(&mut game, 100, |_| {});
    assert_eq!(game.world().metrics().get("won"), Some(&Value::Bool(true)));

    let reckless = Skill { caution: 0.0, ..Skill::EXPERT };
    let crashed = Report::of(&logs(&playtest(&straight, reckless, 1)));
    assert!(crashed.failures[0].why.contains("it tripped"), "{:?}", crashed.failures);
}

#[test]
fn it_runs_past_an_endless_stream_to_an_open_exit() {
    let level = scene(
        r#""hero": (prefab: "knight"),
        "gun": (prefab: "handgun", components: {"Owner": (owner: "hero")}),
        "nest": (prefab: "spawner", components: {"Transform": (position: (130, 0)), "Spawner": (repeats: true, pause: 0.2)}),
        "out": (prefab: "exit", components: {"Transform": (position: (230, 0))}),"#,
    );
    // The walk alone takes under two seconds.
    assert!(assert_won(&level).typical("seconds").unwrap() < 6.0);
}

#[test]
fn a_death_with_no_ammunition_says_so() {
    let level = scene(
        r#""hero": (prefab: "knight", components: {"Movement": (speed: 10)}),
        "gun": (prefab: "handgun", components: {"Owner": (owner: "hero"), "Weapon": (magazine: 1, reserve: 0)}),
        "slime": (prefab: "slime", components: {"Transform": (position: (60, 0)), "Hazard": (damage: 100)}),
        "out": (prefab: "exit", components: {"Transform": (position: (900, 0))}),"#,
    );
    assert_eq!(report(&level).failures[0].why, "died to slime, with nothing left to fire");
}

#[test]
fn a_run_that_does_something_on_its_first_tick_can_be_read_again() {
    let level = scene(
        r#""hero": (prefab: "knight", components: {"Unarmed": ()}),
        "key": (prefab: "key"),
        "out": (prefab: "exit", components: {"Transform": (position: (60, 0))}),"#,
    );
    let recording = playtest(&level, Skill::EXPERT, 1).record(1).unwrap();
    let (read, _) = Recording::parse(&recording.to_string(), "a.inputs.ron".as_ref()).unwrap();
    assert_eq!([read.route[0].tick, read.route[1].tick], [0, 1]);
}
