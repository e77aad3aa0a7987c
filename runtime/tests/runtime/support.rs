//! What the tests share.

use std::sync::Arc;

use levelsmith_runtime::project::Project;
use levelsmith_runtime::project::{Contents, FileChange, FileChanges, ProjectPath};
use levelsmith_runtime::scene::{Edit, FieldPath, Level, Scene};
use levelsmith_runtime::schema::Registry;
use levelsmith_runtime::sim::Game;

/// The level of a whole file's `text`, with the built-in assets.
pub fn level_of(text: &str) -> Level {
    let scene = Scene::parse(text.to_owned(), "test.scene.ron".as_ref()).unwrap();
    Level::new("test.scene.ron", scene, Arc::new(Project::new(None, Registry::standard())))
}

/// A game of `entities`, which must have no errors.
pub fn game(entities: &str) -> Game {
    let (game, problems) =
        Game::checked(level_of(&format!("Scene(version: 1, entities: {{{entities}}})")));
    assert!(!problems.iter().any(|problem| problem.is_error()), "{problems:#?}");
    game
}

pub fn path(text: &str) -> FieldPath {
    text.parse().unwrap()
}

pub fn set(field: &str, ron: &str) -> Edit {
    Edit::Set(path(field), ron.to_owned())
}

/// The live value of `field`, as RON.
pub fn live(game: &Game, field: &str) -> String {
    game.world().value(&path(field)).map_or("absent".to_owned(), |value| value.to_string())
}

/// `level` in a project whose file at `path` says `text`.
pub fn with_file(level: &Level, path: &str, text: &str) -> Level {
    let path = ProjectPath::from_relative(path.as_ref()).unwrap();
    let after = Some(Contents::of(&path, text.as_bytes().into()));
    let change = FileChange { before: None, after };
    level.with_unsaved(FileChanges::from_iter([(path, change)]))
}
