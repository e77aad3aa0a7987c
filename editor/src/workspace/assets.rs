//! Importing and renaming assets, with the open scenes kept in step.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use levelsmith_model::document::{Transaction, placing};
use levelsmith_model::library;
use levelsmith_model::library::tilesets;
use levelsmith_runtime::Vec2;
use levelsmith_runtime::project::{AssetRename, Project};
use levelsmith_runtime::scene::Edit;
use levelsmith_runtime::schema::AssetKind;
use levelsmith_runtime::tiles::TileLayer;

use super::{Outcome, Tab, Workspace, sample};
use crate::ui::counted;

impl Workspace {
    /// An untitled scene gets a folder of ours, from which Save as takes its assets along.
    pub(super) fn provide_folder(&mut self) -> Outcome {
        if self.tab().level().project.root().is_none() {
            let folder = sample::scratch_folder(&self.environment.home);
            std::fs::create_dir_all(&folder)
                .map_err(|error| format!("Cannot make {}: {error}", folder.display()))?;
            let project = Arc::new(Project::new(Some(folder), self.registry.clone()));
            self.tab_mut().change_authored(|document| document.set_project(project));
        }
        Ok(())
    }

    /// Has each open scene of this project read the asset again, without waiting for the watcher.
    pub(crate) fn reread_asset(&mut self, kind: AssetKind, name: &str) {
        for tab in self.tabs_of_project() {
            let project = Arc::new(tab.level().project.pinning(kind, name, None));
            tab.change_authored(|document| document.set_project(project));
        }
    }

    /// Has the tilesets of the scene's layers write down how their tiles are numbered.
    pub(crate) fn learn_tileset_columns(&mut self) {
        let world = self.tab().world();
        let mut names = BTreeSet::new();
        for layer in &mut world.query::<&TileLayer>() {
            names.extend(layer.tilesets.iter().cloned());
        }
        for name in names {
            match tilesets::learn_columns(&self.tab().level().project, &name) {
                Ok(true) => self.reread_asset(AssetKind::Tileset, &name),
                Ok(false) => {}
                Err(error) => {
                    self.complain(format!("The tileset {name} did not get its `columns`: {error}"))
                }
            }
        }
    }

    fn tabs_of_project(&mut self) -> impl Iterator<Item = &mut Tab> {
        let real_root =
            |tab: &Tab| tab.level().project.root().and_then(|root| root.canonicalize().ok());
        let root = real_root(self.tab());
        self.tabs.iter_mut().filter(move |tab| real_root(tab) == root)
    }

    /// Copies a PNG or a WAV into the project. An image is also placed, if there is a `position`.
    pub(crate) fn import_asset(&mut self, file: &Path, position: Option<Vec2>) -> Outcome {
        let is_sound =
            file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("wav"));
        let kind = if is_sound { AssetKind::Sound } else { AssetKind::Texture };
        self.provide_folder()?;
        let name = library::import(&self.tab().level().project, kind, file)
            .map_err(|error| format!("{} was not added: {error}", file.display()))?;
        self.reread_asset(kind, &name);
        if let Some(position) = position.filter(|_| !is_sound) {
            self.edit(placing::place_sprite(self.tab().level(), &name, position))?;
        }
        self.inform(format!("Added `{name}` to the project's {}", kind.folder()));
        Ok(())
    }

    /// Moves the asset's file, and changes its name in the project's files and in unsaved edits.
    pub(crate) fn rename_asset(&mut self, rename: &AssetRename) -> std::io::Result<()> {
        let project = self.tab().level().project.clone();
        if let Some(tab) = self.tabs.iter().find(|tab| tab.is_saving()) {
            let cause = format!("{} is being saved: close this, and try again", tab.name());
            return Err(std::io::Error::other(cause));
        }
        if let Some(unsaved) = project.pinned(AssetKind::Prefab).first() {
            return Err(std::io::Error::other(format!(
                "save your edits to the prefab `{unsaved}` first"
            )));
        }
        let old_place = project.file(rename.kind, &rename.from);
        let moved_tab = old_place.as_ref().and_then(|file| self.tab_of_file(file));
        let (new_file, users) = library::moving::rename(&project, rename)?;

        old_place.inspect(|old| self.copy_tuning(old, &new_file));
        self.reread_asset(rename.kind, &rename.from);
        self.reread_asset(rename.kind, &rename.to);
        let transaction = Transaction::new(
            format!("Rename {}", rename.from),
            [Edit::RenameAsset(rename.clone())],
        );
        let mut refusals = Vec::new();
        for tab in self.tabs_of_project() {
            let name = tab.name();
            tab.change_authored(|document| {
                let refusal = document.apply(&transaction).err();
                refusals.extend(refusal.map(|error| format!("{name} keeps the old name: {error}")));
                document.end_gesture();
            });
            if Some(tab.id()) == moved_tab {
                tab.change_authored(|document| document.set_path(new_file.clone()));
            }
        }
        for index in 0..self.tabs.len() {
            if let Some(before) = self.tabs[index].read_files_now() {
                self.merge_file_change(self.tabs[index].id(), &before, Vec::new());
            }
        }
        self.inform(format!(
            "Renamed `{}` to `{}`, also in {}",
            rename.from,
            rename.to,
            counted(users, "file", "files")
        ));
        refusals.into_iter().for_each(|refusal| self.complain(refusal));
        Ok(())
    }
}
