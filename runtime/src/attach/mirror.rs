//! Keeps a world in step with a game in another process, so that a tool can show it like its own.

use std::sync::Arc;

use levelsmith_attach::{AttachError, Client, EntityChanges, Observer};

use crate::project::Project;
use crate::sim::World;

/// Reads a game's entities. Use one for each connection.
pub struct Mirror {
    project: Arc<Project>,
    observer: Observer,
}

/// How a game's entities differ from the last time that a [`Mirror`] looked.
pub struct Changes(EntityChanges);

impl Mirror {
    /// Asks the game for its schema, and adds the components that `project` lacks. One of the
    /// game's own takes the place of a built-in one of its name.
    ///
    /// # Errors
    /// The game is gone.
    pub fn new(client: &mut Client, project: &Project) -> Result<Self, AttachError> {
        let foreign = client.foreign_components(project.catalog())?;
        let project = Arc::new(project.with_data(project.describing(foreign)));
        Ok(Self { observer: Observer::new(project.catalog()), project })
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
        self.observer.changes(client).map(Changes)
    }
}

impl Changes {
    /// Whether nothing has changed.
    pub fn is_empty(&self) -> bool {
        self.0.changed.is_empty() && self.0.removed.is_empty()
    }

    /// Makes them in `world`, which has the mirror's project and has had all earlier changes.
    pub fn apply(&self, world: &mut World) {
        for id in &self.0.removed {
            world.despawn_named(id);
        }
        for blueprint in &self.0.changed {
            world.spawn_blueprint(blueprint);
        }
    }
}
