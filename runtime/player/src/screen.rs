//! A camera on a part of the window.

use egui::Pos2;
use levelsmith_runtime::render::View;
use levelsmith_runtime::{Rect, Vec2};

/// A [`View`] that fills a rectangle of the window.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Screen {
    /// The camera, in egui's points.
    pub view: View,
    /// The rectangle's top left.
    pub origin: Pos2,
}

impl Screen {
    /// Shows `center` in the middle of `area`, with `zoom` points for each world unit.
    pub fn new(area: egui::Rect, center: Vec2, zoom: f32) -> Self {
        Self {
            view: View { center, zoom, size: Vec2::new(area.width(), area.height()) },
            origin: area.min,
        }
    }

    /// Shows all of `bounds` in `area`, at a zoom of at most `closest`.
    pub fn framing(area: egui::Rect, bounds: Rect, closest: f32) -> Self {
        Self {
            view: View::framing(bounds, Vec2::new(area.width(), area.height()), closest),
            origin: area.min,
        }
    }

    /// The rectangle that it fills.
    pub fn area(&self) -> egui::Rect {
        egui::Rect::from_min_size(self.origin, self.view.size.to_array().into())
    }

    /// Where the world point `point` is in the window.
    pub fn pos(&self, point: Vec2) -> Pos2 {
        self.origin + self.view.to_screen(point).to_array().into()
    }

    /// Where the world rectangle `rect` is in the window.
    pub fn rect(&self, rect: Rect) -> egui::Rect {
        egui::Rect::from_two_pos(self.pos(rect.min), self.pos(rect.max))
    }

    /// The world point at `pos` in the window.
    pub fn world(&self, pos: Pos2) -> Vec2 {
        self.view.to_world(Vec2::new(pos.x - self.origin.x, pos.y - self.origin.y))
    }
}
