//! Opening scenes. One that takes a while is loaded off the UI thread, behind a dialog.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use egui::Ui;
use egui::mutex::Mutex;
use levelsmith_model::document::{Origin, SceneFile};
use levelsmith_model::{paths, writing};
use levelsmith_runtime::files::is_same_file;
use levelsmith_runtime::format::project::Project as ProjectData;
use levelsmith_runtime::project::{Contents, FileChanges, Project};
use levelsmith_runtime::scene::{Level, Scene};
use levelsmith_runtime::schema::{AssetKind, Registry};
use levelsmith_runtime::sim::Game;

use super::step::{Next, Parcel};
use super::tab::{Picture, ProjectKey, stage_of};
use super::{Action, Actions, Call, Dialog, Question, Subject, Tab, TabId, Workspace, ids, sample};
use crate::task::Task;
use crate::ui::{Flow, buttons};

impl Workspace {
    /// A new scene, in the project of the one that shows.
    pub(crate) fn new_scene(&mut self) {
        let root = self.user_project_root().map(Path::to_owned);
        self.add_tab(Tab::untitled(&self.ctx, root, &self.registry));
    }

    pub(crate) fn user_project_root(&self) -> Option<&Path> {
        let root = self.tab().level().project.root();
        root.filter(|root| !sample::contains(&self.environment.home, root))
    }

    /// Where a file dialog starts. Never in a project that is not open, lest a save land there.
    pub fn browsing_folder(&self) -> PathBuf {
        let own =
            Some(&self.tab().level().path).filter(|_| self.tab().file().origin() == Origin::File);
        let folder_of = |file: &PathBuf| Some(std::path::absolute(file).ok()?.parent()?.to_owned());
        let in_project = self.user_project_root().map(|root| root.join(AssetKind::Scene.folder()));
        own.and_then(folder_of)
            .into_iter()
            .chain(in_project)
            .chain(self.user_project_root().map(Path::to_owned))
            .find(|folder| folder.is_dir())
            .unwrap_or_else(|| self.environment.working_folder.clone())
    }

    pub(crate) fn open_sample(&mut self) {
        let Some(template) = self.sample() else { return self.inform("There is no sample") };
        match sample::unpack(&self.environment.home, &(template.files)()) {
            Ok(root) => self.open_scene(&root, Vec::new()),
            Err(error) => self.complain(format!("The sample could not be unpacked: {error}")),
        }
    }

    /// Opens the scene at `path`, or the one that the project there starts in; or imports a map.
    pub(crate) fn open(&mut self, path: &Path, then: Vec<Action>) {
        if self.map_formats().is_map(path) {
            let import = Call::about(ids::IMPORT_DIALOG, Subject::File(path.to_owned()));
            self.perform([Action::ShowDialog(import)]);
        } else {
            self.open_scene(path, then);
        }
    }

    /// Opens a scene or a project, and carries out `then` once it shows. A file that is not there yet,
    /// or cannot be read, shows as an empty scene until it is saved or mended.
    pub(crate) fn open_scene(&mut self, path: &Path, then: Vec<Action>) {
        self.share();
        let finished = match writing::finish_killed_save(path, &self.environment.copies()) {
            Ok(finished) => finished,
            Err(error) => return self.ask(cannot_open(error)),
        };
        let path = match paths::start_scene(path, &self.registry) {
            Ok(path) => path,
            Err(problems) => return self.ask(cannot_open(problems.first())),
        };
        if let Some(id) = self.tab_of_file(&path) {
            self.activate(id);
            return self.perform(then);
        }
        self.notice = None;
        finished.into_iter().for_each(|message| self.inform(message));
        let root = ProjectData::root_of(&path);
        let unsaved = self.shared.unsaved(&ProjectKey::of(Some(&root)));
        let mut opening = Opening::start(self, path, unsaved, then);
        let mut actions = Actions::default();
        if opening.try_to_finish(&mut actions) == Flow::Stay {
            self.cancel_gesture();
            self.show_dialog(opening);
        }
        self.perform(actions);
    }

    pub(super) fn tab_of_file(&self, file: &Path) -> Option<TabId> {
        let is_open = |tab: &&Tab| {
            tab.file().origin() != Origin::Untitled && is_same_file(&tab.level().path, file)
        };
        self.tabs.iter().find(is_open).map(Tab::id)
    }

    pub(super) fn show_loaded(&mut self, path: &Path, Loaded { file, stage, picture }: Loaded) {
        // It may have been asked for twice.
        if let Some(id) = self.tab_of_file(path) {
            return self.activate(id);
        }
        let origin = file.origin();
        self.add_tab(Tab::of_parts(&self.ctx, file, stage, picture));
        if !path.exists() && !self.tab().is_unsaved() {
            self.inform(format!("{} does not exist yet. Save creates it.", path.display()));
        } else if origin == Origin::File {
            self.settings.note_recent(path);
        }
    }
}

