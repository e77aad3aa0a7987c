//! A prefab is one thing for all tabs of its project: they see each other's unsaved edits to it,
//! and Save writes it as they see it.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use levelsmith_model::document::prefab_log::{self, PrefabChange, PrefabLog};
use levelsmith_model::document::{Document, Origin, PrefabEdit, Transaction, prefab_name};
use levelsmith_model::writing::{self, Copies};
use levelsmith_runtime::project::Project;
use levelsmith_runtime::scene::{Level, Merge, Scene, Side};
use levelsmith_runtime::schema::{AssetKind, PrefabName};

use super::step::Next;
use super::{Action, Question, Tab, TabId, Workspace, sample};

/// The tabs as they were when their prefabs were last shared.
#[derive(Default)]
pub struct Shared(Vec<(TabId, Level)>);

impl Shared {
    fn of(tabs: &[Tab]) -> Self {
        Self(tabs.iter().map(|tab| (tab.id(), tab.authored().level().clone())).collect())
    }

    fn is_current(&self, tabs: &[Tab]) -> bool {
        let is_same = |((id, then), tab): (&(TabId, Level), &Tab)| {
            let now = tab.authored().level();
            let is_same_scene = !now.is_prefab() || then.is_same(now);
            *id == tab.id() && Arc::ptr_eq(&then.project, &now.project) && is_same_scene
        };
        self.0.len() == tabs.len() && self.0.iter().zip(tabs).all(is_same)
    }
}

impl Workspace {
    /// Shows the prefab `name` of the project in front in a tab of its own.
    pub(crate) fn open_prefab(&mut self, name: &PrefabName) {
        let (project, root) = (self.tab().authored().level().project.clone(), root_of(self.tab()));
        let is_open = |tab: &&Tab| {
            root_of(tab) == root && prefab_name(tab.authored().level()).as_ref() == Some(name)
        };
        if let Some(id) = self.tabs.iter().find(is_open).map(Tab::id) {
            return self.activate(id);
        }
        if let Some(file) = project.file(AssetKind::Prefab, name) {
            return self.open_scene(&file, Vec::new());
        }
        let scene = prefab_log::stored(&project, name).or(prefab_log::current(&project, name));
        let Some(scene) = scene else { return self.complain(format!("There is no prefab {name}")) };
        let (origin, path) = match project.place_for(AssetKind::Prefab, name) {
            Some(path) if sample::contains(&self.environment.home, &path) => (Origin::Sample, path),
            Some(path) => (Origin::File, path),
            None => (Origin::Untitled, format!("{name}{}", AssetKind::Prefab.extension()).into()),
        };
        self.add_tab(Tab::new(&self.ctx, origin, Level::new(path, scene, project)));
        self.inform(format!("The prefab {name} has no file in the project yet. Save makes one."));
    }

    /// Gives each tab the prefab edits of the others. It is quick when there are no new ones.
    pub(crate) fn share_prefabs(&mut self) {
        if self.shared_prefabs.is_current(&self.tabs) {
            return;
        }
        for root in self.tabs.iter().map(root_of).collect::<BTreeSet<_>>() {
            let mut tabs: Vec<_> =
                self.tabs.iter_mut().filter(|tab| root_of(tab) == root).collect();
            update_prefab_tabs(&mut tabs, &self.shared_prefabs);
            let names: BTreeSet<_> = tabs.iter().flat_map(|tab| names_in_play(tab)).collect();
            let drafts: Vec<_> = names.iter().map(|name| (name, draft(&tabs, name))).collect();
            for tab in tabs {
                tab.change_authored(|document| document.take_shared_prefabs(&drafts));
            }
        }
        self.shared_prefabs = Shared::of(&self.tabs);
        self.ctx.request_repaint();
    }

    /// Writes the prefabs that the tab in front has changed. If it cannot, it asks what to do,
    /// and says so; the answer saves again.
    pub(super) fn save_prefabs(&mut self, then: &[Action]) -> bool {
        let unsaved = self.tab().authored().unsaved_prefabs();
        for name in unsaved.names() {
            let file = self.tab().authored().level().project.file(AssetKind::Prefab, name);
            if file.is_some_and(|file| self.settle_before_saving(&file, then)) {
                return false;
            }
            let question = self
                .ask_about_outside_change(name, &unsaved.of(name)[0], then)
                .or_else(|| self.write_prefab(name, None).err());
            if let Some(question) = question {
                self.ask(question);
                return false;
            }
        }
        true
    }

    fn ask_about_outside_change(
        &self,
        name: &PrefabName,
        first: &PrefabChange,
        then: &[Action],
    ) -> Option<Question> {
        let project = &self.tab().authored().level().project;
        project.file(AssetKind::Prefab, name)?;
        let ours = prefab_log::current(project, name)?;
        let theirs = prefab_log::stored(project, name);
        let merge = first.before.as_ref().zip(theirs.as_ref());
        let merge =
            merge.map(|(base, theirs)| Scene::merge(base, &ours, theirs, project.registry()));
        let cause = match (&theirs, merge.as_ref().map(Merge::conflicts)) {
            (Some(theirs), _) if *theirs == ours => return None,
            (_, Some([])) => return None,
            (_, Some([first, ..])) => format!("It differs from yours in {first}."),
            (Some(_), None) => "It is another prefab than the one that you made.".to_owned(),
            (None, None) => "That version cannot be read.".to_owned(),
        };
        let text = format!(
            "The prefab {name} was changed outside the editor. {cause}\nA copy is kept of the file as it is now."
        );
        let answer =
            |scene| [Next::SettlePrefab { name: name.clone(), scene, then: then.to_vec() }];
        let theirs =
            merge.map(|it| it.resolved(&vec![Side::Theirs; it.conflicts().len()])).or(theirs);
        let question = Question::new("Not saved", text).choice("Keep mine", answer(ours));
        Some(match theirs {
            Some(theirs) => question.choice("Take the file's", answer(theirs)),
            None => question,
        })
    }

