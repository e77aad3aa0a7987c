//! The exports in the File menu.

use std::path::{Path, PathBuf};

use egui::{RichText, TextEdit, Ui};
use levelsmith_model::document::Origin;
use levelsmith_model::paths::scene_name;
use levelsmith_model::writing::{Existing, WriteError};
use levelsmith_runtime::Problems;
use levelsmith_runtime::project::PROJECT_FILE;
use levelsmith_runtime::scene::Level;
use lucide_icons::Icon;

use crate::export;
use crate::export::{Contents, Output, missing_systems};
use crate::task::Task;
use crate::ui::{Flow, Palette, buttons, primary_button};
use crate::workspace::{
    Action, Actions, Command, Dialog, FileAction, FileRequest, FileUse, Menu, NOT_EXPORTED,
    Plugins, Subject, Workspace,
};

const EXPORT_GAME: &str = "export.game";

pub fn register(plugins: &mut Plugins) {
    plugins.dialog(EXPORT_GAME, |workspace, _| Ok(ExportGame::new(workspace)));
    let exports = [
        Command::new(EXPORT_GAME, "Export the game…", export_game).icon(Icon::Package),
        exporting_scene("export.json", "Export as JSON…", ".json", export::json),
        exporting_scene("export.png", "Export as PNG…", ".png", export::png),
    ];
    plugins.menu(Menu::FILE, 40, exports);
}

/// A command that asks for a file, and exports the scene as it is in the editor, saved or not.
pub fn exporting_scene(
    id: &'static str,
    name: &'static str,
    extension: &'static str,
    make: fn(&Level, &Path) -> Result<Output, Problems>,
) -> Command {
    Command::with_subject(id, name, move |workspace, subject, actions| {
        let level = workspace.tab().authored().level();
        let Subject::File(file) = subject else {
            let title = name.trim_end_matches('…');
            let suggested = scene_name(&level.path) + extension;
            let request =
                FileRequest::save(title, extension, workspace.browsing_folder(), &suggested);
            return actions.push(Action::AskForFile(request, FileUse::Command(id)));
        };
        let level = level.clone();
        let target = file.clone();
        actions.export(file.clone(), move || make(&level, &target));
    })
}

/// A game is exported from its files, so the scene is saved first.
fn export_game(workspace: &Workspace, actions: &mut Actions) {
    let ask = Action::ShowDialog(EXPORT_GAME.into());
    if workspace.tab().is_unsaved() || workspace.tab().file().origin() == Origin::Untitled {
        actions.push(FileAction::Save { then: vec![ask] });
    } else {
        actions.push(ask);
    }
}

struct ExportGame {
    /// The project, or a scene that is in none.
    source: PathBuf,
    folder: String,
    all_assets: bool,
    /// It gives the message for the status line.
    work: Option<Task<Result<String, Failure>>>,
    failure: Option<Failure>,
    warning: Option<String>,
}

struct Failure {
    text: String,
    /// Whether the export would go ahead if the user allowed it.
    needs_consent: bool,
}

impl Failure {
    fn new(cause: impl ToString) -> Self {
        Self { text: cause.to_string(), needs_consent: false }
    }
}

impl From<WriteError> for Failure {
    fn from(error: WriteError) -> Self {
        Self { text: error.to_string(), needs_consent: error.needs_consent() }
    }
}

impl ExportGame {
    fn new(workspace: &Workspace) -> Self {
        let level = workspace.tab().authored().level();
        let root = level.project.root().map(|root| Path::new(".").join(root));
        let root = root.filter(|root| root.join(PROJECT_FILE).is_file());
        let own = root.clone().filter(|_| workspace.tab().file().origin() == Origin::File);
        let near = own
            .and_then(|root| levelsmith_runtime::files::real_path(&root).ok())
            .unwrap_or(workspace.browsing_folder());
        Self {
            source: root.unwrap_or(level.path.clone()),
            folder: near.join("dist").display().to_string(),
            all_assets: false,
            work: None,
            failure: None,
            warning: missing_systems(&level.project).map(|problem| problem.message),
        }
    }

    fn form(&mut self, ui: &mut Ui, workspace: &Workspace) {
        ui.label("A folder with the scenes, the assets that they use and the player. The program \"play\" in it starts the game.");
        let field = TextEdit::singleline(&mut self.folder).desired_width(f32::INFINITY);
        if ui.add(field.margin(egui::vec2(6.0, 3.0))).accessible_name("Export folder").changed() {
            self.failure = None;
        }
        ui.checkbox(&mut self.all_assets, "Take the assets that no scene names too");
        let palette = Palette::of(ui);
        if let Some(tab) = workspace.tabs().iter().find(|tab| tab.is_unsaved()) {
            ui.colored_label(
                palette.warning,
                format!("The unsaved changes in {} are left out.", tab.name()),
            );
        }
        if let Some(warning) = &self.warning {
            ui.colored_label(palette.warning, format!("Note that {warning}."));
        }
        if let Some(Failure { text, needs_consent }) = &self.failure {
            ui.label(RichText::new(format!("{NOT_EXPORTED}. {text}")).color(palette.error));
            if *needs_consent {
                ui.label("Export anyway keeps a copy of each such file that it replaces.");
            }
        }
    }

    fn start(&mut self, workspace: &Workspace, may_replace: bool) {
        let source = self.source.clone();
        let folder = PathBuf::from(self.folder.trim());
        let registry = workspace.registry.clone();
        let all_assets = self.all_assets;
        let existing = Existing { may_replace, copies: workspace.environment.copies() };
        let export = move |_| {
            let contents = Contents::gather(&source, &registry, all_assets);
            contents
                .map_err(|problems| Failure::new(problems.first()))?
                .write(&folder, &existing)?;
            let done = format!("Exported. {} starts the game.", folder.join("play").display());
            Ok(existing.copies.noted(done))
        };
        self.work = Some(Task::start(&workspace.ctx, export));
        self.failure = None;
    }
}

impl Dialog for ExportGame {
    fn title(&self) -> &str {
        "Export the game"
    }

    fn width(&self) -> f32 {
        480.0
    }

    fn can_escape(&self) -> bool {
        self.work.is_none()
    }

    fn show(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) -> Flow {
        match self.work.take_if(|work| work.is_done()).and_then(|mut work| work.take()) {
            Some(Ok(Ok(done))) => {
                actions.inform(done);
                return Flow::Close;
            }
            Some(Ok(Err(failure))) => self.failure = Some(failure),
            Some(Err(crash)) => self.failure = Some(Failure::new(crash)),
            None => {}
        }
        ui.add_enabled_ui(self.work.is_none(), |ui| self.form(ui, workspace));
        buttons(ui, |ui| {
            if self.work.is_some() {
                ui.spinner();
                return Flow::Stay;
            }
            let has_folder = !self.folder.trim().is_empty();
            let starts = ui.add_enabled_ui(has_folder, |ui| primary_button(ui, "Export")).inner;
            let can_insist = self.failure.as_ref().is_some_and(|failure| failure.needs_consent);
            let insists = can_insist && ui.button("Export anyway").clicked();
            if starts || insists {
                self.start(workspace, insists);
            }
            if ui.button("Cancel").clicked() { Flow::Close } else { Flow::Stay }
        })
    }
}
