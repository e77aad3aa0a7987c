//! The named values that cells are painted with.

use super::rule::rules_to_ron;
use super::tileset::block;
use super::{Rule, TileComponents};
use crate::schema::{Field, given_fields};
use crate::value::Color;

/// A kind of ground, such as wall or water. A cell is of it if it holds its value, or else if its
/// bottom tile is one of those that its rules list.
#[derive(Field, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Terrain {
    /// What the palette and rules call it.
    pub name: String,
    /// The number that cells hold for it. With 0, the lowest that no other has.
    #[schema(max = 16_000_000)]
    pub value: u32,
    /// What the room tool uses it for.
    pub role: Role,
    /// A name that rules know several terrains by.
    pub group: String,
    /// How it shows where it has no tiles.
    pub color: Option<Color>,
    /// Whether its cells stop movers and shots, whatever their tiles.
    pub solid: bool,
    /// What its cells are to the game.
    pub components: TileComponents,
    /// They are tried in its cells, in order. The last that has tiles fits any cell that is still bare.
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

impl Terrain {
    /// The tiles that its rules fill its cells with, some more than once. Those that only decorate
    /// are not among them.
    pub fn tiles(&self) -> impl Iterator<Item = u32> {
        self.rules.iter().filter(|rule| rule.stops).flat_map(|rule| &rule.tiles).copied()
    }

    /// The colour that stands for it, if it has `value`.
    pub fn shown_color(&self, value: u32) -> Color {
        const COLORS: [[f32; 3]; 6] = [
            [0.85, 0.45, 0.25],
            [0.35, 0.7, 0.35],
            [0.3, 0.55, 0.9],
            [0.9, 0.8, 0.3],
            [0.7, 0.45, 0.85],
            [0.35, 0.8, 0.8],
        ];
        let [red, green, blue] = COLORS[(value as usize + COLORS.len() - 1) % COLORS.len()];
        self.color.unwrap_or(Color([red, green, blue, 1.0]))
    }

    pub(super) fn to_ron(&self) -> String {
        let plain =
            Self { rules: Vec::new(), components: TileComponents::default(), ..self.clone() };
        let components = match self.components.is_empty() {
            true => String::new(),
            false => format!("            components: {},\n", self.components),
        };
        block(&given_fields(&plain), &(components + &rules_to_ron(&self.rules)))
    }
}
