//! The brush that paints the colours of corners and edges, and finds the tiles that have them.

use std::collections::{HashMap, HashSet, VecDeque};

use levelsmith_runtime::Vec2;
use levelsmith_runtime::tiles::{Area, Atlas, Cell, Colored, Flip, Neighbor, Tile, Transitions};

use super::Canvas;
use super::canvas::by_weight;

/// The colours of a tile, clockwise from its top edge.
type Ring = [u8; 8];

/// How hard a point keeps its colour.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Hold {
    /// As a tile had it before the stroke.
    Old,
    /// As a tile of the stroke has it.
    Settled,
    Painted,
}

/// What is known of the points round one cell.
type Wish = [Option<(u8, Hold)>; 8];

struct Brush {
    colored: Colored,
    /// Each way to put a tile down, with its colours and its weight.
    choices: Vec<(Tile, Ring, f32)>,
    rings: HashMap<u32, Ring>,
    /// How many tiles it takes to get from one colour to another.
    distances: Vec<Vec<u32>>,
    best: HashMap<Wish, Vec<(usize, f32)>>,
}

/// The point at `place` of a ring, in halves of cells from the middle of its cell.
fn way(place: usize) -> Cell {
    Neighbor::ALL[place].of(Cell::default())
}

fn flipped(ring: Ring, flip: Flip) -> Ring {
    let mut moved = Ring::default();
    for (place, color) in ring.into_iter().enumerate() {
        let point = (Vec2::new(way(place).column as f32, way(place).row as f32) + 1.0) / 2.0;
        let to = (flip.apply(point) * 2.0 - 1.0).as_ivec2();
        moved[(0..8).find(|it| way(*it) == Cell::new(to.x, to.y)).unwrap_or(place)] = color;
    }
    moved
}

/// The ways in which the tiles of `set` may lie.
fn flips(set: &Transitions) -> impl Iterator<Item = Flip> {
    let all = (0..8).map(|bits| Flip {
        diagonal: bits & 4 != 0,
        horizontal: bits & 1 != 0,
        vertical: bits & 2 != 0,
    });
    all.filter(|flip| {
        let is_mirrored = flip.diagonal ^ flip.horizontal ^ flip.vertical;
        match set.turns {
            true => !is_mirrored || set.flip_x || set.flip_y,
            false => {
                !flip.diagonal && (set.flip_x || !flip.horizontal) && (set.flip_y || !flip.vertical)
            }
        }
    })
}

impl Brush {
    fn new(set: &Transitions, atlas: &Atlas, tileset: u16) -> Self {
        const FAR: u32 = 64;
        let count = set.colors.len().min(255) + 1;
        let known = |place: usize, color: u8| {
            if set.colored.has(place) && usize::from(color) < count { color } else { 0 }
        };
        let ring = |ring: Ring| std::array::from_fn(|place| known(place, ring[place]));
        let rings: Vec<(u32, Ring)> =
            set.tiles.iter().map(|tile| (tile.id, ring(tile.ring()))).collect();
        let mut distances = vec![vec![FAR; count]; count];
        let mut choices = Vec::new();
        for (id, ring) in rings.iter().filter(|(_, ring)| *ring != Ring::default()) {
            let colors = || {
                (0..8).filter(|place| set.colored.has(*place)).map(|place| usize::from(ring[place]))
            };
            colors().for_each(|a| colors().for_each(|b| distances[a][b] = 1));
            let of_colors: f32 = colors()
                .filter_map(|it| Some(set.colors.get(it.checked_sub(1)?)?.weight))
                .product();
            let weight = atlas.info(*id).map_or(1.0, |info| info.weight) * of_colors;
            for flip in flips(set) {
                let mut tile = Tile::new(tileset, *id);
                tile.flip = flip;
                choices.push((tile, flipped(*ring, flip), weight));
            }
        }
        for by in 0..count {
            distances[by][by] = 0;
            for (a, b) in (0..count).flat_map(|a| (0..count).map(move |b| (a, b))) {
                distances[a][b] = distances[a][b].min(distances[a][by] + distances[by][b]);
            }
        }
        Self {
            colored: set.colored,
            choices,
            rings: rings.into_iter().collect(),
            distances,
            best: HashMap::new(),
        }
    }

    fn places(&self) -> impl Iterator<Item = usize> + use<> {
        let colored = self.colored;
        (0..8).filter(move |place| colored.has(*place))
    }

    /// Whether some tile fades into nothing, so that empty cells have colours too.
    fn borders_on_nothing(&self) -> bool {
        self.distances[0].contains(&1)
    }

    /// One of the tiles that go least against `wish`.
    fn choose(&mut self, wish: Wish, cell: Cell) -> Option<(Tile, Ring)> {
        let cost = |ring: &Ring| -> u64 {
            let against = |(wish, color): (&Option<(u8, Hold)>, &u8)| {
                let (wanted, hold) = (*wish)?;
                let distance = u64::from(self.distances[usize::from(wanted)][usize::from(*color)]);
                Some(distance << (12 * hold as u64))
            };
            // Among equals, one that brings in no new ground wins.
            let is_new = |color: &&u8| wish.iter().flatten().all(|(near, _)| near != *color);
            let new = ring.iter().filter(|it| **it != 0).filter(is_new).count() as u64;
            16 * wish.iter().zip(ring).filter_map(against).sum::<u64>() + new
        };
        if !self.best.contains_key(&wish) {
            let least = self.choices.iter().map(|(_, ring, _)| cost(ring)).min();
            let all = self.choices.iter().enumerate().filter(|(_, it)| Some(cost(&it.1)) == least);
            self.best.insert(wish, all.map(|(place, (.., weight))| (place, *weight)).collect());
        }
        let (tile, ring, _) = self.choices[by_weight(&self.best[&wish], cell)?];
        Some((tile, ring))
    }
}

