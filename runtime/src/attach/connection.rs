//! One client's thread: checks its token, then turns its requests into jobs for the game's thread.

use std::io::{self, BufReader, Read};
use std::net::TcpStream;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use serde::Serialize;

use super::answers::Session;
use super::protocol::{Reply, read_line, write_line};
use super::server::Job;
use super::{MAX_REPLY_BYTES, MAX_REQUEST_BYTES, PROTOCOL_VERSION, Request};

/// A stranger may send this little, and take this long over it.
const MAX_HELLO_BYTES: usize = 1024;
const HELLO_TIME: Duration = Duration::from_secs(3);
/// A client that reads nothing for this long is dropped.
const WRITE_TIME: Duration = Duration::from_secs(10);

pub(super) fn serve(stream: &Arc<TcpStream>, token: &str, jobs: mpsc::Sender<Job>) {
    if let Err(error) = converse(stream, token, Session::new(jobs))
        && error.kind() == io::ErrorKind::InvalidData
    {
        _ = reply(stream, Err::<(), _>(error.to_string()));
        // Closing with input unread would reset the connection, and the reply could be lost.
        _ = stream.shutdown(std::net::Shutdown::Write);
        let rest = Timed { stream, deadline: Some(Instant::now() + Duration::from_secs(1)) };
        _ = io::copy(&mut rest.take(MAX_REQUEST_BYTES as u64), &mut io::sink());
    }
}

fn converse(stream: &TcpStream, token: &str, mut session: Session) -> io::Result<()> {
    stream.set_nodelay(true)?;
    stream.set_write_timeout(Some(WRITE_TIME))?;
    let mut input = BufReader::new(Timed { stream, deadline: Some(Instant::now() + HELLO_TIME) });
    let hello = parse(&read_line(&mut input, MAX_HELLO_BYTES)?).and_then(|it| greet(&it, token));
    hello.map_err(|cause| io::Error::new(io::ErrorKind::InvalidData, cause))?;
    reply(stream, Ok(serde_json::json!({ "protocol": PROTOCOL_VERSION })))?;
    input.get_mut().deadline = None;
    loop {
        let request = parse(&read_line(&mut input, MAX_REQUEST_BYTES)?);
        reply(stream, request.and_then(|request| session.answer(request)))?;
    }
}

fn parse(line: &[u8]) -> Result<Request, String> {
    serde_json::from_slice(line).map_err(|error| format!("this is not a request: {error}"))
}

fn reply(stream: &TcpStream, answer: Result<impl Serialize, String>) -> io::Result<()> {
    write_line(stream, &answer.map_or_else(Reply::Error, Reply::Ok), MAX_REPLY_BYTES)
}

fn greet(request: &Request, secret: &str) -> Result<(), String> {
    let Request::Hello { protocol, token } = request else {
        return Err("the first request must be `hello`, with the token".into());
    };
    // Every byte is compared, so that the time taken tells nothing.
    let difference = token.bytes().zip(secret.bytes()).fold(0, |sum, (a, b)| sum | (a ^ b));
    if std::hint::black_box(difference) != 0 || token.len() != secret.len() {
        Err("the token is wrong".into())
    } else if *protocol != PROTOCOL_VERSION {
        Err(format!("this game speaks protocol {PROTOCOL_VERSION}, not {protocol}"))
    } else {
        Ok(())
    }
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
