//! Windows that wait for an answer.

mod conflicts;
mod file_browser;
mod file_request;
mod form;
mod import;
mod keep_tweaks;
mod name_prefab;
mod new_project;
mod palette;
mod question;
mod rename_asset;
mod report;
mod save_recording;
mod shortcuts;
mod slice_sheet;
mod tileset;

pub use conflicts::Conflicts;
use egui::{Frame, Id, Modal, Ui};
pub use file_request::FileRequest;
use form::{Form, typed_path};
pub use import::ReadingMap;
pub use keep_tweaks::KeepTweaks;
pub use name_prefab::NamePrefab;
pub use new_project::NewProject;
pub use palette::CommandPalette;
pub use question::Question;
pub use rename_asset::RenameAsset;
pub use report::Report;
pub use save_recording::SaveRecording;
pub use shortcuts::Shortcuts;
pub use slice_sheet::SliceSheet;
pub use tileset::TilesetEditor;

use crate::recovery::TilesetDraft;
use crate::ui::{Palette, primary_button, row_from_right, semibold};
use crate::workspace::{TabId, Workspace};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Stay,
    Close,
}

pub trait Dialog {
    fn title(&self) -> &str;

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

    /// Its unsaved work on a tileset, which is kept with that of the tab.
    fn tileset_draft(&self) -> Option<(TabId, TilesetDraft)> {
        None
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> Flow;
}

/// Shows the newest dialog. One that it opens comes in front of it.
pub fn show(workspace: &mut Workspace) {
    let Some(mut dialog) = workspace.dialogs.pop() else { return };
    let (ctx, depth) = (workspace.ctx.clone(), workspace.dialogs.len());
    let is_escaped = dialog.can_escape()
        && !ctx.any_popup_open()
        && ctx.input(|input| input.key_pressed(egui::Key::Escape));
    let frame = Frame::window(&ctx.global_style());
    let flow = Modal::new(Id::unique(("dialog", dialog.title()))).frame(frame).show(&ctx, |ui| {
        ui.set_width(dialog.width().min(ctx.content_rect().width() - 60.0));
        ui.spacing_mut().item_spacing.y = 8.0;
        ui.heading(dialog.title());
        dialog.show(ui, workspace)
    });
    if flow.inner == Flow::Stay && !is_escaped {
        workspace.dialogs.insert(depth, dialog);
    } else {
        ctx.request_repaint();
    }
}

/// The row of buttons at the foot of a dialog, from the right.
pub fn buttons<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add_space(4.0);
    row_from_right(ui, 26.0, |ui| {
        ui.spacing_mut().button_padding = egui::vec2(12.0, 5.0);
        add(ui)
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Accept,
    Cancel,
}

/// The buttons `verb` and Cancel, at the foot of a dialog.
fn ask(ui: &mut Ui, verb: &str, can_accept: bool) -> Option<Answer> {
    buttons(ui, |ui| {
        let accepts = ui.add_enabled_ui(can_accept, |ui| primary_button(ui, verb)).inner;
        let cancels = ui.button("Cancel").clicked();
        accepts.then_some(Answer::Accept).or(cancels.then_some(Answer::Cancel))
    })
}

/// A sunken box under `heading`, for a list.
fn well(ui: &mut Ui, heading: &str, contents: impl FnOnce(&mut Ui)) {
    let height = (ui.ctx().content_rect().height() - 330.0).clamp(80.0, 240.0);
    ui.label(semibold(heading));
    Frame::new().fill(Palette::of(ui).sunken).corner_radius(4).inner_margin(8).show(ui, |ui| {
        ui.vertical(|ui| {
            ui.set_width(ui.available_width());
            ui.set_height(height);
            ui.spacing_mut().item_spacing.y = 4.0;
            contents(ui);
        });
    });
}
