//! An expectation or a plot names an entity by its bare id, in whichever scene the run has reached.
//! That is taken to be the first one on the way that has such an entity.

use std::collections::{HashMap, HashSet, VecDeque};

use levelsmith_runtime::schema::{AssetId, AssetKind};

use super::{IndexedFile, Named};

/// The scenes and prefabs of a project, which lead to one another.
pub(super) struct Ways<'a>(HashMap<AssetId, &'a IndexedFile>);

impl<'a> Ways<'a> {
    pub fn of(files: &'a [IndexedFile]) -> Self {
        let levels = files.iter().filter(|file| file.contents.scene().is_some());
        Self(levels.filter_map(|file| Some((file.asset()?, file))).collect())
    }

    /// The entities that `file` seeks where they are not, each with the scene that has it.
    pub fn found_beyond(&self, file: &IndexedFile) -> HashMap<Named, AssetId> {
        let targets: HashSet<_> = file.mentions.iter().flatten().map(|it| &it.target).collect();
        let find = |target: &Named| {
            let Named::Entity(start, id) = target else { return None };
            let scene = self.nearest_with(start, id).filter(|scene| *scene != start)?;
            Some((target.clone(), scene.clone()))
        };
        targets.into_iter().filter_map(find).collect()
    }

    fn nearest_with<'b>(&'b self, start: &'b AssetId, id: &str) -> Option<&'b AssetId> {
        let mut seen = HashSet::from([start]);
        let mut waiting = VecDeque::from([start]);
        while let Some(asset) = waiting.pop_front() {
            let Some(file) = self.0.get(asset) else { continue };
            let is_played = asset.kind == AssetKind::Scene || asset == start;
            if is_played && file.contents.scene()?.listed_for(id).is_some() {
                return Some(asset);
            }
            // A prefab may hold the exit.
            let named = file.named_assets().filter(|next| self.0.contains_key(*next));
            waiting.extend(named.filter(|next| seen.insert(*next)));
        }
        None
    }
}
