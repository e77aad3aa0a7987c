//! Writes tilesets.

use std::path::{Path, PathBuf};

use levelsmith_runtime::Problems;
use levelsmith_runtime::basics::Region;
use levelsmith_runtime::project::Project;
use levelsmith_runtime::scene::{Conflict, FileMerge, Side};
use levelsmith_runtime::schema::AssetKind;
use levelsmith_runtime::tiles::{Atlas, Role, Rule, Terrain, TileInfo, Tileset};

use crate::library;
use crate::writing::{self, Copies};

const NO_FOLDER: &str = "Save the scene first, so that its tilesets have a folder";

/// Why a new tileset cannot be called `name`, if it cannot.
pub fn name_fault(project: &Project, name: &str) -> Option<String> {
    if name.trim().is_empty() {
        Some("Give it a name".into())
    } else if !name.chars().all(|c| c.is_alphanumeric() || " _-".contains(c)) {
        Some("A name has letters, digits, spaces, _ and -".into())
    } else {
        project
            .names(AssetKind::Tileset)
            .iter()
            .any(|taken| taken.eq_ignore_ascii_case(name))
            .then(|| format!("There is a tileset {name} already"))
    }
}

/// `tileset` with its `columns` and its terrains' values spelt out, so that cells keep their
/// meaning when the sheet or the list of terrains changes.
pub fn with_columns(project: &Project, tileset: &Tileset) -> Tileset {
    let mut tileset = tileset.clone();
    [tileset.columns, _] = Atlas::new(tileset.clone(), project).layout();
    tileset.number_terrains();
    tileset
}

/// Whether the file of `atlas` leaves out any of those.
pub fn lacks_numbers(atlas: &Atlas) -> bool {
    atlas.lacks_columns() || atlas.tileset().terrains.iter().any(|terrain| terrain.value == 0)
}

/// Writes those numbers into the file of `name` if it lacks them, and says whether it did.
pub fn learn_columns(project: &Project, name: &str) -> Result<bool, SaveError> {
    match project.tileset(name) {
        Ok(atlas) if lacks_numbers(&atlas) && project.file(AssetKind::Tileset, name).is_some() => {
            save(project, name, [atlas.tileset(); 2], None).map(|()| true)
        }
        // A broken one is among the scene's problems.
        _ => Ok(false),
    }
}

/// Why a tileset was not saved. Its file is as it was.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    /// Our side is the edit, and theirs the file.
    #[error("the file was changed outside too")]
    Clash(Vec<Conflict>),
    #[error("the file was changed outside, and has an error: {}", .0.first().message)]
    Unreadable(Problems),
    #[error("{0}")]
    Refused(String),
}

impl From<Problems> for SaveError {
    fn from(problems: Problems) -> Self {
        Self::Refused(problems.to_string())
    }
}

fn place(project: &Project, name: &str) -> Result<PathBuf, SaveError> {
    library::refuse_moved(project).map_err(|error| SaveError::Refused(error.to_string()))?;
    project.place_for(AssetKind::Tileset, name).ok_or(SaveError::Refused(NO_FOLDER.to_owned()))
}

/// The whole text of a file for `tileset`.
fn new_text(project: &Project, path: &Path, tileset: &Tileset) -> Result<String, Problems> {
    let text = with_columns(project, tileset).to_ron();
    Tileset::parse(&text, path).map(|_| text)
}

