//! Writes a scene as a Tiled map, with its images in a folder beside it.

mod catalog;
mod grid;
mod groups;
mod ids;
mod losses;
mod objects;
mod properties;
mod tiles;
mod transitions;
mod xml;

use std::collections::HashMap;
use std::path::Path;

use levelsmith_runtime::basics::{Sprite, Transform};
use levelsmith_runtime::glam::IVec2;
use levelsmith_runtime::imported::{ImportedLayer, MapInfo, MapObject};
use levelsmith_runtime::render::{Layer, LayerGroup};
use levelsmith_runtime::scene::Blueprint;
use levelsmith_runtime::schema::{Color, EntityId};
use levelsmith_runtime::sim::{Entity, Game, Identity, World};
use levelsmith_runtime::tiles::TileLayer;
use levelsmith_runtime::{Problems, Vec2};

use super::fields::hex;
use super::names::{layer_slug, slug};
use super::origins::Origins;
use super::paths;
use super::source::{BACKDROP, to_world};
use crate::reading::element::file_error;
use crate::reading::report::Report;
use catalog::Catalog;
use grid::MapGrid;
use ids::Ids;
use levelsmith_model::output::Output;
use levelsmith_model::writing::Seal;
use xml::Tag;

/// The scene of `game` as the map `file` and its images, with a list of what the map lacks.
pub fn export_tiled(game: &Game, file: &Path) -> Result<Output, Problems> {
    file.file_name().ok_or_else(|| file_error(file, "this does not name a file"))?;
    levelsmith_model::output::refuse_source(file)?;
    let images = format!("{}-images", slug(&paths::stem_of(file), "map"));
    let folder = paths::folder_of(file);
    let mut exporter = Exporter::new(game, images, Origins::of_project(game.world().project())?);
    let map = exporter.map();
    exporter.note_losses();
    let mut output = Output::default();
    for (path, image) in exporter.catalog.images() {
        let png = super::images::encode(&image)
            .map_err(|cause| file_error(file, format!("an image {cause}")))?;
        output.add(folder.join(path), Seal::Png, png);
    }
    let text = format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{map}");
    output.add(file.to_owned(), Seal::Markup, text.into());
    output.warnings = exporter.report.warnings();
    Ok(output)
}

struct Exporter<'a> {
    game: &'a Game,
    world: &'a World,
    grid: MapGrid,
    catalog: Catalog,
    object_ids: HashMap<EntityId, u32>,
    free_object_ids: Ids,
    free_layer_ids: Ids,
    origins: Origins,
    report: Report,
}

/// What is drawn in one go.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Tiles {
        raised: bool,
    },
    Object,
    /// An imported layer of objects, which is there even if it has none.
    Group,
}

/// A layer of the map.
enum MapLayer {
    /// With the entity that has them.
    Tiles(Tag, Entity, tiles::Cells),
    /// With the entity of the layer that its objects are on.
    Objects(Tag, Option<Entity>),
}

impl<'a> Exporter<'a> {
    fn new(game: &'a Game, images: String, origins: Origins) -> Self {
        let world = game.world();
        let mut free_object_ids = Ids::new(world.query::<&MapObject>().iter().map(|it| &it.id));
        let free_layer_ids = Ids::new(world.query::<&ImportedLayer>().iter().map(|it| &it.id));
        let objects =
            world.in_order::<&Identity>().into_iter().filter(|entity| is_object(world, *entity));
        let number = |entity| {
            let marker = world.get::<MapObject>(entity);
            (world.id(entity), free_object_ids.take(marker.as_ref().map_or("", |it| &it.id)))
        };
        let object_ids = objects.map(number).collect();
        Self {
            game,
            world,
            grid: MapGrid::of(world),
            catalog: Catalog::new(world, images),
            object_ids,
            free_object_ids,
            free_layer_ids,
            origins,
            report: Report::default(),
        }
    }

    fn note(&mut self, message: impl Into<String>) {
        self.report.note_in(&self.game.level().path, message);
    }

