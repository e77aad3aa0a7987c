//! Edits to RON text that follow the layout round them.

use std::ops::Range;

use super::parser::block_comment_length;
use super::{Node, Shape};

/// A file's habits, for the lines that an edit adds.
#[derive(Clone, Debug, PartialEq)]
pub struct Style {
    /// What ends a line.
    pub newline: &'static str,
    /// One level of indentation.
    pub indent: String,
}

impl Default for Style {
    fn default() -> Self {
        Self::of("")
    }
}

impl Style {
    /// The habits that `text` shows first.
    pub fn of(text: &str) -> Self {
        let crlf = text.split_once('\n').is_some_and(|(line, _)| line.ends_with('\r'));
        let indent = text.lines().find_map(|line| {
            let content = line.trim_start_matches([' ', '\t']);
            let is_code = content.starts_with(char::is_alphabetic);
            (is_code && content.len() < line.len()).then(|| &line[..line.len() - content.len()])
        });
        Self { newline: if crlf { "\r\n" } else { "\n" }, indent: indent.unwrap_or("    ").into() }
    }

    /// Fits `text`, indented by four spaces a level from the margin, to a line indented by `base`.
    pub fn fit(&self, text: &str, base: &str) -> String {
        let mut fitted = String::with_capacity(text.len());
        let mut lines = code_lines(text);
        fitted.push_str(lines.next().unwrap_or_default());
        for line in lines {
            if fitted.ends_with('\r') {
                fitted.pop();
            }
            let content = line.trim_start_matches("    ");
            fitted.push_str(self.newline);
            if !content.trim().is_empty() {
                fitted.push_str(base);
                fitted.push_str(&self.indent.repeat((line.len() - content.len()) / 4));
                fitted.push_str(content);
            }
        }
        fitted
    }

    /// The value at `node` in the form that [`fit`](Self::fit) takes.
    pub fn lift(&self, node: Node<'_>) -> String {
        let base = line_indent(node.source(), node.item_start());
        let lines = code_lines(node.text()).enumerate().map(|(index, line)| {
            let line = line.strip_suffix('\r').unwrap_or(line);
            let line = if index == 0 { line } else { line.strip_prefix(base).unwrap_or(line) };
            let content = line.trim_start_matches(&self.indent);
            "    ".repeat((line.len() - content.len()) / self.indent.len()) + content
        });
        lines.collect::<Vec<_>>().join("\n")
    }
}

/// Splits at line breaks outside strings, since indenting inside a string would change it.
fn code_lines(text: &str) -> impl Iterator<Item = &str> {
    fn strings(node: Node<'_>, spans: &mut Vec<Range<usize>>) {
        if matches!(node.shape(), Shape::Text | Shape::Other) && node.text().contains('\n') {
            spans.push(node.span());
        }
        node.items().for_each(|item| strings(item, spans));
    }
    let mut spans = Vec::new();
    if text.contains('\n')
        && let Ok(tree) = super::Tree::parse(text).or_else(|_| super::Tree::parse_entry(text))
    {
        strings(tree.root(), &mut spans);
    }
    let breaks = text.match_indices('\n').map(|(at, _)| at);
    let mut start = 0;
    breaks
        .filter(move |at| !spans.iter().any(|span| span.contains(at)))
        .chain([text.len()])
        .map(move |end| &text[std::mem::replace(&mut start, end + 1)..end])
}

/// The spaces and tabs that begin the line that `offset` is on.
pub(crate) fn line_indent(source: &str, offset: usize) -> &str {
    let line = &source[source[..offset].rfind('\n').map_or(0, |at| at + 1)..offset];
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

fn starts_its_line(source: &str, offset: usize) -> bool {
    source[..offset].trim_end_matches([' ', '\t']).ends_with('\n')
}

/// RON counts the two marks of writing direction as space.
fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200e}' | '\u{200f}')
}

/// What follows an item, or an opening bracket.
pub(crate) struct ItemEnd {
    pub comma: Option<usize>,
    /// Past the comma, and past the line break if only comments stand before it.
    pub end: usize,
    pub ends_line: bool,
}

pub(crate) fn item_end(source: &str, value_end: usize) -> ItemEnd {
    let skip = |mut rest: &'_ str, across_lines: bool| loop {
        rest = rest.trim_start_matches(|c: char| is_space(c) && (across_lines || c != '\n'));
        let comment = match rest.get(..2) {
            Some("//") => rest.find('\n').unwrap_or(rest.len()),
            Some("/*") => block_comment_length(rest).unwrap_or(rest.len()),
            _ => break source.len() - rest.len(),
        };
        rest = &rest[comment..];
    };
    let next = skip(&source[value_end..], true);
    let comma = source[next..].starts_with(',').then_some(next);
    let after = comma.map_or(value_end, |comma| comma + 1);
    let line_end = skip(&source[after..], false);
    let ends_line = source[line_end..].starts_with('\n');
    ItemEnd { comma, end: if ends_line { line_end + 1 } else { after }, ends_line }
}

