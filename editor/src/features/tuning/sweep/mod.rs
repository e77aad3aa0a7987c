//! Plays the run's inputs once for each value of some fields, and charts a metric.

mod results;

use std::sync::Arc;

use egui::{Button, ProgressBar, RichText, ScrollArea, TextEdit, Ui, vec2};
use levelsmith_runtime::Problems;
use levelsmith_runtime::replay::{Axis, Outcome, Script, Sweep, SweepProgress};
use levelsmith_runtime::scene::{Address, FieldPath, Level};
use levelsmith_runtime::schema::Value;
use levelsmith_runtime::sim::TICKS_PER_SECOND;
use lucide_icons::Icon;
use results::Results;

use super::charts::{note, side_by_side};
use super::numbers::{numbers_at_hand, pick_name};
use crate::features::playing::clock_time;
use crate::task::Task;
use crate::ui::{Palette, counted, icon, icon_button, label_in_rest, row_from_right};
use crate::workspace::{Actions, Dock, Panel, Tab, TabId, Workspace};

#[derive(Default)]
pub struct SweepPanel {
    /// The tab that all the rest is about.
    tab: Option<TabId>,
    rows: Vec<Row>,
    running: Option<Running>,
    results: Option<Results>,
    error: Option<String>,
}

/// An axis as it is typed.
struct Row {
    field: String,
    values: String,
}

struct Running {
    sweep: Sweep,
    progress: Arc<SweepProgress>,
    task: Option<Task<Result<Vec<Outcome>, Problems>>>,
}

impl Drop for Running {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

impl Panel for SweepPanel {
    fn title(&self) -> &'static str {
        "Sweep"
    }

    fn dock(&self) -> Dock {
        Dock::Bottom
    }

    fn show(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) {
        if self.tab != Some(workspace.tab().id()) {
            *self = Self { tab: Some(workspace.tab().id()), ..Self::default() };
        }
        self.take_results();
        side_by_side(ui, 290.0, |setup, chart| {
            ScrollArea::vertical().auto_shrink(false).show(setup, |ui| {
                self.axes(ui);
                self.controls(ui, workspace);
            });
            match &mut self.results {
                Some(results) => results.show(chart, workspace.tab(), actions),
                None => {
                    note(chart, "Pick a field and some values. Your run is played once with each.")
                }
            }
        });
    }
}

impl SweepPanel {
    fn take_results(&mut self) {
        let Some(running) = &mut self.running else { return };
        match Task::finish(&mut running.task) {
            None => return,
            Some(Ok(Ok(outcomes))) if outcomes.is_empty() => {}
            Some(Ok(Ok(outcomes))) => {
                self.results =
                    Some(Results::new(running.sweep.clone(), outcomes, self.results.take()))
            }
            Some(Ok(Err(problems))) => self.error = Some(problems.first().message.clone()),
            Some(Err(crash)) => self.error = Some(format!("The sweep stopped, because {crash}")),
        }
        self.running = None;
    }

    fn axes(&mut self, ui: &mut Ui) {
        self.rows.retain_mut(|Row { field, values }| {
            let is_removed = row_from_right(ui, 18.0, |ui| {
                let button = icon_button(ui, Icon::X, &format!("Stop varying {field}"));
                label_in_rest(ui, field.as_str());
                button.clicked()
            });
            let text = TextEdit::singleline(values).id_salt(&*field).hint_text("0.1, 0.2, 0.3");
            ui.add(text.desired_width(f32::INFINITY).margin(vec2(6.0, 3.0)))
                .accessible_name(format!("Values of {field}"));
            !is_removed
        });
    }

