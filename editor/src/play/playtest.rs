//! A playtest in the window: bots play on other threads, and what they find fills in.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use levelsmith_model::playtesting::Setup;
use levelsmith_runtime::Problems;
use levelsmith_runtime::playtest::{Heat, HeatLayer, Playtest, Report, RunLog, RunProgress};
use levelsmith_runtime::render::Quad;
use levelsmith_runtime::replay::{Change, Script};
use levelsmith_runtime::scene::{Address, Edit, Level};
use levelsmith_runtime::schema::{AssetId, Name};
use levelsmith_runtime::sim::Game;

use super::tweaks_between;
use crate::task::Task;

/// A scene, and how it is to be played.
#[derive(Clone)]
pub struct Subject {
    pub authored: Level,
    /// With the tweaks of its run, if it has one.
    pub tweaked: Level,
    pub setup: Setup,
}

impl Subject {
    pub fn is_same(&self, other: &Self) -> bool {
        self.authored.is_same(&other.authored)
            && self.tweaked.is_same(&other.tweaked)
            && self.setup == other.setup
    }

    /// Its own file, if the runs start in another.
    fn file_apart(&self) -> Option<AssetId> {
        self.authored.asset().filter(|_| self.setup.whole_game)
    }

    /// What the field `name` of its scene is called in the scene that the runs start in.
    pub fn name_there(&self, name: &str) -> String {
        let (file, rest) = Address::split_file(name);
        Address::join_file(file.or(self.file_apart()).as_ref(), rest)
    }

    /// The scene that the runs start in, and the tweaks as changes to that.
    pub fn start(&self) -> Result<(Level, Vec<Change>), Problems> {
        let own = self.file_apart();
        let edits =
            tweaks_between(&self.authored, &self.tweaked).into_iter().map(|tweak| tweak.edit);
        let changes = edits.filter_map(|edit| Change::of(&own.iter().fold(edit, Edit::inside)));
        Ok((self.setup.first_level(&self.authored)?, changes.collect()))
    }

    /// Finding the kit takes some runs: `None` if those are cancelled.
    pub fn playtest(&self, progress: &RunProgress) -> Result<Option<Playtest>, Problems> {
        let (level, changes) = self.start()?;
        self.setup.playtest(&level, &changes, progress)
    }
}

/// Runs on other threads, which end when this is dropped.
pub struct Job<T> {
    pub progress: Arc<RunProgress>,
    task: Option<Task<Result<T, Problems>>>,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(
        ctx: &egui::Context,
        work: impl FnOnce(&RunProgress) -> Result<T, Problems> + Send + 'static,
    ) -> Self {
        let progress = Arc::<RunProgress>::default();
        let shared = progress.clone();
        Self { progress, task: Some(Task::start(ctx, move |_| work(&shared))) }
    }

