//! Writes conflicts as git does.

use diffy::{DiffOptions, Line};

/// One text from two: the lines that they share, and between git's markers those that differ.
pub(super) fn mark_differences(ours: &str, theirs: &str) -> String {
    if ours == theirs {
        return ours.to_owned();
    }
    let newline = if ours.contains("\r\n") { "\r\n" } else { "\n" };
    let patch = DiffOptions::new().set_context_len(0).create_patch(ours, theirs);
    let our_lines: Vec<_> = ours.split_inclusive('\n').collect();
    let (mut text, mut next) = (String::with_capacity(ours.len()), 0);
    let push_marker = |text: &mut String, marker: &str| {
        let lead = if text.is_empty() || text.ends_with('\n') { "" } else { newline };
        text.extend([lead, marker, newline]);
    };
    for hunk in patch.hunks() {
        // A patch counts lines from 1, and names the line before a range that is empty.
        let range = hunk.old_range();
        let start = range.start() - usize::from(!range.is_empty());
        text.extend(our_lines[next..start].iter().copied());
        next = start + range.len();
        push_marker(&mut text, "<<<<<<< ours");
        text.extend(our_lines[start..next].iter().copied());
        push_marker(&mut text, "=======");
        text.extend(hunk.lines().iter().filter_map(|line| match line {
            Line::Insert(line) | Line::Context(line) => Some(*line),
            Line::Delete(_) => None,
        }));
        push_marker(&mut text, ">>>>>>> theirs");
    }
    text.extend(our_lines[next..].iter().copied());
    text
}
