//! Opening, saving and closing.

mod new_project;
mod project_settings;

use egui::Key;
use lucide_icons::Icon;
use new_project::NewProject;

use crate::workspace::{
    Action, Actions, CTRL, CTRL_SHIFT, Command, FileAction, FileRequest, FileUse, Menu, Plugins,
    Workspace, ids,
};

const NEW_PROJECT: &str = "file.new_project";

pub fn register(plugins: &mut Plugins) {
    plugins.dialog(NEW_PROJECT, |workspace, _| Ok(NewProject::new(workspace)));
    let opening = [
        Command::new("file.new", "New scene", |_, actions| {
            actions.push(FileAction::NewScene);
            actions.take_tool(ids::ROOM_TOOL);
        })
        .icon(Icon::FilePlus)
        .key(CTRL, Key::N),
        Command::dialog(NEW_PROJECT, "New project…").icon(Icon::FolderPlus).key(CTRL_SHIFT, Key::N),
        Command::new("file.open", "Open…", ask_to_open).icon(Icon::FolderOpen).key(CTRL, Key::O),
        Command::doing("file.open_sample", "Open the sample", FileAction::OpenSample),
        Command::doing("file.recover", "Recover unsaved work…", FileAction::Recover),
    ];
    plugins.menu(Menu::FILE, 10, opening);
    let saving = [
        Command::doing("file.save", "Save", FileAction::Save { then: Vec::new() })
            .icon(Icon::Save)
            .key(CTRL, Key::S),
        Command::doing("file.save_as", "Save as…", FileAction::SaveAs { then: Vec::new() })
            .key(CTRL_SHIFT, Key::S),
    ];
    plugins.menu(Menu::FILE, 20, saving);
    project_settings::register(plugins);
    let closing = [
        Command::new("file.close", "Close scene", |workspace, actions| {
            actions.push(FileAction::CloseTab(workspace.tab().id()));
        })
        .key(CTRL, Key::W),
        Command::doing("file.quit", "Quit", FileAction::Quit).key(CTRL, Key::Q),
    ];
    plugins.menu(Menu::FILE, 50, closing);
}

fn ask_to_open(workspace: &Workspace, actions: &mut Actions) {
    let request =
        FileRequest::open("Open a scene or a project", &[".ron"], workspace.browsing_folder());
    actions.push(Action::AskForFile(request, FileUse::Open));
}
