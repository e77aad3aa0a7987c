//! Rules that choose a cell's tile by its neighbours.

use super::tileset::list;
use crate::grid::Cell;
use crate::schema::{Field, given_fields};
use crate::value::quoted;

/// A kind of ground, such as wall or water. A cell is of it if one of its rules lists the tile.
#[derive(Field, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Terrain {
    /// What the palette and other terrains' rules call it.
    pub name: String,
    /// What the room tool uses it for.
    pub role: Role,
    /// The first rule that fits a cell gives its tile; if none does, the last.
    pub rules: Vec<Rule>,
}

/// What a terrain is in a room.
#[derive(Field, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// No part of it.
    #[default]
    Other,
    /// Its inside.
    Floor,
    /// Its edge. Its tiles are solid, but for those that say otherwise.
    Wall,
}

/// The tiles for one arrangement of neighbours.
#[derive(Field, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Rule {
    /// The terrain that it looks for. With none, its own.
    pub terrain: String,
    /// The neighbours that must be of that terrain.
    pub with: Vec<Neighbor>,
    /// The neighbours that must not be.
    pub without: Vec<Neighbor>,
    /// One of these is chosen at random, by weight.
    pub tiles: Vec<u32>,
}

/// One of the eight cells round a cell.
#[derive(Field, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Neighbor {
    /// Above.
    #[default]
    N,
    /// Above and right.
    NE,
    /// Right.
    E,
    /// Below and right.
    SE,
    /// Below.
    S,
    /// Below and left.
    SW,
    /// Left.
    W,
    /// Above and left.
    NW,
}

impl Neighbor {
    /// All eight, clockwise from above.
    pub const ALL: [Self; 8] =
        [Self::N, Self::NE, Self::E, Self::SE, Self::S, Self::SW, Self::W, Self::NW];

    /// This neighbour of `cell`.
    pub fn of(self, cell: Cell) -> Cell {
        const STEPS: [(i32, i32); 8] =
            [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
        let (column, row) = STEPS[self as usize];
        cell + Cell::new(column, row)
    }
}

impl Terrain {
    /// The tiles that its rules list, some more than once.
    pub fn tiles(&self) -> impl Iterator<Item = u32> {
        self.rules.iter().flat_map(|rule| &rule.tiles).copied()
    }

    pub(crate) fn to_ron(&self) -> String {
        let role = match self.role {
            Role::Other => String::new(),
            role => format!("            role: {},\n", role.to_value()),
        };
        let rules = self.rules.iter().map(|rule| given_fields(rule).to_string());
        let rules = list("rules", rules, "            ");
        format!("(\n            name: {},\n{role}{rules}        )", quoted(&self.name))
    }
}