    /// The outcome of `job` if it is done, which leaves no job.
    pub fn finish(job: &mut Option<Self>) -> Option<Result<T, String>> {
        let outcome = Task::finish(&mut job.as_mut()?.task)?;
        *job = None;
        Some(match outcome {
            Ok(result) => result.map_err(|problems| problems.first().message.clone()),
            Err(crash) => Err(format!("The runs stopped, because {crash}")),
        })
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

/// What the runs so far have found.
#[derive(Default)]
pub struct Findings {
    pub report: Report,
    /// What they are runs of, unless it is the user's own run.
    pub playtest: Option<Playtest>,
    heat: HashMap<Name, [Vec<Quad>; HeatLayer::ALL.len()]>,
}

impl Findings {
    fn of(logs: &[Arc<RunLog>], playtest: Option<&Playtest>) -> Self {
        let report = Report::of(logs);
        let layers = |scene: &Name| {
            let heat = Heat::of(logs, scene);
            (scene.clone(), HeatLayer::ALL.map(|layer| heat.quads(layer)))
        };
        let heat = report.scenes.iter().filter_map(|it| it.place.scene()).map(layers).collect();
        Self { report, playtest: playtest.cloned(), heat }
    }

    pub fn heat(&self, scene: &str, layer: HeatLayer) -> &[Quad] {
        let index = HeatLayer::ALL.iter().position(|it| *it == layer);
        self.heat.get(scene).zip(index).map_or(&[], |(layers, index)| &layers[index])
    }
}

/// One playtest, with the one before it to compare with.
pub struct Session {
    pub subject: Subject,
    /// Whether it starts again after an edit. One that was cancelled does not.
    pub follows_edits: bool,
    pub findings: Arc<Findings>,
    /// The last playtest of the same scene that ran to its end.
    pub before: Option<Arc<Findings>>,
    pub error: Option<String>,
    is_whole: bool,
    job: Option<Job<Findings>>,
    news: Arc<Mutex<News>>,
}

#[derive(Default)]
struct News {
    logs: Vec<(usize, Arc<RunLog>)>,
    findings: Option<Findings>,
    next_at: Option<Instant>,
}

impl Session {
    pub fn start(ctx: &egui::Context, subject: Subject, earlier: Option<Self>) -> Self {
        let is_alike = |it: &Self| {
            it.subject.authored.path == subject.authored.path
                && it.subject.setup.has_course_of(&subject.setup)
        };
        let before = earlier
            .filter(is_alike)
            .and_then(|it| if it.is_whole { Some(it.findings) } else { it.before });
        let news = Arc::<Mutex<News>>::default();
        let played = subject.clone();
        let shared = news.clone();
        let waker = ctx.clone();
        let job = Job::start(ctx, move |progress| {
            let Some(playtest) = played.playtest(progress)? else { return Ok(Findings::default()) };
            let logs = playtest.run(progress, |index, log| {
                report_on(&shared, &playtest, index, log);
                waker.request_repaint();
            })?;
            Ok(Findings::of(&logs, Some(&playtest)))
        });
        Self { before, follows_edits: true, news, ..Self::waiting_for(subject, job) }
    }

    /// The report on one run of `script`, in place of bots.
    pub fn of_run(ctx: &egui::Context, subject: Subject, script: Script, ticks: u64) -> Self {
        let job = Job::start(ctx, move |progress| {
            let log = RunLog::of(&script, Game::new(script.level().clone()), ticks, progress);
            Ok(Findings::of(&Vec::from_iter(log.map(Arc::new)), None))
        });
        Self::waiting_for(subject, job)
    }

    fn waiting_for(subject: Subject, job: Job<Findings>) -> Self {
        Self {
            subject,
            follows_edits: false,
            findings: Arc::default(),
            before: None,
            error: None,
            is_whole: false,
            job: Some(job),
            news: Arc::default(),
        }
    }

    /// How many runs have ended, while there are more to come.
    pub fn runs_done(&self) -> Option<usize> {
        self.job.as_ref().map(|job| job.progress.runs() as usize)
    }

    pub fn cancel(&mut self) {
        self.job = None;
        self.follows_edits = false;
    }

    pub fn poll(&mut self) {
        if let Some(findings) = lock(&self.news).findings.take().filter(|_| self.job.is_some()) {
            self.findings = Arc::new(findings);
        }
        match Job::finish(&mut self.job) {
            Some(Ok(findings)) => {
                self.is_whole = findings.playtest.is_some();
                self.findings = Arc::new(findings);
            }
            Some(Err(error)) => self.error = Some(error),
            None => {}
        }
    }
}

/// Adds a run, and now and then works out the findings, which takes longer as the runs add up.
fn report_on(news: &Mutex<News>, playtest: &Playtest, index: usize, log: &Arc<RunLog>) {
    const SHORTEST_WAIT: Duration = Duration::from_millis(250);
    let started = Instant::now();
    let logs: Vec<_> = {
        let mut news = lock(news);
        let place = news.logs.partition_point(|(earlier, _)| *earlier < index);
        news.logs.insert(place, (index, log.clone()));
        if news.next_at.is_some_and(|due| started < due) {
            return;
        }
        news.next_at = Some(started + 100 * SHORTEST_WAIT);
        news.logs.iter().map(|(_, log)| log.clone()).collect()
    };
    let findings = Findings::of(&logs, Some(playtest));
    let mut news = lock(news);
    news.findings = Some(findings);
    news.next_at = Some(Instant::now() + SHORTEST_WAIT.max(8 * started.elapsed()));
}

fn lock(news: &Mutex<News>) -> MutexGuard<'_, News> {
    news.lock().unwrap_or_else(PoisonError::into_inner)
}
