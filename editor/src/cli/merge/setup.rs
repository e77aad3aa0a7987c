//! Names the driver in a repository's settings.

use std::path::PathBuf;

use levelsmith_model::writing;
use levelsmith_runtime::Problems;

use super::git;
use crate::cli::output::{Failure, Outcome, say};

const PATTERNS: [&str; 4] = ["*.scene.ron", "*.prefab.ron", "*.tileset.ron", "*.project.ron"];
const DRIVER: &str = "merge.levelsmith.driver";
const FOR_ANCESTORS: &str = "merge.levelsmith.recursive";

/// What follows the program in the driver's line. A status above 1 means that the program is gone
/// or has crashed, with our file as it was; git would take that file for the result.
const CALL: &str = "merge --name=%P --marker-size=%L --labels %S %X %Y %O %A %B; status=$?; \
    test $status -le 1 && exit $status; \
    echo 'Levelsmith did not run, so git merges by lines. Run: levelsmith merge --setup' >&2; \
    git merge-file --marker-size=%L -L %X -L %S -L %Y %A %O %B || exit 1";

/// What release 0.1 wrote there.
const OLD_CALL: &str = "merge --name=%P %O %A %B";

pub fn set_up() -> Outcome {
    let root = PathBuf::from(git::run(&["rev-parse", "--show-toplevel"])?);
    let program = std::env::current_exe().map_err(Failure::message)?;
    let program = program.to_str().ok_or_else(|| {
        Failure::message(format_args!(
            "the path {} is not UTF-8: move the program",
            program.display()
        ))
    })?;
    // git fills in its placeholders, then hands the line to a shell.
    name_driver(&format!("'{}' ", program.replace('\'', r"'\''").replace('%', "%%")))?;
    writing::edit::<Problems>(&root.join(".gitattributes"), |text| Ok(with_attributes(text)))?;
    say("git now merges Levelsmith's files field by field.");
    say("Commit .gitattributes, and run this once in every clone.");
    Ok(())
}

/// Brings the set-up of release 0.1 up to date, for the merges to come. Any other stays as it is.
pub fn upgrade() {
    let line = git::find(&["config", "--local", "--get", DRIVER]);
    let Some(program) = line.as_ref().and_then(|line| line.strip_suffix(OLD_CALL)) else { return };
    match name_driver(program) {
        Ok(()) => say("levelsmith: the merge driver in .git/config is now up to date"),
        Err(_) => say("levelsmith: cannot update .git/config: run `levelsmith merge --setup`"),
    }
}

/// `program` is shell text, with a space after it.
fn name_driver(program: &str) -> Outcome {
    // Without this key, git merges several ancestors with the driver itself.
    if git::find(&["config", "--local", "--get", FOR_ANCESTORS]).is_some() {
        git::run(&["config", "--local", "--unset-all", FOR_ANCESTORS])?;
    }
    git::run(&[
        "config",
        "--local",
        "merge.levelsmith.name",
        "Levelsmith's merge, field by field",
    ])?;
    git::run(&["config", "--local", DRIVER, &format!("{program}{CALL}")])?;
    Ok(())
}

fn with_attributes(text: Option<&str>) -> String {
    let mut text = text.unwrap_or_default().to_owned();
    for line in PATTERNS.map(|pattern| format!("{pattern} merge=levelsmith")) {
        if !text.lines().any(|old| old.trim() == line) {
            let lead = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
            text.extend([lead, &line, "\n"]);
        }
    }
    text
}
