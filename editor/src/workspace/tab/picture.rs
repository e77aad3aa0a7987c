//! What a tab keeps to draw its world, and to find things in it by place.

use std::cell::{Cell, RefCell};

use levelsmith_player::{EguiBackend, Screen};
use levelsmith_runtime::Rect;
use levelsmith_runtime::render::{NodeSet, RenderSystem};
use levelsmith_runtime::schema::EntityId;
use levelsmith_runtime::sim::{Entity, World};

use super::markers::Markers;
use super::{Mode, Revision, Tab};
use crate::workspace::picking;

#[derive(Default)]
pub struct Picture {
    pub(super) drawn: Option<Revision>,
    render_system: RenderSystem,
    backend: EguiBackend,
    markers: RefCell<Markers>,
    /// The box round the selection, and the world that it was found in.
    selected: Cell<Option<(Revision, Option<Rect>)>>,
}

impl Picture {
    /// Has drawn `world`, so that a tab's first frame need not.
    pub fn of(world: &World) -> Self {
        let mut picture = Self { drawn: Some(Revision::fresh()), ..Self::default() };
        picture.render_system.update(world, &mut picture.backend);
        _ = picture.markers.get_mut().near(world, Rect::default());
        picture
    }

    /// Gets ready to show everything in a viewport of `area`, as a tab does at first.
    pub fn prepare_overview(&mut self, area: egui::Rect, pixels_per_point: f32) {
        if let Some(bounds) = self.backend.nodes().bounds().filter(|_| area.is_positive()) {
            self.backend.prepare(&Screen::framing(area, bounds, 1.0), pixels_per_point);
        }
    }
}

impl Tab {
    /// Up to `most` of the entities without a sprite whose place or box meets `area`.
    pub(crate) fn markers(&self, area: Rect, most: usize) -> Vec<Entity> {
        let mut found: Vec<_> =
            self.picture.markers.borrow_mut().near(self.world(), area).take(most).collect();
        found.sort_unstable();
        found
    }

    pub(crate) fn select(&mut self, ids: impl IntoIterator<Item = EntityId>) {
        self.selection = ids.into_iter().collect();
        self.picture.selected.take();
    }

    /// The box round what is selected.
    pub(crate) fn selection_bounds(&self) -> Option<Rect> {
        let known = self.picture.selected.get().filter(|(seen, _)| *seen == self.revision);
        let found = known.unwrap_or_else(|| {
            let each = self.selected().filter_map(|(_, entity)| picking::bounds(self, entity));
            (self.revision, each.reduce(Rect::union))
        });
        self.picture.selected.set(Some(found));
        found.1
    }

    /// The world as last drawn.
    pub(crate) fn nodes(&self) -> &NodeSet {
        self.picture.backend.nodes()
    }

    /// Draws the HUD of the run, if there is one, over the world as last drawn. While the tools
    /// are in use, its notices are left out.
    pub(crate) fn paint_hud(&mut self, painter: &egui::Painter) {
        if let Mode::Playing(run) = &self.mode {
            let backend = &mut self.picture.backend;
            let screen = &self.view.screen;
            let game = run.game();
            if run.is_playing() || !run.is_paused && !run.is_recording() {
                levelsmith_player::paint_hud(painter, screen, game, backend);
            } else {
                levelsmith_player::paint_status(painter, screen, game.world(), backend);
            }
        }
    }

    /// The backend, brought up to date with the world.
    pub(crate) fn backend(&mut self) -> &mut EguiBackend {
        let Picture { drawn, render_system, backend, .. } = &mut self.picture;
        if matches!(&self.mode, Mode::Playing(run) if !run.is_paused) {
            *drawn = None;
            render_system.update_visible(
                self.mode.world(&self.stage),
                self.view.screen.view.visible(),
                backend,
            );
        } else if drawn.replace(self.revision) != Some(self.revision) {
            render_system.update(self.mode.world(&self.stage), backend);
        }
        backend
    }
}
