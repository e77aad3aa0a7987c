//! What the timeline and the tuning panel ask of the workspace.

use levelsmith_model::document::Transaction;
use levelsmith_model::tuning::{Tuning, TweakSet};

use super::{Outcome, TuningAction, Workspace};
use crate::play::{changes_of, is_in_use, tweaks_between};
use crate::ui::counted;

impl Workspace {
    pub(super) fn perform_on_tuning(&mut self, action: TuningAction) -> Outcome {
        let changes = || changes_of(&self.tab().tweaks());
        match action {
            TuningAction::Pin(field, is_on) => {
                self.change_tuning(|it| it.set_pinned(&field, is_on))
            }
            TuningAction::Plot(probe, is_on) => {
                self.change_tuning(|it| it.set_plotted(&probe, is_on))
            }
            TuningAction::UseSet(set) => self.use_tweak_set(&set),
            TuningAction::UseNextSet => self.use_next_tweak_set(),
            TuningAction::AddSet => {
                let changes = changes();
                self.change_tuning(|tuning| tuning.add_set(changes.clone()))
            }
            TuningAction::RenameSet(index, name) => {
                self.change_set(index, |sets, index| sets[index].name.clone_from(&name))
            }
            TuningAction::UpdateSet(index) => {
                let changes = changes();
                self.change_set(index, |sets, index| sets[index].changes.clone_from(&changes))
            }
            TuningAction::DeleteSet(index) => {
                self.change_set(index, |sets, index| _ = sets.remove(index))
            }
            TuningAction::PutTest(test) => self.change_tuning(|it| it.put_test(test.clone())),
            TuningAction::DeleteTest(name) => {
                self.change_tuning(|it| it.tests.retain(|it| it.name != name))
            }
            TuningAction::DropTweak(subject) => self.drop_tweak(&subject),
        }
    }

    /// `change` gets the set's place in the file, where others may have come before it.
    fn change_set(&mut self, index: usize, change: impl Fn(&mut Vec<TweakSet>, usize)) -> Outcome {
        let set = self.tuning().sets.get(index).cloned().ok_or("There is no such set of tweaks")?;
        self.change_tuning(|Tuning { sets, .. }| {
            sets.iter().position(|other| *other == set).inspect(|index| change(sets, *index));
        })
    }

    /// The level as authored, then the named sets.
    pub(crate) fn tweak_sets(&self) -> Vec<TweakSet> {
        std::iter::once(TweakSet::authored()).chain(self.tuning().sets.iter().cloned()).collect()
    }

    /// Gives the run the tweaks of `set` in place of its own. Undo brings those back.
    fn use_tweak_set(&mut self, set: &TweakSet) -> Outcome {
        let (level, misfits) = set.made_to(self.tab().authored().level());
        self.tab_mut().start_run();
        self.tab_mut().change_document(|fork| fork.replace(&format!("Use {}", set.name), &level));
        if let Some(first) = misfits.first() {
            let count =
                counted(misfits.len(), "tweak that no longer fits", "tweaks that no longer fit");
            return Err(format!("Playing with {}, but without {count}: {first}", set.name).into());
        }
        self.inform(format!("Playing with the tweaks of {}", set.name));
        Ok(())
    }

    /// With two or more named sets it goes round those; with one, between that and the scene.
    fn use_next_tweak_set(&mut self) -> Outcome {
        let all = self.tweak_sets();
        let sets = &all[usize::from(all.len() > 2)..];
        let tab = self.tab();
        let is_used = |set| is_in_use(set, tab.document().level(), tab.authored().level());
        let current = sets.iter().rposition(is_used);
        self.use_tweak_set(&sets[current.map_or(0, |index| (index + 1) % sets.len())])
    }

    /// Makes `kept` in the authored level as one undo step, also while there is a run.
    pub(super) fn keep(&mut self, kept: &Transaction) -> Outcome {
        let schema = self.tab().foreign_schema();
        self.tab_mut().change_authored(|document| {
            document.end_gesture();
            let Some(schema) = schema else {
                return document.apply(kept).map(|()| document.end_gesture());
            };
            // The project's schema file may be missing or old.
            let edited = document.level().describing(schema).edited(&kept.edits)?;
            let level = document
                .level()
                .with_scene(edited.scene)
                .with_unsaved(edited.project.unsaved().clone());
            document.replace(&kept.label, &level);
            document.end_gesture();
            Ok(())
        })?;
        self.notice = None;
        Ok(())
    }

    fn drop_tweak(&mut self, subject: &str) -> Outcome {
        let fork = self.tab().document().level();
        let back = tweaks_between(fork, self.tab().authored().level());
        let edits = back.into_iter().filter(|it| it.subject == subject).map(|it| it.edit);
        let level = fork.edited(&edits.collect::<Vec<_>>())?;
        self.tab_mut().change_document(|fork| fork.replace(&format!("Drop {subject}"), &level));
        Ok(())
    }
}
