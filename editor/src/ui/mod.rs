//! The editor's look, and what its panels, tools and dialogs share.

mod buttons;
mod cards;
mod dialog;
mod form;
mod metrics;
mod panning;
mod pickers;
mod preview;
mod rows;
mod sheet;
mod sheet_view;
mod text;
mod theme;

pub use buttons::{accent_button, icon_button, primary_button, square_button};
pub use cards::{Card, ListingAge, card_grid};
pub use dialog::{Answer, Flow, ask, buttons, well};
pub use form::{Form, typed_path};
pub use metrics::{BOT_COLOR, Metric, clock_time, takeover_note};
pub use panning::{Steering, steering};
pub use pickers::{
    arrow_steps, best_matches, choice_box, chooser_button, drop_down, matches_search, name_chooser,
    name_row, open_list, picker_popup, search_field, searchable_list,
};
pub use preview::{PrefabLook, ghost, paint_legibly, paint_quads, paint_thumbnail, texture_quads};
pub use rows::{FIGURE_ROW_HEIGHT, figure_row, label_in_rest, rest_of_row, row_from_right};
pub use sheet::{Sheet, paint_tiles};
pub use sheet_view::{SheetCanvas, SheetView};
pub use text::{
    committed_lines, committed_text, counted, field_name, fit_end, fit_start, icon, paint_icon,
    read_as, start_typing,
};
pub use theme::{Palette, color_of, install, semibold};
