//! Brings what sources give into a project. What is the same is shared, a name that is taken gets a
//! number, and nothing that is there changes, but for what an earlier import of the same map gave.

mod assets;
mod ledger;
mod levels;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use ledger::Ledger;
use levelsmith_model::uses::{Holder, Named, Renaming};
use levelsmith_runtime::project::{Contents, FileChange, FileChanges, Project, ProjectPath};
use levelsmith_runtime::scene::{FileMerge, Side};
use levelsmith_runtime::schema::{AssetId, AssetKind};
use levelsmith_runtime::{Problems, Rect};

use crate::names::Unique;
use crate::paths;
use crate::reading::element::file_error;
use crate::reading::report::Report;
use crate::source::{Map, Source};
use crate::write::Pack;

pub struct Joining<'a> {
    project: &'a Arc<Project>,
    /// The project with the schema that the import leaves it.
    described: &'a Project,
    pub report: Report,
    /// As it was, and as it is to be.
    earlier: Ledger,
    ledger: Ledger,
    /// The paths of all maps of this import.
    sources: BTreeSet<String>,
    /// The assets that this import has shared, added or updated.
    settled: HashSet<AssetId>,
    names: HashMap<AssetKind, Unique>,
    /// The project's own files by their checksums, for each kind that was asked for.
    checksums: HashMap<AssetKind, HashMap<String, String>>,
    /// What the levels cover of the world view, once that is known.
    taken: Option<Option<Rect>>,
    files: FileChanges,
}

