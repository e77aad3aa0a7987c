//! Reads and writes conflicts as git does.

use diffy::{ConflictStyle, IncompleteHunkStyle, MergeOptions};

use super::Side;
use super::lines::{lines, matches};

/// The values of git's `merge.conflictStyle`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MarkerStyle {
    /// The two sides.
    #[default]
    Merge,
    /// The base between them.
    Diff3,
    /// The same, with the lines that both sides start or end with outside the markers.
    Zdiff3,
}

/// How conflicts are written.
#[derive(Clone, Debug)]
pub struct Markers {
    /// Which versions show.
    pub style: MarkerStyle,
    /// How many characters a marker has.
    pub size: usize,
    /// The names of the base, ours and theirs.
    pub labels: [String; 3],
}

impl Default for Markers {
    fn default() -> Self {
        let labels = ["base", "ours", "theirs"].map(str::to_owned);
        Self { style: MarkerStyle::Merge, size: USUAL_SIZE, labels }
    }
}

const USUAL_SIZE: usize = 7;

/// A text that may have conflicts. It is bytes, since a merge by lines takes any encoding.
pub struct Marked(Vec<Piece>);

enum Piece {
    Settled(Vec<u8>),
    Open { base: Option<Vec<u8>>, ours: Vec<u8>, theirs: Vec<u8> },
}

/// The character and the size of the marker that `line` is, if it could be one.
pub(super) fn marker(line: &[u8]) -> Option<(u8, usize)> {
    let sign = *line.first().filter(|sign| b"<|=>".contains(sign))?;
    let size = line.iter().take_while(|byte| **byte == sign).count();
    line.get(size).is_none_or(u8::is_ascii_whitespace).then_some((sign, size))
}

impl Marked {
    /// A text without conflicts.
    pub fn settled(text: Vec<u8>) -> Self {
        Self(vec![Piece::Settled(text)])
    }

    /// Reads markers of any style. `None` if there are none, or one is missing.
    pub fn parse(text: &[u8]) -> Option<Self> {
        let opens = |(sign, size): &(u8, usize)| *sign == b'<' && *size >= USUAL_SIZE;
        let (_, size) = lines(text).into_iter().filter_map(marker).find(opens)?;
        Self::parse_sized(text, size)
    }

    /// What the markers in `text` call our side and theirs.
    pub fn labels(text: &[u8]) -> [String; 2] {
        let label = |sign: u8, line: &[u8]| {
            let (_, size) = marker(line).filter(|it| it.0 == sign)?;
            Some(String::from_utf8_lossy(&line[size..]).trim().to_owned())
        };
        let lines = lines(text);
        let ours = lines.iter().find_map(|line| label(b'<', line));
        let theirs = lines.iter().rev().find_map(|line| label(b'>', line));
        [ours, theirs].map(Option::unwrap_or_default)
    }

    /// Markers of another size are text: those of an earlier merge, inside a base.
    fn parse_sized(text: &[u8], size: usize) -> Option<Self> {
        let mut pieces = Vec::new();
        let mut part = Vec::new();
        let mut base = None;
        let mut ours = Vec::new();
        let mut last = b'>';
        for line in lines(text) {
            let sign = marker(line).filter(|it| it.1 == size).map(|it| it.0);
            let mut end_part = || std::mem::take(&mut part);
            match (last, sign) {
                (b'>', Some(b'<')) => pieces.push(Piece::Settled(end_part())),
                (b'<', Some(b'|' | b'=')) => ours = end_part(),
                (b'|', Some(b'=')) => base = Some(end_part()),
                (b'=', Some(b'>')) => pieces.push(Piece::Open {
                    base: base.take(),
                    ours: std::mem::take(&mut ours),
                    theirs: end_part(),
                }),
                (b'>', Some(b'=' | b'|')) | (_, None) => {
                    part.extend(line);
                    continue;
                }
                _ => return None,
            }
            last = sign?;
        }
        pieces.push(Piece::Settled(part));
        (last == b'>').then_some(Self(pieces))
    }

    /// Merges `[base, ours, theirs]` line by line, as git does without a driver.
    pub fn by_lines([base, ours, theirs]: [&[u8]; 3]) -> Self {
        let sizes = [base, ours, theirs].into_iter().flat_map(lines).filter_map(marker);
        let size = sizes.map(|(_, size)| size + 1).fold(USUAL_SIZE, usize::max);
        let merged = MergeOptions::new()
            .set_conflict_marker_length(size)
            .set_conflict_style(ConflictStyle::Diff3)
            .set_incomplete_hunk_style(IncompleteHunkStyle::Git)
            .merge_bytes(base, ours, theirs);
        merged.map_or_else(
            |marked| {
                Self::parse_sized(&marked, size).unwrap_or_else(|| Self::whole(base, ours, theirs))
            },
            Self::settled,
        )
    }

    fn whole(base: &[u8], ours: &[u8], theirs: &[u8]) -> Self {
        Self(vec![Piece::Open {
            base: Some(base.into()),
            ours: ours.into(),
            theirs: theirs.into(),
        }])
    }

