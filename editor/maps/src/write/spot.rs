//! Finds a place for the player to stand.

use std::collections::{BTreeSet, HashSet};

use levelsmith_runtime::gameplay::Hazard;
use levelsmith_runtime::glam::IVec2;
use levelsmith_runtime::limits::MAX_CELL_DISTANCE;
use levelsmith_runtime::sim::World;
use levelsmith_runtime::{Rect, Vec2};

use crate::source::{Map, tidy, to_world};

/// The nearest centre at which `body` is free, within a few of its lengths.
pub fn near(world: &World, body: Rect) -> Option<Vec2> {
    const REACH: i32 = 36;
    let mut steps: Vec<_> = cells(IVec2::splat(-REACH), IVec2::splat(REACH + 1)).collect();
    steps.sort_by_key(|step| step.length_squared());
    let mut centres =
        steps.into_iter().map(|step| tidy(body.center() + step.as_vec2() * body.size() / 6.0));
    centres.find(|centre| !world.has_wall_in(Rect::centered(*centre, body.size())))
}

/// An open cell near the middle of the largest floor. With none, one beside the map.
/// One that `needs_floor` has something solid under it, if there is any such.
pub fn anywhere(world: &World, map: &Map, body: Vec2, needs_floor: bool) -> Vec2 {
    const REACH: i32 = 64;
    let cell_size = map.cell_size.as_vec2();
    let centre_of = |cell: IVec2| to_world((cell.as_vec2() + 0.5) * cell_size);
    let bounds = map.bounds();
    let first = (bounds.min / cell_size).floor().as_ivec2();
    let end = (bounds.max / cell_size).ceil().as_ivec2();
    let middle = (bounds.center() / cell_size).as_ivec2();
    let distance = |a: IVec2, b: IVec2| a.as_vec2().distance_squared(b.as_vec2()) as i64;
    let middle = floor_cells(map).min_by_key(|cell| distance(*cell, middle)).unwrap_or(middle);
    // A map may claim any size, but no layer has cells further out than this.
    let middle = middle.clamp(IVec2::splat(-MAX_CELL_DISTANCE), IVec2::splat(MAX_CELL_DISTANCE));
    let from = first.max(middle - REACH);
    let to = end.min(middle + REACH);
    let floor: HashSet<_> =
        floor_cells(map).filter(|cell| cell.cmpge(from).all() && cell.cmplt(to).all()).collect();
    let hazards = world.tile_areas::<Hazard>();
    let area = |cell: IVec2| Rect::centered(centre_of(cell), body);
    let is_free = |cell: &IVec2| {
        !world.has_wall_in(area(*cell)) && hazards.near(area(*cell)).next().is_none()
    };
    let stands = |cell: IVec2| needs_floor && world.has_wall_in(area(cell + IVec2::Y));
    let rooms = rooms(cells(from, to).filter(is_free));
    let room = rooms
        .into_iter()
        .max_by_key(|room| (room.iter().filter(|cell| floor.contains(cell)).count(), room.len()));
    let room = room.unwrap_or_default();
    let inside: HashSet<_> = room.iter().copied().collect();
    let merit = |cell: &IVec2| {
        let open = cells(*cell - 1, *cell + 2).filter(|cell| inside.contains(cell)).count();
        (stands(*cell), floor.contains(cell), open, -distance(*cell, middle))
    };
    centre_of(
        room.iter()
            .copied()
            .max_by_key(merit)
            .unwrap_or(IVec2::new(first.x.saturating_sub(2), middle.y)),
    )
}

fn cells(from: IVec2, to: IVec2) -> impl Iterator<Item = IVec2> {
    (from.y..to.y).flat_map(move |y| (from.x..to.x).map(move |x| IVec2::new(x, y)))
}

/// The map's cells that show a tile.
fn floor_cells(map: &Map) -> impl Iterator<Item = IVec2> {
    let layers =
        map.layers.iter().filter(|layer| layer.style.visible && layer.style.parallax == Vec2::ONE);
    layers.filter_map(|layer| Some((layer.grid()?, layer.style.offset))).flat_map(
        |(grid, offset)| {
            let cell_size = map.cell_size.as_vec2();
            grid.tiles.iter().map(move |tile| {
                ((grid.rect(tile.cell).center() + offset) / cell_size).floor().as_ivec2()
            })
        },
    )
}

/// Groups the cells that can be walked between.
fn rooms(free: impl Iterator<Item = IVec2>) -> Vec<Vec<IVec2>> {
    let mut left: BTreeSet<_> = free.map(|cell| cell.to_array()).collect();
    let mut rooms = Vec::new();
    while let Some(start) = left.pop_first() {
        let mut room = vec![IVec2::from(start)];
        let mut visited = 0;
        while let Some(cell) = room.get(visited).copied() {
            let around = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|way| cell + way);
            room.extend(around.into_iter().filter(|next| left.remove(&next.to_array())));
            visited += 1;
        }
        rooms.push(room);
    }
    rooms
}
