//! Fields that give others their meaning: a number tuned for a handgun is not one for a bow.

use foldhash::HashMap;

use super::Conflict;
use super::choices::{BASE, Merger, OURS, SIDES, THEIRS};
use super::context::Context;
use super::items::Item;
use crate::names::Name;
use crate::scene::keys::{COMPONENTS, WITHOUT};
use crate::syntax::{Node, Splice, Tree};
use crate::value::Value;

/// `[base, ours, theirs]` of the items of one value, by their keys.
pub(super) type Paired<'k, 'a> = HashMap<&'k str, [Option<Item<'a>>; 3]>;

impl<'r> Merger<'r> {
    /// The conflict over the field `key`, if one side changed it and the other side changed a field
    /// that depends on it. `keys` are all the fields.
    pub(super) fn coupled(
        &self,
        key: &str,
        keys: &[&str],
        paired: &Paired<'_, '_>,
        context: &Context<'r>,
    ) -> Option<Conflict> {
        if self.is_base_unknown || !context.is_governor(key) {
            return None;
        }
        let values = |key: &str| paired[key].map(|item| Some(item?.value));
        if context.was_implied(key, values(key)[BASE]) {
            return None;
        }
        let is_own_change = |key: &str, (side, other): (usize, usize)| {
            let context = context.child(key, self.catalog).1;
            let values = values(key);
            !context.same_if_any(values[BASE], values[side])
                && !context.same_if_any(values[other], values[side])
        };
        let (side, other) = match SIDES.map(|sides| is_own_change(key, sides)) {
            [true, false] => SIDES[0],
            [false, true] => SIDES[1],
            // Changes on both sides are merged, or conflict, as any others.
            _ => return None,
        };
        let dependent = if key == WITHOUT {
            let components = paired.contains_key(COMPONENTS).then(|| values(COMPONENTS))?;
            self.left_out_and_changed(values(key), components, (side, other))?
        } else {
            let is_hit = |it: &&&str| context.governs(key, it) && is_own_change(it, (other, side));
            Name::new(keys.iter().find(is_hit)?)
        };
        let values = values(key);
        let place = context.child(key, self.catalog).1.place;
        let conflict = Conflict::of_lacking(&place, [values[OURS], values[THEIRS]], "(not set)");
        let cause = format!("one side changed this, and the other changed `{dependent}`");
        Some(conflict.because(cause).suggesting(side))
    }

    /// The `merged` component, with the amount of its gauge lowered to its capacity, if it exceeds
    /// that only because the two come from different `sides`.
    pub(super) fn capped(
        &self,
        merged: &str,
        sides: [Node<'_>; 2],
        context: &Context<'r>,
    ) -> Option<String> {
        let (gauge, default_capacity) = context.gauge(self.catalog)?;
        let reading = |component: Node<'_>| {
            let number =
                |name| context.field(component, name, self.catalog)?.meaning().parse().ok();
            let capacity = number(gauge.capacity).or_else(|| default_capacity?.as_number());
            number(gauge.amount).zip(capacity)
        };
        let tree = Tree::parse(merged).ok()?;
        let (amount, capacity) = reading(tree.root())?;
        if amount <= capacity || sides.map(reading).contains(&Some((amount, capacity))) {
            return None;
        }
        let written = |name| context.field(tree.root(), name, self.catalog);
        let full = written(gauge.capacity).map(|it| it.text().to_owned());
        let full = full.or_else(|| default_capacity.map(Value::to_string))?;
        Some(Splice::apply(merged, vec![Splice::new(written(gauge.amount)?.span(), full)]))
    }

    /// A component that `side` newly leaves out, and that the `other` has overridden in a new way.
    fn left_out_and_changed(
        &self,
        without: [Option<Node<'_>>; 3],
        components: [Option<Node<'_>>; 3],
        (side, other): (usize, usize),
    ) -> Option<Name> {
        let name = |spelling: &str| {
            self.catalog.find(spelling).map_or(Name::new(spelling), |info| info.name().clone())
        };
        let left_out = |version: usize| {
            let items = without[version].into_iter().flat_map(Node::items);
            items.filter_map(|item| Some(name(&item.string()?))).collect::<Vec<_>>()
        };
        let meaning = |version: usize, wanted: &Name| {
            let mut items = components[version]?.items();
            items
                .find(|item| item.key().is_some_and(|key| name(&key) == *wanted))
                .map(Node::meaning)
        };
        let before = left_out(BASE);
        left_out(side).into_iter().find(|component| {
            let theirs = meaning(other, component);
            !before.contains(component) && theirs.is_some() && theirs != meaning(BASE, component)
        })
    }
}
