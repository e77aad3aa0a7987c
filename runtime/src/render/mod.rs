//! Turns a world into textured quads for a [`RenderingBackend`]. It knows no drawing library.

mod chunks;
mod effects;
mod layer;
mod looks;
mod node;
mod node_set;
mod overview;
mod quads;
mod software;
mod spatial;
mod sprites;
mod system;
mod tiles;
mod view;

pub(crate) use layer::register;
pub use layer::{Layer, OnLayer};
pub use node::{DrawOrder, Node, NodeId, Quad};
pub use node_set::NodeSet;
pub use quads::Quads;
pub use system::{RenderSystem, RenderingBackend};
pub use view::View;

pub use software::{Picture, SoftwareBackend};
pub use spatial::SpatialIndex;
pub use sprites::sprite_quad;

pub use crate::media::Texture;
