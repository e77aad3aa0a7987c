//! What a new project starts with.

use std::io;
use std::path::{Path, PathBuf};

use levelsmith_runtime::project::{PROJECT_FILE, ProjectSettings};
use levelsmith_runtime::scene::Scene;
use levelsmith_runtime::schema::Value;

use crate::writing::Batch;

/// The project file of a new project.
pub const PROJECT: &str = include_str!("../../templates/levelsmith.project.ron");

/// Each file's place in the project, and its contents.
pub type Files = Vec<(PathBuf, Vec<u8>)>;

/// What a new project starts with.
#[derive(Clone, Copy, Debug)]
pub struct Template {
    /// One word.
    pub name: &'static str,
    /// One sentence.
    pub description: &'static str,
    /// Gives its files.
    pub files: fn() -> Files,
}

impl Template {
    /// One scene with nothing in it.
    pub const EMPTY: Self = Self {
        name: "Empty",
        description: "One scene with nothing in it.",
        files: || Self::files_of_scene(&Scene::new("Main").text()),
    };

    /// The files of a project whose only scene has `text`.
    pub fn files_of_scene(text: &str) -> Files {
        vec![("scenes/main.scene.ron".into(), text.into()), (PROJECT_FILE.into(), PROJECT.into())]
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
        for (name, mut contents) in (self.files)() {
            if name == Path::new(PROJECT_FILE) {
                let text = String::from_utf8_lossy(&contents);
                let named = ProjectSettings::edited(&text, "name", &title);
                contents = named.map_err(io::Error::other)?.into();
            }
            batch.create(folder.join(name), contents);
        }
        Ok(batch.commit()?)
    }
}
