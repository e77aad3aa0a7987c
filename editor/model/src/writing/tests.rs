use std::time::Duration;

use super::seal::Standing;
use super::swap::Manner;
use super::*;
use crate::paths::{entries, file_name};

/// A folder with the file `a`, which holds `old`.
fn folder() -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a");
    fs::write(&file, "old").unwrap();
    (folder, file)
}

fn names(folder: &Path) -> Vec<String> {
    entries(folder).iter().map(|path| file_name(path)).collect()
}

fn text(file: &Path) -> String {
    fs::read_to_string(file).unwrap()
}

#[test]
fn only_the_version_that_was_seen_is_replaced() {
    let (folder, file) = folder();
    for seen in [None, Some(b"older".as_slice())] {
        assert!(matches!(replace(&file, seen, b"new").unwrap_err().cause, Cause::Changed));
        assert_eq!(text(&file), "old");
    }
    replace(&file, Some(b"old"), b"new").unwrap();
    assert_eq!(text(&file), "new");
    assert_eq!(names(folder.path()), ["a"]);
}

#[test]
fn a_write_after_the_last_look_stays() {
    let in_place: fn(&Path) = |file| fs::write(file, "theirs").unwrap();
    let by_rename: fn(&Path) = |file| {
        fs::write(file.with_extension("tmp"), "theirs").unwrap();
        fs::rename(file.with_extension("tmp"), file).unwrap();
    };
    let [old, ours] = [b"old".as_slice(), b"ours"].map(Some);
    for write in [in_place, by_rename] {
        for (seen, new) in [(old, ours), (None, ours), (old, None)] {
            let (folder, file) = folder();
            let lock = Lock::take(&file).unwrap();
            let new = new.as_ref().map(std::slice::from_ref);
            new.inspect(|new| lock.prepare(new, Manner::default()).unwrap());
            write(&file);
            assert!(matches!(lock.commit(seen, new), Err(Cause::Changed)));
            drop(lock);
            assert_eq!(text(&file), "theirs");
            assert_eq!(names(folder.path()), ["a"]);
        }
    }
}

#[test]
fn without_an_exchange_the_old_version_comes_out_too() {
    let (_folder, file) = folder();
    let lock = Lock::take(&file).unwrap();
    lock.prepare(&[b"new"], Manner::default()).unwrap();
    lock.swap_by_link().unwrap();
    assert_eq!([text(&file), text(&lock.spares()[0])], ["new", "old"]);
}

#[test]
fn an_edit_is_made_again_to_what_another_program_wrote() {
    let (_folder, file) = folder();
    let append = |before: &Arc<String>| {
        if **before == "old" {
            fs::write(&file, "theirs").unwrap();
        }
        Ok::<_, Problems>(format!("{before} and ours"))
    };
    edit_existing(&file, append).unwrap();
    assert_eq!(text(&file), "theirs and ours");
}

#[test]
fn a_holder_that_is_stuck_fails_the_write_and_keeps_its_lock() {
    let (folder, file) = folder();
    let held = Lock::take(&file).unwrap();
    // Another file's save sweeps the folder.
    create(&folder.path().join("b"), b"").unwrap();
    let error = Lock::take_within(&file, Duration::from_millis(20)).err().unwrap();
    assert_eq!(error.kind(), io::ErrorKind::TimedOut);
    drop(held);
    Lock::take_within(&file, Duration::ZERO).unwrap();
}

#[test]
fn a_queue_that_moves_is_waited_for_past_the_patience() {
    let (_folder, file) = folder();
    fs::write(&file, "").unwrap();
    let take_a_turn = || {
        let _lock = Lock::take_within(&file, Duration::from_secs(2)).unwrap();
        let before = text(&file);
        std::thread::sleep(Duration::from_millis(100));
        fs::write(&file, before + "x").unwrap();
    };
    std::thread::scope(|scope| (0..30).for_each(|_| _ = scope.spawn(take_a_turn)));
    assert_eq!(text(&file).len(), 30);
}

