//! Merges three versions of a file: field by field if they are RON, and otherwise by lines.

use std::path::{Path, PathBuf};

use levelsmith_runtime::scene::{FileMerge, Marked, MarkerStyle, Side};
use levelsmith_runtime::schema::Registry;
use levelsmith_runtime::{Problem, Problems, files};

pub struct Merged {
    pub text: Marked,
    /// `None` for a merge by lines.
    pub by_fields: Option<FileMerge>,
    pub by_lines_because: Option<Problem>,
}

/// Merges `[base, ours, theirs]` of the file `name`.
pub fn merge(versions: [&[u8]; 3], name: &Path, style: MarkerStyle, registry: &Registry) -> Merged {
    let [base, ours, theirs] = versions;
    let by_fields = |base: &[u8]| by_fields([base, ours, theirs], name, registry);
    let merged = |merge: FileMerge| Merged {
        text: merge.marked(style),
        by_fields: Some(merge),
        by_lines_because: None,
    };
    let problems = match by_fields(base) {
        Ok(merge) => return merged(merge),
        Err(problems) => problems,
    };
    // Ancestors that conflict leave markers in the base. They do not matter if either gives one result.
    if let Some(ancestors) = Marked::parse(base)
        && let [Ok(one), Ok(other)] =
            [Side::Ours, Side::Theirs].map(|it| by_fields(&ancestors.side(it)))
        && one.conflicts() == other.conflicts()
        && one.resolved(&[]) == other.resolved(&[])
    {
        return merged(one);
    }
    let cause = match base {
        [] => Problem::in_file(name, "both sides made this file"),
        _ => problems.first().clone(),
    };
    Merged { text: Marked::by_lines(versions), by_fields: None, by_lines_because: Some(cause) }
}

fn by_fields(
    versions: [&[u8]; 3],
    name: &Path,
    registry: &Registry,
) -> Result<FileMerge, Problems> {
    let labels = ["base", "ours", "theirs"]
        .map(|side| PathBuf::from(format!("{} ({side})", name.display())));
    let [base, ours, theirs] =
        [0, 1, 2].map(|it| files::decode_text(versions[it].to_vec(), &labels[it]));
    let texts = [base?, ours?, theirs?];
    FileMerge::new([0, 1, 2].map(|it| (labels[it].as_path(), texts[it].as_str())), registry)
}
