//! The tilesets of a layer.

use std::sync::Arc;

use glam::Vec2;

use super::{Atlas, Cell, Program, Sheet, Terrain, Tile, TileInfo, TileLayer};
use crate::project::Project;
use crate::schema::{ComponentId, Fields};

/// The tilesets of one layer. Equal to another while none of their files has changed.
#[derive(Clone, Debug, Default)]
pub struct Palette(Vec<Option<Arc<Atlas>>>);

impl PartialEq for Palette {
    fn eq(&self, other: &Self) -> bool {
        let address = |atlas: &Option<Arc<Atlas>>| atlas.as_ref().map(Arc::as_ptr);
        self.0.iter().map(address).eq(other.0.iter().map(address))
    }
}

impl Palette {
    /// The tilesets that `layer` names, as `project` has them.
    pub fn new(layer: &TileLayer, project: &Project) -> Self {
        // The level checks report a tileset that cannot be read.
        Self(layer.tilesets.iter().map(|name| project.tileset(name).ok()).collect())
    }

    /// The same, with `atlas` in the place of the tileset `name` of `layer`.
    #[must_use]
    pub fn replacing(mut self, layer: &TileLayer, name: &str, atlas: &Arc<Atlas>) -> Self {
        let places = self.0.iter_mut().zip(&layer.tilesets).filter(|(_, own)| own.as_str() == name);
        places.for_each(|(place, _)| *place = Some(atlas.clone()));
        self
    }

    /// The layer's tileset number `tileset`, unless it is missing or broken.
    pub fn atlas(&self, tileset: u16) -> Option<&Atlas> {
        self.0.get(usize::from(tileset))?.as_deref()
    }

    /// What is special about `tile`, if anything.
    pub fn info(&self, tile: Tile) -> Option<&TileInfo> {
        self.atlas(tile.tileset)?.info(tile.id)
    }

    /// The components of `tile`, each with the fields that it gives.
    pub fn components(&self, tile: Tile) -> &[(ComponentId, Fields)] {
        self.atlas(tile.tileset).map_or(&[], |atlas| atlas.components(tile.id))
    }

    /// The terrain that `tile` is the value of.
    pub fn terrain(&self, tile: Tile) -> Option<&Terrain> {
        self.atlas(tile.tileset)?.terrain(tile.terrain()?)
    }

    /// Each tileset that can be read, with its number.
    pub fn atlases(&self) -> impl Iterator<Item = (u16, &Atlas)> {
        (0..=u16::MAX).zip(&self.0).filter_map(|(number, atlas)| Some((number, atlas.as_deref()?)))
    }

    /// Those of all its tilesets, each with the tile of its value.
    pub fn terrains(&self) -> impl Iterator<Item = (Tile, &Terrain)> {
        self.atlases().flat_map(|(number, atlas)| {
            atlas.tileset().values().map(move |(value, it)| (Tile::of_terrain(number, value), it))
        })
    }

    /// What a [`Program`] needs of them.
    pub fn sheets(&self) -> Vec<Option<Sheet<'_>>> {
        self.0.iter().map(|atlas| Some(atlas.as_ref()?.sheet())).collect()
    }

    /// The rules of `layer`, whose tilesets these are, as if it read no other layer.
    pub fn program(&self, layer: &TileLayer) -> Program {
        Program::new(layer, &[self.sheets()])
    }

    /// Takes a point of a picture of `size`, from (0, 0) at its top left to (1, 1), to the layer.
    pub(crate) fn placing(
        &self,
        layer: &TileLayer,
        cell: Cell,
        tile: Tile,
        size: Option<Vec2>,
    ) -> impl Fn(Vec2) -> Vec2 {
        let tileset = self.atlas(tile.tileset).map(Atlas::tileset);
        let own = size.filter(|_| tileset.is_some_and(|tileset| !tileset.fit_cell));
        let turned = |size: Vec2| if tile.flip.diagonal { Vec2::new(size.y, size.x) } else { size };
        let size = own.map_or(layer.cell_size, turned);
        let corner = layer.cell_rect(cell).min
            + Vec2::from(tile.offset.map(f32::from))
            + tileset.map_or(Vec2::ZERO, |tileset| tileset.offset);
        move |point| {
            let flipped = tile.flip.apply(point);
            let upright = Vec2::new(flipped.x, 1.0 - flipped.y) * size;
            match tile.turn {
                0 => corner + upright,
                sixths => corner + size / 2.0 + clockwise(sixths).rotate(upright - size / 2.0),
            }
        }
    }
}

/// The direction that is `sixths` of a turn clockwise of the right.
fn clockwise(sixths: u8) -> Vec2 {
    const RISE: f32 = 0.866_025_4;
    const WAYS: [[f32; 2]; 6] =
        [[1.0, 0.0], [0.5, -RISE], [-0.5, -RISE], [-1.0, 0.0], [-0.5, RISE], [0.5, RISE]];
    WAYS[usize::from(sixths) % WAYS.len()].into()
}
