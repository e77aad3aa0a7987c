//! Looks for the point nearest to a start at which a noisy, stepped function is zero.
//!
//! Each coordinate goes from 0 to 1. It only compares points, so it works where slopes mislead.

/// How far `point` is from what is wanted: 0 if it will do. An error ends the search.
pub(super) trait Miss<E>: FnMut(&[f64]) -> Result<f64, E> {}

impl<E, F: FnMut(&[f64]) -> Result<f64, E>> Miss<E> for F {}

const FIRST_STEP: f64 = 0.125;
const SHORTEST_STEP: f64 = 1.0 / 200.0;

/// The best point that it finds from `from`, as near to `home` as it gets. A `slight` miss is not
/// worth shorter steps or a look elsewhere, which would gain no more than the noise.
pub(super) fn search<E>(
    home: &[f64],
    from: &[f64],
    slight: f64,
    mut miss: impl Miss<E>,
) -> Result<Vec<f64>, E> {
    let mut best = Best { home, point: from.to_vec(), miss: miss(from)? };
    if best.miss > slight {
        best.descend(&mut miss, slight)?;
    }
    if best.miss > slight {
        // It may lie on a plateau, such as where every run is lost, or in a hollow.
        let stuck = best.point.clone();
        for point in scattered(from.len()) {
            best.try_point(&mut miss, point)?;
        }
        if best.point != stuck {
            best.descend(&mut miss, slight)?;
        }
    }
    best.draw_home(&mut |point: &[f64]| Ok(miss(point)?.max(slight)), slight)?;
    Ok(best.point)
}

struct Best<'a> {
    home: &'a [f64],
    point: Vec<f64>,
    miss: f64,
}

impl Best<'_> {
    /// Goes to `point` if that is better, or as good and nearer to home.
    fn try_point<E>(&mut self, miss: &mut impl Miss<E>, point: Vec<f64>) -> Result<bool, E> {
        let point: Vec<_> = point.into_iter().map(|it| it.clamp(0.0, 1.0)).collect();
        let missed = miss(&point)?;
        let away = |point: &[f64]| -> f64 {
            point.iter().zip(self.home).map(|(a, b)| (a - b) * (a - b)).sum()
        };
        let is_better = (missed, away(&point)) < (self.miss, away(&self.point));
        if is_better {
            self.point = point;
            self.miss = missed;
        }
        Ok(is_better)
    }

    fn moved(&self, axis: usize, step: f64) -> Vec<f64> {
        let mut point = self.point.clone();
        point[axis] += step;
        point
    }

    /// Steps along each axis while that helps, and then with shorter steps.
    fn descend<E>(&mut self, miss: &mut impl Miss<E>, slight: f64) -> Result<(), E> {
        const MOST_ROUNDS: usize = 24;
        let mut step = FIRST_STEP;
        let mut ways = vec![1.0; self.point.len()];
        for _ in 0..MOST_ROUNDS {
            let before = self.miss;
            for (axis, way) in ways.iter_mut().enumerate() {
                if !self.walk(miss, axis, *way * step)? && self.walk(miss, axis, -*way * step)? {
                    *way = -*way;
                }
            }
            if self.miss >= before {
                step /= 2.0;
            }
            if self.miss <= slight || step < SHORTEST_STEP {
                break;
            }
        }
        Ok(())
    }

    /// Says whether it has moved.
    fn walk<E>(&mut self, miss: &mut impl Miss<E>, axis: usize, step: f64) -> Result<bool, E> {
        let mut has_moved = false;
        while self.miss > 0.0 && self.try_point(miss, self.moved(axis, step))? {
            has_moved = true;
        }
        Ok(has_moved)
    }

    /// Takes back as much of each move as is not needed. One `slight` miss is as good as another.
    fn draw_home<E>(&mut self, miss: &mut impl Miss<E>, slight: f64) -> Result<(), E> {
        self.miss = self.miss.max(slight);
        for axis in 0..self.point.len() {
            for share in [1.0, 0.5, 0.25, 0.125] {
                let way = (self.home[axis] - self.point[axis]) * share;
                if way != 0.0 && self.try_point(miss, self.moved(axis, way))? && share == 1.0 {
                    break;
                }
            }
        }
        Ok(())
    }
}

/// Points that cover the whole space evenly, its two far corners first.
fn scattered(dimensions: usize) -> impl Iterator<Item = Vec<f64>> {
    const STRIDES: [f64; 8] =
        [0.618_034, 0.414_214, 0.732_051, 0.236_068, 0.645_751, 0.316_625, 0.123_106, 0.795_832];
    let spread = (1..=6 * dimensions).map(move |index| {
        (0..dimensions).map(|axis| (index as f64 * STRIDES[axis % STRIDES.len()]).fract()).collect()
    });
    [vec![0.0; dimensions], vec![1.0; dimensions]].into_iter().chain(spread)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(home: &[f64], miss: impl Fn(&[f64]) -> f64) -> Vec<f64> {
        search(home, home, 0.0, |point: &[f64]| Ok::<_, ()>(miss(point))).unwrap()
    }

    fn outside(number: f64, low: f64, high: f64) -> f64 {
        let off = (low - number).max(number - high).max(0.0);
        off * off
    }

    #[test]
    fn it_stops_near_the_nearer_end_and_leaves_alone_what_has_no_effect() {
        let point = found(&[0.1, 0.3], |it| outside(it[0], 0.6, 0.9));
        assert!((0.6..0.68).contains(&point[0]) && point[1] == 0.3, "{point:?}");
    }

    #[test]
    fn it_meets_two_goals_that_pull_on_both_axes_through_steps() {
        let stepped = |number: f64| (number * 40.0).floor() / 40.0;
        let miss = |it: &[f64]| {
            outside(stepped(it[0]) + it[1], 1.15, 1.25)
                + outside(stepped(it[0]) - it[1], 0.35, 0.45)
        };
        assert_eq!(miss(&found(&[0.1, 0.9], miss)), 0.0);
    }

    #[test]
    fn it_gets_off_a_plateau() {
        let miss = |it: &[f64]| if it[0] < 0.8 { 99.0 } else { outside(it[0], 0.85, 0.88) };
        assert_eq!(miss(&found(&[0.1], miss)), 0.0);
    }
}
