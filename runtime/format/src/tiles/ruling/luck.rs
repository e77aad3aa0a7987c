//! Chance that follows from a seed and a cell alone. It gives the numbers that LDtk does.

use super::gradients::GRADIENTS;
use crate::grid::Cell;

/// One of `0..count`.
pub(super) fn roll(seed: i64, cell: Cell, count: u32) -> u32 {
    let sum = seed + 374_761_393 * i64::from(cell.column) + 668_265_263 * i64::from(cell.row);
    let sum = sum as i32;
    // JavaScript multiplies in floating point, which drops the product's last bits.
    let mixed = (f64::from(sum ^ (sum >> 13)) * 1_274_126_177.0) as i64 as i32;
    (mixed ^ (mixed >> 16)) as u32 % count.max(1)
}

/// The number that a file means by `number`: 0.1, and not 0.10000000149.
pub(super) fn as_written(number: f32) -> f64 {
    number.to_string().parse().unwrap_or(number.into())
}

/// Whether `cell` is in one of the patches.
pub(super) fn is_in_patch(seed: i64, cell: Cell, scale: f64, octaves: u32) -> bool {
    let octave = |octave: u32| {
        let zoom = f64::from(1_u32 << octave.min(30));
        let [x, y] = [cell.column, cell.row].map(|it| f64::from(it) * scale * zoom);
        noise(seed + i64::from(octave), x, y) / zoom
    };
    (0..octaves).map(octave).sum::<f64>() >= 0.0
}

fn noise(seed: i64, x: f64, y: f64) -> f64 {
    const PERIOD: i64 = 50;
    const STRENGTH: f64 = 2.12;
    let slope = |column: f64, row: f64| {
        let [across, down] = [column, row].map(|it| (it as i64).rem_euclid(PERIOD));
        let hash = (seed * 1013 + across * 1619 + down * 31337) as u32;
        let [dx, dy] = GRADIENTS[((hash ^ (hash >> 8)) & 0xff) as usize];
        dx * STRENGTH * (x - column) + dy * STRENGTH * (y - row)
    };
    let blend = |from: f64, to: f64, share: f64| {
        let square = share * share;
        from + square * share * (6.0 * square - 15.0 * share + 10.0) * (to - from)
    };
    let left = x.floor();
    let top = y.floor();
    let along = |row: f64| blend(slope(left, row), slope(left + 1.0, row), x - left);
    blend(along(top), along(top + 1.0), y - top)
}
