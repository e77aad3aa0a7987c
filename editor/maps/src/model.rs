//! What both formats are read into. Lengths are map pixels, and y points down.

use std::collections::BTreeMap;
use std::path::PathBuf;

use indexmap::IndexMap;
use levelsmith_runtime::gameplay::Region;
use levelsmith_runtime::glam::{BVec2, IVec2, UVec2};
use levelsmith_runtime::schema::{Color, EntityId};
use levelsmith_runtime::tiles::Flip;
use levelsmith_runtime::{Rect, Vec2};

use super::fields::CustomField;
use super::images::{ImageId, Images};
use super::names::Unique;

/// A Tiled map or world, or an LDtk project.
#[derive(Default)]
pub struct Source {
    pub name: String,
    pub maps: Vec<Map>,
    pub tilesets: Vec<Tileset>,
    pub images: Images,
    /// The classes that the source defines. Objects may name others too.
    pub classes: IndexMap<String, Class>,
    /// Objects that stand for many: LDtk's entity definitions and Tiled's templates.
    pub templates: Vec<Template>,
}

impl Source {
    pub fn layers(&self) -> impl Iterator<Item = &Layer> {
        self.maps.iter().flat_map(|map| &map.layers)
    }

    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.layers().flat_map(Layer::objects)
    }
}

#[derive(Clone, Default)]
pub struct Class {
    pub help: String,
    /// With their defaults.
    pub fields: Vec<CustomField>,
}

/// The point of the world at the map's pixel `point`, and the other way round.
pub fn to_world(point: Vec2) -> Vec2 {
    Vec2::new(point.x, -point.y)
}

/// Without the noise that arithmetic leaves in the last digits.
pub fn tidy(point: Vec2) -> Vec2 {
    point.map(|number| ((f64::from(number) * 1e3).round() / 1e3) as f32)
}

pub struct Template {
    pub name: String,
    pub object: Object,
}

/// The id of the entity that draws a level's background colour.
pub const BACKDROP: &str = "backdrop";

/// One level.
#[derive(Default)]
pub struct Map {
    pub name: String,
    /// What its source knows it by.
    pub id: String,
    /// The name of its scene, once the source is linked.
    pub scene: String,
    /// The ids that its objects have taken.
    pub ids: Unique,
    pub file: PathBuf,
    pub size: Vec2,
    pub cell_size: UVec2,
    pub is_infinite: bool,
    pub place: Option<Place>,
    pub background: Option<Color>,
    /// Where the camera looks when parallax shifts nothing.
    pub parallax_origin: Vec2,
    pub class: String,
    pub fields: Vec<CustomField>,
    /// From the back to the front.
    pub layers: Vec<Layer>,
}

impl Map {
    /// What it covers. An infinite map, whose size means nothing, reaches as far as its tiles.
    pub fn bounds(&self) -> Rect {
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
    pub world: String,
    pub world_id: String,
    pub top_left: Vec2,
    pub depth: i32,
}

pub struct Layer {
    pub name: String,
    pub id: String,
    pub class: String,
    /// The groups that it lies in, the outermost first.
    pub groups: Vec<String>,
    /// With that of its groups.
    pub style: Style,
    pub fields: Vec<CustomField>,
    pub content: Content,
}

impl Layer {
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

    pub fn objects(&self) -> &[Object] {
        match &self.content {
            Content::Objects(objects) => objects,
            _ => &[],
        }
    }

