//! A tab's running game: a run of its own, or a game in another process.

use levelsmith_runtime::Problems;
use levelsmith_runtime::replay::{Driver, Recording, Script};

use super::{Mode, Revision, Tab};
use crate::attach::Attachment;
use crate::play::{Run, Tweak, tweaks_between};

impl Tab {
    pub(crate) fn mode(&self) -> &Mode {
        &self.mode
    }

    fn set_mode(&mut self, mode: Mode) {
        let schema = self.attachment().map(Attachment::schema);
        self.detached_schema = schema.filter(|_| matches!(mode, Mode::Editing));
        self.mode = mode;
        self.revision = Revision::fresh();
    }

    /// The components of the other process that its tweaks come from, if they do.
    pub(crate) fn foreign_schema(&self) -> Option<levelsmith_runtime::schema::SchemaFile> {
        self.attachment().map(Attachment::schema).or_else(|| self.detached_schema.clone())
    }

    pub(crate) fn run(&self) -> Option<&Run> {
        if let Mode::Playing(run) = &self.mode { Some(run) } else { None }
    }

    pub(crate) fn run_mut(&mut self) -> Option<&mut Run> {
        let Mode::Playing(run) = &mut self.mode else { return None };
        self.revision = Revision::fresh();
        Some(run)
    }

    pub(crate) fn attachment(&self) -> Option<&Attachment> {
        if let Mode::Attached(attached) = &self.mode { Some(attached) } else { None }
    }

    pub(crate) fn attachment_mut(&mut self) -> Option<&mut Attachment> {
        if let Mode::Attached(attached) = &mut self.mode { Some(attached) } else { None }
    }

    pub(crate) fn attach(&mut self, attachment: Attachment) {
        self.set_mode(Mode::Attached(Box::new(attachment)));
    }

    pub(crate) fn poll_game(&mut self) {
        if self.attachment_mut().is_some_and(Attachment::poll) {
            self.revision = Revision::fresh();
        }
    }

    /// Whether the world is that of a running game, here or in another process.
    pub fn is_live(&self) -> bool {
        !matches!(self.mode, Mode::Editing)
    }

    /// Whether a run holds the game's aim and fire while the mouse is elsewhere; `None` if there
    /// is no run.
    pub fn is_latched(&self) -> Option<bool> {
        self.run().map(|run| run.controls.is_latched())
    }

    /// Starts a run, unless a game runs already.
    pub(crate) fn start_run(&mut self) {
        self.end_gesture();
        if !self.is_live() {
            self.set_mode(Mode::Playing(Box::new(Run::start(&self.stage))));
        }
    }

    /// Starts a run that plays `recording`.
    pub(crate) fn replay(&mut self, recording: Recording) -> Result<(), Problems> {
        let script = recording.assisted_script(self.stage.level().clone())?;
        let mut run = Run::of(&self.stage, script, recording.ticks);
        run.expectations = recording.expectations;
        self.set_mode(Mode::Playing(Box::new(run)));
        Ok(())
    }

    /// Starts a run of `script`, which a bot plays, in place of any other.
    pub(crate) fn watch(&mut self, script: Script) {
        /// It is shown as this long until its end is known.
        const FIRST_GUESS: u64 = 600;
        self.keep_recording();
        self.set_mode(Mode::Playing(Box::new(Run::of(&self.stage, script, FIRST_GUESS))));
    }

    /// Watching a bot does not lose what the user has played.
    fn keep_recording(&mut self) {
        let is_own = |run: &&Run| !matches!(run.timeline().script().driver(), Driver::Bot(_));
        let own = self.run().filter(is_own).map(Run::without_tweaks);
        self.last_recording = own.or(self.last_recording.take());
    }

    pub(crate) fn last_recording(&self) -> Option<&Recording> {
        self.last_recording.as_ref()
    }

    pub(crate) fn tweaks(&self) -> Vec<Tweak> {
        if let Some(attached) = self.attachment() {
            return attached.tweaks();
        }
        tweaks_between(self.authored.level(), self.document().level())
    }

    /// Goes back to the level as authored, and gives the run's tweaks.
    pub(crate) fn stop(&mut self) -> Vec<Tweak> {
        let tweaks = self.tweaks();
        self.keep_recording();
        self.set_mode(Mode::Editing);
        tweaks
    }
}
