//! Keeps each tab's unsaved work in the journal, and offers it back after a crash.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use levelsmith_model::document::{Change, Origin};
use levelsmith_model::recovery::{Abandoned, Draft, Drafts};
use levelsmith_runtime::files::is_same_file;
use levelsmith_runtime::project::FileChanges;
use levelsmith_runtime::scene::Scene;

use super::step::{Next, Parcel};
use super::{Action, Outcome, Question, Tab, TabId, Workspace, ids};

/// How long a killed editor may go on holding its lock.
const TIME_TO_DIE: Duration = Duration::from_millis(1500);

/// A search for abandoned drafts after the start.
#[derive(Clone, Copy)]
pub(super) enum Look {
    First,
    /// For those of an editor that was still dying at the first.
    Second(Instant),
}

fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

impl Workspace {
    /// Call this once a frame.
    pub(crate) fn keep_drafts(&mut self) {
        if let Some(error) = self.journal.take_failure() {
            self.complain(format!("Unsaved work would not survive a crash: {error}"));
        }
        self.look_for_abandoned_work();
        let is_asking = self.dialogs.iter().any(|dialog| dialog.holds_work());
        if self.may_quit {
            self.journal.keep(Drafts::new());
        } else if !is_asking && !self.tab().document().history().is_in_gesture() {
            let draft = |tab: &Tab| Some((tab.id().number(), self.draft_of(tab)?));
            self.journal.keep(self.tabs.iter().filter_map(draft).collect());
        }
    }

    fn draft_of(&self, tab: &Tab) -> Option<Draft> {
        let level = tab.authored().level();
        let tweaks = Change::between(level, tab.document().level());
        let steps = tab.authored().unsaved_steps();
        let keeper = self.tabs_in(tab.project_key()).find(|tab| tab.has_unsaved_files);
        let keeps_files = keeper.is_some_and(|keeper| keeper.id() == tab.id());
        let tileset = tab.tiling.draft.clone();
        (tab.is_unsaved() || !tweaks.is_empty() || tileset.is_some()).then(|| Draft {
            file: (tab.file().origin() != Origin::Untitled).then(|| absolute(&level.path)),
            project: level.project.root().map(absolute),
            started_on: self.started_on.as_deref().map(absolute),
            base: tab.file().saved().clone(),
            edited: level.scene.clone(),
            tweaked: tweaks.scene.map(|[_, tweaked]| tweaked),
            files: if keeps_files {
                self.closed_files(tab.project_key())
            } else {
                FileChanges::default()
            },
            tweaked_files: tweaks.files,
            is_tied: steps.is_tied(),
            tileset,
        })
    }

    /// It waits for the first scene to open, since that says which work is near.
    pub(super) fn look_for_abandoned_work(&mut self) {
        let Some(look) = self.next_look.filter(|_| self.dialogs.is_empty()) else { return };
        if let Look::Second(at) = look
            && let Some(wait) = at.checked_duration_since(Instant::now())
        {
            return self.ctx.request_repaint_after(wait);
        }
        let may_have_missed = !self.offer_nearby_work() && self.journal.has_folders();
        self.next_look = (matches!(look, Look::First) && may_have_missed)
            .then(|| Look::Second(Instant::now() + TIME_TO_DIE));
        self.ctx.request_repaint();
    }

    /// Asks about work that belongs with what was opened, and says whether there is any. Other work
    /// is only mentioned.
    fn offer_nearby_work(&mut self) -> bool {
        let root = self.tab().level().project.root();
        let belongs = |draft: &Draft| {
            let same = |a: Option<&Path>, b| a.zip(b).is_some_and(|(a, b)| is_same_file(a, b));
            self.started_on.is_none()
                || same(draft.project.as_deref(), root)
                || same(draft.started_on.as_deref(), self.started_on.as_deref())
        };
        let (near, far): (Vec<_>, Vec<_>) =
            self.journal.abandoned().into_iter().partition(|left| left.drafts.iter().any(belongs));
        let is_found = !near.is_empty();
        if is_found {
            self.ask_to_recover(near);
        } else if !far.is_empty() {
            self.inform(
                "Unsaved work from another project can be restored: File > Recover unsaved work",
            );
        }
        is_found
    }

