//! Merges lists by what their items are.

use std::borrow::Cow;

use foldhash::{HashMap, HashSet};

use super::Conflict;
use super::choices::{BASE, Merger, OURS, SIDES, THEIRS};
use super::context::Context;
use super::identity::{Descent, Likeness};
use super::items::{Container, Item, Written};
use super::values::Versions;
use crate::scene::order::{agreed_order, merged_order};
use crate::syntax::{Node, Shape};

/// The versions of a list, with a number for each thing. The base's items have their places.
struct Lists {
    items: [Vec<Likeness>; 3],
    descents: [Descent; 3],
    things: [Vec<usize>; 3],
}

impl Lists {
    fn new(items: [Vec<Likeness>; 3], is_set: bool) -> Self {
        let descents = items.each_ref().map(|side| Descent::trace(&items[BASE], side));
        // What both sides added is one thing if it has one key, or is the same in the same place.
        let mut added = HashMap::default();
        let things = [BASE, OURS, THEIRS].map(|version| {
            let mut anchor = None;
            let mut repeats = HashMap::<_, usize>::default();
            let thing = |(item, origin): (&'_ Likeness, &Option<usize>)| {
                anchor = origin.or(anchor);
                origin.unwrap_or_else(|| {
                    let mark = match item.name.clone().filter(|_| item.is_keyed) {
                        Some(key) => (key, None),
                        None => (item.meaning.clone(), anchor.filter(|_| !is_set)),
                    };
                    let repeat = repeats.entry(mark.clone()).or_default();
                    *repeat += 1;
                    let next = items[BASE].len() + added.len();
                    *added.entry((mark, *repeat)).or_insert(next)
                })
            };
            match version {
                BASE => (0..items[BASE].len()).collect(),
                _ => items[version].iter().zip(&descents[version].origins).map(thing).collect(),
            }
        });
        Self { items, descents, things }
    }

    fn is_old(&self, thing: usize) -> bool {
        thing < self.items[BASE].len()
    }

    /// Whether it is one of the base's that both sides still have.
    fn is_kept(&self, thing: usize) -> bool {
        self.is_old(thing)
            && SIDES.iter().all(|(side, _)| self.descents[*side].heirs[thing].is_some())
    }

    fn is_untouched(&self, old: usize, side: usize) -> bool {
        let heir = self.descents[side].heirs[old];
        heir.is_some_and(|heir| self.items[side][heir].meaning == self.items[BASE][old].meaning)
    }

    /// What `side` added and the `other` did not, each with the base's items before and after it.
    fn additions(&self, (side, other): (usize, usize)) -> Vec<(usize, [Option<usize>; 2])> {
        let others: HashSet<_> = self.things[other].iter().collect();
        let mut found = Vec::new();
        let mut before = None;
        for run in self.things[side].split_inclusive(|thing| self.is_old(*thing)) {
            let after = run.last().copied().filter(|thing| self.is_old(*thing));
            let own = run.iter().filter(|thing| !self.is_old(**thing) && !others.contains(thing));
            found.extend(own.map(|thing| (*thing, [before, after])));
            before = after;
        }
        found
    }

    /// Whether the `other` side's changes could mean something else, had `side` done what cannot
    /// be told from what it seems to have done.
    fn is_in_doubt(&self, (side, other): (usize, usize), is_set: bool) -> bool {
        let descent = &self.descents[side];
        let is_unclear =
            |old: usize| descent.heirs[old].is_none() || descent.replaced.contains(&old);
        let is_touched = |old: usize| is_unclear(old) && !self.is_untouched(old, other);
        let is_beside = |(_, beside): &(usize, [Option<usize>; 2])| {
            beside.iter().flatten().any(|old| is_unclear(*old))
        };
        let depends_on_order = || {
            self.descents[other].is_reordered()
                || self.additions((other, side)).iter().any(is_beside)
        };
        descent.is_in_doubt
            && ((0..self.items[BASE].len()).any(is_touched) || (!is_set && depends_on_order()))
    }

