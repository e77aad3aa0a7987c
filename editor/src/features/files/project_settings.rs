//! The project file, as a form.

use egui::Ui;
use levelsmith_model::document::{Origin, Transaction, files};
use levelsmith_runtime::project::ProjectSettings;
use levelsmith_runtime::scene::EditError;
use levelsmith_runtime::schema::AssetKind;
use lucide_icons::Icon;

use crate::ui::{Flow, Form, name_chooser};
use crate::workspace::{Actions, Command, Dialog, Menu, Plugins, Subject, Workspace};

const DIALOG: &str = "file.project_settings";

pub fn register(plugins: &mut Plugins) {
    plugins.dialog(DIALOG, SettingsForm::new);
    let command = Command::dialog(DIALOG, "Project settings…").icon(Icon::Settings);
    plugins.command(command.enabled_if(|it| !it.tab().is_live()).in_menu(Menu::FILE, 30));
}

struct SettingsForm {
    settings: ProjectSettings,
    /// The command, as it is typed.
    run: String,
    form: Form,
}

impl SettingsForm {
    fn new(workspace: &Workspace, _: &Subject) -> Result<Self, String> {
        if workspace.tab().file().origin() == Origin::Untitled {
            return Err("Save the scene first: its folder is the project".into());
        }
        let settings = files::settings(&workspace.tab().level().project);
        Ok(Self {
            run: crate::attach::Launch::shown(&settings.run),
            settings,
            form: Form::default(),
        })
    }

    fn gameplay(&mut self, ui: &mut Ui, workspace: &Workspace) {
        let all: Vec<_> = workspace.tab().level().project.catalog().plugin_names().collect();
        let listed = self.settings.gameplay.clone();
        let mut on: Vec<_> = all
            .iter()
            .map(|name| listed.as_ref().is_none_or(|it| it.iter().any(|it| it == name)))
            .collect();
        let changes = all
            .iter()
            .zip(&mut on)
            .map(|(name, is_on)| ui.checkbox(is_on, name.replace('_', " ")).changed());
        if changes.fold(false, |any, it| any | it) {
            let names = all.iter().zip(&on).filter(|it| *it.1).map(|it| it.0.to_string());
            self.settings.gameplay = on.contains(&false).then(|| names.collect());
        }
    }
}

impl Dialog for SettingsForm {
    fn title(&self) -> &str {
        "Project settings"
    }

    fn show(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) -> Flow {
        let project = &workspace.tab().level().project;
        ui.weak("The game's title");
        self.form.first_field(ui, "Project name", &mut self.settings.name);
        ui.weak("It starts in");
        let start = if self.settings.start_scene.is_empty() {
            "The first scene"
        } else {
            &self.settings.start_scene
        };
        if let Some(name) =
            name_chooser(ui, "Start scene", start, || project.names(AssetKind::Scene))
        {
            self.settings.start_scene = name.as_str().into();
        }
        ui.weak("Play runs this command with the scene, such as cargo run --. With none, it plays here.");
        ui.add(egui::TextEdit::singleline(&mut self.run).desired_width(f32::INFINITY))
            .accessible_name("Command that runs the game");
        ui.weak("Built-in gameplay. One that is on brings what it builds on.");
        ui.horizontal_wrapped(|ui| self.gameplay(ui, workspace));
        for (command, usual) in
            workspace.commands().filter_map(|it| Some((it, it.prefab.as_ref()?)))
        {
            let key = workspace.shortcut(command.id);
            let key = if key.is_empty() { key } else { format!(" ({key})") };
            ui.weak(format!("The {} tool{key} places", command.name));
            let chosen = self
                .settings
                .tools
                .iter()
                .find(|it| it.tool == command.id)
                .map_or(usual, |it| &it.prefab);
            let label = format!("{} prefab", command.name);
            if let Some(name) =
                name_chooser(ui, &label, chosen, || project.names(AssetKind::Prefab))
            {
                files::choose_prefab(&mut self.settings, command.id, name.as_str().into());
            }
        }
        self.form.submit(ui, "Apply", || {
            let Some(run) = shlex::split(&self.run) else {
                return actions
                    .try_edit(Err(EditError::new("a quote in the command is not closed")));
            };
            self.settings.run = run;
            let change = files::put_settings(project, &self.settings);
            actions.try_edit(
                change.map(|it| Transaction::new("Change the project's settings", []).after(it)),
            );
        })
    }

    fn refused(&mut self, cause: &str) {
        self.form.retry(Some(cause.to_owned()));
    }
}
