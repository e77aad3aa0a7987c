//! The prefabs that can be placed: click one and then the level, or drag it in.

use egui::{Response, Ui};
use levelsmith_runtime::schema::{AssetKind, PrefabName};
use lucide_icons::Icon;

use crate::ui;
use crate::ui::{Card, ListingAge, PrefabLook};
use crate::workspace::{Action, Actions, Dock, FileAction, Panel, Subject, Workspace};

pub const PANEL: &str = "Prefabs";

#[derive(Default)]
pub struct Prefabs {
    search: String,
    age: ListingAge,
    names: Vec<PrefabName>,
}

impl Panel for Prefabs {
    fn title(&self) -> &'static str {
        PANEL
    }

    fn dock(&self) -> Dock {
        Dock::LowerLeft
    }

    fn show(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) {
        let project = &workspace.tab().level().project;
        if self.age.is_stale(ui, project) {
            self.names =
                project.names(AssetKind::Prefab).into_iter().map(PrefabName::new).collect();
            self.names.sort_by_cached_key(|name| workspace.palette_rank(name));
        }
        ui::search_field(ui, &mut self.search, "Search prefabs");
        let names: Vec<_> =
            self.names.iter().filter(|name| ui::matches_search(name, &self.search)).collect();
        ui::card_grid(ui, &names, |ui, size, name| {
            card(ui, size, name, workspace, actions).context_menu(|ui| {
                if ui.button("Open prefab").clicked() {
                    actions.push(FileAction::OpenPrefab(PrefabName::clone(name)));
                }
            });
        });
    }
}

pub fn card(
    ui: &mut Ui,
    size: egui::Vec2,
    name: &PrefabName,
    workspace: &Workspace,
    actions: &mut Actions,
) -> Response {
    let picture = &PrefabLook::of(ui.ctx(), &workspace.tab().level().project, name).turned();
    let is_chosen = workspace.tool().subject == Subject::asset(AssetKind::Prefab, name);
    let response =
        Card { noun: "Prefab", name, picture, icon: Icon::Box, is_chosen }.show(ui, size);
    response.dnd_set_drag_payload(name.clone());
    if response.clicked() {
        actions.push(Action::Place(name.clone()));
    }
    response
}
