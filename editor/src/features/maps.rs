//! Maps of other editors. The import dialog reads one, asks what its names mean, and writes the
//! project.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{RichText, ScrollArea, TextEdit, Ui};
use levelsmith_maps::{
    Existing, Import, Ldtk, Mapping, REPORT_FILE, Role, Tiled, choose, export_tiled,
};
use levelsmith_model::paths::is_occupied;
use levelsmith_model::writing::Copies;
use levelsmith_runtime::sim::Game;
use levelsmith_runtime::{Problem, Problems};
use lucide_icons::Icon;

use super::exporting::exporting_scene;
use crate::task::Task;
use crate::ui::{
    Answer, Flow, Palette, ask, buttons, choice_box, label_in_rest, row_from_right, typed_path,
    well,
};
use crate::workspace::{
    Action, Actions, Call, Command, Dialog, FileAction, FileRequest, FileUse, Menu, Plugins,
    Question, Report, Subject, Workspace, ids,
};

const ROW_HEIGHT: f32 = 22.0;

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
        Subject::File(file) => Ok(ImportDialog::reading(workspace, file.clone())),
        _ => Err("Choose a map to import".into()),
    });
    let import = Command::with_subject(ids::IMPORT_DIALOG, "Import Tiled or LDtk…", import);
    plugins.command(import.icon(Icon::Import).in_menu(Menu::FILE, 30));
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
    let request = FileRequest::open(
        "Import a map",
        &workspace.map_formats().extensions(),
        workspace.browsing_folder(),
    );
    actions.push(Action::AskForFile(request, FileUse::Command(ids::IMPORT_DIALOG)));
}

enum ImportDialog {
    Reading(Job<Import>),
    Choosing(Box<ChooseMapping>),
}

impl ImportDialog {
    fn reading(workspace: &Workspace, file: PathBuf) -> Self {
        let formats = workspace.map_formats().clone();
        Self::Reading(Job::start(&workspace.ctx, move |_| Import::read(&file, &formats)))
    }
}

impl Dialog for ImportDialog {
    fn title(&self) -> &str {
        match self {
            Self::Reading(_) => "Import",
            Self::Choosing(choices) => &choices.title,
        }
    }

    fn width(&self) -> f32 {
        if let Self::Reading(_) = self { 400.0 } else { 640.0 }
    }

    fn can_escape(&self) -> bool {
        !matches!(self, Self::Choosing(choices) if choices.writing.is_some())
    }

