//! The command palette: any command, scene or prefab by a few letters of its name.

use egui::{Button, Key, Modifiers, ScrollArea, Ui};
use levelsmith_runtime::schema::AssetKind;

use crate::ui::{Flow, arrow_steps, best_matches, search_field};
use crate::workspace::{Action, Actions, Dialog, FileAction, Workspace};

const LIST_HEIGHT: f32 = 300.0;

pub struct CommandPalette {
    entries: Vec<Entry>,
    search: String,
    /// Among the matches.
    highlighted: usize,
}

struct Entry {
    name: String,
    shortcut: String,
    action: Action,
}

impl CommandPalette {
    pub fn new(workspace: &Workspace) -> Self {
        let mut entries = Vec::new();
        for command in workspace.commands().filter(|command| command.is_enabled(workspace)) {
            let shortcut = workspace.shortcut(command.id);
            entries.push(Entry {
                name: command.name.into(),
                shortcut,
                action: Action::Run(command.id.into()),
            });
        }
        let mut add = |name, action| entries.push(Entry { name, shortcut: String::new(), action });
        let project = &workspace.tab().level().project;
        for name in project.names(AssetKind::Scene) {
            if let Some(file) = project.file(AssetKind::Scene, &name) {
                add(format!("Go to scene {name}"), FileAction::open(file).into());
            }
        }
        for name in project.names(AssetKind::Prefab) {
            add(format!("Place {name}"), Action::Place(name.as_str().into()));
        }
        Self { entries, search: String::new(), highlighted: 0 }
    }

    fn matches(&self) -> Vec<usize> {
        let matches =
            best_matches(self.entries.iter().enumerate(), |(_, it)| &it.name, &self.search);
        matches.into_iter().map(|(index, _)| index).collect()
    }
}

impl Dialog for CommandPalette {
    fn title(&self) -> &str {
        "Commands"
    }

    fn width(&self) -> f32 {
        460.0
    }

    fn show(&mut self, ui: &mut Ui, _: &Workspace, actions: &mut Actions) -> Flow {
        let steps = arrow_steps(ui);
        let is_entered = ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
        let search = search_field(ui, &mut self.search, "Search commands, scenes and prefabs");
        search.request_focus();
        let matches = self.matches();
        let moved =
            if search.changed() { 0 } else { self.highlighted.saturating_add_signed(steps) };
        self.highlighted = moved.min(matches.len().saturating_sub(1));

        let mut chosen = matches.get(self.highlighted).copied().filter(|_| is_entered);
        ui.spacing_mut().item_spacing.y = 1.0;
        ScrollArea::vertical()
            .min_scrolled_height(LIST_HEIGHT)
            .max_height(LIST_HEIGHT)
            .auto_shrink(false)
            .show(ui, |ui| {
                if matches.is_empty() {
                    ui.weak("Nothing matches.");
                }
                for (place, index) in matches.into_iter().enumerate() {
                    let Entry { name, shortcut, .. } = &self.entries[index];
                    let row =
                        Button::selectable(place == self.highlighted, name).shortcut_text(shortcut);
                    let response = ui
                        .add(row.min_size(egui::vec2(ui.available_width(), 23.0)))
                        .accessible_name(name);
                    if place == self.highlighted && (steps != 0 || search.changed()) {
                        response.scroll_to_me(None);
                    }
                    chosen = response.clicked().then_some(index).or(chosen);
                }
            });
        let Some(index) = chosen else { return Flow::Stay };
        search.surrender_focus();
        actions.push(self.entries.swap_remove(index).action);
        Flow::Close
    }
}
