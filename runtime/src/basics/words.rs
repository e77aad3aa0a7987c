//! Text in the world: for players, and for teammates.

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
}

impl Default for Label {
    fn default() -> Self {
        Self { text: "Text".into(), size: 10.0, color: Color::WHITE, width: 160.0 }
    }
}

/// A remark for teammates. Only the editor shows it, and an exported game does not hold it.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Note {
    /// The remark.
    pub text: String,
}
