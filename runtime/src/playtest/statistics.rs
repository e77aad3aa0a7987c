//! What some runs say of a number, and how sure that is.

use serde::{Serialize, Serializer};

/// A difference of this many standard errors comes by chance one time in twenty.
const SURE: f64 = 1.96;

/// One number from each of some runs. In JSON it is its median with the 10th and the 90th
/// percentile, or `null` if it is empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sample {
    sorted: Vec<f64>,
}

impl FromIterator<f64> for Sample {
    fn from_iter<I: IntoIterator<Item = f64>>(numbers: I) -> Self {
        let mut sorted: Vec<_> = numbers.into_iter().filter(|it| it.is_finite()).collect();
        sorted.sort_by(f64::total_cmp);
        Self { sorted }
    }
}

impl Sample {
    /// The numbers, rising.
    pub fn numbers(&self) -> &[f64] {
        &self.sorted
    }

    /// The number that `share` of them lie below, between the two nearest.
    pub fn percentile(&self, share: f64) -> Option<f64> {
        let place = share * self.sorted.len().checked_sub(1)? as f64;
        let below = self.sorted[place.floor() as usize];
        let above = self.sorted[place.ceil() as usize];
        Some(below + (above - below) * place.fract())
    }

    /// The middle one.
    pub fn median(&self) -> Option<f64> {
        self.percentile(0.5)
    }

    /// The 10th and the 90th percentile.
    pub fn spread(&self) -> Option<(f64, f64)> {
        self.percentile(0.1).zip(self.percentile(0.9))
    }

    /// Their mean.
    pub fn mean(&self) -> Option<f64> {
        let count = Some(self.sorted.len()).filter(|count| *count > 0)?;
        Some(self.sorted.iter().sum::<f64>() / count as f64)
    }

    /// Where the median of endless runs lies, 19 times in 20.
    pub fn median_bounds(&self) -> Option<(f64, f64)> {
        let reach = (SURE / 2.0 / (self.sorted.len() as f64).sqrt()).min(0.5);
        self.percentile(0.5 - reach).zip(self.percentile(0.5 + reach))
    }

    /// For numbers that are 0 or 1, where their mean lies 19 times in 20: Wilson's interval.
    pub fn share_bounds(&self) -> Option<(f64, f64)> {
        let share = self.mean()?;
        let weight = SURE * SURE / self.sorted.len() as f64;
        let middle = (share + weight / 2.0) / (1.0 + weight);
        let reach =
            (weight * share * (1.0 - share) + weight * weight / 4.0).sqrt() / (1.0 + weight);
        Some(((middle - reach).max(0.0), (middle + reach).min(1.0)))
    }

    /// Whether `other` is higher or lower by more than luck explains: the Mann-Whitney test.
    pub fn differs_from(&self, other: &Self) -> bool {
        let ours = self.sorted.len() as f64;
        let theirs = other.sorted.len() as f64;
        let all = ours + theirs;
        let beaten = |number: &f64| {
            let below = other.sorted.partition_point(|it| it < number);
            let up_to = other.sorted.partition_point(|it| it <= number);
            (below + up_to) as f64 / 2.0
        };
        let wins: f64 = self.sorted.iter().map(beaten).sum();
        let together: Self = self.sorted.iter().chain(&other.sorted).copied().collect();
        let ties = together.sorted.chunk_by(|a, b| a == b).map(|tie| tie.len() as f64);
        let tied: f64 = ties.map(|size| size * size * size - size).sum();
        let variance = ours * theirs / 12.0 * (all + 1.0 - tied / (all * (all - 1.0)));
        variance > 0.0 && (wins - ours * theirs / 2.0).abs() - 0.5 > SURE * variance.sqrt()
    }
}

impl Serialize for Sample {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Spread {
            median: f32,
            low: f32,
            high: f32,
        }
        let spread = self.median().zip(self.spread()).map(|(median, (low, high))| Spread {
            median: median as f32,
            low: low as f32,
            high: high as f32,
        });
        spread.serialize(serializer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::basics::noise;

    fn sample(numbers: impl IntoIterator<Item = u32>) -> Sample {
        numbers.into_iter().map(f64::from).collect()
    }

    #[test]
    fn percentiles_lie_between_the_nearest_numbers() {
        let tens = sample([40, 0, 100, 20, 10, 30, 50, 60, 70, 80, 90]);
        assert_eq!((tens.median(), tens.spread()), (Some(50.0), Some((10.0, 90.0))));
        assert_eq!(sample([1, 2]).median(), Some(1.5));
        assert_eq!((sample([]).median(), sample([]).median_bounds()), (None, None));
    }

    #[test]
    fn wilsons_interval_of_eight_in_ten_is_the_textbooks() {
        let (low, high) = sample([1, 1, 1, 1, 1, 1, 1, 1, 0, 0]).share_bounds().unwrap();
        assert!((low - 0.490).abs() < 0.001 && (high - 0.943).abs() < 0.001, "{low} {high}");
    }

    #[test]
    fn luck_is_taken_for_a_difference_about_one_time_in_twenty_and_a_real_one_is_found() {
        let drawn = |seed: u64, shift: f64| -> Sample {
            (0..20).map(|index| f64::from(noise(seed * 20 + index)) + shift).collect()
        };
        let found = |shift: f64| {
            (0..1000)
                .filter(|it| drawn(2 * it, 0.0).differs_from(&drawn(2 * it + 1, shift)))
                .count()
        };
        assert!((20..=80).contains(&found(0.0)), "{}", found(0.0));
        assert!(found(0.5) > 980);
        assert!(!sample([5; 20]).differs_from(&sample([5; 20])));
        assert!(!sample([1]).differs_from(&sample([])));
    }
}
