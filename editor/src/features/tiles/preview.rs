//! What the tile tools draw over the level.

use egui::{Color32, CursorIcon, Painter, Shape};
use levelsmith_model::painting::Area;
use levelsmith_player::Screen;
use levelsmith_runtime::Rect;
use levelsmith_runtime::basics::Sprite;
use levelsmith_runtime::render::Quad;
use levelsmith_runtime::tiles::Cell;

use crate::ui;
use crate::ui::Palette;
use crate::workspace::{Tab, Target, ToolContext};

/// Past this, the cells of a shifted grid are marked as one block.
const MOST_OUTLINES: u64 = 48 * 48;

/// The layer that a press would work on. If there is none, the reason is drawn by the cursor.
pub fn ready<T>(
    painter: &Painter,
    context: &ToolContext<'_>,
    target: Result<T, String>,
) -> Option<T> {
    context.ctx.set_cursor_icon(if target.is_ok() {
        CursorIcon::Crosshair
    } else {
        CursorIcon::NotAllowed
    });
    target.map_err(|why| context.paint_caption(painter, why)).ok()
}

/// Marks `area` of the layer of `target`.
pub fn frame(painter: &Painter, screen: &Screen, target: &Target, area: Area, color: Color32) {
    if target.canvas.layer.lattice().shifted().is_some() && area.cell_count() <= MOST_OUTLINES {
        return outline(painter, screen, target, area.cells(), color);
    }
    let corners = target.corners(area).map(|corner| screen.pos(corner)).to_vec();
    painter.add(Shape::convex_polygon(corners, color.gamma_multiply(0.12), (1.5, color)));
}

/// Marks each of `cells`.
pub fn outline(
    painter: &Painter,
    screen: &Screen,
    target: &Target,
    cells: impl IntoIterator<Item = Cell>,
    color: Color32,
) {
    for cell in cells {
        let corners = target.outline(cell).map(|corner| screen.pos(corner)).collect();
        painter.add(Shape::convex_polygon(corners, color.gamma_multiply(0.12), (1.0, color)));
    }
}

/// The frame of a drag, with its size in cells.
pub fn measured_frame(painter: &Painter, context: &ToolContext<'_>, target: &Target, area: Area) {
    frame(painter, &context.screen, target, area, Palette::DARK.accent);
    context.paint_caption(painter, format!("{} × {} cells", area.size().column, area.size().row));
}

/// The tiles that the canvas has in `cells`, a little transparent, under the entities on them.
pub fn ghost(
    painter: &Painter,
    context: &ToolContext<'_>,
    target: &Target,
    cells: impl IntoIterator<Item = Cell>,
) {
    let tiles = ghost_quads(context.tab, target, cells);
    let Some(area) = tiles.iter().map(Quad::bounds).reduce(Rect::union) else { return };
    let screen = &context.screen;
    ui::paint_quads(painter, screen, &tiles);
    let clipped = painter.with_clip_rect(screen.rect(area));
    ui::paint_quads(&clipped, screen, &sprites_above(context.tab, target, area));
}

/// What is drawn of the sprites in `area` that come after the layer of `target`.
fn sprites_above(tab: &Tab, target: &Target, area: Rect) -> Vec<Quad> {
    let (world, nodes): (_, Vec<_>) = (tab.world(), tab.nodes().within(area).collect());
    let layer = world.entity(&target.id);
    let tiles = nodes.iter().find(|(id, _)| Some(id.entity) == layer).map(|(_, node)| node.order);
    let above = nodes.iter().filter(|(id, node)| {
        world.get::<Sprite>(id.entity).is_some_and(|sprite| match tiles {
            Some(tiles) => node.order > tiles,
            None => sprite.z_position > target.canvas.layer.z_position,
        })
    });
    above.flat_map(|(_, node)| node.quads.iter()).cloned().collect()
}

/// What the canvas shows in `cells`, a little transparent.
pub fn ghost_quads(tab: &Tab, target: &Target, cells: impl IntoIterator<Item = Cell>) -> Vec<Quad> {
    let Target { id, canvas, placement } = target;
    let drawing = tab.world().drawing_of(&format!("{id}#preview").as_str().into(), &canvas.layer);
    let mut cells = Vec::from_iter(cells);
    cells.sort_by_key(|cell| canvas.layer.rank(*cell));
    let passes = drawing.passes().iter();
    let tiles = passes.flat_map(|pass| {
        cells.iter().flat_map(|cell| pass.get(*cell).iter().map(|tile| (*cell, *tile)))
    });
    let quads = tiles.map(|(cell, tile)| {
        let mut quad = canvas.palette().quad(&canvas.layer, cell, tile, 0);
        quad.corners = quad.corners.map(|corner| placement.apply(corner));
        quad.color.0[3] *= 0.8;
        quad
    });
    quads.collect()
}

/// Tints `cells`, which are in reading order: quicker than a ghost where there are many.
pub fn wash(painter: &Painter, screen: &Screen, target: &Target, cells: &[Cell], color: Color32) {
    if target.canvas.layer.lattice().shifted().is_some() {
        return outline(painter, screen, target, cells.iter().copied(), color.gamma_multiply(0.6));
    }
    for run in cells.chunk_by(|left, right| *left + Cell::new(1, 0) == *right) {
        let corners = target.corners(Area::between(run[0], run[run.len() - 1]));
        let corners = corners.map(|corner| screen.pos(corner)).to_vec();
        painter.add(Shape::convex_polygon(corners, color.gamma_multiply(0.2), egui::Stroke::NONE));
    }
}