    fn controls(&mut self, ui: &mut Ui, workspace: &Workspace) {
        let tab = workspace.tab();
        ui.horizontal(|ui| match &self.running {
            Some(Running { sweep, progress, .. }) => {
                if ui.button("Cancel").clicked() {
                    progress.cancel();
                }
                let share = progress.ticks() as f32 / sweep.total_ticks().max(1) as f32;
                ui.add(ProgressBar::new(share).text(counted(sweep.run_count(), "run", "runs")));
                ui.ctx().request_repaint_after_secs(0.1);
            }
            None => {
                self.add_button(ui, workspace);
                let (script, ticks) = script_of(tab);
                let run = Button::new((icon(Icon::Play), format!("Sweep {}", clock_time(ticks))));
                let run =
                    ui.add_enabled(!self.rows.is_empty(), run).accessible_name("Run the sweep");
                let help = if script.inputs().is_some() {
                    "Plays the run's inputs"
                } else {
                    "With no run to play, no key is pressed"
                };
                if run.on_hover_text(help).clicked() {
                    self.error = self.start(ui.ctx(), tab.document().level(), script, ticks).err();
                }
            }
        });
        if let Some(error) = &self.error {
            ui.label(RichText::new(error).small().color(Palette::of(ui).error));
        }
    }

    fn add_button(&mut self, ui: &mut Ui, workspace: &Workspace) {
        let tab = workspace.tab();
        let level = tab.document().level();
        let button = ui.button((icon(Icon::Plus), "Vary a field")).accessible_name("Vary a field");
        let names = || {
            let at_hand = numbers_at_hand(tab).into_iter().map(|path| tab.address_of(&path));
            let paths = workspace.tuning().pins().into_iter().chain(at_hand);
            let authored = paths
                .filter(|field| level.describe(&field.path).is_ok_and(|(_, info)| !info.runtime));
            let names: indexmap::IndexSet<_> = authored.map(|path| path.to_string()).collect();
            names
                .into_iter()
                .filter(|name| self.rows.iter().all(|row| row.field != *name))
                .collect()
        };
        if let Some(field) = pick_name(&button, names) {
            let values = field
                .parse::<Address>()
                .ok()
                .and_then(|field| values_around(&level.home_of(&field).ok()?, &field.path));
            self.rows.push(Row { field, values: values.unwrap_or_default() });
        }
    }

    fn start(
        &mut self,
        ctx: &egui::Context,
        level: &Level,
        script: Script,
        ticks: u64,
    ) -> Result<(), String> {
        let axes = self.rows.iter().map(|row| Axis::new(level, &row.field, &row.values));
        let sweep = Sweep::new(script, ticks, axes.collect::<Result<_, _>>()?)?;
        let progress = Arc::<SweepProgress>::default();
        let shared = (sweep.clone(), progress.clone());
        let task = Some(Task::start(ctx, move |_| shared.0.run(&shared.1)));
        self.running = Some(Running { sweep, progress, task });
        Ok(())
    }
}

/// What to sweep over, and for how long: the run, else the last one, else ten idle seconds.
fn script_of(tab: &Tab) -> (Script, u64) {
    let level = tab.level().clone();
    match (tab.run(), tab.last_recording()) {
        (Some(run), _) => (run.timeline().script().clone(), run.timeline().end()),
        (None, Some(last)) => {
            let from_entrance = |_| Script::new(level.clone(), Some(last.inputs.clone()));
            (last.script(level.clone()).unwrap_or_else(from_entrance), last.ticks)
        }
        (None, None) => (Script::new(level, None), 10 * u64::from(TICKS_PER_SECOND)),
    }
}

/// A list to start from: the field's value, and some to either side of it.
fn values_around(level: &Level, path: &FieldPath) -> Option<String> {
    let (value, (_, info)) = (level.value(path)?, level.describe(path).ok()?);
    let Some(number) = value.present().and_then(Value::as_number) else {
        return Some(if matches!(value, Value::Bool(_)) {
            "false, true".into()
        } else {
            value.to_string()
        });
    };
    let decimals = if matches!(value.present(), Some(Value::Int(_))) { 0 } else { 4 };
    let around = match number == 0.0 {
        true => [0.0, 1.0, 2.0, 5.0, 10.0],
        false => [0.5, 0.75, 1.0, 1.5, 2.0].map(|factor| number * factor),
    };
    let texts =
        around.map(|number| (egui::emath::round_to_decimals(number, decimals) as f32).to_string());
    let allowed: indexmap::IndexSet<_> =
        texts.into_iter().filter(|text| info.parse(text).is_ok()).collect();
    Some(Vec::from_iter(allowed).join(", "))
}
