//! The playtest of the project in front: starting it, keeping it current, and going to what it found.

use levelsmith_model::playtesting::{Setup, opening_with};
use levelsmith_runtime::playtest::{HeatLayer, Playtest, scene_name};
use levelsmith_runtime::render::Quad;
use levelsmith_runtime::replay::{Change, Driver};
use levelsmith_runtime::schema::AssetKind;

use super::step::{Next, Parcel};
use super::{
    Action, Framing, Outcome, PlayAction, PlaytestAction, Tab, TabId, ViewAction, Workspace,
};
use crate::play::{Job, PlaytestSubject, Run, Session};

pub struct Playtesting {
    pub setup: Setup,
    pub heat: Vec<HeatLayer>,
    /// With the tab whose scene it plays.
    session: Option<(TabId, Session)>,
    /// Finds the start of a run that is to be watched.
    preparing: Option<(TabId, PlaytestSubject, Job<Option<Playtest>>)>,
    watched_runs: usize,
}

impl Default for Playtesting {
    fn default() -> Self {
        Self {
            setup: Setup::default(),
            heat: vec![HeatLayer::Damage, HeatLayer::Deaths],
            session: None,
            preparing: None,
            watched_runs: 0,
        }
    }
}

/// A bot's run, to be put on the timeline of the tab in front.
pub(super) struct Showing {
    /// The tweaks, and then how it starts.
    changes: Vec<Change>,
    seed: u64,
    driver: Driver,
    /// With none, it plays from the start.
    paused_at: Option<u64>,
}

impl Workspace {
    pub(super) fn perform_on_playtest(&mut self, action: PlaytestAction) -> Outcome {
        let id = self.tab().id();
        match action {
            PlaytestAction::SetUp(setup) => self.playtesting.setup = setup,
            PlaytestAction::Start => {
                self.refuse_without_bot()?;
                self.start_playtest(id);
            }
            PlaytestAction::ReportOnRun => {
                let timeline = self.tab().run().ok_or("There is no run to report on")?.timeline();
                let script = timeline.script().clone();
                let session =
                    Session::of_run(&self.ctx, self.playtest_subject(), script, timeline.length());
                self.playtesting.session = Some((id, session));
            }
            PlaytestAction::Cancel => {
                self.playtesting.session.iter_mut().for_each(|(_, it)| it.cancel())
            }
            PlaytestAction::Clear => self.playtesting.session = None,
            PlaytestAction::ShowHeat(layer, is_on) => {
                self.playtesting.heat.retain(|shown| *shown != layer);
                self.playtesting.heat.extend(is_on.then_some(layer));
            }
            PlaytestAction::Watch => {
                self.refuse_without_bot()?;
                self.share();
                let subject = self.playtest_subject();
                let prepared = subject.clone();
                let job = Job::start(&self.ctx, move |progress| prepared.playtest(progress));
                self.playtesting.preparing = Some((id, subject, job));
            }
            PlaytestAction::GoToRun(seed, tick) => {
                let (tab, session) =
                    self.playtesting.session.as_ref().ok_or("There is no playtest")?;
                let Some(playtest) = session.findings.playtest.clone() else {
                    return self.try_perform([PlayAction::Seek(tick).into()]);
                };
                self.watch_run(*tab, &session.subject.clone(), &playtest, seed, Some(tick))?;
            }
            PlaytestAction::GoToPlace(scene, place) => {
                let look = vec![ViewAction::Frame(Framing::Place(place)).into()];
                let level = self.tab().level();
                match level
                    .project
                    .file(AssetKind::Scene, &scene)
                    .filter(|_| scene_name(level) != scene)
                {
                    Some(file) => self.open_scene(&file, look),
                    None => self.try_perform(look)?,
                }
            }
        }
        Ok(())
    }

    fn refuse_without_bot(&self) -> Outcome {
        if !self.tab().level().registry().has_bot() {
            return Err("This game has no bot. Its code adds one with `Registry::bot`.".into());
        }
        Ok(())
    }

    /// What a playtest of the scene in front would play.
    pub(crate) fn playtest_subject(&self) -> PlaytestSubject {
        self.subject_in(self.tab())
    }

    fn subject_in(&self, tab: &Tab) -> PlaytestSubject {
        PlaytestSubject {
            authored: tab.authored().level().clone(),
            tweaked: tab.document().level().clone(),
            setup: self.playtesting.setup.clone(),
        }
    }

