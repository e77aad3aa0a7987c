//! What a body in a side view can stand on, run into and climb.

use std::sync::Arc;

use foldhash::HashSet;
use glam::Vec2;
use hecs::{EntityRef, Or, Without};

use super::{Climbable, Ledge};
use crate::Rect;
use crate::basics::collision::{Contact, Convex, Obstacles, Solid, area_of, is_mobile, zone};
use crate::gameplay::area_list::AreaList;
use crate::gameplay::{Collider, Door, Input, Owner, Surface, Velocity};
use crate::schema::Registry;
use crate::sim::{Derived, Entity, TICK_SECONDS, World};
use crate::tiles::{TileAreas, TileLayer};

/// How far a body may sink into something before that counts, which covers rounding errors.
pub(super) const SLACK: f32 = 1.0 / 32.0;

/// A collider that moves, on one tick.
#[derive(Clone, Copy)]
pub(in crate::gameplay) struct Platform {
    pub entity: Entity,
    pub area: Rect,
    /// How far it has moved on this tick.
    pub shift: Vec2,
    pub is_ledge: bool,
}

/// The ledges and ladders that stay where they are.
struct Fixtures {
    /// Each with whether it is a ladder.
    all: AreaList<bool>,
    extent: Option<Rect>,
}

impl Derived for Fixtures {
    fn build(world: &World) -> Self {
        let mut all = Vec::new();
        for entity in world.in_order::<Or<&Ledge, &Climbable>>() {
            let ladder = world.get::<Climbable>(entity).and_then(|it| zone(world, entity, it.size));
            let is_fixed_ledge = world.has::<Ledge>(entity) && !is_mobile(world, entity);
            let ledge = is_fixed_ledge.then(|| area_of(world, entity)).flatten();
            all.extend(ladder.map(|area| (area.bounds(), true)));
            all.extend(ledge.map(|area| (area.bounds(), false)));
        }
        all.extend(world.tile_areas::<Climbable>().all().iter().map(|it| (it.bounds, true)));
        // Each cell of a column is a ledge, and only the top one of a block would carry.
        for ledge in world.tile_areas::<Ledge>().all() {
            let height = world.get::<TileLayer>(ledge.layer).map_or(f32::MAX, |it| it.cell_size.y);
            let Rect { min, max } = ledge.bounds;
            let tops = (0..((max.y - min.y) / height).round().max(1.0) as u32)
                .map(|it| max.y - it as f32 * height);
            all.extend(tops.map(|top| (Rect { min, max: max.with_y(top) }, false)));
        }
        let extent = all.iter().map(|(area, _)| *area).reduce(Rect::union);
        Self { all: all.into_iter().collect(), extent }
    }

    fn depends_on(entity: EntityRef<'_>, _: &Registry) -> bool {
        entity.has::<Ledge>() || entity.has::<Climbable>() || entity.has::<TileLayer>()
    }
}

pub(in crate::gameplay) struct Course {
    walls: Obstacles,
    fixtures: Arc<Fixtures>,
    surfaces: Arc<TileAreas<Surface>>,
    pub platforms: Vec<Platform>,
    /// Walls that count for nothing.
    pub passed: HashSet<Entity>,
    /// What is below this has fallen out of the level.
    pub abyss: f32,
}

impl Course {
    pub fn of(world: &World) -> Self {
        const DEPTH: f32 = 160.0;
        let platform = |entity: Entity| {
            let velocity = world.get::<Velocity>(entity)?.linear;
            let area = area_of(world, entity)?.bounds();
            let is_ledge = world.has::<Ledge>(entity);
            let is_open = world.get::<Door>(entity).is_some_and(|door| door.open);
            (!is_open).then_some(Platform {
                entity,
                area,
                shift: velocity * TICK_SECONDS,
                is_ledge,
            })
        };
        let movers = world.in_order::<Without<(&Collider, &Velocity), Or<&Input, &Owner>>>();
        let platforms: Vec<_> = movers.into_iter().filter_map(platform).collect();
        let walls = Obstacles::walls(world);
        let fixtures = world.derived::<Fixtures>();
        let areas = walls.extent().into_iter().chain(fixtures.extent);
        let lowest =
            areas.chain(platforms.iter().map(|it| it.area)).map(|it| it.min.y).reduce(f32::min);
        let abyss = lowest.map_or(f32::MIN, |lowest| lowest - DEPTH);
        let surfaces = world.tile_areas();
        Self { walls, fixtures, surfaces, platforms, passed: HashSet::default(), abyss }
    }

