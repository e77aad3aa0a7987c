#![no_main]

#[path = "../../../runtime/tests/runtime/attach_laws.rs"]
mod laws;
mod numbers;

// The first byte says which end reads the lines.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match bytes {
    [b'<', lines @ ..] => drop(laws::replies(lines)),
    [b'>', lines @ ..] => drop(laws::requests(&[laws::HELLO.as_bytes(), b"\n", lines].concat())),
    ungreeted => drop(laws::requests(ungreeted)),
});
