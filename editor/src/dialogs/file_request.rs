//! Asks for a path: through the desktop's dialog where there is one, and otherwise our own.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::{Duration, Instant};

use egui::Ui;

use super::file_browser::FileBrowser;
use super::{Dialog, Flow, Question, buttons};
use crate::workspace::Workspace;
use crate::writing;

/// The desktop's dialog fails as if it were cancelled. No one cancels this fast.
const FASTEST_CANCEL: Duration = Duration::from_millis(500);

pub(super) type OnPicked = Box<dyn FnOnce(&mut Workspace, PathBuf)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    Open,
    Save,
}

#[derive(Clone, Debug)]
pub struct FileRequest {
    pub(super) title: &'static str,
    pub(super) purpose: Purpose,
    /// The ends of the names that are listed, each with its dot. A save gets the first.
    pub(super) extensions: Vec<&'static str>,
    pub(super) folder: PathBuf,
    pub(super) name: String,
}

impl FileRequest {
    pub fn open(title: &'static str, extensions: &[&'static str], folder: PathBuf) -> Self {
        Self {
            title,
            purpose: Purpose::Open,
            extensions: extensions.to_vec(),
            folder,
            name: String::new(),
        }
    }

    pub fn save(title: &'static str, extension: &'static str, folder: PathBuf, name: &str) -> Self {
        Self {
            title,
            purpose: Purpose::Save,
            extensions: vec![extension],
            folder,
            name: name.to_owned(),
        }
    }

    /// Lets a name with this extension stand too.
    pub fn or(mut self, extension: &'static str) -> Self {
        self.extensions.push(extension);
        self
    }

    /// `path` with the extension that a save needs. Desktops append only its last part, so
    /// `cave`, `cave.ron` and `cave.scene` all become `cave.scene.ron`.
    pub(super) fn completed(&self, path: PathBuf) -> PathBuf {
        let (Purpose::Save, Some(extension)) = (self.purpose, self.extensions.first()) else {
            return path;
        };
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if self.extensions.iter().any(|allowed| name.ends_with(allowed)) {
            return path;
        }
        let stem =
            extension.rsplit('.').filter(|part| !part.is_empty()).fold(&*name, |stem, part| {
                let split = stem.rsplit_once('.').filter(|(_, end)| end.eq_ignore_ascii_case(part));
                split.map_or(stem, |(rest, _)| rest)
            });
        path.with_file_name(format!("{stem}{extension}"))
    }

    fn ask_desktop(&self) -> Option<PathBuf> {
        let mut kinds: Vec<_> =
            self.extensions.iter().filter_map(|extension| extension.rsplit('.').next()).collect();
        kinds.dedup();
        let dialog = rfd::FileDialog::new()
            .set_title(self.title)
            .set_directory(&self.folder)
            .add_filter(self.extensions.join(" "), &kinds);
        match self.purpose {
            Purpose::Open => dialog.pick_file(),
            Purpose::Save => dialog.set_file_name(&self.name).save_file(),
        }
    }
}

impl Workspace {
    /// Calls `then` with the path that the user picks, if any.
    pub fn ask_for_file(
        &mut self,
        request: FileRequest,
        then: impl FnOnce(&mut Self, PathBuf) + 'static,
    ) {
        if !self.environment.has_native_dialogs {
            return self.show_dialog(FileBrowser::new(request, Box::new(then)));
        }
        let (sender, answer) = channel();
        let (asked, ctx) = (request.clone(), self.ctx.clone());
        std::thread::spawn(move || {
            let start = Instant::now();
            let picked = asked.ask_desktop();
            if picked.is_some() || start.elapsed() > FASTEST_CANCEL {
                // The user may have turned to the built-in dialog, and then nobody listens.
                _ = sender.send(picked);
            }
            drop(sender);
            ctx.request_repaint();
        });
        self.show_dialog(DesktopDialog { request, answer, then: Some(Box::new(then)) });
    }

    /// Asks where `text` is to go, and writes it there. `saved` words the message.
    pub fn ask_to_write(
        &mut self,
        request: FileRequest,
        text: String,
        saved: fn(&Self, &Path) -> String,
    ) {
        self.ask_for_file(request, move |workspace, path| {
            let copies = workspace.environment.copies();
            match writing::overwrite(&path, text.as_bytes(), &copies) {
                Ok(()) => workspace.inform(copies.noted(saved(workspace, &path))),
                Err(error) => workspace.complain(format!("Not saved. {error}")),
            }
        });
    }
}

/// Calls `then` with `path`, after a question if a file is there.
pub(super) fn confirm_replacing(workspace: &mut Workspace, path: PathBuf, then: OnPicked) {
    if !path.exists() {
        return then(workspace, path);
    }
    let question = Question::new(
        "Replace the file?",
        format!("{} is there already.\nIf it is replaced, a copy is kept.", path.display()),
    );
    workspace.show_dialog(question.choice("Replace", |workspace| then(workspace, path)));
}

/// Stands in the editor while the desktop's dialog is open.
struct DesktopDialog {
    request: FileRequest,
    /// It hangs up without an answer if the desktop has no dialog.
    answer: Receiver<Option<PathBuf>>,
    then: Option<OnPicked>,
}

impl Dialog for DesktopDialog {
    fn title(&self) -> &str {
        self.request.title
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> Flow {
        ui.label("Choose a file in your desktop's dialog.");
        let gives_up = buttons(ui, |ui| ui.button("Use the built-in dialog").clicked());
        let answer = self.answer.try_recv();
        let Some(then) = self.then.take_if(|_| gives_up || answer != Err(TryRecvError::Empty))
        else {
            return Flow::Stay;
        };
        match answer {
            Ok(Some(path)) => match self.request.completed(path.clone()) {
                completed if completed == path => then(workspace, path),
                completed => confirm_replacing(workspace, completed, then),
            },
            Ok(None) => {}
            Err(_) => {
                workspace.environment.has_native_dialogs = false;
                workspace.show_dialog(FileBrowser::new(self.request.clone(), then));
            }
        }
        Flow::Close
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_gets_the_whole_of_its_extension() {
        for (extension, typed, expected) in [
            (".scene.ron", "cave", "cave.scene.ron"),
            (".scene.ron", "cave.ron", "cave.scene.ron"),
            (".scene.ron", "cave.scene", "cave.scene.ron"),
            (".scene.ron", "Cave.Scene.RON", "Cave.scene.ron"),
            (".scene.ron", "cave.v2.ron", "cave.v2.scene.ron"),
            (".scene.ron", "scene.ron", "scene.scene.ron"),
            (".prefab.ron", "crate.ron", "crate.prefab.ron"),
            (".inputs.ron", "run.ron", "run.inputs.ron"),
            (".inputs.ron", "cave.scene.ron", "cave.scene.inputs.ron"),
            (".png", "cave.png", "cave.png"),
        ] {
            let request = FileRequest::save("", extension, PathBuf::new(), "");
            assert_eq!(request.completed(typed.into()), Path::new(expected));
        }
    }
}