impl<'a> Joining<'a> {
    pub fn new<'s>(
        project: &'a Arc<Project>,
        described: &'a Project,
        parts: impl Iterator<Item = (&'s Path, &'s Source)>,
        report: Report,
    ) -> Result<Self, Problems> {
        let ledger = Ledger::of(project)?;
        let maps = parts.flat_map(|(file, source)| source.maps.iter().map(move |map| (file, map)));
        Ok(Self {
            project,
            described,
            report,
            earlier: ledger.clone(),
            ledger,
            sources: maps.map(|(file, map)| source_of(project, file, map)).collect(),
            settled: HashSet::new(),
            names: HashMap::new(),
            checksums: HashMap::new(),
            taken: None,
            files: FileChanges::default(),
        })
    }

    /// The paths of the maps whose scenes the project has from an earlier import.
    pub fn known_sources(&self) -> Vec<String> {
        let scenes = self.earlier.assets.iter().filter(|it| it.asset.ends_with(".scene"));
        let known: BTreeSet<_> =
            scenes.flat_map(|it| &it.sources).filter(|it| self.sources.contains(*it)).collect();
        known.into_iter().cloned().collect()
    }

    /// Gives the name that each asset of `pack` has in the project.
    pub fn add(&mut self, file: &Path, source: &Source, pack: &Pack) -> Result<Renaming, Problems> {
        let mut renaming = Renaming::default();
        let homes: Vec<_> =
            source.maps.iter().map(|map| self.home_of(file, map)).collect::<Result<_, _>>()?;
        for (map, home) in
            source.maps.iter().zip(&homes).filter(|(map, home)| map.scene != home.name)
        {
            renaming.names.insert(
                Named::Asset(AssetId::new(AssetKind::Scene, &map.scene)),
                home.name.clone(),
            );
        }
        let sources: BTreeSet<_> =
            source.maps.iter().map(|map| source_of(self.project, file, map)).collect();
        let (scenes, others): (Vec<_>, Vec<_>) =
            pack.assets.iter().partition(|it| it.asset.kind == AssetKind::Scene);
        for packed in others {
            let bytes = self.followed(&packed.asset, &packed.bytes, &renaming);
            let name = self.add_asset(file, packed, bytes, &sources)?;
            if packed.asset.name != name {
                renaming.names.insert(Named::Asset(packed.asset.clone()), name);
            }
        }
        for ((packed, home), map) in scenes.into_iter().zip(homes).zip(&source.maps) {
            let bytes = self.followed(&packed.asset, &packed.bytes, &renaming);
            self.add_level(map, home, String::from_utf8_lossy(&bytes).into_owned())?;
        }
        Ok(renaming)
    }

    fn followed(&self, asset: &AssetId, bytes: &Arc<[u8]>, renaming: &Renaming) -> Arc<[u8]> {
        let holder = ProjectPath::usual(asset).and_then(|it| Holder::of(&it, self.described));
        holder.map_or(bytes.clone(), |it| {
            renaming.follow(&Contents::Bytes(bytes.clone()), &it, self.described).bytes()
        })
    }

    /// `wish`, or that with a number if the project has such an asset.
    fn free_name(&mut self, file: &Path, kind: AssetKind, wish: &str) -> String {
        let names =
            self.names.entry(kind).or_insert_with(|| Unique::among(self.project.names(kind)));
        let name = names.claim(wish);
        if name != wish {
            let renamed =
                format!("{name}.{} of {}", kind.noun(), levelsmith_model::paths::file_name(file));
            self.report.list_in(file, "these names were taken, and got a number", &renamed);
        }
        name
    }

    /// Makes the file at `path` hold `bytes`, or with none removes it.
    fn put_at(&mut self, path: ProjectPath, bytes: Option<Arc<[u8]>>) -> Result<(), Problems> {
        let before = self.project.contents(&path)?;
        self.files.remove(&path);
        if before.as_ref().map(Contents::bytes) != bytes {
            let after = bytes.map(|bytes| Contents::of(&path, bytes));
            self.files.push(path, FileChange { before, after });
        }
        Ok(())
    }

    pub fn put(&mut self, path: &str, text: impl Into<Option<String>>) -> Result<(), Problems> {
        let place = ProjectPath::new(path)
            .ok_or_else(|| file_error(path.as_ref(), "this cannot name a file"))?;
        self.put_at(place, text.into().map(|text| text.into_bytes().into()))
    }

    fn put_asset(&mut self, asset: &AssetId, bytes: Arc<[u8]>) -> Result<(), Problems> {
        let refuse = || file_error(asset.name.as_str().as_ref(), "this cannot name a file");
        self.put_at(self.project.path_for(asset).ok_or_else(refuse)?, Some(bytes))
    }

    /// `ours` with what the import has changed from `base` to `new`. Where both changed a value, ours stays.
    pub fn merged(
        &mut self,
        file: &Path,
        what: &str,
        [base, ours, new]: [&str; 3],
    ) -> Result<String, Problems> {
        if base == ours || base == new {
            return Ok(if base == new { ours } else { new }.to_owned());
        }
        let place = self.project.storage().root().join(what);
        let merge = FileMerge::new(
            [base, ours, new].map(|text| (&*place, text)),
            self.described.registry(),
        )?;
        for conflict in merge.conflicts() {
            let message = "these were changed both in the project and in the source, and stay as the project has them";
            self.report.list_in(file, message, &format!("{what}:{}", conflict.place));
        }
        Ok(merge.favoring(Side::Ours))
    }

    /// What an earlier import gave, unless that file is lost. With no base nothing can be merged.
    fn base(&self, checksum: &str, asset: &AssetId) -> Result<String, Problems> {
        let path = Ledger::base_file(checksum);
        paths::text(self.project, &path)?.ok_or_else(|| {
            let message = format!("this is missing, so the edits to `{asset}` cannot be told from its import: restore it, or delete that file to import it anew");
            file_error(&self.project.storage().root().join(&path), message)
        })
    }

    pub fn finish(mut self) -> Result<FileChanges, Problems> {
        let kept: HashSet<_> = self.ledger.assets.iter().map(|it| it.checksum.clone()).collect();
        for entry in self.earlier.assets.clone().iter().filter(|it| !kept.contains(&it.checksum)) {
            self.put(&Ledger::base_file(&entry.checksum), None)?;
        }
        let text = self
            .ledger
            .to_ron()
            .map_err(|error| file_error(Ledger::FILE.as_ref(), error.to_string()))?;
        self.put(Ledger::FILE, text)?;
        Ok(self.files)
    }
}

/// What `map`, which was read by way of `file`, is known by. A level with an id is one of that file.
fn source_of(project: &Project, file: &Path, map: &Map) -> String {
    let is_part_of_file = !map.id.is_empty() || map.file.as_os_str().is_empty();
    paths::way(project.storage().root(), if is_part_of_file { file } else { &map.file })
}
