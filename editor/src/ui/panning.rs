//! What the wheel and a trackpad do to a picture that can be panned and zoomed.

use egui::{Event, MouseWheelSource, MouseWheelUnit, Pos2, Response};
use levelsmith_player::Screen;
use levelsmith_runtime::Vec2;

#[derive(Clone, Copy)]
pub enum Steering {
    /// The picture moves by this many points.
    Pan(egui::Vec2),
    /// Whole notches of a wheel.
    ZoomSteps(i32),
    ZoomBy(f32),
}

/// A trackpad pans, and a wheel zooms unless `scroll_pans`. With Ctrl both zoom, as a pinch does.
pub fn steering(response: &Response, scroll_pans: bool) -> Vec<Steering> {
    const POINTS_A_LINE: f32 = 40.0;
    let of_event = |event: &Event| match *event {
        Event::Zoom(factor) => Some(Steering::ZoomBy(factor)),
        Event::MouseWheel { unit, delta, modifiers, source, .. } => {
            let is_smooth = unit == MouseWheelUnit::Point;
            let points = if is_smooth { delta } else { delta * POINTS_A_LINE };
            let has_fingers = is_smooth && source != MouseWheelSource::Wheel || delta.x != 0.0;
            Some(match delta.y.abs() {
                _ if !modifiers.command && (has_fingers || scroll_pans) => Steering::Pan(points),
                lines if is_smooth || lines < 1.0 => Steering::ZoomBy((points.y / 120.0).exp()),
                _ => Steering::ZoomSteps(delta.y.clamp(-8.0, 8.0) as i32),
            })
        }
        _ => None,
    };
    let is_hovered = response.hover_pos().is_some() && response.ctx.current_pass_index() == 0;
    response
        .ctx
        .input(|input| input.events.iter().filter(|_| is_hovered).filter_map(of_event).collect())
}

impl Steering {
    /// `screen` after this, with the cursor at `pos`.
    pub fn applied_to(self, screen: Screen, pos: Pos2) -> Screen {
        let zoom = screen.view.zoom;
        match self {
            Self::Pan(by) => {
                Screen::new(screen.area(), screen.view.center - Vec2::new(by.x, -by.y) / zoom, zoom)
            }
            Self::ZoomSteps(steps) => zoomed_at(screen, pos, zoom * 1.25_f32.powi(steps)),
            Self::ZoomBy(factor) => zoomed_at(screen, pos, zoom * factor),
        }
    }
}

/// The point of the picture that is at `pos` stays there.
fn zoomed_at(screen: Screen, pos: Pos2, zoom: f32) -> Screen {
    let zoom = zoom.clamp(0.0005, 64.0);
    let fixed = screen.world(pos);
    Screen::new(screen.area(), fixed + (screen.view.center - fixed) * screen.view.zoom / zoom, zoom)
}
