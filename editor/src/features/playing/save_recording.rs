//! Saves a run as an inputs file, with what a test of it is to expect.

use egui::{Button, DragValue, RichText, TextEdit, Ui};
use levelsmith_runtime::limits::MAX_RECORDED_TICKS;
use levelsmith_runtime::replay::{Expectation, Recording, Verdict, When, verify};
use levelsmith_runtime::scene::Level;
use levelsmith_runtime::sim::Game;
use lucide_icons::Icon;

use crate::task::Task;
use crate::ui::{Answer, Flow, Palette, ask, choice_box, counted, icon, icon_button, read_as};
use crate::workspace::{Action, Actions, Dialog, FileRequest, FileUse, PlayAction, Tab, Workspace};

pub struct SaveRecording {
    recording: Recording,
    level: Level,
    unsaved_files: Vec<String>,
    draft: Draft,
    /// The draft that `verdicts` or `task` is about.
    tried: Option<Draft>,
    task: Option<Task<Vec<Verdict>>>,
    /// One for each row that is a sentence.
    verdicts: Vec<Verdict>,
}

#[derive(Clone, PartialEq)]
struct Draft {
    rows: Vec<Row>,
    has_tweaks: bool,
}

#[derive(Clone, PartialEq)]
struct Row {
    when: When,
    text: String,
}

impl Row {
    fn parse(&self) -> Result<Expectation, String> {
        Ok(Expectation { when: self.when, claim: Expectation::read_claim(&self.text)? })
    }
}

impl SaveRecording {
    pub fn of(tab: &Tab) -> Option<Self> {
        let run = tab.run()?;
        let level = tab.authored().level();
        let known = Some(run.expectations.clone()).filter(|known| !known.is_empty());
        let expectations = known.unwrap_or_else(|| run.likely_expectations()).into_iter();
        let rows =
            expectations.map(|it| Row { when: it.when, text: it.claim.to_string() }).collect();
        Some(Self {
            recording: run.recording(level),
            level: level.clone(),
            unsaved_files: level.project.unsaved().paths().map(ToString::to_string).collect(),
            draft: Draft { rows, has_tweaks: true },
            tried: None,
            task: None,
            verdicts: Vec::new(),
        })
    }

    fn finished(&self) -> Recording {
        let mut recording = self.recording.clone();
        recording.expectations = self.draft.rows.iter().flat_map(Row::parse).collect();
        recording.tweaks.retain(|_| self.draft.has_tweaks);
        recording
    }

    /// Plays the recording as `levelsmith test` would.
    fn try_draft(&mut self, ctx: &egui::Context) {
        if self.tried.as_ref() != Some(&self.draft) {
            let recording = self.finished();
            let level = self.level.clone();
            (self.tried, self.verdicts) = (Some(self.draft.clone()), Vec::new());
            self.task = Some(Task::start(ctx, move |interest| {
                let Recording { ticks, expectations, .. } = &recording;
                match recording.script(level.clone()) {
                    Ok(script) => {
                        let goes_on = || interest.lasts();
                        verify(&script, Game::new(level), *ticks, expectations, goes_on)
                            .unwrap_or_default()
                    }
                    Err(problems) => {
                        vec![Err(problems.first().message.clone()); expectations.len()]
                    }
                }
            }));
        }
        if let Some(outcome) = Task::finish(&mut self.task) {
            let count = self.draft.rows.len();
            self.verdicts = outcome.unwrap_or_else(|crash| vec![Err(crash.to_string()); count]);
        }
    }

    fn rows(&mut self, ui: &mut Ui) {
        let mut verdicts = self.verdicts.iter().cloned();
        let mut removed = None;
        let end = self.recording.ticks.max(1);
        for (index, row) in self.draft.rows.iter_mut().enumerate() {
            let verdict = match row.parse() {
                Ok(_) => verdicts.next(),
                Err(cause) => Some(Err(cause)).filter(|_| !row.text.trim().is_empty()),
            };
            ui.push_id(index, |ui| {
                ui.horizontal(|ui| {
                    verdict_icon(ui, verdict.as_ref());
                    let text =
                        TextEdit::singleline(&mut row.text).hint_text("hero.Health.current > 0");
                    ui.add(text.desired_width(300.0).margin(egui::vec2(6.0, 3.0)))
                        .accessible_name(format!("Expectation {}", index + 1));
                    pick_when(ui, &mut row.when, end);
                    removed = icon_button(ui, Icon::X, "Remove the expectation")
                        .clicked()
                        .then_some(index)
                        .or(removed);
                });
                if let Some(Err(cause)) = verdict {
                    ui.label(RichText::new(cause).small().color(Palette::of(ui).error));
                }
            });
        }
        removed.map(|index| self.draft.rows.remove(index));
    }

