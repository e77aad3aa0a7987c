//! What a tab's tile tools work on, and with.

use levelsmith_runtime::gameplay::Transform;
use levelsmith_runtime::render::Layer;
use levelsmith_runtime::scene::{Edit, FieldPath};
use levelsmith_runtime::schema::{EntityId, Record, TilesetName};
use levelsmith_runtime::sim::Entity;
use levelsmith_runtime::tiles::{Cell, TileLayer};
use levelsmith_runtime::{Rect, Vec2};

use super::Tab;
use crate::document::{Transaction, layers, placing};
use crate::painting::{Area, BUILT_IN_TILESET, Canvas, Ink, Stamp};

#[derive(Default)]
pub struct Tiling {
    /// The layer that gets new entities and tiles; with none, the base layer.
    pub active_layer: Option<EntityId>,
    /// The tileset in the palette, once one was chosen.
    pub tileset: Option<TilesetName>,
    /// What was chosen to paint with.
    pub ink: Option<Ink>,
    /// The cells of the palette that the ink came from.
    pub swatch: Option<Area>,
    pub is_random: bool,
    pub stacks: bool,
    /// How many cells wider than one the brush and the eraser are.
    pub brush_growth: i32,
    /// The selected cells, while the tool that selects them is in hand.
    pub area: Option<Area>,
}

impl Tiling {
    pub fn show_tileset(&mut self, name: TilesetName) {
        (self.tileset, self.ink, self.swatch) = (Some(name), None, None);
    }

    pub fn take_up(&mut self, ink: Ink, swatch: Option<Area>) {
        (self.ink, self.swatch) = (Some(ink), swatch);
    }
}

/// The tile layer that tools paint on. If the scene has none, the first edit makes it.
#[derive(Clone)]
pub struct Target {
    pub id: EntityId,
    pub placement: Transform,
    pub canvas: Canvas,
}

impl Tab {
    /// The active layer; for the base layer, the first tile layer that can be painted on.
    pub fn painted_layer(&self) -> Option<Entity> {
        let world = self.world();
        let is_layer =
            |entity: &Entity| world.has::<Layer>(*entity) || world.has::<TileLayer>(*entity);
        let active =
            self.tiling.active_layer.as_ref().and_then(|id| world.entity(id)).filter(is_layer);
        let with_tiles = world.in_order::<&TileLayer>();
        let first = with_tiles.iter().copied().find(|entity| layers::is_workable(world, *entity));
        active.or(first).or(with_tiles.first().copied())
    }

    /// The tileset in the palette.
    pub fn tileset(&self) -> TilesetName {
        let of_layer =
            || self.world().get::<TileLayer>(self.painted_layer()?)?.tilesets.first().cloned();
        self.tiling.tileset.clone().or_else(of_layer).unwrap_or_else(|| BUILT_IN_TILESET.into())
    }

    /// What was chosen to paint with; until then, the tileset's first terrain or tile.
    pub fn ink(&self) -> Ink {
        let first = || {
            let tileset = self.tileset();
            match self.level().project.tileset(&tileset) {
                Ok(atlas) if !atlas.tileset().terrains.is_empty() => {
                    Ink::Terrain { tileset, index: 0 }
                }
                _ => Ink::Stamp(Stamp::of(&tileset, 1, [Some(0)])),
            }
        };
        match self.tiling.ink.clone().unwrap_or_else(first) {
            Ink::Stamp(stamp) if self.tiling.is_random => Ink::Random(stamp),
            ink => ink,
        }
    }

    /// A layer with no tiles, whose cells fit the tileset in the palette.
    pub fn blank_tile_layer(&self) -> TileLayer {
        let mut layer = TileLayer::default();
        if let Ok(atlas) = self.level().project.tileset(&self.tileset()) {
            layer.cell_size = atlas.tileset().tile_size;
        }
        layer
    }

    /// The error says why nothing can be painted.
    pub fn target(&self) -> Result<Target, String> {
        match self.painted_layer() {
            Some(entity) if self.world().layer(entity).locked => {
                Err(format!("The layer {} is locked", self.world().id(entity)))
            }
            Some(entity) if !self.world().layer(entity).visible => {
                Err(format!("The layer {} is hidden", self.world().id(entity)))
            }
            entity => Ok(self.target_on(entity)),
        }
    }

    pub fn target_on(&self, entity: Option<Entity>) -> Target {
        let world = self.world();
        let tiles = entity
            .and_then(|entity| world.get::<TileLayer>(entity))
            .map(|layer| TileLayer::clone(&layer));
        let mut canvas =
            Canvas::new(tiles.unwrap_or_else(|| self.blank_tile_layer()), &self.level().project);
        canvas.stacks = self.tiling.stacks;
        Target {
            id: entity.map_or_else(
                || placing::fresh_id(self.level(), "tiles"),
                |entity| world.id(entity),
            ),
            placement: entity.and_then(|entity| world.placement(entity)).unwrap_or_default(),
            canvas,
        }
    }
}

impl Target {
    pub fn cell_at(&self, point: Vec2) -> Cell {
        self.canvas.layer.cell_at(self.placement.localize(point))
    }

    /// The cells that `rect` of the world touches.
    pub fn area_of(&self, rect: Rect) -> Area {
        let [first, rest @ ..] = rect.corners().map(|corner| Area::of(self.cell_at(corner)));
        rest.into_iter().fold(first, Area::union)
    }

    /// In the world.
    pub fn corners(&self, area: Area) -> [Vec2; 4] {
        self.canvas.rect(area).corners().map(|corner| self.placement.apply(corner))
    }

    /// Gives the layer in `tab` what the canvas has now.
    pub fn transaction(&self, label: &str, tab: &Tab) -> Transaction {
        let (world, id, layer) = (tab.world(), self.id.clone(), &self.canvas.layer);
        let edits = match world.entity(&id).map(|entity| world.get::<TileLayer>(entity)) {
            Some(Some(before)) => self.canvas.edits(&id, &before),
            _ if layer.cells.is_empty() => Vec::new(),
            Some(None) => {
                vec![Edit::Set(FieldPath::new(&id, TileLayer::NAME), layer.fields().to_string())]
            }
            None => vec![Edit::Add {
                id,
                body: layer.entity_text(Some(&Layer::default())),
                before: None,
            }],
        };
        Transaction::new(label, edits)
    }
}