/// Writes what `new` changes in `old` to the file of `name`, and its `columns`. The file keeps its
/// comments, and what was changed in it meanwhile. `answer` is for a clash that the user has seen.
pub fn save(
    project: &Project,
    name: &str,
    [old, new]: [&Tileset; 2],
    answer: Option<(&[Conflict], Side)>,
) -> Result<(), SaveError> {
    let path = place(project, name)?;
    if !path.exists() {
        let text = new_text(project, &path, new)?;
        return Ok(writing::create(&path, text.as_bytes()).map_err(Problems::from)?);
    }
    let merge = |texts: [&str; 3]| FileMerge::new(texts.map(|it| (&*path, it)), project.registry());
    writing::edit_existing(&path, |text| {
        let (in_file, _) = Tileset::parse(text, &path).map_err(SaveError::Unreadable)?;
        // They are compared in one spelling, so that a default that is written out is no change.
        let versions = numbered(project, [old, new, &in_file]).map(|it| it.to_ron());
        let joined = merge(versions.each_ref().map(String::as_str))?;
        let side = match answer {
            _ if joined.conflicts().is_empty() => Side::Ours,
            Some((seen, side)) if seen == joined.conflicts() => side,
            _ => return Err(SaveError::Clash(joined.conflicts().to_vec())),
        };
        let (mut wanted, _) = Tileset::parse(&joined.favoring(side), &path)?;
        if wanted.columns == 0 {
            // The sheet may have grown since the tiles got their numbers.
            let known = project.tileset(name).ok().filter(|it| is_cut_alike(it.tileset(), &wanted));
            wanted.columns = known.map_or(0, |atlas| atlas.layout()[0]);
        }
        let wanted = with_columns(project, &wanted);
        let text = merge([&in_file.to_ron(), text, &wanted.to_ron()])?.favoring(Side::Theirs);
        Tileset::parse(&text, &path)?;
        Ok(text)
    })
}

/// Replaces the file of `name` by `tileset`, once that is safe among `copies`.
pub fn overwrite(
    project: &Project,
    name: &str,
    tileset: &Tileset,
    copies: &Copies,
) -> Result<(), SaveError> {
    let path = place(project, name)?;
    let text = new_text(project, &path, tileset)?;
    Ok(writing::overwrite(&path, text.as_bytes(), copies).map_err(Problems::from)?)
}

fn is_cut_alike(a: &Tileset, b: &Tileset) -> bool {
    (a.tile_size, a.margin, a.spacing) == (b.tile_size, b.margin, b.spacing)
}

/// `[old, new, in_file]`, where a version that is silent on `columns` has not changed them, unless
/// it has cut the sheet anew.
fn numbered(project: &Project, versions: [&Tileset; 3]) -> [Tileset; 3] {
    let [old, ..] = versions;
    versions.map(|version| {
        let mut version = version.clone();
        version.number_terrains();
        if version.columns == 0 && is_cut_alike(&version, old) {
            version.columns = old.columns;
        } else {
            version = with_columns(project, &version);
        }
        version
    })
}

/// Adds a terrain of the tiles in `region` of the sheet, which is from then on the one for its
/// `role`. Says whether the tileset can build rooms.
pub fn set_terrain(
    project: &Project,
    tileset: &mut Tileset,
    noun: &str,
    role: Role,
    region: Region,
) -> bool {
    *tileset = with_columns(project, tileset);
    let atlas = Atlas::new(tileset.clone(), project);
    let pitch = tileset.tile_size.as_uvec2() + tileset.spacing;
    let span = |start: u32, length: u32, pitch: u32| start / pitch..=(start + length - 1) / pitch;
    let mut rule = Rule::default();
    for row in span(region.y, region.height, pitch.y) {
        rule.tiles
            .extend(span(region.x, region.width, pitch.x).map(|column| atlas.id_at(column, row)));
    }
    // The older one stays, since levels may be painted with it.
    for id in tileset.walls().into_iter().filter(|_| role == Role::Wall) {
        if tileset.tiles.iter().all(|it| it.id != id) {
            tileset.tiles.push(TileInfo::wall(id));
        }
    }
    tileset.terrains.iter_mut().filter(|it| it.role == role).for_each(|it| it.role = Role::Other);
    let mut names = std::iter::once(noun.to_owned()).chain((2..).map(|it| format!("{noun} {it}")));
    let mut terrain = Terrain::default();
    terrain.name =
        names.find(|name| tileset.terrains.iter().all(|it| it.name != *name)).unwrap_or_default();
    terrain.role = role;
    terrain.rules = vec![rule];
    tileset.add_terrain(terrain);
    [Role::Wall, Role::Floor].iter().all(|role| tileset.terrains.iter().any(|it| it.role == *role))
}
