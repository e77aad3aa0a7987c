//! The project's scenes, textures, prefabs, tilesets and sounds, then the built-in ones.

mod naming;
mod region_picker;
mod sheet_panel;
mod slice_sheet;
mod sprite;

use std::path::PathBuf;

use egui::{Button, Response, Ui};
use levelsmith_model::uses::Named;
use levelsmith_runtime::project::Project;
use levelsmith_runtime::schema::{AssetId, AssetKind, PrefabName, TextureName, TilesetName};
use lucide_icons::Icon;
use naming::{Naming, Purpose};

use super::prefabs;
use crate::ui;
use crate::ui::{Card, ListingAge};
use crate::workspace::{
    Action, Actions, Call, Command, Dock, FileAction, FileRequest, FileUse, Menu, Panel, Plugins,
    ProjectAction, Subject, TileAction, ViewAction, Workspace, ids,
};

const ADD: &str = "assets.add";
const ADD_NAME: &str = "Add an image or a sound…";
const RENAME: &str = crate::workspace::ids::RENAME_DIALOG;
const DUPLICATE: &str = "assets.duplicate";
const REPLACE: &str = "assets.replace";
const SLICE: &str = "assets.slice";

pub fn register(plugins: &mut Plugins) {
    plugins.panel(Assets::default());
    sheet_panel::register(plugins);
    region_picker::register(plugins);
    plugins.tool(ids::SPRITE_TOOL, sprite::SpriteTool::new);
    for (id, purpose) in
        [(RENAME, Purpose::Rename), (DUPLICATE, Purpose::Duplicate), (REPLACE, Purpose::Replace)]
    {
        plugins.dialog(id, move |workspace, asset| Naming::new(purpose, workspace, asset));
    }
    let find_uses = Command::new("entity.uses", "Find uses", |workspace, actions| {
        actions.extend(selected_name(workspace).map(|it| ProjectAction::FindUses(it).into()));
    });
    let find_uses = find_uses.icon(Icon::Search).enabled_if(|it| selected_name(it).is_some());
    plugins.command(find_uses.in_menu(Menu::ENTITY, 30).in_menu(Menu::Context, 30));
    plugins.dialog(SLICE, slice_sheet::SliceSheet::new);
    let add = Command::new(ADD, ADD_NAME, |workspace, actions| {
        let request = FileRequest::open(
            "Add an image or a sound",
            &[&levelsmith_model::library::image_endings(), AssetKind::Sound.extensions()].concat(),
            workspace.browsing_folder(),
        );
        actions.push(Action::AskForFile(request, FileUse::AddAsset));
    });
    plugins.command(add.icon(Icon::ImagePlus).in_menu(Menu::FILE, 30));
}

/// The one selected entity, as other files would name it.
fn selected_name(workspace: &Workspace) -> Option<Named> {
    let (id, _) = workspace.tab().only_selected()?;
    let level = workspace.tab().level();
    level.scene.listed_for(id)?;
    Some(Named::Entity(level.asset()?, id.clone()))
}

struct Shelf {
    kind: AssetKind,
    noun: &'static str,
    icon: Icon,
}

const SHELVES: [Shelf; 5] = [
    Shelf { kind: AssetKind::Scene, noun: "Scene", icon: Icon::Map },
    Shelf { kind: AssetKind::Texture, noun: "Texture", icon: Icon::Image },
    Shelf { kind: AssetKind::Prefab, noun: "Prefab", icon: Icon::Box },
    Shelf { kind: AssetKind::Tileset, noun: "Tileset", icon: Icon::LayoutGrid },
    Shelf { kind: AssetKind::Sound, noun: "Sound", icon: Icon::Volume2 },
];

#[derive(Default)]
pub struct Assets {
    search: String,
    /// With none, all kinds show.
    only: Option<AssetKind>,
    age: ListingAge,
    assets: Vec<Asset>,
}

struct Asset {
    shelf: &'static Shelf,
    name: String,
    /// `None` if it is built in.
    file: Option<PathBuf>,
}

fn list(project: &Project) -> Vec<Asset> {
    let of_shelf = |shelf: &'static Shelf| {
        project.names(shelf.kind).into_iter().map(move |name| Asset {
            shelf,
            file: project.file(shelf.kind, &name),
            name,
        })
    };
    let mut assets: Vec<_> = SHELVES.iter().flat_map(of_shelf).collect();
    assets.sort_by_key(|asset| asset.file.is_none());
    assets
}

