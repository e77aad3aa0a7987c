//! A tileset as a grid to choose from.

use egui::{
    Color32, Painter, Pos2, Rect, Response, ScrollArea, Sense, StrokeKind, Ui, WidgetInfo, vec2,
};
use levelsmith_model::painting::Area;
use levelsmith_player::Screen;
use levelsmith_runtime::Vec2;
use levelsmith_runtime::render::Quad;
use levelsmith_runtime::schema::Color;
use levelsmith_runtime::tiles::{Atlas, Cell};

use super::{Palette, paint_quads};

/// The sheet's tiles as they lie, and under them the tiles with pictures of their own.
pub struct Sheet<'a> {
    atlas: &'a Atlas,
    columns: u32,
    cut_count: u32,
    extras: Vec<u32>,
    frames_drags: bool,
}

/// What the mouse does to a [`Sheet`].
#[derive(Default)]
pub struct SheetInput {
    /// The cells from the press to the cursor, while the button is down and as it comes up.
    pub dragged: Option<Area>,
    pub is_released: bool,
    /// The tile under the cursor meanwhile, and the point of it, from (0, 0) at its top left to (1, 1).
    pub touched: Option<(u32, egui::Vec2)>,
}

impl<'a> Sheet<'a> {
    pub fn new(atlas: &'a Atlas) -> Self {
        const COLLECTION_COLUMNS: u32 = 5;
        let [columns, rows] = atlas.sheet_size();
        let cut_count = columns * rows;
        let ids = atlas.tileset().tiles.iter().map(|info| info.id);
        let extras = ids
            .filter(|id| atlas.place_of(*id).is_none() && atlas.picture(*id).is_some())
            .collect();
        Self {
            atlas,
            columns: if cut_count == 0 { COLLECTION_COLUMNS } else { columns },
            cut_count,
            extras,
            frames_drags: true,
        }
    }

    /// For a sheet that is drawn on, and not selected in.
    pub fn without_frame(self) -> Self {
        Self { frames_drags: false, ..self }
    }

    /// Its columns and rows.
    pub fn size(&self) -> Cell {
        Cell::new(
            self.columns as i32,
            (self.cut_count + self.extras.len() as u32).div_ceil(self.columns) as i32,
        )
    }

    pub fn id(&self, cell: Cell) -> Option<u32> {
        let column = u32::try_from(cell.column).ok().filter(|column| *column < self.columns)?;
        let row = u32::try_from(cell.row).ok()?;
        match (row.checked_mul(self.columns)? + column).checked_sub(self.cut_count) {
            Some(extra) => self.extras.get(extra as usize).copied(),
            None => Some(self.atlas.id_at(column, row)),
        }
    }

