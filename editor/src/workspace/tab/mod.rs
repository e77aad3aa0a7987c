//! One open scene.

pub mod camera;
mod checker;
mod disk;
mod markers;
mod picture;
mod playing;
mod tiling;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use camera::ViewState;
use checker::Checker;
use disk::Disk;
pub use disk::{Destination, SaveReport};
use indexmap::IndexSet;
use levelsmith_model::document::{Document, Origin, SceneFile, Transaction};
use levelsmith_model::tuning::Tuning;
use levelsmith_player::Screen;
use levelsmith_runtime::Problem;
use levelsmith_runtime::crash::Crash;
use levelsmith_runtime::project::{FileChange, Project, ProjectPath};
use levelsmith_runtime::replay::Recording;
use levelsmith_runtime::scene::{Address, EditError, FieldPath, Level, Scene};
use levelsmith_runtime::schema::{EntityId, Registry};
use levelsmith_runtime::sim::{Entity, Game, World};
pub use picture::Picture;
pub use tiling::Target;
use tiling::Tiling;

use crate::attach::Attachment;
use crate::play::Run;

/// In the order of selecting. It may name entities that are not in the world right now.
pub type Selection = IndexSet<EntityId>;

/// Tells one tab from all others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TabId(u64);

impl TabId {
    /// Later tabs have higher ones.
    pub(crate) fn number(self) -> u64 {
        self.0
    }
}

/// Differs whenever the shown world may differ, so that panels can keep what they work out from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision(u64);

impl Revision {
    fn fresh() -> Self {
        Self(unique_number())
    }
}

fn unique_number() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// The game that a tab shows `level` in.
pub fn stage_of(level: Level) -> Game {
    let mut stage = Game::guarded(level);
    // For the profiler. Each run starts as a clone of this.
    stage.world_mut().time_systems();
    stage
}

/// Tells projects apart, however their folders are spelt. All scenes with no folder share one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ProjectKey(Option<PathBuf>);

impl ProjectKey {
    pub fn of(root: Option<&Path>) -> Self {
        let real = |root: &Path| {
            let root = Path::new(".").join(root);
            levelsmith_runtime::files::real_path(&root)
                .or_else(|_| std::path::absolute(&root))
                .unwrap_or(root)
        };
        Self(root.map(real))
    }
}

/// What a tab is doing.
pub enum Mode {
    Editing,
    /// A run, whose fork of the document takes the edits.
    Playing(Box<Run>),
    /// Mirroring a game in another process, which takes the edits.
    Attached(Box<Attachment>),
}

impl Mode {
    /// The world that shows, which while editing is that of `stage`.
    fn world<'a>(&'a self, stage: &'a Game) -> &'a World {
        match self {
            Self::Editing => stage.world(),
            Self::Playing(run) => run.game().world(),
            Self::Attached(attached) => attached.world(),
        }
    }
}

/// One open scene or prefab.
pub struct Tab {
    id: TabId,
    project_key: ProjectKey,
    disk: Disk,
    authored: Document,
    /// The authored level, spawned and posed. It never ticks.
    stage: Game,
    mode: Mode,
    /// The inputs of the run that was stopped last.
    last_recording: Option<Recording>,
    /// The components of the game that has just been detached, whose tweaks may still be kept.
    detached_schema: Option<levelsmith_runtime::schema::SchemaFile>,
    checker: Checker,
    revision: Revision,
    picture: Picture,
    pub(crate) selection: Selection,
    pub(crate) view: ViewState,
    pub(crate) tiling: Tiling,
    /// Whether the user is yet to settle the conflicts of a merge into it.
    pub(crate) is_merging: bool,
    /// Whether it has changed other files, and those are not saved.
    pub(super) has_unsaved_files: bool,
    pub(super) tuning: Tuning,
    /// Why its tuning file cannot be read.
    pub(crate) tuning_problem: Option<String>,
}

impl Tab {
    pub(crate) fn new(ctx: &egui::Context, origin: Origin, level: Level) -> Self {
        let pending = level.file().and_then(|own| level.project.unsaved().get(&own));
        Self::of_parts(
            ctx,
            SceneFile::with_pending(origin, &level, pending),
            stage_of(level),
            Picture::default(),
        )
    }

    /// An empty scene in the project at `root`.
    pub(crate) fn untitled(
        ctx: &egui::Context,
        root: Option<PathBuf>,
        registry: &Arc<Registry>,
    ) -> Self {
        let project = Arc::new(Project::new(root, registry.clone()));
        Self::new(ctx, Origin::Untitled, Level::new("Untitled", Scene::new("Untitled"), project))
    }

    pub(crate) fn of_parts(
        ctx: &egui::Context,
        file: SceneFile,
        stage: Game,
        picture: Picture,
    ) -> Self {
        Self {
            id: TabId(unique_number()),
            project_key: ProjectKey::of(stage.level().project.root()),
            disk: Disk::new(ctx, file, stage.level().path.clone()),
            authored: Document::new(stage.level().clone()),
            stage,
            mode: Mode::Editing,
            last_recording: None,
            detached_schema: None,
            checker: Checker::default(),
            revision: picture.drawn.unwrap_or_else(Revision::fresh),
            picture,
            selection: Selection::new(),
            view: ViewState::default(),
            tiling: Tiling::default(),
            is_merging: false,
            has_unsaved_files: false,
            tuning: Tuning::default(),
            tuning_problem: None,
        }
    }

    /// Tells it from other tabs.
    pub fn id(&self) -> TabId {
        self.id
    }

    /// What Save writes.
    pub(crate) fn authored(&self) -> &Document {
        &self.authored
    }

    /// What edits go to: the run's fork while there is a run.
    pub(crate) fn document(&self) -> &Document {
        match &self.mode {
            Mode::Editing => &self.authored,
            Mode::Playing(run) => run.fork(),
            Mode::Attached(attached) => attached.fork(),
        }
    }