    fn show(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) -> Flow {
        let job = match self {
            Self::Reading(job) => job,
            Self::Choosing(choices) => return choices.show(ui, workspace, actions),
        };
        match wait(ui, job, "Reading the map…") {
            None if buttons(ui, |ui| ui.button("Cancel").clicked()) => return Flow::Close,
            None => {}
            Some(Ok(import)) => {
                *self = Self::Choosing(Box::new(ChooseMapping::new(import)));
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

struct ChooseMapping {
    import: Arc<Import>,
    title: String,
    summary: String,
    mapping: Mapping,
    folder: String,
    is_occupied: bool,
    /// Of the files that the import replaces.
    copies: Option<Copies>,
    replaces: bool,
    writing: Option<Job<Vec<Problem>>>,
    error: Option<String>,
}

impl ChooseMapping {
    fn new(import: Import) -> Self {
        let file = std::path::absolute(&import.file).unwrap_or_else(|_| import.file.clone());
        let [name, stem] =
            [file.file_name(), file.file_stem()].map(|part| part.unwrap_or_default().display());
        let folder = file.with_file_name(format!("{stem}-levelsmith"));
        let saved = import.mapping_for(&folder);
        let error = saved.as_ref().err().map(|problems| {
            format!(
                "This is a new guess, since the saved choices cannot be read: {}",
                problems.first()
            )
        });
        Self {
            title: format!("Import {name}"),
            summary: format!("It has {}. Check what its names mean to the game.", import.counts()),
            mapping: saved.unwrap_or_else(|_| import.guess()),
            is_occupied: is_occupied(&folder),
            copies: None,
            folder: folder.display().to_string(),
            import: Arc::new(import),
            replaces: false,
            writing: None,
            error,
        }
    }

    /// A bare name means a folder beside the source.
    fn target(&self) -> PathBuf {
        typed_path(&self.folder, self.import.file.parent().unwrap_or(Path::new("")))
    }

    fn classes(&mut self, ui: &mut Ui) {
        let classes = &self.import.choices.classes;
        if classes.is_empty() {
            ui.weak("No object has a class or a name.");
            return;
        }
        ScrollArea::vertical().id_salt("classes").auto_shrink(false).show_rows(
            ui,
            ROW_HEIGHT,
            classes.len(),
            |ui, rows| {
                for (name, count) in classes.iter().skip(rows.start).take(rows.len()) {
                    row_from_right(ui, ROW_HEIGHT, |ui| {
                        let mut role = self.mapping.role(name);
                        choice_box(ui, &format!("Role of {name}"), 84.0, &mut role, &Role::ALL);
                        self.mapping.set_role(name, role);
                        ui.weak(count.to_string());
                        label_in_rest(ui, name);
                    });
                }
            },
        );
    }

    fn solids(&mut self, ui: &mut Ui) {
        let choices = &self.import.choices;
        let mapping = &mut self.mapping;
        ScrollArea::vertical().id_salt("solids").auto_shrink(false).show(ui, |ui| {
            checklist(ui, "IntGrid values", &choices.values, &mut mapping.solid_values);
            checklist(ui, "Whole layers", &choices.layers, &mut mapping.solid_layers);
            checklist(ui, "Tiles and objects marked", &choices.marks, &mut mapping.solid_marks);
            // The mapping lists the shapes that are not solid, and this list ticks those that are.
            let is_wall = |name: &&String| !mapping.passable_shapes.contains(*name);
            let mut walls = choices.shapes.keys().filter(is_wall).cloned().collect();
            checklist(ui, "Collision shapes called", &choices.shapes, &mut walls);
            for name in choices.shapes.keys() {
                choose(&mut mapping.passable_shapes, name, !walls.contains(name));
            }
        });
    }

    fn destination(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let label = ui.label("Project folder");
            let field = ui.add(TextEdit::singleline(&mut self.folder).desired_width(f32::INFINITY));
            if field.labelled_by(label.id).changed() {
                (self.is_occupied, self.replaces) = (is_occupied(&self.target()), false);
            }
        });
        if self.is_occupied {
            let text =
                RichText::new("This folder is not empty: replace its files of the same names");
            ui.checkbox(&mut self.replaces, text.color(Palette::of(ui).warning));
        }
        if let Some(error) = &self.error {
            ui.colored_label(Palette::of(ui).error, error);
        }
    }

    fn start_writing(&mut self, workspace: &Workspace) {
        let import = self.import.clone();
        let mapping = self.mapping.clone();
        let registry = workspace.registry.clone();
        let folder = self.target();
        let copies = self.copies.insert(workspace.environment.copies()).clone();
        let existing = Existing { may_replace: self.replaces, copies };
        self.writing = Some(Job::start(&workspace.ctx, move |_| {
            import.write(&mapping, &folder, existing, &registry)
        }));
    }

    fn finish(&self, actions: &mut Actions, warnings: Vec<Problem>) {
        let folder = self.target();
        let summary = format!("Imported {} into {}.", self.import.counts(), folder.display());
        let summary = self.copies.iter().fold(summary, |summary, copies| copies.noted(summary));
        let mut then = vec![Action::Inform(summary.clone())];
        if !warnings.is_empty() {
            let summary = format!("{summary} This list is in {REPORT_FILE} too.");
            then.push(Action::Report(Report::new("Import report", summary, warnings)));
        }
        actions.push(FileAction::Open { path: folder, then });
    }

    fn show(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) -> Flow {
        if let Some(job) = &mut self.writing {
            match wait(ui, job, "Writing the project…") {
                None => {}
                Some(Err(cause)) => (self.writing, self.error) = (None, Some(cause)),
                Some(Ok(warnings)) => {
                    self.finish(actions, warnings);
                    return Flow::Close;
                }
            }
            return Flow::Stay;
        }
        ui.label(&self.summary);
        ui.columns_const(|[left, right]| {
            well(left, "What objects are", |ui| self.classes(ui));
            well(right, "What is solid", |ui| self.solids(ui));
        });
        ui.weak(Role::DEFAULTS);
        self.destination(ui);
        let can_write = !self.folder.trim().is_empty() && (self.replaces || !self.is_occupied);
        match ask(ui, "Import", can_write) {
            Some(Answer::Accept) => self.start_writing(workspace),
            Some(Answer::Cancel) => return Flow::Close,
            None => {}
        }
        Flow::Stay
    }
}

fn checklist(
    ui: &mut Ui,
    heading: &str,
    names: &BTreeMap<String, usize>,
    chosen: &mut BTreeSet<String>,
) {
    if !names.is_empty() {
        ui.weak(heading);
    }
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
    for name in names.keys() {
        let mut is_chosen = chosen.contains(name);
        if ui.checkbox(&mut is_chosen, if name.is_empty() { "(no name)" } else { name }).changed() {
            choose(chosen, name, is_chosen);
        }
    }
}
