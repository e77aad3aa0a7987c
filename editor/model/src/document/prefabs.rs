//! Turns entities into a prefab and an instance of it, and an instance back into entities.

use std::collections::{HashMap, HashSet};

use indexmap::IndexSet;
use levelsmith_runtime::basics::{Parent, Transform};
use levelsmith_runtime::project::{Contents, FileChange, ProjectPath};
use levelsmith_runtime::scene::{Blueprint, Edit, EditError, EntityText, FieldPath, Level, Scene};
use levelsmith_runtime::schema::{AssetId, AssetKind, EntityId, Field, PrefabName, Record, Value};
use levelsmith_runtime::sim::World;
use levelsmith_runtime::{Rect, Vec2};

use super::hierarchy::keep_in_place;
use super::overrides::Instance;
use super::placing::{field_of, fresh_id, stem, written};
use super::references::{carrier, redirect, remapped, renamed, with_carried};
use super::{Change, Transaction};

/// Why a new prefab cannot be called `name`.
pub fn name_refusal(level: &Level, name: &str) -> Option<String> {
    const LONGEST: usize = 100;
    let is_word = |word: &str| {
        !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "_-".contains(c))
    };
    if !name.split('/').all(is_word) || name.len() > LONGEST {
        return Some("Use letters, digits, - and _, with / for a folder.".to_owned());
    }
    let is_taken = level.project.file(AssetKind::Prefab, name).is_some()
        || level.project.bytes(AssetKind::Prefab, name).is_some();
    is_taken.then(|| format!("There is a prefab called {name} already."))
}

/// Makes the prefab `name` of `ids` and all that they carry, and puts an instance in their place.
/// Several entities get a common root, `step`s from the origin.
pub fn make<'a>(
    level: &Level,
    world: &World,
    ids: impl IntoIterator<Item = &'a EntityId>,
    name: &PrefabName,
    step: f32,
) -> Result<Transaction, EditError> {
    if let Some(cause) = name_refusal(level, name) {
        return Err(EditError::new(cause));
    }
    let chosen = ids.into_iter().filter_map(|id| level.scene.listed_for(id));
    let chosen: Vec<_> = chosen.flat_map(|id| level.blueprints(id)).map(|part| part.id).collect();
    let chosen = with_carried(world, &chosen);
    let listed: IndexSet<_> =
        level.scene.ids().filter(|id| chosen.contains(*id)).cloned().collect();
    let (rooted, members) = with_root(level, world, &listed, name, step)?;
    let root = &members[0];
    let locals = local_names(&rooted, &members, name);
    let local = |id: &str| renamed(&rooted, &locals, id);
    let global = |id: &str| {
        let is_root = rooted.scene.listed_for(id) == Some(root);
        local(id)
            .map(|local| EntityId::new(if is_root { id.into() } else { format!("{root}/{local}") }))
    };

    let add = |id: &EntityId| {
        Some(Edit::Add { id: local(id)?, body: rooted.entity_text(id, local)?, before: None })
    };
    let mut inside: Vec<_> = members.iter().filter_map(add).collect();
    let mut overrides = Vec::new();
    for blueprint in members.iter().flat_map(|id| rooted.blueprints(id)) {
        for (path, value) in placing_values(&rooted, &blueprint, root, &|id| local(id).is_some()) {
            let at = |entity: Option<EntityId>| FieldPath {
                entity: entity.unwrap_or_default(),
                ..path.clone()
            };
            let erase = if path.fields.is_empty() { Edit::RemoveComponent } else { Edit::Reset };
            inside.push(erase(at(local(&path.entity))));
            overrides.push(Edit::set(at(global(&path.entity)), &remapped(value, &global)));
        }
    }
    let prefab = level.with_scene(Scene::new_prefab(name)).edited(&inside)?.scene;

    let stays = |id: &&EntityId| !listed.contains(*id);
    let before = level.scene.ids().skip_while(stays).find(stays).cloned();
    let mut edits = redirect(level, level.scene.ids().filter(stays), &global);
    edits.extend(listed.iter().cloned().map(Edit::Remove));
    edits.push(Edit::Add {
        id: root.clone(),
        body: EntityText::new::<&str>(Some(name), []),
        before,
    });
    let place = ProjectPath::usual(&AssetId::new(AssetKind::Prefab, name));
    let file = FileChange { before: None, after: Some(Contents::Scene(prefab)) };
    Ok(Transaction::new(format!("Make the prefab {name}"), [edits, overrides].concat())
        .after(Change::of_files(place.map(|place| (place, file)).into_iter().collect()))
        .selecting([root.clone()]))
}

