//! The games that can be attached to; once attached, that game's times, events and watches.

use std::time::Duration;

use egui::{Align, Button, Label, Layout, Painter, RichText, ScrollArea, Ui};
use levelsmith_runtime::attach::Announcement;
use levelsmith_runtime::scene::FieldPath;
use levelsmith_runtime::schema::{Fields, Value};
use lucide_icons::Icon;

use super::{Attachment, DETACH, commands};
use crate::panels::{Dock, Panel, Timing};
use crate::ui::{self, FIGURE_ROW_HEIGHT, Palette, counted, figure_row, semibold};
use crate::workspace::{Actions, Tab, Workspace};

pub(super) const TITLE: &str = "Attach";
const SEARCH_SECONDS: f64 = 0.5;

#[derive(Default)]
pub struct AttachPanel {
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
            self.games = Announcement::all_in(&commands::folder(workspace));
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
                        let game = game.clone();
                        actions.change(|workspace| commands::attach(workspace, game));
                    }
                    ui.add(Label::new(RichText::new(&game.scene).weak()).truncate());
                });
            }
        });
    }
}

/// Marks the viewport at `area` while it shows another process's game.
pub fn paint_frame(painter: &Painter, area: egui::Rect, tab: &Tab) {
    if let Some(attached) = tab.attachment() {
        let (_, color) = state(attached, &Palette::DARK);
        painter.rect_stroke(area, 0.0, (2.0, color), egui::StrokeKind::Inside);
    }
}

fn state(attached: &Attachment, palette: &Palette) -> (String, egui::Color32) {
    let (status, absent) = (&attached.status, "absent".to_owned());
    match (&attached.loss, &attached.refusal, &status.watch_hit) {
        (Some(loss), ..) if loss.is_empty() => ("Connecting…".into(), palette.warning),
        (Some(loss), ..) => (format!("Waiting for it to come back ({loss})"), palette.error),
        (_, Some(refusal), _) => (format!("Refused: {refusal}"), palette.error),
        (.., Some(hit)) => {
            let [from, to] = [&hit.from, &hit.to].map(|value| value.as_ref().unwrap_or(&absent));
            (
                format!("Paused on tick {}: {} went from {from} to {to}", status.tick, hit.field),
                palette.warning,
            )
        }
        _ if attached.next_world.is_some() => ("Reading its entities…".into(), palette.warning),
        _ if status.paused => {
            (format!("Paused on tick {}. F10 steps, F9 plays on", status.tick), palette.warning)
        }
        _ => (format!("Running, tick {}", status.tick), palette.playing),
    }
}

fn header(ui: &mut Ui, attached: &Attachment, actions: &mut Actions) {
    ui.allocate_ui_with_layout(
        egui::vec2(ui.available_width(), 22.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            if ui.button(DETACH.name).clicked() {
                actions.run(&DETACH);
            }
            let tweaks = attached.tweaks().len();
            if tweaks > 0
                && ui.button(format!("Keep {}", counted(tweaks, "tweak", "tweaks"))).clicked()
            {
                actions.change(commands::keep_tweaks);
            }
            let help =
                "The game has gone on to another scene. Until you follow it, changes are not kept.";
            if attached.is_elsewhere
                && ui.button("Follow to its scene").on_hover_text(help).clicked()
            {
                actions.change(commands::follow_game);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.label(semibold(&attached.game.program));
                let (text, color) = state(attached, Palette::of(ui));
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
            let (value, mut stays) = (attached.world.value(path), true);
            let value = value.map_or("absent".to_owned(), |value| value.to_string());
            figure_row(ui, path.to_string(), |ui| {
                stays = !ui::icon_button(ui, Icon::X, &format!("Stop watching {path}")).clicked();
                ui.weak(format!("{value:.14}"));
            });
            stays
        });
    });
    if watched != attached.watched {
        actions.change(|workspace| {
            _ = workspace.tab_mut().attachment_mut().map(|it| it.watch(watched))
        });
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
