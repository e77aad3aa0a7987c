//! The grid over the level.

use egui::{Color32, Painter, Stroke};
use levelsmith_player::Screen;
use levelsmith_runtime::Vec2;
use levelsmith_runtime::tiles::Grid;

use crate::workspace::Tab;

/// Lines that would be nearer than this, in points, give way to coarser ones.
const CLOSEST_LINES: f32 = 10.0;
const CELLS_IN_A_BLOCK: f32 = 4.0;
const MOST_LINES: u32 = 1000;

/// That of the painted layer if it is not square, and else squares of `cell`.
pub fn paint(painter: &Painter, screen: &Screen, tab: &Tab, cell: f32) {
    const MOST_CELLS: u64 = 40_000;
    let lattice = tab.lattice();
    if lattice.grid == Grid::Square {
        return paint_squares(painter, screen, cell);
    }
    let target = tab.target_on(tab.painted_layer());
    let area = target.area_of(screen.view.visible()).grown(1);
    let is_clear = lattice.cell_size.min_element() * target.placement.scale * screen.view.zoom
        >= CLOSEST_LINES;
    let stroke = line(painter, 14.0);
    for cell in area.cells().take_while(|_| is_clear && area.cell_count() <= MOST_CELLS) {
        // Each other side is one of these in the cell beside it.
        let mut corners: Vec<_> = target.outline(cell).map(|corner| screen.pos(corner)).collect();
        corners.truncate(corners.len() / 2 + 1);
        if corners.iter().any(|corner| screen.area().contains(*corner)) {
            painter.line(corners, stroke);
        }
    }
}

fn line(painter: &Painter, alpha: f32) -> Stroke {
    // A line of one pixel is thinner on a finer screen, and has to be brighter to show.
    let scale = painter.pixels_per_point();
    // It adds a little light and covers more, so it is pale in the dark and dark on snow.
    let [light, cover] = [alpha, alpha * 3.5].map(|it| (it * scale) as u8);
    Stroke::new(1.0 / scale, Color32::from_rgba_premultiplied(light, light, light, cover))
}

fn paint_squares(painter: &Painter, screen: &Screen, cell: f32) {
    let mut spacings =
        std::iter::successors(Some(cell), |spacing| Some(spacing * CELLS_IN_A_BLOCK)).take(16);
    let Some(spacing) = spacings.find(|spacing| spacing * screen.view.zoom >= CLOSEST_LINES) else {
        return;
    };
    let visible = screen.view.visible();
    let area = screen.area();
    let first = (visible.min / spacing).ceil();
    let counts = ((visible.max / spacing).floor() - first + 1.0).as_uvec2();
    let stroke = |index: f32| {
        let alpha = match index {
            0.0 => 44.0,
            _ if index % CELLS_IN_A_BLOCK == 0.0 => 20.0,
            _ => 10.0,
        };
        line(painter, alpha)
    };
    for index in (0..counts.x.min(MOST_LINES)).map(|step| first.x + step as f32) {
        painter.vline(screen.pos(Vec2::splat(index * spacing)).x, area.y_range(), stroke(index));
    }
    for index in (0..counts.y.min(MOST_LINES)).map(|step| first.y + step as f32) {
        painter.hline(area.x_range(), screen.pos(Vec2::splat(index * spacing)).y, stroke(index));
    }
}
