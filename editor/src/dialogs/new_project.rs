//! Starts a project from a template.

use std::path::PathBuf;

use egui::Ui;

use super::{Dialog, Flow, Form, typed_path};
use crate::library::templates::Template;
use crate::workspace::Workspace;

pub struct NewProject {
    name: String,
    parent: String,
    template: Template,
    form: Form,
}

impl NewProject {
    pub fn open(workspace: &mut Workspace) {
        // Beside the project that shows, not inside it.
        let folder = workspace.browsing_folder();
        let project = folder
            .ancestors()
            .find(|above| above.join(levelsmith_runtime::project::PROJECT_FILE).is_file());
        let parent =
            project.and_then(|root| root.parent()).unwrap_or(&folder).display().to_string();
        workspace.show_dialog(Self {
            name: "My game".into(),
            parent,
            template: Template::ALL[0],
            form: Form::default(),
        });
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

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> Flow {
        ui.weak("Name");
        self.form.first_field(ui, "Project name", &mut self.name);
        ui.weak("In the folder");
        Form::field(ui, "Parent folder", &mut self.parent);
        ui.weak("Start with");
        for template in Template::ALL {
            ui.horizontal(|ui| {
                ui.radio_value(&mut self.template, template, template.name());
                ui.weak(template.description());
            });
        }
        let folder = self.folder();
        ui.label(format!("It goes into {}", folder.display()));
        self.form.finish(ui, "Create", || {
            self.template.create(&folder, self.name.trim()).map(|()| workspace.open(&folder))
        })
    }
}
