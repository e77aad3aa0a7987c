//! What a new project starts with.

use std::io;
use std::path::Path;

use levelsmith_runtime::internal::project::PROJECT_FILE;
use levelsmith_runtime::internal::schema::Value;

use super::write_with_folders;

const ARENA: &str = include_str!("../../templates/arena.scene.ron");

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
        if folder.is_file() || folder.read_dir().is_ok_and(|mut entries| entries.next().is_some()) {
            return Err(io::Error::other(format!(
                "{} is there already, and is not empty",
                folder.display()
            )));
        }
        let title = Value::Text(title.into());
        let scene = match self {
            Self::Dungeon => {
                let mut files = levelsmith_samples::dungeon().into_iter();
                return files.try_for_each(|(name, contents)| {
                    write_with_folders(&folder.join(name), contents)
                });
            }
            Self::Arena => ARENA.to_owned(),
            Self::Empty => levelsmith_runtime::internal::scene::Scene::new("Main").text(),
        };
        write_with_folders(&folder.join("scenes/main.scene.ron"), scene.as_bytes())?;
        let settings = format!(
            "Project(\n    version: 1,\n    name: {title},\n    start_scene: \"main\",\n)\n"
        );
        write_with_folders(&folder.join(PROJECT_FILE), settings.as_bytes())
    }
}
