//! Finds the lines that two texts share, in a time that grows in step with their length.

use foldhash::HashMap;

use crate::scene::order::unmoved;

pub(super) fn lines(text: &[u8]) -> Vec<&[u8]> {
    text.split_inclusive(|byte| *byte == b'\n').collect()
}

/// For each line of `a`, the line of `b` that it is. Lines that both have just once, such as an
/// entity's id, are matched first, and then the stretches between them in the same way.
pub(super) fn matches(a: &[&[u8]], b: &[&[u8]]) -> Vec<Option<usize>> {
    let mut found = vec![None; a.len()];
    let mut stretches = vec![(0..a.len(), 0..b.len())];
    while let Some((mut in_a, mut in_b)) = stretches.pop() {
        while !in_a.is_empty() && !in_b.is_empty() && a[in_a.start] == b[in_b.start] {
            found[in_a.start] = in_b.next();
            in_a.start += 1;
        }
        while !in_a.is_empty() && !in_b.is_empty() && a[in_a.end - 1] == b[in_b.end - 1] {
            in_a.end -= 1;
            found[in_a.end] = in_b.next_back();
        }
        // How often each text has a line, and where `b` has it.
        let mut counts = HashMap::<&[u8], (usize, usize, usize)>::default();
        in_a.clone().for_each(|at| counts.entry(a[at]).or_default().0 += 1);
        for at in in_b.clone() {
            counts.entry(b[at]).and_modify(|it| *it = (it.0, it.1 + 1, at));
        }
        let twin = |at: usize| if let (1, 1, twin) = counts[a[at]] { Some(twin) } else { None };
        let twins: Vec<_> = in_a.clone().map(twin).collect();
        if twins.iter().all(Option::is_none) {
            if in_a.len() == in_b.len() {
                in_a.zip(in_b)
                    .filter(|(i, j)| a[*i] == b[*j])
                    .for_each(|(i, j)| found[i] = Some(j));
            }
            continue;
        }
        for ((at, twin), stays) in in_a.clone().zip(&twins).zip(unmoved(&twins)) {
            let Some(twin) = twin.filter(|_| stays) else { continue };
            found[at] = Some(twin);
            if at > in_a.start && twin > in_b.start {
                stretches.push((in_a.start..at, in_b.start..twin));
            }
            in_a.start = at + 1;
            in_b.start = twin + 1;
        }
        stretches.push((in_a, in_b));
    }
    found
}
