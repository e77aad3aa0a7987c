//! What has changed between two versions of a plain scene.

use foldhash::HashMap;
use serde::Serialize;
use serde_json::Value as Json;

use super::{PlainEntity, PlainScene};
use crate::value::Value;

/// One way in which a [`PlainScene`] differs from an earlier version. Values are as in the JSON export.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "change", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Difference {
    /// An entity is new.
    Added { entity: String },
    /// An entity is gone.
    Removed { entity: String },
    /// An entity has a new component.
    Gained { entity: String, component: String, value: Json },
    /// An entity has lost a component.
    Lost { entity: String, component: String },
    /// A field has another value. `field` leads down through nested structs, and is empty for a
    /// component that is a tuple or an enum.
    Set { entity: String, component: String, field: Vec<String>, value: Json },
}

impl PlainScene {
    /// How it differs from `earlier`, with the changes that come by way of prefabs and defaults.
    pub fn changes_since(&self, earlier: &Self) -> Vec<Difference> {
        let mut old: HashMap<_, _> = earlier.entities().map(|it| (it.id().clone(), it)).collect();
        let mut changes = Vec::new();
        for entity in self.entities() {
            match old.remove(entity.id()) {
                Some(before) => compare(&before, &entity, &mut changes),
                None => changes.push(Difference::Added { entity: entity.id().to_string() }),
            }
        }
        let gone = earlier.entities().filter(|it| old.contains_key(it.id()));
        changes.extend(gone.map(|it| Difference::Removed { entity: it.id().to_string() }));
        changes
    }
}

fn compare(before: &PlainEntity<'_>, after: &PlainEntity<'_>, changes: &mut Vec<Difference>) {
    let names = after.component_names();
    let entity = || after.id().to_string();
    for name in &names {
        let component = || name.to_string();
        let known = after.fields(name);
        let value = after.json(name).unwrap_or_default();
        let Some(old) = before.json(name) else {
            changes.push(Difference::Gained { entity: entity(), component: component(), value });
            continue;
        };
        let shape = known.map(Value::Struct);
        leaves(&old, &value, shape, &mut Vec::new(), &mut |field, value| {
            changes.push(Difference::Set {
                entity: entity(),
                component: component(),
                field: field.to_vec(),
                value: value.clone(),
            });
        });
    }
    let lost = before.component_names().into_iter().filter(|name| !names.contains(name));
    changes.extend(
        lost.map(|name| Difference::Lost { entity: entity(), component: name.to_string() }),
    );
}

/// `shape` is the new value as the catalog has it, which tells a struct from a map or a variant.
fn leaves(
    old: &Json,
    new: &Json,
    shape: Option<Value>,
    path: &mut Vec<String>,
    visit: &mut impl FnMut(&[String], &Json),
) {
    let is_struct = shape.as_ref().is_none_or(|it| matches!(it, Value::Struct(_)));
    match (old, new) {
        _ if old == new => {}
        (Json::Object(old), Json::Object(new))
            if is_struct
                && old.len() == new.len()
                && new.keys().all(|key| old.contains_key(key)) =>
        {
            for (key, value) in new {
                path.push(key.clone());
                leaves(&old[key], value, shape.as_ref().and_then(|it| it.part(key)), path, visit);
                path.pop();
            }
        }
        _ => visit(path, new),
    }
}
