//! Where the viewport looks: panning, zooming and framing.

use egui::{PointerButton, Pos2, Response};
use levelsmith_player::{Screen, follow_as_if};
use levelsmith_runtime::Vec2;

use super::Tab;
use crate::play::Camera;
use crate::ui::{Steering, steering};
use crate::workspace::picking;

/// The wheel stops at these, so that pixel art stays even.
const ZOOM_STEPS: [f32; 22] = [
    0.002, 0.004, 0.008, 0.015, 0.03, 0.0625, 0.125, 0.1875, 0.25, 0.375, 0.5, 0.75, 1.0, 1.5, 2.0,
    3.0, 4.0, 6.0, 8.0, 12.0, 16.0, 32.0,
];
const FIRST_ZOOM: f32 = 2.0;
const CLOSEST_FRAMING: f32 = 4.0;

/// What the camera moves to show.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Framing {
    /// All of the scene.
    Scene,
    /// The whole scene, if nothing is selected.
    Selection,
    /// This point, from close enough to see what is there.
    Place(Vec2),
}

/// A tab's view of its level.
pub struct ViewState {
    /// For editing. A run looks through the game's camera, or through a free one of its own.
    camera: Camera,
    /// What to frame on the next frame, when the viewport's size is known.
    pub framing: Option<Framing>,
    /// As last drawn.
    pub screen: Screen,
}

impl Default for ViewState {
    fn default() -> Self {
        let camera = Camera { center: Vec2::ZERO, zoom: FIRST_ZOOM };
        Self {
            camera,
            framing: Some(Framing::Scene),
            screen: Screen::new(egui::Rect::ZERO, camera.center, camera.zoom),
        }
    }
}

fn current(tab: &Tab) -> Camera {
    Camera { center: tab.view.screen.view.center, zoom: tab.view.screen.view.zoom }
}

fn look(tab: &mut Tab, camera: Camera) {
    if !camera.center.is_finite() {
        return;
    }
    match tab.run_mut() {
        Some(run) => run.free_camera = Some(camera),
        None => tab.view.camera = camera,
    }
    tab.view.screen = Screen::new(tab.view.screen.area(), camera.center, camera.zoom);
}

/// Works out this frame's screen. The bottom dock has taken `covered` points off `area`.
pub fn place(tab: &mut Tab, area: egui::Rect, covered: f32, pixels_per_point: f32) {
    let framing = tab.view.framing.take();
    if let Some(Framing::Place(center)) = framing {
        look(tab, Camera { center, zoom: FIRST_ZOOM });
    } else if let Some(framing) = framing {
        tab.backend();
        let bounds = if framing == Framing::Selection { tab.selection_bounds() } else { None };
        let closest = if bounds.is_some() { CLOSEST_FRAMING } else { FIRST_ZOOM };
        let view = Screen::framing(
            area,
            bounds.or_else(|| picking::scene_bounds(tab)).unwrap_or_default(),
            closest,
        )
        .view;
        // A step that is only just closer takes from the margin, and keeps pixel art even.
        let step = ZOOM_STEPS.into_iter().find(|step| (view.zoom..view.zoom * 1.04).contains(step));
        look(tab, Camera { center: view.center.round(), zoom: step.unwrap_or(view.zoom) });
    }
    // Opening the dock leaves the game's zoom as it is, unless little of the game would show.
    let height = area.height() + covered.min(area.height() / 2.0);
    let free = tab.run().and_then(|run| run.free_camera);
    let followed = tab
        .run()
        .filter(|_| free.is_none())
        .and_then(|_| follow_as_if(tab.world(), area, height, pixels_per_point));
    let Camera { center, zoom } = free.unwrap_or(tab.view.camera);
    tab.view.screen = followed.unwrap_or(Screen::new(area, center, zoom));
}

pub fn zoom_by_steps(tab: &mut Tab, steps: i32) {
    zoom_at(tab, tab.view.screen.area().center(), stepped(current(tab).zoom, steps));
}

fn stepped(zoom: f32, steps: i32) -> f32 {
    (0..steps.abs()).fold(zoom, |zoom, _| {
        let closer = ZOOM_STEPS.into_iter().find(|step| *step > zoom * 1.01);
        let further = ZOOM_STEPS.into_iter().rfind(|step| *step < zoom * 0.99);
        if steps > 0 { closer } else { further }.unwrap_or(zoom)
    })
}

/// Zooms so that the world point at `pos` stays there.
fn zoom_at(tab: &mut Tab, pos: Pos2, zoom: f32) {
    let before = current(tab);
    let fixed = tab.view.screen.world(pos);
    let zoom = zoom.clamp(ZOOM_STEPS[0].min(before.zoom), ZOOM_STEPS[ZOOM_STEPS.len() - 1]);
    look(tab, Camera { center: fixed + (before.center - fixed) * before.zoom / zoom, zoom });
}

/// Pans with the middle button, or with the primary one if `is_panning`, and follows the wheel.
pub fn navigate(response: &Response, tab: &mut Tab, is_panning: bool, scroll_pans: bool) {
    let is_dragged = response.dragged_by(PointerButton::Middle) || is_panning && response.dragged();
    let drag = is_dragged.then(|| Steering::Pan(response.drag_delta()));
    let pos = response.hover_pos().unwrap_or_default();
    for steering in drag.into_iter().chain(steering(response, scroll_pans)) {
        let zoom = current(tab).zoom;
        match steering {
            Steering::Pan(_) => {
                let center = steering.applied_to(tab.view.screen, pos).view.center;
                look(tab, Camera { center, zoom });
            }
            Steering::ZoomSteps(steps) => zoom_at(tab, pos, stepped(zoom, steps)),
            Steering::ZoomBy(factor) => zoom_at(tab, pos, zoom * factor),
        }
    }
}
