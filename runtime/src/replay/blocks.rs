//! A long list whose copies share all but their ends.

use std::sync::Arc;

const BLOCK: usize = 1024;

#[derive(Clone)]
pub(super) struct Blocks<T> {
    /// None is empty, and all but the last are full.
    blocks: Vec<Arc<Vec<T>>>,
}

impl<T> Default for Blocks<T> {
    fn default() -> Self {
        Self { blocks: Vec::new() }
    }
}

impl<T: Clone> Blocks<T> {
    pub fn len(&self) -> usize {
        self.blocks.last().map_or(0, |last| (self.blocks.len() - 1) * BLOCK + last.len())
    }

    pub fn push(&mut self, item: T) {
        match self.blocks.last_mut().filter(|last| last.len() < BLOCK) {
            Some(last) => Arc::make_mut(last).push(item),
            None => self.blocks.push(Arc::new(vec![item])),
        }
    }

    /// The items that are `early`, which must all come before the others.
    pub fn before(&self, early: impl Fn(&T) -> bool) -> Self {
        let mut blocks = self.blocks[..self.blocks.partition_point(|it| early(&it[0]))].to_vec();
        if let Some(last) = blocks.last_mut() {
            Arc::make_mut(last).retain(early);
        }
        Self { blocks }
    }

    /// The items after those that are `early`.
    pub fn after(&self, early: impl Fn(&T) -> bool) -> impl Iterator<Item = &T> {
        let first = self.blocks.partition_point(|it| early(&it[0])).saturating_sub(1);
        self.blocks[first..].iter().flat_map(|it| it.iter()).skip_while(move |item| early(item))
    }

    /// Drops about the first quarter.
    pub fn forget_oldest(&mut self) {
        self.blocks.drain(..self.blocks.len().div_ceil(4));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_cut_and_goes_on_as_a_list_does() {
        let mut all = Blocks::default();
        (0..3000).for_each(|number| all.push(number));
        for cut in [0, 1, BLOCK - 1, BLOCK, BLOCK + 1, 3000] {
            assert!(all.after(|it| *it < cut).copied().eq(cut..3000));
            let mut start = all.before(|it| *it < cut);
            (cut..4000).for_each(|number| start.push(number));
            assert_eq!(start.len(), 4000);
            assert!(start.after(|_| false).copied().eq(0..4000));
        }
    }
}