    /// The things of both sides, in an order that keeps what each did. `None` if there is none.
    fn order(&self, is_set: bool, is_path: bool) -> Option<Vec<usize>> {
        let [base, ours, theirs] = &self.things;
        if is_set {
            return Some(merged_order(base, ours, theirs));
        }
        let order = agreed_order(base, ours, theirs)?;
        let ranks: HashMap<usize, usize> = order.iter().copied().zip(0..).collect();
        let additions = SIDES.map(|sides| self.additions(sides));
        let is_between = |(thing, [before, after]): &(usize, [Option<usize>; 2])| {
            before.is_none_or(|it| ranks[&it] < ranks[thing])
                && after.is_none_or(|it| ranks[thing] < ranks[&it])
        };
        // Next to one other item only, an addition at an end need not follow that item's move.
        let is_at_its_end = |(thing, beside): &(usize, [Option<usize>; 2])| {
            let rank = ranks[thing];
            let passed = if beside[0].is_none() { &order[..rank] } else { &order[rank..] };
            beside.contains(&None) && !passed.iter().any(|thing| self.is_old(*thing))
        };
        let stays = additions.iter().flatten().all(|it| is_between(it) || is_at_its_end(it));
        // Of two corners that were put between the same two, nobody has said which comes first.
        let added = additions.each_ref().map(|it| it.iter().map(|it| it.0).collect::<HashSet<_>>());
        let has_both =
            |run: &[usize]| added.iter().all(|own| run.iter().any(|it| own.contains(it)));
        let is_crowded = is_path && order.split(|thing| self.is_kept(*thing)).any(has_both);
        (stays && !is_crowded).then_some(order)
    }
}

/// What a place calls the `item` at `index` of a list.
pub(super) fn key_of(item: Node<'_>, index: usize) -> Cow<'_, str> {
    let key = item.get("id").or_else(|| item.get("name"));
    key.map_or_else(|| index.to_string().into(), |key| key.string().unwrap_or(key.text().into()))
}

impl<'r> Merger<'r> {
    /// The items of the merged list. `None` if the list is one value, or its items are in doubt.
    pub(super) fn list(
        &mut self,
        cut: Versions<&Container<'_>>,
        context: &Context<'r>,
    ) -> Option<Vec<Written>> {
        let items = cut.all().map(|list| list.map_or(&[][..], |list| &list.items));
        let values = || items.iter().copied().flatten().map(|item| item.value);
        let is_number = |node: Node<'_>| node.shape() == Shape::Number;
        // A vector or a colour may be written as a list. An override hides a base that is elsewhere.
        let is_whole = values().all(is_number) && !context.is_list();
        if is_whole || (cut.base.is_none() && (self.is_base_unknown || !context.starts_empty())) {
            return None;
        }
        let is_set = context.is_set();
        let likenesses = items.map(|list| list.iter().map(|it| Likeness::of(it.value)).collect());
        let lists = Lists::new(likenesses, is_set);
        if SIDES.iter().any(|sides| lists.is_in_doubt(*sides, is_set)) {
            return None;
        }
        let is_point = |node: Node<'_>| {
            node.items().count() > 1 && node.items().all(|it| it.key().is_none() && is_number(it))
        };
        let is_path = values().all(is_point);
        let order = lists.order(is_set, is_path)?;

        let mut paired = HashMap::<usize, [Option<(usize, Item<'_>)>; 3]>::default();
        for (version, things) in lists.things.iter().enumerate() {
            for (index, (thing, item)) in things.iter().zip(items[version]).enumerate() {
                paired.entry(*thing).or_default()[version] = Some((index, *item));
            }
        }
        let merge = |thing: usize| {
            let (index, item) = paired[&thing].into_iter().flatten().next()?;
            let context = context.child(&key_of(item.value, index), self.catalog).1;
            let items = paired[&thing].map(|it| Some(it?.1));
            let values = items.map(|item| Some(item?.value));
            let is_blended = |&(side, other): &(usize, usize)| {
                lists.descents[side].replaced.contains(&thing)
                    && !lists.is_untouched(thing, other)
                    && !context.same_if_any(values[side], values[other])
            };
            if !SIDES.iter().any(is_blended) {
                return self.item(items, &context);
            }
            let conflict = Conflict::of(&context.place, [values[OURS], values[THEIRS]]);
            items[self.choose(conflict)].map(|item| item.written())
        };
        Some(order.into_iter().filter_map(merge).collect())
    }
}
