//! The component that holds rules.

use std::sync::Arc;

use foldhash::HashMap;

use super::occasions::Used;
use crate::schema::{Clause, Component, Condition, Field, Name};

/// What the entity does when things happen.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Rules {
    /// The state that it is in. Only the rules of that state, and those of none, count.
    pub state: Name,
    /// The rules. Those that go off together do so in this order.
    pub rules: Arc<Vec<Rule>>,
    /// The state whose rules have started.
    #[schema(runtime)]
    pub started: Option<Name>,
    /// What each rule has done.
    #[schema(runtime)]
    pub records: Vec<RuleRecord>,
}

/// When something happens, if a condition holds, it does its steps in order.
#[derive(Field, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rule {
    /// The state in which it counts. With none, it always does.
    pub state: Name,
    /// What sets it off.
    #[schema(open = "occasions")]
    pub when: Clause,
    /// What has to hold then.
    pub r#if: Condition,
    /// What it does.
    #[schema(open = "steps")]
    pub r#do: Vec<Clause>,
    /// Whether it goes off only the first time.
    pub once: bool,
    /// Whether it ignores what happens while its steps wait. Otherwise they start again.
    pub finishes: bool,
}

impl Default for Rule {
    fn default() -> Self {
        Self::new(Clause::of(Used::default()), Vec::new())
    }
}

impl Rule {
    /// A rule that always does `steps`.
    pub fn new(when: Clause, steps: Vec<Clause>) -> Self {
        let (state, r#if) = Default::default();
        Self { state, when, r#if, r#do: steps, once: false, finishes: false }
    }
}

/// What one rule has done.
#[derive(Field, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct RuleRecord {
    /// The key that tells the rule from the entity's others.
    pub rule: Name,
    /// How often it has gone off.
    pub times: u32,
    /// The tick on which it last did.
    pub fired_at: Option<u64>,
    /// The tick on which its condition last held it back.
    pub held_at: Option<u64>,
    /// Whether its steps are waiting.
    pub is_waiting: bool,
    /// Whether the condition that it waits for is true.
    pub is_true: bool,
    /// What went wrong the last time that it went off.
    pub fault: String,
}

impl Rules {
    /// A name for each rule that most edits leave as it is: its state, what sets it off, its first
    /// step, and how many such rules come before it.
    pub fn keys(&self) -> Vec<Name> {
        let mut counts = HashMap::<String, usize>::default();
        let key = |rule: &Rule| {
            let first = rule.r#do.first().map_or("", |step| step.name());
            let stem = format!("{}/{}/{first}", rule.state, rule.when.name());
            let count = counts.entry(stem.clone()).or_default();
            *count += 1;
            smol_str::format_smolstr!("{stem}/{count}")
        };
        self.rules.iter().map(key).collect()
    }

    /// What the rule with `key` has done, if anything.
    pub fn record(&self, key: &str) -> Option<&RuleRecord> {
        self.place_of(key).ok().map(|place| &self.records[place])
    }

    pub(super) fn record_mut(&mut self, key: &Name) -> &mut RuleRecord {
        let place = self.place_of(key).unwrap_or_else(|place| {
            self.records.insert(place, RuleRecord { rule: key.clone(), ..RuleRecord::default() });
            place
        });
        &mut self.records[place]
    }

    /// Gives the record of a rule whose first step was edited to the rule as it is now, which is
    /// the first of that state and occasion that has none.
    pub(super) fn follow_edits(&mut self) {
        fn stem(key: &str) -> Option<&str> {
            key.rsplitn(3, '/').last()
        }
        if self.records.is_empty() {
            return;
        }
        let keys = self.keys();
        let is_orphan = |record: &RuleRecord| record.times > 0 && !keys.contains(&record.rule);
        for old in Vec::from_iter(self.records.iter().filter(|it| is_orphan(it)).cloned()) {
            let is_heir = |key: &&Name| stem(key) == stem(&old.rule) && self.record(key).is_none();
            if let Some(key) = keys.iter().find(is_heir) {
                self.records.retain(|record| record.rule != old.rule);
                *self.record_mut(key) = RuleRecord { rule: key.clone(), is_waiting: false, ..old };
            }
        }
    }

    fn place_of(&self, key: &str) -> Result<usize, usize> {
        self.records.binary_search_by(|record| record.rule.as_str().cmp(key))
    }

    /// Whether `rule`, which has `key`, can go off: it is of this state, and is not spent.
    pub fn is_live(&self, rule: &Rule, key: &str) -> bool {
        let is_spent = rule.once && self.record(key).is_some_and(|record| record.times > 0);
        (rule.state.is_empty() || rule.state == self.state) && !is_spent
    }

    /// The states that its rules are of, in their order.
    pub fn states(&self) -> Vec<Name> {
        let named = self.rules.iter().map(|rule| rule.state.clone()).filter(|it| !it.is_empty());
        named.collect::<indexmap::IndexSet<_>>().into_iter().collect()
    }
}
