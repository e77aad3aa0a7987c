//! The one grid that a map has for all its layers.

use levelsmith_runtime::Vec2;
use levelsmith_runtime::glam::IVec2;
use levelsmith_runtime::sim::World;
use levelsmith_runtime::tiles::{Grid, Lattice, TileLayer};

use super::xml::Tag;
use crate::source::to_world;
use crate::tiled::Projection;

#[derive(Clone, Copy)]
pub struct MapGrid {
    pub lattice: Lattice,
    /// Where the box round the first cell starts, with y down. An isometric map has that to the right.
    pub origin: Vec2,
}

impl MapGrid {
    /// That of the first tile layer. Square cells are as small as the smallest of any layer.
    pub fn of(world: &World) -> Self {
        let lattice = |entity| Some((entity, world.get::<TileLayer>(entity)?.lattice()));
        let layers: Vec<_> =
            world.in_order::<&TileLayer>().into_iter().filter_map(lattice).collect();
        let mut lattice = layers.first().map_or(TileLayer::default().lattice(), |(_, it)| *it);
        let alike = layers.iter().filter(|(_, it)| it.grid == lattice.grid);
        if lattice.grid == Grid::Square {
            lattice.cell_size =
                alike.clone().map(|(_, it)| it.cell_size).fold(lattice.cell_size, Vec2::min);
        }
        lattice.cell_size = lattice.cell_size.round().max(Vec2::ONE);
        let origins = alike
            .map(|(entity, _)| to_world(world.placement(*entity).unwrap_or_default().position));
        let is_unmoved =
            |origin: &Vec2| origin.y == 0.0 && origin.x % (lattice.cell_size.x / 2.0) == 0.0;
        let origin =
            origins.min_by_key(|it| !is_unmoved(it)).filter(|_| lattice.grid == Grid::Isometric);
        Self { lattice, origin: origin.unwrap_or_default() }
    }

    /// Whether the tiles of `layer` can lie in its cells.
    pub fn holds(self, layer: &TileLayer) -> bool {
        layer.lattice() == self.lattice || [layer.grid, self.lattice.grid] == [Grid::Square; 2]
    }

    pub fn projection(self) -> Option<Projection> {
        let cell_size = self.lattice.cell_size;
        let origin = self.origin + Vec2::X * cell_size / 2.0;
        (self.lattice.grid == Grid::Isometric).then_some(Projection { cell_size, origin })
    }

    /// The columns and rows of a map that is `size` pixels large.
    pub fn cells_in(self, size: Vec2) -> IVec2 {
        let cell_size = self.lattice.cell_size;
        let counts = match (self.lattice.grid, self.lattice.shifted()) {
            (_, Some(shifted)) => {
                let across = if shifted.is_of_columns() { Vec2::X } else { Vec2::Y };
                let overlap = across * (cell_size - self.lattice.side()) / 2.0;
                ((size - overlap) / (cell_size - overlap) + 1e-3).floor()
            }
            (Grid::Isometric, _) if size != Vec2::ZERO => {
                let rows = self.origin.x * 2.0 / cell_size.x + 1.0;
                Vec2::new(size.x * 2.0 / cell_size.x - rows, rows).round()
            }
            _ => (size / cell_size).ceil(),
        };
        counts.as_ivec2().max(IVec2::ONE)
    }

    /// `map` with the attributes that say what its cells are like.
    pub fn describe(self, map: Tag) -> Tag {
        let map = match self.lattice.grid {
            Grid::Isometric => map.with("orientation", "isometric"),
            Grid::Staggered { .. } => map.with("orientation", "staggered"),
            Grid::Hexagonal { .. } => map
                .with("orientation", "hexagonal")
                .with("hexsidelength", self.lattice.side().round()),
            _ => map.with("orientation", "orthogonal"),
        };
        let map = self.lattice.shifted().into_iter().fold(map, |map, shifted| {
            map.with("staggeraxis", if shifted.is_of_columns() { "x" } else { "y" })
                .with("staggerindex", if shifted.is_of_evens() { "even" } else { "odd" })
        });
        let size = self.lattice.cell_size;
        map.with("renderorder", "right-down").with("tilewidth", size.x).with("tileheight", size.y)
    }
}
