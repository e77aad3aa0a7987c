//! Runs git in the current folder.

use std::ffi::OsStr;
use std::process::{Command, Output};

use crate::cli::output::{Failure, Outcome};

fn output(arguments: &[impl AsRef<OsStr>]) -> Outcome<Output> {
    let output = Command::new("git").args(arguments).output();
    output.map_err(|error| Failure::message(format_args!("cannot run git: {error}")))
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).trim_end_matches(['\r', '\n']).to_owned()
}

/// What a command prints.
pub fn bytes(arguments: &[impl AsRef<OsStr>]) -> Outcome<Vec<u8>> {
    let Output { status, stdout, stderr } = output(arguments)?;
    match status.success() {
        true => Ok(stdout),
        false => Err(Failure::message(format_args!("git says: {}", text(&stderr)))),
    }
}

/// The same as text, without its last line end.
pub fn run(arguments: &[impl AsRef<OsStr>]) -> Outcome<String> {
    Ok(text(&bytes(arguments)?))
}

/// For a command whose failure means that there is no such thing. So does having no git.
pub fn find(arguments: &[impl AsRef<OsStr>]) -> Option<String> {
    run(arguments).ok()
}

pub fn setting(key: &str) -> Option<String> {
    find(&["config", "--get", key])
}
