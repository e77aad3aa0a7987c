//! Puts a new version of a file in the place of the old one, and looks at what really came out.
//!
//! Other programs take no lock, so one may write just after the last look at the file. Its version
//! then goes back in, and the write fails as if it had been seen in time.

use std::fs::{self, File, Metadata};
use std::io::{self, Read, Write};
use std::path::Path;
use std::slice;

use super::{Cause, Copies, Lock, busy};

/// How a new version is written.
#[derive(Clone, Copy, Default)]
pub(super) struct Manner {
    pub is_program: bool,
    /// Whether to go on without waiting for the disk. Only for a file that replaces nothing.
    pub is_hasty: bool,
}

/// A file's contents, one part after another. Those of a large scene are never joined.
pub(super) type Pieces<'a> = &'a [&'a [u8]];

/// `None` is no file.
pub(super) fn is_same(bytes: Option<&[u8]>, pieces: Option<Pieces<'_>>) -> bool {
    let (Some(bytes), Some(pieces)) = (bytes, pieces) else {
        return bytes.is_none() && pieces.is_none();
    };
    let rest = pieces.iter().try_fold(bytes, |rest, piece| rest.strip_prefix(*piece));
    rest.is_some_and(<[u8]>::is_empty)
}

impl Lock {
    /// Takes the file from `seen` to `new`, where `None` is no file. A symlink stays a symlink,
    /// and the file's mode stays.
    pub fn change(&self, seen: Option<&[u8]>, new: Option<&[u8]>) -> Result<(), Cause> {
        self.change_in(Manner::default(), seen, new.as_ref().map(slice::from_ref))
    }

    pub(super) fn change_in(
        &self,
        manner: Manner,
        seen: Option<&[u8]>,
        new: Option<Pieces<'_>>,
    ) -> Result<(), Cause> {
        self.discard_spares();
        if is_same(seen, new) {
            return self.expect(seen);
        }
        if let Some(new) = new {
            self.prepare(new, manner)?;
        }
        self.expect(seen)?;
        self.commit(seen, new)?;
        if !manner.is_hasty {
            self.sync_folder();
        }
        if seen.is_some() && new.is_some() {
            self.announce();
        }
        Ok(())
    }

    /// A watcher that joins events, as Bevy's does, takes the swap for a rename and reloads nothing.
    fn announce(&self) {
        self.discard_spares();
        let touch = |file: File| file.set_modified(file.metadata()?.modified()?);
        if let Err(error) = File::options().append(true).open(&self.target).and_then(touch) {
            log::debug!("cannot touch {}: {error}", self.target.display());
        }
    }

    fn expect(&self, seen: Option<&[u8]>) -> Result<(), Cause> {
        if holds(&self.target, seen)? { Ok(()) } else { Err(Cause::Changed) }
    }

    pub(super) fn prepare(&self, contents: Pieces<'_>, manner: Manner) -> io::Result<()> {
        let old = unless_missing(self.target.metadata())?;
        // A rename would replace a read-only file without complaint.
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        let [spare, _] = self.spares();
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(
            &mut options,
            if manner.is_program { 0o777 } else { 0o666 },
        );
        let mut file = busy::wait_out(|| options.write(true).create_new(true).open(&spare))?;
        if let Some(old) = old.filter(|old| old.is_file() && !manner.is_program) {
            inherit(&file, &old);
        }
        let mut buffer = io::BufWriter::new(&mut file);
        contents.iter().try_for_each(|piece| buffer.write_all(piece))?;
        buffer.into_inner()?;
        if manner.is_hasty { Ok(()) } else { file.sync_all() }
    }

    /// The part that comes after the last look at the file.
    pub(super) fn commit(&self, seen: Option<&[u8]>, new: Option<Pieces<'_>>) -> Result<(), Cause> {
        let [spare, _] = self.spares();
        if seen.is_none() {
            return move_to_free_place(&spare, &self.target);
        }
        let moved = if new.is_some() { self.swap() } else { busy::rename(&self.target, &spare) };
        unless_missing(moved)?.ok_or(Cause::Changed)?;
        if holds(&spare, seen).unwrap_or(false) {
            return Ok(());
        }
        match move_to_free_place(&spare, &self.target) {
            Err(Cause::Changed) => self.swap()?,
            restored => return restored.and(Err(Cause::Changed)),
        }
        // There may have been yet another write, in the moment that ours was in place.
        if let Some(other) = read(&spare)?.filter(|other| !is_same(Some(other), new)) {
            let copies = Copies::in_users_home();
            copies.keep(&self.target, &other).map_err(io::Error::from)?;
            let note = copies.note().unwrap_or_default();
            return Err(
                io::Error::other(format!("another program keeps writing it. {note}")).into()
            );
        }
        Err(Cause::Changed)
    }

    /// The file and the first spare trade places.
    fn swap(&self) -> io::Result<()> {
        #[cfg(any(target_os = "linux", target_os = "macos"))]
        {
            use rustix::fs::{CWD, RenameFlags, renameat_with};
            let [spare, _] = self.spares();
            // Not every file system can. Any other failure comes up again below.
            if renameat_with(CWD, &spare, CWD, &self.target, RenameFlags::EXCHANGE).is_ok() {
                return Ok(());
            }
        }
        self.swap_by_link()
    }

    pub(super) fn swap_by_link(&self) -> io::Result<()> {
        let [spare, aside] = self.spares();
        // FAT has no hard links.
        fs::hard_link(&self.target, &aside)
            .or_else(|_| fs::copy(&self.target, &aside).map(drop))?;
        busy::rename(&spare, &self.target)?;
        busy::rename(&aside, &spare)
    }

    /// Makes the rename outlast a power cut. The file is in place whether or not that works.
    fn sync_folder(&self) {
        if let Some(folder) = self.target.parent().filter(|_| cfg!(unix))
            && let Err(error) = File::open(folder).and_then(|folder| folder.sync_all())
        {
            log::debug!("cannot flush {}: {error}", folder.display());
        }
    }
}

/// Renames `from`, unless something is at `to`.
pub(super) fn move_to_free_place(from: &Path, to: &Path) -> Result<(), Cause> {
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    {
        use rustix::fs::{CWD, RenameFlags, renameat_with};
        // Not every file system can. Any other failure comes up again below.
        if renameat_with(CWD, from, CWD, to, RenameFlags::NOREPLACE).is_ok() {
            return Ok(());
        }
    }
    let [old, new] = [from, to].map(|it| it.to_string_lossy().to_lowercase());
    if old == new && same_file::is_same_file(from, to).unwrap_or(false) {
        // The file system takes both spellings for one, and may take the rename for done.
        let aside = to.with_added_extension("levelsmith-recased");
        busy::rename(from, &aside)?;
        return Ok(busy::rename(&aside, to).inspect_err(|_| _ = busy::rename(&aside, from))?);
    }
    match fs::hard_link(from, to) {
        Ok(()) => Ok(fs::remove_file(from)?),
        Err(_) if to.symlink_metadata().is_ok() => Err(Cause::Changed),
        Err(_) => Ok(busy::rename(from, to)?),
    }
}

/// Gives `file` the owner and the mode of the one that it replaces, as far as that is allowed.
fn inherit(file: &File, old: &Metadata) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let owned = fchown(file, Some(old.uid()), Some(old.gid()));
        if let Err(error) = owned.or_else(|_| fchown(file, None, Some(old.gid()))) {
            log::warn!("a saved file cannot keep its group: {error}");
        }
    }
    if let Err(error) = file.set_permissions(old.permissions()) {
        log::warn!("a saved file cannot keep its mode: {error}");
    }
}

