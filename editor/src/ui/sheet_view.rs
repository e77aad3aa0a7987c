//! A texture that fits its place at first, and can be zoomed and panned.

use egui::{Color32, Painter, PointerButton, Pos2, Response, Sense, StrokeKind, Ui, WidgetInfo};
use levelsmith_player::Screen;
use levelsmith_runtime::basics::Region;
use levelsmith_runtime::project::Project;
use levelsmith_runtime::{Rect, Vec2};
use lucide_icons::Icon;

use super::{Palette, Steering, icon_button, paint_legibly, paint_quads, steering, texture_quads};

#[derive(Default)]
pub struct SheetView {
    /// The middle and the zoom. With none, all of it shows.
    camera: Option<(Vec2, f32)>,
}

/// A [`SheetView`] on this frame.
pub struct SheetCanvas {
    pub response: Response,
    pub painter: Painter,
    screen: Screen,
    size: Vec2,
}

impl SheetView {
    /// Takes `room` for the texture `name`, with a row of buttons under it.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        room: egui::Vec2,
        project: &Project,
        name: &str,
    ) -> SheetCanvas {
        let (response, painter) = ui.allocate_painter(room, Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, "Sheet cells"));
        let quads = texture_quads(project, name);
        let size = quads[0].bounds().size().max(Vec2::ONE);
        let fit = (Vec2::new(room.x, room.y) / size).min_element().min(16.0);
        let (center, zoom) = self.camera.unwrap_or((Vec2::ZERO, fit));
        let mut moves = steering(&response, false);
        moves.extend(
            response
                .dragged_by(PointerButton::Middle)
                .then(|| Steering::Pan(response.drag_delta())),
        );
        let buttons = ui.horizontal(|ui| {
            moves.extend(
                icon_button(ui, Icon::ZoomIn, "Zoom into the sheet")
                    .clicked()
                    .then_some(Steering::ZoomSteps(2)),
            );
            moves.extend(
                icon_button(ui, Icon::ZoomOut, "Zoom out of the sheet")
                    .clicked()
                    .then_some(Steering::ZoomSteps(-2)),
            );
            icon_button(ui, Icon::Scan, "Fit the sheet").clicked()
        });
        let pos = response.hover_pos().unwrap_or(response.rect.center());
        let mut screen = Screen::new(response.rect, center, zoom);
        for steering in moves {
            screen = steering.applied_to(screen, pos);
            self.camera =
                Some((screen.view.center.clamp(-size / 2.0, size / 2.0), screen.view.zoom));
        }
        self.camera.take_if(|(_, zoom)| buttons.inner || *zoom < fit);
        // Grey shows both dark and light art.
        painter.rect_filled(response.rect, 4.0, Palette::DARK.sunken);
        painter.rect_filled(screen.rect(quads[0].bounds()), 0.0, Color32::from_gray(84));
        paint_quads(&painter, &screen, &quads);
        SheetCanvas { response, painter, screen, size }
    }
}

impl SheetCanvas {
    /// Where `region` shows.
    pub fn area_of(&self, Region { x, y, width, height }: Region) -> egui::Rect {
        let corner = Vec2::new(x as f32 - self.size.x / 2.0, self.size.y / 2.0 - y as f32);
        self.screen.rect(Rect::between(corner, corner + Vec2::new(width as f32, -(height as f32))))
    }

    fn pixel_at(&self, pos: Pos2) -> Vec2 {
        (self.screen.world(pos) * Vec2::new(1.0, -1.0) + self.size / 2.0)
            .min(self.size - 1.0)
            .max(Vec2::ZERO)
    }

    /// The cells of `side` pixels that the mouse has clicked, or is dragging across.
    pub fn picked(&self, side: u32) -> Option<Region> {
        let is_picking =
            self.response.clicked() || self.response.dragged_by(PointerButton::Primary);
        let end = self.response.interact_pointer_pos().filter(|_| is_picking)?;
        let start = self.response.ctx.input(|input| input.pointer.press_origin()).unwrap_or(end);
        let [start, end] = [start, end].map(|pos| self.pixel_at(pos).as_uvec2() / side.max(1));
        let min = start.min(end) * side;
        let size = ((start.max(end) + 1) * side).min(self.size.as_uvec2()) - min;
        Some(Region { x: min.x, y: min.y, width: size.x, height: size.y })
    }

    pub fn mark(&self, region: Region) {
        let area = self.area_of(region);
        let stroke = egui::Stroke::new(2.0, Color32::WHITE);
        paint_legibly(&self.painter, stroke, |it| {
            egui::Shape::rect_stroke(area, 0.0, it, StrokeKind::Middle)
        });
    }
}
