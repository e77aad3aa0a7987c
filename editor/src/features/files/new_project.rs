//! Starts a project from a template.

use std::path::PathBuf;

use egui::Ui;
use levelsmith_model::library::templates::Template;

use crate::ui::{Flow, Form, typed_path};
use crate::workspace::{Actions, Dialog, FileAction, Workspace};

pub struct NewProject {
    name: String,
    parent: String,
    templates: Vec<Template>,
    /// An index into `templates`.
    chosen: usize,
    form: Form,
}

impl NewProject {
    pub fn new(workspace: &Workspace) -> Self {
        // Beside the project that shows, not inside it.
        let folder = workspace.browsing_folder();
        let project = folder
            .ancestors()
            .find(|above| above.join(levelsmith_runtime::project::PROJECT_FILE).is_file());
        let parent =
            project.and_then(|root| root.parent()).unwrap_or(&folder).display().to_string();
        let templates = [workspace.templates(), &[Template::EMPTY]].concat();
        Self { name: "My game".into(), parent, templates, chosen: 0, form: Form::default() }
    }

    fn folder(&self) -> PathBuf {
        let words = self
            .name
            .split(|letter: char| !letter.is_alphanumeric())
            .filter(|word| !word.is_empty());
        let name = words.collect::<Vec<_>>().join("-").to_lowercase();
        typed_path(&self.parent, "".as_ref()).join(if name.is_empty() { "project" } else { &name })
    }
}

impl Dialog for NewProject {
    fn title(&self) -> &str {
        "New project"
    }

    fn width(&self) -> f32 {
        480.0
    }

    fn show(&mut self, ui: &mut Ui, _: &Workspace, actions: &mut Actions) -> Flow {
        ui.weak("Name");
        self.form.first_field(ui, "Project name", &mut self.name);
        ui.weak("In the folder");
        Form::field(ui, "Parent folder", &mut self.parent);
        ui.weak("Start with");
        for (index, template) in self.templates.iter().enumerate() {
            ui.horizontal(|ui| {
                ui.radio_value(&mut self.chosen, index, template.name);
                ui.weak(template.description);
            });
        }
        let folder = self.folder();
        ui.label(format!("It goes into {}", folder.display()));
        self.form.submit(ui, "Create", || {
            match self.templates[self.chosen].create(&folder, self.name.trim()) {
                Ok(()) => actions.push(FileAction::open(&folder)),
                Err(error) => actions.complain(error),
            }
        })
    }

    fn refused(&mut self, cause: &str) {
        self.form.retry(Some(cause.to_owned()));
    }
}
