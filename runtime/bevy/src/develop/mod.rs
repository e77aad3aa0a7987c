//! What a development build does for the editor: it writes its schema, and lets tools attach.

mod live;
mod pause;

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use bevy_app::{App, Last, Startup};
use bevy_ecs::prelude::*;
use levelsmith_attach::{Attachable, Server, default_folder};
use levelsmith_runtime::project::PROJECT_FILE;
use levelsmith_runtime::scene::FieldPath;
use levelsmith_runtime::schema::Value;

use crate::LevelReady;
use crate::level::Taken;
use crate::reflect::Types;
use crate::spawning::Spawned;
use live::Live;
use pause::Pause;

pub(crate) fn add(app: &mut App, assets: PathBuf, announcements: Option<PathBuf>) {
    app.init_resource::<Written>();
    app.add_systems(Startup, move |types: Res<Types>, mut written: ResMut<Written>| {
        if assets.join(PROJECT_FILE).is_file() {
            written.write(&types, &assets);
        }
    });
    app.add_observer(note_level);
    let mut link = Link::default();
    app.add_systems(Last, move |world: &mut World| link.serve(world, announcements.as_ref()));
}

/// The projects that have the game's schema.
#[derive(Resource, Default)]
struct Written(HashSet<PathBuf>);

impl Written {
    fn write(&mut self, types: &Types, root: &std::path::Path) {
        if root.is_dir()
            && self.0.insert(root.to_owned())
            && let Err(error) = types.schema().write_to(root)
        {
            log::error!("cannot tell the editor of the game's components: {error}");
        }
    }
}

/// The root of the scene that has spawned last, which is the one that tools see.
#[derive(Resource)]
struct Playing(Entity);

/// That scene has spawned since tools were last served.
#[derive(Resource)]
struct Fresh;

fn note_level(
    ready: On<LevelReady>,
    roots: Query<&Taken>,
    types: Res<Types>,
    mut written: ResMut<Written>,
    mut commands: Commands,
) {
    let Some(level) =
        roots.get(ready.entity).ok().filter(|_| !ready.is_reload).map(|it| it.posed.level())
    else {
        return;
    };
    level.project.root().into_iter().for_each(|root| written.write(&types, root));
    if !level.is_prefab() {
        commands.insert_resource(Playing(ready.entity));
        commands.insert_resource(Fresh);
    }
}

#[derive(Default)]
struct Link {
    server: Option<Server>,
    pause: Option<Pause>,
    /// How many frames have run while there was a level.
    frames: u64,
    /// By scene and field, what tools have set and what the scene had there.
    tweaks: BTreeMap<(PathBuf, FieldPath), (Value, Option<Value>)>,
}

impl Link {
    /// Ends this frame, and decides whether the next one runs.
    fn serve(&mut self, world: &mut World, folder: Option<&PathBuf>) {
        let root = world.get_resource::<Playing>().map(|playing| playing.0);
        let posed = root.and_then(|root| Some(world.get::<Taken>(root)?.posed.clone()));
        let has_run = self.pause.is_none();
        self.frames += u64::from(has_run);
        let runs = root.zip(posed).and_then(|(root, posed)| {
            Spawned::scope(world, root, |world, level| {
                let server =
                    self.server.get_or_insert_with(|| listen(&posed.level().data(), folder));
                let types = world.resource::<Types>().clone();
                let mut game = Live {
                    world,
                    level,
                    posed: &posed,
                    types: &types,
                    frame: self.frames,
                    assigned: Vec::new(),
                };
                let scene = posed.level();
                // A level that is spawned again, as after a death, gets its tweaks again.
                if game.world.remove_resource::<Fresh>().is_some() {
                    self.tweaks.retain(|(file, path), (_, authored)| {
                        *file != scene.path || scene.value(path) == *authored
                    });
                    for ((_, path), (value, _)) in
                        self.tweaks.iter().filter(|((file, _), _)| *file == scene.path)
                    {
                        game.assign(path, value.clone());
                    }
                }
                if has_run {
                    server.end_tick(&game, []);
                }
                server.serve(&mut game);
                for (path, value) in std::mem::take(&mut game.assigned) {
                    self.tweaks
                        .retain(|(file, other), _| *file != scene.path || !path.holds(other));
                    let authored = scene.value(&path);
                    self.tweaks.extend(
                        authored.is_some().then(|| ((scene.path.clone(), path), (value, authored))),
                    );
                }
                server.begin_tick(&game)
            })
        });
        if runs.unwrap_or(true) {
            self.pause.take().into_iter().for_each(|pause| pause.end(world));
        } else if has_run {
            self.pause = Some(Pause::begin(world));
        }
    }
}

fn listen(level: &levelsmith_format::level::Level, folder: Option<&PathBuf>) -> Server {
    let folder = folder.cloned().map_or_else(default_folder, Ok);
    folder.and_then(|folder| Server::listen(level, &folder)).unwrap_or_else(|error| {
        log::error!("the editor cannot attach: {error}");
        Server::default()
    })
}
