//! The prefabs that can be placed: click one and then the level, or drag it in.

use egui::{Response, Ui};
use levelsmith_runtime::schema::{AssetKind, PrefabName};
use lucide_icons::Icon;

use crate::ui;
use crate::ui::{Card, ListingAge, PrefabLook};
use crate::workspace::{Action, Actions, Dock, FileAction, Panel, Subject, TileAction, Workspace};

pub const PANEL: &str = "Prefabs";

#[derive(Default)]
pub struct Prefabs {
    search: String,
    age: ListingAge,
    names: Vec<PrefabName>,
    /// How many of those, at the front, are the project's.
    own: usize,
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
            let is_built_in = |name: &PrefabName| project.file(AssetKind::Prefab, name).is_none();
            self.names.sort_by_cached_key(|name| (is_built_in(name), workspace.palette_rank(name)));
            self.own = self.names.partition_point(|name| !is_built_in(name));
        }
        ui::row_from_right(ui, 22.0, |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let mut percent = workspace.settings.prefab_density;
            let field = egui::DragValue::new(&mut percent).range(1..=100).speed(0.3).suffix("%");
            let help = "How densely a drag with Shift scatters the prefab";
            if ui
                .add(field.update_while_editing(false))
                .accessible_name("Prefab density")
                .on_hover_text(help)
                .changed()
            {
                actions.push(TileAction::SetPrefabDensity(percent));
            }
            ui::rest_of_row(ui, |ui| ui::search_field(ui, &mut self.search, "Search prefabs"));
        });
        let shown = if workspace.settings.hides_built_in { self.own } else { self.names.len() };
        let names: Vec<_> = self.names[..shown]
            .iter()
            .filter(|name| ui::matches_search(name, &self.search))
            .collect();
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
