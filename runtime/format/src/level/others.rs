//! A level among the other scenes and prefabs of its project.

use std::sync::Arc;

use super::Level;
use crate::edit::{Edit, EditError};
use crate::problem::Problems;
use crate::project::{Contents, FileChange, ProjectPath};
use crate::scene::Scene;
use crate::value::{AssetId, AssetKind};

impl Level {
    /// The place of its file, if that is a scene or a prefab of its project.
    pub fn file(&self) -> Option<ProjectPath> {
        let is_level = |asset: AssetId| matches!(asset.kind, AssetKind::Scene | AssetKind::Prefab);
        self.project.path_in(&self.path).filter(|path| path.asset().is_some_and(is_level))
    }

    /// What other files call it.
    pub fn asset(&self) -> Option<AssetId> {
        self.file()?.asset()
    }

    /// The scene or the prefab `asset` of its project, which may be itself.
    ///
    /// # Errors
    /// It is missing, or is not a scene.
    pub fn at(&self, asset: &AssetId) -> Result<Self, Problems> {
        if self.asset().as_ref() == Some(asset) {
            return Ok(self.clone());
        }
        Self::named(&self.project, asset.kind, &asset.name)
    }

    /// Makes `edits` in another file, as an unsaved change of the project.
    pub(super) fn edit_other(&mut self, asset: &AssetId, edits: &[&Edit]) -> Result<(), EditError> {
        let project = &self.project;
        let makes_prefab = asset.kind == AssetKind::Prefab
            && matches!(edits.first(), Some(Edit::Add { .. }))
            && !project.has(asset.kind, &asset.name);
        let old = match makes_prefab {
            true => self.with_scene(Scene::new_prefab(&asset.name)),
            false => {
                self.at(asset).map_err(|problems| EditError::new(&problems.first().message))?
            }
        };
        let new = old.edited(edits.iter().copied())?.scene;
        if new == old.scene {
            return Ok(());
        }
        let no_place = || EditError::new(format!("`{}` cannot name a file", asset.name));
        let path = project.path_for(asset).ok_or_else(no_place)?;
        let before = project.path_of(asset).map(|_| Contents::Scene(old.scene));
        let mut unsaved = project.unsaved().clone();
        unsaved.push(path.clone(), FileChange { before, after: Some(Contents::Scene(new)) });
        // A built-in prefab that is back as it was needs no file.
        let is_idle = |it: &FileChange| it.before.is_none() && it.after == project.built_in(&path);
        if unsaved.get(&path).is_some_and(is_idle) {
            unsaved.remove(&path);
        }
        self.project = Arc::new(project.with_unsaved(unsaved));
        Ok(())
    }
}
