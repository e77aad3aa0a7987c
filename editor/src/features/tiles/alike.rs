//! Selects one tile wherever it is, and replaces or deletes it there.

use egui::{Key, Painter, Ui};
use levelsmith_model::document::{Transaction, files};
use levelsmith_model::painting::{Canvas, Ink};
use levelsmith_runtime::scene::Level;
use levelsmith_runtime::schema::{AssetId, AssetKind, Field, Record, TilesetName};
use levelsmith_runtime::tiles::TileLayer;
use lucide_icons::Icon;

use super::preview;
use crate::task::Task;
use crate::ui::{Flow, Palette, buttons, counted};
use crate::workspace::{
    Actions, Command, Dialog, Menu, PLAIN, Plugins, SHIFT, Tab, TileAction, Tool, ToolContext,
    Workspace,
};

pub const TOOL: &str = "tool.same_tiles";
const EVERYWHERE: &str = "tiles.replace_everywhere";

pub fn register(plugins: &mut Plugins) {
    plugins.tool(TOOL, |_| Wand);
    plugins.dialog(EVERYWHERE, |workspace, _| Replacing::start(workspace));
    let wand = super::with_palette(TOOL, "Select the same tile everywhere", Icon::Wand, Key::J);
    plugins.command(wand.in_menu(Menu::TILES, 10));
    let replacing = [
        Command::new("tiles.replace", "Replace it with the chosen tile", |it, actions| {
            replace(it, &it.tab().ink(), actions)
        })
        .key(PLAIN, Key::Enter),
        Command::dialog(EVERYWHERE, "Replace it in every scene").key(SHIFT, Key::Enter),
    ];
    plugins.menu(Menu::TILES, 15, replacing.map(|command| command.enabled_if(exist)));
}

pub fn exist(workspace: &Workspace) -> bool {
    workspace.tab().tiling.alike.is_some()
}

/// On the layer that is painted.
pub fn replace(workspace: &Workspace, ink: &Ink, actions: &mut Actions) {
    let tab = workspace.tab();
    let Some((tileset, tile)) = &tab.tiling.alike else { return };
    match tab.target() {
        Ok(mut target) => {
            target.canvas.replace(tileset, *tile, ink);
            actions.edit(target.transaction("Replace tiles", tab));
            actions.push(TileAction::LearnColumns);
        }
        Err(why) => actions.complain(why),
    }
}

struct Wand;

impl Tool for Wand {
    fn hint(&self) -> String {
        "Click a tile, then one in the palette. Enter replaces it, with Shift in every scene. Delete clears.".into()
    }

    fn press(&mut self, context: &ToolContext<'_>, actions: &mut Actions) {
        let Ok(target) = context.tab.target() else { return };
        let top = target.canvas.get(target.cell_at(context.pointer.world)).last();
        let tile = top.and_then(|it| {
            Some((target.canvas.layer.tilesets.get(usize::from(it.tileset))?.clone(), it.id))
        });
        let count =
            tile.as_ref().map_or(0, |(tileset, id)| target.canvas.cells_with(tileset, *id).len());
        actions.select([]);
        actions.push(TileAction::SelectAlike(tile));
        actions.inform(format!(
            "{} selected. {}",
            counted(count, "cell is", "cells are"),
            self.hint()
        ));
    }

    fn cancel(&mut self) -> bool {
        false
    }

    fn paint_handles(&self, painter: &Painter, tab: &Tab) {
        /// From so far off, single cells do not show.
        const MOST_CELLS: u64 = 256 * 256;
        let (Some((tileset, tile)), Ok(target)) = (&tab.tiling.alike, tab.target()) else { return };
        let set = target.canvas.layer.tilesets.iter().position(|it| it == tileset);
        let view = Some(target.area_of(tab.screen().view.visible()))
            .filter(|it| it.cell_count() <= MOST_CELLS);
        let has_it = |cell: &_| {
            target
                .canvas
                .get(*cell)
                .iter()
                .any(|it| it.id == *tile && Some(it.tileset.into()) == set)
        };
        let cells: Vec<_> = view.into_iter().flat_map(|it| it.cells()).filter(has_it).collect();
        // Dark and then bright, so that it stands out on any art.
        for color in [egui::Color32::BLACK, Palette::DARK.warning, Palette::DARK.warning] {
            preview::wash(painter, &tab.screen(), &target, &cells, color);
        }
    }

    fn paint_preview(&self, painter: &Painter, context: &ToolContext<'_>) {
        preview::ready(painter, context, context.tab.target());
    }
}

/// Stands in while every scene is read.
struct Replacing(Task<Result<Transaction, String>>);

impl Replacing {
    fn start(workspace: &Workspace) -> Result<Self, String> {
        let tab = workspace.tab();
        let (tileset, tile) = tab.tiling.alike.clone().ok_or("Select a tile first")?;
        let level = tab.level().clone();
        let ink = tab.ink();
        let work = move || replace_everywhere(&level, &tileset, tile, &ink);
        Ok(Self(workspace.environment.work_on_project(&workspace.ctx, work)))
    }
}

fn replace_everywhere(
    level: &Level,
    tileset: &TilesetName,
    tile: u32,
    ink: &Ink,
) -> Result<Transaction, String> {
    let names = level.project.names(AssetKind::Scene).into_iter();
    let files = names
        .map(|name| AssetId::new(AssetKind::Scene, &name))
        .filter(|it| level.asset().as_ref() != Some(it));
    let mut edits = Vec::new();
    for file in [None].into_iter().chain(files.map(Some)) {
        let scene = file
            .as_ref()
            .map_or(Ok(level.clone()), |it| level.at(it))
            .map_err(|it| it.first().to_string())?;
        for id in scene.scene.ids() {
            let Some(layer) =
                scene.value(&levelsmith_runtime::scene::FieldPath::new(id, TileLayer::NAME))
            else {
                continue;
            };
            let before = TileLayer::from_value(&layer);
            let mut canvas = Canvas::new(before.clone(), &level.project);
            canvas.replace(tileset, tile, ink);
            let inside =
                |edit| file.iter().fold(edit, |edit, file| files::edit_in(level, file, edit));
            edits.extend(canvas.edits(id, &before).into_iter().map(inside));
        }
    }
    Ok(Transaction::new("Replace tiles in every scene", edits))
}

impl Dialog for Replacing {
    fn title(&self) -> &str {
        "Replacing the tile"
    }

    fn is_progress(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, _: &Workspace, actions: &mut Actions) -> Flow {
        ui.horizontal(|ui| (ui.spinner(), ui.label("Reading every scene")));
        let is_cancelled = buttons(ui, |ui| ui.button("Cancel").clicked());
        match self.0.take().map(|outcome| outcome.unwrap_or_else(|crash| Err(crash.to_string()))) {
            _ if is_cancelled => {}
            None => return Flow::Stay,
            Some(Ok(transaction)) => actions.edit(transaction),
            Some(Err(cause)) => actions.complain(cause),
        }
        Flow::Close
    }
}
