//! The ruler that the cursor, the loop and the marks lie on.

use egui::{
    Align2, CursorIcon, FontId, Painter, PointerButton, Rangef, Rect, Response, Sense, Ui,
    WidgetInfo, pos2, vec2,
};
use levelsmith_runtime::sim::TICKS_PER_SECOND;

use super::marks;
use crate::play::{Loop, Run};
use crate::ui::{BOT_COLOR, Palette, clock_time};
use crate::workspace::{Actions, PlayAction};

const SECOND: f64 = TICKS_PER_SECOND as f64;
const HEIGHT: f32 = 48.0;
/// Room at both ends, so that the first and the last tick can be hit.
const INSET: f32 = 6.0;

#[derive(Default)]
pub struct Track {
    /// The ticks that show, once the wheel has zoomed in.
    zoomed: Option<Span>,
    /// The end of the loop that stays, while the other is dragged.
    loop_anchor: Option<u64>,
}

#[derive(Clone, Copy, PartialEq)]
struct Span {
    first: f64,
    length: f64,
}

/// Turns ticks into places and back.
#[derive(Clone, Copy, PartialEq)]
pub struct Scale {
    pub area: Rect,
    span: Span,
}

impl Scale {
    /// That of the timeline as it was last drawn.
    pub fn last(ctx: &egui::Context) -> Option<Self> {
        ctx.data(|data| data.get_temp(Self::id()))
    }

    fn id() -> egui::Id {
        egui::Id::unique("timeline scale")
    }

    /// What lines up with the timeline is drawn before it, so it needs another frame.
    fn publish(self, ctx: &egui::Context) {
        if Self::last(ctx) != Some(self) {
            ctx.data_mut(|data| data.insert_temp(Self::id(), self));
            ctx.request_repaint();
        }
    }

    pub fn x(self, tick: u64) -> f32 {
        let share = (tick as f64 - self.span.first) / self.span.length;
        egui::lerp(self.area.x_range().shrink(INSET), share as f32)
    }

    pub fn tick(self, x: f32) -> u64 {
        self.exact_tick(x).round().max(0.0) as u64
    }

    pub fn exact_tick(self, x: f32) -> f64 {
        let share = egui::remap(x, self.area.x_range().shrink(INSET), 0.0..=1.0);
        self.span.first + f64::from(share) * self.span.length
    }

    fn between(self, first: u64, last: u64) -> Rect {
        Rect::from_x_y_ranges(Rangef::new(self.x(first), self.x(last)), self.area.y_range())
    }
}

impl Track {
    pub fn show(&mut self, ui: &mut Ui, run: &Run, actions: &mut Actions) {
        let size = vec2(ui.available_width(), HEIGHT);
        let (response, painter) = ui.allocate_painter(size, Sense::CLICK | Sense::DRAG);
        let cursor = run.timeline().cursor();
        response.widget_info(|| WidgetInfo::slider(true, cursor as f64, "Timeline"));
        let scale = self.scale(&response, run);
        scale.publish(ui.ctx());
        paint_ground(&painter, scale, run, Palette::of(ui));
        let pointer = response.hover_pos().or(response.interact_pointer_pos());
        let nearest = marks::paint(&painter, scale, run, Palette::of(ui), pointer);
        paint_cursor(&painter, scale, run, Palette::of(ui));

        self.drag(&response, scale, run, actions);
        match nearest.filter(|_| !response.dragged()) {
            Some(mark) => {
                let response = response.on_hover_cursor(CursorIcon::PointingHand);
                if response.clicked() {
                    mark.go_to(run, actions);
                }
                response.on_hover_ui_at_pointer(|ui| mark.describe(ui, run));
            }
            None => {
                let help = "Drag to rewind. Shift+drag marks a loop, and the wheel zooms.";
                response.on_hover_text(help);
            }
        }
    }

    fn scale(&mut self, response: &Response, run: &Run) -> Scale {
        let cursor = run.timeline().cursor() as f64;
        let end = run.timeline().end() as f64;
        let whole = Span {
            first: 0.0,
            length: end.max(if run.is_recording() { 10.0 * SECOND } else { SECOND }),
        };
        let mut span = self.zoomed.unwrap_or(whole);
        if let Some(pos) = response.hover_pos() {
            let (scroll, pinch) =
                response.ctx.input(|it| (it.smooth_scroll_delta, it.zoom_delta()));
            let share = f64::from((pos.x - response.rect.left()) / response.rect.width());
            let zoom = f64::from((scroll.y / 200.0).exp() * pinch);
            let length = (span.length / zoom).clamp(SECOND / 2.0, whole.length);
            let pan = f64::from(scroll.x / response.rect.width()) * length;
            span = Span { first: span.first + share * (span.length - length) - pan, length };
        }
        if !run.is_paused {
            span.first = span.first.clamp(cursor - span.length, cursor);
        }
        span.first = span.first.min(whole.length - span.length).max(0.0);
        self.zoomed = Some(span).filter(|span| span.length < whole.length);
        Scale { area: response.rect, span: self.zoomed.unwrap_or(whole) }
    }

