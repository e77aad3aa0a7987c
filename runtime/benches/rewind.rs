//! Seeking and simulating again, in a ten-minute run of the sample dungeon.
//!
//! `cargo bench -p levelsmith-runtime --bench rewind`

#![allow(clippy::unwrap_used)]

use std::path::Path;
use std::sync::LazyLock;

use divan::Bencher;
use levelsmith_runtime::replay::{History, Recording, Timeline};
use levelsmith_runtime::scene::Edit;
use levelsmith_runtime::schema::Registry;
use levelsmith_runtime::sim::Game;

const TEN_MINUTES: u64 = 36_000;
const TEN_SECONDS: u64 = 600;

/// The playthrough of all three levels, and then the last level going on round the player.
static RUN: LazyLock<History> = LazyLock::new(|| {
    let dungeon = Path::new(env!("CARGO_MANIFEST_DIR")).join("../projects/dungeon");
    let start =
        Game::load(dungeon.join("scenes/gatehouse.scene.ron"), Registry::standard()).unwrap();
    let (recording, _) =
        Recording::read(&dungeon.join("recordings/playthrough.inputs.ron")).unwrap();
    let script = recording.script(start.level().clone()).unwrap();
    let mut history = History::new(&start, script, TEN_MINUTES, History::DEFAULT_MEMORY_CAP);
    history.simulate(|_| true);
    println!("{} snapshots in {} MiB", history.snapshot_count(), history.footprint() >> 20);
    history
});

fn main() {
    LazyLock::force(&RUN);
    divan::main();
}

/// Each sample goes to another tick, so the slowest is the worst seek that was met.
#[divan::bench(sample_count = 2000, sample_size = 1)]
fn seek_anywhere(bencher: Bencher<'_, '_>) {
    const STRIDE: u64 = 7919;
    let mut tick = 0;
    bencher.bench_local(|| {
        tick = (tick + STRIDE) % TEN_MINUTES;
        RUN.seek(tick)
    });
}

/// With a change, and with the trails, marks and snapshots that the editor keeps.
#[divan::bench(args = [1800, 4800, 9000, TEN_MINUTES], sample_count = 100, sample_size = 1)]
fn simulate_ten_seconds_up_to(bencher: Bencher<'_, '_>, last: u64) {
    let level = RUN.script().level();
    let world = Game::new(level.clone());
    let player = world.world().id(world.world().player().unwrap());
    let edits = [Edit::Set(format!("{player}.Movement.speed").parse().unwrap(), "125".into())];
    bencher.with_inputs(|| Timeline::new(RUN.clone())).bench_local_refs(|timeline| {
        timeline.change_from(last - TEN_SECONDS + 1, &edits, |level| level.edited(&edits).unwrap());
        let mut history = timeline.history().clone();
        history.simulate(|history| history.known() < last);
        history
    });
}
