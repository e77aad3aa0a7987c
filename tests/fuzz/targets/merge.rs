#![no_main]

// Form feeds part the three versions.
libfuzzer_sys::fuzz_target!(|text: &str| {
    if let [base, ours, theirs] = text.split('\x0c').collect::<Vec<_>>()[..] {
        laws::merge([base, ours, theirs]);
    }
});
