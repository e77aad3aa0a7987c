//! The values that were changed on both sides of a merge: which of each to keep.

use egui::{Color32, RichText, TextStyle, Ui};
use egui_extras::{Column, TableBuilder};
use levelsmith_runtime::scene::{Conflict, Side};

use crate::ui::{Flow, buttons, primary_button};
use crate::workspace::{Action, Actions, Dialog, Workspace};

/// Gives the actions for a side of each conflict.
type Resolve = Box<dyn FnOnce(&[Side]) -> Vec<Action>>;

pub struct Conflicts {
    text: String,
    /// Of the places, of our column and of theirs.
    headings: [String; 3],
    /// Of the buttons that choose a whole column.
    take_all: [&'static str; 2],
    rows: Vec<Row>,
    /// For the width that it was made for.
    layout: Option<Layout>,
    then: Option<Resolve>,
    /// For conflicts that are in a file, and so can wait: whether they are still there.
    is_current: Option<Box<dyn Fn() -> bool>>,
}

const LEAST_VALUE_WIDTH: f32 = 150.0;
const ROW_PADDING: f32 = 8.0;
const LINE_GAP: f32 = 2.0;

struct Row {
    place: String,
    cause: String,
    /// Ours and theirs, each on one line.
    values: [String; 2],
    choice: Option<Side>,
}

struct Layout {
    width: f32,
    value_width: f32,
    place_width: f32,
    heights: Vec<f32>,
}

impl Row {
    fn new(conflict: Conflict) -> Self {
        /// Only a whole tile layer is likely to be longer.
        const MOST_CHARACTERS: usize = 2000;
        let values = [&conflict.ours, &conflict.theirs].map(|value| {
            let line = value.lines().map(str::trim).collect::<Vec<_>>().join(" ");
            match line.chars().count().saturating_sub(MOST_CHARACTERS) {
                0 => line,
                more => format!("{line:.MOST_CHARACTERS$}… and {more} more characters"),
            }
        });
        Self {
            values,
            choice: Some(conflict.suggested),
            place: conflict.place,
            cause: conflict.cause,
        }
    }

    fn show_place(&self, ui: &mut Ui) {
        if self.cause.is_empty() {
            ui.label(&self.place);
            return;
        }
        ui.vertical(|ui| {
            ui.add_space(ROW_PADDING / 2.0);
            ui.label(&self.place);
            ui.label(RichText::new(&self.cause).small().weak());
        });
    }
}

impl Layout {
    /// Gives the values the width that they need, up to most of it, and the places the rest.
    fn new(ui: &Ui, rows: &[Row], headings: &[String; 3]) -> Self {
        let size = |text: &str, style: TextStyle, width: f32| {
            let font = style.resolve(ui.style());
            ui.painter().layout(text.to_owned(), font, Color32::PLACEHOLDER, width).size()
        };
        let spacing = ui.spacing();
        let width = ui.available_width();
        let room = width - 2.0 * spacing.item_spacing.x - spacing.scroll.bar_width;
        let radio = spacing.icon_width + spacing.icon_spacing + 2.0;
        let values = rows.iter().flat_map(|row| &row.values).chain(&headings[1..]);
        let widest = values.map(|it| size(it, TextStyle::Button, room).x + radio);
        let value_width = widest.fold(LEAST_VALUE_WIDTH, f32::max).min(room * 0.35).ceil();
        let place_width = room - 2.0 * value_width;
        let height = |row: &Row| {
            let mut place = size(&row.place, TextStyle::Body, place_width).y;
            if !row.cause.is_empty() {
                place += LINE_GAP + size(&row.cause, TextStyle::Small, place_width).y;
            }
            let values =
                row.values.iter().map(|it| size(it, TextStyle::Button, value_width - radio).y);
            values.fold(place, f32::max) + ROW_PADDING
        };
        Self { width, value_width, place_width, heights: rows.iter().map(height).collect() }
    }
}

impl Conflicts {
    /// Between unsaved edits and the file of `scene_name`.
    pub fn new(
        scene_name: &str,
        conflicts: Vec<Conflict>,
        then: impl FnOnce(&[Side]) -> Vec<Action> + 'static,
    ) -> Self {
        Self {
            text: format!(
                "{scene_name} was changed outside the editor while you had unsaved edits. Everything else merges."
            ),
            headings: ["Changed on both sides", "Yours", "In the file"].map(str::to_owned),
            take_all: ["All yours", "All from the file"],
            rows: conflicts.into_iter().map(Row::new).collect(),
            layout: None,
            then: Some(Box::new(then)),
            is_current: None,
        }
    }

