//! Keeps references between entities whole when entities go.

use std::collections::{HashMap, HashSet};

use indexmap::IndexSet;
use levelsmith_runtime::basics::Parent;
use levelsmith_runtime::parallel;
use levelsmith_runtime::render::{InGroup, OnLayer};
use levelsmith_runtime::scene::{Blueprint, Edit, FieldPath, Level};
use levelsmith_runtime::schema::{AssetKind, EntityId, Record, Value};
use levelsmith_runtime::sim::{Entity, Identity, World};

use super::Transaction;

/// The entity that `entity` is held by, or else is a child of.
pub fn carrier(world: &World, entity: Entity) -> Option<EntityId> {
    world
        .holder_id(entity)
        .or_else(|| world.get::<Parent>(entity).map(|child| child.parent.clone()))
}

/// The names of the components by which one entity carries another.
pub fn carrying_components(world: &World) -> impl Iterator<Item = &'static str> {
    world.project().registry().holding_components().chain([Parent::NAME])
}

/// `ids`, then all that they carry: what they hold and their children, and so on down.
pub fn with_carried<'a>(
    world: &World,
    ids: impl IntoIterator<Item = &'a EntityId>,
) -> IndexSet<EntityId> {
    let mut carried: HashMap<EntityId, Vec<EntityId>> = HashMap::new();
    let mut entities = world.held_entities();
    entities.extend(world.query::<Entity>().with::<&Parent>().iter());
    entities.sort_by_cached_key(|entity| world.get::<Identity>(*entity).map(|who| who.order));
    for entity in entities {
        carried
            .entry(carrier(world, entity).unwrap_or_default())
            .or_default()
            .push(world.id(entity));
    }
    let (mut all, mut index): (IndexSet<_>, _) = (ids.into_iter().cloned().collect(), 0);
    while let Some(id) = all.get_index(index) {
        all.extend(carried.remove(id).unwrap_or_default());
        index += 1;
    }
    all
}

/// Deletes `ids` with what they carry, and clears the optional references to them.
pub fn delete<'a>(
    level: &Level,
    world: &World,
    ids: impl IntoIterator<Item = &'a EntityId>,
) -> Transaction {
    let mut doomed = with_carried(world, ids);
    doomed.retain(|id| level.scene.contains(id) || level.blueprint(id).is_some());
    let parts = |id: &&EntityId| Vec::from_iter(level.blueprints(id).into_iter().map(|it| it.id));
    let parts: Vec<_> = parallel::each(&Vec::from_iter(&doomed), parts).flatten().collect();
    let gone: HashSet<_> = doomed.iter().chain(&parts).collect();
    let mut survivors = possible_referrers(level, &doomed);
    survivors.retain(|id| !gone.contains(id));
    let mending = |id: &&EntityId| {
        let kept = level.blueprints(id).into_iter().filter(|it| !gone.contains(&it.id));
        Vec::from_iter(kept.flat_map(|it| forget(level, &it, &|id| gone.contains(id))))
    };
    let mut edits: Vec<_> = parallel::each(&survivors, mending).flatten().collect();
    // A part goes with its instance, and needs no edit of its own.
    let needs_edit = |id: &&EntityId| {
        level.scene.listed_for(id).is_some_and(|listed| listed == *id || !gone.contains(listed))
    };
    edits.extend(doomed.iter().filter(needs_edit).cloned().map(Edit::Remove));
    Transaction::new("Delete", edits).selecting([])
}

/// The listed entities that may refer to `ids`. Resolving all of a large scene takes long.
fn possible_referrers<'a>(level: &'a Level, ids: &IndexSet<EntityId>) -> Vec<&'a EntityId> {
    const MOST_SOUGHT: usize = 32;
    let listed: Vec<_> = ids.iter().filter_map(|id| level.scene.listed_for(id)).collect();
    // A prefab may name an entity of the scene, and then each of its instances does.
    let names_one = |name: String| {
        let prefab = level.project.level(AssetKind::Prefab, &name);
        prefab.is_ok_and(|prefab| !prefab.scene.ids_mentioning(&listed).is_empty())
    };
    if listed.len() > MOST_SOUGHT
        || level.project.names(AssetKind::Prefab).into_iter().any(names_one)
    {
        return level.scene.ids().collect();
    }
    level.scene.ids_mentioning(&listed)
}

