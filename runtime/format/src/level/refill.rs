//! Has a gauge's amount follow when edits change only its capacity, though the file spells it out.

use foldhash::HashSet;

use super::Level;
use crate::edit::{Edit, FieldPath};

impl Level {
    /// The edits that fill again what was full in this level, and lower what no longer fits, in
    /// `edited`, which `edits` made of it.
    pub(crate) fn refills(&self, edits: &[&Edit], edited: &Self) -> Vec<Edit> {
        let paths: Vec<_> = edits.iter().filter_map(|edit| self.gauge_path(edit)).collect();
        let named: HashSet<_> = paths.iter().collect();
        let refill = |path: &FieldPath| {
            let gauge = self.catalog().find(&path.component)?.gauge?;
            let component = FieldPath::new(&path.entity, &path.component);
            let amount = component.join(gauge.amount);
            if path.fields != [gauge.capacity]
                || named.contains(&amount)
                || named.contains(&component)
            {
                return None;
            }
            let before = self.value(&component)?.into_fields();
            let after = edited.value(&component)?.into_fields();
            let capacity = after.get(gauge.capacity)?;
            (gauge.follows(&before, capacity) && !gauge.is_full(&after))
                .then(|| Edit::set(amount, capacity))
        };
        paths.iter().filter_map(refill).collect()
    }

    /// What `edit` writes to, in the schema's spelling, if that is in a component with a gauge.
    fn gauge_path(&self, edit: &Edit) -> Option<FieldPath> {
        let (Edit::Set(path, _) | Edit::Reset(path)) = edit else { return None };
        self.catalog().find(&path.component)?.gauge?;
        // A field that the schema lacks is no part of a gauge.
        self.describe(path).ok().map(|(spelt, _)| spelt)
    }
}
