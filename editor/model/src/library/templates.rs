//! What a new project starts with.

use std::io;
use std::path::{Path, PathBuf};

use levelsmith_runtime::project::{PROJECT_FILE, ProjectSettings};
use levelsmith_runtime::scene::Scene;
use levelsmith_runtime::schema::Value;

use crate::writing::Batch;

const ARENA: &str = include_str!("../../templates/arena.scene.ron");
/// The project file of a new project.
pub const PROJECT: &str = include_str!("../../templates/levelsmith.project.ron");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Template {
    Empty,
    Arena,
    Dungeon,
}

impl Template {
    pub const ALL: [Self; 3] = [Self::Arena, Self::Dungeon, Self::Empty];

    pub fn name(self) -> &'static str {
        match self {
            Self::Empty => "Empty",
            Self::Arena => "Arena",
            Self::Dungeon => "Dungeon",
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Empty => "One scene with nothing in it.",
            Self::Arena => "One room with an armed player and two enemies, ready to play.",
            Self::Dungeon => "Your own copy of the sample: three levels and a firing range.",
        }
    }

    /// Writes the project into `folder`, which must be new or empty.
    pub fn create(self, folder: &Path, title: &str) -> io::Result<()> {
        if crate::paths::is_occupied(folder) {
            return Err(io::Error::other(format!(
                "{} is there already, and is not empty",
                folder.display()
            )));
        }
        let title = Value::Text(title.into()).to_string();
        let mut batch = Batch::default();
        for (name, mut contents) in self.files() {
            if name == Path::new(PROJECT_FILE) {
                let text = String::from_utf8_lossy(&contents);
                let named = ProjectSettings::edited(&text, "name", &title);
                contents = named.map_err(io::Error::other)?.into();
            }
            batch.create(folder.join(name), contents);
        }
        Ok(batch.commit()?)
    }

    fn files(self) -> Vec<(PathBuf, Vec<u8>)> {
        let scene = match self {
            Self::Dungeon => {
                let files = levelsmith_samples::dungeon().into_iter();
                return files.map(|(name, contents)| (name.into(), contents.into())).collect();
            }
            Self::Arena => ARENA.to_owned(),
            Self::Empty => Scene::new("Main").text(),
        };
        vec![("scenes/main.scene.ron".into(), scene.into()), (PROJECT_FILE.into(), PROJECT.into())]
    }
}
