//! All the levels of a project in their places, and the edits that arrange and link them.

pub mod edits;
mod survey;

use std::sync::Arc;
use std::time::{Duration, Instant};

use indexmap::IndexMap;
use levelsmith_runtime::scene::Level;
use levelsmith_runtime::schema::{AssetId, AssetKind};
use levelsmith_runtime::{Rect, Vec2};
pub use survey::{EMPTY, Survey, Way, tile_bounds};

/// Places snap to this, so that the tiles of levels that touch line up.
pub const STEP: f32 = 16.0;

/// The levels of one version of a project, by name.
#[derive(Clone, Default)]
pub struct WorldMap {
    pub levels: IndexMap<String, Placed>,
    /// How many are yet to be looked at. Those show as they were, or not at all.
    pub pending: usize,
    /// What it is of.
    source: Option<Level>,
    /// Grows when a texture, a tileset or a prefab changes, which may change every picture.
    era: u64,
}

#[derive(Clone)]
pub struct Placed {
    pub survey: Arc<Survey>,
    /// Where its origin is.
    pub origin: Vec2,
    era: u64,
}

impl Placed {
    /// What it covers of the world.
    pub fn area(&self) -> Rect {
        let Rect { min, max } = self.survey.bounds;
        Rect { min: min + self.origin, max: max + self.origin }
    }
}

impl WorldMap {
    pub fn is_of(&self, level: &Level) -> bool {
        self.pending == 0 && self.source.as_ref().is_some_and(|source| source.is_same(level))
    }

    /// Whether it is of `level` but for edits to that scene itself.
    pub fn has_neighbours_of(&self, level: &Level) -> bool {
        let is_same = |source: &Level| {
            let changed = level.project.unsaved().since(source.project.unsaved());
            level.project.has_same_files(&source.project)
                && changed.paths().all(|it| Some(it) == level.file().as_ref())
        };
        self.pending == 0
            && self
                .source
                .as_ref()
                .is_some_and(|source| source.path == level.path && is_same(source))
    }

    /// Whether it is of the project that `level` is in, whatever has changed since.
    pub fn is_near(&self, level: &Level) -> bool {
        self.source.as_ref().is_some_and(|source| source.project.root() == level.project.root())
    }

    /// The map of the project as `level` has it. It stops looking at changed scenes after `patience`.
    pub fn updated(&self, level: &Level, patience: Duration) -> Self {
        /// For the pictures of all levels together.
        const MOST_PIXELS: f32 = 16e6;
        let deadline = Instant::now() + patience;
        let has_same_art = self.is_near(level)
            && self
                .source
                .iter()
                .flat_map(|it| level.project.changed_assets(&it.project))
                .all(|(kind, _)| kind == AssetKind::Scene);
        let era = self.era + u64::from(!has_same_art);
        let names = level.project.names(AssetKind::Scene);
        let side = (MOST_PIXELS / names.len().max(1) as f32).sqrt().clamp(48.0, 1024.0);
        let mut map = Self { source: Some(level.clone()), era, ..Self::default() };
        let mut has_looked = false;
        for name in names {
            let scene = level.at(&AssetId::new(AssetKind::Scene, &name));
            let old = self.levels.get(&name).filter(|_| self.is_near(level));
            let is_current = old.is_some_and(|old| old.era == era && old.survey.is_of(&scene));
            let is_late = has_looked && Instant::now() > deadline;
            map.pending += usize::from(!is_current && is_late);
            if is_current || is_late {
                map.levels.extend(old.map(|old| (name, old.clone())));
            } else {
                has_looked = true;
                let survey = Arc::new(Survey::of(scene, side));
                map.levels.insert(name, Placed { survey, origin: Vec2::ZERO, era });
            }
        }
        map.lay_out(Some(self).filter(|it| it.pending == 0 && it.is_near(level)));
        map
    }

    /// Levels with no place go into rows, and below any placed one that they would cover. One that
    /// is as large as it was `before` stays where it was.
    fn lay_out(&mut self, before: Option<&Self>) {
        const GAP: f32 = 6.0 * STEP;
        let mut taken = Vec::new();
        for level in self.levels.values_mut() {
            level.origin = level.survey.place.unwrap_or_default();
            taken.extend(level.survey.place.map(|_| level.area()));
        }
        let columns = (self.levels.len() as f32).sqrt().ceil().max(1.0) as usize;
        let sizes = self.levels.values().map(|level| level.survey.bounds.size());
        let slot = ((sizes.fold(Vec2::ZERO, Vec2::max) + GAP) / STEP).ceil() * STEP;
        let slots = (0..).map(|index: usize| {
            Vec2::new((index % columns) as f32, -((index / columns) as f32)) * slot
        });
        // One that is only touched stays.
        let is_free = |taken: &[Rect], level: &Placed| {
            let inside = Rect::centered(level.area().center(), level.area().size() - 2.0);
            taken.iter().all(|area| !area.intersects(inside))
        };
        let mut spare = slots.clone().skip(self.levels.len());
        let mut homeless = Vec::new();
        for ((name, level), slot) in
            self.levels.iter_mut().zip(slots).filter(|it| it.0.1.survey.place.is_none())
        {
            let old = before.and_then(|it| it.levels.get(name));
            let old = old.filter(|it| it.survey.bounds == level.survey.bounds);
            level.origin = old.map_or(Vec2::ZERO, |it| it.origin);
            if old.is_some() && is_free(&taken, level) {
                taken.push(level.area());
            } else {
                homeless.push((level, slot));
            }
        }
        for (level, own) in homeless {
            let Rect { min, max } = level.survey.bounds;
            for corner in std::iter::once(own).chain(spare.by_ref()) {
                level.origin = snapped(corner - Vec2::new(min.x, max.y));
                if is_free(&taken, level) {
                    break;
                }
            }
        }
    }

    pub fn bounds(&self) -> Option<Rect> {
        self.levels.values().map(Placed::area).reduce(Rect::union)
    }
}

pub fn snapped(point: Vec2) -> Vec2 {
    (point / STEP).round() * STEP + 0.0
}
