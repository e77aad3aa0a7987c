//! Places instances of a prefab.

use egui::Painter;
use levelsmith_model::document::{Transaction, placing};
use levelsmith_model::painting::{Area, is_scattered};
use levelsmith_runtime::basics::Transform;
use levelsmith_runtime::schema::PrefabName;
use levelsmith_runtime::sim::Entity;
use levelsmith_runtime::tiles::{Cell, TileLayer};
use levelsmith_runtime::{Rect, Vec2};

use crate::ui;
use crate::ui::{Palette, PrefabLook};
use crate::workspace::{Actions, Subject, Tool, ToolContext, picking};

/// The most cells that one drag scatters over.
const MOST_SCATTERED_CELLS: f32 = 10_000.0;

pub struct PlaceTool {
    prefab: PrefabName,
    /// Where the button went down, and the seed if that began to scatter.
    press: Option<(Vec2, Option<u64>)>,
}

impl PlaceTool {
    pub fn new(prefab: &Subject) -> Self {
        Self { prefab: prefab.asset_name().into(), press: None }
    }

    /// Where instances go if the button comes up now. Scattered ones keep clear of walls, and to
    /// the floor if there is any.
    fn places(&self, context: &ToolContext<'_>) -> Result<Vec<Vec2>, String> {
        let Some((start, Some(seed))) = self.press else {
            return Ok(vec![context.place_for(&self.prefab)]);
        };
        let cell = context.workspace.cell_size();
        let [first, last] = [start, context.pointer.world].map(|point| (point / cell).floor());
        if ((first - last).abs() + 1.0).element_product() > MOST_SCATTERED_CELLS {
            return Err(format!(
                "That is over {MOST_SCATTERED_CELLS} cells, the most to scatter over"
            ));
        }
        let [first, last] = [first, last].map(|it| Cell::new(it.x as i32, it.y as i32));
        let percent = context.workspace.settings.prefab_density;
        let cells =
            Area::between(first, last).cells().filter(|it| is_scattered(*it, percent, seed));
        let middles = cells.map(|it| (Vec2::new(it.column as f32, it.row as f32) + 0.5) * cell);
        let is_free = |at: &Vec2| {
            !context.tab.world().has_wall_in(Rect::centered(*at, Vec2::splat(cell - 1.0)))
        };
        let world = context.tab.world();
        let has_floor = |at: &Vec2| {
            world.query::<(Entity, &TileLayer)>().iter().any(|(entity, layer)| {
                let point = world.placement(entity).unwrap_or_default().localize(*at);
                !layer.cells.get(layer.cell_at(point)).is_empty()
            })
        };
        let mut places: Vec<_> = middles.filter(is_free).collect();
        // A few tiles here and there are decoration in the air, and no floor.
        let around = [-1.0, 0.0, 1.0].map(|x| [-1.0, 0.0, 1.0].map(|y| Vec2::new(x, y) * cell));
        let is_amid_floor =
            |at: &Vec2| around.as_flattened().iter().all(|way| has_floor(&(at + way)));
        if places.iter().any(is_amid_floor) {
            places.retain(has_floor);
        }
        Ok(places)
    }
}

impl Tool for PlaceTool {
    fn hint(&self) -> String {
        format!("Click to place {}. Drag with Shift to scatter it.", self.prefab)
    }

    fn press(&mut self, context: &ToolContext<'_>, _actions: &mut Actions) {
        let seed = context.pointer.modifiers.shift.then(|| context.ctx.cumulative_frame_nr());
        self.press = Some((context.pointer.world, seed));
    }

    fn release(&mut self, context: &ToolContext<'_>, actions: &mut Actions) {
        match self.places(context) {
            _ if self.press.is_none() => {}
            Ok(places) => {
                let placed = places
                    .into_iter()
                    .map(|at| placing::place_prefab(context.tab.level(), &self.prefab, at));
                let (ids, steps): (Vec<_>, Vec<_>) = placed.unzip();
                let edits = steps.into_iter().flat_map(|step| step.edits);
                actions
                    .edit(Transaction::new(format!("Add {}", self.prefab), edits).selecting(ids));
            }
            Err(cause) => actions.complain(cause),
        }
    }

    fn cancel(&mut self) -> bool {
        self.press.take().is_some()
    }

    fn paint_preview(&self, painter: &Painter, context: &ToolContext<'_>) {
        match self.places(context) {
            Ok(places) => {
                places.into_iter().for_each(|at| paint_prefab(painter, context, &self.prefab, at))
            }
            Err(cause) => context.paint_caption(painter, cause),
        }
    }
}

/// Draws an instance of `prefab` at `position`, half transparent.
pub fn paint_prefab(
    painter: &Painter,
    context: &ToolContext<'_>,
    prefab: &PrefabName,
    position: Vec2,
) {
    let look = PrefabLook::of(context.ctx, &context.tab.level().project, prefab);
    let ghost = ui::ghost(&look.turned(), Transform::at(position));
    ui::paint_quads(painter, &context.screen, &ghost);
    if ghost.is_empty() {
        let stroke = (1.5, Palette::DARK.accent);
        painter.circle_stroke(context.screen.pos(position), picking::MARKER_RADIUS, stroke);
    }
}
