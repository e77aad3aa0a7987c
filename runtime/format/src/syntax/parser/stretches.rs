//! Reads the items of a long map on all cores.
//!
//! Where an item starts cannot be known without reading all before it, so it is guessed from the
//! layout. The parser takes a stretch over only if it arrives at that very place, between two items.

use super::{Parser, Shape, Slot};
use crate::parallel;

/// About how many bytes one job reads.
const LENGTH: usize = 1 << 19;

/// How deep the items lie: in a map that is a field of the file's struct.
pub(super) const DEPTH: usize = 2;

/// Items of a map that were read with no error, each with its comma.
pub(super) struct Stretch {
    start: usize,
    end: usize,
    slots: Vec<Slot>,
}

/// Those of `source`, the last first.
pub(super) fn read_ahead(source: &str, kept_depth: usize) -> Vec<Stretch> {
    if source.len() < 2 * LENGTH {
        return Vec::new();
    }
    let first_line =
        source.lines().find(|line| line.trim_ascii_start().starts_with('"')).unwrap_or_default();
    let opening = format!("\n{}\"", first_line.split('"').next().unwrap_or_default());
    let guess = |from: usize| {
        let near = &source.as_bytes()[from..source.len().min(from + LENGTH)];
        Some(from + memchr::memmem::find(near, opening.as_bytes())? + opening.len() - 1)
    };
    let starts: Vec<_> =
        (0..source.len()).step_by(LENGTH).filter_map(guess).chain([source.len()]).collect();
    let read = |ends: &[usize]| Parser::new(source, kept_depth).stretch(ends[0], ends[1]);
    parallel::map(starts.windows(2).rev().collect(), read).into_iter().flatten().collect()
}

impl Parser<'_> {
    fn stretch(mut self, start: usize, limit: usize) -> Option<Stretch> {
        self.at = start;
        self.depth = DEPTH;
        while self.at < limit && self.peek() != Some(b'}') {
            self.item(Shape::Map).and_then(|_| self.skip_trivia()).ok()?;
            if !self.eat(b',') {
                return None;
            }
            self.skip_trivia().ok()?;
        }
        (self.errors.is_empty() && !self.is_broken).then_some(Stretch {
            start,
            end: self.at,
            slots: self.slots,
        })
    }

    /// Goes past the stretch that starts here, if there is one.
    pub(super) fn take_stretch(&mut self) -> bool {
        while self.stretches.pop_if(|it| it.start < self.at).is_some() {}
        let Some(Stretch { end, slots, .. }) = self.stretches.pop_if(|it| it.start == self.at)
        else {
            return false;
        };
        let before = self.slots.len() as u32;
        self.slots
            .extend(slots.into_iter().map(|slot| Slot { after: slot.after + before, ..slot }));
        self.at = end;
        true
    }
}

#[cfg(test)]
mod tests {
    use crate::syntax::Tree;

    /// One text has lines that look like the start of an item inside a string and a comment.
    #[test]
    fn a_long_map_reads_as_a_short_one_does_whatever_is_guessed() {
        let plain = "  \"a\": (x: [1, 2]),\n";
        let tricky = "  \"b\": (x: r#\"\n  \"c\": (),\n\"#), /*\n  \"d\": (),\n*/\n";
        for (item, key) in [(plain, "a"), (tricky, "b")] {
            let count = 5 * super::LENGTH / item.len();
            let text = format!("(entities: {{\n{}}}, after: 1)", item.repeat(count));
            let tree = Tree::parse_outline(&text, 2).expect("it is RON");
            let items: Vec<_> = tree.root().get("entities").expect("a map").items().collect();
            assert_eq!(items.len(), count);
            assert!(items.iter().all(|it| it.key().as_deref() == Some(key)));
            assert_eq!(tree.root().get("after").map(|it| it.text()), Some("1"));

            let middle = "(entities: {\n".len() + count / 2 * item.len();
            let broken = format!("{}?{}", &text[..middle], &text[middle..]);
            assert_eq!(Tree::parse_outline(&broken, 2).err().map(|it| it[0].offset), Some(middle));
        }
    }
}
