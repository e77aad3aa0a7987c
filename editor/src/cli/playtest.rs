//! `levelsmith playtest`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use levelsmith_model::writing::Seal;
use levelsmith_runtime::Rect;
use levelsmith_runtime::playtest::{
    self, Goal, Heat, HeatLayer, Report, RunLog, Standing, scene_name,
};
use levelsmith_runtime::render::{Picture, RenderSystem, SoftwareBackend};
use levelsmith_runtime::replay::{Change, Expectation, Recording, TimedChange, When};
use levelsmith_runtime::scene::Level;
use levelsmith_runtime::schema::{AssetId, AssetKind, Registry};
use levelsmith_runtime::sim::Game;

use super::bot_options::{BotOptions, refuse_unknown_metrics};
use super::output::{Failure, Outcome, print_json, say, write_files};
use super::progress_bar::with_bar;
use crate::export::{self, Output};

#[derive(clap::Args)]
pub struct Playtest {
    /// A scene, or a project for the scene that it starts in
    path: PathBuf,

    #[command(flatten)]
    bots: BotOptions,

    /// Exit with 1 unless a median lies in a range, as in `duel.seconds=25..35`
    #[arg(long = "goal", value_name = "METRIC=LOW..HIGH")]
    goals: Vec<Goal>,

    /// Write a winning run as an inputs file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,

    /// Draw where the bots went, were hurt and died, on each scene that they came to
    #[arg(long, value_name = "PNG")]
    heatmap: Option<PathBuf>,

    /// Replace a file that Levelsmith did not write, or that was edited since; a copy is kept
    #[arg(long)]
    force: bool,
}

impl Playtest {
    pub fn run(self, registry: &Arc<Registry>) -> Outcome {
        let playtest = self.bots.playtest(&self.path, registry)?;
        let level = playtest.start.level();
        refuse_unknown_metrics(&self.goals, level)?;
        self.refuse_sources()?;
        let logs = with_bar(Some(playtest.total_ticks()), |it| playtest.run(it, |_, _| {}))?;
        let report = Report::of(&logs);
        print_json(&report)?;
        let winner = typical_win(&logs);
        let mut output = Output::default();
        if let Some(file) = &self.heatmap {
            let png =
                heat_map(level, &report, &logs)?.to_png().map_err(export::cannot_write(file))?;
            output.add(file.clone(), Seal::Png, png);
        }
        if let Some((file, winner)) = self.record.as_ref().zip(winner) {
            let text = self.recording(&playtest, winner)?.to_string();
            output.add(file.clone(), Seal::Ron, text.into_bytes());
        }
        write_files(&output, self.force)?;
        if let (None, Some(failure)) = (winner, report.failures.first()) {
            let playtest::Failure { scene, position: [x, y], why, .. } = failure;
            return Err(Failure::message(format_args!(
                "no run was won: {why}, in {scene} at {x}, {y}"
            )));
        }
        let missed: Vec<_> =
            self.goals.iter().filter(|it| it.standing(&report) != Standing::Met).collect();
        missed.iter().for_each(|goal| say(format_args!("levelsmith: {}", goal.shortfall(&report))));
        if missed.is_empty() {
            self.bots.save_test(level, &self.goals)
        } else {
            self.bots.say_not_saved();
            Err(Failure::Reported)
        }
    }

    /// Not even `--force` puts an output in the place of a scene.
    fn refuse_sources(&self) -> Outcome {
        let is_inputs = |file: &&Path| file.to_string_lossy().ends_with(Recording::EXTENSION);
        let is_new = |file: &&Path| {
            file.symlink_metadata().is_err() && file.file_prefix() == file.file_stem()
        };
        let record = self.record.as_deref().filter(|file| !is_inputs(file) && !is_new(file));
        let mut others = record.into_iter().chain(self.heatmap.as_deref());
        Ok(others.try_for_each(levelsmith_model::output::refuse_source)?)
    }

    /// It holds the `--set` changes, and expects the win.
    fn recording(&self, playtest: &playtest::Playtest, winner: &RunLog) -> Outcome<Recording> {
        let mut recording = playtest.record(winner.seed)?;
        let sets = self.bots.assignments.iter().filter_map(|it| Change::of(&it.edit()));
        recording.tweaks.splice(..0, sets.map(|change| TimedChange { tick: 1, change }));
        let claim = match playtest.assignment.is_one_scene && !winner.is_game_won() {
            true => format!("scene != {:?}", recording.scene),
            false => "metrics.won == true".into(),
        };
        let claim = claim.parse().map_err(Failure::message)?;
        recording.expectations.push(Expectation { when: When::By(recording.ticks.max(1)), claim });
        Ok(recording)
    }
}

/// The won run of middling length.
fn typical_win(logs: &[Arc<RunLog>]) -> Option<&RunLog> {
    let mut won: Vec<_> = logs.iter().filter(|log| log.is_won).collect();
    won.sort_by_key(|log| log.ticks);
    won.get(won.len() / 2).map(|log| &***log)
}

/// Each scene of `report`, from left to right.
fn heat_map(first: &Level, report: &Report, logs: &[Arc<RunLog>]) -> Outcome<Picture> {
    const GAP: u32 = 16;
    let too_large = || {
        let most = SoftwareBackend::MOST_PIXELS;
        Failure::message(format_args!("the heat map would be over {most} pixels, the limit"))
    };
    let mut pictures = Vec::new();
    for scene in report.scenes.iter().filter_map(|section| section.place.scene()) {
        let is_first = *scene == scene_name(first);
        let level = if is_first {
            first.clone()
        } else {
            first.at(&AssetId::new(AssetKind::Scene, scene))?
        };
        let mut backend = SoftwareBackend::default();
        RenderSystem::default().update(Game::new(level).world(), &mut backend);
        let heat = Heat::of(logs, scene);
        let quads: Vec<_> =
            HeatLayer::ALL.into_iter().flat_map(|layer| heat.quads(layer)).collect();
        // In a level with no floor, the bots go where nothing is drawn.
        let all = quads.iter().map(|quad| quad.bounds()).fold(backend.whole_region(), Rect::union);
        let region = Rect { min: all.min.floor(), max: all.max.ceil() };
        let mut picture = backend.draw(region).ok_or_else(too_large)?;
        picture.overlay(region, quads);
        pictures.push(picture);
    }
    Picture::side_by_side(&pictures, GAP).ok_or_else(too_large)
}
