//! `levelsmith play`.

use std::path::PathBuf;
use std::sync::Arc;

use levelsmith_runtime::scene::Level;
use levelsmith_runtime::schema::Registry;

use super::output::Outcome;
use super::{run_options, targets};

#[derive(clap::Args)]
pub struct Play {
    /// A scene, or a project for the scene that it starts in
    scene: PathBuf,
}

impl Play {
    pub fn run(self, registry: &Arc<Registry>) -> Outcome {
        let level = Level::open(targets::start_scene(&self.scene, registry)?, registry.clone())?;
        Ok(levelsmith_player::play(run_options::start(level)?)?)
    }
}
