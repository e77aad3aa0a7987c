//! Turns a world into textured quads for a [`RenderingBackend`]. It knows no drawing library.

mod chunks;
mod effects;
mod layer;
mod looks;
mod node;
mod quads;
mod software;
mod sprites;
mod system;
mod texture;
mod tiles;
mod view;

pub(crate) use layer::register;
pub use layer::{Layer, OnLayer};
pub use node::{DrawOrder, Node, NodeId, NodeSet, Quad};
pub use quads::Quads;
pub use software::{Picture, SoftwareBackend};
pub use sprites::sprite_quad;
pub use system::{RenderSystem, RenderingBackend};
pub use texture::Texture;
pub use view::View;
