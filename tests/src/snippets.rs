//! No Rust in the manual goes uncompiled.

use std::path::Path;

#[test]
fn every_page_with_rust_is_among_the_doctests() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let files = ["", "docs"].map(|folder| root.join(folder).read_dir().unwrap());
    for file in files.into_iter().flatten().map(|entry| entry.unwrap().path()) {
        if file.extension().is_some_and(|extension| extension == "md") {
            let text = std::fs::read_to_string(&file).unwrap();
            let is_listed = manual::PAGES.iter().any(|page| root.join(page) == file);
            assert!(is_listed || !text.contains("```rust"), "list {file:?} in manual.rs");
            assert!(!text.contains("```rust,ignore"), "{file:?}");
        }
    }
}
