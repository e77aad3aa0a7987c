//! Chooses tiles by their tilesets' terrain rules.

use std::collections::HashMap;

use levelsmith_runtime::tiles::{Cell, Neighbor, Palette, Role, Rule, Terrain, Tile, TileGrid};

/// A terrain of one of a layer's tilesets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TerrainId {
    pub tileset: u16,
    pub index: usize,
}

/// The terrains of a layer's tilesets.
#[derive(Clone, Default)]
pub struct Terrains {
    pub palette: Palette,
    all: Vec<TerrainId>,
    by_tile: HashMap<(u16, u32), TerrainId>,
}

impl Terrains {
    pub fn new(palette: Palette, tileset_count: usize) -> Self {
        let mut all = Vec::new();
        let mut by_tile = HashMap::new();
        for tileset in (0..=u16::MAX).take(tileset_count) {
            let terrains = palette.atlas(tileset).into_iter().flat_map(|a| &a.tileset().terrains);
            for (index, terrain) in terrains.enumerate() {
                let id = TerrainId { tileset, index };
                for tile in terrain.rules.iter().flat_map(|rule| &rule.tiles) {
                    by_tile.entry((tileset, *tile)).or_insert(id);
                }
                all.push(id);
            }
        }
        Self { palette, all, by_tile }
    }

    pub fn get(&self, id: TerrainId) -> Option<&Terrain> {
        self.palette.atlas(id.tileset)?.tileset().terrains.get(id.index)
    }

    /// The terrain of a stack is that of its bottom tile.
    pub fn of(&self, stack: &[Tile]) -> Option<TerrainId> {
        stack.first().and_then(|tile| self.by_tile.get(&(tile.tileset, tile.id))).copied()
    }

    pub fn with_role(&self, tileset: u16, role: Role) -> Option<TerrainId> {
        let fits = |terrain| can_be(terrain, role);
        self.all.iter().copied().find(|id| id.tileset == tileset && self.get(*id).is_some_and(fits))
    }

    /// Some tile of the terrain, to mark `cell` with until its neighbours are known.
    pub fn seed(&self, id: TerrainId, cell: Cell) -> Option<Tile> {
        self.choose(id, self.get(id)?.rules.iter().rfind(|rule| !rule.tiles.is_empty())?, cell)
    }

    /// The bottom tile that `cell` should have, if that is another than it has.
    pub fn correction(&self, cells: &TileGrid, cell: Cell) -> Option<Tile> {
        let stack = cells.get(cell);
        let id = self.of(stack)?;
        let around = Neighbor::ALL.map(|neighbor| self.of(cells.get(neighbor.of(cell))));
        let fits = |rule: &&Rule| {
            let is_sought = |neighbor: &Neighbor| match around[*neighbor as usize] {
                Some(found) if rule.terrain.is_empty() => found == id,
                Some(found) => self.get(found).is_some_and(|found| found.name == rule.terrain),
                None => false,
            };
            rule.with.iter().all(is_sought) && !rule.without.iter().any(is_sought)
        };
        let mut rules = self.get(id)?.rules.iter().filter(|rule| !rule.tiles.is_empty());
        let rule = rules.clone().find(fits).or_else(|| rules.next_back())?;
        // A variant that fits stays, so painting nearby does not reshuffle what is there.
        self.choose(id, rule, cell).filter(|_| !rule.tiles.contains(&stack[0].id))
    }

    fn choose(&self, id: TerrainId, rule: &Rule, cell: Cell) -> Option<Tile> {
        self.by_weight(rule.tiles.iter().map(|tile| Tile::new(id.tileset, *tile)), cell)
    }

    /// The choice follows from the cell, so the preview shows what a click will paint.
    pub fn by_weight(
        &self,
        mut tiles: impl Iterator<Item = Tile> + Clone,
        cell: Cell,
    ) -> Option<Tile> {
        let weight = |tile: Tile| self.palette.info(tile).map_or(1.0, |info| info.weight);
        let seed = u64::from(cell.row as u32) << 32 | u64::from(cell.column as u32);
        let chance = fastrand::Rng::with_seed(fastrand::Rng::with_seed(seed).u64(..)).f32();
        let mut left = chance * tiles.clone().map(weight).sum::<f32>();
        let is_chosen = |tile: &Tile| {
            left -= weight(*tile);
            left < 0.0
        };
        tiles.clone().find(is_chosen).or_else(|| tiles.next())
    }
}

pub fn can_be(terrain: &Terrain, role: Role) -> bool {
    terrain.role == role && terrain.rules.iter().any(|rule| !rule.tiles.is_empty())
}
