//! What a rule asks of the cells round it, as squares to click.

use egui::{Color32, Rect, Sense, Ui, WidgetInfo, vec2};
use levelsmith_runtime::tiles::{ANY_TERRAIN, Area, Atlas, Cell, Need, Neighbor, Rule};
use lucide_icons::Icon;

use crate::ui::{self, Palette};

const SQUARE: f32 = 15.0;

/// The names that a rule can look for, each with the colour that stands for it.
pub type Sought = [(String, Color32)];

/// What rules of a terrain or of a group mean by `name`.
pub fn called(name: &str, is_of_terrain: bool) -> &str {
    match name {
        "" if is_of_terrain => "itself",
        "" | ANY_TERRAIN => "any terrain",
        name => name,
    }
}

/// How many cells away from its own the rule looks.
pub fn reach(rule: &Rule) -> i32 {
    rule.needs.iter().map(|need| need.x.abs().max(need.y.abs())).fold(1, i32::max)
}

fn neighbor_at(way: Cell) -> Option<Neighbor> {
    Neighbor::ALL.into_iter().find(|it| it.of(Cell::default()) == way)
}

/// Has `rule` ask only `need` of the cell that is `way` off.
fn ask(rule: &mut Rule, way: Cell, need: Option<(String, bool)>) {
    let neighbor = neighbor_at(way);
    rule.needs.retain(|it| it.way() != way);
    rule.with.retain(|it| Some(*it) != neighbor);
    rule.without.retain(|it| Some(*it) != neighbor);
    let Some((terrain, not)) = need else { return };
    let list = if not { &mut rule.without } else { &mut rule.with };
    match neighbor.filter(|_| terrain == rule.terrain) {
        Some(neighbor) => list.insert(list.partition_point(|it| *it < neighbor), neighbor),
        None => rule.needs.push(Need { x: way.column, y: way.row, terrain, not }),
    }
}

pub struct Pattern<'a> {
    pub number: usize,
    pub reach: i32,
    /// Then its own cell is of that terrain, and shows its tile.
    pub is_of_terrain: bool,
    pub sought: &'a Sought,
    pub atlas: &'a Atlas,
}

impl Pattern<'_> {
    /// A click goes round from either to with and without. A right click chooses the terrain.
    pub fn show(&self, ui: &mut Ui, rule: &mut Rule) {
        let (id, area) = ui.allocate_space(egui::Vec2::splat((2 * self.reach + 1) as f32 * SQUARE));
        let pattern = rule.pattern();
        for way in Area::of(Cell::default())
            .grown(self.reach)
            .cells()
            .filter(|_| ui.is_rect_visible(area))
            .collect::<Vec<_>>()
        {
            let center = area.center() + vec2(way.column as f32, way.row as f32) * SQUARE;
            let rect = Rect::from_center_size(center, egui::Vec2::splat(SQUARE - 1.0));
            let need = pattern.iter().find(|need| need.way() == way);
            let is_middle = way == Cell::default();
            if is_middle && self.is_of_terrain && need.is_none() {
                ui::paint_tiles(
                    ui.painter(),
                    self.atlas,
                    rule.all_tiles().next().map(|tile| (rect, tile)),
                );
                continue;
            }
            let response = ui.interact(rect, id.with((way.column, way.row)), Sense::click());
            let place = neighbor_at(way).map_or_else(
                || format!("Cell {}, {}", way.column, way.row),
                |it| format!("{it:?}"),
            );
            response.widget_info(|| {
                WidgetInfo::labeled(
                    egui::Role::Button,
                    true,
                    format!("{place} of rule {}", self.number),
                )
            });
            self.paint(ui, rect, need, response.hovered());
            if is_middle {
                ui.painter().rect_stroke(
                    rect,
                    2.0,
                    (1.0, Palette::of(ui).strong),
                    egui::StrokeKind::Inside,
                );
            }
            if response.clicked() {
                let next = need.map_or(Some((rule.terrain.clone(), false)), |it| {
                    (!it.not).then(|| (it.terrain.clone(), true))
                });
                ask(rule, way, next);
            }
            response.context_menu(|ui| {
                egui::ScrollArea::vertical().max_height(260.0).show(ui, |ui| {
                    for (name, _) in self
                        .sought
                        .iter()
                        .filter(|(name, _)| ui.button(called(name, self.is_of_terrain)).clicked())
                        .collect::<Vec<_>>()
                    {
                        ask(rule, way, Some((name.clone(), need.is_some_and(|it| it.not))));
                    }
                });
            });
            response.on_hover_text(need.map_or_else(
                || "Anything. Click for a condition, or right-click to choose its terrain.".into(),
                |it| {
                    format!(
                        "Must {}be {}",
                        if it.not { "not " } else { "" },
                        called(&it.terrain, self.is_of_terrain)
                    )
                },
            ));
        }
    }

    fn paint(&self, ui: &Ui, rect: Rect, need: Option<&Need>, is_hovered: bool) {
        let Some(need) = need else {
            let fill = if is_hovered { Palette::of(ui).weak } else { Palette::of(ui).hovered };
            ui.painter().rect_filled(rect, 2.0, fill);
            return;
        };
        let (fill, icon) = if need.not {
            (Palette::DARK.error, Icon::X)
        } else {
            (Palette::DARK.playing, Icon::Check)
        };
        ui.painter().rect_filled(rect, 2.0, fill);
        let own =
            self.sought.iter().find(|(name, _)| *name == need.terrain).map(|(_, color)| *color);
        let own = own.filter(|color| *color != Color32::TRANSPARENT);
        own.inspect(|color| _ = ui.painter().rect_filled(rect.shrink(2.0), 1.0, *color));
        let is_dark = own.is_some_and(|color| color.intensity() < 0.45);
        ui::paint_icon(
            ui.painter(),
            rect.center(),
            icon,
            10.0,
            if is_dark { Color32::WHITE } else { Color32::BLACK },
        );
    }
}
