//! The project file.

use crate::edit::EditError;
use crate::files::Files;
use crate::problem::{Problem, Problems};
use crate::scene::set_in_file_struct;
use crate::schema::{Field, Reader, StructInfo, read_file_struct, struct_info};
use crate::syntax::Node;
use crate::value::{PrefabName, SceneName, Value};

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
    /// The built-in games that are on, such as top_down. With none, all of them.
    pub gameplay: Option<Vec<String>>,
    /// The prefabs that the editor's placing tools take in place of the built-in ones.
    pub tools: Vec<ToolPrefab>,
    /// The program that runs the game, and its arguments. Play starts that, and attaches to it.
    pub run: Vec<String>,
}

/// The prefab that one tool places.
#[derive(Field, Clone, Debug, Default, PartialEq)]
pub struct ToolPrefab {
    /// The id of the tool's command.
    pub tool: String,
    /// What it places.
    pub prefab: PrefabName,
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

    /// The `gameplay` list in the `text` of the project file `path`, and an error for each name in
    /// it that is not one of `known`. Whoever [reads](Self::read) the file reports its other faults.
    pub fn gameplay_in(
        text: &str,
        path: &std::path::Path,
        known: &[&str],
    ) -> (Option<Vec<String>>, Vec<Problem>) {
        let mut problems = Vec::new();
        let check = |root: Node<'_>, _: &mut Reader| {
            for item in root.get("gameplay").into_iter().flat_map(names_in) {
                if let Some(name) = item.string().filter(|name| !known.contains(&&**name)) {
                    let choices = match known {
                        [] => "this program has none".to_owned(),
                        _ => format!("this program has `{}`", known.join("`, `")),
                    };
                    let message = format!("there is no gameplay `{name}`: {choices}");
                    problems.push(Problem::at(path, root.source(), item.start(), message));
                }
            }
        };
        let fields = read_file_struct(text, path, &Self::schema(), check).ok();
        (fields.and_then(|(fields, _)| Self::from_value(&Value::Struct(fields)).gameplay), problems)
    }

    fn schema() -> StructInfo {
        let mut info = struct_info::<Self>();
        info.name = "Project".into();
        info
    }
}

/// The strings in `list`, which may be wrapped in `Some(…)`.
fn names_in(list: Node<'_>) -> Vec<Node<'_>> {
    match list.string() {
        Some(_) => vec![list],
        None => list.items().flat_map(names_in).collect(),
    }
}

/// The file that marks a folder as an exported game. One that lies in a project is no part of it.
pub const EXPORT_MANIFEST: &str = ".levelsmith-export";
