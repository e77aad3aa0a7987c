//! The numbers that can be plotted or swept, and the list to pick one from.

use egui::{Button, RichText, Ui};
use levelsmith_runtime::scene::{Address, FieldPath};
use levelsmith_runtime::schema::{FieldInfo, Kind};

use crate::ui;
use crate::workspace::{Tab, Workspace};

/// The numbers at or inside `path`, which `info` describes.
pub fn numbers_in(path: &FieldPath, info: &FieldInfo) -> Vec<FieldPath> {
    match info.kind.required() {
        // It would have no end.
        _ if matches!(&info.kind, Kind::Option(inner) if matches!(**inner, Kind::Recursive(_))) => {
            Vec::new()
        }
        _ if matches!(info.kind, Kind::Recursive(_)) => Vec::new(),
        kind if kind.is_number() || matches!(kind, Kind::Bool) => vec![path.clone()],
        Kind::Vec2 => vec![path.join("x"), path.join("y")],
        Kind::Struct(inner) => {
            inner.fields.iter().flat_map(|it| numbers_in(&path.join(&it.name), it)).collect()
        }
        _ => Vec::new(),
    }
}

/// The numbers of the first few selected entities, or else of the controlled one, and of what
/// those hold.
pub fn numbers_at_hand(tab: &Tab) -> Vec<FieldPath> {
    let world = tab.world();
    let mut entities: Vec<_> = tab.selected().take(8).map(|(_, entity)| entity).collect();
    entities.extend(world.controlled().filter(|_| tab.selected().next().is_none()));
    let mut held = world.held_entities();
    held.retain(|it| {
        !entities.contains(it) && world.holder(*it).is_some_and(|by| entities.contains(&by))
    });
    held.sort_by_cached_key(|it| world.id(*it));
    entities.extend(held);
    let components = entities.into_iter().flat_map(|entity| {
        world
            .components(entity)
            .into_iter()
            .map(move |(info, _)| FieldPath::new(&world.id(entity), info.name()))
    });
    let described = components.filter_map(|path| tab.level().describe(&path).ok());
    described.flat_map(|(path, info)| numbers_in(&path, &info)).collect()
}

/// The authored fields that are pinned or at hand, by the names that a sweep knows them by.
pub fn fields_to_vary(workspace: &Workspace) -> impl Iterator<Item = String> {
    let tab = workspace.tab();
    let at_hand = numbers_at_hand(tab).into_iter().map(|path| tab.address_of(&path));
    let is_authored =
        |it: &Address| tab.level().describe(&it.path).is_ok_and(|(_, info)| !info.runtime);
    let fields = workspace.tuning().pins().into_iter().chain(at_hand).filter(is_authored);
    fields.map(|field| field.to_string()).collect::<indexmap::IndexSet<_>>().into_iter()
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
