//! What snaps to the grid when something is moved.

use levelsmith_runtime::Vec2;
use levelsmith_runtime::sim::Entity;

use crate::workspace::handle_fields::sizes;
use crate::workspace::{Tab, ToolContext, picking};

#[derive(Clone, Copy)]
pub enum Anchor {
    /// Of a wall, or of several entities.
    Corner(Vec2),
    /// Of something with that size, which is to fill whole cells.
    Middle(Vec2, Vec2),
}

impl Anchor {
    pub fn of(tab: &Tab, entity: Entity) -> Self {
        let world = tab.world();
        let bounds = picking::bounds(tab, entity).unwrap_or_default();
        let is_box =
            sizes(world, entity).iter().any(|field| field.size.abs_diff_eq(bounds.size(), 0.05));
        let middle = world.placement(entity).map_or(bounds.center(), |it| it.position);
        if is_box {
            Self::Corner(bounds.min)
        } else {
            Self::Middle(middle, picking::footprint(world, entity))
        }
    }

    /// `offset`, snapped. What has its middle on a corner moves by whole cells, and so stays in line.
    pub fn snapped(self, offset: Vec2, context: &ToolContext<'_>) -> Vec2 {
        match self {
            Self::Middle(at, size) if context.snap(at) != at => {
                context.snap_into_cells(at + offset, size) - at
            }
            Self::Middle(at, _) | Self::Corner(at) => context.snap(at + offset) - at,
        }
    }
}
