//! The rows that run the command line beside a peer.

use std::fs;
use std::path::Path;
use std::time::Instant;

use levelsmith_runtime::gameplay::{Enemy, Projectile, Transform};
use levelsmith_runtime::project::Project;
use levelsmith_runtime::scene::{Level, Scene};
use levelsmith_runtime::schema::Registry;
use levelsmith_runtime::sim::Game;

use crate::peers::{self, GODOT, Peer, TILED};
use crate::process::{LEVELSMITH, Run, Runs, run};
use crate::report::{self, Figure, Target};
use crate::{Outcome, ensure, levels};

const ROUNDS: usize = 5;
const TICKS: u64 = 600;

/// Work that is done at one size beside a peer, and alone at ten times that.
struct Contest<'a> {
    work: &'a str,
    size: usize,
    scene: fn(usize) -> String,
    peer: Peer,
    times_as_fast: f64,
    limits_memory: bool,
}

impl Contest<'_> {
    /// `ours` is given a scene's file and its size. Both sides check their own results.
    fn hold(
        &self,
        folder: &Path,
        mut ours: impl FnMut(&str, usize) -> Outcome<Run>,
        theirs: impl Fn() -> Outcome<Run>,
    ) -> Outcome {
        let [small, large] = [self.size, self.size * 10].map(|size| (file_name(size), size));
        for (file, size) in [&small, &large] {
            // A write that is still under way would slow the first save.
            let file = folder.join(file);
            fs::write(&file, (self.scene)(*size))?;
            fs::File::open(file)?.sync_all()?;
        }
        let has_peer = self.peer.version().is_some();
        let [mut once, mut tenfold, mut peer] = <[Runs; 3]>::default();
        for _ in 0..ROUNDS {
            once.0.push(ours(&small.0, small.1)?);
            peer.0.extend(has_peer.then(&theirs).transpose()?);
            tenfold.0.push(ours(&large.0, large.1)?);
        }
        self.report(&once, has_peer.then_some(&peer));
        let (work, target) = ("… at ten times the size", Target::AtMost(13.0));
        report::row(work, tenfold.time(), ("one size", once.time()), target);
        report::row("… peak memory", tenfold.memory(), ("one size", once.memory()), target);
        Ok(())
    }

    fn report(&self, ours: &Runs, peer: Option<&Runs>) {
        let (name, memory) = (self.peer.name, "… peak memory");
        let Some(peer) = peer else {
            return report::remark(self.work, ours.time(), &format!("{name} is not installed"));
        };
        let target = Target::TimesAsFast(self.times_as_fast);
        report::row(self.work, ours.time(), (name, peer.time()), target);
        if self.limits_memory {
            report::row(memory, ours.memory(), (name, peer.memory()), Target::AtMost(1.0));
        } else {
            report::remark(memory, ours.memory(), &format!("{name}: {}", peer.memory()));
        }
    }
}

fn file_name(size: usize) -> String {
    format!("{size}.scene.ron")
}

pub fn set(folder: &Path) -> Outcome {
    let contest = Contest {
        work: "Open, change one field and save 100,000 entities",
        size: 100_000,
        scene: levels::crates,
        peer: TILED,
        times_as_fast: 10.0,
        limits_memory: true,
    };
    fs::write(folder.join("in.tmx"), peers::tiled_crates(contest.size))?;
    let mut count = 0;
    let ours = |file: &str, size: usize| {
        count += 1;
        let value = format!("{count}.125");
        let assignment = format!("crate-000007.Health.current={value}");
        let done = run(folder, &[LEVELSMITH, "set", file, &assignment])?;
        let text = fs::read_to_string(folder.join(file))?;
        let is_saved = text.contains(&value) && text.matches("\"crate-").count() == size;
        ensure(is_saved, "`set` saved the change and every crate").map(|()| done)
    };
    contest.hold(folder, ours, || {
        _ = fs::remove_file(folder.join("out.tmx"));
        let done = run(folder, &[&TILED.program(), "--export-map", "tmx", "in.tmx", "out.tmx"])?;
        let saved = fs::read_to_string(folder.join("out.tmx"))?.matches("<object ").count();
        ensure(saved == contest.size, "Tiled saved every crate").map(|()| done)
    })
}

fn sim(folder: &Path, file: &str, ticks: u64) -> Outcome<(Run, serde_json::Value)> {
    let done = run(folder, &[LEVELSMITH, "sim", file, "--ticks", &ticks.to_string(), "--summary"])?;
    let summary: serde_json::Value = serde_json::from_str(&done.output)?;
    ensure(summary["tick"] == ticks, "`sim` ran every tick").map(|()| (done, summary))
}

/// The same run in this process, where the world can be looked into. Its hash ties it to the others.
fn replay(file: &Path, ticks: u64) -> Outcome<(Game, String)> {
    let mut game = Game::load(file, Registry::standard())?;
    (0..ticks).for_each(|_| game.step(None));
    let hash = format!("{:016x}", game.world().state_hash());
    Ok((game, hash))
}

