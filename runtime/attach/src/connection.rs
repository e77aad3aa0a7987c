//! One client's thread: checks its token, then turns its requests into jobs for the game's thread.

use std::io::{self, BufReader, Read};
use std::net::TcpStream;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use serde::Serialize;

use crate::protocol::{Reply, read_line, write_line};
use crate::reach::{Job, Reach};
use crate::{MAX_REPLY_BYTES, MAX_REQUEST_BYTES, Session};

/// A stranger may send this little, and take this long over it.
const MAX_HELLO_BYTES: usize = 1024;
const HELLO_TIME: Duration = Duration::from_secs(3);
/// A client that reads nothing for this long is dropped.
const WRITE_TIME: Duration = Duration::from_secs(10);

pub(crate) fn serve(stream: &Arc<TcpStream>, token: &str, jobs: mpsc::Sender<Job>) {
    if let Err(error) = converse(stream, Session::new(token), &jobs)
        && error.kind() == io::ErrorKind::InvalidData
    {
        _ = reply(stream, Err::<(), _>(error.to_string()));
        // Closing with input unread would reset the connection, and the reply could be lost.
        _ = stream.shutdown(std::net::Shutdown::Write);
        let rest = Timed { stream, deadline: Some(Instant::now() + Duration::from_secs(1)) };
        _ = io::copy(&mut rest.take(MAX_REQUEST_BYTES as u64), &mut io::sink());
    }
}

fn converse(stream: &TcpStream, mut session: Session, jobs: &mpsc::Sender<Job>) -> io::Result<()> {
    stream.set_nodelay(true)?;
    stream.set_write_timeout(Some(WRITE_TIME))?;
    let mut input = BufReader::new(Timed { stream, deadline: Some(Instant::now() + HELLO_TIME) });
    let hello = session.answer(&read_line(&mut input, MAX_HELLO_BYTES)?, Reach::Queue(jobs));
    reply(stream, Ok(hello.map_err(|cause| io::Error::new(io::ErrorKind::InvalidData, cause))?))?;
    input.get_mut().deadline = None;
    loop {
        let request = read_line(&mut input, MAX_REQUEST_BYTES)?;
        reply(stream, session.answer(&request, Reach::Queue(jobs)))?;
    }
}

fn reply(stream: &TcpStream, answer: Result<impl Serialize, String>) -> io::Result<()> {
    write_line(stream, &Reply::from(answer), MAX_REPLY_BYTES)
}

/// A deadline for all reads together, which a trickle of bytes does not put off.
struct Timed<'a> {
    stream: &'a TcpStream,
    deadline: Option<Instant>,
}

impl Read for Timed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        if left.is_some_and(|left| left.is_zero()) {
            return Err(io::ErrorKind::TimedOut.into());
        }
        self.stream.set_read_timeout(left)?;
        self.stream.read(buffer)
    }
}
