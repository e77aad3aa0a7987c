//! What a tab's tile tools work on, and with.

use levelsmith_model::document::{Transaction, layers, placing};
use levelsmith_model::painting::{Area, BUILT_IN_TILESET, Canvas, Ink, Stamp, builds_rooms};
use levelsmith_model::recovery::TilesetDraft;
use levelsmith_runtime::basics::Transform;
use levelsmith_runtime::render::Layer;
use levelsmith_runtime::scene::{Edit, FieldPath};
use levelsmith_runtime::schema::{AssetKind, EntityId, Record, TilesetName};
use levelsmith_runtime::sim::Entity;
use levelsmith_runtime::tiles::{Cell, Grid, Lattice, Solidity, TileLayer};
use levelsmith_runtime::{Rect, Vec2};

use super::Tab;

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
    /// The tile whose cells are all selected, likewise.
    pub alike: Option<(TilesetName, u32)>,
    /// The percentage of the cells that a stroke leaves out.
    pub sparseness: u32,
    /// Unsaved work on a tileset, while its dialog is open.
    pub draft: Option<TilesetDraft>,
}

impl Tiling {
    pub fn show_tileset(&mut self, name: TilesetName) {
        (self.tileset, self.ink, self.swatch) = (Some(name), None, None);
    }
}

/// The tile layer that tools paint on. If the scene has none, the first edit makes it.
#[derive(Clone)]
pub struct Target {
    /// The layer's entity.
    pub id: EntityId,
    /// Where the layer is in the world.
    pub placement: Transform,
    /// A copy of its tiles, to paint on.
    pub canvas: Canvas,
}

impl Tab {
    /// The active layer; for the base layer, the first tile layer that can be painted on.
    pub(crate) fn painted_layer(&self) -> Option<Entity> {
        let world = self.world();
        let is_layer =
            |entity: &Entity| world.has::<Layer>(*entity) || world.has::<TileLayer>(*entity);
        let active =
            self.tiling.active_layer.as_ref().and_then(|id| world.entity(id)).filter(is_layer);
        let with_tiles = world.in_order::<&TileLayer>();
        // One that reads others is drawn by its rules, from what is painted on those.
        let follows = |entity: &Entity| {
            world.get::<TileLayer>(*entity).is_some_and(|it| !it.reads.is_empty())
        };
        let builds = |entity: &Entity| {
            let layer = world.get::<TileLayer>(*entity);
            let is_fit = |name: &TilesetName| {
                world.project().tileset(name).is_ok_and(|it| builds_rooms(it.tileset()))
            };
            layer.is_some_and(|it| it.area.is_some() && it.tilesets.iter().any(is_fit))
        };
        let workable =
            with_tiles.iter().copied().filter(|entity| layers::is_workable(world, *entity));
        let first = workable.min_by_key(|entity| (follows(entity), !builds(entity)));
        active.or(first).or(with_tiles.first().copied())
    }

    /// The grid of that layer.
    pub(crate) fn lattice(&self) -> Lattice {
        let layer = self.painted_layer().and_then(|entity| self.world().get::<TileLayer>(entity));
        layer.map_or(TileLayer::default().lattice(), |layer| layer.lattice())
    }

    /// The tileset in the palette.
    pub(crate) fn tileset(&self) -> TilesetName {
        let of_layer =
            || self.world().get::<TileLayer>(self.painted_layer()?)?.tilesets.first().cloned();
        self.tiling.tileset.clone().or_else(of_layer).unwrap_or_else(|| self.usual_tileset())
    }

    /// The first of the project's own that builds rooms, or else the built-in one.
    fn usual_tileset(&self) -> TilesetName {
        struct Own(Vec<String>);
        let project = &self.level().project;
        let own = project.memo(|| Own(project.own_names(AssetKind::Tileset)));
        let is_fit =
            |name: &&String| project.tileset(name).is_ok_and(|it| builds_rooms(it.tileset()));
        own.0.iter().find(is_fit).map_or(BUILT_IN_TILESET, String::as_str).into()
    }

    /// What was chosen to paint with; until then, the tileset's first terrain or tile.
    pub(crate) fn ink(&self) -> Ink {
        let first = || {
            let tileset = self.tileset();
            match self.level().project.tileset(&tileset) {
                Ok(atlas) if !atlas.tileset().terrains.is_empty() => {
                    Ink::Terrain { tileset, index: 0 }
                }
                Ok(atlas)
                    if atlas
                        .tileset()
                        .transitions
                        .first()
                        .is_some_and(|it| !it.colors.is_empty()) =>
                {
                    Ink::Transition { tileset, set: 0, color: 1 }
                }
                _ => Ink::Stamp(Stamp::of(&tileset, 1, [Some(0)])),
            }
        };
        match self.tiling.ink.clone().unwrap_or_else(first) {
            Ink::Stamp(stamp) if self.tiling.is_random => Ink::Random(stamp),
            ink => ink,
        }
    }

