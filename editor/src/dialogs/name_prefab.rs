//! Asks what the prefab that is made of the selection is called.

use egui::Ui;

use super::{Dialog, Flow, Form, buttons};
use crate::document::placing::stem;
use crate::document::prefabs;
use crate::ui::{Palette, primary_button};
use crate::workspace::{Tab, Workspace};

pub struct NamePrefab {
    name: String,
    form: Form,
}

impl NamePrefab {
    /// It suggests a free name after the selected entity.
    pub fn new(tab: &Tab) -> Self {
        let like = tab.only_selected().map_or("group", |(id, _)| stem(id));
        let numbered = (2..100).map(|number| format!("{like}_{number}"));
        let mut names = std::iter::once(like.to_owned()).chain(numbered);
        let name = names.find(|name| prefabs::name_refusal(tab.level(), name).is_none());
        Self { form: Form::default(), name: name.unwrap_or_default() }
    }
}

impl Dialog for NamePrefab {
    fn title(&self) -> &str {
        "Make a prefab"
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> Flow {
        ui.label("The selection, with all that it carries, becomes an instance of it.");
        self.form.first_field(ui, "Prefab name", &mut self.name);
        let name = self.name.trim();
        let refusal = prefabs::name_refusal(workspace.tab().level(), name);
        match &refusal {
            Some(cause) => ui.colored_label(Palette::of(ui).error, cause),
            None => ui.weak(format!("Save writes it to prefabs/{name}.prefab.ron")),
        };
        let (is_made, is_cancelled) = buttons(ui, |ui| {
            let make = ui.add_enabled_ui(refusal.is_none(), |ui| primary_button(ui, "Make"));
            (make.inner, ui.button("Cancel").clicked())
        });
        if is_made {
            let step = workspace.settings.cell();
            workspace.try_edit(|tab| {
                prefabs::make(tab.level(), tab.world(), &tab.selection, &name.into(), step)
            });
        }
        if is_made || is_cancelled { Flow::Close } else { Flow::Stay }
    }
}
