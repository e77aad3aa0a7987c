//! The stack of layers, and the settings of the active one.

mod groups;

use egui::{Align, AtomExt, Button, DragValue, Layout, RichText, ScrollArea, Slider, Ui, vec2};
use groups::{Line, group_chooser, group_line, lines};
use levelsmith_model::document::layers::Row;
use levelsmith_model::document::placing::{field_of, stem};
use levelsmith_model::document::{Transaction, layers, references};
use levelsmith_runtime::basics::Transform;
use levelsmith_runtime::render::Layer;
use levelsmith_runtime::scene::Edit;
use levelsmith_runtime::schema::{EntityId, Field};
use levelsmith_runtime::tiles::{Grid, TileLayer};
use lucide_icons::Icon;

use crate::ui;
use crate::ui::{Palette, icon_button};
use crate::workspace::{Actions, Dock, Panel, Plugins, Tab, TileAction, Workspace};

const BASE: &str = "Base";
const ROW_HEIGHT: f32 = 22.0;
const SETTINGS_HEIGHT: f32 = 124.0;

pub fn register(plugins: &mut Plugins) {
    plugins.panel(Layers);
}

struct Layers;

impl Panel for Layers {
    fn title(&self) -> &'static str {
        "Layers"
    }

    fn dock(&self) -> Dock {
        Dock::UpperLeft
    }

    fn show(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) {
        let tab = workspace.tab();
        let rows = layers::stack(tab.world());
        let position = |id: &Option<EntityId>| rows.iter().position(|row| row.id == *id);
        let active = position(&tab.tiling.active_layer).or(position(&None)).unwrap_or_default();
        let painted = tab.painted_layer().map(|entity| tab.world().id(entity));
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        ui.horizontal(|ui| buttons(ui, tab, &rows, active, actions));
        let room =
            ui.available_height() - if rows[active].id.is_some() { SETTINGS_HEIGHT } else { 0.0 };
        let lines = lines(ui, &rows);
        let mut list = ScrollArea::vertical().max_height(room).auto_shrink(false);
        // The settings of a layer take room from the list, and could hide the row that was clicked.
        let memory = ui.scope_id().with("active");
        if ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(memory, active), active))
            != active
        {
            let place =
                lines.iter().position(|it| matches!(it, Line::Layer(index) if *index == active));
            let middle = (place.unwrap_or(0) as f32 + 0.5) * (ROW_HEIGHT + 2.0);
            let lowest = (lines.len() as f32 * (ROW_HEIGHT + 2.0) - room).max(0.0);
            list = list.vertical_scroll_offset((middle - room / 2.0).clamp(0.0, lowest));
        }
        list.show_rows(ui, ROW_HEIGHT, lines.len(), |ui, shown| {
            for place in shown {
                ui.push_id(place, |ui| match lines[place] {
                    Line::Group(id, depth) => group_line(ui, id, depth, tab, actions),
                    Line::Layer(index) => {
                        let is_painted = painted.is_some() && painted == rows[index].id;
                        line(ui, &rows[index], index == active, is_painted, actions);
                    }
                });
            }
        });
        if let Some(id) = &rows[active].id {
            ui.separator();
            group_chooser(ui, id, rows[active].groups.last(), tab, actions);
            settings(ui, id, rows[active].layer, actions);
        }
    }
}

fn activate(id: Option<EntityId>, actions: &mut Actions) {
    actions.push(TileAction::ActivateLayer(id));
}

fn set(id: &EntityId, field: &str, value: &impl Field, actions: &mut Actions) {
    actions.edit(Transaction::new(
        format!("Change {field}"),
        [Edit::set(field_of::<Layer>(id, field), &value.to_value())],
    ));
}

fn buttons(ui: &mut Ui, tab: &Tab, rows: &[Row], active: usize, actions: &mut Actions) {
    let mut button = |icon, name: &str, is_enabled: bool| {
        ui.add_enabled_ui(is_enabled, |ui| icon_button(ui, icon, name)).inner.clicked()
    };
    for (icon, name, tiles) in
        [(Icon::Grid2x2Plus, "Add a tile layer", true), (Icon::Plus, "Add an entity layer", false)]
    {
        if button(icon, name, true) {
            let painted = tab.target_on(tab.painted_layer());
            let is_square = painted.canvas.layer.grid == Grid::Square;
            // A square layer gets its cells' size from its first tiles. Any other has to line up.
            let blank =
                || if is_square { TileLayer::default() } else { painted.canvas.blank_layer() };
            let (id, mut transaction) = layers::add(tab.level(), rows, tiles.then(blank));
            let place = Edit::set(
                field_of::<Transform>(&id, "position"),
                &painted.placement.position.to_value(),
            );
            transaction.edits.extend((tiles && !is_square).then_some(place));
            actions.edit(transaction);
            activate(Some(id), actions);
        }
    }
    if button(Icon::ArrowUp, "Raise the layer", active > 0) {
        actions.edit(layers::reorder(rows, active, active - 1));
    }
    if button(Icon::ArrowDown, "Lower the layer", active + 1 < rows.len()) {
        actions.edit(layers::reorder(rows, active, active + 1));
    }
    let layer = rows[active].id.as_ref();
    let movable = || tab.selected().filter(|(_, entity)| !tab.world().has::<Layer>(*entity));
    if button(Icon::FolderInput, "Move the selection to this layer", movable().next().is_some()) {
        actions.edit(Transaction::new(
            "Move to layer",
            movable().map(|(id, _)| layers::put_on(id, layer)),
        ));
    }
    if button(Icon::Trash2, "Delete the layer and its tiles", layer.is_some()) {
        actions.edit(references::delete(tab.level(), tab.world(), layer));
    }
}

