//! Pairs of fields such as `current` and `max`: what is full stays full when only the capacity changes,
//! and a capacity that is lowered takes the amount down with it.

use super::ComponentSchema;
use crate::value::{Fields, Value};

/// Two number fields of one component.
#[derive(Clone, Copy, Debug)]
pub struct Gauge {
    /// How much there is.
    pub amount: &'static str,
    /// How much there is when it is full.
    pub capacity: &'static str,
}

impl Gauge {
    /// `fields` must be complete.
    pub(crate) fn is_full(self, fields: &Fields) -> bool {
        fields.get(self.amount) == fields.get(self.capacity)
    }

    /// Whether the amount of `old`, which must be complete, becomes `capacity` when that is set.
    pub(crate) fn follows(self, old: &Fields, capacity: &Value) -> bool {
        let overflows = || {
            let capacity = capacity.as_number()?;
            let exceeds = |field| Some(old.get(field)?.as_number()? > capacity);
            Some(exceeds(self.amount)? && exceeds(self.capacity)?)
        };
        self.is_full(old) || overflows() == Some(true)
    }

    fn is_only_resized_by(self, changes: &Fields) -> bool {
        changes.get(self.capacity).is_some() && changes.get(self.amount).is_none()
    }

    fn without_amount(self, fields: &Fields) -> Fields {
        let others = fields.iter().filter(|(name, _)| *name != self.amount);
        others.map(|(name, value)| (name.clone(), value.clone())).collect()
    }

    /// What `live` holds once it has the capacity that `changes` gives.
    fn resized_amount(self, live: &Fields, changes: &Fields) -> Option<Value> {
        changes.get(self.capacity).filter(|capacity| self.follows(live, capacity)).cloned()
    }
}

impl ComponentSchema {
    /// Lays an instance's `overrides` over the fields that its prefab gives.
    pub(crate) fn overlay(&self, inherited: &mut Fields, overrides: Fields) {
        if let Some(gauge) = self.gauge.filter(|gauge| gauge.is_only_resized_by(&overrides))
            && inherited.get(gauge.amount).is_some()
            && let Some(capacity) = overrides.get(gauge.capacity)
            && gauge.follows(&self.complete(inherited), capacity)
        {
            inherited.set(gauge.amount.into(), capacity.clone());
        }
        inherited.overlay(overrides);
    }

    /// What a running game has to take when the authored fields go from `old` to `new`, in the
    /// order in which to assign them. An amount that only followed its capacity is left out, so
    /// that the wounded are not healed.
    pub fn changes(&self, old: &Fields, new: &Fields) -> Fields {
        let old = self.complete(old);
        let new = self.complete(new);
        let changes = new.changed_since(&old);
        let Some(gauge) = self.gauge else { return changes };
        let mut ordered = gauge.without_amount(&changes);
        let has_followed = gauge.is_full(&new)
            && new.get(gauge.capacity).is_some_and(|capacity| gauge.follows(&old, capacity));
        if let Some(amount) = changes.get(gauge.amount).filter(|_| !has_followed) {
            ordered.set(gauge.amount.into(), amount.clone());
        }
        ordered
    }

    /// Whether it has a gauge, and the authored `fields` make that full.
    pub fn starts_full(&self, fields: &Fields) -> bool {
        self.gauge.is_some_and(|gauge| gauge.is_full(&self.complete(fields)))
    }

    /// `changes` for a component that holds what `live` gives, with the amount of a gauge that
    /// has to follow its capacity.
    pub fn with_resized_gauge(
        &self,
        mut changes: Fields,
        live: impl FnOnce() -> Option<Fields>,
    ) -> Fields {
        if let Some(gauge) = self.gauge.filter(|gauge| gauge.is_only_resized_by(&changes))
            && let Some(live) = live()
            && let Some(amount) = gauge.resized_amount(&live, &changes)
        {
            changes.set(gauge.amount.into(), amount);
        }
        changes
    }
}
