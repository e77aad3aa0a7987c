//! The list of the rules of a terrain or of a group.

use egui::{Color32, Frame, Painter, Rect, StrokeKind, Ui, vec2};
use levelsmith_runtime::tiles::{ANY_TERRAIN, Atlas, Rule, RulePlace, Tileset};
use lucide_icons::Icon;

use super::form;
use super::pattern::{self, Pattern, Sought};
use crate::ui::{self, Palette, icon_button};
use crate::workspace::Workspace;

const FARTHEST: i32 = 4;
const SETTINGS: [&str; 22] = [
    "on",
    "chance",
    "stops",
    "flip_x",
    "flip_y",
    "prefab",
    "marks",
    "opacity",
    "offset",
    "jitter_min",
    "jitter_max",
    "every_column",
    "every_row",
    "first_column",
    "first_row",
    "stagger",
    "noise",
    "seed",
    "outside",
    "stays_inside",
    "stamps",
    "pivot",
];

/// The list that shows, and its rule that the sheet gives tiles to.
pub struct Cursor {
    pub place: RulePlace,
    pub rule: usize,
    /// How far its pattern shows at least.
    reach: i32,
    shows_settings: bool,
    is_to_be_shown: bool,
}

/// Takes `ids` from `rule` if it has them all, and otherwise adds them.
pub fn toggle(rule: &mut Rule, ids: &[u32]) {
    let has_all = ids.iter().all(|id| rule.tiles.contains(id));
    rule.tiles.retain(|id| !ids.contains(id));
    rule.tiles.extend(ids.iter().filter(|_| !has_all));
}

pub fn mark(painter: &Painter, rect: Rect, is_in_rule: bool) {
    if is_in_rule {
        painter.rect_stroke(rect, 0.0, (2.5, Palette::DARK.playing), StrokeKind::Inside);
    }
}

/// What the rules of the draft `tileset` can look for. `others` are those that its layers read.
pub fn sought(tileset: &Tileset, others: &[&Tileset]) -> Vec<(String, Color32)> {
    let all = || [tileset].into_iter().chain(others.iter().copied());
    let terrains = all()
        .flat_map(Tileset::values)
        .map(|(value, it)| (it.name.clone(), ui::color_of(it.shown_color(value))));
    let groups = all().flat_map(|it| &it.terrains).map(|it| it.group.as_str());
    let words = groups.chain(tileset.rules().map(|rule| rule.marks.as_str()));
    let plain = |name: &str| (name.to_owned(), Color32::TRANSPARENT);
    let mut names = indexmap::IndexMap::new();
    for (name, color) in
        ["", ANY_TERRAIN].map(plain).into_iter().chain(terrains).chain(words.map(plain))
    {
        names.entry(name).or_insert(color);
    }
    names.into_iter().collect()
}

enum Move {
    Raise,
    Copy,
    Remove,
}

impl Cursor {
    pub fn at(place: RulePlace, rule: usize) -> Self {
        Self { place, rule, reach: 1, shows_settings: false, is_to_be_shown: rule > 0 }
    }

