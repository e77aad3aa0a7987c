//! Entities as objects, and their components as properties.

use std::fmt::Display;

use levelsmith_runtime::gameplay::{AnimatedSprite, Collider, Sprite, Transform};
use levelsmith_runtime::imported::{MapInfo, MapObject, MapShape};
use levelsmith_runtime::internal::render::sprite_quad;
use levelsmith_runtime::internal::schema::Value;
use levelsmith_runtime::render::{Layer, OnLayer, Quad};
use levelsmith_runtime::schema::Record;
use levelsmith_runtime::sim::Entity;
use levelsmith_runtime::tiles::TileLayer;
use levelsmith_runtime::{Rect, Vec2};

use super::Exporter;
use super::xml::Tag;
use crate::import::fields::hex;
use crate::import::model::{tidy, to_world};
use crate::import::tiled::{FLIPPED_X, FLIPPED_Y};

/// The components that the map's own features stand for.
const NATIVE: [&str; 7] = [
    Transform::NAME,
    Sprite::NAME,
    Layer::NAME,
    OnLayer::NAME,
    TileLayer::NAME,
    MapObject::NAME,
    MapInfo::NAME,
];

impl Exporter<'_> {
    pub fn object(&mut self, entity: Entity) -> Tag {
        let (world, id) = (self.world, self.world.id(entity));
        let marker = world.get::<MapObject>(entity).map(|marker| MapObject::clone(&marker));
        let prefab = self.game.level().blueprint(&id).and_then(|blueprint| blueprint.prefab);
        let (name, class) = match &marker {
            Some(marker) => (marker.name.as_str(), marker.class.as_str()),
            None => (id.as_str(), prefab.as_ref().map_or("", |name| name.as_str())),
        };
        let tag = Tag::new("object")
            .with("id", self.object_ids[&id])
            .unless("name", name, "")
            .unless("type", class, "");
        let tag = tag.children(wrap(self.properties(entity)));
        let sprite = self.first_frame(entity).zip(world.placement(entity));
        let quad =
            sprite.map(|(sprite, placement)| sprite_quad(world.project(), &sprite, placement));
        if let Some(quad) = quad.filter(|quad| quad.bounds().size().min_element() > 0.0) {
            return self.pictured(tag, &quad);
        }
        let marker = marker.unwrap_or_else(|| {
            let (mut marker, size) =
                (MapObject::default(), world.get::<Collider>(entity).map(|collider| collider.size));
            (marker.shape, marker.size) =
                size.map_or((MapShape::Point, Vec2::ZERO), |size| (MapShape::Rectangle, size));
            marker
        });
        outlined(tag, &marker, self.placement(entity))
    }

    /// The sprite of `entity`, cut to one frame if it is animated.
    fn first_frame(&self, entity: Entity) -> Option<Sprite> {
        let mut sprite = Sprite::clone(&*self.world.get::<Sprite>(entity)?);
        if let Some(animation) = self.world.get::<AnimatedSprite>(entity)
            && let Ok(sheet) = self.world.project().texture(&sprite.texture_name)
        {
            sprite.region = Some(animation.region(sprite.region, sheet.dimensions()));
        }
        Some(sprite)
    }

    /// `tag` as a tile object that looks like `quad`.
    pub fn pictured(&mut self, tag: Tag, quad: &Quad) -> Tag {
        let [top_left, top_right, bottom_right, bottom_left] = quad.corners;
        let (across, up) = (top_right - top_left, top_left - bottom_left);
        let (flag, corner, across) = match across.perp_dot(up) < 0.0 {
            false => (0, bottom_left, across),
            true if across.x < 0.0 => (FLIPPED_X, bottom_right, -across),
            true => (FLIPPED_Y, top_left, across),
        };
        let gid = self.catalog.picture(quad, quad.source.size() * quad.repeats);
        placed(
            tag.with("gid", gid | flag),
            corner,
            Vec2::new(across.length(), up.length()),
            across.to_angle(),
        )
    }

    /// A project's own fields keep their names; the others are called `Component.field`.
    pub fn properties(&self, entity: Entity) -> Vec<Tag> {
        let Some(blueprint) = self.game.level().blueprint(&self.world.id(entity)) else {
            return Vec::new();
        };
        let registry = self.game.level().registry();
        let (mut tags, mut names) = (Vec::new(), Vec::new());
        for info in registry.components().filter(|info| !NATIVE.contains(&info.name().as_str())) {
            let Some(given) = blueprint.component(info.id()) else { continue };
            let fields = if info.is_described() { info.complete(given) } else { given.clone() };
            if fields.is_empty() {
                tags.push(property(info.name(), "bool", true));
            }
            for (field, value) in fields.iter() {
                let is_bare = info.is_described() && !names.contains(field);
                names.push(field.clone());
                tags.extend(self.typed(
                    &if is_bare { field.to_string() } else { format!("{}.{field}", info.name()) },
                    value,
                ));
            }
        }
        tags
    }

    /// What Tiled has no type for is RON in a string.
    fn typed(&self, name: &str, value: &Value) -> Option<Tag> {
        Some(match value.present()? {
            Value::Bool(flag) => property(name, "bool", flag),
            Value::Int(number) if i32::try_from(*number).is_ok() => property(name, "int", number),
            Value::Float(number) => property(name, "float", number),
            Value::Color(color) => property(name, "color", hex(*color)),
            Value::Text(text) => property(name, "string", text),
            Value::Entity(id) => match self.object_ids.get(id) {
                Some(number) => property(name, "object", number),
                None => property(name, "string", id),
            },
            other => property(name, "string", other),
        })
    }
}

