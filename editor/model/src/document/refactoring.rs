//! Changes that reach every file of a project: rename, replace, duplicate and delete.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use levelsmith_runtime::project::{Contents, FileChange, FileChanges, Project, ProjectPath};
use levelsmith_runtime::scene::{Edit, Level, Side};
use levelsmith_runtime::schema::{AssetId, AssetKind, EntityId, Value, quoted};
use levelsmith_runtime::{Problems, parallel};

use super::{Change, Transaction};
use crate::paths;
use crate::tuning::Tuning;
use crate::uses::{FileKind, Holder, Index, IndexedFile, Named, Renaming};

/// Gives `target` the name `to` in every file.
///
/// # Errors
/// There is no such thing, the name is taken, or a file that may use it has errors.
pub fn rename(index: &Index, target: &Named, to: &str) -> Result<Transaction, Problems> {
    index.require_readable(target)?;
    let change = match target {
        Named::Asset(asset) => rename_asset(index, asset, to)?,
        _ => rename_entity(index, target.asset(), target.name(), to)?,
    };
    Ok(Transaction::new(format!("Rename {}", target.name()), []).after(change))
}

fn rename_asset(index: &Index, asset: &AssetId, to: &str) -> Result<Change, Problems> {
    let project = &index.level().project;
    let from = own_file(index, asset)?;
    // It stays in its folder, whether that is the usual one or the top of the project.
    let is_in_usual_folder = from.as_str().starts_with(&format!("{}/", asset.kind.folder()));
    let usual = free_place(index, &AssetId::new(asset.kind, to), Some(asset))?;
    let at_top = ProjectPath::new(&format!("{to}{}", asset.kind.extension()));
    let at_top = at_top.filter(|path| !is_in_usual_folder && path.asset() == usual.asset());
    let place = at_top.unwrap_or(usual).with_ending_of(from.as_str());
    let mut moves = BTreeMap::from([(from.clone(), place.clone())]);
    if let Some((old, new)) = Tuning::file_of(&from).zip(Tuning::file_of(&place))
        && project.contents(&old)?.is_some()
    {
        moves.insert(old, new);
    }
    let names = BTreeMap::from([(Named::Asset(asset.clone()), to.to_owned())]);
    let renaming = Renaming { names, moves };
    let mut change = followed(index, &renaming, |_| true);
    follow_in_imports(project, &renaming, &mut change.files)?;
    Ok(Change { renaming: Some(Arc::new(renaming)), ..change })
}

/// What imports gave is no use of an asset, but a later import is compared with it by name.
fn follow_in_imports(
    project: &Project,
    renaming: &Renaming,
    changes: &mut FileChanges,
) -> Result<(), Problems> {
    let ledger = Path::new(paths::IMPORT_LEDGER);
    // A project with no imports has no such folder.
    for item in project.storage().list(ledger.parent().unwrap_or(ledger)).unwrap_or_default() {
        let Some(path) = ProjectPath::from_relative(&item.path).filter(|_| !item.is_folder) else {
            continue;
        };
        let Some(before) = project.contents(&path)? else { continue };
        let text = String::from_utf8_lossy(&before.bytes()).into_owned();
        let after = if item.path == ledger {
            let entry = |asset: &AssetId| format!("asset: {}", quoted(&asset.to_string()));
            let follow = |text: String, (old, new): (&Named, &String)| {
                text.replace(&entry(old.asset()), &entry(&AssetId::new(old.asset().kind, new)))
            };
            before.with_text(renaming.names.iter().fold(text, follow))
        } else {
            let kind =
                if text.starts_with("Tileset") { FileKind::Tileset } else { FileKind::Entities };
            renaming.follow(&before, &Holder { kind, ..Holder::of_entities(None) }, project)
        };
        if after != before {
            changes.push(path, FileChange { before: Some(before), after: Some(after) });
        }
    }
    Ok(())
}

