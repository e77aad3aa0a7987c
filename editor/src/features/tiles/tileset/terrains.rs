//! The page of the tileset editor where terrain rules are clicked together.

use egui::{Button, Color32, Frame, Painter, Rect, Sense, StrokeKind, Ui, WidgetInfo, vec2};
use levelsmith_runtime::tiles::{Atlas, Cell, Neighbor, Role, Rule, Terrain, Tileset};
use lucide_icons::Icon;

use crate::ui;
use crate::ui::{Palette, icon_button};

const ROLES: [(Role, &str); 3] =
    [(Role::Other, "Not for rooms"), (Role::Floor, "Rooms' floor"), (Role::Wall, "Rooms' walls")];
const SQUARE: f32 = 15.0;

/// The terrain that shows, and its rule that the sheet gives tiles to.
#[derive(Default)]
pub struct Cursor {
    terrain: usize,
    rule: usize,
}

/// One rule for all of `ids`; or for a `block` of 3 by 3, its corners, then its edges and its middle.
pub fn rules_for(ids: &[u32], is_block: bool) -> Vec<Rule> {
    use Neighbor::{E, N, S, W};
    let rule = |without: &[Neighbor], tiles: &[u32]| {
        let mut rule = Rule::default();
        (rule.without, rule.tiles) = (without.to_vec(), tiles.to_vec());
        rule
    };
    let sides: [(&[Neighbor], usize); 9] = [
        (&[N, W], 0),
        (&[N, E], 2),
        (&[S, W], 6),
        (&[E, S], 8),
        (&[N], 1),
        (&[W], 3),
        (&[E], 5),
        (&[S], 7),
        (&[], 4),
    ];
    if is_block {
        sides.map(|(without, at)| rule(without, &ids[at..=at])).into()
    } else {
        vec![rule(&[], ids)]
    }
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

impl Cursor {
    pub fn rule<'a>(&self, tileset: &'a mut Tileset) -> Option<&'a mut Rule> {
        tileset.terrains.get_mut(self.terrain)?.rules.get_mut(self.rule)
    }

    pub fn add(&mut self, tileset: &mut Tileset, rules: Vec<Rule>) {
        let mut names = (1..).map(|number| format!("Terrain {number}"));
        let mut terrain = Terrain::default();
        terrain.name = names
            .find(|name| tileset.terrains.iter().all(|other| other.name != *name))
            .unwrap_or_default();
        terrain.rules = rules;
        *self = Self { terrain: tileset.terrains.len(), rule: 0 };
        tileset.terrains.push(terrain);
    }

    pub fn show(&mut self, ui: &mut Ui, tileset: &mut Tileset, atlas: &Atlas) {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        ui.horizontal_wrapped(|ui| {
            for (index, terrain) in tileset.terrains.iter().enumerate() {
                if ui.add(Button::new(&terrain.name).selected(index == self.terrain)).clicked() {
                    *self = Self { terrain: index, rule: 0 };
                }
            }
            if icon_button(ui, Icon::Plus, "Add a terrain").clicked() {
                self.add(tileset, vec![Rule::default()]);
            }
        });
        self.terrain = self.terrain.min(tileset.terrains.len().saturating_sub(1));
        if tileset.terrains.is_empty() {
            ui.weak("A terrain chooses each tile by its neighbours while you paint. Add one, or select tiles and make one of them.");
            return;
        }
        ui.horizontal(|ui| self.header(ui, tileset));
        let names: Vec<_> = tileset.terrains.iter().map(|terrain| terrain.name.clone()).collect();
        if let Some(terrain) = tileset.terrains.get_mut(self.terrain) {
            ui.weak("Click a neighbour: green must be this terrain, red must not. Click the sheet for the rule's tiles. The first rule that fits wins.");
            self.rules(ui, &mut terrain.rules, &names, atlas);
        }
    }

    fn header(&self, ui: &mut Ui, tileset: &mut Tileset) {
        let old_name = tileset.terrains[self.terrain].name.clone();
        let id = ui.scope_id().with(("terrain name", self.terrain));
        let typed = ui.allocate_ui(vec2(130.0, 21.0), |ui| {
            ui::committed_text(ui, id, "Terrain name", &old_name)
        });
        let is_free = |name: &&str| tileset.terrains.iter().all(|other| other.name != *name);
        if let Some(name) =
            typed.inner.as_deref().map(str::trim).filter(|it| !it.is_empty()).filter(is_free)
        {
            tileset.terrains[self.terrain].name = name.to_owned();
            let rules = tileset.terrains.iter_mut().flat_map(|terrain| &mut terrain.rules);
            let seeking = rules.filter(|rule| !old_name.is_empty() && rule.terrain == old_name);
            seeking.for_each(|rule| rule.terrain = name.to_owned());
        }
        ui::choice_box(ui, "Terrain role", 110.0, &mut tileset.terrains[self.terrain].role, &ROLES);
        if icon_button(ui, Icon::Trash2, "Delete the terrain").clicked() {
            tileset.terrains.remove(self.terrain);
        }
    }

    fn rules(&mut self, ui: &mut Ui, rules: &mut Vec<Rule>, terrains: &[String], atlas: &Atlas) {
        // A new rule comes first, where the general ones cannot hide it.
        if ui.button("Add a rule").clicked() {
            rules.insert(0, Rule::default());
            self.rule = 0;
        }
        let mut raised = None;
        let mut removed = None;
        for (index, rule) in rules.iter_mut().enumerate() {
            let fill =
                if index == self.rule { Palette::of(ui).selected } else { Palette::of(ui).sunken };
            let card = Frame::new().fill(fill).corner_radius(4).inner_margin(4).show(ui, |ui| {
                ui.set_width(ui.available_width() - 8.0);
                ui.horizontal(|ui| {
                    let number = index + 1;
                    pattern(ui, rule, number, atlas);
                    ui.vertical(|ui| {
                        ui.horizontal(|ui| {
                            sought_terrain(ui, rule, number, terrains);
                            raised = (index > 0
                                && icon_button(ui, Icon::ArrowUp, &format!("Raise rule {number}"))
                                    .clicked())
                            .then_some(index)
                            .or(raised);
                            removed = icon_button(ui, Icon::X, &format!("Remove rule {number}"))
                                .clicked()
                                .then_some(index)
                                .or(removed);
                        });
                        tile_strip(ui, rule, atlas);
                    });
                });
            });
            if ui.input(|input| input.pointer.primary_pressed())
                && ui.rect_contains_pointer(card.response.rect)
            {
                self.rule = index;
            }
        }
        if let Some(index) = raised {
            rules.swap(index - 1, index);
            self.rule = index - 1;
        }
        removed.map(|index| rules.remove(index));
    }
}

