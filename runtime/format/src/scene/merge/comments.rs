//! Merges the space and the comments between values. They never conflict: both sides' stay.

use std::ops::Range;

use super::values::Versions;
use crate::syntax::{Node, attribute_length, block_comment_length};

/// Where the comments are in `text`, which holds no value. A file's attributes count as comments.
fn spans(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at + text[at..].find(['/', '#'])?;
        let rest = &text[start..];
        let length = match rest.as_bytes() {
            [b'/', b'*', ..] => block_comment_length(rest)?,
            [b'#', ..] => attribute_length(rest)?,
            _ => rest.lines().next()?.trim_end().len(),
        };
        at = start + length;
        Some(start..at)
    })
}

pub(super) fn list(text: &str) -> Vec<&str> {
    spans(text).map(|span| &text[span]).collect()
}

/// The comments inside a value.
pub(super) fn within<'a>(node: Node<'a>) -> Vec<&'a str> {
    if !node.has_brackets() {
        return Vec::new();
    }
    let source = node.source();
    let mut at = node.start();
    let mut found = Vec::new();
    for item in node.items() {
        found.extend(list(&source[at..item.item_start()]));
        found.extend(within(item));
        at = item.span().end;
    }
    found.extend(list(&source[at..node.span().end]));
    found
}

pub(super) fn merge(versions: Versions<&str>) -> String {
    if let Some(text) = versions.agreed(|a, b| a == b) {
        return text.to_owned();
    }
    if let Some(text) = versions.agreed(|a, b| list(a) == list(b)) {
        return text.to_owned();
    }
    let base = list(versions.base.unwrap_or_default());
    let theirs = list(versions.theirs);
    let mut text = versions.ours.to_owned();
    let ours = list(versions.ours);
    for span in spans(versions.ours).collect::<Vec<_>>().into_iter().rev() {
        let comment = &versions.ours[span.clone()];
        if base.contains(&comment) && !theirs.contains(&comment) {
            remove(&mut text, span);
        }
    }
    let newline = if versions.theirs.contains("\r\n") { "\r\n" } else { "\n" };
    for added in theirs.iter().filter(|added| !base.contains(added) && !ours.contains(added)) {
        append(&mut text, added, newline);
    }
    text
}

/// Takes a comment out, with its line if it has one to itself.
fn remove(text: &mut String, span: Range<usize>) {
    let before = text[..span.start].trim_end_matches([' ', '\t']);
    let after = text[span.end..].trim_start_matches([' ', '\t', '\r']);
    let range = match after.strip_prefix('\n') {
        Some(rest) if before.ends_with('\n') || !rest.is_empty() => {
            before.len()..text.len() - rest.len()
        }
        _ => before.len()..span.end,
    };
    text.replace_range(range, "");
}

fn append(text: &mut String, comment: &str, newline: &str) {
    let line = text.trim_end_matches(['\r', '\n']);
    let last_line = text.rsplit('\n').next().unwrap_or_default();
    let ends_in_line_comment = list(text).last().is_some_and(|c| last_line.contains(c));
    *text = if line.len() < text.len() && !comment.contains('\n') && !line.contains('\n') {
        format!("{line} {comment}{}", &text[line.len()..])
    } else if ends_in_line_comment {
        format!("{text}{newline}{comment}{newline}")
    } else {
        let indent = if last_line.trim().is_empty() { last_line } else { "" };
        format!("{text}{comment}{newline}{indent}")
    };
}
