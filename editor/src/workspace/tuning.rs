//! What the timeline and the tuning panel ask of the workspace.

use std::path::{Path, PathBuf};

use levelsmith_runtime::files::is_same_file;
use levelsmith_runtime::project::PROJECT_FILE;
use levelsmith_runtime::replay::Recording;
use levelsmith_runtime::schema::AssetKind;

use super::Workspace;
use crate::dialogs::{FileRequest, SaveRecording};
use crate::document::{Origin, Transaction};
use crate::play::{Tuning, Tweak, TweakSet, tweaks_between};

impl Workspace {
    /// That of the scene in front.
    pub fn tuning(&self) -> &Tuning {
        self.settings.tunings.get(&self.tuning_key()).unwrap_or(Tuning::EMPTY)
    }

    pub fn tuning_mut(&mut self) -> &mut Tuning {
        self.settings.tunings.entry(self.tuning_key()).or_default()
    }

    fn tuning_key(&self) -> String {
        key_of(&self.tab().authored().level().path)
    }

    /// Gives the scene at `to` the pins, plots and sets of the one at `from`, if that has any.
    pub(super) fn copy_tuning(&mut self, from: &Path, to: &Path) {
        if let Some(tuning) = self.settings.tunings.get(&key_of(from)).cloned() {
            self.settings.tunings.insert(key_of(to), tuning);
        }
    }

    /// The level as authored, then the named sets.
    pub fn tweak_sets(&self) -> Vec<TweakSet> {
        std::iter::once(TweakSet::authored()).chain(self.tuning().sets.iter().cloned()).collect()
    }

    /// Gives the run the tweaks of `set` in place of its own. Undo brings those back.
    pub fn use_tweak_set(&mut self, set: &TweakSet) {
        let scene = set.made_to(self.tab().authored().level()).scene;
        self.tab_mut().play().change_fork(|fork| fork.replace(&format!("Use {}", set.name), scene));
        self.inform(format!("Playing with the tweaks of {}", set.name));
    }

    /// With two or more named sets it goes round those; with one, between that and the scene.
    pub fn use_next_tweak_set(&mut self) {
        let (all, tab) = (self.tweak_sets(), self.tab());
        let sets = &all[usize::from(all.len() > 2)..];
        let current = sets.iter().rposition(|set| set.is_in(tab.level(), tab.authored().level()));
        self.use_tweak_set(&sets[current.map_or(0, |index| (index + 1) % sets.len())]);
    }

    /// Makes `kept` in the authored level as one undo step, also while there is a run.
    pub fn keep(&mut self, kept: &Transaction) {
        let outcome = self.tab_mut().change_authored(|document| {
            document.end_gesture();
            document.apply(kept).map(|()| document.end_gesture())
        });
        match outcome {
            Ok(()) => self.notice = None,
            Err(error) => self.complain(error),
        }
    }

    pub fn drop_tweak(&mut self, tweak: &Tweak) {
        let back = tweaks_between(self.tab().level(), self.tab().authored().level());
        let edits = back.into_iter().filter(|it| it.subject == tweak.subject).map(|it| it.edit);
        let label = format!("Drop {}", tweak.subject);
        match self.tab().level().edited(&edits.collect::<Vec<_>>()) {
            Ok(level) => self.tab_mut().change_document(|fork| fork.replace(&label, level.scene)),
            Err(error) => self.complain(error),
        }
    }

    pub fn save_recording(&mut self) {
        if self.tab().file().origin() == Origin::Untitled {
            return self.complain("A recording names its scene, so save the scene first");
        }
        self.tab_mut().run_mut().into_iter().for_each(|run| run.is_paused = true);
        if let Some(dialog) = SaveRecording::of(self.tab()) {
            self.show_dialog(dialog);
        }
    }

    pub fn open_recording(&mut self) {
        let usual = self.recordings_folder();
        let folder = usual.ancestors().find(|folder| folder.is_dir()).unwrap_or(&usual).to_owned();
        let request = FileRequest::open("Open a recording", &[Recording::EXTENSION], folder);
        self.ask_for_file(request, |workspace, path| workspace.replay_file(&path));
    }

    /// Where `levelsmith test` finds the scene from: a lone scene has no project above it.
    pub fn recordings_folder(&self) -> PathBuf {
        let root = self.tab().level().project.root().unwrap_or(".".as_ref());
        if root.join(PROJECT_FILE).is_file() { root.join("recordings") } else { root.to_owned() }
    }

    fn replay_file(&mut self, path: &Path) {
        let recording = match Recording::read(path) {
            Ok((recording, _)) => recording,
            Err(problems) => return self.complain(problems.first()),
        };
        let level = self.tab().authored().level();
        let named = level.project.file(AssetKind::Scene, &recording.scene);
        match named.filter(|scene| !is_same_file(scene, &level.path)) {
            Some(scene) => self.open_then(&scene, |workspace| workspace.replay(recording)),
            None => self.replay(recording),
        }
    }

    /// Plays `recording` in the scene as it is now, after a question about the run's own tweaks.
    pub fn replay(&mut self, recording: Recording) {
        self.stop_then(move |workspace| {
            workspace.set_tool(crate::tools::select());
            if let Err(problems) = workspace.tab_mut().replay(recording) {
                workspace.complain(problems.first());
            }
        });
    }
}

fn key_of(scene: &Path) -> String {
    std::path::absolute(scene).as_deref().unwrap_or(scene).to_string_lossy().into_owned()
}
