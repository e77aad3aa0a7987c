//! Keeps a world in step with a game in another process, so that a tool can show it like its own.

use std::sync::Arc;

use foldhash::HashMap;

use super::protocol::{Difference, EntityState};
use super::{AttachError, Client, Request};
use crate::project::Project;
use crate::scene::{Blueprint, Order};
use crate::schema::{ComponentId, EntityId, Kind, Name, Reader, SchemaFile, unlimited};
use crate::sim::World;
use crate::syntax::Tree;

/// Reads a game's entities. Use one for each connection.
pub struct Mirror {
    project: Arc<Project>,
    /// How to read each component, run-time fields and values past their limits included.
    kinds: HashMap<Name, (ComponentId, Kind)>,
}

/// How a game's entities differ from the last time that a [`Mirror`] looked.
pub struct Changes {
    changed: Vec<Blueprint>,
    removed: Vec<EntityId>,
}

impl Mirror {
    /// Asks the game for its schema, and adds the components that `project` lacks.
    ///
    /// # Errors
    /// The game is gone.
    pub fn new(client: &mut Client, project: &Project) -> Result<Self, AttachError> {
        let schema: String = client.request(&Request::Schema)?;
        let (schema, _) = SchemaFile::parse(&schema, "the game's schema".as_ref())
            .map_err(|problems| AttachError::Refused(problems.first().to_string()))?;
        let project = Arc::new(project.with_data(project.describing(schema)));
        let kinds = project.registry().components().map(|info| {
            (info.name().clone(), (info.id(), unlimited(&Kind::Struct(info.schema().clone()))))
        });
        Ok(Self { kinds: kinds.collect(), project: project.clone() })
    }

    /// The project that a world needs for these changes.
    pub fn project(&self) -> &Arc<Project> {
        &self.project
    }

    /// Asks the game what has changed. The first time, that is every entity.
    ///
    /// # Errors
    /// The game is gone, or is not running its loop.
    pub fn changes(&self, client: &mut Client) -> Result<Changes, AttachError> {
        let Difference { changed, removed } = client.request(&Request::Changes)?;
        Ok(Changes {
            changed: changed.into_iter().map(|entity| self.blueprint(entity)).collect(),
            removed: removed.into_iter().map(EntityId::new).collect(),
        })
    }

    fn blueprint(
        &self,
        EntityState { id, order: (entry, part), components }: EntityState,
    ) -> Blueprint {
        let read = |(name, ron): &(String, String)| {
            let (id, kind) = self.kinds.get(name.as_str())?;
            let tree = Tree::parse(ron).ok()?;
            Some((*id, Reader::default().fields(tree.root(), kind.as_struct()?)?))
        };
        let mut blueprint =
            Blueprint::new(EntityId::new(id), components.iter().filter_map(read).collect());
        blueprint.order = Order { entry, part };
        blueprint
    }
}

impl Changes {
    /// Whether nothing has changed.
    pub fn is_empty(&self) -> bool {
        self.changed.is_empty() && self.removed.is_empty()
    }

    /// Makes them in `world`, which has the mirror's project and has had all earlier changes.
    pub fn apply(&self, world: &mut World) {
        for id in &self.removed {
            world.entity(id).into_iter().for_each(|entity| world.despawn(entity));
        }
        self.changed.iter().for_each(|blueprint| _ = world.spawn_blueprint(blueprint));
    }
}
