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
mod save_recording;
mod shortcuts;
mod slice_sheet;
mod tileset;

pub use conflicts::Conflicts;
use egui::{Id, Layout, Modal, Ui};
pub use file_request::FileRequest;
pub use form::Form;
pub use import::{ReadingMap, Report};
pub use keep_tweaks::KeepTweaks;
pub use name_prefab::NamePrefab;
pub use new_project::NewProject;
pub use palette::CommandPalette;
pub use question::Question;
pub use rename_asset::RenameAsset;
pub use save_recording::SaveRecording;
pub use shortcuts::Shortcuts;
pub use slice_sheet::SliceSheet;
pub use tileset::TilesetEditor;

use crate::workspace::Workspace;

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

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> Flow;
}

/// Shows the newest dialog. One that it opens comes in front of it.
pub fn show(workspace: &mut Workspace) {
    let Some(mut dialog) = workspace.dialogs.pop() else { return };
    let (ctx, depth) = (workspace.ctx.clone(), workspace.dialogs.len());
    let is_escaped = dialog.can_escape()
        && !ctx.any_popup_open()
        && ctx.input(|input| input.key_pressed(egui::Key::Escape));
    let frame = egui::Frame::window(&ctx.global_style());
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
    let row = |ui: &mut Ui| {
        ui.spacing_mut().button_padding = egui::vec2(12.0, 5.0);
        add(ui)
    };
    ui.allocate_ui_with_layout(
        egui::vec2(ui.available_width(), 26.0),
        Layout::right_to_left(egui::Align::Center),
        row,
    )
    .inner
}
