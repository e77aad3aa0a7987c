//! The page of the tileset editor where corners and edges get their colours.

use egui::{Button, Color32, Painter, Rect, Ui, vec2};
use levelsmith_runtime::tiles::{
    Atlas, Cell, Neighbor, Terrain, TransitionColor, TransitionTile, Transitions,
};
use lucide_icons::Icon;

use super::terrains::numbered;
use super::{Page, TilesetEditor, form};
use crate::ui::{self, Sheet, icon_button};
use crate::workspace::Workspace;

/// The set that shows, and the colour that the sheet is marked with. 0 takes marks away.
#[derive(Default)]
pub struct Marker {
    set: usize,
    color: u8,
}

fn add_color(set: &mut Transitions) {
    let name = numbered("Ground", set.colors.iter().map(|it| &it.name));
    let color = Terrain::default().shown_color(set.colors.len() as u32 + 1);
    set.colors.push(TransitionColor { name, color, ..TransitionColor::default() });
}

fn remove_color(set: &mut Transitions, number: u8) {
    set.colors.remove(usize::from(number) - 1);
    for color in set.tiles.iter_mut().flat_map(|tile| &mut tile.colors) {
        *color = if *color == number { 0 } else { *color - u8::from(*color > number) };
    }
    set.tiles.retain(|tile| tile.ring() != [0; 8]);
}

/// Where `place` of a tile's colours lies, from (0, 0) at its top left to (1, 1).
fn spot(place: usize) -> egui::Vec2 {
    let way = Neighbor::ALL[place].of(Cell::default());
    vec2(0.5, 0.5) + vec2(way.column as f32, way.row as f32) * 0.36
}

fn paint_marks(painter: &Painter, rect: Rect, set: &Transitions, id: u32) {
    let ring =
        set.tiles.iter().find(|tile| tile.id == id).map(TransitionTile::ring).unwrap_or_default();
    for (place, number) in ring.into_iter().enumerate().filter(|(place, _)| set.colored.has(*place))
    {
        if let Some(color) = usize::from(number).checked_sub(1).and_then(|it| set.colors.get(it)) {
            painter.circle(
                rect.lerp_inside(spot(place)),
                rect.width() * 0.13,
                ui::color_of(color.color),
                (1.0, Color32::BLACK),
            );
        }
    }
}

impl TilesetEditor {
    pub(super) fn add_transitions(&mut self, tiles: Vec<TransitionTile>) {
        let mut set = Transitions::default();
        set.name = numbered("Transitions", self.draft.transitions.iter().map(|it| &it.name));
        set.tiles = tiles;
        add_color(&mut set);
        add_color(&mut set);
        self.marker = Marker { set: self.draft.transitions.len(), color: 1 };
        self.draft.transitions.push(set);
        self.page = Page::Transitions;
    }

    /// Says whether there is a set to mark the sheet for.
    pub(super) fn transition_sheet(&mut self, ui: &mut Ui, atlas: &Atlas) -> bool {
        let Some(set) = self.draft.transitions.get_mut(self.marker.set) else { return false };
        let sheet = Sheet::new(atlas).without_frame();
        let input = sheet.show(ui, "Tileset sheet", None, |painter, rect, id| {
            paint_marks(painter, rect, set, id)
        });
        let Some((id, point)) = input.touched else { return true };
        let distance = |place: &usize| (spot(*place) - point).length();
        let place = (0..8)
            .filter(|it| set.colored.has(*it))
            .min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let index = set.tiles.iter().position(|tile| tile.id == id).unwrap_or(set.tiles.len());
        let mut ring = set.tiles.get(index).map(TransitionTile::ring).unwrap_or_default();
        ring[place.unwrap_or(0)] = self.marker.color;
        let tile = (ring != [0; 8]).then(|| TransitionTile { id, colors: ring.into() });
        set.tiles.splice(index..set.tiles.len().min(index + 1), tile);
        true
    }

    pub(super) fn transition_page(&mut self, ui: &mut Ui, workspace: &Workspace) {
        let count = self.draft.transitions.len();
        self.marker.set = self.marker.set.min(count.saturating_sub(1));
        ui.horizontal(|ui| {
            if count > 0 {
                let names: Vec<_> =
                    self.draft.transitions.iter().map(|it| it.name.as_str()).enumerate().collect();
                ui::choice_box(ui, "Set of transitions", 230.0, &mut self.marker.set, &names);
            }
            if icon_button(ui, Icon::Plus, "Add a set of transitions").clicked() {
                self.add_transitions(Vec::new());
            }
            if count > 0 && icon_button(ui, Icon::Trash2, "Delete the set").clicked() {
                self.draft.transitions.remove(self.marker.set);
            }
        });
        let Some(set) = self.draft.transitions.get_mut(self.marker.set) else {
            ui.weak("Transitions lead from one ground into others, such as grass, sand and water. Give the corners or the edges of tiles colours, and a brush finds the tiles that meet.");
            return;
        };
        form::settings(
            ui,
            workspace,
            "set",
            set,
            &["name", "colored", "flip_x", "flip_y", "turns"],
        );
        ui.separator();
        ui.weak("Choose a colour, and drag over the corners or edges in the sheet that show that ground.");
        let chosen = &mut self.marker.color;
        *chosen = (*chosen).min(set.colors.len().try_into().unwrap_or(u8::MAX));
        ui.horizontal_wrapped(|ui| {
            ui.selectable_value(chosen, 0, "None").accessible_name("No colour");
            for (number, color) in (1..=u8::MAX).zip(&set.colors) {
                let swatch = ui::icon(Icon::Circle).color(ui::color_of(color.color));
                if ui
                    .add(Button::new((swatch, color.name.as_str())).selected(*chosen == number))
                    .accessible_name(format!("Colour {}", color.name))
                    .clicked()
                {
                    *chosen = number;
                }
            }
            if set.colors.len() < u8::MAX.into()
                && icon_button(ui, Icon::Plus, "Add a colour").clicked()
            {
                add_color(set);
                *chosen = set.colors.len() as u8;
            }
        });
        if let Some(color) =
            usize::from(*chosen).checked_sub(1).and_then(|it| set.colors.get_mut(it))
        {
            ui.push_id(*chosen, |ui| {
                form::settings(ui, workspace, "colour", color, &["name", "color", "weight"])
            });
            if ui.button("Delete the colour").clicked() {
                remove_color(set, *chosen);
            }
        }
    }
}
