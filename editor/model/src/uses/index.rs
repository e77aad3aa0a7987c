//! All the names in all the files of a project, read in one pass.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use levelsmith_runtime::limits::MAX_PREFAB_NESTING;
use levelsmith_runtime::project::{Contents, Project, ProjectPath};
use levelsmith_runtime::scene::Level;
use levelsmith_runtime::schema::{AssetId, AssetKind, EntityId};
use levelsmith_runtime::{Problem, Problems, files, parallel};

use super::beyond_exits::Ways;
use super::{FileKind, Holder, Mention, Named};
use crate::paths;

/// A place that refers to something.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub struct Use {
    /// The file, from the project's folder. A built-in one starts with `built-in/`.
    pub file: String,
    /// Where in it, as in `gate.Exit.scene`.
    pub field: String,
    /// The scene or the prefab that the file is.
    #[serde(skip)]
    pub asset: Option<AssetId>,
    /// The entity that it lies in.
    #[serde(skip)]
    pub entity: Option<EntityId>,
}

/// One file of an [`Index`].
pub struct IndexedFile {
    /// Its place. The level that the index was made from may have none yet.
    pub path: Option<ProjectPath>,
    /// What its names are read against.
    pub holder: Holder,
    /// What it holds, unsaved edits included.
    pub contents: Contents,
    /// Whether it is a built-in asset, for which `path` is the place of a copy.
    pub is_built_in: bool,
    /// Whether it is the level that the index was made from.
    pub is_own: bool,
    /// Its names, or why they cannot be known.
    pub mentions: Result<Vec<Mention>, Problem>,
}

impl IndexedFile {
    fn new(
        path: Option<ProjectPath>,
        holder: Holder,
        contents: Contents,
        project: &Project,
    ) -> Self {
        let mentions = read_mentions(path.as_ref(), &holder, &contents, project);
        let mentions = mentions.map_err(|problems| problems.first().clone());
        Self { path, holder, contents, is_built_in: false, is_own: false, mentions }
    }

    /// The asset that it is.
    pub fn asset(&self) -> Option<AssetId> {
        self.path.as_ref()?.asset()
    }

    /// The assets that it names.
    pub fn named_assets(&self) -> impl Iterator<Item = &AssetId> {
        self.mentions.iter().flatten().filter_map(|mention| match &mention.target {
            Named::Asset(asset) => Some(asset),
            _ => None,
        })
    }

    fn used_at(&self, owner: &str, field: String) -> Use {
        let file = match &self.path {
            Some(path) if self.is_built_in => format!("built-in/{path}"),
            Some(path) => path.to_string(),
            None => "Untitled".to_owned(),
        };
        let entity = (self.holder.kind == FileKind::Entities).then(|| EntityId::new(owner));
        Use { file, field, asset: self.asset(), entity }
    }
}

fn read_mentions(
    path: Option<&ProjectPath>,
    holder: &Holder,
    contents: &Contents,
    project: &Project,
) -> Result<Vec<Mention>, Problems> {
    let file = path.map(|path| project.locate(path)).unwrap_or_default();
    let text = files::decode_text(contents.bytes().to_vec(), &file)?;
    let mut mentions = Vec::new();
    let mut note = |mention: Mention| {
        mentions.extend((!mention.field.is_empty()).then_some(mention));
        None
    };
    let walked = holder.rewrite(&text, project, &mut note);
    walked.map_err(|error| Problem::at(&file, &text, error.offset, error.message))?;
    Ok(mentions)
}

/// The names in each file of a project, as it is with its unsaved edits.
pub struct Index {
    level: Level,
    files: Vec<IndexedFile>,
    /// The files that hold each name.
    holders: HashMap<Named, BTreeSet<usize>>,
}

impl Index {
    /// Reads the project of `level`, on all cores.
    ///
    /// # Errors
    /// A folder or a file cannot be read.
    pub fn new(level: &Level) -> Result<Self, Problems> {
        // What is read here is not for the level to keep, or to watch.
        let level =
            Level::new(&level.path, level.scene.clone(), Arc::new(level.project.detached()));
        let project = &*level.project;
        let own = Contents::Scene(level.scene.clone());
        let own = IndexedFile::new(level.file(), Holder::of_entities(level.asset()), own, project);
        let read = |path: ProjectPath| -> Result<_, Problems> {
            let found = Holder::of(&path, project).zip(project.contents(&path)?);
            Ok(found.map(|(holder, it)| IndexedFile::new(Some(path), holder, it, project)))
        };
        let others = parallel::map(other_files(&level)?, read);
        let mut files = vec![IndexedFile { is_own: true, ..own }];
        for file in others {
            files.extend(file?);
        }
        add_built_in(&mut files, project);
        look_beyond_exits(&mut files, project);
        let mut holders: HashMap<_, BTreeSet<_>> = HashMap::new();
        for (place, file) in files.iter().enumerate() {
            for mention in file.mentions.iter().flatten() {
                holders.entry(mention.target.clone()).or_default().insert(place);
            }
        }
        Ok(Self { level, files, holders })
    }

