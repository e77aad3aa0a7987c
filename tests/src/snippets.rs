//! No Rust in the manual goes uncompiled.

use std::path::Path;

/// Its Rust is compiled in a workspace of its own, as a part of the sample.
const BEVY: &str = "docs/bevy.md";

#[test]
fn the_bevy_guide_quotes_its_sample() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let words = |text: &str| text.split_whitespace().collect::<String>();
    let files = std::fs::read_dir(root.join("projects/orchard/src")).unwrap();
    let source: String =
        files.map(|it| words(&std::fs::read_to_string(it.unwrap().path()).unwrap())).collect();
    for block in std::fs::read_to_string(root.join(BEVY)).unwrap().split("```rust").skip(1) {
        assert!(source.contains(&words(block.split("```").next().unwrap())), "{block}");
    }
}

#[test]
fn every_page_with_rust_is_among_the_doctests() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let files = ["", "docs"].map(|folder| root.join(folder).read_dir().unwrap());
    for file in files.into_iter().flatten().map(|entry| entry.unwrap().path()) {
        if file.extension().is_some_and(|extension| extension == "md") {
            let text = std::fs::read_to_string(&file).unwrap();
            let is_listed =
                manual::PAGES.iter().any(|page| root.join(page) == file) || file.ends_with(BEVY);
            assert!(is_listed || !text.contains("```rust"), "list {file:?} in manual.rs");
            assert!(!text.contains("```rust,ignore"), "{file:?}");
        }
    }
}
