//! The editor and command line of a game whose code panics, and that has a map format of its own.

mod fuse;
#[path = "../plugins/text_maps.rs"]
mod text_maps;

fn main() -> std::process::ExitCode {
    let mut plugins = levelsmith::plugin::Plugins::standard();
    plugins.map_format(text_maps::TextMaps);
    levelsmith::run_with(fuse::registry(), plugins)
}
