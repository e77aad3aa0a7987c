#![no_main]

#[path = "../../src/import/laws.rs"]
mod laws;

libfuzzer_sys::fuzz_target!(|bundle: &str| drop(laws::import("map.tmx", bundle)));
