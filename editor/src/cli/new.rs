//! `levelsmith new`.

use std::fs;
use std::path::{Path, PathBuf};

use levelsmith_model::writing::{self, Batch, Seal};
use levelsmith_runtime::Problem;
use levelsmith_runtime::schema::{SchemaFile, Value};

use super::output::{Failure, Outcome, say};
use crate::export::cannot_write;

/// Each file's place and text. Cargo leaves a folder with a `Cargo.toml` out of a package.
const TEMPLATE: [(&str, &str); 7] = [
    ("Cargo.toml", include_str!("../../templates/game/Cargo.toml.in")),
    (".gitignore", "/target\n/dist\n"),
    ("README.md", include_str!("../../templates/game/README.md")),
    ("src/main.rs", include_str!("../../templates/game/src/main.rs")),
    ("game.schema.ron", include_str!("../../templates/game/game.schema.ron")),
    ("levelsmith.project.ron", levelsmith_model::library::templates::PROJECT),
    ("scenes/main.scene.ron", include_str!("../../templates/game/scenes/main.scene.ron")),
];

#[derive(clap::Args)]
pub struct New {
    /// The folder to make; it also names the game
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// Depend on the Levelsmith checkout in this folder; by default, the one this was built from
    #[arg(long, value_name = "CHECKOUT")]
    path: Option<PathBuf>,

    /// Depend on Levelsmith's git repository at this URL
    #[arg(long, value_name = "URL", conflicts_with = "path")]
    git: Option<String>,
}

impl New {
    pub fn run(self) -> Outcome {
        let folder = &self.folder;
        if levelsmith_model::paths::is_occupied(folder) {
            return Err(Problem::in_file(folder, "this is there already: name a new folder").into());
        }
        let (dependency, lock_file) = match &self.git {
            Some(url) => (format!("git = {}", toml_string(url)), None),
            None => {
                let editor = editor_crate(self.path.as_deref())?;
                let path = toml_string(&editor.to_string_lossy());
                (format!("path = {path}"), writing::read(&editor.with_file_name("Cargo.lock"))?)
            }
        };
        let whole = std::path::absolute(folder).map_err(cannot_write(folder))?;
        let title = whole.file_name().unwrap_or_default().to_string_lossy();
        let fill_in = |text: &str| {
            let text = text.replace("{{package}}", &package_name(&title));
            let text =
                text.replace("\"{{title}}\"", &Value::Text(title.as_ref().into()).to_string());
            text.replace("{{dependency}}", &dependency)
        };
        let mut batch = Batch::default();
        for (place, text) in TEMPLATE {
            let text = fill_in(text).into_bytes();
            // The game's `schema` command writes this one from now on.
            let is_output = place == SchemaFile::GAME;
            batch
                .create(folder.join(place), if is_output { Seal::Ron.put_on(&text) } else { text });
        }
        // These are the versions that Levelsmith is tested with.
        lock_file.into_iter().for_each(|lock| batch.create(folder.join("Cargo.lock"), lock));
        batch.commit()?;
        say(format_args!("made {}; in it, `cargo run -- .` opens the editor", folder.display()));
        Ok(())
    }
}

/// The folder of the `levelsmith` crate, given that or its repository.
fn editor_crate(checkout: Option<&Path>) -> Outcome<PathBuf> {
    let given = checkout.unwrap_or(env!("CARGO_MANIFEST_DIR").as_ref());
    let is_editor = |folder: &PathBuf| {
        let manifest = fs::read_to_string(folder.join("Cargo.toml")).unwrap_or_default();
        manifest.lines().any(|line| line.trim() == r#"name = "levelsmith""#)
    };
    let found = [given.join("editor"), given.to_owned()].into_iter().find(is_editor);
    found.and_then(|folder| levelsmith_runtime::files::real_path(&folder).ok()).ok_or_else(|| {
        match checkout {
            Some(folder) => Problem::in_file(folder, "this is not a checkout of Levelsmith").into(),
            None => Failure::message("say where Levelsmith's source is, with --path or --git"),
        }
    })
}

/// JSON's escapes are all TOML's too.
fn toml_string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// A name that cargo takes for a package and its program.
fn package_name(title: &str) -> String {
    const TAKEN: [&str; 6] = ["build", "deps", "examples", "incremental", "test", "std"];
    let words = title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let name = words.collect::<Vec<_>>().join("-").to_lowercase();
    let is_free = !TAKEN.contains(&name.as_str()) && !name.starts_with("levelsmith");
    match name.starts_with(char::is_alphabetic) && is_free {
        true => name,
        false => format!("game-{name}").trim_end_matches('-').to_owned(),
    }
}
