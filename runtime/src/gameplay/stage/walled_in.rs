//! Players and enemies that start inside a wall.

use glam::{IVec2, Vec2};

use super::checks::warning;
use crate::Fix;
use crate::basics::collision::{Convex, Obstacles, Solid, area_of, mounts};
use crate::gameplay::{Enemy, Input, Parent, Player, Transform};
use crate::problem::Finding;
use crate::scene::{Edit, FieldPath};
use crate::schema::Value;
use crate::sim::{Entity, World};

const PLACE: [&str; 2] = ["Transform", "position"];

pub(super) fn check(world: &World) -> Vec<Finding> {
    let players = world.in_order::<&Player>();
    let enemies = world.in_order::<hecs::Without<(&Enemy, &Input), &Player>>();
    if players.is_empty() && enemies.is_empty() {
        return Vec::new();
    }
    let walls = Obstacles::walls(world);
    let players = players.into_iter().filter_map(|it| stuck_player(world, &walls, it));
    let enemies = enemies.into_iter().filter_map(|it| blind_enemy(world, &walls, it));
    players.chain(enemies).collect()
}

fn stuck_player(world: &World, walls: &Obstacles, player: Entity) -> Option<Finding> {
    let is_other = |wall: &Solid| wall.root != Some(player);
    let is_stuck = |body: &Convex| walls.overlap(body, is_other).is_some();
    let body = area_of(world, player).filter(is_stuck)?;
    let fix = way_out(&body, is_stuck).and_then(|offset| move_by(world, player, offset));
    Some(warning(world, player, &PLACE, "the player {} starts inside a wall").mended_by(fix))
}

/// It looks out from its middle, so one that only leans on a wall is fine.
fn blind_enemy(world: &World, walls: &Obstacles, enemy: Entity) -> Option<Finding> {
    let blinds = |wall: &Solid| !mounts(world, enemy).any(|mount| wall.entity == Some(mount));
    let is_stuck = |body: &Convex| walls.overlap(body, blinds).is_some();
    let body = area_of(world, enemy)?;
    let wall = walls.overlap(&Convex::point(body.bounds().center()), blinds)?;
    let text = "the enemy {} starts inside a wall, where it sees nothing";
    let fix = way_out(&body, is_stuck).and_then(|offset| move_by(world, enemy, offset));
    let mounting = wall.entity.and_then(|wall| mount_on(world, enemy, wall));
    Some(warning(world, enemy, &PLACE, text).mended_by(fix.into_iter().chain(mounting)))
}

/// `None` if hanging from `wall` would part `enemy` from a parent, or turn or scale it.
fn mount_on(world: &World, enemy: Entity, wall: Entity) -> Option<Fix> {
    let is_plain = |at: &Transform| at.rotation == 0.0 && at.scale == 1.0;
    let base = world.placement(wall).filter(|at| is_plain(at) && !world.has::<Parent>(enemy))?;
    let position = base.localize(world.placement(enemy)?.position);
    let path = |component, field| FieldPath::new(&world.id(enemy), component).join(field);
    let edits = vec![
        Edit::set(path("Parent", "parent"), &Value::Entity(world.id(wall))),
        Edit::set(path("Transform", "position"), &Value::Vec2(position)),
    ];
    Some(Fix::Edit { label: "Mount it on the wall".into(), edits })
}

/// The shortest of a few straight moves that frees `body`.
fn way_out(body: &Convex, is_stuck: impl Fn(&Convex) -> bool) -> Option<Vec2> {
    const STEP: f32 = 4.0;
    const MOST_STEPS: u8 = 64;
    let ways = [(0, -1), (1, 0), (-1, 0), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1)];
    let offsets = |steps: u8| ways.map(|way| IVec2::from(way).as_vec2() * STEP * f32::from(steps));
    (1..=MOST_STEPS).flat_map(offsets).find(|offset| {
        let mut moved = body.clone();
        moved.shift(*offset);
        !is_stuck(&moved)
    })
}

fn move_by(world: &World, entity: Entity, offset: Vec2) -> Option<Fix> {
    let target = world.placement(entity)?.position + offset;
    let position = world.parent_placement(entity).map_or(target, |parent| parent.localize(target));
    let path = FieldPath::new(&world.id(entity), "Transform").join("position");
    Some(Fix::edit("Move it out", Edit::set(path, &Value::Vec2(position))))
}
