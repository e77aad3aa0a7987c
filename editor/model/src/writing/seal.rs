//! Lets an output vouch for itself, wherever it is taken: it carries a checksum of the rest of it,
//! in a place that its readers pass over.

use sha2::{Digest, Sha256};

const LABEL: &str = "levelsmith-sha256:";
/// The length, the type and the CRC of a PNG's chunk.
const CHUNK_FRAME: usize = 12;
const PNG_KEYWORD: &str = "Comment\0";

/// A format of output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seal {
    /// A text chunk before the last chunk.
    Png,
    /// The first key of a pretty-printed object.
    Json,
    /// A comment on the last line.
    Ron,
    /// A comment on the last line of XML or Markdown.
    Markup,
}

/// What a file is to an output that would replace it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Standing {
    Untouched,
    /// An output of 0.1, which cannot say whether it was edited.
    Unsealed,
    Edited,
    Foreign,
}

/// SHA-256, in hexadecimal.
pub fn checksum(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

impl Seal {
    pub fn put_on(self, plain: &[u8]) -> Vec<u8> {
        let mark = format!("{LABEL}{}", checksum(plain));
        let (place, seal) = match self {
            Self::Png => (plain.len().saturating_sub(CHUNK_FRAME), text_chunk(&mark)),
            Self::Json => ("{\n".len(), format!("  \"checksum\": \"{mark}\",\n").into()),
            Self::Ron => (plain.len(), format!("// {mark}\n").into()),
            Self::Markup => (plain.len(), format!("<!-- {mark} -->\n").into()),
        };
        let (before, after) = plain.split_at(place.min(plain.len()));
        [before, &seal, after].concat()
    }

    /// `file` as it would be with no seal.
    pub fn taken_off(self, file: &[u8]) -> Vec<u8> {
        let file = self.normalized(file);
        let has_label = |part: &[u8]| part.windows(LABEL.len()).any(|it| it == LABEL.as_bytes());
        if self == Self::Png {
            let length = text_chunk(&format!("{LABEL}{}", checksum(&[]))).len();
            let end = file.len().saturating_sub(CHUNK_FRAME);
            let start = end.saturating_sub(length);
            return if has_label(&file[start..end]) {
                [&file[..start], &file[end..]].concat()
            } else {
                file
            };
        }
        let mut lines: Vec<_> = file.split_inclusive(|byte| *byte == b'\n').collect();
        // The level's own text may hold the label too, but lies further in.
        let place = match self {
            Self::Json => lines.iter().position(|line| has_label(line)),
            _ => lines.iter().rposition(|line| has_label(line)),
        };
        place.map(|place| lines.remove(place));
        lines.concat()
    }

    /// git and text editors change line ends and byte-order marks, and that is no edit.
    fn normalized(self, file: &[u8]) -> Vec<u8> {
        match str::from_utf8(file) {
            Ok(text) if self != Self::Png => {
                text.trim_start_matches('\u{feff}').replace("\r\n", "\n").into()
            }
            _ => file.to_vec(),
        }
    }

    /// What `old` is to the output `new`, which has no seal yet.
    pub(super) fn judge(self, old: &[u8], new: &[u8]) -> Standing {
        let whole = self.normalized(old);
        let plain = self.taken_off(old);
        // An empty file, as `mktemp` makes, holds nothing to lose.
        if old.is_empty() || whole == new || whole == self.put_on(&plain) {
            Standing::Untouched
        } else if plain != whole {
            Standing::Edited
        } else if self.is_of_first_release(&whole) {
            Standing::Unsealed
        } else {
            Standing::Foreign
        }
    }

    fn is_of_first_release(self, file: &[u8]) -> bool {
        match self {
            Self::Png => false,
            Self::Json => serde_json::from_slice::<serde_json::Map<_, _>>(file).is_ok_and(|json| {
                json.keys().eq(["version", "name", "entities"]) && json["entities"].is_object()
            }),
            Self::Ron => file.starts_with(b"// Written by the game's `schema` command.\n"),
            Self::Markup => file.starts_with(b"# Components\n\n`levelsmith schema --markdown"),
        }
    }
}

fn text_chunk(text: &str) -> Vec<u8> {
    let data = format!("{PNG_KEYWORD}{text}");
    let body = format!("tEXt{data}");
    let mut crc = flate2::Crc::new();
    crc.update(body.as_bytes());
    [&(data.len() as u32).to_be_bytes(), body.as_bytes(), &crc.sum().to_be_bytes()].concat()
}
