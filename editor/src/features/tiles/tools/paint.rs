//! The brush, the eraser, and the line, rectangle and fill tools.

use egui::Painter;
use levelsmith_model::painting::{Area, Ink, is_scattered, line};
use levelsmith_runtime::tiles::{Cell, Lattice};

use super::{MOST_LIVE_CELLS, allows, begin, complain_of_size, picker};
use crate::features::tiles::preview;
use crate::ui::Palette;
use crate::workspace::{Actions, Target, TileAction, Tool, ToolContext};

const MOST_GHOST_CELLS: usize = 32 * 32;

/// Which cells a gesture covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    Brush,
    Eraser,
    Line,
    Rectangle,
    Fill,
}

pub struct PaintTool {
    stroke: Stroke,
    drag: Option<Drag>,
}

struct Drag {
    /// The layer at the press. The brush and the eraser go on adding to it.
    target: Target,
    pen: Pen,
    start: Cell,
    /// How far the level shows the gesture.
    reached: Option<Cell>,
    seed: u64,
}

/// The ink, and how much of it one touch leaves.
struct Pen {
    ink: Ink,
    size: Cell,
    lattice: Lattice,
}

impl Pen {
    fn new(stroke: Stroke, context: &ToolContext<'_>) -> Self {
        let erases = stroke == Stroke::Eraser || context.pointer.modifiers.shift;
        let ink = if erases { Ink::Eraser } else { context.tab.ink() };
        let side = 1 + context.tab.tiling.brush_growth;
        let size = match (&ink, stroke) {
            (_, Stroke::Rectangle | Stroke::Fill) => Cell::new(1, 1),
            (Ink::Stamp(stamp), _) if stamp.size != Cell::new(1, 1) => stamp.size,
            _ => Cell::new(side, side),
        };
        Self { ink, size, lattice: context.tab.lattice() }
    }

    /// Where the first cell of a touch at `cell` lies.
    fn origin(&self, cell: Cell) -> Cell {
        let middle = Cell::default() - Area::round(Cell::default(), self.size).min;
        self.lattice.moved(Cell::default(), middle, cell)
    }

    fn touch(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.lattice.covered(self.size, self.origin(cell))
    }

    /// In reading order.
    fn trail(&self, from: Cell, to: Cell) -> Vec<Cell> {
        let touches = line(self.lattice, from, to).flat_map(|cell| self.touch(cell));
        let mut cells: Vec<_> = touches.take(Area::MOST_CELLS as usize).collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }
}

impl PaintTool {
    pub fn new(stroke: Stroke) -> Self {
        Self { stroke, drag: None }
    }

    fn label(&self) -> &'static str {
        match self.stroke {
            Stroke::Brush => "Paint tiles",
            Stroke::Eraser => "Erase tiles",
            Stroke::Line => "Paint a line",
            Stroke::Rectangle => "Paint a rectangle",
            Stroke::Fill => "Fill",
        }
    }

    /// Carries the gesture on to the cursor.
    fn advance(&mut self, context: &ToolContext<'_>, is_final: bool, actions: &mut Actions) {
        let label = self.label();
        let Some(Drag { target, pen, start, reached, seed }) = &mut self.drag else { return };
        let cell = target.cell_at(context.pointer.world);
        let spanned = Area::between(*start, cell);
        let mut cells = match self.stroke {
            _ if *reached == Some(cell) => return,
            Stroke::Brush | Stroke::Eraser => pen.trail(reached.unwrap_or(*start), cell),
            Stroke::Line => pen.trail(*start, cell),
            Stroke::Rectangle if !is_final && spanned.cell_count() > MOST_LIVE_CELLS => return,
            Stroke::Rectangle if allows(spanned, actions) => spanned.cells().collect(),
            Stroke::Fill if is_final => {
                match target.canvas.region(cell, target.area_of(context.screen.view.visible())) {
                    Some(cells) => cells,
                    None => return complain_of_size(actions),
                }
            }
            Stroke::Rectangle | Stroke::Fill => return,
        };
        *reached = Some(cell);
        // Each gesture has its own luck, so a second one adds to the first.
        let percent =
            if pen.ink == Ink::Eraser { 100 } else { 100 - context.tab.tiling.sparseness };
        cells.retain(|cell| percent == 100 || is_scattered(*cell, percent, *seed));
        let origin =
            if self.stroke == Stroke::Rectangle { spanned.min } else { pen.origin(*start) };
        let mut painted = target.clone();
        painted.canvas.paint(&cells, &pen.ink, origin);
        actions.edit(painted.transaction(label, context.tab));
        actions.push(TileAction::LearnColumns);
        if matches!(self.stroke, Stroke::Brush | Stroke::Eraser) {
            *target = painted;
        }
    }
}

