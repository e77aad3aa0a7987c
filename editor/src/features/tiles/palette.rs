//! The tile palette: the tools, a tileset's terrains and its tiles.

use egui::{Align, Button, DragValue, Layout, RichText, Ui, vec2};
use levelsmith_model::painting::{Area, Ink, Stamp};
use levelsmith_runtime::schema::{AssetKind, Color, TilesetName};
use levelsmith_runtime::tiles::{Atlas, TransitionTile};
use lucide_icons::Icon;

use super::tileset::{EDIT_TILESET, NEW_TILESET};
use super::{
    AREA, ERASER, FILL, FLIP_X, FLIP_Y, LINE, PICKER, RANDOM, RECTANGLE, STACK, TURN,
    start_painting,
};
use crate::ui;
use crate::ui::{Palette, Sheet};
use crate::workspace::{Actions, Dock, Panel, TileAction, Workspace, command_button, ids};

pub const TITLE: &str = "Tiles";

pub struct Tiles;

impl Panel for Tiles {
    fn title(&self) -> &'static str {
        TITLE
    }

    fn dock(&self) -> Dock {
        Dock::LowerLeft
    }

    fn least_height(&self) -> f32 {
        400.0
    }

    fn show(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) {
        ui.spacing_mut().item_spacing = vec2(0.0, 3.0);
        ui.horizontal(|ui| {
            for tool in [ids::BRUSH_TOOL, LINE, RECTANGLE, FILL, ERASER, PICKER, AREA] {
                command_button(ui, tool, workspace, actions);
            }
        });
        ui.horizontal(|ui| options(ui, workspace, actions));
        ui.horizontal(|ui| amounts(ui, workspace, actions));
        let tab = workspace.tab();
        let name = workspace.tab().tileset();
        ui.horizontal(|ui| tileset_chooser(ui, &name, workspace, actions));
        let atlas = match tab.level().project.tileset(&name) {
            Ok(atlas) => atlas,
            Err(problems) => {
                ui.colored_label(Palette::of(ui).error, problems.first().to_string());
                return;
            }
        };
        if !atlas.tileset().terrains.is_empty() || !atlas.tileset().transitions.is_empty() {
            egui::ScrollArea::vertical()
                .id_salt("terrains")
                .max_height(72.0)
                .min_scrolled_height(0.0)
                .show(ui, |ui| {
                    ui.horizontal_wrapped(|ui| terrains(ui, &name, &atlas, workspace, actions));
                });
        }
        let sheet = Sheet::new(&atlas);
        if sheet.size().row == 0 {
            ui.weak("This tileset has no tiles. Edit it to choose its image.");
        }
        let input = sheet.show(ui, "Tile palette", tab.tiling.swatch, |_, _, _| {});
        if let Some(area) = input.dragged.filter(|_| input.is_released) {
            let stamp =
                Stamp::of(&name, area.size().column, area.cells().map(|cell| sheet.id(cell)));
            choose(Ink::Stamp(stamp), Some(area), workspace, actions);
        }
    }
}

fn choose(ink: Ink, swatch: Option<Area>, workspace: &Workspace, actions: &mut Actions) {
    actions.push(TileAction::ShowTileset(workspace.tab().tileset()));
    actions.push(TileAction::UseInk(ink));
    actions.push(TileAction::MarkSwatch(swatch));
    start_painting(workspace, actions);
}

fn options(ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) {
    for command in [FLIP_X, FLIP_Y, TURN, RANDOM, STACK] {
        command_button(ui, command, workspace, actions);
    }
    command_button(ui, super::alike::TOOL, workspace, actions);
    ui.add_space(3.0);
    super::stamps::chooser(ui, workspace, actions);
}

fn amounts(ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) {
    ui.spacing_mut().item_spacing.x = 4.0;
    let mut side = workspace.tab().tiling.brush_growth + 1;
    let field = DragValue::new(&mut side)
        .range(1..=32)
        .speed(0.05)
        .prefix("size ")
        .update_while_editing(false);
    if ui
        .add(field)
        .accessible_name("Brush size")
        .on_hover_text("The size of the brush and the eraser, in cells")
        .changed()
    {
        actions.push(TileAction::SetBrushSize(side));
    }
    let mut percent = 100 - workspace.tab().tiling.sparseness;
    let field =
        DragValue::new(&mut percent).range(1..=100).speed(0.3).prefix("density ").suffix("%");
    let response = ui.add(field.update_while_editing(false)).accessible_name("Tile density");
    if response.on_hover_text("Below 100, strokes scatter their tiles").changed() {
        actions.push(TileAction::SetDensity(percent));
    }
}

fn tileset_chooser(
    ui: &mut Ui,
    current: &TilesetName,
    workspace: &Workspace,
    actions: &mut Actions,
) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        for command in
            [NEW_TILESET, EDIT_TILESET].into_iter().filter_map(|id| workspace.command(id))
        {
            if ui::icon_button(ui, command.icon.unwrap_or(Icon::Dot), command.name).clicked() {
                actions.run(command.id);
            }
        }
        ui.add_space(3.0);
        let project = &workspace.tab().level().project;
        let chosen = ui::rest_of_row(ui, |ui| {
            ui::name_chooser(ui, "Tileset", current, || {
                let mut names = project.names(AssetKind::Tileset);
                let own = project.own_names(AssetKind::Tileset);
                names.sort_by_key(|name| !own.contains(name));
                names
            })
        });
        if let Some(name) = chosen {
            actions.push(TileAction::ShowTileset(TilesetName::new(name)));
        }
    });
}

fn terrains(
    ui: &mut Ui,
    tileset: &TilesetName,
    atlas: &Atlas,
    workspace: &Workspace,
    actions: &mut Actions,
) {
    ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
    ui.spacing_mut().button_padding.x = 3.0;
    let current = workspace.tab().ink();
    let mut button = |ink: Ink, name: &str, tile: Option<u32>, color: Color| {
        let picture = egui::IdSalt::new("picture");
        let label = (egui::Atom::custom(picture, vec2(16.0, 16.0)), RichText::new(name).small());
        let shown = Button::new(label).selected(ink == current).atom_ui(ui);
        match (shown.rect(picture), tile) {
            (Some(rect), None) => {
                _ = ui.painter().rect_filled(rect.shrink(1.0), 2.0, ui::color_of(color))
            }
            (rect, tile) => ui::paint_tiles(ui.painter(), atlas, rect.zip(tile)),
        }
        let help = match ink {
            Ink::Terrain { .. } => "A terrain: its rules choose its tiles by their neighbours",
            _ => "A ground with transitions: the tiles round it change to meet it",
        };
        if shown.response.accessible_name(format!("Terrain {name}")).on_hover_text(help).clicked() {
            choose(ink, None, workspace, actions);
        }
    };
    for (index, (value, terrain)) in atlas.tileset().values().enumerate() {
        let tile = terrain.rules.last().and_then(|rule| rule.tiles.first()).copied();
        button(
            Ink::Terrain { tileset: tileset.clone(), index },
            &terrain.name,
            tile,
            terrain.shown_color(value),
        );
    }
    for (index, set) in atlas.tileset().transitions.iter().enumerate() {
        for (number, color) in (1..=u8::MAX).zip(&set.colors) {
            let is_plain = |tile: &&TransitionTile| {
                (0..8).all(|it| !set.colored.has(it) || tile.ring()[it] == number)
            };
            let ink = Ink::Transition { tileset: tileset.clone(), set: index, color: number };
            button(
                ink,
                &color.name,
                set.tiles.iter().find(is_plain).map(|tile| tile.id),
                color.color,
            );
        }
    }
}
