//! What all of our files start with: a name for their kind, and a format version.

use std::path::Path;

use super::{Reader, StructInfo};
use crate::problem::{Flaw, Locator, Problem, Problems};
use crate::syntax::{Node, Number, Shape, Tree};
use crate::value::Fields;

/// The version of the file formats that this release writes.
pub const FORMAT_VERSION: u32 = 1;

/// Checks that `root` is one of `kinds`, in a version that this release reads.
pub(crate) fn read_header(root: Node<'_>, kinds: &[&str]) -> Result<(), Flaw> {
    let is_struct = root.shape() == Shape::Parens && root.items().all(|item| item.key().is_some());
    let named = |kind: &&str| kind.eq_ignore_ascii_case(root.name());
    if !is_struct || !(root.name().is_empty() || kinds.iter().any(named)) {
        let message = format!("expected `{}(version: 1, …)`, found `{}`", kinds[0], root.excerpt());
        return Err(Flaw::error(root.start(), message));
    }
    let mut seen = foldhash::HashSet::default();
    if let Some(item) = root.items().find(|item| !seen.insert(item.key())) {
        let message = format!("`{}` is given twice", item.key().unwrap_or_default());
        return Err(Flaw::error(item.item_start(), message));
    }
    read_version(root)
}

/// Checks that this release reads the version of the file at `root`.
pub(crate) fn read_version(root: Node<'_>) -> Result<(), Flaw> {
    let Some(version) = root.get("version") else { return Ok(()) };
    let message = match version.number().and_then(Number::whole) {
        Some(number) if number > FORMAT_VERSION.into() => format!(
            "format version {number} is newer than this Levelsmith reads ({FORMAT_VERSION}): update it"
        ),
        Some(1..) => return Ok(()),
        _ => format!("`version` must be a whole number from 1, not `{}`", version.excerpt()),
    };
    Err(Flaw::error(version.start(), message))
}

/// Reads a file that is one struct, described by `info`. `check` may find more flaws in it.
///
/// # Errors
/// It is not such a file, or has a bad value. Otherwise its warnings come with its fields.
pub fn read_file_struct(
    text: &str,
    file: &Path,
    info: &StructInfo,
    check: impl FnOnce(Node<'_>, &mut Reader),
) -> Result<(Fields, Vec<Problem>), Problems> {
    let mut locator = Locator::new(file, text);
    let tree = Tree::parse_outline(text, usize::MAX);
    let tree = tree.map_err(|errors| Locator::new(file, text).problems(errors))?;
    read_header(tree.root(), &[&info.name]).map_err(|flaw| locator.problem(flaw))?;
    if let Some(text) = super::migrate::upgraded(tree.root()) {
        return read_file_struct(&text, file, info, check);
    }
    let mut reader = Reader::default();
    let fields = reader.fields(tree.root(), info).unwrap_or_default();
    check(tree.root(), &mut reader);
    reader.typos(&tree, 0);
    reader.flaws.sort_by_key(|flaw| flaw.offset);
    let problems = reader.flaws.into_iter().map(|flaw| locator.problem(flaw)).collect();
    Ok((fields, Problems::refuse_errors(problems)?))
}
