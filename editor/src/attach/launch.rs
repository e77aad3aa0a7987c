//! A game that the editor has started with its project's command.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use levelsmith_runtime::attach::Announcement;

/// In an argument, it stands for the scene. With none, the scene comes last.
const SCENE: &str = "{scene}";
const MOST_LINES: usize = 2000;
const LONGEST_LINE: u64 = 2000;

/// Dropping it ends the game.
pub struct Launch {
    /// As a person would type it.
    pub command: String,
    pub ending: Option<ExitStatus>,
    /// The game, once it has allowed attaching.
    pub game: Option<Announcement>,
    child: Child,
    output: Arc<Mutex<VecDeque<String>>>,
    /// The games that ran before it, while it is still to be found.
    others: Option<Vec<Announcement>>,
    folder: PathBuf,
}

impl Launch {
    /// `run` with `scene` among its arguments.
    pub fn words(run: &[String], scene: &str) -> Vec<String> {
        let is_named = run.iter().skip(1).any(|word| word.contains(SCENE));
        let arguments = run.iter().skip(1).map(|word| word.replace(SCENE, scene));
        run.iter()
            .take(1)
            .cloned()
            .chain(arguments)
            .chain((!is_named).then(|| scene.to_owned()))
            .collect()
    }

    /// Only to be read: no shell ever sees it.
    pub fn shown(words: &[String]) -> String {
        shlex::try_join(words.iter().map(String::as_str)).unwrap_or_else(|_| format!("{words:?}"))
    }

    /// Starts `words` in `root`. The game announces itself in `home`.
    pub fn start(
        ctx: &egui::Context,
        words: &[String],
        root: &Path,
        home: &Path,
    ) -> io::Result<Self> {
        let (program, arguments) = words.split_first().ok_or(io::ErrorKind::InvalidInput)?;
        // A bare name is looked for on the PATH, and a path starts at the project.
        let is_path = program.contains(['/', '\\']);
        let program =
            if is_path { std::path::absolute(root.join(program))? } else { program.into() };
        let folder = home.join("attach");
        let others = Announcement::all_in(&folder);
        let (reader, writer) = io::pipe()?;
        let child = levelsmith_model::paths::quiet_command(program)
            .args(arguments)
            .current_dir(Path::new(".").join(root))
            .env("LEVELSMITH_HOME", std::path::absolute(home)?)
            .env("NO_COLOR", "1")
            // Under `cargo run` this is the editor's, and Bevy would look for its assets there.
            .env_remove("CARGO_MANIFEST_DIR")
            .stdin(Stdio::null())
            .stdout(writer.try_clone()?)
            .stderr(writer)
            .spawn()?;
        let output = Arc::<Mutex<VecDeque<String>>>::default();
        let lines = output.clone();
        let ctx = ctx.clone();
        std::thread::spawn(move || {
            let mut reader = BufReader::new(reader);
            let mut line = Vec::new();
            while reader
                .by_ref()
                .take(LONGEST_LINE)
                .read_until(b'\n', &mut line)
                .is_ok_and(|length| length > 0)
            {
                let mut lines = lines.lock().unwrap_or_else(PoisonError::into_inner);
                if lines.len() == MOST_LINES {
                    lines.pop_front();
                }
                lines.push_back(
                    String::from_utf8_lossy(&std::mem::take(&mut line)).trim_end().to_owned(),
                );
                ctx.request_repaint();
            }
        });
        Ok(Self {
            command: Self::shown(words),
            ending: None,
            game: None,
            child,
            output,
            others: Some(others),
            folder,
        })
    }

    /// The last lines that it has printed.
    pub fn output(&self) -> MutexGuard<'_, VecDeque<String>> {
        self.output.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether it runs, and has not allowed attaching yet.
    pub fn is_starting(&self) -> bool {
        self.others.is_some() && self.ending.is_none()
    }

    /// Gives the game once, when it allows attaching. A tool such as cargo starts it as another
    /// process, so it is known by being new.
    pub fn poll(&mut self) -> Option<Announcement> {
        self.ending = self.ending.or_else(|| self.child.try_wait().ok().flatten());
        let others = self.others.as_ref().filter(|_| self.ending.is_none())?;
        let game =
            Announcement::all_in(&self.folder).into_iter().find(|it| !others.contains(it))?;
        self.others = None;
        self.game = Some(game.clone());
        Some(game)
    }

    pub fn end(&mut self) {
        // It may have ended by itself.
        _ = self.child.kill();
        self.ending = self.child.wait().ok();
    }
}

impl Drop for Launch {
    fn drop(&mut self) {
        self.end();
    }
}
