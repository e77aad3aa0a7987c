//! The numbers that can be plotted or swept, and the list to pick one from.

use egui::{Button, RichText, Ui};
use levelsmith_runtime::scene::FieldPath;
use levelsmith_runtime::schema::{FieldInfo, Kind};

use crate::ui;
use crate::workspace::Tab;

/// The numbers at or inside `path`, which `info` describes.
pub fn numbers_in(path: &FieldPath, info: &FieldInfo) -> Vec<FieldPath> {
    match info.kind.required() {
        Kind::Float | Kind::Int(_) | Kind::Bool => vec![path.clone()],
        Kind::Vec2 => vec![path.join("x"), path.join("y")],
        Kind::Struct(inner) => {
            inner.fields.iter().flat_map(|it| numbers_in(&path.join(&it.name), it)).collect()
        }
        _ => Vec::new(),
    }
}

/// The numbers of the first few selected entities, or else of the controlled one and what it holds.
pub fn numbers_at_hand(tab: &Tab) -> Vec<FieldPath> {
    let world = tab.world();
    let mut entities: Vec<_> = tab.selected().take(8).map(|(_, entity)| entity).collect();
    if let Some(controlled) = world.controlled().filter(|_| entities.is_empty()) {
        let mut held = world.held_entities();
        held.retain(|it| world.holder_id(*it) == Some(world.id(controlled)));
        held.sort_by_cached_key(|it| world.id(*it));
        entities.push(controlled);
        entities.extend(held);
    }
    let components = entities.into_iter().flat_map(|entity| {
        world
            .components(entity)
            .into_iter()
            .map(move |(info, _)| FieldPath::new(&world.id(entity), info.name()))
    });
    let described = components.filter_map(|path| tab.level().describe(&path).ok());
    described.flat_map(|(path, info)| numbers_in(&path, &info)).collect()
}

/// The popup of `button` that picks one of the names that `list` gives.
pub fn pick_name(button: &egui::Response, list: impl FnOnce() -> Vec<String>) -> Option<String> {
    let picked = ui::picker_popup(button).show(|ui| {
        let row = |ui: &mut Ui, name: &str| {
            let text = ui::fit_end(ui, name, egui::TextStyle::Small, ui.available_width() - 16.0);
            ui.add(Button::new(RichText::new(text).small()).truncate())
                .accessible_name(name)
                .on_hover_text(name)
        };
        ui::searchable_list(ui, list().iter().map(String::as_str), row).map(str::to_owned)
    });
    picked?.inner
}
