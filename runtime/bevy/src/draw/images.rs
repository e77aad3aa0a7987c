//! Levelsmith's textures as Bevy's images and materials.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use bevy_asset::{AssetId, Assets, Handle, RenderAssetUsages};
use bevy_ecs::prelude::*;
use bevy_image::{Image, ImageSampler};
use bevy_sprite_render::{AlphaMode2d, ColorMaterial};
use levelsmith_runtime::render::Texture;
use wgpu_types::{Extent3d, TextureDimension, TextureFormat};

#[derive(Default)]
pub(super) struct Images {
    by_texture: HashMap<u64, Handle<Image>>,
    materials: HashMap<Option<u64>, Handle<ColorMaterial>>,
}

/// Each load decodes its textures anew. Those with the same pixels are one image, in all levels.
#[derive(Resource, Default)]
struct ByPixels(HashMap<u64, AssetId<Image>>);

impl Images {
    /// Forgets all. They stay loaded for as long as the result lives.
    pub fn retire(&mut self) -> Self {
        std::mem::take(self)
    }

    pub fn image(&mut self, world: &mut World, texture: &Texture) -> Handle<Image> {
        self.by_texture.entry(texture.id()).or_insert_with(|| upload(world, texture)).clone()
    }

    pub fn material(
        &mut self,
        world: &mut World,
        texture: Option<&Texture>,
    ) -> Option<Handle<ColorMaterial>> {
        let image = texture.map(|texture| self.image(world, texture));
        let mut materials = world.get_resource_mut::<Assets<ColorMaterial>>()?;
        let add = || {
            materials.add(ColorMaterial {
                texture: image,
                alpha_mode: AlphaMode2d::Blend,
                ..Default::default()
            })
        };
        Some(self.materials.entry(texture.map(Texture::id)).or_insert_with(add).clone())
    }
}

fn upload(world: &mut World, texture: &Texture) -> Handle<Image> {
    let [width, height] = texture.dimensions();
    let key = BuildHasherDefault::<DefaultHasher>::default().hash_one((width, texture.rgba()));
    let known = world.get_resource_or_init::<ByPixels>().0.get(&key).copied();
    let mut images = world.resource_mut::<Assets<Image>>();
    if let Some(handle) = known.and_then(|id| images.get_strong_handle(id)) {
        return handle;
    }
    let size = Extent3d { width, height, depth_or_array_layers: 1 };
    let mut image = Image::new(
        size,
        TextureDimension::D2,
        texture.rgba().to_vec(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    );
    image.sampler = ImageSampler::nearest();
    let handle = images.add(image);
    world.resource_mut::<ByPixels>().0.insert(key, handle.id());
    handle
}
