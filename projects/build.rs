//! Rebuilds the crate when an embedded file changes, which `include_dir` cannot see by itself.

fn main() {
    for project in ["dungeon", "quest", "climb"] {
        println!("cargo::rerun-if-changed={project}");
    }
}
