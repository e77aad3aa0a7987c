//! Rebuilds the crate when an embedded file changes, which `include_dir` cannot see by itself.

fn main() {
    println!("cargo::rerun-if-changed=dungeon");
}
