//! The games that can be attached to; once attached, that game's times, events and watches.

use std::time::Duration;

use egui::{Align, Button, Label, Layout, RichText, ScrollArea, Ui};
use levelsmith_model::document::Transaction;
use levelsmith_runtime::attach::Announcement;
use levelsmith_runtime::scene::FieldPath;
use levelsmith_runtime::schema::{Fields, Value};
use lucide_icons::Icon;

use super::profiler::Timing;
use crate::attach::{Attachment, Launch};
use crate::ui;
use crate::ui::{FIGURE_ROW_HEIGHT, Palette, counted, figure_row, semibold};
use crate::workspace::{
    Action, Actions, Command, Dock, Menu, Panel, PlayAction, Plugins, Tab, ViewAction, Workspace,
    ids,
};

const TITLE: &str = ids::ATTACH_PANEL;
const SEARCH_SECONDS: f64 = 0.5;

pub fn register(plugins: &mut Plugins) {
    plugins.panel(AttachPanel::default());
    let attach = Command::new("game.attach", "Attach to a running game", |workspace, actions| {
        actions.push(ViewAction::ShowPanel(TITLE));
        if let ([game], None) = (&workspace.running_games()[..], workspace.tab().attachment()) {
            actions.push(PlayAction::Attach(game.pid));
        }
    });
    let inside = Command::doing("game.play_inside", "Play in the editor", PlayAction::PlayInside);
    plugins.command(inside.enabled_if(|it| !it.tab().is_live()).in_menu(Menu::GAME, 20));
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
        let launch = workspace.launch.as_ref();
        let Some(attached) = workspace.tab().attachment() else {
            return match launch {
                Some(launch) => ui.columns_const(|[left, right]| {
                    output(left, launch, actions);
                    self.show_games(right, workspace, actions);
                }),
                None => self.show_games(ui, workspace, actions),
            };
        };
        header(ui, attached, actions);
        ui.spacing_mut().item_spacing = egui::vec2(16.0, 0.0);
        ui.spacing_mut().interact_size.y = FIGURE_ROW_HEIGHT;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        let timings = Timing::all(workspace.tab());
        // A game on another engine may have no times or events to tell.
        let has_events = !timings.is_empty() || !attached.events.is_empty();
        let shows = [!timings.is_empty(), has_events, !attached.resources.is_empty(), true];
        let columns: Vec<_> = (0..shows.len()).filter(|it| shows[*it]).collect();
        ui.columns(1 + usize::from(launch.is_some()), |halves| {
            launch.into_iter().for_each(|launch| output(&mut halves[0], launch, actions));
            halves[halves.len() - 1].columns(columns.len(), |uis| {
                for (ui, column) in uis.iter_mut().zip(columns) {
                    match column {
                        0 => systems(ui, &timings),
                        1 => events(ui, attached),
                        2 => resources(ui, attached),
                        _ => watches(ui, attached, workspace.tab(), actions),
                    }
                }
            });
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
            ui.weak(match workspace.project_command().is_empty() {
                true => "Start one with \"levelsmith play SCENE --attach\", or call game.allow_attach() in yours.",
                false => "F5 starts this project's game.",
            });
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

fn output(ui: &mut Ui, launch: &Launch, actions: &mut Actions) {
    let state = match launch.ending {
        Some(status) if status.success() => "Ended",
        Some(_) => "Stopped",
        None if launch.is_starting() => "Starting",
        None => "Output of",
    };
    figure_row(ui, semibold(format!("{state} {}", launch.command)), |ui| {
        if launch.ending.is_none() && ui.small_button("End the game").clicked() {
            actions.push(PlayAction::EndGame);
        }
    });
    let mut text = egui::text::LayoutJob::default();
    for line in launch.output().iter() {
        let is_error =
            line.starts_with("error") || line.contains(" ERROR ") || line.contains(" panicked ");
        let color = if is_error { Palette::of(ui).error } else { ui.visuals().text_color() };
        text.append(
            &format!("{line}\n"),
            0.0,
            egui::TextFormat::simple(egui::FontId::monospace(11.0), color),
        );
    }
    let list = ScrollArea::vertical().id_salt("output").auto_shrink(false).min_scrolled_height(0.0);
    // A column would justify the lines.
    list.stick_to_bottom(true)
        .show(ui, |ui| ui.vertical(|ui| ui.add(Label::new(text).wrap().selectable(true))));
}

fn resources(ui: &mut Ui, attached: &Attachment) {
    figure_row(ui, semibold("Resources"), |_| {});
    let mut rows = Vec::new();
    for (name, value) in &attached.resources {
        match value.as_object() {
            Some(fields) => {
                rows.extend(fields.iter().map(|(field, it)| (format!("{name}.{field}"), it)))
            }
            None => rows.push((name.clone(), value)),
        }
    }
    list("resources").show_rows(ui, FIGURE_ROW_HEIGHT, rows.len(), |ui, shown| {
        for (name, value) in &rows[shown] {
            let text = value.to_string();
            figure_row(ui, name, |ui| {
                _ = ui.weak(format!("{text:.14}")).on_hover_text(format!("{text:.600}"))
            });
        }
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
