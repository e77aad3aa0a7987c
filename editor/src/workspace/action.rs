//! What panels, tools, dialogs and commands ask the workspace to do, as data.

use std::path::PathBuf;

use levelsmith_model::document::Transaction;
use levelsmith_model::output::Output;
use levelsmith_model::painting::{Area, Ink};
use levelsmith_model::playtesting::{Setup, TargetTest};
use levelsmith_model::recovery::TilesetDraft;
use levelsmith_model::tuning::TweakSet;
use levelsmith_model::uses::Named;
use levelsmith_runtime::Vec2;
use levelsmith_runtime::playtest::HeatLayer;
use levelsmith_runtime::replay::{Expectation, Probe};
use levelsmith_runtime::scene::{Address, EditError, FieldPath};
use levelsmith_runtime::schema::{
    AssetId, AssetKind, EntityId, PrefabName, TextureName, TilesetName,
};

use super::{Call, Dock, FileRequest, FileUse, Framing, Question, Report, Step, TabId};
use crate::play::Loop;

/// One thing for the workspace to do. Unless it names a tab, it means the one in front.
///
/// A list of actions is carried out in order, and ends at the first that fails. An action that may
/// have to wait for the user or the disk has a list `then`, which follows once it has succeeded.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Action {
    /// Edits the scene. During play that is a tweak.
    Edit(Transaction),
    /// Edits the scene that Save writes, also during play, as an undo step of its own.
    Keep(Transaction),
    /// Selects these entities and no others.
    Select(Vec<EntityId>),
    /// Takes back the drag that is under way, or else the last step.
    Undo,
    /// Makes the step that was taken back last.
    Redo,
    /// Undoes or redoes until this many steps are done.
    GoToStep(usize),
    /// Runs a registered command, if it is enabled.
    Run(Call),
    /// Takes up a registered tool.
    TakeTool(Call),
    /// Takes up the tool that places this prefab.
    Place(PrefabName),
    /// Opens a registered dialog.
    ShowDialog(Call),
    /// Asks a question, and carries out the actions of the answer.
    Ask(Question),
    /// Asks for a path, and uses it.
    AskForFile(FileRequest, FileUse),
    /// Shows a list of warnings.
    Report(Report),
    /// Shows a message in the status line.
    Inform(String),
    /// Fails with this message.
    Complain(String),
    /// Puts text on the clipboard.
    CopyText(String),
    /// Pastes what the clipboard holds, once the desktop has handed it over.
    RequestPaste,
    /// Opens, saves or closes.
    File(FileAction),
    /// Searches or changes all the files of the project.
    Project(ProjectAction),
    /// Changes what the window shows.
    View(ViewAction),
    /// Changes what the tile tools work on, and with.
    Tiles(TileAction),
    /// Controls the running game.
    Play(PlayAction),
    /// Changes pins, plots and sets of tweaks.
    Tuning(TuningAction),
    /// Has bots play the scene.
    Playtest(PlaytestAction),
    /// Goes on with work that the workspace began.
    Resume(Step),
}

/// Opening, saving and closing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum FileAction {
    /// Opens an untitled scene, in the project of the one in front.
    NewScene,
    /// Opens a scene or a project, or imports a map.
    Open {
        /// Its file or folder.
        path: PathBuf,
        /// What follows once the scene shows.
        then: Vec<Action>,
    },
    /// Opens the sample project.
    OpenSample,
    /// Opens a prefab in a tab of its own.
    OpenPrefab(PrefabName),
    /// Saves the scene, and asks where if it has no file.
    Save {
        /// What follows the save. No edit comes between the two.
        then: Vec<Action>,
    },
    /// Asks for a file, and saves the scene there.
    SaveAs {
        /// What follows the save.
        then: Vec<Action>,
    },
    /// Brings a tab to the front.
    ShowTab(TabId),
    /// Closes a tab, after a question if that would lose work.
    CloseTab(TabId),
    /// Closes the window, after a question for all that it would lose.
    Quit,
    /// Offers the work that a crash has left.
    Recover,
    /// Gives an untitled scene a folder for new assets, from which Save as takes them along.
    ProvideFolder,
    /// Copies an image or a sound into the project.
    AddAsset(PathBuf),
    /// Reads an asset again, without waiting for the file watcher.
    RereadAsset(AssetKind, String),
    /// Writes a text file. A copy is kept of one that it replaces.
    Write {
        /// The file.
        path: PathBuf,
        /// Its contents.
        text: String,
        /// What to say afterwards, in place of the file's name.
        note: Option<String>,
    },
    /// Writes exported files.
    Export {
        /// The files.
        output: Output,
        /// The one that the user has chosen.
        file: PathBuf,
        /// Whether files that Levelsmith did not write are replaced without a question.
        may_replace: bool,
    },
}

