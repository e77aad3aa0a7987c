//! The Playtest panel: bots play the scene, and it says how they fare and seeks values for targets.

mod damage;
mod save_test;
mod seeking;
mod setup;
mod table;
mod targets;
mod trouble;

use egui::{Align, Button, Key, Layout, RichText, ScrollArea, Ui};
use levelsmith_model::playtesting::Setup;
use levelsmith_runtime::playtest::{HeatLayer, Place};
use lucide_icons::Icon;

use super::charts::note;
use crate::play::Session;
use crate::ui::{Palette, counted, icon_button};
use crate::workspace::{
    Actions, CTRL, Command, Dock, Menu, Panel, PlaytestAction, Plugins, SHIFT, ViewAction,
    Workspace,
};

const TITLE: &str = "Playtest";
const WATCH: &str = "playtest.watch";

pub fn register(plugins: &mut Plugins) {
    plugins.panel(PlaytestPanel::default());
    let has_bot = |workspace: &Workspace| workspace.tab().level().registry().has_bot();
    let commands = [
        Command::new("playtest.start", "Playtest with bots", |_, actions| start(actions))
            .icon(Icon::Bot)
            .key(CTRL, Key::F5),
        Command::new("playtest.from_cursor", "Playtest from the cursor", start_from_cursor)
            .icon(Icon::MousePointerClick)
            .key(CTRL, Key::F6),
        Command::doing(WATCH, "Watch a bot play", PlaytestAction::Watch)
            .icon(Icon::Eye)
            .key(SHIFT, Key::F4),
    ];
    plugins.menu(Menu::GAME, 25, commands.map(|command| command.enabled_if(has_bot)));
    let report = Command::new("playtest.report_on_run", "Report on this run", |_, actions| {
        actions.push(PlaytestAction::ReportOnRun);
        actions.push(ViewAction::ShowPanel(TITLE));
    });
    plugins.menu(
        Menu::GAME,
        25,
        [report.icon(Icon::Table).enabled_if(|it| it.tab().run().is_some())],
    );
}

fn start(actions: &mut Actions) {
    actions.push(PlaytestAction::Start);
    actions.push(ViewAction::ShowPanel(TITLE));
}

fn start_from_cursor(workspace: &Workspace, actions: &mut Actions) {
    let from = Some(workspace.cursor_or_middle().into());
    let setup = Setup { from, whole_game: false, ..workspace.playtesting.setup.clone() };
    actions.push(PlaytestAction::SetUp(setup));
    start(actions);
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Results,
    Damage,
    Trouble,
    Targets,
}

#[derive(Default)]
struct PlaytestPanel {
    page: Page,
    /// What the page Damage is about.
    place: Place,
    targets: targets::Targets,
}

impl Panel for PlaytestPanel {
    fn title(&self) -> &'static str {
        TITLE
    }

    fn dock(&self) -> Dock {
        Dock::Bottom
    }

    fn least_height(&self) -> f32 {
        236.0
    }

    fn is_shown(&self, workspace: &Workspace) -> bool {
        workspace.tab().level().registry().has_bot() || workspace.playtest().is_some()
    }

    fn caption(&self, _: &Ui, workspace: &Workspace) -> RichText {
        let session = workspace.playtest().filter(|session| session.follows_edits);
        RichText::new(match session.map(|it| (it.runs_done(), it)) {
            Some((Some(done), it)) => format!("{TITLE} {done}/{}", it.subject.setup.runs),
            Some((None, it)) if it.findings.report.runs > 0 => {
                format!("{TITLE} {:.0}% won", it.findings.report.win_rate * 100.0)
            }
            _ => TITLE.into(),
        })
    }

    fn show(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) {
        let session = workspace.playtest();
        self.targets.follow_scene(workspace);
        setup::show(ui, workspace, actions);
        ui.horizontal(|ui| self.pages(ui, workspace, actions));
        if self.page == Page::Targets {
            return self.targets.show(ui, workspace, actions);
        }
        if let Some(error) = session.and_then(|session| session.error.as_ref()) {
            ui.colored_label(Palette::of(ui).error, error);
            return;
        }
        let Some(session) = session.filter(|session| session.findings.report.runs > 0) else {
            let is_waiting = session.is_some_and(|session| session.runs_done().is_some());
            let text = "Run has bots play the scene. They play it again after each edit.";
            return note(ui, if is_waiting { "The bots are playing…" } else { text });
        };
        ScrollArea::vertical().id_salt(self.page as u8).auto_shrink(false).show(
            ui,
            |ui| match self.page {
                Page::Damage => damage::show(ui, &session.findings.report, &mut self.place),
                Page::Trouble => trouble::show(ui, &session.findings.report, actions),
                _ => {
                    if let Some(measure) = table::show(ui, session) {
                        self.targets.add(measure, Some(&session.findings.report));
                        self.page = Page::Targets;
                    }
                }
            },
        );
    }
}

impl PlaytestPanel {
    fn pages(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) {
        ui.spacing_mut().item_spacing.x = 2.0;
        let pages = [
            (Page::Results, "Results"),
            (Page::Damage, "Damage"),
            (Page::Trouble, "Trouble"),
            (Page::Targets, "Targets"),
        ];
        for (page, name) in pages {
            ui.selectable_value(&mut self.page, page, name);
        }
        let Some(session) = workspace.playtest() else { return };
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if icon_button(ui, Icon::X, "Clear the playtest").clicked() {
                actions.push(PlaytestAction::Clear);
            }
            for (layer, name) in [
                (HeatLayer::Paths, "paths"),
                (HeatLayer::Deaths, "deaths"),
                (HeatLayer::Damage, "damage"),
            ] {
                let is_on = workspace.playtesting.heat.contains(&layer);
                let button = ui.add(Button::selectable(is_on, RichText::new(name).small()));
                if button.accessible_name(format!("Heat map of {name}")).clicked() {
                    actions.push(PlaytestAction::ShowHeat(layer, !is_on));
                }
            }
            ui.label(RichText::new("Map ").small().weak());
            ui.add_space(8.0);
            ui.add(egui::Label::new(state(ui, session, workspace).small()).truncate());
        });
    }
}

/// What the findings are of.
fn state(ui: &Ui, session: &Session, workspace: &Workspace) -> RichText {
    let runs = counted(session.findings.report.runs, "run", "runs");
    let scene = session.findings.report.scenes.first().and_then(|section| section.place.scene());
    match scene {
        None => RichText::new(""),
        _ if workspace.is_playtest_outdated() => {
            RichText::new(format!("{runs}, from before the last change"))
                .color(Palette::of(ui).warning)
        }
        _ if session.findings.playtest.is_none() => RichText::new("Your own run").weak(),
        Some(scene) if session.subject.setup.assignment().is_one_scene => {
            RichText::new(format!("{runs} of {scene} alone")).weak()
        }
        Some(scene) => RichText::new(format!("{runs} from {scene}")).weak(),
    }
}

/// What the panel calls `place`.
fn place_name(place: &Place) -> String {
    match place {
        Place::Run => "Whole run".into(),
        Place::Scene { scene } => scene.to_string(),
        Place::Encounter { id, .. } => id.to_string(),
    }
}