impl Assets {
    fn filters(&mut self, ui: &mut Ui, actions: &mut Actions) {
        ui.spacing_mut().item_spacing.x = 1.0;
        ui.spacing_mut().button_padding.x = 5.0;
        for shelf in &SHELVES {
            let name = format!("Only {}", shelf.kind.folder());
            let is_on = self.only == Some(shelf.kind);
            if ui
                .add(Button::selectable(is_on, ui::icon(shelf.icon)))
                .accessible_name(&name)
                .on_hover_text(name)
                .clicked()
            {
                self.only = Some(shelf.kind).filter(|_| !is_on);
            }
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if ui::icon_button(ui, Icon::Plus, ADD_NAME).clicked() {
                actions.run(ADD);
            }
        });
    }
}

impl Panel for Assets {
    fn title(&self) -> &'static str {
        "Assets"
    }

    fn dock(&self) -> Dock {
        Dock::LowerLeft
    }

    fn show(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) {
        let project = &workspace.tab().level().project;
        if self.age.is_stale(ui, project) {
            self.assets = list(project);
        }
        ui::search_field(ui, &mut self.search, "Search assets");
        ui.horizontal(|ui| self.filters(ui, actions));
        let is_shown = |asset: &&Asset| {
            self.only.is_none_or(|kind| kind == asset.shelf.kind)
                && (asset.file.is_some() || !workspace.settings.hides_built_in)
                && ui::matches_search(&asset.name, &self.search)
        };
        ui::card_grid(
            ui,
            &self.assets.iter().filter(is_shown).collect::<Vec<_>>(),
            |ui, size, asset| {
                let response = card(ui, size, asset, workspace, actions);
                response.context_menu(|ui| menu(ui, asset, actions));
            },
        );
    }
}

fn card(
    ui: &mut Ui,
    size: egui::Vec2,
    asset: &Asset,
    workspace: &Workspace,
    actions: &mut Actions,
) -> Response {
    let (Shelf { kind, noun, icon }, name) = (asset.shelf, asset.name.as_str());
    let level = workspace.tab().level();
    let plain = Card { noun, name, picture: &[], icon: *icon, is_chosen: false };
    match kind {
        AssetKind::Prefab => prefabs::card(ui, size, &PrefabName::new(name), workspace, actions),
        AssetKind::Texture => {
            let tool = Call::about(ids::SPRITE_TOOL, Subject::asset(*kind, name));
            let is_chosen = *workspace.tool() == tool;
            let response =
                Card { picture: &ui::texture_quads(&level.project, name), is_chosen, ..plain }
                    .show(ui, size);
            response.dnd_set_drag_payload(TextureName::new(name));
            if response.clicked() {
                actions.take_tool(tool);
            }
            response
        }
        AssetKind::Scene => {
            let response = Card { is_chosen: asset.file.as_ref() == Some(&level.path), ..plain }
                .show(ui, size);
            if let Some(file) = asset.file.clone().filter(|_| response.clicked()) {
                actions.push(FileAction::open(file));
            }
            response
        }
        AssetKind::Tileset => {
            let response = plain.show(ui, size);
            let name = TilesetName::new(name);
            if response.clicked() {
                actions.push(TileAction::ShowTileset(name));
                actions.run(ids::BRUSH_TOOL);
            }
            response
        }
        _ => {
            let response = plain.show(ui, size);
            if response.clicked() {
                levelsmith_player::play_sound(&level.project, &name.into());
            }
            response
        }
    }
}

fn menu(ui: &mut Ui, asset: &Asset, actions: &mut Actions) {
    let kind = asset.shelf.kind;
    let name = asset.name.clone();
    let rename = ui
        .add_enabled(asset.file.is_some(), Button::new("Rename or move…"))
        .on_disabled_hover_text("It is built in");
    if rename.clicked() {
        actions.show_dialog(Call::about(RENAME, Subject::asset(kind, &name)));
    }
    let id = AssetId::new(kind, &name);
    if ui.button("Duplicate…").clicked() {
        actions.show_dialog(Call::about(DUPLICATE, Subject::asset(kind, &name)));
    }
    if ui.button("Find uses").clicked() {
        actions.push(ProjectAction::FindUses(Named::Asset(id.clone())));
    }
    if ui.button("Replace everywhere…").clicked() {
        actions.show_dialog(Call::about(REPLACE, Subject::asset(kind, &name)));
    }
    let delete = ui.add_enabled(asset.file.is_some(), Button::new("Delete…"));
    if delete.on_disabled_hover_text("It is built in").clicked() {
        actions.push(ProjectAction::Delete(id));
    }
    ui.separator();
    if ui.button("Copy its name").clicked() {
        ui.copy_text(name.clone());
    }
    if kind == AssetKind::Texture && ui.button("Make things of its cells").clicked() {
        actions.push(FileAction::ProvideFolder);
        actions.push(ViewAction::ShowSheet(name.as_str().into()));
    }
    if kind == AssetKind::Texture && ui.button("Slice into sprites or an animation…").clicked() {
        actions.push(FileAction::ProvideFolder);
        actions.show_dialog(Call::about(SLICE, Subject::Asset(kind, name)));
    }
}
