//! Rooms: a floor with walls round it.

use levelsmith_runtime::schema::TilesetName;
use levelsmith_runtime::tiles::{Cell, Grid, Neighbor, Role, Rule, Terrain, Tile, Tileset};

use super::{Area, Canvas};

/// Terrains, as the tiles of their values.
#[derive(Clone, Copy)]
pub(super) struct Materials {
    /// With none, a room is hollow, as in a side view.
    pub floor: Option<Tile>,
    pub wall: Tile,
}

fn materials(tileset: &Tileset, number: u16) -> Option<Materials> {
    // One that is being made has a rule and no tile yet.
    let is_ready =
        |terrain: &Terrain| terrain.rules.is_empty() || terrain.rules.iter().any(Rule::acts);
    let find = |role| tileset.values().find(|(_, it)| it.role == role && is_ready(it));
    let (wall, terrain) = find(Role::Wall)?;
    let floor = find(Role::Floor).map(|(value, _)| Tile::of_terrain(number, value));
    let wall = Tile::of_terrain(number, wall);
    (floor.is_some() || terrain.rules.is_empty()).then_some(Materials { floor, wall })
}

/// Whether `tileset` has the terrains that a room takes.
pub fn builds_rooms(tileset: &Tileset) -> bool {
    materials(tileset, 0).is_some()
}

impl Canvas {
    pub(super) fn materials(&self, tileset: u16) -> Option<Materials> {
        materials(self.palette().atlas(tileset)?.tileset(), tileset)
    }

    /// Gives `cell` that floor, or else empties it.
    pub(super) fn lay(&mut self, cell: Cell, floor: Option<Tile>) {
        match floor {
            Some(floor) => self.mark(cell, floor),
            None => self.layer.cells.set(cell, &[]),
        }
    }

    /// Builds a room whose walls are the edge of `area`, and gives the area that it took. Where it
    /// overlaps another the two become one, and beside another they share a wall.
    pub fn room(&mut self, area: Area, tileset: &TilesetName) -> Option<Area> {
        let tileset = self.adopt(tileset);
        let Materials { floor, wall } = self.materials(tileset)?;
        let lattice = self.layer.lattice();
        let can_lean = floor.is_some() && matches!(lattice.grid, Grid::Square | Grid::Isometric);
        let area = if can_lean { self.leaning(area) } else { area };
        let cells: Vec<_> = area.cells().collect();
        let is_edge = |cell: Cell| lattice.neighbors(cell).any(|it| !area.contains(it));
        let is_air = |cell: Cell| floor.is_none() && self.get(cell).is_empty() && self.is_air(cell);
        let open: Vec<_> =
            cells.iter().map(|cell| self.is_ground(*cell) || is_air(*cell)).collect();
        // If its inside is all ground already, it is a room within a room.
        let joins = cells.iter().zip(&open).any(|(cell, is_open)| !is_edge(*cell) && !is_open);
        for (cell, is_open) in cells.iter().zip(open) {
            match (is_edge(*cell), is_open) {
                (_, true) if joins => {}
                (true, _)
                    if self.terrain(*cell) == Some(wall)
                        || floor.is_none() && self.is_wall(*cell) => {}
                (true, _) => self.mark(*cell, wall),
                (false, _) if floor.is_some() && self.terrain(*cell) == floor => {}
                (false, _) => self.lay(*cell, floor),
            }
        }
        self.retile(&cells);
        Some(area)
    }

    /// Whether the empty `cell` is the air of a level that has no floor: it lies in the layer's
    /// area, or else between walls.
    fn is_air(&self, cell: Cell) -> bool {
        const FARTHEST_WALL: usize = 64;
        let meets_wall = |way: Neighbor| {
            let cells = std::iter::successors(Some(cell), |it| Some(way.of(*it)));
            cells.take(FARTHEST_WALL).any(|it| self.is_wall(it))
        };
        self.layer.area.is_some_and(|it| Area::from(it).contains(cell))
            || [Neighbor::N, Neighbor::E, Neighbor::S, Neighbor::W].into_iter().all(meets_wall)
    }

    /// `area`, with each side that would double another room's wall moved onto that wall.
    fn leaning(&self, area: Area) -> Area {
        let Area { min, max } = area;
        let leans = |from: Cell, to: Cell, outwards: Neighbor| {
            let side = Area::between(from, to).cells();
            let doubles = |cell: Cell| {
                let beside = outwards.of(cell);
                self.is_wall(beside) && self.is_ground(outwards.of(beside))
            };
            i32::from(
                side.clone().all(|cell| self.get(cell).is_empty()) && side.clone().any(doubles),
            )
        };
        let top_right = Cell::new(max.column, min.row);
        let bottom_left = Cell::new(min.column, max.row);
        Area {
            min: min
                - Cell::new(
                    leans(min, bottom_left, Neighbor::W),
                    leans(min, top_right, Neighbor::N),
                ),
            max: max
                + Cell::new(
                    leans(top_right, max, Neighbor::E),
                    leans(bottom_left, max, Neighbor::S),
                ),
        }
    }
}
