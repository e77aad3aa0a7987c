//! A tab's running game: a run of its own, or a game in another process.

use levelsmith_runtime::Problems;
use levelsmith_runtime::replay::Recording;

use super::{Revision, Tab};
use crate::attach::Attachment;
use crate::play::{Run, Tweak, tweaks_between};

impl Tab {
    pub fn run(&self) -> Option<&Run> {
        self.run.as_ref()
    }

    pub fn run_mut(&mut self) -> Option<&mut Run> {
        let run = self.run.as_mut()?;
        self.revision = Revision::fresh();
        Some(run)
    }

    pub fn attachment(&self) -> Option<&Attachment> {
        self.attached.as_ref()
    }

    pub fn attachment_mut(&mut self) -> Option<&mut Attachment> {
        self.attached.as_mut()
    }

    pub fn attach(&mut self, attachment: Attachment) {
        (self.attached, self.revision) = (Some(attachment), Revision::fresh());
    }

    pub fn poll_game(&mut self) {
        if self.attached.as_mut().is_some_and(Attachment::poll) {
            self.revision = Revision::fresh();
        }
    }

    /// Whether the world is that of a running game, here or in another process.
    pub fn is_live(&self) -> bool {
        self.run.is_some() || self.attached.is_some()
    }

    pub fn play(&mut self) -> &mut Run {
        self.end_gesture();
        self.revision = Revision::fresh();
        self.run.get_or_insert_with(|| Run::start(&self.stage))
    }

    /// Starts a run that plays `recording`.
    pub fn replay(&mut self, recording: Recording) -> Result<(), Problems> {
        let script = recording.script(self.stage.level().clone())?;
        let run = self.run.insert(Run::of(&self.stage, script, recording.ticks));
        (run.expectations, self.revision) = (recording.expectations, Revision::fresh());
        Ok(())
    }

    pub fn last_recording(&self) -> Option<&Recording> {
        self.last_recording.as_ref()
    }

    pub fn tweaks(&self) -> Vec<Tweak> {
        if let Some(attached) = &self.attached {
            return attached.tweaks();
        }
        tweaks_between(self.authored.level(), self.level())
    }

    /// Goes back to the level as authored, and gives the run's tweaks.
    pub fn stop(&mut self) -> Vec<Tweak> {
        // An edit to a prefab is made on purpose, so it stays without a question.
        if let Some(changes) = self.run.as_ref().map(|run| run.fork().unsaved_prefabs()) {
            self.authored.adopt_prefab_changes("Edit prefabs while playing", &changes);
        }
        let tweaks = self.tweaks();
        self.last_recording = self.run.as_ref().map(Run::inputs).or(self.last_recording.take());
        self.attached = None;
        (self.run, self.revision) = (None, Revision::fresh());
        self.change_authored(|_| ());
        tweaks
    }
}
