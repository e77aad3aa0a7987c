//! Reads the RON files that only the editor uses, and that serde describes.

use std::path::Path;

use levelsmith_runtime::scene::FORMAT_VERSION;
use levelsmith_runtime::{Problem, Problems, files};
use serde::de::DeserializeOwned;

/// Refuses a file whose `version` is newer than this release's.
pub fn read<T: DeserializeOwned>(path: &Path) -> Result<T, Problems> {
    parse(&files::read_text(path)?, path)
}

/// [`read`], with the file's `text` at hand.
pub fn parse<T: DeserializeOwned>(text: &str, path: &Path) -> Result<T, Problems> {
    let text = text.trim_start_matches('\u{feff}');
    if text.trim().is_empty() {
        return Err(Problem::in_file(path, "this file is empty").into());
    }
    if let Some(version) = version_of(text).filter(|version| *version > FORMAT_VERSION) {
        let message =
            format!("format version {version} is newer than this Levelsmith reads: update it");
        return Err(Problem::in_file(path, message).into());
    }
    ron::from_str(text).map_err(|error| {
        let ron::error::Position { line, col } = error.span.start;
        let lines = text.split_inclusive('\n').take(line.saturating_sub(1));
        let start: usize = lines.map(str::len).sum();
        let before = text[start..].chars().take(col.saturating_sub(1));
        let offset = start + before.map(char::len_utf8).sum::<usize>();
        Problem::at(path, text, offset, error.code.to_string()).into()
    })
}

/// It is read apart, since a newer file need not fit today's type.
fn version_of(text: &str) -> Option<u32> {
    let ron::Value::Map(mut fields) = ron::from_str(text).ok()? else { return None };
    fields.remove(&"version".into())?.into_rust().ok()
}
