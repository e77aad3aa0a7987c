//! Lets the editor and scripts look into a running game. Needs the cargo feature `attach`.
//!
//! A game opts in with [`Game::allow_attach`]. Tools find it with [`Announcement::all_in`], and talk
//! to it through a [`Client`]. The manual's page "Attach" has the protocol.

mod mirror;

use std::io;
use std::path::Path;

use levelsmith_attach::Server;
pub use levelsmith_attach::{
    Announcement, AttachError, Client, EventLog, Request, Status, SystemTime, Tweak, WatchHit,
    default_folder,
};
pub use levelsmith_attach::{MAX_REPLY_BYTES, MAX_REQUEST_BYTES, PROTOCOL_VERSION};
pub use mirror::{Changes, Mirror};

use crate::sim::{Attachment, Game};

impl Game {
    /// Lets this user's editor and scripts attach, on loopback, until the game and its clones are dropped.
    ///
    /// [`step`](Self::step) answers them, and runs no tick while they have the game paused. A clone
    /// takes the clients over only once the game is gone, as after `game = snapshot`.
    ///
    /// # Errors
    /// There is no free port, or the file that announces the game cannot be written.
    pub fn allow_attach(&mut self) -> io::Result<()> {
        self.allow_attach_in(&default_folder()?)
    }

    /// As [`allow_attach`](Self::allow_attach), with the announcement in `folder`.
    ///
    /// # Errors
    /// There is no free port, or `folder` cannot be written.
    pub fn allow_attach_in(&mut self, folder: &Path) -> io::Result<()> {
        self.link = Attachment::to(Server::listen(&self.level().data(), folder)?);
        Ok(())
    }
}
