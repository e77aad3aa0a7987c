//! The main page of the import dialog: what the names mean, and where the maps go.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{RichText, TextEdit, Ui};
use levelsmith_maps::{Existing, Import, Mapping, REPORT_FILE, Role};
use levelsmith_model::document::{Change, Transaction};
use levelsmith_model::paths::{file_name, is_occupied};
use levelsmith_model::writing::Copies;
use levelsmith_runtime::project::{Contents, FileChange, PROJECT_FILE, Project};
use levelsmith_runtime::scene::{Level, Scene};
use levelsmith_runtime::schema::AssetKind;
use levelsmith_runtime::{Problem, Problems};

use super::meanings::Meanings;
use super::{Job, ask_for_maps, wait};
use crate::ui::{Answer, Flow, Palette, ask, counted, typed_path};
use crate::workspace::{Action, Actions, FileAction, FileUse, Report, Workspace};

/// What did not carry over, and for the open project the change that is still to make.
type Done = (Vec<Problem>, Option<Change>);

pub struct ChooseMapping {
    pub paths: Vec<PathBuf>,
    pub title: String,
    pub writing: Option<Job<Done>>,
    import: Arc<Import>,
    seems_side_view: bool,
    mapping: Mapping,
    /// The mapping as it was offered.
    offered: Mapping,
    /// Whether the maps go into the open project, and not into `folder`.
    joins: bool,
    folder: String,
    found: Found,
    /// Of the files that the import replaces.
    copies: Option<Copies>,
    is_allowed: bool,
    error: Option<String>,
}

/// What is where the maps go.
#[derive(Clone, Copy, PartialEq)]
enum Found {
    Nothing,
    Files,
    /// With how many of the maps it has from an earlier import.
    Project(usize),
}

/// The project of the scene in front, if maps can be added to it now.
fn open_project(workspace: &Workspace) -> Option<&Arc<Project>> {
    let project = &workspace.tab().level().project;
    let is_users =
        workspace.user_project_root().is_some_and(|root| root.join(PROJECT_FILE).is_file());
    (is_users && workspace.tab().run().is_none()).then_some(project)
}

impl ChooseMapping {
    pub fn new(paths: Vec<PathBuf>, import: Import, workspace: &Workspace) -> Self {
        let first = std::path::absolute(&import.path).unwrap_or_else(|_| import.path.clone());
        let folder = first.with_file_name(format!(
            "{}-levelsmith",
            first.file_stem().unwrap_or_default().display()
        ));
        let more =
            if paths.len() > 1 { format!(" and {} more", paths.len() - 1) } else { String::new() };
        let is_imported =
            |project: &Arc<Project>| project.storage().is_file(Mapping::FILE.as_ref());
        let mut page = Self {
            paths,
            title: format!("Import {}{more}", file_name(&first)),
            writing: None,
            seems_side_view: import.seems_side_view(),
            import: Arc::new(import),
            mapping: Mapping::default(),
            offered: Mapping::default(),
            joins: open_project(workspace).is_some_and(is_imported),
            folder: folder.display().to_string(),
            found: Found::Nothing,
            copies: None,
            is_allowed: false,
            error: None,
        };
        page.look_at_target(workspace);
        page
    }

    /// A bare name means a folder beside the source.
    fn target(&self) -> PathBuf {
        typed_path(&self.folder, self.import.path.parent().unwrap_or(Path::new("")))
    }

    /// Takes up the choices that were saved there, unless others have been made here.
    fn look_at_target(&mut self, workspace: &Workspace) {
        let open = open_project(workspace).filter(|_| self.joins).cloned();
        let is_project = open.is_some() || self.target().join(PROJECT_FILE).is_file();
        let project = open.unwrap_or_else(|| {
            Arc::new(Project::new(Some(self.target()), workspace.registry.clone()))
        });
        self.is_allowed = false;
        self.found = match is_project {
            true => Found::Project(self.import.known_in(&project).map_or(0, |known| known.len())),
            false if is_occupied(&self.target()) => Found::Files,
            false => Found::Nothing,
        };
        let saved = self.import.saved_mapping(&project);
        let excuse = |it: &Problems| {
            format!("This is a new guess, since the saved choices cannot be read: {}", it.first())
        };
        self.error = saved.as_ref().err().map(excuse);
        if self.mapping == self.offered {
            self.offered = saved.ok().flatten().unwrap_or_else(|| {
                let mut guess = self.import.guess();
                guess.side_view = self.seems_side_view;
                guess
            });
            self.mapping = self.offered.clone();
        }
    }

    fn needs_leave(&self) -> bool {
        !self.joins && matches!(self.found, Found::Files | Found::Project(1..))
    }