    /// The level that it was made from.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The files, that of the level first.
    pub fn files(&self) -> &[IndexedFile] {
        &self.files
    }

    /// Makes sure that no file hides a use of `named` behind an error.
    ///
    /// # Errors
    /// The error of the first file that could.
    pub fn require_readable(&self, named: &Named) -> Result<(), Problems> {
        let name = named.name();
        // Only a file that leads to a scene can name an entity there.
        let scene = Some(named.asset()).filter(|asset| asset.kind == AssetKind::Scene);
        let needed = scene.map(|scene| scene.name.as_str()).into_iter().chain([name]);
        for file in &self.files {
            let Err(problem) = &file.mentions else { continue };
            // In UTF-16 a zero stands beside each letter.
            let text = String::from_utf8_lossy(&file.contents.bytes()).replace('\0', "");
            if needed.clone().all(|name| text.contains(name.rsplit('/').next().unwrap_or(name))) {
                let mut problem = problem.clone();
                problem.message += &format!("; this file may use `{name}`, so mend it first");
                return Err(problem.into());
            }
        }
        Ok(())
    }

    /// Where `target` is used. For an entity that includes its parts, and its copies in instances.
    ///
    /// # Errors
    /// There is no such thing, or a file that may use it has errors.
    pub fn uses(&self, target: &Named) -> Result<Vec<Use>, Problems> {
        self.require_readable(target)?;
        let targets: HashSet<_> = match target {
            Named::Entity(file, id) => self.entity_names(file, id, id)?.into_keys().collect(),
            _ => HashSet::from([target.clone()]),
        };
        let mut uses = BTreeSet::new();
        for place in targets.iter().filter_map(|it| self.holders.get(it)).flatten() {
            let file = &self.files[*place];
            let found = file.mentions.iter().flatten().filter(|it| targets.contains(&it.target));
            uses.extend(found.map(|mention| file.used_at(&mention.owner, mention.field.clone())));
        }
        if matches!(target, Named::Entity(..)) {
            // An instance may take the scene from its prefab, and give the entity itself.
            for (file, level) in self.levels(&self.level) {
                for arrival in level.arrivals() {
                    let is_meant = targets.contains(&Named::Entity(arrival.scene, arrival.entity));
                    uses.extend(
                        is_meant
                            .then(|| file.used_at(&arrival.path.entity, arrival.path.to_string())),
                    );
                }
            }
        }
        let asset = target.asset();
        if uses.is_empty() && !self.level.project.has(asset.kind, &asset.name) {
            return Err(self.missing(asset));
        }
        Ok(uses.into_iter().collect())
    }

    /// The error for an asset that is not there.
    pub fn missing(&self, asset: &AssetId) -> Problems {
        self.refusal(self.level.project.missing(asset.kind, &asset.name))
    }

    /// An error that lies in no one file.
    pub fn refusal(&self, message: impl ToString) -> Problems {
        let root = self.level.project.root().unwrap_or(".".as_ref());
        Problem::in_file(root, message.to_string()).into()
    }

