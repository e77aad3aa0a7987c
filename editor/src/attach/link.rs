//! The thread that talks to the game, so that the editor never waits for it.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::time::{Duration, Instant};

use levelsmith_runtime::attach::{
    Announcement, AttachError, Changes, Client, EventLog, Mirror, Request, Status,
};
use levelsmith_runtime::project::Project;
use serde::de::IgnoredAny;

const SEARCH_INTERVAL: Duration = Duration::from_millis(300);
/// A running game paces the requests by itself. A paused one needs fewer.
const PAUSED_INTERVAL: Duration = Duration::from_millis(60);

const RESOURCE_INTERVAL: Duration = Duration::from_millis(250);

pub enum News {
    /// The project has the game's components. The next changes bring every entity.
    Connected(Announcement, Arc<Project>),
    Seen(Box<Sight>),
    Resources(Resources),
    Refused(String),
    Lost(String),
}

pub type Resources = serde_json::Map<String, serde_json::Value>;

pub struct Sight {
    pub status: Status,
    pub events: Vec<serde_json::Value>,
    pub changes: Changes,
}

/// Dropping it ends the thread, and the connection.
pub struct Link {
    requests: Sender<Request>,
    pub news: Receiver<News>,
}

impl Link {
    /// Follows `game`, and once that ends, the next run of its program that `folder` announces.
    pub fn new(
        ctx: &egui::Context,
        folder: PathBuf,
        game: Announcement,
        project: Arc<Project>,
    ) -> Self {
        // Bounded, so that news does not pile up behind an editor that is busy.
        let ((requests, asked), (teller, news)) = (mpsc::channel(), mpsc::sync_channel(2));
        let worker = Worker { ctx: ctx.clone(), asked, teller, folder, game, project };
        std::thread::spawn(move || worker.run());
        Self { requests, news }
    }

    pub fn send(&self, request: Request) {
        _ = self.requests.send(request);
    }
}

struct Worker {
    ctx: egui::Context,
    asked: Receiver<Request>,
    teller: SyncSender<News>,
    folder: PathBuf,
    game: Announcement,
    project: Arc<Project>,
}

impl Worker {
    fn run(mut self) {
        // Another copy of the game that runs already is not the restarted one.
        let mut others = Announcement::all_in(&self.folder);
        others.retain(|other| *other != self.game);
        let mut first = Some(self.game.clone());
        while self.next_requests(Duration::ZERO).is_some() {
            let games = Announcement::all_in(&self.folder).into_iter();
            let games =
                games.filter(|game| game.program == self.game.program && !others.contains(game));
            let next = first.take().or(games.max_by_key(|game| game.scene == self.game.scene));
            if let Some(Err(error)) = next.map(|game| self.follow(game)) {
                self.tell(News::Lost(error.to_string()));
            }
            std::thread::sleep(SEARCH_INTERVAL);
        }
    }

    /// Returns `Ok` once the editor has let go.
    fn follow(&mut self, game: Announcement) -> Result<(), AttachError> {
        let mut client = Client::connect(&game)?;
        let mirror = Mirror::new(&mut client, &self.project)?;
        self.game = game.clone();
        self.tell(News::Connected(game, mirror.project().clone()));
        let mut shown = Status::default();
        let mut since = 0;
        let mut resources = Resources::new();
        let mut read_at: Option<Instant> = None;
        let rest = |status: &Status| if status.paused { PAUSED_INTERVAL } else { Duration::ZERO };
        while let Some(requests) = self.next_requests(rest(&shown)) {
            for request in &requests {
                self.bear(client.request::<IgnoredAny>(request))?;
            }
            if read_at.is_none_or(|then| then.elapsed() >= RESOURCE_INTERVAL) {
                read_at = Some(Instant::now());
                // An older game refuses this, and has none to show.
                let now: Resources = client.request(&Request::Resources).unwrap_or_default();
                if std::mem::replace(&mut resources, now.clone()) != now {
                    self.tell(News::Resources(now));
                }
            }
            let Some(sight) = self.bear(look(&mut client, &mirror, &mut since))? else { continue };
            if sight.status != shown || !sight.changes.is_empty() || !sight.events.is_empty() {
                shown.clone_from(&sight.status);
                self.tell(News::Seen(Box::new(sight)));
            }
        }
        Ok(())
    }

    /// A refusal is news, and no reason to hang up.
    fn bear<T>(&self, answer: Result<T, AttachError>) -> Result<Option<T>, AttachError> {
        match answer {
            Err(AttachError::Refused(cause)) => {
                self.tell(News::Refused(cause));
                Ok(None)
            }
            answer => answer.map(Some),
        }
    }

    /// `None` once the editor has let go. Of a drag's many values, only the last is sent.
    fn next_requests(&self, patience: Duration) -> Option<Vec<Request>> {
        let first = match self.asked.recv_timeout(patience) {
            Err(RecvTimeoutError::Disconnected) => return None,
            first => first.ok(),
        };
        let mut requests = Vec::from_iter(first);
        let mut set = std::collections::HashSet::new();
        requests.extend(self.asked.try_iter());
        requests.reverse();
        requests.retain(|request| match request {
            Request::Set { field, .. } => set.insert(field.clone()),
            _ => true,
        });
        requests.reverse();
        Some(requests)
    }

    fn tell(&self, news: News) {
        if self.teller.send(news).is_ok() {
            self.ctx.request_repaint();
        }
    }
}

/// The changes come last, since the game gives them only once.
fn look(client: &mut Client, mirror: &Mirror, since: &mut u64) -> Result<Sight, AttachError> {
    let status = client.request(&Request::Status)?;
    let EventLog { events, next, .. } = client.request(&Request::Events { since: *since })?;
    let changes = mirror.changes(client)?;
    *since = next;
    Ok(Sight { status, events, changes })
}
