//! The title screen and the pause menu.

use egui::{Align, Button, Color32, Key, Layout, Rect, RichText, Stroke, Ui, UiBuilder, vec2};
use levelsmith_runtime::sim::PadButton;

use crate::gamepad;
use crate::hud::{GOLD, INK, PAPER, RED};
use crate::keys::Keys;
use crate::shelf::Settings;

const ROW: egui::Vec2 = vec2(280.0, 36.0);
const GAP: f32 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    Resume,
    Continue,
    NewGame,
    Volume,
    FullScreen,
    Title,
    Quit,
}

pub(crate) struct Menu {
    pub heading: String,
    pub items: Vec<Item>,
    /// A line under the items, and whether it is bad news.
    pub remark: (String, bool),
    chosen: usize,
    /// Up, down, left, right and South on the last frame.
    pad: [bool; 5],
}

impl Item {
    fn text(self, settings: &Settings) -> String {
        match self {
            Self::Resume => "Resume".into(),
            Self::Continue => "Continue".into(),
            Self::NewGame => "New game".into(),
            Self::Volume => format!("Volume {:.0}%", settings.volume * 100.0),
            Self::FullScreen => {
                format!("Full screen: {}", if settings.full_screen { "on" } else { "off" })
            }
            Self::Title => "Back to the title".into(),
            Self::Quit => "Quit".into(),
        }
    }
}

impl Menu {
    pub fn new(heading: &str, items: Vec<Item>) -> Self {
        Self {
            heading: heading.into(),
            items,
            remark: Default::default(),
            chosen: 0,
            pad: [true; 5],
        }
    }

    /// Which of up, down, left, right and "this one" were pressed on this frame.
    fn presses(&mut self, ui: &Ui) -> [bool; 5] {
        const KEYS: [[Key; 2]; 5] = [
            [Key::W, Key::ArrowUp],
            [Key::S, Key::ArrowDown],
            [Key::A, Key::ArrowLeft],
            [Key::D, Key::ArrowRight],
            [Key::Enter, Key::Space],
        ];
        if ui.ctx().current_pass_index() > 0 {
            return [false; 5];
        }
        let stick = gamepad::read().move_direction;
        let [up, down, left, right] = [stick.y, -stick.y, -stick.x, stick.x].map(|tilt| tilt > 0.6);
        let pad = [up, down, left, right, gamepad::holds_any(&[PadButton::South])];
        let before = std::mem::replace(&mut self.pad, pad);
        let keys = Keys::of(ui.ctx());
        std::array::from_fn(|it| {
            pad[it] && !before[it] || KEYS[it].iter().any(|key| keys.was_pressed(*key))
        })
    }

    /// Changes `settings` by itself, and gives any other item that is picked.
    pub fn show(&mut self, ui: &mut Ui, area: Rect, settings: &mut Settings) -> Option<Item> {
        let [up, down, left, right, enter] = self.presses(ui);
        let count = self.items.len();
        self.chosen = (self.chosen + count + usize::from(down) - usize::from(up)) % count;
        ui.painter().rect_filled(area, 0.0, INK.gamma_multiply(0.62));
        let height = 110.0 + count as f32 * (ROW.y + GAP);
        let column = area
            .shrink2(vec2(16.0, 0.0))
            .with_min_y((area.center().y - height / 2.0).max(area.top()));
        let mut ui =
            ui.new_child(UiBuilder::new().max_rect(column).layout(Layout::top_down(Align::Center)));
        ui.spacing_mut().item_spacing.y = GAP;
        ui.add(
            egui::Label::new(RichText::new(&self.heading).size(42.0).color(GOLD)).selectable(false),
        );
        ui.add_space(16.0);
        let mut picked = enter.then(|| self.items[self.chosen]);
        for (place, item) in self.items.iter().enumerate() {
            let (color, edge) =
                if place == self.chosen { (GOLD, GOLD) } else { (PAPER, Color32::from_gray(70)) };
            let button = Button::new(RichText::new(item.text(settings)).size(18.0).color(color));
            // The keys are the menu's own, so no button takes the focus.
            let button = button
                .fill(INK)
                .stroke(Stroke::new(1.5, edge))
                .sense(egui::Sense::CLICK | egui::Sense::DRAG);
            let response = ui.add_sized(ROW, button);
            if response.hovered() && ui.input(|input| input.pointer.is_moving()) {
                self.chosen = place;
            }
            if *item != Item::Volume {
                picked = picked.or(response.clicked().then_some(*item));
                continue;
            }
            let track = response.rect.x_range().shrink(8.0);
            if let Some(pointer) = response.interact_pointer_pos() {
                settings.volume = (egui::remap_clamp(pointer.x, track, 0.0..=20.0)).round() / 20.0;
            }
            let level = track.min..=egui::lerp(track, settings.volume);
            ui.painter().hline(level, response.rect.bottom() - 5.0, (3.0, color));
        }
        let (remark, is_bad) = &self.remark;
        ui.add_space(8.0);
        ui.label(RichText::new(remark).size(14.0).color(if *is_bad { RED } else { PAPER }));
        if self.items[self.chosen] == Item::Volume && left != right {
            let tenths = (settings.volume * 10.0).round() + if right { 1.0 } else { -1.0 };
            settings.volume = (tenths / 10.0).clamp(0.0, 1.0);
        }
        settings.full_screen ^= picked == Some(Item::FullScreen);
        picked.filter(|item| ![Item::Volume, Item::FullScreen].contains(item))
    }
}
