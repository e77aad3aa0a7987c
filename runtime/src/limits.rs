//! Sizes past which input is refused. Each is far above real use.

pub use levelsmith_format::limits::*;

/// The longest recording, in ticks: a day.
pub const MAX_RECORDED_TICKS: u64 = 24 * 60 * 60 * 60;

/// The most runs in a sweep.
pub const MAX_SWEEP_RUNS: usize = 100_000;

/// The longest side of a texture, in pixels.
pub const MAX_TEXTURE_SIDE: u32 = 8192;

/// The most memory that a project's decoded textures may take, at four bytes a pixel.
pub const MAX_TEXTURE_BYTES: u64 = 1 << 30;

/// Spawners wait, and rules spawn nothing, while the world has this many entities.
pub const MAX_SPAWNING_ENTITIES: usize = 500_000;

/// How often rules may set each other off, one after another, in one tick.
pub const MAX_RULE_CHAIN: usize = 1000;

/// The most rules that other rules may set off in one tick.
pub const MAX_RULES_SET_OFF: usize = 100_000;

/// The longest sound, in frames: about 23 minutes at 48,000 a second.
pub const MAX_SOUND_FRAMES: usize = 1 << 26;

/// The most letters that a label shows.
pub const MAX_LABEL_LETTERS: usize = 2000;