fn rename_entity(index: &Index, file: &AssetId, from: &str, to: &str) -> Result<Change, Problems> {
    let level = index.level();
    let rename = Edit::Rename { from: EntityId::new(from), to: EntityId::new(to) };
    let home = level.at(file)?;
    if !home.scene.contains(from) && home.blueprint(from).is_some() {
        let message = format!("`{from}` is a part of an instance: rename it in its prefab");
        return Err(index.refusal(message));
    }
    let renamed = home.edited([&rename]).map_err(|error| index.refusal(error))?;
    let renaming = Renaming { names: index.entity_names(file, from, to)?, ..Renaming::default() };
    let mut after = followed(index, &renaming, |_| true).merged_into(level, Side::Ours);
    // An id that the file has twice is told apart only in the scene, and not in its text.
    if after.at(file)?.scene.contains(from) {
        after = after.edited([&rename.inside(file)]).map_err(|error| index.refusal(error))?;
    }
    if let Some(error) = after.at(file)?.new_errors(&home).first().filter(|_| renamed.is_prefab()) {
        return Err(error.clone().into());
    }
    let after = with_arrivals_kept(index, &renaming, after)?;
    let change = Change::between(level, &after);
    Ok(Change { renaming: Some(Arc::new(renaming)), ..change })
}

/// An instance may give a scene and take the entity there from its prefab, or the other way
/// round. So each way into a scene is compared with where it should lead.
fn with_arrivals_kept(
    index: &Index,
    renaming: &Renaming,
    mut after: Level,
) -> Result<Level, Problems> {
    for (file, old) in index.levels(index.level()) {
        let wanted = old.arrivals();
        let asset = file.asset().filter(|_| !file.is_own);
        if wanted.is_empty() {
            continue;
        }
        let now = asset.as_ref().map_or(Ok(after.clone()), |asset| after.at(asset))?;
        let mut edits = Vec::new();
        for (wanted, actual) in wanted.into_iter().zip(now.arrivals()) {
            let target = Named::Entity(wanted.scene, wanted.entity);
            let id = renaming.names.get(&target).map_or(target.name(), String::as_str);
            if *actual.entity != *id {
                let edit = Edit::set(actual.path, &Value::Text(id.into()));
                edits.push(asset.iter().fold(edit, Edit::inside));
            }
        }
        after = after.edited(&edits).map_err(|error| index.refusal(error))?;
    }
    Ok(after)
}

/// What `renaming` does to the text of the files that `may_change`.
fn followed(
    index: &Index,
    renaming: &Renaming,
    may_change: impl Fn(&IndexedFile) -> bool,
) -> Change {
    let project = &index.level().project;
    let files: Vec<_> = index.files().iter().filter(|file| may_change(file)).collect();
    let follow = |file: &IndexedFile| renaming.follow(&file.contents, &file.holder, project);
    let mut change = Change::default();
    for (file, after) in files.iter().zip(parallel::map(files.clone(), follow)) {
        match (&file.path, file.contents.scene().zip(after.scene())) {
            _ if after == file.contents => {}
            (_, Some((old, new))) if file.is_own => change.scene = Some([old.clone(), new.clone()]),
            (Some(path), _) => {
                let before = Some(file.contents.clone()).filter(|_| !file.is_built_in);
                change
                    .files
                    .push(renaming.place_of(path), FileChange { before, after: Some(after) });
            }
            (None, _) => {}
        }
    }
    change
}

/// Has every file that uses `old` use the asset `new` of the same kind. Both assets stay.
///
/// # Errors
/// There is no `new`, nothing uses `old`, or a file that may use it has errors.
pub fn replace(index: &Index, old: &AssetId, new: &str) -> Result<Transaction, Problems> {
    index.require_readable(&Named::Asset(old.clone()))?;
    if new.is_empty() {
        return Err(index.refusal(format!("choose a {} to take its place", old.kind.noun())));
    }
    let new = AssetId::new(old.kind, new);
    if !index.level().project.has(new.kind, &new.name) {
        return Err(index.missing(&new));
    }
    // What the new one is made of keeps the old one, or it would contain itself.
    let files: HashMap<_, _> =
        index.files().iter().filter_map(|it| Some((it.asset()?, it))).collect();
    let mut inside = HashSet::new();
    let mut unvisited = Vec::from_iter((new.kind == AssetKind::Prefab).then_some(&new));
    while let Some(asset) = unvisited.pop() {
        if let Some(file) = files.get(asset).filter(|_| inside.insert(asset.clone())) {
            unvisited.extend(file.named_assets().filter(|it| it.kind == AssetKind::Prefab));
        }
    }
    let names = BTreeMap::from([(Named::Asset(old.clone()), new.name.to_string())]);
    // Pins, sets and recordings speak of the old one's own fields, and that stays.
    let may_change = |file: &IndexedFile| {
        !matches!(file.holder.kind, FileKind::Tuning | FileKind::Recording)
            && file.asset().is_none_or(|it| !inside.contains(&it))
    };
    let change = followed(index, &Renaming { names, ..Renaming::default() }, may_change);
    if change.is_empty() {
        return Err(
            index.refusal(format!("nothing uses `{}` that could use `{}`", old.name, new.name))
        );
    }
    Ok(Transaction::new(format!("Replace {} by {}", old.name, new.name), []).after(change))
}