    fn start_playtest(&mut self, id: TabId) {
        self.share();
        let Some(tab) = self.tabs.iter().find(|tab| tab.id() == id) else { return };
        let subject = self.subject_in(tab);
        let earlier = self.playtesting.session.take().map(|(_, session)| session);
        self.playtesting.session = Some((id, Session::start(&self.ctx, subject, earlier)));
    }

    /// The playtest, if it is of the project in front.
    pub(crate) fn playtest(&self) -> Option<&Session> {
        let (id, session) = self.playtesting.session.as_ref()?;
        self.tabs_in(self.tab().project_key()).any(|tab| tab.id() == *id).then_some(session)
    }

    /// Whether the playtest is of the level as it was before some edit.
    pub(crate) fn is_playtest_outdated(&self) -> bool {
        self.playtesting.session.as_ref().is_some_and(|(id, session)| {
            let tab = self.tabs.iter().find(|tab| tab.id() == *id);
            tab.is_some_and(|tab| !self.subject_in(tab).is_same(&session.subject))
        })
    }

    pub(crate) fn is_playtesting(&self) -> bool {
        let is_running = |(_, session): &(_, Session)| session.runs_done().is_some();
        self.playtesting.preparing.is_some()
            || self.playtesting.session.as_ref().is_some_and(is_running)
    }

    /// The heat maps that are switched on, for the scene that shows.
    pub(crate) fn heat(&self) -> impl Iterator<Item = &[Quad]> {
        let shown =
            HeatLayer::ALL.into_iter().filter(|layer| self.playtesting.heat.contains(layer));
        shown.filter_map(|layer| {
            Some(self.playtest()?.findings.heat(&scene_name(self.tab().level()), layer))
        })
    }

    pub(super) fn poll_playtest(&mut self) {
        self.poll_preparation();
        let tabs = &self.tabs;
        self.playtesting.session.take_if(|(id, _)| tabs.iter().all(|tab| tab.id() != *id));
        let Some((id, session)) = &mut self.playtesting.session else { return };
        session.poll();
        let id = *id;
        // A drag would start it again on every frame, and a game needs the cores for itself.
        let follows_edits = session.follows_edits;
        let is_calm = !self.ctx.input(|input| input.pointer.any_down())
            && !self.tab().run().is_some_and(Run::is_recording);
        if follows_edits && is_calm && self.is_playtest_outdated() {
            self.start_playtest(id);
            self.ctx.request_repaint();
        }
    }

    fn poll_preparation(&mut self) {
        let Some((tab, subject, job)) = self.playtesting.preparing.take() else { return };
        let mut job = Some(job);
        let outcome = match (Job::finish(&mut job), job) {
            (Some(Ok(Some(playtest))), _) => {
                let seed = playtest.seed_of(self.playtesting.watched_runs);
                self.playtesting.watched_runs += 1;
                self.watch_run(tab, &subject, &playtest, seed, None)
            }
            (Some(Err(error)), _) => Err(error.into()),
            (_, job) => return self.playtesting.preparing = job.map(|job| (tab, subject, job)),
        };
        if let Err(cause) = outcome {
            self.complain(cause);
        }
    }

    /// The run shows in the tab of the scene that it starts in.
    fn watch_run(
        &mut self,
        tab: TabId,
        subject: &PlaytestSubject,
        playtest: &Playtest,
        seed: u64,
        paused_at: Option<u64>,
    ) -> Outcome {
        let (first, mut changes) = subject.start().map_err(|it| it.first().to_string())?;
        changes
            .extend(playtest.start.journal().iter().filter_map(|it| Change::of_effect(&it.effect)));
        let showing =
            Showing { changes, seed, driver: Driver::Bot(playtest.assignment), paused_at };
        let then: Vec<Action> = vec![Next::Watch(Parcel::new(showing)).into()];
        self.activate(tab);
        if first.asset() != subject.authored.asset() {
            self.open_scene(&first.path, vec![PlayAction::Stop { then }.into()]);
        } else if self.tab().document().level().is_same(&subject.tweaked)
            && self.tab().attachment().is_none()
        {
            // The run's tweaks go on in the bot's, so there is nothing to ask about.
            self.try_perform(then)?;
        } else {
            self.stop(then);
        }
        Ok(())
    }

    pub(super) fn show_bot(&mut self, showing: Showing) -> Outcome {
        let Showing { changes, seed, driver, paused_at } = showing;
        let start = opening_with(self.tab().authored().level(), &changes);
        let start = start.map_err(|problems| problems.first().message.clone())?;
        self.put_tool_down();
        self.tab_mut().watch(start.with_seed(seed).driven_by(driver));
        self.try_perform(paused_at.map(|tick| PlayAction::Seek(tick).into()))
    }
}
