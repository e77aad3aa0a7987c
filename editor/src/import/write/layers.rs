//! The entities of layers: their tiles, their values and their images.

use indexmap::IndexSet;
use levelsmith_runtime::gameplay::{Fill, Sprite, Transform};
use levelsmith_runtime::glam::{BVec2, IVec2};
use levelsmith_runtime::render;
use levelsmith_runtime::schema::EntityId;
use levelsmith_runtime::tiles::{Cell, RenderOrder, Solidity, Tile, TileLayer};
use levelsmith_runtime::{Rect, Vec2};

use super::entity::Entity;
use super::scene::SceneWriter;
use super::schema::{LAYER_CLASS, class_or};
use crate::import::model::{Backdrop, Content, Grid, Layer, PlacedTile, to_world};
use crate::import::names::slug;
use crate::import::passes::Passes;

impl SceneWriter<'_> {
    pub fn add_layer(&mut self, layer: &Layer, order: i32) {
        let name = [&layer.groups[..], std::slice::from_ref(&layer.name)].concat().join(" ");
        let id = self.claim(&slug(&name, "layer"));
        let mut settings = render::Layer::default();
        (settings.order, settings.visible, settings.locked) =
            (order, layer.style.visible, layer.style.locked);
        (settings.opacity, settings.parallax) = (layer.style.opacity, layer.style.parallax);
        if settings.parallax != Vec2::ONE {
            settings.parallax_origin = to_world(self.map.parallax_origin);
        }
        let mut entity = Entity::default();
        entity.add(&settings);
        self.project.add_custom_fields(
            &mut entity,
            class_or(&layer.class, LAYER_CLASS),
            &layer.fields,
            Transform::default(),
        );
        match &layer.content {
            Content::Grid(grid) => self.add_grid(&id, entity, layer, grid, settings),
            Content::Image(backdrop) => {
                self.backdrop(&mut entity, layer, backdrop);
                self.add(&id, entity);
            }
            Content::Objects(objects) => {
                self.add(&id, entity);
                objects.iter().for_each(|object| self.add_object(object, layer, &id));
            }
        }
    }

    fn add_grid(
        &mut self,
        id: &EntityId,
        mut entity: Entity,
        layer: &Layer,
        grid: &Grid,
        mut settings: render::Layer,
    ) {
        // Tiled draws a layer that lies midway between two pixels on the later one.
        let offset =
            layer.style.offset.map(|it| if it - it.floor() == 0.5 { it.ceil() } else { it });
        let placement = Transform::at(to_world(offset));
        let place = |entity: &mut Entity| {
            if placement != Transform::default() {
                entity.add(&placement);
            }
        };
        place(&mut entity);
        let mut values = self.values(layer, grid);
        // Values stand in for the art in a level that has none yet.
        settings.visible &=
            self.map.layers.iter().filter_map(Layer::grid).all(|grid| grid.tiles.is_empty());
        let mut passes = self.passes(layer, grid).into_iter();
        match values.take_if(|_| grid.tiles.is_empty()) {
            Some(values) => {
                entity.add(&settings);
                entity.add(&values);
                return self.add(id, entity);
            }
            None => entity.add(&passes.next().unwrap_or_default()),
        }
        self.add(id, entity);
        for tiles in passes {
            let mut part = Entity::default();
            place(&mut part);
            part.add(&render::OnLayer { layer: id.clone() });
            part.add(&tiles);
            let id = self.claim(id);
            self.add(&id, part);
        }
        if let Some(values) = values {
            let mut part = Entity::default();
            part.add(&settings);
            place(&mut part);
            part.add(&values);
            let id = self.claim(&format!("{id}-values"));
            self.add(&id, part);
        }
    }

    fn values(&self, layer: &Layer, grid: &Grid) -> Option<TileLayer> {
        let mut values = TileLayer::of(
            self.project.value_tilesets.get(&layer.name).filter(|_| !grid.legend.is_empty())?,
        );
        (values.cell_size, values.holds_values) = (grid.cell_size.as_vec2(), true);
        for (cell, value) in &grid.values {
            values.cells.push(Cell::new(cell.x, cell.y), Tile::new(0, *value));
        }
        Some(values)
    }

    /// The layer's tiles: in one part, unless tiles that overlap need more to keep their order.
    fn passes(&self, layer: &Layer, grid: &Grid) -> Vec<TileLayer> {
        const MOST_PARTS: usize = 8;
        let mut used: IndexSet<_> = grid.tiles.iter().map(|placed| placed.tile.tileset).collect();
        if used.is_empty() && !self.project.tilesets.is_empty() {
            used.insert(0);
        }
        used.sort();
        let mut empty = TileLayer::default();
        empty.tilesets = used
            .iter()
            .map(|index| self.project.tilesets[*index as usize].as_str().into())
            .collect();
        (empty.cell_size, empty.tint) = (grid.cell_size.as_vec2(), layer.style.tint);
        empty.render_order = render_order(grid.reversed);
        empty.solid = match grid.legend.is_empty()
            && self.project.mapping.solid_layers.contains(&layer.name)
        {
            true => Solidity::All,
            false if layer.style.parallax == Vec2::ONE => Solidity::ByTile,
            false => Solidity::Never,
        };
        let (mut parts, mut passes) = (vec![empty.clone()], Passes::new(true));
        for placed in &grid.tiles {
            let rank = [placed.cell.y, placed.cell.x];
            let pass = if grid.drawn_as_listed {
                passes.place((), rank, self.covered(grid, placed))
            } else {
                0
            };
            let pass = pass.min(MOST_PARTS - 1);
            parts.resize_with(parts.len().max(pass + 1), || empty.clone());
            let tileset = used.get_index_of(&placed.tile.tileset).unwrap_or(0) as u16;
            parts[pass].cells.push(Cell::new(placed.cell.x, placed.cell.y), tile(tileset, placed));
        }
        parts
    }

    /// What a tile draws on, in cells.
    fn covered(&self, grid: &Grid, placed: &PlacedTile) -> Rect {
        let size = self.project.source.tilesets[placed.tile.tileset as usize].tile_size.as_vec2();
        let cell_size = grid.cell_size.as_vec2();
        let bottom_left = (placed.cell + IVec2::Y).as_vec2() + placed.nudge.as_vec2() / cell_size;
        Rect::between(bottom_left, bottom_left + to_world(size) / cell_size)
    }

    fn backdrop(&self, entity: &mut Entity, layer: &Layer, backdrop: &Backdrop) {
        let Backdrop { picture, size, repeats } = *backdrop;
        // A sprite has an end, so a repeating image reaches a level's length past each edge.
        let reach = self.map.size.max(Vec2::splat(1024.0));
        let first = ((-reach - layer.style.offset) / size).floor() * size;
        let count = (3.0 * reach / size).ceil() + 1.0;
        let corner = layer.style.offset + Vec2::select(repeats, first, Vec2::ZERO);
        let size = Vec2::select(repeats, count * size, size);
        let mut sprite: Sprite = self.project.sprite(picture, size);
        sprite.tint = layer.style.tint;
        sprite.fill = if repeats.any() { Fill::Repeat } else { Fill::Stretch };
        entity.add(&Transform::at(to_world(corner + size / 2.0)));
        entity.add(&sprite);
    }
}

fn tile(tileset: u16, placed: &PlacedTile) -> Tile {
    let mut tile = Tile::new(tileset, placed.tile.index);
    tile.flip = placed.flip;
    tile.offset =
        placed.nudge.to_array().map(|pixels| pixels.clamp(i16::MIN.into(), i16::MAX.into()) as i16);
    tile.opacity = (placed.opacity * 100.0).round() as u8;
    tile
}

fn render_order(reversed: BVec2) -> RenderOrder {
    match (reversed.x, reversed.y) {
        (false, false) => RenderOrder::RightDown,
        (false, true) => RenderOrder::RightUp,
        (true, false) => RenderOrder::LeftDown,
        (true, true) => RenderOrder::LeftUp,
    }
}
