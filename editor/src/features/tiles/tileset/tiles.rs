//! The page of the tileset editor about the selected tiles.

use std::collections::BTreeMap;

use egui::{Align2, Color32, DragValue, FontId, Painter, Rect, Shape, Ui, vec2};
use levelsmith_runtime::Vec2;
use levelsmith_runtime::tiles::{Atlas, Frame, Outline, TileInfo, Tileset};
use lucide_icons::Icon;

use super::{TilesetEditor, form};
use crate::ui;
use crate::ui::{Palette, Sheet, counted};
use crate::workspace::Workspace;

/// The parts of a tile that can be made solid by name, from (0, 0) at its top left to (2, 2).
const PARTS: [(&str, &[[u8; 2]]); 8] = [
    ("Top half", &[[0, 0], [2, 0], [2, 1], [0, 1]]),
    ("Bottom half", &[[0, 1], [2, 1], [2, 2], [0, 2]]),
    ("Left half", &[[0, 0], [1, 0], [1, 2], [0, 2]]),
    ("Right half", &[[1, 0], [2, 0], [2, 2], [1, 2]]),
    ("Top left slope", &[[0, 0], [2, 0], [0, 2]]),
    ("Top right slope", &[[0, 0], [2, 0], [2, 2]]),
    ("Bottom left slope", &[[0, 0], [2, 2], [0, 2]]),
    ("Bottom right slope", &[[2, 0], [2, 2], [0, 2]]),
];

/// Changes the tiles `ids`. The file lists only those that there is something to say about.
fn change(tileset: &mut Tileset, ids: &[u32], change: impl Fn(&mut TileInfo)) {
    let walls = tileset.walls();
    let unlisted =
        |id: u32| if walls.contains(&id) { TileInfo::wall(id) } else { TileInfo::new(id) };
    let mut infos: BTreeMap<_, _> = tileset.tiles.drain(..).map(|info| (info.id, info)).collect();
    ids.iter().for_each(|id| change(infos.entry(*id).or_insert_with(|| unlisted(*id))));
    let is_worth_listing =
        |info: &TileInfo| walls.contains(&info.id) || *info != TileInfo::new(info.id);
    tileset.tiles = infos.into_values().filter(is_worth_listing).collect();
}

/// Makes solid the listed tiles that have joined a terrain for walls since `before`.
pub fn harden_new_walls(before: &Tileset, tileset: &mut Tileset) {
    let new = &tileset.walls() - &before.walls();
    for info in tileset.tiles.iter_mut().filter(|info| new.contains(&info.id)) {
        info.solid |= info.shapes.is_empty();
    }
}

fn picture_size(atlas: &Atlas, id: u32) -> Vec2 {
    atlas.picture(id).map_or(atlas.tileset().tile_size, |(_, source)| source.size())
}

impl TilesetEditor {
    pub(super) fn tile_page(&mut self, ui: &mut Ui, workspace: &Workspace, atlas: &Atlas) {
        let sheet = Sheet::new(atlas);
        let ids: Vec<_> = self
            .selection
            .into_iter()
            .flat_map(|area| area.cells())
            .filter_map(|cell| sheet.id(cell))
            .collect();
        let Some(first) =
            ids.first().map(|id| atlas.info(*id).cloned().unwrap_or_else(|| TileInfo::new(*id)))
        else {
            ui.weak(
                "Click a tile, or drag over several, to make them solid, animated or a terrain.",
            );
            return;
        };
        ui.label(ui::semibold(if ids.len() == 1 {
            format!("Tile {}", first.id)
        } else {
            counted(ids.len(), "tile", "tiles")
        }));
        properties(ui, &mut self.draft, atlas, &ids, &first);
        ui.separator();
        animation(ui, &mut self.draft, atlas, &ids, &first);
        ui.separator();
        self.maker(ui, atlas, &ids, self.selection.map(|area| area.size()).unwrap_or_default());
        ui.separator();
        if let Some((name, fields)) = form::components(ui, workspace, &first.components) {
            change(&mut self.draft, &ids, |info| info.components.set(&name, fields.as_ref()));
        }
    }
}

fn properties(ui: &mut Ui, tileset: &mut Tileset, atlas: &Atlas, ids: &[u32], first: &TileInfo) {
    let is_solid = |info: &TileInfo| info.solid || !info.shapes.is_empty();
    let flag = |ui: &mut Ui, label: &str, get: &dyn Fn(&TileInfo) -> bool| {
        let is_mixed = ids.iter().any(|id| atlas.info(*id).is_some_and(get) != get(first));
        let mut is_set = get(first) && !is_mixed;
        ui.add(egui::Checkbox::new(&mut is_set, label).indeterminate(is_mixed))
            .changed()
            .then_some(is_set)
    };
    ui.horizontal(|ui| {
        if let Some(solid) = flag(ui, "Solid", &is_solid) {
            change(tileset, ids, |info| (info.solid, info.shapes) = (solid, Vec::new()));
        }
        if is_solid(first) {
            solid_part(ui, tileset, atlas, ids, first);
        }
    });
    if let Some(raised) = flag(ui, "Raised: drawn above the floor, as a wall", &|info| info.raised)
    {
        change(tileset, ids, |info| info.raised = raised);
    }
    ui.horizontal(|ui| {
        ui.weak("Weight");
        let mut weight = first.weight;
        let field = DragValue::new(&mut weight)
            .range(0.0..=1e6)
            .speed(0.05)
            .max_decimals(2)
            .update_while_editing(false);
        if ui.add(field).accessible_name("Tile weight").changed() {
            change(tileset, ids, |info| info.weight = weight);
        }
        ui.weak("among random tiles");
    });
}

