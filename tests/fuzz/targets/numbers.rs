//! A mutator that puts extreme numbers into a text. Changing bytes seldom makes one.

const EXTREMES: &[&str] = &[
    "0",
    "-1",
    "1",
    "0.5",
    "1e-40",
    "255",
    "8193",
    "65536",
    "1048576",
    "16777217",
    "2147483647",
    "-2147483648",
    "4294967295",
    "9223372036854775807",
    "3e38",
    "-3e38",
    "1e300",
];

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    match with_extreme(&data[..size], seed as usize / 2) {
        Some(text) if seed.is_multiple_of(2) && text.len() <= max_size => {
            data[..text.len()].copy_from_slice(&text);
            text.len()
        }
        _ => libfuzzer_sys::fuzzer_mutate(data, size, max_size),
    }
});

/// `text` with one of its numbers replaced, if it has any.
fn with_extreme(text: &[u8], choice: usize) -> Option<Vec<u8>> {
    let is_numeric = |at: usize| matches!(text.get(at), Some(b'0'..=b'9' | b'-' | b'.'));
    let is_start =
        |at: &usize| is_numeric(*at) && !text[at - 1].is_ascii_alphabetic() && !is_numeric(at - 1);
    let starts: Vec<_> = (1..text.len()).filter(is_start).collect();
    let start = starts[(choice / EXTREMES.len()).checked_rem(starts.len())?];
    let end = (start..).find(|at| !is_numeric(*at))?;
    Some([&text[..start], EXTREMES[choice % EXTREMES.len()].as_bytes(), &text[end..]].concat())
}
