//! What an instance says differently from its prefab, and the edits that apply or revert that.

use levelsmith_runtime::basics::Transform;
use levelsmith_runtime::scene::{Blueprint, Edit, EditError, EntityText, FieldPath, Level, Scene};
use levelsmith_runtime::schema::{
    AssetId, AssetKind, EntityId, Fields, Name, PrefabName, Record, Value,
};

use super::Transaction;
use super::references::remapped;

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

    /// The prefab's file.
    pub fn file(&self) -> AssetId {
        AssetId::spelt(AssetKind::Prefab, &self.name)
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

/// One way in which an instance differs from its prefab.
#[derive(Clone, Debug, PartialEq)]
pub enum Override {
    Field(FieldPath, Value),
    AddedComponent(FieldPath, Fields),
    /// With its text.
    UnknownComponent(FieldPath, String),
    RemovedComponent(FieldPath),
    RemovedPart(EntityId),
}

impl Override {
    /// The same override as an edit to other entities, which `remap` names.
    pub fn edit(&self, remap: &impl Fn(&str) -> Option<EntityId>) -> Option<Edit> {
        let moved =
            |path: &FieldPath| Some(FieldPath { entity: remap(&path.entity)?, ..path.clone() });
        Some(match self {
            Self::Field(path, value) => Edit::set(moved(path)?, &remapped(value.clone(), remap)),
            Self::AddedComponent(path, fields) => {
                Edit::set(moved(path)?, &remapped(Value::Struct(fields.clone()), remap))
            }
            Self::UnknownComponent(path, text) => Edit::Set(moved(path)?, text.clone()),
            Self::RemovedComponent(path) => Edit::RemoveComponent(moved(path)?),
            Self::RemovedPart(id) => Edit::Remove(remap(id)?),
        })
    }

    /// The edits that take it back in `level`.
    pub fn revert(&self, level: &Level) -> Vec<Edit> {
        match self {
            Self::Field(path, _) => {
                let component = FieldPath::new(&path.entity, &path.component);
                [vec![Edit::RestoreComponent(component)], reset_and_prune(level, path)].concat()
            }
            Self::AddedComponent(path, _) | Self::UnknownComponent(path, _) => {
                vec![Edit::Reset(path.clone())]
            }
            Self::RemovedComponent(path) => vec![Edit::RestoreComponent(path.clone())],
            Self::RemovedPart(id) => vec![Edit::RestorePart(id.clone())],
        }
    }
}

impl Instance {
    /// Its entities as they would be with no override.
    pub fn plain(&self) -> Vec<Blueprint> {
        let body = EntityText::new::<&str>(Some(&self.name), []);
        let add = Edit::Add { id: self.id.clone(), body, before: None };
        let level = self.prefab.with_scene(Scene::new("")).edited([&add]);
        level.map(|level| level.blueprints(&self.id)).unwrap_or_default()
    }

    pub fn overrides(&self, level: &Level) -> Vec<Override> {
        let mut actual = level.blueprints(&self.id).into_iter().peekable();
        let compare = |plain: Blueprint| match actual.next_if(|it| it.id == plain.id) {
            Some(actual) => entity_overrides(level, &plain, &actual),
            None => vec![Override::RemovedPart(plain.id)],
        };
        self.plain().into_iter().flat_map(compare).collect()
    }

    /// Its overrides, but for what places it in its scene: its position, its rotation, and
    /// references that lead out of it.
    pub fn own_overrides(&self, level: &Level) -> Vec<Override> {
        let is_own = |it: &Override| match it {
            Override::Field(path, _) | Override::AddedComponent(path, _)
                if self.is_placement(path) =>
            {
                false
            }
            Override::Field(_, value) => self.local_value(value.clone()).is_ok(),
            Override::AddedComponent(_, fields) => {
                self.local_value(Value::Struct(fields.clone())).is_ok()
            }
            _ => true,
        };
        self.overrides(level).into_iter().filter(is_own).collect()
    }

    /// Whether `path` is the root's position or rotation, or the whole component that holds them.
    pub fn is_placement(&self, path: &FieldPath) -> bool {
        let is_placing = |field: &Name| ["position", "rotation"].contains(&field.as_str());
        path.entity == self.id
            && path.component == Transform::NAME
            && path.fields.first().is_none_or(is_placing)
    }

    /// The edits that give the field at `path` the prefab's value, or else its default.
    pub fn revert_field(&self, level: &Level, path: &FieldPath) -> Vec<Edit> {
        let is_inherited = self.local_path(path).and_then(|it| self.prefab.value(&it)).is_some();
        if is_inherited { reset_and_prune(level, path) } else { vec![Edit::Reset(path.clone())] }
    }

    /// Why the prefab cannot have the field at `path` by itself. A component that needs another
    /// entity would come with it, and have none in other instances.
    pub fn refusal_to_take(&self, level: &Level, path: &FieldPath) -> Option<String> {
        let component = FieldPath::new(&path.entity, &path.component);
        if self.prefab.value(&self.local_path(&component)?).is_some() {
            return None;
        }
        let fields = level.value(&component)?.into_fields();
        let (needed, _) = fields.iter().find(|(_, value)| matches!(value, Value::Entity(_)))?;
        (path.fields.first() != Some(needed)).then(|| {
            format!(
                "the prefab {} has no {}, and that needs its `{needed}`",
                self.name, path.component
            )
        })
    }

    pub fn revert_all(&self, level: &Level) -> Result<Transaction, EditError> {
        let mut level = level.clone();
        let mut all = Vec::new();
        for found in self.own_overrides(&level) {
            let edits = found.revert(&level);
            level = level.edited(&edits)?;
            all.extend(edits);
        }
        Ok(Transaction::new("Revert all overrides", all))
    }

    pub fn apply_all(&self, level: &Level) -> Result<Transaction, EditError> {
        let overrides = self.own_overrides(level);
        let edits = overrides.iter().filter_map(|it| it.edit(&|id| self.local(id)));
        let edits =
            edits.map(|edit| edit.inside(&self.file())).chain(self.revert_all(level)?.edits);
        Ok(Transaction::new(format!("Apply all to {}", self.name), edits))
    }
}

fn entity_overrides(level: &Level, plain: &Blueprint, actual: &Blueprint) -> Vec<Override> {
    let mut found = Vec::new();
    for info in level.registry().components() {
        let path = || FieldPath::new(&actual.id, info.name());
        match (plain.component(info.id()), actual.component(info.id())) {
            (Some(_), None) => found.push(Override::RemovedComponent(path())),
            (None, Some(fields)) => found.push(Override::AddedComponent(path(), fields.clone())),
            (Some(plain), Some(given)) => {
                // A component that was removed and added again lacks the prefab's fields.
                let lost = plain.iter().filter(|(name, _)| given.get(name).is_none());
                let lost = lost.map(|(name, _)| path().join(name));
                found.extend(
                    lost.filter_map(|it| Some(Override::Field(it.clone(), level.value(&it)?))),
                );
                if level.written(&path()).is_some() {
                    written_fields(level, &path(), given, &mut found);
                }
            }
            (None, None) => {}
        }
    }
    let unknown = level.unknown_components(&actual.id).into_iter();
    let unknown = unknown.map(|(name, text)| (FieldPath::new(&actual.id, &name), text));
    found.extend(unknown.map(|(path, text)| Override::UnknownComponent(path, text)));
    found
}

fn written_fields(level: &Level, whole: &FieldPath, given: &Fields, found: &mut Vec<Override>) {
    for (name, value) in given.iter() {
        let path = whole.join(name);
        match value {
            _ if level.written(&path).is_none() => {}
            Value::Struct(inner) => written_fields(level, &path, inner, found),
            _ => found.push(Override::Field(path, value.clone())),
        }
    }
}

/// Takes the field at `path` out, and its component too if that says nothing else. The prefab must
/// have the component.
pub fn reset_and_prune(level: &Level, path: &FieldPath) -> Vec<Edit> {
    let mut edits = vec![Edit::Reset(path.clone())];
    let (Ok(mut level), mut whole) = (level.edited(&edits), path.clone()) else { return edits };
    while whole.fields.pop().is_some() {
        let is_empty = |text: String| text.chars().all(|c| "()".contains(c) || c.is_whitespace());
        let reset = Edit::Reset(whole.clone());
        match level.edited([&reset]) {
            Ok(pruned) if level.written(&whole).is_some_and(is_empty) => level = pruned,
            _ => break,
        }
        edits.push(reset);
    }
    edits
}

/// Writes the value that `source` has at `path` into the prefab of that entity, and drops the
/// override. `source` may be a run's fork of the level that the transaction is for.
pub fn apply_field(source: &Level, path: &FieldPath) -> Result<Transaction, EditError> {
    let instance = Instance::of(source, &path.entity)
        .ok_or_else(|| EditError::new(format!("`{}` is not from a prefab", path.entity)))?;
    if let Some(cause) = instance.refusal_to_take(source, path) {
        return Err(EditError::new(cause));
    }
    let path = whole_value(source, path);
    let missing = || EditError::new(format!("there is no `{path}`"));
    let local = instance.local_path(&path).ok_or_else(missing)?;
    let value = instance.local_value(source.value(&path).ok_or_else(missing)?).map_err(|id| {
        EditError::new(format!("`{path}` refers to `{id}`, which is outside the prefab"))
    })?;
    let applied = Edit::set(local, &value).inside(&instance.file());
    let edits = [applied].into_iter().chain(reset_and_prune(source, &path));
    Ok(Transaction::new(format!("Apply to {}", instance.name), edits))
}

/// `path` up to the first value that a file cannot give in part, such as a vector or a list.
pub fn whole_value(level: &Level, path: &FieldPath) -> FieldPath {
    let mut whole = FieldPath::new(&path.entity, &path.component);
    for field in &path.fields {
        if level
            .describe(&whole)
            .is_ok_and(|(_, info)| info.kind.as_struct().is_some_and(|it| !it.is_tuple()))
        {
            whole = whole.join(field);
        }
    }
    whole
}