fn solid_part(ui: &mut Ui, tileset: &mut Tileset, atlas: &Atlas, ids: &[u32], first: &TileInfo) {
    const WHOLE: &str = "Whole cell";
    let shapes = |corners: &[[u8; 2]], id: u32| {
        let place =
            |corner: &[u8; 2]| Vec2::from(corner.map(f32::from)) / 2.0 * picture_size(atlas, id);
        (!corners.is_empty())
            .then(|| Outline { points: corners.iter().map(place).collect() })
            .into_iter()
            .collect::<Vec<_>>()
    };
    let parts = || [(WHOLE, &[][..])].into_iter().chain(PARTS);
    let current = parts()
        .find(|(_, corners)| shapes(corners, first.id) == first.shapes)
        .map_or("Its own shape", |(name, _)| name);
    let combo =
        ui::drop_down("solid part", 140.0).height(300.0).selected_text(current).show_ui(ui, |ui| {
            for (name, corners) in parts() {
                if ui.selectable_label(name == current, name).clicked() {
                    change(tileset, ids, |info| {
                        (info.solid, info.shapes) = (corners.is_empty(), shapes(corners, info.id))
                    });
                }
            }
        });
    combo.response.accessible_name("Solid part");
}

fn animation(ui: &mut Ui, tileset: &mut Tileset, atlas: &Atlas, ids: &[u32], first: &TileInfo) {
    let mut frames = first.frames.clone();
    ui.horizontal(|ui| {
        if ui.add_enabled(ids.len() > 1, egui::Button::new("Animate")).clicked() {
            frames = ids.iter().map(|tile| Frame { tile: *tile, ..Frame::default() }).collect();
        }
        if !frames.is_empty() {
            let (_, rect) = ui.allocate_space(vec2(32.0, 32.0));
            let tick = (ui.input(|input| input.time) * 60.0) as u64;
            ui::paint_tiles(ui.painter(), atlas, [(rect, atlas.frame(first.id, tick))]);
            ui.ctx().request_repaint_after_secs(0.05);
        }
    });
    if frames.is_empty() {
        ui.weak("Select the frames of an animation. The first tile then shows them in turn.");
    }
    let mut number = 0;
    frames.retain_mut(|frame| {
        number += 1;
        let row = ui.horizontal(|ui| {
            let (_, rect) = ui.allocate_space(vec2(20.0, 20.0));
            ui::paint_tiles(ui.painter(), atlas, [(rect, frame.tile)]);
            ui.add(DragValue::new(&mut frame.tile).speed(0.1).prefix("tile "))
                .accessible_name(format!("Tile of frame {number}"));
            let duration = DragValue::new(&mut frame.duration)
                .range(0.0..=86_400.0)
                .speed(0.005)
                .max_decimals(3)
                .suffix(" s");
            ui.add(duration.update_while_editing(false))
                .accessible_name(format!("Duration of frame {number}"));
            !ui::icon_button(ui, Icon::X, &format!("Remove frame {number}")).clicked()
        });
        row.inner
    });
    if frames != first.frames {
        change(tileset, &[first.id], |info| info.frames = frames.clone());
    }
}

/// Shows on the sheet what is special about the tile `id`.
pub fn badges(painter: &Painter, rect: Rect, atlas: &Atlas, id: u32) {
    let Some(info) = atlas.info(id) else { return };
    let red = Palette::DARK.error;
    let size = picture_size(atlas, id);
    if info.solid && info.shapes.is_empty() {
        painter.rect(
            rect.shrink(1.5),
            0.0,
            red.gamma_multiply(0.18),
            (1.0, red),
            egui::StrokeKind::Inside,
        );
    }
    for outline in &info.shapes {
        let corners =
            outline.points.iter().map(|point| rect.lerp_inside((*point / size).to_array()));
        painter.add(Shape::closed_line(corners.collect(), (1.5, red)));
    }
    if !info.frames.is_empty() {
        let center = rect.left_top() + vec2(7.0, 7.0);
        painter.circle_filled(center, 6.0, Color32::from_black_alpha(200));
        ui::paint_icon(painter, center, Icon::Play, 8.0, Color32::WHITE);
    }
    if !info.components.is_empty() {
        painter.circle(
            rect.right_top() + vec2(-5.0, 5.0),
            3.0,
            Palette::DARK.warning,
            (1.0, Color32::BLACK),
        );
    }
    if info.weight != 1.0 {
        let font = FontId::proportional(10.0);
        let lay_out = |text| painter.layout_no_wrap(text, font.clone(), Color32::WHITE);
        let whole = Some(lay_out(format!("×{}", info.weight)));
        let galley = whole
            .filter(|it| it.size().x + 4.0 <= rect.width())
            .unwrap_or_else(|| lay_out("×".into()));
        let place = Align2::RIGHT_BOTTOM.align_size_within_rect(galley.size(), rect.shrink(2.0));
        painter.rect_filled(place.expand(1.0), 2.0, Color32::from_black_alpha(200));
        painter.galley(place.min, galley, Color32::WHITE);
    }
}
