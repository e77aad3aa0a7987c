//! The tools that work on tile layers.

mod area;
mod paint;
mod picker;
mod room;

pub use area::AreaTool;
use levelsmith_model::painting::Area;
pub use paint::{PaintTool, Stroke};
pub use picker::PickerTool;
pub use room::RoomTool;

use crate::workspace::Actions;

/// Up to this many cells, a drag shows its result in the level as it goes.
const MOST_LIVE_CELLS: u64 = 96 * 96;

/// What to start a gesture on, or a complaint.
fn begin<T>(target: Result<T, String>, actions: &mut Actions) -> Option<T> {
    target.map_err(|why| actions.complain(why)).ok()
}

/// Whether a gesture may fill `area`, or else a complaint.
fn allows(area: Area, actions: &mut Actions) -> bool {
    let is_allowed = area.cell_count() <= Area::MOST_CELLS;
    if !is_allowed {
        complain_of_size(actions);
    }
    is_allowed
}

fn complain_of_size(actions: &mut Actions) {
    let text = format!("That is over {} cells, the most for one gesture", Area::MOST_CELLS);
    actions.complain(text);
}
