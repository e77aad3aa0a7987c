//! The runtime through its public API. One test binary, so that it links once.

#![allow(clippy::unwrap_used)]

#[cfg(feature = "attach")]
mod attach;
#[cfg(feature = "attach")]
mod attach_laws;
mod described;
mod determinism;
mod edits;
mod gameplay;
mod in_memory;
mod laws;
mod live_updates;
mod merging;
mod ordinary_types;
mod other_engines;
mod own_loop;
mod own_state;
mod plain;
mod playtests;
mod plugins;
mod properties;
mod replay;
mod same_names;
mod shortcuts;
mod support;
mod tile_drawing;
mod tile_rules;
mod tile_text;
