//! How a game adds its own occasions and steps, and gives rules to its components.

use glam::Vec2;
use hecs::EntityRef;

use super::occasions::Concerning;
use super::{Context, Rule};
use crate::schema::{
    Clause, Component, EntityId, Field, Name, Record, Registry, StructInfo, Who, struct_info,
};
use crate::sim::{Entity, Event, World};

/// The [set](Registry::variant) of what may come after `when`.
pub const OCCASIONS: &str = "occasions";
/// The set of what may come after `do`.
pub const STEPS: &str = "steps";

/// What a step is told of the rule that it is part of.
#[derive(Field, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Acting {
    /// The entity that has the rule. It may be gone by now.
    pub own: EntityId,
    /// The second entity in what set the rule off; empty if there was none.
    pub other: EntityId,
    /// Where its own entity was last seen.
    pub place: Vec2,
    /// How often this step has asked to be called [again](Flow::Again).
    pub ticks: u64,
    /// For the step to keep numbers in until then.
    pub notes: Vec<f32>,
}

impl Acting {
    /// For working out the step's formulas.
    pub fn context<'a>(&'a self, world: &'a World) -> Context<'a> {
        Context::new(world).of(&self.own, &self.other)
    }

    /// The entity that `who` means, if it is there.
    pub fn entity(&self, world: &World, who: &Who) -> Option<Entity> {
        self.context(world).entity(who.subject())
    }

    /// Where `who` is. An entity that is gone still has its rule's last place.
    pub fn place_of(&self, world: &World, who: &Who) -> Option<Vec2> {
        let placement = self.entity(world, who).and_then(|it| world.placement(it));
        placement.map(|it| it.position).or((*who == Who::default()).then_some(self.place))
    }
}

/// How a rule goes on after a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flow {
    /// With the next step, at once.
    Next,
    /// With the next step, after this many ticks.
    Wait(u64),
    /// With the same step, on the next tick.
    Again,
    /// Not at all.
    Stop,
}

type Run = dyn Fn(&mut World, &mut Acting, &Clause) -> Result<Flow, String> + Send + Sync;

pub(super) struct StepHook {
    pub name: &'static str,
    pub run: Box<Run>,
}

type Hear = dyn Fn(&Event) -> Option<[EntityId; 2]> + Send + Sync;

pub(super) struct OccasionHook {
    pub name: &'static str,
    pub hear: Box<Hear>,
}

struct Sentence {
    set: &'static str,
    variant: Name,
    text: &'static str,
}

type Derive = dyn Fn(EntityRef<'_>) -> Vec<Rule> + Send + Sync;

/// A component that stands for rules.
pub(super) struct Source {
    pub component: &'static str,
    pub is_on: fn(EntityRef<'_>) -> bool,
    pub is_used: fn(&World) -> bool,
    pub users: fn(&World) -> Vec<Entity>,
    pub rules: Box<Derive>,
}

impl Registry {
    /// Adds a step with the fields of `T`. The inspector shows it as `sentence`, with a picker for
    /// each `{field}` in that. An error of `run` is shown on the rule, which goes on.
    pub fn step<T: Record>(
        &mut self,
        sentence: &'static str,
        run: fn(&mut World, &mut Acting, T) -> Result<Flow, String>,
    ) -> &mut Self {
        self.worded(STEPS, struct_info::<T>(), sentence).unlisted_step(run)
    }

    /// Adds a step that files cannot name, for the rules [of a component](Self::rules_of).
    pub fn unlisted_step<T: Record>(
        &mut self,
        run: fn(&mut World, &mut Acting, T) -> Result<Flow, String>,
    ) -> &mut Self {
        let run = move |world: &mut World, acting: &mut Acting, step: &Clause| {
            run(world, acting, step.read().unwrap_or_default())
        };
        self.hook(StepHook { name: T::NAME, run: Box::new(run) })
    }

    /// Lets rules wait for each event `E`, as `when: NAME(entity: …)`. `about` gives the entity
    /// that it happened to, and then the one that rules know as `other`. `sentence` is like
    /// `{entity} is hit`.
    pub fn occasion<E: Record>(
        &mut self,
        name: &'static str,
        sentence: &'static str,
        about: fn(E) -> [EntityId; 2],
    ) -> &mut Self {
        let mut info = struct_info::<Concerning>();
        info.name = name.into();
        info.help = struct_info::<E>().help;
        self.worded(OCCASIONS, info, sentence);
        self.hook(OccasionHook { name, hear: Box::new(move |event| event.read().map(about)) })
    }

    pub(super) fn worded(
        &mut self,
        set: &'static str,
        info: StructInfo,
        text: &'static str,
    ) -> &mut Self {
        self.hook(Sentence { set, variant: info.name.clone(), text }).variant(set, info)
    }

    /// How `variant` of `set` reads, with each `{field}` to fill in. Fields that its sentence
    /// leaves out come at the end.
    pub fn sentence(&self, set: &str, variant: &StructInfo) -> String {
        let own = self.hooks::<Sentence>().rfind(|it| it.set == set && it.variant == variant.name);
        let mut text = own.map_or(variant.name.to_string(), |own| own.text.to_owned());
        for field in &variant.fields {
            let blank = format!("{{{}}}", field.name);
            if !text.contains(&blank) {
                text = format!("{text} {} {blank}", field.name.replace('_', " "));
            }
        }
        text
    }

    /// Gives each entity with a `T` the rules that `rules` makes of it. They can wait for areas,
    /// signals and events. They have no states, timers or records.
    pub fn rules_of<T: Component>(&mut self, rules: fn(&T) -> Vec<Rule>) -> &mut Self {
        self.hook(Source {
            component: T::NAME,
            is_on: |entity| entity.has::<T>(),
            is_used: |world| world.query::<&T>().iter().len() > 0,
            users: World::in_order::<&T>,
            rules: Box::new(move |it| it.get::<&T>().map(|it| rules(&it)).unwrap_or_default()),
        })
    }
}
