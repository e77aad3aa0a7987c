//! Keeps each tab's unsaved work in the journal, and offers it back after a crash.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, Instant};

use levelsmith_runtime::files::is_same_file;
use levelsmith_runtime::scene::Scene;

use super::{Tab, Workspace};
use crate::dialogs::{Question, TilesetEditor};
use crate::document::Origin;
use crate::recovery::{Abandoned, Draft, Drafts};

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
    pub fn keep_drafts(&mut self) {
        if let Some(error) = self.journal.take_failure() {
            self.complain(format!("Unsaved work would not survive a crash: {error}"));
        }
        self.look_for_abandoned_work();
        // Such a dialog holds work that is in no tab, and that the last drafts still have.
        let is_asking =
            self.dialogs.iter().any(|it| !it.can_escape() && it.tileset_draft().is_none());
        if self.may_quit {
            self.journal.keep(Drafts::new());
        } else if !is_asking && !self.tab().document().history().is_in_gesture() {
            let draft = |tab: &Tab| Some((tab.id().number(), self.draft_of(tab)?));
            self.journal.keep(self.tabs.iter().filter_map(draft).collect());
        }
    }

    fn draft_of(&self, tab: &Tab) -> Option<Draft> {
        let (level, shown) = (tab.authored().level(), &tab.level().scene);
        let tweaked = (*shown != level.scene).then(|| shown.clone());
        let mut tilesets = self.dialogs.iter().filter_map(|dialog| dialog.tileset_draft());
        let tileset = tilesets.find(|(id, _)| *id == tab.id()).map(|(_, tileset)| tileset);
        (tab.is_unsaved() || tweaked.is_some() || tileset.is_some()).then(|| Draft {
            file: (tab.file().origin() != Origin::Untitled).then(|| absolute(&level.path)),
            project: level.project.root().map(absolute),
            started_on: self.started_on.as_deref().map(absolute),
            base: tab.file().saved().clone(),
            edited: level.scene.clone(),
            tweaked,
            prefabs: tab.document().unsaved_prefabs(),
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

    pub fn offer_recovery(&mut self) {
        self.next_look = None;
        match self.journal.abandoned() {
            none if none.is_empty() => self.inform("There is no unsaved work to recover."),
            found => self.ask_to_recover(found),
        }
    }

    fn ask_to_recover(&mut self, found: Vec<Abandoned>) {
        const MOST_LISTED: usize = 12;
        let drafts: VecDeque<_> = found.iter().flat_map(|left| left.drafts.clone()).collect();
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
        let found = Rc::new(std::cell::Cell::new(found));
        let discarded = found.clone();
        let question = Question::new("Recover unsaved work?", text)
            .choice("Recover", move |workspace| workspace.restore_all(drafts, found.take()))
            .choice("Discard", move |workspace| workspace.journal.supersede(discarded.take()));
        self.show_dialog(question.cancelled_by("Later"));
    }

    /// Opens each draft's scene in turn. If that is cancelled, `folders` stay for another time.
    fn restore_all(&mut self, mut drafts: VecDeque<Draft>, folders: Vec<Abandoned>) {
        let Some(draft) = drafts.pop_front() else { return self.journal.supersede(folders) };
        // Work whose folder has gone comes back untitled, so that Save asks for its new place.
        let has_place = |file: &PathBuf| !file.is_dir() && file.parent().is_some_and(Path::is_dir);
        let file = draft.file.clone().filter(has_place);
        let restore = move |workspace: &mut Self| {
            workspace.restore(draft);
            workspace.restore_all(drafts, folders);
        };
        match file {
            Some(file) => self.open_then(&file, restore),
            None => restore(self),
        }
    }

    /// Merges the work into the tab in front as an undo step, if that shows its file.
    fn restore(&mut self, draft: Draft) {
        let Draft { file, project, base, edited, tweaked, prefabs, tileset, .. } = draft;
        // A tab takes one merge at a time, so a second draft of its file comes back untitled.
        let is_open = file.is_some_and(|file| is_same_file(&self.tab().level().path, &file));
        if !is_open || self.tab().is_merging {
            self.add_tab(Tab::untitled(&self.ctx, project, &self.registry));
        }
        let id = self.tab().id();
        if let Some(tileset) = tileset {
            self.show_dialog(TilesetEditor::recovered(id, tileset));
        }
        self.tab_mut().change_authored(|it| it.adopt_prefab_changes("Recover prefabs", &prefabs));
        let level = self.tab().authored().level();
        // What stands in for a missing or unreadable file is no change to merge with.
        let current = if self.tab().file().is_read() { &level.scene } else { &base };
        let merge = Scene::merge(&base, &edited, current, level.registry());
        self.take_merge(id, "Recover", merge, move |workspace| {
            workspace.inform("Recovered the unsaved work. It is not saved yet.");
            let Some((tab, tweaked)) = workspace.tab_with(id).zip(tweaked) else { return };
            let level = tab.authored().level();
            let scene = Scene::merge(&edited, &tweaked, &level.scene, level.registry()).scene();
            tab.change_authored(|document| document.replace("Recover the run's tweaks", scene));
        });
    }
}
