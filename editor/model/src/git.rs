//! Asks git what it knows of a file.

use std::ffi::OsString;
use std::path::Path;
use std::process::Stdio;

/// `[base, ours, theirs]` of `file`, which git's index holds while a merge of it is unfinished.
/// `None` if there is no such merge, no base, or no git.
pub fn unmerged_versions(file: &Path) -> Option<[String; 3]> {
    let file = levelsmith_runtime::files::real_path(file).ok()?;
    let stage = |number: u8| {
        let mut object = OsString::from(format!(":{number}:./"));
        object.push(file.file_name()?);
        // Unlike `show`, this runs none of the programs that a repository's settings may name.
        let output = crate::paths::quiet_command("git")
            .args(["-c", "core.fsmonitor=false", "cat-file", "blob"])
            .arg(object)
            .current_dir(file.parent()?)
            .stdin(Stdio::null())
            .output()
            .inspect_err(|error| log::info!("cannot run git: {error}"))
            .ok()?;
        String::from_utf8(output.stdout).ok().filter(|_| output.status.success())
    };
    Some([stage(1)?, stage(2)?, stage(3)?])
}
