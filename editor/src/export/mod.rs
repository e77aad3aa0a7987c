//! Exports: a folder that plays on its own, and one scene as JSON or as a picture.

mod contents;
mod dialog;
mod folder;

use std::path::{Path, PathBuf};

pub use contents::{Contents, missing_systems};
pub use dialog::{EXPORT_GAME, EXPORT_JSON, EXPORT_PNG, export_scene};
pub use folder::exported_folder;
use levelsmith_runtime::render::{RenderSystem, SoftwareBackend};
use levelsmith_runtime::scene::Level;
use levelsmith_runtime::sim::Game;
use levelsmith_runtime::{Problem, Problems, files};

use crate::writing::{Batch, Existing, Seal, WriteError};

/// Files that were made from a level, and are yet to be written.
#[derive(Default)]
pub struct Output {
    files: Vec<(PathBuf, Seal, Vec<u8>)>,
    /// What they lack.
    pub warnings: Vec<Problem>,
}

impl Output {
    /// Of one file, unless [`refuse_source`] objects.
    pub fn of(file: &Path, seal: Seal, contents: Vec<u8>) -> Result<Self, Problems> {
        refuse_source(file)?;
        let mut output = Self::default();
        output.add(file.to_owned(), seal, contents);
        Ok(output)
    }

    pub fn add(&mut self, file: PathBuf, seal: Seal, contents: Vec<u8>) {
        self.files.push((file, seal, contents));
    }

    pub fn write(&self, existing: &Existing) -> Result<(), WriteError> {
        let mut batch = Batch::default();
        for (file, seal, contents) in &self.files {
            batch.output(file, *seal, contents, existing)?;
        }
        batch.commit()
    }
}

/// `level` with its prefabs resolved and its defaults filled in.
pub fn json(level: &Level, file: &Path) -> Result<Output, Problems> {
    let mut json = serde_json::to_vec_pretty(&level.plain()?).map_err(cannot_write(file))?;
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

/// For an output that is not RON, a RON file as the target is a slip that would destroy a scene.
pub fn refuse_source(file: &Path) -> Result<(), Problems> {
    let is_ron = |path: &Path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("ron"));
    if is_ron(file) || is_ron(&files::follow_links(file)) {
        let cause = "this names a scene or another source file: give the output a name of its own";
        return Err(Problem::in_file(file, cause).into());
    }
    Ok(())
}

pub fn cannot_write<E: std::fmt::Display>(path: &Path) -> impl Fn(E) -> Problem {
    move |error| Problem::in_file(path, format!("cannot write here: {error}"))
}
