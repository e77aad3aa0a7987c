//! Cuts a sheet into sprites or an animation, with a preview.

use egui::{DragValue, StrokeKind, Ui, vec2};
use levelsmith_model::library::sheet;
use levelsmith_model::library::sheet::{Cut, Slicing};
use levelsmith_player::Screen;
use levelsmith_runtime::basics::Transform;
use levelsmith_runtime::project::Project;
use levelsmith_runtime::render::sprite_quad;
use levelsmith_runtime::schema::{AssetKind, PrefabName};

use crate::features::prefabs;
use crate::ui;
use crate::ui::{Flow, Form, Palette, SheetCanvas, SheetView, counted};
use crate::workspace::{Action, Actions, Dialog, FileAction, Subject, ViewAction, Workspace};

const SHEET_AREA: egui::Vec2 = vec2(440.0, 330.0);
/// More cells than this are a wrong size, and too many to draw or to make prefabs of.
const MOST_CELLS: u32 = 4096;

pub struct SliceSheet {
    sheet: String,
    size: [u32; 2],
    slicing: Slicing,
    /// In the order of clicking. With none, an animation has all cells.
    chosen: Vec<u32>,
    name: String,
    is_animation: bool,
    frames_per_second: f32,
    view: SheetView,
    form: Form,
}

impl SliceSheet {
    pub fn new(workspace: &Workspace, texture: &Subject) -> Result<Self, String> {
        let sheet = texture.asset_name().to_owned();
        let texture =
            workspace.tab().level().project.texture(&sheet).map_err(|error| error.to_string())?;
        let size = texture.dimensions();
        let slicing = Slicing::by_gaps(&texture).unwrap_or(Slicing::guess(size));
        Ok(Self {
            name: sheet.clone(),
            sheet,
            size,
            slicing,
            chosen: Vec::new(),
            is_animation: slicing.counts(size)[1] == 1,
            frames_per_second: 8.0,
            view: SheetView::default(),
            form: Form::default(),
        })
    }

    fn all_cells(&self) -> std::ops::Range<u32> {
        0..self.slicing.counts(self.size).into_iter().product::<u32>().min(MOST_CELLS)
    }

    fn cells(&self) -> Vec<u32> {
        if self.chosen.is_empty() { self.all_cells().collect() } else { self.chosen.clone() }
    }

    fn sheet(&mut self, ui: &mut Ui, project: &Project) {
        let canvas = ui.vertical(|ui| self.view.show(ui, SHEET_AREA, project, &self.sheet)).inner;
        let SheetCanvas { response, painter, .. } = &canvas;
        let area_of = |region| canvas.area_of(region);
        let is_dragged = response.dragged_by(egui::PointerButton::Primary);
        // A drag is known only once the cursor has moved, perhaps out of the cell that it began in.
        let origin = ui.input(|input| input.pointer.press_origin()).filter(|_| is_dragged);
        let pointer = response.interact_pointer_pos().filter(|_| is_dragged || response.clicked());
        for pos in origin.into_iter().chain(pointer) {
            let is_under =
                |cell: &u32| area_of(self.slicing.region(self.size, *cell)).contains(pos);
            match self.all_cells().find(is_under) {
                Some(cell) if !self.chosen.contains(&cell) => self.chosen.push(cell),
                Some(cell) if response.clicked() => self.chosen.retain(|chosen| *chosen != cell),
                _ => {}
            }
        }
        for cell in self.all_cells() {
            let area = area_of(self.slicing.region(self.size, cell));
            match self.chosen.iter().position(|chosen| *chosen == cell) {
                Some(place) => {
                    painter.rect(
                        area,
                        0.0,
                        Palette::DARK.accent.gamma_multiply(0.3),
                        (1.0, Palette::DARK.accent),
                        StrokeKind::Inside,
                    );
                    let font = egui::FontId::proportional(10.0);
                    painter.text(
                        area.min + vec2(2.0, 1.0),
                        egui::Align2::LEFT_TOP,
                        place + 1,
                        font,
                        egui::Color32::WHITE,
                    );
                }
                None => {
                    _ = painter.rect_stroke(
                        area,
                        0.0,
                        (1.0, egui::Color32::from_white_alpha(60)),
                        StrokeKind::Inside,
                    )
                }
            }
        }
    }

