//! All the prefabs or entities of a project that have one component.

use std::cmp::Ordering;

use levelsmith_runtime::scene::Level;
use levelsmith_runtime::schema::{AssetId, AssetKind, EntityId, Fields, Value};

/// More rows than this are left out.
pub const MOST_ROWS: usize = 100_000;

#[derive(Clone, Debug)]
pub struct Row {
    /// With none, it is in the level itself.
    pub file: Option<AssetId>,
    pub id: EntityId,
    /// What the first column calls it.
    pub title: String,
    pub fields: Fields,
}

/// Those of the files of `kind`, and the names of the files that cannot be read.
pub fn rows(
    level: &Level,
    kind: AssetKind,
    component: &str,
    has_built_in: bool,
) -> (Vec<Row>, Vec<String>) {
    let mut rows = Vec::new();
    let mut unread = Vec::new();
    let Some(info) = level.registry().find(component) else { return Default::default() };
    let own = level.asset();
    let is_listed = |name: &String| has_built_in || level.project.file(kind, name).is_some();
    let files = level
        .project
        .names(kind)
        .into_iter()
        .filter(is_listed)
        .map(|name| Some(AssetId::new(kind, &name)));
    // A scene that has no file yet is one of them.
    let unsaved = (kind == AssetKind::Scene && own.is_none() && !level.is_prefab()).then_some(None);
    for file in unsaved.into_iter().chain(files) {
        let name = file.as_ref().map_or("this scene", |file| &file.name).to_owned();
        let Ok(there) = file.as_ref().map_or(Ok(level.clone()), |file| level.at(file)) else {
            unread.push(name);
            continue;
        };
        for (place, blueprint) in there.scene.ids().flat_map(|id| there.blueprints(id)).enumerate()
        {
            let Some(given) = blueprint.component(info.id()).filter(|_| rows.len() < MOST_ROWS)
            else {
                continue;
            };
            let is_root = place == 0 && kind == AssetKind::Prefab;
            let title = if is_root { name.clone() } else { format!("{name}: {}", blueprint.id) };
            let file = file.clone().filter(|file| own.as_ref() != Some(file));
            rows.push(Row { file, id: blueprint.id.clone(), title, fields: info.complete(given) });
        }
    }
    (rows, unread)
}

/// Numbers go by their size, and all else by its text. What is absent comes first.
pub fn compare(a: &Value, b: &Value) -> Ordering {
    let [a, b] = [a, b].map(Value::present);
    match (a.and_then(Value::as_number), b.and_then(Value::as_number)) {
        (Some(a), Some(b)) => a.total_cmp(&b),
        _ => a.map(Value::to_string).cmp(&b.map(Value::to_string)),
    }
}
