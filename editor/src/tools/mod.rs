//! What the mouse does in the viewport: a file for each tool.

mod door;
mod gizmo;
mod handled;
pub mod handles;
mod held;
mod link;
mod measures;
mod path;
mod place;
mod resize;
mod select;
mod slab;
mod sprite;
pub mod tiles;

use egui::{Modifiers, Painter, Pos2};
use levelsmith_player::Screen;
use levelsmith_runtime::scene::FieldPath;
use levelsmith_runtime::schema::{PrefabName, TextureName};
use levelsmith_runtime::{Rect, Vec2};
pub use place::PlaceTool;
pub use slab::SlabTool;
pub use sprite::SpriteTool;

use crate::document::placing::Slab;
use crate::workspace::{Actions, Settings, Tab};

pub fn select() -> Box<dyn Tool> {
    Box::<select::SelectTool>::default()
}

/// The select tool, with the handles of one field and no others.
pub fn handles_of(field: FieldPath) -> Box<dyn Tool> {
    Box::new(select::SelectTool::focused_on(field))
}

#[derive(Debug, PartialEq)]
pub enum ToolId {
    Select,
    /// The select tool, with the handles of this field alone.
    Handles(FieldPath),
    Place(PrefabName),
    Sprite(TextureName),
    Slab(Slab),
    Room,
    Paint(tiles::Stroke),
    Picker,
    Area,
}

/// A way of working with the primary button. Edits with one label that are made while the button
/// is down form one undo step, and Escape takes them back.
pub trait Tool {
    /// Tells one tool in hand from another.
    fn id(&self) -> ToolId;

    /// How to use it, for the status line.
    fn hint(&self) -> String;

    fn press(&mut self, context: &ToolContext<'_>, actions: &mut Actions);

    /// Called on every frame from the press to the release, also after [`Tool::cancel`].
    fn drag(&mut self, _context: &ToolContext<'_>, _actions: &mut Actions) {}

    fn release(&mut self, context: &ToolContext<'_>, actions: &mut Actions);

    /// Forgets the gesture under way, and says whether there was one.
    fn cancel(&mut self) -> bool;

    /// Draws what does not depend on the cursor.
    fn paint_handles(&self, _painter: &Painter, _tab: &Tab) {}

    /// The name and the place of each handle, for screen readers.
    fn handles(&self, _tab: &Tab) -> Vec<(String, Vec2)> {
        Vec::new()
    }

    /// Draws what a click or the drag would do, while the cursor is in the viewport.
    fn paint_preview(&self, painter: &Painter, context: &ToolContext<'_>);
}

#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    pub pos: Pos2,
    pub world: Vec2,
    pub modifiers: Modifiers,
}

/// What a tool can see.
pub struct ToolContext<'a> {
    pub ctx: &'a egui::Context,
    pub tab: &'a Tab,
    pub screen: Screen,
    pub pointer: Pointer,
    /// What positions snap to: a grid cell, or a whole unit while snapping is off.
    pub step: f32,
}

impl<'a> ToolContext<'a> {
    pub fn new(ctx: &'a egui::Context, tab: &'a Tab, settings: &Settings, pos: Pos2) -> Self {
        let (screen, modifiers) = (tab.view.screen, ctx.input(|input| input.modifiers));
        let step = if settings.snaps != modifiers.command { settings.cell() } else { 1.0 };
        Self {
            ctx,
            tab,
            screen,
            pointer: Pointer { pos, world: screen.world(pos), modifiers },
            step,
        }
    }

    pub fn snap(&self, point: Vec2) -> Vec2 {
        (point / self.step).round() * self.step
    }

    /// The whole cells from the one at `start` to the one under the cursor.
    pub fn cells_from(&self, start: Vec2) -> Rect {
        let Rect { min, max } = Rect::between(start, self.pointer.world);
        let min = (min / self.step).floor() * self.step;
        Rect { min, max: ((max / self.step).ceil() * self.step).max(min + self.step) }
    }

    /// Writes `text` beside the cursor.
    pub fn paint_caption(&self, painter: &Painter, text: impl ToString) {
        let galley = painter.layout_no_wrap(
            text.to_string(),
            egui::FontId::proportional(11.5),
            egui::Color32::WHITE,
        );
        let last_corner = painter.clip_rect().shrink(8.0).max - galley.size();
        let corner = (self.pointer.pos + egui::vec2(18.0, 18.0)).min(last_corner);
        let area = egui::Rect::from_min_size(corner, galley.size());
        painter.rect_filled(
            area.expand2(egui::vec2(6.0, 3.0)),
            4.0,
            egui::Color32::from_black_alpha(210),
        );
        painter.galley(area.min, galley, egui::Color32::WHITE);
    }

    pub fn paint_size(&self, painter: &Painter, size: Vec2) {
        self.paint_caption(painter, format!("{} × {}", size.x, size.y));
    }
}
