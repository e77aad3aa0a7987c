//! The layers of a scene, and the edits that arrange them.

use levelsmith_runtime::hecs::Or;
use levelsmith_runtime::render::{InGroup, Layer, LayerGroup, OnLayer};
use levelsmith_runtime::scene::{Edit, EntityText, FieldPath, Level};
use levelsmith_runtime::schema::{EntityId, Field, Record};
use levelsmith_runtime::sim::{Entity, World};
use levelsmith_runtime::tiles::TileLayer;

use super::Transaction;
use super::placing::{field_of, fresh_id};

/// Where entities are listed among the tile layers that they mix with.
const CHARACTER_Z: f32 = 2.0;

/// A line of the stack of layers.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// `None` for the base layer, which holds all that is on no other.
    pub id: Option<EntityId>,
    pub layer: Layer,
    /// The height of its tiles, if it has any.
    pub tiles_z: Option<f32>,
    /// The groups that it is in, the outermost first.
    pub groups: Vec<EntityId>,
}

/// From the top one down.
pub fn stack(world: &World) -> Vec<Row> {
    let row = |entity| Row {
        id: Some(world.id(entity)),
        layer: world.get::<Layer>(entity).map_or_else(|| world.layer(entity), |own| *own),
        groups: Vec::from_iter(world.groups_of(entity))
            .into_iter()
            .rev()
            .map(|it| world.id(it))
            .collect(),
        tiles_z: world.get::<TileLayer>(entity).map(|tiles| tiles.z_position),
    };
    let mut rows: Vec<_> =
        world.in_order::<Or<&Layer, &TileLayer>>().into_iter().map(row).collect();
    rows.push(Row { id: None, layer: Layer::default(), tiles_z: None, groups: Vec::new() });
    let z = |row: &Row| row.tiles_z.unwrap_or(CHARACTER_Z);
    rows.sort_by(|a, b| a.layer.order.cmp(&b.layer.order).then(z(a).total_cmp(&z(b))));
    rows.reverse();
    rows
}

/// Whether the viewport may pick or paint `entity`.
pub fn is_workable(world: &World, entity: Entity) -> bool {
    let layer = world.layer(entity);
    layer.visible && !layer.locked
}

/// Moves the row `from` of `rows` to `to`. The layers that mix with the base layer go on doing so
/// if they stay right under it, in their order.
pub fn reorder(rows: &[Row], from: usize, to: usize) -> Transaction {
    let mut moved: Vec<_> = rows.iter().enumerate().collect();
    let row = moved.remove(from);
    moved.insert(to, row);
    let base = moved.iter().position(|(_, row)| row.id.is_none()).unwrap_or_default();
    let mixes = |pair: &&[(usize, &Row)]| pair[1].1.layer.order == 0 && pair[0].0 < pair[1].0;
    let last_mixed = base + moved[base..].windows(2).take_while(mixes).count();
    let edits = moved.iter().enumerate().filter_map(|(index, (_, row))| {
        let order = index.clamp(base, last_mixed) as i32 - index as i32;
        let id = row.id.as_ref().filter(|_| row.layer.order != order)?;
        Some(Edit::set(field_of::<Layer>(id, "order"), &order.to_value()))
    });
    Transaction::new("Reorder layers", edits)
}

/// A new layer: for entities on top of all, and for tiles on top of the others under the entities.
pub fn add(level: &Level, rows: &[Row], tiles: Option<TileLayer>) -> (EntityId, Transaction) {
    let mut layer = Layer::default();
    let (noun, body) = match tiles {
        Some(tiles) => ("tiles", layer.entity_text(&tiles)),
        None => {
            layer.order = rows.first().map_or(1, |top| top.layer.order.saturating_add(1));
            ("layer", EntityText::new(None, [(Layer::NAME, layer.fields())]))
        }
    };
    let id = fresh_id(level, noun);
    (id.clone(), Transaction::new("Add layer", [Edit::Add { id, body, before: None }]))
}

/// Puts `id` on `layer`; with none, on the base layer.
pub fn put_on(id: &EntityId, layer: Option<&EntityId>) -> Edit {
    match layer {
        Some(layer) => Edit::set(field_of::<OnLayer>(id, "layer"), &layer.to_value()),
        None => Edit::RemoveComponent(FieldPath::new(id, OnLayer::NAME)),
    }
}

/// Puts the entities that `transaction` places and selects on `layer`, unless they bring their own.
pub fn receive(level: &Level, world: &World, layer: &EntityId, transaction: &mut Transaction) {
    if !world.entity(layer).is_some_and(|it| world.has::<Layer>(it) && is_workable(world, it)) {
        return;
    }
    let selected: std::collections::HashSet<_> = transaction.selection.iter().flatten().collect();
    let has_own = |body: &EntityText| {
        [Layer::NAME, OnLayer::NAME, TileLayer::NAME]
            .iter()
            .any(|name| body.as_str().contains(&format!("\"{name}\":")))
    };
    let placed = transaction.edits.iter().filter_map(|edit| match edit {
        Edit::Add { id, body, .. }
            if selected.contains(id) && !level.scene.contains(id) && !has_own(body) =>
        {
            Some(put_on(id, Some(layer)))
        }
        _ => None,
    });
    let placed: Vec<_> = placed.collect();
    transaction.edits.extend(placed);
}

/// Puts `layer` into the group `name`, which it makes if there is none; with none, into no group.
pub fn group(level: &Level, world: &World, layer: &EntityId, name: Option<&str>) -> Transaction {
    let Some(name) = name else {
        let edit = Edit::RemoveComponent(FieldPath::new(layer, InGroup::NAME));
        return Transaction::new("Take the layer out of its group", [edit]);
    };
    let is_there = world.entity(name).is_some_and(|it| world.has::<LayerGroup>(it));
    let id =
        if !is_there && level.scene.contains(name) { fresh_id(level, name) } else { name.into() };
    let body = EntityText::new(None, [(LayerGroup::NAME, Default::default())]);
    let add = (!is_there).then(|| Edit::Add { id: id.clone(), body, before: None });
    let is_layer = world.entity(layer).is_some_and(|it| world.has::<Layer>(it));
    let promote = (!is_layer).then(|| Edit::Set(FieldPath::new(layer, Layer::NAME), "()".into()));
    let join = Edit::set(field_of::<InGroup>(layer, "group"), &id.to_value());
    Transaction::new("Group the layer", add.into_iter().chain(promote).chain([join]))
}
