//! The usual ways to lay out a sheet of edges and corners, and the rules that each takes.

use std::collections::HashMap;

use levelsmith_runtime::Vec2;
use levelsmith_runtime::glam::Vec4;
use levelsmith_runtime::tiles::{Atlas, Cell, Neighbor, Rule, TransitionTile};

/// What the tiles of a template are told apart by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Joins {
    /// The four neighbours at their sides.
    Sides,
    /// Those, and each diagonal one that lies between two of them.
    SidesAndCorners,
    /// The ground at their four corners.
    Corners,
}

/// A way to lay out tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Template {
    /// What it is called.
    pub name: &'static str,
    /// Its columns and rows. With none, its tiles follow each other in a block of any shape.
    size: Option<[i32; 2]>,
    joins: Joins,
    /// Where each tile's terrain goes on, with a bit for each of [`Neighbor::ALL`].
    masks: &'static [u16],
}

/// A place that holds none of its tiles.
const GAP: u16 = 256;
const SIDES: u16 = 0b0101_0101;

const fn template(
    name: &'static str,
    size: Option<[i32; 2]>,
    joins: Joins,
    masks: &'static [u16],
) -> Template {
    Template { name, size, joins, masks }
}

#[rustfmt::skip]
const TEMPLATES: [Template; 10] = [
    template("9 tiles: a box", Some([3, 3]), Joins::Sides, &[20, 84, 80, 21, 85, 81, 5, 69, 65]),
    template("16 tiles: a column, then a box", Some([4, 4]), Joins::Sides, &[
        16, 20, 84, 80,
        17, 21, 85, 81,
        1, 5, 69, 65,
        0, 4, 68, 64,
    ]),
    template("16 tiles: a box, then a column", Some([4, 4]), Joins::Sides, &[
        20, 84, 80, 16,
        21, 85, 81, 17,
        5, 69, 65, 1,
        4, 68, 64, 0,
    ]),
    template("16 tiles: counted N, E, S, W", None, Joins::Sides, &[
        0, 1, 4, 5, 16, 17, 20, 21, 64, 65, 68, 69, 80, 81, 84, 85,
    ]),
    template("16 tiles: counted N, W, E, S", None, Joins::Sides, &[
        0, 1, 64, 65, 4, 5, 68, 69, 16, 17, 80, 81, 20, 21, 84, 85,
    ]),
    template("16 tiles: corners of two grounds", Some([4, 4]), Joins::Corners, &[
        32, 10, 168, 40,
        136, 42, 170, 162,
        2, 130, 138, 160,
        0, 8, 34, 128,
    ]),
    template("47 tiles: 12 by 4, as in Godot", Some([12, 4]), Joins::SidesAndCorners, &[
        16, 20, 84, 80, 213, 92, 116, 87, 28, 125, 124, 112,
        17, 21, 85, 81, 29, 127, 253, 113, 31, 119, GAP, 245,
        1, 5, 69, 65, 23, 223, 247, 209, 95, 255, 221, 241,
        0, 4, 68, 64, 117, 71, 197, 93, 7, 199, 215, 193,
    ]),
    template("47 tiles: 7 by 7, as in Tiled", Some([7, 7]), Joins::SidesAndCorners, &[
        0, 4, 92, 124, 116, 80, GAP,
        16, 20, 87, 223, 241, 21, 64,
        29, 117, 85, 71, 221, 125, 112,
        31, 253, 113, 28, 127, 247, 209,
        23, 199, 213, 95, 255, 245, 81,
        5, 84, 93, 119, 215, 193, 17,
        GAP, 1, 7, 197, 69, 68, 65,
    ]),
    template("47 tiles: as in GameMaker", None, Joins::SidesAndCorners, &[
        255, 127, 253, 125, 247, 119, 245, 117, 223, 95, 221, 93, 215, 87, 213, 85,
        31, 29, 23, 21, 124, 116, 92, 84, 241, 209, 113, 81, 199, 71, 197, 69,
        17, 68, 28, 20, 112, 80, 193, 65, 7, 5, 16, 4, 1, 64, 0,
    ]),
    template("47 tiles: counted clockwise", None, Joins::SidesAndCorners, &[
        0, 1, 4, 5, 7, 16, 17, 20, 21, 23, 28, 29, 31, 64, 65, 68, 69, 71, 80, 81, 84, 85, 87, 92,
        93, 95, 112, 113, 116, 117, 119, 124, 125, 127, 193, 197, 199, 209, 213, 215, 221, 223,
        241, 245, 247, 253, 255,
    ]),
];

/// The bits of the two places on either side of `place`.
fn beside(place: usize) -> u16 {
    1 << ((place + 1) % 8) | 1 << ((place + 7) % 8)
}

impl Template {
    /// Those that suit the tiles `ids`, which lie in a block of `size`. The one that their pictures
    /// bear out best is the first.
    pub fn fitting(atlas: &Atlas, ids: &[u32], size: Cell) -> Vec<Self> {
        let fits = |it: &Self| match it.size {
            Some(own) => own == [size.column, size.row] && ids.len() == it.masks.len(),
            None => (it.masks.len()..it.masks.len() + it.masks.len() / 16).contains(&ids.len()),
        };
        let mut found: Vec<_> = TEMPLATES.into_iter().filter(fits).collect();
        let rims: Vec<_> =
            ids.iter().filter(|_| found.len() > 1).map(|id| rim(atlas, *id)).collect();
        found.sort_by(|a, b| a.misfit(&rims).total_cmp(&b.misfit(&rims)));
        found
    }