/// The eight neighbours, each a button that goes round from either to with and without.
fn pattern(ui: &mut Ui, rule: &mut Rule, number: usize, atlas: &Atlas) {
    let (id, area) = ui.allocate_space(egui::Vec2::splat(3.0 * SQUARE));
    let square = |cell: Cell| {
        let center = area.center() + vec2(cell.column as f32, cell.row as f32) * SQUARE;
        Rect::from_center_size(center, egui::Vec2::splat(SQUARE - 1.0))
    };
    ui::paint_tiles(
        ui.painter(),
        atlas,
        rule.tiles.first().map(|tile| (square(Cell::default()), *tile)),
    );
    for neighbor in Neighbor::ALL {
        let rect = square(neighbor.of(Cell::default()));
        let response = ui.interact(rect, id.with(neighbor as u8), Sense::click());
        response.widget_info(|| {
            WidgetInfo::labeled(egui::Role::Button, true, format!("{neighbor:?} of rule {number}"))
        });
        let is_with = rule.with.contains(&neighbor);
        let is_without = rule.without.contains(&neighbor);
        if response.clicked() {
            for (list, gains) in
                [(&mut rule.with, !is_with && !is_without), (&mut rule.without, is_with)]
            {
                list.retain(|other| *other != neighbor);
                list.extend(gains.then_some(neighbor));
                list.sort();
            }
        }
        let (fill, icon) = match (is_with, is_without) {
            (true, _) => (Palette::DARK.playing, Some(Icon::Check)),
            (_, true) => (Palette::DARK.error, Some(Icon::X)),
            _ if response.hovered() => (Palette::of(ui).weak, None),
            _ => (Palette::of(ui).hovered, None),
        };
        ui.painter().rect_filled(rect, 2.0, fill);
        icon.inspect(|icon| {
            ui::paint_icon(ui.painter(), rect.center(), *icon, 10.0, Color32::BLACK)
        });
    }
}

fn sought_terrain(ui: &mut Ui, rule: &mut Rule, number: usize, terrains: &[String]) {
    let label = |name: &str| format!("Looks for {}", if name.is_empty() { "itself" } else { name });
    let combo = ui::drop_down(&format!("sought {number}"), 160.0)
        .truncate()
        .selected_text(label(&rule.terrain))
        .show_ui(ui, |ui| {
            for name in [String::new()].iter().chain(terrains) {
                ui.selectable_value(&mut rule.terrain, name.clone(), label(name));
            }
        });
    combo.response.accessible_name(format!("What rule {number} looks for"));
}

fn tile_strip(ui: &mut Ui, rule: &Rule, atlas: &Atlas) {
    const SIDE: f32 = 20.0;
    if rule.tiles.is_empty() {
        ui.weak("No tiles yet");
        return;
    }
    let (_, strip) = ui.allocate_space(vec2(ui.available_width(), SIDE));
    let place = |index: u16| {
        Rect::from_min_size(
            strip.min + vec2(f32::from(index) * (SIDE + 2.0), 0.0),
            vec2(SIDE, SIDE),
        )
    };
    let places = (0..).map(place).take_while(|rect| rect.right() <= strip.right());
    ui::paint_tiles(ui.painter(), atlas, places.zip(rule.tiles.iter().copied()));
}
