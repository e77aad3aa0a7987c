//! Turns a world into textured quads for a [`RenderingBackend`]. It knows no drawing library.

mod ambience;
mod chunks;
mod effects;
pub mod hud;
mod layer;
mod looks;
mod node;
mod node_set;
mod overview;
mod quads;
mod software;
mod spatial;
pub mod specks;
mod sprites;
mod system;
mod tiles;
mod view;

pub use effects::Artist;
pub use layer::{Layer, OnLayer};
pub use looks::Look;
pub use node::{DrawOrder, Node, NodeId, Quad};
pub use node_set::NodeSet;
pub use quads::Quads;
pub use system::{RenderSystem, RenderingBackend};
pub use view::View;

pub use software::{Picture, SoftwareBackend};
pub use spatial::SpatialIndex;
pub use sprites::sprite_quad;

pub use crate::media::Texture;

pub(crate) fn register(registry: &mut crate::schema::Registry) {
    layer::register(registry);
    ambience::register(registry);
}
