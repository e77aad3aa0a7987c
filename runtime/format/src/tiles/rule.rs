//! Rules that choose a cell's tiles by the terrains round it.

use glam::Vec2;

use super::tileset::{block, list};
use crate::grid::Cell;
use crate::schema::{Field, given_fields};
use crate::value::{PrefabName, Value};

/// In place of a terrain's name: any terrain at all.
pub const ANY_TERRAIN: &str = "*";

/// What is drawn where the cells round a cell are as a pattern asks.
#[derive(Field, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rule {
    /// Whether it counts.
    pub on: bool,
    /// What `with` and `without` look for. With none, its own terrain.
    pub terrain: String,
    /// The neighbours that must be of that terrain.
    pub with: Vec<Neighbor>,
    /// The neighbours that must not be.
    pub without: Vec<Neighbor>,
    /// The rest of its pattern.
    pub needs: Vec<Need>,
    /// One of these is chosen at random, by weight.
    pub tiles: Vec<u32>,
    /// Or one of these, whose tiles keep the places that they have in the sheet.
    pub stamps: Vec<TileStamp>,
    /// The tile of a stamp that lies in the cell, from (0, 0) at the top left to (1, 1).
    #[schema(min = 0, max = 1)]
    pub pivot: Vec2,
    /// A prefab that it places in the cell.
    pub prefab: PrefabName,
    /// A name that it leaves in the cell. Later rules find it as they do a terrain.
    pub marks: String,
    /// Whether later rules leave the cell alone once it fits.
    pub stops: bool,
    /// Whether it also fits mirrored left to right, and then draws so.
    pub flip_x: bool,
    /// The same, top to bottom.
    pub flip_y: bool,
    /// The share of the cells that it is tried in.
    #[schema(min = 0, max = 1, slider = 0..=1)]
    pub chance: f32,
    /// Keeps it to random patches.
    pub noise: Option<Noise>,
    /// Another number gives other random choices. With 0 they follow from its first tile.
    pub seed: i32,
    /// It is tried in one of this many columns.
    #[schema(min = 1, max = 4096)]
    pub every_column: u32,
    /// It is tried in one of this many rows.
    #[schema(min = 1, max = 4096)]
    pub every_row: u32,
    /// One of those columns.
    #[schema(min = -4096, max = 4096)]
    pub first_column: i32,
    /// One of those rows.
    #[schema(min = -4096, max = 4096)]
    pub first_row: i32,
    /// Moves every other of those rows or columns by a cell, as in a wall of bricks.
    pub stagger: Stagger,
    /// How far right and up it draws.
    #[schema(unit = "px", min = -8192, max = 8192)]
    pub offset: Vec2,
    /// The least that is added to that at random.
    #[schema(unit = "px", min = -8192, max = 8192)]
    pub jitter_min: Vec2,
    /// The most that is.
    #[schema(unit = "px", min = -8192, max = 8192)]
    pub jitter_max: Vec2,
    /// From invisible at 0 to solid at 1.
    #[schema(min = 0, max = 1, slider = 0..=1)]
    pub opacity: f32,
    /// The terrain that it sees beyond the layer's area. With none, those cells are empty.
    pub outside: String,
    /// Whether it never fits where its pattern reaches beyond that area.
    pub stays_inside: bool,
}

impl Default for Rule {
    fn default() -> Self {
        Self {
            on: true,
            terrain: String::new(),
            with: Vec::new(),
            without: Vec::new(),
            needs: Vec::new(),
            tiles: Vec::new(),
            stamps: Vec::new(),
            pivot: Vec2::ZERO,
            prefab: PrefabName::default(),
            marks: String::new(),
            stops: true,
            flip_x: false,
            flip_y: false,
            chance: 1.0,
            noise: None,
            seed: 0,
            every_column: 1,
            every_row: 1,
            first_column: 0,
            first_row: 0,
            stagger: Stagger::Neither,
            offset: Vec2::ZERO,
            jitter_min: Vec2::ZERO,
            jitter_max: Vec2::ZERO,
            opacity: 1.0,
            outside: String::new(),
            stays_inside: false,
        }
    }
}

/// What a rule asks of one cell.
#[derive(Field, Clone, Debug, Default, PartialEq, Eq)]
pub struct Need {
    /// How many columns right of the rule's own cell it is.
    #[schema(min = -4, max = 4)]
    pub x: i32,
    /// How many rows below that.
    #[schema(min = -4, max = 4)]
    pub y: i32,
    /// A terrain, a group of them or a mark; `*` for any terrain. With none, the rule's own.
    pub terrain: String,
    /// Whether the cell must not be of that.
    pub not: bool,
}

impl Need {
    /// From the rule's own cell.
    pub fn way(&self) -> Cell {
        Cell::new(self.x, self.y)
    }
}

/// Tiles that are drawn together.
#[derive(Field, Clone, Debug, Default, PartialEq, Eq)]
pub struct TileStamp {
    /// Their numbers.
    pub tiles: Vec<u32>,
}

