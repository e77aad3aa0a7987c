//! The nodes that a backend keeps.

use foldhash::{HashMap, HashSet};
use glam::Vec2;

use super::overview::Overview;
use super::{Node, NodeId, Quad, RenderingBackend, SpatialIndex, View};
use crate::Rect;

/// The world layer of a backend: its nodes, found by where they are.
#[derive(Clone, Debug, Default)]
pub struct NodeSet {
    nodes: HashMap<NodeId, Node>,
    index: SpatialIndex<NodeId>,
    /// Those with parallax, which may show anywhere.
    scrolling: HashSet<NodeId>,
    overview: Overview,
}

impl NodeSet {
    /// The nodes that may show in `visible`, in no fixed order.
    pub fn near(&self, visible: Rect) -> impl Iterator<Item = NodeId> {
        self.index.near(visible)
    }

    /// The nodes that may show in `visible`, from back to front.
    pub fn within(&self, visible: Rect) -> impl DoubleEndedIterator<Item = (NodeId, &Node)> {
        self.back_to_front(self.near(visible))
    }

    /// The same through a game's camera, each with its [shift](Node::shift) by parallax.
    pub fn scrolled(&self, visible: Rect) -> impl Iterator<Item = (Vec2, &Node)> {
        let shift = move |node: &Node| node.shift(visible.center());
        let shows = |id: &NodeId| {
            let node = &self.nodes[id];
            let shift = shift(&self.nodes[id]);
            node.bounds.intersects(Rect { min: visible.min - shift, max: visible.max - shift })
        };
        let fixed = self.near(visible).filter(|id| !self.scrolling.contains(id));
        let ids = fixed.chain(self.scrolling.iter().copied().filter(shows));
        self.back_to_front(ids).map(move |(_, node)| (shift(node), node))
    }

    fn back_to_front(
        &self,
        ids: impl Iterator<Item = NodeId>,
    ) -> std::vec::IntoIter<(NodeId, &Node)> {
        let mut nodes: Vec<_> = ids.map(|id| (id, &self.nodes[&id])).collect();
        nodes.sort_unstable_by_key(|(id, node)| (node.order, *id));
        nodes.into_iter()
    }

    /// A few quads that look like all nodes [`within`](Self::within) `view`, whose units are pixels.
    /// `None` unless those are a distant crowd that holds still. Call it once a frame.
    pub fn overview(&mut self, view: View) -> Option<Vec<Quad>> {
        let mut overview = std::mem::take(&mut self.overview);
        let quads = overview.quads(self, view);
        self.overview = overview;
        quads
    }

    /// The node called `id`.
    pub fn get(&self, id: NodeId) -> Option<&Node> {
        self.nodes.get(&id)
    }

    /// The smallest upright rectangle round all nodes, if there are any.
    pub fn bounds(&self) -> Option<Rect> {
        let finite = |bounds: &Rect| bounds.size().is_finite();
        self.nodes.values().map(|node| node.bounds).filter(finite).reduce(Rect::union)
    }
}

impl RenderingBackend for NodeSet {
    fn sync_node(&mut self, id: NodeId, node: &Node) {
        if let Some(old) = self.nodes.insert(id, node.clone()) {
            self.overview.forget(old.bounds);
        }
        self.overview.forget(node.bounds);
        self.index.insert(id, node.bounds);
        if node.parallax == Vec2::ONE {
            self.scrolling.remove(&id);
        } else {
            self.scrolling.insert(id);
        }
    }

    fn remove_node(&mut self, id: NodeId) {
        if let Some(old) = self.nodes.remove(&id) {
            self.overview.forget(old.bounds);
            self.index.remove(id);
            self.scrolling.remove(&id);
        }
    }
}
