//! What can be wrong with a scene's tiles, beyond their syntax.

use std::collections::BTreeSet;

use super::{CHUNK_SIDE, Palette, Tile, TileLayer, count, text};
use crate::limits::MAX_TILES;
use crate::problem::{Finding, Severity};
use crate::project::Project;
use crate::schema::Record;
use crate::world::World;

pub(super) fn tiles_exist(world: &World) -> Vec<Finding> {
    let mut findings = Vec::new();
    if count(world) > MAX_TILES {
        return vec![Finding::new(Severity::Error, text::too_many_tiles())];
    }
    let mut seen = BTreeSet::new();
    for entity in world.in_order::<&TileLayer>() {
        let Some(layer) = world.get::<TileLayer>(entity) else { continue };
        let id = world.id(entity);
        for name in layer.tilesets.iter().filter(|name| seen.insert((*name).clone())) {
            let faults = tileset_faults(world.project(), name).into_iter();
            findings.extend(faults.map(|found| found.at(&id, &[TileLayer::NAME, "tilesets"])));
        }
        findings.extend(unknown_tile(&layer, world.project()).map(|(chunk, message)| {
            Finding::new(Severity::Warning, message).at(&id, &[TileLayer::NAME, "cells", &chunk])
        }));
    }
    findings
}

/// One that is missing altogether is reported as any asset is.
fn tileset_faults(project: &Project, name: &str) -> Vec<Finding> {
    match project.tileset(name) {
        Ok(atlas) => {
            let textures: BTreeSet<_> = atlas.tileset().textures().collect();
            let faults = textures.into_iter().filter_map(|texture| project.texture_fault(texture));
            let faults = faults.chain(atlas.advice_on_columns());
            let warn =
                |why| Finding::new(Severity::Warning, format!("in the tileset `{name}`, {why}"));
            faults.map(warn).collect()
        }
        Err(_) if project.bytes(crate::schema::AssetKind::Tileset, name).is_none() => Vec::new(),
        Err(problems) => {
            let message = format!("the tileset `{name}` is broken: {}", problems.first());
            vec![Finding::new(Severity::Error, message)]
        }
    }
}

/// The first tile that its tileset lacks, with its chunk's key.
fn unknown_tile(layer: &TileLayer, project: &Project) -> Option<(String, String)> {
    let palette = Palette::new(layer, project);
    let is_unknown = |tile: &Tile| match palette.atlas(tile.tileset) {
        Some(atlas) => {
            let has_own = atlas.info(tile.id).is_some_and(|info| !info.texture.is_empty());
            let sheet = &atlas.tileset().texture;
            let is_reported = has_own || !sheet.is_empty() && project.texture_file(sheet).is_err();
            atlas.source(tile.id).is_none() && !is_reported
        }
        None => usize::from(tile.tileset) >= layer.tilesets.len(),
    };
    let (first, chunk) = layer.cells.chunks().find(|(_, c)| c.distinct().iter().any(is_unknown))?;
    let (inner, tile) = chunk.rows(0..CHUNK_SIDE).find(|(_, tile)| is_unknown(tile))?;
    let lack = match layer.tilesets.get(usize::from(tile.tileset)) {
        Some(name) => format!("the tileset `{name}` has no tile {}", tile.id),
        None => format!("`tilesets` has no entry {}", tile.tileset),
    };
    let cell = first + inner;
    Some((
        text::key(first),
        format!("column {}, row {} holds `{tile}`, but {lack}", cell.column, cell.row),
    ))
}
