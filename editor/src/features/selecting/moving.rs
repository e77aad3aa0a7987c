//! A drag that moves entities.

use egui::{Painter, StrokeKind};
use levelsmith_model::document::Transaction;
use levelsmith_model::document::arrange::Mover;
use levelsmith_runtime::schema::EntityId;
use levelsmith_runtime::sim::Entity;
use levelsmith_runtime::{Rect, Vec2};

use super::anchor::Anchor;
use crate::ui::Palette;
use crate::workspace::{Actions, Tab, ToolContext, picking};

const LABEL: &str = "Move";

/// More would take longer than a frame to move, so they wait for the drop behind their outlines.
const MOST_MOVED_AT_ONCE: usize = 1000;

const MOST_OUTLINES: usize = 2000;

pub struct Move {
    movers: Vec<Mover>,
    /// The point that snaps to the grid.
    anchor: Anchor,
    /// How far they have been moved.
    offset: Option<Vec2>,
    /// What stands in for those that wait for the drop.
    outlines: Option<Vec<Rect>>,
}

impl Move {
    pub fn new<'a>(
        tab: &Tab,
        grabbed: Entity,
        ids: impl IntoIterator<Item = &'a EntityId>,
    ) -> Self {
        let movers = Mover::all(tab.world(), ids);
        let outlines = (movers.len() > MOST_MOVED_AT_ONCE).then(|| outlines(tab, grabbed, &movers));
        Self { movers, anchor: Anchor::of(tab, grabbed), offset: None, outlines }
    }

    /// `way` is how far the cursor has come.
    pub fn drag(&mut self, way: Vec2, context: &ToolContext<'_>, actions: &mut Actions) {
        if self.outlines.is_none() {
            self.go(way, context, actions);
        }
    }

    pub fn drop(mut self, way: Vec2, context: &ToolContext<'_>, actions: &mut Actions) {
        self.go(way, context, actions);
        let mut rules = context.workspace.drop_rules();
        if let Some(edits) = rules.find_map(|rule| rule.dropped(context, &self.movers, way)) {
            actions.edit(Transaction::new(LABEL, edits));
        }
    }

    fn go(&mut self, way: Vec2, context: &ToolContext<'_>, actions: &mut Actions) {
        let offset = self.anchor.snapped(way, context);
        if self.offset.replace(offset) != Some(offset) {
            let edits = self.movers.iter().map(|mover| mover.moved_by(offset));
            actions.edit(Transaction::new(LABEL, edits));
        }
    }

    pub fn paint(&self, way: Vec2, painter: &Painter, context: &ToolContext<'_>) {
        for rule in context.workspace.drop_rules() {
            rule.paint(painter, context, &self.movers, way);
        }
        let Some(outlines) = &self.outlines else { return };
        let offset = self.anchor.snapped(way, context);
        for outline in outlines {
            let area =
                context.screen.rect(Rect::between(outline.min + offset, outline.max + offset));
            painter.rect_stroke(area, 0.0, (1.0, Palette::DARK.playing), StrokeKind::Middle);
        }
        context.paint_caption(painter, format!("{:+.0}, {:+.0} px", offset.x, offset.y));
    }
}

/// The boxes of those that are nearest to `grabbed`, and one round all.
fn outlines(tab: &Tab, grabbed: Entity, movers: &[Mover]) -> Vec<Rect> {
    let world = tab.world();
    let hand = world.placement(grabbed).unwrap_or_default().position;
    let distance = |area: &Rect| area.center().distance_squared(hand);
    let bounds = |mover: &Mover| picking::bounds(tab, world.entity(&mover.id)?);
    let mut boxes: Vec<_> = movers.iter().filter_map(bounds).collect();
    let all = boxes.iter().copied().reduce(Rect::union);
    if boxes.len() > MOST_OUTLINES {
        boxes.select_nth_unstable_by(MOST_OUTLINES, |a, b| distance(a).total_cmp(&distance(b)));
        boxes.truncate(MOST_OUTLINES);
    }
    boxes.extend(all);
    boxes
}
