//! A level, and the world that was spawned from it.

use std::any::Any;
use std::path::Path;
use std::sync::Arc;

use super::course::AfterTick;
use super::travel::Past;
use super::{Attachment, KitItem, World};
use crate::basics::Input;
use crate::crash::{Crash, contain};
use crate::files::is_same_file;
use crate::problem::{Problem, Problems};
use crate::project::Project;
use crate::scene::{FieldPath, Level};
use crate::schema::{AssetKind, Value};

/// A level being played. A clone is a snapshot: it goes on exactly as the original would.
///
/// Plug-ins take it to [another scene](Self::enter) or [restart](Self::restart) the one that is
/// running. The tick, the random numbers and the [metrics](World::metrics) count on through both.
#[derive(Clone)]
pub struct Game {
    pub(super) level: Level,
    pub(super) world: World,
    pub(crate) link: Attachment,
    /// The last version of each level that it was handed. These count in place of their files.
    handed: Vec<Level>,
    /// What plug-ins [keep](Self::keep), one of each type.
    kept: Vec<Arc<dyn Any + Send + Sync>>,
    pub(super) stage: Stage,
    pub(super) past: Past,
    /// Whether a system's panic stops the game alone, and not the thread.
    is_guarded: bool,
    crash: Option<Crash>,
    /// What the check of the running level found, if it was checked.
    pub(super) found: Arc<[Problem]>,
}

/// How far a run has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stage {
    /// How often it has gone on to another scene.
    pub scenes: u32,
    /// How often the running scene has begun again since then.
    pub restarts: u32,
}

impl Game {
    /// Reads and spawns the scene at `path`. Its warnings are logged, and are among the [`problems`](Self::problems).
    ///
    /// # Errors
    /// The scene has errors.
    #[cfg(feature = "fs")]
    pub fn load(
        path: impl AsRef<Path>,
        registry: impl Into<Arc<crate::schema::Registry>>,
    ) -> Result<Self, Problems> {
        let (game, problems) = Self::checked(Level::open(path, registry)?);
        Problems::refuse_errors(problems)?.iter().for_each(|warning| log::warn!("{warning}"));
        Ok(game)
    }

    /// Spawns `level`. Bad values give way to defaults.
    pub fn new(level: Level) -> Self {
        Self::of(level.spawn(), level)
    }

    fn of(world: World, level: Level) -> Self {
        Self {
            world,
            handed: vec![level.clone()],
            level,
            link: Attachment::default(),
            kept: Vec::new(),
            stage: Stage::default(),
            past: Past::default(),
            is_guarded: false,
            crash: None,
            found: Arc::default(),
        }
    }

    /// Like [`new`](Self::new), for a program that has to outlive a system's panic. After one,
    /// [`crash`](Self::crash) tells of it, and ticks pass with nothing happening.
    pub fn guarded(level: Level) -> Self {
        let mut game = Self { is_guarded: true, ..Self::of(level.spawn_unposed(), level) };
        game.guard(|game| game.world.pose());
        game
    }

    /// The panic that has stopped a [`guarded`](Self::guarded) game.
    pub fn crash(&self) -> Option<&Crash> {
        self.crash.as_ref()
    }

    fn guard(&mut self, work: impl FnOnce(&mut Self)) {
        if !self.is_guarded {
            work(self);
        } else if let Err(crash) = contain(|| work(self)) {
            let crash = self.world.blame(crash);
            self.crash.get_or_insert(crash);
        }
    }

    /// Spawns `level`, and gives all that [`Level::check`] would.
    pub fn checked(level: Level) -> (Self, Vec<Problem>) {
        let (world, problems) = level.spawn_checked();
        (Self { found: problems.as_slice().into(), ..Self::of(world, level) }, problems)
    }

    /// What was found when the running level was loaded, entered or reloaded, and what was wrong
    /// with each prefab that the game has tried to spawn since.
    pub fn problems(&self) -> Vec<Problem> {
        let spawning =
            self.level.project.reported().into_iter().filter(|it| !self.found.contains(it));
        self.found.iter().cloned().chain(spawning).collect()
    }

    /// The level that is running, as authored.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// How far it has come.
    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// The live entities.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The live entities, to change.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// Whether tools can attach to it. They are answered only while [`step`](Self::step) is called.
    pub fn allows_attach(&self) -> bool {
        self.link.is_open()
    }

    /// Runs one tick, with `input` driving the [controlled](crate::schema::Registry::controlled) entities. With
    /// none they keep the input they have.
    pub fn step(&mut self, input: Option<&Input>) {
        Attachment::around(self, |game| match game.crash {
            None => game.guard(|game| game.run_tick(input)),
            Some(_) => game.world.pass_tick(),
        });
    }

    /// Hands the controlled entity a kit, in place of its own.
    pub(crate) fn equip(&mut self, items: &[KitItem]) {
        self.guard(|game| super::kit::hand_over(game, items));
    }

