//! The messages: one JSON object a line, each request followed by its reply.

use std::io::{self, BufRead, Read, Write};

use serde::{Deserialize, Serialize};

/// Rises only with a change that would break a client. Keys and requests may be added within it.
pub const PROTOCOL_VERSION: u32 = 1;

/// The longest request, in bytes.
pub const MAX_REQUEST_BYTES: usize = 1 << 20;

/// The longest reply, in bytes.
pub const MAX_REPLY_BYTES: usize = 256 << 20;

/// How the refusal of an unknown or malformed request starts.
pub(crate) const NOT_A_REQUEST: &str = "this is not a request";

/// What a client asks of a game. A `field` is `ID.Component.field`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "request", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Request {
    /// The first request of each connection.
    Hello {
        /// The client's [`PROTOCOL_VERSION`].
        protocol: u32,
        /// The secret from the game's announcement.
        token: String,
    },
    /// Gives a [`Status`].
    Status,
    /// Gives the names of each entity's components.
    List {
        /// Only the entities that have this one.
        component: Option<String>,
    },
    /// Gives the value of a field, a component or a whole entity.
    Get {
        /// A field, `ID.Component`, or an id.
        field: String,
    },
    /// Changes a field or a component, and gives its new value.
    Set {
        /// What to change.
        field: String,
        /// The value, in the form that `Get` gives.
        #[serde(default)]
        value: serde_json::Value,
        /// The value as RON, in place of `value`.
        ron: Option<String>,
    },
    /// Changes all of the fields or none, and gives their new values in order.
    SetAll {
        /// Each field, with its value as RON.
        fields: Vec<(String, String)>,
    },
    /// Says that these tweaks are in their scenes' files now.
    Kept {
        /// As a [`Status`] gave them.
        tweaks: Vec<Tweak>,
    },
    /// Stops the ticks, and gives a [`Status`].
    Pause {
        /// Whether the pause outlasts this connection.
        #[serde(default)]
        keep: bool,
    },
    /// Lets the game run, and gives a [`Status`].
    Resume,
    /// Pauses after some more ticks, and gives a [`Status`] at once.
    Step {
        /// How many.
        ticks: u32,
    },
    /// Pauses the game whenever one of these changes, and gives a [`Status`].
    Watch {
        /// All that this connection watches from now on.
        fields: Vec<String>,
    },
    /// Gives an [`EventLog`].
    Events {
        /// The `next` of the last log, to leave out what it had.
        #[serde(default)]
        since: u64,
    },
    /// Gives the value of each resource, by its name.
    Resources,
    /// Gives the text of a schema file with all of the game's components.
    Schema,
    /// Gives the names of the components that are the game's own, and none of Levelsmith's.
    OwnComponents,
    /// Gives the entities that differ from this connection's last `Changes`.
    Changes,
}

/// Where a game stands.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Status {
    /// The file of the scene that it plays.
    pub scene: String,
    /// The tick that ran last.
    pub tick: u64,
    /// How many entities it has.
    pub entities: usize,
    /// Whether a client has stopped the ticks.
    pub paused: bool,
    /// How many ticks of a `Step` are still to run.
    pub steps_left: u32,
    /// The change that paused it, if one did.
    pub watch_hit: Option<WatchHit>,
    /// Its systems, in the order in which they run.
    pub systems: Vec<SystemTime>,
    /// The last value that clients gave each field that a scene can hold.
    pub tweaks: Vec<Tweak>,
}

/// A watched field that changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct WatchHit {
    /// The field.
    pub field: String,
    /// Its value before the tick, as RON; none if it was not there.
    pub from: Option<String>,
    /// Its value after the tick.
    pub to: Option<String>,
}

/// How long a system takes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SystemTime {
    /// The system.
    pub name: String,
    /// Its mean time a tick, over about the last half second.
    pub microseconds: f32,
}

/// A value that a client has set.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tweak {
    /// The file of the scene that the game was in.
    pub scene: String,
    /// The field.
    pub field: String,
    /// The value, as RON.
    pub ron: String,
    /// The value that the scene had there, as RON; none for what the game has spawned.
    pub replaced: Option<String>,
    /// Whether this connection set it.
    pub yours: bool,
}

/// The game's latest events.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct EventLog {
    /// As `sim` prints them, the oldest first.
    pub events: Vec<serde_json::Value>,
    /// How many events the game has had in all.
    pub next: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Reply<T> {
    Ok(T),
    Error(String),
}

impl<T> From<Result<T, String>> for Reply<T> {
    fn from(answer: Result<T, String>) -> Self {
        answer.map_or_else(Self::Error, Self::Ok)
    }
}

/// The reply to `Changes`.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Difference {
    pub changed: Vec<EntityState>,
    pub removed: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct EntityState {
    pub id: String,
    pub order: (u64, u32),
    /// Each one's name and RON.
    pub components: Vec<(String, String)>,
}

/// The next line. One of over `limit` bytes is `InvalidData`, and is not read to its end.
pub(crate) fn read_line(input: &mut impl BufRead, limit: usize) -> io::Result<Vec<u8>> {
    let mut line = Vec::new();
    input.take(limit as u64 + 1).read_until(b'\n', &mut line)?;
    match line.last() {
        Some(b'\n') => Ok(line),
        _ if line.len() > limit => Err(too_long(limit)),
        _ => Err(io::Error::new(io::ErrorKind::UnexpectedEof, "the connection was closed")),
    }
}

/// A message of over `limit` bytes is `InvalidData`, and nothing of it is sent.
pub(crate) fn write_line(
    mut output: impl Write,
    message: &impl Serialize,
    limit: usize,
) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    if line.len() > limit {
        return Err(too_long(limit));
    }
    line.push(b'\n');
    output.write_all(&line)
}

fn too_long(limit: usize) -> io::Error {
    io::Error::new(
        io::ErrorKind::InvalidData,
        format!("the message is over {limit} bytes, the limit"),
    )
}
