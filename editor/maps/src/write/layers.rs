//! The entities of layers: their tiles, their values and their images.

use indexmap::IndexSet;
use levelsmith_runtime::basics::{Fill, Sprite, Transform};
use levelsmith_runtime::glam::{BVec2, IVec2};
use levelsmith_runtime::imported::{ImportedLayer, NamedValue};
use levelsmith_runtime::tiles::{Cell, RenderOrder, Solidity, Tile, TileLayer};
use levelsmith_runtime::{Rect, Vec2, render};

use super::entity::Entity;
use super::scene::SceneWriter;
use super::schema::{LAYER_CLASS, class_or};
use super::tilesets::key_of;
use crate::names::slug;
use crate::passes::{Passes, WIDEST};
use crate::ruled;
use crate::source::{Backdrop, Content, Grid, GridValue, Group, Layer, PlacedTile, to_world};

impl SceneWriter<'_> {
    /// Its offset, its tint and its parallax go to its layers.
    pub fn add_group(&mut self, group: &Group) {
        let id = self.claim(&slug(&group.name, "group"));
        let mut settings = render::LayerGroup::default();
        settings.visible = group.style.visible;
        settings.locked = group.style.locked;
        settings.opacity = group.style.opacity;
        let mut origin = ImportedLayer::default();
        origin.name.clone_from(&group.name);
        origin.class.clone_from(&group.class);
        origin.id.clone_from(&group.id);
        let mut entity = Entity::default();
        if self.has_groups() {
            entity.add(&settings);
        }
        self.join_group(&mut entity, group.parent);
        entity.add(&origin);
        let class = class_or(&group.class, LAYER_CLASS);
        self.project.add_custom_fields(&mut entity, class, &group.fields, Transform::default());
        self.add(&id, entity);
        self.group_ids.push(id);
    }

    /// A project's own components may have taken their names.
    fn has_groups(&self) -> bool {
        let registry = self.project.project.registry();
        registry.means::<render::LayerGroup>() && registry.means::<render::InGroup>()
    }

    fn join_group(&self, entity: &mut Entity, group: Option<usize>) {
        if let Some(group) =
            group.and_then(|it| self.group_ids.get(it)).filter(|_| self.has_groups())
        {
            entity.add(&render::InGroup { group: group.clone() });
        }
    }

    pub fn add_layer(&mut self, index: usize, order: i32) {
        let layer = &self.map.layers[index];
        let id = self.layer_ids[index].clone();
        let own = layer.parent.filter(|_| self.has_groups()).map_or(layer.style, |(_, own)| own);
        let mut settings = render::Layer::default();
        settings.order = order;
        settings.visible = own.visible;
        settings.locked = own.locked;
        settings.opacity = own.opacity;
        settings.parallax = layer.style.parallax;
        if settings.parallax != Vec2::ONE {
            settings.parallax_origin = to_world(self.map.parallax_origin);
        }
        let mut entity = Entity::default();
        entity.add(&settings);
        self.join_group(&mut entity, layer.parent.map(|(group, _)| group));
        entity.add(&origin(layer));
        self.project.add_custom_fields(
            &mut entity,
            class_or(&layer.class, LAYER_CLASS),
            &layer.fields,
            Transform::default(),
        );
        match &layer.content {
            Content::Grid(grid) => self.add_grid(index, entity, grid, settings),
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
        index: usize,
        mut entity: Entity,
        grid: &Grid,
        mut settings: render::Layer,
    ) {
        let layer = &self.map.layers[index];
        let id = &self.layer_ids[index].clone();
        // Tiled draws a layer that lies midway between two pixels on the later one.
        let offset =
            layer.style.offset.map(|it| if it - it.floor() == 0.5 { it.ceil() } else { it });
        let placement = Transform::at(to_world(offset + grid.origin));
        let place = |entity: &mut Entity| {
            if placement != Transform::default() {
                entity.add(&placement);
            }
        };
        place(&mut entity);
        let mut values = self.values(index, grid);
        if let Some(ruled) = values.take_if(|_| grid.ruling.is_some()) {
            entity.add(&ruled);
            return self.add(id, entity);
        }
        settings.visible &= grid.shows_values;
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

    /// The layer's values, with its rules if it has any.
    fn values(&mut self, index: usize, grid: &Grid) -> Option<TileLayer> {
        let layer = &self.map.layers[index];
        let is_plain = grid.legend.is_empty() && grid.ruling.is_none();
        let tileset =
            self.project.layer_tilesets.get(&key_of(layer, grid)).filter(|_| !is_plain)?;
        let mut values = ruled::values(grid);
        values.tilesets = vec![tileset.as_str().into()];
        values.area = ruled::area(self.map, index);
        values.holds_values = grid.ruling.is_none();
        if let Some(ruling) = &grid.ruling {
            values.cells = ruling.cells.clone();
            values.solid = self.solidity(layer, grid);
            values.reads = ruling.reads.iter().map(|it| self.layer_ids[*it].clone()).collect();
            values.hidden_by = ruling
                .hidden_by
                .filter(|it| self.map.layers[*it].grid().is_some())
                .map(|it| self.layer_ids[it].clone());
        }
        Some(values)
    }

    fn solidity(&mut self, layer: &Layer, grid: &Grid) -> Solidity {
        let solidity = match grid.legend.is_empty()
            && self.project.mapping.solid_layers.contains(&layer.name)
        {
            true => Solidity::All,
            false
                if layer.style.parallax == Vec2::ONE
                    || !grid.legend.is_empty() && grid.ruling.is_some() =>
            {
                Solidity::ByTile
            }
            false => Solidity::Never,
        };
        if solidity == Solidity::Never && grid.tiles.iter().any(|it| self.is_solid(it)) {
            self.note_passable(layer);
        }
        solidity
    }

    /// The layer's tiles: in one part, unless tiles that overlap need more to keep their order.
    fn passes(&mut self, layer: &Layer, grid: &Grid) -> Vec<TileLayer> {
        const MOST_PARTS: usize = 256;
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
        empty.grid = grid.shape;
        empty.solid = self.solidity(layer, grid);
        let mut parts = vec![empty.clone()];
        let mut passes = Passes::new(true);
        let mut is_in_order = true;
        for placed in &grid.tiles {
            let rank = [placed.cell.y, placed.cell.x];
            let pass = if grid.drawn_as_listed {
                let covered = self.covered(grid, placed);
                is_in_order &= covered.size().max_element() <= WIDEST as f32;
                passes.place((), rank, covered)
            } else {
                0
            };
            is_in_order &= pass < MOST_PARTS;
            let pass = pass.min(MOST_PARTS - 1);
            parts.resize_with(parts.len().max(pass + 1), || empty.clone());
            let tileset = used.get_index_of(&placed.tile.tileset).unwrap_or(0) as u16;
            let tile = self.tile(tileset, grid, placed);
            parts[pass].cells.push(Cell::new(placed.cell.x, placed.cell.y), tile);
        }
        if !is_in_order {
            let message = "tiles of these layers are so large or lie so deep on each other that they may overlap in another order";
            self.list(message, &layer.name);
        }
        parts
    }

    fn is_solid(&self, placed: &PlacedTile) -> bool {
        let mapping = self.project.mapping;
        let tileset = &self.project.source.tilesets[placed.tile.tileset as usize];
        tileset.tiles.get(&placed.tile.index).is_some_and(|info| {
            mapping.walls(info).next().is_some() || mapping.marks_solid(&info.class, &info.fields)
        })
    }

    pub fn note_passable(&mut self, layer: &Layer) {
        self.list(
            "these layers have parallax, so what is solid on them stops nothing",
            &layer.name,
        );
    }

    fn tile(&self, tileset: u16, grid: &Grid, placed: &PlacedTile) -> Tile {
        let source = &self.project.source.tilesets[placed.tile.tileset as usize];
        let mut nudge = placed.nudge.as_vec2();
        if source.fits_cells {
            // The tileset's offset is for one size of tile and of cell. Other sizes need the rest.
            let usual = source.tile_size.as_vec2();
            let size = source.picture(placed.tile.index).map_or(usual, |picture| picture.size());
            nudge += source.offset_on(grid.cell_size, size)
                - source.offset_on(self.project.cell_size(), usual);
        }
        let mut tile = Tile::new(tileset, placed.tile.index);
        tile.flip = placed.flip;
        tile.turn = placed.turn;
        tile.offset = to_world(nudge).round().to_array().map(|pixels| pixels as i16);
        tile.opacity = (placed.opacity * 100.0).round() as u8;
        tile
    }

    /// What a tile draws on, in cells.
    fn covered(&self, grid: &Grid, placed: &PlacedTile) -> Rect {
        let tileset = &self.project.source.tilesets[placed.tile.tileset as usize];
        let size = if tileset.fits_cells { grid.cell_size } else { tileset.tile_size }.as_vec2();
        let cell_size = grid.cell_size.as_vec2();
        let bottom_left = (placed.cell + IVec2::Y).as_vec2() + placed.nudge.as_vec2() / cell_size;
        Rect::between(bottom_left, bottom_left + to_world(size) / cell_size)
    }

    fn backdrop(&self, entity: &mut Entity, layer: &Layer, backdrop: &Backdrop) {
        let Backdrop { picture, size, repeats, is_tiled } = *backdrop;
        // A sprite has an end, so a repeating image reaches a level's length past each edge.
        let reach = self.map.size.max(Vec2::splat(1024.0));
        let first = ((-reach - layer.style.offset) / size).floor() * size;
        let count = (3.0 * reach / size).ceil() + 1.0;
        let corner = layer.style.offset + Vec2::select(repeats, first, Vec2::ZERO);
        let size = Vec2::select(repeats, count * size, size);
        let mut sprite: Sprite = self.project.sprite(picture, size);
        sprite.tint = layer.style.tint;
        sprite.fill = if is_tiled { Fill::Repeat } else { Fill::Stretch };
        entity.add(&Transform::at(to_world(corner + size / 2.0)));
        entity.add(&sprite);
    }
}

fn origin(layer: &Layer) -> ImportedLayer {
    let named = |entry: &GridValue| {
        let mut named = NamedValue::default();
        named.value = entry.value;
        named.name.clone_from(&entry.name);
        named.group.clone_from(&entry.group);
        named
    };
    let mut origin = ImportedLayer::default();
    origin.name.clone_from(&layer.name);
    origin.class.clone_from(&layer.class);
    origin.id.clone_from(&layer.id);
    origin.groups.clone_from(&layer.groups);
    origin.values = layer.grid().iter().flat_map(|grid| &grid.legend).map(named).collect();
    origin
}

fn render_order(reversed: BVec2) -> RenderOrder {
    match (reversed.x, reversed.y) {
        (false, false) => RenderOrder::RightDown,
        (false, true) => RenderOrder::RightUp,
        (true, false) => RenderOrder::LeftDown,
        (true, true) => RenderOrder::LeftUp,
    }
}
