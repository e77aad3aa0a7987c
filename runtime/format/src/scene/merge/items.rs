//! Cuts brackets into items, each with the comments that belong to it.

use crate::syntax::{Node, item_end};

/// The text of one item. Joined, the fields are that text.
#[derive(Clone, Copy)]
pub(super) struct Item<'a> {
    /// Space and comments before it.
    pub lead: &'a str,
    /// The key with its colon.
    pub key: &'a str,
    pub value: Node<'a>,
    /// Between the value and its comma.
    pub gap: &'a str,
    pub has_comma: bool,
    /// The rest of the line, if no other item is on it.
    pub trail: &'a str,
}

impl<'a> Item<'a> {
    /// The item of `value` that starts at `start`, and where it ends.
    fn cut(value: Node<'a>, start: usize) -> (Self, usize) {
        let source = value.source();
        let value_end = value.span().end;
        let after = item_end(source, value_end);
        let item = Self {
            lead: &source[start..value.item_start()],
            key: &source[value.item_start()..value.start()],
            value,
            gap: &source[value_end..after.comma.unwrap_or(value_end)],
            has_comma: after.comma.is_some(),
            trail: &source[after.comma.map_or(value_end, |comma| comma + 1)..after.end],
        };
        (item, after.end)
    }

    /// The item that is all of its source.
    pub fn alone(value: Node<'a>) -> Self {
        let (item, end) = Self::cut(value, 0);
        Self { trail: &value.source()[end - item.trail.len()..], ..item }
    }

    pub fn comments(&self) -> Vec<&'a str> {
        let inside = super::comments::within(self.value);
        let around = [self.lead, self.gap, self.trail].into_iter();
        around.flat_map(super::comments::list).chain(inside).collect()
    }

    pub fn written(&self) -> Written {
        self.written_with(self.value.text())
    }

    pub fn written_with(&self, value: &str) -> Written {
        Written {
            before_comma: [self.lead, self.key, value, self.gap].concat(),
            has_comma: self.has_comma,
            trail: self.trail.to_owned(),
        }
    }
}

/// A merged item, which may yet need a comma.
pub(super) struct Written {
    pub before_comma: String,
    pub has_comma: bool,
    pub trail: String,
}

impl Written {
    pub fn text(&self, needs_comma: bool) -> String {
        let comma = if self.has_comma || needs_comma { "," } else { "" };
        [&self.before_comma, comma, &self.trail].concat()
    }
}

/// The text of a value with brackets.
pub(super) struct Container<'a> {
    /// Up to the opening bracket, and with it.
    pub open: &'a str,
    /// The rest of that line, if no item is on it.
    pub head: &'a str,
    pub items: Vec<Item<'a>>,
    /// Space and comments after the last item.
    pub tail: &'a str,
    pub close: &'a str,
}

impl<'a> Container<'a> {
    pub fn cut(node: Node<'a>) -> Self {
        let source = node.source();
        let inside = node.inside();
        let close = node.span().end - 1;
        let mut at = item_end(source, inside).end;
        let head = &source[inside..at];
        let mut items = Vec::new();
        for value in node.items() {
            let (item, end) = Item::cut(value, at);
            items.push(item);
            at = end;
        }
        let open = &source[node.start()..inside];
        Self { open, head, items, tail: &source[at..close], close: &source[close..=close] }
    }
}

/// Joins items, with the commas that they need.
pub(super) fn join(items: &[Written]) -> String {
    let mut text = String::new();
    for (index, item) in items.iter().enumerate() {
        let next = items.get(index + 1);
        text += &item.text(next.is_some());
        let is_cramped = |next: &Written| !next.before_comma.starts_with(char::is_whitespace);
        if !item.has_comma && item.trail.is_empty() && next.is_some_and(is_cramped) {
            text.push(' ');
        }
    }
    text
}

/// Mends the spaces and the last comma of a list on one line, whose items have changed places.
pub(super) fn tidied(mut items: Vec<Written>) -> Vec<Written> {
    let is_inline = |item: &Written| item.trail.is_empty() && !item.before_comma.contains('\n');
    if items.iter().all(is_inline) {
        for (index, item) in items.iter_mut().enumerate() {
            let space = if index == 0 { "" } else { " " };
            item.before_comma = format!("{space}{}", item.before_comma.trim_start());
            item.has_comma = false;
        }
    }
    items
}
