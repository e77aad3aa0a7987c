//! The games that can be attached to; once attached, that game's times, events and watches.

use std::time::Duration;

use egui::{Align, Button, Label, Layout, RichText, ScrollArea, Ui};
use levelsmith_model::document::Transaction;
use levelsmith_runtime::attach::Announcement;
use levelsmith_runtime::scene::FieldPath;
use levelsmith_runtime::schema::{Fields, Value};
use lucide_icons::Icon;

use super::profiler::Timing;
use crate::attach::Attachment;
use crate::ui;
use crate::ui::{FIGURE_ROW_HEIGHT, Palette, counted, figure_row, semibold};
use crate::workspace::{
    Action, Actions, Command, Dock, Menu, Panel, PlayAction, Plugins, Tab, ViewAction, Workspace,
};

const TITLE: &str = "Attach";
const SEARCH_SECONDS: f64 = 0.5;

pub fn register(plugins: &mut Plugins) {
    plugins.panel(AttachPanel::default());
    let attach = Command::new("game.attach", "Attach to a running game", |workspace, actions| {
        actions.push(ViewAction::ShowPanel(TITLE));
        if let ([game], None) = (&workspace.running_games()[..], workspace.tab().attachment()) {
            actions.push(PlayAction::Attach(game.pid));
        }
    });
    plugins.command(attach.icon(Icon::Plug).in_menu(Menu::GAME, 20));
}

#[derive(Default)]
struct AttachPanel {
    games: Vec<Announcement>,
    searched_at: Option<f64>,
}

impl Panel for AttachPanel {
    fn title(&self) -> &'static str {
        TITLE
    }

    fn dock(&self) -> Dock {
        Dock::Bottom
    }

    fn show(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) {
        let Some(attached) = workspace.tab().attachment() else {
            return self.show_games(ui, workspace, actions);
        };
        header(ui, attached, actions);
        ui.spacing_mut().item_spacing = egui::vec2(16.0, 0.0);
        ui.spacing_mut().interact_size.y = FIGURE_ROW_HEIGHT;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        ui.columns_const(|[left, middle, right]| {
            systems(left, &Timing::all(workspace.tab()));
            events(middle, attached);
            watches(right, attached, workspace.tab(), actions);
        });
    }
}

impl AttachPanel {
    fn show_games(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) {
        let now = ui.input(|input| input.time);
        if self.searched_at.is_none_or(|then| now - then >= SEARCH_SECONDS) {
            self.games = workspace.running_games();
            self.searched_at = Some(now);
        }
        ui.ctx().request_repaint_after(Duration::from_secs_f64(SEARCH_SECONDS));
        if self.games.is_empty() {
            ui.label("No running game allows attaching.");
            ui.weak("Start one with \"levelsmith play SCENE --attach\", or call game.allow_attach() in yours.");
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for game in &self.games {
                ui.horizontal(|ui| {
                    let name = format!("Attach to {} ({})", game.program, game.pid);
                    if ui.button((ui::icon(Icon::Plug), &name)).accessible_name(&name).clicked() {
                        actions.push(PlayAction::Attach(game.pid));
                    }
                    ui.add(Label::new(RichText::new(&game.scene).weak()).truncate());
                });
            }
        });
    }
}

fn header(ui: &mut Ui, attached: &Attachment, actions: &mut Actions) {
    ui.allocate_ui_with_layout(
        egui::vec2(ui.available_width(), 22.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            if ui.button("Detach").clicked() {
                actions.push(PlayAction::Stop { then: Vec::new() });
            }
            let tweaks = attached.tweaks().len();
            if tweaks > 0
                && ui.button(format!("Keep {}", counted(tweaks, "tweak", "tweaks"))).clicked()
            {
                let edits = attached.tweaks().into_iter().map(|tweak| tweak.edit);
                actions.push(Action::Keep(Transaction::new("Keep tweaks", edits)));
                actions.inform("The tweaks are in the scene, which is not saved yet.");
            }
            let help =
                "The game has gone on to another scene. Until you follow it, changes are not kept.";
            if attached.is_elsewhere
                && ui.button("Follow to its scene").on_hover_text(help).clicked()
            {
                actions.push(PlayAction::FollowGame);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.label(semibold(&attached.game.program));
                let (text, color) = attached.state(Palette::of(ui));
                ui.add(Label::new(RichText::new(text).color(color)).truncate());
            });
        },
    );
}