    fn settings(&mut self, ui: &mut Ui) {
        let (before, [width, height]) = (self.slicing, self.size);
        let Slicing { width: cell_width, height: cell_height, margin, spacing } = &mut self.slicing;
        egui::Grid::new("slicing").show(ui, |ui| {
            for (name, value, range) in [
                ("Cell width", cell_width, 1..=width),
                ("Cell height", cell_height, 1..=height),
                ("Margin", margin, 0..=width),
                ("Spacing", spacing, 0..=width),
            ] {
                ui.weak(name);
                ui.add(
                    DragValue::new(value)
                        .range(range)
                        .speed(0.2)
                        .suffix(" px")
                        .update_while_editing(false),
                )
                .accessible_name(name);
                ui.end_row();
            }
        });
        if self.slicing != before {
            self.chosen.clear();
        }
        if ui.button("Choose all").clicked()
            && self.slicing.counts(self.size).iter().product::<u32>() <= MOST_CELLS
        {
            self.chosen = self.all_cells().collect();
        }
        ui.radio_value(&mut self.is_animation, false, "A sprite for each cell");
        ui.radio_value(&mut self.is_animation, true, "One animation");
        let rate = DragValue::new(&mut self.frames_per_second)
            .range(0.5..=60.0)
            .speed(0.1)
            .suffix(" frames a second");
        ui.add_enabled(self.is_animation, rate).accessible_name("Frame rate");
    }

    fn preview(&self, ui: &mut Ui, project: &Project) {
        let (cells, (_, area)) =
            (self.cells(), ui.allocate_space(vec2(ui.available_width(), 96.0)));
        ui.painter().rect_filled(area, 4.0, Palette::DARK.sunken);
        let frame = (ui.input(|input| input.time) * f64::from(self.frames_per_second)) as usize;
        let cell = if self.is_animation {
            cells.get(frame % cells.len().max(1))
        } else {
            self.chosen.last().or(cells.first())
        };
        if let Some(cell) = cell {
            let sprite = sheet::sprite(&self.sheet, self.slicing.region(self.size, *cell));
            let quad = sprite_quad(project, &sprite, Transform::default());
            ui::paint_quads(
                &ui.painter_at(area),
                &Screen::framing(area, quad.bounds(), 4.0),
                &[quad],
            );
        }
        if self.is_animation {
            ui.request_repaint_after_secs(1.0 / self.frames_per_second);
        }
    }

    fn make(
        &self,
        project: &std::sync::Arc<Project>,
        actions: &mut Actions,
    ) -> std::io::Result<()> {
        let count: u32 = self.slicing.counts(self.size).into_iter().product();
        if self.chosen.is_empty() && count > MOST_CELLS {
            let cause = format!("the sheet has {count} such cells, and the limit is {MOST_CELLS}");
            return Err(std::io::Error::other(cause));
        }
        if self.chosen.is_empty() && !self.is_animation && count > 1 {
            return Err(std::io::Error::other(
                "click the cells that are to be prefabs, or press Choose all",
            ));
        }
        let cells = self.cells();
        let name = self.name.trim();
        let cut = Cut { project, sheet: &self.sheet, slicing: self.slicing, cells: &cells };
        let made: Vec<PrefabName> = if self.is_animation {
            vec![cut.animation(name, self.frames_per_second)?]
        } else {
            cut.sprites(name)?
        };
        let first = made
            .first()
            .ok_or_else(|| std::io::Error::other("no cell of this size fits the sheet"))?;
        for name in &made {
            actions.push(FileAction::RereadAsset(AssetKind::Prefab, name.to_string()));
        }
        actions.push(Action::Place(first.clone()));
        actions.push(ViewAction::ShowPanel(prefabs::PANEL));
        actions.inform(format!(
            "Made {}. Click to place `{first}`.",
            counted(made.len(), "prefab", "prefabs")
        ));
        Ok(())
    }
}

impl Dialog for SliceSheet {
    fn title(&self) -> &str {
        "Slice a sheet"
    }

    fn width(&self) -> f32 {
        640.0
    }

    fn show(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) -> Flow {
        let project = workspace.tab().level().project.clone();
        ui.horizontal_top(|ui| {
            self.sheet(ui, &project);
            ui.vertical(|ui| {
                self.settings(ui);
                self.preview(ui, &project);
            });
        });
        let count = counted(
            if self.is_animation { self.cells().len() } else { self.chosen.len() },
            "cell",
            "cells",
        );
        ui.weak(format!("{count}. Click or drag over cells to choose some, in the order of the frames. They become prefabs called:"));
        self.form.first_field(ui, "Prefab name", &mut self.name);
        self.form.submit(ui, "Make prefabs", || {
            if let Err(error) = self.make(&project, actions) {
                actions.complain(error);
            }
        })
    }

    fn refused(&mut self, cause: &str) {
        self.form.retry(Some(cause.to_owned()));
    }
}
