//! What an imported map says that no other component holds.

use std::f32::consts::TAU;

use glam::Vec2;

use crate::Rect;
use crate::basics::{Label, Sprite};
use crate::problem::{Finding, Severity};
use crate::schema::{Component, Field, Registry};
use crate::sim::{Entity, Figure, Guide, GuideKind, Identity, World};

pub(crate) fn register(registry: &mut Registry) {
    registry.component::<ImportedLayer>();
    registry.component::<MapInfo>();
    registry.component::<MapObject>().outlined_by(outline);
    registry.check_structure(words_are_shown);
}

fn words_are_shown(world: &World) -> Vec<Finding> {
    // In an imported map, text is its author's note.
    if world.query::<&MapInfo>().iter().len() > 0 {
        return Vec::new();
    }
    let mut objects =
        world.query::<(&Identity, &MapObject)>().without::<hecs::Or<&Sprite, &Label>>();
    let unseen = objects.iter().filter(|(_, object)| !object.text.is_empty());
    let warn = |(who, _): (&Identity, _)| {
        let message = format!("the text of `{}` is drawn nowhere: give it a `Label`", who.id);
        Finding::new(Severity::Warning, message).at(&who.id, &["MapObject", "text"])
    };
    unseen.map(warn).collect()
}

/// The size of an imported level, and where it lies among the others.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MapInfo {
    /// Its width and height. Its top left corner is the scene's origin.
    #[schema(unit = "px", min = 0)]
    pub size: Vec2,
    /// The world that it is part of, if any.
    pub world: String,
    /// Where its top left corner lies in that world. y points up.
    #[schema(unit = "px")]
    pub position: Vec2,
    /// The storey of that world that it lies on.
    pub depth: i32,
    /// What kind of level it is.
    pub class: String,
    /// Its id in LDtk.
    pub id: String,
    /// The id of its world in LDtk.
    pub world_id: String,
}

/// What a layer was in Tiled or LDtk.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ImportedLayer {
    /// What it was called.
    pub name: String,
    /// What kind of layer it is.
    pub class: String,
    /// Its id there.
    pub id: String,
    /// The groups that it lay in, the outermost first.
    pub groups: Vec<String>,
    /// What the values of an IntGrid layer are called.
    pub values: Vec<NamedValue>,
}

/// A value of an IntGrid layer.
#[derive(Field, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct NamedValue {
    /// The number of the tile that stands for it.
    pub value: u32,
    /// What it is called.
    pub name: String,
    /// The group of values that it belongs to, if any.
    pub group: String,
}

/// Marks a place, an area or a way, as an object of Tiled or an entity of LDtk does.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MapObject {
    /// What it is called.
    pub name: String,
    /// What kind of thing it is.
    pub class: String,
    /// The form of its outline.
    pub shape: MapShape,
    /// The width and height of a rectangle, an ellipse or a capsule.
    #[schema(unit = "px", min = 0, handle = Size)]
    pub size: Vec2,
    /// The corners of a polygon or a polyline, relative to the entity.
    #[schema(unit = "px", handle = Path)]
    pub points: Vec<Vec2>,
    /// The words of a text object.
    pub text: String,
    /// The tags of its entity definition in LDtk.
    pub tags: Vec<String>,
    /// Its id in Tiled or LDtk.
    pub id: String,
    /// Whether it was hidden in Tiled.
    pub hidden: bool,
}

/// The form of a [`MapObject`].
#[derive(Field, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum MapShape {
    /// A box.
    #[default]
    Rectangle,
    /// An oval that fills its size.
    Ellipse,
    /// A box with round ends.
    Capsule,
    /// A place with no size.
    Point,
    /// An area inside its points.
    Polygon,
    /// An open line through its points.
    Polyline,
}

impl MapObject {
    /// The corners of its outline, relative to the entity. A point has none.
    pub fn corners(&self) -> Vec<Vec2> {
        const STEPS: u8 = 16;
        let half = self.size / 2.0;
        let rounded = |radii: Vec2| {
            let direction =
                |step| Vec2::from_angle((f32::from(step) + 0.5) / f32::from(STEPS) * TAU);
            (0..STEPS)
                .map(direction)
                .map(|out| out * radii + out.signum() * (half - radii))
                .collect()
        };
        match self.shape {
            MapShape::Rectangle => Rect::centered(Vec2::ZERO, self.size).corners().to_vec(),
            MapShape::Ellipse => rounded(half),
            MapShape::Capsule => rounded(Vec2::splat(half.min_element())),
            MapShape::Point => Vec::new(),
            MapShape::Polygon | MapShape::Polyline => self.points.clone(),
        }
    }
}

fn outline(world: &World, entity: Entity) -> Vec<Guide> {
    let Some((object, placement)) = world.get::<MapObject>(entity).zip(world.placement(entity))
    else {
        return Vec::new();
    };
    let corners = object.corners().into_iter().map(|corner| placement.apply(corner)).collect();
    let figure = match object.shape {
        MapShape::Point => Figure::Circle { center: placement.position, radius: 3.0 },
        MapShape::Polyline => Figure::Line(corners),
        _ => Figure::Polygon(corners),
    };
    vec![Guide::new(GuideKind::Path, figure)]
}
