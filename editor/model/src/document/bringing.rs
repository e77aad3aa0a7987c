//! Takes what a scene needs along into another project, where it has to look the same.

use std::collections::{BTreeSet, HashSet};

use levelsmith_runtime::project::{
    Contents, FileChange, FileChanges, PROJECT_FILE, Project, ProjectPath,
};
use levelsmith_runtime::scene::{Level, Scene};
use levelsmith_runtime::schema::{AssetId, AssetKind, SchemaFile, StructInfo};

use crate::uses::{Holder, Mention, Named, Renaming};

/// What another project gets with a scene. None of its own files changes.
#[derive(Default)]
pub struct Luggage {
    /// The new names of the assets whose own names mean something else there.
    pub renaming: Renaming,
    /// The files to add.
    pub files: FileChanges,
    /// The places that these had in the project that they come from.
    pub sources: Vec<ProjectPath>,
}

impl Luggage {
    /// For entities that are pasted. The scenes that they lead to stay behind.
    pub fn of_entities(source: &Level, target: &Project) -> Self {
        let mut packing = Packing::new(source, target, false);
        packing.pack_own_scene();
        packing.finish()
    }

    /// For a whole scene that becomes the file `place`, with the scenes that it leads to.
    pub fn of_scene(source: &Level, target: &Project, place: Option<ProjectPath>) -> Self {
        let mut packing = Packing::new(source, target, true);
        let new = place.and_then(|place| place.asset());
        packing.taken.extend(new.clone());
        // Ways back lead to the scene in its new place.
        if let Some((old, new)) = source.asset().zip(new).filter(|(old, new)| old.kind == new.kind)
        {
            packing.seen.insert(old.clone());
            packing.note_name(&old, &new.name);
        }
        packing.pack_own_scene();
        if packing.is_fresh {
            // These act with no field naming them, or are work that would be lost.
            let unsaved = source.project.unsaved().paths().filter_map(ProjectPath::asset);
            let unsaved = unsaved.filter(|asset| asset.kind == AssetKind::Prefab);
            let sounds = source.project.built_in_names(AssetKind::Sound).into_iter();
            let sounds = sounds.map(|name| AssetId::new(AssetKind::Sound, name));
            sounds.chain(unsaved).for_each(|asset| packing.pack(&asset));
        }
        packing.finish()
    }

    /// `Renamed a to a_2` and so on, for a message.
    pub fn new_names(&self) -> Vec<String> {
        let renamed = self.renaming.names.iter().filter(|(old, _)| {
            self.sources.iter().any(|path| path.asset().as_ref() == Some(old.asset()))
        });
        renamed.map(|(old, new)| format!("{} as {new}", old.name())).collect()
    }
}

struct Packing<'a> {
    source: &'a Level,
    target: &'a Project,
    brings_scenes: bool,
    /// Whether the target has no scene whose looks a file could change by replacing a built-in asset.
    is_fresh: bool,
    seen: HashSet<AssetId>,
    /// The names that this has given out in the target.
    taken: HashSet<AssetId>,
    /// Each asset with its name in the target. Their texts follow once all names are known.
    packed: Vec<(AssetId, AssetId, Contents)>,
    components: BTreeSet<String>,
    renaming: Renaming,
}

impl<'a> Packing<'a> {
    fn new(source: &'a Level, target: &'a Project, brings_scenes: bool) -> Self {
        Self {
            source,
            target,
            brings_scenes,
            is_fresh: brings_scenes && target.names(AssetKind::Scene).is_empty(),
            seen: HashSet::new(),
            taken: HashSet::new(),
            packed: Vec::new(),
            components: BTreeSet::new(),
            renaming: Renaming::default(),
        }
    }

    fn pack_own_scene(&mut self) {
        let own = Contents::Scene(self.source.scene.clone());
        let mut scenes = self.pack_needs(&own, &Holder::of_entities(None));
        // A chain of exits may be too long to follow by recursion.
        while let Some(scene) = scenes.pop().filter(|_| self.brings_scenes) {
            if let Some(contents) = self.first_sight(&scene) {
                scenes.extend(self.pack_needs(&contents, &Holder::of_entities(None)));
                self.place(&scene, contents);
            }
        }
    }

    /// Packs the assets that `contents` names, and gives the scenes among them.
    fn pack_needs(&mut self, contents: &Contents, holder: &Holder) -> Vec<AssetId> {
        contents.scene().inspect(|scene| self.note_components(scene));
        let mut named = BTreeSet::new();
        let mut note = |mention: Mention| {
            if let Named::Asset(asset) = mention.target {
                named.insert(asset);
            }
            None
        };
        let text = String::from_utf8_lossy(&contents.bytes()).into_owned();
        if let Err(error) = holder.rewrite(&text, &self.source.project, &mut note) {
            log::warn!("a file with errors is copied without what it uses: {}", error.message);
        }
        let (scenes, others): (Vec<_>, _) =
            named.into_iter().partition(|it| it.kind == AssetKind::Scene);
        others.iter().for_each(|asset| self.pack(asset));
        scenes
    }

