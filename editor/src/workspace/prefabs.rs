//! Opening a prefab, which may have no file yet.

use levelsmith_model::document::Origin;
use levelsmith_runtime::schema::{AssetId, AssetKind, PrefabName};

use super::{Outcome, Tab, Workspace, sample};

impl Workspace {
    /// Shows the prefab `name` of the project in front in a tab of its own.
    pub(crate) fn open_prefab(&mut self, name: &PrefabName) -> Outcome {
        self.share();
        let key = self.tab().project_key().clone();
        let level = self.tab().authored().level().clone();
        let asset = AssetId::spelt(AssetKind::Prefab, name);
        let missing = || format!("There is no prefab {name}");
        let path = level.project.path_for(&asset).ok_or_else(missing)?;
        if let Some(id) = self.tab_at(&key, &path) {
            self.activate(id);
            return Ok(());
        }
        let file = level.project.locate(&path);
        if level.project.root().is_some() && level.project.path_of(&asset).is_some() {
            self.open_scene(&file, Vec::new());
            return Ok(());
        }
        let mut prefab = level.at(&asset).map_err(|_| missing())?;
        let origin = match level.project.root() {
            None => Origin::Untitled,
            Some(_) if sample::contains(&self.environment.home, &file) => Origin::Sample,
            Some(_) => Origin::File,
        };
        prefab.path = file;
        self.add_tab(Tab::new(&self.ctx, origin, prefab));
        self.inform(format!("The prefab {name} has no file in the project yet. Save makes one."));
        Ok(())
    }
}
