//! The run, played under each set of tweaks, so that their metrics can be compared.

use levelsmith_model::tuning::TweakSet;
use levelsmith_runtime::crash::Crash;
use levelsmith_runtime::parallel;
use levelsmith_runtime::replay::Takeover;
use levelsmith_runtime::scene::Level;
use levelsmith_runtime::schema::Fields;
use levelsmith_runtime::sim::Game;

use super::Run;
use super::run::Take;
use crate::task::Task;

/// How one set's run went, and the part that a bot had in it.
pub type SetOutcome = (Fields, Option<Takeover>);

pub struct SetComparison {
    authored: Level,
    sets: Vec<TweakSet>,
    take: Take,
    length: u64,
    reacts: bool,
    task: Option<Task<Vec<SetOutcome>>>,
    outcomes: Result<Vec<SetOutcome>, Crash>,
}

impl SetComparison {
    /// Each set's outcome, once that is known. The run must not be recording.
    pub fn follow<'a>(
        comparison: &'a mut Option<Self>,
        ctx: &egui::Context,
        run: &Run,
        authored: &Level,
        sets: &[TweakSet],
    ) -> &'a Result<Vec<SetOutcome>, Crash> {
        let timeline = run.timeline();
        comparison.take_if(|it| {
            let is_same_run = it.take == *run.take()
                && it.length == timeline.length()
                && it.reacts == timeline.reacts();
            !it.authored.is_same(authored) || it.sets != sets || !is_same_run
        });
        let comparison = comparison.get_or_insert_with(|| Self::start(ctx, run, authored, sets));
        if let Some(outcomes) = Task::finish(&mut comparison.task) {
            comparison.outcomes = outcomes;
        }
        &comparison.outcomes
    }

    fn start(ctx: &egui::Context, run: &Run, authored: &Level, sets: &[TweakSet]) -> Self {
        let script = run.timeline().script_for_changes();
        let length = run.timeline().length();
        let level = authored.clone();
        let all = sets.to_vec();
        let task = Task::start(ctx, move |interest| {
            parallel::map(all, |set| {
                let script = script.replayed_on(set.made_to(&level).0);
                let mut game = Game::new(script.level().clone());
                while !script.is_over(&game, length) && interest.lasts() {
                    let next = game.world().tick() + 1;
                    script.play(&mut game, next, |_| {});
                }
                (game.world().metrics(), script.takeover(&game))
            })
        });
        Self {
            authored: authored.clone(),
            sets: sets.to_vec(),
            take: run.take().clone(),
            length,
            reacts: run.timeline().reacts(),
            task: Some(task),
            outcomes: Ok(Vec::new()),
        }
    }
}
