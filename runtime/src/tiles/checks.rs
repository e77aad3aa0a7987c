//! What can be wrong with a scene's tiles, beyond their syntax.

use std::collections::BTreeSet;

use super::{Atlas, CHUNK_SIDE, Palette, Tile, TileLayer, count, text};
use crate::limits::{MAX_RULED_CELLS, MAX_TILES};
use crate::problem::{Finding, Severity};
use crate::project::Project;
use crate::schema::{AssetId, Kind, Value};
use crate::schema::{AssetKind, Record};
use crate::world::{Entity, World};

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
        findings.extend(rule_faults(world, entity, &layer).into_iter().map(|fault| {
            let message = format!("on the layer `{id}`, {fault}");
            Finding::new(Severity::Warning, message).at(&id, &[TileLayer::NAME])
        }));
    }
    findings
}

fn rule_faults(world: &World, entity: Entity, layer: &TileLayer) -> Vec<String> {
    let Some(drawing) = world.drawing(entity) else { return Vec::new() };
    // With no terrain and no area, as on a layer of stamps, its rules have nothing to go by.
    let is_idle = layer.reads.is_empty()
        && drawing.inputs().area().is_none()
        && terrains_in(layer).next().is_none();
    let mut faults = if is_idle { Vec::new() } else { drawing.program().faults().to_vec() };
    if drawing.inputs().is_too_large() {
        faults.push(format!("the area of its rules is over {MAX_RULED_CELLS} cells, the limit"));
    }
    // One that is not there is reported as any reference is.
    for (id, other) in
        layer.reads.iter().chain(&layer.hidden_by).filter_map(|id| Some((id, world.entity(id)?)))
    {
        match world.get::<TileLayer>(other) {
            None => faults.push(format!("`{id}` is no tile layer, so the rules see nothing of it")),
            Some(other) if other.lattice() != layer.lattice() => {
                faults.push(format!(
                    "the cells of `{id}` are of another size or shape, so they do not line up"
                ));
            }
            Some(_) => {}
        }
    }
    let palette = Palette::new(layer, world.project());
    let unnumbered = terrains_in(layer)
        .find_map(|tile| Some((tile, palette.terrain(tile).filter(|it| it.value == 0)?)));
    faults.extend(unnumbered.map(|(tile, terrain)| {
        let value = tile.terrain().unwrap_or(0);
        format!("the terrain `{}` is known only by its place in its tileset: give it the line `value: {value},`", terrain.name)
    }));
    faults
}

fn terrains_in(layer: &TileLayer) -> impl Iterator<Item = Tile> {
    layer
        .cells
        .chunks()
        .flat_map(|(_, chunk)| chunk.distinct())
        .copied()
        .filter(|it| it.terrain().is_some())
}

impl Atlas {
    /// What is wrong with its terrains, its rules and its components, each as a clause.
    pub fn faults(&self, project: &Project) -> Vec<String> {
        let tileset = self.tileset();
        let mut faults = self.component_faults().to_vec();
        let mut values = BTreeSet::new();
        for (value, terrain) in tileset.values().filter(|(value, _)| !values.insert(*value)) {
            faults.push(format!(
                "the terrain `{}` has the value {value} of an earlier one, and cells mean that one",
                terrain.name
            ));
        }
        let prefabs = tileset.rules().map(|rule| AssetId::new(AssetKind::Prefab, &rule.prefab));
        let assets: BTreeSet<_> = prefabs
            .chain(self.assets_of_components(project))
            .filter(|it| !it.name.is_empty())
            .collect();
        // They are read, so that an export takes them along.
        let missing = assets.into_iter().filter(|it| project.bytes(it.kind, &it.name).is_none());
        faults.extend(missing.map(|it| project.missing(it.kind, &it.name)));
        let has_sheet = project.texture_file(&tileset.texture).is_ok();
        let mut drawn = tileset.rules().flat_map(|rule| rule.all_tiles());
        let lost = drawn.find(|id| has_sheet && self.source(*id).is_none());
        faults.extend(
            lost.map(|id| format!("a rule draws the tile {id}, which the sheet does not have")),
        );
        faults
    }

    fn assets_of_components(&self, project: &Project) -> Vec<AssetId> {
        let mut assets = Vec::new();
        for (id, fields) in self.all_components() {
            for field in project
                .registry()
                .components()
                .filter(|it| it.id() == *id)
                .flat_map(|it| it.schema().fields.iter())
            {
                if let (Kind::Asset(kind), Some(Value::Text(name))) =
                    (field.kind.required(), fields.get(&field.name).and_then(Value::present))
                {
                    assets.push(AssetId::new(*kind, name));
                }
            }
        }
        assets
    }
}

/// One that is missing altogether is reported as any asset is.
fn tileset_faults(project: &Project, name: &str) -> Vec<Finding> {
    match project.tileset(name) {
        Ok(atlas) => {
            let textures: BTreeSet<_> = atlas.tileset().textures().collect();
            let faults = textures.into_iter().filter_map(|texture| project.texture_fault(texture));
            let faults = faults.chain(atlas.advice_on_columns()).chain(atlas.faults(project));
            let warn =
                |why| Finding::new(Severity::Warning, format!("in the tileset `{name}`, {why}"));
            faults.map(warn).collect()
        }
        Err(_) if project.bytes(AssetKind::Tileset, name).is_none() => Vec::new(),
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
        Some(_) if !tile.is_picture() => {
            tile.terrain().is_some() && palette.terrain(*tile).is_none()
        }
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
        Some(name) => match tile.terrain() {
            Some(value) => format!("the tileset `{name}` has no terrain with the value {value}"),
            None => format!("the tileset `{name}` has no tile {}", tile.id),
        },
        None => format!("`tilesets` has no entry {}", tile.tileset),
    };
    let cell = first + inner;
    Some((
        text::key(first),
        format!("column {}, row {} holds `{tile}`, but {lack}", cell.column, cell.row),
    ))
}
