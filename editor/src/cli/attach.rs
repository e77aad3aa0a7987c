//! `levelsmith attach`.

use std::sync::Arc;
use std::time::{Duration, Instant};

use levelsmith_runtime::internal::attach::{
    self, Announcement, AttachError, Client, Request, Status, Tweak,
};
use levelsmith_runtime::scene::Level;
use levelsmith_runtime::schema::Registry;
use serde_json::{Value, json};

use super::output::{Failure, Outcome, print_json};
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
    /// Write the values that were set into the game's scene file
    Keep,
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
            Action::Keep => return keep(&mut connect(&games)?, registry),
            Action::Step { ticks } => return step(&mut connect(&games)?, ticks),
            Action::Watch { fields, timeout } => {
                return watch(&mut connect(&games)?, fields, timeout);
            }
            Action::Status => Request::Status,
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
    let mut values = serde_json::Map::new();
    for Assignment { path, ron } in assignments {
        let request = Request::Set { field: path.to_string(), value: Value::Null, ron: Some(ron) };
        let refuse = |error| Failure::message(format_args!("cannot set {path}: {error}"));
        values.insert(path.to_string(), client.request(&request).map_err(refuse)?);
    }
    print_json(&values)
}

fn keep(client: &mut Client, registry: &Arc<Registry>) -> Outcome {
    let Status { scene, tweaks, .. } = client.request(&Request::Status)?;
    let level = Level::open(&scene, registry.clone())?;
    let assignment = |tweak: &Tweak| format!("{}={}", tweak.field, tweak.ron).parse().ok();
    // What the game spawned has no place in the scene.
    let (assignments, spawned): (Vec<Assignment>, _) = tweaks
        .iter()
        .filter_map(assignment)
        .partition(|it: &Assignment| level.blueprint(&it.path.entity).is_some());
    let fields =
        |list: &[Assignment]| list.iter().map(|it| it.path.to_string()).collect::<Vec<_>>();
    let report =
        json!({ "scene": scene, "kept": fields(&assignments), "skipped": fields(&spawned) });
    Set::in_scene(scene.as_ref(), &assignments, registry)?;
    print_json(&report)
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
