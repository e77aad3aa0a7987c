//! Exports: a folder that plays on its own, and one scene as JSON or as a picture.

mod contents;
mod folder;

use std::path::Path;

pub use contents::{Contents, missing_systems};
pub use folder::exported_folder;
pub use levelsmith_model::output::{Output, cannot_write, refuse_source};
use levelsmith_model::writing::Seal;
use levelsmith_runtime::render::{RenderSystem, SoftwareBackend};
use levelsmith_runtime::scene::{Difference, Level, PlainScene};
use levelsmith_runtime::sim::Game;
use levelsmith_runtime::tiles::PlainTiles;
use levelsmith_runtime::{Problem, Problems};
use serde::Serialize;

#[derive(Serialize)]
struct Json {
    #[serde(flatten)]
    scene: PlainScene,
    #[serde(flatten)]
    tiles: PlainTiles,
    #[serde(skip_serializing_if = "Option::is_none")]
    changes: Option<Vec<Difference>>,
}

/// `level` with its prefabs resolved, its defaults filled in and its tile rules run.
pub fn json(level: &Level, file: &Path) -> Result<Output, Problems> {
    json_since(level, None, file)
}

/// The same, with how it differs from an `earlier` version.
pub fn json_since(level: &Level, earlier: Option<&Level>, file: &Path) -> Result<Output, Problems> {
    let scene = level.plain()?;
    let changes =
        earlier.map(Level::plain).transpose()?.map(|earlier| scene.changes_since(&earlier));
    let tiles = PlainTiles::of(Game::new(level.clone()).world());
    let mut json =
        serde_json::to_vec_pretty(&Json { scene, tiles, changes }).map_err(cannot_write(file))?;
    json.push(b'\n');
    Output::of(file, Seal::Json, json)
}

/// All of `level` before its first tick, one pixel a unit.
pub fn png(level: &Level, file: &Path) -> Result<Output, Problems> {
    let (game, problems) = Game::checked(level.clone());
    Problems::refuse_errors(problems)?;
    let mut backend = SoftwareBackend::default();
    RenderSystem::default().update(game.world(), &mut backend);
    if let Some(refusal) = level.project.texture_refusal() {
        return Err(Problem::in_file(&level.path, refusal).into());
    }
    let picture = backend.draw(backend.whole_region()).ok_or_else(|| {
        let most = SoftwareBackend::MOST_PIXELS;
        let advice = "draw a part of it with `levelsmith render --region`";
        Problem::in_file(
            &level.path,
            format!("this scene is over {most} pixels, the limit: {advice}"),
        )
    })?;
    Output::of(file, Seal::Png, picture.to_png().map_err(cannot_write(file))?)
}