/// Work on all the files of a project. A change is one undo step, and is unsaved until Save.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ProjectAction {
    /// Gives an asset or an entity this name in every file.
    Rename(Named, String),
    /// Lists where an asset or an entity is used.
    FindUses(Named),
    /// Lists what deleting an asset would break, and asks.
    Delete(AssetId),
    /// Adds a copy of an asset under this name.
    Duplicate(AssetId, String),
    /// Has every use of an asset name this one instead.
    Replace(AssetId, String),
}

/// The camera, the switches and the docks.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ViewAction {
    /// Moves the camera to show the scene or the selection.
    Frame(Framing),
    /// Zooms in by this many steps, or out.
    Zoom(i32),
    /// Shows or hides the grid.
    ShowGrid(bool),
    /// Turns snapping on or off.
    Snap(bool),
    /// Sets the side of a grid cell.
    SetCellSize(u32),
    /// Shows or hides the guides of all entities.
    ShowOverlay(bool),
    /// Shows or hides the trails of a paused run.
    ShowTrails(bool),
    /// Chooses the light theme, or the dark one.
    UseLightTheme(bool),
    /// Brings the panel with this title to the front of its dock.
    ShowPanel(&'static str),
    /// Closes the dock under the viewport, or the one that covers it.
    CloseDock(Dock),
    /// Hides the built-in assets in the panels, or shows them.
    HideBuiltIn(bool),
    /// Has the wheel and a trackpad pan, and zoom only with Ctrl.
    ScrollPans(bool),
    /// Gives the command with this id another key, or none.
    Rebind(&'static str, Option<egui::KeyboardShortcut>),
    /// Gives every command its own keys again.
    ResetKeys,
    /// Puts a texture into the Sheet panel.
    ShowSheet(TextureName),
    /// Remembers a dock's width or height, in points.
    ResizeDock(Dock, u32),
}

/// What the tile tools work on, and with.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum TileAction {
    /// Chooses the layer that gets new entities and tiles; with none, the base layer.
    ActivateLayer(Option<EntityId>),
    /// Puts a tileset into the palette, with nothing of it chosen.
    ShowTileset(TilesetName),
    /// Chooses what to paint with.
    UseInk(Ink),
    /// Marks the cells of the palette that the ink came from.
    MarkSwatch(Option<Area>),
    /// Paints the chosen tiles at random, or as they lie.
    PaintAtRandom(bool),
    /// Stacks tiles on those that are there, or replaces them.
    Stack(bool),
    /// Sets the side of the brush and the eraser, in cells.
    SetBrushSize(i32),
    /// Selects cells.
    SelectArea(Option<Area>),
    /// Selects every cell that holds this tile of a tileset.
    SelectAlike(Option<(TilesetName, u32)>),
    /// Sets the percentage of the cells that the tile tools paint.
    SetDensity(u32),
    /// Sets the percentage of the cells that get an instance when a prefab is scattered.
    SetPrefabDensity(u32),
    /// Has the scene's tilesets write down how their tiles are numbered.
    LearnColumns,
    /// Keeps unsaved work on a tileset with the tab's, so that it outlives a crash.
    KeepDraft(Option<Box<TilesetDraft>>),
}

/// The game that runs in a tab, or that the tab is attached to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum PlayAction {
    /// Starts the game, or plays on.
    Play,
    /// Plays in the viewport, though the project names a command that runs its game.
    PlayInside,
    /// Stops, and ends a game that the editor has started.
    EndGame,
    /// Starts the game, with what the user steers moved to this point.
    PlayFrom(Vec2),
    /// Pauses.
    Pause,
    /// Plays on, and leaves the tool in hand.
    Resume,
    /// Pauses on the next tick.
    Step,
    /// Ends the run or detaches, and offers the tweaks.
    Stop {
        /// What follows once the tweaks are kept or dropped.
        then: Vec<Action>,
    },
    /// Pauses on this tick, or on the last if the run is shorter.
    Seek(u64),
    /// Sets the ticks that a replay goes round in.
    SetLoop(Option<Loop>),
    /// Sets how many seconds of the game pass in one.
    SetSpeed(f64),
    /// Plays on by hand, in place of what was recorded.
    TakeOver,
    /// Holds the game's aim and fire while the mouse is elsewhere, or lets go.
    Latch(bool),
    /// Chooses whether an edit to a paused run acts from the start.
    EditFromStart(bool),
    /// Chooses whether a bot takes over where a change makes the run go another way.
    React(bool),
    /// Plays the inputs of the run that was stopped last.
    ReplayLast,
    /// Plays the recording in this file, in the scene that it names.
    ReplayFile(PathBuf),
    /// Sets what a test of the run expects.
    Expect(Vec<Expectation>),
    /// Attaches to the running game that has this process id.
    Attach(u32),
    /// Moves to the scene that the attached game has gone on to.
    FollowGame,
    /// Has the attached game pause when one of these fields changes.
    Watch(Vec<FieldPath>),
}

