//! Tilesets together with their textures.

use std::sync::Arc;

use foldhash::HashMap;
use glam::{UVec2, Vec2};
use levelsmith_format::geometry::Rect;
use levelsmith_format::grid::Tile;
use levelsmith_format::schema::ComponentId;
use levelsmith_format::tiles::{Frame, Role, Sheet, Terrain, TileInfo, Tileset};
use levelsmith_format::value::{Fields, TextureName};

use super::{Project, TICKS_PER_SECOND};
use crate::media::{Texture, TextureFile};

/// A tileset that is ready to draw.
#[derive(Debug)]
pub struct Atlas {
    tileset: Tileset,
    /// With one for the value of each terrain.
    infos: HashMap<u32, TileInfo>,
    components: HashMap<u32, Vec<(ComponentId, Fields)>>,
    /// The places of the terrains, by their values.
    terrains: HashMap<u32, usize>,
    /// Why components cannot be read.
    faults: Vec<String>,
    textures: HashMap<TextureName, Arc<TextureFile>>,
    sheet: Option<Arc<TextureFile>>,
    /// The columns and rows that fit in the sheet.
    fit: UVec2,
    lacks_columns: bool,
}

impl Atlas {
    /// `tileset` with the textures of `project`.
    pub fn new(tileset: Tileset, project: &Project) -> Self {
        // The level checks report a texture that cannot be read.
        let load = |name: &TextureName| Some((name.clone(), project.texture_file(name).ok()?));
        let textures: HashMap<_, _> = tileset.textures().filter_map(load).collect();
        let sheet = textures.get(&tileset.texture).cloned();
        let margin = tileset.margin as f32;
        let spacing = tileset.spacing as f32;
        let room = sheet.as_ref().map_or(Vec2::ZERO, |sheet| sheet.size() - margin + spacing);
        let fit = (room / (tileset.tile_size.max(Vec2::ONE) + spacing)).as_uvec2();
        let mut infos: HashMap<_, _> =
            tileset.tiles.iter().map(|info| (info.id, info.clone())).collect();
        for id in tileset.walls() {
            infos.entry(id).or_insert_with(|| TileInfo::wall(id));
        }
        let mut terrains = HashMap::default();
        for (place, (value, terrain)) in tileset.values().enumerate() {
            let mut info = TileInfo::new(Tile::of_terrain(0, value).id);
            info.solid =
                terrain.solid || terrain.role == Role::Wall && terrain.tiles().next().is_none();
            info.components = terrain.components.clone();
            infos.entry(info.id).or_insert(info);
            terrains.entry(value).or_insert(place);
        }
        let lacks_columns = tileset.columns == 0 && fit.x > 0;
        let (components, faults) = Default::default();
        let mut atlas = Self {
            tileset,
            infos,
            components,
            terrains,
            faults,
            textures,
            sheet,
            fit,
            lacks_columns,
        };
        atlas.read_components(project);
        atlas
    }

    fn read_components(&mut self, project: &Project) {
        for info in self.infos.values() {
            for read in info.components.read(project.catalog()) {
                match (read, Tile::new(0, info.id).terrain().and_then(|it| self.terrain(it))) {
                    (Ok(component), _) => {
                        self.components.entry(info.id).or_default().push(component)
                    }
                    (Err(cause), Some(terrain)) => {
                        self.faults.push(format!("the terrain `{}`: {cause}", terrain.name))
                    }
                    (Err(cause), None) => self.faults.push(format!("tile {}: {cause}", info.id)),
                }
            }
        }
        self.faults.sort();
        // A cell that holds a terrain's tile is of that terrain.
        for (value, terrain) in self.tileset.values() {
            let shared = self.components.get(&Tile::of_terrain(0, value).id).cloned();
            for (id, shared) in terrain.tiles().flat_map(|id| Some((id, shared.as_ref()?))) {
                let own = self.components.entry(id).or_default();
                let lacking = shared.iter().filter(|(id, _)| own.iter().all(|it| it.0 != *id));
                own.extend(Vec::from_iter(lacking.cloned()));
            }
        }
    }

    /// The components of the tile or the terrain's value `id`, each with the fields that it gives.
    pub fn components(&self, id: u32) -> &[(ComponentId, Fields)] {
        self.components.get(&id).map_or(&[], Vec::as_slice)
    }

