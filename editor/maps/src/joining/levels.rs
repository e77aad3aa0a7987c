//! Finds the scene of a level in the project, and its place in the world view.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use levelsmith_model::paths::file_name;
use levelsmith_model::world::{STEP, snapped, tile_bounds};
use levelsmith_model::writing::checksum;
use levelsmith_runtime::basics::WorldPlace;
use levelsmith_runtime::project::Project;
use levelsmith_runtime::scene::{Edit, Level, Scene};
use levelsmith_runtime::schema::{AssetId, AssetKind, EntityId, Record};
use levelsmith_runtime::sim::Game;
use levelsmith_runtime::{Problems, Rect, Vec2};

use super::ledger::{Entry, Ledger};
use super::{Joining, source_of};
use crate::names::slug;
use crate::paths;
use crate::reading::element::file_error;
use crate::source::{Map, Source};
use crate::write::{Floor, floors, is_placing};

/// The scene that a level goes into.
pub(super) struct Home {
    pub name: String,
    entry: Entry,
    /// What an earlier import gave, if the scene is there.
    base: Option<String>,
}

impl Joining<'_> {
    pub(super) fn home_of(&mut self, file: &Path, map: &Map) -> Result<Home, Problems> {
        let source = source_of(self.project, file, map);
        let called = if map.id.is_empty() { &map.name } else { &map.id }.clone();
        let is_it = |it: &&Entry| {
            it.asset.ends_with(".scene") && it.called == called && it.sources.contains(&source)
        };
        let earlier = self.earlier.assets.iter().find(is_it).cloned();
        let entry = Entry { called, sources: [source].into(), ..Entry::default() };
        let mut found = None;
        if let Some(earlier) = earlier {
            let base = paths::text(self.project, &Ledger::base_file(&earlier.checksum))?;
            let scene =
                self.asset_of(&earlier, AssetKind::Scene).or_else(|| self.renamed(base.as_ref()?));
            found = scene
                .filter(|it| !self.settled.contains(it))
                .map(|scene| (scene, earlier.checksum));
        }
        let home = match found {
            Some((scene, base)) => {
                Home { base: Some(self.base(&base, &scene)?), name: scene.name.to_string(), entry }
            }
            None => Home { name: self.new_scene_name(map), entry, base: None },
        };
        self.settled.insert(AssetId::new(AssetKind::Scene, &home.name));
        Ok(home)
    }

    /// Maps of one name are told apart by their folders.
    fn new_scene_name(&mut self, map: &Map) -> String {
        let asset = AssetId::new(AssetKind::Scene, &map.scene);
        let is_taken = self.settled.contains(&asset) || self.project.path_of(&asset).is_some();
        let folder = map
            .file
            .parent()
            .map(file_name)
            .filter(|it| is_taken && map.id.is_empty() && !it.is_empty());
        let wish = folder
            .map_or_else(|| map.scene.clone(), |it| slug(&format!("{it}-{}", map.scene), "level"));
        self.free_name(&map.file, AssetKind::Scene, &wish)
    }

    /// The scene that was imported as `base` and has got another name since: of those that no import
    /// knows, the one that has most of its entities as they were.
    fn renamed(&self, base: &str) -> Option<AssetId> {
        let base = Scene::parse(base.to_owned(), "".as_ref()).ok()?;
        let project = self.project.detached();
        let likeness = |name: String| {
            let asset = AssetId::new(AssetKind::Scene, &name);
            let is_known = self.earlier.assets.iter().any(|it| it.asset == asset.to_string());
            let (_, scene) = project.scene(AssetKind::Scene, &name).ok().filter(|_| !is_known)?;
            let changed = base.changed_ids(&scene);
            let has_all_ids =
                10 * base.ids().filter(|id| scene.contains(id)).count() > 7 * base.ids().count();
            let same = base.ids().filter(|id| !changed.contains(id)).count();
            (has_all_ids && same > 0).then_some((same, asset))
        };
        project
            .own_names(AssetKind::Scene)
            .into_iter()
            .filter_map(likeness)
            .max()
            .map(|(_, asset)| asset)
    }

    pub(super) fn add_level(
        &mut self,
        map: &Map,
        home: Home,
        mut new: String,
    ) -> Result<(), Problems> {
        let asset = AssetId::new(AssetKind::Scene, &home.name);
        let text = match &home.base {
            Some(base) => {
                if map.place.is_none() {
                    new = self.with_place_of(base, new, &map.file)?;
                }
                let (_, ours) = self.project.text(asset.kind, &asset.name)?;
                self.merged(&map.file, &asset.to_string(), [base, &ours, &new])?
            }
            None => new.clone(),
        };
        self.put_asset(&asset, text.into_bytes().into())?;
        let checksum = checksum(new.as_bytes());
        self.put(&Ledger::base_file(&checksum), new)?;
        self.ledger.note(Entry { asset: asset.to_string(), checksum, ..home.entry });
        Ok(())
    }

    /// A map that came with its world, and now comes alone, keeps its place and its exits.
    fn with_place_of(&self, base: &str, new: String, file: &Path) -> Result<String, Problems> {
        let base = Level::new(file, Scene::parse(base.to_owned(), file)?, self.project.clone());
        let level = Level::new(file, Scene::parse(new, file)?, self.project.clone());
        let placing = base.scene.ids().filter(|id| is_placing(id) && !level.scene.contains(id));
        let add = |id: &EntityId| {
            Some(Edit::Add { id: id.clone(), body: base.entity_text(id, |_| None)?, before: None })
        };
        let edits: Vec<_> = placing.filter_map(add).collect();
        Ok(level.edited(&edits).map_err(|error| file_error(file, error.to_string()))?.scene.text())
    }

    /// How far each floor of `source` has to move in the world view, to lie beside all that is there.
    pub fn shifts(&mut self, file: &Path, source: &Source) -> HashMap<Floor, Vec2> {
        const GAP: f32 = 16.0 * STEP;
        let mut shifts = HashMap::new();
        for (floor, area) in floors(source) {
            let key = format!(
                "{} {} {}",
                paths::way(self.project.storage().root(), file),
                floor.0,
                floor.1
            );
            let taken =
                *self.taken.get_or_insert_with(|| placed_area(&Arc::new(self.project.detached())));
            let beside = |taken: Rect| {
                snapped(Vec2::new(taken.max.x + GAP - area.min.x, taken.max.y - area.max.y))
            };
            let shift = *self
                .ledger
                .shifts
                .entry(key)
                .or_insert_with(|| taken.map_or(Vec2::ZERO, beside).into());
            let shift = Vec2::from(shift);
            let moved = Rect { min: area.min + shift, max: area.max + shift };
            self.taken = Some(Some(taken.map_or(moved, |taken| taken.union(moved))));
            shifts.insert(floor, shift);
        }
        shifts
    }
}

/// What the levels that have a place cover of the world view.
fn placed_area(project: &Arc<Project>) -> Option<Rect> {
    let area = |name: String| {
        project
            .text(AssetKind::Scene, &name)
            .ok()
            .filter(|(_, text)| text.contains(WorldPlace::NAME))?;
        let game = Game::new(project.level(AssetKind::Scene, &name).ok()?);
        let origin = game.world().query::<&WorldPlace>().iter().next()?.position;
        let Rect { min, max } = tile_bounds(game.world()).unwrap_or_default();
        Some(Rect { min: min + origin, max: max + origin })
    };
    project.own_names(AssetKind::Scene).into_iter().filter_map(area).reduce(Rect::union)
}