/// `level` with one entity that carries all of `listed`, and those entities with that one first.
fn with_root(
    level: &Level,
    world: &World,
    listed: &IndexSet<EntityId>,
    name: &PrefabName,
    step: f32,
) -> Result<(Level, IndexSet<EntityId>), EditError> {
    let is_inside =
        |id: EntityId| level.scene.listed_for(&id).is_some_and(|it| listed.contains(it));
    let entities = listed.iter().filter_map(|id| world.entity(id));
    let tops: Vec<_> = entities.filter(|it| !carrier(world, *it).is_some_and(is_inside)).collect();
    let first = |root: EntityId| std::iter::once(root).chain(listed.iter().cloned()).collect();
    match tops[..] {
        [] => return Err(EditError::new("Select the entities that are to be the prefab")),
        [root] => return Ok((level.clone(), first(world.id(root)))),
        _ => {}
    }
    let places = tops.iter().filter_map(|top| Some(world.placement(*top)?.position));
    let middle = Rect::around(places).unwrap_or_default().center();
    let root = fresh_id(level, name);
    let frame = Transform::at((middle / step).round() * step + 0.0);
    let body = EntityText::new(None, [written(&frame)]);
    let mut edits = vec![Edit::Add { id: root.clone(), body, before: None }];
    for top in tops.into_iter().filter(|top| world.holder_id(*top).is_none()) {
        edits.push(Edit::set(field_of::<Parent>(&world.id(top), "parent"), &root.to_value()));
        edits.extend(keep_in_place(level, world, top, frame));
    }
    Ok((level.edited(&edits)?, first(root)))
}

/// What the prefab's file calls each of `members`: its id without a random suffix.
fn local_names(
    level: &Level,
    members: &IndexSet<EntityId>,
    name: &str,
) -> HashMap<EntityId, EntityId> {
    let root = &members[0];
    let roots_parts = level.blueprints(root).into_iter().skip(1);
    let mut taken: HashSet<_> =
        roots_parts.map(|part| part.id[root.len() + 1..].to_owned()).collect();
    let mut counts = HashMap::new();
    let name_of = |id: &EntityId| {
        let wanted = if id == root { name } else { stem(id) };
        let wanted = wanted.rsplit('/').next().unwrap_or(wanted);
        let count = counts.entry(wanted.to_owned()).or_insert(1);
        let mut name = wanted.to_owned();
        while !taken.insert(name.clone()) {
            *count += 1;
            name = format!("{wanted}_{count}");
        }
        (id.clone(), EntityId::new(name))
    };
    members.iter().map(name_of).collect()
}

/// What ties `blueprint` to its scene, and so stays with the instance: the root's position, and
/// references to what is not inside. A component that needs such a reference stays whole.
fn placing_values(
    level: &Level,
    blueprint: &Blueprint,
    root: &EntityId,
    is_inside: &impl Fn(&str) -> bool,
) -> Vec<(FieldPath, Value)> {
    let leads_out = |value: &Value| {
        let mut leads_out = false;
        value.clone().visit_references(&mut |id| leads_out |= !id.is_empty() && !is_inside(id));
        leads_out
    };
    let mut found = Vec::new();
    for (component, fields) in &blueprint.components {
        let path = FieldPath::new(&blueprint.id, level.registry()[*component].name());
        if fields.iter().any(|(_, value)| matches!(value, Value::Entity(_)) && leads_out(value)) {
            found.push((path, Value::Struct(fields.clone())));
            continue;
        }
        let is_root = blueprint.id == *root && path.component == Transform::NAME;
        let is_position =
            |name: &str, value| is_root && name == "position" && value != Vec2::ZERO.to_value();
        let tied = fields
            .iter()
            .filter(|(name, value)| is_position(name, (*value).clone()) || leads_out(value));
        found.extend(tied.map(|(name, value)| (path.join(name), value.clone())));
    }
    found
}

/// Puts the prefab's entities, with the overrides, in the place of `instance`. The instances among
/// them stay instances.
pub fn unpack(level: &Level, instance: &Instance) -> Transaction {
    let Instance { id, prefab, .. } = instance;
    let new_id = |(index, local): (usize, &EntityId)| {
        (local.clone(), if index == 0 { id.clone() } else { fresh_id(level, local) })
    };
    let new_ids: HashMap<_, _> = prefab.scene.ids().enumerate().map(new_id).collect();
    let from_local = |local: &str| renamed(prefab, &new_ids, local);
    let from_part = |part: &str| from_local(&instance.local(part)?);

    let before = level.scene.ids().skip_while(|listed| *listed != id).nth(1);
    let add = |local: &EntityId| {
        let body = prefab.entity_text(local, from_local)?;
        Some(Edit::Add { id: from_local(local)?, body, before: before.cloned() })
    };
    let mut edits = redirect(level, level.scene.ids().filter(|other| *other != id), &from_part);
    edits.push(Edit::Remove(id.clone()));
    edits.extend(prefab.scene.ids().filter_map(add));
    edits.extend(instance.overrides(level).iter().filter_map(|it| it.edit(&from_part)));
    Transaction::new("Unpack", edits).selecting([id.clone()])
}

/// Refuses `edits`, which gave `level`, if they put a prefab inside itself.
pub(super) fn refuse_cycles(level: &Level, edits: &[Edit]) -> Result<(), EditError> {
    let own = level.is_prefab().then(|| level.asset()).flatten();
    let Some(own) = own.map(|own| PrefabName::new(own.name)) else { return Ok(()) };
    let added = edits.iter().filter_map(|edit| match edit {
        Edit::Add { id, .. } => level.blueprint(id)?.prefab,
        _ => None,
    });
    let (mut used, mut next): (IndexSet<_>, _) = (added.collect(), 0);
    while let Some(name) = used.get_index(next) {
        if *name == own {
            return Err(EditError::new(format!("The prefab {own} cannot contain itself")));
        }
        if let Ok(prefab) = level.project.level(AssetKind::Prefab, name) {
            used.extend(prefab.scene.ids().filter_map(|id| prefab.blueprint(id)?.prefab));
        }
        next += 1;
    }
    Ok(())
}
