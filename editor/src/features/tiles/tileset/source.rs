//! The top of the tileset editor: its name, its image and how that is cut.

use std::path::Path;

use egui::emath::Numeric;
use egui::{DragValue, TextEdit, Ui, vec2};
use levelsmith_model::library;
use levelsmith_model::library::tilesets::{self, SaveError};
use levelsmith_runtime::schema::{AssetKind, TextureName};

use super::TilesetEditor;
use super::closing::Asking;
use crate::ui;
use crate::workspace::{Action, Actions, FileAction, FileRequest, FileUse, Workspace};

impl TilesetEditor {
    pub(super) fn source(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) {
        ui.horizontal(|ui| {
            ui.weak("Name");
            ui.add_enabled(self.is_new, TextEdit::singleline(&mut self.name).desired_width(150.0))
                .accessible_name("Tileset name");
            ui.add_space(10.0);
            ui.weak("Image");
            let textures = || workspace.tab().level().project.names(AssetKind::Texture);
            let chosen = ui.allocate_ui(vec2(200.0, 20.0), |ui| {
                ui::name_chooser(ui, "Tileset image", &self.draft.texture, textures)
            });
            if let Some(name) = chosen.inner {
                self.use_image(name, workspace);
            }
            if ui.button("Add an image…").clicked() {
                let request = FileRequest::open(
                    "Add an image",
                    &library::image_endings(),
                    workspace.browsing_folder(),
                );
                actions.push(FileAction::ProvideFolder);
                actions.push(Action::AskForFile(request, FileUse::Dialog));
            }
        });
        ui.horizontal(|ui| {
            let draft = &mut self.draft;
            let changes = [
                pixels(ui, "Tile width", &mut draft.tile_size.x, 1),
                pixels(ui, "Tile height", &mut draft.tile_size.y, 1),
                pixels(ui, "Margin", &mut draft.margin, 0),
                pixels(ui, "Spacing", &mut draft.spacing, 0),
            ];
            if changes.contains(&true) {
                draft.columns = 0;
                self.selection = None;
            }
            let mut columns = tilesets::with_columns(&workspace.tab().level().project, draft).columns;
            ui.weak("Columns");
            let field = DragValue::new(&mut columns).range(1..=8192).speed(0.05);
            let response = ui.add(field.clamp_existing_to_range(false).update_while_editing(false));
            let help = "How many tiles a row had when they were numbered. If a wider sheet has scrambled a level, enter the old number.";
            if response.accessible_name("Columns that are numbered").on_hover_text(help).changed() {
                draft.columns = columns;
                self.selection = None;
            }
        });
    }

    fn use_image(&mut self, name: String, workspace: &Workspace) {
        // Levels use its numbers already, so they have to outlast a wider image.
        if !self.is_new {
            self.draft = tilesets::with_columns(&workspace.tab().level().project, &self.draft);
        }
        if self.name.is_empty() {
            self.name = name.rsplit('/').next().unwrap_or_default().replace('.', "_");
        }
        self.draft.texture = TextureName::new(name);
        self.selection = None;
        self.asking = None;
    }

    pub(super) fn import_image(
        &mut self,
        file: &Path,
        workspace: &Workspace,
        actions: &mut Actions,
    ) {
        match library::import(&workspace.tab().level().project, AssetKind::Texture, file) {
            Ok(name) => {
                actions.push(FileAction::RereadAsset(AssetKind::Texture, name.clone()));
                self.use_image(name, workspace);
            }
            Err(error) => self.asking = Some(Asking::Failed(SaveError::Refused(error.to_string()))),
        }
    }
}

fn pixels(ui: &mut Ui, label: &str, value: &mut impl Numeric, least: u32) -> bool {
    ui.weak(label);
    let field = DragValue::new(value).range(least..=8192).speed(0.1).max_decimals(0).suffix(" px");
    let response = ui.add(field.clamp_existing_to_range(false).update_while_editing(false));
    ui.add_space(10.0);
    response.accessible_name(format!("{label} in pixels")).changed()
}
