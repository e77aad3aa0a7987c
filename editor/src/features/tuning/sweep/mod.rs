//! Plays the run, or has bots play, for each value of some fields, and charts a metric.

mod bars;
mod grid;
mod results;

use egui::{Button, ProgressBar, RichText, ScrollArea, TextEdit, Ui, vec2};
use levelsmith_runtime::Problem;
use levelsmith_runtime::playtest::{Axis, Outcome, Sweep};
use levelsmith_runtime::replay::Script;
use levelsmith_runtime::scene::{Address, FieldPath, Level};
use levelsmith_runtime::schema::Value;
use levelsmith_runtime::sim::TICKS_PER_SECOND;
use lucide_icons::Icon;
use results::Results;

use super::charts::{note, side_by_side};
use super::numbers::{fields_to_vary, pick_name};
use crate::play::{Job, Run};
use crate::ui::{
    Palette, choice_box, clock_time, counted, icon, icon_button, label_in_rest, row_from_right,
};
use crate::workspace::{Actions, Dock, Panel, Tab, TabId, Workspace};

#[derive(Default)]
pub struct SweepPanel {
    /// The tab that all the rest is about.
    tab: Option<TabId>,
    rows: Vec<Row>,
    is_by_bots: bool,
    job: Option<Job<(Sweep, Vec<Outcome>)>>,
    /// The runs and the ticks that the job has.
    size: (usize, u64),
    results: Option<Results>,
    error: Option<String>,
}

/// An axis as it is typed.
struct Row {
    field: String,
    values: String,
}

impl Panel for SweepPanel {
    fn title(&self) -> &'static str {
        "Sweep"
    }

    fn dock(&self) -> Dock {
        Dock::Bottom
    }

    fn least_height(&self) -> f32 {
        170.0
    }

    fn show(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) {
        if self.tab != Some(workspace.tab().id()) {
            *self = Self { tab: Some(workspace.tab().id()), ..Self::default() };
        }
        self.take_results();
        side_by_side(ui, 320.0, |setup, chart| {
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
        match Job::finish(&mut self.job) {
            Some(Ok((sweep, outcomes))) if !outcomes.is_empty() => {
                self.results = Some(Results::new(sweep, outcomes, self.results.take()));
            }
            Some(Err(error)) => self.error = Some(error),
            _ => {}
        }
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
        if let Some(job) = &self.job {
            ui.horizontal(|ui| {
                if ui.button("Cancel").clicked() {
                    job.progress.cancel();
                }
                let (runs, ticks) = self.size;
                let share = job.progress.ticks() as f32 / ticks.max(1) as f32;
                ui.add(ProgressBar::new(share).text(counted(runs, "run", "runs")));
            });
            return ui.ctx().request_repaint_after_secs(0.1);
        }
        ui.horizontal_wrapped(|ui| {
            self.add_button(ui, workspace);
            let tab = workspace.tab();
            if tab.level().registry().has_bot() {
                let own = format!("My run, {}", clock_time(length_of(tab)));
                let bots = counted(workspace.playtesting.setup.runs, "bot", "bots");
                choice_box(
                    ui,
                    "Played by",
                    110.0,
                    &mut self.is_by_bots,
                    &[(false, &own), (true, &bots)],
                );
            }
            let run = Button::new((icon(Icon::Play), "Sweep"));
            let run = ui.add_enabled(!self.rows.is_empty(), run).accessible_name("Run the sweep");
            let help = match tab.run().is_some() || tab.last_recording().is_some() {
                _ if self.is_by_bots => {
                    "Bots play each value, as the Playtest panel has them set up"
                }
                true => "Plays your run. A bot carries on where a value makes it go another way",
                false => "With no run to play, no key is pressed",
            };
            if run.on_hover_text(help).clicked() {
                self.error = self.start(ui.ctx(), workspace).err();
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
        let is_new = |name: &String| self.rows.iter().all(|row| row.field != *name);
        let names = || fields_to_vary(workspace).filter(is_new).collect();
        if let Some(field) = pick_name(&button, names) {
            let values = field
                .parse::<Address>()
                .ok()
                .and_then(|field| values_around(&level.home_of(&field).ok()?, &field.path));
            self.rows.push(Row { field, values: values.unwrap_or_default() });
        }
    }

    fn start(&mut self, ctx: &egui::Context, workspace: &Workspace) -> Result<(), String> {
        if self.is_by_bots {
            return self.start_bots(ctx, workspace);
        }
        let tab = workspace.tab();
        let axes =
            self.rows.iter().map(|row| Axis::new(tab.document().level(), &row.field, &row.values));
        let sweep = Sweep::new(script_of(tab), length_of(tab), axes.collect::<Result<_, _>>()?)?;
        self.size = (sweep.run_count(), sweep.total_ticks());
        self.job = Some(Job::start(ctx, move |it| sweep.run(it).map(|outcomes| (sweep, outcomes))));
        Ok(())
    }

    fn start_bots(&mut self, ctx: &egui::Context, workspace: &Workspace) -> Result<(), String> {
        let subject = workspace.playtest_subject();
        let first =
            subject.setup.first_level(&subject.tweaked).map_err(|it| it.first().message.clone())?;
        let axes = self
            .rows
            .iter()
            .map(|row| Axis::new(&first, &subject.name_there(&row.field), &row.values));
        let axes: Vec<_> = axes.collect::<Result<_, _>>()?;
        let runs =
            axes.iter().fold(subject.setup.runs, |runs, it| runs.saturating_mul(it.values().len()));
        self.size = (runs, subject.setup.ticks.saturating_mul(runs as u64));
        self.job = Some(Job::start(ctx, move |progress| {
            let refuse = |cause: String| Problem::in_file(&first.path, cause);
            let playtest = subject.playtest(progress)?.ok_or_else(|| refuse("Cancelled".into()))?;
            let sweep = Sweep::of_playtests(playtest, axes).map_err(refuse)?;
            sweep.run(progress).map(|outcomes| (sweep, outcomes))
        }));
        Ok(())
    }
}

/// What to sweep over: the run, else the last one, else no keys.
fn script_of(tab: &Tab) -> Script {
    let level = tab.level().clone();
    match (tab.run(), tab.last_recording()) {
        (Some(run), _) => run.timeline().script_for_changes(),
        (None, Some(last)) => {
            let from_entrance = |_| Script::new(level.clone(), Some(last.inputs.clone()));
            last.assisted_script(level.clone()).unwrap_or_else(from_entrance)
        }
        (None, None) => Script::new(level, None),
    }
}

fn length_of(tab: &Tab) -> u64 {
    let idle = 10 * u64::from(TICKS_PER_SECOND);
    let last = tab.last_recording().map_or(idle, |last| last.ticks);
    let own = |run: &Run| match run.timeline().script().inputs() {
        Some(_) => run.timeline().length(),
        None => run.timeline().end(),
    };
    tab.run().map_or(last, own)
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
