#![no_main]

#[path = "../../src/import/laws.rs"]
mod laws;
mod numbers;

libfuzzer_sys::fuzz_target!(|bundle: &str| drop(laws::import("map.tmx", bundle)));
