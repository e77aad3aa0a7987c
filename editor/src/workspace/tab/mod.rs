//! One open scene.

mod checker;
mod disk;
mod picture;
mod playing;
mod tiling;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use checker::Checker;
use disk::Disk;
pub use disk::{Destination, SaveReport};
use indexmap::IndexSet;
use levelsmith_runtime::Problem;
use levelsmith_runtime::crash::Crash;
use levelsmith_runtime::project::Project;
use levelsmith_runtime::replay::Recording;
use levelsmith_runtime::scene::{EditError, Level, Scene};
use levelsmith_runtime::schema::{EntityId, Registry};
use levelsmith_runtime::sim::{Entity, Game, World};
pub use picture::Picture;
pub use tiling::Target;
use tiling::Tiling;

use crate::attach::Attachment;
use crate::document::{Document, Origin, SceneFile, Transaction};
use crate::play::Run;
use crate::viewport::ViewState;

/// In the order of selecting. It may name entities that are not in the world right now.
pub type Selection = IndexSet<EntityId>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TabId(u64);

impl TabId {
    /// Later tabs have higher ones.
    pub fn number(self) -> u64 {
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

pub struct Tab {
    id: TabId,
    disk: Disk,
    authored: Document,
    /// The authored level, spawned and posed. It never ticks.
    stage: Game,
    run: Option<Run>,
    /// The inputs of the run that was stopped last.
    last_recording: Option<Recording>,
    /// A game in another process. It takes the place of a run.
    attached: Option<Attachment>,
    checker: Checker,
    revision: Revision,
    picture: Picture,
    pub selection: Selection,
    pub view: ViewState,
    pub tiling: Tiling,
    /// Whether the user is yet to settle the conflicts of a merge into it.
    pub is_merging: bool,
}

impl Tab {
    pub fn new(ctx: &egui::Context, origin: Origin, level: Level) -> Self {
        Self::of_parts(ctx, SceneFile::new(origin, &level), stage_of(level), Picture::default())
    }

    /// An empty scene in the project at `root`.
    pub fn untitled(ctx: &egui::Context, root: Option<PathBuf>, registry: &Arc<Registry>) -> Self {
        let project = Arc::new(Project::new(root, registry.clone()));
        Self::new(ctx, Origin::Untitled, Level::new("Untitled", Scene::new("Untitled"), project))
    }

    pub fn of_parts(ctx: &egui::Context, file: SceneFile, stage: Game, picture: Picture) -> Self {
        Self {
            id: TabId(unique_number()),
            disk: Disk::new(ctx, file),
            authored: Document::new(stage.level().clone()),
            stage,
            run: None,
            last_recording: None,
            attached: None,
            checker: Checker::default(),
            revision: picture.drawn.unwrap_or_else(Revision::fresh),
            picture,
            selection: Selection::new(),
            view: ViewState::default(),
            tiling: Tiling::default(),
            is_merging: false,
        }
    }

    pub fn id(&self) -> TabId {
        self.id
    }

    /// What Save writes.
    pub fn authored(&self) -> &Document {
        &self.authored
    }

    /// What edits go to: the run's fork while there is a run.
    pub fn document(&self) -> &Document {
        if let Some(attached) = &self.attached {
            return attached.fork();
        }
        self.run.as_ref().map_or(&self.authored, Run::fork)
    }

    pub fn level(&self) -> &Level {
        self.document().level()
    }

    /// What the viewport shows.
    pub fn world(&self) -> &World {
        if let Some(attached) = &self.attached {
            return attached.world();
        }
        self.run.as_ref().map_or(&self.stage, Run::game).world()
    }

    /// The panic that has stopped the game that the viewport shows.
    pub fn crash(&self) -> Option<&Crash> {
        self.run.as_ref().map_or(&self.stage, Run::game).crash()
    }

    pub fn revision(&self) -> Revision {
        self.revision
    }

    pub fn problems(&self) -> &[Problem] {
        self.checker.problems()
    }

    pub fn is_checking(&self) -> bool {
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

    pub fn name(&self) -> String {
        let name = crate::paths::file_name(&self.authored.level().path);
        if self.file().origin() == Origin::Sample { format!("{name} (sample)") } else { name }
    }

    pub fn is_unsaved(&self) -> bool {
        let has_prefab_edits = |document: &Document| !document.unsaved_prefabs().is_empty();
        self.file().lacks(self.authored.level())
            || has_prefab_edits(&self.authored)
            || has_prefab_edits(self.document())
    }

    pub fn is_blank(&self) -> bool {
        let history = self.authored.history();
        let is_untouched = history.undo_label().is_none() && history.redo_label().is_none();
        self.file().origin() == Origin::Untitled
            && is_untouched
            && !self.is_live()
            && !self.is_saving()
    }

    pub fn apply(&mut self, transaction: Transaction) -> Result<(), EditError> {
        if let Some(attached) = &mut self.attached {
            return attached.apply(&transaction);
        }
        match self.run_mut() {
            Some(run) => run.apply(&transaction)?,
            None => self.change_authored(|document| document.apply(&transaction))?,
        }
        if let Some(ids) = transaction.selection {
            self.selection = ids.into_iter().collect();
        }
        Ok(())
    }

    /// Changes the document that edits go to, and carries the difference into the world.
    pub fn change_document<R>(&mut self, change: impl FnOnce(&mut Document) -> R) -> R {
        if let Some(attached) = &mut self.attached {
            return attached.change_fork(change);
        }
        match self.run_mut() {
            Some(run) => run.change_fork(change),
            None => self.change_authored(change),
        }
    }

    /// Changes the authored document, also while there is a run. The run takes the change over
    /// and keeps its own tweaks, except where both changed one field.
    pub fn change_authored<R>(&mut self, change: impl FnOnce(&mut Document) -> R) -> R {
        let result = change(&mut self.authored);
        let (before, after) = (self.stage.level().clone(), self.authored.level().clone());
        if before.is_same(&after) {
            return result;
        }
        if let Some(run) = &mut self.run {
            run.change_fork(|fork| {
                fork.set_project(after.project.clone());
                fork.set_path(after.path.clone());
                let merged = Scene::merge(
                    &before.scene,
                    &after.scene,
                    &fork.level().scene,
                    after.registry(),
                );
                fork.replace("Reload", merged.scene());
            });
        }
        self.attached.iter_mut().for_each(|attached| attached.follow(&after));
        self.stage.update(after);
        self.revision = Revision::fresh();
        result
    }

    /// Call this at the end of a frame in which no mouse button is down.
    pub fn end_gesture(&mut self) {
        if self.document().history().is_in_gesture() {
            self.change_document(Document::end_gesture);
        }
    }

    pub fn check(&mut self, ctx: &egui::Context) {
        if !self.authored.history().is_in_gesture() {
            self.checker.update(self.authored.level(), ctx);
        }
    }
}
