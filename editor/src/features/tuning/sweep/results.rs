//! A finished sweep.

use egui::{Align, CursorIcon, Layout, RichText, Ui};
use levelsmith_model::document::Transaction;
use levelsmith_runtime::playtest::{Outcome, Sweep};
use levelsmith_runtime::replay::Ending;
use levelsmith_runtime::scene::{Address, Edit};

use super::{bars, grid};
use crate::features::tuning::charts::note;
use crate::play::{SweepReport, ending_text};
use crate::ui::{BOT_COLOR, Metric, choice_box, takeover_note};
use crate::workspace::{Action, Actions, FileRequest, FileUse, PlayAction, Tab};

pub struct Results {
    pub sweep: Sweep,
    /// Never empty.
    pub outcomes: Vec<Outcome>,
    metrics: Vec<Metric>,
    /// The place in `metrics` of the one that is charted.
    charted: usize,
}

impl Results {
    /// It charts a metric in which the runs differ: the one that `earlier` did, else the first.
    pub fn new(sweep: Sweep, outcomes: Vec<Outcome>, earlier: Option<Self>) -> Self {
        let registry = sweep.script().level().registry();
        let metrics = if outcomes[0].report.is_some() {
            Metric::of_bots(registry)
        } else {
            Metric::all(registry)
        };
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
                } else if self.outcomes.iter().any(|it| it.takeover.is_some()) {
                    "≈ a bot took over. Click to apply".into()
                } else if (0..done).any(|index| self.is_within_noise(index)) {
                    "Grey: within the noise of the first".into()
                } else {
                    "Click one to apply it".into()
                };
                ui.add(egui::Label::new(RichText::new(hint).small().weak()).truncate());
            });
        });
        let show = if self.sweep.axes().len() == 2 { grid::show } else { bars::show };
        let (response, hovered) = show(ui, self, tab);
        let response = response.accessible_name("Sweep results");
        let Some(index) = hovered else { return };
        let response = response.on_hover_cursor(CursorIcon::PointingHand);
        if response.on_hover_ui_at_pointer(|ui| self.describe(ui, index)).clicked() {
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

    /// The charted metric of the run `index`, with a sign if a bot had a part in it.
    pub fn text(&self, index: usize) -> String {
        let outcome = &self.outcomes[index];
        let text = self.metric().marked_text(&outcome.metrics, outcome.takeover.as_ref());
        match outcome.takeover.as_ref().and_then(|it| it.ending.as_ref()) {
            Some(Ending::Died) => format!("{text}, died"),
            Some(Ending::Stuck(_)) => format!("{text}, stuck"),
            _ => text,
        }
    }

    pub fn metric(&self) -> &Metric {
        &self.metrics[self.charted]
    }

    /// Whether bots played the run `index`, and it differs from the first by no more than luck.
    pub fn is_within_noise(&self, index: usize) -> bool {
        let reports = self.outcomes[index].report.as_ref().zip(self.outcomes[0].report.as_ref());
        index > 0
            && reports
                .is_some_and(|(it, first)| !it.differs_from(first, &self.metric().headline.name))
    }

    pub fn is_applied(&self, index: usize, tab: &Tab) -> bool {
        self.sweep.edits(index).iter().zip(&self.outcomes[index].values).all(|(edit, value)| {
            let (file, Edit::Set(path, _)) = edit.split() else { return false };
            let home = tab
                .document()
                .level()
                .home_of(&Address { file: file.cloned(), path: path.clone() });
            home.is_ok_and(|home| home.value(path).as_ref() == Some(value))
        })
    }

    pub fn caption(&self, index: usize) -> String {
        let values = self.outcomes.get(index).into_iter().flat_map(|outcome| &outcome.values);
        values.map(|value| format!("{:.14}", value.to_string())).collect::<Vec<_>>().join(" · ")
    }

    fn describe(&self, ui: &mut Ui, index: usize) {
        let Outcome { values, metrics, takeover, report, .. } = &self.outcomes[index];
        for (axis, value) in self.sweep.axes().iter().zip(values) {
            ui.strong(format!("{} = {value}", axis.name));
        }
        for metric in &self.metrics {
            let sample = report
                .as_ref()
                .and_then(|report| report.metrics.get(metric.headline.name.as_str()));
            let spread = sample.and_then(|sample| sample.spread());
            let spread = spread.map(|(low, high)| {
                format!("  ({} to {})", metric.format(low), metric.format(high))
            });
            let text = metric.marked_text(metrics, takeover.as_ref());
            ui.label(format!("{}: {text}{}", metric.title(), spread.unwrap_or_default()));
        }
        if let Some(takeover) = takeover {
            let ending = takeover.ending.as_ref().map(|it| format!(", and {}", ending_text(it)));
            ui.colored_label(BOT_COLOR, takeover_note(takeover) + &ending.unwrap_or_default());
        }
        if self.is_within_noise(index) {
            ui.weak(format!("{} is within the noise of the first", self.metric().title()));
        }
    }
}

fn save(text: String, extension: &'static str, tab: &Tab, actions: &mut Actions) {
    let folder = tab.level().project.root().unwrap_or(".".as_ref()).to_owned();
    let name = format!("sweep{extension}");
    let request = FileRequest::save("Save the results", extension, folder, &name);
    actions.push(Action::AskForFile(request, FileUse::Write { text, note: None }));
}
