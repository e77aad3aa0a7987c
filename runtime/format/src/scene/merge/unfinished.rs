//! Takes up a merge that git left unfinished, from the versions that git keeps of the file.

use std::path::Path;

use foldhash::HashSet;

use super::choices::BASE;
use super::lines::lines;
use super::{FileMerge, Marked, MarkerStyle, Side};
use crate::schema::Catalog;

const BOTH: [Side; 2] = [Side::Ours, Side::Theirs];

impl FileMerge {
    /// The merge of `[base, ours, theirs]` that left `marked` in `file`, with all that has been
    /// settled or edited there since. `None` unless what is between the markers came from them.
    pub fn resumed(
        marked: &Marked,
        versions: [&str; 3],
        file: &Path,
        catalog: &Catalog,
    ) -> Option<Self> {
        let merge = |texts: [&str; 3]| Self::new(texts.map(|text| (file, text)), catalog).ok();
        let now = BOTH.map(|side| marked.side(side));
        // git may keep other line ends than it checks out.
        let is_crlf = lines(&now[0]).first().is_some_and(|line| line.ends_with(b"\r\n"));
        let versions = versions.map(|text| match is_crlf && !text.contains('\r') {
            true => text.replace('\n', "\r\n"),
            false => text.to_owned(),
        });
        let versions = versions.each_ref().map(String::as_str);

        let by_driver = merge(versions)?.marked(MarkerStyle::Merge);
        let by_git = Marked::by_lines(versions.map(str::as_bytes));
        let (_, at_first) = [by_driver, by_git]
            .into_iter()
            .map(|first| BOTH.map(|side| first.side(side)))
            .filter_map(|first| Some((distance(marked, &now, &first)?, first)))
            .min_by_key(|(distance, _)| *distance)?;

        // What was done by hand is done to both sides, so that they agree on it.
        let edited = |index: usize| {
            let texts = [&at_first[index], &now[index]].map(|text| str::from_utf8(text).ok());
            let [before, after] = [texts[0]?, texts[1]?];
            let own = versions[BOTH[index].version()];
            match before == after {
                true => Some(own.to_owned()),
                false => Some(merge([before, after, own])?.favoring(Side::Ours)),
            }
        };
        merge([versions[BASE], &edited(0)?, &edited(1)?])
    }
}

/// In how many lines the sides of `marked`, which are `now`, differ from those `at_first`. `None`
/// if one of those lines is between markers.
fn distance(marked: &Marked, now: &[Vec<u8>; 2], at_first: &[Vec<u8>; 2]) -> Option<usize> {
    let mut count = 0;
    for (index, side) in BOTH.into_iter().enumerate() {
        let [old, new] = [at_first, now].map(|sides| {
            lines(&sides[index]).into_iter().map(<[u8]>::trim_ascii_end).collect::<HashSet<_>>()
        });
        if !marked.open_lines(side).all(|line| old.contains(line.trim_ascii_end())) {
            return None;
        }
        count += old.symmetric_difference(&new).count();
    }
    Some(count)
}
