//! Makes a player, an enemy, a wall or anything else of a cell of a sheet, in two clicks.

use egui::{Button, DragValue, Ui, vec2};
use levelsmith_model::document::{Transaction, files};
use levelsmith_model::library::{sheet, tilesets};
use levelsmith_runtime::basics::Region;
use levelsmith_runtime::project::PROJECT_FILE;
use levelsmith_runtime::scene::{EditError, EntityText, Level};
use levelsmith_runtime::schema::{AssetId, AssetKind, TextureName};
use levelsmith_runtime::tiles::{Role, Tileset};

use crate::ui::{self, Form, SheetView};
use crate::workspace::{
    Action, Actions, Art, ArtRole, Dock, Panel, Plugins, TileAction, Workspace, ids,
};

const PROP: ArtRole = ArtRole {
    name: "Prop",
    help: "Scenery that is in the way",
    components: |art| vec![("Transform", "()".into()), art.collider(1.0), art.sprite(2.0)],
    command: None,
};

pub fn register(plugins: &mut Plugins) {
    plugins.panel(SheetPanel::default());
    plugins.art_role(PROP);
}

#[derive(Default)]
struct SheetPanel {
    texture: TextureName,
    view: SheetView,
    cell: u32,
    region: Option<Region>,
    name: String,
}

impl Panel for SheetPanel {
    fn title(&self) -> &'static str {
        ids::SHEET_PANEL
    }

    fn dock(&self) -> Dock {
        Dock::Right
    }

    fn is_shown(&self, workspace: &Workspace) -> bool {
        let project = &workspace.tab().level().project;
        workspace.sheet.as_ref().is_some_and(|name| project.texture(name).is_ok())
    }

    fn show(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) {
        /// For all that is under the sheet.
        const FOOT: f32 = 200.0;
        let project = &workspace.tab().level().project;
        let Some(texture) = workspace.sheet.clone() else { return };
        if self.texture != texture {
            *self = Self { texture, cell: workspace.settings.cell_size, ..Self::default() };
        }
        ui.horizontal(|ui| {
            ui.add(
                DragValue::new(&mut self.cell)
                    .range(1..=512)
                    .speed(0.2)
                    .prefix("cells of ")
                    .suffix(" px"),
            )
            .accessible_name("Sheet cell size");
            let chosen = ui::name_chooser(ui, "Sheet texture", &self.texture, || {
                project.names(AssetKind::Texture)
            });
            actions.extend(
                chosen.map(|name| {
                    crate::workspace::ViewAction::ShowSheet(name.as_str().into()).into()
                }),
            );
        });
        let size = project
            .texture(&self.texture)
            .map(|it| it.size())
            .unwrap_or(levelsmith_runtime::Vec2::ONE);
        let width = ui.available_width();
        let height = (width * size.y / size.x).min(ui.available_height() - FOOT).max(80.0);
        let canvas = self.view.show(ui, vec2(width, height), project, &self.texture);
        self.region = canvas.picked(self.cell).or(self.region);
        self.region.inspect(|region| canvas.mark(*region));
        ui.weak(if self.region.is_some() {
            "Make it a:"
        } else {
            "Click a cell, or drag across several."
        });
        ui.add_enabled_ui(self.region.is_some() && !workspace.tab().is_live(), |ui| {
            ui.horizontal_wrapped(|ui| self.roles(ui, workspace, actions));
            Form::field(ui, "Its name, if you wish", &mut self.name);
        });
    }
}

