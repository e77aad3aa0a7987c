//! What every format is read into. Lengths are map pixels, and y points down.

use std::collections::BTreeMap;
use std::path::PathBuf;

use indexmap::IndexMap;
use levelsmith_runtime::basics::Region;
use levelsmith_runtime::glam::{BVec2, IVec2, UVec2};
use levelsmith_runtime::schema::{Color, EntityId};
use levelsmith_runtime::tiles::Flip;
use levelsmith_runtime::{Rect, Vec2};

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
pub struct Counts {
    /// How many maps.
    pub levels: usize,
    /// How many placed tiles.
    pub tiles: usize,
    /// How many objects.
    pub objects: usize,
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
}

impl Map {
    /// What it covers. An infinite map, whose size means nothing, reaches as far as its tiles.
    pub(crate) fn bounds(&self) -> Rect {
        let corners =
            self.layers.iter().filter(|_| self.is_infinite).filter_map(Layer::grid).flat_map(
                |grid| {
                    let cells = grid.tiles.iter().flat_map(|tile| [tile.cell, tile.cell + 1]);
                    cells.map(|cell| cell.as_vec2() * grid.cell_size.as_vec2())
                },
            );
        Rect::around(corners)
            .unwrap_or(Rect::between(Vec2::ZERO, self.size.max(self.cell_size.as_vec2())))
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

/// The cells of a layer. Cell (0, 0) is at the top left.
#[derive(Default)]
pub struct Grid {
    /// In pixels.
    pub cell_size: UVec2,
    /// Whether columns are drawn from the right, and rows from the bottom.
    pub reversed: BVec2,
    /// Whether tiles are drawn in the order of their list instead, as in LDtk.
    pub drawn_as_listed: bool,
    /// A cell may have several.
    pub tiles: Vec<PlacedTile>,
    /// The cells of an IntGrid layer.
    pub values: Vec<(IVec2, u32)>,
    /// What each of the `values` means.
    pub legend: Vec<GridValue>,
    /// Whether the values are drawn, in their colours.
    pub shows_values: bool,
}

/// What a number in a layer of values means.
#[derive(Clone)]
pub struct GridValue {
    /// The number.
    pub value: u32,
    /// What a mapping knows it by.
    pub name: String,
    /// The group that the source lists it under.
    pub group: String,
    /// How it is drawn.
    pub color: Color,
}

/// A tile whose bottom left corner is that of its cell, plus `nudge`.
#[derive(Clone, Copy)]
pub struct PlacedTile {
    /// Its column and row.
    pub cell: IVec2,
    /// Which tile.
    pub tile: TileId,
    /// How it is mirrored and turned.
    pub flip: Flip,
    /// In pixels.
    pub nudge: IVec2,
    /// From 0 to 1.
    pub opacity: f32,
}

impl PlacedTile {
    /// `tile` in `cell`, as it is.
    pub fn new(cell: IVec2, tile: TileId) -> Self {
        Self { cell, tile, flip: Flip::default(), nudge: IVec2::ZERO, opacity: 1.0 }
    }
}

/// A tile of a tileset.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TileId {
    /// An index into [`Source::tilesets`].
    pub tileset: u32,
    /// Its number there, in reading order from 0.
    pub index: u32,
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

/// Tiles that layers share.
#[derive(Default)]
pub struct Tileset {
    /// What its file is named after.
    pub name: String,
    /// In pixels.
    pub tile_size: UVec2,
    /// With none, each tile has its own picture.
    pub sheet: Option<Sheet>,
    /// How far its tiles are moved where they are drawn.
    pub offset: Vec2,
    /// Whether tiles are scaled to the map's cells.
    pub fits_cells: bool,
    /// Whether a scaled tile keeps its proportions.
    pub keeps_aspect: bool,
    /// The point of a tile object that its position gives, from (0, 0) at the top left to (1, 1).
    pub pivot: Vec2,
    /// The tiles that there is more to say about.
    pub tiles: BTreeMap<u32, TileInfo>,
}

/// An image that is cut into tiles.
#[derive(Clone, Copy)]
pub struct Sheet {
    /// The image.
    pub image: ImageId,
    /// The pixels round all tiles.
    pub margin: u32,
    /// The pixels between two tiles.
    pub spacing: u32,
    /// How many columns and rows it has.
    pub counts: UVec2,
}

impl Tileset {
    /// How far a tile of `size` is moved on a layer. The offset is scaled with the tile.
    pub(crate) fn offset_on(&self, cell_size: UVec2, size: Vec2) -> Vec2 {
        let scale = if self.fits_cells { cell_size.as_vec2() / size } else { Vec2::ONE };
        self.offset * if self.keeps_aspect { Vec2::splat(scale.min_element()) } else { scale }
    }

    pub(crate) fn picture(&self, index: u32) -> Option<Picture> {
        let Some(Sheet { image, margin, spacing, counts }) = self.sheet else {
            return self.tiles.get(&index)?.picture;
        };
        let cell = UVec2::new(index.checked_rem(counts.x)?, index / counts.x);
        (cell.y < counts.y).then(|| {
            let UVec2 { x, y } = cell * (self.tile_size + spacing) + margin;
            let UVec2 { x: width, y: height } = self.tile_size;
            Picture { image, region: Region { x, y, width, height } }
        })
    }
}

/// What there is to say about one tile.
#[derive(Default)]
pub struct TileInfo {
    /// Its own picture, in a tileset without a sheet.
    pub picture: Option<Picture>,
    /// Its animation.
    pub frames: Vec<Frame>,
    /// Placed from the tile's top left corner.
    pub solids: Vec<Object>,
    /// The class of its fields.
    pub class: String,
    /// With the defaults of its class.
    pub fields: Vec<CustomField>,
    /// Without them: an object that shows the tile may be of another class.
    pub own_fields: Vec<CustomField>,
    /// How likely a random brush is to pick it, if not 1.
    pub probability: Option<f32>,
}

/// The seconds of a tile's frame that stays: a day, the longest that a tileset allows.
pub(crate) const HELD_FRAME: f32 = 86_400.0;

/// A frame of a tile's animation.
#[derive(Clone, Copy)]
pub struct Frame {
    /// The tile that it shows.
    pub index: u32,
    /// With 0 it is the last frame, and stays.
    pub milliseconds: u32,
}

/// A thing on a layer, which becomes an entity.
#[derive(Clone)]
pub struct Object {
    /// What references call it: a key from its file, and its entity's id once the source is linked.
    pub key: EntityId,
    /// Ends its id, which stays the same when the source is imported again.
    pub suffix: String,
    /// What its source knows it by.
    pub id: String,
    /// What its entity is named after.
    pub name: String,
    /// What kind of thing it is.
    pub class: String,
    /// Words that a mapping can take for solid.
    pub tags: Vec<String>,
    /// An index into [`Source::templates`].
    pub template: Option<usize>,
    /// Its centre, or the origin of its points.
    pub position: Vec2,
    /// Of its box.
    pub size: Vec2,
    /// Clockwise round its position, in radians.
    pub rotation: f32,
    /// Its outline.
    pub shape: Shape,
    /// Its picture.
    pub look: Option<Look>,
    /// The colour that it is filled with, if it has no look.
    pub color: Option<Color>,
    /// The white figure that takes that colour. With none, its whole box does.
    pub stencil: Option<Picture>,
    /// Whether it is drawn.
    pub visible: bool,
    /// From 0 to 1.
    pub opacity: f32,
    /// Its custom fields.
    pub fields: Vec<CustomField>,
}

impl Object {
    /// What the mapping knows it by: its class, else its name, else its template's.
    pub(crate) fn label<'a>(&'a self, source: &'a Source) -> &'a str {
        let template = self.template.map_or("", |index| &source.templates[index].name);
        [&self.class, &self.name, template].into_iter().find(|name| !name.is_empty()).unwrap_or("")
    }
}

impl Default for Object {
    fn default() -> Self {
        Self {
            key: EntityId::default(),
            suffix: String::new(),
            id: String::new(),
            name: String::new(),
            class: String::new(),
            tags: Vec::new(),
            template: None,
            position: Vec2::ZERO,
            size: Vec2::ZERO,
            rotation: 0.0,
            shape: Shape::Rectangle,
            look: None,
            color: None,
            stencil: None,
            visible: true,
            opacity: 1.0,
            fields: Vec::new(),
        }
    }
}

/// The outline of an object.
#[derive(Clone, PartialEq)]
pub enum Shape {
    /// Its whole box.
    Rectangle,
    /// Fills its box.
    Ellipse,
    /// Fills its box, with round ends.
    Capsule,
    /// Its position alone.
    Point,
    /// Closed, with points relative to its position.
    Polygon(Vec<Vec2>),
    /// Open, with points relative to its position.
    Polyline(Vec<Vec2>),
    /// Words in its box.
    Text(String),
}

/// The picture of an object.
#[derive(Clone, Copy)]
pub struct Look {
    /// What it shows.
    pub picture: Picture,
    /// The tile that this is, if it is one.
    pub tile: Option<TileId>,
    /// In the map's pixels.
    pub size: Vec2,
    /// From the object's centre to the picture's.
    pub offset: Vec2,
    /// How it is mirrored.
    pub flip: Flip,
    /// Whether it fills its size by repeating, and not by stretching.
    pub repeats: bool,
}