fn outlined(tag: Tag, marker: &MapObject, placement: Transform) -> Tag {
    let corners = || marker.points.iter().map(|point| to_world(*point * placement.scale));
    let (is_box, shape) = match marker.shape {
        MapShape::Point => (false, Some(Tag::new("point"))),
        MapShape::Polygon => (false, Some(points("polygon", corners()))),
        MapShape::Polyline => (false, Some(points("polyline", corners()))),
        MapShape::Ellipse => (true, Some(Tag::new("ellipse"))),
        MapShape::Capsule => (true, Some(Tag::new("capsule"))),
        _ => (
            true,
            (!marker.text.is_empty()).then(|| Tag::new("text").with("wrap", 1).text(&marker.text)),
        ),
    };
    let size = if is_box { marker.size } else { Vec2::ZERO };
    let top_left = placement.apply(Rect::centered(Vec2::ZERO, size).corners()[0]);
    placed(tag, top_left, size * placement.scale, placement.rotation).children(shape)
}

/// `corner` is in the world, and `angle` is counter-clockwise.
fn placed(tag: Tag, corner: Vec2, size: Vec2, angle: f32) -> Tag {
    let (corner, size) = (tidy(to_world(corner)) + 0.0, tidy(size));
    let degrees = (-angle.to_degrees() * 1e3).round() / 1e3;
    tag.with("x", corner.x)
        .with("y", corner.y)
        .unless("width", size.x, 0.0)
        .unless("height", size.y, 0.0)
        .unless("rotation", degrees, 0.0)
}

pub fn points(kind: &'static str, points: impl Iterator<Item = Vec2>) -> Tag {
    let pairs: Vec<_> =
        points.map(|point| format!("{},{}", point.x + 0.0, point.y + 0.0)).collect();
    Tag::new(kind).with("points", pairs.join(" "))
}

pub fn property(name: &str, kind: &str, value: impl Display) -> Tag {
    Tag::new("property").with("name", name).unless("type", kind, "string").with("value", value)
}

pub fn wrap(properties: Vec<Tag>) -> Option<Tag> {
    (!properties.is_empty()).then(|| Tag::new("properties").children(properties))
}
