//! Keeps a running game in step with its files.

use std::sync::Arc;

use super::Game;
use crate::problem::{Problem, Problems};
use crate::project::{FileChange, ProjectPath, Watcher};
use crate::scene::{Level, Scene};

/// Watches a game's scene, prefabs and textures, and carries their changes into it.
pub struct HotReload {
    watcher: Watcher,
    refused: Option<Refused>,
}

/// A version that could not be taken. It may be mended in files that the good one never read.
#[derive(Clone)]
struct Refused {
    problems: Problems,
    level: Option<Level>,
}

impl HotReload {
    /// `wake` is called from another thread when a file changes, so that an idle game can sleep.
    pub fn new(wake: impl Fn() + Send + 'static) -> Self {
        Self { watcher: Watcher::new(wake), refused: None }
    }

    /// Call this once a frame. Says whether `game` changed. While the files have errors, it keeps
    /// the last good version.
    pub fn update(&mut self, game: &mut Game) -> bool {
        let mut changed = false;
        if self.watcher.take_change() {
            let reloaded = reload(game.level());
            self.refused = reloaded.as_ref().err().map(|refused| Refused::clone(refused));
            if let Ok(Some((level, warnings))) = reloaded {
                let new = warnings.iter().filter(|it| !game.found.contains(it));
                new.for_each(|warning| log::warn!("{warning}"));
                game.found = warnings.into();
                game.update(level);
                changed = true;
            }
        }
        let refused = self.refused.as_ref().and_then(|refused| refused.level.as_ref());
        self.watcher.watch(refused.unwrap_or(game.level()).files());
        changed
    }

    /// Why the files as they are now cannot be used.
    pub fn problems(&self) -> Option<&Problems> {
        self.refused.as_ref().map(|refused| &refused.problems)
    }
}

/// The level as its files have it now, with its warnings, if that is different.
fn reload(old: &Level) -> Result<Option<(Level, Vec<Problem>)>, Box<Refused>> {
    // What a tool has changed in the game alone holds until that file changes.
    let is_stored = |(path, change): &(&ProjectPath, &FileChange)| {
        old.project.stored(path).is_ok_and(|stored| stored == change.before)
    };
    let held = old.project.unsaved().iter().filter(is_stored);
    let mut level = old.with_unsaved(held.map(|(path, it)| (path.clone(), it.clone())).collect());
    if old.file().is_none_or(|own| level.project.unsaved().get(&own).is_none()) {
        let scene = Scene::read(&old.path).map_err(|problems| Refused { problems, level: None })?;
        level.scene = scene.following(&old.scene);
    }
    level.project = level.project.refreshed().map_or(level.project, Arc::new);
    if level.is_same(old) {
        return Ok(None);
    }
    match Problems::refuse_errors(level.check()) {
        Ok(warnings) => Ok(Some((level, warnings))),
        Err(problems) => Err(Box::new(Refused { problems, level: Some(level) })),
    }
}
