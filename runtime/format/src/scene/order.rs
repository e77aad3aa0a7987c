//! Compares and joins orders of things.

use std::hash::Hash;

use foldhash::{HashMap, HashSet};

/// Marks a longest run of `ranks`, with gaps, that rises. These items have stayed where they were;
/// the others are new (`None`) or have moved.
pub(crate) fn unmoved<R: Ord + Copy>(ranks: &[Option<R>]) -> Vec<bool> {
    // The last item of the best run of each length, and each item's predecessor in its run.
    let mut ends = Vec::<usize>::new();
    let mut previous = vec![None; ranks.len()];
    for (index, rank) in ranks.iter().enumerate().filter(|(_, rank)| rank.is_some()) {
        let length = match ends.last() {
            Some(last) if ranks[*last] < *rank => ends.len(),
            _ => ends.partition_point(|end| ranks[*end] < *rank),
        };
        previous[index] = ends[..length].last().copied();
        match ends.get_mut(length) {
            Some(end) => *end = index,
            None => ends.push(index),
        }
    }
    let mut marks = vec![false; ranks.len()];
    std::iter::successors(ends.last().copied(), |index| previous[*index])
        .for_each(|index| marks[index] = true);
    marks
}

/// Every key of `ours` and `theirs` once: in our order, with what they added or moved placed after
/// the key that it follows on their side. No list may have a key twice.
pub(crate) fn merged_order<K: Copy + Eq + Hash>(base: &[K], ours: &[K], theirs: &[K]) -> Vec<K> {
    if ours == theirs {
        return ours.to_vec();
    }
    let ranks: HashMap<K, usize> = base.iter().copied().zip(0..).collect();
    let stayed = |side: &[K]| -> HashMap<K, bool> {
        let ranks: Vec<_> = side.iter().map(|key| ranks.get(key).copied()).collect();
        side.iter().copied().zip(unmoved(&ranks)).collect()
    };
    let in_ours = stayed(ours);
    let in_theirs = stayed(theirs);

    let mut following = HashMap::<_, Vec<K>>::default();
    let mut placed = HashSet::default();
    let mut anchor = None;
    for key in theirs {
        match (in_ours.get(key), in_theirs[key]) {
            (Some(true), true) => anchor = Some(*key),
            (Some(false), _) => {}
            (None, _) | (Some(true), false) => {
                following.entry(anchor).or_default().push(*key);
                placed.insert(*key);
            }
        }
    }

    // Where both put something after one key, ours goes first.
    let mut order = Vec::new();
    let mut waiting = following.remove(&None).unwrap_or_default();
    for key in ours.iter().filter(|key| !placed.contains(key)) {
        if in_ours[key] {
            order.append(&mut waiting);
            waiting = following.remove(&Some(*key)).unwrap_or_default();
        }
        order.push(*key);
    }
    order.append(&mut waiting);
    order
}

/// The [`merged_order`], unless the sides have moved things in ways that do not go together.
pub(crate) fn agreed_order<K: Copy + Eq + Hash>(
    base: &[K],
    ours: &[K],
    theirs: &[K],
) -> Option<Vec<K>> {
    let order = merged_order(base, ours, theirs);
    if base == ours || base == theirs || ours == theirs {
        return Some(order);
    }
    let [in_base, in_ours, in_theirs] =
        [base, ours, theirs].map(|keys| keys.iter().copied().collect::<HashSet<_>>());
    let is_shared =
        |key: &K| in_base.contains(key) && in_ours.contains(key) && in_theirs.contains(key);
    let shared = |keys: &[K]| keys.iter().copied().filter(is_shared).collect::<Vec<_>>();
    let [old, merged] = [base, &order].map(shared);
    // A side's moves are all kept if the shortest way from the base to the result passes through it.
    let keeps_moves = |side: Vec<K>| {
        side == old
            || side == merged
            || swaps(&old, &side) + swaps(&side, &merged) == swaps(&old, &merged)
    };
    let is_agreed = [ours, theirs].map(shared).into_iter().all(keeps_moves)
        && merged == shared(&merged_order(base, theirs, ours));
    is_agreed.then_some(order)
}

/// How many pairs of keys are the other way round in `b`, which has the keys of `a`.
fn swaps<K: Copy + Eq + Hash>(a: &[K], b: &[K]) -> usize {
    let ranks: HashMap<K, usize> = a.iter().copied().zip(1..).collect();
    // A Fenwick tree of the ranks that have been passed.
    let mut passed = vec![0; a.len() + 1];
    let mut count = 0;
    for (index, key) in b.iter().enumerate() {
        let below =
            std::iter::successors(Some(ranks[key]), |at| Some(at & (at - 1)).filter(|at| *at > 0));
        count += index - below.map(|at| passed[at]).sum::<usize>();
        let above =
            std::iter::successors(Some(ranks[key]), |at| Some(at + (1 << at.trailing_zeros())));
        above.take_while(|at| *at <= a.len()).for_each(|at| passed[at] += 1);
    }
    count
}