    fn save(&self, workspace: &Workspace, actions: &mut Actions) {
        let recording = self.finished();
        let folder = workspace.recordings_folder();
        // Only the last folder is made, lest a project that has moved come back at its old place.
        if !folder.is_dir()
            && let Err(error) = std::fs::create_dir(&folder)
        {
            log::warn!("cannot make {}: {error}", folder.display());
        }
        let stem = recording.scene.rsplit('/').next().unwrap_or_default();
        let name = format!("{stem}{}", Recording::EXTENSION);
        let request = FileRequest::save("Save the recording", Recording::EXTENSION, folder, &name);
        let advice = "Saved the recording. Save the scene too, for it to replay the same";
        let note = workspace.tab().is_unsaved().then(|| advice.to_owned());
        actions.push(Action::AskForFile(
            request,
            FileUse::Write { text: recording.to_string(), note },
        ));
        actions.push(PlayAction::Expect(recording.expectations));
    }
}

fn verdict_icon(ui: &mut Ui, verdict: Option<&Verdict>) {
    let palette = Palette::of(ui);
    let (symbol, color, name) = match verdict {
        Some(Ok(())) => (Icon::CircleCheck, palette.playing, "It holds"),
        Some(Err(_)) => (Icon::CircleX, palette.error, "It fails"),
        None => (Icon::CircleDashed, palette.weak, "Not tried yet"),
    };
    read_as(ui.label(icon(symbol).color(color)), name).on_hover_text(name);
}

fn pick_when(ui: &mut Ui, when: &mut When, end: u64) {
    let tick = when.deadline().unwrap_or(end);
    let choices =
        [(When::Always, "always"), (When::By(tick), "by tick"), (When::At(tick), "on tick")];
    choice_box(ui, "When", 76.0, when, &choices);
    let size = egui::vec2(60.0, ui.spacing().interact_size.y);
    match when {
        When::Always => _ = ui.allocate_space(size),
        When::By(tick) | When::At(tick) => {
            let field =
                DragValue::new(tick).range(1..=MAX_RECORDED_TICKS).update_while_editing(false);
            ui.add_sized(size, field).accessible_name("Tick");
        }
    }
}

impl Dialog for SaveRecording {
    fn title(&self) -> &str {
        "Save this run as a test"
    }

    fn width(&self) -> f32 {
        520.0
    }

    fn show(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) -> Flow {
        ui.label(format!(
            "The command levelsmith test plays these {} again, and fails unless:",
            counted(self.recording.ticks as usize, "tick", "ticks")
        ));
        egui::ScrollArea::vertical().max_height(300.0).show(ui, |ui| self.rows(ui));
        if ui
            .add(Button::new((icon(Icon::Plus), "Expect more")))
            .accessible_name("Expect more")
            .clicked()
        {
            self.draft
                .rows
                .push(Row { when: When::By(self.recording.ticks.max(1)), text: String::new() });
        }
        let examples = format!("Such as: {}", workspace.advice().expectations);
        ui.label(RichText::new(examples).small().weak());
        if !self.recording.tweaks.is_empty() {
            let tweaks = counted(self.recording.tweaks.len(), "tweak", "tweaks");
            ui.checkbox(&mut self.draft.has_tweaks, format!("Replay it with the run's {tweaks}"));
        }
        if !self.unsaved_files.is_empty() {
            let more = self.unsaved_files.len() - 1;
            let more = if more > 0 { format!(" and {more} more") } else { String::new() };
            let text = format!(
                "Save the edits to {}{more} too. The recording plays the files as they are saved, so it may turn out differently.",
                self.unsaved_files[0]
            );
            ui.colored_label(Palette::of(ui).warning, text);
        }
        self.try_draft(ui.ctx());
        let is_valid =
            self.draft.rows.iter().all(|row| row.text.trim().is_empty() || row.parse().is_ok());
        let Some(answer) = ask(ui, "Save…", is_valid) else { return Flow::Stay };
        if answer == Answer::Accept {
            self.save(workspace, actions);
        }
        Flow::Close
    }
}
