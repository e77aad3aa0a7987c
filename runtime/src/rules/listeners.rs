//! Which rules wait for what, so that a tick visits none that has nothing to do.

use std::sync::Arc;

use foldhash::HashMap;
use hecs::EntityRef;
use indexmap::IndexMap;

use super::hooks::Source;
use super::occasions::{Answered, Becomes, Enters, Happens, Leaves, Signalled, Timer, Used};
use super::{Rule, RuleRecord, Rules, Variables};
use crate::scene::Order;
use crate::schema::formula::{Expr, Scope, Subject};
use crate::schema::{Clause, EntityId, Field, Name, Record, Registry, Who};
use crate::sim::{Derived, Entity, Identity, World};

/// One rule of one entity.
#[derive(Clone, Debug)]
pub(super) struct Listener {
    pub entity: Entity,
    pub order: Order,
    /// The component that [stands for it](Registry::rules_of), if it is not one of `Rules`.
    pub source: Option<&'static str>,
    pub index: usize,
    pub key: Name,
}

impl Listener {
    /// Its rule as it is now, if that can go off.
    pub fn live_rule(&self, world: &World) -> Option<Rule> {
        let Some(component) = self.source else {
            let rules = world.get::<Rules>(self.entity)?;
            return rules.rules.get(self.index).filter(|it| rules.is_live(it, &self.key)).cloned();
        };
        let source = world.registry().hooks::<Source>().find(|it| it.component == component)?;
        (source.rules)(world.view(self.entity)?).into_iter().nth(self.index)
    }
}

/// What a rule waits for: its occasion, a word such as a signal's name, and whom it is about.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Topic {
    pub occasion: Name,
    pub word: Name,
    pub subject: Subject,
}

impl Topic {
    pub fn new(occasion: &str, word: &str, subject: Subject) -> Self {
        Self { occasion: occasion.into(), word: word.into(), subject }
    }

    /// Of coming and going, the word says who has to.
    pub fn of_visit(occasion: &str, area: &Subject, by: &Subject) -> Self {
        Self::new(occasion, &by.to_string(), area.clone())
    }

    fn of(when: &Clause, own: &EntityId) -> Self {
        let subject = who(when, "entity", own);
        let word = |field| when.fields().get(field).map(Name::from_value).unwrap_or_default();
        match when.name().as_str() {
            name @ (Enters::NAME | Leaves::NAME) => {
                Self::of_visit(name, &subject, &who(when, "by", own))
            }
            name @ Signalled::NAME => Self::new(name, &word("name"), Subject::Anyone),
            name @ Answered::NAME => Self::new(name, &word("answer"), subject),
            name @ Happens::NAME => Self::new(name, &word("event"), subject),
            name if when.fields().get("entity").is_none() => Self::new(name, "", Subject::Anyone),
            name => Self::new(name, "", subject),
        }
    }
}

/// The entity in the `field` of `clause`, with an id for `self`.
pub(super) fn who(clause: &Clause, field: &str, own: &EntityId) -> Subject {
    let who = clause.fields().get(field).map(Who::from_value).unwrap_or_default();
    resolved(who.subject(), own)
}

fn resolved(subject: &Subject, own: &EntityId) -> Subject {
    if *subject == Subject::Own { Subject::Id(own.clone()) } else { subject.clone() }
}

#[derive(Default)]
pub(super) struct Listeners {
    by_topic: HashMap<Topic, Vec<Listener>>,
    /// Whether any rule waits for an event by its name.
    pub hears_names: bool,
    pub timers: Vec<Listener>,
    /// Those that wait for a condition.
    pub watchers: Vec<Listener>,
    pub by_variable: HashMap<(Scope, Name), Vec<Listener>>,
    /// What conditions read that changes without notice, each once, with those that read it.
    pub readings: Vec<(Expr, Vec<Listener>)>,
    /// The areas that rules wait on, each with who has to come or go. With none, it is used.
    pub areas: Vec<(Subject, Option<Subject>)>,
}

impl Derived for Listeners {
    fn build(world: &World) -> Self {
        let mut listeners = Self::default();
        let mut readings = IndexMap::<String, (Expr, Vec<Listener>)>::new();
        let mut areas = indexmap::IndexSet::new();
        each_rule(world, |listener, own, rule| {
            let when = &rule.when;
            listeners.hears_names |= when.is::<Happens>();
            if when.is::<Enters>() || when.is::<Leaves>() {
                areas.insert((who(when, "entity", own), Some(who(when, "by", own))));
            } else if when.is::<Used>() {
                areas.insert((who(when, "entity", own), None));
            }
            if let Some(Becomes { that }) = when.read().filter(|_| listener.source.is_none()) {
                for part in that.parts() {
                    listeners.watch(part, own, &listener, &mut readings);
                }
                listeners.watchers.push(listener);
            } else if when.is::<Timer>() {
                listeners.timers.push(listener);
            } else {
                listeners.by_topic.entry(Topic::of(when, own)).or_default().push(listener);
            }
        });
        listeners.readings = readings.into_values().collect();
        listeners.areas = areas.into_iter().collect();
        listeners
    }

