//! The base of a merge whose branches have several nearest ancestors, as when each has merged the
//! other. Under the set-up of release 0.1, git passes an older version in its place, and what was
//! taken back since would return.

use std::ffi::OsStr;
use std::path::Path;

use levelsmith_runtime::scene::{MarkerStyle, Markers};
use levelsmith_runtime::schema::Registry;

use super::{git, texts};
use crate::cli::output::Outcome;

/// The ancestors' versions of the file `name`, merged. `None` unless `sides` are the versions of
/// two branches that have several.
pub fn merged(sides: [&Path; 2], name: &Path, registry: &Registry) -> Outcome<Option<Vec<u8>>> {
    let Some(theirs) = their_commit() else { return Ok(None) };
    let heads = ["HEAD".to_owned(), theirs];
    if nearest(&heads).len() < 2 {
        return Ok(None);
    }
    // A side may have renamed the file.
    let mut paths = vec![name.to_string_lossy().into_owned()];
    for (head, side) in heads.iter().zip(sides) {
        let found = paths_in(head, side)?;
        if found.is_empty() {
            return Ok(None);
        }
        paths.extend(found);
    }
    History { name, paths, registry }.base_of(&heads, 1).map(Some)
}

/// `git merge` names it in a variable, and a rebase of merges in `MERGE_HEAD`.
fn their_commit() -> Option<String> {
    let named = |(key, _): (std::ffi::OsString, _)| {
        Some(key.to_str()?.strip_prefix("GITHEAD_")?.to_owned())
    };
    let in_variable = std::env::vars_os().find_map(named);
    in_variable.or_else(|| git::find(&["rev-parse", "--quiet", "--verify", "MERGE_HEAD"]))
}

/// The nearest ancestors of the first commit and any of the others, the oldest first.
fn nearest(commits: &[String]) -> Vec<String> {
    let arguments = ["merge-base", "--all"].into_iter().chain(commits.iter().map(String::as_str));
    let found = git::find(&arguments.collect::<Vec<_>>()).unwrap_or_default();
    found.lines().rev().map(str::to_owned).collect()
}

/// Where `commit` has the contents of `file`.
fn paths_in(commit: &str, file: &Path) -> Outcome<Vec<String>> {
    let hash = ["hash-object", "--no-filters", "--"].map(OsStr::new);
    let id = git::run(&[&hash[..], &[file.as_os_str()]].concat())?;
    let listing = git::run(&["ls-tree", "-r", "-z", "--full-tree", commit])?;
    let entries = listing.split('\0').filter_map(|entry| entry.split_once('\t'));
    Ok(entries.filter(|(about, _)| about.ends_with(&id)).map(|(_, path)| path.to_owned()).collect())
}

struct History<'a> {
    name: &'a Path,
    paths: Vec<String>,
    registry: &'a Registry,
}

impl History<'_> {
    /// Empty if `commit` lacks the file.
    fn version(&self, commit: &str) -> Outcome<Vec<u8>> {
        let find =
            |path| git::find(&["rev-parse", "--quiet", "--verify", &format!("{commit}:{path}")]);
        self.paths
            .iter()
            .find_map(find)
            .map_or(Ok(Vec::new()), |id| git::bytes(&["cat-file", "blob", &id]))
    }

    /// Merges the ancestors one after the other, as git does, with longer markers at each `depth`.
    fn base_of(&self, commits: &[String], depth: usize) -> Outcome<Vec<u8>> {
        let ancestors = nearest(commits);
        let Some(first) = ancestors.first() else { return Ok(Vec::new()) };
        let mut markers = Markers::default();
        markers.size += 2 * depth;
        let mut text = self.version(first)?;
        for (index, next) in ancestors.iter().enumerate().skip(1) {
            let base = self
                .base_of(&[&ancestors[index..=index], &ancestors[..index]].concat(), depth + 1)?;
            let versions = [&base[..], &text, &self.version(next)?];
            text = texts::merge(versions, self.name, MarkerStyle::Merge, self.registry)
                .text
                .write(&markers);
        }
        Ok(text)
    }
}