    /// Each prefab and then each scene that can be read, as it is in the project of `version`.
    pub fn levels<'a>(
        &'a self,
        version: &'a Level,
    ) -> impl Iterator<Item = (&'a IndexedFile, Level)> {
        let mut files: Vec<_> = self.files.iter().collect();
        files.retain(|file| file.holder.kind == FileKind::Entities);
        files.sort_by_key(|file| file.asset().is_none_or(|it| it.kind == AssetKind::Scene));
        files.into_iter().filter_map(|file| match file.is_own {
            true => Some((file, version.clone())),
            false => Some((file, version.at(&file.asset()?).ok()?)),
        })
    }

    /// Each name that changes if the entity that `file` lists as `from` is called `to`: its own,
    /// those of its parts, and theirs inside every instance.
    ///
    /// # Errors
    /// The file does not list that entity.
    pub fn entity_names(
        &self,
        file: &AssetId,
        from: &str,
        to: &str,
    ) -> Result<BTreeMap<Named, String>, Problems> {
        let level = self.level.at(file)?;
        if level.blueprint(from).is_none() {
            return Err(
                Problem::in_file(&level.path, level.scene.no_entity(from).to_string()).into()
            );
        }
        let listed = level.scene.listed_for(from).map_or(from, EntityId::as_str);
        let ids = level.blueprints(listed).into_iter().filter_map(|entity| {
            let rest =
                entity.id.strip_prefix(from).filter(|it| it.is_empty() || it.starts_with('/'))?;
            Some([entity.id.to_string(), format!("{to}{rest}")])
        });
        let mut names = BTreeMap::new();
        self.spread(file, ids.collect(), 0, &mut names);
        Ok(names)
    }

    /// `ids` are old and new ids in `file`, which lies `depth` instances above the renamed entity.
    fn spread(
        &self,
        file: &AssetId,
        ids: Vec<[String; 2]>,
        depth: usize,
        names: &mut BTreeMap<Named, String>,
    ) {
        let mut is_new = false;
        for [old, new] in &ids {
            let entity = Named::Entity(file.clone(), EntityId::new(old));
            is_new |= names.insert(entity, new.clone()).is_none();
        }
        if file.kind != AssetKind::Prefab || !is_new || depth > MAX_PREFAB_NESTING {
            return;
        }
        let level = self.level.at(file).ok();
        let Some(root) = level.and_then(|level| level.scene.ids().next().cloned()) else { return };
        // Instances call the root by their own ids, and its parts without its name.
        if ids.iter().any(|[old, _]| *old == *root) {
            return;
        }
        let prefix = format!("{root}/");
        let part = |id: String| id.strip_prefix(&prefix).map_or(id.clone(), str::to_owned);
        let parts: Vec<_> = ids.into_iter().map(|pair| pair.map(part)).collect();
        for [old, new] in &parts {
            names.insert(Named::Part(file.clone(), old.into()), new.clone());
        }
        let prefab = Named::Asset(file.clone());
        for holder in self.holders.get(&prefab).into_iter().flatten().map(|it| &self.files[*it]) {
            let Some(outer) = holder.asset() else { continue };
            let mentions = holder.mentions.iter().flatten().filter(|it| it.target == prefab);
            let instances = mentions.filter_map(|mention| mention.field.strip_suffix(".prefab"));
            let inside =
                |id| parts.iter().map(move |pair| pair.clone().map(|it| format!("{id}/{it}")));
            self.spread(&outer, instances.flat_map(inside).collect(), depth + 1, names);
        }
    }
}

/// The project's files that hold names, but for that of `level`. One with two names counts once.
fn other_files(level: &Level) -> Result<Vec<ProjectPath>, Problems> {
    let project = &level.project;
    let endings = FileKind::ENDINGS.map(|(ending, _)| ending);
    let stored = project.root().map(|root| paths::project_files(root, &endings)).transpose()?;
    let mut stored = stored.unwrap_or_default();
    stored.sort_by_cached_key(|file| file.is_symlink());
    let mut real_paths = HashSet::new();
    real_paths.extend(levelsmith_runtime::files::real_path(&level.path));
    stored.retain(|file| {
        real_paths
            .insert(levelsmith_runtime::files::real_path(file).unwrap_or_else(|_| file.clone()))
    });
    let mut files: BTreeSet<_> = stored.iter().filter_map(|file| project.path_in(file)).collect();
    files.extend(project.unsaved().paths().cloned());
    level.file().inspect(|own| _ = files.remove(own));
    Ok(files.into_iter().collect())
}

/// Adds the built-in prefabs and tilesets that are used, since they may name the project's assets.
fn add_built_in(files: &mut Vec<IndexedFile>, project: &Project) {
    let mut seen: HashSet<_> = files.iter().filter_map(IndexedFile::asset).collect();
    let mut next = 0;
    while let Some(file) = files.get(next) {
        let named: Vec<_> =
            file.named_assets().filter(|it| seen.insert((*it).clone())).cloned().collect();
        for asset in named {
            let Some(path) = project.path_for(&asset) else { continue };
            if let Some((holder, contents)) =
                Holder::of(&path, project).zip(project.built_in(&path))
            {
                let file = IndexedFile::new(Some(path), holder, contents, project);
                files.push(IndexedFile { is_built_in: true, ..file });
            }
        }
        next += 1;
    }
}

/// Reads again the recordings and tuning files that name entities of later scenes.
fn look_beyond_exits(files: &mut [IndexedFile], project: &Project) {
    let ways = Ways::of(files);
    let of_file = |file: &IndexedFile| match file.holder.kind {
        FileKind::Recording | FileKind::Tuning => ways.found_beyond(file),
        _ => HashMap::new(),
    };
    let found: Vec<_> = files.iter().map(of_file).collect();
    for (file, beyond_exits) in files.iter_mut().zip(found).filter(|(_, it)| !it.is_empty()) {
        let holder = Holder { beyond_exits, ..file.holder.clone() };
        *file = IndexedFile::new(file.path.clone(), holder, file.contents.clone(), project);
    }
}
