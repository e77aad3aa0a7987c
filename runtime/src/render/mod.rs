//! Turns a world into textured quads for a [`RenderingBackend`]. It knows no drawing library.

mod node;
mod software;
mod sprites;
mod system;
mod texture;
mod view;

pub use node::{DrawOrder, Node, NodeId, NodeSet, Quad};
pub use software::{Picture, SoftwareBackend};
pub use sprites::sprite_quad;
pub use system::{RenderSystem, RenderingBackend};
pub use texture::Texture;
pub use view::View;