    /// The scene that edits go to, with its project. During play it is the one that is running, and
    /// has the tweaks.
    pub fn level(&self) -> &Level {
        self.run().map_or(self.document().level(), Run::shown_level)
    }

    /// Where the field at `path` of the world is authored, which during play may be in another file.
    pub fn address_of(&self, path: &FieldPath) -> Address {
        self.run().and_then(|run| run.address_of(path)).unwrap_or_else(|| path.clone().into())
    }

    pub(super) fn project_key(&self) -> &ProjectKey {
        &self.project_key
    }

    /// The place of its scene, if other files can refer to that.
    pub(super) fn own_file(&self) -> Option<ProjectPath> {
        self.authored.level().file()
    }

    /// How its scene differs from what is stored.
    pub(super) fn own_change(&self) -> Option<FileChange> {
        self.file().change(self.authored.level())
    }

    /// Has it belong to the folder that `change` gives its document.
    pub(super) fn change_folder(&mut self, change: impl FnOnce(&mut Document)) {
        self.change_authored(change);
        self.project_key = ProjectKey::of(self.authored.level().project.root());
    }

    /// The authored document, to change with no regard to the world. That follows when it
    /// [catches up](Self::catch_up), which a tab that does not show need not.
    pub(super) fn document_behind(&mut self) -> &mut Document {
        &mut self.authored
    }

    pub(super) fn catch_up(&mut self) {
        self.change_authored(|_| ());
    }

    /// What the viewport shows: the scene spawned, or the running game.
    pub fn world(&self) -> &World {
        self.mode.world(&self.stage)
    }

    /// The viewport's camera, as last drawn.
    pub fn screen(&self) -> Screen {
        self.view.screen
    }

    /// The panic that has stopped the game that the viewport shows.
    pub(crate) fn crash(&self) -> Option<&Crash> {
        self.run().map_or(&self.stage, Run::game).crash()
    }

    pub(crate) fn revision(&self) -> Revision {
        self.revision
    }

    /// What `levelsmith check` would report. It lags the edits by the time that a check takes.
    pub fn problems(&self) -> &[Problem] {
        self.checker.problems()
    }

    pub(crate) fn checking_since(&self) -> Option<f64> {
        self.checker.stale_since
    }

    pub(crate) fn is_checking(&self) -> bool {
        self.checker.is_running()
    }

    /// The selected entities that are in the world.
    pub fn selected(&self) -> impl Iterator<Item = (&EntityId, Entity)> {
        self.selection.iter().filter_map(|id| Some((id, self.world().entity(id)?)))
    }

    /// The selected entity, if there is exactly one.
    pub fn only_selected(&self) -> Option<(&EntityId, Entity)> {
        let mut selected = self.selected();
        selected.next().filter(|_| selected.next().is_none())
    }

    /// Its title in the strip of tabs.
    pub fn name(&self) -> String {
        let name = levelsmith_model::paths::file_name(&self.authored.level().path);
        if self.file().origin() == Origin::Sample { format!("{name} (sample)") } else { name }
    }

    /// Whether closing it would lose edits.
    pub fn is_unsaved(&self) -> bool {
        self.file().lacks(self.authored.level()) || self.has_unsaved_files
    }

    pub(crate) fn is_blank(&self) -> bool {
        let history = self.authored.history();
        let is_untouched = history.undo_label().is_none() && history.redo_label().is_none();
        self.file().origin() == Origin::Untitled
            && is_untouched
            && self.tiling.draft.is_none()
            && !self.is_live()
            && !self.is_saving()
    }

    pub(crate) fn apply(&mut self, transaction: Transaction) -> Result<(), EditError> {
        match &mut self.mode {
            Mode::Editing => self.change_authored(|document| document.apply(&transaction))?,
            Mode::Playing(run) => {
                self.revision = Revision::fresh();
                run.apply(&transaction)?;
            }
            Mode::Attached(attached) => return attached.apply(&transaction),
        }
        if let Some(ids) = transaction.selection {
            self.select(ids);
        }
        Ok(())
    }

    /// Changes the document that edits go to, and carries the difference into the world.
    pub(crate) fn change_document<R>(&mut self, change: impl FnOnce(&mut Document) -> R) -> R {
        match &mut self.mode {
            Mode::Editing => self.change_authored(change),
            Mode::Playing(run) => {
                self.revision = Revision::fresh();
                run.change_fork(change)
            }
            Mode::Attached(attached) => attached.change_fork(change),
        }
    }

    /// Changes the authored document, also while there is a run. The run takes the change over
    /// and keeps its own tweaks, except where both changed one field.
    pub(crate) fn change_authored<R>(&mut self, change: impl FnOnce(&mut Document) -> R) -> R {
        let result = change(&mut self.authored);
        if self.stage.level().is_same(self.authored.level()) {
            return result;
        }
        let before = self.stage.level().clone();
        let after = self.authored.level().clone();
        match &mut self.mode {
            Mode::Editing => {}
            Mode::Playing(run) => run.change_fork(|fork| fork.rebase(&before, &after)),
            Mode::Attached(attached) => attached.follow(&after),
        }
        self.stage.set_path(&after.path);
        self.stage.update(after);
        self.revision = Revision::fresh();
        result
    }

    /// Call this at the end of a frame in which no mouse button is down.
    pub(crate) fn end_gesture(&mut self) {
        if self.document().history().is_in_gesture() {
            self.change_document(Document::end_gesture);
        }
    }

    pub(crate) fn check(&mut self, ctx: &egui::Context) {
        if !self.authored.history().is_in_gesture() {
            self.checker.update(self.authored.level(), ctx);
        }
    }
}
