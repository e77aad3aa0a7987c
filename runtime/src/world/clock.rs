//! Game time, counted in whole ticks because a sum of fractions drifts.

/// The fixed rate of the simulation.
pub const TICKS_PER_SECOND: u32 = 60;

/// The length of a tick.
pub const TICK_SECONDS: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// The fewest ticks that last `seconds`. An excess of a thousandth of a tick is taken for rounding
/// error, so that 0.2 s is 12 ticks.
#[inline]
pub fn ticks_in(seconds: f64) -> u64 {
    // Every gun asks this on every tick, and `ceil` is a call into the C library.
    let ticks = f64::from(TICKS_PER_SECOND) * seconds - 0.001;
    let whole = ticks as i64;
    whole.saturating_add(((whole as f64) < ticks).into()).max(0) as u64
}

/// Turns the uneven time between frames into whole ticks.
#[derive(Clone, Debug, Default)]
pub struct Clock {
    owed_ticks: f64,
}

impl Clock {
    /// After a longer stall the game falls behind, since catching up would stall it again.
    const MOST_TICKS_A_FRAME: f64 = 30.0;

    /// How many ticks to run now that `seconds` more have passed.
    pub fn advance(&mut self, seconds: f64) -> u32 {
        let passed = seconds.max(0.0) * f64::from(TICKS_PER_SECOND);
        // Frames of exactly one tick must not fall a rounding error short of it.
        let owed = (self.owed_ticks + passed + 1e-6).min(Self::MOST_TICKS_A_FRAME);
        self.owed_ticks = owed.fract();
        owed as u32
    }
}
