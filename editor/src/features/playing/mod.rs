//! Playing a scene: the Game menu, the timeline, and saving a run as a test.

mod save_recording;
mod timeline;

use egui::Key;
use levelsmith_model::document::Origin;
use levelsmith_runtime::replay::{Recording, Timeline};
use lucide_icons::Icon;
use save_recording::SaveRecording;
pub use timeline::Scale as TimeScale;

use crate::play::{Loop, Run};
use crate::workspace::{
    Action, Actions, Command, FileRequest, FileUse, Menu, Mode, PLAIN, PlayAction, Plugins, SHIFT,
    ViewAction, Workspace, ids,
};

const PAUSE: &str = "game.pause";
const STEP: &str = "game.step";
const STEP_BACK: &str = "game.step_back";
const TO_START: &str = "game.to_start";
const TO_END: &str = "game.to_end";
const LOOP: &str = "game.loop";
const TAKE_OVER: &str = "game.take_over";
const TRAILS: &str = "game.trails";
const SAVE_RECORDING: &str = "game.save_recording";

const SPEEDS: [f64; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];

pub fn register(plugins: &mut Plugins) {
    plugins.panel(timeline::TimelineStrip::default());
    plugins.dialog(SAVE_RECORDING, |workspace, _| {
        SaveRecording::of(workspace.tab()).ok_or_else(|| "There is no run to save".into())
    });
    plugins.menu(Menu::GAME, 10, controls().map(|command| command.in_menu(Menu::PlayControls, 10)));
    let from_cursor =
        Command::new("game.play_from_cursor", "Play from the cursor", play_from_cursor)
            .icon(Icon::MousePointerClick)
            .key(PLAIN, Key::F6)
            .enabled_if(|workspace| !workspace.tab().is_live());
    plugins.menu(Menu::GAME, 20, [from_cursor]);
    plugins.menu(Menu::GAME, 30, rewinding());
    let switches = [
        Command::switch(
            "game.edit_from_start",
            "Paused edits act from the start",
            |it| it.tab().run().is_some_and(|run| run.edits_from_start),
            PlayAction::EditFromStart,
        )
        .enabled_if(has_run),
        Command::switch(
            "game.react",
            "A bot takes over a changed replay",
            |it| it.tab().run().is_some_and(|run| run.timeline().reacts()),
            PlayAction::React,
        )
        .enabled_if(has_run),
        Command::switch(TRAILS, "Trails", |it| it.settings.shows_trails, ViewAction::ShowTrails)
            .icon(Icon::Route),
    ];
    plugins.menu(Menu::GAME, 40, switches);
    let recordings = [
        Command::doing("game.replay_last", "Replay the last run", PlayAction::ReplayLast)
            .icon(Icon::RotateCcw)
            .key(SHIFT, Key::F5)
            .enabled_if(|it| !it.tab().is_live() && it.tab().last_recording().is_some()),
        Command::new("game.open_recording", "Open a recording…", open_recording)
            .icon(Icon::FolderOpen),
        Command::new(SAVE_RECORDING, "Save the run as a test…", save_recording)
            .icon(Icon::FlaskConical)
            .enabled_if(has_run),
    ];
    plugins.menu(Menu::GAME, 50, recordings);
}

/// They work on a run and on an attached game alike.
fn controls() -> [Command; 4] {
    let set_paused = |is_on| if is_on { PlayAction::Pause } else { PlayAction::Resume };
    [
        Command::doing(ids::PLAY, "Play", PlayAction::Play)
            .icon(Icon::Play)
            .key(PLAIN, Key::F5)
            .enabled_if(is_in_reach)
            .checked_if(|it| it.tab().is_live() && is_in_reach(it) && !is_paused(it)),
        Command::switch(PAUSE, "Pause", is_paused, set_paused)
            .icon(Icon::Pause)
            .key(PLAIN, Key::F9)
            .enabled_if(|it| it.tab().is_live() && is_in_reach(it)),
        Command::doing(STEP, "Step one tick", PlayAction::Step)
            .icon(Icon::StepForward)
            .key(PLAIN, Key::F10)
            .repeating()
            .enabled_if(is_in_reach),
        Command::doing("game.stop", "Stop", PlayAction::EndGame)
            .icon(Icon::Square)
            .key(PLAIN, Key::F8)
            .enabled_if(|workspace| workspace.tab().is_live() || workspace.has_launched()),
    ]
}

