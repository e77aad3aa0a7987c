//! Which entities hang from, or are held by, which.

use foldhash::HashMap;
use hecs::{EntityRef, Or};

use super::{Owner, Parent};
use crate::limits::MAX_HIERARCHY_DEPTH;
use crate::problem::{Finding, Severity};
use crate::render::OnLayer;
use crate::schema::{EntityId, Registry};
use crate::sim::{Derived, Entity, World};

pub(super) fn register(registry: &mut Registry) {
    registry.check_structure(no_cycles).check_structure(depth_is_within_limit);
}

/// The children and the belongings of each entity, in scene order.
#[derive(Default)]
pub(super) struct Family {
    children: HashMap<EntityId, Vec<Entity>>,
    held: HashMap<EntityId, Vec<Entity>>,
}

impl Derived for Family {
    const IS_ARRANGEMENT: bool = true;

    fn build(world: &World) -> Self {
        let mut family = Self::default();
        for entity in world.in_order::<Or<&Parent, &Owner>>() {
            if let Some(link) = world.get::<Parent>(entity) {
                family.children.entry(link.parent.clone()).or_default().push(entity);
            }
            if let Some(link) = world.get::<Owner>(entity) {
                family.held.entry(link.owner.clone()).or_default().push(entity);
            }
        }
        family
    }

    fn depends_on(entity: EntityRef<'_>) -> bool {
        entity.has::<Parent>() || entity.has::<Owner>()
    }
}

impl Family {
    pub fn children(&self, parent: &str) -> &[Entity] {
        self.children.get(parent).map_or(&[], Vec::as_slice)
    }

    pub fn held(&self, owner: &str) -> &[Entity] {
        self.held.get(owner).map_or(&[], Vec::as_slice)
    }

    /// `entity`, then all that hangs from it or is held by it, at any depth.
    pub fn tree(&self, world: &World, entity: Entity) -> Vec<Entity> {
        let (mut tree, mut next) = (vec![entity], 0);
        let mut seen: foldhash::HashSet<_> = tree.iter().copied().collect();
        while let Some(id) = tree.get(next).map(|entity| world.id(*entity)) {
            let below = self.children(&id).iter().chain(self.held(&id));
            tree.extend(below.filter(|entity| seen.insert(**entity)));
            next += 1;
        }
        tree
    }
}

impl World {
    /// `entity`, then its owner or else its parent, and so on upwards.
    pub(super) fn lineage(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        // A cycle is an error, but the editor still shows such a scene.
        std::iter::successors(Some(entity), |entity| self.above(*entity))
            .take(MAX_HIERARCHY_DEPTH + 1)
    }

    fn above(&self, entity: Entity) -> Option<Entity> {
        let view = self.view(entity)?;
        match view.get::<&Owner>() {
            Some(link) => self.entity(&link.owner),
            None => self.entity(&view.get::<&Parent>()?.parent),
        }
    }

    /// Puts `made` on the `layer` of what made it, so that it is not drawn under the floor there.
    pub(super) fn join_layer(&mut self, made: Entity, layer: Option<Entity>) {
        if let Some(layer) = layer {
            self.insert(made, OnLayer { layer: self.id(layer) });
        }
    }

    /// The topmost mover that `entity` travels with, else itself. What merely shares a parent that
    /// stands still, as a room's walls and enemies may, still collides.
    pub(super) fn root(&self, entity: Entity) -> Entity {
        let moves = |above: &Entity| self.view(*above).is_some_and(super::collision::moves);
        self.lineage(entity).skip(1).filter(moves).last().unwrap_or(entity)
    }
}

/// Names the first entity past the limit in each chain. Those in a cycle have no top to count from.
fn depth_is_within_limit(world: &World) -> Vec<Finding> {
    let mut below: HashMap<Entity, Vec<Entity>> = HashMap::default();
    let mut tier = Vec::new();
    for entity in world.in_order::<Or<&Parent, &Owner>>() {
        let Some(above) = world.above(entity) else { continue };
        match world.above(above) {
            Some(_) => below.entry(above).or_default().push(entity),
            None => tier.push(entity),
        }
    }
    for _ in 0..MAX_HIERARCHY_DEPTH {
        tier = tier.iter().filter_map(|entity| below.remove(entity)).flatten().collect();
    }
    let too_deep = |entity: Entity| {
        let id = world.id(entity);
        let link =
            if world.has::<Owner>(entity) { ["Owner", "owner"] } else { ["Parent", "parent"] };
        let message =
            format!("`{id}` hangs over {MAX_HIERARCHY_DEPTH} parents and owners deep, the limit");
        Finding::new(Severity::Error, message).at(&id, &link)
    };
    tier.into_iter().map(too_deep).collect()
}

fn no_cycles(world: &World) -> Vec<Finding> {
    let of_parents = cycles(world, |entity| world.entity(&world.get::<Parent>(entity)?.parent));
    let of_parents =
        of_parents.iter().map(|ring| cycle_error(world, ring, "parents", ["Parent", "parent"]));
    let of_owners = cycles(world, |entity| world.above(entity));
    let of_owners = of_owners.into_iter().filter_map(|mut ring| {
        let held = ring.iter().position(|entity| world.has::<Owner>(*entity))?;
        ring.rotate_left(held);
        Some(cycle_error(world, &ring, "owners and parents", ["Owner", "owner"]))
    });
    of_parents.chain(of_owners).collect()
}

fn cycles(world: &World, above: impl Fn(Entity) -> Option<Entity>) -> Vec<Vec<Entity>> {
    // Which walk reached each entity first.
    let mut reached: HashMap<Entity, Entity> = HashMap::default();
    let mut rings = Vec::new();
    for start in world.in_order::<Or<&Parent, &Owner>>() {
        let mut next = Some(start);
        while let Some(entity) = next.filter(|entity| !reached.contains_key(entity)) {
            reached.insert(entity, start);
            next = above(entity);
        }
        if let Some(first) = next.filter(|entity| reached.get(entity) == Some(&start)) {
            let onward = |entity: &Entity| above(*entity).filter(|next| *next != first);
            rings.push(std::iter::successors(Some(first), onward).collect());
        }
    }
    rings
}

fn cycle_error(world: &World, ring: &[Entity], links: &str, trail: [&str; 2]) -> Finding {
    const MOST_NAMED: usize = 8;
    let named = ring.iter().take(MOST_NAMED).chain(ring.first());
    let names: Vec<_> = named.map(|entity| format!("`{}`", world.id(*entity))).collect();
    let message = format!("these {links} form a cycle: {}", names.join(" -> "));
    Finding::new(Severity::Error, message).at(&world.id(ring[0]), &trail)
}
