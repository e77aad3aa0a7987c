//! Keeps each scene's pins, plots and sets in a file beside it. A change is written at once.
//!
//! The settings hold those of a scene that has no such file: one that is not saved in a folder of
//! the user's yet, or that was tuned with release 0.1.

use levelsmith_model::document::Origin;
use levelsmith_model::tuning::Tuning;
use levelsmith_model::{library, writing};
use levelsmith_runtime::project::{Contents, FileChange, ProjectPath};
use levelsmith_runtime::{Problems, files};

use super::{Outcome, Workspace};

impl Workspace {
    /// That of the scene in front.
    pub(crate) fn tuning(&self) -> &Tuning {
        &self.tab().tuning
    }

    fn tuning_file(&self) -> Option<ProjectPath> {
        Tuning::file_of(
            &self.tab().own_file().filter(|_| self.tab().file().origin() == Origin::File)?,
        )
    }

    fn key_in_settings(&self) -> String {
        let scene = &self.tab().authored().level().path;
        std::path::absolute(scene).as_deref().unwrap_or(scene).to_string_lossy().into_owned()
    }

    fn tuning_in_settings(&self) -> Tuning {
        self.settings.tunings.get(&self.key_in_settings()).cloned().unwrap_or_default()
    }

    /// While the file has errors, the last good version stays.
    pub(super) fn read_tuning(&mut self) {
        let read = |path: ProjectPath| -> Result<_, Problems> {
            let project = &self.tab().authored().level().project;
            let file = project.locate(&path);
            let parse = |it: Contents| {
                Tuning::parse(&files::decode_text(it.bytes().to_vec(), &file)?, &file)
            };
            project.contents(&path)?.map(parse).transpose()
        };
        let outcome = self.tuning_file().map_or(Ok(None), read);
        let problem = outcome.as_ref().err().map(|problems| problems.first().to_string());
        if let Ok(tuning) = outcome {
            self.tab_mut().tuning = tuning.unwrap_or_else(|| self.tuning_in_settings());
        }
        self.tab_mut().tuning_problem = problem;
    }

    /// Makes `change` to the latest version, which a teammate or another window may have written.
    pub(super) fn change_tuning(&mut self, change: impl Fn(&mut Tuning)) -> Outcome {
        self.share();
        let in_settings = self.tuning_in_settings();
        let Some(path) = self.tuning_file() else {
            let mut tuning = in_settings;
            change(&mut tuning);
            self.settings.tunings.insert(self.key_in_settings(), tuning);
            self.read_tuning();
            return Ok(());
        };
        let project = self.tab().authored().level().project.clone();
        let file = project.locate(&path);
        let rewrite = |text: Option<&str>| {
            Tuning::rewrite(text, &in_settings, &change, &file, project.registry())
        };
        let not_stored = |problems: Problems| format!("That was not stored: {}", problems.first());
        match project.unsaved().get(&path) {
            // A rename that is not saved yet has changed it, and it is saved with that.
            Some(FileChange { before, after }) => {
                let text =
                    after.as_ref().map(|it| String::from_utf8_lossy(&it.bytes()).into_owned());
                let after = Contents::Bytes(
                    rewrite(text.as_deref()).map_err(not_stored)?.into_bytes().into(),
                );
                let change = FileChange { before: before.clone(), after: Some(after) };
                self.replace_unsaved(&self.tab().project_key().clone(), &path, change);
                self.share();
            }
            None => {
                library::refuse_moved(&project)?;
                file.parent().map_or(Ok(()), std::fs::create_dir_all)?;
                writing::edit(&file, rewrite).map_err(not_stored)?;
            }
        }
        self.settings.tunings.remove(&self.key_in_settings());
        self.read_tuning();
        Ok(())
    }
}
