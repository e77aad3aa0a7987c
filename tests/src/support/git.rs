//! Real git in a sandbox, apart from the user's own settings.

use std::process::{Command, Output};

use super::Sandbox;

pub struct Repository<'a>(&'a Sandbox);

impl<'a> Repository<'a> {
    /// The one that is there already.
    pub fn at(sandbox: &'a Sandbox) -> Self {
        Self(sandbox)
    }

    /// A new one, on the branch `ours`.
    pub fn new(sandbox: &'a Sandbox) -> Self {
        let repository = Self(sandbox);
        repository.must(&["init", "-b", "ours"]);
        repository
    }

    pub fn with_driver(sandbox: &'a Sandbox) -> Self {
        let repository = Self::new(sandbox);
        sandbox.run(&["merge", "--setup"]).exits(0);
        repository
    }

    fn output(&self, arguments: &[&str]) -> Output {
        Command::new("git")
            .args(["-c", "user.name=Test", "-c", "user.email=test@example.com"])
            .args(arguments)
            .current_dir(self.0.path(""))
            .env("GIT_CONFIG_GLOBAL", self.0.path("no-config"))
            .env("GIT_CONFIG_NOSYSTEM", "1")
            .env("GIT_MERGE_AUTOEDIT", "no")
            .env("LEVELSMITH_HOME", self.0.path(".git/home"))
            .output()
            .unwrap()
    }

    /// Gives whether the command succeeded, and its messages.
    pub fn git(&self, arguments: &[&str]) -> (bool, String) {
        let output = self.output(arguments);
        (output.status.success(), String::from_utf8_lossy(&output.stderr).into_owned())
    }

    /// Gives what the command prints.
    #[track_caller]
    pub fn must(&self, arguments: &[&str]) -> String {
        let output = self.output(arguments);
        assert!(output.status.success(), "{arguments:?}: {output:?}");
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    pub fn commit(&self, file: &str, text: &str) {
        self.0.write(file, text);
        self.must(&["add", file]);
        self.must(&["commit", "-m", "Change"]);
    }

    /// Commits the base of `file`, and then a version each on the branches `theirs` and `ours`.
    pub fn branch_off(&self, file: &str, [base, ours, theirs]: [&str; 3]) {
        self.commit(file, base);
        self.must(&["checkout", "-b", "theirs"]);
        self.commit(file, theirs);
        self.must(&["checkout", "ours"]);
        self.commit(file, ours);
    }
}
