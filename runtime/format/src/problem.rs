//! What is wrong with a file, and where.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::edit::Fix;
use crate::limits::MAX_PROBLEMS;
use crate::names::Name;
use crate::value::EntityId;

/// Whether a problem makes the data wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// The data can be used, but probably does not do what was meant.
    Warning,
    /// The data is wrong.
    Error,
}

/// One thing that is wrong with a file. It prints as `FILE:LINE:COLUMN: error: cause`, and with
/// `{:#}` the source line follows.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Problem {
    /// Whether it makes the data wrong.
    pub severity: Severity,
    /// The cause.
    pub message: String,
    /// The file.
    pub file: PathBuf,
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
    /// The entity that it is about, if any.
    pub entity: Option<EntityId>,
    /// The component and the nested fields that it is about, as far as they are known.
    pub trail: Vec<Name>,
    /// The ways to mend it, the likeliest first.
    pub fixes: Vec<Fix>,
    /// The source line, or the part of a long one round the column.
    excerpt: String,
    /// How many characters of the excerpt come before the column.
    caret: usize,
}

impl Problem {
    /// An error about a file as a whole.
    pub fn in_file(file: &Path, message: impl Into<String>) -> Self {
        Locator::new(file, "").problem(Flaw::error(0, message))
    }

    /// An error at the byte `offset` of `text`, which is the contents of `file`.
    pub fn at(file: &Path, text: &str, offset: usize, message: impl Into<String>) -> Self {
        Locator::new(file, text).problem(Flaw::error(offset, message))
    }

    /// Whether it makes the data wrong.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, line, column, message, excerpt, .. } = self;
        let severity = if self.is_error() { "error" } else { "warning" };
        write!(f, "{}:{line}:{column}: {severity}: {message}", file.display())?;
        if f.alternate() && !excerpt.trim().is_empty() {
            write!(f, "\n    {excerpt}\n    {:1$}^", "", self.caret)?;
        }
        Ok(())
    }
}

/// The problems that stopped a file from being used. At least one is an error.
#[derive(Clone, Debug, PartialEq)]
pub struct Problems(Vec<Problem>);

impl Problems {
    /// Fails with `problems` if any is an error; otherwise hands the warnings back.
    ///
    /// # Errors
    /// All of `problems`, errors first.
    pub fn refuse_errors(mut problems: Vec<Problem>) -> Result<Vec<Problem>, Self> {
        if !problems.iter().any(Problem::is_error) {
            return Ok(problems);
        }
        problems.sort_by_key(|problem| !problem.is_error());
        Err(Self(problems))
    }

    /// The first error.
    pub fn first(&self) -> &Problem {
        &self.0[0]
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl std::ops::Deref for Problems {
    type Target = [Problem];

    fn deref(&self) -> &[Problem] {
        &self.0
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().enumerate().try_for_each(|(index, problem)| {
            f.write_str(if index == 0 { "" } else { "\n" })?;
            problem.fmt(f)
        })
    }
}

impl std::error::Error for Problems {}

/// What a check of the world found. It becomes a [`Problem`] at the place that it names.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// Whether it makes the data wrong.
    pub severity: Severity,
    /// The cause.
    pub message: String,
    /// The entity that it is about, if any.
    pub entity: Option<EntityId>,
    /// The component and the nested fields that it is about.
    pub trail: Vec<Name>,
    /// The ways to mend it, the likeliest first.
    pub fixes: Vec<Fix>,
}

impl Finding {
    /// A finding about the scene as a whole.
    pub fn new(severity: Severity, message: impl Into<String>) -> Self {
        Self {
            severity,
            message: message.into(),
            entity: None,
            trail: Vec::new(),
            fixes: Vec::new(),
        }
    }

    /// Offers ways to mend it.
    #[must_use]
    pub fn mended_by(mut self, fixes: impl IntoIterator<Item = Fix>) -> Self {
        self.fixes.extend(fixes);
        self
    }

    /// Points at `entity`, and within it along `trail`: a component, then nested fields.
    #[must_use]
    pub fn at(self, entity: &EntityId, trail: &[&str]) -> Self {
        Self { entity: Some(entity.clone()), trail: trail.iter().map(Name::new).collect(), ..self }
    }
}

/// A problem whose place is still a byte offset.
#[derive(Clone, Debug)]
pub(crate) struct Flaw {
    pub severity: Severity,
    pub offset: usize,
    pub message: String,
    pub trail: Vec<Name>,
}

impl Flaw {
    pub fn error(offset: usize, message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, offset, message: message.into(), trail: Vec::new() }
    }
}

impl From<crate::syntax::SyntaxError> for Flaw {
    fn from(error: crate::syntax::SyntaxError) -> Self {
        Self::error(error.offset, error.message)
    }
}

/// Counts problems, so that a file with millions does not fill the memory. Warnings cannot crowd
/// out errors.
#[derive(Default)]
pub(crate) struct Tally([usize; 2]);

impl Tally {
    pub fn is_full(&self, severity: Severity) -> bool {
        self.0[severity as usize] >= MAX_PROBLEMS
    }

    /// Counts one more, and says whether there was room for it.
    pub fn admits(&mut self, severity: Severity) -> bool {
        let has_room = !self.is_full(severity);
        self.0[severity as usize] += 1;
        has_room
    }
}

/// Turns offsets into lines and columns. Ascending offsets take one pass over the text.
pub(crate) struct Locator<'a> {
    file: &'a Path,
    text: &'a str,
    offset: usize,
    line: usize,
    column: usize,
}

impl<'a> Locator<'a> {
    pub fn new(file: &'a Path, text: &'a str) -> Self {
        let offset = text.len() - text.trim_start_matches('\u{feff}').len();
        Self { file, text, offset, line: 1, column: 1 }
    }

    /// `errors` must not be empty.
    pub fn problems(mut self, errors: Vec<impl Into<Flaw>>) -> Problems {
        Problems(errors.into_iter().map(|flaw| self.problem(flaw.into())).collect())
    }

    pub fn problem(&mut self, flaw: Flaw) -> Problem {
        const CONTEXT: usize = 80;
        const LONGEST_MESSAGE: usize = 1000;
        if flaw.offset < self.offset {
            *self = Self::new(self.file, self.text);
        }
        let offset = self.text.floor_char_boundary(flaw.offset).max(self.offset);
        let passed = &self.text[self.offset..offset];
        self.line += memchr::memchr_iter(b'\n', passed.as_bytes()).count();
        self.column = match passed.rsplit_once('\n') {
            Some((_, line)) => line.chars().count() + 1,
            None => self.column + passed.chars().count(),
        };
        self.offset = offset;

        let shown = self.text[..offset].char_indices().rev().take(CONTEXT.min(self.column - 1));
        let start = shown.last().map_or(offset, |(at, _)| at);
        let before = self.text[start..offset]
            .trim_start_matches(|c: char| c.is_whitespace() || c.is_control());
        let after = first_chars(&self.text[offset..], CONTEXT);
        let after = after.split(['\r', '\n']).next().unwrap_or_default();
        Problem {
            severity: flaw.severity,
            message: printable(first_chars(&flaw.message, LONGEST_MESSAGE)),
            file: self.file.to_owned(),
            line: self.line,
            column: self.column,
            entity: None,
            trail: flaw.trail,
            fixes: Vec::new(),
            excerpt: printable(&self.text[offset - before.len()..offset + after.len()]),
            caret: before.chars().count(),
        }
    }
}

fn first_chars(text: &str, count: usize) -> &str {
    text.char_indices().nth(count).map_or(text, |(end, _)| &text[..end])
}

/// What comes from a file must not steer a terminal.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