    /// That of the tile that `body` stands on.
    pub(super) fn surface(&self, body: Rect) -> Surface {
        let feet = Vec2::new(body.center().x, body.min.y);
        let under = self.surfaces.near(Rect::between(feet + Vec2::Y, feet - Vec2::Y)).last();
        under.map_or(Surface::default(), |area| area.component)
    }

    fn counts(&self, wall: &Solid) -> bool {
        self.passed.is_empty() || wall.entity.is_none_or(|it| !self.passed.contains(&it))
    }

    fn each_solid(&self, area: Rect, mut visit: impl FnMut(&Convex)) {
        self.walls.near(area, |wall| {
            if self.counts(wall) {
                visit(&wall.shape);
            }
        });
        let solid = self.platforms.iter().filter(|it| !it.is_ledge && it.area.intersects(area));
        solid.for_each(|platform| visit(&Convex::Box(platform.area)));
    }

    /// What `body` first runs into on its way. Ledges are none of that.
    pub(super) fn bump(&self, body: Rect, motion: Vec2) -> Option<Contact> {
        let mut first: Option<Contact> = None;
        // Rounding leaves a run along a slope heading very slightly into it.
        let inward = -1e-4 * motion.length();
        self.each_solid(body.union(shifted(body, motion)), |shape| {
            if let Some(contact) = Convex::Box(body).sweep(motion, shape, SLACK)
                && contact.normal.dot(motion) < inward
                && first.is_none_or(|first| contact.fraction < first.fraction)
            {
                first = Some(contact);
            }
        });
        first
    }

    /// The step that takes `body` out of what it is deepest in, if it is in anything.
    pub(super) fn way_out(&self, body: Rect) -> Option<Vec2> {
        let mut deepest = None;
        let mut depth = 2.0 * SLACK;
        self.each_solid(body.expanded(Vec2::splat(-depth)), |shape| {
            let gap = Convex::Box(body).gap(shape);
            if -gap.distance > depth {
                depth = -gap.distance;
                deepest = Some(gap.normal * depth);
            }
        });
        deepest
    }

    /// The height of the highest ledge that `body` meets when it falls by `drop`.
    pub(super) fn ledge_below(&self, body: Rect, drop: f32, with_ladders: bool) -> Option<f32> {
        let feet = body.min.y;
        let carries = |area: Rect, rise: f32| {
            let is_under = area.min.x < body.max.x - SLACK && body.min.x + SLACK < area.max.x;
            let top = area.max.y;
            (is_under && top - rise <= feet + 4.0 * SLACK && top >= feet - drop).then_some(top)
        };
        let below = Rect {
            min: Vec2::new(body.min.x, feet - drop),
            max: Vec2::new(body.max.x, feet + 1.0),
        };
        let fixed = self.fixtures.all.near(below);
        let fixed =
            fixed.filter(|(_, is_ladder)| with_ladders || !is_ladder).map(|(area, _)| (area, 0.0));
        let moving =
            self.platforms.iter().filter(|it| it.is_ledge).map(|it| (it.area, it.shift.y.max(0.0)));
        fixed.chain(moving).filter_map(|(area, rise)| carries(area, rise)).reduce(f32::max)
    }

    /// The ladder that the middle of `body` is over or on top of.
    pub(super) fn ladder(&self, body: Rect) -> Option<Rect> {
        let middle = body.center().x;
        let spine = Rect {
            min: Vec2::new(middle, body.min.y - 1.0),
            max: Vec2::new(middle, body.center().y),
        };
        let ladders = self.fixtures.all.near(spine).filter(|(_, is_ladder)| *is_ladder);
        ladders.map(|(area, _)| area).reduce(Rect::union)
    }

    pub(super) fn has_ladder_in(&self, area: Rect) -> bool {
        self.fixtures.all.near(area).any(|(_, is_ladder)| is_ladder)
    }

    /// How far the platform that `body` stood on has moved on this tick.
    pub(super) fn ride(&self, body: Rect) -> Option<Vec2> {
        let stood_on = |platform: &&Platform| {
            let before = shifted(platform.area, -platform.shift);
            (before.max.y - body.min.y).abs() < 0.25
                && before.min.x < body.max.x
                && body.min.x < before.max.x
        };
        self.platforms.iter().find(stood_on).map(|platform| platform.shift)
    }
}

pub(super) fn shifted(area: Rect, by: Vec2) -> Rect {
    Rect { min: area.min + by, max: area.max + by }
}
