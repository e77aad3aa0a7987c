//! The editor's built-in plug-ins, which know no particular game. Each holds a feature's tools,
//! panels, dialogs and commands.

mod arranging;
mod assets;
mod attaching;
mod defining;
mod editing;
mod exporting;
mod files;
mod help;
mod history;
mod inspector;
mod layers;
mod maps;
mod outliner;
mod playing;
mod prefabs;
mod problems;
mod profiler;
mod rules;
mod selecting;
mod slabs;
mod table;
mod tiles;
mod tuning;
mod view;
mod world;

pub use prefabs::paint_prefab;
pub use tiles::preview as tile_preview;

use crate::workspace::Plugins;

/// The order is that of the panels in their docks, and of the commands in their sections.
pub fn register(plugins: &mut Plugins) {
    files::register(plugins);
    editing::register(plugins);
    view::register(plugins);
    selecting::register(plugins);
    outliner::register(plugins);
    layers::register(plugins);
    prefabs::register(plugins);
    arranging::register(plugins);
    tiles::register(plugins);
    slabs::register(plugins);
    inspector::register(plugins);
    rules::register(plugins);
    history::register(plugins);
    exporting::register(plugins);
    maps::register(plugins);
    playing::register(plugins);
    problems::register(plugins);
    tuning::register(plugins);
    assets::register(plugins);
    table::register(plugins);
    world::register(plugins);
    defining::register(plugins);
    profiler::register(plugins);
    attaching::register(plugins);
    help::register(plugins);
}
