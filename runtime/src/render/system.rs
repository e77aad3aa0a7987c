//! Keeps a backend's nodes in step with a world.

use foldhash::HashMap;

use super::sprites::SpriteNodes;
use super::tiles::TileNodes;
use super::{Node, NodeId, effects};
use crate::sim::{Among, Edition, World};
use crate::{Rect, Vec2};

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
    effects: HashMap<NodeId, Synced>,
    pass: u64,
    edition: Option<Edition>,
    sprites: SpriteNodes,
    tiles: TileNodes,
}

struct Synced {
    node: Node,
    last_seen: u64,
}

impl RenderSystem {
    /// Syncs each node that is new or different, and removes each that is gone. After nothing but
    /// edits, it visits only what they changed.
    pub fn update(&mut self, world: &World, backend: &mut impl RenderingBackend) {
        self.update_for(world, None, backend);
    }

    /// [`update`](Self::update) for a game in play, where only `visible` is to be drawn. A sprite
    /// outside it that has not moved may lag by some calls, so a large level costs little more than a small one.
    pub fn update_visible(
        &mut self,
        world: &World,
        visible: Rect,
        backend: &mut impl RenderingBackend,
    ) {
        // A look may shift a sprite into view.
        const MARGIN: f32 = 64.0;
        self.update_for(world, Some(visible.expanded(Vec2::splat(MARGIN))), backend);
        self.edition = None;
    }

    fn update_for(
        &mut self,
        world: &World,
        view: Option<Rect>,
        backend: &mut impl RenderingBackend,
    ) {
        // A query can write through a shared reference, so the same edition is no proof of rest.
        let older = self.edition.replace(world.edition()).filter(|old| *old != world.edition());
        let changed = older.and_then(|old| Some(world.changes_since(old)?.entities));
        self.pass += 1;
        self.sprites.update(world, changed.as_deref(), view, self.pass as u32, backend);
        self.update_effects(world, changed.as_deref(), backend);
        self.tiles.update(world, true, backend);
    }

    fn update_effects(
        &mut self,
        world: &World,
        among: Among<'_>,
        backend: &mut impl RenderingBackend,
    ) {
        let pass = self.pass;
        let mut show = |id: NodeId, node: Node| match self.effects.get_mut(&id) {
            Some(synced) if synced.node == node => synced.last_seen = pass,
            _ => {
                backend.sync_node(id, &node);
                self.effects.insert(id, Synced { node, last_seen: pass });
            }
        };
        effects::draw(world, among, &mut show);
        let is_stale = |synced: &Synced| synced.last_seen != pass;
        let gone: Vec<_> = match among {
            Some(entities) => {
                let visited = effects::nodes_of(world, entities);
                visited.filter(|id| self.effects.get(id).is_some_and(is_stale)).collect()
            }
            None => self.effects.iter().filter(|(_, it)| is_stale(it)).map(|(id, _)| *id).collect(),
        };
        for id in gone {
            self.effects.remove(&id).into_iter().for_each(|_| backend.remove_node(id));
        }
    }

    /// [`update`](Self::update) for tile layers alone, without those that hold values.
    pub fn update_tiles(&mut self, world: &World, backend: &mut impl RenderingBackend) {
        self.tiles.update(world, false, backend);
    }
}
