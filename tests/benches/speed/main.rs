//! Measures Levelsmith beside Tiled and Godot. See docs/performance.md.
//!
//! `cargo bench --workspace --bench speed [-- PART…]`, where a part is a name in [`PARTS`].

mod bots;
mod commands;
mod driver;
mod frames;
mod levels;
mod peers;
mod process;
mod project;
mod report;
mod rewind;
mod selection;
mod tile_rules;

use std::path::Path;

// As in the program itself.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// Generates its levels in a folder, and prints its rows.
type Part = fn(&Path) -> Outcome;

const PARTS: [(&str, Part); 13] = [
    ("set", commands::set),
    ("spawn", commands::spawn),
    ("turrets", commands::turrets),
    ("crowd", commands::crowd),
    ("pile", commands::pile),
    ("frames", frames::frames),
    ("selection", selection::selection),
    ("rules", tile_rules::tile_rules),
    ("play", frames::playing),
    ("reload", frames::reload),
    ("project", project::project),
    ("bots", bots::bots),
    ("rewind", rewind::rewind),
];

fn main() -> Outcome {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    let names = PARTS.map(|(name, _)| name);
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        return Err(
            format!("there is no part `{unknown}`: choose from {}", names.join(", ")).into()
        );
    }
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("speed");
    println!("Levels go to {}\n{}\n", folder.display(), peers::versions());
    report::header();
    for (name, part) in PARTS {
        if wanted.is_empty() || wanted.iter().any(|it| it == name) {
            let folder = folder.join(name);
            _ = std::fs::remove_dir_all(&folder);
            std::fs::create_dir_all(&folder)?;
            part(&folder)?;
        }
    }
    Ok(())
}

/// Fails the benchmark unless the work was really done.
fn ensure(holds: bool, what: &str) -> Outcome {
    if holds { Ok(()) } else { Err(format!("it is not true that {what}").into()) }
}
