//! What the editor takes from the machine that it runs on.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use levelsmith_model::writing::Copies;

use crate::task::{Job, Task, run_patiently};

/// A file of more bytes than this takes long enough to be worth showing progress for.
const SMALL_FILE_BYTES: u64 = 1 << 20;
/// How long the window waits for work on a small file. Only a slow disk takes this long.
const PATIENCE: Duration = Duration::from_millis(500);

/// What the editor takes from the machine that it runs on.
pub struct Environment {
    /// The folder for settings and for the unpacked sample.
    pub home: PathBuf,
    /// Where file dialogs start for a scene that has neither a file nor a project.
    pub working_folder: PathBuf,
    /// Whether to try the desktop's file dialogs before the built-in one.
    pub has_native_dialogs: bool,
    /// Starts work on a scene's file, and waits for it no longer than the time given. A test
    /// decides through this when such work is done.
    pub run_file_job: Rc<dyn Fn(Job, Duration)>,
}

impl Environment {
    /// With built-in file dialogs.
    pub fn in_home(home: PathBuf) -> Self {
        let working_folder = working_folder(std::env::current_dir().ok());
        Self {
            home,
            working_folder,
            has_native_dialogs: false,
            run_file_job: Rc::new(run_patiently),
        }
    }

    /// `LEVELSMITH_HOME`, or else the user's data folder.
    pub(crate) fn detect() -> Self {
        let has_portal =
            variable("DBUS_SESSION_BUS_ADDRESS").and(variable("XDG_CURRENT_DESKTOP")).is_some();
        Self {
            has_native_dialogs: has_portal || cfg!(any(windows, target_os = "macos")),
            ..Self::in_home(levelsmith_model::paths::home())
        }
    }

    /// A place for the files that one command replaces.
    pub(crate) fn copies(&self) -> Copies {
        Copies::new(&self.home)
    }

    /// Starts `work`, which reads or writes any number of files. The window waits for it no longer
    /// than a user would notice.
    pub(crate) fn work_on_project<T: Send + 'static>(
        &self,
        ctx: &egui::Context,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Task<T> {
        const UNNOTICED: Duration = Duration::from_millis(30);
        let (task, job) = Task::prepare(ctx, |_| work());
        (self.run_file_job)(job, UNNOTICED);
        task
    }

    /// Starts `work` off the UI thread. If `file` is small, the task is done when this returns.
    pub(crate) fn work_on<T: Send + 'static>(
        &self,
        ctx: &egui::Context,
        file: &Path,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Task<T> {
        let is_large = file.metadata().is_ok_and(|metadata| metadata.len() > SMALL_FILE_BYTES);
        let (task, job) = Task::prepare(ctx, |_| work());
        (self.run_file_job)(job, if is_large { Duration::ZERO } else { PATIENCE });
        task
    }
}

fn variable(name: &str) -> Option<std::ffi::OsString> {
    std::env::var_os(name).filter(|value| !value.is_empty())
}

/// `current` if a file can be made there, and otherwise the user's home folder.
fn working_folder(current: Option<PathBuf>) -> PathBuf {
    let usable = current.filter(|folder| tempfile::tempfile_in(folder).is_ok());
    usable.or_else(std::env::home_dir).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_that_takes_no_file_gives_way_to_the_home_folder() {
        let folder = tempfile::tempdir().unwrap();
        assert_eq!(working_folder(Some(folder.path().to_owned())), folder.path());
        for unusable in [Some(folder.path().join("gone")), None] {
            assert_eq!(working_folder(unusable), std::env::home_dir().unwrap_or_default());
        }
    }
}
