//! Decides who gets a key: a text field, the game, or a command.

use egui::{Context, Event, Key, Modifiers};

use crate::play::Run;
use crate::workspace::{Action, Call, Command, Subject, Workspace, ids};

#[derive(Default)]
pub struct Keyboard {
    /// Escape and Enter take the focus away before the frame sees them, yet were meant for the field.
    was_typing: bool,
    /// A command that waits one frame, for the field that was being typed in to hand its value over.
    deferred: Option<&'static str>,
}

impl Keyboard {
    pub fn begin_frame(&mut self, workspace: &mut Workspace) {
        let ctx = workspace.ctx.clone();
        // A layout may take several passes over one frame.
        if ctx.current_pass_index() > 0 || !workspace.dialogs.is_empty() {
            return;
        }
        workspace.perform(self.deferred.take().map(|id| Action::Run(id.into())));
        let is_typing = self.was_typing || ctx.text_edit_focused();
        for event in ctx.input(|input| input.events.clone()) {
            match event {
                Event::Key { key: Key::Escape, pressed: true, .. } if !is_typing => {
                    escape(workspace)
                }
                Event::Key { key, pressed: true, repeat, modifiers, .. } => {
                    let command = command_for(workspace, modifiers, key, is_typing);
                    if let Some(command) = command.filter(|command| !repeat || command.repeats) {
                        ctx.input_mut(|input| input.consume_key(modifiers, key));
                        self.run(command.id, workspace);
                    }
                }
                Event::Copy if !is_typing => run(ids::COPY, workspace),
                Event::Cut if !is_typing => run(ids::CUT, workspace),
                Event::Paste(text) if !is_typing => {
                    run(Call::about(ids::PASTE, Subject::Text(text)), workspace)
                }
                _ => {}
            }
        }
    }

    pub fn end_frame(&mut self, ctx: &Context) {
        self.was_typing = ctx.text_edit_focused() || ctx.any_popup_open();
    }

    fn run(&mut self, command: &'static str, workspace: &mut Workspace) {
        if workspace.ctx.text_edit_focused() {
            workspace.ctx.memory_mut(egui::Memory::stop_text_input);
            self.deferred = Some(command);
        } else {
            run(command, workspace);
        }
        workspace.ctx.request_repaint();
    }
}

fn run(command: impl Into<Call>, workspace: &mut Workspace) {
    workspace.perform([Action::Run(command.into())]);
}

/// Function keys and Ctrl chords work everywhere. Plain keys belong first to a text field or the game.
fn command_for(
    workspace: &Workspace,
    modifiers: Modifiers,
    key: Key,
    is_typing: bool,
) -> Option<&Command> {
    use Key::{A, ArrowLeft, ArrowRight, Backspace, Delete, Y, Z};
    let is_function_key =
        key.name().strip_prefix('F').is_some_and(|number| number.parse::<u8>().is_ok());
    let edits_text =
        is_typing && matches!(key, A | Y | Z | Backspace | Delete | ArrowLeft | ArrowRight);
    let is_taken = is_typing || workspace.tab().run().is_some_and(Run::is_playing);
    workspace
        .command_bound_to(modifiers, key)
        // Enter also presses the button that has the focus.
        .filter(|command| key != Key::Enter || command.is_enabled(workspace))
        .filter(|_| is_function_key || modifiers.command && !edits_text || !is_taken)
}

/// Escape backs out of one thing at a time.
fn escape(workspace: &mut Workspace) {
    if workspace.cancel_gesture() {
        workspace.inform("Cancelled");
    } else if workspace.ctx.input(|input| input.pointer.any_down()) {
        // It was for a drag in a panel.
    } else if let Some(run) = workspace.tab_mut().run_mut().filter(|run| run.is_playing()) {
        run.has_keyboard = false;
    } else if *workspace.tool() != ids::SELECT_TOOL.into() {
        workspace.perform([Action::TakeTool(ids::SELECT_TOOL.into())]);
    } else {
        workspace.perform([Action::Select(Vec::new())]);
    }
}