/// The points that a stroke through `cells` paints: all of theirs, or on edges alone those between them.
fn painted_points(cells: &[Cell], colored: Colored) -> Vec<Cell> {
    let point = |cell: Cell, place: usize| cell + cell + way(place);
    if colored != Colored::Edges {
        let places = || (0..8).filter(|place| colored.has(*place));
        return cells.iter().flat_map(|cell| places().map(|place| point(*cell, place))).collect();
    }
    let all: HashSet<_> = cells.iter().copied().collect();
    let mut points = Vec::new();
    for &cell in cells {
        let has = |place: usize| all.contains(&(cell + way(place)));
        points
            .extend([2, 4].into_iter().filter(|place| has(*place)).map(|place| point(cell, place)));
        // A step along a diagonal goes down, and then across.
        for (diagonal, side) in
            [(3, 2), (5, 6)].into_iter().filter(|it| has(it.0) && !has(it.1) && !has(4))
        {
            points.extend([point(cell, 4), point(cell + way(diagonal) - way(side), side)]);
        }
    }
    points
}

/// The cells that have `point` on their edge.
fn cells_at(point: Cell) -> impl Iterator<Item = Cell> {
    let half = |it: Cell| Cell::new(it.column >> 1, it.row >> 1);
    Area::between(half(point), half(point + Cell::new(1, 1))).cells()
}

impl Canvas {
    /// Paints `color` of a set of the layer's tileset number `tileset`, and mends the tiles round it.
    pub(super) fn paint_transitions(
        &mut self,
        cells: &[Cell],
        tileset: u16,
        set: usize,
        color: u8,
    ) {
        /// A set that lacks tiles may have no answer, and then a cell must not be tried for ever.
        const MOST_TRIES: u8 = 6;
        let brush = |atlas: &Atlas| {
            let set = atlas
                .tileset()
                .transitions
                .get(set)
                .filter(|it| usize::from(color) <= it.colors.len())?;
            Some(Brush::new(set, atlas, tileset))
        };
        let Some(mut brush) = self.palette().atlas(tileset).and_then(brush) else { return };
        let lattice = self.layer.lattice();
        let painted: Vec<_> = cells.iter().map(|cell| lattice.straight(*cell)).collect();
        let start = painted_points(&painted, brush.colored);
        let mut points: HashMap<_, _> =
            start.iter().map(|point| (*point, (color, Hold::Painted))).collect();
        // Those that touch more of the stroke have less choice, and go first.
        let mut touches = HashMap::<Cell, usize>::new();
        points
            .keys()
            .flat_map(|point| cells_at(*point))
            .for_each(|it| *touches.entry(it).or_default() += 1);
        let mut queue = Vec::from_iter(touches.keys().copied());
        queue.sort_by_key(|place| (std::cmp::Reverse(touches[place]), *place));
        let mut queue = VecDeque::from(queue);
        let painted: HashSet<_> = painted.into_iter().collect();
        let mut tries = HashMap::<Cell, u8>::new();
        let ring_in = |canvas: &Self, brush: &Brush, place: Cell| {
            let bottom = canvas.get(lattice.from_straight(place)).first();
            let Some(tile) = bottom else { return brush.borders_on_nothing().then(Ring::default) };
            brush
                .rings
                .get(&tile.id)
                .filter(|_| tile.tileset == tileset)
                .map(|it| flipped(*it, tile.flip))
        };
        while let Some(place) = queue.pop_front() {
            let old = ring_in(self, &brush, place);
            let mut wish = Wish::default();
            for at in brush.places() {
                wish[at] = points
                    .get(&(place + place + way(at)))
                    .copied()
                    .or(old.map(|it| (it[at], Hold::Old)));
            }
            let fits = |ring: Ring| {
                wish.iter().zip(ring).all(|(wish, color)| wish.is_none_or(|it| it.0 == color))
            };
            let tried = tries.entry(place).or_default();
            if old.map_or(!painted.contains(&place), fits) || *tried == MOST_TRIES {
                continue;
            }
            *tried += 1;
            let cell = lattice.from_straight(place);
            let Some((tile, ring)) = brush.choose(wish, cell) else { continue };
            let over = self.get(cell).iter().skip(1).filter(|it| it.is_picture());
            let stack: Vec<_> = [&tile].into_iter().chain(over).copied().collect();
            self.layer.cells.set(cell, &stack);
            for at in brush.places().filter(|at| wish[*at].is_none_or(|it| it.1 != Hold::Painted)) {
                let point = place + place + way(at);
                points.insert(point, (ring[at], Hold::Settled));
                if wish[at].is_none_or(|it| it.0 != ring[at]) {
                    queue.extend(cells_at(point).filter(|it| *it != place));
                }
            }
        }
    }

    /// If `stack` is a tile of one colour all round, all the tiles that are so, by tileset and id.
    pub(super) fn plain_ground(&self, stack: &[Tile]) -> Vec<(u16, u32)> {
        let [tile] = stack else { return Vec::new() };
        let sets =
            self.palette().atlas(tile.tileset).into_iter().flat_map(|it| &it.tileset().transitions);
        let alike = sets.filter_map(|set| {
            let ring = set.tiles.iter().find(|it| it.id == tile.id)?.ring();
            let colors: HashSet<_> =
                (0..8).filter(|it| set.colored.has(*it)).map(|it| ring[it]).collect();
            (colors.len() == 1).then(|| set.tiles.iter().filter(move |it| it.ring() == ring))
        });
        alike.flatten().map(|it| (tile.tileset, it.id)).collect()
    }
}