#[test]
fn any_write_clears_its_folder_of_what_a_kill_left() {
    let (folder, file) = folder();
    for left in ["a.levelsmith-lock", "a.levelsmith-new", "b.levelsmith-lock", "b.levelsmith-old"] {
        fs::write(folder.path().join(format!(".{left}")), "half").unwrap();
    }
    replace(&file, Some(b"old"), b"new").unwrap();
    assert_eq!(names(folder.path()), ["a"]);
}

#[test]
fn a_name_may_be_as_long_as_the_system_allows() {
    let (folder, _) = folder();
    let file = folder.path().join("é".repeat(127));
    create(&file, b"new").unwrap();
    assert_eq!(text(&file), "new");
}

#[test]
fn nothing_is_overwritten_without_a_copy() {
    let (folder, file) = folder();
    assert!(overwrite(&file, b"new", &Copies::new(&file)).is_err());
    assert_eq!(text(&file), "old");

    let copies = Copies::new(folder.path());
    overwrite(&file, b"new", &copies).unwrap();
    let copy = entries(&folder.path().join("replaced"))[0].join("a");
    assert_eq!([text(&file), text(&copy)], ["new", "old"]);
    assert!(copies.note().unwrap().contains(copy.to_str().unwrap()));
}

#[test]
fn copies_go_when_they_are_old_or_too_many() {
    const DAY: u64 = 24 * 3600;
    let root = tempfile::tempdir().unwrap();
    let name = |day: u64| format!("{}-x", day * DAY);
    for day in [69, 71, 80, 99] {
        create(&root.path().join(name(day)).join("a"), &[0; 10]).unwrap();
    }
    let now = Duration::from_secs(100 * DAY);
    copies::prune(root.path(), now, 1000);
    assert_eq!(names(root.path()), [71, 80, 99].map(name));
    copies::prune(root.path(), now, 25);
    assert_eq!(names(root.path()), [80, 99].map(name));
}

#[test]
fn a_batch_that_fails_is_taken_back() {
    let (folder, file) = folder();
    let path = |name: &str| folder.path().join(name);
    ["moved", "removed", "taken"].iter().for_each(|name| fs::write(path(name), name).unwrap());
    let mut batch = Batch::default();
    batch.change(file.clone(), Some("old".into()), Some("new".into()));
    batch.create(path("deep/down/b"), "b");
    batch.rename(path("moved"), path("away/moved"));
    batch.change(path("removed"), Some("removed".into()), None);
    batch.create(path("taken"), "ours");
    assert_eq!(batch.commit().unwrap_err().path, path("taken"));
    assert_eq!(names(folder.path()), ["a", "moved", "removed", "taken"]);
    assert_eq!(
        [file, path("removed"), path("taken")].map(|it| text(&it)),
        ["old", "removed", "taken"]
    );
}

#[test]
fn a_seal_outlasts_line_ends_and_no_edit() {
    for (seal, plain) in [
        (Seal::Json, "{\n  \"a\": \"1 levelsmith-sha256:\"\n}\n"),
        (Seal::Ron, "Schema(a: 1)\n"),
        (Seal::Markup, "<map a=\"1\"/>\n"),
    ] {
        let sealed = String::from_utf8(seal.put_on(plain.as_bytes())).unwrap();
        let judge = |old: String| seal.judge(old.as_bytes(), b"next");
        assert_eq!(judge(sealed.clone()), Standing::Untouched);
        assert_eq!(judge(format!("\u{feff}{}", sealed.replace('\n', "\r\n"))), Standing::Untouched);
        assert_eq!(judge(sealed.replacen('a', "b", 1)), Standing::Edited);
        assert_eq!(judge(sealed + "more\n"), Standing::Edited);
        assert_eq!(judge("mine\n".into()), Standing::Foreign);
    }
}
