//! Settles the conflicts that git has left in a file. The settled text goes to the file, and from
//! there into the tabs as any outside change does, so unsaved edits stay.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use levelsmith_model::paths::file_name;
use levelsmith_model::{git, writing};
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
        // The scene's own problems only quote those of its tilesets.
        let is_quoted = tab.problems().iter().any(|it| it.message.ends_with(CONFLICT_MARKER));
        let tilesets = if is_quoted { tab.tilesets_of_layers() } else { Default::default() };
        let of_tilesets: Vec<_> =
            tilesets.iter().filter_map(|name| tab.level().project.tileset(name).err()).collect();
        let all = of_file.chain(tab.problems()).chain(of_tilesets.iter().flat_map(|it| it.iter()));
        let marked = all.filter(|it| it.message == CONFLICT_MARKER);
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
        let catalog = self.tab().level().registry();
        let resumed = git::unmerged_versions(file).and_then(|versions| {
            FileMerge::resumed(&marked, versions.each_ref().map(String::as_str), file, catalog)
        });
        let merge = match resumed.map_or_else(|| FileMerge::of_marked(&marked, file, catalog), Ok) {
            Ok(merge) => merge,
            Err(problems) => {
                let cause = &problems.first().message;
                self.complain(format!("Settle the conflicts in {name} in a text editor. One side has an error: {cause}"));
                return false;
            }
        };
        let labels = Marked::labels(&seen);
        let conflicts = merge.conflicts().to_vec();
        let has_base = merge.has_base();
        let watched = file.to_owned();
        let is_current = move || stamp(&watched) == version;
        let file = file.to_owned();
        let settle = move |choices: &[Side]| {
            vec![Next::WriteSettled { file, seen, text: merge.resolved(choices), then }.into()]
        };
        self.cancel_gesture();
        let dialog = Conflicts::of_git(&name, labels, conflicts, is_current, settle);
        self.show_dialog(if has_base { dialog } else { dialog.without_base(&name) });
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
