//! The sample project, unpacked so that it opens as any other does.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use levelsmith_model::writing::{self, Batch, checksum};

/// Lists the checksum of each file as it was unpacked.
const UNPACKED: &str = ".unpacked";

/// The second is for a home folder that cannot be written.
fn folders(home: &Path) -> [PathBuf; 2] {
    let spare = std::env::temp_dir().join(format!("levelsmith-sample-{}", std::process::id()));
    [home.join("sample"), spare]
}

/// Writes the sample, and gives its folder. Files that were edited there stay as they are.
pub fn unpack(home: &Path, shipped: &[(PathBuf, Vec<u8>)]) -> io::Result<PathBuf> {
    let [usual, spare] = folders(home);
    let shipped: Vec<_> =
        shipped.iter().map(|(name, bytes)| (name.as_path(), &bytes[..])).collect();
    // Another editor that starts just now may have got in first.
    let written = write_into(&usual, &shipped).or_else(|_| write_into(&usual, &shipped));
    written.map(|()| usual).or_else(|error| {
        log::warn!("the sample goes to a temporary folder: {error}");
        write_into(&spare, &shipped).map(|()| spare)
    })
}

fn write_into(root: &Path, shipped: &[(&Path, &[u8])]) -> io::Result<()> {
    let old_list = writing::read(&root.join(UNPACKED))?;
    // Without a list, every file that differs counts as edited.
    let mut unpacked: BTreeMap<PathBuf, String> =
        serde_json::from_slice(old_list.as_deref().unwrap_or_default()).unwrap_or_default();
    let mut batch = Batch::default();
    for &(name, contents) in shipped {
        let seen = writing::read(&root.join(name))?;
        let is_current = seen.as_deref() == Some(contents);
        if is_current || seen.as_ref().is_none_or(|it| unpacked.get(name) == Some(&checksum(it))) {
            unpacked.insert(name.to_owned(), checksum(contents));
            if !is_current {
                batch.change(root.join(name), seen, Some(contents.to_vec()));
            }
        }
    }
    batch.change(root.join(UNPACKED), old_list, Some(serde_json::to_vec_pretty(&unpacked)?));
    Ok(batch.commit()?)
}

/// Where the assets of untitled scenes wait for Save as.
pub fn scratch_folder(home: &Path) -> PathBuf {
    home.join("untitled")
}

/// Whether `path` lies in a folder of ours, not of the user's.
pub fn contains(home: &Path, path: &Path) -> bool {
    folders(home).iter().chain([&scratch_folder(home)]).any(|folder| path.starts_with(folder))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_release_updates_only_the_files_that_were_not_edited() {
        let root = tempfile::tempdir().unwrap();
        let names = ["edited", "untouched", "deleted"].map(Path::new);
        write_into(root.path(), &names.map(|name| (name, b"first".as_slice()))).unwrap();
        std::fs::write(root.path().join("edited"), "mine").unwrap();
        std::fs::remove_file(root.path().join("deleted")).unwrap();
        write_into(root.path(), &names.map(|name| (name, b"second".as_slice()))).unwrap();
        let texts = names.map(|name| std::fs::read_to_string(root.path().join(name)).unwrap());
        assert_eq!(texts, ["mine", "second", "second"]);
    }
}
