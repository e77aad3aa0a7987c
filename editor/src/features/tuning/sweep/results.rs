//! A finished sweep: a bar for each run.

use egui::{Align, CursorIcon, Layout, RichText, Ui};
use egui_plot::{Bar, BarChart, GridMark, PlotPoint, Text};
use levelsmith_model::document::Transaction;
use levelsmith_runtime::replay::{Outcome, Sweep};
use levelsmith_runtime::scene::{Address, Edit};

use crate::features::tuning::charts::{fixed_plot, note};
use crate::play::SweepReport;
use crate::ui::{Metric, Palette, choice_box};
use crate::workspace::{Action, Actions, FileRequest, FileUse, PlayAction, Tab};

pub struct Results {
    sweep: Sweep,
    /// Never empty.
    outcomes: Vec<Outcome>,
    metrics: Vec<Metric>,
    /// The place in `metrics` of the one that is charted.
    charted: usize,
}

impl Results {
    /// It charts a metric in which the runs differ: the one that `earlier` did, else the first.
    pub fn new(sweep: Sweep, outcomes: Vec<Outcome>, earlier: Option<Self>) -> Self {
        let metrics = Metric::all(sweep.script().level().registry());
        let differs = |metric: &&Metric| {
            let first = metric.text(&outcomes[0].metrics);
            outcomes.iter().any(|outcome| metric.text(&outcome.metrics) != first)
        };
        let earlier = earlier.as_ref().and_then(|it| it.metrics.get(it.charted));
        let by_resource = metrics.chunk_by(|a, b| a.resource == b.resource);
        let main_first =
            by_resource.flat_map(|all| all.iter().filter(|it| it.headline.is_main).chain(all));
        let place_of =
            |wanted: &Metric| metrics.iter().position(|it| it.headline == wanted.headline);
        let charted = earlier.into_iter().chain(main_first).filter(differs).find_map(place_of);
        Self { sweep, outcomes, metrics, charted: charted.unwrap_or(0) }
    }

