//! Tells which item of a list is which, from one version to another.

use std::hash::Hash;

use foldhash::{HashMap, HashSet};

use glam::DVec2;

use crate::syntax::{Node, Shape};

/// What can be seen of an item.
pub(super) struct Likeness {
    /// Equal for items that mean the same.
    pub meaning: String,
    /// What says which thing it is: its `id` or `name`, or else its fields that are names, such
    /// as a wave's `prefab`. Numbers only say how much.
    pub name: Option<String>,
    /// Whether `name` is an `id` or a `name`, and so one that a list holds once.
    pub is_keyed: bool,
    /// The meanings of its fields, each with its key.
    fields: Vec<String>,
    /// Whether a number is in it, or is all of it. An edit can then make it equal another by chance.
    has_number: bool,
    /// Its coordinates, if it is a point.
    point: Option<DVec2>,
}

impl Likeness {
    pub fn of(item: Node<'_>) -> Self {
        let item = item.inside_some();
        let named = |field: Node<'_>| Some(format!("{}:{}", field.key()?, field.meaning()));
        let key = item.get("id").or_else(|| item.get("name"));
        let is_name = |field: &Node<'_>| match field.inside_some().shape() {
            Shape::Word => !["true", "false", "None"].contains(&field.inside_some().text()),
            shape => shape == Shape::Text,
        };
        let mut names: Vec<_> = match key {
            Some(key) => named(key).into_iter().collect(),
            None => item.items().filter(is_name).filter_map(named).collect(),
        };
        names.sort();
        Self {
            meaning: item.meaning(),
            name: (!names.is_empty()).then(|| format!("{}({})", item.name(), names.join(","))),
            is_keyed: key.is_some(),
            fields: item.items().filter_map(named).collect(),
            has_number: has_number(item),
            point: point(item),
        }
    }

    /// Whether `other`, in the place of this, is plainly this with an edit.
    fn resembles(&self, other: &Self) -> bool {
        let shared = self.fields.iter().filter(|field| other.fields.contains(field)).count();
        let is_mostly_same = 2 * shared > self.fields.len().max(other.fields.len());
        self.name == other.name && (self.name.is_some() || is_mostly_same)
    }
}

fn has_number(node: Node<'_>) -> bool {
    node.shape() == Shape::Number || node.items().any(has_number)
}

fn point(item: Node<'_>) -> Option<DVec2> {
    let numbers = item.items().map(|it| it.meaning().parse().ok()).collect::<Option<Vec<_>>>()?;
    Some(DVec2::from_array(numbers.try_into().ok()?))
}

/// Whether `side` may be the points of `base`, mirrored or turned as a whole.
fn is_congruent(base: &[Likeness], side: &[Likeness]) -> bool {
    let lengths = |items: &[Likeness]| {
        let points = items.iter().map(|item| item.point).collect::<Option<Vec<_>>>()?;
        let edges = points.windows(2).map(|it| [it[0].distance(it[1]), points[0].distance(it[1])]);
        Some(edges.flatten().collect::<Vec<_>>())
    };
    let lengths = lengths(base).zip(lengths(side)).filter(|_| base.len() == side.len());
    lengths.is_some_and(|(old, new)| old.iter().zip(new).all(|(old, new)| (old - new).abs() < 0.01))
}

/// How one side's items come from the base's.
pub(super) struct Descent {
    /// For each of the side's items, which of the base's it is.
    pub origins: Vec<Option<usize>>,
    /// For each of the base's items, which of the side's it is.
    pub heirs: Vec<Option<usize>>,
    /// The base's items whose heir merely stands in their place or equals them, and may be another thing.
    pub replaced: HashSet<usize>,
    /// Whether an item without an heir or an origin may yet be an edit of another.
    pub is_in_doubt: bool,
}

impl Descent {
    pub fn trace(base: &[Likeness], side: &[Likeness]) -> Self {
        let mut descent = Self {
            origins: vec![None; side.len()],
            heirs: vec![None; base.len()],
            replaced: HashSet::default(),
            is_in_doubt: false,
        };
        descent.pair_unique([base, side], |item| Some(&item.meaning));
        descent.pair_unique([base, side], |item| item.name.as_ref());
        let mut by_place = 0;
        // Once anything has moved, a place says nothing about an item.
        if descent.origins.iter().flatten().is_sorted() {
            descent.pair_twins(base, side);
            by_place = descent.pair_by_place(base, side);
        }
        let gone = descent.heirs.iter().filter(|heir| heir.is_none()).count();
        let new = descent.origins.iter().filter(|origin| origin.is_none()).count();
        let has_keys = base.iter().chain(side).all(|item| item.is_keyed);
        descent.is_in_doubt =
            !has_keys && gone + by_place > 0 && new + by_place > 0 && gone + new > 0;
        descent.is_in_doubt |= descent.is_reordered() && is_congruent(base, side);
        if descent.is_in_doubt {
            descent.doubt_the_shifted(base, side);
        }
        descent
    }

