//! The parts of the workspace's own work that wait for an answer or for the disk.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use levelsmith_model::document::{Change, Transaction};
use levelsmith_model::recovery::{Abandoned, Draft};
use levelsmith_runtime::attach::Announcement;
use levelsmith_runtime::project::{FileChange, ProjectPath};
use levelsmith_runtime::replay::Recording;
use levelsmith_runtime::scene::Scene;

use super::opening::Loaded;
use super::outputs::{Exported, Make};
use super::playtesting::Showing;
use super::refactoring::Search;
use super::{Action, Outcome, TabId, Workspace};

/// The rest of some work that the workspace began. Only the workspace makes one.
#[derive(Clone, Debug, PartialEq)]
pub struct Step(Box<Next>);

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Next {
    /// Actions whose failure is their own, and not that of the dialog that they waited for.
    Follow(Vec<Action>),
    ShowLoaded {
        path: PathBuf,
        loaded: Parcel<Loaded>,
    },
    Settle {
        tab: TabId,
        then: Vec<Action>,
    },
    RemoveTab(TabId),
    QuitAfter(Vec<TabId>),
    SaveTab {
        tab: TabId,
        then: Vec<Action>,
    },
    SaveTo {
        path: PathBuf,
        then: Vec<Action>,
    },
    FollowSave {
        tab: TabId,
        then: Vec<Action>,
    },
    AcceptErrorsOnce,
    SettleFile {
        path: ProjectPath,
        change: FileChange,
        then: Vec<Action>,
    },
    GiveUp(TabId),
    TakeFound {
        found: Parcel<Search>,
        then: Vec<Action>,
    },
    ChangeProject(Transaction),
    Export {
        make: Parcel<Make>,
        file: PathBuf,
    },
    TakeExported(Parcel<Exported>),
    FinishMerge {
        tab: TabId,
        label: &'static str,
        scene: Scene,
    },
    WriteSettled {
        file: PathBuf,
        seen: Vec<u8>,
        text: String,
        then: Vec<Action>,
    },
    RestoreAll {
        drafts: Vec<Draft>,
        folders: Parcel<Vec<Abandoned>>,
    },
    Restore(Box<Draft>),
    RestoreTweaks {
        tab: TabId,
        tweaks: Change,
    },
    Discard(Parcel<Vec<Abandoned>>),
    GiveUpDesktopDialogs,
    GiveFileToDialog(PathBuf),
    Replay(Parcel<Recording>),
    Watch(Parcel<Showing>),
    Connect(Parcel<Announcement>),
    Launch {
        run: Vec<String>,
        permit: String,
    },
}

impl From<Next> for Action {
    fn from(next: Next) -> Self {
        Self::Resume(Step(Box::new(next)))
    }
}

impl Workspace {
    pub(super) fn resume(&mut self, Step(next): Step) -> Outcome {
        match *next {
            Next::Follow(actions) => self.perform(actions),
            Next::ShowLoaded { path, loaded } => self.show_loaded(&path, loaded.take()?),
            Next::Settle { tab, then } => self.settle(tab, then),
            Next::RemoveTab(tab) => self.remove_tab(tab),
            Next::QuitAfter(unsettled) => self.quit_after(&unsettled),
            Next::SaveTab { tab, then } => self.save_tab(tab, then),
            Next::SaveTo { path, then } => self.save_as(path, then),
            Next::FollowSave { tab, then } => self.follow_save(tab, then),
            Next::AcceptErrorsOnce => self.tab_mut().accept_errors_once(),
            Next::SettleFile { path, change, then } => self.settle_file(&path, change, then)?,
            Next::GiveUp(tab) => self.give_up(tab)?,
            Next::TakeFound { found, then } => self.take_found(found.take()?, then)?,
            Next::Export { make, file } => self.export(make.take()?, file, false)?,
            Next::TakeExported(exported) => self.take_exported(exported.take()?)?,
            Next::ChangeProject(transaction) => self.change_project(transaction)?,
            Next::FinishMerge { tab, label, scene } => self.finish_merge(tab, label, scene),
            Next::WriteSettled { file, seen, text, then } => {
                self.write_settled(&file, &seen, &text, then)?;
            }
            Next::RestoreAll { drafts, folders } => self.restore_all(drafts, folders)?,
            Next::Restore(draft) => self.restore(*draft),
            Next::RestoreTweaks { tab, tweaks } => self.restore_tweaks(tab, &tweaks),
            Next::Discard(folders) => self.journal.supersede(folders.take()?),
            Next::GiveUpDesktopDialogs => self.environment.has_native_dialogs = false,
            Next::GiveFileToDialog(path) => self.give_file_to_dialog(&path)?,
            Next::Replay(recording) => self.replay(recording.take()?)?,
            Next::Watch(showing) => self.show_bot(showing.take()?)?,
            Next::Launch { run, permit } => self.launch(&run, permit)?,
            Next::Connect(game) => self.connect(game.take()?),
        }
        Ok(())
    }
}

/// Carries a value that cannot be copied, compared or logged. Its clones share that value.
pub(super) struct Parcel<T>(Rc<RefCell<Option<T>>>);

impl<T> Parcel<T> {
    pub fn new(value: T) -> Self {
        Self(Rc::new(RefCell::new(Some(value))))
    }

    pub fn take(&self) -> Outcome<T> {
        self.0.take().ok_or_else(|| "That has been done already".into())
    }
}

impl<T> Clone for Parcel<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Parcel<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> std::fmt::Debug for Parcel<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(std::any::type_name::<T>())
    }
}
