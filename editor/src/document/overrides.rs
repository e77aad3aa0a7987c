//! What an instance says differently from its prefab, and the edits that give that to the prefab.

use levelsmith_runtime::scene::{Edit, EditError, FieldPath, Level};
use levelsmith_runtime::schema::{AssetKind, EntityId, PrefabName, Value};

use super::{PrefabEdit, Transaction};

/// A listed entity that names a prefab, together with that prefab.
pub struct Instance {
    pub id: EntityId,
    pub name: PrefabName,
    pub prefab: Level,
}

impl Instance {
    /// The instance that `entity` is, or is a part of.
    pub fn of(level: &Level, entity: &str) -> Option<Self> {
        let id = level.scene.listed_for(entity)?.clone();
        let name = level.blueprint(&id)?.prefab?;
        Some(Self { prefab: level.project.level(AssetKind::Prefab, &name).ok()?, id, name })
    }

    /// What the prefab's own file calls `entity`, if that lies in this instance.
    pub fn local(&self, entity: &str) -> Option<EntityId> {
        let root = self.prefab.scene.ids().next()?;
        let Some(part) = entity.strip_prefix(self.id.as_str())?.strip_prefix('/') else {
            return (entity == self.id.as_str()).then(|| root.clone());
        };
        let names = [EntityId::new(format!("{root}/{part}")), EntityId::new(part)];
        names.into_iter().find(|name| self.prefab.blueprint(name).is_some())
    }

    pub fn local_path(&self, path: &FieldPath) -> Option<FieldPath> {
        Some(FieldPath { entity: self.local(&path.entity)?, ..path.clone() })
    }

    /// `value` with its references as the prefab spells them.
    ///
    /// # Errors
    /// The entity outside the instance that it refers to.
    pub fn local_value(&self, mut value: Value) -> Result<Value, EntityId> {
        let mut outside = None;
        value.visit_references(&mut |id| match self.local(id) {
            Some(local) => *id = local,
            None if id.is_empty() => {}
            None => outside = Some(id.clone()),
        });
        outside.map_or(Ok(value), Err)
    }
}

/// Writes the value that `source` has at `path` into the prefab of that entity, and drops the
/// override. `source` may be a run's fork of the level that the transaction is for.
pub fn apply_field(source: &Level, path: &FieldPath) -> Result<Transaction, EditError> {
    let instance = Instance::of(source, &path.entity)
        .ok_or_else(|| EditError::new(format!("`{}` is not from a prefab", path.entity)))?;
    let path = whole_value(source, path);
    let missing = || EditError::new(format!("there is no `{path}`"));
    let local = instance.local_path(&path).ok_or_else(missing)?;
    let value = instance.local_value(source.value(&path).ok_or_else(missing)?).map_err(|id| {
        EditError::new(format!("`{path}` refers to `{id}`, which is outside the prefab"))
    })?;
    let mut edits = vec![Edit::Reset(path.clone())];
    let component = FieldPath::new(&path.entity, &path.component);
    if source.edited(&edits)?.written(&component).is_some_and(|text| text == "()") {
        edits.push(Edit::Reset(component));
    }
    Ok(Transaction::new(format!("Apply to {}", instance.name), edits)
        .with_prefab_edits([PrefabEdit::Change(instance.name, Edit::set(local, &value))]))
}

/// `path` up to the first value that a file cannot give in part, such as a vector or a list.
pub fn whole_value(level: &Level, path: &FieldPath) -> FieldPath {
    let mut whole = FieldPath::new(&path.entity, &path.component);
    for field in &path.fields {
        if level.describe(&whole).is_ok_and(|(_, info)| info.kind.as_struct().is_some()) {
            whole = whole.join(field);
        }
    }
    whole
}