    /// Fills what is left of `ui`. `decorate` draws over each tile that shows.
    pub fn show(
        &self,
        ui: &mut Ui,
        name: &str,
        chosen: Option<Area>,
        decorate: impl Fn(&Painter, Rect, u32),
    ) -> SheetInput {
        let side = self.cell_side(ui);
        // The fade at the edges would hide tiles.
        ui.spacing_mut().scroll.fade.strength = 0.0;
        let scroll = ScrollArea::both().id_salt(name).auto_shrink(false).min_scrolled_height(24.0);
        let shown = scroll.show(ui, |ui| {
            let size = vec2(self.size().column as f32, self.size().row as f32) * side;
            let (area, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
            response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, name));
            let grid = Grid { area, side, last: self.size() - Cell::new(1, 1) };
            self.paint(ui, &grid, decorate);
            let mut input = grid.input(&response);
            let pos = response
                .interact_pointer_pos()
                .filter(|pos| input.dragged.is_some() && area.contains(*pos));
            input.touched = pos.and_then(|pos| {
                let cell = grid.cell(pos);
                Some((self.id(cell)?, (pos - grid.rect(Area::of(cell)).min) / side))
            });
            if let Some(cell) = response.hover_pos().map(|pos| grid.cell(pos)) {
                ui.painter().rect_filled(
                    grid.rect(Area::of(cell)),
                    0.0,
                    Color32::from_white_alpha(24),
                );
                self.id(cell).map(|id| response.on_hover_text_at_pointer(format!("Tile {id}")));
            }
            if let Some(chosen) = input.dragged.filter(|_| self.frames_drags).or(chosen) {
                ui.painter().rect_stroke(
                    grid.rect(chosen),
                    0.0,
                    (2.0, Palette::DARK.accent),
                    StrokeKind::Inside,
                );
            }
            input
        });
        shown.inner
    }

    /// As large as lets all of it show, times a zoom that Ctrl and the wheel change.
    fn cell_side(&self, ui: &Ui) -> f32 {
        let id = ui.scope_id().with("sheet zoom");
        let mut zoom = ui.data(|data| data.get_temp(id)).unwrap_or(1.0_f32);
        if ui.rect_contains_pointer(ui.available_rect_before_wrap()) {
            zoom = (zoom * ui.input(|input| input.zoom_delta())).clamp(0.5, 4.0);
            ui.data_mut(|data| data.insert_temp(id, zoom));
        }
        let room = ui.available_size() / vec2(self.columns as f32, self.size().row as f32);
        // A sheet too long to fit is scrolled at a size that can be read.
        let side = if room.min_elem() >= 12.0 { room.min_elem() } else { room.x.max(16.0) };
        (side.min(64.0) * zoom).floor()
    }

    fn paint(&self, ui: &Ui, grid: &Grid, decorate: impl Fn(&Painter, Rect, u32)) {
        let painter = ui.painter();
        let seen = ui.clip_rect().intersect(grid.area);
        painter.rect_filled(seen, 0.0, Palette::DARK.sunken);
        let cells = Area::between(grid.cell(seen.min), grid.cell(seen.max)).cells();
        let tiles: Vec<_> =
            cells.filter_map(|cell| Some((grid.rect(Area::of(cell)), self.id(cell)?))).collect();
        paint_tiles(painter, self.atlas, tiles.iter().copied());
        for (rect, id) in tiles {
            painter.rect_stroke(
                rect,
                0.0,
                (0.5, Color32::from_black_alpha(140)),
                StrokeKind::Inside,
            );
            decorate(painter, rect, id);
        }
    }
}

struct Grid {
    area: Rect,
    side: f32,
    last: Cell,
}

impl Grid {
    /// The nearest cell.
    fn cell(&self, pos: Pos2) -> Cell {
        let place = (pos - self.area.min) / self.side;
        Cell::new(
            (place.x as i32).min(self.last.column).max(0),
            (place.y as i32).min(self.last.row).max(0),
        )
    }

    fn rect(&self, area: Area) -> Rect {
        let scaled = |cell: Cell| vec2(cell.column as f32, cell.row as f32) * self.side;
        Rect::from_min_size(self.area.min + scaled(area.min), scaled(area.size()))
    }

    fn input(&self, response: &Response) -> SheetInput {
        if response.dragged_by(egui::PointerButton::Middle) {
            return SheetInput::default();
        }
        let Some(cell) = response.interact_pointer_pos().map(|pos| self.cell(pos)) else {
            return SheetInput::default();
        };
        let is_released =
            response.clicked() || response.drag_stopped_by(egui::PointerButton::Primary);
        let is_pressed = response.ctx.input(|input| input.pointer.any_pressed());
        let start = response.ctx.data_mut(|data| {
            let start = data.get_temp_mut_or(response.id, cell);
            *start = if is_pressed { cell } else { *start };
            *start
        });
        SheetInput { dragged: Some(Area::between(start, cell)), is_released, touched: None }
    }
}

/// Draws each tile to fit its rectangle.
pub fn paint_tiles(painter: &Painter, atlas: &Atlas, tiles: impl IntoIterator<Item = (Rect, u32)>) {
    let screen = Screen::new(painter.clip_rect(), Vec2::ZERO, 1.0);
    let quad = |(rect, id): (Rect, u32)| {
        let (texture, source) = atlas.picture(id)?;
        let size =
            source.size() * (Vec2::new(rect.width(), rect.height()) / source.size()).min_element();
        let corners =
            levelsmith_runtime::Rect::centered(screen.world(rect.center()), size).corners();
        let mut quad = Quad::new(corners, Some(texture.clone()), Color::WHITE);
        quad.source = source;
        Some(quad)
    };
    paint_quads(painter, &screen, &tiles.into_iter().filter_map(quad).collect::<Vec<_>>());
}
