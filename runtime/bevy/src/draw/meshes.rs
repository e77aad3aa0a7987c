//! A node of many quads, such as a chunk of tiles, as a mesh for each texture.

use bevy_asset::{Assets, RenderAssetUsages};
use bevy_color::{ColorToComponents, LinearRgba, Srgba};
use bevy_ecs::prelude::*;
use bevy_mesh::{Indices, Mesh, Mesh2d, PrimitiveTopology};
use bevy_sprite_render::MeshMaterial2d;
use levelsmith_runtime::basics::Transform as Place;
use levelsmith_runtime::render::{Node, Quad};
use levelsmith_runtime::{Rect, Vec2};

use super::images::Images;

/// Children of `owner`, which is at `place`, from back to front.
pub(super) fn spawn(
    world: &mut World,
    owner: Entity,
    node: &Node,
    place: Place,
    images: &mut Images,
) -> Vec<Entity> {
    let spawn = |quads: Vec<&Quad>| {
        let material = images.material(world, quads[0].texture.as_ref())?;
        let mesh = world.get_resource_mut::<Assets<Mesh>>()?.add(mesh(&quads, place));
        Some(world.spawn((Mesh2d(mesh), MeshMaterial2d(material), ChildOf(owner))).id())
    };
    batches(&node.quads).into_iter().filter_map(spawn).collect()
}

/// A quad joins an earlier batch of its texture, unless that would put it under one that it covers.
fn batches(quads: &[Quad]) -> Vec<Vec<&Quad>> {
    let mut batches: Vec<Vec<&Quad>> = Vec::new();
    // Bevy's 2D materials cannot add light.
    for quad in quads.iter().filter(|quad| !quad.is_additive) {
        let bounds = quad.bounds();
        let inner = Rect { min: bounds.min + 0.01, max: bounds.max - 0.01 };
        let is_same = |batch: &[&Quad]| batch[0].texture == quad.texture;
        let is_covered =
            |batch: &[&Quad]| batch.iter().rev().any(|it| it.bounds().intersects(inner));
        match batches.iter_mut().rfind(|batch| is_same(batch) || is_covered(batch)) {
            Some(batch) if is_same(batch) => batch.push(quad),
            _ => batches.push(vec![quad]),
        }
    }
    batches
}

fn mesh(quads: &[&Quad], place: Place) -> Mesh {
    /// Keeps a neighbour on the sheet from showing at a tile's edge.
    const INSET: f32 = 0.01;
    let mut positions = Vec::new();
    let mut uvs = Vec::new();
    let mut colors = Vec::new();
    for quad in quads {
        let size = quad.texture.as_ref().map_or(Vec2::ONE, |it| it.size());
        let color = LinearRgba::from(Srgba::from_f32_array(quad.color.0)).to_f32_array();
        quad.pieces(quad.bounds(), |corners, source| {
            let [min, max] = [source.min + INSET, source.max - INSET].map(|it| it / size);
            positions.extend(corners.map(|it| place.localize(it).extend(0.0).to_array()));
            uvs.extend([[min.x, min.y], [max.x, min.y], [max.x, max.y], [min.x, max.y]]);
            colors.extend([color; 4]);
        });
    }
    let indices = (0..positions.len() as u32)
        .step_by(4)
        .flat_map(|first| [0, 2, 1, 0, 3, 2].map(|it| first + it));
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_indices(Indices::U32(indices.collect()))
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, uvs)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors)
}
