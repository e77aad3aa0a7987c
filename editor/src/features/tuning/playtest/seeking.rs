//! The fields that may move, and the search for values of them that meet the targets.

use egui::{Button, RichText, Ui};
use levelsmith_model::document::Transaction;
use levelsmith_model::playtesting::opening_with;
use levelsmith_model::tuning::TweakSet;
use levelsmith_runtime::playtest::{Found, Goal, Knob, Seek};
use levelsmith_runtime::replay::Change;
use levelsmith_runtime::scene::Address;
use levelsmith_runtime::{Problem, Problems};
use lucide_icons::Icon;

use super::targets::{range, standing};
use crate::features::tuning::hint;
use crate::features::tuning::numbers::{fields_to_vary, pick_name};
use crate::play::{Job, changes_of};
use crate::ui::{
    Metric, Palette, accent_button, counted, fit_end, icon, icon_button, label_in_rest,
    row_from_right,
};
use crate::workspace::{Action, Actions, PlayAction, TabId, TuningAction, ViewAction, Workspace};

#[derive(Default)]
pub struct Seeking {
    pub rows: Vec<Row>,
    /// The tab that the job, the result and the error are about.
    tab: Option<TabId>,
    job: Option<Job<Option<(Seek, Found)>>>,
    result: Option<(Seek, Found)>,
    error: Option<String>,
}

#[derive(Clone)]
pub struct Row {
    field: String,
    low: f64,
    high: f64,
}

impl Seeking {
    pub fn drop_missing_fields(&mut self, workspace: &Workspace) {
        self.rows.retain(|row| range_around(&row.field, workspace).is_some());
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        goals: &[Goal],
        workspace: &Workspace,
        actions: &mut Actions,
    ) {
        match Job::finish(&mut self.job) {
            Some(Ok(result)) => self.result = result,
            Some(Err(error)) => self.error = Some(error),
            None => {}
        }
        let is_in_front = self.tab == Some(workspace.tab().id());
        if let Some((seek, found)) = self.result.as_ref().filter(|_| is_in_front) {
            if show_found(ui, seek, found, workspace, actions) {
                self.result = None;
            }
            return;
        }
        self.field_rows(ui);
        ui.horizontal(|ui| self.buttons(ui, goals, workspace));
        if let Some(error) = self.error.as_ref().filter(|_| is_in_front) {
            ui.label(RichText::new(error).small().color(Palette::of(ui).error));
        } else if self.rows.is_empty() {
            hint(ui, "Select an entity, and choose the fields that may move to meet the targets.");
        }
    }

    fn field_rows(&mut self, ui: &mut Ui) {
        self.rows.retain_mut(|Row { field, low, high }| {
            row_from_right(ui, 22.0, |ui| {
                ui.spacing_mut().item_spacing.x = 3.0;
                let is_removed =
                    icon_button(ui, Icon::X, &format!("Stop varying {field}")).clicked();
                range(ui, field, low, high);
                let text = fit_end(ui, field, egui::TextStyle::Body, ui.available_width());
                label_in_rest(ui, text);
                !is_removed
            })
        });
    }

    fn buttons(&mut self, ui: &mut Ui, goals: &[Goal], workspace: &Workspace) {
        if let Some(job) = &self.job {
            let runs = counted(job.progress.runs() as usize, "run", "runs");
            if ui.button("Cancel").accessible_name("Cancel the search").clicked() {
                self.job = None;
            }
            ui.spinner();
            ui.weak(format!("Seeking: {runs} so far"));
            return;
        }
        let add =
            ui.button((icon(Icon::Plus), "Let a field move")).accessible_name("Let a field move");
        let may_move = |name: &String| {
            self.rows.iter().all(|row| row.field != *name)
                && range_around(name, workspace).is_some()
        };
        let field = pick_name(&add, || fields_to_vary(workspace).filter(may_move).collect());
        if let Some(field) = field
            && let Some((low, high)) = range_around(&field, workspace)
        {
            self.rows.push(Row { field, low, high });
        }
        let seek = ui
            .add_enabled(!goals.is_empty() && !self.rows.is_empty(), accent_button("Seek values"));
        if seek.on_disabled_hover_text("It needs a target, and a field that may move").clicked() {
            self.tab = Some(workspace.tab().id());
            self.result = None;
            self.error = self.start(goals.to_vec(), workspace).err();
        }
    }