fn list(name: &str) -> ScrollArea {
    ScrollArea::vertical().id_salt(name).auto_shrink(false).min_scrolled_height(0.0)
}

fn systems(ui: &mut Ui, timings: &[Timing<'_>]) {
    let total = Timing::total(timings);
    figure_row(ui, semibold("Systems"), |ui| _ = ui.weak(format!("{total:.0} µs a tick")));
    list("systems").show_rows(ui, FIGURE_ROW_HEIGHT, timings.len(), |ui, shown| {
        timings[shown].iter().for_each(|timing| timing.show(ui, total));
    });
}

fn events(ui: &mut Ui, attached: &Attachment) {
    figure_row(ui, semibold("Events"), |ui| _ = ui.weak("newest first"));
    list("events").show_rows(ui, FIGURE_ROW_HEIGHT, attached.events.len(), |ui, shown| {
        for event in attached.events.iter().rev().skip(shown.start).take(shown.len()) {
            let fields = event.as_object().into_iter().flatten().filter(|(key, _)| *key != "tick");
            let word = |(_, value): (_, &serde_json::Value)| {
                value.as_str().map_or(value.to_string(), str::to_owned)
            };
            let text = fields.map(word).collect::<Vec<_>>().join("  ");
            figure_row(ui, text, |ui| _ = ui.weak(event["tick"].to_string()));
        }
    });
}

fn watches(ui: &mut Ui, attached: &Attachment, tab: &Tab, actions: &mut Actions) {
    let mut watched = attached.watched.clone();
    figure_row(ui, semibold("Pause on a change of"), |ui| {
        let add = ui.add_enabled(tab.only_selected().is_some(), Button::new("Add").small());
        let add =
            add.accessible_name("Watch a field").on_disabled_hover_text("Select one entity first");
        ui::picker_popup(&add).show(|ui| {
            watched.extend(pick_field(ui, tab).filter(|path| !attached.watched.contains(path)))
        });
    });
    list("watches").show(ui, |ui| {
        watched.retain(|path| {
            let value = attached.world().value(path);
            let mut stays = true;
            let value = value.map_or("absent".to_owned(), |value| value.to_string());
            figure_row(ui, path.to_string(), |ui| {
                stays = !ui::icon_button(ui, Icon::X, &format!("Stop watching {path}")).clicked();
                ui.weak(format!("{value:.14}"));
            });
            stays
        });
    });
    if watched != attached.watched {
        actions.push(PlayAction::Watch(watched));
    }
}

fn pick_field(ui: &mut Ui, tab: &Tab) -> Option<FieldPath> {
    fn add_leaves(prefix: &str, fields: &Fields, names: &mut Vec<String>) {
        for (name, value) in fields.iter() {
            match value {
                Value::Struct(nested) => add_leaves(&format!("{prefix}.{name}"), nested, names),
                Value::Tiles(_) => {}
                _ => names.push(format!("{prefix}.{name}")),
            }
        }
    }
    let ((id, entity), mut names) = (tab.only_selected()?, Vec::new());
    for (info, fields) in tab.world().components(entity) {
        add_leaves(info.name(), &fields, &mut names);
    }
    let picked =
        ui::searchable_list(ui, names.iter().map(String::as_str), |ui, name| ui.button(name))?;
    let mut steps = picked.split('.');
    let component = FieldPath::new(id, steps.next()?);
    Some(steps.fold(component, |path, step| path.join(step)))
}