/// Adds a copy of `asset`, which may be built in, called `name`.
///
/// # Errors
/// There is no such asset, or the name is taken.
pub fn duplicate(index: &Index, asset: &AssetId, name: &str) -> Result<Transaction, Problems> {
    let level = index.level();
    let place = free_place(index, &AssetId::new(asset.kind, name), None)?;
    let original = level.project.path_of(asset);
    let place = place.with_ending_of(original.as_ref().map_or("", ProjectPath::as_str));
    let copy = match asset.kind {
        AssetKind::Scene | AssetKind::Prefab => {
            let named = level.at(asset)?.edited([&Edit::SetName(name.to_owned())]);
            Contents::Scene(named.map_err(|error| index.refusal(error))?.scene)
        }
        kind => Contents::Bytes(
            level.project.bytes(kind, &asset.name).ok_or_else(|| index.missing(asset))?,
        ),
    };
    let files = FileChanges::from_iter([(place, FileChange { before: None, after: Some(copy) })]);
    Ok(Transaction::new(format!("Duplicate {}", asset.name), []).after(Change::of_files(files)))
}

/// Removes the file of `asset`, and a scene's tuning with it. What uses it stays as it is.
///
/// # Errors
/// It is built in, or cannot be read.
pub fn delete(index: &Index, asset: &AssetId) -> Result<Transaction, Problems> {
    let file = own_file(index, asset)?;
    let mut files = FileChanges::default();
    for path in Tuning::file_of(&file).into_iter().chain([file]) {
        let before = index.level().project.contents(&path)?;
        files.push(path, FileChange { before, after: None });
    }
    Ok(Transaction::new(format!("Delete {}", asset.name), []).after(Change::of_files(files)))
}

fn own_file(index: &Index, asset: &AssetId) -> Result<ProjectPath, Problems> {
    let level = index.level();
    let own = level.file().filter(|own| own.asset().as_ref() == Some(asset));
    match own.or_else(|| level.project.path_of(asset)) {
        Some(path) => Ok(path),
        None if level.project.has(asset.kind, &asset.name) => {
            Err(index.refusal(format!("`{}` is built in: duplicate it instead", asset.name)))
        }
        None => Err(index.missing(asset)),
    }
}

/// The usual file of a new asset. Its name may differ from that of `itself` in letter case alone.
fn free_place(
    index: &Index,
    asset: &AssetId,
    itself: Option<&AssetId>,
) -> Result<ProjectPath, Problems> {
    let project = &index.level().project;
    paths::check_name(&asset.name).map_err(|error| index.refusal(error))?;
    // Windows and macOS would take two such names for one file.
    let is_taken = |other: &String| {
        let is_itself = itself.is_some_and(|it| it.name == *other && *it != *asset);
        other.to_lowercase() == asset.name.to_lowercase() && !is_itself
    };
    if project.names(asset.kind).iter().any(is_taken) {
        return Err(index.refusal(format!("the name `{}` is taken", asset.name)));
    }
    if AssetId::spelt(asset.kind, &asset.name) != *asset {
        return Err(
            index.refusal("give the bare name, without the usual folder or the file's ending")
        );
    }
    let place = ProjectPath::usual(asset);
    place.ok_or_else(|| index.refusal(format!("`{}` cannot name a file", asset.name)))
}
