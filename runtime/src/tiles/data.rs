//! The components of tiles and terrains, and how a game finds them.

use std::any::TypeId;
use std::sync::Arc;

use glam::Vec2;
use hecs::EntityRef;

use super::solids::{cover, tiles_that};
use super::{Cell, Palette, Tile, TileGrid, TileLayer};
use crate::Rect;
use crate::schema::{Component, ComponentId, Fields, Registry};
use crate::spatial::SpatialIndex;
use crate::world::{Derived, Entity, World};

/// Cells of one layer that have the same `T`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileArea<T> {
    /// The entity of their tile layer.
    pub layer: Entity,
    /// Its corners in world space. For a tile with shapes, those of one of them.
    pub points: Vec<Vec2>,
    /// The smallest upright rectangle round them.
    pub bounds: Rect,
    /// What they have.
    pub component: T,
}

/// All the places where tiles or terrains have a `T`.
pub struct TileAreas<T> {
    all: Vec<TileArea<T>>,
    index: SpatialIndex<usize>,
}

impl<T> TileAreas<T> {
    /// Each of them, layer by layer.
    pub fn all(&self) -> &[TileArea<T>] {
        &self.all
    }

    /// Those whose bounds meet `area`, in the same order.
    pub fn near(&self, area: Rect) -> impl Iterator<Item = &TileArea<T>> {
        let found = (!self.all.is_empty()).then(|| self.index.near(area));
        let mut places: Vec<_> = found.into_iter().flatten().collect();
        places.sort_unstable();
        places.into_iter().map(|place| &self.all[place])
    }
}

/// The tiles of one layer that have components.
struct Carriers {
    entity: Entity,
    palette: Palette,
    /// With only those tiles, each in the cell that it lies on.
    layer: TileLayer,
}

impl Carriers {
    fn given(&self, tile: Tile, component: ComponentId) -> Option<&Fields> {
        self.palette
            .components(tile)
            .iter()
            .find(|(id, _)| *id == component)
            .map(|(_, given)| given)
    }
}

/// In scene order.
struct AllCarriers(Vec<Carriers>);

impl Derived for AllCarriers {
    fn build(world: &World) -> Self {
        let carriers = |entity: Entity| {
            let mut layer = TileLayer::clone(&*world.get::<TileLayer>(entity)?);
            let palette = Palette::new(&layer, world.project());
            palette.atlases().flat_map(|(_, atlas)| atlas.all_components()).next()?;
            let drawing = world.drawing(entity)?;
            let tiles = tiles_that(&layer, &drawing, |tile| !palette.components(*tile).is_empty());
            layer.cells = TileGrid::default();
            tiles.into_iter().for_each(|(cell, tile)| layer.cells.push(cell, tile));
            Some(Carriers { entity, palette, layer })
        };
        Self(world.in_order::<&TileLayer>().into_iter().filter_map(carriers).collect())
    }

    fn depends_on(entity: EntityRef<'_>, _: &Registry) -> bool {
        entity.has::<TileLayer>()
    }
}

impl<T: Component> Derived for TileAreas<T> {
    fn build(world: &World) -> Self {
        let mut areas = Self { all: Vec::new(), index: SpatialIndex::default() };
        let Some(component) = world.registry().catalog().id_of_type(TypeId::of::<T>()) else {
            return areas;
        };
        for carriers in &world.derived::<AllCarriers>().0 {
            let mut alike: Vec<(&Fields, Vec<(Cell, Tile)>)> = Vec::new();
            let tiles: Vec<_> = carriers.layer.cells.iter().collect();
            for stack in tiles.chunk_by(|below, above| below.0 == above.0) {
                let top =
                    stack.iter().rev().find_map(|it| Some((carriers.given(it.1, component)?, *it)));
                let Some((given, tile)) = top else { continue };
                match alike.iter_mut().find(|(known, _)| *known == given) {
                    Some((_, tiles)) => tiles.push(tile),
                    None => alike.push((given, vec![tile])),
                }
            }
            let at = world.placement(carriers.entity).unwrap_or_default();
            for (given, tiles) in alike {
                for mut points in cover(&carriers.layer, &carriers.palette, tiles, false)
                    .polygons(carriers.layer.lattice())
                {
                    points.iter_mut().for_each(|point| *point = at.apply(*point));
                    let bounds = Rect::around(points.iter().copied()).unwrap_or_default();
                    areas.index.insert(areas.all.len(), bounds);
                    let component = T::from_given(given);
                    areas.all.push(TileArea { layer: carriers.entity, points, bounds, component });
                }
            }
        }
        areas
    }

    fn depends_on(entity: EntityRef<'_>, _: &Registry) -> bool {
        entity.has::<TileLayer>()
    }
}

impl World {
    /// Where tiles and terrains have a `T`. Hidden layers count too.
    pub fn tile_areas<T: Component>(&self) -> Arc<TileAreas<T>> {
        self.derived()
    }

    /// The `T` of the cell at `point`: that of its top tile or terrain with one, on the last such layer.
    pub fn tile_component<T: Component>(&self, point: Vec2) -> Option<T> {
        let component = self.registry().catalog().id_of_type(TypeId::of::<T>())?;
        self.given_at(point, component).map(|given| T::from_given(&given))
    }

    /// The same for the component called `name`, which may be one that only a schema file describes.
    pub fn tile_fields(&self, point: Vec2, name: &str) -> Option<Fields> {
        let info = self.registry().find(name)?;
        self.given_at(point, info.id()).map(|given| info.complete(&given))
    }

    fn given_at(&self, point: Vec2, component: ComponentId) -> Option<Fields> {
        self.derived::<AllCarriers>().0.iter().rev().find_map(|carriers| {
            let local = self.placement(carriers.entity).unwrap_or_default().localize(point);
            let stack = carriers.layer.cells.get(carriers.layer.cell_at(local));
            stack.iter().rev().find_map(|tile| carriers.given(*tile, component)).cloned()
        })
    }

    /// The name of the terrain at `point`, on the last layer that has one there.
    pub fn terrain_at(&self, point: Vec2) -> Option<String> {
        self.in_order::<&TileLayer>().into_iter().rev().find_map(|entity| {
            let layer = self.get::<TileLayer>(entity)?;
            let cell = layer.cell_at(self.placement(entity).unwrap_or_default().localize(point));
            let terrain = self.drawing(entity)?.program().terrain_of(layer.cells.get(cell))?;
            Some(Palette::new(&layer, self.project()).terrain(terrain)?.name.clone())
        })
    }
}
