//! Merges outside changes into the unsaved files that no tab shows.

use levelsmith_model::document::{Merged, merge_file};
use levelsmith_runtime::project::{Contents, FileChange, Project, ProjectPath};
use levelsmith_runtime::schema::AssetKind;

use super::step::Next;
use super::tab::ProjectKey;
use super::{Action, Outcome, Question, TabId, Workspace};

/// An unsaved file, and another version that is stored by now.
struct Clash {
    path: ProjectPath,
    stored: Option<Contents>,
    ours: Option<Contents>,
    theirs: Option<Contents>,
    cause: String,
}

impl Workspace {
    /// Prefabs show in the open scenes, so they follow their files at once. A conflict waits for Save.
    pub(super) fn merge_stored_prefabs(&mut self, id: TabId) {
        let is_prefab =
            |path: &ProjectPath| path.asset().is_some_and(|it| it.kind == AssetKind::Prefab);
        if let Err(error) = self.merge_stored_files(id, is_prefab) {
            log::info!("{error}");
        }
    }

    /// Gives the first file that does not merge.
    fn merge_stored_files(
        &mut self,
        id: TabId,
        is_wanted: impl Fn(&ProjectPath) -> bool,
    ) -> Outcome<Option<Clash>> {
        let Some(tab) = self.tab_with(id) else { return Ok(None) };
        let key = tab.project_key().clone();
        let project = tab.authored().level().project.clone();
        let mut first = None;
        for (path, change) in self.closed_files(&key).iter().filter(|(path, _)| is_wanted(path)) {
            let stored = project.stored(path).map_err(|problems| problems.first().to_string())?;
            let theirs = FileChange { before: change.before.clone(), after: stored.clone() };
            if stored == change.before || self.carry_to_new_place(&key, path, &theirs, &project) {
                continue;
            }
            match merge_file(path, change, stored.as_ref(), &project) {
                Merged::Clean(after) => {
                    self.replace_unsaved(&key, path, FileChange { before: stored, after })
                }
                Merged::Conflict { ours, theirs, cause } => {
                    first.get_or_insert(Clash { path: path.clone(), stored, ours, theirs, cause });
                }
            }
        }
        Ok(first)
    }

    /// Makes `theirs`, an outside change to the file at `path`, where an unsaved rename has put that
    /// file. Says whether there is such a place, and the change fits it.
    fn carry_to_new_place(
        &mut self,
        key: &ProjectKey,
        path: &ProjectPath,
        theirs: &FileChange,
        project: &Project,
    ) -> bool {
        let Some((place, ours)) = self.new_place(key, path).filter(|_| theirs.after.is_some())
        else {
            return false;
        };
        let Merged::Clean(after) = merge_file(&place, theirs, ours.after.as_ref(), project) else {
            return false;
        };
        match (self.tab_at(key, &place).and_then(|id| self.tab_with(id)), after) {
            (Some(tab), Some(Contents::Scene(scene))) => {
                tab.change_authored(|document| document.reload("Reload", scene));
            }
            (Some(_), _) => return false,
            (None, after) => self.replace_unsaved(key, &place, FileChange { after, ..ours }),
        }
        self.replace_unsaved(key, path, FileChange { before: theirs.after.clone(), after: None });
        true
    }

    fn new_place(&self, key: &ProjectKey, path: &ProjectPath) -> Option<(ProjectPath, FileChange)> {
        let unsaved = self.shared.unsaved(key);
        let gone = unsaved.get(path).filter(|change| change.after.is_none())?;
        let mut places = self.tabs_in(key).map(|tab| tab.authored().unsaved_steps().place_of(path));
        let moved_to = places.find(|place| place != path);
        let mut new_files = unsaved.iter().filter(|(_, change)| change.before.is_none());
        let (place, change) = new_files.find(|(place, change)| match &moved_to {
            Some(moved_to) => *place == moved_to,
            // Recovered work has lost its steps, so only the contents tell.
            None => change.after == gone.before,
        })?;
        Some((place.clone(), change.clone()))
    }

    pub(super) fn replace_unsaved(
        &mut self,
        project: &ProjectKey,
        path: &ProjectPath,
        change: FileChange,
    ) {
        let unsaved = self.shared.unsaved_mut(project);
        unsaved.remove(path);
        unsaved.push(path.clone(), change);
    }

    /// The save of the tab `id` has found `path` changed. This merges that, and saves again.
    pub(super) fn save_after_merging(
        &mut self,
        id: TabId,
        path: &ProjectPath,
        retry: Next,
    ) -> Outcome {
        let Some(key) = self.tab_with(id).map(|tab| tab.project_key().clone()) else {
            return Ok(());
        };
        let retry = vec![Action::from(retry)];
        if let Some(other) = self.tab_at(&key, path) {
            match self.tab_with(other).and_then(|tab| tab.read_files_now()) {
                Some(before) => self.merge_file_change(other, &before, retry),
                // Its own save knows what to ask.
                None => {
                    self.activate(other);
                    self.save_tab(other, retry);
                }
            }
            return Ok(());
        }
        let before = self.shared.unsaved(&key);
        let Some(clash) = self.merge_stored_files(id, |_| true)? else {
            if self.shared.unsaved(&key) == before {
                return Err(
                    format!("Not saved: {path} is in the way, and is no ordinary file").into()
                );
            }
            return self.try_perform(retry);
        };
        self.activate(id);
        let file = self.tab().level().project.locate(&clash.path);
        if !self.ask_about_markers(&file, retry.clone()) {
            self.ask(clash.question(retry));
        }
        Ok(())
    }

    /// Has `change` stand for the file at `path`, and keeps a copy of the version that it replaces.
    pub(super) fn settle_file(
        &mut self,
        path: &ProjectPath,
        change: FileChange,
        then: Vec<Action>,
    ) -> Outcome {
        let copies = self.environment.copies();
        if let Some(stored) = change.before.as_ref().filter(|_| change.before != change.after) {
            copies.keep(&self.tab().level().project.locate(path), &stored.bytes())?;
        }
        self.replace_unsaved(&self.tab().project_key().clone(), path, change);
        self.perform(then);
        if let Some(note) = copies.note() {
            let said = self.notice.take().map(|notice| notice.text + ". ").unwrap_or_default();
            self.inform(said + &note);
        }
        Ok(())
    }
}

impl Clash {
    fn question(self, then: Vec<Action>) -> Question {
        let Self { path, stored, ours, theirs, cause } = self;
        let text = format!(
            "{path} was changed outside the editor. {cause}\nA copy is kept of the file as it is now."
        );
        let answer = |after| {
            let change = FileChange { before: stored.clone(), after };
            [Next::SettleFile { path: path.clone(), change, then: then.clone() }]
        };
        let take_theirs = if ours.is_none() { "Keep that file too" } else { "Take the file's" };
        Question::new("Not saved", text)
            .choice("Keep mine", answer(ours))
            .choice(take_theirs, answer(theirs))
    }
}
