//! What must hold for any text at all. The fuzz targets in tests/fuzz call these too.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use levelsmith_runtime::project::{Project, ProjectSettings};
use levelsmith_runtime::replay::Recording;
use levelsmith_runtime::scene::{Edit, EntityText, FieldPath, Level, Scene, Side, merge_files};
use levelsmith_runtime::schema::{Fields, Registry, SchemaFile, Value};
use levelsmith_runtime::sim::Inputs;
use levelsmith_runtime::syntax::Tree;
use levelsmith_runtime::tiles::Tileset;

static PROJECT: LazyLock<Arc<Project>> =
    LazyLock::new(|| Arc::new(Project::new(None, Registry::standard())));

fn file() -> &'static Path {
    "any.scene.ron".as_ref()
}

fn strict(text: &str) -> Option<Scene> {
    Scene::parse(text.to_owned(), file()).ok()
}

pub fn is_plain_ron(text: &str) -> bool {
    ron::from_str::<ron::Value>(text.strip_prefix('\u{feff}').unwrap_or(text)).is_ok()
}

/// All that our reader takes, the `ron` crate takes.
pub fn ron(text: &str) {
    match Tree::parse(text) {
        // This extension changes the grammar.
        Ok(_) if text.contains("unwrap_variant_newtypes") => {}
        Ok(_) => assert!(is_plain_ron(text), "{text:?}: {:?}", ron::from_str::<ron::Value>(text)),
        Err(error) => assert!(text.is_char_boundary(error.offset), "{text:?}"),
    }
}

/// A scene keeps its text, can be checked, and opens again after any edit.
pub fn scene(text: &str) {
    let Ok(scene) = Scene::parse_tolerantly(text.to_owned(), file()) else { return };
    assert_eq!(scene.text(), text);
    let level = Level::new(file(), scene, PROJECT.clone());
    let (problems, is_strict) = (level.check(), strict(text).is_some());
    assert!(problems.iter().all(|problem| !problem.message.contains(" panicked: ")), "{text:?}");
    assert!(is_strict || problems.iter().any(|problem| problem.is_error()), "{text:?}");

    let body = EntityText::new(None, [("Mana", Fields::default())]);
    let mut edits = vec![Edit::SetName("x".into())];
    edits.push(Edit::Add { id: "added".into(), body, before: None });
    for id in level.scene.ids().take(2) {
        let transform = FieldPath::new(id, "Transform");
        edits.push(Edit::Set(transform.join("position").join("x"), "1".into()));
        edits.push(Edit::Reset(transform.join("scale")));
        edits.push(Edit::RemoveComponent(transform));
        edits.push(Edit::Rename { from: id.clone(), to: "renamed".into() });
        edits.push(Edit::Remove(id.clone()));
    }
    for edited in edits.iter().filter_map(|edit| level.edited([edit]).ok()) {
        let saved = edited.scene.text();
        let reopened = Scene::parse_tolerantly(saved.clone(), file());
        assert_eq!(reopened.map(|scene| scene.len()), Ok(edited.scene.len()), "{saved:?}");
        assert!(!is_strict || strict(&saved).is_some(), "{saved:?}");
    }
}

/// The readers of the files that are one struct either read a text or say why not.
pub fn records(text: &str) {
    let refusals = [
        Inputs::parse(text, file()).err(),
        Recording::parse(text, file()).err(),
        Tileset::parse(text, file()).err(),
        SchemaFile::parse(text, file()).err(),
    ];
    assert!(refusals.iter().flatten().all(|problems| problems.first().is_error()));
    if let Ok(edited) = ProjectSettings::edited(text, "name", "\"x\"") {
        assert_eq!(ProjectSettings::edited(&edited, "name", "\"x\""), Ok(edited));
    }
}

/// A path reads back as it is printed.
pub fn field_path(text: &str) {
    let path = text.parse().or_else(|_| FieldPath::split_assignment(text).map(|(path, _)| path));
    if let Ok(path) = path {
        assert_eq!(path.to_string().parse::<FieldPath>().ok(), Some(path), "{text:?}");
    }
}

/// Rows of tiles read back as they are written.
pub fn tile_rows(text: &str) {
    let path = FieldPath::new(&"floor".into(), "TileLayer").join("cells");
    let (_, field) = Level::new(file(), Scene::new(""), PROJECT.clone()).describe(&path).unwrap();
    let (key, rows) = text.split_once('\n').unwrap_or(("0,0", text));
    let rows = Value::List(rows.lines().map(|row| Value::Text(row.into())).collect());
    if let Ok(grid) = field.parse(&format!("{{{}: {rows}}}", Value::Text(key.into()))) {
        assert_eq!(field.parse(&grid.to_string()), Ok(grid), "{text:?}");
    }
}

/// A merge gives a file that opens whichever side wins, and changes nothing that only one side did.
pub fn merge([base, ours, theirs]: [&str; 3]) {
    let registry = PROJECT.registry();
    let merged = |texts: [&str; 3]| merge_files(texts.map(|text| (file(), text)), registry);
    let Ok((text, conflicts)) = merged([base, ours, theirs]) else { return };
    assert!(!conflicts.is_empty() || Tree::parse(&text).is_ok(), "{text:?}");
    for sides in [[base, base, theirs], [base, theirs, base], [base, theirs, theirs]] {
        if let Ok(merged) = merged(sides) {
            assert_eq!(merged, (theirs.to_owned(), Vec::new()));
        }
    }
    if let [Some(base), Some(ours), Some(theirs)] = [base, ours, theirs].map(strict) {
        let merge = Scene::merge(&base, &ours, &theirs, registry);
        for side in [Side::Ours, Side::Theirs] {
            let scene = merge.resolved(&vec![side; merge.conflicts().len()]);
            let ids = |scene: &Scene| scene.ids().cloned().collect::<Vec<_>>();
            assert_eq!(strict(&scene.text()).as_ref().map(ids), Some(ids(&scene)), "{scene:?}");
        }
    }
}
