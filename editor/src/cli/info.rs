//! `levelsmith info`.

use std::path::PathBuf;
use std::sync::Arc;

use levelsmith_model::paths;
use levelsmith_runtime::scene::Level;
use levelsmith_runtime::schema::{AssetKind, Registry};
use levelsmith_runtime::sim::Game;
use serde::Serialize;

use super::output::{Outcome, print_json};

#[derive(clap::Args)]
pub struct Info {
    /// A scene, a project or a folder
    path: PathBuf,
}

#[derive(Serialize)]
struct Report {
    scenes: Vec<SceneCounts>,
}

#[derive(Serialize)]
struct SceneCounts {
    path: String,
    /// With those inside prefab instances.
    entities: usize,
    tiles: usize,
}

impl Info {
    pub fn run(self, registry: &Arc<Registry>) -> Outcome {
        let mut scenes = Vec::new();
        for file in paths::files_at(&self.path, &[AssetKind::Scene.extension()])? {
            let game = Game::new(Level::open(&file, registry.clone())?);
            scenes.push(SceneCounts {
                path: file.display().to_string(),
                entities: game.world().len(),
                tiles: levelsmith_runtime::tiles::count(game.world()),
            });
        }
        print_json(&Report { scenes })
    }
}
