//! `levelsmith schema`.

mod reference;

use std::path::PathBuf;

use levelsmith_model::paths::has_extension;
use levelsmith_model::writing::Seal;
use levelsmith_runtime::schema::{Registry, SchemaFile};
use levelsmith_runtime::{Problem, files};

use super::output::{Outcome, print_text, write_files};
use crate::export::{Output, refuse_source};

#[derive(clap::Args)]
pub struct Schema {
    /// The file to write, or a project's folder for its `game.schema.ron`; with none, it is printed
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,

    /// Write nothing, and exit with 1 if the file is out of date
    #[arg(long, requires = "output")]
    check: bool,

    /// A reference of all components in Markdown, in place of the schema file
    #[arg(long)]
    markdown: bool,

    /// Replace a file that Levelsmith did not write, or that was edited since; a copy is kept
    #[arg(long, requires = "output")]
    force: bool,
}

impl Schema {
    pub fn run(self, registry: &Registry) -> Outcome {
        let own = registry.own_schema();
        let (text, usual_name) = match self.markdown {
            true => (reference::markdown(registry), "components.md"),
            false => {
                (format!("// Written by the game's `schema` command.\n{own}"), SchemaFile::GAME)
            }
        };
        let Some(output) = self.output else { return print_text(&text) };
        let file = if output.is_dir() { output.join(usual_name) } else { output };
        let seal = if self.markdown { Seal::Markup } else { Seal::Ron };
        if self.check {
            let is_current = seal.taken_off(files::read_text(&file)?.as_bytes()) == text.as_bytes();
            let stale = "this file is out of date: run the same command without `--check`";
            return if is_current { Ok(()) } else { Err(Problem::in_file(&file, stale).into()) };
        }
        if self.markdown || !has_extension(&file, SchemaFile::EXTENSION) {
            refuse_source(&file)?;
        }
        // The stock program would otherwise empty a game's file.
        if !self.markdown && own.components.is_empty() && file.exists() {
            let cause =
                "this program has no components of its own: run the game's `schema` command";
            return Err(Problem::in_file(&file, cause).into());
        }
        let mut output = Output::default();
        output.add(file, seal, text.into());
        write_files(&output, self.force)
    }
}
