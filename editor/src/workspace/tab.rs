//! One open scene.

use std::cell::RefCell;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use indexmap::IndexSet;
use levelsmith_player::EguiBackend;
use levelsmith_runtime::internal::project::Project;
use levelsmith_runtime::internal::replay::Recording;
use levelsmith_runtime::internal::scene::{EditError, Scene};
use levelsmith_runtime::render::{NodeSet, RenderSystem};
use levelsmith_runtime::scene::Level;
use levelsmith_runtime::schema::EntityId;
use levelsmith_runtime::sim::{Entity, Game, World};
use levelsmith_runtime::{Problem, Rect};

use super::checker::Checker;
use super::tiling::Tiling;
use crate::attach::Attachment;
use crate::document::{DiskChange, Document, Origin, SaveError, SceneFile, Transaction};
use crate::play::{Run, Tweak, tweaks_between};
use crate::viewport::{Markers, ViewState};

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

fn unique_number() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

pub fn is_same_level(a: &Level, b: &Level) -> bool {
    a.is_same(b)
}

pub struct Tab {
    id: TabId,
    file: SceneFile,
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
    drawn: Option<Revision>,
    render_system: RenderSystem,
    backend: EguiBackend,
    markers: RefCell<Markers>,
    pub selection: Selection,
    pub view: ViewState,
    pub tiling: Tiling,
    /// Whether the user is yet to settle the conflicts of a merge into it.
    pub is_merging: bool,
}

impl Tab {
    pub fn new(ctx: &egui::Context, origin: Origin, level: Level) -> Self {
        let (ctx, mut stage) = (ctx.clone(), Game::new(level.clone()));
        // For the profiler. Each run starts as a clone of this.
        stage.world_mut().time_systems();
        Self {
            id: TabId(unique_number()),
            file: SceneFile::new(origin, &level, move || ctx.request_repaint()),
            stage,
            authored: Document::new(level),
            run: None,
            last_recording: None,
            attached: None,
            checker: Checker::default(),
            revision: Revision(unique_number()),
            drawn: None,
            render_system: RenderSystem::default(),
            backend: EguiBackend::default(),
            markers: RefCell::default(),
            selection: Selection::new(),
            view: ViewState::default(),
            tiling: Tiling::default(),
            is_merging: false,
        }
    }

    pub fn id(&self) -> TabId {
        self.id
    }

