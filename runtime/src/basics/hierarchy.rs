//! Which entities hang from, or are held by, which.

use foldhash::HashMap;
use hecs::EntityRef;

use super::Parent;
use super::collision::moves;
use crate::limits::MAX_HIERARCHY_DEPTH;
use crate::problem::{Finding, Severity};
use crate::schema::{Record, Registry};
use crate::world::{Entity, Identity, Link, LinkInfo, World};

const PARENT_FIELD: [&str; 2] = [Parent::NAME, Parent::FIELD];

pub(super) fn register(registry: &mut Registry) {
    registry.check_structure(no_cycles).check_structure(depth_is_within_limit);
}

impl World {
    /// `entity`, then its [holder](crate::sim::LinkKind::HeldBy) or else its parent, and so on
    /// upwards.
    pub fn lineage(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        // A cycle is an error, but the editor still shows such a scene.
        std::iter::successors(Some(entity), |entity| self.above(*entity))
            .take(MAX_HIERARCHY_DEPTH + 1)
    }

    /// All that hangs from `entity` or is held by it, at any depth, in scene order.
    pub fn descendants(&self, entity: Entity) -> Vec<Entity> {
        let mut below = self.followers_of(entity);
        below.retain(|it| *it != entity && self.lineage(*it).any(|above| above == entity));
        below.sort_by_key(|it| self.get::<Identity>(*it).map(|who| who.order));
        below
    }

    /// The entity that [holds](crate::sim::LinkKind::HeldBy) `entity`, if there is one.
    pub fn holder(&self, entity: Entity) -> Option<Entity> {
        let view = self.view(entity)?;
        (self.registry().hold_on(view)?.target)(self, view)
    }

    fn above(&self, entity: Entity) -> Option<Entity> {
        let view = self.view(entity)?;
        match self.registry().hold_on(view) {
            Some(hold) => (hold.target)(self, view),
            None => self.entity(&view.get::<&Parent>()?.parent),
        }
    }

    /// The topmost mover that `entity` travels with, else itself. What merely shares a parent that
    /// stands still, as all that is in one room may, still collides.
    pub(super) fn root(&self, entity: Entity) -> Entity {
        let moves = |above: &Entity| self.view(*above).is_some_and(|it| moves(it, self.registry()));
        self.lineage(entity).skip(1).filter(moves).last().unwrap_or(entity)
    }
}

fn hold_on(world: &World, entity: Entity) -> Option<&LinkInfo> {
    world.registry().hold_on(world.view(entity)?)
}

/// The entities that have a parent or are held, in scene order.
fn hanging(world: &World) -> Vec<Entity> {
    let hangs = |it: EntityRef<'_>| it.has::<Parent>() || world.registry().hold_on(it).is_some();
    let mut found = Vec::new();
    world.each_by_plan::<&Identity, _>(
        None,
        |entity| hangs(entity).then_some(()),
        |(), entity, who| found.push((who.order, entity)),
    );
    found.sort_by_key(|(order, _)| *order);
    found.into_iter().map(|(_, entity)| entity).collect()
}

/// Names the first entity past the limit in each chain. Those in a cycle have no top to count from.
fn depth_is_within_limit(world: &World) -> Vec<Finding> {
    let mut below: HashMap<Entity, Vec<Entity>> = HashMap::default();
    let mut tier = Vec::new();
    for entity in hanging(world) {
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
        let link = hold_on(world, entity).map_or(PARENT_FIELD, |it| [it.component, it.field]);
        let holders = world.registry().holds().map(|hold| format!(" and {}s", hold.field));
        let holders: String = holders.collect();
        let message =
            format!("`{id}` hangs over {MAX_HIERARCHY_DEPTH} parents{holders} deep, the limit");
        Finding::new(Severity::Error, message).at(&id, &link)
    };
    tier.into_iter().map(too_deep).collect()
}

fn no_cycles(world: &World) -> Vec<Finding> {
    let of_parents = cycles(world, |entity| world.entity(&world.get::<Parent>(entity)?.parent));
    let of_parents =
        of_parents.iter().map(|ring| cycle_error(world, ring, "parents", PARENT_FIELD));
    let of_holders = cycles(world, |entity| world.above(entity));
    let of_holders = of_holders.into_iter().filter_map(|mut ring| {
        let holds = ring.iter().map(|entity| hold_on(world, *entity));
        let (place, hold) = holds.enumerate().find_map(|(place, hold)| Some((place, hold?)))?;
        ring.rotate_left(place);
        let links = format!("{}s and parents", hold.field);
        Some(cycle_error(world, &ring, &links, [hold.component, hold.field]))
    });
    of_parents.chain(of_holders).collect()
}

fn cycles(world: &World, above: impl Fn(Entity) -> Option<Entity>) -> Vec<Vec<Entity>> {
    // Which walk reached each entity first.
    let mut reached: HashMap<Entity, Entity> = HashMap::default();
    let mut rings = Vec::new();
    for start in hanging(world) {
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
