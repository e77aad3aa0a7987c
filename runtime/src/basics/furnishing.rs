//! The prefabs that tile rules place. No file lists them: they come and go with the terrains.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use glam::Vec2;
use hecs::EntityRef;

use super::priority;
use crate::limits::MAX_SPAWNING_ENTITIES;
use crate::problem::{Finding, Severity};
use crate::scene::Order;
use crate::schema::{EntityId, Field, PrefabName, Registry};
use crate::tiles::{Palette, TileLayer};
use crate::world::{Derived, Entity, Fingerprint, System, World};

pub(super) fn register(registry: &mut Registry) {
    let system = System::new("tile rules", priority::INPUT, furnish);
    registry.system(system.posing_locally(|world, _| furnish(world)));
    registry.check_structure(|world| {
        let message = format!("tile rules place over {MAX_SPAWNING_ENTITIES} entities, the limit");
        let is_cut_short = world.derived::<Plan>().is_cut_short;
        Vec::from_iter(is_cut_short.then(|| Finding::new(Severity::Error, message)))
    });
}

/// Puts what a tile rule has placed on the layer that the rule is of.
pub(crate) struct JoinLayer(pub fn(&mut World, Entity, Entity));

struct Wish {
    id: EntityId,
    prefab: PrefabName,
    layer: Entity,
    position: Vec2,
    /// Changes with its place and with its prefab.
    version: i64,
}

/// What the rules ask for now.
#[derive(Default)]
struct Plan {
    wishes: Vec<Wish>,
    /// 0 with no wishes.
    version: i64,
    is_cut_short: bool,
}

fn fingerprint(value: impl Hash) -> i64 {
    let mut hash = Fingerprint::START;
    value.hash(&mut hash);
    hash.finish() as i64
}

impl Derived for Plan {
    fn build(world: &World) -> Self {
        let mut plan = Self::default();
        let mut prefabs = HashMap::default();
        let mut count = 0;
        // What is placed places nothing more.
        for entity in
            world.in_order::<&TileLayer>().into_iter().filter(|it| world.origin(*it).is_none())
        {
            let Some(layer) = world.get::<TileLayer>(entity) else { continue };
            let palette = Palette::new(&layer, world.project());
            let places = palette
                .atlases()
                .flat_map(|(_, it)| it.tileset().rules())
                .any(|it| !it.prefab.is_empty());
            let Some(drawing) = places.then(|| world.drawing(entity)).flatten() else { continue };
            let at = world.placement(entity).unwrap_or_default();
            for (cell, name) in drawing.prefabs() {
                let (parts, text) = *prefabs.entry(name.clone()).or_insert_with(|| {
                    let prefab = world.project().prefab(name).unwrap_or_default();
                    let parts = prefab.instantiate(&EntityId::default(), Order::default());
                    (parts.len(), fingerprint(format!("{parts:?}")))
                });
                count += parts;
                plan.is_cut_short = count > MAX_SPAWNING_ENTITIES;
                if plan.is_cut_short {
                    return plan;
                }
                let place = format!("{name}#{}:{},{}", world.id(entity), cell.column, cell.row);
                let id = EntityId::new(place.replace('/', ":"));
                let position = at.apply(layer.cell_rect(cell).center());
                let version = fingerprint(format!("{text} {position}"));
                plan.version = fingerprint(format!("{} {id} {version}", plan.version));
                plan.wishes.push(Wish {
                    id,
                    prefab: name.clone(),
                    layer: entity,
                    position,
                    version,
                });
            }
        }
        plan
    }

    fn depends_on(entity: EntityRef<'_>, _: &Registry) -> bool {
        entity.has::<TileLayer>()
    }
}

/// What has been placed. One that the game removes stays on the list, and so does not come back.
#[derive(Field, Clone, Default)]
pub(crate) struct Furniture {
    version: i64,
    pieces: Arc<Vec<Piece>>,
}

#[derive(Field, Clone, Default)]
struct Piece {
    version: i64,
    /// Of its entities, the root first.
    ids: Vec<EntityId>,
}

impl Furniture {
    pub fn ids(&self) -> impl Iterator<Item = &EntityId> {
        self.pieces.iter().flat_map(|piece| &piece.ids)
    }
}

fn furnish(world: &mut World) {
    let plan = world.derived::<Plan>();
    if plan.version == world.stored_resource::<Furniture>().map_or(0, |it| it.version) {
        return;
    }
    let wanted: HashMap<_, _> = plan.wishes.iter().map(|wish| (&wish.id, wish.version)).collect();
    let is_running = world.tick() > 0;
    let stays = |piece: &Piece| {
        let version = piece.ids.first().and_then(|id| wanted.get(id));
        version.is_some_and(|version| is_running || *version == piece.version)
    };
    let (mut pieces, gone): (Vec<_>, Vec<_>) =
        world.resource::<Furniture>().pieces.iter().cloned().partition(stays);
    gone.iter().flat_map(|piece| &piece.ids).for_each(|id| world.despawn_named(id));
    let mut there: HashSet<_> =
        pieces.iter().filter_map(|piece| piece.ids.first().cloned()).collect();
    let mut made = Vec::new();
    for wish in plan.wishes.iter().filter(|wish| there.insert(wish.id.clone())) {
        // Its place in scene order follows from its cell, and not from when it came.
        let order = Order::spawned(1 << 62 | fingerprint(wish.id.as_str()) as u64 >> 2);
        let parts = world.spawn_instance(&wish.prefab, &wish.id, order);
        let Some(root) = parts.first().copied() else { continue };
        world.move_to(root, wish.position);
        let join = world.registry().hooks().next().map(|JoinLayer(join)| *join);
        join.inspect(|join| join(world, root, wish.layer));
        pieces.push(Piece {
            version: wish.version,
            ids: parts.iter().map(|it| world.id(*it)).collect(),
        });
        made.extend(parts);
    }
    pieces.sort_by(|a, b| a.ids.cmp(&b.ids));
    world.change_resource(|it: &mut Furniture| {
        *it = Furniture { version: plan.version, pieces: Arc::new(pieces) }
    });
    world.is_reshaped = true;
    made.iter().for_each(|entity| world.touch(*entity));
    world.pose_locally(&made);
}

impl World {
    /// Whether a tile rule has placed `entity`, so that it follows its cell and cannot be edited.
    pub fn is_placed_by_rule(&self, entity: Entity) -> bool {
        // No prefab has a colon in its name, so nothing else that is spawned has one in its id.
        let is_spawned = self
            .origin(entity)
            .is_some_and(|it| matches!(it.home, crate::world::Home::Prefab { .. }));
        is_spawned && self.id(entity).contains(':')
    }
}
