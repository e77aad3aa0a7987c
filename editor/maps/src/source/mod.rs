//! What every format is read into. Lengths are map pixels, and y points down.

mod grid;
mod object;
mod tileset;

use std::path::PathBuf;

pub use grid::{Grid, GridValue, PlacedTile, Ruling, TileId};
use indexmap::IndexMap;
use levelsmith_runtime::glam::{BVec2, UVec2};
use levelsmith_runtime::schema::Color;
use levelsmith_runtime::{Rect, Vec2, tiles};
pub(crate) use object::LINE_HEIGHT;
pub use object::{Lettering, Look, Object, Shape};
pub(crate) use tileset::HELD_FRAME;
pub use tileset::{Frame, Sheet, TileInfo, Tileset};

pub use super::fields::{CustomField, Data, FieldKind};
pub use super::images::{ImageId, Images, Picture};
use super::names::Unique;

/// All that a map file holds: its levels, and the art that they share.
#[derive(Default)]
pub struct Source {
    /// What the project is called.
    pub name: String,
    /// Each becomes a scene.
    pub maps: Vec<Map>,
    /// What tile layers and tile objects refer to.
    pub tilesets: Vec<Tileset>,
    /// Each becomes a texture.
    pub images: Images,
    /// The classes that the source defines. Objects may name others too.
    pub classes: IndexMap<String, Class>,
    /// Objects that stand for many: LDtk's entity definitions and Tiled's templates.
    pub templates: Vec<Template>,
}

impl Source {
    /// How much it holds.
    pub fn counts(&self) -> Counts {
        let tiles = self.layers().filter_map(Layer::grid).map(|grid| grid.tiles.len()).sum();
        Counts { levels: self.maps.len(), tiles, objects: self.objects().count() }
    }

    /// Those of all maps.
    pub fn layers(&self) -> impl Iterator<Item = &Layer> {
        self.maps.iter().flat_map(|map| &map.layers)
    }

    /// Those of all maps.
    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.layers().flat_map(Layer::objects)
    }
}

/// How much a source holds.
#[derive(Clone, Copy, Default)]
pub struct Counts {
    /// How many maps.
    pub levels: usize,
    /// How many placed tiles.
    pub tiles: usize,
    /// How many objects.
    pub objects: usize,
}

impl std::iter::Sum for Counts {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |sum, it| Self {
            levels: sum.levels + it.levels,
            tiles: sum.tiles + it.tiles,
            objects: sum.objects + it.objects,
        })
    }
}

impl std::fmt::Display for Counts {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [levels, tiles, objects] =
            [(self.levels, "level"), (self.tiles, "tile"), (self.objects, "object")].map(
                |(count, noun)| format!("{count} {noun}{}", if count == 1 { "" } else { "s" }),
            );
        write!(f, "{levels}, {tiles} and {objects}")
    }
}

/// A kind of object, whose fields become a component.
#[derive(Clone, Default)]
pub struct Class {
    /// What it is for.
    pub help: String,
    /// With their defaults.
    pub fields: Vec<CustomField>,
}

/// The point of the world at the map's pixel `point`, and the other way round.
pub(crate) fn to_world(point: Vec2) -> Vec2 {
    Vec2::new(point.x, -point.y)
}

/// Without the noise that arithmetic leaves in the last digits.
pub(crate) fn tidy(point: Vec2) -> Vec2 {
    point.map(|number| ((f64::from(number) * 1e3).round() / 1e3) as f32)
}

/// An object that becomes a prefab.
pub struct Template {
    /// What the prefab is called.
    pub name: String,
    /// What its instances start as.
    pub object: Object,
}

/// The id of the entity that draws a level's background colour.
pub(crate) const BACKDROP: &str = "backdrop";

/// One level.
#[derive(Default)]
pub struct Map {
    /// What its scene is named after.
    pub name: String,
    /// What its source knows it by.
    pub id: String,
    /// The name of its scene. The importer fills it in.
    pub scene: String,
    /// The ids that its objects have taken. The importer fills them in.
    pub ids: Unique,
    /// The file that warnings about it name.
    pub file: PathBuf,
    /// In pixels.
    pub size: Vec2,
    /// In pixels. It must not be zero.
    pub cell_size: UVec2,
    /// The shape of its cells.
    pub grid: tiles::Grid,
    /// Whether it reaches as far as its tiles, whatever its size.
    pub is_infinite: bool,
    /// Where it lies in a world.
    pub place: Option<Place>,
    /// The colour behind all layers.
    pub background: Option<Color>,
    /// Where the camera looks when parallax shifts nothing.
    pub parallax_origin: Vec2,
    /// The class of its fields.
    pub class: String,
    /// Its custom fields.
    pub fields: Vec<CustomField>,
    /// From the back to the front.
    pub layers: Vec<Layer>,
    /// What its layers lie in, each after the one that it lies in itself.
    pub groups: Vec<Group>,
}

