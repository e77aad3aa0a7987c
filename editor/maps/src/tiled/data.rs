//! Decodes the cells of tile layers.

use std::io::Read as _;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use crate::reading::element::{Element, Read, parse_whole};

/// The `count` global tile ids in `holder`. `format` has the `encoding` and the `compression`.
pub fn gids(holder: &Element<'_>, format: &Element<'_>, count: u64) -> Read<Vec<u32>> {
    let json = holder.json("data");
    let text = || json.map_or_else(|| holder.inner_text(), |json| json.text());
    let gids = match (json.filter(|json| json.is_list()), format.filled("encoding").as_deref()) {
        (Some(_), _) => from_csv(holder, text().trim_matches(['[', ']']))?,
        (None, Some("csv")) => from_csv(holder, &text())?,
        (None, Some("base64")) => {
            let bytes = unpack(holder, &text(), &format.string("compression"), count * 4)?;
            bytes.as_chunks().0.iter().map(|gid| u32::from_le_bytes(*gid)).collect()
        }
        (None, None) => {
            let gid = |tile: Element<'_>| Ok(tile.whole("gid")?.unwrap_or(0));
            holder
                .elements()
                .filter(|tile| tile.tag() == Some("tile"))
                .map(gid)
                .collect::<Read<_>>()?
        }
        (None, Some(other)) => {
            let message = format!("the encoding `{other}` is unknown: expected csv or base64");
            return Err(format.problem_at("encoding", message));
        }
    };
    // Tiled takes a layer with no data for an empty one.
    if gids.len() as u64 != count && !gids.is_empty() {
        let message =
            format!("this data has {} cells, but its width and height make {count}", gids.len());
        return Err(holder.problem_at("data", message));
    }
    Ok(gids)
}

fn from_csv(holder: &Element<'_>, text: &str) -> Read<Vec<u32>> {
    let cells =
        text.split(|c: char| c == ',' || c.is_ascii_whitespace()).filter(|cell| !cell.is_empty());
    let gid = |(index, cell): (usize, &str)| {
        parse_gid(cell).ok_or_else(|| {
            let cell = &cell[..cell.floor_char_boundary(20)];
            holder.problem_at(
                "data",
                format!("cell {} is `{cell}`, which is not a tile's number", index + 1),
            )
        })
    };
    cells.enumerate().map(gid).collect()
}

/// Some tools write a flipped tile as a signed number.
pub fn parse_gid(text: &str) -> Option<u32> {
    let in_range = |gid: &i64| (i32::MIN.into()..=u32::MAX.into()).contains(gid);
    parse_whole(text).filter(in_range).map(|gid| gid as u32)
}

/// Decodes base64 and then decompresses, to at most `limit` bytes.
pub fn unpack(place: &Element<'_>, text: &str, compression: &str, limit: u64) -> Read<Vec<u8>> {
    let refuse = |message: String| place.problem_at("data", message);
    let damaged = |error: &dyn std::error::Error| {
        refuse(format!("this {compression} data is damaged: {error}"))
    };
    let lenient =
        GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent);
    let letters: Vec<_> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    let packed = GeneralPurpose::new(&base64::alphabet::STANDARD, lenient).decode(letters);
    let packed = packed.map_err(|error| refuse(format!("this data is not base64: {error}")))?;
    let packed = packed.as_slice();
    let stream: Box<dyn std::io::Read> = match compression {
        "" => Box::new(packed),
        // Tiled reads either of these under either name.
        "gzip" | "zlib" if packed.starts_with(&[0x1f, 0x8b]) => {
            Box::new(flate2::read::GzDecoder::new(packed))
        }
        "gzip" | "zlib" => Box::new(flate2::read::ZlibDecoder::new(packed)),
        "zstd" => Box::new(
            ruzstd::decoding::StreamingDecoder::new(packed).map_err(|error| damaged(&error))?,
        ),
        other => {
            return Err(refuse(format!(
                "the compression `{other}` is unknown: expected gzip, zlib or zstd"
            )));
        }
    };
    let mut bytes = Vec::new();
    stream.take(limit + 1).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    if bytes.len() as u64 > limit {
        return Err(refuse(format!(
            "this data unpacks to over {limit} bytes, the limit for its size"
        )));
    }
    Ok(bytes)
}
