//! Lets the Levelsmith editor and scripts look into a running game, whatever its ECS.
//!
//! A game implements [`Attachable`], and lets a [`Server`] stand round each tick:
//!
//! ```no_run
//! use levelsmith_attach::{Attachable, Server, default_folder};
//!
//! fn run<G: Attachable>(game: &mut G, tick: impl Fn(&mut G)) -> std::io::Result<()> {
//!     let mut server = Server::listen(&game.level(), &default_folder()?)?;
//!     loop {
//!         server.serve(game);
//!         if server.begin_tick(game) {
//!             tick(game);
//!             server.end_tick(game, []);
//!         }
//!     }
//! }
//! ```
//!
//! Tools find a game with [`Announcement::all_in`], and talk to it through a [`Client`]. The manual's
//! page "Attach" has the protocol.

#![warn(missing_docs)]

mod announcement;
mod answers;
mod attachable;
mod client;
mod connection;
mod host;
mod json;
mod listener;
mod observer;
mod protocol;
mod reach;
mod server;
mod session;
mod tweaks;

pub use announcement::{Announcement, default_folder};
pub use attachable::{Attachable, Event, LiveEntity};
pub use client::{AttachError, Client};
pub use observer::{EntityChanges, Observer};
pub use protocol::{EventLog, Request, Status, SystemTime, Tweak, WatchHit};
pub use protocol::{MAX_REPLY_BYTES, MAX_REQUEST_BYTES, PROTOCOL_VERSION};
pub use server::Server;
pub use session::Session;
