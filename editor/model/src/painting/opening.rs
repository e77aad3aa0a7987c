//! Openings in walls of tiles.

use levelsmith_runtime::Vec2;
use levelsmith_runtime::tiles::{Cell, Grid, Neighbor};

use super::{Area, Canvas};

/// The thickest wall that an opening goes through, in cells.
const THICKEST: i32 = 4;
/// The widest gap between two rooms that an opening bridges with a passage, in cells.
const LONGEST_PASSAGE: i32 = 12;

/// A place in a wall that can be cut through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opening {
    /// The cells of the wall itself, where something can stand in the opening.
    pub mouth: Area,
    /// Whether the wall runs from top to bottom.
    pub is_upright: bool,
    /// The cells that become floor.
    cut: Area,
}

impl Canvas {
    /// The nearest place to `point` of the layer where an opening `width` wide fits into a wall.
    pub fn opening_near(&self, point: Vec2, width: f32) -> Option<Opening> {
        // A door is upright or level, and so are only the walls of a square grid.
        let near = (self.layer.grid == Grid::Square).then(|| self.layer.cell_at(point))?;
        let mut openings = Vec::new();
        for is_upright in [false, true] {
            let length = self.cells_across(width, is_upright);
            let (along, across) = axes(is_upright);
            let starts = Area::between(near - times(along, length) - across, near + along + across);
            openings
                .extend(starts.cells().filter_map(|start| self.opening(start, length, is_upright)));
        }
        let distance = |opening: &Opening| self.rect(opening.mouth).center().distance(point);
        openings.into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    fn cells_across(&self, width: f32, is_upright: bool) -> i32 {
        let side = if is_upright { self.layer.cell_size.y } else { self.layer.cell_size.x };
        ((width / side).round() as i32).clamp(1, 16)
    }

    /// Walls up the opening that is `width` wide at `center`, and gives the cells that this
    /// filled. `None` if there is no opening, or a passage.
    pub fn seal(&mut self, center: Vec2, width: f32, is_upright: bool) -> Option<Area> {
        let ((along, across), length) = (axes(is_upright), self.cells_across(width, is_upright));
        let to_first = self.layer.cell_size * if is_upright { Vec2::Y } else { Vec2::NEG_X };
        let start = self.layer.cell_at(center + to_first * (length - 1) as f32 / 2.0);
        let mouth = Area::between(start, start + times(along, length - 1));
        let is_gap = |row: &Area| {
            let has_jambs = self.is_wall(row.min - along) && self.is_wall(row.max + along);
            has_jambs && !row.cells().any(|cell| self.is_wall(cell))
        };
        let rows =
            |sign: i32| (0..=THICKEST).map(move |step| mouth.shifted(times(across, sign * step)));
        let gap = [-1, 1].into_iter().flat_map(|sign| rows(sign).take_while(is_gap));
        let gap =
            gap.reduce(Area::union).filter(|it| it.cell_count() <= (length * THICKEST) as u64)?;
        // In reading order, each cell has the wall just before it.
        let cells: Vec<_> = gap.cells().collect();
        for cell in &cells {
            let beside = *cell - along;
            let wall =
                self.terrain(beside).map_or_else(|| self.get(beside).to_vec(), |it| vec![it]);
            self.layer.cells.set(*cell, &wall);
        }
        self.retile(&cells);
        Some(gap)
    }

    fn opening(&self, start: Cell, length: i32, is_upright: bool) -> Option<Opening> {
        let (along, across) = axes(is_upright);
        let mouth = Area::between(start, start + times(along, length - 1));
        let with_jambs = Area::between(start - along, start + times(along, length));
        if !with_jambs.cells().all(|cell| self.is_wall(cell)) {
            return None;
        }
        let [before, after] = [-1, 1].map(|sign| self.way_out(mouth, times(across, sign)));
        let before = before?;
        let after = after?;
        let cut = before.union(after);
        let leads_somewhere = |sign: i32, end: Area| self.is_ground(end.min + times(across, sign));
        let is_used = leads_somewhere(-1, before) || leads_somewhere(1, after);
        // A layer of walls alone has its floor elsewhere.
        let has_floor =
            self.get(start).first().and_then(|tile| self.materials(tile.tileset)?.floor).is_some();
        (is_used || !has_floor).then_some(Opening { mouth, is_upright, cut })
    }

    /// The last cells to cut from `mouth` by `step`: through its wall, and on through a gap
    /// and the next room's wall if there is one near. `None` if the way is blocked.
    fn way_out(&self, mouth: Area, step: Cell) -> Option<Area> {
        let at = |steps: i32| mouth.shifted(times(step, steps));
        let is_wall = |steps: &i32| at(*steps).cells().all(|cell| self.is_wall(cell));
        let is_void = |steps: &i32| at(*steps).cells().all(|cell| self.get(cell).is_empty());
        let past_wall = |from: i32| (from..=from + THICKEST).find(|steps| !is_wall(steps));
        let out = past_wall(0).filter(|out| !at(*out).cells().any(|cell| self.is_wall(cell)))?;
        let next_wall = (out..=out + LONGEST_PASSAGE).find(|steps| !is_void(steps)).filter(is_wall);
        let is_room = |steps: &i32| at(*steps).cells().all(|cell| self.is_ground(cell));
        Some(at(next_wall.and_then(past_wall).filter(is_room).unwrap_or(out) - 1))
    }

    /// Takes the wall out of `opening`, and lays floor there. Gives what that may have changed.
    pub fn cut(&mut self, opening: Opening) -> Area {
        let (along, across) = axes(opening.is_upright);
        let wall = self.terrain(opening.mouth.min).or(self.get(opening.mouth.min).first().copied());
        let materials = wall.and_then(|tile| self.materials(tile.tileset));
        let ends = [opening.cut.min - across, opening.cut.max + across];
        let ground =
            ends.map(|end| self.get(end).to_vec()).into_iter().find(|stack| !stack.is_empty());
        let with_sides = Area::between(opening.cut.min - along, opening.cut.max + along);
        let cells: Vec<_> = with_sides.cells().collect();
        for cell in &cells {
            match (opening.cut.contains(*cell), materials) {
                (true, Some(materials)) => self.lay(*cell, materials.floor),
                (true, None) => self.layer.cells.set(*cell, ground.as_deref().unwrap_or_default()),
                (false, _) if !self.get(*cell).is_empty() => {}
                (false, _) => self.layer.cells.set(*cell, wall.as_slice()),
            }
        }
        self.retile(&cells);
        with_sides
    }
}

/// A step along a wall, and a step through it.
fn axes(is_upright: bool) -> (Cell, Cell) {
    let [right, down] = [Neighbor::E, Neighbor::S].map(|side| side.of(Cell::default()));
    if is_upright { (down, right) } else { (right, down) }
}

fn times(step: Cell, count: i32) -> Cell {
    Cell::new(step.column * count, step.row * count)
}
