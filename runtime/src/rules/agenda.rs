//! What a scene's rules have yet to do.

use super::Acting;
use crate::schema::{Clause, EntityId, Field, Name};

/// A resource that stays with its scene.
#[derive(Field, Clone, Default)]
pub(super) struct Agenda {
    /// The ticks that this scene has run. It stands still in a pause, and while the game is away.
    pub clock: u64,
    /// No task or alarm is due before this.
    pub next_due: u64,
    pub tasks: Vec<Task>,
    pub alarms: Vec<Alarm>,
    /// The areas that someone is in.
    pub visits: Vec<Visit>,
    /// The game's count of scenes when it last came into this one.
    pub arrival: Option<u32>,
}

/// A rule that has gone off.
#[derive(Field, Clone, Default)]
pub(super) struct Task {
    pub due: u64,
    /// The rule's key; empty if a component stands for it.
    pub rule: Name,
    /// Its number among its entity's rules, from 1.
    pub number: usize,
    /// The state that it ends with, if any.
    pub state: Name,
    /// Whether it goes on when its entity is gone.
    pub outlives: bool,
    pub acting: Acting,
    /// The steps that are left, the next one last.
    #[schema(open = "steps")]
    pub steps: Vec<Clause>,
}

/// A timer that runs.
#[derive(Field, Clone, Default)]
pub(super) struct Alarm {
    pub entity: EntityId,
    pub rule: Name,
    /// The rule's place among its entity's.
    pub index: usize,
    pub due: u64,
    pub ticks: u64,
}

#[derive(Field, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Visit {
    /// The area's entity, and who has to come, as a formula names them.
    pub area: Name,
    pub by: Name,
    /// The first one that is in it.
    pub visitor: EntityId,
}

impl Agenda {
    pub fn add_task(&mut self, task: Task) {
        self.next_due = self.next_due.min(task.due);
        self.tasks.push(task);
    }

    pub fn add_alarm(&mut self, alarm: Alarm) {
        self.next_due = self.next_due.min(alarm.due);
        self.alarms.push(alarm);
    }

    /// Lets a tick pass, and takes out what is due on it.
    pub fn advance(&mut self) -> (Vec<Task>, Vec<Alarm>) {
        /// The longest that a file can say.
        const NEVER: u64 = i64::MAX as u64;
        self.clock += 1;
        let clock = self.clock;
        if clock < self.next_due {
            return Default::default();
        }
        let tasks = self.tasks.extract_if(.., |task| task.due <= clock).collect();
        let alarms = self.alarms.extract_if(.., |alarm| alarm.due <= clock).collect();
        let dues = self.tasks.iter().map(|it| it.due).chain(self.alarms.iter().map(|it| it.due));
        self.next_due = dues.fold(NEVER, u64::min);
        (tasks, alarms)
    }

    /// The clock's reading after `ticks` more.
    pub fn after(&self, ticks: u64) -> u64 {
        self.clock.saturating_add(ticks).min(i64::MAX as u64)
    }
}