    fn placed<T: Copy>(self, items: &[T]) -> impl Iterator<Item = (u16, T)> {
        self.masks.iter().copied().zip(items.iter().copied()).filter(|(mask, _)| *mask != GAP)
    }

    /// How unlike the parts of tiles are that would have to look the same.
    fn misfit(self, rims: &[[Vec4; 8]]) -> f32 {
        let mut alike = HashMap::<_, Vec<Vec4>>::new();
        for (mask, rim) in self.placed(rims) {
            for (place, color) in rim.into_iter().enumerate() {
                let is_own_only = (self.joins == Joins::Corners) != place.is_multiple_of(2);
                let seen = 1 << place | if is_own_only { 0 } else { beside(place) };
                alike.entry((place, mask & seen)).or_default().push(color);
            }
        }
        let spread = |colors: &Vec<Vec4>| {
            let mean = colors.iter().sum::<Vec4>() / colors.len() as f32;
            colors.iter().map(|color| color.distance_squared(mean)).sum::<f32>()
        };
        // Rounded, so that the order of the sum decides nothing.
        alike.values().map(|colors| spread(colors).round()).sum()
    }

    /// The rules of a terrain of the tiles `ids`. There are none if it makes transitions.
    pub fn rules(self, ids: &[u32]) -> Vec<Rule> {
        let rule = |(mask, id): (u16, u32)| {
            let counts = |place: usize| {
                place.is_multiple_of(2)
                    || self.joins == Joins::SidesAndCorners && mask & beside(place) == beside(place)
            };
            let lacking = (0..8).filter(|place| counts(*place) && mask & 1 << place == 0);
            let mut rule = Rule::of([id]);
            rule.without = lacking.map(|place| Neighbor::ALL[place]).collect();
            (((mask & SIDES).count_ones(), mask.count_ones()), rule)
        };
        // The first that fits wins, so those that lack most come first.
        let mut rules: Vec<_> =
            self.placed(ids).filter(|_| self.joins != Joins::Corners).map(rule).collect();
        rules.sort_by_key(|(joined, _)| *joined);
        rules.into_iter().map(|(_, rule)| rule).collect()
    }

    /// The corners of the tiles `ids` in the colours 1 and 2. There are none if it makes a terrain.
    pub fn transitions(self, ids: &[u32]) -> Vec<TransitionTile> {
        let tile = |(mask, id): (u16, u32)| {
            let color = |place: usize| {
                if place.is_multiple_of(2) { 0 } else { 1 + u8::from(mask & 1 << place != 0) }
            };
            TransitionTile { id, colors: (0..8).map(color).collect() }
        };
        self.placed(ids).filter(|_| self.joins == Joins::Corners).map(tile).collect()
    }
}

/// The mean colour of the tile `id` towards each of its neighbours.
fn rim(atlas: &Atlas, id: u32) -> [Vec4; 8] {
    const STEPS: [f32; 4] = [-0.09, -0.03, 0.03, 0.09];
    let Some((texture, area)) = atlas.picture(id) else { return [Vec4::ZERO; 8] };
    Neighbor::ALL.map(|neighbor| {
        let way = neighbor.of(Cell::default());
        let middle = 0.5 + Vec2::new(way.column as f32, way.row as f32) * 0.38;
        let color = |point: Vec2| {
            let color = Vec4::from(texture.pixel(area.min + point * area.size()).map(f32::from));
            (color.truncate() * color.w / 255.0).extend(color.w)
        };
        let points = STEPS.iter().flat_map(|y| STEPS.map(|x| middle + Vec2::new(x, *y)));
        points.map(color).sum::<Vec4>() / 16.0
    })
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// `mask` without the corners that lack a side.
    fn reduced(mask: u16) -> u16 {
        let is_loose = |place: &usize| mask & beside(*place) != beside(*place);
        [1, 3, 5, 7].into_iter().filter(is_loose).fold(mask, |mask, place| mask & !(1 << place))
    }

    #[test]
    fn each_whole_template_has_every_case_once() {
        for template in &TEMPLATES[1..] {
            let case = |mask: u16| match template.joins {
                Joins::Sides => mask & SIDES,
                Joins::SidesAndCorners => reduced(mask),
                Joins::Corners => mask & !SIDES,
            };
            let mut masks: Vec<_> =
                template.masks.iter().copied().filter(|it| *it != GAP).collect();
            masks.sort_unstable();
            assert_eq!(
                masks,
                Vec::from_iter(BTreeSet::from_iter((0..256).map(case))),
                "{}",
                template.name
            );
        }
    }

    #[test]
    fn the_first_rule_that_fits_has_the_tile_of_that_case() {
        for template in TEMPLATES[1..].iter().filter(|it| it.joins != Joins::Corners) {
            let ids: Vec<_> = template.masks.iter().map(|mask| u32::from(*mask)).collect();
            let rules = template.rules(&ids);
            for around in 0..256_u16 {
                let fits =
                    |rule: &&Rule| rule.without.iter().all(|it| around & 1 << *it as u16 == 0);
                let wanted =
                    if template.joins == Joins::Sides { around & SIDES } else { reduced(around) };
                assert_eq!(
                    rules.iter().find(fits).unwrap().tiles,
                    [u32::from(wanted)],
                    "{}",
                    template.name
                );
            }
        }
    }
}
