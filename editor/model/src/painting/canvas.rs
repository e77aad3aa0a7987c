//! A copy of a tile layer that tools paint on.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, PoisonError};

use levelsmith_runtime::project::Project;
use levelsmith_runtime::scene::{Edit, FieldPath};
use levelsmith_runtime::schema::{EntityId, Field, Record, TilesetName, Value};
use levelsmith_runtime::tiles::{
    Cell, Palette, Program, Role, Solidity, Tile, TileGrid, TileLayer, mend, put_terrain,
};
use levelsmith_runtime::{Rect, Vec2};

use super::{Area, Ink, Stamp};

/// A copy of a tile layer, to paint on.
#[derive(Clone)]
pub struct Canvas {
    /// The tiles as they are now.
    pub layer: TileLayer,
    /// Puts tiles on top of those that are there, and erases only the top one.
    pub stacks: bool,
    palette: Palette,
    program: Arc<Program>,
    project: Arc<Project>,
    keeps_ground: bool,
    /// Whether a tile covers its cell, by its tileset and its id.
    opaque: HashMap<(u16, u32), bool>,
}

/// Tools make a canvas on every frame, and nearly always of the same layer.
fn program(layer: &TileLayer, palette: &Palette, project: &Project) -> Arc<Program> {
    #[derive(Default)]
    struct Last(Mutex<Option<(TileLayer, Arc<Program>)>>);
    let mut plain = layer.clone();
    plain.cells = TileGrid::default();
    let memo = project.memo(Last::default);
    let mut last = memo.0.lock().unwrap_or_else(PoisonError::into_inner);
    last.take_if(|(known, _)| *known != plain);
    last.get_or_insert_with(|| (plain, Arc::new(palette.program(layer)))).1.clone()
}

impl Canvas {
    /// With the tilesets of `project`.
    pub fn new(layer: TileLayer, project: &Arc<Project>) -> Self {
        let palette = Palette::new(&layer, project);
        Self {
            program: program(&layer, &palette, project),
            palette,
            layer,
            stacks: false,
            project: project.clone(),
            keeps_ground: true,
            opaque: HashMap::new(),
        }
    }

    /// A layer with cells like this one's, and nothing in them.
    pub fn blank_layer(&self) -> TileLayer {
        let mut layer = TileLayer::default();
        layer.cell_size = self.layer.cell_size;
        layer.grid = self.layer.grid;
        layer
    }

    /// The tilesets of the layer.
    pub fn palette(&self) -> &Palette {
        &self.palette
    }

    /// The stack of tiles in `cell`.
    pub fn get(&self, cell: Cell) -> &[Tile] {
        self.layer.cells.get(cell)
    }

    /// The terrain of `cell`, as the tile of its value.
    pub fn terrain(&self, cell: Cell) -> Option<Tile> {
        self.program.terrain_of(self.get(cell))
    }