    fn drag(&mut self, response: &Response, scale: Scale, run: &Run, actions: &mut Actions) {
        let tick_at = |x| scale.tick(x).min(run.timeline().end());
        let (is_pressed, marks_loop) = response.ctx.input(|input| {
            let is_secondary = input.pointer.button_down(PointerButton::Secondary);
            (input.pointer.any_pressed(), input.modifiers.shift || is_secondary)
        });
        if response.hover_pos().is_some_and(|pos| far_end_of_loop(scale, run, pos).is_some()) {
            response.ctx.set_cursor_icon(CursorIcon::ResizeHorizontal);
        }
        let Some(pos) = response.interact_pointer_pos() else { return self.loop_anchor = None };
        let tick = tick_at(pos.x);
        if is_pressed {
            self.loop_anchor = far_end_of_loop(scale, run, pos).or(marks_loop.then_some(tick));
        }
        match self.loop_anchor {
            Some(anchor) => {
                if run.is_recording() {
                    actions.push(PlayAction::Pause);
                }
                actions.push(PlayAction::SetLoop(Loop::between(anchor, tick)));
            }
            None if tick != run.timeline().cursor() || !run.is_paused => {
                actions.push(PlayAction::Seek(tick))
            }
            None => {}
        }
    }
}

/// If `pos` is on the grip of one end of the loop, the other end.
fn far_end_of_loop(scale: Scale, run: &Run, pos: egui::Pos2) -> Option<u64> {
    let Loop { first, last } = run.looped.filter(|_| pos.y < scale.area.top() + 13.0)?;
    let ends = [(first, last), (last, first)].into_iter();
    ends.filter(|(near, _)| (scale.x(*near) - pos.x).abs() < 6.0).map(|(_, far)| far).next()
}

fn paint_ground(painter: &Painter, scale: Scale, run: &Run, palette: &Palette) {
    let area = scale.area;
    let timeline = run.timeline();
    painter.rect_filled(area, 4.0, palette.sunken);
    painter.rect_filled(
        scale.between(0, timeline.end()).expand2(vec2(INSET, 0.0)),
        4.0,
        palette.raised.gamma_multiply(0.7),
    );
    if let Some(takeover) = timeline.trace().takeover() {
        let range = scale.between(takeover.tick - 1, timeline.end());
        painter.rect_filled(range, 0.0, BOT_COLOR.gamma_multiply(0.14));
        painter.vline(range.left(), area.y_range(), (1.5, BOT_COLOR));
    }
    if let Some(Loop { first, last }) = run.looped {
        let range = scale.between(first, last);
        painter.rect_filled(range, 0.0, palette.accent.gamma_multiply(0.16));
        painter.rect_filled(range.with_max_y(area.top() + 2.0), 0.0, palette.accent);
        for x in [range.left(), range.right()] {
            let grip = Rect::from_min_size(pos2(x - 2.0, area.top()), vec2(4.0, 12.0));
            painter.rect_filled(grip, 1.0, palette.accent);
        }
    }
    paint_ruler(painter, scale, palette);
    painter.rect_stroke(area, 4.0, (1.0, palette.line), egui::StrokeKind::Inside);
    if timeline.history().known() < timeline.end() {
        let unknown = scale.between(timeline.history().known(), timeline.end());
        painter.rect_filled(unknown.with_min_y(area.bottom() - 2.0), 0.0, palette.warning);
    }
}

fn paint_ruler(painter: &Painter, scale: Scale, palette: &Palette) {
    const STEPS: [u64; 14] =
        [6, 12, 30, 60, 120, 300, 600, 1800, 3600, 7200, 18_000, 36_000, 216_000, 864_000];
    const LEAST_GAP: f64 = 64.0;
    const LABEL_WIDTH: f32 = 38.0;
    let area = scale.area;
    let ticks_a_point = scale.span.length / f64::from(scale.area.width().max(1.0));
    let step = STEPS.into_iter().find(|step| *step as f64 >= LEAST_GAP * ticks_a_point);
    let Some(step) = step else { return };
    let first = scale.span.first as u64 / step * step;
    for tick in (first..=scale.tick(area.right() - LABEL_WIDTH)).step_by(step as usize) {
        let x = scale.x(tick).round();
        let time = clock_time(tick);
        painter.vline(x, area.y_range(), (1.0, palette.line));
        let time = if step < 60 { &time } else { time.trim_end_matches(".0") };
        let place = pos2(x + 4.0, area.top() + 2.0);
        painter.text(place, Align2::LEFT_TOP, time, FontId::proportional(10.0), palette.weak);
    }
}

fn paint_cursor(painter: &Painter, scale: Scale, run: &Run, palette: &Palette) {
    let x = scale.x(run.timeline().cursor());
    let top = scale.area.top();
    let color = if run.is_recording() { palette.playing } else { palette.strong };
    painter.vline(x, scale.area.y_range(), (1.5, color));
    let head = vec![pos2(x - 5.0, top), pos2(x + 5.0, top), pos2(x, top + 7.0)];
    painter.add(egui::Shape::convex_polygon(head, color, egui::Stroke::NONE));
}
