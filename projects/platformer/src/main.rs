//! A platformer, and its own Levelsmith editor and command line.

mod flight;
mod jumper;
mod meadow;

use levelsmith::runtime::schema::Registry;

fn main() -> std::process::ExitCode {
    let mut registry = Registry::standard();
    jumper::register(&mut registry);
    meadow::register(&mut registry);
    flight::register(&mut registry);
    levelsmith::run(registry)
}
