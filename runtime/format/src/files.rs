//! Reads whole files, within the limits, and follows their paths.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::limits::MAX_FILE_BYTES;
use crate::problem::{Flaw, Locator, Problem, Problems};

/// Reads a file of at most [`MAX_FILE_BYTES`].
///
/// # Errors
/// The file is missing, unreadable or too large.
pub fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let too_large = || io::Error::other(format!("it is larger than {} MiB", MAX_FILE_BYTES >> 20));
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    if length > MAX_FILE_BYTES {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_FILE_BYTES { Err(too_large()) } else { Ok(bytes) }
}

/// Reads a UTF-8 file. A byte-order mark stays in the text.
///
/// # Errors
/// The file cannot be read, or has another encoding.
pub fn read_text(path: &Path) -> Result<String, Problems> {
    let bytes = read_bytes(path)
        .map_err(|error| Problem::in_file(path, format!("cannot read this file: {error}")))?;
    decode_text(bytes, path)
}

/// The contents of the file `path` as text.
///
/// # Errors
/// They are not UTF-8.
pub fn decode_text(bytes: Vec<u8>, path: &Path) -> Result<String, Problems> {
    if let [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [0, 1..=127, ..] | [1..=127, 0, ..] = bytes[..] {
        return Err(Problem::in_file(path, "this file is UTF-16: save it as UTF-8").into());
    }
    String::from_utf8(bytes).map_err(|error| {
        let flaw = Flaw::error(
            error.utf8_error().valid_up_to(),
            "this is not UTF-8: save the file as UTF-8",
        );
        Locator::new(path, &String::from_utf8_lossy(error.as_bytes())).problem(flaw).into()
    })
}

/// Where a chain of symlinks ends, whether or not a file is there.
pub fn follow_links(path: &Path) -> PathBuf {
    link_chain(path).last().unwrap_or_default()
}

/// `path`, and then each path that it leads to by a symlink.
pub fn link_chain(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    // The system refuses a longer one, as a loop.
    const LONGEST_CHAIN: usize = 41;
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(LONGEST_CHAIN)
}

/// Whether both paths lead to one file.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    a == b || a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}
