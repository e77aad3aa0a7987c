//! Tiles that are told apart by the colours of their corners and edges: Tiled's terrain sets.

use super::tileset::{block, list};
use crate::schema::{Field, given_fields};
use crate::value::Color;

/// Tiles that lead from one kind of ground into others. A brush chooses among them while it paints.
#[derive(Field, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Transitions {
    /// What it is called.
    pub name: String,
    /// The parts of a tile that have colours.
    pub colored: Colored,
    /// The kinds of ground, which are numbered from 1.
    pub colors: Vec<TransitionColor>,
    /// Whether the brush may mirror its tiles left to right.
    pub flip_x: bool,
    /// Whether it may mirror them top to bottom.
    pub flip_y: bool,
    /// Whether it may turn them.
    pub turns: bool,
    /// Its tiles.
    pub tiles: Vec<TransitionTile>,
}

/// The parts of a tile that have colours.
#[derive(Field, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Colored {
    /// Its four corners, as for patches of ground.
    #[default]
    Corners,
    /// Its four edges, as for paths and fences.
    Edges,
    /// All eight.
    Both,
}

impl Colored {
    /// Whether that includes the one at `place` of [`TransitionTile::colors`].
    pub fn has(self, place: usize) -> bool {
        self == Self::Both || (self == Self::Edges) == place.is_multiple_of(2)
    }
}

/// One kind of ground.
#[derive(Field, Clone, Debug, PartialEq)]
pub struct TransitionColor {
    /// What it is called.
    pub name: String,
    /// What marks it on the sheet.
    pub color: Color,
    /// Multiplies the weight of each tile that has it.
    #[schema(min = 0, max = 1_000_000)]
    pub weight: f32,
}

impl Default for TransitionColor {
    fn default() -> Self {
        Self { name: String::new(), color: Color::WHITE, weight: 1.0 }
    }
}

/// The colours of one tile.
#[derive(Field, Clone, Debug, Default, PartialEq, Eq)]
pub struct TransitionTile {
    /// Its number.
    pub id: u32,
    /// Those of its edges and corners, clockwise from the top edge. 0 is none.
    pub colors: Vec<u8>,
}

impl TransitionTile {
    /// All eight, with none for those that are left out.
    pub fn ring(&self) -> [u8; 8] {
        std::array::from_fn(|place| self.colors.get(place).copied().unwrap_or(0))
    }
}

impl Transitions {
    pub(super) fn to_ron(&self) -> String {
        const INDENT: &str = "            ";
        let head = given_fields(&Self { colors: Vec::new(), tiles: Vec::new(), ..self.clone() });
        let colors =
            list("colors", self.colors.iter().map(|it| given_fields(it).to_string()), INDENT);
        let tiles = list("tiles", self.tiles.iter().map(|it| it.to_value().to_string()), INDENT);
        block(&head, &(colors + &tiles))
    }
}
