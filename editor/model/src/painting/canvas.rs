//! A copy of a tile layer that tools paint on.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use levelsmith_runtime::project::Project;
use levelsmith_runtime::scene::{Edit, FieldPath};
use levelsmith_runtime::schema::{EntityId, Field, Record, TilesetName, Value};
use levelsmith_runtime::tiles::{Cell, Neighbor, Palette, Solidity, Tile, TileGrid, TileLayer};
use levelsmith_runtime::{Rect, Vec2};

use super::autotile::{TerrainId, Terrains};
use super::{Area, Ink, Stamp};

/// A copy of a tile layer, to paint on.
#[derive(Clone)]
pub struct Canvas {
    /// The tiles as they are now.
    pub layer: TileLayer,
    /// Puts tiles on top of those that are there, and erases only the top one.
    pub stacks: bool,
    pub(super) terrains: Terrains,
    project: Arc<Project>,
    keeps_ground: bool,
    /// Whether a tile covers its cell, by its tileset and its id.
    opaque: HashMap<(u16, u32), bool>,
}

impl Canvas {
    /// With the tilesets of `project`.
    pub fn new(layer: TileLayer, project: &Arc<Project>) -> Self {
        let terrains = Terrains::new(Palette::new(&layer, project), layer.tilesets.len());
        Self {
            layer,
            stacks: false,
            terrains,
            project: project.clone(),
            keeps_ground: true,
            opaque: HashMap::new(),
        }
    }

    /// The tilesets of the layer.
    pub fn palette(&self) -> &Palette {
        &self.terrains.palette
    }

    /// The stack of tiles in `cell`.
    pub fn get(&self, cell: Cell) -> &[Tile] {
        self.layer.cells.get(cell)
    }

    /// Where `area` lies, relative to the layer.
    pub fn rect(&self, area: Area) -> Rect {
        self.layer.cell_rect(area.min).union(self.layer.cell_rect(area.max))
    }

    /// The edits that turn the layer `id`, which is as `before`, into this.
    pub fn edits(&self, id: &EntityId, before: &TileLayer) -> Vec<Edit> {
        if self.layer.cells == before.cells {
            return Vec::new();
        }
        let set = |field, new: Value, old: Value| {
            (new != old).then(|| Edit::set(FieldPath::new(id, TileLayer::NAME).join(field), &new))
        };
        let tilesets = set("tilesets", self.layer.tilesets.to_value(), before.tilesets.to_value());
        let cell_size =
            set("cell_size", self.layer.cell_size.to_value(), before.cell_size.to_value());
        let paint = Edit::Paint { layer: id.clone(), cells: self.layer.cells.clone() };
        tilesets.into_iter().chain(cell_size).chain([paint]).collect()
    }

    /// The number of the tileset `name` in this layer, which gets it if it lacks it.
    pub(super) fn adopt(&mut self, name: &TilesetName) -> u16 {
        let known = self.layer.tilesets.iter().position(|known| known == name);
        known.unwrap_or_else(|| {
            self.layer.tilesets.push(name.clone());
            self.terrains = Self::new(self.layer.clone(), &self.project).terrains;
            self.layer.tilesets.len() - 1
        }) as u16
    }

    fn adopt_stamp(&mut self, stamp: &Stamp) -> Stamp {
        let mut cells = TileGrid::default();
        for (cell, mut tile) in stamp.cells.iter() {
            if let Some(name) = stamp.tilesets.get(usize::from(tile.tileset)) {
                tile.tileset = self.adopt(name);
            }
            cells.push(cell, tile);
        }
        Stamp { tilesets: self.layer.tilesets.clone(), cells, size: stamp.size }
    }