/// Pins, plots, tweaks and their sets. A set goes by its place among the named ones.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum TuningAction {
    /// Pins a field to the Tuning panel, or unpins it.
    Pin(Address, bool),
    /// Plots a number, or stops that.
    Plot(Probe, bool),
    /// Plays with these tweaks in place of the run's own.
    UseSet(TweakSet),
    /// Plays with the next set.
    UseNextSet,
    /// Makes a set of the run's tweaks.
    AddSet,
    /// Gives a set another name.
    RenameSet(usize, String),
    /// Gives a set the run's tweaks.
    UpdateSet(usize),
    /// Deletes a set.
    DeleteSet(usize),
    /// Takes back the tweak of this field, component or entity.
    DropTweak(String),
    /// Keeps targets for `levelsmith test`, in place of any with that name.
    PutTest(TargetTest),
    /// Deletes the test with this name.
    DeleteTest(String),
}

/// Playtests by bots, and what they show on the level.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum PlaytestAction {
    /// Chooses who plays, how often and from where.
    SetUp(Setup),
    /// Starts a playtest of the scene in front. It starts again after each edit.
    Start,
    /// Reports on the user's own run in place of bots.
    ReportOnRun,
    /// Stops the playtest, and keeps what it has found.
    Cancel,
    /// Stops it, and forgets that.
    Clear,
    /// Shows or hides a heat map.
    ShowHeat(HeatLayer, bool),
    /// Puts a new bot's run on the timeline.
    Watch,
    /// Puts the playtest's run with this seed on the timeline, paused on this tick.
    GoToRun(u64, u64),
    /// Shows this place in the scene with this name.
    GoToPlace(String, Vec2),
}

impl FileAction {
    /// Opens `path`, with nothing to follow.
    pub fn open(path: impl Into<PathBuf>) -> Self {
        Self::Open { path: path.into(), then: Vec::new() }
    }
}

macro_rules! into_action {
    ($($variant:ident($part:ty)),*) => {$(
        impl From<$part> for Action {
            fn from(part: $part) -> Self {
                Self::$variant(part)
            }
        }
    )*};
}

into_action!(
    Ask(Question),
    File(FileAction),
    Project(ProjectAction),
    View(ViewAction),
    Tiles(TileAction),
    Play(PlayAction),
    Tuning(TuningAction),
    Playtest(PlaytestAction)
);

/// The actions that a panel, a tool, a dialog or a command asks for. They are carried out once it
/// has returned.
#[derive(Debug, Default)]
pub struct Actions(Vec<Action>);

impl Actions {
    /// Adds any action.
    pub fn push(&mut self, action: impl Into<Action>) {
        self.0.push(action.into());
    }

    /// Adds [`Action::Edit`].
    pub fn edit(&mut self, transaction: Transaction) {
        self.push(Action::Edit(transaction));
    }

    /// Adds the edit, or else a complaint.
    pub fn try_edit(&mut self, transaction: Result<Transaction, EditError>) {
        match transaction {
            Ok(transaction) => self.edit(transaction),
            Err(error) => self.complain(error),
        }
    }

    /// Adds [`Action::Select`].
    pub fn select(&mut self, ids: impl IntoIterator<Item = EntityId>) {
        self.push(Action::Select(ids.into_iter().collect()));
    }

    /// Adds [`Action::Run`].
    pub fn run(&mut self, command: impl Into<Call>) {
        self.push(Action::Run(command.into()));
    }

    /// Adds [`Action::TakeTool`].
    pub fn take_tool(&mut self, tool: impl Into<Call>) {
        self.push(Action::TakeTool(tool.into()));
    }

    /// Adds [`Action::ShowDialog`].
    pub fn show_dialog(&mut self, dialog: impl Into<Call>) {
        self.push(Action::ShowDialog(dialog.into()));
    }

    /// Adds [`Action::Inform`].
    pub fn inform(&mut self, text: impl ToString) {
        self.push(Action::Inform(text.to_string()));
    }

    /// Adds [`Action::Complain`], so the actions after it are skipped.
    pub fn complain(&mut self, text: impl ToString) {
        self.push(Action::Complain(text.to_string()));
    }
}

impl Extend<Action> for Actions {
    fn extend<I: IntoIterator<Item = Action>>(&mut self, actions: I) {
        self.0.extend(actions);
    }
}

impl IntoIterator for Actions {
    type Item = Action;
    type IntoIter = std::vec::IntoIter<Action>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}
