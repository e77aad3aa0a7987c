//! Ranges that the playtest is to come out in.

use std::collections::HashMap;
use std::path::PathBuf;

use egui::{DragValue, RichText, ScrollArea, Ui};
use levelsmith_runtime::playtest::{Goal, Measure, Place, Report, Section, Standing};
use lucide_icons::Icon;

use super::save_test::SavedTests;
use super::seeking::{Row, Seeking};
use crate::features::tuning::charts::side_by_side;
use crate::features::tuning::hint;
use crate::features::tuning::numbers::pick_name;
use crate::ui::{Metric, Palette, icon, icon_button, label_in_rest, read_as, row_from_right};
use crate::workspace::{Actions, Workspace};

#[derive(Default)]
pub struct Targets {
    goals: Vec<Goal>,
    seeking: Seeking,
    saved: SavedTests,
    /// The scene that they are about, and those of the scenes that were in front before.
    scene: PathBuf,
    put_aside: HashMap<PathBuf, (Vec<Goal>, Vec<Row>)>,
}

impl Targets {
    /// Each scene has its own. One that has none starts with what of the last makes sense there,
    /// so that several can be tuned alike.
    pub fn follow_scene(&mut self, workspace: &Workspace) {
        let level = workspace.tab().authored().level();
        if level.path == self.scene || level.is_prefab() {
            return;
        }
        let left = std::mem::replace(&mut self.scene, level.path.clone());
        self.put_aside.insert(left, (self.goals.clone(), self.seeking.rows.clone()));
        match self.put_aside.remove(&self.scene).filter(|(goals, _)| !goals.is_empty()) {
            Some(own) => (self.goals, self.seeking.rows) = own,
            None => {
                let is_here = |scene: &str| scene == workspace.tab().world().scene_name().as_str();
                self.goals.retain(|goal| goal.measure.place.scene().is_none_or(|it| is_here(it)));
                self.seeking.drop_missing_fields(workspace);
            }
        }
    }

    /// Adds a target round what `report` has.
    pub fn add(&mut self, measure: Measure, report: Option<&Report>) {
        if self.goals.iter().any(|goal| goal.measure == measure) {
            return;
        }
        let now = report.and_then(|report| measure.read(report)).unwrap_or(0.0);
        let round =
            |number: f64| egui::emath::round_to_decimals(number, if now < 10.0 { 1 } else { 0 });
        let (low, high) = match measure.metric == Section::WIN_RATE {
            true => (0.9, 1.0),
            false => (round(now * 0.8), round(now * 1.2)),
        };
        self.goals.push(Goal { measure, low, high });
    }

    pub fn show(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) {
        side_by_side(ui, f32::MAX, |left, right| {
            ScrollArea::vertical().id_salt("goals").auto_shrink(false).show(left, |ui| {
                self.goal_rows(ui, workspace);
                ui.horizontal(|ui| {
                    self.add_button(ui, workspace);
                    self.saved.show(ui, &mut self.goals, workspace, actions);
                });
                if self.goals.is_empty() {
                    hint(ui, "Say what the medians should be. A click on a number in Results adds it here.");
                }
            });
            ScrollArea::vertical().id_salt("fields").auto_shrink(false).show(right, |ui| {
                self.seeking.show(ui, &self.goals, workspace, actions);
            });
        });
    }

    fn goal_rows(&mut self, ui: &mut Ui, workspace: &Workspace) {
        let session = workspace
            .playtest()
            .filter(|it| it.runs_done().is_none() && !workspace.is_playtest_outdated());
        let session = session
            .filter(|it| it.subject.authored.path == workspace.tab().authored().level().path);
        let report =
            session.map(|session| &session.findings.report).filter(|report| report.runs > 0);
        self.goals.retain_mut(|goal| {
            let name = goal.measure.to_string();
            let metric = Metric::named(&goal.measure.metric, workspace.tab().level().registry());
            row_from_right(ui, 22.0, |ui| {
                ui.spacing_mut().item_spacing.x = 3.0;
                let is_removed =
                    icon_button(ui, Icon::X, &format!("Remove the target {name}")).clicked();
                range(ui, &name, &mut goal.low, &mut goal.high);
                if metric.headline.is_share {
                    goal.low = goal.low.clamp(0.0, 1.0);
                    goal.high = goal.high.clamp(0.0, 1.0);
                }
                if let Some(report) = report {
                    standing(ui, goal, &metric, report);
                }
                label_in_rest(ui, &name);
                !is_removed
            })
        });
    }

    fn add_button(&mut self, ui: &mut Ui, workspace: &Workspace) {
        let report = workspace.playtest().map(|session| &session.findings.report);
        let button = ui.button((icon(Icon::Plus), "Add a target")).accessible_name("Add a target");
        let names = || {
            let places =
                report.into_iter().flat_map(|it| it.sections().skip(1)).map(|it| it.place.clone());
            let names_at = |place: Place| {
                let metrics = Measure::metrics_of(&place, workspace.tab().level().registry());
                metrics
                    .into_iter()
                    .map(move |metric| Measure { place: place.clone(), metric }.to_string())
            };
            [Place::Run].into_iter().chain(places).flat_map(names_at).collect()
        };
        if let Some(measure) = pick_name(&button, names).and_then(|name| name.parse().ok()) {
            self.add(measure, report);
        }
    }
}

/// Two numbers, laid out from the right. The one that is edited takes the other along.
pub fn range(ui: &mut Ui, name: &str, low: &mut f64, high: &mut f64) {
    let speed = (high.abs().max(low.abs()) / 200.0).max(0.005);
    let end = |ui: &mut Ui, number: &mut f64, which: &str| {
        let field =
            DragValue::new(number).speed(speed).range(-1e9..=1e9).update_while_editing(false);
        let field = field.custom_formatter(|number, _| {
            (egui::emath::round_to_decimals(number, 3) as f32).to_string()
        });
        ui.add_sized([50.0, 22.0], field).accessible_name(format!("{which} {name}")).changed()
    };
    if end(ui, high, "Highest") {
        *low = low.min(*high);
    }
    ui.weak("to");
    if end(ui, low, "Lowest") {
        *high = high.max(*low);
    }
}

/// What `report` has, in the colour of how that stands to `goal`.
pub fn standing(ui: &mut Ui, goal: &Goal, metric: &Metric, report: &Report) {
    let palette = Palette::of(ui);
    let (color, verdict) = match goal.standing(report) {
        Standing::Met => (palette.playing, "met"),
        Standing::WithinNoise => (palette.warning, "missed, but within the noise"),
        Standing::Missed => (palette.error, "missed"),
    };
    let text = goal.measure.read(report).map_or("–".into(), |number| metric.format(number));
    let spoken = format!("{} is {text}: {verdict}", goal.measure);
    read_as(ui.label(RichText::new(text).color(color)), &spoken).on_hover_text(spoken);
}
