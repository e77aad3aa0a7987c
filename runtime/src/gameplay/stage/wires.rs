//! What each rule, trigger and encounter means for getting through a level. Checks and bots go by this.

use hecs::EntityRef;

use super::steps::{Announce, DIES, Give, GoTo, HIT, Hurt, TAKEN, Win};
use super::{Encounter, Exit};
use crate::basics::{Collider, Transform};
use crate::rules::occasions::{Becomes, Enters, Leaves, Used};
use crate::rules::steps::{
    Animate, Checkpoint, Close, Move, Open, Play, Remove, Say, Shake, Spawn, Wait,
};
use crate::rules::{ListedRule, Rules};
use crate::schema::formula::{Expr, Subject};
use crate::schema::{Clause, EntityId, PrefabName, Record, Registry};
use crate::sim::{Derived, Entity, World};

/// What a player does to set a rule off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::gameplay) enum Cause {
    Touch,
    Use,
    Strike,
}

pub(in crate::gameplay) struct Wire {
    pub listed: ListedRule,
    /// What has to be done, and to which entities. With none, it goes off in some other way.
    pub causes: Vec<(Cause, Entity)>,
    /// What it may switch on, and off.
    pub opens: Vec<EntityId>,
    pub closes: Vec<EntityId>,
    /// What it may take out of the way.
    pub clears: Vec<EntityId>,
    pub is_spent: bool,
}

pub(in crate::gameplay) fn wires(world: &World) -> Vec<Wire> {
    world.rules().into_iter().map(|listed| Wire::of(world, listed)).collect()
}

impl Wire {
    fn of(world: &World, listed: ListedRule) -> Self {
        let is_won = listed.component == Encounter::NAME
            && world.get::<Encounter>(listed.entity).is_some_and(|it| it.is_won);
        let id_of = |subject: &Subject| match subject {
            Subject::Own => Some(listed.id.clone()),
            Subject::Id(id) => Some(id.clone()),
            _ => None,
        };
        let targets = |is_wanted: fn(&Clause) -> bool| {
            let steps = listed.rule.r#do.iter().filter(|step| is_wanted(step));
            Vec::from_iter(steps.filter_map(|step| id_of(&listed.who(step, "entity"))))
        };
        let mut opens = targets(Clause::is::<Open>);
        let mut closes = targets(Clause::is::<Close>);
        let mut clears = targets(|step| step.is::<Remove>() || step.is::<Move>());
        for place in listed.changed() {
            let Expr::Field(subject, names) = place else { continue };
            let Some(id) = id_of(subject) else { continue };
            let switches = world.entity(&id).map(|it| world.switches(it)).unwrap_or_default();
            if switches.iter().any(|it| names[..] == [it.component, it.field]) {
                opens.push(id.clone());
                closes.push(id);
            } else if [Transform::NAME, Collider::NAME].contains(&names[0].as_str()) {
                clears.push(id);
            }
        }
        let when = &listed.rule.when;
        let cause = match when.name().as_str() {
            Enters::NAME | Leaves::NAME | TAKEN => Some(Cause::Touch),
            Used::NAME => Some(Cause::Use),
            HIT | DIES => Some(Cause::Strike),
            _ => None,
        };
        let mut causes = Vec::from_iter(cause.zip(id_of(&listed.who(when, "entity"))));
        let awaited = when.read::<Becomes>().unwrap_or_default().that;
        for part in awaited.parts().into_iter().chain(listed.rule.r#if.parts()) {
            if let Expr::Dead(subject) = part {
                causes.extend(id_of(subject).map(|id| (Cause::Strike, id)));
            }
        }
        let causes = causes.into_iter().filter_map(|(cause, id)| Some((cause, world.entity(&id)?)));
        let is_spent = is_won || listed.is_spent();
        Self { causes: causes.collect(), opens, closes, clears, is_spent, listed }
    }

    /// Whether it is one of an entity's own `Rules`, and no trigger or encounter.
    pub fn is_written(&self) -> bool {
        self.listed.component == Rules::NAME
    }

    /// The area that a player has to get to, if that is what sets it off.
    pub fn place(&self) -> Option<Entity> {
        self.causes.iter().find(|(cause, _)| *cause != Cause::Strike).map(|(_, entity)| *entity)
    }

    /// The prefabs that it gives or spawns.
    pub fn prefabs(&self) -> impl Iterator<Item = PrefabName> {
        let steps = self.listed.rule.r#do.iter();
        steps.filter_map(|it| {
            it.read::<Give>().map(|it| it.prefab).or(it.read::<Spawn>().map(|it| it.prefab))
        })
    }

    /// The exit that it amounts to, if it leaves the scene or wins the game.
    pub fn exit(&self) -> Option<Exit> {
        self.listed.rule.r#do.iter().find_map(|step| match step.read() {
            Some(GoTo { scene, .. }) => Some(Exit { scene, ..Exit::default() }),
            None => step.is::<Win>().then(Exit::default),
        })
    }

    /// Whether it may bring a player on. A step that is not known here may.
    pub fn advances(&self) -> bool {
        const IDLE: [&str; 8] = [
            Wait::NAME,
            Play::NAME,
            Animate::NAME,
            Shake::NAME,
            Announce::NAME,
            Hurt::NAME,
            Close::NAME,
            Checkpoint::NAME,
        ];
        let is_talk = |step: &Clause| step.read::<Say>().is_some_and(|say| say.choices.is_empty());
        self.listed.rule.r#do.iter().any(|it| !IDLE.contains(&it.name().as_str()) && !is_talk(it))
    }
}

struct HasWayOut(bool);

impl Derived for HasWayOut {
    fn build(world: &World) -> Self {
        Self(wires(world).iter().any(|wire| wire.exit().is_some()))
    }

    fn depends_on(entity: EntityRef<'_>, _: &Registry) -> bool {
        entity.has::<Rules>()
    }
}

/// Whether an exit or a rule leads out of the scene, or wins the game.
pub(in crate::gameplay) fn has_way_out(world: &World) -> bool {
    world.query::<&Exit>().iter().len() > 0
        || world.query::<&Rules>().iter().len() > 0 && world.derived::<HasWayOut>().0
}