    fn depends_on(entity: EntityRef<'_>, registry: &Registry) -> bool {
        entity.has::<Rules>()
            || entity.has::<Variables>()
            || registry.hooks::<Source>().any(|source| (source.is_on)(entity))
    }
}

impl Listeners {
    /// `None` in a world with no rules, which then keeps no cache either.
    pub fn of(world: &World) -> Option<Arc<Self>> {
        let has_rules = world.query::<&Rules>().iter().len() > 0
            || world.registry().hooks::<Source>().any(|source| (source.is_used)(world));
        has_rules.then(|| world.derived())
    }

    /// Whether a change to the component `name` may change who waits for what.
    pub fn reads(registry: &Registry, name: &str) -> bool {
        [Rules::NAME, Variables::NAME].contains(&name)
            || registry.hooks::<Source>().any(|source| source.component == name)
    }

    pub fn waiting_for(&self, topic: &Topic) -> &[Listener] {
        self.by_topic.get(topic).map_or(&[], Vec::as_slice)
    }

    fn watch(
        &mut self,
        part: &Expr,
        own: &EntityId,
        listener: &Listener,
        readings: &mut IndexMap<String, (Expr, Vec<Listener>)>,
    ) {
        let mut part = match part {
            Expr::Field(..) | Expr::Variable(..) | Expr::Metric(_) | Expr::Entity(_) => {
                part.clone()
            }
            Expr::Tile(..) | Expr::Dead(_) | Expr::Alive(_) | Expr::Happens(_) => part.clone(),
            _ => return,
        };
        part.subject_mut().into_iter().for_each(|it| *it = resolved(it, own));
        match part {
            // Who the player is may change, so its variables are read like fields.
            Expr::Variable(scope, name) if scope != Scope::Entity(Subject::Player) => {
                self.by_variable.entry((scope, name)).or_default().push(listener.clone());
            }
            _ => {
                let entry = readings.entry(part.to_string()).or_insert((part, Vec::new()));
                entry.1.push(listener.clone());
            }
        }
    }
}

fn each_rule(world: &World, mut visit: impl FnMut(Listener, &EntityId, &Rule)) {
    let mut visit_all = |entity: Entity, source, rules: &[Rule], keys: &[Name]| {
        let Some(identity) = world.get::<Identity>(entity) else { return };
        for (index, rule) in rules.iter().enumerate() {
            let key = keys.get(index).cloned().unwrap_or_default();
            let listener = Listener { entity, order: identity.order, source, index, key };
            visit(listener, &identity.id, rule);
        }
    };
    for source in world.registry().hooks::<Source>() {
        for entity in (source.users)(world) {
            let rules = world.view(entity).map(&source.rules).unwrap_or_default();
            visit_all(entity, Some(source.component), &rules, &[]);
        }
    }
    for entity in world.in_order::<&Rules>() {
        if let Some(rules) = world.get::<Rules>(entity) {
            visit_all(entity, None, &rules.rules, &rules.keys());
        }
    }
}

/// A rule of a world, for checks and bots. See [`World::rules`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ListedRule {
    /// The entity that has it.
    pub entity: Entity,
    /// That one's id.
    pub id: EntityId,
    /// The name of the component that holds it or stands for it.
    pub component: &'static str,
    /// Its place among that component's rules.
    pub index: usize,
    /// The rule.
    pub rule: Rule,
    /// What it has done.
    pub record: RuleRecord,
}

impl ListedRule {
    /// The entity in the `field` of one of its clauses, with an id for `self`.
    pub fn who(&self, clause: &Clause, field: &str) -> Subject {
        who(clause, field, &self.id)
    }

    /// Whether it can never go off again.
    pub fn is_spent(&self) -> bool {
        self.rule.once && self.record.times > 0
    }

    /// Whether it would go off if its occasion came now, by way of `other`.
    pub fn is_ready(&self, world: &World, other: &str) -> bool {
        let state = &self.rule.state;
        let is_in_state = state.is_empty()
            || world.get::<Rules>(self.entity).is_some_and(|it| it.state == *state);
        let is_busy = self.rule.finishes && self.record.is_waiting;
        let context = super::Context::new(world).of(&self.id, other);
        is_in_state && !self.is_spent() && !is_busy && context.holds(&self.rule.r#if)
    }
}

impl World {
    /// Every rule: first those that components [stand for](Registry::rules_of), then those of
    /// [`Rules`], each in scene order.
    pub fn rules(&self) -> Vec<ListedRule> {
        let mut all = Vec::new();
        each_rule(self, |Listener { entity, source, index, key, .. }, id, rule| {
            let record = self.get::<Rules>(entity).and_then(|rules| rules.record(&key).cloned());
            all.push(ListedRule {
                entity,
                id: id.clone(),
                component: source.unwrap_or(Rules::NAME),
                index,
                rule: rule.clone(),
                record: record.unwrap_or_default(),
            });
        });
        all
    }
}
