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
