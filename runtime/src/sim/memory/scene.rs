//! How a running scene differs from its file.

use std::path::Path;

use foldhash::HashSet;

use super::entities::EntityMemory;
use super::{Fleeting, Span, StartsAfresh, Stored};
use crate::basics::furnishing::Furniture;
use crate::project::Project;
use crate::schema::Field;
use crate::sim::{Entity, Game, World};

#[derive(Field, Clone, Debug, Default, PartialEq)]
pub(crate) struct SceneMemory {
    pub scene: String,
    /// The ids of the listed entities that are no longer there.
    gone: Vec<String>,
    /// Those that left with the player. The scene's own player, and what that starts with, is
    /// there again for the next arrival.
    departed: Vec<String>,
    entities: Vec<EntityMemory>,
    resources: Vec<Stored>,
}

/// A scene's name, or its path if it is no scene of the project.
pub(super) fn key_of(project: &Project, path: &Path) -> String {
    let asset = project.path_in(path).and_then(|file| file.asset());
    asset.map_or_else(|| path.display().to_string(), |asset| asset.name.to_string())
}

fn travels(world: &World, entity: Entity, player: Option<Entity>) -> bool {
    player.is_some_and(|player| world.lineage(entity).any(|above| above == player))
}

impl SceneMemory {
    pub fn key(game: &Game) -> String {
        key_of(&game.level().project, &game.level().path)
    }

    /// With `is_leaving`, the controlled entity and all that it carries are no part of it.
    pub fn of(game: &Game, is_leaving: bool) -> Self {
        let world = game.world();
        let player = world.controlled().filter(|_| is_leaving);
        let resources = world.store_resources(|span| span == Span::Scene);
        let mut memory = Self { scene: Self::key(game), resources, ..Self::default() };
        let level = game.level().data();
        let mut listed = HashSet::default();
        for blueprint in level.scene.ids().flat_map(|id| level.blueprints(id)) {
            // One that was brought may have taken the id of one that is gone.
            let entity = world.entity(&blueprint.id).filter(|it| world.origin(*it).is_none());
            listed.extend(entity);
            match entity {
                None => memory.gone.push(blueprint.id.to_string()),
                Some(it) if travels(world, it, player) => {
                    memory.departed.push(blueprint.id.to_string());
                }
                Some(it) => memory.entities.extend(EntityMemory::of(world, it, Some(&blueprint))),
            }
        }
        let furniture = world.resource::<Furniture>();
        memory.gone.extend(
            furniture.ids().filter(|id| world.entity(id).is_none()).map(ToString::to_string),
        );
        let is_fleeting = |entity: Entity| {
            let mut hooks = world.registry().hooks();
            world.view(entity).is_some_and(|it| hooks.any(|Fleeting(is_on)| is_on(it)))
        };
        let mut added = world.in_order::<()>();
        added
            .retain(|it| !listed.contains(it) && !is_fleeting(*it) && !travels(world, *it, player));
        memory
            .entities
            .extend(added.into_iter().filter_map(|it| EntityMemory::of(world, it, None)));
        memory
    }

    /// Makes the freshly spawned level of `game` as it was left, but for what starts afresh.
    pub fn revisit(&self, game: &mut Game) {
        let world = game.world();
        if world.query::<&StartsAfresh>().iter().any(|it| !it.only_this) {
            return;
        }
        let marked = world.in_order::<&StartsAfresh>();
        let parts = marked.iter().flat_map(|it| world.descendants(*it)).chain(marked.clone());
        let fresh: HashSet<_> = parts.map(|it| world.id(it).to_string()).collect();
        self.restore_but(game, &fresh);
    }

    pub fn restore(&self, game: &mut Game) {
        self.restore_but(game, &HashSet::default());
    }

    fn restore_but(&self, game: &mut Game, fresh: &HashSet<String>) {
        let world = game.world_mut();
        let player = world.controlled();
        let was_taken =
            |id: &&String| world.entity(id).is_some_and(|it| !travels(world, it, player));
        let taken: Vec<_> = self.departed.iter().filter(was_taken).collect();
        for id in self.gone.iter().filter(|id| !fresh.contains(*id)).chain(taken) {
            world.despawn_named(id);
        }
        world.restore_resources(&self.resources, |span| span == Span::Scene);
        for entity in self.entities.iter().filter(|it| !it.is_listed() || !fresh.contains(&it.id)) {
            entity.restore(game);
        }
        let world = game.world_mut();
        world.settle();
        // Tile rules have only now placed what the changed terrains ask for.
        let furniture: HashSet<_> =
            world.resource::<Furniture>().ids().map(ToString::to_string).collect();
        self.gone
            .iter()
            .filter(|id| furniture.contains(*id))
            .for_each(|id| world.despawn_named(id));
    }
}
