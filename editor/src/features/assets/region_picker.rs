//! Picks the part of its texture that a sprite shows, and its pivot, with the mouse.

use egui::{Button, Color32, DragValue, Sense, Ui, WidgetInfo, vec2};
use levelsmith_model::document::Transaction;
use levelsmith_model::document::placing::field_of;
use levelsmith_player::Screen;
use levelsmith_runtime::Vec2;
use levelsmith_runtime::basics::{Region, Sprite, Transform};
use levelsmith_runtime::render::sprite_quad;
use levelsmith_runtime::scene::Edit;
use levelsmith_runtime::schema::{EntityId, Field};
use lucide_icons::Icon;

use crate::ui::{self, Flow, Form, SheetView};
use crate::workspace::{Actions, Call, ComponentView, Dialog, Plugins, Subject, Workspace};

const DIALOG: &str = "assets.region";

pub fn register(plugins: &mut Plugins) {
    plugins.dialog(DIALOG, RegionPicker::new);
    plugins.component_view(ComponentView::above(|ui, viewed, sprite: Sprite, actions| {
        const NAME: &str = "Pick the region and the pivot…";
        let button = Button::new((ui::icon(Icon::Crop), NAME)).small();
        if !sprite.texture_name.is_empty() && ui.add(button).accessible_name(NAME).clicked() {
            actions.show_dialog(Call::about(DIALOG, Subject::Entity(viewed.id.clone())));
        }
    }));
}

struct RegionPicker {
    id: EntityId,
    before: Sprite,
    sprite: Sprite,
    cell: u32,
    view: SheetView,
    form: Form,
}

impl RegionPicker {
    fn new(workspace: &Workspace, subject: &Subject) -> Result<Self, String> {
        let world = workspace.tab().world();
        let Subject::Entity(id) = subject else { return Err("Select a sprite first".into()) };
        let sprite =
            world.entity(id).and_then(|it| world.get::<Sprite>(it)).ok_or("That has no sprite")?;
        world.project().texture(&sprite.texture_name)?;
        Ok(Self {
            id: id.clone(),
            before: Sprite::clone(&sprite),
            sprite: Sprite::clone(&sprite),
            cell: workspace.settings.cell_size,
            view: SheetView::default(),
            form: Form::default(),
        })
    }

    /// The pivot is the point of the picture that lies on the entity.
    fn pivot(&mut self, ui: &mut Ui, workspace: &Workspace) {
        let (response, painter) =
            ui.allocate_painter(egui::Vec2::splat(180.0), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, "Pivot"));
        let centred = Transform::at(-self.sprite.offset);
        let quad = sprite_quad(&workspace.tab().level().project, &self.sprite, centred);
        let size = quad.bounds().size().max(Vec2::ONE);
        let screen = Screen::new(response.rect, Vec2::ZERO, 160.0 / size.max_element());
        painter.rect_filled(response.rect, 4.0, Color32::from_gray(84));
        ui::paint_quads(&painter, &screen, &[quad]);
        if let Some(pos) = response.interact_pointer_pos() {
            self.sprite.offset =
                Vec2::ZERO - screen.world(pos).clamp(-size / 2.0, size / 2.0).round();
        }
        for arm in [vec2(8.0, 0.0), vec2(0.0, 8.0)] {
            let at = screen.pos(-self.sprite.offset);
            let stroke = egui::Stroke::new(1.5, Color32::WHITE);
            ui::paint_legibly(&painter, stroke, |it| {
                egui::Shape::line_segment([at - arm, at + arm], it)
            });
        }
        ui.weak("Click to set the pivot.");
        ui.horizontal(|ui| {
            for (name, offset) in [("Middle", Vec2::ZERO), ("Feet", Vec2::Y * size.y / 2.0)] {
                if ui.selectable_label(self.sprite.offset == offset, name).clicked() {
                    self.sprite.offset = offset;
                }
            }
        });
    }
}

impl Dialog for RegionPicker {
    fn title(&self) -> &str {
        "Region and pivot"
    }

    fn width(&self) -> f32 {
        680.0
    }

    fn show(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Actions) -> Flow {
        let project = &workspace.tab().level().project;
        ui.horizontal_top(|ui| {
            let canvas = ui
                .vertical(|ui| {
                    self.view.show(ui, vec2(480.0, 380.0), project, &self.sprite.texture_name)
                })
                .inner;
            self.sprite.region = canvas.picked(self.cell).or(self.sprite.region);
            self.sprite.region.inspect(|region| canvas.mark(*region));
            ui.vertical(|ui| {
                let cell = DragValue::new(&mut self.cell).range(1..=512).speed(0.2);
                ui.add(cell.prefix("cells of ").suffix(" px")).accessible_name("Sheet cell size");
                if ui.button("The whole texture").clicked() {
                    self.sprite.region = None;
                }
                self.pivot(ui, workspace);
                if let Some(Region { x, y, width, height }) = self.sprite.region {
                    ui.weak(format!("{width} × {height} at {x}, {y}"));
                }
            });
        });
        self.form.submit(ui, "Apply", || {
            let fields =
                |it: &Sprite| [("region", it.region.to_value()), ("offset", it.offset.to_value())];
            let changed =
                fields(&self.sprite).into_iter().filter(|it| !fields(&self.before).contains(it));
            let edits =
                changed.map(|(name, value)| Edit::set(field_of::<Sprite>(&self.id, name), &value));
            actions.edit(Transaction::new("Pick the region and the pivot", edits));
        })
    }

    fn refused(&mut self, cause: &str) {
        self.form.retry(Some(cause.to_owned()));
    }
}
