//! Rooms: a floor with walls round it.

use levelsmith_runtime::schema::TilesetName;
use levelsmith_runtime::tiles::{Cell, Neighbor, Role, Tileset};

use super::autotile::{TerrainId, can_be};
use super::{Area, Canvas};

#[derive(Clone, Copy)]
pub(super) struct Materials {
    pub floor: TerrainId,
    pub wall: TerrainId,
}

/// Whether `tileset` has terrains for a room's floor and for its walls.
pub fn builds_rooms(tileset: &Tileset) -> bool {
    let has = |role| tileset.terrains.iter().any(|terrain| can_be(terrain, role));
    has(Role::Floor) && has(Role::Wall)
}

impl Canvas {
    pub(super) fn materials(&self, tileset: u16) -> Option<Materials> {
        let terrain = |role| self.terrains.with_role(tileset, role);
        Some(Materials { floor: terrain(Role::Floor)?, wall: terrain(Role::Wall)? })
    }

    /// Builds a room whose walls are the edge of `area`, and gives the area that it took. Where it
    /// overlaps another the two become one, and beside another they share a wall.
    pub fn room(&mut self, area: Area, tileset: &TilesetName) -> Option<Area> {
        let tileset = self.adopt(tileset);
        let Materials { floor, wall } = self.materials(tileset)?;
        let area = self.leaning(area);
        let cells: Vec<_> = area.cells().collect();
        // If its inside is all ground already, it is a room within a room.
        let joins = cells.iter().any(|cell| !area.is_edge(*cell) && !self.is_ground(*cell));
        for cell in &cells {
            match (area.is_edge(*cell), self.is_ground(*cell)) {
                (_, true) if joins => {}
                (true, _) => self.mark(*cell, wall),
                (false, _) => self.mark(*cell, floor),
            }
        }
        self.retile(&cells);
        Some(area)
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
