//! A level's tiles as plain data, for other engines.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value as Json, json};

use super::{Atlas, Tile, TileGrid, TileLayer, outlines};
use crate::schema::{Field, Value};
use crate::world::World;

/// All that it takes to draw a level's tiles and to collide with them. `Serialize` gives it as the
/// JSON export has it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PlainTiles {
    /// Each tileset that a layer names, with the tiles that show.
    pub tilesets: BTreeMap<String, BTreeMap<u32, PlainTile>>,
    /// By the id of their entity.
    pub tile_layers: BTreeMap<String, PlainLayer>,
}

/// What one tile looks like, and what it is to the game.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PlainTile {
    /// The name of its image.
    pub texture: String,
    /// The part of that: x and y from the top left, the width and the height.
    pub region: [f32; 4],
    /// How far right and up of its cell's lower left corner it stands.
    pub offset: [f32; 2],
    /// Whether it is stretched to its cell.
    pub fit_cell: bool,
    /// Whether it is drawn 1 above its layer's `z_position`.
    pub raised: bool,
    /// The tiles that it shows in turn, each with its seconds.
    pub frames: Vec<(u32, f32)>,
    /// By name, with all their fields.
    pub components: BTreeMap<String, Json>,
}

/// What a tile layer shows once its rules have run.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PlainLayer {
    /// Grids of tiles that are drawn one over the other.
    #[serde(serialize_with = "as_rows")]
    pub passes: Vec<TileGrid>,
    /// Its [`outlines`].
    pub outlines: Vec<Vec<[f32; 2]>>,
}

fn as_rows<S: serde::Serializer>(passes: &[TileGrid], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(passes.iter().map(Field::to_value))
}

impl PlainTiles {
    /// Those of `world`. Two versions of a level can be compared layer by layer.
    pub fn of(world: &World) -> Self {
        let mut plain = Self::default();
        for entity in world.in_order::<&TileLayer>() {
            let (Some(layer), Some(drawing)) =
                (world.get::<TileLayer>(entity), world.drawing(entity))
            else {
                continue;
            };
            let shown: foldhash::HashSet<_> =
                drawing.tiles().map(|(_, tile)| Tile::new(tile.tileset, tile.id)).collect();
            for tile in shown {
                let Some(name) = layer.tilesets.get(usize::from(tile.tileset)) else { continue };
                let Ok(atlas) = world.project().tileset(name) else { continue };
                let frames = atlas
                    .info(tile.id)
                    .into_iter()
                    .flat_map(|info| &info.frames)
                    .map(|frame| frame.tile);
                let tiles = frames
                    .chain([tile.id])
                    .filter_map(|id| Some((id, plain_tile(world, &atlas, id)?)));
                plain.tilesets.entry(name.to_string()).or_default().extend(tiles);
            }
            let passes = drawing.passes().iter().filter(|pass| !pass.is_empty()).cloned().collect();
            let outlines = outlines(world, entity)
                .into_iter()
                .map(|it| it.into_iter().map(Into::into).collect());
            plain.tile_layers.insert(
                world.id(entity).to_string(),
                PlainLayer { passes, outlines: outlines.collect() },
            );
        }
        plain
    }
}

fn plain_tile(world: &World, atlas: &Arc<Atlas>, id: u32) -> Option<PlainTile> {
    let (_, source) = atlas.source(id)?;
    let tileset = atlas.tileset();
    let info = atlas.info(id);
    let own = info.map(|it| &it.texture).filter(|name| !name.is_empty());
    let component = |(id, given): &(_, _)| {
        let info = &world.registry()[*id];
        // By way of text, since `json!` would widen 0.2 to 0.20000000298.
        let text = serde_json::to_string(&Value::Struct(info.complete(given))).unwrap_or_default();
        (info.name().to_string(), serde_json::from_str(&text).unwrap_or(json!({})))
    };
    Some(PlainTile {
        texture: own.unwrap_or(&tileset.texture).to_string(),
        region: [source.min.x, source.min.y, source.size().x, source.size().y],
        offset: tileset.offset.into(),
        fit_cell: tileset.fit_cell,
        raised: info.is_some_and(|it| it.raised),
        frames: info
            .iter()
            .flat_map(|it| &it.frames)
            .map(|frame| (frame.tile, frame.duration))
            .collect(),
        components: atlas.components(id).iter().map(component).collect(),
    })
}
