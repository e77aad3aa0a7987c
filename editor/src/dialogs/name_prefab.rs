//! Asks what the prefab that is made of the selection is called.

use egui::text::{CCursor, CCursorRange};
use egui::{TextEdit, Ui};

use super::{Dialog, Flow, buttons};
use crate::document::placing::stem;
use crate::document::prefabs;
use crate::ui::{Palette, primary_button};
use crate::workspace::{Tab, Workspace};

pub struct NamePrefab {
    name: String,
}

impl NamePrefab {
    /// It suggests a free name after the selected entity.
    pub fn new(tab: &Tab) -> Self {
        let like = tab.only_selected().map_or("group", |(id, _)| stem(id));
        let numbered = (2..100).map(|number| format!("{like}_{number}"));
        let mut names = std::iter::once(like.to_owned()).chain(numbered);
        let name = names.find(|name| prefabs::name_refusal(tab.level(), name).is_none());
        Self { name: name.unwrap_or_default() }
    }
}

impl Dialog for NamePrefab {
    fn title(&self) -> &str {
        "Make a prefab"
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> Flow {
        ui.label("The selection, with all that it carries, becomes an instance of it.");
        let id = ui.scope_id().with("name");
        // A field without the keyboard forgets what is selected in it.
        if ui.memory(|memory| memory.focused().is_none()) {
            let all = CCursorRange::two(CCursor::new(0), CCursor::new(self.name.chars().count()));
            let mut state = egui::text_edit::TextEditState::default();
            state.cursor.set_char_range(Some(all));
            state.store(ui.ctx(), id);
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let field = TextEdit::singleline(&mut self.name).id(id).desired_width(f32::INFINITY);
        ui.add(field.margin(egui::vec2(6.0, 3.0))).accessible_name("Prefab name");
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
