//! The nodes of one chunk of a tile layer.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;

use super::quads::Recipe;
use super::{Layer, Node, Quad, Quads, Texture};
use crate::Rect;
use crate::basics::Transform;
use crate::limits::MAX_CELL_DISTANCE;
use crate::scene::Order;
use crate::tiles::{CHUNK_SIDE, Cell, Chunk, Palette, Tile, TileLayer};

/// All that a layer's picture depends on, but for its cells and the time.
#[derive(PartialEq)]
pub(super) struct Look {
    /// Without its cells, and with the layer's opacity in its tint.
    pub tiles: TileLayer,
    pub palette: Palette,
    pub layer: Layer,
    pub placement: Transform,
    pub scene: Order,
}

impl Look {
    fn is_raised(&self, tile: Tile) -> bool {
        self.palette.info(tile).is_some_and(|info| info.raised)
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
    /// by y have to be drawn row by row across chunks, which `by_row` asks for.
    pub fn nodes(
        self: &Arc<Self>,
        (first, chunk): (Cell, &Arc<Chunk>),
        by_row: bool,
        tick: u64,
    ) -> Vec<(u64, Node)> {
        let reach = self.reach(chunk);
        let height = if by_row { 1 } else { CHUNK_SIDE };
        let is_used =
            |raised: &bool| chunk.distinct().iter().any(|t| self.is_raised(*t) == *raised);
        let mut nodes = Vec::new();
        for raised in [false, true].into_iter().filter(is_used) {
            for rows in (0..CHUNK_SIDE).step_by(height as usize).map(|row| row..row + height) {
                let patch = Patch {
                    look: self.clone(),
                    chunk: chunk.clone(),
                    first,
                    rows,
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

/// The raised or the flat tiles of some rows of a chunk.
struct Patch {
    look: Arc<Look>,
    chunk: Arc<Chunk>,
    first: Cell,
    rows: Range<i32>,
    raised: bool,
    tick: u64,
    /// See [`Look::reach`].
    reach: Rect,
}

impl Patch {
    /// With their cells counted from the chunk's first.
    fn tiles(&self) -> impl Iterator<Item = (Cell, Tile)> {
        self.chunk
            .rows(self.rows.clone())
            .filter(|(_, tile)| self.look.is_raised(*tile) == self.raised)
    }

    fn node(self) -> Option<(u64, Node)> {
        let Look { tiles, layer, placement, scene, .. } = &*self.look;
        let [from, to] = self.chunk.extent(self.rows.clone())?.map(|inner| self.first + inner);
        let shift = |cell: Cell| Vec2::new(cell.column as f32, -cell.row as f32) * tiles.cell_size;
        let cells = Rect::between(shift(from), shift(to));
        let covered = Rect { min: cells.min + self.reach.min, max: cells.max + self.reach.max };
        let bounds = Rect::around(covered.corners().map(|corner| placement.apply(corner)))?;

        let y = placement.apply(tiles.cell_rect(from).center()).y;
        let order = layer.draw_order(tiles.z_position + f32::from(self.raised), y, *scene);
        // Nodes that tie are drawn by part number. Part 0 is the entity's sprite.
        let rank = tiles.render_order.rank(self.first + Cell::new(0, self.rows.start));
        let unsigned = |number: i32| (number + 2 * MAX_CELL_DISTANCE) as u64;
        let part = unsigned(rank.row) << 32 | unsigned(rank.column) << 1 | u64::from(self.raised);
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
        placed.sort_by_key(|(cell, _)| tiles.render_order.rank(*cell));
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
        let follows_rows = self.chunk.rows(0..self.rows.start).next().is_some();
        if follows_rows || self.raised && has_flat {
            return None;
        }
        let average = |tile: &Tile| {
            let quad = palette.quad(tiles, Cell::default(), *tile, 0);
            (*tile, quad.texture.map_or([0; 4], |texture| texture.average(quad.source)))
        };
        let colors: foldhash::HashMap<_, _> = distinct.iter().map(average).collect();
        let side = CHUNK_SIDE as u32;
        let mut image = image::RgbaImage::new(side, side);
        for (cell, tile) in self.chunk.rows(0..CHUNK_SIDE) {
            let pixel = image.get_pixel_mut(cell.column as u32, cell.row as u32);
            image::Pixel::blend(pixel, &image::Rgba(colors[&tile]));
        }
        let last = self.first + Cell::new(CHUNK_SIDE - 1, CHUNK_SIDE - 1);
        let corners = tiles.cell_rect(self.first).union(tiles.cell_rect(last)).corners();
        Some(Quad::new(corners.map(|c| placement.apply(c)), Some(Texture::new(image)), tiles.tint))
    }
}

impl Palette {
    /// What `tile` looks like in `cell` once `tick` has run, relative to `layer`. A tile with no
    /// picture is a placeholder.
    pub fn quad(&self, layer: &TileLayer, cell: Cell, tile: Tile, tick: u64) -> Quad {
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
