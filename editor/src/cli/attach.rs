//! `levelsmith attach`.

use std::sync::Arc;
use std::time::{Duration, Instant};

use levelsmith_runtime::attach::{self, Announcement, AttachError, Client, Request, Status, Tweak};
use levelsmith_runtime::scene::{Address, FieldPath, Level};
use levelsmith_runtime::schema::{AssetKind, Registry};
use serde_json::{Value, json};

use super::output::{Failure, Outcome, print_json, say};
use super::set::{Assignment, Set};

#[derive(clap::Args)]
pub struct Attach {
    /// Which game, if several are running
    #[arg(long, global = true)]
    pid: Option<u32>,

    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// The running games that allow attaching
    Games,
    /// The tick, the pause, each system's time and the tweaks
    Status,
    /// The entities, with the names of their components
    List {
        /// Only those that have this component
        #[arg(long, value_name = "NAME")]
        component: Option<String>,
    },
    /// The live value of a field, of a component or of a whole entity
    Get {
        /// `ID.Component.field`, `ID.Component` or `ID`
        field: String,
    },
    /// Change fields in the running game; the scene stays as it is
    Set {
        /// `ID.Component.field=VALUE`, with VALUE in RON
        #[arg(required = true, value_name = "FIELD=VALUE")]
        assignments: Vec<Assignment>,
    },
    /// Write the values that were set into the scenes that they were set in
    Keep {
        /// Also where a file has been given another value since
        #[arg(long)]
        force: bool,
    },
    /// Stop the game until `resume`
    Pause,
    /// Let the game run
    Resume,
    /// Run some ticks, then stay paused
    Step {
        /// How many
        #[arg(default_value_t = 1)]
        ticks: u32,
    },
    /// Run until one of these fields changes, then stay paused
    Watch {
        /// `ID.Component.field`
        #[arg(required = true, value_name = "FIELD")]
        fields: Vec<String>,

        /// Give up, and exit with 1, after this many seconds
        #[arg(long, value_name = "SECONDS")]
        timeout: Option<u64>,
    },
    /// The value of each resource
    Resources,
    /// The latest events
    Events {
        /// The `next` of an earlier call, to leave out what that gave
        #[arg(long, value_name = "N", default_value_t = 0)]
        since: u64,
    },
}

impl From<AttachError> for Failure {
    fn from(error: AttachError) -> Self {
        Self::message(error)
    }
}

impl Attach {
    pub fn run(self, registry: &Arc<Registry>) -> Outcome {
        let mut games = Announcement::all_in(&attach::default_folder().map_err(Failure::message)?);
        games.retain(|game| self.pid.is_none_or(|pid| game.pid == pid));
        let request = match self.action {
            Action::Games => {
                let public = |game: &Announcement| json!({ "pid": game.pid, "program": game.program, "scene": game.scene });
                return print_json(
                    &json!({ "games": games.iter().map(public).collect::<Value>() }),
                );
            }
            Action::Set { assignments } => return set(&mut connect(&games)?, assignments),
            Action::Keep { force } => return keep(&mut connect(&games)?, registry, force),
            Action::Step { ticks } => return step(&mut connect(&games)?, ticks),
            Action::Watch { fields, timeout } => {
                return watch(&mut connect(&games)?, fields, timeout);
            }
            Action::Status => Request::Status,
            Action::Resources => Request::Resources,
            Action::List { component } => Request::List { component },
            Action::Get { field } => Request::Get { field },
            Action::Pause => Request::Pause { keep: true },
            Action::Resume => Request::Resume,
            Action::Events { since } => Request::Events { since },
        };
        print_json(&connect(&games)?.request::<Value>(&request)?)
    }
}

fn connect(games: &[Announcement]) -> Outcome<Client> {
    match games {
        [game] => Ok(Client::connect(game)?),
        [] => Err(Failure::message(
            "found no game to attach to: start one with `levelsmith play --attach`",
        )),
        _ => {
            let pids: Vec<_> = games.iter().map(|game| game.pid.to_string()).collect();
            let pids = pids.join(", ");
            Err(Failure::message(format_args!(
                "several games are running: give --pid, one of {pids}"
            )))
        }
    }
}

fn set(client: &mut Client, assignments: Vec<Assignment>) -> Outcome {
    let fields: Vec<_> = assignments.into_iter().map(|it| (it.field.to_string(), it.ron)).collect();
    let refuse = |error| Failure::message(format_args!("nothing was set: {error}"));
    let values: Vec<Value> =
        client.request(&Request::SetAll { fields: fields.clone() }).map_err(refuse)?;
    let names = fields.into_iter().map(|(field, _)| field);
    print_json(&names.zip(values).collect::<serde_json::Map<_, _>>())
}

