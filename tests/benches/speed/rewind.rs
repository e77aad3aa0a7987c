//! Seeking and simulating again, in a ten-minute run of the sample dungeon.

use std::path::Path;
use std::time::Instant;

use levelsmith_runtime::replay::{History, Recording, Timeline};
use levelsmith_runtime::scene::Edit;
use levelsmith_runtime::schema::Registry;
use levelsmith_runtime::sim::{Game, TICK_SECONDS};

use crate::bots::DUNGEON;
use crate::report::{self, Figure, Target, median};
use crate::{Outcome, ensure};

const TEN_MINUTES: u64 = 36_000;
const TEN_SECONDS: u64 = 600;

fn seconds<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let outcome = work();
    (start.elapsed().as_secs_f64(), outcome)
}

/// The playthrough of all three levels, and then the last level going on round the player.
pub fn rewind(_: &Path) -> Outcome {
    let dungeon = Path::new(DUNGEON);
    let start = Game::load(dungeon.join("scenes/gatehouse.scene.ron"), Registry::standard())?;
    let (recording, _) = Recording::read(&dungeon.join("recordings/playthrough.inputs.ron"))?;
    let script = recording.script(start.level().clone())?;
    let mut run = History::new(&start, script, TEN_MINUTES, History::DEFAULT_MEMORY_CAP);
    run.simulate(|_| true);
    let seeks: Vec<_> =
        (1..=2000).map(|step| seconds(|| run.seek(step * 7919 % TEN_MINUTES)).0).collect();
    let slowest = Figure::Seconds(seeks.iter().copied().fold(0.0, f64::max));
    report::remark(
        "Seeking in a ten-minute run",
        Figure::Seconds(median(seeks)),
        &format!("slowest: {slowest}"),
    );
    report::remark(
        "… its memory",
        Figure::Mebibytes(run.footprint() as f64 / f64::from(1 << 20)),
        "",
    );

    let player = start.world().id(start.world().player().ok_or("there is no player")?);
    let edits = [Edit::Set(format!("{player}.Movement.speed").parse()?, "125".into())];
    let mut times = Vec::new();
    for last in (TEN_SECONDS..recording.ticks).step_by(97) {
        let mut timeline = Timeline::new(run.clone());
        let (time, history) = seconds(|| {
            timeline.change_from(last - TEN_SECONDS + 1, &edits, |level| {
                level.edited(&edits).unwrap_or(level.clone())
            });
            let mut history = timeline.history().clone();
            history.simulate(|history| history.known() < last);
            history
        });
        ensure(history.known() >= last, "the ten seconds were simulated")?;
        times.push(time);
    }
    let frame = ("a frame", Figure::Seconds(TICK_SECONDS.into()));
    report::row(
        "… simulating ten seconds of it again",
        Figure::Seconds(median(times)),
        frame,
        Target::AtMost(0.25),
    );
    Ok(())
}
