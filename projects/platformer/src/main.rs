//! A platformer, and its own Levelsmith editor and command line.

mod flight;
mod jumper;
mod meadow;
mod tally;

use levelsmith::runtime::schema::Registry;

fn main() -> std::process::ExitCode {
    let mut registry = Registry::standard();
    registry.plugin("platformer", |registry| {
        jumper::register(registry);
        meadow::register(registry);
        flight::register(registry);
        tally::register(registry);
    });
    levelsmith::run(registry)
}