    /// An item that equals one from another place may as well be the one from its own place, edited.
    /// So it is when all points of a path move by the distance between two of them.
    fn doubt_the_shifted(&mut self, base: &[Likeness], side: &[Likeness]) {
        for (old, heir) in self.heirs.iter().enumerate() {
            let Some(heir) = heir.filter(|heir| *heir != old && side[*heir].has_number) else {
                continue;
            };
            if base.get(heir).is_some_and(|was_there| was_there.name == side[heir].name) {
                self.replaced.insert(old);
            }
        }
    }

    fn pair(&mut self, old: usize, new: usize) {
        self.heirs[old] = Some(new);
        self.origins[new] = Some(old);
    }

    /// Pairs the items that are alone with their `mark` in both versions.
    fn pair_unique<'a, M: Eq + Hash>(
        &mut self,
        versions: [&'a [Likeness]; 2],
        mark: impl Fn(&'a Likeness) -> Option<M>,
    ) {
        let mut bearers = HashMap::<M, [Vec<usize>; 2]>::default();
        for (version, items) in versions.into_iter().enumerate() {
            for (mark, index) in items.iter().zip(0..).filter_map(|(it, at)| Some((mark(it)?, at)))
            {
                bearers.entry(mark).or_default()[version].push(index);
            }
        }
        for [old, new] in bearers.into_values() {
            if let (&[old], &[new]) = (&old[..], &new[..]) {
                self.pair(old, new);
            }
        }
    }

    /// The unpaired items of the base and of the side, between each two paired ones.
    fn gaps(&self) -> Vec<[Vec<usize>; 2]> {
        let pairs = self.heirs.iter().enumerate().filter_map(|(old, new)| Some([old, (*new)?]));
        let mut starts = [0, 0];
        let gap = |ends: [usize; 2]| {
            let gap = [0, 1].map(|version| (starts[version]..ends[version]).collect());
            starts = ends.map(|end| end + 1);
            gap
        };
        pairs.chain([[self.heirs.len(), self.origins.len()]]).map(gap).collect()
    }

    /// Pairs equal items, where as many of them lie in the same order between the same neighbours.
    fn pair_twins(&mut self, base: &[Likeness], side: &[Likeness]) {
        let mut pairs = Vec::new();
        let mut strays = [HashSet::default(), HashSet::default()];
        for [old, new] in self.gaps() {
            let [old, new] = [(old, base), (new, side)].map(|(indices, items)| {
                indices.into_iter().map(|at| (at, items[at].meaning.as_str())).collect::<Vec<_>>()
            });
            let [shared_old, shared_new] = [(&old, &new), (&new, &old)].map(|(own, other)| {
                let other: HashSet<_> = other.iter().map(|(_, meaning)| *meaning).collect();
                own.iter().filter(|(_, meaning)| other.contains(meaning)).collect::<Vec<_>>()
            });
            let mut paired = HashSet::default();
            if shared_old.iter().map(|it| it.1).eq(shared_new.iter().map(|it| it.1)) {
                paired.extend(shared_old.iter().map(|it| it.1));
                pairs.extend(shared_old.iter().zip(&shared_new).map(|(old, new)| (old.0, new.0)));
            }
            for (strays, items) in strays.iter_mut().zip([&old, &new]) {
                strays.extend(items.iter().map(|it| it.1).filter(|it| !paired.contains(it)));
            }
        }
        // If one of them has moved, any may have.
        let has_moved = |old: usize| strays.iter().all(|it| it.contains(&*base[old].meaning));
        pairs
            .into_iter()
            .filter(|(old, _)| !has_moved(*old))
            .for_each(|(old, new)| self.pair(old, new));
    }

    /// Pairs an item that went with one that came in its very place, and counts those.
    fn pair_by_place(&mut self, base: &[Likeness], side: &[Likeness]) -> usize {
        let gaps = self.gaps();
        let unpaired = |version: usize| gaps.iter().flat_map(move |gap| &gap[version]);
        let gone: HashSet<_> = unpaired(0).map(|at| &base[*at].meaning).collect();
        let new: HashSet<_> = unpaired(1).map(|at| &side[*at].meaning).collect();
        let is_alone = unpaired(0).count() == 1 && unpaired(1).count() == 1;
        let mut count = 0;
        for [old, heir] in &gaps {
            let (&[old], &[heir]) = (&old[..], &heir[..]) else { continue };
            if new.contains(&base[old].meaning) || gone.contains(&side[heir].meaning) {
                continue;
            }
            self.pair(old, heir);
            count += 1;
            if !(is_alone && base[old].resembles(&side[heir])) {
                self.replaced.insert(old);
            }
        }
        count
    }

    /// Whether the items that it has from the base are in another order.
    pub fn is_reordered(&self) -> bool {
        !self.origins.iter().flatten().is_sorted()
    }
}
