//! Turns a world into textured quads for a [`RenderingBackend`]. It knows no drawing library.

mod ambience;
mod chunks;
mod effects;
pub mod hud;
#[cfg(feature = "assets")]
mod labels;
mod layer;
mod looks;
mod node;
mod node_set;
mod overview;
mod quads;
mod software;
pub mod specks;
mod sprites;
mod system;
mod tiles;
mod view;

pub use effects::Artist;
#[cfg(feature = "assets")]
pub use labels::{FONT, label_fault, label_size};
pub use layer::{InGroup, Layer, LayerGroup, OnLayer};
pub use looks::Look;
pub use node::{DrawOrder, Node, NodeId, Quad};
pub use node_set::NodeSet;
pub use quads::Quads;
pub use system::{RenderSystem, RenderingBackend};
pub use view::View;

pub use crate::spatial::SpatialIndex;
pub use software::{Picture, SoftwareBackend};
pub use sprites::sprite_quad;

pub use crate::media::Texture;

pub(crate) fn register(registry: &mut crate::schema::Registry) {
    layer::register(registry);
    ambience::register(registry);
    #[cfg(feature = "assets")]
    labels::register(registry);
    registry.look(|look, clips: &crate::basics::Clips| {
        clips.dress(look.world.project(), look.sprite.to_mut())
    });
}
