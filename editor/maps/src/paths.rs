//! Finds the files that maps refer to, however their paths are written.

use std::path::{Path, PathBuf};

use levelsmith_model::paths::entries;
use levelsmith_runtime::Problems;
use levelsmith_runtime::project::Project;
use serde::de::DeserializeOwned;

/// The file that `written` means in the file `from`.
///
/// Backslashes and letter case do not matter. A path that leads nowhere, as one from another
/// machine does, is tried with fewer and fewer of its folders, near `from`.
pub fn find(from: &Path, written: &str) -> Option<PathBuf> {
    const FOLDERS_ABOVE: usize = 2;
    let folder = folder_of(from);
    let written = written.strip_prefix("file://").unwrap_or(written).replace('\\', "/");
    let parts: Vec<_> = written.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
    // A path that starts with two slashes names another machine on Windows.
    let direct =
        Some(folder.join(&written)).filter(|path| !written.starts_with("//") && path.is_file());
    direct.or_else(|| descend(folder, &parts)).or_else(|| {
        let bases =
            (0..=FOLDERS_ABOVE).map(|up| (0..up).fold(folder.to_owned(), |at, _| at.join("..")));
        let bases: Vec<_> = bases.collect();
        let named = &parts[parts.iter().rposition(|part| *part == "..").map_or(0, |at| at + 1)..];
        let mut tails = (0..named.len()).map(|start| &named[start..]);
        // A bare name proves too little to be looked for outside the map's own folder.
        tails.find_map(|tail| {
            let bases = if tail.len() > 1 { &bases[..] } else { &bases[..1] };
            bases.iter().find_map(|base| descend(base, tail))
        })
    })
}

pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(".".as_ref())
}

/// What tells one file from another, by whatever path it was reached.
pub fn identity(file: &Path) -> PathBuf {
    levelsmith_runtime::files::real_path(file).unwrap_or_else(|_| file.to_owned())
}

/// The last part of `written`, without its extension.
pub fn stem(written: &str) -> &str {
    let name = written.rsplit(['/', '\\']).next().unwrap_or(written);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

pub fn stem_of(file: &Path) -> String {
    stem(&file.to_string_lossy()).to_owned()
}

/// The way from the folder `from`, which need not be there yet, to `file`, with `/` between the steps.
pub fn way(from: &Path, file: &Path) -> String {
    let real = |path: &Path| {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let found = path.ancestors().find_map(|above| {
            Some(
                levelsmith_runtime::files::real_path(above)
                    .ok()?
                    .join(path.strip_prefix(above).ok()?),
            )
        });
        found.unwrap_or(path.clone())
    };
    let [from, file] = [from, file].map(real);
    let shared = from.components().zip(file.components()).take_while(|(a, b)| a == b).count();
    let up = from.components().skip(shared).map(|_| "..".into());
    let down = file.components().skip(shared).map(|step| step.as_os_str().to_string_lossy());
    up.chain(down).collect::<Vec<_>>().join("/")
}

/// What the text file at `path` of `project` says, if it is there.
pub fn text(project: &Project, path: &str) -> Result<Option<String>, Problems> {
    let files = project.storage();
    files.is_file(path.as_ref()).then(|| files.read_text(path.as_ref())).transpose()
}

/// The same for one that serde describes.
pub fn stored<T: DeserializeOwned>(project: &Project, path: &str) -> Result<Option<T>, Problems> {
    let parse =
        |text: String| levelsmith_model::stored::parse(&text, &project.storage().root().join(path));
    text(project, path)?.map(parse).transpose()
}

fn descend(folder: &Path, parts: &[&str]) -> Option<PathBuf> {
    let step = |at: PathBuf, part: &&str| {
        Some(at.join(part)).filter(|exact| exact.exists()).or_else(|| {
            let wanted = part.to_lowercase();
            let name = |path: &PathBuf| Some(path.file_name()?.to_string_lossy().to_lowercase());
            entries(&at).into_iter().find(|path| name(path).is_some_and(|name| name == wanted))
        })
    };
    parts.iter().try_fold(folder.to_owned(), step).filter(|path| path.is_file())
}