/// What became of each tweak. A field of another scene than the running one starts with its file.
#[derive(Default, serde::Serialize)]
struct Kept {
    scene: String,
    kept: Vec<String>,
    /// What the game spawned has no place in a scene.
    skipped: Vec<String>,
    conflicts: Vec<String>,
}

fn keep(client: &mut Client, registry: &Arc<Registry>, force: bool) -> Outcome {
    let Status { scene, tweaks, .. } = client.request(&Request::Status)?;
    let mut report = Kept { scene, ..Kept::default() };
    // The project's schema file may be missing or old.
    let schema = client.foreign_components(registry.catalog())?;
    let read = |level: Level| level.describing(schema.clone());
    for tweaks in tweaks.chunk_by(|a, b| a.scene == b.scene) {
        let tweaks = keep_in_scene(tweaks, registry, &read, force, &mut report)?;
        client.request::<Status>(&Request::Kept { tweaks })?;
    }
    print_json(&report)?;
    if report.conflicts.is_empty() { Ok(()) } else { Err(Failure::Reported) }
}

/// `tweaks` are all of one scene. It gives those that it wrote.
fn keep_in_scene(
    tweaks: &[Tweak],
    registry: &Arc<Registry>,
    read: &impl Fn(Level) -> Level,
    force: bool,
    report: &mut Kept,
) -> Outcome<Vec<Tweak>> {
    let file = &tweaks[0].scene;
    // A built-in prefab has no file to open, and gets one by being set.
    let running = Level::open(&report.scene, registry.clone()).map(read);
    let prefab =
        running.as_ref().ok().and_then(|level| level.project.path_in(file.as_ref())?.asset());
    let prefab = prefab.filter(|asset| asset.kind == AssetKind::Prefab && *file != report.scene);
    let level = match &prefab {
        Some(prefab) => running?.at(prefab)?,
        None => read(Level::open(file, registry.clone())?),
    };
    let name = levelsmith_model::paths::file_name(file.as_ref());
    let prefix = match *file == report.scene {
        true => String::new(),
        false => format!("{}:", name.trim_end_matches(".ron")),
    };
    let mut assignments = Vec::new();
    let mut written = Vec::new();
    for tweak in tweaks {
        let path: FieldPath = tweak.field.parse().map_err(Failure::message)?;
        let field = format!("{prefix}{path}");
        let now = level.value(&path).map(|value| value.to_string());
        if level.blueprint(&path.entity).is_none() {
            report.skipped.push(field);
        } else if now != tweak.replaced && now.as_ref() != Some(&tweak.ron) && !force {
            let now = now.as_deref().unwrap_or("absent");
            say(format_args!(
                "levelsmith: {path} has become {now} in {name} since it was set to {}; --force replaces that",
                tweak.ron
            ));
            report.conflicts.push(field);
        } else {
            assignments.push(Assignment {
                field: Address { file: prefab.clone(), path },
                ron: tweak.ron.clone(),
            });
            written.push(tweak.clone());
            report.kept.push(field);
        }
    }
    let base = if prefab.is_some() { &report.scene } else { file };
    Set::in_scene(base.as_ref(), &assignments, registry, read)?;
    Ok(written)
}

fn step(client: &mut Client, ticks: u32) -> Outcome {
    client.request::<Status>(&Request::Pause { keep: true })?;
    client.request::<Status>(&Request::Step { ticks })?;
    print_json(&wait_for(client, None, |status| status.steps_left == 0)?)
}

fn watch(client: &mut Client, fields: Vec<String>, seconds: Option<u64>) -> Outcome {
    client.request::<Status>(&Request::Watch { fields })?;
    client.request::<Status>(&Request::Resume)?;
    wait_for(client, seconds.map(Duration::from_secs), |status| status.watch_hit.is_some())?;
    print_json(&client.request::<Status>(&Request::Pause { keep: true })?)
}

/// Each request waits for the game's next step, so this does not spin.
fn wait_for(
    client: &mut Client,
    patience: Option<Duration>,
    is_done: impl Fn(&Status) -> bool,
) -> Outcome<Status> {
    let start = Instant::now();
    loop {
        let status = client.request(&Request::Status)?;
        if is_done(&status) {
            return Ok(status);
        } else if patience.is_some_and(|patience| start.elapsed() > patience) {
            return Err(Failure::message("no watched field changed in that time"));
        }
    }
}