impl SheetPanel {
    fn roles(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        let mut button = |name: &str, help: &str| {
            let button = ui.add(Button::new(name).min_size(vec2(64.0, 24.0)));
            button.accessible_name(format!("Make it a {name}")).on_hover_text(help).clicked()
        };
        let mut roles: Vec<_> = workspace.art_roles().collect();
        roles.sort_by_key(|role| role.name == PROP.name);
        let mut outcome = Ok(());
        for role in
            roles.into_iter().filter(|role| button(role.name, role.help)).collect::<Vec<_>>()
        {
            outcome = self.make_prefab(role, workspace.tab().level(), actions);
        }
        for (name, role) in [("Wall", Role::Wall), ("Floor", Role::Floor)] {
            if button(name, "The Room tool builds with it. Several cells are used at random.") {
                outcome = self.make_terrain(name, role, workspace.tab().level(), actions);
            }
        }
        outcome.unwrap_or_else(|error| actions.complain(error));
    }

    fn make_prefab(
        &mut self,
        role: &ArtRole,
        level: &Level,
        actions: &mut Actions,
    ) -> Result<(), EditError> {
        let project = &level.project;
        let Some(region) = self.region else { return Ok(()) };
        let body = sheet::body_of(&project.texture(&self.texture).map_err(EditError::new)?, region);
        let body = body.ok_or_else(|| EditError::new("That cell is empty"))?;
        let art = Art { texture: self.texture.to_string(), region, body };
        let typed = std::mem::take(&mut self.name).trim().replace(' ', "_");
        let own = format!("my_{}", role.name.to_lowercase().replace(' ', "_"));
        let name = if typed.is_empty() {
            files::free_name(project, AssetKind::Prefab, &own)
        } else {
            typed
        };
        let line = |(name, fields)| format!("        {name:?}: {fields},\n");
        let lines: String = (role.components)(&art).into_iter().map(line).collect();
        let text = EntityText::from_ron(&format!("(\n    components: {{\n{lines}    }},\n)"))?;
        let mut transaction = files::add_prefab(level, &name, text)?;
        let mut settings = files::settings(project);
        let is_first = |command: &&str| settings.tools.iter().all(|it| it.tool != *command);
        if let Some(command) = role
            .command
            .filter(is_first)
            .filter(|_| project.storage().is_file(PROJECT_FILE.as_ref()))
        {
            files::choose_prefab(&mut settings, command, name.as_str().into());
            let changed = files::put_settings(project, &settings)?.files;
            transaction
                .change
                .files
                .extend(changed.iter().map(|(path, it)| (path.clone(), it.clone())));
        }
        actions.edit(transaction);
        actions.push(Action::Place(name.as_str().into()));
        Ok(())
    }

    fn make_terrain(
        &self,
        noun: &str,
        role: Role,
        level: &Level,
        actions: &mut Actions,
    ) -> Result<(), EditError> {
        let project = &level.project;
        let Some(region) = self.region else { return Ok(()) };
        let is_of_sheet = |name: &String| {
            let tileset =
                project.file(AssetKind::Tileset, name).and_then(|_| project.tileset(name).ok());
            tileset.is_some_and(|it| {
                it.tileset().texture == self.texture && it.tileset().tile_size.x == self.cell as f32
            })
        };
        let known = project.names(AssetKind::Tileset).into_iter().find(is_of_sheet);
        let old = known.as_ref().and_then(|name| project.tileset(name).ok());
        let name =
            known.unwrap_or_else(|| files::free_name(project, AssetKind::Tileset, &self.texture));
        let mut tileset = old.map(|it| it.tileset().clone()).unwrap_or_else(|| {
            let mut new = Tileset::default();
            new.texture = self.texture.clone();
            new.tile_size = levelsmith_runtime::Vec2::splat(self.cell as f32);
            new
        });
        let can_build = tilesets::set_terrain(project, &mut tileset, noun, role, region);
        let file =
            files::put_asset(project, &AssetId::new(AssetKind::Tileset, &name), tileset.to_ron())?;
        actions.edit(Transaction::new(format!("Make a {}", noun.to_lowercase()), []).after(file));
        actions.push(TileAction::ShowTileset(name.as_str().into()));
        match can_build {
            true => actions.take_tool(ids::ROOM_TOOL),
            false => actions.inform("Rooms need a wall and a floor: pick a cell for the other"),
        }
        Ok(())
    }
}
