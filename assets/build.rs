//! Rebuilds the crate when an embedded file changes, which `include_dir` cannot see by itself.

fn main() {
    for folder in ["textures", "sounds", "prefabs", "tilesets"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
