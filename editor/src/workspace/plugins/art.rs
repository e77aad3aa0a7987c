//! The things that a cell of a sheet can be made into.

use levelsmith_runtime::basics::{Region, Sprite};
use levelsmith_runtime::schema::given_fields;
use levelsmith_runtime::{Rect, Vec2};

use super::Plugins;
use crate::workspace::Workspace;

/// A component's name, and its fields as a scene file writes them.
pub type Part = (&'static str, String);

/// The part of a texture that the user has picked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Art {
    /// The texture's name.
    pub texture: String,
    /// The part.
    pub region: Region,
    /// The box round what is not see-through in it, from its middle.
    pub body: Rect,
}

impl Art {
    /// Its width and height.
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.region.width as f32, self.region.height as f32)
    }

    /// A `Sprite` that shows it at the height `z`.
    pub fn sprite(&self, z: f32) -> Part {
        let mut sprite = Sprite::texture(&self.texture);
        sprite.region = Some(self.region);
        sprite.z_position = z;
        ("Sprite", given_fields(&sprite).to_string())
    }

    /// A `Collider` that fits its body, and is at most `share` of its size.
    pub fn collider(&self, share: f32) -> Part {
        let Vec2 { x: width, y: height } =
            self.body.size().min((self.size() * share).round()).max(Vec2::ONE);
        // It keeps to the feet.
        let Vec2 { x, y } = Vec2::new(self.body.center().x, self.body.min.y + height / 2.0);
        ("Collider", format!("(size: ({width:?}, {height:?}), offset: ({x:?}, {y:?}))"))
    }
}

/// A button of the Sheet panel, which makes a prefab of the picked art.
#[derive(Clone, Copy)]
pub struct ArtRole {
    /// The button's text, such as `Enemy`. In lower case it is the prefab's name, too.
    pub name: &'static str,
    /// The button's tooltip.
    pub help: &'static str,
    /// The prefab's components.
    pub components: fn(&Art) -> Vec<Part>,
    /// The id of a [placing command](super::Command::placing) that takes the project's first such prefab.
    pub command: Option<&'static str>,
}

impl Plugins {
    /// Adds a role for art, in place of any with its name.
    pub fn art_role(&mut self, role: ArtRole) {
        self.art_roles.put(role, &self.conditions, |role| role.name);
    }
}

impl Workspace {
    pub(crate) fn art_roles(&self) -> impl Iterator<Item = &ArtRole> {
        self.present(&self.plugins.art_roles)
    }
}
