//! Prefabs: placing them, making them, and what can be done with an instance.

mod instance;
mod name_prefab;
mod panel;
mod place;

use egui::Key;
pub use instance::SelectedInstance;
use levelsmith_model::document::overrides::Instance;
use levelsmith_model::document::{Transaction, prefabs};
use levelsmith_runtime::scene::{EditError, Level};
use lucide_icons::Icon;
use name_prefab::NamePrefab;
pub use panel::{PANEL, card};
pub use place::paint_prefab;

use super::selecting::has_selection;
use crate::workspace::{
    Actions, CTRL, CTRL_SHIFT, Command, FileAction, Menu, Plugins, Workspace, ids,
};

pub const MAKE_PREFAB: &str = "prefab.make";
pub const OPEN_PREFAB: &str = "prefab.open";
pub const APPLY_ALL: &str = "prefab.apply_all";
pub const REVERT_ALL: &str = "prefab.revert_all";
pub const UNPACK: &str = "prefab.unpack";

pub fn register(plugins: &mut Plugins) {
    plugins.panel(panel::Prefabs::default());
    plugins.tool(ids::PLACE_TOOL, place::PlaceTool::new);
    plugins.dialog(MAKE_PREFAB, |workspace, _| Ok(NamePrefab::new(workspace.tab())));
    let commands = [
        Command::dialog(MAKE_PREFAB, "Make a prefab…")
            .icon(Icon::PackagePlus)
            .key(CTRL, Key::G)
            .in_menu(Menu::Context, 30)
            .enabled_if(|workspace| has_selection(workspace) && workspace.tab().run().is_none()),
        Command::new(OPEN_PREFAB, "Open its prefab", open_prefab)
            .icon(Icon::Package)
            .in_menu(Menu::Context, 30)
            .enabled_if(is_instance),
        editing_instance(APPLY_ALL, "Apply all overrides", Instance::apply_all)
            .icon(Icon::ArrowUpToLine)
            .enabled_if(has_overrides),
        editing_instance(REVERT_ALL, "Revert all overrides", Instance::revert_all)
            .icon(Icon::RotateCcw)
            .enabled_if(has_overrides),
        editing_instance(UNPACK, "Unpack the instance", |it, level| Ok(prefabs::unpack(level, it)))
            .icon(Icon::PackageOpen)
            .key(CTRL_SHIFT, Key::G)
            .in_menu(Menu::Context, 30)
            .enabled_if(|workspace| is_instance(workspace) && workspace.tab().run().is_none()),
    ];
    plugins.menu(Menu::ENTITY, 10, commands);
}

fn open_prefab(workspace: &Workspace, actions: &mut Actions) {
    if let Some(selected) = SelectedInstance::of(workspace) {
        actions.push(FileAction::OpenPrefab(selected.instance.name.clone()));
    }
}

fn is_instance(workspace: &Workspace) -> bool {
    SelectedInstance::of(workspace).is_some()
}

fn has_overrides(workspace: &Workspace) -> bool {
    SelectedInstance::of(workspace).is_some_and(|it| it.has_own_overrides)
}

fn editing_instance(
    id: &'static str,
    name: &'static str,
    make: fn(&Instance, &Level) -> Result<Transaction, EditError>,
) -> Command {
    Command::new(id, name, move |workspace, actions| {
        if let Some(selected) = SelectedInstance::of(workspace) {
            actions.try_edit(make(&selected.instance, workspace.tab().level()));
        }
    })
}
