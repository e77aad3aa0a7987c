//! Importing assets, with the open scenes kept in step.

use std::path::Path;
use std::sync::Arc;

use levelsmith_model::document::{clipboard, placing};
use levelsmith_model::library::{self, sheet::is_sheet};
use levelsmith_runtime::Vec2;
use levelsmith_runtime::project::{Project, ProjectPath};
use levelsmith_runtime::schema::{AssetId, AssetKind, TextureName};

use super::tab::ProjectKey;
use super::{Outcome, ViewAction, Workspace, ids, sample};

impl Workspace {
    /// An untitled scene gets a folder of ours, from which Save as takes its assets along.
    pub(super) fn provide_folder(&mut self) -> Outcome {
        if self.tab().level().project.root().is_none() {
            let folder = sample::scratch_folder(&self.environment.home);
            std::fs::create_dir_all(&folder)
                .map_err(|error| format!("Cannot make {}: {error}", folder.display()))?;
            let project = Arc::new(Project::new(Some(folder), self.registry.clone()));
            self.tab_mut().change_folder(|document| document.enter_folder(project));
        }
        Ok(())
    }

    /// Has each open scene of this project read the asset again, without waiting for the watcher.
    pub(crate) fn reread_asset(&mut self, kind: AssetKind, name: &str) {
        let key = self.tab().project_key().clone();
        let path = ProjectPath::usual(&AssetId::new(kind, name));
        for tab in self.tabs.iter_mut().filter(|tab| *tab.project_key() == key) {
            let project = Arc::new(tab.authored().level().project.rereading(&path));
            tab.change_authored(|document| document.set_project(project));
        }
    }

    /// Copies an image or a sound into the project. A sheet opens in its panel, and any other
    /// image is placed if there is a `position`.
    pub(crate) fn import_asset(&mut self, file: &Path, position: Option<Vec2>) -> Outcome {
        let is_sound = AssetKind::Sound.extension_of(&file.to_string_lossy()).is_some();
        let kind = if is_sound { AssetKind::Sound } else { AssetKind::Texture };
        self.provide_folder()?;
        let name = library::import(&self.tab().level().project, kind, file)
            .map_err(|error| format!("{} was not added: {error}", file.display()))?;
        self.reread_asset(kind, &name);
        let texture = self.tab().level().project.texture(&name).ok().filter(|_| !is_sound);
        if texture.is_some_and(|texture| is_sheet(&texture)) {
            self.show_sheet(name.as_str().into())?;
        } else if let Some(position) = position.filter(|_| !is_sound) {
            self.edit(placing::place_sprite(self.tab().level(), &name, position))?;
        }
        self.inform(format!("Added `{name}` to the project's {}", kind.folder()));
        Ok(())
    }

    pub(super) fn show_sheet(&mut self, texture: TextureName) -> Outcome {
        self.sheet = Some(texture);
        self.try_perform([ViewAction::ShowPanel(ids::SHEET_PANEL).into()])
    }

    /// The project that the pasted `text` was copied in, if that is not the one in front.
    pub(crate) fn foreign_source(&self, text: &str) -> Option<Arc<Project>> {
        let is_last = |(last, _): &&(String, _)| last.lines().eq(text.lines());
        let known = self.copied.as_ref().filter(is_last).map(|(_, project)| project.clone());
        let named =
            || Some(Arc::new(Project::new(Some(clipboard::source(text)?), self.registry.clone())));
        known.or_else(named).filter(|it| ProjectKey::of(it.root()) != *self.tab().project_key())
    }
}