    pub(crate) fn offer_recovery(&mut self) {
        self.next_look = None;
        match self.journal.abandoned() {
            none if none.is_empty() => self.inform("There is no unsaved work to recover."),
            found => self.ask_to_recover(found),
        }
    }

    fn ask_to_recover(&mut self, found: Vec<Abandoned>) {
        const MOST_LISTED: usize = 12;
        let drafts: Vec<_> = found.iter().flat_map(|left| left.drafts.clone()).collect();
        let mut text =
            "Levelsmith was not closed in the usual way. These had unsaved changes:\n".to_owned();
        for draft in drafts.iter().take(MOST_LISTED) {
            let name = draft.file.as_deref().unwrap_or("An untitled scene".as_ref());
            text += &format!("\n•  {}", name.display());
            if let Some(tileset) = &draft.tileset {
                text += format!(", and the tileset {}", tileset.name).trim_end();
            }
        }
        if drafts.len() > MOST_LISTED {
            text += &format!("\n•  and {} more", drafts.len() - MOST_LISTED);
        }
        let folders = Parcel::new(found);
        let question = Question::new("Recover unsaved work?", text)
            .choice("Recover", [Next::RestoreAll { drafts, folders: folders.clone() }])
            .choice("Discard", [Next::Discard(folders)]);
        self.ask(question.cancelled_by("Later"));
    }

    /// Opens each draft's scene in turn. If that is cancelled, `folders` stay for another time.
    pub(super) fn restore_all(
        &mut self,
        mut drafts: Vec<Draft>,
        folders: Parcel<Vec<Abandoned>>,
    ) -> Outcome {
        if drafts.is_empty() {
            self.journal.supersede(folders.take()?);
            return Ok(());
        }
        let draft = drafts.remove(0);
        // Work whose folder has gone comes back untitled, so that Save asks for its new place.
        let has_place = |file: &PathBuf| !file.is_dir() && file.parent().is_some_and(Path::is_dir);
        let file = draft.file.clone().filter(has_place);
        let restore = vec![
            Next::Restore(Box::new(draft)).into(),
            Next::RestoreAll { drafts, folders }.into(),
        ];
        match file {
            Some(file) => self.open_scene(&file, restore),
            None => self.perform(restore),
        }
        Ok(())
    }

    /// Merges the work into the tab in front as an undo step, if that shows its file.
    pub(super) fn restore(&mut self, draft: Draft) {
        let Draft {
            file,
            project,
            base,
            edited,
            tweaked,
            files,
            tweaked_files,
            is_tied,
            tileset,
            ..
        } = draft;
        // A tab takes one merge at a time, so a second draft of its file comes back untitled.
        let is_open = file.is_some_and(|file| is_same_file(&self.tab().level().path, &file));
        if !is_open || self.tab().is_merging {
            self.add_tab(Tab::untitled(&self.ctx, project, &self.registry));
        }
        let id = self.tab().id();
        if tileset.is_some() {
            self.tab_mut().tiling.draft = tileset;
            self.perform([Action::ShowDialog(ids::TILESET_DIALOG.into())]);
        }
        self.tab_mut().change_authored(|document| {
            document.recover_files("Recover other files", &files);
            if is_tied {
                document.tie();
            }
        });
        self.share();
        self.merge_stored_prefabs(id);
        let level = self.tab().authored().level();
        // What stands in for a missing or unreadable file is no change to merge with.
        let current = if self.tab().file().is_read() { &level.scene } else { &base };
        let merge = Scene::merge(&base, &edited, current, level.registry());
        let mut then =
            vec![Action::Inform("Recovered the unsaved work. It is not saved yet.".into())];
        let scene = tweaked.map(|tweaked| [edited, tweaked]);
        let tweaks = Change { scene, ..Change::of_files(tweaked_files) };
        then.push(Next::RestoreTweaks { tab: id, tweaks }.into());
        self.take_merge(id, "Recover", merge, then);
    }

    pub(super) fn restore_tweaks(&mut self, id: TabId, tweaks: &Change) {
        if let Some(tab) = self.tab_with(id) {
            tab.change_authored(|document| document.change("Recover the run's tweaks", tweaks));
        }
    }
}
