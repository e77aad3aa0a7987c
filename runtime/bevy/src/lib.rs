//! Loads Levelsmith scenes into a Bevy game, reloads them in place, and lets the editor attach.
//!
//! ```no_run
//! # use {bevy_app::prelude::*, bevy_asset::prelude::*, bevy_ecs::prelude::*, bevy_reflect::prelude::*};
//! use bevy_levelsmith::{LevelRoot, LevelsmithPlugin};
//!
//! /// Scenes can have it, and the editor shows this line as its help.
//! #[derive(Component, Reflect, Default)]
//! #[reflect(Component, Default)]
//! struct Health(#[reflect(@0.0..=100.0_f32)] f32);
//!
//! fn start(mut commands: Commands, assets: Res<AssetServer>) {
//!     commands.spawn(LevelRoot(assets.load("scenes/cave.scene.ron")));
//! }
//!
//! # let mut app = App::new();
//! app.add_plugins(LevelsmithPlugin::default()).add_systems(Startup, start);
//! ```
//!
//! The manual's page "Bevy" is the guide.

#![warn(missing_docs)]

mod asset;
#[cfg(feature = "avian")]
mod avian;
#[cfg(all(feature = "develop", not(target_arch = "wasm32")))]
mod develop;
#[cfg(feature = "draw")]
mod draw;
mod level;
mod place;
mod reflect;
mod solid;
mod spawning;

use std::any::TypeId;
use std::path::PathBuf;

use bevy_app::{App, Plugin, SpawnScene};
use bevy_asset::{AssetApp, AssetPlugin};
use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;

pub use asset::LevelAsset;
pub use level::{LevelEntities, LevelId, LevelReady, LevelRoot};
pub use levelsmith_runtime as runtime;
pub use reflect::{Names, Unit};
pub use solid::{Solid, SolidShape};

/// Add it after Bevy's `DefaultPlugins`.
///
/// Scenes can have each component that derives `Reflect` with `#[reflect(Component)]`, but for
/// those of Bevy and Avian.
#[derive(Clone, Debug, Default)]
pub struct LevelsmithPlugin {
    choices: reflect::Choices,
    attach_folder: Option<PathBuf>,
}

impl LevelsmithPlugin {
    /// Lets scenes have `T`, a component of Bevy or Avian, such as `RigidBody`.
    #[must_use]
    pub fn with<T: Component + Reflect>(mut self) -> Self {
        self.choices.types.push((TypeId::of::<T>(), true));
        self
    }

    /// Keeps `T` out of scenes and out of the editor.
    #[must_use]
    pub fn without<T: Component + Reflect>(mut self) -> Self {
        self.choices.types.push((TypeId::of::<T>(), false));
        self
    }

    /// Keeps out all components and resources of a library, such as `bevy_rapier2d`.
    #[must_use]
    pub fn without_crate(mut self, name: &'static str) -> Self {
        self.choices.libraries.push(name);
        self
    }

    /// Announces the game to tools in `folder`, and not where the editor looks for it.
    #[must_use]
    pub fn announced_in(mut self, folder: impl Into<PathBuf>) -> Self {
        self.attach_folder = Some(folder.into());
        self
    }
}

impl Plugin for LevelsmithPlugin {
    fn build(&self, app: &mut App) {
        let registry = app.world().resource::<AppTypeRegistry>().clone();
        let types = reflect::Types::new(registry, self.choices.clone());
        let folder = asset_folder(app);
        app.init_asset::<LevelAsset>();
        app.register_asset_loader(asset::Loader { types: types.clone(), folder: folder.clone() });
        app.insert_resource(types);
        app.add_systems(SpawnScene, level::follow_assets);
        #[cfg(feature = "draw")]
        app.add_systems(
            bevy_app::PostUpdate,
            draw::update.before(bevy_transform::TransformSystems::Propagate),
        );
        #[cfg(all(feature = "develop", not(target_arch = "wasm32")))]
        if cfg!(debug_assertions) {
            develop::add(app, folder, self.attach_folder.clone());
        }
    }
}

/// Where the default asset source has its files, for messages and for tools.
fn asset_folder(app: &App) -> PathBuf {
    let plugins = app.get_added_plugins::<AssetPlugin>();
    let folder = PathBuf::from(plugins.first().map_or("assets", |plugin| &plugin.file_path));
    #[cfg(not(any(target_arch = "wasm32", target_os = "android")))]
    let folder = bevy_asset::io::file::FileAssetReader::get_base_path().join(folder);
    folder
}
