//! The things on layers.

use levelsmith_runtime::Vec2;
use levelsmith_runtime::schema::{Color, EntityId};
use levelsmith_runtime::tiles::Flip;

use super::{CustomField, Picture, Source, TileId};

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
    /// How its words are drawn, if it is a text.
    pub lettering: Lettering,
    /// Whether it is drawn.
    pub visible: bool,
    /// From 0 to 1.
    pub opacity: f32,
    /// Its custom fields.
    pub fields: Vec<CustomField>,
}

/// The height of a line of text, for each pixel of its font's size.
pub(crate) const LINE_HEIGHT: f32 = 1.2;

/// How the words of a text are drawn.
#[derive(Clone, Copy)]
pub struct Lettering {
    /// The size of the font, in pixels.
    pub size: f32,
    /// The colour of the letters.
    pub color: Color,
    /// Whether lines break at the edge of the box.
    pub wraps: bool,
    /// Where they lie in it, from (0, 0) at the top left to (1, 1).
    pub align: Vec2,
}

impl Default for Lettering {
    fn default() -> Self {
        Self { size: 16.0, color: Color([0.0, 0.0, 0.0, 1.0]), wraps: false, align: Vec2::ZERO }
    }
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
            lettering: Lettering::default(),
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
