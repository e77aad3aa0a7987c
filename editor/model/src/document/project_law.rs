//! Any sequence of renames, copies and edits leaves a project whole, and undoing it
//! passes through the same files.

use std::collections::BTreeMap;
use std::sync::Arc;

use fastrand::Rng;
use levelsmith_runtime::Problems;
use levelsmith_runtime::project::{Contents, FileChange, PROJECT_FILE, Project};
use levelsmith_runtime::scene::{Address, Level};
use levelsmith_runtime::schema::{AssetId, AssetKind, Registry};

use super::{Document, Transaction, refactoring};
use crate::uses::{Index, Named};

/// Files and entities share the names `a` to `d`, so that one is easily taken for another.
const FILES: [(&str, &str); 5] = [
    (PROJECT_FILE, r#"Project(start_scene: "a")"#),
    (
        "scenes/a.scene.ron",
        r#"Scene(entities: {
            "a": (prefab: "a", parts: {"b": (components: {"Light": (radius: 55)})}), // a
            "b": (components: {"Transform": (), "Exit": (scene: "b", arrive_at: "a")}),
        })"#,
    ),
    (
        "scenes/b.scene.ron",
        r#"Scene(entities: {
            "a": (prefab: "b", parts: {"b/b": (components: {"Light": (radius: 77)})}),
            "b": (components: {"Transform": (), "Exit": (scene: "a", arrive_at: "a/b")}),
        })"#,
    ),
    (
        "prefabs/a.prefab.ron",
        r#"Prefab(entities: {
            "a": (components: {"Transform": ()}),
            "b": (components: {"Transform": (), "Parent": (parent: "a"), "Light": ()}),
        })"#,
    ),
    (
        "prefabs/b.prefab.ron",
        r#"Prefab(entities: {
            "a": (components: {"Transform": ()}),
            "b": (prefab: "a", components: {"Parent": (parent: "a")}),
        })"#,
    ),
];

fn random_step(level: &Level, random: &mut Rng) -> Result<Transaction, Problems> {
    let kind = if random.bool() { AssetKind::Scene } else { AssetKind::Prefab };
    let [file, entity, new] = [(); 3].map(|()| random.char('a'..='d').to_string());
    let asset = AssetId::new(kind, &file);
    let index = Index::new(level)?;
    match random.u8(..6) {
        0 | 1 => refactoring::rename(&index, &Named::Asset(asset), &new),
        2 | 3 => refactoring::rename(&index, &Named::Entity(asset, entity.as_str().into()), &new),
        4 => refactoring::duplicate(&index, &asset, &new),
        _ => {
            let field = format!("{asset}:{entity}.Transform.rotation").parse::<Address>();
            let edit = field.expect("an address").set(random.u8(..3).to_string());
            Ok(Transaction::new("Turn", [edit]))
        }
    }
}

fn levels(level: &Level) -> Vec<(String, Level)> {
    // The other files see the document's own scene as other tabs do.
    let mut unsaved = level.project.unsaved().clone();
    let own = FileChange { before: None, after: Some(Contents::Scene(level.scene.clone())) };
    unsaved.push(level.file().expect("a file"), own);
    let level = level.with_unsaved(unsaved);
    let mut levels = Vec::new();
    for kind in [AssetKind::Scene, AssetKind::Prefab] {
        for name in level.project.names(kind).iter().filter(|name| name.len() == 1) {
            let asset = AssetId::new(kind, name);
            levels.push((asset.to_string(), level.at(&asset).expect("a level")));
        }
    }
    levels
}

fn texts(document: &Document) -> BTreeMap<String, String> {
    levels(document.level()).into_iter().map(|(name, level)| (name, level.scene.text())).collect()
}

/// What is wrong, but for the want of a player, which was so from the start.
fn problems(document: &Document) -> Vec<String> {
    let all = levels(document.level()).into_iter().flat_map(|(_, level)| level.check());
    all.map(|problem| problem.to_string()).filter(|text| !text.contains("player")).collect()
}

#[test]
fn steps_across_files_keep_the_project_whole_and_undo_to_the_same_bytes() {
    let folder = tempfile::tempdir().expect("a folder");
    for (name, text) in FILES {
        let file = folder.path().join(name);
        std::fs::create_dir_all(file.parent().expect("a folder")).expect("a folder");
        std::fs::write(file, text).expect("a file");
    }
    let project = Arc::new(Project::new(Some(folder.path().into()), Registry::standard()));
    let mut made = 0;
    for seed in 0..25 {
        let mut random = Rng::with_seed(seed);
        let mut document = Document::new(project.level(AssetKind::Scene, "a").expect("a scene"));
        let mut versions = vec![texts(&document)];
        for _ in 0..16 {
            let Ok(step) = random_step(document.level(), &mut random) else { continue };
            made += usize::from(document.apply(&step).is_ok());
            document.end_gesture();
            assert_eq!(problems(&document), [""; 0], "seed {seed}: {}", step.label);
            versions.push(texts(&document));
        }
        versions.dedup();
        for expected in versions.iter().rev().skip(1) {
            document.undo().expect("nothing is in the way");
            assert_eq!(texts(&document), *expected, "seed {seed}");
        }
        for expected in &versions[1..] {
            document.redo().expect("nothing is in the way");
            assert_eq!(texts(&document), *expected, "seed {seed}");
        }
    }
    assert!(made > 75, "only {made} steps were made");
}
