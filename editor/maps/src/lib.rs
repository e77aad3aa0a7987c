//! Turns Tiled maps and LDtk projects into Levelsmith projects, and scenes into Tiled maps.
//!
//! `tiled` and `ldtk` read into the one `model`, `link` names what is in it, and `write` makes a
//! project of that and a [`Mapping`]. `docs/import.md` says what becomes of each thing.

mod element;
mod export;
mod fields;
mod guess;
mod images;
mod ldtk;
mod limits;
mod link;
mod mapping;
mod model;
mod names;
mod origins;
mod passes;
mod paths;
mod report;
mod source_file;
mod staging;
mod tiled;
mod unread;
mod write;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use export::export_tiled;
pub use guess::Choices;
use levelsmith_runtime::schema::Registry;
use levelsmith_runtime::{Problem, Problems};
pub use mapping::{Mapping, Role, choose};
use model::Source;
use report::Report;
use source_file::SourceFile;
pub use write::REPORT_FILE;

pub use levelsmith_model::writing::Existing;

/// How the names of the files that can be imported end.
pub const EXTENSIONS: &[&str] = &[".tmx", ".tmj", ".world", ".ldtk", ".json", ".xml"];

/// Whether `path` is a file of Tiled or LDtk. For the parts of a map, importing says what to do.
pub fn is_map(path: &Path) -> bool {
    let mut extensions = EXTENSIONS.iter().chain(&[".tsx", ".tsj", ".tx", ".tj", ".ldtkl"]);
    !path.is_dir()
        && extensions.any(|extension| levelsmith_model::paths::has_extension(path, extension))
}

/// A source that has been read, and can be written as a project.
pub struct Import {
    pub file: PathBuf,
    pub choices: Choices,
    source: Source,
    report: Report,
}

/// How much a source holds.
pub struct Counts {
    pub levels: usize,
    pub tiles: usize,
    pub objects: usize,
}

impl std::fmt::Display for Counts {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [levels, tiles, objects] =
            [(self.levels, "level"), (self.tiles, "tile"), (self.objects, "object")].map(
                |(count, noun)| format!("{count} {noun}{}", if count == 1 { "" } else { "s" }),
            );
        write!(f, "{levels}, {tiles} and {objects}")
    }
}

impl Import {
    /// Reads a Tiled map or world, or an LDtk project, with all the files that it refers to.
    pub fn read(file: &Path) -> Result<Self, Problems> {
        let mut report = Report::default();
        let reading = SourceFile::open(file)?.read(|root| {
            if ldtk::is_project(root) {
                ldtk::read(root, &mut report)
            } else if ldtk::is_level(root) {
                Err(root.problem(
                    "this is one level of an LDtk project: import the project's .ldtk file",
                ))
            } else {
                tiled::read(root, &mut report)
            }
        })?;
        let mut source = reading.finish(&mut report);
        link::link(&mut source, file, &mut report);
        Ok(Self { file: file.to_owned(), choices: Choices::of(&source), source, report })
    }

    pub fn counts(&self) -> Counts {
        Counts {
            levels: self.source.maps.len(),
            tiles: self
                .source
                .layers()
                .filter_map(model::Layer::grid)
                .map(|grid| grid.tiles.len())
                .sum(),
            objects: self.source.objects().count(),
        }
    }

    /// The mapping that an earlier import left in `folder`, with a guess for the names that are new.
    pub fn mapping_for(&self, folder: &Path) -> Result<Mapping, Problems> {
        let saved = folder.join(Mapping::FILE);
        if saved.is_file() {
            Ok(Mapping::read(&saved)?.updated(self.guess()))
        } else {
            Ok(self.guess())
        }
    }

    pub fn guess(&self) -> Mapping {
        guess::mapping(&self.source, &self.choices)
    }

    /// Makes the project in `folder`, wholly or not at all, and lists what did not carry over.
    pub fn write(
        &self,
        mapping: &Mapping,
        folder: &Path,
        existing: Existing,
        registry: &Arc<Registry>,
    ) -> Result<Vec<Problem>, Problems> {
        let mut staging = staging::Staging::new(folder, existing)?;
        let warnings = write::project(self, mapping, &mut staging, registry)?;
        staging.commit()?;
        Ok(warnings)
    }
}
