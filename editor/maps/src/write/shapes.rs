//! The outlines of objects.

use levelsmith_runtime::Vec2;
use levelsmith_runtime::imported::{MapObject, MapShape};

use crate::source::{Object, Shape, tidy, to_world};

pub fn map_object(object: &Object) -> MapObject {
    let mut marker = MapObject::default();
    (marker.name, marker.class, marker.size) =
        (object.name.clone(), object.class.clone(), object.size);
    marker.tags.clone_from(&object.tags);
    marker.id.clone_from(&object.id);
    marker.hidden = !object.visible;
    marker.shape = match &object.shape {
        Shape::Rectangle | Shape::Text(_) => MapShape::Rectangle,
        Shape::Ellipse => MapShape::Ellipse,
        Shape::Capsule => MapShape::Capsule,
        Shape::Point => MapShape::Point,
        Shape::Polygon(_) => MapShape::Polygon,
        Shape::Polyline(_) => MapShape::Polyline,
    };
    match &object.shape {
        Shape::Polygon(points) | Shape::Polyline(points) => {
            marker.points = points.iter().copied().map(to_world).collect()
        }
        Shape::Text(text) => marker.text.clone_from(text),
        _ => {}
    }
    marker
}

/// Polygons round what `object` covers, in its own space with y up. A line gets a thin one for
/// each of its segments.
pub fn areas(object: &Object) -> Vec<Vec<Vec2>> {
    const HALF_THICKNESS: f32 = 0.5;
    let corners = map_object(object).corners();
    let segment = |ends: &[Vec2]| {
        let side = (ends[1] - ends[0]).try_normalize()?.perp() * HALF_THICKNESS;
        Some(vec![ends[0] - side, ends[1] - side, ends[1] + side, ends[0] + side])
    };
    match object.shape {
        Shape::Polyline(_) => corners.windows(2).filter_map(segment).collect(),
        _ if corners.len() < 3 => Vec::new(),
        _ => vec![corners],
    }
}

/// The same for a tile's collision shape, in the tile's pixels.
pub fn solid_outlines(shape: &Object) -> Vec<Vec<Vec2>> {
    let turn = Vec2::from_angle(shape.rotation);
    let place = |point: Vec2| tidy(shape.position + turn.rotate(to_world(point)));
    areas(shape).into_iter().map(|area| area.into_iter().map(place).collect()).collect()
}
