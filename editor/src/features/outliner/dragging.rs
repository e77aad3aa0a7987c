//! Dragging rows: onto another row to become its children, or between two to change the order.

use std::collections::HashSet;
use std::sync::Arc;

use egui::{CursorIcon, DragAndDrop, Rect, Response, StrokeKind, Ui, vec2};
use levelsmith_model::document::hierarchy::{Destination, rearrange};
use levelsmith_runtime::schema::EntityId;

use crate::ui::Palette;
use crate::workspace::{Actions, Workspace};

struct Dragged(HashSet<EntityId>);

/// `left` is where the row's own contents start.
pub fn row(
    ui: &Ui,
    response: &Response,
    id: &EntityId,
    left: f32,
    workspace: &Workspace,
    actions: &mut Actions,
) {
    let tab = workspace.tab();
    if response.drag_started_by(egui::PointerButton::Primary) {
        let is_selected = tab.selection.contains(id);
        let ids =
            if is_selected { tab.selection.iter().cloned().collect() } else { [id.clone()].into() };
        DragAndDrop::set_payload(ui.ctx(), Dragged(ids));
    }
    let Some((dragged, y)) = over(ui, response.rect) else { return };
    let area = response.rect.with_min_x(left);
    let (destination, mark) = match (y - area.top()) / area.height() {
        ..0.25 => (Destination::Before(id.clone()), area.with_max_y(area.top())),
        0.75.. => (Destination::After(id.clone()), area.with_min_y(area.bottom())),
        _ => (Destination::Inside(id.clone()), area),
    };
    offer(ui, dragged, destination, mark, workspace, actions);
}

/// Call this after the rows. The room below the last takes a drop, and the edges scroll.
pub fn list(ui: &mut Ui, is_last_shown: bool, workspace: &Workspace, actions: &mut Actions) {
    const EDGE: f32 = 14.0;
    let whole = ui.clip_rect();
    if let Some((_, y)) = over(ui, whole) {
        let push = (whole.top() + EDGE - y).max(0.0) - (y - whole.bottom() + EDGE).max(0.0);
        if push != 0.0 {
            ui.scroll_with_delta(vec2(0.0, push));
            ui.ctx().request_repaint();
        }
    }
    let rest = whole.with_min_y(ui.cursor().top());
    if let Some((dragged, _)) = over(ui, rest).filter(|_| is_last_shown) {
        offer(ui, dragged, Destination::End, rest.with_max_y(rest.top()), workspace, actions);
    }
}

/// What is being dragged over `area`, and at which height.
fn over(ui: &Ui, area: Rect) -> Option<(Arc<Dragged>, f32)> {
    let (dragged, pos) = DragAndDrop::payload(ui.ctx()).zip(ui.ctx().pointer_latest_pos())?;
    let area = area.intersect(ui.clip_rect());
    (area.contains(pos) && pos.y < area.bottom()).then_some((dragged, pos.y))
}

/// Shows where the drop would go, and makes it on release.
fn offer(
    ui: &Ui,
    dragged: Arc<Dragged>,
    destination: Destination,
    mark: Rect,
    workspace: &Workspace,
    actions: &mut Actions,
) {
    let tab = workspace.tab();
    let palette = Palette::of(ui);
    let is_refused = destination.refusal(tab.world(), &dragged.0).is_some();
    let color = if is_refused { palette.error } else { palette.accent };
    ui.painter().rect_stroke(mark.expand(0.5), 3.0, (1.5, color), StrokeKind::Middle);
    if is_refused {
        ui.ctx().set_cursor_icon(CursorIcon::NoDrop);
    }
    if ui.input(|input| input.pointer.primary_released()) {
        DragAndDrop::clear_payload(ui.ctx());
        let adopt = |child, parent: &EntityId| {
            workspace.drop_rules().find_map(|rule| rule.adopted(tab.world(), child, parent))
        };
        actions.try_edit(rearrange(tab.level(), tab.world(), &dragged.0, &destination, &adopt));
    }
}
