//! Commands, panels and dialogs.

use egui::{Key, Ui};
use levelsmith::plugin::edits::field_of;
use levelsmith::plugin::{
    Action, Actions, CTRL_SHIFT, Command, Dialog, Dock, FileAction, Flow, Menu, PLAIN, Panel,
    Plugins, Transaction, ViewAction, Workspace,
};
use levelsmith_runtime::basics::Light;
use levelsmith_runtime::scene::Edit;
use levelsmith_runtime::schema::Registry;

use super::{CRATE, open};
use crate::support::{CTRL, Session};

const GROW: &str = "test.grow";

fn set_radius(ron: impl ToString) -> Transaction {
    Transaction::new("Grow", [Edit::Set(field_of::<Light>(&"a".into(), "radius"), ron.to_string())])
}

fn grow() -> Command {
    Command::new(GROW, "Grow the light", |workspace, actions| {
        let world = workspace.tab().world();
        let radius = world.get::<Light>(world.entity("a").unwrap()).unwrap().radius;
        actions.edit(set_radius(radius + 1.0));
    })
}

fn editor(register: impl FnOnce(&mut Plugins)) -> Session {
    open(CRATE, Registry::standard(), register)
}

#[test]
fn a_command_is_in_its_menu_in_the_palette_and_on_its_key() {
    let mut session =
        editor(|it| it.command(grow().key(PLAIN, Key::T).in_menu(Menu::Bar("Lights"), 10)));
    session.press(Key::T);
    assert_eq!(session.authored("a.Light.radius"), "11.0");
    session.click_on("Lights");
    session.click_on("Grow the light");
    assert_eq!(session.authored("a.Light.radius"), "12.0");
    session.chord(CTRL.plus(CTRL_SHIFT), Key::P);
    session.frames(2);
    session.enter("grow the");
    assert_eq!(session.authored("a.Light.radius"), "13.0");
    session.chord(CTRL, Key::Z);
    assert_eq!(session.authored("a.Light.radius"), "12.0");
    session.press(Key::F1);
    session.frames(2);
    assert!(session.shows("Grow the light"));
}

#[test]
fn what_a_command_asks_for_can_be_compared() {
    let session = editor(|plugins| plugins.command(grow()));
    let workspace = session.editor().workspace();
    assert_eq!(workspace.actions_of(GROW), [Action::Edit(set_radius(11))]);
    assert_eq!(workspace.actions_of("file.save"), [FileAction::Save { then: Vec::new() }.into()]);
    assert_eq!(workspace.actions_of("view.grid"), [ViewAction::ShowGrid(false).into()]);
    assert_eq!(workspace.actions_of("edit.undo"), []);
}

#[test]
fn a_later_command_takes_over_a_key_or_an_id() {
    let mut session = editor(|plugins| {
        plugins.command(grow().key(PLAIN, Key::G));
        let own_quit = Command::doing("file.quit", "Quit", Action::Inform("Not yet".into()));
        plugins.command(own_quit.key(PLAIN, Key::Q));
    });
    session.press(Key::G);
    assert_eq!(session.authored("a.Light.radius"), "11.0");
    assert_eq!(session.editor().workspace().shortcut("view.grid"), "");
    session.press(Key::Q);
    assert!(session.shows("Not yet"));
}

#[test]
fn a_list_of_actions_ends_at_the_first_that_fails() {
    let mut session = editor(|plugins| {
        let command = Command::new("test.list", "List", |_, actions| {
            actions.edit(set_radius(20));
            actions.run("test.absent");
            actions.edit(set_radius(30));
        });
        plugins.command(command.key(PLAIN, Key::T));
    });
    session.press(Key::T);
    assert_eq!(session.authored("a.Light.radius"), "20.0");
    assert!(session.shows("There is no command `test.absent`"));
}

struct Lights;

impl Panel for Lights {
    fn title(&self) -> &'static str {
        "Lights"
    }

    fn dock(&self) -> Dock {
        Dock::Right
    }

    fn show(&mut self, ui: &mut Ui, _: &Workspace, actions: &mut Actions) {
        if ui.button("Grow it").clicked() {
            actions.run(GROW);
        }
    }
}

#[test]
fn a_panel_has_its_place_and_the_settings_outlast_it() {
    let mut session = editor(|plugins| {
        plugins.command(grow());
        plugins.panel(Lights);
    });
    session.click_on("Lights");
    session.click_on("Grow it");
    assert_eq!(session.authored("a.Light.radius"), "11.0");
    session.chord(CTRL, Key::S);
    assert!(session.sandbox.read(".levelsmith/settings.ron").contains(r#"Some("Lights")"#));

    let stock = Session::start(session.crash(), Some(crate::support::SCENE_FILE));
    assert!(stock.shows("Scene name") && !stock.shows("Grow it"));
}

#[derive(Default)]
struct AskRadius {
    refusal: String,
}

impl Dialog for AskRadius {
    fn title(&self) -> &str {
        "Which radius?"
    }

    fn show(&mut self, ui: &mut Ui, _: &Workspace, actions: &mut Actions) -> Flow {
        ui.label(format!("Refused: {}", !self.refusal.is_empty()));
        let Some(ron) = ["-5", "40"].into_iter().rfind(|it| ui.button(*it).clicked()) else {
            return Flow::Stay;
        };
        actions.edit(set_radius(ron));
        Flow::Submit
    }

    fn refused(&mut self, cause: &str) {
        cause.clone_into(&mut self.refusal);
    }
}

#[test]
fn a_dialog_stays_until_its_actions_succeed() {
    let mut session = editor(|plugins| {
        plugins.dialog("test.radius", |_, _| Ok(AskRadius::default()));
        plugins.command(Command::dialog("test.radius", "Radius…").key(PLAIN, Key::T));
    });
    session.press(Key::T);
    session.frames(2);
    session.click_on("-5");
    assert!(session.shows("Refused: true"));
    session.click_on("40");
    assert!(!session.shows("Which radius?"));
    assert_eq!(session.authored("a.Light.radius"), "40.0");
}
