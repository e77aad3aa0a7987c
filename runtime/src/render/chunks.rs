//! The nodes of one chunk of a tile layer.

use std::sync::Arc;

use glam::Vec2;

use super::quads::Recipe;
use super::{Layer, Node, Quad, Quads, Texture};
use crate::Rect;
use crate::basics::Transform;
use crate::limits::MAX_CELL_DISTANCE;
use crate::scene::Order;
use crate::schema::Color;
use crate::tiles::{Area, CHUNK_SIDE, Cell, Chunk, Grid, Palette, Tile, TileLayer};

/// All that a layer's picture depends on, but for its cells and the time.
#[derive(Clone, PartialEq)]
pub(super) struct Look {
    /// Without its cells, and with the layer's opacity in its tint.
    pub tiles: TileLayer,
    pub palette: Palette,
    pub layer: Layer,
    pub placement: Transform,
    pub scene: Order,
    /// Which of the layer's grids this is. Later ones are on top.
    pub pass: usize,
    /// Whether all of its tiles are raised.
    pub is_lifted: bool,
}

impl Look {
    fn is_raised(&self, tile: Tile) -> bool {
        self.is_lifted || self.palette.info(tile).is_some_and(|info| info.raised)
    }

    /// What the tiles of `chunk` may cover if they lie in cell (0, 0).
    pub fn reach(&self, chunk: &Chunk) -> Rect {
        let mut reach = self.tiles.cell_rect(Cell::default());
        for tile in chunk.distinct() {
            let frames = self.palette.info(*tile).into_iter().flat_map(|info| &info.frames);
            for id in frames.map(|frame| frame.tile).chain([tile.id]) {
                let mut shown = *tile;
                shown.id = id;
                let quad = self.palette.quad(&self.tiles, Cell::default(), shown, 0);
                reach = reach.union(quad.bounds());
            }
        }
        reach
    }

    /// The nodes of the chunk at `first`, each with its part number. Tiles that overlap or sort
    /// by y have to be drawn band by band across chunks, which `by_row` asks for.
    pub fn nodes(
        self: &Arc<Self>,
        (first, chunk): (Cell, &Arc<Chunk>),
        by_row: bool,
        tick: u64,
    ) -> Vec<(u64, Node)> {
        let reach = self.reach(chunk);
        let lattice = self.tiles.lattice();
        let bands: Vec<_> = match by_row {
            true => (0..2 * CHUNK_SIDE)
                .filter(|it| !lattice.rows_of_band(*it).is_empty())
                .map(Some)
                .collect(),
            false => vec![None],
        };
        let is_used =
            |raised: &bool| chunk.distinct().iter().any(|t| self.is_raised(*t) == *raised);
        let mut nodes = Vec::new();
        for raised in [false, true].into_iter().filter(is_used) {
            for &band in &bands {
                let patch = Patch {
                    look: self.clone(),
                    chunk: chunk.clone(),
                    first,
                    band,
                    raised,
                    tick,
                    reach,
                };
                nodes.extend(patch.node());
            }
        }
        nodes
    }
}

/// The raised or the flat tiles of a chunk, or of one band of it.
struct Patch {
    look: Arc<Look>,
    chunk: Arc<Chunk>,
    first: Cell,
    band: Option<i32>,
    raised: bool,
    tick: u64,
    /// See [`Look::reach`].
    reach: Rect,
}

impl Patch {
    /// Raised or not, with their cells counted from the chunk's first.
    fn all_tiles(&self) -> impl DoubleEndedIterator<Item = (Cell, Tile)> {
        let lattice = self.look.tiles.lattice();
        let rows = self.band.map_or(0..CHUNK_SIDE, |band| lattice.rows_of_band(band));
        self.chunk
            .rows(rows)
            .filter(move |it| self.band.is_none_or(|band| lattice.band(it.0).row == band))
    }

    fn tiles(&self) -> impl Iterator<Item = (Cell, Tile)> {
        self.all_tiles().filter(|(_, tile)| self.look.is_raised(*tile) == self.raised)
    }

    fn node(self) -> Option<(u64, Node)> {
        let Look { tiles, layer, placement, scene, pass, .. } = &*self.look;
        let [from, to] = match self.band {
            Some(_) => [self.all_tiles().next()?.0, self.all_tiles().next_back()?.0],
            None => self.chunk.bounds().map(|area| [area.min, area.max])?,
        }
        .map(|inner| self.first + inner);
        let shift = |cell: Cell| tiles.cell_rect(cell).min - tiles.cell_rect(Cell::default()).min;
        let cells = Rect::between(shift(from), shift(to));
        let covered = Rect { min: cells.min + self.reach.min, max: cells.max + self.reach.max };
        let bounds = Rect::around(covered.corners().map(|corner| placement.apply(corner)))?;

        let y = placement.apply(tiles.cell_rect(from).center()).y;
        let order = layer.draw_order(tiles.z_position + f32::from(self.raised), y, *scene);
        // Nodes that tie are drawn by part number. Part 0 is the entity's sprite.
        let rank = tiles.rank(if self.band.is_some() { from } else { self.first });
        let unsigned = |number: i32| (number + 4 * MAX_CELL_DISTANCE) as u64;
        let place = unsigned(rank.row) << 25 | unsigned(rank.column) << 1;
        let part = (*pass as u64) << 50 | place | u64::from(self.raised);
        Some((
            part,
            Node {
                order,
                bounds,
                parallax: layer.parallax,
                parallax_origin: layer.parallax_origin,
                quads: Quads::lazy(self),
            },
        ))
    }
}