    /// Where `area` lies, relative to the layer.
    pub fn rect(&self, area: Area) -> Rect {
        self.layer.lattice().bounds(area)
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
            self.palette = Palette::new(&self.layer, &self.project);
            self.program = program(&self.layer, &self.palette, &self.project);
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
                let lattice = self.layer.lattice();
                for cell in cells {
                    self.put(*cell, stamp.repeated(lattice.moved(*cell, origin, Cell::default())));
                }
            }
            Ink::Random(stamp) => {
                let stamp = self.adopt_stamp(stamp);
                let weight = |tile: Tile| self.palette.info(tile).map_or(1.0, |info| info.weight);
                let tiles: Vec<_> =
                    stamp.cells.iter().map(|(_, tile)| (tile, weight(tile))).collect();
                cells.iter().for_each(|cell| self.put(*cell, by_weight(&tiles, *cell).as_slice()));
            }
            Ink::Terrain { tileset, index } => {
                let tileset = self.adopt(tileset);
                let terrain =
                    self.palette.terrains().filter(|(it, _)| it.tileset == tileset).nth(*index);
                if let Some((terrain, _)) = terrain {
                    cells.iter().for_each(|cell| self.mark(*cell, terrain));
                    self.retile(cells);
                }
            }
            Ink::Transition { tileset, set, color } => {
                let tileset = self.adopt(tileset);
                self.paint_transitions(cells, tileset, *set, *color);
            }
            Ink::Eraser => {
                let mut emptied: Vec<_> =
                    cells.iter().copied().filter(|it| self.terrain(*it).is_some()).collect();
                for cell in cells {
                    let stack = self.get(*cell);
                    let mut kept = if self.stacks { stack.len().saturating_sub(1) } else { 0 };
                    // Kept tiles go together with what ends them.
                    if stack.get(kept).is_some_and(|top| !top.is_picture()) {
                        kept = kept.min(usize::from(stack[0].terrain().is_some()));
                    }
                    let rest = stack[..kept].to_vec();
                    self.layer.cells.set(*cell, &rest);
                }
                emptied.retain(|cell| self.get(*cell).is_empty());
                self.retile(&emptied);
            }
        }
    }

    fn is_opaque(&mut self, tile: Tile) -> bool {
        let atlas = self.palette.atlas(tile.tileset);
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
        if stack.iter().any(|tile| !tile.is_picture()) {
            return self.layer.cells.set(cell, stack);
        }
        if let Some(last) = self.get(cell).iter().rposition(|tile| !tile.is_picture()) {
            return self.put_on_terrain(cell, last + 1, stack);
        }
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

    /// Puts `stack` over the `ruled` lowest tiles of `cell`. A terrain's tile brings its terrain,
    /// unless the ground shows through it.
    fn put_on_terrain(&mut self, cell: Cell, ruled: usize, stack: &[Tile]) {
        let covers = !self.stacks && stack.first().is_some_and(|tile| self.is_opaque(*tile));
        let old = self.get(cell);
        let new = match self.program.terrain_of(stack).filter(|_| covers) {
            _ if stack.is_empty() || self.stacks && old.ends_with(stack) => return,
            Some(terrain) => [&[terrain], stack].concat(),
            None => [if self.stacks { old } else { &old[..ruled] }, stack].concat(),
        };
        self.layer.cells.set(cell, &new);
    }

    /// Makes `cell` of `terrain`. The cells beside it are right only after [`Self::retile`].
    pub(super) fn mark(&mut self, cell: Cell, terrain: Tile) {
        // Plain ground would hide the terrain, so it gives way.
        let stack = self.get(cell).to_vec();
        if stack.iter().all(|tile| tile.is_picture())
            && let Some(ground) = stack.iter().rposition(|tile| self.is_opaque(*tile))
        {
            self.layer.cells.set(cell, &stack[ground + 1..]);
        }
        put_terrain(&mut self.layer, &self.program, cell, terrain);
    }

    /// Hands over to the rules the terrains' tiles that no longer fit beside `changed`.
    pub(super) fn retile(&mut self, changed: &[Cell]) {
        mend(&mut self.layer, &self.program, changed);
    }

    pub(super) fn is_wall(&self, cell: Cell) -> bool {
        let has_body = |tile: Tile| {
            self.palette.info(tile).is_some_and(|it| it.solid || !it.shapes.is_empty())
        };
        let is_solid = |tile: &Tile| {
            let is_wall = self.palette.terrain(*tile).is_some_and(|terrain| {
                terrain.role == Role::Wall
                    || terrain.tiles().any(|id| has_body(Tile::new(tile.tileset, id)))
            });
            self.layer.solid == Solidity::All || is_wall || has_body(*tile)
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
        // The rules of a layer with an area draw nothing beyond it, so its edge holds a fill.
        let has_edge = self.layer.area.is_some();
        (self.layer.extent().filter(|it| it.contains(start)))
            .and_then(|tiles| self.flood(start, tiles, has_edge))
            .or_else(|| self.get(start).is_empty().then(|| self.flood(start, view, true))?)
    }

    /// `None` if it grows too large, or leaves `bounds` and is not `clipped` to them.
    pub fn flood(&self, start: Cell, bounds: Area, clipped: bool) -> Option<Vec<Cell>> {
        let stack = self.get(start);
        let terrain = self.terrain(start);
        let colors = self.plain_ground(stack);
        let is_alike = |other: &[Tile]| {
            other == stack
                || terrain.is_some() && self.program.terrain_of(other) == terrain
                || matches!(other, [tile] if colors.contains(&(tile.tileset, tile.id)))
        };
        let mut found = vec![start];
        let mut seen = HashSet::from([start]);
        let mut next = 0;
        while let Some(cell) = found.get(next).copied() {
            next += 1;
            for cell in self.layer.lattice().neighbors(cell) {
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
        // On a shifted grid, a stamp has to start with a line like the layer's first.
        let origin = match self.layer.lattice().shifted() {
            Some(it) if it.is_of_columns() => Cell::new(area.min.column & !1, area.min.row),
            Some(_) => Cell::new(area.min.column, area.min.row & !1),
            None => area.min,
        };
        let origin = if area.cell_count() == 1 { area.min } else { origin };
        area.cells().for_each(|cell| cells.set(cell - origin, self.get(cell)));
        Stamp {
            tilesets: self.layer.tilesets.clone(),
            cells,
            size: Area::between(origin, area.max).size(),
        }
    }

    /// Puts down what `source` has in `area`, moved as from `from` to `to`.
    pub fn bring(&mut self, source: &Self, area: Area, from: Cell, to: Cell) {
        let lattice = self.layer.lattice();
        area.cells().for_each(|cell| self.put(lattice.moved(cell, from, to), source.get(cell)));
    }

    /// Empties `area`, and changes no tile round it.
    pub fn clear(&mut self, area: Area) {
        // From the end, a chunk has nothing to move up.
        let cells: Vec<_> = area.cells().collect();
        cells.into_iter().rev().for_each(|cell| self.layer.cells.set(cell, &[]));
    }

    /// Puts `stamp` down with its top left cell at `min`.
    pub fn paste(&mut self, stamp: &Stamp, min: Cell) {
        let cells: Vec<_> = self.layer.lattice().covered(stamp.size, min).collect();
        self.paint(&cells, &Ink::Stamp(stamp.clone()), min);
    }

    /// What paints more of what is in `cell`: its terrain, else its tiles.
    pub fn pick(&self, cell: Cell) -> Ink {
        let terrain = self.terrain(cell).filter(|_| {
            self.get(cell).last().is_some_and(|it| !it.is_picture()) || self.get(cell).len() == 1
        });
        let index = |terrain: Tile| {
            let mut of_tileset =
                self.palette.terrains().filter(|(it, _)| it.tileset == terrain.tileset);
            Some((terrain.tileset, of_tileset.position(|(it, _)| it == terrain)?))
        };
        match terrain.and_then(index) {
            Some((tileset, index)) => {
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

/// One of `choices` by its weight. The choice follows from the cell, so the preview shows what a
/// click will paint.
pub(super) fn by_weight<T: Copy>(choices: &[(T, f32)], cell: Cell) -> Option<T> {
    let seed = u64::from(cell.row as u32) << 32 | u64::from(cell.column as u32);
    let chance = fastrand::Rng::with_seed(fastrand::Rng::with_seed(seed).u64(..)).f32();
    let mut left = chance * choices.iter().map(|(_, weight)| weight).sum::<f32>();
    let is_chosen = |(_, weight): &&(T, f32)| {
        left -= weight;
        left < 0.0
    };
    choices.iter().find(is_chosen).or(choices.first()).map(|(choice, _)| *choice)
}
