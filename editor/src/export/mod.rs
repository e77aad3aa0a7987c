//! Exports: a folder that plays on its own, and one scene as JSON or as a picture.

mod contents;
mod dialog;
mod folder;

use std::path::Path;

pub use contents::Contents;
pub use dialog::{EXPORT_GAME, EXPORT_JSON, EXPORT_PNG};
pub use folder::{exported_folder, replace_folder};
use levelsmith_runtime::render::{RenderSystem, SoftwareBackend};
use levelsmith_runtime::scene::Level;
use levelsmith_runtime::sim::Game;
use levelsmith_runtime::{Problem, Problems, files};

/// Writes `level` with its prefabs resolved and its defaults filled in.
pub fn json(level: &Level, file: &Path) -> Result<(), Problems> {
    let mut json = serde_json::to_vec_pretty(&level.plain()?).map_err(cannot_write(file))?;
    json.push(b'\n');
    Ok(files::write_atomically(file, &json).map_err(cannot_write(file))?)
}

/// Draws all of `level` before its first tick, one pixel a unit.
pub fn png(level: &Level, file: &Path) -> Result<(), Problems> {
    let (game, problems) = Game::checked(level.clone());
    Problems::refuse_errors(problems)?;
    let mut backend = SoftwareBackend::default();
    RenderSystem::default().update(game.world(), &mut backend);
    let picture = backend.draw(backend.whole_region()).ok_or_else(|| {
        let most = SoftwareBackend::MOST_PIXELS;
        let advice = "draw a part of it with `levelsmith render --region`";
        Problem::in_file(
            &level.path,
            format!("this scene is over {most} pixels, the limit: {advice}"),
        )
    })?;
    let written = picture.to_png().and_then(|png| files::write_atomically(file, &png));
    Ok(written.map_err(cannot_write(file))?)
}

pub fn cannot_write<E: std::fmt::Display>(path: &Path) -> impl Fn(E) -> Problem {
    move |error| Problem::in_file(path, format!("cannot write here: {error}"))
}
