//! Selects a rectangle of cells, and moves or copies it.

use egui::{CursorIcon, Modifiers, Painter};
use levelsmith_model::document::Transaction;
use levelsmith_model::document::arrange::Mover;
use levelsmith_model::document::layers::is_workable;
use levelsmith_model::document::references::carrier;
use levelsmith_model::painting::Area;
use levelsmith_runtime::schema::EntityId;
use levelsmith_runtime::tiles::{Cell, TileLayer};

use super::{MOST_LIVE_CELLS, allows, begin};
use crate::features::tiles::preview;
use crate::ui::Palette;
use crate::workspace::{Actions, Tab, Target, TileAction, Tool, ToolContext, picking};

#[derive(Default)]
pub struct AreaTool(Option<Drag>);

struct Drag {
    /// The layer as it was at the press.
    target: Target,
    start: Cell,
    /// The selection that is being moved; with none, the drag selects.
    held: Option<Area>,
    copies: bool,
    /// What else moves with it.
    room: Room,
    /// How far the level shows it moved.
    moved: Cell,
}

/// The other layers as they were at the press, and the entities that stood in the selection.
#[derive(Default)]
struct Room {
    layers: Vec<Target>,
    movers: Vec<Mover>,
}

impl Room {
    fn of(tab: &Tab, target: &Target, area: Area) -> Self {
        let world = tab.world();
        let layers =
            world.in_order::<&TileLayer>().into_iter().filter(|it| is_workable(world, *it));
        let lines_up = |it: &Target| {
            it.placement == target.placement
                && it.canvas.layer.lattice() == target.canvas.layer.lattice()
        };
        let layers = layers
            .map(|it| tab.target_on(Some(it)))
            .filter(|it| it.id != target.id && lines_up(it));
        let is_inside = |id: &&EntityId| {
            let entity = world
                .entity(id)
                .filter(|it| is_workable(world, *it) && picking::is_placed(world, *it));
            let entity =
                entity.filter(|it| !world.has::<TileLayer>(*it) && carrier(world, *it).is_none());
            entity
                .and_then(|it| world.placement(it))
                .is_some_and(|it| area.contains(target.cell_at(it.position)))
        };
        Self {
            layers: layers.collect(),
            movers: Mover::all(world, tab.level().scene.ids().filter(is_inside)),
        }
    }
}

impl Drag {
    fn cursor(&self, context: &ToolContext<'_>) -> Cell {
        self.target.cell_at(context.pointer.world)
    }

    /// What is selected if the button comes up now.
    fn area(&self, context: &ToolContext<'_>) -> Area {
        let cell = self.cursor(context);
        let lattice = self.target.canvas.layer.lattice();
        // On a shifted grid, neighbouring lines move by different numbers of cells.
        let moved = |held: Area| {
            let second = Cell::new(
                held.max.column.min(held.min.column + 1),
                held.max.row.min(held.min.row + 1),
            );
            let before_last = Cell::new(
                held.min.column.max(held.max.column - 1),
                held.min.row.max(held.max.row - 1),
            );
            let ends = Area::between(held.min, second)
                .cells()
                .chain(Area::between(before_last, held.max).cells());
            ends.map(|it| Area::of(lattice.moved(it, self.start, cell))).reduce(Area::union)
        };
        self.held.and_then(moved).unwrap_or(Area::between(self.start, cell))
    }

    fn carry(&mut self, context: &ToolContext<'_>, actions: &mut Actions) {
        let offset = self.cursor(context) - self.start;
        let Some(held) = self.held.filter(|_| std::mem::replace(&mut self.moved, offset) != offset)
        else {
            return;
        };
        let label = if self.copies { "Copy tiles" } else { "Move tiles" };
        let move_tiles = |before: &Target| {
            let mut target = before.clone();
            if !self.copies {
                target.canvas.clear(held);
            }
            target.canvas.bring(&before.canvas, held, self.start, self.start + offset);
            target.transaction(label, context.tab).edits
        };
        let corner = |cell| self.target.corners(Area::of(cell))[0];
        let way = corner(self.start + offset) - corner(self.start);
        let tiles = [&self.target].into_iter().chain(&self.room.layers).flat_map(move_tiles);
        actions.edit(Transaction::new(
            label,
            tiles.chain(self.room.movers.iter().map(|it| it.moved_by(way))),
        ));
    }
}

impl Tool for AreaTool {
    fn hint(&self) -> String {
        "Drag to select tiles, then drag them: with Shift the whole room and its entities, with Ctrl a copy. X, Y, Z flip and turn.".into()
    }

    fn press(&mut self, context: &ToolContext<'_>, actions: &mut Actions) {
        self.0 = begin(context.tab.target(), actions).map(|target| {
            let start = target.cell_at(context.pointer.world);
            let held = context.tab.tiling.area.filter(|area| area.contains(start));
            let Modifiers { command: copies, shift, .. } = context.pointer.modifiers;
            let room =
                held.filter(|_| shift && !copies).map(|area| Room::of(context.tab, &target, area));
            Drag {
                target,
                start,
                held,
                copies,
                room: room.unwrap_or_default(),
                moved: Cell::default(),
            }
        });
    }

    fn drag(&mut self, context: &ToolContext<'_>, actions: &mut Actions) {
        if let Some(drag) =
            self.0.as_mut().filter(|drag| drag.area(context).cell_count() <= MOST_LIVE_CELLS)
        {
            drag.carry(context, actions);
        }
    }

    fn release(&mut self, context: &ToolContext<'_>, actions: &mut Actions) {
        let Some(mut drag) = self.0.take() else { return };
        drag.carry(context, actions);
        let area = drag.area(context);
        actions.select([]);
        actions.push(TileAction::SelectArea(None));
        if allows(area, actions) {
            actions.push(TileAction::SelectArea(Some(area)));
        }
    }

    fn cancel(&mut self) -> bool {
        self.0.take().is_some()
    }

    fn paint_handles(&self, painter: &Painter, tab: &Tab) {
        if let (Some(area), None, Ok(target)) = (tab.tiling.area, &self.0, tab.target()) {
            preview::frame(painter, &tab.view.screen, &target, area, Palette::DARK.warning);
        }
    }

    fn paint_preview(&self, painter: &Painter, context: &ToolContext<'_>) {
        if let Some(drag) = &self.0 {
            preview::measured_frame(painter, context, &drag.target, drag.area(context));
        } else if let Some(target) = preview::ready(painter, context, context.tab.target()) {
            match target.cell_at(context.pointer.world) {
                cell if context.tab.tiling.area.is_some_and(|area| area.contains(cell)) => {
                    context.ctx.set_cursor_icon(CursorIcon::Move)
                }
                cell => preview::frame(
                    painter,
                    &context.screen,
                    &target,
                    Area::of(cell),
                    Palette::DARK.accent,
                ),
            }
        }
    }
}
