//! Windows that wait for an answer.

use std::path::Path;

use egui::{Frame, Id, Modal, Ui};

use super::{Call, Plugins, Subject};
use crate::ui::Flow;
use crate::workspace::{Actions, Outcome, Workspace};

/// A modal window.
pub trait Dialog {
    /// Its heading.
    fn title(&self) -> &str;

    /// In points.
    fn width(&self) -> f32 {
        400.0
    }

    /// Whether Escape closes it. Not where closing would throw work away.
    fn can_escape(&self) -> bool {
        true
    }

    /// Whether it asks nothing, and only stands in for work that is under way.
    fn is_progress(&self) -> bool {
        false
    }

    /// Whether it holds work that has left the tabs. What a crash would bring back then stays as
    /// it was before the dialog.
    fn holds_work(&self) -> bool {
        false
    }

    /// Lays it out, on every frame.
    fn show(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) -> Flow;

    /// Hears why the actions of a [`Flow::Submit`] have failed. The status line says so too.
    fn refused(&mut self, _cause: &str) {}

    /// Takes the file that it has asked for with [`FileUse::Dialog`](crate::plugin::FileUse).
    fn take_file(&mut self, _file: &Path, _workspace: &Workspace, _actions: &mut Actions) {}
}

type Make = dyn Fn(&Workspace, &Subject) -> Result<Box<dyn Dialog>, String>;

pub(super) struct Maker {
    id: &'static str,
    make: Box<Make>,
}

impl Plugins {
    /// Adds a dialog. `make` is called each time that it opens, and may say why it cannot.
    pub fn dialog<D: Dialog + 'static>(
        &mut self,
        id: &'static str,
        make: impl Fn(&Workspace, &Subject) -> Result<D, String> + 'static,
    ) {
        let make: Box<Make> =
            Box::new(move |workspace, subject| Ok(Box::new(make(workspace, subject)?)));
        self.dialogs.put(Maker { id, make }, &self.conditions, |maker| maker.id);
    }
}

impl Workspace {
    pub(in crate::workspace) fn open_dialog(&mut self, Call { id, subject }: &Call) -> Outcome {
        let maker = self.present(&self.plugins.dialogs).find(|maker| maker.id == *id);
        let maker = maker.ok_or_else(|| format!("There is no dialog `{id}`"))?;
        let dialog = (maker.make)(self, subject)?;
        self.dialogs.push(dialog);
        Ok(())
    }

    pub(in crate::workspace) fn give_file_to_dialog(&mut self, file: &Path) -> Outcome {
        let mut dialog = self.dialogs.pop().ok_or("The dialog that asked for a file has closed")?;
        let mut actions = Actions::default();
        dialog.take_file(file, self, &mut actions);
        self.dialogs.push(dialog);
        self.try_perform(actions)
    }

    /// Shows the newest dialog. One that it opens comes in front of it.
    pub(crate) fn show_front_dialog(&mut self) {
        let Some(mut dialog) = self.dialogs.pop() else { return };
        let depth = self.dialogs.len();
        let mut actions = Actions::default();
        let flow = self.lay_out(&mut *dialog, &mut actions);
        let outcome = self.try_perform(actions);
        if let Err(cause) = &outcome {
            self.complain(cause);
        }
        match (flow, outcome) {
            (Flow::Stay, _) => {}
            (Flow::Submit, Err(cause)) => dialog.refused(&cause.to_string()),
            (Flow::Submit | Flow::Close, _) => return self.ctx.request_repaint(),
        }
        self.dialogs.insert(depth, dialog);
    }

    fn lay_out(&self, dialog: &mut dyn Dialog, actions: &mut Actions) -> Flow {
        let ctx = &self.ctx;
        let is_escaped = dialog.can_escape()
            && !ctx.any_popup_open()
            && ctx.input(|input| input.key_pressed(egui::Key::Escape));
        let frame = Frame::window(&ctx.global_style());
        let modal = Modal::new(Id::unique(("dialog", dialog.title()))).frame(frame);
        let shown = modal.show(ctx, |ui| {
            ui.set_width(dialog.width().min(ctx.content_rect().width() - 60.0));
            ui.spacing_mut().item_spacing.y = 8.0;
            ui.heading(dialog.title());
            dialog.show(ui, self, actions)
        });
        if is_escaped { Flow::Close } else { shown.inner }
    }
}