/// Random patches that cover about half of a layer.
#[derive(Field, Clone, Copy, Debug, PartialEq)]
pub struct Noise {
    /// Less makes them larger.
    #[schema(min = 0, max = 100, slider = 0.01..=1)]
    pub scale: f32,
    /// More makes their edges rougher.
    #[schema(min = 1, max = 16, slider = 1..=4)]
    pub octaves: u32,
    /// Another number gives other patches.
    pub seed: i32,
}

impl Default for Noise {
    fn default() -> Self {
        Self { scale: 0.2, octaves: 2, seed: 0 }
    }
}

/// What a rule moves by a cell, every other time.
#[derive(Field, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stagger {
    /// Nothing.
    #[default]
    Neither,
    /// Its rows, sideways.
    Rows,
    /// Its columns, up.
    Columns,
}

/// Rules that belong to no terrain, and are tried in every cell.
#[derive(Field, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RuleGroup {
    /// What it is called.
    pub name: String,
    /// Whether it counts.
    pub on: bool,
    /// With any, it counts only on a layer that has one of them among its `options`.
    pub only_with: Vec<String>,
    /// Whether the layer has to have all of those.
    pub needs_all: bool,
    /// Earlier ones are tried first, and drawn on top.
    pub rules: Vec<Rule>,
}

impl Default for RuleGroup {
    fn default() -> Self {
        Self {
            name: String::new(),
            on: true,
            only_with: Vec::new(),
            needs_all: false,
            rules: Vec::new(),
        }
    }
}

impl RuleGroup {
    /// Whether it counts on a layer that has `options`.
    pub fn counts_with(&self, options: &[String]) -> bool {
        let mut found = self.only_with.iter().map(|word| options.contains(word));
        let is_asked_for = if self.needs_all { found.all(|it| it) } else { found.any(|it| it) };
        self.on && (self.only_with.is_empty() || is_asked_for)
    }

    pub(super) fn to_ron(&self) -> String {
        let head = given_fields(&Self { rules: Vec::new(), ..self.clone() });
        block(&head, &rules_to_ron(&self.rules))
    }
}

pub(super) fn rules_to_ron(rules: &[Rule]) -> String {
    let line = |rule: &Rule| {
        let needs = rule.needs.iter().map(|need| Value::Struct(given_fields(need)));
        let mut fields = given_fields(rule);
        if !rule.needs.is_empty() {
            fields.set("needs".into(), Value::List(needs.collect()));
        }
        fields.to_string()
    };
    list("rules", rules.iter().map(line), "            ")
}

impl Rule {
    /// One that draws one of `tiles` in every cell.
    pub fn of(tiles: impl Into<Vec<u32>>) -> Self {
        Self { tiles: tiles.into(), ..Self::default() }
    }

    /// All that it asks, however its file spells that.
    pub fn pattern(&self) -> Vec<Need> {
        let need = |neighbor: &Neighbor, not| {
            let Cell { column: x, row: y } = neighbor.of(Cell::default());
            Need { x, y, terrain: self.terrain.clone(), not }
        };
        let with = self.with.iter().map(|it| need(it, false));
        with.chain(self.without.iter().map(|it| need(it, true))).chain(self.needs.clone()).collect()
    }

    /// Has it ask for `pattern`, in the shortest spelling.
    pub fn set_pattern(&mut self, mut pattern: Vec<Need>) {
        let neighbor =
            |need: &Need| Neighbor::ALL.into_iter().find(|it| it.of(Cell::default()) == need.way());
        pattern.sort_by_key(|need| (neighbor(need), need.way()));
        let first = pattern.iter().find(|need| neighbor(need).is_some());
        self.terrain = first.map(|need| need.terrain.clone()).unwrap_or_default();
        self.with.clear();
        self.without.clear();
        self.needs.clear();
        for need in pattern {
            match neighbor(&need).filter(|_| need.terrain == self.terrain) {
                Some(neighbor) if need.not => self.without.push(neighbor),
                Some(neighbor) => self.with.push(neighbor),
                None => self.needs.push(need),
            }
        }
    }

    /// Has it ask for `new` wherever it asks for `old`.
    pub fn rename_terrain(&mut self, old: &str, new: &str) {
        let needs = self.needs.iter_mut().map(|need| &mut need.terrain);
        let names = needs.chain([&mut self.terrain, &mut self.outside]);
        names
            .filter(|name| !old.is_empty() && *name == old)
            .for_each(|name| *name = new.to_owned());
    }

    /// Each tile that it may draw.
    pub fn all_tiles(&self) -> impl Iterator<Item = u32> {
        self.tiles.iter().chain(self.stamps.iter().flat_map(|stamp| &stamp.tiles)).copied()
    }

    /// Whether it is on, and draws, places or marks anything.
    pub fn acts(&self) -> bool {
        self.on
            && (self.all_tiles().next().is_some()
                || !self.prefab.is_empty()
                || !self.marks.is_empty())
    }

    pub(super) fn has_offset(&self) -> bool {
        [self.offset, self.jitter_min, self.jitter_max] != [Vec2::ZERO; 3]
    }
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
