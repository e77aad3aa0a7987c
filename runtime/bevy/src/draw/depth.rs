//! Fits a node's layer, `z_position`, height and place in the scene into Bevy's one z.

use std::collections::HashMap;

use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use levelsmith_runtime::render::{DrawOrder, Node, NodeId};

use super::{Body, Shown};
use crate::place::relative_to;

/// Bevy's 2D camera sees from -1000 to 1000.
const FARTHEST: f32 = 450.0;

#[derive(Default)]
pub(super) struct Depths {
    slots: HashMap<NodeId, Slot>,
    /// For each layer and `z_position`, how far down each node is that sorts by y, with its z.
    ladders: Vec<Vec<(f32, f32)>>,
    /// The sprites that sort by y.
    movers: Vec<NodeId>,
}

struct Slot {
    order: DrawOrder,
    z: f32,
    /// How far it is to the next.
    room: f32,
    ladder: usize,
}

/// The lowest z of each of `bands`, which are in order. What is on no layer keeps its
/// `z_position`, so that a game can put sprites of its own among those.
fn floors(bands: &[(i32, f32)]) -> Vec<f32> {
    let step = (FARTHEST / bands.len() as f32).min(1.0);
    let below = bands.partition_point(|(layer, _)| *layer < 0);
    let plain: Vec<_> =
        bands[below..].iter().take_while(|(layer, _)| *layer == 0).map(|(_, z)| *z).collect();
    if plain.iter().any(|z| z.abs() > FARTHEST) {
        return (0..bands.len()).map(|place| place as f32 * step).collect();
    }
    let bottom = plain.first().map_or(0.0, |z| z.min(0.0));
    let top = plain.last().map_or(0.0, |z| z.max(0.0));
    let under = (0..below).map(|place| bottom - (below - place) as f32 * step);
    let over = (1..=bands.len() - below - plain.len()).map(|place| top + place as f32 * step);
    under.chain(plain).chain(over).collect()
}

impl Depths {
    pub fn of(shown: &HashMap<NodeId, Shown>) -> Self {
        let mut nodes: Vec<_> = shown.iter().map(|(id, it)| (it.node.order, *id)).collect();
        nodes.sort_unstable();
        let band_of = |(order, _): &(DrawOrder, NodeId)| (order.layer(), order.z_position());
        let bands: Vec<_> = nodes.chunk_by(|a, b| band_of(a) == band_of(b)).collect();
        let floors = floors(&bands.iter().map(|band| band_of(&band[0])).collect::<Vec<_>>());
        let mut depths = Self::default();
        for (ladder, (band, floor)) in bands.iter().zip(&floors).enumerate() {
            let height = floors.get(ladder + 1).map_or(1.0, |next| (next - floor).min(1.0));
            let room = height / (band.len() + 2) as f32;
            let mut rungs = Vec::new();
            for (place, (order, id)) in band.iter().enumerate() {
                let z = floor + room * (place + 1) as f32;
                rungs.extend(order.depth().map(|depth| (depth, z)));
                depths.movers.extend(order.depth().filter(|_| id.is_sprite()).map(|_| *id));
                depths.slots.insert(*id, Slot { order: *order, z, room, ladder });
            }
            depths.ladders.push(rungs);
        }
        depths
    }

    /// Whether they are still right, once the node `id` is `node`.
    pub fn has(&self, id: NodeId, node: Option<&Node>) -> bool {
        node.is_none_or(|node| self.slots.get(&id).is_some_and(|slot| slot.order == node.order))
    }

    pub fn movers(&self) -> Vec<NodeId> {
        self.movers.clone()
    }

    /// The z of what sorts by y in `slot`, and has come to `depth`.
    fn z_at(&self, slot: &Slot, depth: f32) -> f32 {
        let rungs = &self.ladders[slot.ladder];
        let next = rungs.partition_point(|(rung, _)| *rung <= depth);
        let beyond = |distance: f32| slot.room / 2.0 * distance / (distance + 100.0);
        match (next.checked_sub(1).map(|it| rungs[it]), rungs.get(next).copied()) {
            (Some((from, low)), Some((to, high))) => {
                low + (high - low) * (depth - from) / (to - from)
            }
            (Some((from, low)), None) => low + beyond(depth - from),
            (None, Some((to, high))) => high - beyond(to - depth),
            (None, None) => slot.z,
        }
    }

    /// Gives the nodes `ids` their z. Bevy adds that of a parent, so parents go first.
    pub fn apply(
        &self,
        world: &mut World,
        root: Entity,
        shown: &HashMap<NodeId, Shown>,
        ids: Vec<NodeId>,
    ) {
        let mut wanted = Vec::new();
        for (slot, Shown { owner, body, .. }, id) in
            ids.iter().filter_map(|id| Some((self.slots.get(id)?, shown.get(id)?, id)))
        {
            let now = slot
                .order
                .depth()
                .filter(|_| id.is_sprite())
                .map(|was| (was, -relative_to(world, *owner, root).translation.y));
            let z = now
                .filter(|(was, now)| (was - now).abs() > 0.01)
                .map_or(slot.z, |(_, now)| self.z_at(slot, now));
            match body {
                Body::Sprite(_) => wanted.push((*owner, z)),
                Body::Meshes(meshes) => {
                    let step = slot.room / meshes.len() as f32;
                    wanted.extend(
                        meshes
                            .iter()
                            .enumerate()
                            .map(|(place, mesh)| (*mesh, z + step * place as f32)),
                    );
                }
            }
        }
        let parent =
            |world: &World, entity: Entity| world.get::<ChildOf>(entity).map(ChildOf::parent);
        wanted.sort_by_cached_key(|(entity, _)| {
            std::iter::successors(Some(*entity), |it| parent(world, *it)).count()
        });
        for (entity, z) in wanted {
            let z = z - parent(world, entity)
                .map_or(0.0, |it| relative_to(world, it, root).translation.z);
            if let Some(mut transform) =
                world.get_mut::<Transform>(entity).filter(|it| it.translation.z != z)
            {
                transform.translation.z = z;
            }
        }
    }
}