    /// Writes one field of the world.
    pub(crate) fn assign(&mut self, path: &FieldPath, value: Value) {
        // An entity that is gone by this tick has nothing to write to.
        self.guard(|game| _ = game.world.assign(path, value));
    }

    fn run_tick(&mut self, input: Option<&Input>) {
        self.take_checkpoint();
        if let Some(input) = input {
            self.world.control(input);
        }
        self.world.step();
        let project = self.level.project.clone();
        for AfterTick(act) in project.registry().hooks() {
            act(self);
        }
        self.take_checkpoint();
        self.world.note_win();
    }

    /// Takes over a new version of a level. Only what differs reaches the world, so a running
    /// game keeps its positions, health and cooldowns.
    ///
    /// Levels are told apart by their paths. One that is not running is kept for when the game enters
    /// it. Its project acts at once, with its prefabs, its textures and its version of the running
    /// scene. The running level's text under a new path is that level, saved elsewhere.
    pub fn update(&mut self, mut level: Level) {
        let earlier = self.handed.iter().position(|it| is_same_file(&it.path, &level.path));
        let is_running = is_same_file(&level.path, &self.level.path)
            || earlier.is_none() && level.scene == self.level.scene;
        match earlier {
            Some(index) => self.handed[index] = level.clone(),
            None => self.handed.push(level.clone()),
        }
        if !is_running {
            let running = Level { project: level.project, ..self.level.clone() };
            // If its file has gone or is broken, it goes on as it was.
            level = self.level_in(&running.project, &running.path).unwrap_or(running);
        }
        let old = std::mem::replace(&mut self.level, level.clone());
        // Before the first tick only posing can have panicked, and the edit may be the cure.
        let was_unposed = self.world.tick() == 0 && self.crash.take().is_some();
        self.guard(|game| {
            game.world.patch(&old, &level);
            if was_unposed {
                game.world.pose();
            }
            if game.world.tick() > 0 {
                game.follow_origins();
            }
        });
    }

    /// Takes over another version of its project, whose unsaved scenes count from now on.
    #[cfg(feature = "attach")]
    pub(super) fn update_project(&mut self, project: Arc<Project>) {
        let changed = project.unsaved().since(self.level.project.unsaved());
        self.handed.retain(|level| level.file().is_none_or(|file| changed.get(&file).is_none()));
        self.update(Level { project, ..self.level.clone() });
    }

    /// Notes that the running level's file is at `path` now.
    pub fn set_path(&mut self, path: &Path) {
        self.handed.retain(|level| level.path != self.level.path && level.path != path);
        self.level.path = path.to_owned();
        self.world.scene = self.level.asset().map(|asset| asset.name).unwrap_or_default();
        self.handed.push(self.level.clone());
    }

    /// Becomes `snapshot`. Tools that are attached stay so.
    pub fn go_back_to(&mut self, snapshot: Self) {
        *self = Self { link: std::mem::take(&mut self.link), ..snapshot };
    }

    /// The scene at `path`, as the game would enter it.
    pub(super) fn level_at(&self, path: &Path) -> Option<Level> {
        self.level_in(&self.level.project, path)
    }

    fn level_in(&self, project: &Arc<Project>, path: &Path) -> Option<Level> {
        self.handed_in(project, path).or_else(|| {
            let asset = project.path_in(path)?.asset()?;
            project.level(asset.kind, &asset.name).ok()
        })
    }

    fn handed_in(&self, project: &Arc<Project>, path: &Path) -> Option<Level> {
        let handed = self.handed.iter().find(|level| is_same_file(&level.path, path))?;
        Some(Level { project: project.clone(), ..handed.clone() })
    }

    /// Keeps `value` for the rest of the run, in place of any other `T`. Snapshots share it, and
    /// the state hash leaves it out: it suits what is written once, such as what a scene was
    /// entered with.
    pub fn keep<T: Any + Send + Sync>(&mut self, value: T) {
        self.kept.retain(|kept| !kept.is::<T>());
        self.kept.push(Arc::new(value));
    }

    /// The `T` that was [kept](Self::keep) last.
    pub fn kept<T: Any + Send + Sync>(&self) -> Option<Arc<T>> {
        self.kept.iter().find_map(|kept| kept.clone().downcast().ok())
    }

    /// Like [`kept`](Self::kept), and keeps it no longer.
    pub(crate) fn take_kept<T: Any + Send + Sync>(&mut self) -> Option<Arc<T>> {
        let index = self.kept.iter().position(|kept| kept.is::<T>())?;
        self.kept.swap_remove(index).downcast().ok()
    }

    pub(super) fn destination(&self, name: &str) -> Result<(Level, World, Vec<Problem>), Problems> {
        let project = &self.level.project;
        let file = project.file(AssetKind::Scene, name);
        if let Some(level) = file.and_then(|file| self.handed_in(project, &file)) {
            return Ok((level.clone(), level.spawn(), Vec::new()));
        }
        let level = project.level(AssetKind::Scene, name)?;
        let (world, problems) = level.spawn_checked();
        Problems::refuse_errors(problems).map(|warnings| (level, world, warnings))
    }
}
