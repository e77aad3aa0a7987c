//! Writes a scene as a Tiled map, with its images in a folder beside it.

mod catalog;
mod losses;
mod objects;
mod tiles;
mod xml;

use std::collections::HashMap;
use std::path::Path;

use levelsmith_runtime::gameplay::{Sprite, Transform};
use levelsmith_runtime::glam::{IVec2, UVec2};
use levelsmith_runtime::imported::MapInfo;
use levelsmith_runtime::render::Layer;
use levelsmith_runtime::schema::EntityId;
use levelsmith_runtime::sim::{Entity, Game, Identity, World};
use levelsmith_runtime::tiles::TileLayer;
use levelsmith_runtime::{Problem, Problems, Vec2};

use super::model::to_world;
use super::names::slug;
use super::paths;
use super::report::Report;
use super::staging::{Existing, Staging};
use crate::import::element::file_error;
use catalog::Catalog;
use xml::Tag;

/// Writes the scene of `game` to the map `file`, and lists what the map lacks.
pub fn export_tiled(
    game: &Game,
    file: &Path,
    existing: Existing,
) -> Result<Vec<Problem>, Problems> {
    let name = file.file_name().ok_or_else(|| file_error(file, "this does not name a file"))?;
    crate::export::refuse_source(file)?;
    let images = format!("{}-images", slug(&paths::stem_of(file), "map"));
    let folder = paths::folder_of(file);
    if let Some(taken) = [file.to_owned(), folder.join(&images)]
        .iter()
        .find(|path| existing == Existing::Refuse && path.exists())
    {
        return Err(file_error(
            taken,
            "this exists already: choose another name, or give --force to replace it",
        ));
    }
    let mut exporter = Exporter::new(game, images);
    let map = exporter.map();
    exporter.note_losses();
    let mut staging = Staging::new(folder, Existing::Replace)?;
    for (path, image) in exporter.catalog.images() {
        let png = super::images::encode(&image)
            .map_err(|cause| file_error(file, format!("an image {cause}")))?;
        staging.add(path, png)?;
    }
    staging.add(name, format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{map}"))?;
    staging.commit()?;
    Ok(exporter.report.warnings())
}

struct Exporter<'a> {
    game: &'a Game,
    world: &'a World,
    /// Tiled has one grid for all layers.
    grid: UVec2,
    catalog: Catalog,
    object_ids: HashMap<EntityId, usize>,
    next_object_id: usize,
    report: Report,
}

/// What is drawn in one go.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Tiles { raised: bool },
    Object,
}

/// A layer of the map.
enum MapLayer {
    Tiles(Tag, tiles::Cells),
    /// With the entity of the layer that its objects are on.
    Objects(Tag, Option<Entity>),
}

impl<'a> Exporter<'a> {
    fn new(game: &'a Game, images: String) -> Self {
        let world = game.world();
        let sizes: Vec<_> = world
            .query::<&TileLayer>()
            .iter()
            .map(|layer| layer.cell_size.round().as_uvec2())
            .collect();
        let grid = sizes.into_iter().reduce(UVec2::min).unwrap_or(UVec2::splat(16)).max(UVec2::ONE);
        let objects =
            world.in_order::<&Identity>().into_iter().filter(|entity| is_object(world, *entity));
        let object_ids: HashMap<_, _> = objects.map(|entity| world.id(entity)).zip(1..).collect();
        let next_object_id = object_ids.len() + 1;
        Self {
            game,
            world,
            grid,
            catalog: Catalog::new(world, images),
            object_ids,
            next_object_id,
            report: Report::default(),
        }
    }

    fn note(&mut self, message: impl Into<String>) {
        self.report.note_in(&self.game.level().path, message);
    }

