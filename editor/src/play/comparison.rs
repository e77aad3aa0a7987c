//! The run's inputs, played under each set of tweaks, so that their metrics can be compared.

use levelsmith_model::tuning::TweakSet;
use levelsmith_runtime::crash::Crash;
use levelsmith_runtime::scene::Level;
use levelsmith_runtime::schema::Fields;
use levelsmith_runtime::sim::{Game, TICKS_PER_SECOND};

use super::Run;
use super::run::Take;
use crate::task::Task;

pub struct SetComparison {
    authored: Level,
    sets: Vec<TweakSet>,
    take: Take,
    /// One for each set. They are with the task while that runs.
    games: Vec<Game>,
    task: Option<Task<Vec<Game>>>,
    tick: u64,
    metrics: Result<Vec<Fields>, Crash>,
}

impl SetComparison {
    /// While the run goes on they catch up now and then, not on every tick.
    const LAG_TICKS: u64 = TICKS_PER_SECOND as u64 / 2;

    /// Brings `comparison` towards the end of `run`, and gives each set's metrics so far.
    pub fn follow<'a>(
        comparison: &'a mut Option<Self>,
        ctx: &egui::Context,
        run: &Run,
        authored: &Level,
        sets: &[TweakSet],
    ) -> &'a Result<Vec<Fields>, Crash> {
        comparison.take_if(|it| {
            !it.authored.is_same(authored) || it.sets != sets || it.take != *run.take()
        });
        let comparison = comparison.get_or_insert_with(|| Self {
            authored: authored.clone(),
            sets: sets.to_vec(),
            take: run.take().clone(),
            games: Vec::new(),
            task: None,
            tick: 0,
            metrics: Ok(Vec::new()),
        });
        comparison.catch_up(ctx, run);
        &comparison.metrics
    }

    fn catch_up(&mut self, ctx: &egui::Context, run: &Run) {
        if let Some(outcome) = Task::finish(&mut self.task) {
            self.metrics = outcome.map(|games| {
                self.games = games;
                self.games.iter().map(|game| game.world().metrics()).collect()
            });
        }
        let end = run.timeline().end();
        let lag = if run.is_recording() { Self::LAG_TICKS } else { 0 };
        if self.task.is_some() || self.metrics.is_err() || self.tick + lag >= end {
            return;
        }
        self.tick = end;
        let mut games = std::mem::take(&mut self.games);
        let sets = self.sets.clone();
        let script = run.timeline().script().replayed_on(self.authored.clone());
        self.task = Some(Task::start(ctx, move |interest| {
            let unstarted = &sets[games.len()..];
            games.extend(unstarted.iter().map(|set| Game::new(set.made_to(script.level()).0)));
            for game in &mut games {
                let ticks = (game.world().tick() + 1..=end).take_while(|_| interest.lasts());
                ticks.for_each(|tick| script.play(game, tick, |_| {}));
            }
            games
        }));
    }
}
