//! A panic in a plug-in is shown, and loses no work.

use egui::{Key, Painter, Ui};
use levelsmith::plugin::edits::field_of;
use levelsmith::plugin::{
    Action, Actions, Command, Dialog, Dock, FieldWidget, Flow, Menu, PLAIN, Panel, Plugins, Tab,
    Tool, ToolContext, Transaction, Workspace,
};
use levelsmith_runtime::basics::Light;
use levelsmith_runtime::scene::Edit;
use levelsmith_runtime::schema::Registry;

use super::{CRATE, open};
use crate::support::{CTRL, SCENE_FILE, Session};

const ID: &str = "test.faulty";

/// A tool, a panel or a dialog that panics in the method that it names.
struct Faulty(&'static str);

impl Faulty {
    fn trip(&self, method: &str) {
        assert!(self.0 != method, "the plug-in blew");
    }
}

impl Tool for Faulty {
    fn hint(&self) -> String {
        self.trip("hint");
        String::new()
    }

    fn press(&mut self, _: &ToolContext<'_>, actions: &mut Actions) {
        self.trip("press");
        let edit = Edit::Set(field_of::<Light>(&"a".into(), "flicker"), "0.5".into());
        actions.edit(Transaction::new("Flicker", [edit]));
    }

    fn release(&mut self, _: &ToolContext<'_>, _: &mut Actions) {
        self.trip("release");
    }

    fn cancel(&mut self) -> bool {
        self.trip("cancel");
        false
    }

    fn paint_handles(&self, _: &Painter, _: &Tab) {
        self.trip("paint");
    }
}

impl Panel for Faulty {
    fn title(&self) -> &'static str {
        "Faulty"
    }

    fn dock(&self) -> Dock {
        Dock::Strip
    }

    fn show(&mut self, ui: &mut Ui, _: &Workspace, _: &mut Actions) {
        ui.horizontal(|_| self.trip("show"));
    }
}

impl Dialog for Faulty {
    fn title(&self) -> &str {
        "Faulty"
    }

    fn show(&mut self, _: &mut Ui, _: &Workspace, _: &mut Actions) -> Flow {
        self.trip("show");
        Flow::Stay
    }
}

/// Makes an edit, does `provoke`, and expects `message` and an editor that still edits and saves.
#[track_caller]
fn survive(
    message: &str,
    register: impl FnOnce(&mut Plugins),
    provoke: impl FnOnce(&mut Session),
) -> Session {
    let mut session = open(CRATE, Registry::standard(), register);
    session.click_on("a");
    session.fill("Light.radius", "77");
    provoke(&mut session);
    assert!(session.shows(message), "{message}");
    session.fill("Transform.scale", "3");
    session.chord(CTRL, Key::S);
    let saved = session.sandbox.read(SCENE_FILE);
    assert!(saved.contains("radius: 77") && saved.contains("scale: 3"), "{saved}");
    session
}

const BLEW: &str = "panicked: the plug-in blew";

#[test]
fn in_any_method_of_a_tool() {
    for method in ["hint", "press", "release", "cancel", "paint"] {
        let register = |plugins: &mut Plugins| {
            plugins.tool(ID, move |_| Faulty(method));
            plugins.command(Command::tool(ID, "Faulty").key(PLAIN, Key::T));
        };
        let session = survive(BLEW, register, |session| {
            session.press(Key::T);
            if method != "paint" {
                session.click_at(8.0, 8.0);
            }
        });
        let has_edited = session.sandbox.read(SCENE_FILE).contains("flicker: 0.5");
        assert_eq!(has_edited, !["press", "paint"].contains(&method), "{method}");
    }
}

#[test]
fn in_a_command_a_dialog_a_panel_or_a_widget() {
    let press = |session: &mut Session| session.press(Key::T);
    let command = Command::new(ID, "Faulty", |_, _| Faulty("run").trip("run"));
    survive(BLEW, |plugins| plugins.command(command.key(PLAIN, Key::T)), press);
    let dialog = |plugins: &mut Plugins| {
        plugins.dialog(ID, |_, _| Ok(Faulty("show")));
        plugins.command(Command::dialog(ID, "Faulty").key(PLAIN, Key::T));
    };
    survive(BLEW, dialog, press);
    survive(BLEW, |plugins| plugins.panel(Faulty("show")), |_| {});
    let widget =
        FieldWidget::for_field::<f32>("Light", "flicker", |_, _, _| Faulty("show").trip("show"));
    survive(BLEW, |plugins| plugins.widget(widget), |_| {});
}

#[test]
fn a_command_whose_test_panics_is_off_and_one_that_runs_itself_is_stopped() {
    let register = |plugins: &mut Plugins| {
        let unsure = Command::doing("test.unsure", "Unsure", Action::Undo).enabled_if(|_| panic!());
        plugins.command(unsure.key(PLAIN, Key::Q).in_menu(Menu::TOOLS, 50));
        plugins.command(Command::doing(ID, "Again", Action::Run(ID.into())).key(PLAIN, Key::T));
    };
    survive("runs itself without end", register, |session| {
        session.press(Key::Q);
        session.press(Key::T);
    });
}