    fn list<'a>(&self, tileset: &'a mut Tileset) -> Option<&'a mut Vec<Rule>> {
        match self.place {
            RulePlace::Group(place) => Some(&mut tileset.rule_groups.get_mut(place)?.rules),
            RulePlace::Terrain(place) => Some(&mut tileset.terrains.get_mut(place)?.rules),
        }
    }

    pub fn rule<'a>(&self, tileset: &'a mut Tileset) -> Option<&'a mut Rule> {
        self.list(tileset)?.get_mut(self.rule)
    }

    fn is_of_terrain(&self) -> bool {
        matches!(self.place, RulePlace::Terrain(_))
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        workspace: &Workspace,
        tileset: &mut Tileset,
        atlas: &Atlas,
        sought: &Sought,
    ) {
        let Some(rules) = self.list(tileset) else { return };
        // A new rule comes first, where the general ones cannot hide it.
        let help = "Click a neighbour: green must be the terrain, red must not. Click the sheet for the rule's tiles. The first rule that fits wins.";
        if ui.button("Add a rule").on_hover_text(help).clicked() {
            rules.insert(0, Rule::default());
            *self = Self::at(self.place, 0);
        }
        if rules.len() <= 2 {
            ui.weak(help);
        }
        let mut moved = None;
        for (index, rule) in rules.iter_mut().enumerate() {
            let fill =
                if index == self.rule { Palette::of(ui).selected } else { Palette::of(ui).sunken };
            let card = Frame::new().fill(fill).corner_radius(4).inner_margin(4).show(ui, |ui| {
                ui.set_width(ui.available_width() - 8.0);
                ui.push_id(index, |ui| self.card(ui, workspace, (index, rule), atlas, sought)).inner
            });
            moved = card.inner.map(|it| (index, it)).or(moved.take());
            if index == self.rule && std::mem::take(&mut self.is_to_be_shown) {
                ui.scroll_to_rect(card.response.rect, Some(egui::Align::Center));
            }
            let is_chosen = ui.input(|input| input.pointer.primary_clicked())
                && ui.rect_contains_pointer(card.response.rect);
            if is_chosen && index != self.rule {
                *self = Self { is_to_be_shown: false, ..Self::at(self.place, index) };
            }
        }
        match moved {
            Some((index, Move::Raise)) => {
                rules.swap(index - 1, index);
                self.rule = index - 1;
            }
            Some((index, Move::Copy)) => rules.insert(index, rules[index].clone()),
            Some((index, Move::Remove)) => _ = rules.remove(index),
            None => {}
        }
    }

    fn card(
        &mut self,
        ui: &mut Ui,
        workspace: &Workspace,
        (index, rule): (usize, &mut Rule),
        atlas: &Atlas,
        sought: &Sought,
    ) -> Option<Move> {
        let number = index + 1;
        let is_chosen = index == self.rule;
        let reach = pattern::reach(rule).max(if is_chosen { self.reach } else { 1 });
        let mut moved = None;
        ui.horizontal_top(|ui| {
            Pattern { number, reach, is_of_terrain: self.is_of_terrain(), sought, atlas }
                .show(ui, rule);
            ui.vertical(|ui| {
                ui::row_from_right(ui, 21.0, |ui| {
                    for (icon, verb, way) in
                        [(Icon::X, "Remove", Move::Remove), (Icon::ArrowUp, "Raise", Move::Raise)]
                    {
                        let is_offered = index > 0 || matches!(way, Move::Remove);
                        if is_offered
                            && icon_button(ui, icon, &format!("{verb} rule {number}")).clicked()
                        {
                            moved = Some(way);
                        }
                    }
                    ui::rest_of_row(ui, |ui| self.sought_terrain(ui, rule, number, sought));
                });
                outcome(ui, rule, number, atlas);
            });
        });
        if is_chosen {
            ui.horizontal(|ui| {
                ui.toggle_value(&mut self.shows_settings, "Settings")
                    .accessible_name("Rule settings");
                if ui.add_enabled(reach < FARTHEST, egui::Button::new("Look further")).clicked() {
                    self.reach = reach + 1;
                }
                if ui.button("Duplicate").clicked() {
                    moved = Some(Move::Copy);
                }
            });
            if self.shows_settings {
                let was_idle = !rule.acts();
                let sheet =
                    Frame::new().fill(ui.visuals().panel_fill).corner_radius(4).inner_margin(4);
                sheet.show(ui, |ui| form::settings(ui, workspace, "rule", rule, &SETTINGS));
                // One that only places or marks would leave a hole in the ground.
                rule.stops &= !(was_idle && rule.acts() && rule.all_tiles().next().is_none());
            }
        }
        moved
    }

    fn sought_terrain(&self, ui: &mut Ui, rule: &mut Rule, number: usize, sought: &Sought) {
        let label =
            |name: &str| format!("Looks for {}", pattern::called(name, self.is_of_terrain()));
        let mut chosen = rule.terrain.clone();
        let combo = ui::drop_down(&format!("sought {number}"), ui.available_width()).truncate();
        let combo = combo.selected_text(label(&chosen)).show_ui(ui, |ui| {
            for (name, _) in
                sought.iter().filter(|(name, _)| self.is_of_terrain() || name != ANY_TERRAIN)
            {
                ui.selectable_value(&mut chosen, name.clone(), label(name));
            }
        });
        combo.response.accessible_name(format!("What rule {number} looks for"));
        let old = std::mem::replace(&mut rule.terrain, chosen.clone());
        rule.needs
            .iter_mut()
            .filter(|need| need.terrain == old)
            .for_each(|need| need.terrain.clone_from(&chosen));
    }
}

/// Its number, and what it draws, places or marks.
fn outcome(ui: &mut Ui, rule: &Rule, number: usize, atlas: &Atlas) {
    const SIDE: f32 = 20.0;
    let notes = [
        (!rule.on).then(|| "off".to_owned()),
        (rule.chance < 1.0).then(|| format!("{:.0}%", rule.chance * 100.0)),
        (!rule.prefab.is_empty()).then(|| format!("places {}", rule.prefab)),
        (!rule.marks.is_empty()).then(|| format!("marks {}", rule.marks)),
        (rule.on && !rule.acts()).then(|| "No tiles yet".to_owned()),
    ];
    let notes: Vec<_> = notes.into_iter().flatten().collect();
    ui.horizontal(|ui| {
        ui.add(
            egui::Label::new(egui::RichText::new(format!("{number}. {}", notes.join(", "))).weak())
                .truncate(),
        );
        let (_, strip) = ui.allocate_space(vec2(ui.available_width().max(0.0), SIDE));
        let place = |index: u16| {
            Rect::from_min_size(
                strip.min + vec2(f32::from(index) * (SIDE + 2.0), 0.0),
                vec2(SIDE, SIDE),
            )
        };
        let places = (0..).map(place).take_while(|rect| rect.right() <= strip.right());
        ui::paint_tiles(ui.painter(), atlas, places.zip(rule.all_tiles()));
    });
}