    fn start(&mut self, goals: Vec<Goal>, workspace: &Workspace) -> Result<(), String> {
        let subject = workspace.playtest_subject();
        let message = |problems: Problems| problems.first().message.clone();
        let (first, changes) = subject.start().map_err(message)?;
        let first = opening_with(&first, &changes).map_err(message)?.level_after(0).clone();
        let knob = |row: &Row| {
            Knob::new(
                &first,
                &subject.name_there(&row.field),
                &format!("{}..{}", row.low, row.high),
            )
        };
        let knobs = self.rows.iter().map(knob).collect::<Result<Vec<_>, _>>()?;
        self.job = Some(Job::start(workspace.ctx(), move |progress| {
            let Some(playtest) = subject.playtest(progress)? else { return Ok(None) };
            let seek = Seek::new(playtest, knobs, goals)
                .map_err(|cause| Problem::in_file(&first.path, cause))?;
            Ok(seek.run(progress)?.map(|found| (seek, found)))
        }));
        Ok(())
    }
}

/// From a third of the field's value to three times that, as far as it allows.
fn range_around(field: &str, workspace: &Workspace) -> Option<(f64, f64)> {
    let field: Address = field.parse().ok()?;
    let level = workspace.tab().document().level().home_of(&field).ok()?;
    let (_, info) = level.describe(&field.path).ok()?;
    let now = level.value(&field.path)?.present()?.as_number()?;
    let ends = if now == 0.0 { [0.0, 10.0] } else { [now / 3.0, now * 3.0] };
    let decimals = if now.abs() < 10.0 { 2 } else { 0 };
    let allowed = |end: f64| {
        let end = egui::emath::round_to_decimals(end, decimals);
        end.max(info.min.map_or(f64::MIN, f64::from)).min(info.max.map_or(f64::MAX, f64::from))
    };
    let [one, other] = ends.map(allowed);
    Some((one.min(other), one.max(other)))
}

/// Says whether the user is done with it.
fn show_found(
    ui: &mut Ui,
    seek: &Seek,
    found: &Found,
    workspace: &Workspace,
    actions: &mut Actions,
) -> bool {
    let palette = Palette::of(ui);
    let runs = counted(found.report.runs, "fresh run", "fresh runs");
    let edits = seek.edits(&found.values);
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.horizontal_wrapped(|ui| {
        match found.is_met {
            true if edits.is_empty() => {
                ui.colored_label(palette.playing, format!("Met as it is, on {runs}:"))
            }
            true => ui.colored_label(palette.playing, format!("Met, on {runs}:")),
            false => ui.colored_label(palette.error, "Not met. The nearest has"),
        };
        for goal in seek.goals() {
            let metric = Metric::named(&goal.measure.metric, workspace.tab().level().registry());
            standing(ui, goal, &metric, &found.report);
        }
        ui.weak(format!("{:.0}% won", found.report.win_rate * 100.0));
    });
    for (knob, value) in seek.knobs().iter().zip(&found.values) {
        row_from_right(ui, 17.0, |ui| {
            let now = knob.now();
            let change =
                if now == *value { format!("stays {now}") } else { format!("{now} → {value}") };
            ui.colored_label(palette.accent, change);
            let text = fit_end(ui, &knob.name, egui::TextStyle::Body, ui.available_width());
            label_in_rest(ui, text);
        });
    }
    let buttons = ui.horizontal(|ui| {
        let has_edits = !edits.is_empty();
        let keep =
            ui.add_enabled(has_edits, accent_button("Keep")).accessible_name("Keep the values");
        let as_tweaks = ui.add_enabled(has_edits, Button::new("Try as tweaks"));
        if keep.clicked() {
            actions.push(Action::Keep(Transaction::new("Keep the values found", edits.clone())));
        } else if as_tweaks
            .clone()
            .on_hover_text("Tuning lists them, to keep in the scene or in a prefab")
            .clicked()
        {
            let mut changes = changes_of(&workspace.tab().tweaks());
            changes.extend(edits.iter().filter_map(Change::of));
            actions
                .push(TuningAction::UseSet(TweakSet { name: "the values found".into(), changes }));
            actions.push(PlayAction::Pause);
            actions.push(ViewAction::ShowPanel(crate::features::tuning::TITLE));
        }
        ui.button("Back").clicked() || keep.clicked() || as_tweaks.clicked()
    });
    buttons.inner
}