    /// The lines that the texts share, and as conflicts those in which ours and theirs differ.
    pub(super) fn between(base: Option<&str>, ours: &str, theirs: &str) -> Self {
        let our_lines = lines(ours.as_bytes());
        let their_lines = lines(theirs.as_bytes());
        let base_lines = base.map(|base| lines(base.as_bytes()));
        let in_theirs = matches(&our_lines, &their_lines);
        let in_base = base_lines.as_ref().map(|base| matches(&our_lines, base));
        let shared = (0..our_lines.len()).filter_map(|at| {
            Some([in_base.as_ref().map_or(Some(0), |it| it[at])?, at, in_theirs[at]?])
        });
        let ends = [base_lines.as_ref().map_or(0, Vec::len), our_lines.len(), their_lines.len()];
        let mut pieces = Vec::new();
        let mut settled = Vec::new();
        let mut from = [0; 3];
        for to in shared.chain([ends]) {
            let ours = our_lines[from[1]..to[1]].concat();
            let theirs = their_lines[from[2]..to[2]].concat();
            if ours == theirs {
                settled.extend(ours);
            } else {
                let base = base_lines.as_ref().map(|base| base[from[0]..to[0]].concat());
                pieces.push(Piece::Settled(std::mem::take(&mut settled)));
                pieces.push(Piece::Open { base, ours, theirs });
            }
            settled.extend(our_lines.get(to[1]).copied().unwrap_or_default());
            from = to.map(|at| at + 1);
        }
        pieces.push(Piece::Settled(settled));
        Self(pieces)
    }

    /// Whether it has no conflict.
    pub fn is_settled(&self) -> bool {
        self.0.iter().all(|piece| matches!(piece, Piece::Settled(_)))
    }

    /// The text with `side` of every conflict.
    pub fn side(&self, side: Side) -> Vec<u8> {
        let parts = self.0.iter().map(|piece| match piece {
            Piece::Settled(text) => &text[..],
            Piece::Open { ours, .. } if side == Side::Ours => ours,
            Piece::Open { theirs, .. } => theirs,
        });
        parts.collect::<Vec<_>>().concat()
    }

    /// The lines that `side` has between the markers.
    pub(super) fn open_lines(&self, side: Side) -> impl Iterator<Item = &[u8]> {
        self.0.iter().flat_map(move |piece| match piece {
            Piece::Settled(_) => Vec::new(),
            Piece::Open { ours, .. } if side == Side::Ours => lines(ours),
            Piece::Open { theirs, .. } => lines(theirs),
        })
    }

    /// The text with the base of every conflict, if that is given and shows why each is one.
    pub(super) fn base(&self) -> Option<Vec<u8>> {
        let parts = self.0.iter().map(|piece| match piece {
            Piece::Settled(text) => Some(&text[..]),
            Piece::Open { base, ours, theirs } => {
                base.as_deref().filter(|base| base != ours && base != theirs)
            }
        });
        Some(parts.collect::<Option<Vec<_>>>()?.concat())
    }

    /// The text, with each conflict between `markers`.
    pub fn write(&self, markers: &Markers) -> Vec<u8> {
        let whole = self.side(Side::Ours);
        let first_line = whole.split_inclusive(|byte| *byte == b'\n').next();
        let is_crlf = first_line.is_some_and(|line| line.ends_with(b"\r\n"));
        let newline: &[u8] = if is_crlf { b"\r\n" } else { b"\n" };
        let mark = |text: &mut Vec<u8>, sign: u8, label: &str| {
            if text.last().is_some_and(|last| *last != b'\n') {
                text.extend(newline);
            }
            text.extend(std::iter::repeat_n(sign, markers.size));
            text.extend(if label.is_empty() { "" } else { " " }.bytes().chain(label.bytes()));
            text.extend(newline);
        };
        let [base_label, our_label, their_label] = &markers.labels;
        let mut text = Vec::new();
        for piece in &self.0 {
            let (base, ours, theirs) = match piece {
                Piece::Settled(settled) => {
                    text.extend(settled);
                    continue;
                }
                Piece::Open { base, ours, theirs } => (base, lines(ours), lines(theirs)),
            };
            let is_alike =
                |(a, b): &(&&[u8], &&[u8])| a == b && markers.style != MarkerStyle::Diff3;
            let head = ours.iter().zip(&theirs).take_while(is_alike).count();
            let backwards = ours[head..].iter().rev().zip(theirs[head..].iter().rev());
            let tail = backwards.take_while(is_alike).count();
            text.extend(ours[..head].concat());
            mark(&mut text, b'<', our_label);
            text.extend(ours[head..ours.len() - tail].concat());
            if let Some(base) = base.as_ref().filter(|_| markers.style != MarkerStyle::Merge) {
                mark(&mut text, b'|', base_label);
                text.extend(base);
            }
            mark(&mut text, b'=', "");
            text.extend(theirs[head..theirs.len() - tail].concat());
            mark(&mut text, b'>', their_label);
            text.extend(ours[ours.len() - tail..].concat());
        }
        text
    }
}