/// Replaces a range of the source with new text.
#[derive(Clone, Debug)]
pub struct Splice {
    /// The bytes that go.
    pub range: Range<usize>,
    /// What takes their place.
    pub text: String,
}

impl Splice {
    /// Puts `text` in place of `range`.
    pub fn new(range: Range<usize>, text: impl Into<String>) -> Self {
        Self { range, text: text.into() }
    }

    /// `source` with `splices`, which must not overlap, made.
    pub fn apply(source: &str, mut splices: Vec<Self>) -> String {
        splices.sort_by_key(|splice| splice.range.start);
        let mut text = String::with_capacity(source.len());
        let mut at = 0;
        for splice in splices {
            text.push_str(&source[at..splice.range.start]);
            text.push_str(&splice.text);
            at = splice.range.end;
        }
        text + &source[at..]
    }

    /// Gives `old` the meaning of `new`, leaving the parts that have it already.
    pub fn overwrite(old: Node<'_>, new: Node<'_>, style: &Style) -> Vec<Self> {
        if old.same_meaning(new) {
            return Vec::new();
        }
        let both_present = !old.is_none() && !new.is_none();
        let (old, new) =
            if both_present { (old.inside_some(), new.inside_some()) } else { (old, new) };
        let same_outline = old.has_brackets()
            && (old.shape(), old.name()) == (new.shape(), new.name())
            && old.items().map(Node::key).eq(new.items().map(Node::key));
        if same_outline {
            let pairs = old.items().zip(new.items());
            return pairs.flat_map(|(old, new)| Self::overwrite(old, new, style)).collect();
        }
        let base = line_indent(old.source(), old.item_start());
        let whole = || vec![Self::new(old.span(), style.fit(new.text(), base))];
        Self::one_item_more_or_less(old, new, style).unwrap_or_else(whole)
    }

    /// Keeps the lines and comments of a long value that only gains a last item, or loses one.
    fn one_item_more_or_less(old: Node<'_>, new: Node<'_>, style: &Style) -> Option<Vec<Self>> {
        let is_alike = old.has_brackets() && (old.shape(), old.name()) == (new.shape(), new.name());
        if !is_alike || !old.text().contains('\n') {
            return None;
        }
        let olds: Vec<_> = old.items().collect();
        let news: Vec<_> = new.items().collect();
        let is_same = |(a, b): (&Node<'_>, &Node<'_>)| a.key() == b.key() && a.same_meaning(*b);
        let shared = olds.iter().zip(&news).take_while(|pair| is_same(*pair)).count();
        match (&olds[shared..], &news[shared..]) {
            ([], [added]) if added.key().is_none() => {
                Some(Self::append(old, &Style::default().lift(*added), style))
            }
            ([gone, rest @ ..], kept) if !news.is_empty() && rest.len() == kept.len() => {
                rest.iter().zip(kept).all(is_same).then(|| vec![Self::remove(old, *gone)])
            }
            _ => None,
        }
    }

    /// Adds `item` (with its key, if the container has keys) as the last item of `container`.
    pub fn append(container: Node<'_>, item: &str, style: &Style) -> Vec<Self> {
        let source = container.source();
        let newline = style.newline;
        let Some(last) = container.items().last() else {
            let inside = container.inside();
            let outer = line_indent(source, inside);
            let inner = format!("{outer}{}", style.indent);
            let line = style.fit(item, &inner);
            let open = item_end(source, inside);
            return vec![if open.ends_line {
                Self::new(open.end..open.end, format!("{inner}{line},{newline}"))
            } else if container.shape() == Shape::Map || item.contains('\n') {
                Self::new(inside..inside, format!("{newline}{inner}{line},{newline}{outer}"))
            } else {
                Self::new(inside..inside, item)
            }];
        };
        let value_end = last.span().end;
        let indent = line_indent(source, last.item_start());
        let line = style.fit(item, indent);
        let after = item_end(source, value_end);
        if !(after.ends_line && starts_its_line(source, last.item_start())) {
            return vec![Self::new(value_end..value_end, format!(", {line}"))];
        }
        let comma = Self::new(value_end..value_end, if after.comma.is_some() { "" } else { "," });
        vec![comma, Self::new(after.end..after.end, format!("{indent}{line},{newline}"))]
    }

    /// Takes `item` out of `container`, with its line if it has one to itself.
    pub fn remove(container: Node<'_>, item: Node<'_>) -> Self {
        let source = container.source();
        let start = item.item_start();
        let after = item_end(source, item.span().end);
        if after.ends_line && starts_its_line(source, start) {
            return Self::new(start - line_indent(source, start).len()..after.end, "");
        }
        let before = source[..start].trim_end_matches([' ', '\t']);
        if after.comma.is_none() {
            return Self::new(
                before.strip_suffix(',').map_or(start, str::len)..item.span().end,
                "",
            );
        }
        let rest = &source[item.span().end..];
        match rest.trim_start().strip_prefix(',') {
            Some(rest) if after.ends_line => Self::new(before.len()..source.len() - rest.len(), ""),
            Some(rest) => Self::new(start..source.len() - rest.trim_start_matches(' ').len(), ""),
            None => Self::new(start..after.end, ""),
        }
    }
}
