//! A project is one thing for all its tabs: each sees the unsaved work of the others.

use std::collections::{BTreeMap, BTreeSet};

use levelsmith_model::document::Origin;
use levelsmith_runtime::project::{FileChange, FileChanges, ProjectPath};
use levelsmith_runtime::scene::Level;

use super::tab::ProjectKey;
use super::{Tab, TabId, Workspace};

#[derive(Default)]
pub struct Shared {
    /// All the unsaved files of each project, the scenes of its tabs among them.
    unsaved: BTreeMap<ProjectKey, FileChanges>,
    /// The tabs as they were when that was last worked out.
    seen: Vec<(TabId, Level, Option<FileChange>)>,
}

impl Shared {
    pub fn unsaved(&self, project: &ProjectKey) -> FileChanges {
        self.unsaved.get(project).cloned().unwrap_or_default()
    }

    /// The tabs get what is changed here with the next [`Workspace::share`].
    pub fn unsaved_mut(&mut self, project: &ProjectKey) -> &mut FileChanges {
        self.seen.clear();
        self.unsaved.entry(project.clone()).or_default()
    }

    fn is_current(&self, tabs: &[Tab]) -> bool {
        let is_same = |((id, level, change), tab): (&(TabId, Level, _), &Tab)| {
            *id == tab.id() && level.is_same(tab.authored().level()) && *change == tab.own_change()
        };
        self.seen.len() == tabs.len() && self.seen.iter().zip(tabs).all(is_same)
    }
}

impl Workspace {
    /// Gives each tab what the others have done. It is quick when there is nothing new, and waits
    /// for the end of a drag.
    pub(crate) fn share(&mut self) {
        if self.tab().authored().history().is_in_gesture() {
            if self.ctx.input(|input| input.pointer.any_down()) {
                return;
            }
            self.tab_mut().end_gesture();
        }
        if !self.shared.is_current(&self.tabs) {
            let projects: BTreeSet<_> =
                self.tabs.iter().map(|tab| tab.project_key().clone()).collect();
            self.shared.unsaved.retain(|project, _| projects.contains(project));
            projects.iter().for_each(|project| self.share_in(project));
            let seen = |tab: &Tab| (tab.id(), tab.authored().level().clone(), tab.own_change());
            self.shared.seen = self.tabs.iter().map(seen).collect();
            self.read_tuning();
            self.ctx.request_repaint();
        }
        self.tab_mut().catch_up();
    }

    fn share_in(&mut self, project: &ProjectKey) {
        let mut unsaved = self.shared.unsaved(project);
        for id in self.tabs_in(project).map(Tab::id).collect::<Vec<_>>() {
            self.spread_news(id, project, &mut unsaved);
        }
        let mut open = BTreeSet::new();
        for tab in self.tabs.iter_mut().filter(|tab| tab.project_key() == project) {
            let Some(own) = tab.own_file().filter(|_| !tab.file().is_stand_in()) else { continue };
            tab.follow_move(unsaved.get(&own));
            unsaved.remove(&own);
            unsaved.extend(tab.own_change().map(|change| (own.clone(), change)));
            open.insert(own);
        }
        // What is left of work that was given up is nobody's to save.
        if !self.tabs_in(project).any(|tab| tab.authored().unsaved_steps().spans_files()) {
            let of_tabs = unsaved.iter().filter(|(path, _)| open.contains(*path));
            unsaved = of_tabs.map(|(path, change)| (path.clone(), change.clone())).collect();
        }
        self.shared.unsaved.insert(project.clone(), unsaved.clone());
        let has_tied_files = !self.tied_files(project).is_empty();
        for tab in self.tabs.iter_mut().filter(|tab| tab.project_key() == project) {
            tab.document_behind().set_unsaved(unsaved.clone());
            tab.has_unsaved_files = has_tied_files && tab.authored().unsaved_steps().spans_files();
        }
    }

    fn spread_news(&mut self, from: TabId, project: &ProjectKey, unsaved: &mut FileChanges) {
        let Some(news) = self.tab_with(from).map(|tab| tab.document_behind().take_news()) else {
            return;
        };
        if news.files.is_empty() && news.renamings.is_empty() {
            return;
        }
        unsaved.extend(news.files.iter().map(|(path, change)| (path.clone(), change.clone())));
        let mut deleted = Vec::new();
        for tab in self.tabs.iter_mut().filter(|it| it.id() != from && it.project_key() == project)
        {
            tab.document_behind().receive(&news);
            let change = tab.own_file().and_then(|own| news.files.get(&own));
            if change.is_some_and(|change| change.after.is_none()) {
                deleted.push((tab.id(), tab.authored().clone()));
            }
        }
        // The step that has deleted a scene holds its last version, so its tab can go.
        for (id, document) in deleted {
            self.tab_with(from)
                .into_iter()
                .for_each(|tab| tab.document_behind().inherit(&document));
            self.drop_tab(id);
        }
    }

    pub(super) fn tabs_in<'a>(&'a self, project: &'a ProjectKey) -> impl Iterator<Item = &'a Tab> {
        self.tabs.iter().filter(move |tab| tab.project_key() == project)
    }

    /// The tab that shows the file at `path` of `project`.
    pub(super) fn tab_at(&self, project: &ProjectKey, path: &ProjectPath) -> Option<TabId> {
        self.tabs_in(project).find(|tab| tab.own_file().as_ref() == Some(path)).map(Tab::id)
    }

    /// The files that every save in `project` writes: all but the scenes that have changed alone.
    pub(super) fn tied_files(&self, project: &ProjectKey) -> FileChanges {
        let mut files = self.shared.unsaved(project);
        let is_alone = |tab: &&Tab| !tab.authored().unsaved_steps().is_tied();
        for own in self.tabs_in(project).filter(is_alone).filter_map(Tab::own_file) {
            files.remove(&own);
        }
        files
    }

    /// The unsaved files of `project` that no tab shows.
    pub(super) fn closed_files(&self, project: &ProjectKey) -> FileChanges {
        let mut files = self.shared.unsaved(project);
        self.tabs_in(project).filter_map(Tab::own_file).for_each(|own| _ = files.remove(&own));
        files
    }

    /// Takes back what the tab `id` has done since it was saved, if that reaches other files.
    pub(super) fn give_up(&mut self, id: TabId) -> super::Outcome {
        let Some(tab) = self.tab_with(id) else { return Ok(()) };
        let steps = tab.authored().unsaved_steps();
        if steps.spans_files() || steps.is_tied() {
            tab.change_authored(|document| document.give_up_unsaved_steps())?;
            self.share();
        }
        Ok(())
    }

    /// Has the project forget the tab's version of its scene, unless other files count on that.
    pub(super) fn release_file(&mut self, id: TabId) {
        let Some(tab) = self.tab_with(id) else { return };
        let is_needed =
            tab.authored().unsaved_steps().is_tied() && tab.file().origin() != Origin::Untitled;
        let project = tab.project_key().clone();
        if let Some(own) = tab.own_file().filter(|_| !is_needed) {
            self.shared.unsaved_mut(&project).remove(&own);
        }
    }
}
