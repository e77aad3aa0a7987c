//! Where something is used, to go there or to think again before deleting it.

use std::collections::BTreeSet;

use egui::{Button, RichText, ScrollArea, Ui};
use levelsmith_model::document::Transaction;
use levelsmith_model::uses::{Named, Use};
use levelsmith_runtime::schema::{AssetKind, PrefabName};

use crate::ui::{Answer, Flow, ask, buttons, counted, primary_button, well};
use crate::workspace::step::Next;
use crate::workspace::{Action, Actions, Dialog, FileAction, Framing, ViewAction, Workspace};

pub struct UsesDialog {
    named: Named,
    uses: Vec<Use>,
    heading: String,
    deletion: Option<Transaction>,
}

impl UsesDialog {
    pub fn new(named: &Named, uses: Vec<Use>, deletion: Option<Transaction>) -> Self {
        let files: BTreeSet<_> = uses.iter().map(|it| &it.file).collect();
        let heading = format!(
            "{} in {}",
            counted(uses.len(), "use", "uses"),
            counted(files.len(), "file", "files")
        );
        Self { named: named.clone(), uses, heading, deletion }
    }

    fn summary(&self, workspace: &Workspace) -> String {
        let asset = self.named.asset();
        let thing = match &self.named {
            Named::Asset(_) => format!("The {} {}", asset.kind.noun(), asset.name),
            named => format!("{} in the {} {}", named.name(), asset.kind.noun(), asset.name),
        };
        let is_built_in_too =
            workspace.tab().level().project.built_in_names(asset.kind).contains(&&*asset.name);
        match (&self.deletion, self.uses.is_empty()) {
            (None, true) => format!("{thing} is not used anywhere."),
            (None, false) => format!("{thing} is used here. Click a line to go there."),
            (Some(_), true) => format!("{thing} is not used anywhere. Undo brings it back."),
            (Some(_), false) if is_built_in_too => {
                format!("{thing} is still used. The built-in one would take its place here.")
            }
            (Some(_), false) => format!("{thing} is still used. Deleting it would break these."),
        }
    }

    /// Gives the use that was clicked.
    fn list(&self, ui: &mut Ui) -> Option<&Use> {
        let mut clicked = None;
        let height = ui.spacing().interact_size.y;
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            height,
            self.uses.len(),
            |ui, rows| {
                for found in &self.uses[rows] {
                    let name = format!("{}: {}", found.file, found.field);
                    let parts = (
                        RichText::new(&found.file).weak(),
                        found.field.as_str(),
                        egui::Atom::grow(),
                    );
                    let row = Button::selectable(false, parts).gap(10.0).truncate();
                    let row = row.min_size(egui::vec2(ui.available_width(), 0.0));
                    if ui.add(row).accessible_name(&name).on_hover_text(&name).clicked() {
                        clicked = Some(found);
                    }
                }
            },
        );
        clicked
    }
}

/// Says whether the editor can show that file.
fn go_to(found: &Use, workspace: &Workspace, actions: &mut Actions) -> bool {
    let Some(entity) = found.entity.clone() else { return false };
    let select = [Action::Select(vec![entity]), ViewAction::Frame(Framing::Selection).into()];
    let project = &workspace.tab().level().project;
    let file = found.asset.as_ref().and_then(|asset| project.file(asset.kind, &asset.name));
    match (file, &found.asset) {
        (Some(path), _) if project.root().is_some() => {
            actions.push(FileAction::Open { path, then: select.into() })
        }
        (_, Some(asset)) if asset.kind == AssetKind::Prefab => {
            actions.push(FileAction::OpenPrefab(PrefabName::new(asset.name.as_str())));
            actions.extend(select);
        }
        _ => actions.extend(select),
    }
    true
}

impl Dialog for UsesDialog {
    fn title(&self) -> &str {
        if self.deletion.is_some() { "Delete this?" } else { "Uses" }
    }

    fn width(&self) -> f32 {
        if self.uses.is_empty() { 400.0 } else { 640.0 }
    }

    fn show(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) -> Flow {
        ui.label(self.summary(workspace));
        let mut clicked = None;
        if !self.uses.is_empty() {
            well(ui, &self.heading, |ui| clicked = self.list(ui));
        }
        if clicked.is_some_and(|found| go_to(found, workspace, actions)) {
            return Flow::Close;
        }
        let Some(deletion) = &self.deletion else {
            return if buttons(ui, |ui| primary_button(ui, "Close")) {
                Flow::Close
            } else {
                Flow::Stay
            };
        };
        let Some(answer) = ask(ui, "Delete", true) else { return Flow::Stay };
        if answer == Answer::Accept {
            actions.push(Next::ChangeProject(deletion.clone()));
        }
        Flow::Close
    }
}