/// Layers that are hidden, locked and faded together.
pub struct Group {
    /// What its entity is named after.
    pub name: String,
    /// What its source knows it by.
    pub id: String,
    /// The class of its fields.
    pub class: String,
    /// An index into [`Map::groups`].
    pub parent: Option<usize>,
    /// Its own.
    pub style: Style,
    /// Its custom fields.
    pub fields: Vec<CustomField>,
}

impl Map {
    /// What it covers. An infinite map, whose size means nothing, reaches as far as its tiles.
    pub(crate) fn bounds(&self) -> Rect {
        let grids = self.layers.iter().filter(|_| self.is_infinite).filter_map(Layer::grid);
        let corners =
            grids.flat_map(|grid| grid.tiles.iter().flat_map(|it| grid.rect(it.cell).corners()));
        Rect::around(corners)
            .unwrap_or(Rect::between(Vec2::ZERO, self.size.max(self.cell_size.as_vec2())))
    }

    /// The largest box that passes through its cells.
    pub(crate) fn passage(&self) -> Vec2 {
        let share = match self.grid {
            tiles::Grid::Square => 1.0,
            tiles::Grid::Hexagonal { .. } => 0.75,
            _ => 0.5,
        };
        self.cell_size.as_vec2() * share
    }
}

/// Where a level lies among the others.
#[derive(Clone, Default)]
pub struct Place {
    /// The name of its world.
    pub world: String,
    /// What the source knows that world by.
    pub world_id: String,
    /// In the world's pixels.
    pub top_left: Vec2,
    /// Which floor it is on.
    pub depth: i32,
}

/// One layer of a map.
pub struct Layer {
    /// What its entity is named after.
    pub name: String,
    /// What its source knows it by.
    pub id: String,
    /// The class of its fields.
    pub class: String,
    /// The groups that it lies in, the outermost first.
    pub groups: Vec<String>,
    /// The innermost of those, as an index into [`Map::groups`], and its own style within that.
    pub parent: Option<(usize, Style)>,
    /// With that of its groups.
    pub style: Style,
    /// Its custom fields.
    pub fields: Vec<CustomField>,
    /// What is on it.
    pub content: Content,
}

impl Layer {
    /// With no class, fields or groups.
    pub fn new(name: String, style: Style, content: Content) -> Self {
        Self {
            name,
            id: String::new(),
            class: String::new(),
            groups: Vec::new(),
            parent: None,
            style,
            fields: Vec::new(),
            content,
        }
    }

    /// Empty unless it is a layer of objects.
    pub fn objects(&self) -> &[Object] {
        match &self.content {
            Content::Objects(objects) => objects,
            _ => &[],
        }
    }

    /// `None` unless it is a layer of tiles or values.
    pub fn grid(&self) -> Option<&Grid> {
        match &self.content {
            Content::Grid(grid) => Some(grid),
            _ => None,
        }
    }
}

/// How a layer is drawn.
#[derive(Clone, Copy)]
pub struct Style {
    /// How far it is moved.
    pub offset: Vec2,
    /// From 0 to 1.
    pub opacity: f32,
    /// Multiplies its colours.
    pub tint: Color,
    /// How fast it scrolls: 1 is with the level.
    pub parallax: Vec2,
    /// Whether it is drawn.
    pub visible: bool,
    /// Whether the editor's tools leave it alone.
    pub locked: bool,
}

impl Default for Style {
    fn default() -> Self {
        let offset = Vec2::ZERO;
        let parallax = Vec2::ONE;
        Self { offset, opacity: 1.0, tint: Color::WHITE, parallax, visible: true, locked: false }
    }
}

impl Style {
    /// The style of a layer with the style `inner` in a group with this one.
    pub(crate) fn then(self, inner: Self) -> Self {
        Self {
            offset: self.offset + inner.offset,
            opacity: self.opacity * inner.opacity,
            tint: Color(std::array::from_fn(|lane| self.tint.0[lane] * inner.tint.0[lane])),
            parallax: self.parallax * inner.parallax,
            visible: self.visible && inner.visible,
            locked: self.locked || inner.locked,
        }
    }
}

/// What is on a layer.
pub enum Content {
    /// Tiles, or values.
    Grid(Grid),
    /// From the back to the front.
    Objects(Vec<Object>),
    /// One picture.
    Image(Backdrop),
}

/// A picture with its top left corner at the layer's offset.
pub struct Backdrop {
    /// What it shows.
    pub picture: Picture,
    /// In the map's pixels.
    pub size: Vec2,
    /// The directions in which it repeats without end.
    pub repeats: BVec2,
    /// Whether it fills its size by repeating, and not by stretching.
    pub is_tiled: bool,
}
