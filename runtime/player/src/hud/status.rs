//! The bars, counters and slots in the corners of the picture.

use egui::{Align2, Color32, Painter, Pos2, Rect, Stroke, StrokeKind, pos2, vec2};
use levelsmith_runtime::basics::{Sprite, Transform};
use levelsmith_runtime::project::Project;
use levelsmith_runtime::render::hud::{Bar, Hud, Slot};
use levelsmith_runtime::render::sprite_quad;

use super::{GOLD, INK, PAPER, RED, bar, label};
use crate::backend::color32;
use crate::{EguiBackend, Screen};

const COUNTER: egui::Vec2 = vec2(32.0, 24.0);
const MARGIN: f32 = 14.0;
const BAR: egui::Vec2 = vec2(168.0, 18.0);
const SLOT: egui::Vec2 = vec2(76.0, 58.0);

pub(super) fn paint(
    painter: &Painter,
    area: Rect,
    project: &Project,
    hud: &Hud,
    backend: &mut EguiBackend,
) {
    let mut panel = Panel { painter, project, backend };
    let mut corner = area.left_top() + vec2(MARGIN, MARGIN);
    for Bar { amount, capacity, color, .. } in &hud.bars {
        let area = Rect::from_min_size(corner, BAR);
        bar(painter, area, amount / capacity, color32(*color));
        let text = format!("{amount} / {capacity}");
        label(painter, area.center(), Align2::CENTER_CENTER, &text, 11.0, PAPER);
        corner.y += BAR.y + 4.0;
    }
    for (sprite, count) in hud.counters.iter().filter(|(_, count)| *count > 0) {
        panel.counter(corner, sprite, *count);
        corner.y += COUNTER.y + 4.0;
    }
    let mut corner = pos2(corner.x, area.bottom() - MARGIN - SLOT.y);
    for slot in &hud.slots {
        panel.slot(Rect::from_min_size(corner, SLOT), slot);
        corner.x += SLOT.x + 6.0;
    }
}

struct Panel<'a> {
    painter: &'a Painter,
    project: &'a Project,
    backend: &'a mut EguiBackend,
}

impl Panel<'_> {
    fn counter(&mut self, corner: Pos2, sprite: &Sprite, count: usize) {
        let area = Rect::from_min_size(corner, COUNTER);
        self.icon(area, sprite, 0.0);
        if count > 1 {
            let at = area.right_center() + vec2(4.0, 0.0);
            label(self.painter, at, Align2::LEFT_CENTER, &format!("×{count}"), 13.0, PAPER);
        }
    }

    fn slot(&mut self, area: Rect, slot: &Slot) {
        let painter = self.painter;
        let edge = if slot.is_active { GOLD } else { Color32::from_rgb(70, 81, 116) };
        painter.rect(
            area,
            4.0,
            INK.gamma_multiply(0.85),
            Stroke::new(2.0, edge),
            StrokeKind::Inside,
        );
        if let Some(sprite) = &slot.icon {
            self.icon(area.shrink(5.0), sprite, slot.rotation);
        }
        if !slot.supply.is_empty() {
            let at = area.right_bottom() - vec2(6.0, 4.0);
            let color = if slot.is_depleted { RED } else { PAPER };
            label(painter, at, Align2::RIGHT_BOTTOM, &slot.supply, 12.0, color);
        }
        if !slot.key.is_empty() {
            label(
                painter,
                area.left_top() + vec2(6.0, 4.0),
                Align2::LEFT_TOP,
                &slot.key,
                11.0,
                PAPER,
            );
        }
        if let Some(share) = slot.progress {
            let above = Rect::from_min_size(area.min - vec2(0.0, 11.0), vec2(area.width(), 8.0));
            bar(painter, above, share, GOLD);
        }
    }

    fn icon(&mut self, area: Rect, sprite: &Sprite, rotation: f32) {
        let mut upright = sprite.clone();
        upright.mirrored = false;
        let quad =
            sprite_quad(self.project, &upright, Transform { rotation, ..Transform::default() });
        let size = quad.bounds().size();
        let zoom = (area.width() / size.x).min(area.height() / size.y).min(2.0);
        self.backend.paint_quads(
            self.painter,
            &Screen::new(area, quad.bounds().center(), zoom),
            [&quad],
        );
    }
}
