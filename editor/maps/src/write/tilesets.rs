//! Tileset files: those of the source, and one for each layer that has values or rules.

use indexmap::IndexMap;
use levelsmith_runtime::Problems;
use levelsmith_runtime::basics::Transform;
use levelsmith_runtime::gameplay::side_view::{Climbable, Ledge};
use levelsmith_runtime::gameplay::{Hazard, Surface};
use levelsmith_runtime::glam::Vec2;
use levelsmith_runtime::schema::{AssetKind, Fields, Record, Value};
use levelsmith_runtime::tiles::{Frame, Outline, Role, TileComponents, TileInfo, Tileset};

use super::ProjectWriter;
use super::actors::Cast;
use super::schema::{TILE_CLASS, class_or};
use super::shapes::solid_outlines;
use crate::mapping::{TileRole, ground_names, value_name};
use crate::names::{Unique, slug};
use crate::reading::element::file_error;
use crate::ruled::with_rules;
use crate::source::{self, Grid, HELD_FRAME, Layer, to_world};

/// The name of a layer, and the tileset that its rules draw from.
pub type LayerKey = (String, Option<u32>);

pub fn key_of(layer: &Layer, grid: &Grid) -> LayerKey {
    (layer.name.clone(), grid.ruling.as_ref().map(|ruling| ruling.tileset))
}

impl ProjectWriter<'_> {
    pub fn write_tilesets(&mut self) -> Result<(), Problems> {
        let source = self.source;
        let mut names = Unique::beside(AssetKind::Tileset);
        for tileset in &source.tilesets {
            let name = names.claim(&slug(&tileset.name, "tiles"));
            self.add(AssetKind::Tileset, &name, self.art(tileset).to_ron().into_bytes());
            self.tilesets.push(name);
        }
        let mut tilesets = IndexMap::<_, Tileset>::new();
        let grids = source.layers().filter_map(|layer| Some((layer, layer.grid()?)));
        for (layer, grid) in grids.filter(|(_, it)| !it.legend.is_empty() || it.ruling.is_some()) {
            let new = self.of_layer(layer, grid)?;
            // A level may have values that no other has.
            let known = tilesets.entry(key_of(layer, grid)).or_insert_with(|| new.clone());
            let added: Vec<_> = new
                .terrains
                .into_iter()
                .filter(|it| known.values().all(|old| old.0 != it.value))
                .collect();
            known.terrains.extend(added);
        }
        for (key, tileset) in tilesets {
            let wish = if key.1.is_some() { key.0.clone() } else { format!("{} values", key.0) };
            let name = names.claim(&slug(&wish, "values"));
            self.add(AssetKind::Tileset, &name, tileset.to_ron().into_bytes());
            self.layer_tilesets.insert(key, name);
        }
        Ok(())
    }

    fn of_layer(&self, layer: &Layer, grid: &Grid) -> Result<Tileset, Problems> {
        const HIGHEST: u32 = 16_000_000;
        if let Some(entry) = grid.legend.iter().find(|it| it.value > HIGHEST) {
            let message = format!(
                "the layer `{}` has the value {}, and the limit is {HIGHEST}",
                layer.name, entry.value
            );
            return Err(file_error(self.file, message));
        }
        let mut plain = Tileset::default();
        plain.tile_size = grid.cell_size.as_vec2().min(Vec2::splat(8192.0));
        let art =
            grid.ruling.as_ref().map(|it| self.art(&self.source.tilesets[it.tileset as usize]));
        let mut tileset = with_rules(art.unwrap_or(plain), grid);
        for (terrain, entry) in tileset.terrains.iter_mut().zip(&grid.legend) {
            let name = value_name(layer, entry);
            terrain.solid = self.mapping.solid_values.contains(&name);
            self.add_role(&mut terrain.components, &name);
        }
        tileset.terrains.retain(|terrain| terrain.value > 0);
        let wall = tileset.terrains.iter_mut().find(|it| it.solid && it.components.is_empty());
        wall.into_iter().for_each(|terrain| terrain.role = Role::Wall);
        Ok(tileset)
    }

    fn add_role(&self, components: &mut TileComponents, name: &str) {
        const GRIP_OF_ICE: f32 = 0.05;
        let none = Fields::default();
        match (self.mapping.tile_role(name), self.cast) {
            (TileRole::Ladder, Some(Cast::SideView)) => {
                components.set(Climbable::NAME, Some(&none))
            }
            (TileRole::Ledge, Some(Cast::SideView)) => components.set(Ledge::NAME, Some(&none)),
            (TileRole::Hazard, Some(_)) => components.set(Hazard::NAME, Some(&none)),
            (TileRole::Ice, Some(_)) => {
                components.set(
                    Surface::NAME,
                    Some(&Fields::from_iter([("grip", Value::Float(GRIP_OF_ICE))])),
                );
            }
            _ => {}
        }
    }

    fn art(&self, source: &source::Tileset) -> Tileset {
        let mut tileset = Tileset::default();
        // No image is larger, so a larger tile has no picture either way.
        tileset.tile_size = source.tile_size.as_vec2().min(Vec2::splat(8192.0));
        tileset.offset = to_world(source.offset_on(self.cell_size(), source.tile_size.as_vec2()));
        tileset.fit_cell = source.fits_cells;
        if let Some(sheet) = source.sheet {
            tileset.texture = self.source.images[sheet.image].name.as_str().into();
            tileset.margin = sheet.margin;
            tileset.spacing = sheet.spacing;
            tileset.columns = sheet.counts.x;
        }
        let tiles = source.tiles.iter().map(|(id, info)| self.tile_info(*id, info));
        tileset.tiles = tiles.filter(|tile| *tile != TileInfo::new(tile.id)).collect();
        tileset.transitions.clone_from(&source.transitions);
        tileset
    }

    fn tile_info(&self, id: u32, info: &source::TileInfo) -> TileInfo {
        let images = &self.source.images;
        let mut tile = TileInfo::new(id);
        if let Some(picture) = info.picture {
            tile.texture = images[picture.image].name.as_str().into();
            tile.region = images.part(picture);
        }
        let frame = |frame: &source::Frame| Frame {
            tile: frame.index,
            duration: match frame.milliseconds {
                0 => HELD_FRAME,
                milliseconds => (milliseconds as f32 / 1000.0).min(HELD_FRAME),
            },
        };
        tile.frames = info.frames.iter().map(frame).collect();
        tile.shapes = self
            .mapping
            .walls(info)
            .flat_map(solid_outlines)
            .map(|points| Outline { points })
            .collect();
        tile.solid = self.mapping.marks_solid(&info.class, &info.fields);
        tile.weight = info.probability.map_or(1.0, |weight| weight.clamp(0.0, 1e6));
        let class = class_or(&info.class, TILE_CLASS);
        let own = self.schema.component(class, &info.fields, Transform::default());
        if let Some((name, fields)) =
            own.filter(|_| !info.class.is_empty() || !info.fields.is_empty())
        {
            tile.components.set(&name, Some(&fields));
        }
        ground_names(info).for_each(|name| self.add_role(&mut tile.components, name));
        tile
    }
}
