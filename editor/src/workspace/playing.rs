//! Starting, steering and stopping the game in a tab: a run of its own, or an attached one.

use std::path::{Path, PathBuf};

use levelsmith_runtime::Vec2;
use levelsmith_runtime::attach::{Announcement, Request};
use levelsmith_runtime::files::is_same_file;
use levelsmith_runtime::project::PROJECT_FILE;
use levelsmith_runtime::replay::Recording;
use levelsmith_runtime::schema::AssetKind;

use super::asking::KeepTweaks;
use super::step::{Next, Parcel};
use super::{Action, FileAction, Outcome, PlayAction, Workspace};
use crate::attach::{Attachment, Launch};
use crate::play::Run;

impl Workspace {
    pub(super) fn perform_on_game(&mut self, action: PlayAction) -> Outcome {
        if let Some(attached) = self.tab().attachment()
            && let Some(request) = request_for(&action)
        {
            attached.request(request);
            return Ok(());
        }
        match action {
            PlayAction::Play if !self.project_command().is_empty() => self.ask_to_launch()?,
            PlayAction::Play | PlayAction::PlayInside => self.play(None),
            PlayAction::EndGame => {
                self.launch.iter_mut().for_each(Launch::end);
                self.stop(Vec::new());
            }
            PlayAction::PlayFrom(point) => self.play(Some(point)),
            PlayAction::Pause => self.change_run(|run| run.is_paused = true),
            PlayAction::Resume => self.change_run(Run::resume),
            PlayAction::Step => {
                self.tab_mut().start_run();
                self.change_run(Run::step);
            }
            PlayAction::Stop { then } => self.stop(then),
            PlayAction::Seek(tick) => self.change_run(|run| run.seek(tick)),
            PlayAction::SetLoop(looped) => self.change_run(|run| run.looped = looped),
            PlayAction::SetSpeed(speed) => self.change_run(|run| run.speed = speed),
            PlayAction::TakeOver => {
                self.put_tool_down();
                self.change_run(Run::take_over);
            }
            PlayAction::Latch(is_on) => self.change_run(|run| run.controls.set_latched(is_on)),
            PlayAction::EditFromStart(is_on) => self.change_run(|run| run.edits_from_start = is_on),
            PlayAction::React(is_on) => self.change_run(|run| run.set_reacting(is_on)),
            PlayAction::ReplayLast => {
                let last = self.tab().last_recording().ok_or("No run has been stopped yet")?;
                self.stop(vec![Next::Replay(Parcel::new(last.clone())).into()]);
            }
            PlayAction::ReplayFile(path) => self.replay_file(&path)?,
            PlayAction::Expect(all) => self.change_run(|run| run.expectations = all),
            PlayAction::Attach(pid) => {
                let game = self.running_games().into_iter().find(|game| game.pid == pid);
                self.try_perform(attaching_to(game.ok_or("That game is no longer running")?))?;
            }
            PlayAction::FollowGame => {
                let game = self.tab().attachment().ok_or("No game is attached")?.game_now();
                self.stop(attaching_to(game));
            }
            PlayAction::Watch(fields) => {
                self.tab_mut().attachment_mut().ok_or("No game is attached")?.watch(fields);
            }
        }
        Ok(())
    }

    fn change_run(&mut self, change: impl FnOnce(&mut Run)) {
        if let Some(run) = self.tab_mut().run_mut() {
            change(run);
        }
    }

    fn play(&mut self, start: Option<Vec2>) {
        self.put_tool_down();
        self.tab_mut().start_run();
        if let Some(point) = start {
            self.change_run(|run| run.put_controlled_at(point));
        }
        self.change_run(Run::resume);
    }

    /// The place that the mouse is on, or else the middle of the viewport.
    pub(crate) fn cursor_or_middle(&self) -> Vec2 {
        let screen = self.tab().screen();
        let is_on_level =
            |pos: &egui::Pos2| screen.area().contains(*pos) && !self.ctx.any_popup_open();
        let pos = self.ctx.pointer_hover_pos().filter(is_on_level);
        pos.map_or(screen.view.center, |pos| screen.world(pos)).round()
    }

    /// Ends the run. `then` follows once its tweaks are kept or dropped.
    pub(super) fn stop(&mut self, then: Vec<Action>) {
        self.cancel_gesture();
        match self.tab_mut().stop() {
            tweaks if tweaks.is_empty() => self.perform(then),
            tweaks => self.show_dialog(KeepTweaks::new(tweaks, then)),
        }
    }

    /// Where `levelsmith test` finds the scene from: a lone scene has no project above it.
    pub(crate) fn recordings_folder(&self) -> PathBuf {
        let root = self.tab().level().project.root().unwrap_or(".".as_ref());
        if root.join(PROJECT_FILE).is_file() { root.join("recordings") } else { root.to_owned() }
    }

    /// Plays it in the scene as it is now, after a question about the run's own tweaks.
    fn replay_file(&mut self, path: &Path) -> Outcome {
        let (recording, _) = Recording::read(path).map_err(|it| it.first().to_string())?;
        let level = self.tab().authored().level();
        let named = level.project.file(AssetKind::Scene, &recording.scene);
        let then = vec![Next::Replay(Parcel::new(recording)).into()];
        match named.filter(|scene| !is_same_file(scene, &level.path)) {
            Some(scene) => self.open_scene(&scene, vec![PlayAction::Stop { then }.into()]),
            None => self.stop(then),
        }
        Ok(())
    }

    pub(super) fn replay(&mut self, recording: Recording) -> Outcome {
        self.put_tool_down();
        Ok(self.tab_mut().replay(recording).map_err(|it| it.first().to_string())?)
    }

    /// The games that allow attaching.
    pub(crate) fn running_games(&self) -> Vec<Announcement> {
        Announcement::all_in(&self.announcements_folder())
    }

    fn announcements_folder(&self) -> PathBuf {
        self.environment.home.join("attach")
    }

    pub(super) fn connect(&mut self, game: Announcement) {
        self.put_tool_down();
        let folder = self.announcements_folder();
        let tab = self.tab();
        let attachment = Attachment::new(&self.ctx, &folder, game, tab.level(), tab.world());
        self.tab_mut().attach(attachment);
    }
}

/// What `action` asks of a game in another process.
fn request_for(action: &PlayAction) -> Option<Request> {
    match action {
        PlayAction::Play | PlayAction::Resume => Some(Request::Resume),
        PlayAction::Pause => Some(Request::Pause { keep: false }),
        PlayAction::Step => Some(Request::Step { ticks: 1 }),
        _ => None,
    }
}

/// Shows `game` in the tab of its scene. A run there ends first, and offers its tweaks.
pub(super) fn attaching_to(game: Announcement) -> Vec<Action> {
    let path = PathBuf::from(&game.scene);
    let stop = PlayAction::Stop { then: vec![Next::Connect(Parcel::new(game)).into()] };
    vec![FileAction::Open { path, then: vec![stop.into()] }.into()]
}