fn indent<'a>(depth: usize) -> egui::Atom<'a> {
    egui::Atom::default().atom_size(vec2(10.0 * depth.min(5) as f32, 0.0))
}

fn line(ui: &mut Ui, row: &Row, is_active: bool, is_painted: bool, actions: &mut Actions) {
    let palette = Palette::of(ui);
    ui::row_from_right(ui, ROW_HEIGHT, |ui| {
        let Layer { visible, locked, .. } = row.layer;
        if let Some(id) = &row.id {
            let (icon, verb) =
                if locked { (Icon::Lock, "Unlock") } else { (Icon::LockOpen, "Lock") };
            if icon_button(ui, icon, &format!("{verb} {id}")).clicked() {
                set(id, "locked", &!locked, actions);
            }
            let (icon, verb) = if visible { (Icon::Eye, "Hide") } else { (Icon::EyeOff, "Show") };
            if icon_button(ui, icon, &format!("{verb} {id}")).clicked() {
                set(id, "visible", &!visible, actions);
            }
        }
        let (icon, help) = match (is_painted, row.tiles_z.is_some(), &row.id) {
            (true, ..) => (Icon::Paintbrush, "The tile tools paint on this layer"),
            (_, true, _) => (Icon::Grid3x3, "A tile layer"),
            (.., Some(_)) => (Icon::Layers2, "An entity layer"),
            (.., None) => (Icon::Layers2, "The entities that are on no other layer"),
        };
        let name = row.id.as_deref().unwrap_or(BASE);
        let text =
            RichText::new(stem(name)).color(if visible { palette.text } else { palette.weak });
        let button = Button::selectable(
            is_active,
            (
                indent(row.groups.len()),
                ui::icon(icon).size(12.0),
                text.atom_shrink(true),
                egui::Atom::grow(),
            ),
        )
        .truncate();
        let response = ui.add_sized(vec2(ui.available_width(), ROW_HEIGHT), button);
        if response.accessible_name(format!("Layer {name}")).on_hover_text(help).clicked() {
            activate(row.id.clone(), actions);
        }
    });
}

fn settings(ui: &mut Ui, id: &EntityId, mut layer: Layer, actions: &mut Actions) {
    ui.horizontal(|ui| {
        labelled(ui, "Name");
        if let Some(name) = ui::committed_text(ui, ui.scope_id().with(id), "Layer name", id) {
            let to = EntityId::new(name.trim());
            actions.edit(Transaction::new(
                "Rename",
                [Edit::Rename { from: id.clone(), to: to.clone() }],
            ));
            activate(Some(to), actions);
        }
    });
    ui.horizontal(|ui| {
        labelled(ui, "Opacity");
        ui.spacing_mut().slider_width = ui.available_width() - 50.0;
        let slider = Slider::new(&mut layer.opacity, 0.0..=1.0)
            .max_decimals(2)
            .clamping(egui::SliderClamping::Edits);
        if ui.add(slider.update_while_editing(false)).accessible_name("Layer opacity").changed() {
            set(id, "opacity", &layer.opacity, actions);
        }
    });
    ui.horizontal(|ui| {
        labelled(ui, "Parallax");
        for (lane, axis) in ["x", "y"].into_iter().enumerate() {
            let field = DragValue::new(&mut layer.parallax[lane])
                .speed(0.01)
                .max_decimals(3)
                .prefix(format!("{axis} "));
            let response = ui
                .add(field.update_while_editing(false))
                .accessible_name(format!("Layer parallax {axis}"));
            if response
                .on_hover_text(
                    "How fast it scrolls in the game: 1 with the world, less when far away",
                )
                .changed()
            {
                set(id, "parallax", &layer.parallax, actions);
            }
        }
    });
    if ui.checkbox(&mut layer.y_sort, "Draw lower things in front").changed() {
        set(id, "y_sort", &layer.y_sort, actions);
    }
}

fn labelled(ui: &mut Ui, label: &str) {
    ui.allocate_ui_with_layout(vec2(54.0, 20.0), Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_width(54.0);
        ui.weak(label);
    });
}
