//! Tilesets.

use std::collections::BTreeMap;

use levelsmith_runtime::Vec2;
use levelsmith_runtime::basics::Region;
use levelsmith_runtime::glam::UVec2;
use levelsmith_runtime::tiles::Transitions;

use super::{CustomField, ImageId, Object, Picture};

/// Tiles that layers share.
#[derive(Default)]
pub struct Tileset {
    /// What its file is named after.
    pub name: String,
    /// In pixels.
    pub tile_size: UVec2,
    /// With none, each tile has its own picture.
    pub sheet: Option<Sheet>,
    /// How far its tiles are moved where they are drawn.
    pub offset: Vec2,
    /// Whether tiles are scaled to the map's cells.
    pub fits_cells: bool,
    /// Whether a scaled tile keeps its proportions.
    pub keeps_aspect: bool,
    /// The point of a tile object that its position gives, from (0, 0) at the top left to (1, 1).
    /// With none, the lower left corner, or on an isometric map the middle of the lower edge.
    pub pivot: Option<Vec2>,
    /// Its brushes that go by the colours of corners and edges.
    pub transitions: Vec<Transitions>,
    /// The tiles that there is more to say about.
    pub tiles: BTreeMap<u32, TileInfo>,
}

/// An image that is cut into tiles.
#[derive(Clone, Copy)]
pub struct Sheet {
    /// The image.
    pub image: ImageId,
    /// The pixels round all tiles.
    pub margin: u32,
    /// The pixels between two tiles.
    pub spacing: u32,
    /// How many columns and rows it has.
    pub counts: UVec2,
}

impl Tileset {
    /// How far a tile of `size` is moved on a layer. The offset is scaled with the tile.
    pub(crate) fn offset_on(&self, cell_size: UVec2, size: Vec2) -> Vec2 {
        let scale = if self.fits_cells { cell_size.as_vec2() / size } else { Vec2::ONE };
        self.offset * if self.keeps_aspect { Vec2::splat(scale.min_element()) } else { scale }
    }

    pub(crate) fn picture(&self, index: u32) -> Option<Picture> {
        let Some(Sheet { image, margin, spacing, counts }) = self.sheet else {
            return self.tiles.get(&index)?.picture;
        };
        let cell = UVec2::new(index.checked_rem(counts.x)?, index / counts.x);
        (cell.y < counts.y).then(|| {
            let UVec2 { x, y } = cell * (self.tile_size + spacing) + margin;
            let UVec2 { x: width, y: height } = self.tile_size;
            Picture { image, region: Region { x, y, width, height } }
        })
    }
}

/// What there is to say about one tile.
#[derive(Default)]
pub struct TileInfo {
    /// Its own picture, in a tileset without a sheet.
    pub picture: Option<Picture>,
    /// Its animation.
    pub frames: Vec<Frame>,
    /// Placed from the tile's top left corner.
    pub solids: Vec<Object>,
    /// The class of its fields.
    pub class: String,
    /// With the defaults of its class.
    pub fields: Vec<CustomField>,
    /// Without them: an object that shows the tile may be of another class.
    pub own_fields: Vec<CustomField>,
    /// How likely a random brush is to pick it, if not 1.
    pub probability: Option<f32>,
}

/// The seconds of a tile's frame that stays: a day, the longest that a tileset allows.
pub(crate) const HELD_FRAME: f32 = 86_400.0;

/// A frame of a tile's animation.
#[derive(Clone, Copy)]
pub struct Frame {
    /// The tile that it shows.
    pub index: u32,
    /// With 0 it is the last frame, and stays.
    pub milliseconds: u32,
}
