//! One rule: when, if and do, and in play what it has done.

use egui::{Frame, Margin, RichText, Ui};
use levelsmith_runtime::rules::occasions::Becomes;
use levelsmith_runtime::rules::steps::Become;
use levelsmith_runtime::rules::{Rule, Rules};
use levelsmith_runtime::schema::{Clause, Name};
use levelsmith_runtime::sim::TICK_SECONDS;
use lucide_icons::Icon;

use super::clause::{self, Role};
use super::{Setting, chips, formula};
use crate::ui::{self, Palette};

/// What is done to an item of a list.
#[derive(Clone, Copy)]
pub enum Reorder {
    Raise,
    Lower,
    Duplicate,
    Remove,
}

impl Reorder {
    const ALL: [(Self, &str); 4] = [
        (Self::Raise, "Move up"),
        (Self::Lower, "Move down"),
        (Self::Duplicate, "Duplicate"),
        (Self::Remove, "Remove"),
    ];

    pub fn apply<T: Clone>(self, items: &mut Vec<T>, index: usize) {
        let last = items.len() - 1;
        match self {
            Self::Raise => items.swap(index, index.saturating_sub(1)),
            Self::Lower => items.swap(index, last.min(index + 1)),
            Self::Duplicate => items.insert(index + 1, items[index].clone()),
            Self::Remove => _ = items.remove(index),
        }
    }
}

