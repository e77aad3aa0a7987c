//! Grids of pictures with names, for things to pick or drag.

use std::sync::Arc;

use egui::{Align2, Response, ScrollArea, Sense, Ui, WidgetInfo, vec2};
use levelsmith_runtime::project::Project;
use levelsmith_runtime::render::Quad;
use lucide_icons::Icon;

use super::{Palette, fit_start, paint_icon, paint_thumbnail};

const NARROWEST: f32 = 58.0;
const HEIGHT: f32 = 56.0;
const GAP: f32 = 2.0;

/// Lays out those of `items` that are in view. `show` gets the size for its [`Card`].
pub fn card_grid<T>(ui: &mut Ui, items: &[T], mut show: impl FnMut(&mut Ui, egui::Vec2, &T)) {
    ui.spacing_mut().item_spacing = vec2(GAP, GAP);
    let width = ui.available_width() - ui.spacing().scroll.allocated_width() + GAP;
    let columns = (width / (NARROWEST + GAP)).floor().max(1.0);
    let size = vec2((width / columns - GAP).floor(), HEIGHT);
    let rows: Vec<_> = items.chunks(columns as usize).collect();
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, HEIGHT, rows.len(), |ui, shown| {
        for row in &rows[shown] {
            ui.horizontal(|ui| row.iter().for_each(|item| show(ui, size, item)));
        }
    });
}

pub struct Card<'a> {
    /// What it is, for screen readers: `Prefab`.
    pub noun: &'a str,
    pub name: &'a str,
    pub picture: &'a [Quad],
    /// Shown if there is no picture.
    pub icon: Icon,
    pub is_chosen: bool,
}

impl Card<'_> {
    pub fn show(&self, ui: &mut Ui, size: egui::Vec2) -> Response {
        let label = format!("{} {}", self.noun, self.name);
        let (_, area) = ui.allocate_space(size);
        let response =
            ui.interact(area, egui::Id::unique(("card", &label)), Sense::click_and_drag());
        response
            .widget_info(|| WidgetInfo::selected(egui::Role::Button, true, self.is_chosen, &label));
        let palette = Palette::of(ui);
        let painter = ui.painter().with_clip_rect(area);
        let resting = if response.hovered() { palette.hovered } else { palette.raised };
        painter.rect_filled(area, 4.0, if self.is_chosen { palette.selected } else { resting });

        let frame =
            egui::Rect::from_center_size(area.center() - vec2(0.0, 7.0), vec2(size.x - 8.0, 36.0));
        paint_thumbnail(&painter, frame, self.picture);
        if self.picture.is_empty() {
            paint_icon(&painter, frame.center(), self.icon, 18.0, palette.weak);
        }
        let short_name = self.name.rsplit('/').next().unwrap_or_default();
        let galley = fit_start(&painter, short_name, 10.5, size.x - 2.0);
        let place =
            Align2::CENTER_BOTTOM.anchor_size(area.center_bottom() - vec2(0.0, 2.0), galley.size());
        painter.galley(place.min, galley, palette.text);
        response.on_hover_text(label)
    }
}

/// Says when a panel should list a project's folders again: when the project has changed, or the
/// cursor comes in. Listing on every frame would be slow.
#[derive(Default)]
pub struct ListingAge {
    project: Option<Arc<Project>>,
    had_cursor: bool,
}

impl ListingAge {
    pub fn is_stale(&mut self, ui: &Ui, project: &Arc<Project>) -> bool {
        let has_cursor = ui.rect_contains_pointer(ui.max_rect());
        let is_stale = self.project.as_ref().is_none_or(|it| !it.has_same_files(project))
            || has_cursor && !self.had_cursor;
        *self = Self { project: Some(project.clone()), had_cursor: has_cursor };
        is_stale
    }
}
