//! Keeps track of the parts of a file that no reader has asked for, so that the report names them.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashSet};

/// A place is a slice of the file's text, and is known by where it starts.
#[derive(Default)]
pub struct Unread {
    opened: RefCell<HashSet<usize>>,
    names: RefCell<BTreeMap<usize, String>>,
}

impl Unread {
    /// Counts the element at `place` as read, and its parts as unread unless it was opened before.
    pub fn open<'a>(&self, place: &str, parts: impl Iterator<Item = (&'a str, &'a str)>) {
        if self.opened.borrow_mut().insert(address(place)) {
            self.remove(place);
            let parts = parts.map(|(name, place)| (address(place), name.to_owned()));
            self.names.borrow_mut().extend(parts);
        }
    }

    pub fn insert(&self, place: &str, name: String) {
        self.names.borrow_mut().insert(address(place), name);
    }

    pub fn remove(&self, place: &str) {
        self.names.borrow_mut().remove(&address(place));
    }

    /// What is left, in the order of the file `text`, each with its offset there.
    pub fn take(&self, text: &str) -> impl Iterator<Item = (usize, String)> + use<> {
        let start = address(text);
        self.names.take().into_iter().map(move |(at, name)| (at.saturating_sub(start), name))
    }
}

fn address(place: &str) -> usize {
    place.as_ptr().addr()
}
