//! What the player sees.

use glam::Vec2;

use crate::schema::Field;

/// Where the game's camera looks: a resource.
#[derive(Field, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CameraView {
    /// The middle of the picture. With none there is nothing to follow, and the window frames the
    /// scene.
    pub center: Option<Vec2>,
    /// How much of the world fits from the top of the window to its bottom, about.
    pub height: f32,
    /// How far screen shake moves the picture on this tick.
    pub shake: Vec2,
}

impl Default for CameraView {
    fn default() -> Self {
        Self { center: None, height: 330.0, shake: Vec2::ZERO }
    }
}