/// The edits that take each reference that `is_gone` out of `blueprint`, where it can be left out.
pub fn forget(
    level: &Level,
    blueprint: &Blueprint,
    is_gone: &impl Fn(&EntityId) -> bool,
) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (component, fields) in &blueprint.components {
        let owner = level.registry()[*component].name();
        if [OnLayer::NAME, InGroup::NAME].contains(&owner.as_str())
            && fields.iter().any(|(_, value)| matches!(value, Value::Entity(id) if is_gone(id)))
        {
            edits.push(Edit::RemoveComponent(FieldPath::new(&blueprint.id, owner)));
        }
        for (name, value) in fields.iter() {
            let mut cleared = value.clone();
            if clear(&mut cleared, is_gone) {
                let path = FieldPath::new(&blueprint.id, owner);
                edits.push(Edit::set(path.join(name), &cleared));
            }
        }
    }
    edits
}

/// Says whether anything was cleared.
fn clear(value: &mut Value, is_gone: &impl Fn(&EntityId) -> bool) -> bool {
    let refers = |value: &Value| matches!(value, Value::Entity(id) if is_gone(id));
    match value {
        Value::Option(inner) => {
            inner.take_if(|inner| refers(inner)).is_some()
                || inner.as_mut().is_some_and(|inner| clear(inner, is_gone))
        }
        Value::Map(entries) => {
            let is_lost = |entry: &mut Value| {
                entry.as_entry().is_some_and(|(key, value)| refers(key) || refers(value))
            };
            let dropped = entries.extract_if(.., is_lost).count();
            dropped + entries.iter_mut().filter_map(|it| clear(it, is_gone).then_some(())).count()
                > 0
        }
        Value::List(items) => {
            let dropped = items.extract_if(.., |item| refers(item)).count();
            dropped + items.iter_mut().filter_map(|item| clear(item, is_gone).then_some(())).count()
                > 0
        }
        Value::Struct(fields) | Value::Variant(_, fields) => {
            let cleared = fields.iter().filter_map(|(name, value)| {
                let mut value = value.clone();
                clear(&mut value, is_gone).then(|| (name.clone(), value))
            });
            let cleared: Vec<_> = cleared.collect();
            let is_changed = !cleared.is_empty();
            cleared.into_iter().for_each(|(name, value)| fields.set(name, value));
            is_changed
        }
        _ => false,
    }
}

/// `id`, which may be a part of a listed entity, once that has its name in `names`.
pub fn renamed(level: &Level, names: &HashMap<EntityId, EntityId>, id: &str) -> Option<EntityId> {
    let listed = level.scene.listed_for(id)?;
    Some(EntityId::new(format!("{}{}", names.get(listed)?, &id[listed.len()..])))
}

/// `value` with each reference that `remap` knows replaced.
pub fn remapped(mut value: Value, remap: &impl Fn(&str) -> Option<EntityId>) -> Value {
    value.visit_references(&mut |id| *id = remap(id).unwrap_or_else(|| id.clone()));
    value
}

/// The edits that make the listed entities `ids` follow `remap` in what they refer to.
pub fn redirect<'a>(
    level: &Level,
    ids: impl Iterator<Item = &'a EntityId>,
    remap: &impl Fn(&str) -> Option<EntityId>,
) -> Vec<Edit> {
    let mut edits = Vec::new();
    for blueprint in ids.flat_map(|id| level.blueprints(id)) {
        for (component, fields) in &blueprint.components {
            let path = FieldPath::new(&blueprint.id, level.registry()[*component].name());
            for (name, value) in fields.iter() {
                let new = remapped(value.clone(), remap);
                edits.extend((new != *value).then(|| Edit::set(path.join(name), &new)));
            }
        }
    }
    edits
}
