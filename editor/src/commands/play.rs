//! The Game menu.

use egui::Key;
use lucide_icons::Icon;

use super::{Command, PLAIN, Section};
use crate::attach;
use crate::workspace::Workspace;

pub static MENU: &[Section] = &[TRANSPORT, &[&attach::ATTACH]];

/// The buttons in the middle of the toolbar.
pub static TRANSPORT: Section = &[&PLAY, &PAUSE, &STEP, &STOP, &LATCH];

fn is_running(workspace: &Workspace) -> bool {
    workspace.tab().run().is_some()
}

pub static PLAY: Command = Command::new("Play", play)
    .icon(Icon::Play)
    .when_attached(&attach::RESUME)
    .keys(&[(PLAIN, Key::F5)])
    .checked_if(|workspace| workspace.tab().run().is_some_and(|run| !run.is_paused));

static PAUSE: Command = Command::new("Pause", pause)
    .icon(Icon::Pause)
    .when_attached(&attach::PAUSE)
    .keys(&[(PLAIN, Key::F9)])
    .enabled_if(is_running)
    .checked_if(|workspace| workspace.tab().run().is_some_and(|run| run.is_paused));

static STEP: Command = Command::new("Step one tick", step)
    .icon(Icon::StepForward)
    .when_attached(&attach::STEP)
    .keys(&[(PLAIN, Key::F10)])
    .repeating();

static STOP: Command = Command::new("Stop", Workspace::stop)
    .icon(Icon::Square)
    .when_attached(&attach::DETACH)
    .keys(&[(PLAIN, Key::F8)])
    .enabled_if(is_running);

static LATCH: Command = Command::new("Latch aim and fire", latch)
    .icon(Icon::Crosshair)
    .keys(&[(PLAIN, levelsmith_player::Controls::LATCH_KEY)])
    .enabled_if(is_running)
    .checked_if(|workspace| workspace.tab().run().is_some_and(|run| run.controls.is_latched()));

fn play(workspace: &mut Workspace) {
    workspace.set_tool(crate::tools::select());
    workspace.tab_mut().play().resume();
}

fn pause(workspace: &mut Workspace) {
    match workspace.tab_mut().run_mut() {
        Some(run) if run.is_paused => run.resume(),
        Some(run) => run.is_paused = true,
        None => {}
    }
}

fn step(workspace: &mut Workspace) {
    let run = workspace.tab_mut().play();
    run.is_paused = true;
    run.step();
}

fn latch(workspace: &mut Workspace) {
    if let Some(run) = workspace.tab_mut().run_mut() {
        run.controls.set_latched(!run.controls.is_latched());
    }
}