    fn destination(&mut self, ui: &mut Ui, workspace: &Workspace) {
        let mut is_changed = false;
        if let Some(root) =
            workspace.user_project_root().filter(|_| open_project(workspace).is_some())
        {
            ui.horizontal(|ui| {
                is_changed |= ui
                    .radio_value(
                        &mut self.joins,
                        true,
                        format!("Add to the open project, {}", file_name(root)),
                    )
                    .changed();
                is_changed |=
                    ui.radio_value(&mut self.joins, false, "Import into a folder").changed();
            });
        }
        if !self.joins {
            ui.horizontal(|ui| {
                let label = ui.label("Project folder");
                let field =
                    ui.add(TextEdit::singleline(&mut self.folder).desired_width(f32::INFINITY));
                is_changed |= field.labelled_by(label.id).changed();
            });
        }
        if is_changed {
            self.look_at_target(workspace);
        }
        let note = match self.found {
            Found::Nothing => String::new(),
            Found::Files => "This folder is not empty: make a project in it all the same".into(),
            Found::Project(0) => {
                "The maps are added to that project. Nothing that is there changes.".into()
            }
            Found::Project(known) => format!(
                "That project has {} already: merge with the edits made since",
                counted(known, "of these maps", "of these maps")
            ),
        };
        if self.needs_leave() {
            ui.checkbox(&mut self.is_allowed, RichText::new(note).color(Palette::of(ui).warning));
        } else if !note.is_empty() {
            ui.weak(note);
        }
        if let Some(error) = &self.error {
            ui.colored_label(Palette::of(ui).error, error);
        }
    }

    fn start_writing(&mut self, workspace: &Workspace) {
        let import = self.import.clone();
        let mapping = self.mapping.clone();
        if self.joins {
            let level = workspace.tab().level().clone();
            self.writing =
                Some(Job::start(&workspace.ctx, move |_| add_to(&level, &import, &mapping)));
            return;
        }
        let registry = workspace.registry.clone();
        let folder = self.target();
        let copies = self.copies.insert(workspace.environment.copies()).clone();
        let existing = Existing { may_replace: self.is_allowed, copies };
        self.writing = Some(Job::start(&workspace.ctx, move |_| {
            Ok((import.write(&mapping, &folder, existing, &registry)?.warnings, None))
        }));
    }

    fn finish(&self, actions: &mut Actions, (warnings, change): Done) {
        let folder = self.target();
        let place = if self.joins {
            "the project, which is not saved yet".into()
        } else {
            folder.display().to_string()
        };
        let summary = format!("Imported {} into {place}.", self.import.counts());
        let summary = change
            .as_ref()
            .and_then(scenes_of)
            .map_or(summary.clone(), |it| format!("{summary} {it}"));
        let summary = self.copies.iter().fold(summary, |summary, copies| copies.noted(summary));
        let mut then = vec![Action::Inform(summary.clone())];
        if !warnings.is_empty() {
            let summary = format!("{summary} This list is in {REPORT_FILE} too.");
            then.push(Action::Report(Report::new("Import report", summary, warnings)));
        }
        let Some(change) = change else {
            return actions.push(FileAction::Open { path: folder, then });
        };
        actions.edit(Transaction::new("Import maps", []).after(change));
        then.into_iter().for_each(|action| actions.push(action));
    }

    pub fn show(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) -> Flow {
        if let Some(job) = &mut self.writing {
            match wait(ui, job, "Writing the project…") {
                None => {}
                Some(Err(cause)) => {
                    self.writing = None;
                    self.error = Some(cause);
                }
                Some(Ok(done)) => {
                    self.finish(actions, done);
                    return Flow::Close;
                }
            }
            return Flow::Stay;
        }
        ui.horizontal_wrapped(|ui| {
            ui.label(format!(
                "It has {}. Check what its names mean to the game.",
                self.import.counts()
            ));
            if ui.button("Add more maps…").clicked() {
                ask_for_maps(workspace, FileUse::Dialog, actions);
            }
        });
        Meanings { choices: &self.import.choices, mapping: &mut self.mapping }.show(ui);
        ui.weak(Role::DEFAULTS);
        ui.checkbox(&mut self.mapping.side_view, "Seen from the side: the player runs and jumps");
        self.destination(ui, workspace);
        let has_place = self.joins || !self.folder.trim().is_empty();
        match ask(ui, "Import", has_place && (self.is_allowed || !self.needs_leave())) {
            Some(Answer::Accept) => self.start_writing(workspace),
            Some(Answer::Cancel) => return Flow::Close,
            None => {}
        }
        Flow::Stay
    }
}

/// A map is merged with the scene of `level` as that is now, and not as it was saved.
fn add_to(level: &Level, import: &Import, mapping: &Mapping) -> Result<Done, Problems> {
    let own = level.asset().and_then(|asset| level.project.path_for(&asset));
    let mut unsaved = level.project.unsaved().clone();
    if let Some(path) = &own {
        let after = Some(Contents::of(path, level.scene.text().into_bytes().into()));
        unsaved.push(path.clone(), FileChange { before: level.project.contents(path)?, after });
    }
    let mut imported = import.add_to(&level.with_unsaved(unsaved).project, mapping)?;
    let merged = own.and_then(|path| imported.files.remove(&path)?.after);
    let merged = merged
        .map(|it| Scene::parse(String::from_utf8_lossy(&it.bytes()).into_owned(), &level.path));
    let scene = merged.transpose()?.map(|after| [level.scene.clone(), after]);
    Ok((imported.warnings, Some(Change { scene, ..Change::of_files(imported.files) })))
}

/// A sentence that names the other scenes that `change` adds or changes, if there are any.
fn scenes_of(change: &Change) -> Option<String> {
    const MOST_NAMED: usize = 6;
    let assets = change.files.iter().filter_map(|(path, _)| path.asset());
    let names: Vec<_> = assets.filter(|it| it.kind == AssetKind::Scene).map(|it| it.name).collect();
    let more = if names.len() > MOST_NAMED { " and more" } else { "" };
    let named = names[..names.len().min(MOST_NAMED)].join(", ");
    (!names.is_empty()).then(|| format!("Ctrl+M shows {named}{more}."))
}
