//! Changes the terrains of cells, in the editor and in a running game alike.

use super::{Area, Cell, Inputs, Palette, Program, Tile, TileLayer};
use crate::schema::did_you_mean;
use crate::world::{Entity, World};

/// Makes `cell` of `terrain`, which is the tile of its value. Tiles that were painted on it by hand
/// stay, but for those of its old terrain.
pub fn put_terrain(layer: &mut TileLayer, program: &Program, cell: Cell, terrain: Tile) {
    let stack = layer.cells.get(cell);
    if stack.first() == Some(&terrain) && stack.iter().skip(1).all(|it| it.is_picture()) {
        return;
    }
    let by_hand = stack.rsplit(|tile| !tile.is_picture()).next().unwrap_or_default();
    let by_hand = by_hand.iter().filter(|tile| program.terrain_of(&[**tile]).is_none());
    let stack: Vec<_> = [&terrain].into_iter().chain(by_hand).copied().collect();
    layer.cells.set(cell, &stack);
}

/// A cell may hold a terrain's tile in place of its value. This hands each such cell near `changed`
/// over to the rules, if its tile no longer fits.
pub fn mend(layer: &mut TileLayer, program: &Program, changed: &[Cell]) {
    let is_fixed = |cell: &Cell| {
        let stack = layer.cells.get(*cell);
        stack.first().is_some_and(|it| it.is_picture()) && program.terrain_of(stack).is_some()
    };
    let reach = if layer.lattice().shifted().is_some() { 2 } else { 1 };
    let near = changed.iter().flat_map(|cell| Area::of(*cell).grown(reach).cells());
    let mut fixed: Vec<_> = near.filter(is_fixed).collect();
    fixed.sort_unstable();
    fixed.dedup();
    let inputs = Inputs::new(layer, &[], None);
    for cell in fixed {
        if let Some(terrain) = program.outgrown(&inputs, cell) {
            put_terrain(layer, program, cell, terrain);
        }
    }
}

impl World {
    /// Makes `cells` of the tile layer `entity` of the terrain called `terrain`, or with none
    /// empties them. Their art, their collision and the edges beside them follow.
    ///
    /// # Errors
    /// It is no tile layer, or its tilesets have no such terrain.
    pub fn paint_terrain(
        &mut self,
        entity: Entity,
        cells: &[Cell],
        terrain: Option<&str>,
    ) -> Result<(), String> {
        let id = self.id(entity);
        let layer = self.get::<TileLayer>(entity).map(|layer| TileLayer::clone(&layer));
        let mut layer = layer.ok_or_else(|| format!("`{id}` is no tile layer"))?;
        let palette = Palette::new(&layer, self.project());
        let find = |name: &str| {
            let found = palette.terrains().find(|(_, terrain)| terrain.name == name);
            found.map(|(tile, _)| tile).ok_or_else(|| {
                let hint = did_you_mean(name, palette.terrains().map(|(_, it)| &it.name));
                format!("the tilesets of `{id}` have no terrain `{name}`{hint}")
            })
        };
        let terrain = terrain.map(find).transpose()?;
        let program = palette.program(&layer);
        for cell in cells {
            match terrain {
                Some(terrain) => put_terrain(&mut layer, &program, *cell, terrain),
                None => layer.cells.set(*cell, &[]),
            }
        }
        mend(&mut layer, &program, cells);
        self.get_mut::<TileLayer>(entity)
            .into_iter()
            .for_each(|old| old.cells = layer.cells.clone());
        self.touch(entity);
        Ok(())
    }
}
