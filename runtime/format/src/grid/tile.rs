//! One placed tile, and the word that stands for it in a row.

use std::fmt;
use std::str::FromStr;

use glam::Vec2;

/// How a tile is mirrored: first along its diagonal, then left to right, then top to bottom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flip {
    /// Swaps x and y, keeping the top left corner.
    pub diagonal: bool,
    /// Mirrors left and right.
    pub horizontal: bool,
    /// Mirrors top and bottom.
    pub vertical: bool,
}

impl Flip {
    /// This, and then a quarter turn clockwise.
    #[must_use]
    pub fn turned(self) -> Self {
        Self { diagonal: !self.diagonal, horizontal: !self.vertical, vertical: self.horizontal }
    }

    /// Where `point` of a picture goes, both from (0, 0) at the top left to (1, 1).
    pub fn apply(self, point: Vec2) -> Vec2 {
        let Vec2 { x, y } = if self.diagonal { Vec2::new(point.y, point.x) } else { point };
        Vec2::new(
            if self.horizontal { 1.0 - x } else { x },
            if self.vertical { 1.0 - y } else { y },
        )
    }
}

/// Ids from here on are no pictures. They hold a terrain's value, and from `KEPT` a fingerprint.
const VALUES: u32 = 0x8000_0000;
const KEPT: u32 = 0xc000_0000;
const PAYLOAD: u32 = 0x00ff_ffff;

/// A tile in a cell. As text it is `[TILESET:]ID[d][h][v][*TURN][@X,Y][%OPACITY]`, or
/// `[TILESET:]#VALUE` for a terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Tile {
    /// The place of its tileset in the layer's `tilesets`.
    pub tileset: u16,
    /// Its number in that tileset.
    pub id: u32,
    /// How it is mirrored or turned.
    pub flip: Flip,
    /// How many sixths of a full turn it is turned clockwise after that, as hexagons are.
    pub turn: u8,
    /// How many pixels right of and above its cell it lies.
    pub offset: [i16; 2],
    /// In percent.
    pub opacity: u8,
}

impl Tile {
    /// The tile `id` of the layer's tileset number `tileset`: upright, opaque and on the grid.
    pub fn new(tileset: u16, id: u32) -> Self {
        Self { tileset, id, flip: Flip::default(), turn: 0, offset: [0, 0], opacity: 100 }
    }

    /// What makes a cell one of the terrain that has `value` in the layer's tileset number `tileset`.
    pub fn of_terrain(tileset: u16, value: u32) -> Self {
        Self::new(tileset, VALUES | value & PAYLOAD)
    }

    /// The value of the terrain that it stands for, if it stands for one.
    pub fn terrain(self) -> Option<u32> {
        (VALUES..=VALUES | PAYLOAD).contains(&self.id).then_some(self.id & PAYLOAD)
    }

    /// Whether it is a picture, and neither a terrain nor the end of kept tiles.
    pub fn is_picture(self) -> bool {
        self.terrain().is_none() && self.kept_for().is_none()
    }

    /// Follows tiles that stand in for those of the rules, while the terrains round their cell have
    /// the fingerprint `surroundings`.
    pub(crate) fn keeping(surroundings: u32) -> Self {
        Self::new(0, KEPT | surroundings & PAYLOAD)
    }

    pub(crate) fn kept_for(self) -> Option<u32> {
        (KEPT..=KEPT | PAYLOAD).contains(&self.id).then_some(self.id & PAYLOAD)
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.tileset != 0 {
            write!(f, "{}:", self.tileset)?;
        }
        match (self.terrain(), self.kept_for()) {
            (Some(value), _) => return write!(f, "#{value}"),
            (_, Some(surroundings)) => return write!(f, "!{surroundings}"),
            _ => write!(f, "{}", self.id)?,
        }
        let Flip { diagonal, horizontal, vertical } = self.flip;
        for (is_set, letter) in [(diagonal, "d"), (horizontal, "h"), (vertical, "v")] {
            if is_set {
                f.write_str(letter)?;
            }
        }
        if self.turn != 0 {
            write!(f, "*{}", self.turn)?;
        }
        if self.offset != [0, 0] {
            write!(f, "@{},{}", self.offset[0], self.offset[1])?;
        }
        if self.opacity < 100 {
            write!(f, "%{}", self.opacity)?;
        }
        Ok(())
    }
}

impl FromStr for Tile {
    /// What the text lacks.
    type Err = &'static str;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        if let Ok(id) = word.parse() {
            return Ok(Self::new(0, id));
        }
        let (tileset, word) = word.split_once(':').unwrap_or(("0", word));
        let tileset = tileset.parse().map_err(|_| "a tileset's number goes before `:`")?;
        let payload = |text: &str| text.parse().ok().filter(|number| *number <= PAYLOAD);
        if let Some(value) = word.strip_prefix('#') {
            let value = payload(value).ok_or("a terrain's value goes after `#`, as in `#1`")?;
            return Ok(Self::of_terrain(tileset, value));
        }
        if let Some(surroundings) = word.strip_prefix('!') {
            let surroundings = payload(surroundings).ok_or("a whole number goes after `!`")?;
            return Ok(Self { tileset, ..Self::keeping(surroundings) });
        }
        let (word, opacity) = word.split_once('%').unwrap_or((word, "100"));
        let (word, offset) = word.split_once('@').unwrap_or((word, "0,0"));
        let (word, turn) = word.split_once('*').unwrap_or((word, "0"));
        let id = word.trim_end_matches(['d', 'h', 'v']);
        let has = |letter| word[id.len()..].contains(letter);
        let pair = |(x, y): (&str, &str)| Some([x.parse().ok()?, y.parse().ok()?]);
        Ok(Self {
            tileset,
            turn: (turn.parse().ok().filter(|sixths| *sixths < 6))
                .ok_or("a whole number from 0 to 5 goes after `*`")?,
            id: id.parse().map_err(|_| "write a number, as in `12` or `12h`, or `.` for none")?,
            flip: Flip { diagonal: has('d'), horizontal: has('h'), vertical: has('v') },
            offset: (offset.split_once(',').and_then(pair))
                .ok_or("two whole numbers go after `@`, as in `12@4,-2`")?,
            opacity: (opacity.parse().ok().filter(|percent| *percent <= 100))
                .ok_or("a whole number from 0 to 100 goes after `%`")?,
        })
    }
}
