//! The Game menu.

use egui::Key;
use levelsmith_runtime::replay::Timeline;
use lucide_icons::Icon;

use super::{Command, PLAIN, SHIFT, Section};
use crate::attach;
use crate::play::{Loop, Run};
use crate::workspace::Workspace;

pub static MENU: &[Section] = &[
    TRANSPORT,
    &[&PLAY_FROM_CURSOR, &attach::ATTACH],
    &[&STEP_BACK, &TO_START, &TO_END, &LOOP, &SLOWER, &FASTER, &TAKE_OVER],
    &[&FROM_START, &TRAILS, &NEXT_SET],
    &[&REPLAY_LAST, &OPEN_RECORDING, &SAVE_RECORDING],
];

/// The buttons in the middle of the toolbar.
pub static TRANSPORT: Section = &[&PLAY, &PAUSE, &STEP, &STOP, &LATCH];

pub const SPEEDS: [f64; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];

fn is_running(workspace: &Workspace) -> bool {
    workspace.tab().run().is_some()
}

fn run_is(workspace: &Workspace, test: fn(&Run) -> bool) -> bool {
    workspace.tab().run().is_some_and(test)
}

fn with_run(workspace: &mut Workspace, change: fn(&mut Run)) {
    workspace.tab_mut().run_mut().map(change);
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

static PLAY_FROM_CURSOR: Command = Command::new("Play from the cursor", play_from_cursor)
    .icon(Icon::MousePointerClick)
    .keys(&[(PLAIN, Key::F6)])
    .enabled_if(|workspace| !workspace.tab().is_live());

pub static STEP_BACK: Command = Command::new("Step one tick back", |workspace| {
    with_run(workspace, |run| run.seek(run.timeline().cursor().saturating_sub(1)))
})
.icon(Icon::StepBack)
.keys(&[(SHIFT, Key::F10)])
.repeating()
.enabled_if(is_running);

pub static TO_START: Command = Command::new("Rewind to the start", |workspace| {
    with_run(workspace, |run| run.seek(run.looped.map_or(0, |looped| looped.first)))
})
.icon(Icon::SkipBack)
.keys(&[(SHIFT, Key::F9)])
.enabled_if(is_running);

pub static TO_END: Command =
    Command::new("Go to the end", |workspace| with_run(workspace, |run| run.seek(u64::MAX)))
        .icon(Icon::SkipForward)
        .enabled_if(is_running);

/// The timeline's own buttons for what the toolbar has too.
pub static PLAY_ON: Command =
    Command::new("Play on", pause).icon(Icon::Play).keys(&[(PLAIN, Key::F9)]);
pub static HOLD: Command =
    Command::new("Pause here", pause).icon(Icon::Pause).keys(&[(PLAIN, Key::F9)]);
pub static STEP_ON: Command =
    Command::new("Step forward", step).icon(Icon::StepForward).keys(&[(PLAIN, Key::F10)]);

pub static LOOP: Command =
    Command::new("Loop five seconds", |workspace| with_run(workspace, toggle_loop))
        .icon(Icon::Repeat)
        .keys(&[(SHIFT, Key::F7)])
        .enabled_if(is_running)
        .checked_if(|workspace| run_is(workspace, |run| run.looped.is_some()));

static SLOWER: Command = Command::new("Slower", |workspace| {
    with_run(workspace, |run| {
        run.speed = SPEEDS.into_iter().rfind(|it| *it < run.speed).unwrap_or(run.speed)
    })
})
.icon(Icon::Snail)
.enabled_if(is_running);

static FASTER: Command = Command::new("Faster", |workspace| {
    with_run(workspace, |run| {
        run.speed = SPEEDS.into_iter().find(|it| *it > run.speed).unwrap_or(run.speed)
    })
})
.icon(Icon::Rabbit)
.enabled_if(is_running);

pub static TAKE_OVER: Command = Command::new("Take over", |workspace| {
    workspace.set_tool(crate::tools::select());
    with_run(workspace, Run::take_over)
})
.icon(Icon::Gamepad2)
.keys(&[(PLAIN, Key::F4)])
.enabled_if(is_running);

static FROM_START: Command = Command::new("Paused edits act from the start", |workspace| {
    with_run(workspace, |run| run.edits_from_start ^= true)
})
.enabled_if(is_running)
.checked_if(|workspace| run_is(workspace, |run| run.edits_from_start));

pub static TRAILS: Command =
    Command::new("Trails", |workspace| workspace.settings.shows_trails ^= true)
        .icon(Icon::Route)
        .checked_if(|workspace| workspace.settings.shows_trails);

pub static NEXT_SET: Command = Command::new("Next set of tweaks", Workspace::use_next_tweak_set)
    .icon(Icon::ArrowLeftRight)
    .keys(&[(PLAIN, Key::F7)])
    .enabled_if(|workspace| is_running(workspace) && !workspace.tuning().sets.is_empty());

static REPLAY_LAST: Command = Command::new("Replay the last run", |workspace| {
    workspace.tab().last_recording().cloned().into_iter().for_each(|last| workspace.replay(last))
})
.icon(Icon::RotateCcw)
.keys(&[(SHIFT, Key::F5)])
.enabled_if(|workspace| !workspace.tab().is_live() && workspace.tab().last_recording().is_some());

static OPEN_RECORDING: Command =
    Command::new("Open a recording…", Workspace::open_recording).icon(Icon::FolderOpen);

pub static SAVE_RECORDING: Command =
    Command::new("Save the run as a test…", Workspace::save_recording)
        .icon(Icon::FlaskConical)
        .enabled_if(is_running);

/// The loop starts at the cursor, or as near to it as the run's end allows.
fn toggle_loop(run: &mut Run) {
    let last = (run.timeline().cursor() + Timeline::TRAIL_TICKS).min(run.timeline().end());
    let range = Loop::between(last.saturating_sub(Timeline::TRAIL_TICKS), last);
    run.looped = range.filter(|_| run.looped.is_none());
    if run.looped.is_some() {
        run.resume();
    }
}

fn play(workspace: &mut Workspace) {
    workspace.set_tool(crate::tools::select());
    workspace.tab_mut().play().resume();
}

fn play_from_cursor(workspace: &mut Workspace) {
    if workspace.tab().world().player().is_none() {
        return workspace.complain("There is no player to start there. P places one");
    }
    let screen = workspace.tab().view.screen;
    let is_on_level =
        |pos: &egui::Pos2| screen.area().contains(*pos) && !workspace.ctx.any_popup_open();
    let pos = workspace.ctx.pointer_hover_pos().filter(is_on_level);
    workspace
        .tab_mut()
        .play()
        .put_player_at(pos.map_or(screen.view.center, |pos| screen.world(pos)).round());
    play(workspace);
}

fn pause(workspace: &mut Workspace) {
    match workspace.tab_mut().run_mut() {
        Some(run) if run.is_paused => run.resume(),
        Some(run) => run.is_paused = true,
        None => {}
    }
}

fn step(workspace: &mut Workspace) {
    workspace.tab_mut().play().step();
}

fn latch(workspace: &mut Workspace) {
    if let Some(run) = workspace.tab_mut().run_mut() {
        run.controls.set_latched(!run.controls.is_latched());
    }
}