    pub fn show(&mut self, ui: &mut Ui, tab: &Tab, actions: &mut Actions) {
        if self.metrics.is_empty() {
            return note(
                ui,
                "This game has no metrics. Its code adds them with `Registry::metrics`.",
            );
        }
        ui.horizontal(|ui| {
            let choices: Vec<_> = self.metrics.iter().map(Metric::title).enumerate().collect();
            choice_box(ui, "Metric", 130.0, &mut self.charted, &choices);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.export_buttons(ui, tab, actions);
                let done = self.outcomes.len();
                let all = self.sweep.run_count();
                let hint = if done < all {
                    format!("Cancelled after {done} of {all} runs")
                } else {
                    "Click a bar to apply it".into()
                };
                ui.add(egui::Label::new(RichText::new(hint).small().weak()).truncate());
            });
        });
        if let Some(index) = self.chart(ui, tab) {
            // Beyond an exit, a bare id would mean the scene that is running.
            let own = tab
                .document()
                .level()
                .asset()
                .filter(|_| tab.run().is_some_and(|run| run.is_away()));
            let edits =
                self.sweep.edits(index).into_iter().map(|edit| own.iter().fold(edit, Edit::inside));
            let transaction = Transaction::new("Apply a sweep's result", edits);
            if tab.run().is_some_and(|run| run.is_recording()) {
                actions.push(PlayAction::Pause);
            }
            actions.edit(transaction);
        }
    }

    fn export_buttons(&self, ui: &mut Ui, tab: &Tab, actions: &mut Actions) {
        let report = SweepReport { axes: self.sweep.axes(), outcomes: &self.outcomes };
        let button = |ui: &mut Ui, name: &str| {
            ui.button(name).on_hover_text(format!("Save every metric of every run as {name}"))
        };
        if button(ui, "CSV").clicked() {
            save(report.csv(), ".csv", tab, actions);
        }
        if button(ui, "JSON").clicked() {
            save(report.json(), ".json", tab, actions);
        }
    }

    /// Gives the run whose bar was clicked.
    fn chart(&self, ui: &mut Ui, tab: &Tab) -> Option<usize> {
        /// More bars than this are too thin for a number each.
        const MOST_NUMBERED: usize = 14;
        let palette = Palette::of(ui);
        let count = self.outcomes.len();
        let metric = &self.metrics[self.charted];
        let heights: Vec<_> = self.outcomes.iter().map(|it| metric.number(&it.metrics)).collect();
        let top = heights.iter().copied().fold(f64::from(f32::EPSILON), f64::max);
        let room = 44.0 * self.sweep.axes().len() as f32;
        let stride = (count as f32 * room / ui.available_width()).ceil().max(1.0) as usize;
        let marks = move |_| {
            (0..count)
                .step_by(stride)
                .map(|at| GridMark { value: at as f64, step_size: count as f64 })
                .collect()
        };
        let plot = fixed_plot("sweep")
            .include_y(0.0)
            .include_y(top * 1.25)
            .set_margin_fraction(egui::vec2(0.02, 0.0))
            .show_grid(false)
            .show_x(false)
            .show_y(false)
            .show_axes([true, count > MOST_NUMBERED])
            .x_grid_spacer(marks)
            .x_axis_formatter(|mark, _| self.caption(mark.value as usize));
        let shown = plot.show(ui, |plot| {
            let pointer = plot.pointer_coordinate().filter(|_| plot.response().hovered());
            let hovered = pointer.map(|at| at.x.round().clamp(0.0, (count - 1) as f64) as usize);
            let bars = heights.iter().enumerate().map(|(index, height)| {
                let color = if count <= 200 && self.is_applied(index, tab) {
                    palette.playing
                } else {
                    palette.accent
                };
                let fill = color.gamma_multiply(if hovered == Some(index) { 1.0 } else { 0.65 });
                Bar::new(index as f64, *height).width(0.7).fill(fill).stroke((1.0, color))
            });
            plot.bar_chart(BarChart::new("", bars.collect()).allow_hover(false));
            for (index, outcome) in
                self.outcomes.iter().enumerate().take_while(|_| count <= MOST_NUMBERED)
            {
                let text =
                    RichText::new(metric.text(&outcome.metrics)).small().color(palette.strong);
                plot.text(
                    Text::new("", PlotPoint::new(index as f64, heights[index]), text)
                        .anchor(egui::Align2::CENTER_BOTTOM),
                );
            }
            hovered
        });
        let response = shown.response.accessible_name("Sweep results");
        let index = shown.inner?;
        let response = response.on_hover_cursor(CursorIcon::PointingHand);
        response.on_hover_ui_at_pointer(|ui| self.describe(ui, index)).clicked().then_some(index)
    }

    fn is_applied(&self, index: usize, tab: &Tab) -> bool {
        self.sweep.edits(index).iter().zip(&self.outcomes[index].values).all(|(edit, value)| {
            let (file, Edit::Set(path, _)) = edit.split() else { return false };
            let home = tab
                .document()
                .level()
                .home_of(&Address { file: file.cloned(), path: path.clone() });
            home.is_ok_and(|home| home.value(path).as_ref() == Some(value))
        })
    }

    fn caption(&self, index: usize) -> String {
        let values = self.outcomes.get(index).into_iter().flat_map(|outcome| &outcome.values);
        values.map(|value| format!("{:.14}", value.to_string())).collect::<Vec<_>>().join(" · ")
    }

    fn describe(&self, ui: &mut Ui, index: usize) {
        let Outcome { values, metrics, .. } = &self.outcomes[index];
        for (axis, value) in self.sweep.axes().iter().zip(values) {
            ui.strong(format!("{} = {value}", axis.name));
        }
        for metric in &self.metrics {
            ui.label(format!("{}: {}", metric.title(), metric.text(metrics)));
        }
    }
}

fn save(text: String, extension: &'static str, tab: &Tab, actions: &mut Actions) {
    let folder = tab.level().project.root().unwrap_or(".".as_ref()).to_owned();
    let name = format!("sweep{extension}");
    let request = FileRequest::save("Save the results", extension, folder, &name);
    actions.push(Action::AskForFile(request, FileUse::Write { text, note: None }));
}
