//! `levelsmith merge`: the merge driver for git, and its set-up.

use std::path::{Path, PathBuf};
use std::process::Command;

use levelsmith_runtime::Problems;
use levelsmith_runtime::internal::files;
use levelsmith_runtime::internal::scene::merge_files;
use levelsmith_runtime::schema::Registry;

use super::output::{Failure, Outcome, print_problems, say};

const PATTERNS: [&str; 4] = ["*.scene.ron", "*.prefab.ron", "*.tileset.ron", "*.project.ron"];

#[derive(clap::Args)]
pub struct Merge {
    /// The version that both sides started from
    #[arg(required_unless_present = "setup")]
    base: Option<PathBuf>,

    /// Our version, which the result replaces
    #[arg(required_unless_present = "setup")]
    ours: Option<PathBuf>,

    /// Their version
    #[arg(required_unless_present = "setup")]
    theirs: Option<PathBuf>,

    /// What messages call the file, since git passes temporary ones
    #[arg(long, value_name = "FILE")]
    name: Option<PathBuf>,

    /// Make the git repository in the current folder use this driver
    #[arg(long, exclusive = true)]
    setup: bool,
}

impl Merge {
    pub fn run(self, registry: &Registry) -> Outcome {
        let (Some(base), Some(ours), Some(theirs)) = (&self.base, &self.ours, &self.theirs) else {
            return set_up();
        };
        let name = self.name.as_ref().unwrap_or(ours);
        let sides = [(base, "base"), (ours, "ours"), (theirs, "theirs")];
        let labels = sides.map(|(file, side)| match &self.name {
            Some(name) => format!("{} ({side})", name.display()).into(),
            None => file.clone(),
        });
        let texts = [files::read_text(base)?, files::read_text(ours)?, files::read_text(theirs)?];
        let versions = [0, 1, 2].map(|side| (labels[side].as_path(), texts[side].as_str()));
        let (merged, conflicts) = merge_files(versions, registry).map_err(|problems| {
            print_problems(&problems);
            Failure::message(format_args!("{} has none of their changes", name.display()))
        })?;
        if merged != texts[1] {
            files::write_text(ours, &merged)?;
        }
        if conflicts.is_empty() {
            return Ok(());
        }
        let line = merged.lines().position(|line| line.starts_with("<<<<<<<")).unwrap_or(0) + 1;
        for conflict in &conflicts {
            say(format_args!("{}:{line}:1: error: conflict in {conflict}", name.display()));
        }
        Err(Failure::message("both values are in the file, between git's markers: keep one"))
    }
}

fn set_up() -> Outcome {
    let root = PathBuf::from(git(&["rev-parse", "--show-toplevel"])?);
    let program = std::env::current_exe().map_err(Failure::message)?;
    // git fills in its placeholders, then hands the line to a shell.
    let program = program.to_string_lossy().replace('\'', r"'\''").replace('%', "%%");
    for (key, value) in [
        ("name", "Levelsmith's merge, field by field"),
        ("driver", &format!("'{program}' merge --name=%P %O %A %B")),
        // Merging several common ancestors must not leave markers in the base.
        ("recursive", "binary"),
    ] {
        git(&["config", "--local", &format!("merge.levelsmith.{key}"), value])?;
    }
    add_attributes(&root.join(".gitattributes"))?;
    say("git now merges Levelsmith's files field by field.");
    say("Commit .gitattributes, and run this once in every clone.");
    Ok(())
}

fn add_attributes(file: &Path) -> Result<(), Problems> {
    let mut text = if file.exists() { files::read_text(file)? } else { String::new() };
    for line in PATTERNS.map(|pattern| format!("{pattern} merge=levelsmith")) {
        if !text.lines().any(|old| old.trim() == line) {
            let lead = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
            text.extend([lead, &line, "\n"]);
        }
    }
    files::write_text(file, &text)
}

fn git(arguments: &[&str]) -> Outcome<String> {
    let output = Command::new("git").args(arguments).output();
    let output =
        output.map_err(|error| Failure::message(format_args!("cannot run git: {error}")))?;
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).trim_end().to_owned();
    if output.status.success() {
        Ok(text(&output.stdout))
    } else {
        Err(Failure::message(format_args!("git says: {}", text(&output.stderr))))
    }
}