    fn list(&mut self, message: &str, name: &str) {
        self.report.list_in(&self.game.level().path, message, name);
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
            } else if self.world.has::<ImportedLayer>(entity)
                && self.world.has::<Layer>(entity)
                && !is_object(self.world, entity)
            {
                parts.push(((layer.order, f32::MIN, f32::MIN), entity, Part::Group));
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

    /// That of the scene, or for what a tile rule has placed, that of its prefab.
    fn blueprint(&self, entity: Entity) -> Option<Blueprint> {
        self.game
            .level()
            .blueprint(&self.world.id(entity))
            .or_else(|| Some(self.world.origin(entity)?.authored.clone()))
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
            if part == Part::Group {
                layers.push(MapLayer::Objects(self.object_group(Some(entity)), Some(entity)));
                continue;
            }
            let Part::Tiles { raised } = part else {
                let object = self.object(entity);
                let on = self.world.layer_entity(entity);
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

    fn object_group(&mut self, layer: Option<Entity>) -> Tag {
        let settings = self.own_settings(layer);
        let properties = layer
            .filter(|layer| !is_object(self.world, *layer))
            .and_then(|layer| properties::wrap(self.properties(layer)));
        let tag = self.layer_tag("objectgroup", layer, "", &settings);
        tag.with("draworder", "index").children(properties)
    }

    /// An imported layer gets its name back, unless it has been renamed since.
    fn layer_tag(
        &mut self,
        kind: &'static str,
        entity: Option<Entity>,
        suffix: &str,
        layer: &Layer,
    ) -> Tag {
        let id = entity.map_or_else(|| "Entities".into(), |it| self.world.id(it).to_string());
        let origin = entity.and_then(|it| Some(ImportedLayer::clone(&*self.world.get(it)?)));
        let has_its_id = |it: &&ImportedLayer| {
            id.starts_with(&layer_slug(&it.groups, &it.name))
                || id.starts_with(&slug(&it.name, "group"))
        };
        let name = origin.as_ref().filter(has_its_id).map_or(&id, |origin| &origin.name).clone();
        let origin = origin.unwrap_or_default();
        Tag::new(kind)
            .with("name", name + suffix)
            .with("id", self.free_layer_ids.take(&origin.id))
            .unless("class", origin.class.as_str(), "")
            .unless("visible", u8::from(layer.visible), 1)
            .unless("locked", u8::from(layer.locked), 0)
            .unless("opacity", layer.opacity, 1.0)
            .unless("parallaxx", layer.parallax.x, 1.0)
            .unless("parallaxy", layer.parallax.y, 1.0)
    }

    fn map(&mut self) -> Tag {
        const MOST_PLAIN_CELLS: u64 = 1 << 24;
        let layers = self.layers();
        let info = self.world.in_order::<&MapInfo>().first().copied();
        let size = info
            .and_then(|info| self.world.get::<MapInfo>(info))
            .map_or(Vec2::ZERO, |info| info.size);
        let mut first = IVec2::ZERO;
        let mut end = self.grid.cells_in(size);
        for layer in &layers {
            if let MapLayer::Tiles(_, _, cells) = layer {
                cells
                    .iter()
                    .for_each(|(cell, _)| (first, end) = (first.min(*cell), end.max(*cell + 1)));
            }
        }
        let cells = (end.x as u64 * end.y as u64).saturating_mul(layers.len() as u64);
        let bounds = Some(end).filter(|_| first == IVec2::ZERO && cells <= MOST_PLAIN_CELLS);
        let origin = to_world(self.parallax_origin());
        let class = info.and_then(|info| Some(self.world.get::<MapInfo>(info)?.class.clone()));
        let backdrop = self.world.entity(&EntityId::new(BACKDROP));
        let background = backdrop.and_then(|entity| background(self.world, entity));
        let tag = |layer| match layer {
            MapLayer::Objects(tag, layer) => (layer, tag),
            MapLayer::Tiles(tag, entity, cells) => {
                let tag = tag.with("width", end.x).with("height", end.y);
                (Some(entity), tag.child(tiles::data(&cells, bounds)))
            }
        };
        let layers = self.grouped(layers.into_iter().map(tag).collect());
        let tilesets =
            self.catalog.tilesets(self.grid.projection().is_some(), &|it| self.tile_data(it));
        (self.grid.describe(Tag::new("map").with("version", "1.8")))
            .unless("class", class.unwrap_or_default(), String::new())
            .with("width", end.x)
            .with("height", end.y)
            .with("infinite", u8::from(bounds.is_none()))
            .unless("parallaxoriginx", origin.x, 0.0)
            .unless("parallaxoriginy", origin.y, 0.0)
            .unless("backgroundcolor", background.map(hex).unwrap_or_default(), String::new())
            .with("nextlayerid", self.free_layer_ids.take(""))
            .with("nextobjectid", self.free_object_ids.take(""))
            .children(info.and_then(|info| properties::wrap(self.properties(info))))
            .children(tilesets)
            .children(layers)
    }
}

/// Whether `entity` is more than a layer or the level's own data.
fn is_object(world: &World, entity: Entity) -> bool {
    world.has::<Sprite>(entity) && background(world, entity).is_none()
        || !(world.has::<Layer>(entity)
            || world.has::<LayerGroup>(entity)
            || world.has::<TileLayer>(entity)
            || world.has::<MapInfo>(entity))
}

/// The colour of `entity`, if that is what an import made of a level's background colour.
fn background(world: &World, entity: Entity) -> Option<Color> {
    let sprite = world.get::<Sprite>(entity).filter(|sprite| sprite.texture_name.is_empty())?;
    let is_backdrop = world.has::<Layer>(entity) && world.id(entity).as_str() == BACKDROP;
    (is_backdrop && world.layer(entity).visible).then_some(sprite.tint)
}
