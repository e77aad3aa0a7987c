//! Tuning: playtests, plots, sweeps, and the panel with pinned fields, the run's tweaks, sets and metrics.

mod charts;
mod metrics;
mod numbers;
mod pins;
mod playtest;
mod plots;
mod sets;
mod sweep;
mod tweaks;

use egui::{Key, RichText, ScrollArea, Ui};
use lucide_icons::Icon;

pub use pins::field_menu;

use crate::play::SetComparison;
use crate::ui::{Palette, row_from_right, semibold};
use crate::workspace::{
    Actions, Command, Dock, Menu, PLAIN, Panel, Plugins, TuningAction, Workspace,
};

const TITLE: &str = "Tuning";

const NEXT_SET: &str = "tuning.next_set";

pub fn register(plugins: &mut Plugins) {
    plugins.panel(TuningPanel::default());
    plugins.panel(sweep::SweepPanel::default());
    plugins.panel(plots::Plots);
    playtest::register(plugins);
    let next = Command::doing(NEXT_SET, "Next set of tweaks", TuningAction::UseNextSet)
        .icon(Icon::ArrowLeftRight)
        .key(PLAIN, Key::F7)
        .enabled_if(|it| it.tab().run().is_some() && !it.tuning().sets.is_empty());
    plugins.command(next.in_menu(Menu::GAME, 40));
}

#[derive(Default)]
struct TuningPanel {
    listed: Option<tweaks::Listed>,
    comparison: Option<SetComparison>,
}

impl Panel for TuningPanel {
    fn title(&self) -> &'static str {
        TITLE
    }

    fn dock(&self) -> Dock {
        Dock::Right
    }

    fn show(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) {
        let listed = tweaks::Listed::current(&mut self.listed, workspace);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            if let Some(problem) = &workspace.tab().tuning_problem {
                ui.colored_label(Palette::of(ui).error, problem);
            }
            heading(ui, "Pinned fields");
            pins::show(ui, workspace, actions);
            heading(ui, "Sets of tweaks");
            sets::show(ui, listed, workspace, actions);
            heading(ui, "Metrics");
            metrics::show(ui, &mut self.comparison, workspace);
            heading(ui, "Tweaks");
            tweaks::show(ui, &listed.tweaks, workspace, actions);
        });
    }
}

fn heading(ui: &mut Ui, title: &str) {
    let palette = Palette::of(ui);
    ui.add_space(4.0);
    egui::Frame::new()
        .fill(palette.bar)
        .corner_radius(4)
        .inner_margin(egui::Margin::symmetric(7, 3))
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.label(semibold(title).color(palette.strong));
        });
}

fn hint(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).small().weak());
}

/// A line of a list, laid out from its right end.
fn line(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    row_from_right(ui, ui.spacing().interact_size.y, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        add(ui)
    });
}
