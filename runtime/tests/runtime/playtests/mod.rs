//! Bots, replays that react, the numbers of a run, and the search for values.

mod assisted;
mod bots;
mod dead_ends;
mod levels;
mod numbers;
mod seeking;

use std::sync::Arc;

use levelsmith_runtime::bot::Skill;
use levelsmith_runtime::playtest::{Playtest, Report, RunLog, RunProgress};
use levelsmith_runtime::replay::Script;
use levelsmith_runtime::scene::Level;

use crate::support::{level_of, set};

/// A key, a locked door, a fight that opens a gate, and the exit.
const QUEST: &str = "
    ##################
    #k...#......#....#
    #....#......#....#
    #.@..L...S..G..>.#
    #....#......#....#
    #....#....S.#....#
    ##################";

fn scene(entities: &str) -> Level {
    level_of(&format!("Scene(version: 1, entities: {{{entities}}})"))
}

fn drawn(map: &str, weapon: &str) -> Level {
    scene(&levels::entities(map, weapon))
}

fn tweaked(level: &Level, field: &str, ron: &str) -> Level {
    level.edited(&[set(field, ron)]).unwrap()
}

pub(crate) fn playtest(level: &Level, skill: Skill, runs: usize) -> Playtest {
    let mut playtest = Playtest::new(Script::new(level.clone(), None));
    playtest.assignment.skill = skill;
    playtest.runs = runs;
    playtest
}

fn logs(playtest: &Playtest) -> Vec<Arc<RunLog>> {
    playtest.run(&RunProgress::default(), |_, _| {}).unwrap()
}

/// How two experts fare.
fn report(level: &Level) -> Report {
    Report::of(&logs(&playtest(level, Skill::EXPERT, 2)))
}

#[track_caller]
pub(crate) fn assert_won(level: &Level) -> Report {
    let report = report(level);
    assert_eq!(report.win_rate, 1.0, "{:?}", report.failures);
    report
}
