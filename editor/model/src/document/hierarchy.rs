//! The edits that give entities another parent or another place in the scene's order.

use std::collections::HashSet;

use levelsmith_runtime::basics::{Parent, Transform};
use levelsmith_runtime::limits::MAX_HIERARCHY_DEPTH;
use levelsmith_runtime::scene::{Edit, EditError, FieldPath, Level};
use levelsmith_runtime::schema::{EntityId, Field, Record};
use levelsmith_runtime::sim::{Entity, World};

use super::Transaction;
use super::arrange::{tidy, tidy_angle, tidy_scale};
use super::placing::field_of;
use super::references::{carrier, carrying_components, forget};

/// Where entities are put in the tree.
#[derive(Clone, Debug, PartialEq)]
pub enum Destination {
    Inside(EntityId),
    Before(EntityId),
    After(EntityId),
    /// Last, with no parent.
    End,
}

impl Destination {
    fn parent(&self, world: &World) -> Option<EntityId> {
        match self {
            Self::Inside(id) => Some(id.clone()),
            Self::Before(id) | Self::After(id) => carrier(world, world.entity(id)?),
            Self::End => None,
        }
    }

    /// Why `ids` cannot go here.
    pub fn refusal(&self, world: &World, ids: &HashSet<EntityId>) -> Option<String> {
        let parent = self.parent(world)?;
        let own = std::iter::once(parent.clone()).chain(carriers(world, &parent));
        let own = own.into_iter().find(|id| ids.contains(id))?;
        Some(format!("`{own}` cannot go inside itself"))
    }
}

/// What carries `id`, then what carries that, and so on.
pub fn carriers<'a>(world: &'a World, id: &str) -> impl Iterator<Item = EntityId> + use<'a> {
    // A cycle is an error, but the editor still shows such a scene.
    let above = move |id: &str| carrier(world, world.entity(id)?);
    std::iter::successors(above(id), move |id| above(id)).take(MAX_HIERARCHY_DEPTH)
}

/// Whether setting the reference at `path` to `target` would make its entity carry itself.
pub fn would_loop(world: &World, path: &FieldPath, target: &EntityId) -> bool {
    carrying_components(world).any(|name| path.component == name)
        && carriers(world, target).any(|above| above == path.entity)
}

/// Gives the edits that take the place of making an entity the child of another, if there are any.
pub type Adopt<'a> = &'a dyn Fn(Entity, &EntityId) -> Option<Vec<Edit>>;

/// Puts `ids` at `destination`. They stay where they are in the world, but for a single one that
/// `adopt` takes.
pub fn rearrange(
    level: &Level,
    world: &World,
    ids: &HashSet<EntityId>,
    destination: &Destination,
    adopt: Adopt<'_>,
) -> Result<Transaction, EditError> {
    if let Some(cause) = destination.refusal(world, ids) {
        return Err(EditError::new(cause));
    }
    let is_top =
        |id: &EntityId| ids.contains(id) && !carriers(world, id).any(|up| ids.contains(&up));
    let tops = world.in_order::<()>().into_iter().filter(|entity| is_top(&world.id(*entity)));
    let tops: Vec<_> =
        tops.filter(|entity| level.blueprint(&world.id(*entity)).is_some()).collect();
    let parent = destination.parent(world);
    let adopt = (tops.len() == 1).then_some(adopt);
    let mut edits: Vec<_> = (tops.iter().filter(|entity| carrier(world, **entity) != parent))
        .flat_map(|entity| reparent(level, world, *entity, parent.as_ref(), adopt))
        .collect();
    let label = if edits.is_empty() { "Reorder" } else { "Change the parent" };

    let from = |id: &EntityId| {
        let listed = level.scene.listed_for(id).cloned();
        level.scene.ids().skip_while(move |id| Some(*id) != listed.as_ref())
    };
    let before = match destination {
        Destination::Inside(_) => return Ok(Transaction::new(label, edits)),
        Destination::Before(id) => from(id).find(|id| !is_top(id)),
        Destination::After(id) => from(id).skip(1).find(|id| !is_top(id)),
        Destination::End => None,
    };
    let listed = tops.iter().map(|entity| world.id(*entity)).filter(|id| level.scene.contains(id));
    edits.extend(listed.map(|id| Edit::Reorder { id, before: before.cloned() }));
    Ok(Transaction::new(label, edits))
}

fn reparent(
    level: &Level,
    world: &World,
    entity: Entity,
    parent: Option<&EntityId>,
    adopt: Option<Adopt<'_>>,
) -> Vec<Edit> {
    let id = world.id(entity);
    let holder = world.holder_id(entity).and_then(|holder| level.blueprint(&holder));
    let mut edits = holder.map_or(Vec::new(), |it| forget(level, &it, &|gone| *gone == id));
    let remove = |name| Edit::RemoveComponent(FieldPath::new(&id, name));
    if let Some(adopted) = parent.zip(adopt).and_then(|(parent, adopt)| adopt(entity, parent)) {
        return [edits, vec![remove(Parent::NAME)], adopted].concat();
    }
    edits.extend(level.registry().holding_components().map(remove));
    edits.push(parent.map_or(remove(Parent::NAME), |parent| {
        Edit::set(field_of::<Parent>(&id, "parent"), &parent.to_value())
    }));
    let parent = parent.and_then(|id| world.entity(id));
    let frame = parent.and_then(|it| world.placement(it).or_else(|| world.parent_placement(it)));
    edits.extend(keep_in_place(level, world, entity, frame.unwrap_or_default()));
    edits
}

/// The edits that leave `entity` where it is once its `Transform` is relative to `frame`.
pub fn keep_in_place(level: &Level, world: &World, entity: Entity, frame: Transform) -> Vec<Edit> {
    let Some(placement) = world.placement(entity) else { return Vec::new() };
    let fields = [
        ("position", tidy(frame.localize(placement.position)).to_value()),
        ("rotation", tidy_angle(placement.rotation - frame.rotation).to_value()),
        ("scale", tidy_scale(placement.scale / frame.scale.max(0.0001)).to_value()),
    ];
    let id = world.id(entity);
    let fields = fields.map(|(name, value)| (field_of::<Transform>(&id, name), value));
    let changed =
        fields.into_iter().filter(|(path, value)| level.value(path).as_ref() != Some(value));
    changed.map(|(path, value)| Edit::set(path, &value)).collect()
}
