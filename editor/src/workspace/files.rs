//! Opening and saving scenes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use levelsmith_runtime::internal::files::is_same_file;
use levelsmith_runtime::internal::project::Project;
use levelsmith_runtime::internal::scene::{Edit, Scene};
use levelsmith_runtime::internal::schema::AssetKind;
use levelsmith_runtime::scene::Level;

use super::reloading::RELOAD;
use super::{Tab, Workspace, sample, untitled_level};
use crate::cli::targets;
use crate::dialogs::{FileRequest, Question};
use crate::document::{Origin, SaveError, SceneFile, Transaction, relocate};

/// What to do once a save has succeeded.
pub type AfterSave = std::rc::Rc<dyn Fn(&mut Workspace)>;

impl Workspace {
    /// A new scene, in the project of the one that shows.
    pub fn new_scene(&mut self) {
        let root = self.user_project_root().map(Path::to_owned);
        let project = Arc::new(Project::new(root, self.registry.clone()));
        self.add_tab(Tab::new(&self.ctx, Origin::Untitled, untitled_level(project)));
    }

    fn user_project_root(&self) -> Option<&Path> {
        self.tab()
            .level()
            .project
            .root()
            .filter(|root| !sample::contains(&self.environment.home, root))
    }

    pub fn open_sample(&mut self) {
        match sample::unpack(&self.environment.home) {
            Ok(root) => self.open(&root),
            Err(error) => self.complain(format!("The sample could not be unpacked: {error}")),
        }
    }

    pub fn ask_to_open(&mut self) {
        let request =
            FileRequest::open("Open a scene or a project", &[".ron"], self.browsing_folder());
        self.ask_for_file(request, |workspace, path| workspace.open(&path));
    }

    /// Opens the scene at `path`, or the one that the project there starts in. A file that is not
    /// there yet, or cannot be read, shows as an empty scene until it is saved or mended.
    pub fn open(&mut self, path: &Path) {
        if crate::import::is_map(path) {
            return self.import(path);
        }
        let path = match targets::start_scene(path, &self.registry) {
            Ok(path) => path,
            Err(problems) => {
                return self.show_dialog(Question::new("Cannot open this", problems.first()));
            }
        };
        let is_open = |tab: &&Tab| {
            tab.file().origin() != Origin::Untitled && is_same_file(&tab.level().path, &path)
        };
        if let Some(id) = self.tabs.iter().find(is_open).map(Tab::id) {
            return self.activate(id);
        }
        let is_sample = sample::contains(&self.environment.home, &path);
        let project = Arc::new(Project::containing(&path, self.registry.clone()));
        let scene = SceneFile::read_scene(&path).ok();
        let is_read = scene.is_some();
        let level =
            Level::new(&path, scene.unwrap_or_else(|| Scene::new(&scene_name(&path))), project);
        let tab = Tab::new(&self.ctx, if is_sample { Origin::Sample } else { Origin::File }, level);
        self.add_tab(if is_read { tab } else { tab.standing_in() });
        self.notice = None;
        if !path.exists() {
            self.inform(format!("{} does not exist yet. Save creates it.", path.display()));
        } else if !is_sample {
            self.settings.note_recent(&path);
        }
    }

    /// Where a file dialog starts.
    pub fn browsing_folder(&self) -> PathBuf {
        let own =
            Some(&self.tab().level().path).filter(|_| self.tab().file().origin() == Origin::File);
        let folder_of = |file: &PathBuf| Some(std::path::absolute(file).ok()?.parent()?.to_owned());
        let in_project = self.user_project_root().map(|root| root.join(AssetKind::Scene.folder()));
        own.and_then(folder_of)
            .into_iter()
            .chain(in_project)
            .chain(self.user_project_root().map(Path::to_owned))
            .chain(self.settings.recent_files.first().and_then(folder_of))
            .chain(std::env::current_dir())
            .find(|folder| folder.is_dir())
            .unwrap_or_default()
    }

