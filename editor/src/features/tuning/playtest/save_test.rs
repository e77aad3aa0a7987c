//! Targets that are kept with the scene, for `levelsmith test`.

use egui::{Button, TextEdit, Ui};
use levelsmith_model::playtesting::TargetTest;
use levelsmith_runtime::playtest::Goal;
use lucide_icons::Icon;

use crate::features::tuning::hint;
use crate::ui::{icon, icon_button, picker_popup, rest_of_row, row_from_right};
use crate::workspace::{Actions, PlaytestAction, TuningAction, Workspace};

#[derive(Default)]
pub struct SavedTests {
    name: String,
}

impl SavedTests {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        goals: &mut Vec<Goal>,
        workspace: &Workspace,
        actions: &mut Actions,
    ) {
        let tests = &workspace.tuning().tests;
        let title = if tests.is_empty() {
            "Save as a test".into()
        } else {
            format!("Tests ({})", tests.len())
        };
        let button = Button::new((icon(Icon::FlaskConical), title));
        let button = ui
            .add_enabled(!goals.is_empty() || !tests.is_empty(), button)
            .accessible_name("Saved tests");
        picker_popup(&button).show(|ui| {
            ui.set_width(260.0);
            hint(ui, "The command levelsmith test has bots play these again.");
            for test in tests {
                row_from_right(ui, 21.0, |ui| self.test_row(ui, test, goals, workspace, actions));
            }
            if !goals.is_empty() {
                row_from_right(ui, 21.0, |ui| self.save_row(ui, goals, workspace, actions));
            }
        });
    }

    fn test_row(
        &mut self,
        ui: &mut Ui,
        test: &TargetTest,
        goals: &mut Vec<Goal>,
        workspace: &Workspace,
        actions: &mut Actions,
    ) {
        if icon_button(ui, Icon::Trash, &format!("Delete the test {}", test.name)).clicked() {
            actions.push(TuningAction::DeleteTest(test.name.clone()));
        }
        let button = rest_of_row(ui, |ui| {
            ui.add(Button::new((icon(Icon::Play), test.name.as_str())).truncate())
        });
        let button = button.accessible_name(format!("Run the test {}", test.name));
        if !button.on_hover_text(test.goals.join("\n")).clicked() {
            return;
        }
        match test.parsed_goals(workspace.tab().level()) {
            Ok(parsed) => *goals = parsed,
            Err(cause) => {
                actions.complain(format!("The test {} cannot be run: {cause}", test.name))
            }
        }
        self.name.clone_from(&test.name);
        actions.push(PlaytestAction::SetUp(test.setup.clone()));
        actions.push(PlaytestAction::Start);
        ui.close();
    }

    fn save_row(
        &mut self,
        ui: &mut Ui,
        goals: &[Goal],
        workspace: &Workspace,
        actions: &mut Actions,
    ) {
        let is_named = !self.name.trim().is_empty();
        let is_clicked = ui
            .add_enabled(is_named, Button::new("Save"))
            .accessible_name("Save the test")
            .clicked();
        let field = TextEdit::singleline(&mut self.name).hint_text("A name for these targets");
        let field = ui.add(field.desired_width(f32::INFINITY)).accessible_name("Name of the test");
        let is_entered =
            field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        if is_named && (is_clicked || is_entered) {
            let name = self.name.trim().to_owned();
            let goals = goals.iter().map(Goal::to_string).collect();
            let setup = workspace.playtesting.setup.clone();
            actions.push(TuningAction::PutTest(TargetTest { name: name.clone(), goals, setup }));
            actions.inform(format!("Saved the test {name}. It plays the files as they are saved"));
            ui.close();
        }
    }
}
