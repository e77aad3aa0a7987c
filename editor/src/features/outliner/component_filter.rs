//! Narrows a list of entities down to those with one component.

use egui::Ui;
use levelsmith_runtime::scene::FieldPath;
use levelsmith_runtime::schema::{EntityId, Name};
use levelsmith_runtime::sim::World;
use lucide_icons::Icon;

use crate::ui;

#[derive(Default)]
pub struct ComponentFilter(Option<Name>);

impl ComponentFilter {
    pub fn is_on(&self) -> bool {
        self.0.is_some()
    }

    pub fn admits(&self, world: &World, id: &EntityId) -> bool {
        self.0.as_ref().is_none_or(|name| world.value(&FieldPath::new(id, name)).is_some())
    }

    /// A row with `search` and the filter's button, and below it the filter that is on. Says
    /// whether the filter or the search changed.
    pub fn beside(
        &mut self,
        ui: &mut Ui,
        world: &World,
        search: impl FnOnce(&mut Ui) -> bool,
    ) -> bool {
        let before = self.0.clone();
        let is_new_search = ui::row_from_right(ui, 22.0, |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let button = ui::icon_button(ui, Icon::ListFilter, "Filter by component");
            ui::picker_popup(&button).show(|ui| self.pick(ui, world));
            ui::rest_of_row(ui, search)
        });
        if let Some(name) = &self.0 {
            let chip = egui::Button::new((format!("With {name}"), ui::icon(Icon::X).size(11.0)));
            if ui.add(chip.selected(true).small()).accessible_name("Clear the filter").clicked() {
                self.0 = None;
            }
        }
        is_new_search || self.0 != before
    }

    fn pick(&mut self, ui: &mut Ui, world: &World) {
        let components = world.project().registry().components();
        let mut names: Vec<_> = components.map(|info| info.name().as_str()).collect();
        names.sort_unstable();
        if let Some(name) = ui::searchable_list(ui, names, |ui, name| ui.button(name)) {
            self.0 = Some(name.into());
        }
    }
}
