//! The editor and command line of a game whose code panics.

mod fuse;

fn main() -> std::process::ExitCode {
    levelsmith::run(fuse::registry())
}
