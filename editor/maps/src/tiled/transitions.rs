//! Terrain sets, in the three forms that Tiled has had.

use levelsmith_runtime::schema::Color;
use levelsmith_runtime::tiles::{Colored, Terrain, TransitionColor, TransitionTile, Transitions};

use super::Reader;
use crate::reading::element::{Element, Read, parse_whole};

/// The XML elements `tag` within `list`, or the objects of the JSON list `key`.
fn listed<'a>(tileset: &Element<'a>, [list, tag, key]: [&str; 3]) -> Read<Vec<Element<'a>>> {
    let list = tileset.elements().find(|child| child.tag() == Some(list));
    list.as_ref().unwrap_or(tileset).children(tag, key)
}

/// A list of numbers as XML or JSON writes it. What is no colour, such as -1, is `None`.
fn numbers(text: &str) -> Vec<Option<u8>> {
    let number = |word: &str| parse_whole(word.trim())?.try_into().ok();
    text.trim().trim_matches(['[', ']']).split(',').map(number).collect()
}

impl Reader<'_> {
    pub fn transitions(
        &mut self,
        tileset: &Element<'_>,
        tiles: &[(u32, Element<'_>)],
    ) -> Read<Vec<Transitions>> {
        let mut sets = Vec::from_iter(self.old_terrains(tileset, tiles)?);
        for element in listed(tileset, ["wangsets", "wangset", "wangsets"])? {
            sets.push(self.wang_set(&element)?);
        }
        if let Some(allowed) = tileset.child("transformations")? {
            let [flip_x, flip_y, turns] = ["hflip", "vflip", "rotate"].map(|key| allowed.flag(key));
            let [flip_x, flip_y, turns] = [flip_x?, flip_y?, turns?].map(|it| it == Some(true));
            for set in &mut sets {
                set.flip_x = flip_x;
                set.flip_y = flip_y;
                set.turns = turns;
            }
            if allowed.flag("preferuntransformed")? == Some(true) && !sets.is_empty() {
                self.report.note(
                    &allowed,
                    "brushes take a flipped or turned tile as readily as an upright one",
                );
            }
        }
        Ok(sets)
    }

    fn report_data(&mut self, owner: &Element<'_>) {
        owner.ignore("tile");
        if owner.has("properties") | owner.has("class") {
            let message =
                "the classes and properties of these terrains and their sets are left out";
            self.report.list(owner, message, &owner.string("name"));
        }
    }

    fn colors(&mut self, elements: &[Element<'_>], colors: &mut Vec<TransitionColor>) -> Read<()> {
        for element in elements {
            if colors.len() == usize::from(u8::MAX) {
                return Err(element
                    .problem(format!("a terrain set has over {} colours, the limit", u8::MAX)));
            }
            self.report_data(element);
            element.ignore("distances");
            let number = colors.len() + 1;
            let usual: Color = Terrain::default().shown_color(number as u32);
            colors.push(TransitionColor {
                name: element.filled("name").map_or_else(|| format!("Colour {number}"), Into::into),
                color: element.color("color")?.unwrap_or(usual),
                weight: element.number("probability")?.unwrap_or(1.0).clamp(0.0, 1e6),
            });
        }
        Ok(())
    }

    /// Before Tiled 1.5, each tile named the terrains of its corners, row by row and from 0.
    fn old_terrains(
        &mut self,
        tileset: &Element<'_>,
        tiles: &[(u32, Element<'_>)],
    ) -> Read<Option<Transitions>> {
        let mut set = Transitions::default();
        set.name = "Terrains".into();
        self.colors(&listed(tileset, ["terraintypes", "terrain", "terrains"])?, &mut set.colors)?;
        for (id, tile) in tiles {
            let Some(corners) = tile.filled("terrain").map(|text| numbers(&text)) else { continue };
            let corner = |place: usize| {
                corners.get(place).copied().flatten().map_or(0, |it| it.saturating_add(1))
            };
            set.tiles.push(TransitionTile {
                id: *id,
                colors: vec![0, corner(1), 0, corner(3), 0, corner(2), 0, corner(0)],
            });
        }
        Ok(Some(set).filter(|set| !set.colors.is_empty()))
    }

    fn wang_set(&mut self, element: &Element<'_>) -> Read<Transitions> {
        let mut set = Transitions::default();
        set.name = element.string("name");
        self.report_data(element);
        self.colors(&element.children("wangcolor", "colors")?, &mut set.colors)?;
        // Before Tiled 1.5, edges and corners each had their own list.
        self.colors(&element.children("wangedgecolor", "edgecolors")?, &mut set.colors)?;
        let old_corners = element.children("wangcornercolor", "cornercolors")?;
        let before_corners = if old_corners.is_empty() { 0 } else { set.colors.len() as u8 };
        self.colors(&old_corners, &mut set.colors)?;
        for tile in element.children("wangtile", "wangtiles")? {
            let text = tile.string("wangid");
            let mut colors: Vec<_> =
                match text.strip_prefix("0x").map(|it| u32::from_str_radix(it, 16)) {
                    Some(Ok(digits)) => {
                        (0..8).map(|place| Some((digits >> (4 * place) & 0xf) as u8)).collect()
                    }
                    _ => numbers(&text),
                };
            let corners = colors.iter_mut().skip(1).step_by(2).flatten().filter(|it| **it > 0);
            corners.for_each(|color| *color = color.saturating_add(before_corners));
            let colors = colors.into_iter().collect::<Option<Vec<_>>>().filter(|it| it.len() == 8);
            let colors = colors.ok_or_else(|| {
                tile.problem_at("wangid", "`wangid` must be eight numbers of colours")
            })?;
            let id = tile.whole("tileid")?.unwrap_or(0);
            let flips = ["hflip", "vflip", "dflip"].map(|key| tile.flag(key));
            // Such an entry is a tile that the set has already, lying another way.
            if !flips.into_iter().collect::<Read<Vec<_>>>()?.contains(&Some(true)) {
                set.tiles.push(TransitionTile { id, colors });
            }
        }
        let has = |first: usize| {
            set.tiles.iter().any(|it| it.colors.iter().skip(first).step_by(2).any(|it| *it > 0))
        };
        set.colored = match (element.choice("type", &["corner", "edge", "mixed"]), has(0), has(1)) {
            (Some("corner"), ..) | (None, false, _) => Colored::Corners,
            (Some("edge"), ..) | (None, true, false) => Colored::Edges,
            _ => Colored::Both,
        };
        Ok(set)
    }
}
