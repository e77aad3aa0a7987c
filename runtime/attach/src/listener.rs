//! Accepts clients. Each gets a thread that does all its waiting, reading and writing; the game's
//! own thread only runs the short jobs that those send it.

use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError, Weak, mpsc};
use std::time::Duration;
use std::{io, thread};

use levelsmith_format::level::Level;

use crate::announcement::{Announcement, Posted};
use crate::connection;
use crate::reach::Job;

const MOST_CLIENTS: usize = 16;

pub(crate) struct Listener {
    /// The lock only makes a game that holds this `Sync`.
    jobs: Mutex<mpsc::Receiver<Job>>,
    clients: Arc<Mutex<Vec<Weak<TcpStream>>>>,
    port: u16,
    _announcement: Posted,
}

impl Listener {
    pub fn open(level: &Level, folder: &Path) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let announcement = Announcement::new(level, listener.local_addr()?.port())?;
        let posted = announcement.post(folder)?;
        let (sender, jobs) = mpsc::channel();
        let clients = Arc::default();
        let open = Arc::downgrade(&clients);
        let port = announcement.port;
        thread::Builder::new()
            .name("levelsmith attach".into())
            .spawn(move || accept(&listener, &announcement.token, &open, &sender))?;
        Ok(Self { jobs: Mutex::new(jobs), clients, port, _announcement: posted })
    }

    /// Collected at once, so that a quick client gets no second turn.
    pub fn waiting_jobs(&mut self) -> Vec<Job> {
        self.jobs.get_mut().unwrap_or_else(PoisonError::into_inner).try_iter().collect()
    }
}

impl Drop for Listener {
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
            let token = token.to_owned();
            let jobs = jobs.clone();
            let serve = move || connection::serve(&stream, &token, jobs);
            if let Err(error) = thread::Builder::new().spawn(serve) {
                log::warn!("a tool cannot attach: {error}");
            }
        }
    }
}
