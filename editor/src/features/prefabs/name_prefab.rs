//! Asks what the prefab that is made of the selection is called.

use egui::Ui;
use levelsmith_model::document::placing::stem;
use levelsmith_model::document::prefabs;

use crate::ui::{Answer, Flow, Form, Palette, ask};
use crate::workspace::{Actions, Dialog, Tab, Workspace};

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

    fn show(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) -> Flow {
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
            let tab = workspace.tab();
            let step = workspace.cell_size();
            actions.try_edit(prefabs::make(
                tab.level(),
                tab.world(),
                &tab.selection,
                &name.into(),
                step,
            ));
        }
        Flow::Close
    }
}
