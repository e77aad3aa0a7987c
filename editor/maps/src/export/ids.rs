//! Numbers objects and layers. What came from Tiled gets its number back.

use std::collections::HashSet;

pub struct Ids {
    /// The numbers of imported things that have not been handed out yet.
    reserved: HashSet<u32>,
    highest: u32,
}

impl Ids {
    pub fn new<'a>(imported: impl Iterator<Item = &'a String>) -> Self {
        let reserved: HashSet<_> = imported.filter_map(|id| number(id)).collect();
        Self { highest: reserved.iter().copied().max().unwrap_or(0), reserved }
    }

    /// The number in `imported` for the first that asks, and else a new one: a copy has the same id.
    pub fn take(&mut self, imported: &str) -> u32 {
        number(imported).filter(|id| self.reserved.remove(id)).unwrap_or_else(|| {
            self.highest += 1;
            self.highest
        })
    }
}

/// `id`, if it is one that Tiled can have, with room above it for new ones.
pub fn number(id: &str) -> Option<u32> {
    id.parse().ok().filter(|number| (1..1 << 30).contains(number))
}
