//! The edges of what is solid, with no seams for a physics engine's bodies to catch on.

use std::collections::BTreeMap;

use glam::Vec2;

use super::solids::solid_cover;
use crate::world::{Entity, World};

/// Corners that are nearer than one of these parts of a pixel are one.
const FINENESS: f32 = 64.0;

type Corner = [i64; 2];

fn corner(point: Vec2) -> Corner {
    point.to_array().map(|it| (it * FINENESS).round() as i64)
}

/// The sides of the polygon `points`, with its inside on their left.
fn sides(mut points: Vec<Vec2>) -> Vec<[Vec2; 2]> {
    let pairs = |points: &[Vec2]| -> Vec<_> {
        points.iter().zip(points.iter().cycle().skip(1)).map(|(a, b)| [*a, *b]).collect()
    };
    let first = points.first().copied().unwrap_or_default();
    if pairs(&points).iter().map(|[a, b]| (*a - first).perp_dot(*b - first)).sum::<f32>() < 0.0 {
        points.reverse();
    }
    pairs(&points)
}

/// Closed lines round the solid tiles of the layer `entity`, relative to it. What is solid lies on
/// their left, so a hole goes round clockwise. Cells and shapes that share a whole side are joined.
pub fn outlines(world: &World, entity: Entity) -> Vec<Vec<Vec2>> {
    let Some((lattice, cover)) = solid_cover(world, entity) else { return Vec::new() };
    let is_open = |[from, to]: &[Vec2; 2]| {
        let beyond = from.midpoint(*to) - (*to - *from).perp() * 0.05;
        cover.full.binary_search(&lattice.cell_at(beyond)).is_err()
    };
    let of_cells = cover.full.iter().flat_map(|cell| sides(lattice.outline(*cell))).filter(is_open);
    let mut ends = BTreeMap::<Corner, Vec<Corner>>::new();
    for side in of_cells.chain(cover.shapes.iter().cloned().flat_map(sides)) {
        let [from, to] = side.map(corner);
        let back = ends.entry(to).or_default();
        match back.iter().position(|it| *it == from) {
            Some(place) => _ = back.swap_remove(place),
            None => ends.entry(from).or_default().extend((from != to).then_some(to)),
        }
    }
    let mut outlines = Vec::new();
    for start in Vec::from_iter(ends.keys().copied()) {
        loop {
            let mut corners = Vec::new();
            let mut at = start;
            while let Some(next) =
                ends.get_mut(&at).filter(|_| corners.is_empty() || at != start).and_then(Vec::pop)
            {
                corners.push(std::mem::replace(&mut at, next));
            }
            if corners.is_empty() {
                break;
            }
            outlines.push(bends(&corners));
        }
    }
    outlines
}

/// Those of `corners` that do not lie on a straight stretch.
fn bends(corners: &[Corner]) -> Vec<Vec2> {
    let count = corners.len();
    let is_bend = |place: &usize| {
        let [a, b, c] = [count - 1, 0, 1].map(|step| corners[(place + step) % count]);
        (b[0] - a[0]) * (c[1] - b[1]) != (b[1] - a[1]) * (c[0] - b[0])
    };
    (0..count)
        .filter(is_bend)
        .map(|place| Vec2::from(corners[place].map(|it| it as f32 / FINENESS)))
        .collect()
}
