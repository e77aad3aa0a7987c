//! Finds `-X ours` and `-X theirs`. git tells a driver of them neither in its arguments nor in its
//! environment, so they are read from git's own command line, where the system shows that.

use std::fs;

use super::git;

/// `ours` or `theirs`, if the git that started this program was given one.
pub fn option() -> Option<String> {
    // A shell may stand between the two.
    let parents = std::iter::successors(parent("self"), |process| parent(process)).take(2);
    let is_git =
        |line: &Vec<String>| line.first().is_some_and(|it| it.rsplit('/').next() == Some("git"));
    let line = parents.filter_map(|process| command_line(&process)).find(is_git)?;
    among(&line).or_else(|| line.iter().any(|word| word == "merge").then(of_branch)?)
}

/// The option that `git merge` takes from the settings of the current branch.
fn of_branch() -> Option<String> {
    let branch = git::find(&["symbolic-ref", "--quiet", "--short", "HEAD"])?;
    let options = git::setting(&format!("branch.{branch}.mergeoptions"))?;
    among(&[vec!["merge".to_owned()], shlex::split(&options)?].concat())
}

/// `None` on a system without `/proc`. Conflicts then stay in the file.
fn parent(process: &str) -> Option<String> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status.lines().find_map(|line| Some(line.strip_prefix("PPid:")?.trim().to_owned()))
}

fn command_line(process: &str) -> Option<Vec<String>> {
    let bytes = fs::read(format!("/proc/{process}/cmdline")).ok()?;
    Some(String::from_utf8_lossy(&bytes).split('\0').map(str::to_owned).collect())
}

/// The last such option among `arguments`.
fn among(arguments: &[String]) -> Option<String> {
    let mut arguments = arguments.iter().map(String::as_str).take_while(|it| *it != "--");
    let mut is_merge = false;
    let mut found = None;
    while let Some(argument) = arguments.next() {
        is_merge |= argument == "merge";
        let value = match (argument, argument.strip_prefix('-')) {
            ("--strategy-option", _) => arguments.next(),
            // A message is text, whatever it says. Other commands have another `-m`.
            ("--message" | "--file", _) if is_merge => arguments.next().and(None),
            (_, Some(letters)) if !letters.starts_with('-') => {
                // Letters may stand together, as in `-qXours`, up to the first that takes a value.
                let with_value = if is_merge { "XmFsS" } else { "XS" };
                let Some(at) = letters.find(|it| with_value.contains(it)) else { continue };
                let value = match letters[at..].split_at(1) {
                    (letter, "") if letter != "S" => arguments.next(),
                    (_, rest) => Some(rest),
                };
                value.filter(|_| letters[at..].starts_with('X'))
            }
            _ => argument.strip_prefix("--strategy-option="),
        };
        found = value.filter(|side| ["ours", "theirs"].contains(side)).or(found);
    }
    found.map(str::to_owned)
}
