//! Accepts clients. Each gets a thread that does all its waiting, reading and writing; the game's
//! own thread only runs the short jobs that those send it.

use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError, Weak, mpsc};
use std::time::Duration;
use std::{io, thread};

use super::announcement::{Announcement, Posted};
use super::connection;
use super::host::Host;
use crate::scene::Level;
use crate::sim::Game;

const MOST_CLIENTS: usize = 16;

pub(super) type Job = Box<dyn FnOnce(&mut Game, &mut Host) + Send>;

/// A game's server, if it has one. A clone has none, since snapshots are not what clients watch.
#[derive(Default)]
pub(crate) struct Link(Option<Box<Server>>);

struct Server {
    host: Host,
    /// The lock only makes `Game` `Sync`.
    jobs: Mutex<mpsc::Receiver<Job>>,
    clients: Arc<Mutex<Vec<Weak<TcpStream>>>>,
    port: u16,
    _announcement: Posted,
}

impl Link {
    pub(super) fn open(level: &Level, folder: &Path) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let announcement = Announcement::new(level, listener.local_addr()?.port())?;
        let posted = announcement.post(folder)?;
        let ((sender, jobs), clients) = (mpsc::channel(), Arc::default());
        let (port, open) = (announcement.port, Arc::downgrade(&clients));
        thread::Builder::new()
            .name("levelsmith attach".into())
            .spawn(move || accept(&listener, &announcement.token, &open, &sender))?;
        Ok(Self(Some(Box::new(Server {
            host: Host::default(),
            jobs: Mutex::new(jobs),
            clients,
            port,
            _announcement: posted,
        }))))
    }

    pub fn is_open(&self) -> bool {
        self.0.is_some()
    }

    /// Answers the clients of `game`, then runs `tick` unless they have paused it.
    pub fn around(game: &mut Game, tick: impl FnOnce(&mut Game)) {
        let Some(mut server) = game.link.0.take() else { return tick(game) };
        let Server { host, jobs, .. } = &mut *server;
        let jobs = jobs.get_mut().unwrap_or_else(PoisonError::into_inner);
        // Collected first, so that a quick client gets no second turn.
        let waiting: Vec<_> = jobs.try_iter().collect();
        waiting.into_iter().for_each(|job| job(game, host));
        host.run(game, tick);
        game.link.0 = Some(server);
    }
}

impl Clone for Link {
    fn clone(&self) -> Self {
        Self(None)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let clients = std::mem::take(&mut self.clients);
        let open = std::mem::take(&mut *clients.lock().unwrap_or_else(PoisonError::into_inner));
        open.iter().filter_map(Weak::upgrade).for_each(|open| _ = open.shutdown(Shutdown::Both));
        drop(clients);
        let address = (Ipv4Addr::LOCALHOST, self.port).into();
        // Ends the listening thread's wait, so that it sees that the server is gone.
        _ = TcpStream::connect_timeout(&address, Duration::from_millis(100));
    }
}

fn accept(
    listener: &TcpListener,
    token: &str,
    clients: &Weak<Mutex<Vec<Weak<TcpStream>>>>,
    jobs: &mpsc::Sender<Job>,
) {
    for stream in listener.incoming() {
        let Some(clients) = clients.upgrade() else { return };
        let Ok(stream) = stream.map(Arc::new) else {
            // As when the process has no file handles left.
            thread::sleep(Duration::from_millis(100));
            continue;
        };
        let mut clients = clients.lock().unwrap_or_else(PoisonError::into_inner);
        clients.retain(|client| client.strong_count() > 0);
        if clients.len() < MOST_CLIENTS {
            clients.push(Arc::downgrade(&stream));
            let (token, jobs) = (token.to_owned(), jobs.clone());
            _ = thread::Builder::new().spawn(move || connection::serve(&stream, &token, jobs));
        }
    }
}