    /// Paints `cells`. A stamp repeats, with a top left corner at `origin`.
    pub fn paint(&mut self, cells: &[Cell], ink: &Ink, origin: Cell) {
        match ink {
            Ink::Stamp(stamp) => {
                let stamp = self.adopt_stamp(stamp);
                cells.iter().for_each(|cell| self.put(*cell, stamp.repeated(*cell - origin)));
            }
            Ink::Random(stamp) => {
                let tiles: Vec<_> =
                    self.adopt_stamp(stamp).cells.iter().map(|(_, tile)| tile).collect();
                for cell in cells {
                    self.put(
                        *cell,
                        self.terrains.by_weight(tiles.iter().copied(), *cell).as_slice(),
                    );
                }
            }
            Ink::Terrain { tileset, index } => {
                let terrain = TerrainId { tileset: self.adopt(tileset), index: *index };
                cells.iter().for_each(|cell| self.mark(*cell, terrain));
                self.retile(cells);
            }
            Ink::Eraser => {
                let of_terrain = |cell: &Cell| self.terrains.of(self.get(*cell)).is_some();
                let mut emptied: Vec<_> = cells.iter().copied().filter(of_terrain).collect();
                for cell in cells {
                    let kept =
                        if self.stacks { self.get(*cell).len().saturating_sub(1) } else { 0 };
                    let rest = self.get(*cell)[..kept].to_vec();
                    self.layer.cells.set(*cell, &rest);
                }
                emptied.retain(|cell| self.get(*cell).is_empty());
                self.retile(&emptied);
            }
        }
    }

    fn is_opaque(&mut self, tile: Tile) -> bool {
        let atlas = self.terrains.palette.atlas(tile.tileset);
        *self.opaque.entry((tile.tileset, tile.id)).or_insert_with(|| {
            let Some((texture, area)) = atlas.and_then(|it| it.picture(tile.id)) else {
                return true;
            };
            let size = area.size().as_uvec2();
            let mut points = (0..size.y).flat_map(|y| (0..size.x).map(move |x| [x, y]));
            points
                .all(|point| texture.pixel(area.min + Vec2::from(point.map(|it| it as f32)))[3] > 0)
        })
    }

    /// A stamp's empty cells leave what is under them, and a tile with gaps leaves the ground.
    fn put(&mut self, cell: Cell, stack: &[Tile]) {
        if let Some((new, ground)) = stack.first().zip(self.get(cell).first().copied())
            && !self.stacks
            && self.keeps_ground
            && !self.is_opaque(*new)
            && self.is_opaque(ground)
            && !self.is_wall(cell)
        {
            return self.layer.cells.set(cell, &[&[ground], stack].concat());
        }
        if !self.get(cell).ends_with(stack) || !self.stacks && !stack.is_empty() {
            let under = if self.stacks { self.get(cell) } else { &[] };
            self.layer.cells.set(cell, &[under, stack].concat());
        }
    }

    /// Makes `cell` of `terrain`. Its tile is right only after [`Self::retile`].
    pub(super) fn mark(&mut self, cell: Cell, terrain: TerrainId) {
        if self.terrains.of(self.get(cell)) != Some(terrain)
            && let Some(tile) = self.terrains.seed(terrain, cell)
        {
            self.layer.cells.set(cell, &[tile]);
        }
    }

    /// Gives `changed` and their neighbours the tiles that their terrains' rules ask for.
    pub(super) fn retile(&mut self, changed: &[Cell]) {
        let mut previous = None;
        for cell in changed {
            // Along a row, two of the three columns were just done.
            let follows = previous.replace(*cell) == Some(Neighbor::W.of(*cell));
            let from = if follows { Neighbor::NE } else { Neighbor::NW };
            for cell in Area::between(from.of(*cell), Neighbor::SE.of(*cell)).cells() {
                if let Some(tile) = self.terrains.correction(&self.layer.cells, cell) {
                    let stack = [&[tile], &self.get(cell)[1..]].concat();
                    self.layer.cells.set(cell, &stack);
                }
            }
        }
    }

    pub(super) fn is_wall(&self, cell: Cell) -> bool {
        let is_solid = |tile: &Tile| {
            self.layer.solid == Solidity::All
                || self
                    .palette()
                    .info(*tile)
                    .is_some_and(|info| info.solid || !info.shapes.is_empty())
        };
        self.get(cell).iter().any(is_solid)
    }

    pub(super) fn is_ground(&self, cell: Cell) -> bool {
        !self.get(cell).is_empty() && !self.is_wall(cell)
    }

    /// The cells like `start` that are joined to it by their sides, in reading order. Emptiness
    /// that nothing encloses has no end, so there it is the part within `view`. `None` if that is
    /// over [`Area::MOST_CELLS`].
    pub fn region(&self, start: Cell, view: Area) -> Option<Vec<Cell>> {
        let view = view.union(Area::of(start));
        let tiles = self.layer.cells.bounds().map(|[min, max]| Area { min, max });
        tiles
            .and_then(|tiles| self.flood(start, tiles, false))
            .or_else(|| self.get(start).is_empty().then(|| self.flood(start, view, true))?)
    }

