//! Asks for the name that renaming, duplicating or replacing an asset needs.

use egui::Ui;
use levelsmith_model::uses::Named;
use levelsmith_runtime::schema::AssetId;

use crate::ui::{Flow, Form, name_chooser};
use crate::workspace::{Actions, Dialog, ProjectAction, Subject, Workspace};

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Rename,
    Duplicate,
    Replace,
}

pub struct Naming {
    purpose: Purpose,
    asset: AssetId,
    name: String,
    form: Form,
}

impl Naming {
    pub fn new(purpose: Purpose, workspace: &Workspace, subject: &Subject) -> Result<Self, String> {
        let Subject::Asset(kind, name) = subject else {
            return Err("Choose an asset first".into());
        };
        let project = &workspace.tab().level().project;
        let mut copies = (2..).map(|number| format!("{name}_{number}"));
        let suggestion = match purpose {
            Purpose::Rename => Some(name.clone()),
            Purpose::Duplicate => copies.find(|copy| project.file(*kind, copy).is_none()),
            Purpose::Replace => None,
        };
        let asset = AssetId::new(*kind, name);
        Ok(Self { purpose, asset, name: suggestion.unwrap_or_default(), form: Form::default() })
    }
}

impl Dialog for Naming {
    fn title(&self) -> &str {
        match self.purpose {
            Purpose::Rename => "Rename or move",
            Purpose::Duplicate => "Duplicate",
            Purpose::Replace => "Replace everywhere",
        }
    }

    fn show(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) -> Flow {
        let AssetId { kind, name: old } = &self.asset;
        let noun = kind.noun();
        let (text, field, verb) = match self.purpose {
            Purpose::Rename => (
                format!(
                    "Every file that uses the {noun} {old} follows. A slash puts it into a folder, as in props/barrel."
                ),
                "New name",
                "Rename",
            ),
            Purpose::Duplicate => (
                format!("The project gets a copy of the {noun} {old}."),
                "Name of the copy",
                "Duplicate",
            ),
            Purpose::Replace => (
                format!("Every file that uses the {noun} {old} will use this {noun} instead."),
                "Replacement",
                "Replace",
            ),
        };
        ui.label(text);
        if self.purpose == Purpose::Replace {
            let names = || workspace.tab().level().project.names(*kind);
            let shown = if self.name.is_empty() { "Choose one…" } else { &self.name };
            if let Some(name) = name_chooser(ui, field, shown, names) {
                self.name = name;
            }
        } else {
            self.form.first_field(ui, field, &mut self.name);
        }
        self.form.submit(ui, verb, || {
            let asset = self.asset.clone();
            let name = self.name.trim().to_owned();
            match self.purpose {
                Purpose::Rename if name == asset.name => {}
                Purpose::Rename => actions.push(ProjectAction::Rename(Named::Asset(asset), name)),
                Purpose::Duplicate => actions.push(ProjectAction::Duplicate(asset, name)),
                Purpose::Replace => actions.push(ProjectAction::Replace(asset, name)),
            }
        })
    }

    fn refused(&mut self, cause: &str) {
        self.form.retry(Some(cause.to_owned()));
    }
}
