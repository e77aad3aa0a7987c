//! How rules read the tile that an entity is on, and change terrains.

use glam::Vec2;

use super::steps::Paint;
use super::{Acting, Flow};
use crate::basics::collision::area_of;
use crate::schema::{Name, Registry, Value};
use crate::sim::{Entity, World};
use crate::tiles::{Area, Palette, TileLayer};

pub(super) fn register(registry: &mut Registry) {
    registry.step("turn {from} into {to} within {radius} of {at}", paint);
}

/// What `entity.tile.NAMES` gives. One that stands in a side view is also on the tile under its feet.
pub(super) fn read(world: &World, entity: Entity, names: &[Name]) -> Option<Value> {
    let body =
        area_of(world, entity).filter(|_| world.is_self_propelled(entity)).map(|it| it.bounds());
    let under = body.map(|body| Vec2::new(body.center().x, body.min.y - 1.0));
    let mut points = [world.placement(entity)?.position].into_iter().chain(under);
    let (component, fields) = names.split_first()?;
    if component == "terrain" {
        return Some(Value::Text(
            points.find_map(|it| world.terrain_at(it)).unwrap_or_default().into(),
        ));
    }
    let found = points.find_map(|point| world.tile_fields(point, component));
    if fields.is_empty() {
        return Some(Value::Bool(found.is_some()));
    }
    fields.iter().try_fold(Value::Struct(found?), |value, step| value.part(step))
}

fn paint(world: &mut World, acting: &mut Acting, step: Paint) -> Result<Flow, String> {
    let Some(center) = acting.place_of(world, &step.at) else { return Ok(Flow::Next) };
    let mut is_known = false;
    for entity in world.in_order::<&TileLayer>() {
        let layer = world.get::<TileLayer>(entity).map(|layer| TileLayer::clone(&layer));
        let Some((layer, drawing)) = layer.zip(world.drawing(entity)) else { continue };
        let palette = Palette::new(&layer, world.project());
        let has =
            |name: &Name| name.is_empty() || palette.terrains().any(|(_, it)| it.name == **name);
        if !has(&step.from) || !has(&step.to) {
            continue;
        }
        is_known = true;
        let at = world.placement(entity).unwrap_or_default();
        let middle = layer.cell_at(at.localize(center));
        let reach = (2.0 * step.radius / (layer.cell_size.min_element() * at.scale.abs()))
            .min(256.0) as i32
            + 1;
        let is_changed = |cell: &_| {
            let terrain = drawing.program().terrain_of(layer.cells.get(*cell));
            let name = terrain.and_then(|it| palette.terrain(it)).map_or("", |it| &it.name);
            let distance = at.apply(layer.cell_rect(*cell).center()).distance(center);
            (distance <= step.radius || *cell == middle)
                && name == step.from
                && step.from != step.to
        };
        let cells: Vec<_> = Area::of(middle).grown(reach).cells().filter(is_changed).collect();
        if !cells.is_empty() {
            world.paint_terrain(entity, &cells, Some(&*step.to).filter(|it| !it.is_empty()))?;
        }
    }
    let names: Vec<_> =
        [&step.from, &step.to].into_iter().filter(|it| !it.is_empty()).map(Name::as_str).collect();
    is_known
        .then_some(Flow::Next)
        .ok_or_else(|| format!("no tile layer has the terrain `{}`", names.join("` and `")))
}
