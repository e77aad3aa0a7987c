//! The command line: one file for each command.

mod attach;
mod bot_options;
mod check;
mod export;
mod import;
mod info;
mod merge;
mod new;
mod output;
mod play;
mod playtest;
mod progress_bar;
mod rename;
mod render;
mod run_options;
mod schema;
mod set;
mod sim;
mod sweep;
mod test;
mod tune;
mod uses;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use clap::{Parser, Subcommand};
use levelsmith_model::writing::{self, Copies};
use levelsmith_runtime::crash::contain;
use levelsmith_runtime::schema::Registry;
use output::Outcome;

use crate::app::Editor;
use crate::environment::Environment;
use crate::workspace::Plugins;

/// A level editor and live-tuning tool for 2D action games.
#[derive(Parser)]
#[command(name = "levelsmith", version, args_conflicts_with_subcommands = true)]
#[command(
    after_help = "Exit status: 0 success; 1 bad input, a conflict or a failed expectation; 2 wrong usage."
)]
struct Arguments {
    /// The scene or project to open in the editor; with none, the last one, or else the sample
    path: Option<PathBuf>,

    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play a scene in a window, with hot reload
    Play(play::Play),
    /// Report the errors and warnings in files and projects
    Check(check::Check),
    /// Print how many entities and tiles each scene has, as JSON
    Info(info::Info),
    /// Run a scene without a window, and print its state as JSON
    Sim(sim::Sim),
    /// Run a scene once for each value of some fields, and print the metrics
    Sweep(sweep::Sweep),
    /// Have bots play a scene or a whole game, and print how they fare
    Playtest(playtest::Playtest),
    /// Search for the nearest values of some fields at which playtests meet some goals
    Tune(tune::Tune),
    /// Play recordings and saved targets without a window, and check what they expect
    Test(test::Test),
    /// Draw a scene into a PNG, one pixel a unit
    Render(render::Render),
    /// Change fields in a scene file, leaving the rest of its text as it is
    Set(set::Set),
    /// Rename a file or an entity, and update every file that refers to it
    Rename(rename::Rename),
    /// Print where a file or an entity is used, as JSON
    Uses(uses::Uses),
    /// Turn a Tiled map or an LDtk project into a project
    Import(import::Import),
    /// Write a folder that plays on its own, or a scene as JSON, PNG or a Tiled map
    Export(export::Export),
    /// Start a game with components and systems of its own
    New(new::New),
    /// Describe the game's own components, so that the stock editor can edit them
    Schema(schema::Schema),
    /// Look into a running game, and change it
    Attach(attach::Attach),
    /// Merge three versions of a file field by field, as a git merge driver
    Merge(merge::Merge),
}

/// Runs the command line, and through it the editor, with the components and systems of `registry`.
pub fn run(registry: Registry) -> ExitCode {
    run_with(registry, Plugins::standard())
}

/// [`run`], with the editor's tools, panels, commands and map formats taken from `plugins`.
pub fn run_with(registry: Registry, plugins: Plugins) -> ExitCode {
    let Arguments { path, command } = match crate::export::exported_folder() {
        Some(folder) => {
            Arguments { path: None, command: Some(Command::Play(play::exported(folder))) }
        }
        None => parse_arguments(),
    };
    crate::logging::start(levelsmith_model::paths::home());
    // Past a file-size limit a write should fail, and be reported, rather than end the process.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
    if let Err(error) = levelsmith_player::check_actions(&registry) {
        return output::Failure::message(error).report();
    }
    let registry = Arc::new(registry);
    let outcome = contain(|| dispatch(command, path, registry, plugins))
        .unwrap_or_else(|crash| Err(output::Failure::message(crash.of("the command"))));
    outcome.map_or_else(output::Failure::report, |()| ExitCode::SUCCESS)
}

/// No command is to see a project that is half saved. Any argument may be a path into one.
fn finish_killed_saves() -> Outcome {
    for argument in std::env::args_os().skip(2) {
        let copies = Copies::in_users_home();
        writing::finish_killed_save(argument.as_ref(), &copies)?.into_iter().for_each(output::say);
    }
    Ok(())
}

fn dispatch(
    command: Option<Command>,
    path: Option<PathBuf>,
    registry: Arc<Registry>,
    plugins: Plugins,
) -> Outcome {
    // The editor does this as it opens a scene, and git is not to have files change under it.
    if !matches!(command, None | Some(Command::Merge(_))) {
        finish_killed_saves()?;
    }
    match command {
        None => edit(path, &registry, plugins),
        Some(Command::Play(command)) => command.run(&registry),
        Some(Command::Check(command)) => command.run(&registry),
        Some(Command::Info(command)) => command.run(&registry),
        Some(Command::Sim(command)) => command.run(&registry),
        Some(Command::Sweep(command)) => command.run(&registry),
        Some(Command::Playtest(command)) => command.run(&registry),
        Some(Command::Tune(command)) => command.run(&registry),
        Some(Command::Test(command)) => command.run(&registry),
        Some(Command::Render(command)) => command.run(&registry),
        Some(Command::Set(command)) => command.run(&registry),
        Some(Command::Rename(command)) => command.run(&registry),
        Some(Command::Uses(command)) => command.run(&registry),
        Some(Command::Import(command)) => command.run(&registry, &plugins.map_formats),
        Some(Command::Export(command)) => command.run(&registry),
        Some(Command::New(command)) => command.run(),
        Some(Command::Schema(command)) => command.run(&registry),
        Some(Command::Attach(command)) => command.run(&registry),
        Some(Command::Merge(command)) => command.run(&registry),
    }
}

fn edit(path: Option<PathBuf>, registry: &Arc<Registry>, plugins: Plugins) -> Outcome {
    let create = |ctx: &_| Editor::new(ctx, registry.clone(), plugins, Environment::detect(), path);
    Ok(levelsmith_player::open_window("Levelsmith", create)?)
}

/// A bare word that names no file is a misspelt command, not a scene that is yet to be made.
fn parse_arguments() -> Arguments {
    let is_known =
        |word: &str| word == "help" || Command::has_subcommand(word) || Path::new(word).exists();
    let is_word = |first: &String| first.chars().all(char::is_alphabetic) && !is_known(first);
    if std::env::args_os()
        .nth(1)
        .and_then(|first| first.into_string().ok())
        .as_ref()
        .is_some_and(is_word)
    {
        Command::augment_subcommands(clap::Command::new("levelsmith")).get_matches();
    }
    Arguments::parse()
}
