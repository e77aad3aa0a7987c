//! Play in a project that names the command that runs its game.

use std::time::Duration;

use levelsmith_model::document::files;
use levelsmith_runtime::schema::AssetKind;

use super::playing::attaching_to;
use super::step::Next;
use super::{Action, FileAction, Outcome, PlayAction, Question, ViewAction, Workspace, ids};
use crate::attach::Launch;

const SEARCH_INTERVAL: Duration = Duration::from_millis(200);

impl Workspace {
    /// The project's command, if Play is to run that. It is empty for a prefab and during a run.
    pub(crate) fn project_command(&self) -> Vec<String> {
        let level = self.tab().level();
        let is_scene = level.asset().is_some_and(|asset| asset.kind == AssetKind::Scene);
        let may_run = is_scene && !self.tab().is_live() && self.user_project_root().is_some();
        if may_run { files::settings(&level.project).run } else { Vec::new() }
    }

    /// Whether the project's command is running.
    pub(crate) fn has_launched(&self) -> bool {
        self.launch.as_ref().is_some_and(|it| it.ending.is_none())
    }

    /// A project may come from anyone, so each command has to be allowed once in each folder.
    pub(super) fn ask_to_launch(&mut self) -> Outcome {
        if let Some(launch) = self.launch.as_ref().filter(|it| it.ending.is_none()) {
            let game = launch.game.clone().ok_or("The game is still starting")?;
            // It was only detached.
            if levelsmith_runtime::files::is_same_file(
                game.scene.as_ref(),
                &self.tab().level().path,
            ) {
                return self.try_perform(attaching_to(game));
            }
        }
        let run = self.project_command();
        let root = self.user_project_root().ok_or("This scene is in no project")?;
        let root = std::path::absolute(root).unwrap_or_else(|_| root.to_owned());
        let permit = format!("{}: {run:?}", root.display());
        let launch = Action::from(Next::Launch { run: run.clone(), permit: permit.clone() });
        // The game reads the files.
        let start = Action::from(FileAction::Save { then: vec![launch] });
        if self.settings.allowed_commands.contains(&permit) {
            return self.try_perform(vec![start]);
        }
        let text = format!(
            "This project runs its game with this command, in {}:\n\n{}\n\nIt can do whatever you can on this computer. Allow it only if you trust the project.",
            root.display(),
            Launch::shown(&run)
        );
        // Enter presses the first, which must not be the one that runs it.
        let question = Question::new("Run the project's command?", text);
        self.ask(
            question
                .choice("Play in the editor", [PlayAction::PlayInside])
                .choice("Allow and run", [start]),
        );
        Ok(())
    }

    pub(super) fn launch(&mut self, run: &[String], permit: String) -> Outcome {
        self.settings.allowed_commands.insert(permit);
        let level = self.tab().level();
        let (root, file) =
            level.project.root().zip(level.file()).ok_or("This scene is in no project")?;
        // A name that starts with a dash would be taken for a flag.
        let scene = if file.as_str().starts_with('-') {
            format!("./{}", file.as_str())
        } else {
            file.as_str().to_owned()
        };
        let words = Launch::words(run, &scene);
        let root = root.to_owned();
        self.launch = None;
        let launch = Launch::start(&self.ctx, &words, &root, &self.environment.home);
        self.launch =
            Some(launch.map_err(|error| format!("Cannot run {}: {error}", Launch::shown(&words)))?);
        self.try_perform(vec![ViewAction::ShowPanel(ids::ATTACH_PANEL).into()])
    }

    pub(super) fn poll_launch(&mut self) {
        let Some(launch) = self.launch.as_mut().filter(|it| it.ending.is_none()) else { return };
        let game = launch.poll();
        let ending = launch.ending;
        self.ctx.request_repaint_after(SEARCH_INTERVAL);
        if let Some(game) = game {
            self.perform(attaching_to(game));
        }
        if let Some(status) = ending.filter(|it| !it.success()) {
            self.complain(format!("The game has ended with {status}"));
        }
        if ending.is_some() && self.tab().attachment().is_some() {
            self.stop(Vec::new());
        }
    }
}