    /// The layer that rooms are built on, and the tileset that they are built of. Where the
    /// painted layer's cells or solidity do not suit that, it is another layer, or a new one.
    pub(crate) fn room_target(&self) -> Result<(Target, TilesetName), String> {
        let world = self.world();
        let painted = self.target()?;
        let others =
            world.in_order::<&TileLayer>().into_iter().filter(|it| layers::is_workable(world, *it));
        let others =
            others.filter_map(|it| Some(world.get::<TileLayer>(it)?.tilesets.clone())).flatten();
        let mut names =
            std::iter::once(self.tileset()).chain(painted.canvas.layer.tilesets).chain(others);
        let is_fit = |name: &TilesetName| {
            world.project().tileset(name).is_ok_and(|it| builds_rooms(it.tileset()))
        };
        let name = names.find(is_fit).or_else(|| Some(self.usual_tileset()).filter(is_fit));
        let name = name.ok_or("No tileset here has terrains for a room's floor and walls")?;
        let suits = |entity: &Entity| {
            let layer = self.layer_for(Some(*entity), &name);
            let has_size = layer.tilesets.contains(&name)
                || layer.cell_size == self.layer_for(None, &name).cell_size;
            has_size && layer.solid == Solidity::ByTile && layers::is_workable(world, *entity)
        };
        let layers = self.painted_layer().into_iter().chain(world.in_order::<&TileLayer>());
        // The rules of a layer with an area are made for its own values.
        let is_its_home = |entity: &Entity| {
            world
                .get::<TileLayer>(*entity)
                .is_some_and(|it| it.area.is_some() && it.tilesets.contains(&name))
        };
        let entity = layers.filter(suits).min_by_key(|entity| !is_its_home(entity));
        if entity.is_none() && self.lattice().grid != Grid::Square {
            return Err("No tileset of this layer has terrains for a room's floor and walls".into());
        }
        Ok((self.target_for(entity, &name), name))
    }

    /// The tiles of `entity`. A layer that was never set up or painted gets the cells of `tileset`.
    fn layer_for(&self, entity: Option<Entity>, tileset: &TilesetName) -> TileLayer {
        let found = entity.and_then(|entity| self.world().get::<TileLayer>(entity));
        let mut layer = found.map(|layer| TileLayer::clone(&layer)).unwrap_or_default();
        if let (true, Ok(atlas)) =
            (layer == TileLayer::default(), self.level().project.tileset(tileset))
        {
            layer.cell_size = atlas.tileset().tile_size;
        }
        layer
    }

    /// The layer that the tile tools paint on. The error says why nothing can be painted.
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

    /// The tiles of the layer `entity` to paint on; with none, those of a new layer.
    pub fn target_on(&self, entity: Option<Entity>) -> Target {
        self.target_for(entity, &self.tileset())
    }

    fn target_for(&self, entity: Option<Entity>, tileset: &TilesetName) -> Target {
        let world = self.world();
        let mut canvas = Canvas::new(self.layer_for(entity, tileset), &self.level().project);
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
    /// The cell at `point` of the world.
    pub fn cell_at(&self, point: Vec2) -> Cell {
        self.canvas.layer.cell_at(self.placement.localize(point))
    }

    /// The cells that `rect` of the world touches.
    pub fn area_of(&self, rect: Rect) -> Area {
        let [first, rest @ ..] = rect.corners().map(|corner| Area::of(self.cell_at(corner)));
        rest.into_iter().fold(first, Area::union)
    }

    /// The corners of `area` in the world.
    pub fn corners(&self, area: Area) -> [Vec2; 4] {
        self.canvas.layer.lattice().corners(area).map(|corner| self.placement.apply(corner))
    }

    /// The corners of `cell` in the world.
    pub fn outline(&self, cell: Cell) -> impl Iterator<Item = Vec2> {
        self.canvas
            .layer
            .lattice()
            .outline(cell)
            .into_iter()
            .map(|corner| self.placement.apply(corner))
    }

    /// Gives the layer in `tab` what the canvas has now.
    pub fn transaction(&self, label: &str, tab: &Tab) -> Transaction {
        let world = tab.world();
        let id = self.id.clone();
        let layer = &self.canvas.layer;
        let edits = match world.entity(&id).map(|entity| world.get::<TileLayer>(entity)) {
            Some(Some(before)) => self.canvas.edits(&id, &before),
            _ if layer.cells.is_empty() => Vec::new(),
            Some(None) => {
                vec![Edit::Set(FieldPath::new(&id, TileLayer::NAME), layer.fields().to_string())]
            }
            None => {
                vec![Edit::Add { id, body: Layer::default().entity_text(layer), before: None }]
            }
        };
        Transaction::new(label, edits)
    }
}
