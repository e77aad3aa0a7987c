//! Maps of other editors. The import dialog reads them, asks what their names mean, and adds them
//! to a project.

mod choosing;
mod meanings;

use std::path::{Path, PathBuf};

use choosing::ChooseMapping;
use egui::Ui;
use levelsmith_maps::{Import, Ldtk, Tiled, export_tiled};
use levelsmith_runtime::Problems;
use levelsmith_runtime::sim::Game;
use lucide_icons::Icon;

use super::exporting::exporting_scene;
use crate::task::Task;
use crate::ui::{Flow, buttons};
use crate::workspace::{
    Action, Actions, Call, Command, Dialog, FileRequest, FileUse, Menu, Plugins, Question, Subject,
    Workspace, ids,
};

/// Work on another thread, so that a large map does not freeze the window.
type Job<T> = Task<Result<T, Problems>>;

/// Shows `doing` until `job` has an outcome.
fn wait<T: Send + 'static>(
    ui: &mut Ui,
    job: &mut Job<T>,
    doing: &str,
) -> Option<Result<T, String>> {
    ui.horizontal(|ui| (ui.spinner(), ui.label(doing)));
    Some(match job.take()? {
        Ok(outcome) => outcome.map_err(|problems| problems.first().to_string()),
        Err(crash) => Err(format!("The import stopped, because {crash}")),
    })
}

pub fn register(plugins: &mut Plugins) {
    plugins.map_format(Tiled);
    plugins.map_format(Ldtk);
    plugins.dialog(ids::IMPORT_DIALOG, |workspace, subject| match subject {
        Subject::File(file) => Ok(ImportDialog::reading(workspace, vec![file.clone()])),
        _ => Err("Choose a map to import".into()),
    });
    let import = Command::with_subject(ids::IMPORT_DIALOG, "Import Tiled or LDtk…", import);
    plugins.command(import.icon(Icon::Import).in_menu(Menu::FILE, 30));
    let import_folder =
        Command::new("maps.import_folder", "Import a folder of maps…", |workspace, actions| {
            let extensions = workspace.map_formats().extensions();
            let request = FileRequest::open_folder(
                "Import a folder of maps",
                &extensions,
                workspace.browsing_folder(),
            );
            actions.push(Action::AskForFile(request, FileUse::Command(ids::IMPORT_DIALOG)));
        });
    plugins.command(import_folder.in_menu(Menu::FILE, 30));
    let export =
        exporting_scene("maps.export_tiled", "Export to Tiled…", ".tmx", |level, file| {
            export_tiled(&Game::new(level.clone()), file)
        });
    plugins.command(export.in_menu(Menu::FILE, 40));
}

fn import(workspace: &Workspace, subject: &Subject, actions: &mut Actions) {
    if let Subject::File(_) = subject {
        return actions.show_dialog(Call::about(ids::IMPORT_DIALOG, subject.clone()));
    }
    ask_for_maps(workspace, FileUse::Command(ids::IMPORT_DIALOG), actions);
}

fn ask_for_maps(workspace: &Workspace, file_use: FileUse, actions: &mut Actions) {
    let request = FileRequest::open(
        "Import a map",
        &workspace.map_formats().extensions(),
        workspace.browsing_folder(),
    );
    actions.push(Action::AskForFile(request, file_use));
}

enum ImportDialog {
    Reading(Vec<PathBuf>, Job<Import>),
    Choosing(Box<ChooseMapping>),
}

impl ImportDialog {
    fn reading(workspace: &Workspace, paths: Vec<PathBuf>) -> Self {
        let formats = workspace.map_formats().clone();
        Self::Reading(
            paths.clone(),
            Job::start(&workspace.ctx, move |_| Import::read(&paths, &formats)),
        )
    }
}

impl Dialog for ImportDialog {
    fn title(&self) -> &str {
        match self {
            Self::Reading(..) => "Import",
            Self::Choosing(choices) => &choices.title,
        }
    }

    fn width(&self) -> f32 {
        if let Self::Reading(..) = self { 400.0 } else { 780.0 }
    }

    fn can_escape(&self) -> bool {
        !matches!(self, Self::Choosing(choices) if choices.writing.is_some())
    }

    fn take_file(&mut self, file: &Path, workspace: &Workspace, _: &mut Actions) {
        let paths = match self {
            Self::Reading(paths, _) => paths,
            Self::Choosing(choices) if choices.writing.is_none() => &choices.paths,
            Self::Choosing(_) => return,
        };
        *self = Self::reading(workspace, [&paths[..], &[file.to_owned()]].concat());
    }

    fn show(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) -> Flow {
        let (paths, job) = match self {
            Self::Reading(paths, job) => (paths, job),
            Self::Choosing(choices) => return choices.show(ui, workspace, actions),
        };
        match wait(ui, job, "Reading the maps…") {
            None if buttons(ui, |ui| ui.button("Cancel").clicked()) => return Flow::Close,
            None => {}
            Some(Ok(import)) => {
                *self =
                    Self::Choosing(Box::new(ChooseMapping::new(paths.clone(), import, workspace)));
                ui.ctx().request_repaint();
            }
            Some(Err(cause)) => {
                actions.push(Question::new("Cannot import this", cause));
                return Flow::Close;
            }
        }
        Flow::Stay
    }
}