    /// `None` if it grows too large, or leaves `bounds` and is not `clipped` to them.
    pub fn flood(&self, start: Cell, bounds: Area, clipped: bool) -> Option<Vec<Cell>> {
        let stack = self.get(start);
        let terrain = self.terrains.of(self.get(start));
        let is_alike = |other: &[Tile]| {
            other == stack || terrain.is_some() && self.terrains.of(other) == terrain
        };
        let mut found = vec![start];
        let mut seen = HashSet::from([start]);
        let mut next = 0;
        while let Some(cell) = found.get(next).copied() {
            next += 1;
            for cell in [Neighbor::N, Neighbor::E, Neighbor::S, Neighbor::W].map(|n| n.of(cell)) {
                match (is_alike(self.get(cell)), bounds.contains(cell)) {
                    (true, true) if seen.insert(cell) => found.push(cell),
                    (true, false) if !clipped => return None,
                    _ => {}
                }
            }
            if found.len() as u64 > Area::MOST_CELLS {
                return None;
            }
        }
        found.sort_unstable();
        Some(found)
    }

    /// The tiles in `area`.
    pub fn copy(&self, area: Area) -> Stamp {
        let mut cells = TileGrid::default();
        area.cells().for_each(|cell| cells.set(cell - area.min, self.get(cell)));
        Stamp { tilesets: self.layer.tilesets.clone(), cells, size: area.size() }
    }

    /// Empties `area`, and changes no tile round it.
    pub fn clear(&mut self, area: Area) {
        // From the end, a chunk has nothing to move up.
        let cells: Vec<_> = area.cells().collect();
        cells.into_iter().rev().for_each(|cell| self.layer.cells.set(cell, &[]));
    }

    /// Puts `stamp` down with its top left cell at `min`.
    pub fn paste(&mut self, stamp: &Stamp, min: Cell) {
        let cells: Vec<_> = Area::sized(min, stamp.size).cells().collect();
        self.paint(&cells, &Ink::Stamp(stamp.clone()), min);
    }

    /// What paints more of what is in `cell`: its terrain, else its tiles.
    pub fn pick(&self, cell: Cell) -> Ink {
        match self.terrains.of(self.get(cell)).filter(|_| self.get(cell).len() == 1) {
            Some(TerrainId { tileset, index }) => {
                Ink::Terrain { tileset: self.layer.tilesets[usize::from(tileset)].clone(), index }
            }
            None => Ink::Stamp(self.copy(Area::of(cell))),
        }
    }
}

impl Canvas {
    /// The cells that hold `tile` of `tileset`, however it is turned, in reading order.
    pub fn cells_with(&self, tileset: &TilesetName, tile: u32) -> Vec<Cell> {
        let is_it = |it: &Tile| {
            it.id == tile && self.layer.tilesets.get(usize::from(it.tileset)) == Some(tileset)
        };
        let mut cells: Vec<_> =
            self.layer.cells.iter().filter(|(_, it)| is_it(it)).map(|it| it.0).collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// Puts `ink` in the place of each such tile. The rest of a stack stays.
    pub fn replace(&mut self, tileset: &TilesetName, tile: u32, ink: &Ink) {
        let cells = self.cells_with(tileset, tile);
        let (stacked, alone): (Vec<_>, Vec<_>) =
            cells.iter().partition(|cell| self.get(**cell).len() > 1);
        let stacks: Vec<_> = stacked.iter().map(|cell| self.get(*cell).to_vec()).collect();
        let stacks_before = std::mem::replace(&mut self.stacks, false);
        self.keeps_ground = false;
        self.paint(&[alone, stacked.clone()].concat(), ink, Cell::default());
        self.keeps_ground = true;
        self.stacks = stacks_before;
        let set = self.layer.tilesets.iter().position(|it| it == tileset);
        for (cell, old) in stacked.into_iter().zip(stacks) {
            let new = self.get(cell).to_vec();
            let is_it = |it: &Tile| it.id == tile && Some(usize::from(it.tileset)) == set;
            let stack = old
                .iter()
                .flat_map(|it| if is_it(it) { &new[..] } else { std::slice::from_ref(it) });
            self.layer.cells.set(cell, &Vec::from_iter(stack.copied()));
        }
    }
}