    pub(super) fn settle_prefab(&mut self, name: &PrefabName, scene: Scene, then: Vec<Action>) {
        let take = Transaction::new(format!("Reload {name}"), [])
            .with_prefab_edits([PrefabEdit::Replace(name.clone(), scene)]);
        if let Err(error) = self.tab_mut().change_authored(|document| document.apply(&take)) {
            return self.ask(Question::new("Not saved", error));
        }
        let copies = self.environment.copies();
        if let Err(question) = self.write_prefab(name, Some(&copies)) {
            return self.ask(question);
        }
        self.save(then);
        if let Some(note) = copies.note() {
            let said = self.notice.take().map(|notice| notice.text + ". ").unwrap_or_default();
            self.inform(said + &note);
        }
    }

    /// It replaces the version that the project has read; with `copies`, any version.
    fn write_prefab(&mut self, name: &PrefabName, copies: Option<&Copies>) -> Result<(), Question> {
        let (project, root) = (self.tab().authored().level().project.clone(), root_of(self.tab()));
        let (kind, bytes) = (AssetKind::Prefab, project.bytes(AssetKind::Prefab, name));
        if let Some((path, bytes)) = project.place_for(kind, name).zip(bytes) {
            let seen = project.file(kind, name).and_then(|_| project.stored(kind, name));
            let written = match copies {
                Some(copies) => writing::overwrite(&path, &bytes, copies),
                None => writing::replace(&path, seen.as_deref(), &bytes),
            };
            written.map_err(|error| {
                let text = format!("{} was not saved: {}.", path.display(), error.cause);
                Question::new("Not saved", text + "\nYour edits are still here.")
            })?;
        }
        for tab in self.tabs.iter_mut().filter(|tab| root_of(tab) == root) {
            tab.change_authored(|document| document.note_prefab_saved(name));
        }
        Ok(())
    }
}

fn root_of(tab: &Tab) -> Option<PathBuf> {
    let root = tab.authored().level().project.root()?;
    std::path::absolute(root).ok()
}

/// The prefab that `tab` shows. What stands in for a file that cannot be read is not that prefab.
fn prefab_shown(tab: &Tab) -> Option<PrefabName> {
    prefab_name(tab.authored().level()).filter(|_| !tab.file().is_stand_in())
}

/// The prefabs that `tab` has changed, shows, or sees in an unsaved version.
fn names_in_play(tab: &Tab) -> Vec<PrefabName> {
    let level = tab.authored().level();
    let pinned = level.project.pinned(AssetKind::Prefab).into_iter().map(PrefabName::new);
    let changed = tab.authored().unsaved_prefabs();
    pinned.chain(changed.names().cloned()).chain(prefab_name(level)).collect()
}

/// The changes to `name` in `logs`, the oldest first.
fn in_order<'a>(logs: &'a [PrefabLog], name: &PrefabName) -> Vec<&'a PrefabChange> {
    let mut changes: Vec<_> = logs.iter().flat_map(|log| log.of(name)).collect();
    // One log's own changes stay in their order, also those that undo others.
    if logs.iter().filter(|log| !log.of(name).is_empty()).count() > 1 {
        changes.sort_by_key(|change| change.serial);
    }
    changes
}

fn changed(scene: Option<Scene>, changes: &[&PrefabChange], project: &Project) -> Option<Scene> {
    changes.iter().fold(scene, |scene, change| change.made_to(scene, project.registry()))
}

/// Carries what the tabs have done to a prefab into the tab that shows it.
fn update_prefab_tabs(tabs: &mut [&mut Tab], shared: &Shared) {
    let logs = |of: fn(&Document) -> PrefabLog| -> Vec<_> {
        tabs.iter().map(|tab| of(tab.authored())).collect()
    };
    let (unsaved, unshared) = (logs(Document::unsaved_prefabs), logs(Document::unshared_prefabs));
    for tab in tabs {
        let level = tab.authored().level();
        let Some(name) = prefab_shown(tab) else { continue };
        let is_new = shared.0.iter().all(|(id, _)| *id != tab.id());
        let changes = in_order(if is_new { &unsaved } else { &unshared }, &name);
        let scene = changed(Some(level.scene.clone()), &changes, &level.project);
        if let Some(scene) = scene.filter(|scene| *scene != level.scene) {
            tab.change_authored(|document| document.replace("Edit from another tab", scene));
        }
    }
}

/// The prefab `name` with all unsaved edits, if that differs from its file.
fn draft(tabs: &[&mut Tab], name: &PrefabName) -> Option<Scene> {
    let project = &tabs.first()?.authored().level().project;
    let logs: Vec<_> = tabs.iter().map(|tab| tab.authored().unsaved_prefabs()).collect();
    let (changes, stored) = (in_order(&logs, name), prefab_log::stored(project, name));
    let own_tab = tabs.iter().find(|tab| {
        prefab_shown(tab).as_ref() == Some(name) && (tab.is_unsaved() || !changes.is_empty())
    });
    let scene = match own_tab {
        Some(tab) => Some(tab.authored().level().scene.clone()),
        None => changed(stored.clone(), &changes, project),
    };
    scene.filter(|scene| stored.as_ref() != Some(scene))
}
