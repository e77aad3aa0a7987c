//! A game to test with, and its project.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use bevy_app::{App, TaskPoolPlugin};
#[cfg(feature = "draw")]
use bevy_asset::AssetApp;
use bevy_asset::{AssetEvent, AssetPlugin, AssetServer, Assets, Handle};
use bevy_ecs::prelude::*;
use bevy_levelsmith::{LevelAsset, LevelEntities, LevelRoot, LevelsmithPlugin, Names, Unit};
use bevy_math::{IVec2, Vec2};
use bevy_reflect::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::components::Transform;

/// Walks
/// about.
#[derive(Component, Reflect, Debug, PartialEq)]
#[reflect(Component, Default)]
pub struct Player {
    /// How fast.
    #[reflect(@0.0..=300.0_f32, @Unit("px/s"))]
    pub speed: f32,
    #[reflect(@1..)]
    pub lives: u8,
    pub patience: f32,
    pub portrait: Handle<LevelAsset>,
}

impl Default for Player {
    fn default() -> Self {
        Self { speed: 80.0, lives: 3, patience: f32::INFINITY, portrait: Handle::default() }
    }
}

#[derive(Component, Reflect, Default, Debug, PartialEq)]
#[reflect(Component, Default)]
pub struct Health(pub f32);

/// It has no `Default`.
#[derive(Component, Reflect, Debug, PartialEq)]
#[reflect(Component)]
pub struct Follows(pub Entity);

#[derive(Component, Reflect, Default, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Clone)]
#[reflect(Component, Default)]
#[component(immutable)]
pub enum Team {
    #[default]
    Red,
    Guest {
        rank: i32,
        title: String,
    },
}

#[derive(Reflect, Debug, PartialEq, Clone)]
pub struct Branch {
    pub weight: f64,
    pub twigs: Vec<Branch>,
}

#[derive(Component, Reflect, Default, Debug, PartialEq)]
#[reflect(Component, Default)]
pub struct Bag {
    pub stops: Vec<Vec2>,
    pub prices: BTreeMap<Team, (u8, bool)>,
    pub tags: HashSet<String>,
    pub cell: IVec2,
    pub pair: [i16; 2],
    pub wait: Duration,
    pub color: bevy_color::Color,
    pub owner: Option<Entity>,
    pub tree: Option<Branch>,
    #[reflect(@Names::Scene)]
    pub next: Option<String>,
}

/// Levelsmith has one too.
#[derive(Component, Reflect, Default, Debug, PartialEq)]
#[reflect(Component, Default)]
pub struct Velocity(pub Vec2);

#[derive(Resource, Reflect, Default)]
#[reflect(Resource)]
pub struct Score(pub u32);

pub const SCENE: &str = "scenes/cave.scene.ron";
pub const FRAME: Duration = Duration::from_millis(20);

pub struct Game {
    pub app: App,
    pub root: Entity,
    pub folder: tempfile::TempDir,
}

pub fn scene(entities: &str) -> String {
    format!("Scene(version: 1, entities: {{{entities}}})")
}

impl Game {
    pub fn with(entities: &str) -> Self {
        Self::of(&[(SCENE, &scene(entities))], |_| {})
    }

    pub fn of(files: &[(&str, &str)], set_up: impl FnOnce(&mut App)) -> Self {
        let folder = tempfile::tempdir().expect("a folder");
        let mut game = Self { app: App::new(), root: Entity::PLACEHOLDER, folder };
        game.write(
            bevy_levelsmith::runtime::project::PROJECT_FILE,
            "Project(version: 1, gameplay: [])",
        );
        files.iter().for_each(|(path, text)| game.write(path, text));
        let assets = AssetPlugin {
            file_path: game.path("").display().to_string(),
            watch_for_changes_override: Some(false),
            ..Default::default()
        };
        let plugin = LevelsmithPlugin::default().announced_in(game.announcements());
        let app = &mut game.app;
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, assets, plugin));
        app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME)).insert_resource(Score(7));
        #[cfg(feature = "draw")]
        app.init_asset::<bevy_image::Image>()
            .init_asset::<bevy_mesh::Mesh>()
            .init_asset::<bevy_sprite_render::ColorMaterial>();
        app.register_type::<(Player, Health, Follows, Team, Bag, Velocity, Score)>();
        set_up(app);
        let handle = app.world().resource::<AssetServer>().load(SCENE);
        game.root = app.world_mut().spawn(LevelRoot(handle)).id();
        game.await_load();
        game
    }

    pub fn announcements(&self) -> PathBuf {
        self.folder.path().join("attach")
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join("assets").join(file)
    }

    pub fn write(&self, file: &str, text: &str) {
        let path = self.path(file);
        std::fs::create_dir_all(path.parent().expect("a folder")).expect("a folder");
        std::fs::write(path, text).expect("a file");
    }

    pub fn until(&mut self, mut is_done: impl FnMut(&mut World) -> bool) {
        let start = Instant::now();
        while !is_done(self.app.world_mut()) {
            assert!(start.elapsed() < Duration::from_secs(60), "it never came");
            std::thread::yield_now();
            self.app.update();
        }
    }

    pub fn await_load(&mut self) {
        self.until(|world| {
            let mut events = world.resource_mut::<Messages<AssetEvent<LevelAsset>>>();
            events
                .drain()
                .any(|it| matches!(it, AssetEvent::Added { .. } | AssetEvent::Modified { .. }))
        });
        self.app.update();
    }

    /// Does what Bevy's file watcher does when a file of the level has changed.
    pub fn reload(&mut self) {
        self.app.world().resource::<AssetServer>().reload(SCENE);
        self.await_load();
    }

    pub fn save(&mut self, entities: &str) {
        self.write(SCENE, &scene(entities));
        self.reload();
    }

    pub fn problems(&self) -> Vec<String> {
        let world = self.app.world();
        let LevelRoot(handle) = world.get(self.root).expect("a root");
        let asset = world.resource::<Assets<LevelAsset>>().get(handle).expect("it is loaded");
        asset.problems().iter().map(ToString::to_string).collect()
    }

    pub fn find(&self, id: &str) -> Option<Entity> {
        let entity = self.app.world().get::<LevelEntities>(self.root)?.get(id)?;
        self.app.world().get_entity(entity).ok().map(|_| entity)
    }

    pub fn entity(&self, id: &str) -> Entity {
        self.find(id).unwrap_or_else(|| panic!("there is no `{id}`: {:?}", self.problems()))
    }

    pub fn get<T: Component>(&self, id: &str) -> Option<&T> {
        self.app.world().get(self.entity(id))
    }

    pub fn part<T: Component>(&self, id: &str) -> &T {
        self.get(id).expect("it has that")
    }

    pub fn edit(&mut self, id: &str) -> EntityWorldMut<'_> {
        let entity = self.entity(id);
        self.app.world_mut().entity_mut(entity)
    }

    pub fn position(&self, id: &str) -> [f32; 2] {
        self.part::<Transform>(id).translation.truncate().to_array()
    }

    pub fn walk(&mut self, id: &str, [x, y]: [f32; 2]) {
        let mut entity = self.edit(id);
        let mut transform = entity.get_mut::<Transform>().expect("a place");
        transform.translation = transform.translation.with_x(x).with_y(y);
    }
}
