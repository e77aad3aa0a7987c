//! Checks a level off the UI thread.

use levelsmith_runtime::Problem;
use levelsmith_runtime::scene::Level;

use crate::task::Task;

/// The problems of a level. They lag its edits by the time that a check takes.
#[derive(Default)]
pub struct Checker {
    problems: Vec<Problem>,
    last_started: Option<Level>,
    /// When the problems ceased to be those of the level, by egui's clock.
    pub stale_since: Option<f64>,
    running: Option<Task<Vec<Problem>>>,
}

impl Checker {
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// Takes a finished check in, and starts one on `level` if that is new. One runs at a time.
    pub fn update(&mut self, level: &Level, ctx: &egui::Context) {
        if let Some(outcome) = Task::finish(&mut self.running) {
            let unchecked = |crash| Problem::in_file(&level.path, format!("not checked: {crash}"));
            self.problems = outcome.unwrap_or_else(|crash| vec![unchecked(crash)]);
        }
        let is_new = self.last_started.as_ref().is_none_or(|checked| !checked.is_same(level));
        if is_new && !self.is_running() {
            let level = self.last_started.insert(level.clone()).clone();
            self.running = Some(Task::start(ctx, move |_| {
                let mut problems = level.check();
                problems.sort_by_key(|problem| !problem.is_error());
                problems
            }));
        }
        let now = ctx.input(|input| input.time);
        self.stale_since = self.is_running().then(|| self.stale_since.unwrap_or(now));
    }
}
