//! Places as Levelsmith has them and as Bevy does. Their versions of glam differ.

use bevy_ecs::prelude::*;
use bevy_math::{EulerRot, Quat, Vec2};
use bevy_transform::components::Transform;
use levelsmith_runtime::basics::Transform as Place;

pub(crate) fn to_bevy(vector: levelsmith_runtime::Vec2) -> Vec2 {
    vector.to_array().into()
}

/// Writes what differs between `old` and `new`. Depth belongs to drawing, so z stays.
pub(crate) fn carry_over(transform: &mut Transform, old: Place, new: Place) {
    if old.position != new.position {
        transform.translation = to_bevy(new.position).extend(transform.translation.z);
    }
    if old.rotation != new.rotation {
        transform.rotation = Quat::from_rotation_z(new.rotation);
    }
    if old.scale != new.scale {
        transform.scale = Vec2::splat(new.scale).extend(1.0);
    }
}

pub(crate) fn to_place(transform: &Transform) -> Place {
    Place {
        position: transform.translation.truncate().to_array().into(),
        rotation: transform.rotation.to_euler(EulerRot::ZYX).0,
        scale: transform.scale.y.abs(),
    }
}

/// Where `entity` is right now, as seen from `root`. Bevy's `GlobalTransform` lags by a frame.
pub(crate) fn relative_to(world: &World, entity: Entity, root: Entity) -> Transform {
    let lineage =
        std::iter::successors(Some(entity), |it| world.get::<ChildOf>(*it).map(ChildOf::parent));
    let transforms =
        lineage.take_while(|it| *it != root).filter_map(|it| world.get::<Transform>(it));
    transforms.fold(Transform::IDENTITY, |inner, outer| outer.mul_transform(inner))
}
