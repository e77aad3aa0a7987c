//! The game's end of the protocol.

use std::io;
use std::path::Path;

use levelsmith_format::level::Level;
use serde_json::json;

use crate::host::Host;
use crate::listener::Listener;
use crate::protocol::Reply;
use crate::reach::Reach;
use crate::{Attachable, Event, Session};

/// Answers a game's clients, and keeps their pause, watches and tweaks. The default one listens
/// nowhere, and takes its requests through [`answer`](Self::answer).
#[derive(Default)]
pub struct Server {
    host: Host,
    listener: Option<Listener>,
}

impl Server {
    /// Lets this user's tools attach, on loopback, until the server is dropped. A file in `folder`
    /// announces the game, which plays `level`.
    ///
    /// # Errors
    /// There is no free port, or `folder` cannot be written.
    pub fn listen(level: &Level, folder: &Path) -> io::Result<Self> {
        Ok(Self { host: Host::default(), listener: Some(Listener::open(level, folder)?) })
    }

    /// Gives each waiting client a turn. Call it on every frame, also while the game is paused.
    pub fn serve(&mut self, game: &mut dyn Attachable) {
        for job in self.listener.iter_mut().flat_map(Listener::waiting_jobs) {
            job(game, &mut self.host);
        }
    }

    /// The reply to one `request` that has come by some other way than the server's own socket.
    /// Both are a line of JSON, without its end.
    pub fn answer(
        &mut self,
        game: &mut dyn Attachable,
        session: &mut Session,
        request: &[u8],
    ) -> String {
        let answer = session.answer(request, Reach::Direct(game, &mut self.host));
        json!(Reply::from(answer)).to_string()
    }

    /// Whether the game may run a tick now. If so, call [`end_tick`](Self::end_tick) after it.
    #[must_use]
    pub fn begin_tick(&mut self, game: &dyn Attachable) -> bool {
        self.host.begin_tick(game)
    }

    /// Notes what the tick has done, and the `events` that it had.
    pub fn end_tick<I>(&mut self, game: &dyn Attachable, events: I)
    where
        I: IntoIterator<Item = Event, IntoIter: ExactSizeIterator + DoubleEndedIterator>,
    {
        self.host.note_events(events.into_iter());
        self.host.check_watches(game);
    }
}