    pub fn save(&mut self, then: Option<AfterSave>) {
        if self.tab().file().origin() != Origin::File {
            return self.ask_to_save_as(then);
        }
        let (id, path) = (self.tab().id(), self.tab().level().path.clone());
        let lock = levelsmith_runtime::internal::files::lock(&path);
        // The watcher may not have told of the latest outside change yet.
        let change = self.tab_mut().read_files();
        match self.merge_disk_change(self.active, change) {
            Some(merge) if !merge.conflicts().is_empty() => {
                return self.take_merge(id, RELOAD, merge, move |workspace| {
                    workspace.activate(id);
                    workspace.save(then);
                });
            }
            Some(merge) => self.take_merge(id, RELOAD, merge, |_| {}),
            None => {}
        }
        if !self.save_prefabs(&then) {
            return;
        }
        let outcome = self.tab_mut().save();
        drop(lock);
        match outcome {
            Ok(()) => self.saved(&path, 0, then),
            Err(error) => self.save_failed(path, &error, then),
        }
    }

    pub fn ask_to_save_as(&mut self, then: Option<AfterSave>) {
        let level = self.tab().level();
        let kind = if level.is_prefab() { AssetKind::Prefab } else { AssetKind::Scene };
        let name = scene_name(&level.path).to_lowercase() + kind.extension();
        let request = FileRequest::save("Save as", kind.extension(), self.browsing_folder(), &name);
        self.ask_for_file(request, move |workspace, path| workspace.save_as(path, then));
    }

    fn save_as(&mut self, path: PathBuf, then: Option<AfterSave>) {
        if self.tab().file().origin() == Origin::Untitled {
            let rename = Transaction::new("Name the scene", [Edit::SetName(scene_name(&path))]);
            _ = self.tab_mut().change_authored(|document| document.apply(&rename));
        }
        let project = Arc::new(Project::containing(&path, self.registry.clone()));
        let copied =
            relocate::copy_assets(self.tab().authored().level(), project.root().unwrap_or(&path));
        match copied.and_then(|count| self.tab_mut().save_as(&path, project).map(|()| count)) {
            Ok(_) if !self.save_prefabs(&then) => {}
            Ok(count) => self.saved(&path, count, then),
            Err(error) => self.save_failed(path, &error.into(), then),
        }
    }

    fn saved(&mut self, path: &Path, copied_assets: usize, then: Option<AfterSave>) {
        self.settings.note_recent(path);
        let mut text = format!("Saved {}", path.display());
        if copied_assets > 0 {
            text += &format!(
                ", with {} that it uses",
                crate::ui::counted(copied_assets, "file", "files")
            );
        }
        if !self.tab().tweaks().is_empty() {
            text += ", without this run's tweaks: stop to keep them";
        }
        self.inform(text);
        then.inspect(|then| then(self));
    }

    fn save_failed(&mut self, path: PathBuf, error: &SaveError, then: Option<AfterSave>) {
        let text = format!(
            "{} was not saved: {error}.\nThe file is as it was, and your edits are still here.",
            path.display()
        );
        let (after_merge, after_overwrite) = (then.clone(), then.clone());
        let mut question = Question::new("Not saved", text)
            .choice("Save elsewhere…", |workspace| workspace.ask_to_save_as(then));
        if matches!(error, SaveError::UnreadChange) {
            if SceneFile::read_scene(&path).is_ok() {
                question = question.choice("Merge", |workspace| {
                    workspace.tab_mut().accept_errors_once();
                    workspace.save(after_merge);
                });
            }
            question = question
                .choice("Overwrite it", |workspace| workspace.save_as(path, after_overwrite));
        }
        self.show_dialog(question);
    }
}

/// `cave` for `scenes/cave.scene.ron`.
pub(super) fn scene_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let extensions = [AssetKind::Scene.extension(), AssetKind::Prefab.extension(), ".ron"];
    extensions.iter().find_map(|extension| name.strip_suffix(extension)).unwrap_or(&name).to_owned()
}
