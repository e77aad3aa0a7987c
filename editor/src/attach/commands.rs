//! Attaching and detaching, and what the play controls do meanwhile.

use std::path::PathBuf;

use levelsmith_runtime::attach::{Announcement, Request};
use lucide_icons::Icon;

use super::{Attachment, panel};
use crate::commands::Command;
use crate::document::Transaction;
use crate::panels::Dock;
use crate::workspace::Workspace;

pub static ATTACH: Command = Command::new("Attach to a running game", |workspace| {
    Dock::Bottom.bring_forward(workspace, Some(panel::TITLE));
    let games = <[_; 1]>::try_from(Announcement::all_in(&folder(workspace)));
    if let (Ok([game]), None) = (games, workspace.tab().attachment()) {
        attach(workspace, game);
    }
})
.icon(Icon::Plug);

pub static DETACH: Command = Command::new("Detach", Workspace::stop);

pub static RESUME: Command = Command::new("Resume", |workspace| send(workspace, Request::Resume))
    .enabled_if(is_connected)
    .checked_if(|workspace| is_connected(workspace) && !is_paused(workspace));

pub static PAUSE: Command = Command::new("Pause", |workspace| match is_paused(workspace) {
    true => send(workspace, Request::Resume),
    false => send(workspace, Request::Pause { keep: false }),
})
.enabled_if(is_connected)
.checked_if(is_paused);

pub static STEP: Command =
    Command::new("Step", |workspace| send(workspace, Request::Step { ticks: 1 }))
        .enabled_if(is_connected);

fn is_connected(workspace: &Workspace) -> bool {
    workspace.tab().attachment().is_some_and(|attached| attached.loss.is_none())
}

fn is_paused(workspace: &Workspace) -> bool {
    is_connected(workspace) && workspace.tab().attachment().is_some_and(|it| it.status.paused)
}

fn send(workspace: &Workspace, request: Request) {
    workspace.tab().attachment().inspect(|attached| attached.link.send(request));
}

pub(super) fn folder(workspace: &Workspace) -> PathBuf {
    workspace.environment.home.join("attach")
}

/// Shows `game` in the tab of its scene. A run there ends first, and offers its tweaks.
pub(super) fn attach(workspace: &mut Workspace, game: Announcement) {
    workspace.set_tool(crate::tools::select());
    workspace.open_then(&PathBuf::from(&game.scene), |workspace| {
        workspace.stop_then(|workspace| {
            let (ctx, tab) = (&workspace.ctx, workspace.tab());
            let attachment =
                Attachment::new(ctx, &folder(workspace), game, tab.level(), tab.world());
            workspace.tab_mut().attach(attachment);
        });
    });
}

/// Moves to the tab of the scene that the game has gone on to.
pub(super) fn follow_game(workspace: &mut Workspace) {
    let Some(attached) = workspace.tab().attachment() else { return };
    let mut game = attached.game.clone();
    game.scene.clone_from(&attached.status.scene);
    workspace.stop_then(|workspace| attach(workspace, game));
}

/// Puts all tweaks into the scene, and stays attached.
pub(super) fn keep_tweaks(workspace: &mut Workspace) {
    let edits = workspace.tab().tweaks().into_iter().map(|tweak| tweak.edit);
    workspace.keep(&Transaction::new("Keep tweaks", edits));
    if workspace.notice.is_none() {
        workspace.inform("The tweaks are in the scene, which is not saved yet.");
    }
}
