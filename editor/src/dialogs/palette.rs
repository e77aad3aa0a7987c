//! The command palette: any command, scene or prefab by a few letters of its name.

use egui::{Button, Key, Modifiers, ScrollArea, Ui};
use levelsmith_runtime::internal::schema::AssetKind;

use super::{Dialog, Flow};
use crate::commands;
use crate::tools::PlaceTool;
use crate::ui::{matches_search, search_field};
use crate::workspace::{Change, Workspace};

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
    run: Change,
}

impl CommandPalette {
    pub fn open(workspace: &mut Workspace) {
        let entry = |name: String, run: Change| Entry { name, shortcut: String::new(), run };
        let available = commands::all().filter(|command| command.is_enabled(workspace));
        let mut entries: Vec<_> = available
            .map(|command| Entry {
                shortcut: command.shortcut(&workspace.ctx),
                ..entry(command.name.into(), Box::new(|workspace| command.run(workspace)))
            })
            .collect();
        let project = &workspace.tab().level().project;
        entries.extend(project.names(AssetKind::Scene).into_iter().filter_map(|name| {
            let file = project.file(AssetKind::Scene, &name)?;
            Some(entry(
                format!("Go to scene {name}"),
                Box::new(move |workspace| workspace.open(&file)),
            ))
        }));
        entries.extend(project.names(AssetKind::Prefab).into_iter().map(|name| {
            let tool = PlaceTool::boxed(name.as_str().into());
            entry(format!("Place {name}"), Box::new(|workspace| workspace.set_tool(tool)))
        }));
        workspace.show_dialog(Self { entries, search: String::new(), highlighted: 0 });
    }

    /// Names that start with the search come first, the shortest of them in front.
    fn matches(&self) -> Vec<usize> {
        let mut matches: Vec<_> = (0..self.entries.len())
            .filter(|index| matches_search(&self.entries[*index].name, &self.search))
            .collect();
        let search = self.search.trim().to_lowercase();
        if !search.is_empty() {
            let name = |index: &usize| self.entries[*index].name.to_lowercase();
            matches.sort_by_key(|index| (!name(index).starts_with(&search), name(index).len()));
        }
        matches
    }
}

impl Dialog for CommandPalette {
    fn title(&self) -> &str {
        "Commands"
    }

    fn width(&self) -> f32 {
        460.0
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> Flow {
        let presses = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        let (down, up, is_entered) =
            (presses(Key::ArrowDown), presses(Key::ArrowUp), presses(Key::Enter) > 0);
        let search = search_field(ui, &mut self.search, "Search commands, scenes and prefabs");
        search.request_focus();
        let matches = self.matches();
        let moved = if search.changed() { 0 } else { (self.highlighted + down).saturating_sub(up) };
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
                    if place == self.highlighted && (down + up > 0 || search.changed()) {
                        response.scroll_to_me(None);
                    }
                    chosen = response.clicked().then_some(index).or(chosen);
                }
            });
        let Some(index) = chosen else { return Flow::Stay };
        search.surrender_focus();
        (self.entries.swap_remove(index).run)(workspace);
        Flow::Close
    }
}