    fn note_components(&mut self, scene: &Scene) {
        let text = scene.text();
        let described = self.source.registry().components().filter(|info| info.is_described());
        let used = described.filter(|info| text.contains(info.name().as_str()));
        self.components.extend(used.map(|info| info.name().to_string()));
    }

    fn first_sight(&mut self, asset: &AssetId) -> Option<Contents> {
        let is_new = self.seen.insert(asset.clone());
        is_new.then(|| contents_of(&self.source.project, asset))?
    }

    fn pack(&mut self, asset: &AssetId) {
        let Some(contents) = self.first_sight(asset) else { return };
        if let Some(holder) = self.holder(asset) {
            // An exit in a prefab needs its scene as much as one in a scene does.
            for scene in self.pack_needs(&contents, &holder) {
                if self.brings_scenes {
                    self.pack(&scene);
                }
            }
        }
        self.place(asset, contents);
    }

    fn holder(&self, asset: &AssetId) -> Option<Holder> {
        Holder::of(&ProjectPath::usual(asset)?, &self.source.project)
    }

    fn followed(&self, asset: &AssetId, contents: &Contents) -> Contents {
        let follow = |holder| self.renaming.follow(contents, &holder, &self.source.project);
        self.holder(asset).map_or_else(|| contents.clone(), follow)
    }

    /// Finds the first name that is free in the target, or under which that has the same.
    fn place(&mut self, asset: &AssetId, contents: Contents) {
        let wanted = self.followed(asset, &contents);
        let numbered = (2..).map(|number| format!("{}_{number}", asset.name));
        for name in std::iter::once(asset.name.to_string()).chain(numbered) {
            let place = AssetId::new(asset.kind, &name);
            let theirs = contents_of(self.target, &place);
            let is_built_in = self.target.path_of(&place).is_none();
            let is_free = theirs.is_none() || self.is_fresh && is_built_in;
            let is_same = theirs.as_ref() == Some(&wanted);
            if (is_free || is_same) && self.taken.insert(place.clone()) {
                self.note_name(asset, &name);
                self.packed.extend((!is_same).then(|| (asset.clone(), place, contents)));
                return;
            }
        }
    }

    fn note_name(&mut self, asset: &AssetId, name: &str) {
        if asset.name != name {
            self.renaming.names.insert(Named::Asset(asset.clone()), name.to_owned());
        }
    }

    fn finish(mut self) -> Luggage {
        let mut luggage = Luggage::default();
        let has_project_file = self.target.root().is_some_and(|it| it.join(PROJECT_FILE).is_file());
        for (asset, new, contents) in std::mem::take(&mut self.packed) {
            // With no project file a scene finds its assets from its own folder, so it lies at the top.
            let path = match new.kind {
                AssetKind::Scene if !has_project_file => {
                    ProjectPath::new(&format!("{}{}", new.name, new.kind.extension()))
                }
                _ => ProjectPath::usual(&new),
            };
            let Some((old, path)) = self.source.project.path_for(&asset).zip(path) else {
                continue;
            };
            let path = path.with_ending_of(old.as_str());
            let after = Some(self.followed(&asset, &contents));
            luggage.files.push(path.clone(), FileChange { before: None, after });
            self.renaming.moves.insert(old.clone(), path);
            luggage.sources.push(old);
        }
        if let Some((path, contents)) = self.schema_file() {
            luggage.files.push(path, FileChange { before: None, after: Some(contents) });
        }
        Luggage { renaming: self.renaming, ..luggage }
    }

    /// One that describes the components which the target lacks.
    fn schema_file(&self) -> Option<(ProjectPath, Contents)> {
        let lacking = self.components.iter().filter(|it| self.target.registry().find(it).is_none());
        let infos = lacking.filter_map(|name| self.source.registry().find(name));
        let file = SchemaFile::new(infos.map(|info| StructInfo::clone(info.schema())).collect());
        let numbered = (2..).map(|number| format!("brought_{number}"));
        let names = std::iter::once("brought".to_owned()).chain(numbered);
        let mut paths = names.filter_map(|it| ProjectPath::new(&(it + SchemaFile::EXTENSION)));
        let path = paths.find(|path| {
            self.target.unsaved().get(path).is_none() && !self.target.locate(path).exists()
        })?;
        let contents = Contents::Bytes(file.to_string().into_bytes().into());
        (!file.components.is_empty()).then_some((path, contents))
    }
}

fn contents_of(project: &Project, asset: &AssetId) -> Option<Contents> {
    let bytes = project.bytes(asset.kind, &asset.name)?;
    Some(Contents::of(&project.path_for(asset)?, bytes))
}
