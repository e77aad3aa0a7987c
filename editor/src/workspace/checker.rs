//! Checks a level off the UI thread.

use std::sync::mpsc::{Receiver, TryRecvError, channel};

use levelsmith_runtime::Problem;
use levelsmith_runtime::scene::Level;

use super::is_same_level;

/// The problems of a level. They lag its edits by the time that a check takes.
#[derive(Default)]
pub struct Checker {
    problems: Vec<Problem>,
    last_started: Option<Level>,
    running: Option<Receiver<Vec<Problem>>>,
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
        match self.running.as_ref().map(Receiver::try_recv) {
            Some(Err(TryRecvError::Empty)) => return,
            Some(Ok(problems)) => self.problems = problems,
            _ => {}
        }
        self.running = None;
        if self.last_started.as_ref().is_none_or(|checked| !is_same_level(checked, level)) {
            let (sender, receiver) = channel();
            (self.last_started, self.running) = (Some(level.clone()), Some(receiver));
            let (level, ctx) = (level.clone(), ctx.clone());
            std::thread::spawn(move || {
                let mut problems = level.check();
                problems.sort_by_key(|problem| !problem.is_error());
                _ = sender.send(problems);
                ctx.request_repaint();
            });
        }
    }
}
