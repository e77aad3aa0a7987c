//! Asks what the prefab that is made of the selection is called.

use egui::Ui;

use super::{Answer, Dialog, Flow, Form, ask};
use crate::document::placing::stem;
use crate::document::prefabs;
use crate::ui::Palette;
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
        let Some(answer) = ask(ui, "Make", refusal.is_none()) else { return Flow::Stay };
        if answer == Answer::Accept {
            let step = workspace.settings.cell();
            workspace.try_edit(|tab| {
                prefabs::make(tab.level(), tab.world(), &tab.selection, &name.into(), step)
            });
        }
        Flow::Close
    }
}
