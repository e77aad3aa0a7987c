//! Groups in the list of layers.

use egui::{AtomExt, Button, Id, Ui, vec2};
use levelsmith_model::document::layers::{self, Row};
use levelsmith_model::document::placing::field_of;
use levelsmith_model::document::{Transaction, references};
use levelsmith_runtime::render::LayerGroup;
use levelsmith_runtime::scene::Edit;
use levelsmith_runtime::schema::{EntityId, Value};
use lucide_icons::Icon;

use super::{ROW_HEIGHT, indent};
use crate::ui::{self, icon_button};
use crate::workspace::{Actions, Slot, Tab};

#[derive(Clone, Copy)]
pub enum Line<'a> {
    /// With the number of groups that it is in.
    Group(&'a EntityId, usize),
    /// By its place in the stack.
    Layer(usize),
}

fn fold_id(group: &EntityId) -> Id {
    Id::unique(("folded group", group))
}

fn is_folded(ui: &Ui, group: &EntityId) -> bool {
    ui.data(|data| data.get_temp(fold_id(group))).unwrap_or(false)
}

/// The layers keep their order, so a group with another layer in its midst is named twice.
pub fn lines<'a>(ui: &Ui, rows: &'a [Row]) -> Vec<Line<'a>> {
    let mut lines = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let above = index.checked_sub(1).map_or(&[][..], |above| &rows[above].groups);
        let shared = above.iter().zip(&row.groups).take_while(|(a, b)| a == b).count();
        let folded = row.groups.iter().position(|group| is_folded(ui, group));
        let shown =
            row.groups.iter().enumerate().take(folded.map_or(usize::MAX, |depth| depth + 1));
        lines.extend(shown.skip(shared).map(|(depth, group)| Line::Group(group, depth)));
        lines.extend(folded.is_none().then_some(Line::Layer(index)));
    }
    lines
}

pub fn group_line(ui: &mut Ui, id: &EntityId, depth: usize, tab: &Tab, actions: &mut Actions) {
    let group = tab.world().entity(id).and_then(|it| tab.world().get::<LayerGroup>(it));
    let LayerGroup { visible, locked, .. } = group.map(|it| *it).unwrap_or_default();
    let lock = if locked { (Icon::Lock, "Unlock") } else { (Icon::LockOpen, "Lock") };
    let eye = if visible { (Icon::Eye, "Hide") } else { (Icon::EyeOff, "Show") };
    ui::row_from_right(ui, ROW_HEIGHT, |ui| {
        for (field, is_on, (icon, verb)) in [("locked", locked, lock), ("visible", visible, eye)] {
            if icon_button(ui, icon, &format!("{verb} {id}")).clicked() {
                let edit = Edit::set(field_of::<LayerGroup>(id, field), &Value::Bool(!is_on));
                actions.edit(Transaction::new(format!("{verb} {id}"), [edit]));
            }
        }
        let is_folded = is_folded(ui, id);
        let icon = ui::icon(if is_folded { Icon::Folder } else { Icon::FolderOpen }).size(12.0);
        let button = Button::selectable(
            false,
            (indent(depth), icon, id.as_str().atom_shrink(true), egui::Atom::grow()),
        );
        let response = ui.add_sized(vec2(ui.available_width(), ROW_HEIGHT), button.truncate());
        let response = response.accessible_name(format!("Group {id}"));
        if response.clicked() {
            ui.data_mut(|data| data.insert_temp(fold_id(id), !is_folded));
        }
        response.context_menu(|ui| {
            if ui.button("Show in the inspector").clicked() {
                actions.select([id.clone()]);
            }
            if ui.button("Ungroup").clicked() {
                actions.edit(references::delete(tab.level(), tab.world(), [id]));
            }
        });
    });
}

pub fn group_chooser(
    ui: &mut Ui,
    layer: &EntityId,
    current: Option<&EntityId>,
    tab: &Tab,
    actions: &mut Actions,
) {
    ui.horizontal(|ui| {
        super::labelled(ui, "Group");
        let button =
            ui::chooser_button(ui, "Layer group", current.map_or(Slot::NONE, EntityId::as_str));
        ui::picker_popup(&button).show(|ui| {
            let world = tab.world();
            let groups: Vec<_> =
                world.in_order::<&LayerGroup>().into_iter().map(|it| world.id(it)).collect();
            let names: Vec<_> = groups.iter().map(EntityId::as_str).chain([Slot::NONE]).collect();
            ui.weak("Pick one, or type a new one.");
            let row = |ui: &mut Ui, name: &str| ui::name_row(ui, name, "");
            if let Some(name) = ui::open_list(ui, &names, |typed| vec![typed.to_owned()], row) {
                ui.close();
                actions.edit(layers::group(
                    tab.level(),
                    world,
                    layer,
                    Some(name.as_str()).filter(|it| *it != Slot::NONE),
                ));
            }
        });
    });
}