    pub fn file(&self) -> &SceneFile {
        &self.file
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

    pub fn revision(&self) -> Revision {
        self.revision
    }

    pub fn run(&self) -> Option<&Run> {
        self.run.as_ref()
    }

    pub fn run_mut(&mut self) -> Option<&mut Run> {
        let run = self.run.as_mut()?;
        self.revision = Revision(unique_number());
        Some(run)
    }

    pub fn attachment(&self) -> Option<&Attachment> {
        self.attached.as_ref()
    }

    pub fn attachment_mut(&mut self) -> Option<&mut Attachment> {
        self.attached.as_mut()
    }

    pub fn attach(&mut self, attachment: Attachment) {
        (self.attached, self.revision) = (Some(attachment), Revision(unique_number()));
    }

    pub fn poll_game(&mut self) {
        if self.attached.as_mut().is_some_and(Attachment::poll) {
            self.revision = Revision(unique_number());
        }
    }

    /// Whether the world is that of a running game, here or in another process.
    pub fn is_live(&self) -> bool {
        self.run.is_some() || self.attached.is_some()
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
        let path = &self.authored.level().path;
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
        if self.file.origin() == Origin::Sample {
            format!("{name} (sample)")
        } else {
            name.into_owned()
        }
    }

    pub fn is_unsaved(&self) -> bool {
        let has_prefab_edits = |document: &Document| !document.unsaved_prefabs().is_empty();
        self.file.lacks(self.authored.level())
            || has_prefab_edits(&self.authored)
            || has_prefab_edits(self.document())
    }

    pub fn is_blank(&self) -> bool {
        let history = self.authored.history();
        let is_untouched = history.undo_label().is_none() && history.redo_label().is_none();
        self.file.origin() == Origin::Untitled && is_untouched && !self.is_live()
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
        if is_same_level(&before, &after) {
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
        self.revision = Revision(unique_number());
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

    pub fn play(&mut self) -> &mut Run {
        self.end_gesture();
        self.revision = Revision(unique_number());
        self.run.get_or_insert_with(|| Run::start(&self.stage))
    }

    /// Starts a run that plays `recording`.
    pub fn replay(&mut self, recording: Recording) -> Result<(), levelsmith_runtime::Problems> {
        let script = recording.script(self.stage.level().clone())?;
        let run = self.run.insert(Run::of(&self.stage, script, recording.ticks));
        (run.expectations, self.revision) = (recording.expectations, Revision(unique_number()));
        Ok(())
    }

    pub fn last_recording(&self) -> Option<&Recording> {
        self.last_recording.as_ref()
    }

    pub fn tweaks(&self) -> Vec<Tweak> {
        if let Some(attached) = &self.attached {
            return attached.tweaks();
        }
        tweaks_between(self.authored.level(), self.level())
    }

    /// Goes back to the level as authored, and gives the run's tweaks.
    pub fn stop(&mut self) -> Vec<Tweak> {
        // An edit to a prefab is made on purpose, so it stays without a question.
        if let Some(changes) = self.run.as_ref().map(|run| run.fork().unsaved_prefabs()) {
            self.authored.adopt_prefab_changes("Edit prefabs while playing", &changes);
        }
        let tweaks = self.tweaks();
        self.last_recording = self.run.as_ref().map(Run::inputs).or(self.last_recording.take());
        self.attached = None;
        (self.run, self.revision) = (None, Revision(unique_number()));
        self.change_authored(|_| ());
        tweaks
    }

    pub fn poll_files(&mut self) -> DiskChange {
        self.file.poll(self.authored.level())
    }

    /// Notes that the scene stands in for a file that could not be read.
    pub fn standing_in(mut self) -> Self {
        self.file.mark_unread();
        self
    }

    pub fn accept_errors_once(&mut self) {
        self.file.accept_errors_once();
    }

    pub fn read_files(&mut self) -> DiskChange {
        self.file.read(self.authored.level())
    }

    pub fn save(&mut self) -> Result<(), SaveError> {
        self.file.save(self.authored.level())
    }

    /// Saves to `path`, which lies in `project`, and stays there.
    pub fn save_as(&mut self, path: &Path, project: Arc<Project>) -> std::io::Result<()> {
        self.file.save_as(&self.authored.level().scene, path)?;
        self.change_authored(|document| {
            document.set_path(path.to_owned());
            document.set_project(project);
        });
        Ok(())
    }

    /// Up to `most` of the entities without a sprite whose place or box meets `area`.
    pub fn markers(&self, area: Rect, most: usize) -> Vec<Entity> {
        let mut found: Vec<_> =
            self.markers.borrow_mut().near(self.world(), area).take(most).collect();
        found.sort_unstable();
        found
    }

    /// The world as last drawn.
    pub fn nodes(&self) -> &NodeSet {
        self.backend.nodes()
    }

    /// Draws the HUD of the run, if there is one, over the world as last drawn.
    pub fn paint_hud(&mut self, painter: &egui::Painter) {
        if let Some(run) = &self.run {
            levelsmith_player::paint_hud(painter, &self.view.screen, run.game(), &mut self.backend);
        }
    }

    /// The backend, brought up to date with the world.
    pub fn backend(&mut self) -> &mut EguiBackend {
        if self.drawn.replace(self.revision) != Some(self.revision) {
            let game = self.run.as_ref().map_or(&self.stage, Run::game);
            let world = self.attached.as_ref().map_or(game.world(), Attachment::world);
            self.render_system.update(world, &mut self.backend);
        }
        &mut self.backend
    }
}