/// The states that `rules` are of, start in or go to.
pub fn states(rules: &Rules) -> Vec<Name> {
    let steps = rules.rules.iter().flat_map(|rule| &rule.r#do).filter_map(Clause::read::<Become>);
    let all =
        rules.states().into_iter().chain(steps.map(|it| it.state)).chain([rules.state.clone()]);
    all.filter(|state| !state.is_empty()).collect::<indexmap::IndexSet<_>>().into_iter().collect()
}

pub fn show(
    ui: &mut Ui,
    setting: &Setting<'_>,
    index: usize,
    rule: &mut Rule,
    key: &str,
) -> Option<Reorder> {
    /// How long its edge lights up when it goes off.
    const FLASH_TICKS: u64 = 30;
    let palette = Palette::of(ui);
    let name = format!("Rule {}", index + 1);
    let fired_at = setting.rules.record(key).and_then(|record| record.fired_at);
    let has_fired = fired_at.is_some_and(|at| setting.world().tick() < at + FLASH_TICKS);
    let edge = if has_fired { palette.playing } else { palette.line };
    let frame = Frame::new().fill(palette.sunken).stroke((1.0, edge)).corner_radius(4);
    let card = frame.inner_margin(Margin::symmetric(6, 4)).show(ui, |ui| {
        let reorder = heading(ui, setting, &name, rule);
        chips::line(ui, |ui| {
            let button = chips::keyword(ui, &format!("{name} when"), "When");
            rule.when = clause::pick(&button, setting, Role::When).unwrap_or(rule.when.clone());
            clause::show(ui, setting, &format!("{name} when"), Role::When, &mut rule.when);
        });
        if rule.r#if.expr().is_some() {
            chips::line(ui, |ui| {
                ui.label(ui::semibold("if"));
                formula::condition(ui, setting, &format!("{name} if"), &mut rule.r#if);
            });
        }
        steps(ui, setting, &name, &mut rule.r#do);
        chips::line(ui, |ui| {
            let add = chips::chip(ui, &format!("{name} add step"), "+ step", palette.weak);
            rule.r#do.extend(clause::pick(&add, setting, Role::Step));
            let add =
                chips::chip(ui, &format!("{name} add condition"), "+ condition", palette.weak);
            // An `if` would be looked at only as the first condition turns true.
            if let Some(mut becomes) = rule.when.read::<Becomes>() {
                formula::add_condition(&add, setting, &mut becomes.that);
                rule.when = Clause::of(becomes);
            } else {
                formula::add_condition(&add, setting, &mut rule.r#if);
            }
        });
        if setting.is_live() {
            status(ui, setting, rule, key);
        }
        reorder
    });
    card.inner
}

fn heading(ui: &mut Ui, setting: &Setting<'_>, name: &str, rule: &mut Rule) -> Option<Reorder> {
    ui::row_from_right(ui, 20.0, |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding = egui::vec2(5.0, 1.0);
        let more = ui::icon_button(ui, Icon::Ellipsis, &format!("{name} menu"));
        let reorder = egui::Popup::menu(&more).show(|ui| {
            ui.checkbox(&mut rule.finishes, "Finishes before it starts again");
            ui.separator();
            Reorder::ALL.into_iter().filter(|(_, text)| ui.button(*text).clicked()).last()
        });
        ui.checkbox(&mut rule.once, RichText::new("once").small())
            .accessible_name(format!("{name} once"));
        ui::rest_of_row(ui, |ui| {
            ui.label(RichText::new(name).small().weak());
            let palette = Palette::of(ui);
            let (text, color) = match rule.state.as_str() {
                "" => ("any state".to_owned(), palette.weak),
                state => (format!("in {state}"), palette.accent),
            };
            let button = egui::Button::new(RichText::new(text).small().color(color)).truncate();
            let button = ui.add(button).accessible_name(format!("{name} state"));
            rule.state =
                chips::pick_word(&button, || states(setting.rules)).unwrap_or(rule.state.clone());
        });
        reorder?.inner.map(|(reorder, _)| reorder)
    })
}

fn steps(ui: &mut Ui, setting: &Setting<'_>, rule: &str, steps: &mut Vec<Clause>) {
    let mut reorder = None;
    for (index, step) in steps.iter_mut().enumerate() {
        let name = format!("{rule} step {}", index + 1);
        ui.push_id(index, |ui| {
            chips::line(ui, |ui| {
                let button = chips::keyword(ui, &name, if index == 0 { "do" } else { "then" });
                reorder = reorder.or(chips::menu(&button, &Reorder::ALL).map(|it| (index, it)));
                clause::show(ui, setting, &name, Role::Step, step);
            });
        });
    }
    reorder.into_iter().for_each(|(index, reorder)| reorder.apply(steps, index));
}

/// Two lines that are always there, so that the rules below hold still.
fn status(ui: &mut Ui, setting: &Setting<'_>, rule: &Rule, key: &str) {
    let palette = Palette::of(ui);
    let record = setting.rules.record(key).cloned().unwrap_or_default();
    let ago = |tick: u64| setting.world().tick().saturating_sub(tick) as f32 * TICK_SECONDS;
    let fired = match record.fired_at {
        Some(at) => format!(
            "Fired {}, {:.1} s ago",
            ui::counted(record.times as usize, "time", "times"),
            ago(at)
        ),
        None => "Has not fired".to_owned(),
    };
    let fired = if record.is_waiting { fired + "; its steps wait" } else { fired };
    let awaited = rule.when.read::<Becomes>().unwrap_or_default().that;
    let unmet = setting.with_context(|context| {
        let mut conditions = [&awaited, &rule.r#if].into_iter().filter_map(|it| it.expr());
        conditions.find(|it| !context.is_true(it)).map(|it| context.why_not(it))
    });
    let (state, color) = match unmet {
        _ if !record.fault.is_empty() => (format!("Failed: {}", record.fault), palette.error),
        _ if rule.once && record.times > 0 => ("It is spent".to_owned(), palette.weak),
        _ if !setting.rules.is_live(rule, key) => {
            ("It is of another state".to_owned(), palette.weak)
        }
        Some(cause) => (format!("Held back: {cause}"), palette.warning),
        None if record.held_at > record.fired_at => {
            let seconds = ago(record.held_at.unwrap_or_default());
            (format!("Its `if` was false when its time came, {seconds:.1} s ago"), palette.warning)
        }
        None => ("Nothing holds it back".to_owned(), palette.weak),
    };
    let fired_color = if record.times > 0 { palette.playing } else { palette.weak };
    for (text, color) in [(fired, fired_color), (state, color)] {
        ui.add(egui::Label::new(RichText::new(text).small().color(color)).truncate());
    }
}
