//! Settles the conflicts that git has left in a file. The settled text goes to the file, and from
//! there into the tabs as any outside change does, so unsaved edits stay.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use levelsmith_model::paths::file_name;
use levelsmith_model::writing;
use levelsmith_runtime::files;
use levelsmith_runtime::scene::{FileMerge, Marked, Side};
use levelsmith_runtime::syntax::CONFLICT_MARKER;

use super::asking::Conflicts;
use super::step::Next;
use super::{Action, FileAction, Outcome, Tab, Workspace};

/// Tells one version of a file from another. `None` if it is gone.
type Stamp = Option<(u64, SystemTime)>;

fn stamp(file: &Path) -> Stamp {
    file.metadata().and_then(|metadata| Ok((metadata.len(), metadata.modified()?))).ok()
}

/// The versions of files that have been asked about, so that Later holds.
#[derive(Default)]
pub struct Seen(HashMap<PathBuf, Stamp>);

impl Workspace {
    /// Asks about a file with markers that the tab in front shows or uses.
    pub(super) fn poll_markers(&mut self) {
        if !self.dialogs.is_empty() || self.tab().is_saving() {
            return;
        }
        let tab = self.tab();
        let of_file = tab.file().problems().into_iter().flat_map(|problems| problems.iter());
        let marked = of_file.chain(tab.problems()).filter(|it| it.message == CONFLICT_MARKER);
        let is_new = |file: &&PathBuf| self.seen_markers.0.get(*file) != Some(&stamp(file));
        if let Some(file) = marked.map(|problem| &problem.file).find(is_new).cloned() {
            self.ask_about_markers(&file, Vec::new());
            // Another file may be next.
            self.ctx.request_repaint();
        }
    }

    /// Whether `file` has markers. If so it asks about them, and the answer saves again.
    pub(super) fn settle_before_saving(&mut self, file: &Path, then: &[Action]) -> bool {
        self.ask_about_markers(file, vec![FileAction::Save { then: then.to_vec() }.into()])
    }

    /// Says whether there is anything to ask.
    pub(super) fn ask_about_markers(&mut self, file: &Path, then: Vec<Action>) -> bool {
        let version = stamp(file);
        self.seen_markers.0.insert(file.to_owned(), version);
        // What cannot be read has no markers to settle, and is among the tab's problems.
        let Ok(seen) = files::read_bytes(file) else { return false };
        let Some(marked) = Marked::parse(&seen) else { return false };
        let name = file_name(file);
        let merge = match FileMerge::of_marked(&marked, file, self.tab().level().registry()) {
            Ok(merge) => merge,
            Err(problems) => {
                let cause = &problems.first().message;
                self.complain(format!("Settle the conflicts in {name} in a text editor. One side has an error: {cause}"));
                return false;
            }
        };
        let labels = Marked::labels(&seen);
        let conflicts = merge.conflicts().to_vec();
        let watched = file.to_owned();
        let is_current = move || stamp(&watched) == version;
        let file = file.to_owned();
        let settle = move |choices: &[Side]| {
            vec![Next::WriteSettled { file, seen, text: merge.resolved(choices), then }.into()]
        };
        self.cancel_gesture();
        self.show_dialog(Conflicts::of_git(&name, labels, conflicts, is_current, settle));
        true
    }

    /// Replaces `seen` in `file` by `text`, which has no conflicts.
    pub(super) fn write_settled(
        &mut self,
        file: &Path,
        seen: &[u8],
        text: &str,
        then: Vec<Action>,
    ) -> Outcome {
        writing::replace(file, Some(seen), text.as_bytes())
            .map_err(|error| format!("The conflicts are still there: {error}"))?;
        self.take_settled(file, then);
        Ok(())
    }

    /// Brings `file` into the tabs, now that its conflicts are settled.
    fn take_settled(&mut self, file: &Path, then: Vec<Action>) {
        self.inform(format!("Settled {}. `git add` tells git so.", file_name(file)));
        self.tabs.iter_mut().for_each(Tab::reread_assets);
        // The scene in front may have been refused for the markers in a prefab of its own.
        let own = self.tab_of_file(file);
        let id = own.unwrap_or(self.tab().id());
        let Some(tab) = self.tab_with(id).filter(|tab| !tab.is_merging && !tab.is_saving()) else {
            return self.perform(then);
        };
        if own.is_some() {
            // The user has chosen this version, so it shows, with any errors among the problems.
            tab.accept_errors_once();
        }
        match tab.read_files_now() {
            Some(before) => self.merge_file_change(id, &before, then),
            None => self.perform(then),
        }
    }
}