impl Recipe for Patch {
    fn quads(&self) -> Vec<Quad> {
        let Look { tiles, palette, placement, .. } = &*self.look;
        let mut placed: Vec<_> = self.tiles().collect();
        placed.sort_by_key(|(cell, _)| tiles.rank(*cell));
        let quad = |(inner, tile)| {
            let quad = palette.quad(tiles, self.first + inner, tile, self.tick);
            Quad { corners: quad.corners.map(|corner| placement.apply(corner)), ..quad }
        };
        placed.into_iter().map(quad).collect()
    }

    fn detail(&self) -> f32 {
        self.reach.size().max_element() * self.look.placement.scale
    }

    /// One pixel for each cell. The chunk's first patch stands in for all of them.
    fn overview(&self) -> Option<Quad> {
        let Look { tiles, palette, placement, .. } = &*self.look;
        let distinct = self.chunk.distinct();
        let has_flat = distinct.iter().any(|tile| !self.look.is_raised(*tile));
        let lattice = tiles.lattice();
        let leader = self.chunk.rows(0..CHUNK_SIDE).next()?.0;
        let follows_rows = self.band.is_some_and(|band| band != lattice.band(leader).row);
        if follows_rows || self.raised && has_flat {
            return None;
        }
        let average = |tile: &Tile| {
            let quad = palette.quad(tiles, Cell::default(), *tile, 0);
            let plain = palette.color(*tile).0.map(|lane| (lane * 255.0) as u8);
            (*tile, quad.texture.map_or(plain, |texture| texture.average(quad.source)))
        };
        let colors: foldhash::HashMap<_, _> = distinct.iter().map(average).collect();
        let side = CHUNK_SIDE as u32;
        let mut image = image::RgbaImage::new(side, side);
        for (cell, tile) in self.chunk.rows(0..CHUNK_SIDE) {
            let pixel = image.get_pixel_mut(cell.column as u32, cell.row as u32);
            image::Pixel::blend(pixel, &image::Rgba(colors[&tile]));
        }
        let corners = lattice.corners(Area::of_chunk(self.first));
        Some(Quad::new(corners.map(|c| placement.apply(c)), Some(Texture::new(image)), tiles.tint))
    }
}

impl Palette {
    fn color(&self, tile: Tile) -> Color {
        let terrain = self.terrain(tile).zip(tile.terrain());
        terrain.map_or(Color::WHITE, |(terrain, value)| terrain.shown_color(value))
    }

    /// What `tile` looks like in `cell` once `tick` has run, relative to `layer`. A terrain is its
    /// colour, and a tile with no picture a placeholder.
    pub fn quad(&self, layer: &TileLayer, cell: Cell, tile: Tile, tick: u64) -> Quad {
        if self.terrain(tile).is_some() {
            let color =
                Color(std::array::from_fn(|lane| self.color(tile).0[lane] * layer.tint.0[lane]));
            return Quad::new(swatch(layer, cell), None, color);
        }
        let atlas = self.atlas(tile.tileset);
        let picture = atlas.and_then(|atlas| atlas.picture(atlas.frame(tile.id, tick)));
        let place = self.placing(layer, cell, tile, picture.map(|(_, source)| source.size()));
        let mut color = layer.tint;
        color.0[3] *= f32::from(tile.opacity) / 100.0;
        let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(place);
        match picture {
            Some((texture, source)) => {
                Quad { source, ..Quad::new(corners, Some(texture.clone()), color) }
            }
            None => Quad::new(corners, Some(Texture::placeholder()), color),
        }
    }
}

/// The corners of what stands for `cell`. A quad has four, so hexagons become bricks.
fn swatch(layer: &TileLayer, cell: Cell) -> [Vec2; 4] {
    let lattice = layer.lattice();
    let Grid::Hexagonal { shifted, .. } = layer.grid else {
        return lattice.outline(cell).try_into().unwrap_or_else(|_| lattice.rect(cell).corners());
    };
    let across = if shifted.is_of_columns() { Vec2::X } else { Vec2::Y };
    let size = layer.cell_size - across * (layer.cell_size - lattice.side()) / 2.0;
    Rect::centered(lattice.rect(cell).center(), size).corners()
}
