//! Keeps the map of the project's levels up to date, off the UI thread, while anything shows it.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use egui::{Color32, ColorImage, Painter, TextureHandle, TextureOptions};
use levelsmith_model::world::{Survey, WorldMap};
use levelsmith_player::Screen;
use levelsmith_runtime::Rect;
use levelsmith_runtime::basics::WorldPlace;

use super::{Dock, Tab, Workspace};
use crate::task::Task;

#[derive(Default)]
pub struct WorldView {
    pub map: Arc<WorldMap>,
    pictures: HashMap<String, (Arc<Survey>, TextureHandle)>,
    task: Option<Task<WorldMap>>,
}

impl WorldView {
    pub fn is_busy(&self) -> bool {
        self.task.is_some()
    }

    pub fn paint_picture(&self, painter: &Painter, name: &str, area: egui::Rect, tint: Color32) {
        const WHOLE: egui::Rect = egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0));
        if let Some((_, texture)) = self.pictures.get(name) {
            painter.image(texture.id(), area, WHOLE, tint);
        }
    }

    /// The levels round that of `tab`, faintly, if all of them have a place.
    pub fn paint_neighbours(&self, painter: &Painter, tab: &Tab) {
        let world = tab.world();
        let place = world.query::<&WorldPlace>().iter().next().map(|it| it.position);
        let own = tab.level().asset().filter(|_| self.map.is_near(tab.level()));
        let Some((origin, own)) = place.zip(own) else { return };
        let screen: Screen = tab.screen();
        for (name, level) in &self.map.levels {
            let Rect { min, max } = level.area();
            let area = screen.rect(Rect { min: min - origin, max: max - origin });
            if level.survey.place.is_some() && *name != own.name && area.intersects(screen.area()) {
                self.paint_picture(painter, name, area, Color32::from_white_alpha(70));
                let middle = area.intersect(screen.area()).center();
                let font = egui::FontId::proportional(12.0);
                painter.text(
                    middle,
                    egui::Align2::CENTER_CENTER,
                    name,
                    font,
                    Color32::from_gray(190),
                );
            }
        }
    }

    fn take(&mut self, ctx: &egui::Context, map: WorldMap) {
        self.pictures.retain(|name, (of, _)| {
            map.levels.get(name).is_some_and(|it| Arc::ptr_eq(&it.survey, of))
        });
        for (name, level) in &map.levels {
            if let Some(picture) =
                level.survey.picture.as_ref().filter(|_| !self.pictures.contains_key(name))
            {
                let size = picture.dimensions().map(|side| side as usize);
                let image = ColorImage::from_rgba_unmultiplied(size, picture.rgba());
                let options = TextureOptions {
                    magnification: egui::TextureFilter::Nearest,
                    ..TextureOptions::LINEAR
                };
                self.pictures.insert(
                    name.clone(),
                    (level.survey.clone(), ctx.load_texture(name, image, options)),
                );
            }
        }
        self.map = Arc::new(map);
        ctx.request_repaint();
    }
}

impl Workspace {
    pub(crate) fn survey_world(&mut self) {
        /// Its pictures then fill in a few times a second.
        const PATIENCE: Duration = Duration::from_millis(200);
        if let Some(Ok(map)) = Task::finish(&mut self.world_view.task) {
            self.world_view.take(&self.ctx, map);
        }
        let tab = self.tab();
        let level = tab.authored().level();
        let map = self.world_view.map.clone();
        let is_wanted = match self.front_panel(Dock::Middle) {
            Some(_) => !map.is_of(level),
            // Only the neighbours show, which no edit of this scene changes.
            None => {
                tab.world().query::<&WorldPlace>().iter().len() > 0 && !map.has_neighbours_of(level)
            }
        };
        if is_wanted
            && !self.world_view.is_busy()
            && !tab.is_live()
            && !tab.authored().history().is_in_gesture()
        {
            let level = level.clone();
            self.world_view.task =
                Some(Task::start(&self.ctx, move |_| map.updated(&level, PATIENCE)));
        }
    }
}
