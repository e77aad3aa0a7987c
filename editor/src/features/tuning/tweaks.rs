//! What the run has changed, to keep or to drop.

use egui::{Label, RichText, Ui};
use levelsmith_model::tuning::TweakSet;
use levelsmith_runtime::scene::Level;
use lucide_icons::Icon;

use super::{hint, line};
use crate::play::{Home, Tweak, is_in_use, keeping};
use crate::ui::{Palette, fit_end, icon_button, label_in_rest};
use crate::workspace::{Action, Actions, TuningAction, Workspace};

/// The tweaks between two versions of a level, kept until either changes.
pub struct Listed {
    authored: Level,
    tweaked: Level,
    pub tweaks: Vec<Tweak>,
    /// The level as authored first.
    pub sets: Vec<TweakSet>,
    pub in_use: Option<usize>,
}

impl Listed {
    pub fn current<'a>(kept: &'a mut Option<Self>, workspace: &Workspace) -> &'a Self {
        let tab = workspace.tab();
        let sets = workspace.tweak_sets();
        let authored = tab.authored().level();
        let tweaked = tab.document().level();
        kept.take_if(|it| {
            !it.authored.is_same(authored) || !it.tweaked.is_same(tweaked) || it.sets != sets
        });
        kept.get_or_insert_with(|| Self {
            authored: authored.clone(),
            tweaked: tweaked.clone(),
            tweaks: tab.tweaks(),
            in_use: sets.iter().rposition(|set| is_in_use(set, tweaked, authored)),
            sets,
        })
    }
}

pub fn show(ui: &mut Ui, tweaks: &[Tweak], workspace: &Workspace, actions: &mut Actions) {
    const MOST_SHOWN: usize = 100;
    if tweaks.is_empty() {
        return hint(ui, "What you change while playing is listed here. The scene stays as it is.");
    }
    for tweak in tweaks.iter().take(MOST_SHOWN) {
        ui.push_id(&tweak.subject, |ui| row(ui, tweak, actions));
    }
    if tweaks.len() > MOST_SHOWN {
        hint(ui, &format!("and {} more", tweaks.len() - MOST_SHOWN));
    }
    ui.horizontal(|ui| {
        if ui.button("Keep all").clicked() {
            keep(tweaks, Home::Scene, actions);
        }
        if ui.add_enabled(workspace.tab().run().is_some(), egui::Button::new("Drop all")).clicked()
        {
            actions.push(TuningAction::UseSet(TweakSet::authored()));
        }
    });
}

fn keep(tweaks: &[Tweak], home: Home, actions: &mut Actions) {
    match keeping(tweaks.iter().map(|tweak| (tweak, home))) {
        Ok(transaction) => actions.push(Action::Keep(transaction)),
        Err(error) => actions.complain(error),
    }
}

fn row(ui: &mut Ui, tweak: &Tweak, actions: &mut Actions) {
    let subject = &tweak.subject;
    ui.spacing_mut().item_spacing.y = 0.0;
    let text = fit_end(ui, subject, egui::TextStyle::Body, ui.available_width());
    if ui.add(Label::new(text).truncate().sense(egui::Sense::click())).clicked() {
        actions.select([tweak.entity.clone()]);
    }
    line(ui, |ui| {
        if icon_button(ui, Icon::X, &format!("Drop {subject}")).clicked() {
            actions.push(TuningAction::DropTweak(subject.clone()));
        }
        let in_prefab =
            tweak.prefab().map(|name| (Home::Prefab, Icon::Package, format!("the prefab {name}")));
        for (home, icon, place) in in_prefab.into_iter().chain([(
            Home::Scene,
            Icon::Check,
            format!("the {}", tweak.noun()),
        )]) {
            if icon_button(ui, icon, &format!("Keep {subject} in {place}")).clicked() {
                keep(std::slice::from_ref(tweak), home, actions);
            }
        }
        let change = RichText::new(format!("{:.60} → {:.60}", tweak.before, tweak.after));
        label_in_rest(ui, change.color(Palette::of(ui).accent));
    });
    ui.add_space(3.0);
}
