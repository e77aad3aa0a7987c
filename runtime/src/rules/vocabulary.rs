//! The names of the variables and signals that rules use.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::occasions::Signalled;
use super::steps::Signal;
use super::{ListedRule, Rules, Variables};
use crate::project::Project;
use crate::schema::formula::{Expr, Operator, Scope};
use crate::schema::{AssetKind, Component, Formula, Name, Record, Registry, Value};
use crate::sim::World;

/// The names that a scene or a project gives values to, or sends.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Vocabulary {
    /// The game's variables.
    pub game: BTreeSet<Name>,
    /// Those of scenes.
    pub scene: BTreeSet<Name>,
    /// Those of entities.
    pub entity: BTreeSet<Name>,
    /// The signals that are sent.
    pub sent: BTreeSet<Name>,
    /// The signals that are waited for.
    pub awaited: BTreeSet<Name>,
}

type Names = dyn Fn(&World) -> Vec<Name> + Send + Sync;

struct Counter {
    component: &'static str,
    names: Box<Names>,
}

impl Registry {
    /// Says that a `T` changes the game's variable that `name` gives, so that checks and pickers
    /// know of it.
    pub fn counts_in<T: Component>(&mut self, name: fn(&T) -> Name) -> &mut Self {
        let names = move |world: &World| world.query::<&T>().iter().map(name).collect();
        self.hook(Counter { component: T::NAME, names: Box::new(names) })
    }
}

impl ListedRule {
    /// Each formula in it.
    pub fn formulas(&self) -> Vec<&Formula> {
        let clauses = std::iter::once(&self.rule.when).chain(&self.rule.r#do);
        let values = clauses.flat_map(|clause| clause.fields().iter());
        let formulas = values.filter_map(|(_, value)| match value {
            Value::Formula(formula) => Some(formula),
            _ => None,
        });
        formulas.chain([&*self.rule.r#if]).collect()
    }

    /// The variables and fields that its steps change.
    pub fn changed(&self) -> Vec<&Expr> {
        let places = self.formulas().into_iter().filter_map(|formula| match formula.expr()? {
            Expr::Binary(place, operator, _) if Operator::CHANGES.contains(operator) => {
                Some(&**place)
            }
            _ => None,
        });
        places.collect()
    }
}

impl Vocabulary {
    /// Of the entities of `world`.
    pub fn of(world: &World) -> Self {
        let mut words = Self::default();
        words.learn(world);
        words
    }

    /// Of all the scenes and prefabs of `project`, which it reads once.
    pub fn of_project(project: &Project) -> Arc<Self> {
        project.memo(|| {
            let mut words = Self::default();
            let project = Arc::new(project.detached());
            let counters = project.registry().hooks::<Counter>().map(|it| it.component);
            let components: Vec<_> = counters.chain([Rules::NAME, Variables::NAME]).collect();
            for kind in [AssetKind::Scene, AssetKind::Prefab] {
                for name in project.names(kind) {
                    // One with errors is reported as a file of its own.
                    let Ok((_, text)) = project.text(kind, &name) else { continue };
                    if components.iter().any(|component| text.contains(component)) {
                        project
                            .level(kind, &name)
                            .iter()
                            .for_each(|it| words.learn(&it.spawn_unposed()));
                    }
                }
            }
            words
        })
    }

    /// Those of one kind of owner.
    pub fn variables(&self, scope: &Scope) -> &BTreeSet<Name> {
        match scope {
            Scope::Game => &self.game,
            Scope::Scene => &self.scene,
            Scope::Entity(_) => &self.entity,
        }
    }

    fn learn(&mut self, world: &World) {
        self.game.extend(world.registry().hooks::<Counter>().flat_map(|it| (it.names)(world)));
        for own in &mut world.query::<&Variables>() {
            self.entity.extend(own.variables.iter().map(|variable| variable.name.clone()));
        }
        for listed in world.rules() {
            for place in listed.changed() {
                match place {
                    Expr::Variable(Scope::Game, name) => self.game.insert(name.clone()),
                    Expr::Variable(Scope::Scene, name) => self.scene.insert(name.clone()),
                    Expr::Variable(_, name) => self.entity.insert(name.clone()),
                    _ => false,
                };
            }
            let signals = listed.rule.r#do.iter().filter_map(|step| step.read::<Signal>());
            self.sent.extend(signals.map(|signal| signal.name));
            self.awaited.extend(listed.rule.when.read::<Signalled>().map(|it| it.name));
        }
    }
}