impl Tool for PaintTool {
    fn hint(&self) -> String {
        let action = match self.stroke {
            Stroke::Eraser => {
                return "Drag to erase tiles. Walls beside them close up by themselves.".into();
            }
            Stroke::Brush => "Drag to paint",
            Stroke::Line => "Drag out a line",
            Stroke::Rectangle => "Drag out a rectangle",
            Stroke::Fill => "Click to fill",
        };
        format!("{action}. Shift erases, Alt+click picks, X and Y flip, Z turns.")
    }

    fn press(&mut self, context: &ToolContext<'_>, actions: &mut Actions) {
        if context.pointer.modifiers.alt {
            return picker::pick_under_cursor(context, actions);
        }
        let pen = Pen::new(self.stroke, context);
        self.drag = begin(context.tab.target(), actions).map(|target| Drag {
            start: target.cell_at(context.pointer.world),
            target,
            pen,
            reached: None,
            seed: context.ctx.cumulative_frame_nr(),
        });
    }

    fn drag(&mut self, context: &ToolContext<'_>, actions: &mut Actions) {
        self.advance(context, false, actions);
    }

    fn release(&mut self, context: &ToolContext<'_>, actions: &mut Actions) {
        self.advance(context, true, actions);
        self.cancel();
    }

    fn cancel(&mut self) -> bool {
        self.drag.take().is_some()
    }

    fn paint_preview(&self, painter: &Painter, context: &ToolContext<'_>) {
        let Some(mut target) = preview::ready(painter, context, context.tab.target()) else {
            return;
        };
        let pen = Pen::new(self.stroke, context);
        let cell = target.cell_at(context.pointer.world);
        if let (Some(drag), Stroke::Rectangle) = (&self.drag, self.stroke) {
            return preview::measured_frame(
                painter,
                context,
                &target,
                Area::between(drag.start, cell),
            );
        }
        let touch: Vec<_> = pen.touch(cell).take(MOST_LIVE_CELLS as usize).collect();
        let view = target.area_of(context.screen.view.visible());
        let cells = match self.stroke {
            Stroke::Fill if view.cell_count() <= MOST_LIVE_CELLS => {
                target.canvas.flood(cell, view, true).unwrap_or_default()
            }
            _ if self.drag.is_some() || touch.len() as u64 == MOST_LIVE_CELLS => Vec::new(),
            _ => touch.clone(),
        };
        let color = if pen.ink == Ink::Eraser { Palette::DARK.error } else { Palette::DARK.accent };
        if pen.ink == Ink::Eraser || cells.len() > MOST_GHOST_CELLS {
            preview::wash(painter, &context.screen, &target, &cells, color);
        } else {
            target.canvas.paint(&cells, &pen.ink, pen.origin(cell));
            preview::ghost(painter, context, &target, cells);
        }
        match pen.lattice.shifted() {
            Some(_) => preview::outline(painter, &context.screen, &target, touch, color),
            None => preview::frame(
                painter,
                &context.screen,
                &target,
                Area::round(cell, pen.size),
                color,
            ),
        }
    }
}
