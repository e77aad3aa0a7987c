//! The project file.

use crate::edit::EditError;
use crate::files::Files;
use crate::problem::{Problem, Problems};
use crate::scene::set_in_file_struct;
use crate::schema::{Field, StructInfo, read_file_struct, struct_info};
use crate::value::{SceneName, Value};

/// The name of the file that makes a folder a project.
pub const PROJECT_FILE: &str = "levelsmith.project.ron";

/// What a project file says.
#[derive(Field, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ProjectSettings {
    /// The version of the file format.
    pub version: u32,
    /// The game's title.
    pub name: String,
    /// The scene that the game starts in.
    pub start_scene: SceneName,
}

impl ProjectSettings {
    /// Reads the project file in the folder `root`, and gives its warnings too.
    ///
    /// # Errors
    /// The file is missing or has errors.
    #[cfg(feature = "fs")]
    pub fn read(root: &std::path::Path) -> Result<(Self, Vec<Problem>), Problems> {
        Self::of(&crate::files::Folder::new(root))
    }

    /// Reads the project file among `files`, and gives its warnings too.
    ///
    /// # Errors
    /// The file is missing or has errors.
    pub fn of(files: &dyn Files) -> Result<(Self, Vec<Problem>), Problems> {
        let path = files.root().join(PROJECT_FILE);
        let text = files.read_text(PROJECT_FILE.as_ref())?;
        let (fields, warnings) = read_file_struct(&text, &path, &Self::schema(), |_, _| {})?;
        Ok((Self::from_value(&Value::Struct(fields)), warnings))
    }

    /// The `text` of a project file with one field set to `ron`, and all else as it was.
    ///
    /// # Errors
    /// The text is not a project file's, or the field or the value is wrong.
    pub fn edited(text: &str, field: &str, ron: &str) -> Result<String, EditError> {
        set_in_file_struct(text, &Self::schema(), field, ron)
    }

    fn schema() -> StructInfo {
        let mut info = struct_info::<Self>();
        info.name = "Project".into();
        info
    }
}

/// The file that marks a folder as an exported game. One that lies in a project is no part of it.
pub const EXPORT_MANIFEST: &str = ".levelsmith-export";
