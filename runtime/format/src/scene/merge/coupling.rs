//! Fields that give others their meaning: a number tuned for a handgun is not one for a bow.

use foldhash::HashMap;

use super::Conflict;
use super::choices::{BASE, Merger, OURS, SIDES, THEIRS};
use super::context::Context;
use super::items::Item;
use crate::names::Name;
use crate::scene::keys::{COMPONENTS, WITHOUT};
use crate::syntax::Node;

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
        let mut conflict =
            Conflict::of(&context.child(key, self.catalog).1.place, [values[OURS], values[THEIRS]]);
        for (shown, side) in [(&mut conflict.ours, OURS), (&mut conflict.theirs, THEIRS)] {
            if values[side].is_none() {
                *shown = "(not set)".to_owned();
            }
        }
        let cause = format!("one side changed this, and the other changed `{dependent}`");
        Some(conflict.because(cause).suggesting(side))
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
