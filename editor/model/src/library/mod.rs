//! Changes to a project's files as a whole: importing and slicing assets, and starting a
//! project. Nothing here knows egui, and nothing overwrites a file that it was not asked to.

pub mod sheet;
pub mod templates;
pub mod tilesets;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use levelsmith_runtime::files::{self, Memory};
use levelsmith_runtime::limits::MAX_TEXTURE_SIDE;
use levelsmith_runtime::project::Project;
use levelsmith_runtime::schema::AssetKind;

use crate::paths::check_name;
use crate::writing;

/// The file that a new asset called `name` gets.
pub fn path_for(project: &Project, kind: AssetKind, name: &str) -> io::Result<PathBuf> {
    check_name(name)?;
    project.place_for(kind, name).ok_or_else(|| io::Error::other("the scene has no folder yet"))
}

/// Writes a new asset as `wish`, or as `wish_2` and so on if that is taken, and gives its name.
/// An asset of that name with the same contents is used as it is.
pub fn add(project: &Project, kind: AssetKind, wish: &str, contents: &[u8]) -> io::Result<String> {
    add_as(project, kind, wish, kind.extension(), contents)
}

fn add_as(
    project: &Project,
    kind: AssetKind,
    wish: &str,
    ending: &str,
    contents: &[u8],
) -> io::Result<String> {
    let taken = project.names(kind);
    let has_contents = |name: &String| {
        project
            .file(kind, name)
            .is_some_and(|file| files::read_bytes(&file).is_ok_and(|bytes| bytes == contents))
    };
    let mut names =
        std::iter::once(wish.to_owned()).chain((2..).map(|number| format!("{wish}_{number}")));
    let is_free = |name: &String| {
        // A file that is to be moved or deleted is still there.
        let is_stored = project.place_for(kind, name).is_some_and(|file| file.exists());
        !taken.contains(name) && !is_stored
    };
    let name = names.find(|name| is_free(name) || has_contents(name)).unwrap_or_default();
    if is_free(&name) {
        refuse_moved(project)?;
        let usual = path_for(project, kind, &name)?;
        let is_usual = ending == kind.extension();
        writing::create(
            &if is_usual { usual } else { usual.with_extension(&ending[1..]) },
            contents,
        )?;
    }
    Ok(name)
}

/// The endings of the images that become PNG files as they are added.
const CONVERTED_IMAGES: [&str; 6] = [".bmp", ".gif", ".jpg", ".jpeg", ".tga", ".webp"];

/// The endings of all the images that can be added.
pub fn image_endings() -> Vec<&'static str> {
    [AssetKind::Texture.extensions(), &CONVERTED_IMAGES].concat()
}

/// The ending of `file`, if it is an image that has to be converted.
pub fn converted_ending(file: &Path) -> Option<&'static str> {
    let name = file.to_string_lossy().to_lowercase();
    CONVERTED_IMAGES.into_iter().find(|ending| name.ends_with(ending))
}

fn to_png(file: &Path) -> io::Result<Vec<u8>> {
    let mut limits = image::Limits::default();
    limits.max_image_width = Some(MAX_TEXTURE_SIDE);
    limits.max_image_height = Some(MAX_TEXTURE_SIDE);
    let mut reader = image::ImageReader::open(file)?.with_guessed_format()?;
    reader.limits(limits);
    let mut png = io::Cursor::new(Vec::new());
    let written =
        reader.decode().and_then(|it| it.to_rgba8().write_to(&mut png, image::ImageFormat::Png));
    written.map_err(io::Error::other)?;
    Ok(png.into_inner())
}

/// Gives the name that `file` has in the project, after copying it in if it lies outside.
pub fn import(project: &Project, kind: AssetKind, file: &Path) -> io::Result<String> {
    if let Some(name) = project.root().and_then(|root| kind.name_of(root, file)) {
        return Ok(name);
    }
    let (contents, name) = match converted_ending(file) {
        Some(_) => (to_png(file)?, file.with_extension("png")),
        None => (files::read_bytes(file)?, file.to_owned()),
    };
    let name = name.file_name().unwrap_or_default().to_string_lossy();
    let alone = Arc::new(Memory::from_iter([(&*name, &contents)]));
    let trial = Project::of(alone, project.registry().clone());
    match kind {
        AssetKind::Texture => trial.texture(&name).map(drop).map_err(io::Error::other)?,
        AssetKind::Sound => trial.sound(&name).map(drop).map_err(io::Error::other)?,
        _ => {}
    }
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let wish =
        stem.replace(|letter: char| !letter.is_alphanumeric() && !" -_".contains(letter), "_");
    add_as(project, kind, &wish, kind.extension_of(&name).unwrap_or(kind.extension()), &contents)
}

/// A write would make the folder again at its old place, with nothing else of the project in it.
pub fn refuse_moved(project: &Project) -> io::Result<()> {
    match project.root().filter(|root| !Path::new(".").join(root).is_dir()) {
        Some(root) => Err(io::Error::other(format!(
            "the project's folder {} is not there: use Save as first",
            root.display()
        ))),
        None => Ok(()),
    }
}
