//! The foot of the tileset editor: saving, and leaving without.

use egui::{RichText, ScrollArea, Ui};
use levelsmith_model::library::tilesets::{self, SaveError};
use levelsmith_runtime::scene::{Conflict, Side};
use levelsmith_runtime::schema::{AssetKind, TilesetName};

use super::super::start_painting;
use super::TilesetEditor;
use crate::ui::{Flow, Palette, accent_button, buttons};
use crate::workspace::{Actions, FileAction, TileAction, Workspace};

/// What the foot shows in place of, or above, its usual buttons.
pub enum Asking {
    Failed(SaveError),
    Discard,
}

#[derive(Clone, Copy)]
enum Button {
    Save,
    /// Saves, with this side of the clash that shows.
    Settle(Side),
    Overwrite,
    Cancel,
    Discard,
    Back,
}

impl TilesetEditor {
    pub(super) fn foot(
        &mut self,
        ui: &mut Ui,
        workspace: &Workspace,
        actions: &mut Actions,
    ) -> Flow {
        match &self.asking {
            Some(Asking::Failed(error)) => explain(ui, error),
            Some(Asking::Discard) => _ = ui.strong("Your changes to this tileset are not saved."),
            None => {}
        }
        let offered: &[(&str, Button)] = match &self.asking {
            Some(Asking::Discard) => {
                &[("Go on editing", Button::Back), ("Discard them", Button::Discard)]
            }
            Some(Asking::Failed(SaveError::Clash(_))) => &[
                ("Save with yours", Button::Settle(Side::Ours)),
                ("Save with the file's", Button::Settle(Side::Theirs)),
                ("Go on editing", Button::Back),
            ],
            Some(Asking::Failed(SaveError::Unreadable(_))) => &[
                ("Save tileset", Button::Save),
                ("Overwrite it, and keep a copy", Button::Overwrite),
                ("Cancel", Button::Cancel),
            ],
            _ => &[("Save tileset", Button::Save), ("Cancel", Button::Cancel)],
        };
        let clicked = buttons(ui, |ui| {
            let mut clicked = None;
            for (index, (label, button)) in offered.iter().enumerate() {
                let response =
                    if index == 0 { ui.add(accent_button(label)) } else { ui.button(*label) };
                clicked = clicked.or(response.clicked().then_some(*button));
            }
            clicked
        });
        self.asking = match clicked {
            None => return Flow::Stay,
            Some(Button::Back) => None,
            Some(Button::Cancel) if self.draft != self.original => Some(Asking::Discard),
            Some(Button::Cancel | Button::Discard) => return Flow::Close,
            Some(way) => match self.save(way, workspace, actions) {
                Ok(()) => return Flow::Close,
                Err(error) => Some(Asking::Failed(error)),
            },
        };
        Flow::Stay
    }

    fn save(
        &mut self,
        way: Button,
        workspace: &Workspace,
        actions: &mut Actions,
    ) -> Result<(), SaveError> {
        let project = &workspace.tab().authored().level().project;
        if self.is_new {
            self.name = self.name.trim().to_owned();
            tilesets::name_fault(project, &self.name)
                .map(SaveError::Refused)
                .map_or(Ok(()), Err)?;
        }
        let mut report = format!("Saved the tileset {}", self.name);
        if let Button::Overwrite = way {
            let copies = workspace.environment.copies();
            tilesets::overwrite(project, &self.name, &self.draft, &copies)?;
            report = copies.noted(report);
        } else {
            let answer = match (way, &self.asking) {
                (Button::Settle(side), Some(Asking::Failed(SaveError::Clash(seen)))) => {
                    Some((&seen[..], side))
                }
                _ => None,
            };
            tilesets::save(project, &self.name, [&self.original, &self.draft], answer)?;
        }
        actions.push(FileAction::RereadAsset(AssetKind::Tileset, self.name.clone()));
        actions.push(TileAction::ShowTileset(TilesetName::new(&self.name)));
        start_painting(workspace, actions);
        actions.inform(report);
        Ok(())
    }
}

fn explain(ui: &mut Ui, error: &SaveError) {
    ui.label(RichText::new(format!("Not saved: {error}")).color(Palette::of(ui).error));
    let SaveError::Clash(conflicts) = error else { return };
    ScrollArea::vertical().id_salt("clash").max_height(60.0).show(ui, |ui| {
        for Conflict { place, ours, theirs, cause, .. } in conflicts {
            let cause = if cause.is_empty() { String::new() } else { format!("; {cause}") };
            ui.label(format!("{place}: yours is {ours}, the file's is {theirs}{cause}"));
        }
    });
    ui.weak("All other changes of both are kept.");
}
