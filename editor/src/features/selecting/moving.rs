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

pub struct Move {
    movers: Vec<Mover>,
    /// The point that snaps to the grid.
    anchor: Anchor,
    /// How far they have been moved.
    offset: Option<Vec2>,
    stand_in: Option<StandIn>,
}

/// What is dragged in place of entities that wait for the drop.
struct StandIn {
    all: Rect,
    /// Of those that were in view, unless they are too many.
    each: Vec<Rect>,
}

impl Move {
    pub fn new<'a>(
        tab: &Tab,
        grabbed: Entity,
        ids: impl IntoIterator<Item = &'a EntityId>,
    ) -> Self {
        let movers = Mover::all(tab.world(), ids);
        let stand_in = (movers.len() > MOST_MOVED_AT_ONCE).then(|| StandIn::of(tab, &movers));
        Self { movers, anchor: Anchor::of(tab, grabbed), offset: None, stand_in }
    }

    /// `way` is how far the cursor has come.
    pub fn drag(&mut self, way: Vec2, context: &ToolContext<'_>, actions: &mut Actions) {
        if self.stand_in.is_none() {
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
        let Some(StandIn { all, each }) = &self.stand_in else { return };
        let offset = self.anchor.snapped(way, context);
        let shifted = |area: &Rect| Rect { min: area.min + offset, max: area.max + offset };
        let color = Palette::DARK.playing;
        picking::paint_area(painter, context.tab, shifted(all), color);
        for area in each.iter().map(|area| context.screen.rect(shifted(area))) {
            painter.rect_stroke(area, 0.0, (1.0, color), StrokeKind::Middle);
        }
        let Vec2 { x, y } = offset;
        context.paint_caption(painter, format!("Let go to move them by {x:+.0}, {y:+.0} px"));
    }
}

impl StandIn {
    fn of(tab: &Tab, movers: &[Mover]) -> Self {
        let bounds = |mover: &Mover| picking::bounds(tab, tab.world().entity(&mover.id)?);
        let mut each: Vec<_> = movers.iter().filter_map(bounds).collect();
        let all = each.iter().copied().reduce(Rect::union).unwrap_or_default();
        let visible = tab.screen().view.visible();
        each.retain(|area| area.intersects(visible));
        if each.len() > picking::MOST_OUTLINES {
            each.clear();
        }
        Self { all, each }
    }
}
