//! Ways out of a level.

use glam::Vec2;

use super::{Departure, Progress, players, range_guide, visitor, zone};
use crate::basics::collision::Convex;
use crate::gameplay::events::Exited;
use crate::replay::MarkKind;
use crate::schema::{Component, EntityId, Registry, SceneName};
use crate::sim::{Entity, Remark, World};

pub(super) fn register(registry: &mut Registry) {
    registry
        .component::<Exit>()
        .explained_by(explain)
        .outlined_by(|world, entity| range_guide(area(world, entity).map(|area| area.figure())));
    registry.mark(MarkKind::Departure, "was taken", |exited: Exited| exited.entity);
}

/// Takes a player who steps into it to another scene, with its health, mana, keys and weapons.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Exit {
    /// Where it leads. With none, the game is won.
    pub scene: SceneName,
    /// The id of the entity there that the player arrives at. With none, where that scene's
    /// player stands.
    #[schema(entity_in = "scene")]
    pub arrive_at: String,
    /// With one, and no arrive_at, the player arrives at its place here plus this, as between two
    /// levels that touch. It is then taken when the player's middle is in it.
    #[schema(unit = "px")]
    pub shift: Option<Vec2>,
    /// Whether it works. A Trigger, an Encounter or a rule can open and close it.
    pub open: bool,
    /// Its width and height.
    #[schema(unit = "px", min = 0, handle = Size)]
    pub size: Vec2,
    /// Whether a player has to step off it before it works.
    #[schema(runtime)]
    pub is_occupied: bool,
}

impl Default for Exit {
    fn default() -> Self {
        let (scene, arrive_at) = Default::default();
        Self {
            scene,
            arrive_at,
            shift: None,
            open: true,
            size: Vec2::splat(16.0),
            is_occupied: false,
        }
    }
}

pub(super) fn area(world: &World, exit: Entity) -> Option<Convex> {
    zone(world, exit, world.get::<Exit>(exit)?.size)
}

/// Notes which exits have a player in them, and gives the first that one has just entered.
pub(super) fn entered(world: &mut World) -> Option<(Entity, Entity)> {
    let players = players(world);
    let mut first = None;
    for entity in world.in_order::<&Exit>() {
        let player =
            area(world, entity).and_then(|area| match super::edges::is_edge(world, entity) {
                // So a body of any size is clear of the way back when it arrives.
                true => players
                    .iter()
                    .find(|(_, body)| area.bounds().contains(body.bounds().center()))
                    .map(|it| it.0),
                false => visitor(&players, &area, 0.0),
            });
        let Some(exit) = world.get_mut::<Exit>(entity) else { continue };
        let player = player.filter(|_| exit.open);
        let was_occupied = std::mem::replace(&mut exit.is_occupied, player.is_some());
        first = first.or(player.filter(|_| !was_occupied).map(|player| (entity, player)));
    }
    first
}

pub(super) fn leave(world: &mut World) {
    let Some((entity, player)) = entered(world) else { return };
    if super::edges::turn_back(world, entity, player) {
        return;
    }
    if let Some(exit) = world.get_mut::<Exit>(entity).cloned() {
        take(world, world.id(entity), exit, world.id(player));
    }
}

/// Sends `player` where `exit` leads, by way of `entity`.
pub(super) fn take(world: &mut World, entity: EntityId, exit: Exit, player: EntityId) {
    let Exit { scene, arrive_at, shift, .. } = exit;
    let tick = world.tick();
    world.emit(Exited { entity, scene: scene.clone() });
    world.change_resource(|progress: &mut Progress| {
        if scene.is_empty() {
            progress.won_at.get_or_insert(tick);
        } else {
            progress.departure = Some(Departure { scene, arrive_at, shift, player });
        }
    });
}

fn explain(world: &World, entity: Entity) -> Vec<Remark> {
    match world.get::<Exit>(entity) {
        Some(exit) if !exit.open => {
            vec![Remark::Obstacle(
                "It is closed: it waits for a Trigger, an Encounter or a rule.".into(),
            )]
        }
        Some(exit) if exit.scene.is_empty() => {
            vec![Remark::Fact("It names no scene, so it wins the game.".into())]
        }
        _ => Vec::new(),
    }
}
