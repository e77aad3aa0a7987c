//! What the player sees.

use glam::Vec2;
use hecs::EntityRef;

use super::collision::{Obstacles, zone};
use super::{Fill, Sprite, noise, priority};
use crate::Rect;
use crate::schema::{Component, Field, Registry};
use crate::tiles::{self, TileLayer};
use crate::world::{Among, Derived, Entity, System, TICK_SECONDS, World};

pub(super) fn register(registry: &mut Registry) {
    registry.component::<Camera>();
    registry.system(System::new("camera", priority::CAMERA, follow).posing_locally(pose));
}

/// The camera follows this entity. Without one, it follows the player with these defaults, and
/// stays over the level's tiles and floors.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// How much of the world fits from the top of the window to its bottom, about.
    #[schema(unit = "px", min = 16, slider = 120..=720)]
    pub height: f32,
    /// How long it takes to catch up, about. At 0 it is fixed to the entity.
    #[schema(unit = "s", min = 0, slider = 0..=1)]
    pub lag: f32,
    /// Multiplies screen shake: 0 turns it off.
    #[schema(unit = "×", min = 0, slider = 0..=2)]
    pub shake: f32,
    /// Whether it stops at the level's outermost walls, so that less of the void shows.
    pub stays_inside: bool,
}

impl Default for Camera {
    fn default() -> Self {
        Self { height: 330.0, lag: 0.08, shake: 1.0, stays_inside: false }
    }
}

/// Where the game's camera looks: a resource.
#[derive(Field, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CameraView {
    /// The middle of the picture. With none there is nothing to follow, and the window frames the
    /// scene.
    pub center: Option<Vec2>,
    /// How much of the world fits from the top of the window to its bottom, about.
    pub height: f32,
    /// How far screen shake moves the picture on this tick.
    pub shake: Vec2,
    /// How far it may move it. This dies down.
    tremor: f32,
    /// The lower left and the upper right corner of what it may show; none for no limit.
    limits: Vec<Vec2>,
}

impl Default for CameraView {
    fn default() -> Self {
        Self {
            center: None,
            height: Camera::default().height,
            shake: Vec2::ZERO,
            tremor: 0.0,
            limits: Vec::new(),
        }
    }
}

impl CameraView {
    /// The width and height of what it may show, unless there is no limit.
    pub fn range(&self) -> Option<Vec2> {
        Some(self.limits.get(1)? - self.limits[0])
    }

    /// The middle of a picture that shows `size` of the world, with its limits and its shake.
    pub fn center_for(&self, size: Vec2) -> Option<Vec2> {
        let center = self.center?;
        let [min, max] = self.limits[..] else { return Some(center + self.shake) };
        let middle = (min + max) / 2.0;
        let play = ((max - min - size) / 2.0).max(Vec2::ZERO);
        Some(center.max(middle - play).min(middle + play) + self.shake)
    }
}

impl World {
    /// Shakes the screen by up to `distance`, which dies down over a few ticks.
    pub fn shake_camera(&mut self, distance: f32) {
        self.change_resource(|view: &mut CameraView| view.tremor = view.tremor.max(distance));
    }
}

fn target(world: &World) -> Option<(Vec2, Camera)> {
    let entity = world.in_order::<&Camera>().first().copied().or_else(|| world.controlled())?;
    let camera = world.get::<Camera>(entity).map(|camera| Camera::clone(&camera));
    Some((world.placement(entity)?.position, camera.unwrap_or_default()))
}

/// What the level's tiles, floors and walls cover.
struct Scenery(Option<Rect>);

impl Derived for Scenery {
    fn build(world: &World) -> Self {
        let mut corners = Vec::from_iter(tiles::extent(world).into_iter().flat_map(Rect::corners));
        for (entity, sprite) in &mut world.query::<(Entity, &Sprite)>() {
            let size = sprite.render_size.filter(|_| sprite.fill == Fill::Repeat);
            let area = size.and_then(|size| zone(world, entity, size));
            corners.extend(area.into_iter().flat_map(|area| area.bounds().corners()));
        }
        Self(Rect::around(corners))
    }

    fn depends_on(entity: EntityRef<'_>, _: &Registry) -> bool {
        entity.has::<TileLayer>()
            || entity.get::<&Sprite>().is_some_and(|it| it.fill == Fill::Repeat)
    }
}

fn limits(world: &World, target: Option<&(Vec2, Camera)>) -> Option<Vec<Vec2>> {
    /// What shows round a player who has walked off the level.
    const ROOM: Vec2 = Vec2::splat(32.0);
    let (position, camera) = target?;
    let limits = if world.query::<&Camera>().iter().len() == 0 {
        let round_target = Rect::centered(*position, ROOM);
        world.derived::<Scenery>().0.map(|scenery| scenery.union(round_target))
    } else {
        let walls = camera.stays_inside.then(|| Obstacles::walls(world).extent()).flatten();
        // A target that has left the walls must not leave the picture.
        walls.filter(|walls| walls.contains(*position))
    };
    Some(limits.map_or(Vec::new(), |limits| vec![limits.min, limits.max]))
}

fn pose(world: &mut World, _: Among<'_>) {
    let target = target(world);
    let is_running = world.tick() > 0;
    world.change_resource(|view: &mut CameraView| {
        view.center = view.center.filter(|_| is_running).or(target.as_ref().map(|(at, _)| *at));
        view.height = target.map_or(view.height, |(_, camera)| camera.height);
    });
}

fn follow(world: &mut World) {
    const FADE: f32 = 0.82;
    let target = target(world);
    let tick = world.tick();
    let limits = limits(world, target.as_ref());
    world.change_resource(|view: &mut CameraView| {
        limits.into_iter().for_each(|limits| view.limits = limits);
        let mut reach = view.tremor;
        if let Some((position, camera)) = target {
            let share = TICK_SECONDS / (camera.lag + TICK_SECONDS);
            view.center = Some(view.center.map_or(position, |center| center.lerp(position, share)));
            view.height = camera.height;
            reach *= camera.shake;
        }
        view.shake = Vec2::from_angle(noise(tick) * std::f32::consts::TAU) * reach;
        view.tremor = if view.tremor > 0.3 { view.tremor * FADE } else { 0.0 };
    });
}

impl World {
    /// The game's [`CameraView`], with its limits also before the first tick has worked them out.
    pub fn camera_view(&self) -> CameraView {
        let view = self.resource::<CameraView>();
        let known = view.limits.is_empty().then(|| limits(self, target(self).as_ref())).flatten();
        CameraView { limits: known.unwrap_or(view.limits), ..view }
    }
}
