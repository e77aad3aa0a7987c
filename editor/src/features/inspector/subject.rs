//! What the inspector looks at: one entity or many, as authored or live.

use std::sync::Arc;

use levelsmith_runtime::scene::{Blueprint, FieldPath};
use levelsmith_runtime::schema::{ComponentInfo, EntityId, Fields, Value};
use levelsmith_runtime::sim::Entity;

use crate::features::prefabs::SelectedInstance;
use crate::workspace::{Tab, Workspace};

/// Of a larger selection, only this many are read to see what they share. Edits go to all.
pub const MOST_READ: usize = 100;

pub struct Inspected<'a> {
    pub workspace: &'a Workspace,
    pub tab: &'a Tab,
    /// The instance that the one selected entity is, or lies in.
    pub instance: Option<Arc<SelectedInstance>>,
    /// Never empty.
    read: Vec<Member<'a>>,
}

struct Member<'a> {
    id: &'a EntityId,
    entity: Entity,
    /// `None` for an entity that the game spawned.
    blueprint: Option<Blueprint>,
    components: Vec<(&'a ComponentInfo, Fields)>,
}

/// A component that all of the subject's entities have.
pub struct SharedComponent<'a> {
    pub info: &'a ComponentInfo,
    /// One struct for each entity that was read.
    pub values: Vec<Value>,
}

impl<'a> Inspected<'a> {
    pub fn of(workspace: &'a Workspace) -> Option<Self> {
        let tab = workspace.tab();
        let instance = SelectedInstance::of(workspace);
        let member = |(id, entity): (&'a EntityId, Entity)| {
            let blueprint = tab.level().blueprint(id);
            let components = match &blueprint {
                Some(blueprint) if !tab.is_live() => authored_components(tab, blueprint),
                _ => tab.world().components(entity),
            };
            Member { id, entity, blueprint, components }
        };
        let read: Vec<_> = tab.selected().take(MOST_READ).map(member).collect();
        (!read.is_empty()).then_some(Self { workspace, tab, instance, read })
    }

    pub fn ids(&self) -> impl Iterator<Item = &'a EntityId> {
        self.tab.selected().map(|(id, _)| id)
    }

    pub fn first_id(&self) -> &'a EntityId {
        self.read[0].id
    }

    /// The entity, if there is only one.
    pub fn only(&self) -> Option<Entity> {
        (self.read.len() == 1).then(|| self.read[0].entity)
    }

    pub fn first_blueprint(&self) -> Option<&Blueprint> {
        self.read[0].blueprint.as_ref()
    }

    pub fn is_live(&self) -> bool {
        self.tab.is_live()
    }

    /// Whether the scene has these entities, as opposed to only the running game.
    pub fn is_authored(&self) -> bool {
        self.read.iter().all(|member| member.blueprint.is_some())
    }

    pub fn components(&self) -> Vec<SharedComponent<'a>> {
        let shared = |(info, _): &(&'a ComponentInfo, Fields)| {
            let of = |member: &Member<'_>| {
                let (_, fields) =
                    member.components.iter().find(|(has, _)| has.id() == info.id())?;
                Some(Value::Struct(fields.clone()))
            };
            Some(SharedComponent { info, values: self.read.iter().map(of).collect::<Option<_>>()? })
        };
        self.read[0].components.iter().filter_map(shared).collect()
    }

    /// What the inspector shows at `path`.
    pub fn value(&self, path: &FieldPath) -> Option<Value> {
        if self.is_live() { self.tab.world().value(path) } else { self.tab.level().value(path) }
    }

    /// Whether the instance says something else than its prefab at `path`. Its position is its own.
    pub fn is_overridden(&self, path: &FieldPath) -> bool {
        self.instance.as_ref().is_some_and(|it| !it.instance.is_placement(path))
            && self.is_written(path)
    }

    /// Whether the scene's own text gives any of them a value at `path`, whose entity is ignored.
    pub fn is_written(&self, path: &FieldPath) -> bool {
        let is_written = |member: &Member<'_>| {
            self.tab
                .level()
                .written(&FieldPath { entity: member.id.clone(), ..path.clone() })
                .is_some()
        };
        self.read.iter().take(4).any(is_written)
    }
}

fn authored_components<'a>(
    tab: &'a Tab,
    blueprint: &Blueprint,
) -> Vec<(&'a ComponentInfo, Fields)> {
    let components = tab.level().registry().components();
    components
        .filter_map(|info| Some((info, info.complete(blueprint.component(info.id())?))))
        .collect()
}
