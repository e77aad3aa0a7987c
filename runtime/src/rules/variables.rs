//! Numbers with names, which belong to an entity, a scene or the game.

use super::attention::Attention;
use crate::schema::formula::{Scope, Subject};
use crate::schema::{Component, Field, Name, Registry};
use crate::sim::World;

pub(super) fn register(registry: &mut Registry) {
    registry.yielding_component::<Variables>();
    registry.carried::<Variables>().saved::<GameVariables>().remembered::<SceneVariables>();
}

/// The entity's own variables, with the values that they start from. Any other starts from 0.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Variables {
    /// The variables.
    pub variables: Vec<Variable>,
}

/// A number with a name.
#[derive(Field, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Variable {
    /// Its name, in lower case.
    pub name: Name,
    /// Its value. True is 1, and false is 0.
    #[schema(slider = 0..=100)]
    pub value: f32,
}

#[derive(Field, Clone, Default)]
struct GameVariables {
    variables: Vec<Variable>,
}

#[derive(Field, Clone, Default)]
struct SceneVariables {
    variables: Vec<Variable>,
}

fn value_in(variables: &[Variable], name: &str) -> f32 {
    variables.iter().find(|it| it.name == name).map_or(0.0, |it| it.value)
}

fn put(variables: &mut Vec<Variable>, name: &str, value: f32) {
    match variables.iter_mut().find(|it| it.name == name) {
        Some(variable) => variable.value = value,
        None => variables.push(Variable { name: name.into(), value }),
    }
}

impl World {
    /// The variables of `scope` that have been given a value. An entity is named by its id.
    pub fn variables(&self, scope: &Scope) -> Vec<Variable> {
        self.read_variables(scope, <[_]>::to_vec)
    }

    /// One of them. It is 0 until it is given a value.
    pub fn variable(&self, scope: &Scope, name: &str) -> f32 {
        self.read_variables(scope, |variables| value_in(variables, name))
    }

    fn read_variables<R>(&self, scope: &Scope, read: impl FnOnce(&[Variable]) -> R) -> R {
        match scope {
            Scope::Game => {
                read(self.stored_resource().map_or(&[], |it: &GameVariables| &it.variables))
            }
            Scope::Scene => {
                read(self.stored_resource().map_or(&[], |it: &SceneVariables| &it.variables))
            }
            Scope::Entity(subject) => {
                let entity = super::Context::new(self).entity(subject);
                let own = entity.and_then(|entity| self.get::<Variables>(entity));
                read(own.as_ref().map_or(&[], |own| &own.variables))
            }
        }
    }

    /// Gives a variable a value, which the rules that wait for it notice within the tick.
    pub fn set_variable(&mut self, scope: &Scope, name: &str, value: f32) {
        let mut owner = scope.clone();
        match scope {
            Scope::Game => {
                self.change_resource(|it: &mut GameVariables| put(&mut it.variables, name, value))
            }
            Scope::Scene => {
                self.change_resource(|it: &mut SceneVariables| put(&mut it.variables, name, value))
            }
            Scope::Entity(subject) => {
                let Some(entity) = super::Context::new(self).entity(subject) else { return };
                if !self.has::<Variables>(entity) {
                    self.keeping::<super::listeners::Listeners, _>(|world| {
                        world.insert(entity, Variables::default());
                    });
                }
                if let Some(own) = self.get_mut::<Variables>(entity) {
                    put(&mut own.variables, name, value);
                }
                owner = Scope::Entity(Subject::Id(self.id(entity)));
            }
        }
        if self.stored_resource::<Attention>().is_some() {
            self.change_resource(|it: &mut Attention| it.changed.push((owner, name.into())));
        }
    }
}