    pub fn grid(&self) -> Option<&Grid> {
        match &self.content {
            Content::Grid(grid) => Some(grid),
            _ => None,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Style {
    pub offset: Vec2,
    pub opacity: f32,
    pub tint: Color,
    /// How fast it scrolls: 1 is with the level.
    pub parallax: Vec2,
    pub visible: bool,
    pub locked: bool,
}

impl Default for Style {
    fn default() -> Self {
        let (offset, parallax) = (Vec2::ZERO, Vec2::ONE);
        Self { offset, opacity: 1.0, tint: Color::WHITE, parallax, visible: true, locked: false }
    }
}

impl Style {
    /// The style of a layer with the style `inner` in a group with this one.
    pub fn then(self, inner: Self) -> Self {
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

pub enum Content {
    Grid(Grid),
    /// From the back to the front.
    Objects(Vec<Object>),
    Image(Backdrop),
}

#[derive(Default)]
pub struct Grid {
    pub cell_size: UVec2,
    /// Whether columns are drawn from the right, and rows from the bottom.
    pub reversed: BVec2,
    /// Whether tiles are drawn in the order of their list instead, as in LDtk.
    pub drawn_as_listed: bool,
    pub tiles: Vec<PlacedTile>,
    /// The cells of an IntGrid layer.
    pub values: Vec<(IVec2, u32)>,
    pub legend: Vec<GridValue>,
    /// Whether the values are drawn, in their colours.
    pub shows_values: bool,
}

#[derive(Clone)]
pub struct GridValue {
    pub value: u32,
    pub name: String,
    pub group: String,
    pub color: Color,
}

/// A tile whose bottom left corner is that of its cell, plus `nudge`.
#[derive(Clone, Copy)]
pub struct PlacedTile {
    pub cell: IVec2,
    pub tile: TileId,
    pub flip: Flip,
    pub nudge: IVec2,
    pub opacity: f32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TileId {
    /// An index into [`Source::tilesets`].
    pub tileset: u32,
    pub index: u32,
}

/// A picture with its top left corner at the layer's offset.
pub struct Backdrop {
    pub picture: Picture,
    pub size: Vec2,
    /// The directions in which it repeats without end.
    pub repeats: BVec2,
    /// Whether it fills its size by repeating, and not by stretching.
    pub is_tiled: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Picture {
    pub image: ImageId,
    pub region: Region,
}

impl Picture {
    pub fn size(self) -> Vec2 {
        Vec2::new(self.region.width as f32, self.region.height as f32)
    }
}

#[derive(Default)]
pub struct Tileset {
    pub name: String,
    pub tile_size: UVec2,
    /// With none, each tile has its own picture.
    pub sheet: Option<Sheet>,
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

#[derive(Clone, Copy)]
pub struct Sheet {
    pub image: ImageId,
    pub margin: u32,
    pub spacing: u32,
    /// How many columns and rows it has.
    pub counts: UVec2,
}

impl Tileset {
    /// How far a tile of `size` is moved on a layer. The offset is scaled with the tile.
    pub fn offset_on(&self, cell_size: UVec2, size: Vec2) -> Vec2 {
        let scale = if self.fits_cells { cell_size.as_vec2() / size } else { Vec2::ONE };
        self.offset * if self.keeps_aspect { Vec2::splat(scale.min_element()) } else { scale }
    }

    pub fn picture(&self, index: u32) -> Option<Picture> {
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

#[derive(Default)]
pub struct TileInfo {
    pub picture: Option<Picture>,
    pub frames: Vec<Frame>,
    /// Placed from the tile's top left corner.
    pub solids: Vec<Object>,
    pub class: String,
    /// With the defaults of its class.
    pub fields: Vec<CustomField>,
    /// Without them: an object that shows the tile may be of another class.
    pub own_fields: Vec<CustomField>,
    /// How likely a random brush is to pick it, if not 1.
    pub probability: Option<f32>,
}

/// The seconds of a tile's frame that stays: a day, the longest that a tileset allows.
pub const HELD_FRAME: f32 = 86_400.0;

#[derive(Clone, Copy)]
pub struct Frame {
    pub index: u32,
    /// With 0 it is the last frame, and stays.
    pub milliseconds: u32,
}

#[derive(Clone)]
pub struct Object {
    /// What references call it: a key from its file, and its entity's id once the source is linked.
    pub key: EntityId,
    /// Ends its id, which stays the same when the source is imported again.
    pub suffix: String,
    /// What its source knows it by.
    pub id: String,
    pub name: String,
    pub class: String,
    pub tags: Vec<String>,
    /// An index into [`Source::templates`].
    pub template: Option<usize>,
    /// Its centre, or the origin of its points.
    pub position: Vec2,
    pub size: Vec2,
    /// Clockwise round its position, in radians.
    pub rotation: f32,
    pub shape: Shape,
    pub look: Option<Look>,
    /// The colour that it is filled with, if it has no look.
    pub color: Option<Color>,
    /// The white figure that takes that colour. With none, its whole box does.
    pub stencil: Option<Picture>,
    pub visible: bool,
    pub opacity: f32,
    pub fields: Vec<CustomField>,
}

impl Object {
    /// What the mapping knows it by: its class, else its name, else its template's.
    pub fn label<'a>(&'a self, source: &'a Source) -> &'a str {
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

#[derive(Clone, PartialEq)]
pub enum Shape {
    Rectangle,
    Ellipse,
    Capsule,
    Point,
    Polygon(Vec<Vec2>),
    Polyline(Vec<Vec2>),
    Text(String),
}

#[derive(Clone, Copy)]
pub struct Look {
    pub picture: Picture,
    pub tile: Option<TileId>,
    pub size: Vec2,
    /// From the object's centre to the picture's.
    pub offset: Vec2,
    pub flip: Flip,
    pub repeats: bool,
}
