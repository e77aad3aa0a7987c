//! The editor's look, and the small widgets that its panels share.

mod cards;
mod preview;
mod sheet;
mod theme;
mod widgets;

pub use cards::{Card, ListingAge, card_grid};
pub use preview::{PrefabLook, Role, paint_quads, paint_thumbnail, texture_quads};
pub use sheet::{Sheet, paint_tiles};
pub use theme::{Palette, install, semibold};
pub use widgets::fit_end;
pub use widgets::{
    FIGURE_ROW_HEIGHT, command_button, command_item, committed_text, figure_row, name_chooser,
    picker_popup,
};
pub use widgets::{
    counted, icon, icon_button, matches_search, paint_icon, primary_button, read_as, search_field,
    searchable_list,
};
