//! The log file in the home folder, and the hook that puts panics into it.

use std::backtrace::Backtrace;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use log::{Level, LevelFilter, Metadata};

const FILE: &str = "levelsmith.log";
const OLDER_FILE: &str = "levelsmith.old.log";
/// A longer log becomes the older one.
const LONGEST: u64 = 1 << 20;
/// The target of panics, which Rust's own hook prints.
const PANIC: &str = "panic";

/// Sends what is logged to a file in `home`, and our own warnings to standard error too.
pub fn start(home: PathBuf) {
    let is_ours = |about: &Metadata<'_>| about.target().starts_with("levelsmith");
    let file = fern::Dispatch::new()
        .filter(move |about| is_ours(about) || about.level() <= Level::Warn)
        .chain(fern::Output::call(move |record| {
            let time = humantime::format_rfc3339_seconds(SystemTime::now());
            let line =
                format!("{time} {} {}: {}\n", record.level(), record.target(), record.args());
            // There is nowhere left to report that the log cannot be written.
            _ = append(&home, &line);
        }));
    let terminal = fern::Dispatch::new().level(LevelFilter::Warn).filter(is_ours).chain(
        // Unlike fern's own output, this survives a closed pipe.
        fern::Output::call(|record| _ = writeln!(io::stderr(), "levelsmith: {}", record.args())),
    );
    // A game that has set a logger of its own keeps that.
    _ = fern::Dispatch::new().level(LevelFilter::Info).chain(file).chain(terminal).apply();
    log_panics();
}

/// The file is open only for this, since several programs may share it.
fn append(home: &Path, line: &str) -> io::Result<()> {
    let path = home.join(FILE);
    fs::create_dir_all(home)?;
    if path.metadata().is_ok_and(|file| file.len() > LONGEST) {
        fs::rename(&path, home.join(OLDER_FILE))?;
    }
    File::options().create(true).append(true).open(path)?.write_all(line.as_bytes())
}

fn log_panics() {
    let print = std::panic::take_hook();
    let last = Mutex::new(String::new());
    std::panic::set_hook(Box::new(move |panic| {
        let text = panic.to_string();
        // What draws a frame would otherwise be logged sixty times a second.
        let mut last = last.lock().unwrap_or_else(PoisonError::into_inner);
        if *last != text {
            log::error!(target: PANIC, "{text}\n{}", Backtrace::force_capture());
            print(panic);
            *last = text;
        }
    }));
}