pub fn spawn(folder: &Path) -> Outcome {
    let contest = Contest {
        work: "Open and spawn 30,000 entities",
        size: 30_000,
        scene: levels::crates,
        peer: GODOT,
        times_as_fast: 15.0,
        limits_memory: false,
    };
    peers::write_godot_crates(folder, contest.size)?;
    let ours = |file: &str, size: usize| {
        let ((done, summary), (game, hash)) =
            (sim(folder, file, 1)?, replay(&folder.join(file), 1)?);
        let is_spawned = summary["state_hash"] == hash && game.world().len() == size;
        ensure(is_spawned, "`sim` spawned every crate").map(|()| done)
    };
    contest.hold(folder, ours, || {
        let (done, counts) = peers::run_godot(folder)?;
        ensure(counts == [contest.size], "Godot made every crate").map(|()| done)
    })
}

pub fn turrets(folder: &Path) -> Outcome {
    let contest = Contest {
        work: "600 ticks of 1,000 turrets",
        size: 1000,
        scene: levels::turrets,
        peer: GODOT,
        times_as_fast: 40.0,
        limits_memory: false,
    };
    peers::write_godot_project(
        folder,
        include_str!("turrets.gd"),
        &[("PLACES", levels::lanes(contest.size).collect())],
    )?;
    fs::write(folder.join(file_name(contest.size)), levels::turrets(contest.size))?;
    let (game, _) = replay(&folder.join(file_name(contest.size)), TICKS)?;
    let live = game.world().query::<&Projectile>().iter().len();
    let shots = |turrets: usize| turrets * TICKS as usize / levels::TICKS_BETWEEN_SHOTS;
    let ours = |file: &str, size: usize| {
        let (done, summary) = sim(folder, file, TICKS)?;
        ensure(summary["metrics"]["shots_fired"] == shots(size), "every turret fired")
            .map(|()| done)
    };
    contest.hold(folder, ours, || {
        let (done, counts) = peers::run_godot(folder)?;
        let is_alike = matches!(counts[..], [fired, flying]
            if fired == shots(contest.size) && flying.abs_diff(live) < live / 20);
        let what = format!("Godot's shots, {counts:?}, match ours, of which {live} fly");
        ensure(is_alike, &what).map(|()| done)
    })?;
    report::remark("… projectiles in flight at the end", live, "");
    Ok(())
}

/// How far the chasers are from the origin, on average.
fn spread(game: &Game) -> f32 {
    let mut chasers = game.world().query::<(&Transform, &Enemy)>();
    let distances: Vec<_> = chasers.iter().map(|(at, _)| at.position.length()).collect();
    distances.iter().sum::<f32>() / distances.len() as f32
}

pub fn crowd(folder: &Path) -> Outcome {
    let contest = Contest {
        work: "600 ticks of 300 chasers among pillars",
        size: 300,
        scene: levels::crowd,
        peer: GODOT,
        times_as_fast: 60.0,
        limits_memory: false,
    };
    let [chasers, pillars] = levels::yard(contest.size);
    peers::write_godot_project(
        folder,
        include_str!("crowd.gd"),
        &[("PLACES", chasers), ("PILLARS", pillars)],
    )?;
    let file = folder.join(file_name(contest.size));
    fs::write(&file, levels::crowd(contest.size))?;
    let start = spread(&replay(&file, 0)?.0);
    let (game, hash) = replay(&file, TICKS)?;
    ensure(spread(&game) < 0.6 * start, "our chasers closed in")?;
    let ours = |file: &str, size: usize| {
        let (done, summary) = sim(folder, file, TICKS)?;
        ensure(size != contest.size || summary["state_hash"] == hash, "`sim` ran that very chase")
            .map(|()| done)
    };
    contest.hold(folder, ours, || {
        let (done, counts) = peers::run_godot(folder)?;
        ensure(
            matches!(counts[..], [end] if (end as f32) < 0.6 * start),
            "Godot's chasers closed in",
        )
        .map(|()| done)
    })
}

pub fn pile(_: &Path) -> Outcome {
    for (work, is_shut_in) in
        [("1,000 chasers on one spot", false), ("… that cannot reach the player", true)]
    {
        let [few, many] = [100, 1000].map(|count| {
            let scene = Scene::parse(levels::pile(count, is_shut_in), "pile".as_ref())
                .expect("it is a scene");
            let mut game = Game::new(Level::new(
                "pile",
                scene,
                Project::rootless(Registry::standard()).into(),
            ));
            let tick = |_| {
                let start = Instant::now();
                game.step(None);
                start.elapsed().as_secs_f64()
            };
            Vec::from_iter((0..TICKS).map(tick))
        });
        let total = |times: &[f64]| Figure::Seconds(times.iter().sum());
        report::row(work, total(&many), ("100", total(&few)), Target::AtMost(13.0));
        report::remark(
            "… the slowest tick",
            Figure::Seconds(many.into_iter().fold(0.0, f64::max)),
            "",
        );
    }
    Ok(())
}
