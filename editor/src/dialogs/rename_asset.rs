//! Gives an asset another name, or another folder.

use egui::Ui;
use levelsmith_runtime::project::AssetRename;
use levelsmith_runtime::schema::AssetKind;

use super::{Dialog, Flow, Form};
use crate::workspace::Workspace;

pub struct RenameAsset {
    rename: AssetRename,
    form: Form,
}

impl RenameAsset {
    pub fn new(kind: AssetKind, name: &str) -> Self {
        Self {
            rename: AssetRename { kind, from: name.into(), to: name.into() },
            form: Form::default(),
        }
    }
}

impl Dialog for RenameAsset {
    fn title(&self) -> &str {
        "Rename or move"
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> Flow {
        ui.label("Every scene, prefab and tileset that uses it follows. A slash puts it into a folder, as in props/barrel.");
        self.form.first_field(ui, "New name", &mut self.rename.to);
        self.form.finish(ui, "Rename", || {
            let rename =
                AssetRename { to: self.rename.to.trim().to_owned(), ..self.rename.clone() };
            if rename.to == rename.from { Ok(()) } else { workspace.rename_asset(&rename) }
        })
    }
}
