//! Gives an asset another name, or another folder.

use egui::Ui;
use levelsmith_runtime::project::AssetRename;

use crate::ui::{Flow, Form};
use crate::workspace::{Actions, Dialog, FileAction, Subject, Workspace};

pub struct RenameAsset {
    rename: AssetRename,
    form: Form,
}

impl RenameAsset {
    pub fn new(asset: &Subject) -> Result<Self, String> {
        let Subject::Asset(kind, name) = asset else {
            return Err("Choose an asset to rename".into());
        };
        let rename = AssetRename { kind: *kind, from: name.clone(), to: name.clone() };
        Ok(Self { rename, form: Form::default() })
    }
}

impl Dialog for RenameAsset {
    fn title(&self) -> &str {
        "Rename or move"
    }

    fn show(&mut self, ui: &mut Ui, _: &Workspace, actions: &mut Actions) -> Flow {
        ui.label("Every scene, prefab and tileset that uses it follows. A slash puts it into a folder, as in props/barrel.");
        self.form.first_field(ui, "New name", &mut self.rename.to);
        self.form.submit(ui, "Rename", || {
            let rename =
                AssetRename { to: self.rename.to.trim().to_owned(), ..self.rename.clone() };
            if rename.to != rename.from {
                actions.push(FileAction::RenameAsset(rename));
            }
        })
    }

    fn refused(&mut self, cause: &str) {
        self.form.retry(Some(cause.to_owned()));
    }
}
