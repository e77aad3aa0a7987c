//! Stamps that are kept with the project, each as a prefab of one tile layer.

use egui::Ui;
use levelsmith_model::document::files;
use levelsmith_model::painting::{Ink, Stamp};
use levelsmith_runtime::basics::Transform;
use levelsmith_runtime::scene::EntityText;
use levelsmith_runtime::schema::{AssetKind, Fields, Record};
use levelsmith_runtime::tiles::TileLayer;
use lucide_icons::Icon;

use super::selected_cells;
use crate::ui::{self, Flow, Form, PrefabLook};
use crate::workspace::{Actions, Command, Dialog, Menu, Plugins, Subject, Workspace};

const SAVE: &str = "tiles.save_stamp";
const SAVE_NAME: &str = "Save as a stamp…";
const FOLDER: &str = "stamps/";

pub fn register(plugins: &mut Plugins) {
    plugins.dialog(SAVE, NameStamp::new);
    plugins.command(Command::dialog(SAVE, SAVE_NAME).icon(Icon::Stamp).in_menu(Menu::TILES, 30));
}

/// The button whose list has the project's stamps.
pub fn chooser(ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) {
    let project = &workspace.tab().level().project;
    let button = ui::icon_button(ui, Icon::Stamp, "Saved stamps");
    ui::picker_popup(&button).show(|ui| {
        if ui.button(SAVE_NAME).clicked() {
            actions.run(SAVE);
            ui.close();
        }
        let prefabs = project.names(AssetKind::Prefab);
        if !prefabs.iter().any(|name| name.starts_with(FOLDER)) {
            return;
        }
        let row = |ui: &mut Ui, name: &str| {
            let response = ui::name_row(ui, name, "");
            let look =
                PrefabLook::of(ui.ctx(), project, &format!("{FOLDER}{name}").as_str().into());
            ui::paint_thumbnail(
                ui.painter(),
                response.rect.with_min_x(response.rect.right() - 44.0),
                &look.quads,
            );
            response
        };
        let picked =
            ui::searchable_list(ui, prefabs.iter().filter_map(|it| it.strip_prefix(FOLDER)), row);
        match picked.map(|name| project.scene(AssetKind::Prefab, &format!("{FOLDER}{name}"))) {
            Some(Ok((_, scene))) => selected_cells::paste(workspace, scene, actions),
            Some(Err(problems)) => actions.complain(problems.first()),
            None => {}
        }
    });
}

struct NameStamp {
    stamp: Stamp,
    name: String,
    form: Form,
}

impl NameStamp {
    fn new(workspace: &Workspace, _: &Subject) -> Result<Self, String> {
        let tab = workspace.tab();
        let stamp = match (tab.tiling.area, tab.ink()) {
            (Some(area), _) => tab.target()?.canvas.copy(area),
            (_, Ink::Stamp(stamp) | Ink::Random(stamp)) => stamp,
            _ => return Err("Select tiles in the level or in the palette first".into()),
        };
        let name =
            files::free_name(&tab.level().project, AssetKind::Prefab, &format!("{FOLDER}stamp"));
        Ok(Self { stamp, name: name[FOLDER.len()..].to_owned(), form: Form::default() })
    }
}

impl Dialog for NameStamp {
    fn title(&self) -> &str {
        "Save as a stamp"
    }

    fn show(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) -> Flow {
        self.form.first_field(ui, "Stamp name", &mut self.name);
        self.form.submit(ui, "Add", || {
            let tab = workspace.tab();
            let mut layer = tab.target_on(tab.painted_layer()).canvas.blank_layer();
            layer.tilesets.clone_from(&self.stamp.tilesets);
            layer.cells = self.stamp.cells.clone();
            let body = EntityText::new(
                None,
                [(Transform::NAME, Fields::default()), (TileLayer::NAME, layer.fields())],
            );
            let name = format!("{FOLDER}{}", self.name.trim().replace(' ', "_"));
            actions.try_edit(files::add_prefab(tab.level(), &name, body));
        })
    }

    fn refused(&mut self, cause: &str) {
        self.form.retry(Some(cause.to_owned()));
    }
}
