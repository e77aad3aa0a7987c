//! Transitions as Tiled's terrain sets.

use levelsmith_runtime::tiles::{Colored, Transitions};

use super::xml::Tag;
use crate::fields::hex;

/// How tiles may be turned. Tiled says that once for all sets of a tileset.
pub fn transformations(sets: &[Transitions]) -> Option<Tag> {
    let allows = |flag: fn(&Transitions) -> bool| u8::from(sets.iter().any(flag));
    let flags = [
        ("hflip", allows(|it| it.flip_x)),
        ("vflip", allows(|it| it.flip_y)),
        ("rotate", allows(|it| it.turns)),
    ];
    let tag =
        flags.iter().fold(Tag::new("transformations"), |tag, (name, flag)| tag.with(name, flag));
    flags.iter().any(|(_, flag)| *flag == 1).then(|| tag.with("preferuntransformed", 0))
}

/// `number` gives the id that a tile has in the map's tileset, if it is there.
pub fn wang_sets(sets: &[Transitions], number: impl Fn(u32) -> Option<u32>) -> Option<Tag> {
    let set = |set: &Transitions| {
        let kind = match set.colored {
            Colored::Corners => "corner",
            Colored::Edges => "edge",
            Colored::Both => "mixed",
        };
        let colors = set.colors.iter().map(|color| {
            let tag =
                Tag::new("wangcolor").with("name", &color.name).with("color", hex(color.color));
            tag.with("tile", -1).with("probability", color.weight)
        });
        let tiles = set.tiles.iter().filter_map(|tile| {
            let colors = tile.ring().map(|color| color.to_string()).join(",");
            Some(Tag::new("wangtile").with("tileid", number(tile.id)?).with("wangid", colors))
        });
        let tag = Tag::new("wangset").with("name", &set.name).with("type", kind).with("tile", -1);
        tag.children(colors).children(tiles)
    };
    (!sets.is_empty()).then(|| Tag::new("wangsets").children(sets.iter().map(set)))
}
