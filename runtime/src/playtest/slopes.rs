//! Moves all fields of a search at once, by how each sways each goal.
//!
//! A longer fight that costs less takes more health and less damage together, and neither move helps
//! alone. Slopes are taken over long steps, which noise and whole hits do little to.

use std::ops::RangeInclusive;

const STEP: f64 = 0.125;

/// What a playtest at some point gave.
pub(super) struct Reading {
    /// One for each goal, unless one has no value.
    pub numbers: Option<Vec<f64>>,
    /// How far that is from what is wanted.
    pub miss: f64,
}

/// The best point on a way from `from` to where each number lies in its `aims`.
pub(super) fn follow<E>(
    from: &[f64],
    aims: &[RangeInclusive<f64>],
    slight: f64,
    mut read: impl FnMut(&[f64]) -> Result<Reading, E>,
) -> Result<Vec<f64>, E> {
    const MOST_MOVES: usize = 6;
    const MOVES_A_SURVEY: usize = 3;
    let mut point = from.to_vec();
    let mut reading = read(&point)?;
    let mut best = (reading.miss, point.clone());
    let mut slopes = Vec::new();
    for moves in 0..MOST_MOVES {
        let Some(numbers) = reading.numbers.filter(|_| best.0 > slight) else { break };
        if moves % MOVES_A_SURVEY == 0 {
            slopes = survey(&point, &numbers, &mut read)?;
        }
        point = predicted(&point, &numbers, &slopes, aims);
        reading = read(&point)?;
        if reading.miss < best.0 {
            best = (reading.miss, point.clone());
        }
    }
    Ok(best.1)
}

/// For each goal, its slope along each axis.
fn survey<E>(
    point: &[f64],
    numbers: &[f64],
    read: &mut impl FnMut(&[f64]) -> Result<Reading, E>,
) -> Result<Vec<Vec<f64>>, E> {
    let mut slopes = vec![vec![0.0; point.len()]; numbers.len()];
    for axis in 0..point.len() {
        let mut side = |step: f64| -> Result<_, E> {
            let mut moved = point.to_vec();
            moved[axis] = (moved[axis] + step).clamp(0.0, 1.0);
            let found = read(&moved)?.numbers.map(|numbers| (moved[axis], numbers));
            Ok(found.unwrap_or_else(|| (point[axis], numbers.to_vec())))
        };
        let (low, below) = side(-STEP)?;
        let (high, above) = side(STEP)?;
        for (goal, row) in slopes.iter_mut().enumerate().filter(|_| high > low) {
            row[axis] = (above[goal] - below[goal]) / (high - low);
        }
    }
    Ok(slopes)
}

/// The nearest point at which the slopes put each number in its range. It takes the shortest way
/// into one range after another, again and again.
fn predicted(
    from: &[f64],
    numbers: &[f64],
    slopes: &[Vec<f64>],
    aims: &[RangeInclusive<f64>],
) -> Vec<f64> {
    const ROUNDS: usize = 200;
    /// Slopes say little of what lies further off.
    const REACH: f64 = 3.0 * STEP;
    let mut point = from.to_vec();
    for _ in 0..ROUNDS {
        for ((number, row), aim) in numbers.iter().zip(slopes).zip(aims) {
            let gains =
                row.iter().zip(&point).zip(from).map(|((slope, at), start)| slope * (at - start));
            let expected = number + gains.sum::<f64>();
            let lack = expected.clamp(*aim.start(), *aim.end()) - expected;
            let steepness = row.iter().map(|slope| slope * slope).sum::<f64>().max(1e-9);
            for ((at, slope), start) in point.iter_mut().zip(row).zip(from) {
                let moved = *at + lack * slope / steepness;
                *at = moved.clamp(start - REACH, start + REACH).clamp(0.0, 1.0);
            }
        }
    }
    point
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_goes_along_a_narrow_valley_in_few_playtests_and_leaves_alone_what_has_no_effect() {
        let aims = [0.78..=0.82, 0.98..=1.02];
        let numbers = |it: &[f64]| vec![it[0], (50.0 * (it[0] + it[1])).round() / 50.0];
        let mut playtests = 0;
        let point = follow(&[0.5, 0.5, 0.3], &aims, 1e-9, |it| {
            playtests += 1;
            let off = |(it, aim): (f64, &RangeInclusive<f64>)| {
                (it.clamp(*aim.start(), *aim.end()) - it).abs()
            };
            let miss = numbers(it).into_iter().zip(&aims).map(off).sum();
            Ok::<_, ()>(Reading { numbers: Some(numbers(it)), miss })
        });
        let point = point.unwrap();
        assert!((point[0] - 0.8).abs() < 0.03 && (point[1] - 0.2).abs() < 0.05, "{point:?}");
        assert_eq!(point[2], 0.3);
        assert!(playtests <= 12, "{playtests}");
    }
}
