//! The `levelsmith` program, with the built-in gameplay.

fn main() -> std::process::ExitCode {
    levelsmith::run(levelsmith::runtime::schema::Registry::standard())
}