    /// From the back to the front, as the render system has it.
    fn parts(&self) -> Vec<(Entity, Part)> {
        let mut parts = Vec::new();
        for entity in self.world.in_order::<&Identity>() {
            let layer = self.world.layer(entity);
            if let Some(tiles) = self.world.get::<TileLayer>(entity) {
                let height = |raised| (layer.order, tiles.z_position + f32::from(raised), f32::MIN);
                parts.extend(
                    [false, true].map(|raised| (height(raised), entity, Part::Tiles { raised })),
                );
            }
            if is_object(self.world, entity) {
                let z =
                    self.world.get::<Sprite>(entity).map_or(f32::MAX, |sprite| sprite.z_position);
                let depth =
                    if layer.y_sort { -self.placement(entity).position.y } else { f32::MIN };
                parts.push(((layer.order, z, depth), entity, Part::Object));
            }
        }
        parts.sort_by(|(a, ..), (b, ..)| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
        parts.into_iter().map(|(_, entity, part)| (entity, part)).collect()
    }

    fn placement(&self, entity: Entity) -> Transform {
        self.world.placement(entity).unwrap_or_default()
    }

    /// That of the first layer that has one.
    fn parallax_origin(&self) -> Vec2 {
        let layers = self.world.in_order::<&Layer>().into_iter();
        let mut origins = layers.map(|layer| self.world.layer(layer).parallax_origin);
        origins.find(|origin| *origin != Vec2::ZERO).unwrap_or_default()
    }

    fn layers(&mut self) -> Vec<MapLayer> {
        let mut layers = Vec::new();
        for (entity, part) in self.parts() {
            let Part::Tiles { raised } = part else {
                let (object, on) = (self.object(entity), self.world.layer_entity(entity));
                match layers.last_mut() {
                    Some(MapLayer::Objects(group, layer)) if *layer == on => group.push(object),
                    _ => layers.push(MapLayer::Objects(self.object_group(on).child(object), on)),
                }
                continue;
            };
            layers.extend(self.tile_layers(entity, raised));
        }
        layers
    }

    fn object_group(&self, layer: Option<Entity>) -> Tag {
        let name =
            layer.map_or_else(|| "Entities".into(), |layer| self.world.id(layer).to_string());
        let settings = layer.map(|layer| self.world.layer(layer)).unwrap_or_default();
        let properties = layer
            .filter(|layer| !is_object(self.world, *layer))
            .and_then(|layer| objects::wrap(self.properties(layer)));
        layer_tag("objectgroup", &name, &settings).with("draworder", "index").children(properties)
    }

    fn map(&mut self) -> Tag {
        const MOST_PLAIN_CELLS: u64 = 1 << 24;
        let layers = self.layers();
        let info = self.world.in_order::<&MapInfo>().first().copied();
        let size = info
            .and_then(|info| self.world.get::<MapInfo>(info))
            .map_or(Vec2::ZERO, |info| info.size);
        let (mut first, mut end) =
            (IVec2::ZERO, (size / self.grid.as_vec2()).ceil().as_ivec2().max(IVec2::ONE));
        for layer in &layers {
            if let MapLayer::Tiles(_, cells) = layer {
                cells
                    .iter()
                    .for_each(|(cell, _)| (first, end) = (first.min(*cell), end.max(*cell + 1)));
            }
        }
        let cells = (end.x as u64 * end.y as u64).saturating_mul(layers.len() as u64);
        let bounds = Some(end).filter(|_| first == IVec2::ZERO && cells <= MOST_PLAIN_CELLS);
        let origin = to_world(self.parallax_origin());
        let count = layers.len();
        let tag = |(layer, id): (MapLayer, usize)| match layer {
            MapLayer::Objects(tag, _) => tag.with("id", id),
            MapLayer::Tiles(tag, cells) => tag
                .with("id", id)
                .with("width", end.x)
                .with("height", end.y)
                .child(tiles::data(&cells, bounds)),
        };
        Tag::new("map")
            .with("version", "1.8")
            .with("orientation", "orthogonal")
            .with("renderorder", "right-down")
            .with("width", end.x)
            .with("height", end.y)
            .with("tilewidth", self.grid.x)
            .with("tileheight", self.grid.y)
            .with("infinite", u8::from(bounds.is_none()))
            .unless("parallaxoriginx", origin.x, 0.0)
            .unless("parallaxoriginy", origin.y, 0.0)
            .with("nextlayerid", count + 1)
            .with("nextobjectid", self.next_object_id)
            .children(info.and_then(|info| objects::wrap(self.properties(info))))
            .children(self.catalog.tilesets())
            .children(layers.into_iter().zip(1..).map(tag))
    }
}

/// Whether `entity` is more than a layer or the level's own data.
fn is_object(world: &World, entity: Entity) -> bool {
    world.has::<Sprite>(entity)
        || !(world.has::<Layer>(entity)
            || world.has::<TileLayer>(entity)
            || world.has::<MapInfo>(entity))
}

fn layer_tag(kind: &'static str, name: &str, layer: &Layer) -> Tag {
    Tag::new(kind)
        .with("name", name)
        .unless("visible", u8::from(layer.visible), 1)
        .unless("locked", u8::from(layer.locked), 0)
        .unless("opacity", layer.opacity, 1.0)
        .unless("parallaxx", layer.parallax.x, 1.0)
        .unless("parallaxy", layer.parallax.y, 1.0)
}
