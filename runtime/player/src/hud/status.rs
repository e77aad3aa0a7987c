//! The player's health, mana, keys and weapons.

use egui::{Align2, Color32, Painter, Pos2, Rect, Stroke, StrokeKind, pos2, vec2};
use levelsmith_runtime::gameplay::{Health, Keyring, Mana, Sprite, Transform, Weapon};
use levelsmith_runtime::render::sprite_quad;
use levelsmith_runtime::sim::{Entity, World};

use super::{BLUE, GOLD, INK, PAPER, RED, bar, label};
use crate::{EguiBackend, Screen};

const MARGIN: f32 = 14.0;
const BAR: egui::Vec2 = vec2(168.0, 18.0);
const SLOT: egui::Vec2 = vec2(76.0, 58.0);

pub(super) fn paint(
    painter: &Painter,
    area: Rect,
    world: &World,
    player: Entity,
    backend: &mut EguiBackend,
) {
    let mut panel = Panel { painter, world, backend };
    let mut corner = area.left_top() + vec2(MARGIN, MARGIN);
    let health = world.get::<Health>(player).map(|it| (it.current.ceil(), it.max, RED));
    let mana = world.get::<Mana>(player).map(|it| (it.current.floor(), it.max, BLUE));
    for (current, max, color) in health.into_iter().chain(mana) {
        let area = Rect::from_min_size(corner, BAR);
        bar(painter, area, current / max, color);
        label(
            painter,
            area.center(),
            Align2::CENTER_CENTER,
            &format!("{current} / {max}"),
            11.0,
            PAPER,
        );
        corner.y += BAR.y + 4.0;
    }
    panel.keys(corner, world.get::<Keyring>(player).map_or(0, |ring| ring.keys.len()));
    let first = Rect::from_min_size(pos2(corner.x, area.bottom() - MARGIN - SLOT.y), SLOT);
    let [primary, secondary] = world.weapons_of(player);
    if let Some(weapon) = primary {
        panel.slot(first, weapon, GOLD);
    }
    if let Some(weapon) = secondary {
        let second = first.translate(vec2(SLOT.x + 6.0, 0.0));
        panel.slot(second, weapon, Color32::from_rgb(70, 81, 116));
        label(painter, second.left_top() + vec2(6.0, 4.0), Align2::LEFT_TOP, "Q", 11.0, PAPER);
    }
}

struct Panel<'a> {
    painter: &'a Painter,
    world: &'a World,
    backend: &'a mut EguiBackend,
}

impl Panel<'_> {
    fn keys(&mut self, corner: Pos2, count: usize) {
        let area = Rect::from_min_size(corner, vec2(32.0, 24.0));
        if count > 0 {
            self.icon(area, &Sprite::texture("key"), 0.0);
        }
        if count > 1 {
            let at = area.right_center() + vec2(4.0, 0.0);
            label(self.painter, at, Align2::LEFT_CENTER, &format!("×{count}"), 13.0, PAPER);
        }
    }

    fn slot(&mut self, area: Rect, entity: Entity, edge: Color32) {
        let (painter, world) = (self.painter, self.world);
        painter.rect(
            area,
            4.0,
            INK.gamma_multiply(0.85),
            Stroke::new(2.0, edge),
            StrokeKind::Inside,
        );
        let Some(weapon) = world.get::<Weapon>(entity) else { return };
        if let Some(sprite) = world.get::<Sprite>(entity) {
            self.icon(area.shrink(5.0), &sprite, weapon.turn);
        }
        if let Some(rounds) = weapon.rounds() {
            let text = weapon.reserve.map_or(rounds.to_string(), |rest| format!("{rounds}/{rest}"));
            let (at, color) =
                (area.right_bottom() - vec2(6.0, 4.0), if rounds == 0 { RED } else { PAPER });
            label(painter, at, Align2::RIGHT_BOTTOM, &text, 12.0, color);
        }
        let charge = Some(weapon.charge()).filter(|charge| *charge > 0.0);
        if let Some(share) = weapon.reload_progress(world.tick()).or(charge) {
            let above = Rect::from_min_size(area.min - vec2(0.0, 11.0), vec2(area.width(), 8.0));
            bar(painter, above, share, GOLD);
        }
    }

    fn icon(&mut self, area: Rect, sprite: &Sprite, rotation: f32) {
        let mut upright = sprite.clone();
        upright.mirrored = false;
        let quad = sprite_quad(
            self.world.project(),
            &upright,
            Transform { rotation, ..Transform::default() },
        );
        let size = quad.bounds().size();
        let zoom = (area.width() / size.x).min(area.height() / size.y).min(2.0);
        self.backend.paint_quads(
            self.painter,
            &Screen::new(area, quad.bounds().center(), zoom),
            [&quad],
        );
    }
}
