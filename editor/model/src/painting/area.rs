//! Lines and scatterings of cells.

use levelsmith_runtime::tiles::{Area, Cell, Lattice};

/// From `start` towards `end`, and large enough for walls with a floor between them.
pub fn room_between(start: Cell, end: Cell) -> Area {
    let span = end - start;
    let widened = |span: i32| if span < 0 { span.min(-2) } else { span.max(2) };
    Area::between(start, start + Cell::new(widened(span.column), widened(span.row)))
}

/// The cells of the straight line from `from` to `to`, one for each step along its longer side.
pub fn line(lattice: Lattice, from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let start = lattice.straight(from);
    let span = lattice.straight(to) - start;
    let is_hexagonal = lattice.side() > 0.0;
    // Of a hexagon's two diagonals, one takes two steps.
    let long_way = if lattice.shifted().is_some_and(|it| it.is_of_columns()) {
        span.column - span.row
    } else {
        span.column + span.row
    };
    let steps = span.column.unsigned_abs().max(span.row.unsigned_abs());
    let steps = if is_hexagonal { steps.max(long_way.unsigned_abs()) } else { steps };
    (0..=steps.min(Area::MOST_CELLS as u32)).map(move |step| {
        let share = f64::from(step) / f64::from(steps.max(1));
        if is_hexagonal {
            let [from, to] = [from, to].map(|cell| lattice.rect(cell).center());
            return lattice.cell_at(from.lerp(to, share as f32) + 0.01);
        }
        let along = |length: i32| {
            (f64::from(length) * f64::from(step) / f64::from(steps.max(1))).round() as i32
        };
        lattice.from_straight(start + Cell::new(along(span.column), along(span.row)))
    })
}

/// Whether `cell` is among the `percent` of all cells that the scattering `seed` picks.
pub fn is_scattered(cell: Cell, percent: u32, seed: u64) -> bool {
    let place = (cell.column as u32 as u64) << 32 | cell.row as u32 as u64;
    fastrand::Rng::with_seed(place.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ seed).u32(..100) < percent
}
