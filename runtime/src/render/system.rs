//! Keeps a backend's nodes in step with a world.

use foldhash::HashMap;

use super::tiles::TileNodes;
use super::{Node, NodeId, sprites};
use crate::sim::World;

/// A drawing library's side of rendering. It keeps the nodes in a world layer, such as a
/// [`NodeSet`](super::NodeSet), and draws them through a camera when asked in its own way.
pub trait RenderingBackend {
    /// Creates the node `id`, or updates it.
    fn sync_node(&mut self, id: NodeId, node: &Node);

    /// Removes the node `id`. Called once, when it stops being renderable.
    fn remove_node(&mut self, id: NodeId);
}

/// Tells one backend what has changed in the world since it was last told.
#[derive(Default)]
pub struct RenderSystem {
    synced: HashMap<NodeId, Synced>,
    pass: u64,
    tiles: TileNodes,
}

struct Synced {
    node: Node,
    last_seen: u64,
}

impl RenderSystem {
    /// Syncs each node that is new or different, and removes each that is gone.
    pub fn update(&mut self, world: &World, backend: &mut impl RenderingBackend) {
        self.pass += 1;
        let pass = self.pass;
        let mut show = |id: NodeId, node: Node| match self.synced.get_mut(&id) {
            Some(synced) if synced.node == node => synced.last_seen = pass,
            _ => {
                backend.sync_node(id, &node);
                self.synced.insert(id, Synced { node, last_seen: pass });
            }
        };
        sprites::draw(world, &mut show);
        let gone = self.synced.extract_if(|_, synced| synced.last_seen != pass);
        gone.for_each(|(id, _)| backend.remove_node(id));
        self.tiles.update(world, true, backend);
    }

    /// The same for tile layers alone, without those that hold values.
    pub fn update_tiles(&mut self, world: &World, backend: &mut impl RenderingBackend) {
        self.tiles.update(world, false, backend);
    }
}
