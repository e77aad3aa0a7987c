//! `levelsmith tune`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use levelsmith_runtime::playtest::{Found, Goal, Knob, Playtest, Report, Seek, Standing};
use levelsmith_runtime::scene::Edit;
use levelsmith_runtime::schema::{Fields, Registry};
use serde::Serialize;

use super::bot_options::{BotOptions, refuse_unknown_metrics};
use super::output::{Failure, Outcome, print_json, say};
use super::progress_bar::{to_the_end, with_bar};
use super::set::{Assignment, Set};
use super::sweep::Variation;

#[derive(clap::Args)]
pub struct Tune {
    /// A scene or a project. Several are tuned to the same goals, one after another
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// A field that may move, as in `warden.Health.max=300..2000`
    #[arg(long = "vary", value_name = "FIELD=LOW..HIGH", required = true)]
    variations: Vec<Variation>,

    /// A range for a median, as in `seconds=25..35` or `duel.damage_taken=40..60`
    #[arg(long = "goal", value_name = "METRIC=LOW..HIGH", required = true)]
    goals: Vec<Goal>,

    #[command(flatten)]
    bots: BotOptions,

    /// If the goals are met, write the values into their files
    #[arg(long)]
    apply: bool,
}

/// One of the paths, with what was found for it.
struct Tuned<'a> {
    path: &'a Path,
    playtest: Playtest,
    seek: Seek,
    found: Found,
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<&'a Path>,
    met: bool,
    values: Fields,
    report: &'a Report,
}

#[derive(Serialize)]
struct JsonOfSeveral<'a> {
    met: bool,
    scenes: Vec<Json<'a>>,
}

impl Tune {
    pub fn run(self, registry: &Arc<Registry>) -> Outcome {
        if self.bots.save_test.is_some() && !self.apply {
            return Err(Failure::usage("--save-test needs --apply, or the test would fail"));
        }
        let mut all = Vec::new();
        for path in &self.paths {
            let tuned = self.tune(path, &all, registry)?;
            all.push(tuned);
        }
        self.confirm_together(&mut all)?;
        let met = all.iter().all(|tuned| tuned.found.is_met);
        match &all[..] {
            [only] => print_json(&only.json(false))?,
            _ => print_json(&JsonOfSeveral {
                met,
                scenes: all.iter().map(|it| it.json(true)).collect(),
            })?,
        }
        if !met {
            all.iter().for_each(Tuned::say_what_is_missed);
            self.bots.say_not_saved();
            return Err(Failure::Reported);
        }
        for tuned in all.iter().filter(|_| self.apply) {
            let level = tuned.playtest.start.level();
            let assignments: Vec<_> = tuned.edits().iter().filter_map(Assignment::of).collect();
            Set::in_scene(&level.path, &assignments, registry, |level| level)?;
            self.bots.save_test(level, &self.goals)?;
        }
        Ok(())
    }

    fn tune<'a>(
        &self,
        path: &'a Path,
        earlier: &[Tuned<'_>],
        registry: &Arc<Registry>,
    ) -> Outcome<Tuned<'a>> {
        let playtest = self.bots.playtest(path, registry)?;
        refuse_unknown_metrics(&self.goals, playtest.start.level())?;
        let playtest = playtest.with_edits(&shared_edits(earlier, &playtest))?;
        let knobs =
            self.variations.iter().map(|it| Knob::new(playtest.start.level(), &it.field, &it.list));
        let knobs = knobs.collect::<Result<_, _>>().map_err(Failure::message)?;
        let seek =
            Seek::new(playtest.clone(), knobs, self.goals.clone()).map_err(Failure::usage)?;
        let found = to_the_end(|progress| seek.run(progress))?;
        Ok(Tuned { path, playtest, seek, found })
    }

    /// A later scene may have moved a prefab that an earlier one uses too.
    fn confirm_together(&self, all: &mut [Tuned<'_>]) -> Outcome {
        for index in 0..all.len() {
            let (tuned, later) = all[index..].split_at_mut(1);
            let tuned = &mut tuned[0];
            let shared = shared_edits(later, &tuned.playtest);
            if !shared.is_empty() {
                let mut playtest = tuned.playtest.with_edits(&[tuned.edits(), shared].concat())?;
                playtest.seed = tuned.found.seed;
                playtest.runs = tuned.found.report.runs;
                let report = Report::of(&with_bar(None, |it| playtest.run(it, |_, _| {}))?);
                tuned.found.is_met =
                    self.goals.iter().all(|it| it.standing(&report) == Standing::Met);
                tuned.found.report = report;
            }
        }
        Ok(())
    }
}

/// The edits of `others` to prefabs and other scenes of the project of `playtest`.
fn shared_edits(others: &[Tuned<'_>], playtest: &Playtest) -> Vec<Edit> {
    let root = |playtest: &Playtest| {
        levelsmith_runtime::files::real_path(playtest.start.level().project.root()?).ok()
    };
    let neighbors = others.iter().filter(|other| root(&other.playtest) == root(playtest));
    neighbors.flat_map(Tuned::edits).filter(|edit| edit.split().0.is_some()).collect()
}

impl Tuned<'_> {
    fn edits(&self) -> Vec<Edit> {
        self.seek.edits(&self.found.values)
    }

    fn json(&self, has_path: bool) -> Json<'_> {
        let names = self.seek.knobs().iter().map(|knob| knob.name.as_str());
        Json {
            path: has_path.then_some(self.path),
            met: self.found.is_met,
            values: names.zip(self.found.values.iter().cloned()).collect(),
            report: &self.found.report,
        }
    }

    fn say_what_is_missed(&self) {
        let report = &self.found.report;
        for goal in self.seek.goals().iter().filter(|it| it.standing(report) != Standing::Met) {
            say(format_args!(
                "{}: at the best values found, {}",
                self.path.display(),
                goal.shortfall(report)
            ));
        }
    }
}
