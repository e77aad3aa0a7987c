//! Runs the real program in a folder of its own.

use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_levelsmith-under-test");

/// The test harness has no word for this, and would hide what `eprintln!` says.
pub fn say_skipped(cause: &str) {
    let line = format!(
        "skipped, or done in part: {}: {cause}\n",
        std::thread::current().name().unwrap_or("a test")
    );
    std::io::Write::write_all(&mut std::io::stderr(), line.as_bytes()).unwrap();
}

/// The text of a scene with `entities`, which start on line 4.
pub fn scene(entities: &str) -> String {
    format!("Scene(\n    version: 1,\n    entities: {{\n{entities}\n    }},\n)\n")
}

/// `path` in the folder of outside test input, if `LEVELSMITH_CORPUS` names one.
pub fn corpus(path: &str) -> Option<PathBuf> {
    let Some(folder) = std::env::var_os("LEVELSMITH_CORPUS") else {
        say_skipped("LEVELSMITH_CORPUS is not set");
        return None;
    };
    let file = Path::new(&folder).join(path);
    assert!(file.exists(), "LEVELSMITH_CORPUS is set, but {} is missing", file.display());
    Some(file)
}

/// A temporary folder that is the program's working directory and its home.
pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, contents).unwrap();
        path
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The contents of the copies that are kept of files called `name`.
    pub fn copies_of(&self, name: &str) -> Vec<Vec<u8>> {
        let entries =
            walkdir::WalkDir::new(self.path(".levelsmith/replaced")).into_iter().flatten();
        let copies = entries.filter(|entry| entry.file_name() == name);
        copies.map(|copy| std::fs::read(copy.path()).unwrap()).collect()
    }

    pub fn make_read_only(&self, name: &str) {
        let mut permissions = self.path(name).metadata().unwrap().permissions();
        permissions.set_readonly(true);
        std::fs::set_permissions(self.path(name), permissions).unwrap();
    }

    /// The program with `arguments`, and with no display.
    pub fn command(&self, arguments: &[&str]) -> Command {
        self.prepared(Command::new(PROGRAM), arguments)
    }

    fn prepared(&self, mut command: Command, arguments: &[&str]) -> Command {
        command.args(arguments).current_dir(self.0.path());
        command.env("LEVELSMITH_HOME", self.path(".levelsmith"));
        for variable in ["DISPLAY", "WAYLAND_DISPLAY", "DBUS_SESSION_BUS_ADDRESS"] {
            command.env_remove(variable);
        }
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Finished {
        Self::finish(self.command(arguments))
    }

    /// Runs a game's own program in place of the stock one.
    pub fn run_program(&self, program: &str, arguments: &[&str]) -> Finished {
        Self::finish(self.prepared(Command::new(program), arguments))
    }

    /// Runs the program by way of the command `outer`, such as a tracer.
    #[cfg(target_os = "linux")]
    pub fn run_under(&self, outer: &[&str], arguments: &[&str]) -> Finished {
        let mut command = Command::new(outer[0]);
        command.args(&outer[1..]).arg(PROGRAM);
        Self::finish(self.prepared(command, arguments))
    }

    /// Runs the program after the shell command `limit`, such as `ulimit -f 1`.
    #[cfg(unix)]
    pub fn run_limited(&self, limit: &str, arguments: &[&str]) -> Finished {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{limit} && exec \"$0\" \"$@\""), PROGRAM]);
        Self::finish(self.prepared(shell, arguments))
    }

    fn finish(mut command: Command) -> Finished {
        let output = command.output().unwrap();
        Finished {
            status: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

#[derive(Debug)]
pub struct Finished {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Finished {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{self:#?}");
        self
    }

    #[track_caller]
    pub fn says(self, message: &str) -> Self {
        assert!(self.stderr.contains(message), "expected {message:?} in:\n{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.exits(0).stdout).unwrap()
    }
}

/// The program in an exported game.
pub const PLAYER: &str = if cfg!(windows) { "play.exe" } else { "play" };
