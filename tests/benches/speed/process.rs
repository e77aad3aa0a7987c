//! Times whole processes.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use crate::Outcome;
use crate::report::{Figure, median};

pub const LEVELSMITH: &str = env!("CARGO_BIN_EXE_levelsmith-under-test");

/// One run of a program.
pub struct Run {
    seconds: f64,
    mebibytes: f64,
    pub output: String,
}

/// Runs `line` in `folder` under GNU time, which gives the peak memory.
pub fn run(folder: &Path, line: &[&str]) -> Outcome<Run> {
    let mut command = Command::new("time");
    command.args(["--format=%M", "--output=peak"]).args(line).current_dir(folder);
    // The peers keep settings and logs, which must not mix with the user's own.
    let homes = ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"].map(|name| (name, folder));
    command.envs(homes).env("QT_QPA_PLATFORM", "offscreen");
    let start = Instant::now();
    let done = command.output().map_err(|error| format!("GNU time is needed: {error}"))?;
    let seconds = start.elapsed().as_secs_f64();
    if !done.status.success() {
        let said = String::from_utf8_lossy(&done.stderr);
        return Err(format!("`{}` failed: {said:.500}", line.join(" ")).into());
    }
    let kibibytes: f64 = std::fs::read_to_string(folder.join("peak"))?.trim().parse()?;
    Ok(Run { seconds, mebibytes: kibibytes / 1024.0, output: String::from_utf8(done.stdout)? })
}

/// The runs of one piece of work.
#[derive(Default)]
pub struct Runs(pub Vec<Run>);

impl Runs {
    pub fn time(&self) -> Figure {
        Figure::Seconds(median(self.0.iter().map(|run| run.seconds)))
    }

    pub fn memory(&self) -> Figure {
        Figure::Mebibytes(median(self.0.iter().map(|run| run.mebibytes)))
    }
}
