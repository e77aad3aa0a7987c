//! The row that says who plays, how often and from where, and that starts them.

use egui::{Button, DragValue, ProgressBar, Ui};
use levelsmith_model::playtesting::Setup;
use levelsmith_runtime::bot::Skill;
use levelsmith_runtime::limits::{MAX_RECORDED_TICKS, MAX_SWEEP_RUNS};
use levelsmith_runtime::sim::TICKS_PER_SECOND;
use lucide_icons::Icon;

use super::WATCH;
use crate::ui::{accent_button, choice_box, icon, icon_button, picker_popup};
use crate::workspace::{Actions, PlaytestAction, Workspace};

#[derive(Clone, Copy, PartialEq)]
enum Start {
    Scene,
    Arrived,
    Game,
}

pub fn show(ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) {
    let mut setup = workspace.playtesting.setup.clone();
    ui.horizontal(|ui| {
        skill(ui, &mut setup);
        let runs = DragValue::new(&mut setup.runs).range(1..=MAX_SWEEP_RUNS).suffix(" runs");
        ui.add(runs.update_while_editing(false)).accessible_name("Runs");
        start(ui, &mut setup);
        let more = icon_button(ui, Icon::Settings2, "More playtest options");
        picker_popup(&more).show(|ui| options(ui, &mut setup));
        if setup != workspace.playtesting.setup {
            actions.push(PlaytestAction::SetUp(setup));
        }
        buttons(ui, workspace, actions);
    });
}

fn skill(ui: &mut Ui, setup: &mut Setup) {
    let mut choices =
        vec![(Skill::NOVICE, "Novice"), (Skill::AVERAGE, "Average"), (Skill::EXPERT, "Expert")];
    choices.extend(setup.skill.preset_name().is_none().then_some((setup.skill, "Custom")));
    choice_box(ui, "Skill", 84.0, &mut setup.skill, &choices);
}

fn start(ui: &mut Ui, setup: &mut Setup) {
    let mut start = match (setup.whole_game, setup.arrived) {
        (true, _) => Start::Game,
        (false, true) => Start::Arrived,
        (false, false) => Start::Scene,
    };
    let choices = [
        (Start::Scene, "From this scene"),
        (Start::Arrived, "With the arrival kit"),
        (Start::Game, "The whole game"),
    ];
    choice_box(ui, "Start", 140.0, &mut start, &choices);
    setup.whole_game = start == Start::Game;
    setup.arrived = start == Start::Arrived;
    if let Some((x, y)) = setup.from.filter(|_| !setup.whole_game) {
        let button = ui.add(Button::new((format!("at {x}, {y}"), icon(Icon::X).size(11.0))));
        let name = "Start at the entrance again";
        if button.accessible_name(name).on_hover_text(name).clicked() {
            setup.from = None;
        }
    }
}

fn options(ui: &mut Ui, setup: &mut Setup) {
    const TICKS_A_MINUTE: u64 = 60 * TICKS_PER_SECOND as u64;
    let mut minutes = setup.ticks as f64 / TICKS_A_MINUTE as f64;
    let Skill { reaction_time, aim_error, caution } = &mut setup.skill;
    let most_minutes = (MAX_RECORDED_TICKS / TICKS_A_MINUTE) as f64;
    let rows = [
        ("Reaction time", DragValue::new(reaction_time).range(0.0..=2.0).speed(0.005).suffix(" s")),
        ("Aim error", DragValue::new(aim_error).range(0.0..=90.0).speed(0.1).suffix("°")),
        ("Caution", DragValue::new(caution).range(0.0..=1.0).speed(0.005)),
        ("Seed", DragValue::new(&mut setup.seed).range(0..=u32::MAX).speed(0.1)),
        (
            "Give up after",
            DragValue::new(&mut minutes).range(0.01..=most_minutes).speed(0.1).suffix(" min"),
        ),
    ];
    egui::Grid::new("options").show(ui, |ui| {
        for (name, field) in rows {
            ui.label(name);
            ui.add(field.update_while_editing(false)).accessible_name(name);
            ui.end_row();
        }
    });
    setup.ticks = (minutes * TICKS_A_MINUTE as f64).round() as u64;
    ui.add_enabled(
        !setup.whole_game,
        egui::Checkbox::new(&mut setup.one_scene, "Leaving the scene wins"),
    );
}

fn buttons(ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) {
    let running =
        workspace.playtest().and_then(|it| Some((it.runs_done()?, it.subject.setup.runs)));
    if running.is_some() {
        if ui.button("Cancel").accessible_name("Cancel the playtest").clicked() {
            actions.push(PlaytestAction::Cancel);
        }
    } else if ui.add(accent_button("  Run  ")).accessible_name("Run the playtest").clicked() {
        actions.push(PlaytestAction::Start);
    }
    let help = format!("Put a bot's run on the timeline ({})", workspace.shortcut(WATCH));
    if ui
        .button((icon(Icon::Eye), "Watch"))
        .accessible_name("Watch a bot")
        .on_hover_text(help)
        .clicked()
    {
        actions.run(WATCH);
    }
    if let Some((done, runs)) = running {
        ui.add(ProgressBar::new(done as f32 / runs as f32).text(format!("{done} of {runs}")));
    }
}
