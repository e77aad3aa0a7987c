//! What the timeline and the tuning panel ask of the workspace.

use std::path::Path;

use levelsmith_model::document::Transaction;

use super::{Outcome, TuningAction, Workspace};
use crate::play::{Tuning, TweakSet, changes_of, tweaks_between};

impl Workspace {
    pub(super) fn perform_on_tuning(&mut self, action: TuningAction) -> Outcome {
        match action {
            TuningAction::Pin(path, is_on) => self.tuning_mut().set_pinned(&path, is_on),
            TuningAction::Plot(probe, is_on) => self.tuning_mut().set_plotted(&probe, is_on),
            TuningAction::UseSet(set) => self.use_tweak_set(&set),
            TuningAction::UseNextSet => self.use_next_tweak_set(),
            TuningAction::AddSet => {
                let tweaks = self.tab().tweaks();
                self.tuning_mut().add_set(&tweaks);
            }
            TuningAction::RenameSet(index, name) => self.tweak_set(index)?.name = name,
            TuningAction::UpdateSet(index) => {
                self.tweak_set(index)?.changes = changes_of(&self.tab().tweaks());
            }
            TuningAction::DeleteSet(index) => {
                self.tweak_set(index)?;
                self.tuning_mut().sets.remove(index);
            }
            TuningAction::DropTweak(subject) => self.drop_tweak(&subject)?,
        }
        Ok(())
    }

    fn tweak_set(&mut self, index: usize) -> Outcome<&mut TweakSet> {
        Ok(self.tuning_mut().sets.get_mut(index).ok_or("There is no such set of tweaks")?)
    }

    /// That of the scene in front.
    pub(crate) fn tuning(&self) -> &Tuning {
        self.settings.tunings.get(&self.tuning_key()).unwrap_or(Tuning::EMPTY)
    }

    pub(crate) fn tuning_mut(&mut self) -> &mut Tuning {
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
    pub(crate) fn tweak_sets(&self) -> Vec<TweakSet> {
        std::iter::once(TweakSet::authored()).chain(self.tuning().sets.iter().cloned()).collect()
    }

    /// Gives the run the tweaks of `set` in place of its own. Undo brings those back.
    pub(crate) fn use_tweak_set(&mut self, set: &TweakSet) {
        let scene = set.made_to(self.tab().authored().level()).scene;
        self.tab_mut().start_run();
        self.tab_mut().change_document(|fork| fork.replace(&format!("Use {}", set.name), scene));
        self.inform(format!("Playing with the tweaks of {}", set.name));
    }

    /// With two or more named sets it goes round those; with one, between that and the scene.
    pub(crate) fn use_next_tweak_set(&mut self) {
        let (all, tab) = (self.tweak_sets(), self.tab());
        let sets = &all[usize::from(all.len() > 2)..];
        let current = sets.iter().rposition(|set| set.is_in(tab.level(), tab.authored().level()));
        self.use_tweak_set(&sets[current.map_or(0, |index| (index + 1) % sets.len())]);
    }

    /// Makes `kept` in the authored level as one undo step, also while there is a run.
    pub(super) fn keep(&mut self, kept: &Transaction) -> Outcome {
        self.tab_mut().change_authored(|document| {
            document.end_gesture();
            document.apply(kept).map(|()| document.end_gesture())
        })?;
        self.notice = None;
        Ok(())
    }

    fn drop_tweak(&mut self, subject: &str) -> Outcome {
        let back = tweaks_between(self.tab().level(), self.tab().authored().level());
        let edits = back.into_iter().filter(|it| it.subject == subject).map(|it| it.edit);
        let level = self.tab().level().edited(&edits.collect::<Vec<_>>())?;
        self.tab_mut()
            .change_document(|fork| fork.replace(&format!("Drop {subject}"), level.scene));
        Ok(())
    }
}

fn key_of(scene: &Path) -> String {
    std::path::absolute(scene).as_deref().unwrap_or(scene).to_string_lossy().into_owned()
}
