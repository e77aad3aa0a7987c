//! The `levelsmith` program, with the built-in gameplay.

// A large scene is millions of small values, and the system's allocator is slow with those.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    levelsmith::run(levelsmith::runtime::schema::Registry::standard())
}
