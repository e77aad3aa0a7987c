//! A platformer, and its own Levelsmith editor and command line.

mod flight;
mod jump_arc;
mod jumper;
mod meadow;
mod tally;

use levelsmith::plugin::Plugins;
use levelsmith::runtime::schema::Registry;

fn main() -> std::process::ExitCode {
    let mut registry = Registry::standard();
    registry.plugin("platformer", |registry| {
        jumper::register(registry);
        meadow::register(registry);
        flight::register(registry);
        tally::register(registry);
    });
    let mut plugins = Plugins::standard();
    jump_arc::register(&mut plugins);
    levelsmith::run_with(registry, plugins)
}
