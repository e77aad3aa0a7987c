//! How entities look.

use glam::Vec2;

use super::{Facing, Side, Velocity, priority};
use crate::schema::{Color, Component, Field, Registry, TextureName};
pub use crate::tiles::Region;
use crate::world::{Among, System, World};

pub(super) fn register(registry: &mut Registry) {
    registry.component::<Sprite>();
    let system = System::new("mirror sprites", priority::RENDER, |world| mirror(world, None));
    registry.system(system.posing_locally(mirror));
}

/// Draws a texture, or a rectangle of one colour, centred on the entity.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sprite {
    /// The image. With none, a rectangle in the tint is drawn.
    pub texture_name: TextureName,
    /// Its width and height. With none, the texture gives the size.
    #[schema(unit = "px", min = 0, handle = Size)]
    pub render_size: Option<Vec2>,
    /// Multiplies the texture's colours.
    pub tint: Color,
    /// From invisible at 0 to solid at 1.
    #[schema(min = 0, max = 1, slider = 0..=1)]
    pub opacity: f32,
    /// Higher is drawn on top: floor 0, walls 1, characters 2, weapons 4, projectiles 5.
    #[schema(slider = 0..=10)]
    pub z_position: f32,
    /// How the texture fills a render_size.
    #[schema(group = "Layout")]
    pub fill: Fill,
    /// The part of the texture to draw. With none, all of it, or an Aseprite file's first frame.
    #[schema(group = "Layout")]
    pub region: Option<Region>,
    /// Its centre, relative to the entity. Flipping does not move it.
    #[schema(unit = "px", handle = Offset, group = "Layout")]
    pub offset: Vec2,
    /// Mirrors it from left to right, on top of any mirroring by Facing.
    #[schema(group = "Layout")]
    pub flip_x: bool,
    /// Mirrors it from top to bottom.
    #[schema(group = "Layout")]
    pub flip_y: bool,
    /// Whether Facing or movement has it mirrored now.
    #[schema(runtime, group = "Layout")]
    pub mirrored: bool,
    /// Whether the game has put it away, as it does a secondary weapon.
    #[schema(runtime, group = "Layout")]
    pub hidden: bool,
}

/// How a texture fills a size that is not its own.
#[derive(Field, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fill {
    /// Scaled to fit.
    #[default]
    Stretch,
    /// Repeated at its own size, from the top left.
    Repeat,
}

impl Default for Sprite {
    fn default() -> Self {
        Self {
            texture_name: TextureName::default(),
            render_size: None,
            tint: Color::WHITE,
            opacity: 1.0,
            z_position: 1.0,
            fill: Fill::Stretch,
            region: None,
            offset: Vec2::ZERO,
            flip_x: false,
            flip_y: false,
            mirrored: false,
            hidden: false,
        }
    }
}

impl Sprite {
    /// The texture called `name`, at its own size.
    pub fn texture(name: &str) -> Self {
        Self { texture_name: name.into(), ..Self::default() }
    }

    /// A brick wall of `size`, at the height of walls.
    pub fn wall(size: Vec2) -> Self {
        Self { render_size: Some(size), fill: Fill::Repeat, ..Self::texture("wall") }
    }

    /// A stone floor of `size`, below everything else.
    pub fn floor(size: Vec2) -> Self {
        Self { texture_name: "floor".into(), z_position: 0.0, ..Self::wall(size) }
    }
}

fn mirror(world: &mut World, among: Among<'_>) {
    type Turning<'a> = (&'a mut Sprite, hecs::Or<&'a Facing, &'a Velocity>);
    let is_self_propelled = world.registry().self_propelled_test();
    let turns =
        |it: hecs::EntityRef<'_>| (!is_self_propelled(it) || it.has::<Facing>()).then_some(());
    world.each_by_plan::<Turning, _>(among, turns, |(), _, (sprite, heading)| {
        let (facing, velocity) = heading.split();
        let by_facing = facing.map(|facing| facing.facing == Side::Left);
        let by_motion =
            velocity.map(|velocity| velocity.linear.x).filter(|x| *x != 0.0).map(|x| x < 0.0);
        sprite.mirrored = by_facing.or(by_motion).unwrap_or(sprite.mirrored);
    });
}
