//! Isometric, staggered and hexagonal maps.

use std::f32::consts::TAU;

use levelsmith_runtime::glam::UVec2;
use levelsmith_runtime::tiles::{Area, Cell, Grid, Lattice, Shifted};
use levelsmith_runtime::{Rect, Vec2};

use super::layers::MapContext;
use crate::reading::element::{Element, Read};
use crate::source::{Object, Shape};

const ORIENTATIONS: [&str; 4] = ["orthogonal", "isometric", "staggered", "hexagonal"];

/// That of `map`, if it is one that cannot be imported.
pub fn unknown_orientation(map: &Element<'_>) -> Option<String> {
    map.filled("orientation").filter(|name| !ORIENTATIONS.contains(&&**name)).map(Into::into)
}

/// The shape and the size of the cells of `map`.
pub fn read(map: &Element<'_>) -> Read<(Grid, UVec2)> {
    if let Some(other) = unknown_orientation(map) {
        let message = format!(
            "this map's orientation is {other}, and only these can be imported: {}",
            ORIENTATIONS.join(", ")
        );
        return Err(map.problem_at("orientation", message));
    }
    let size = map.extent(["tilewidth", "tileheight"])?;
    let side = match map.string("orientation").as_str() {
        "isometric" => return Ok((Grid::Isometric, size)),
        "staggered" => 0,
        "hexagonal" => map.length("hexsidelength")?.unwrap_or(0),
        _ => return Ok((Grid::Square, size)),
    };
    let is_of_columns = map.choice("staggeraxis", &["x", "y"]) == Some("x");
    let shifted =
        match (is_of_columns, map.choice("staggerindex", &["odd", "even"]) == Some("even")) {
            (false, false) => Shifted::OddRows,
            (false, true) => Shifted::EvenRows,
            (true, false) => Shifted::OddColumns,
            (true, true) => Shifted::EvenColumns,
        };
    let sides = (if is_of_columns { UVec2::X } else { UVec2::Y } * side).min(size);
    // Tiled steps by whole pixels, which leaves out an odd one.
    let size = ((size - sides) / 2 * 2 + sides).max(UVec2::ONE);
    let side = sides.max_element() as f32;
    Ok((
        if side == 0.0 { Grid::Staggered { shifted } } else { Grid::Hexagonal { shifted, side } },
        size,
    ))
}

/// How the objects of an isometric map, which lie along its columns and rows, come to the screen.
#[derive(Clone, Copy)]
pub struct Projection {
    pub cell_size: Vec2,
    /// Where the top corner of the first cell is.
    pub origin: Vec2,
}

impl Projection {
    fn way(self, way: Vec2) -> Vec2 {
        Vec2::new(way.x - way.y, way.x + way.y) / self.cell_size.y * self.cell_size / 2.0
    }

    /// The other way round.
    pub fn way_in_map(self, way: Vec2) -> Vec2 {
        let Vec2 { x, y } = way / self.cell_size;
        Vec2::new(y + x, y - x) * self.cell_size.y
    }

    /// A box becomes the polygon that it is on the screen. A picture or a text stays upright.
    pub fn apply(self, object: &mut Object, is_picture: bool) {
        object.position = self.origin + self.way(object.position);
        let half = object.size / 2.0;
        let rounded = |radii: Vec2| Shape::Polygon(rounded_box(half * 2.0, radii));
        match object.shape {
            _ if is_picture || object.size == Vec2::ZERO => {}
            Shape::Rectangle => {
                object.shape = Shape::Polygon(Rect::centered(half, object.size).corners().into())
            }
            Shape::Ellipse => object.shape = rounded(half),
            Shape::Capsule => object.shape = rounded(Vec2::splat(half.min_element())),
            _ => {}
        }
        if let Shape::Polygon(points) | Shape::Polyline(points) = &mut object.shape {
            points.iter_mut().for_each(|point| *point = self.way(*point));
        }
    }
}

/// Points round a box of `size` whose corners have `radii`, from its top left corner.
pub fn rounded_box(size: Vec2, radii: Vec2) -> Vec<Vec2> {
    const STEPS: u8 = 16;
    let half = size / 2.0;
    let ways =
        (0..STEPS).map(|step| Vec2::from_angle((f32::from(step) + 0.5) / f32::from(STEPS) * TAU));
    ways.map(|out| half + out * radii + out.signum() * (half - radii)).collect()
}

impl MapContext {
    pub fn projection(&self) -> Option<Projection> {
        let cell_size = self.cell_size.as_vec2();
        let origin = Vec2::X * self.cells.y as f32 * cell_size.x / 2.0;
        (self.grid == Grid::Isometric).then_some(Projection { cell_size, origin })
    }

    /// Where the box round its first cell starts.
    pub fn origin(&self) -> Vec2 {
        self.projection().map_or(Vec2::ZERO, |it| it.origin - Vec2::X * it.cell_size / 2.0)
    }

    /// In pixels.
    pub fn size(&self) -> Vec2 {
        let lattice = Lattice { grid: self.grid, cell_size: self.cell_size.as_vec2() };
        if self.grid == Grid::Square {
            return self.cells.as_vec2() * lattice.cell_size;
        }
        let cells = self.cells.clamp(UVec2::ONE, UVec2::splat(1 << 24)).as_ivec2();
        let bounds = lattice.bounds(Area::sized(Cell::default(), Cell::new(cells.x, cells.y)));
        Vec2::new(bounds.max.x, -bounds.min.y) + self.origin()
    }
}
