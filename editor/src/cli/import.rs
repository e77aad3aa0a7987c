//! `levelsmith import`.

use std::path::PathBuf;
use std::sync::Arc;

use levelsmith_maps::{Existing, MapFormats, Mapping};
use levelsmith_runtime::project::Project;
use levelsmith_runtime::schema::Registry;

use super::output::{Outcome, print_problems, say};
use crate::ui::counted;

#[derive(clap::Args)]
pub struct Import {
    /// Tiled maps (.tmx, .tmj, .json) and worlds (.world), LDtk projects (.ldtk), or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// The project to add them to, or the folder of a new one
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,

    /// Says what is a player, an enemy or solid; with none, the one saved in DIR, else a guess
    #[arg(long, value_name = "FILE")]
    mapping: Option<PathBuf>,

    /// Give the levels gravity, and a player who runs and jumps
    #[arg(long)]
    side_view: bool,

    /// Import maps again that the project has, merging them with its edits; or make a project in a folder that is not empty
    #[arg(long)]
    force: bool,
}

impl Import {
    pub fn run(self, registry: &Arc<Registry>, formats: &MapFormats) -> Outcome {
        let import = levelsmith_maps::Import::read(&self.paths, formats)?;
        let chosen = match &self.mapping {
            Some(file) => Some(Mapping::read(file)?),
            None => {
                import.saved_mapping(&Project::new(Some(self.output.clone()), registry.clone()))?
            }
        };
        let may_be_side_view = chosen.is_none() && !self.side_view && import.seems_side_view();
        let mut mapping = chosen.unwrap_or_else(|| import.guess());
        mapping.side_view |= self.side_view;
        let existing = Existing::replace_if(self.force);
        let warnings = import.write(&mapping, &self.output, existing.clone(), registry)?.warnings;
        existing.copies.note().into_iter().for_each(say);
        print_problems(&warnings);
        let counts = import.counts();
        let folder = self.output.display();
        say(format_args!(
            "Imported {counts} into {folder}, with {}.",
            counted(warnings.len(), "warning", "warnings")
        ));
        if may_be_side_view {
            say(
                "It looks like a game that is seen from the side. If it is, import it with --side-view.",
            );
        }
        Ok(())
    }
}
