//! A tool's end of a connection.

use std::io::{self, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::sync::Arc;
use std::time::Duration;

use serde::de::{DeserializeOwned, IgnoredAny};

use crate::protocol::{Reply, read_line, write_line};
use crate::{Announcement, MAX_REPLY_BYTES, MAX_REQUEST_BYTES, PROTOCOL_VERSION, Request};

/// Long enough for a very large world to be read, a little on each tick.
const PATIENCE: Duration = Duration::from_secs(120);
const HELLO_PATIENCE: Duration = Duration::from_secs(3);

/// Why a request came to nothing.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum AttachError {
    /// The game said no. The connection is still good.
    #[error("{0}")]
    Refused(String),
    /// The connection is of no more use.
    #[error("lost the game: {0}")]
    Lost(#[from] io::Error),
}

trait Stream: Read + Write + Send + Sync {}

impl<T: Read + Write + Send + Sync> Stream for T {}

/// A connection to a running game. Each request waits for its reply.
pub struct Client(BufReader<Box<dyn Stream>>);

impl Client {
    /// Connects to `game`, on loopback.
    ///
    /// # Errors
    /// It is gone, or speaks another version of the protocol.
    pub fn connect(game: &Announcement) -> Result<Self, AttachError> {
        let address = (Ipv4Addr::LOCALHOST, game.port).into();
        let stream = TcpStream::connect_timeout(&address, HELLO_PATIENCE)?;
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(PATIENCE))?;
        stream.set_read_timeout(Some(HELLO_PATIENCE))?;
        let stream = Arc::new(stream);
        let client = Self::over(Shared(stream.clone()), &game.token)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        Ok(client)
    }

    /// Greets the game at the other end of `stream`.
    ///
    /// # Errors
    /// It is gone, refuses `token`, or speaks another version of the protocol.
    pub fn over(
        stream: impl Read + Write + Send + Sync + 'static,
        token: &str,
    ) -> Result<Self, AttachError> {
        let mut client = Self(BufReader::new(Box::new(stream)));
        let hello = Request::Hello { protocol: PROTOCOL_VERSION, token: token.into() };
        client.request::<IgnoredAny>(&hello)?;
        Ok(client)
    }

    /// Sends `request`, and reads the reply as a `T`.
    ///
    /// # Errors
    /// The game refused it or is gone, or the reply is no `T`.
    pub fn request<T: DeserializeOwned>(&mut self, request: &Request) -> Result<T, AttachError> {
        write_line(self.0.get_mut(), request, MAX_REQUEST_BYTES).map_err(|error| {
            match error.kind() {
                io::ErrorKind::InvalidData => AttachError::Refused(error.to_string()),
                _ => error.into(),
            }
        })?;
        let line = read_line(&mut self.0, MAX_REPLY_BYTES)?;
        match serde_json::from_slice(&line).map_err(io::Error::from)? {
            Reply::Ok(reply) => Ok(reply),
            Reply::Error(cause) => Err(AttachError::Refused(cause)),
        }
    }
}

/// A socket whose timeouts can still be set once a client has it.
struct Shared(Arc<TcpStream>);

impl Read for Shared {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&*self.0).read(buffer)
    }
}

impl Write for Shared {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        (&*self.0).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        (&*self.0).flush()
    }
}
