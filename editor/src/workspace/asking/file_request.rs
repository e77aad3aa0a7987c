//! Asks for a path: through the desktop's dialog where there is one, and otherwise our own.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use egui::Ui;

use super::Question;
use super::file_browser::FileBrowser;
use crate::ui::{Flow, buttons};
use crate::workspace::step::Next;
use crate::workspace::{Action, Actions, Call, Dialog, FileAction, PlayAction, Subject, Workspace};

/// What becomes of the path that the user picks.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum FileUse {
    /// The command with this id runs, with the file as its subject.
    Command(&'static str),
    /// The dialog that asked takes it, through [`Dialog::take_file`].
    Dialog,
    /// It is opened.
    Open,
    /// It is copied into the project.
    AddAsset,
    /// The recording in it is played.
    Replay,
    /// The scene is saved there, and these actions follow.
    SaveScene(Vec<Action>),
    /// Text is written there.
    Write {
        /// The file's contents.
        text: String,
        /// What to say afterwards, in place of the file's name.
        note: Option<String>,
    },
}

impl FileUse {
    pub(super) fn action(&self, path: PathBuf) -> Action {
        match self.clone() {
            Self::Command(id) => Action::Run(Call::about(id, Subject::File(path))),
            Self::Dialog => Next::GiveFileToDialog(path).into(),
            Self::Open => FileAction::open(path).into(),
            Self::AddAsset => FileAction::AddAsset(path).into(),
            Self::Replay => PlayAction::ReplayFile(path).into(),
            Self::SaveScene(then) => Next::SaveTo { path, then }.into(),
            Self::Write { text, note } => FileAction::Write { path, text, note }.into(),
        }
    }

    /// Its action, after a question if a file is there.
    pub(super) fn replacing(&self, path: PathBuf) -> Action {
        if !path.exists() {
            return self.action(path);
        }
        let text =
            format!("{} is there already.\nIf it is replaced, a copy is kept.", path.display());
        Question::new("Replace the file?", text).choice("Replace", [self.action(path)]).into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    Open,
    OpenFolder,
    Save,
}

/// What a file dialog asks for.
#[derive(Clone, Debug, PartialEq)]
pub struct FileRequest {
    pub(super) title: &'static str,
    pub(super) purpose: Purpose,
    /// The ends of the names that are listed, each with its dot. A save gets the first.
    pub(super) extensions: Vec<&'static str>,
    pub(super) folder: PathBuf,
    pub(super) name: String,
}

impl FileRequest {
    /// A file that is there, whose name ends in one of `extensions`, such as `.png`.
    pub fn open(title: &'static str, extensions: &[&'static str], folder: PathBuf) -> Self {
        Self {
            title,
            purpose: Purpose::Open,
            extensions: extensions.to_vec(),
            folder,
            name: String::new(),
        }
    }

    /// A folder that is there. Its files with one of `extensions` show.
    pub fn open_folder(title: &'static str, extensions: &[&'static str], folder: PathBuf) -> Self {
        Self { purpose: Purpose::OpenFolder, ..Self::open(title, extensions, folder) }
    }

    /// A file to write, with `name` as the suggestion.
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
    #[must_use]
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
            Purpose::OpenFolder => dialog.pick_folder(),
            Purpose::Save => dialog.set_file_name(&self.name).save_file(),
        }
    }
}

impl Workspace {
    pub(in crate::workspace) fn ask_for_file(&mut self, request: FileRequest, file_use: FileUse) {
        if !self.environment.has_native_dialogs {
            return self.show_dialog(FileBrowser::new(request, file_use));
        }
        let (sender, answer) = channel();
        let asked = request.clone();
        let ctx = self.ctx.clone();
        std::thread::spawn(move || {
            if desktop_has_dialog() {
                // The user may have turned to the built-in dialog, and then nobody listens.
                _ = sender.send(asked.ask_desktop());
            }
            drop(sender);
            ctx.request_repaint();
        });
        self.show_dialog(DesktopDialog { request, answer, file_use });
    }
}

/// A dialog that fails looks like one that was cancelled, so the portal is asked first.
#[cfg(target_os = "linux")]
fn desktop_has_dialog() -> bool {
    let version = || {
        let bus = zbus::blocking::Connection::session()?;
        let portal = ["org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop"];
        zbus::blocking::Proxy::new(
            &bus,
            portal[0],
            portal[1],
            "org.freedesktop.portal.FileChooser",
        )?
        .get_property::<u32>("version")
    };
    version().inspect_err(|error| log::info!("the desktop has no file dialog: {error}")).is_ok()
}

#[cfg(not(target_os = "linux"))]
fn desktop_has_dialog() -> bool {
    true
}

/// Stands in the editor while the desktop's dialog is open.
struct DesktopDialog {
    request: FileRequest,
    /// It hangs up without an answer if the desktop has no dialog.
    answer: Receiver<Option<PathBuf>>,
    file_use: FileUse,
}

impl Dialog for DesktopDialog {
    fn title(&self) -> &str {
        self.request.title
    }

    fn show(&mut self, ui: &mut Ui, _: &Workspace, actions: &mut Actions) -> Flow {
        ui.label("Choose a file in your desktop's dialog.");
        let gives_up = buttons(ui, |ui| ui.button("Use the built-in dialog").clicked());
        match self.answer.try_recv() {
            Ok(Some(path)) => actions.push(match self.request.completed(path.clone()) {
                completed if completed == path => self.file_use.action(path),
                completed => self.file_use.replacing(completed),
            }),
            Ok(None) => {}
            Err(TryRecvError::Empty) if !gives_up => return Flow::Stay,
            Err(_) => {
                actions.push(Next::GiveUpDesktopDialogs);
                actions.push(Action::AskForFile(self.request.clone(), self.file_use.clone()));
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
            assert_eq!(request.completed(typed.into()), PathBuf::from(expected));
        }
    }
}
