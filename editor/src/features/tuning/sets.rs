//! Named sets of tweaks, to flip between.

use egui::{Button, Ui};
use levelsmith_model::tuning::TweakSet;
use lucide_icons::Icon;

use super::tweaks::Listed;
use super::{NEXT_SET, hint};
use crate::ui::{committed_text, counted, icon};
use crate::workspace::{Actions, TuningAction, Workspace};

pub fn show(ui: &mut Ui, listed: &Listed, workspace: &Workspace, actions: &mut Actions) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for (index, set) in listed.sets.iter().enumerate() {
            let button = Button::new(&set.name).selected(listed.in_use == Some(index)).truncate();
            let button = ui
                .add(button.min_size(egui::vec2(28.0, 0.0)))
                .accessible_name(format!("Use {}", set.name));
            let button = button.on_hover_text(counted(set.changes.len(), "tweak", "tweaks"));
            if button.clicked() {
                actions.push(TuningAction::UseSet(set.clone()));
            }
            if let Some(index) = index.checked_sub(1) {
                let menu = egui::Popup::context_menu(&button);
                menu.close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
                    .show(|ui| set_menu(ui, index, set, actions));
            }
        }
        let add = Button::new((icon(Icon::Plus), "New set"));
        let add = ui.add_enabled(listed.in_use.is_none(), add).accessible_name("New set");
        let add = add.on_hover_text("Remember the run's tweaks under a name");
        if add.on_disabled_hover_text("Change a field while playing first").clicked() {
            actions.push(TuningAction::AddSet);
        }
    });
    if !workspace.tuning().sets.is_empty() {
        hint(
            ui,
            &format!("{} flips between them. Right-click to rename.", workspace.shortcut(NEXT_SET)),
        );
    }
}

fn set_menu(ui: &mut Ui, index: usize, set: &TweakSet, actions: &mut Actions) {
    ui.set_width(180.0);
    let name = committed_text(ui, ui.scope_id().with("name"), "Name of the set", &set.name);
    if let Some(name) = name.filter(|name| !name.trim().is_empty()) {
        actions.push(TuningAction::RenameSet(index, name));
        ui.close();
    }
    if ui.button("Replace with the run's tweaks").clicked() {
        actions.push(TuningAction::UpdateSet(index));
        ui.close();
    }
    if ui.button("Delete the set").clicked() {
        actions.push(TuningAction::DeleteSet(index));
        ui.close();
    }
}