fn rewinding() -> [Command; 7] {
    [
        on_run(STEP_BACK, "Step one tick back", |run| {
            PlayAction::Seek(run.timeline().cursor().saturating_sub(1))
        })
        .icon(Icon::StepBack)
        .key(SHIFT, Key::F10)
        .repeating(),
        on_run(TO_START, "Rewind to the start", |run| {
            PlayAction::Seek(run.looped.map_or(0, |looped| looped.first))
        })
        .icon(Icon::SkipBack)
        .key(SHIFT, Key::F9),
        on_run(TO_END, "Go to the end", |_| PlayAction::Seek(u64::MAX)).icon(Icon::SkipForward),
        Command::new(LOOP, "Loop five seconds", toggle_loop)
            .icon(Icon::Repeat)
            .key(SHIFT, Key::F7)
            .enabled_if(has_run)
            .checked_if(|it| it.tab().run().is_some_and(|run| run.looped.is_some())),
        on_run("game.slower", "Slower", |run| {
            PlayAction::SetSpeed(
                SPEEDS.into_iter().rfind(|it| *it < run.speed).unwrap_or(run.speed),
            )
        })
        .icon(Icon::Snail),
        on_run("game.faster", "Faster", |run| {
            PlayAction::SetSpeed(SPEEDS.into_iter().find(|it| *it > run.speed).unwrap_or(run.speed))
        })
        .icon(Icon::Rabbit),
        on_run(TAKE_OVER, "Take over", |_| PlayAction::TakeOver)
            .icon(Icon::Gamepad2)
            .key(PLAIN, Key::F4),
    ]
}

/// A command that needs a run.
fn on_run(id: &'static str, name: &'static str, action: fn(&Run) -> PlayAction) -> Command {
    let command = Command::new(id, name, move |workspace, actions| {
        actions.extend(workspace.tab().run().map(|run| action(run).into()));
    });
    command.enabled_if(has_run)
}

fn has_run(workspace: &Workspace) -> bool {
    workspace.tab().run().is_some()
}

/// Whether the controls reach the game, as they do unless an attached one has gone.
fn is_in_reach(workspace: &Workspace) -> bool {
    workspace.tab().attachment().is_none_or(|attached| attached.is_connected())
}

fn is_paused(workspace: &Workspace) -> bool {
    match workspace.tab().mode() {
        Mode::Editing => false,
        Mode::Playing(run) => run.is_paused,
        Mode::Attached(attached) => attached.is_paused(),
    }
}

/// The loop starts at the cursor, or as near to it as the run's end allows.
fn toggle_loop(workspace: &Workspace, actions: &mut Actions) {
    let Some(run) = workspace.tab().run() else { return };
    let last = (run.timeline().cursor() + Timeline::TRAIL_TICKS).min(run.timeline().end());
    let range = Loop::between(last.saturating_sub(Timeline::TRAIL_TICKS), last);
    let looped = range.filter(|_| run.looped.is_none());
    actions.push(PlayAction::SetLoop(looped));
    if looped.is_some() {
        actions.push(PlayAction::Resume);
    }
}

fn play_from_cursor(workspace: &Workspace, actions: &mut Actions) {
    if workspace.tab().world().controlled().is_none() {
        return actions.complain("This scene has nothing that you steer, to start there");
    }
    actions.push(PlayAction::PlayFrom(workspace.cursor_or_middle()));
}

fn open_recording(workspace: &Workspace, actions: &mut Actions) {
    let usual = workspace.recordings_folder();
    let folder = usual.ancestors().find(|folder| folder.is_dir()).unwrap_or(&usual).to_owned();
    let request = FileRequest::open("Open a recording", &[Recording::EXTENSION], folder);
    actions.push(Action::AskForFile(request, FileUse::Replay));
}

fn save_recording(workspace: &Workspace, actions: &mut Actions) {
    if workspace.tab().file().origin() == Origin::Untitled {
        return actions.complain("A recording names its scene, so save the scene first");
    }
    actions.push(PlayAction::Pause);
    actions.show_dialog(SAVE_RECORDING);
}