    /// Those of all its tiles and terrains.
    pub fn all_components(&self) -> impl Iterator<Item = &(ComponentId, Fields)> {
        self.components.values().flatten()
    }

    pub(crate) fn component_faults(&self) -> &[String] {
        &self.faults
    }

    /// The terrain that has `value`.
    pub fn terrain(&self, value: u32) -> Option<&Terrain> {
        self.tileset.terrains.get(*self.terrains.get(&value)?)
    }

    /// What its rules need of it.
    pub fn sheet(&self) -> Sheet<'_> {
        Sheet { tileset: &self.tileset, columns: self.layout()[0] }
    }

    /// This atlas as if its file gave `columns`.
    pub(crate) fn numbered_by(mut self, columns: u32) -> Self {
        if columns != self.layout()[0] {
            self.tileset.columns = columns;
        }
        self
    }

    /// What its file says.
    pub fn tileset(&self) -> &Tileset {
        &self.tileset
    }

    /// Whether its file leaves the numbers of its tiles to the width of its sheet.
    pub fn lacks_columns(&self) -> bool {
        self.lacks_columns
    }

    /// What to do about it, if it [lacks `columns`](Self::lacks_columns).
    pub fn advice_on_columns(&self) -> Option<String> {
        let [columns, _] = self.layout();
        self.lacks_columns.then(|| {
            format!("`columns` is missing, so a wider sheet would give its tiles other pictures: add the line `columns: {columns},`")
        })
    }

    /// The columns and rows of the tiles that are numbered row by row from 0.
    pub fn layout(&self) -> [u32; 2] {
        [if self.tileset.columns > 0 { self.tileset.columns } else { self.fit.x }, self.fit.y]
    }

    /// The columns and rows of the whole sheet, which may have been widened.
    pub fn sheet_size(&self) -> [u32; 2] {
        [self.layout()[0].max(self.fit.x), self.fit.y]
    }

    /// The number of the tile at a place in the sheet.
    pub fn id_at(&self, column: u32, row: u32) -> u32 {
        Tileset::id_at(self.layout()[0], column, row)
    }

    /// The column and row of the tile `id`, if the sheet has it.
    pub fn place_of(&self, id: u32) -> Option<UVec2> {
        let place = Tileset::place_of(self.layout()[0], id)?;
        place.cmplt(self.sheet_size().into()).all().then_some(place)
    }

    /// What is special about the tile `id`, if anything.
    pub fn info(&self, id: u32) -> Option<&TileInfo> {
        self.infos.get(&id)
    }

    /// The texture of the tile `id` and the part of it, unless either is missing.
    pub fn picture(&self, id: u32) -> Option<(&Texture, Rect)> {
        let (file, source) = self.source(id)?;
        // One that fails has logged why, and its tiles show as placeholders.
        Some((file.texture().ok()?, source))
    }

    /// The same, without decoding anything.
    pub(crate) fn source(&self, id: u32) -> Option<(&TextureFile, Rect)> {
        let info = self.info(id);
        let own = info.map(|info| &info.texture).filter(|name| !name.is_empty());
        let file = own.map_or(self.sheet.as_ref(), |name| self.textures.get(name))?;
        let source = match info.and_then(|info| info.region) {
            Some(region) => region.rect(),
            None if own.is_some() => Rect { min: Vec2::ZERO, max: file.size() },
            None => {
                let Tileset { tile_size, margin, spacing, .. } = self.tileset;
                let min =
                    self.place_of(id)?.as_vec2() * (tile_size + spacing as f32) + margin as f32;
                // The sheet may have been cut narrower than its `columns`.
                (min.x < file.size().x).then_some(Rect { min, max: min + tile_size })?
            }
        };
        Some((file, source))
    }

    /// The tile that `id` shows once `tick` has run.
    pub fn frame(&self, id: u32, tick: u64) -> u32 {
        let frames = self.info(id).map_or(&[][..], |info| &info.frames);
        let millis = |frame: &Frame| (frame.duration * 1000.0).round() as u64;
        let now = tick.saturating_mul(1000) / TICKS_PER_SECOND as u64;
        let mut left = now % frames.iter().map(millis).sum::<u64>().max(1);
        let is_showing =
            |frame: &&Frame| left.checked_sub(millis(frame)).map(|l| left = l).is_none();
        frames.iter().find(is_showing).or(frames.first()).map_or(id, |frame| frame.tile)
    }
}
