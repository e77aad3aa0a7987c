//! The top of the inspector: an entity's id, or with nothing selected the scene's name.

use egui::{Id, Ui};
use levelsmith_model::document::Transaction;
use levelsmith_runtime::scene::Edit;
use levelsmith_runtime::schema::{AssetKind, EntityId};

use super::subject::{Inspected, MOST_READ};
use crate::features::arranging::line_up_ids;
use crate::features::prefabs::MAKE_PREFAB;
use crate::ui::{committed_text, counted, semibold, start_typing};
use crate::workspace::{Actions, Tab, ViewAction, Workspace, command_button};

fn id_field(entity: &EntityId) -> Id {
    Id::unique(("entity id", entity))
}

/// Puts the keyboard into the selected entity's id, with all of it selected.
pub fn start_renaming(workspace: &Workspace, actions: &mut Actions) {
    actions.push(ViewAction::ShowPanel(super::TITLE));
    let Some((id, _)) = workspace.tab().only_selected() else { return };
    start_typing(&workspace.ctx, id_field(id), id);
}

pub fn entity(ui: &mut Ui, subject: &Inspected<'_>, actions: &mut Actions) {
    let id = subject.first_id();
    let scene = &subject.tab.level().scene;
    if subject.only().is_none() {
        let count = count(ui, subject);
        ui.label(semibold(counted(count, "entity", "entities")));
        if count > MOST_READ {
            ui.small(format!(
                "These are the values of the first {MOST_READ}. A change applies to all that have the component."
            ));
        } else {
            ui.small("A change applies to all of them.");
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            for command in line_up_ids().chain([MAKE_PREFAB]) {
                command_button(ui, command, subject.workspace, actions);
            }
        });
        return;
    }
    if !scene.contains(id) {
        ui.label(semibold(id.as_str()));
    } else if let Some(text) = committed_text(ui, id_field(id), "Entity id", id) {
        let to = EntityId::new(text.trim());
        actions.edit(
            Transaction::new("Rename", [Edit::Rename { from: id.clone(), to: to.clone() }])
                .selecting([to]),
        );
    }
    if let Some(note) = origin_note(subject.tab, id) {
        ui.label(egui::RichText::new(note).small().weak());
    } else if let Some(instance) = &subject.instance {
        super::instance::show(ui, subject, instance, actions);
    } else if subject.first_blueprint().is_none() {
        ui.label(
            egui::RichText::new("Spawned by the game. Changes to it are not kept.").small().weak(),
        );
    }
    super::component::show_problems(ui, subject, |trail| trail.is_empty());
}

/// Where the changes to a spawned or a carried entity go.
fn origin_note(tab: &Tab, id: &EntityId) -> Option<String> {
    let origin = tab.world().origin(tab.world().entity(id)?)?;
    Some(match tab.run()?.place_of(&origin)? {
        (Some(file), _) if file.kind == AssetKind::Prefab => {
            format!(
                "Spawned by the game. A change tweaks the prefab {}, except to its place and its state.",
                file.name
            )
        }
        (file, _) => {
            let scene = file
                .map_or("the first scene".to_owned(), |file| format!("the scene {}", file.name));
            format!(
                "Brought from {scene}. A change is a tweak there, except to its place and its state."
            )
        }
    })
}

pub fn scene(ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) {
    let tab = workspace.tab();
    let title = if tab.level().is_prefab() { "Prefab name" } else { "Scene name" };
    ui.weak(title);
    if let Some(name) =
        committed_text(ui, ui.scope_id().with(tab.id()), title, &tab.level().scene.name())
    {
        actions.edit(Transaction::new("Name the scene", [Edit::SetName(name)]));
    }
    ui.add_space(10.0);
    ui.weak("Select something in the viewport or the outliner to see its components.");
    ui.add_space(4.0);
    ui.weak(workspace.advice().nothing_selected);
}

/// Kept between frames, since counting looks up each of what may be all entities.
fn count(ui: &Ui, subject: &Inspected<'_>) -> usize {
    let id = egui::Id::unique("selected count");
    let selection = &subject.tab.selection;
    let key = (subject.tab.revision(), selection.len(), selection.last().cloned());
    let kept = ui.data(|data| data.get_temp::<(_, usize)>(id)).filter(|(old, _)| key.eq(old));
    let count = kept.map_or_else(|| subject.ids().count(), |(_, count)| count);
    ui.data_mut(|data| _ = data.insert_temp(id, (key, count)));
    count
}