    /// Between git's markers in `file_name`, which call the sides `labels`.
    pub fn of_git(
        file_name: &str,
        [ours, theirs]: [String; 2],
        conflicts: Vec<Conflict>,
        is_current: impl Fn() -> bool + 'static,
        then: impl FnOnce(&[Side]) -> Vec<Action> + 'static,
    ) -> Self {
        let task = if conflicts.is_empty() {
            "Both sides' changes fit together"
        } else {
            "Choose a value in each row"
        };
        let heading = |side: &str, label: String| match label.is_empty()
            || label.eq_ignore_ascii_case(side)
        {
            true => side.to_owned(),
            false => format!("{side} ({label})"),
        };
        Self {
            text: format!(
                "git left conflicts in {file_name}. {task}. Merge writes the file with all other changes of \
                 both sides, and keeps your unsaved edits here."
            ),
            headings: [
                "Changed on both sides".to_owned(),
                heading("Ours", ours),
                heading("Theirs", theirs),
            ],
            take_all: ["All ours", "All theirs"],
            is_current: Some(Box::new(is_current)),
            ..Self::new(file_name, conflicts, then)
        }
    }

    /// For markers of which it is not known what the sides started from. Nothing is chosen, since
    /// either value may be the old one.
    pub fn without_base(mut self, file_name: &str) -> Self {
        if !self.rows.is_empty() {
            self.text = format!(
                "git left conflicts in {file_name}, and the version that both sides started from is not at hand. \
                 So each value that differs has a row, though only one side may have changed it. Choose in every \
                 row. Merge writes the file, and keeps your unsaved edits here."
            );
        }
        self.headings[0] = "Differs between the sides".to_owned();
        self.rows.iter_mut().for_each(|row| row.choice = None);
        self
    }

    fn table(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = LINE_GAP;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
        self.layout.take_if(|layout| layout.width != ui.available_width());
        let layout = self.layout.get_or_insert_with(|| Layout::new(ui, &self.rows, &self.headings));
        let most_height = (ui.ctx().content_rect().height() - 260.0).max(120.0);
        TableBuilder::new(ui)
            .cell_layout(egui::Layout::left_to_right(egui::Align::Center))
            .striped(true)
            .column(Column::exact(layout.place_width).clip(false))
            .columns(Column::exact(layout.value_width).clip(false), 2)
            .min_scrolled_height(0.0)
            .max_scroll_height(most_height)
            .header(20.0, |mut header| {
                for title in &self.headings {
                    let label = egui::Label::new(RichText::new(title).weak()).truncate();
                    header.col(|ui| _ = ui.add(label));
                }
            })
            .body(|body| {
                body.heterogeneous_rows(layout.heights.iter().copied(), |mut cells| {
                    let row = &mut self.rows[cells.index()];
                    cells.col(|ui| row.show_place(ui));
                    for (side, value) in [Side::Ours, Side::Theirs].into_iter().zip(&row.values) {
                        cells.col(|ui| _ = ui.radio_value(&mut row.choice, Some(side), value));
                    }
                });
            });
    }
}

impl Dialog for Conflicts {
    fn title(&self) -> &str {
        "Which values stay?"
    }

    fn width(&self) -> f32 {
        760.0
    }

    fn can_escape(&self) -> bool {
        self.is_current.is_some()
    }

    fn holds_work(&self) -> bool {
        !self.can_escape()
    }

    fn show(&mut self, ui: &mut Ui, _: &Workspace, actions: &mut Actions) -> Flow {
        if self.is_current.as_ref().is_some_and(|is_current| !is_current()) {
            return Flow::Close;
        }
        ui.label(&self.text);
        if !self.rows.is_empty() {
            ui.scope(|ui| self.table(ui));
        }
        let mut flow = Flow::Stay;
        let choices: Vec<_> = self.rows.iter().filter_map(|row| row.choice).collect();
        let open = self.rows.len() - choices.len();
        let is_done = buttons(ui, |ui| {
            let is_done = ui.add_enabled_ui(open == 0, |ui| primary_button(ui, "Merge")).inner;
            if self.can_escape() && ui.button("Later").clicked() {
                flow = Flow::Close;
            }
            for (label, side) in self.take_all.into_iter().zip([Side::Ours, Side::Theirs]).rev() {
                if self.rows.len() > 1 && ui.button(label).clicked() {
                    self.rows.iter_mut().for_each(|row| row.choice = Some(side));
                }
            }
            if open > 0 {
                ui.weak(format!("{open} to choose"));
            }
            is_done && open == 0
        });
        let Some(then) = self.then.take_if(|_| is_done) else { return flow };
        actions.extend(then(&choices));
        Flow::Close
    }
}
