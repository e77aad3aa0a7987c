//! The exports in the File menu.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use egui::{RichText, TextEdit, Ui};
use levelsmith_runtime::Problems;
use levelsmith_runtime::internal::project::PROJECT_FILE;
use levelsmith_runtime::scene::Level;
use lucide_icons::Icon;

use super::contents::{Contents, missing_systems};
use crate::commands::Command;
use crate::dialogs::{Dialog, FileRequest, Flow, Question, buttons};
use crate::document::Origin;
use crate::paths::scene_name;
use crate::task::Task;
use crate::ui::{Palette, primary_button};
use crate::workspace::Workspace;

pub static EXPORT_GAME: Command = Command::new("Export the game…", export_game).icon(Icon::Package);

pub static EXPORT_JSON: Command = Command::new("Export as JSON…", |workspace| {
    export_scene(workspace, "Export as JSON", ".json", super::json);
});

pub static EXPORT_PNG: Command = Command::new("Export as PNG…", |workspace| {
    export_scene(workspace, "Export as PNG", ".png", super::png);
});

/// The scene as it is in the editor, saved or not.
fn export_scene(
    workspace: &mut Workspace,
    title: &'static str,
    extension: &'static str,
    write: fn(&Level, &Path) -> Result<(), Problems>,
) {
    let level = workspace.tab().authored().level().clone();
    let name = scene_name(&level.path) + extension;
    let request = FileRequest::save(title, extension, workspace.browsing_folder(), &name);
    workspace.ask_for_file(request, move |workspace, file| match write(&level, &file) {
        Ok(()) => workspace.inform(format!("Exported {}", file.display())),
        Err(problems) => {
            workspace.show_dialog(Question::new("Nothing was exported", problems.first()))
        }
    });
}

/// A game is exported from its files, so the scene is saved first.
fn export_game(workspace: &mut Workspace) {
    let ask = |workspace: &mut Workspace| workspace.show_dialog(ExportGame::new(workspace));
    if workspace.tab().is_unsaved() || workspace.tab().file().origin() == Origin::Untitled {
        workspace.save(Some(Rc::new(ask)));
    } else {
        ask(workspace);
    }
}

struct ExportGame {
    /// The project, or a scene that is in none.
    source: PathBuf,
    folder: String,
    all_assets: bool,
    work: Option<Task<Result<(), Problems>>>,
    failure: Option<String>,
    warning: Option<String>,
}

impl ExportGame {
    fn new(workspace: &Workspace) -> Self {
        let level = workspace.tab().authored().level();
        let root = level.project.root().map(|root| Path::new(".").join(root));
        let root = root.filter(|root| root.join(PROJECT_FILE).is_file());
        let own = root.clone().filter(|_| workspace.tab().file().origin() == Origin::File);
        let near =
            own.and_then(|root| root.canonicalize().ok()).unwrap_or(workspace.browsing_folder());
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
        ui.add(field.margin(egui::vec2(6.0, 3.0))).accessible_name("Export folder");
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
        if let Some(failure) = &self.failure {
            ui.label(
                RichText::new(format!("Nothing was exported. {failure}")).color(palette.error),
            );
        }
    }

    fn start(&mut self, workspace: &Workspace) {
        let (source, folder) = (self.source.clone(), PathBuf::from(self.folder.trim()));
        let (registry, all_assets) = (workspace.registry.clone(), self.all_assets);
        let export = move |_| Contents::gather(&source, &registry, all_assets)?.write(&folder);
        (self.work, self.failure) = (Some(Task::start(&workspace.ctx, export)), None);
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

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> Flow {
        match self.work.take_if(|work| work.is_done()).and_then(|mut work| work.take()) {
            Some(Ok(Ok(()))) => {
                let player = Path::new(self.folder.trim()).join("play");
                workspace.inform(format!("Exported. {} starts the game.", player.display()));
                return Flow::Close;
            }
            Some(Ok(Err(problems))) => self.failure = Some(problems.first().to_string()),
            Some(Err(_)) => self.failure = Some("The export crashed.".into()),
            None => {}
        }
        ui.add_enabled_ui(self.work.is_none(), |ui| self.form(ui, workspace));
        let (starts, cancels) = buttons(ui, |ui| {
            if self.work.is_some() {
                ui.spinner();
                return (false, false);
            }
            let has_folder = !self.folder.trim().is_empty();
            let starts = ui.add_enabled_ui(has_folder, |ui| primary_button(ui, "Export")).inner;
            (starts, ui.button("Cancel").clicked())
        });
        if starts {
            self.start(workspace);
        }
        if cancels { Flow::Close } else { Flow::Stay }
    }
}
