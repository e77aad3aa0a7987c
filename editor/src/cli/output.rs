//! Results go to standard output, messages to standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use levelsmith_model::writing::{Existing, WriteError};
use levelsmith_player::WindowError;
use levelsmith_runtime::{Problem, Problems};
use serde::Serialize;

use crate::export::Output;

pub type Outcome<T = ()> = Result<T, Failure>;

/// Why a command did not succeed.
pub enum Failure {
    /// What is wrong with a file.
    Problems(Problems),
    /// A cause that lies in no file.
    Message(String),
    /// The arguments make no sense, which exits with 2.
    Usage(String),
    /// The command has said why already.
    Reported,
}

impl Failure {
    pub fn message(cause: impl Display) -> Self {
        Self::Message(cause.to_string())
    }

    pub fn usage(cause: impl Display) -> Self {
        Self::Usage(cause.to_string())
    }

    pub fn report(self) -> ExitCode {
        match self {
            Self::Problems(problems) => print_problems(&problems),
            Self::Message(cause) => say(format_args!("levelsmith: {cause}")),
            Self::Usage(cause) => {
                say(format_args!("levelsmith: {cause}"));
                return ExitCode::from(2);
            }
            Self::Reported => {}
        }
        ExitCode::FAILURE
    }
}

impl From<Problems> for Failure {
    fn from(problems: Problems) -> Self {
        Self::Problems(problems)
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::Problems(problem.into())
    }
}

impl From<WriteError> for Failure {
    fn from(error: WriteError) -> Self {
        Self::Problems(error.into())
    }
}

impl From<WindowError> for Failure {
    fn from(error: WindowError) -> Self {
        Self::message(error)
    }
}

/// Unlike `eprintln!`, this survives a closed pipe.
pub fn say(message: impl Display) {
    // The stream has no buffer, and would take each part of a message in a call of its own.
    _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

pub fn print_problems(problems: &[Problem]) {
    const MOST_SHOWN: usize = 200;
    problems.iter().take(MOST_SHOWN).for_each(|problem| say(format_args!("{problem:#}")));
    if problems.len() > MOST_SHOWN {
        say(format_args!("and {} more", problems.len() - MOST_SHOWN));
    }
}

/// Writes the files of `output`, and says what they lack and where any that they replace are kept.
pub fn write_files(output: &Output, is_forced: bool) -> Outcome {
    let existing = Existing::replace_if(is_forced);
    output.write(&existing)?;
    print_problems(&output.warnings);
    existing.copies.note().into_iter().for_each(say);
    Ok(())
}

pub fn print_json(value: &impl Serialize) -> Outcome {
    print(|out| serde_json::to_writer_pretty(&mut *out, value).map(|()| writeln!(out))?)
}

pub fn print_text(text: &str) -> Outcome {
    print(|out| out.write_all(text.as_bytes()))
}

fn print(write: impl FnOnce(&mut BufWriter<io::StdoutLock<'_>>) -> io::Result<()>) -> Outcome {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::message(format_args!("cannot write the result: {error}")))
        }
        _ => Ok(()),
    }
}