fn cannot_open(cause: impl ToString) -> Question {
    Question::new("Cannot open this", cause)
}

/// The parts of a tab that take time to make.
pub(super) struct Loaded {
    file: SceneFile,
    stage: Game,
    picture: Picture,
}

#[derive(Clone, Copy)]
enum Step {
    Reading,
    Spawning,
    Drawing,
}

impl Step {
    fn text(self) -> &'static str {
        match self {
            Self::Reading => "Step 1 of 3: reading the file",
            Self::Spawning => "Step 2 of 3: placing its entities",
            Self::Drawing => "Step 3 of 3: drawing them",
        }
    }
}

/// What the window and the loading thread tell each other.
struct Progress {
    step: Step,
    /// The viewport's place. At the start the window has none yet.
    viewport: egui::Rect,
    pixels_per_point: f32,
}

impl Progress {
    fn at(step: Step, workspace: &Workspace) -> Self {
        let viewport = workspace.tab().view.screen.area();
        Self { step, viewport, pixels_per_point: workspace.ctx.pixels_per_point() }
    }
}

/// `None` once it is cancelled, which `progress` says by being gone.
fn load(
    path: &Path,
    origin: Origin,
    registry: Arc<Registry>,
    unsaved: FileChanges,
    progress: &Weak<Mutex<Progress>>,
) -> Option<Result<Loaded, String>> {
    let project = Project::containing(path, registry);
    let project = Arc::new(project.with_data(project.with_unsaved(unsaved)));
    let pending = project.path_in(path).and_then(|own| project.unsaved().get(&own)).cloned();
    let scene = match pending.as_ref().map(|change| change.after.as_ref()) {
        None => SceneFile::read_scene(path).ok(),
        Some(Some(Contents::Scene(scene))) => Some(scene.clone()),
        Some(Some(_)) => {
            return Some(Err(format!("{} has errors. Save, and then mend it.", path.display())));
        }
        Some(None) => return Some(Err(format!("You have renamed or deleted {}.", path.display()))),
    };
    let is_read = scene.is_some();
    let scene = scene.unwrap_or_else(|| Scene::new(&paths::scene_name(path)));
    let level = Level::new(path, scene, project);
    let file = SceneFile::with_pending(origin, &level, pending.as_ref());
    let file = if is_read { file } else { file.standing_in() };
    progress.upgrade()?.lock().step = Step::Spawning;
    let stage = stage_of(level);
    progress.upgrade()?.lock().step = Step::Drawing;
    let mut picture = Picture::of(stage.world());
    let Progress { viewport, pixels_per_point, .. } = *progress.upgrade()?.lock();
    picture.prepare_overview(viewport, pixels_per_point);
    Some(Ok(Loaded { file, stage, picture }))
}

/// Stands in while a scene is loaded. Closing it cancels that.
struct Opening {
    title: String,
    path: PathBuf,
    task: Task<Result<Option<Loaded>, String>>,
    progress: Arc<Mutex<Progress>>,
    then: Vec<Action>,
}

impl Opening {
    fn start(
        workspace: &Workspace,
        path: PathBuf,
        unsaved: FileChanges,
        then: Vec<Action>,
    ) -> Self {
        let Workspace { ctx, environment, registry, .. } = workspace;
        let is_sample = sample::contains(&environment.home, &path);
        let origin = if is_sample { Origin::Sample } else { Origin::File };
        let progress = Arc::new(Mutex::new(Progress::at(Step::Reading, workspace)));
        let file = path.clone();
        let registry = registry.clone();
        let shared = Arc::downgrade(&progress);
        let task = environment.work_on(ctx, &path, move || {
            load(&file, origin, registry, unsaved, &shared).transpose()
        });
        let title = format!("Opening {}", paths::file_name(&path));
        Self { title, path, task, progress, then }
    }

    fn try_to_finish(&mut self, actions: &mut Actions) -> Flow {
        match self.task.take() {
            None => return Flow::Stay,
            Some(Ok(Ok(None))) => {}
            Some(Ok(Err(cause))) => actions.push(cannot_open(cause)),
            Some(Ok(Ok(Some(loaded)))) => {
                let loaded = Parcel::new(loaded);
                actions.push(Next::ShowLoaded { path: self.path.clone(), loaded });
                actions.extend(std::mem::take(&mut self.then));
            }
            Some(Err(crash)) => {
                actions.push(cannot_open(format!("{}: {crash}", self.path.display())))
            }
        }
        Flow::Close
    }
}

impl Dialog for Opening {
    fn title(&self) -> &str {
        &self.title
    }

    fn is_progress(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) -> Flow {
        let step = {
            let mut progress = self.progress.lock();
            *progress = Progress::at(progress.step, workspace);
            progress.step
        };
        ui.horizontal(|ui| (ui.spinner(), ui.label(step.text())));
        if buttons(ui, |ui| ui.button("Cancel").clicked()) {
            return Flow::Close;
        }
        self.try_to_finish(actions)
    }
}