/// Whether the file has `contents`, where `None` is no file. A large one is never in memory whole.
fn holds(path: &Path, contents: Option<&[u8]>) -> io::Result<bool> {
    const PIECE: usize = 1 << 16;
    let file = unless_missing(File::open(path))?;
    let (Some(mut file), Some(contents)) = (file.as_ref(), contents) else {
        return Ok(file.is_none() && contents.is_none());
    };
    let mut piece = Vec::with_capacity(PIECE);
    // The empty piece at the end finds a file that goes on.
    for expected in contents.chunks(PIECE).chain([&[][..]]) {
        piece.clear();
        Read::take(&mut file, PIECE as u64).read_to_end(&mut piece)?;
        if piece != expected {
            return Ok(false);
        }
    }
    Ok(true)
}

pub(super) fn read(path: &Path) -> io::Result<Option<Vec<u8>>> {
    unless_missing(fs::read(path))
}

fn unless_missing<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_are_the_same_as_their_bytes_joined_and_no_others() {
        let pieces: Pieces<'_> = &[b"ab", b"", b"c"];
        assert!(is_same(Some(b"abc"), Some(pieces)) && is_same(None, None));
        for other in ["", "ab", "abd", "abcd"] {
            assert!(!is_same(Some(other.as_bytes()), Some(pieces)));
        }
        assert!(!is_same(None, Some(&[])) && !is_same(Some(b""), None));
    }

    #[test]
    fn a_file_holds_its_own_bytes_and_no_others() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("file");
        assert!(holds(&file, None).unwrap());
        assert!(!holds(&file, Some(b"")).unwrap());
        let bytes: Vec<_> = (0..200_000_u32).map(|number| (number % 251) as u8).collect();
        let lengths = [0, 1, 65_535, 65_536, 65_537, 131_072, 200_000];
        for stored in lengths {
            fs::write(&file, &bytes[..stored]).unwrap();
            assert!(!holds(&file, None).unwrap());
            for asked in lengths {
                assert_eq!(holds(&file, Some(&bytes[..asked])).unwrap(), asked == stored);
            }
        }
        let mut changed = bytes.clone();
        changed[150_000] ^= 1;
        assert!(!holds(&file, Some(&changed)).unwrap());
    }
}
