//! `levelsmith import`.

use std::path::PathBuf;
use std::sync::Arc;

use levelsmith_maps::{Existing, MapFormats, Mapping};
use levelsmith_runtime::schema::Registry;

use super::output::{Outcome, print_problems, say};
use crate::ui::counted;

#[derive(clap::Args)]
pub struct Import {
    /// A Tiled map (.tmx, .tmj, .json) or world (.world), or an LDtk project (.ldtk)
    file: PathBuf,

    /// The folder of the new project
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,

    /// Says what is a player, an enemy or solid; with none, the one saved in DIR, else a guess
    #[arg(long, value_name = "FILE")]
    mapping: Option<PathBuf>,

    /// Import into a folder that is not empty, replacing files of the same names
    #[arg(long)]
    force: bool,
}

impl Import {
    pub fn run(self, registry: &Arc<Registry>, formats: &MapFormats) -> Outcome {
        let import = levelsmith_maps::Import::read(&self.file, formats)?;
        let mapping = self
            .mapping
            .map_or_else(|| import.mapping_for(&self.output), |file| Mapping::read(&file))?;
        let existing = Existing::replace_if(self.force);
        let warnings = import.write(&mapping, &self.output, existing.clone(), registry)?;
        existing.copies.note().into_iter().for_each(say);
        print_problems(&warnings);
        let counts = import.counts();
        let folder = self.output.display();
        say(format_args!(
            "Imported {counts} into {folder}, with {}.",
            counted(warnings.len(), "warning", "warnings")
        ));
        Ok(())
    }
}
