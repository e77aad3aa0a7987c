//! Text in the world: for players, and for teammates.

use glam::Vec2;

use super::Transform;
use crate::schema::{Color, Component, Registry};

pub(super) fn register(registry: &mut Registry) {
    registry.yielding_component::<Label>();
    registry.yielding_component::<Note>();
    registry.needs::<Label, Transform>("is not drawn");
}

/// Draws text, centred on the entity.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Label {
    /// The text.
    pub text: String,
    /// The height of a line.
    #[schema(unit = "px", min = 4, max = 128, slider = 6..=48)]
    pub size: f32,
    /// The colour of the letters. They have a dark edge.
    pub color: Color,
    /// How wide a line may be before it breaks.
    #[schema(unit = "px", min = 8, max = 2000, slider = 32..=400)]
    pub width: f32,
    /// Where its shorter lines lie beside the longest: 0 is left, 0.5 in the middle and 1 right.
    #[schema(min = 0, max = 1, slider = 0..=1, group = "Layout")]
    pub align: f32,
    /// Its centre, relative to the entity.
    #[schema(unit = "px", group = "Layout")]
    pub offset: Vec2,
}

impl Default for Label {
    fn default() -> Self {
        Self {
            text: "Text".into(),
            size: 10.0,
            color: Color::WHITE,
            width: 160.0,
            align: 0.5,
            offset: Vec2::ZERO,
        }
    }
}

/// A remark for teammates. Only the editor shows it, and an exported game does not hold it.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Note {
    /// The remark.
    pub text: String,
}
