//! How a playtest is set up, and targets that are kept as tests.

use levelsmith_runtime::bot::Skill;
use levelsmith_runtime::playtest::{Goal, Playtest, RunProgress, kit_on_arrival, start_at};
use levelsmith_runtime::project::ProjectSettings;
use levelsmith_runtime::replay::{Assignment, Change, Recording, Script, TimedChange};
use levelsmith_runtime::scene::Level;
use levelsmith_runtime::schema::{AssetId, AssetKind};
use levelsmith_runtime::{Problem, Problems};
use serde::{Deserialize, Serialize};

/// Who plays a scene, how often, and from where.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Setup {
    /// How well the bots play.
    #[serde(with = "as_text")]
    pub skill: Skill,
    /// How many runs there are.
    pub runs: usize,
    /// The seed that those of the runs follow from.
    pub seed: u64,
    /// When a bot gives up.
    pub ticks: u64,
    /// Whether they start in the project's first scene.
    pub whole_game: bool,
    /// Whether they start with the kit that a player arrives with.
    pub arrived: bool,
    /// Where they start, if not at the entrance.
    pub from: Option<(f32, f32)>,
    /// Whether a run is won once it leaves the scene. The whole game goes on regardless.
    pub one_scene: bool,
}

/// Targets that `levelsmith test` holds a scene to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TargetTest {
    /// What it is called.
    pub name: String,
    /// Such as `duel.seconds=25..35`.
    pub goals: Vec<String>,
    /// The playtest that has to meet them.
    pub setup: Setup,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            skill: Skill::AVERAGE,
            runs: Playtest::RUNS,
            seed: 1,
            ticks: Playtest::TICKS,
            whole_game: false,
            arrived: false,
            from: None,
            one_scene: false,
        }
    }
}

impl Setup {
    /// The scene that its runs start in, if it is set up for `level`.
    ///
    /// # Errors
    /// They start in the project's first scene, and there is none.
    pub fn first_level(&self, level: &Level) -> Result<Level, Problems> {
        if self.whole_game { start_of_game(level) } else { Ok(level.clone()) }
    }

    /// The playtest that starts in `level`, with `tweaks` made before the first tick. Finding the
    /// kit takes some runs: `None` if those are cancelled.
    ///
    /// # Errors
    /// A tweak does not fit, or the start cannot be made.
    pub fn playtest(
        &self,
        level: &Level,
        tweaks: &[Change],
        progress: &RunProgress,
    ) -> Result<Option<Playtest>, Problems> {
        let mut changes = tweaks.to_vec();
        let mut playtest = Playtest::new(opening_with(level, &changes)?);
        playtest.assignment = self.assignment();
        playtest.runs = self.runs;
        playtest.seed = self.seed;
        let tweaked = playtest.start.level_after(0).clone();
        if self.arrived && !self.whole_game {
            let first = start_of_game(&tweaked)?;
            let Some(kit) = kit_on_arrival(&playtest, &first, &tweaked, progress)? else {
                return Ok(None);
            };
            changes.extend(kit);
        }
        if let Some(from) = self.from.filter(|_| !self.whole_game) {
            let arrived = opening_with(level, &changes)?;
            let change = start_at(&arrived, from.into());
            changes.push(change.map_err(|cause| Problem::in_file(&level.path, cause))?);
        }
        playtest.start = opening_with(level, &changes)?;
        Ok(Some(playtest))
    }

    /// What each bot is to do.
    pub fn assignment(&self) -> Assignment {
        let is_one_scene = self.one_scene && !self.whole_game;
        Assignment { skill: self.skill, ticks: self.ticks, is_one_scene }
    }

    /// Whether runs by `other` start and end where its own do, so that their numbers compare.
    pub fn has_course_of(&self, other: &Self) -> bool {
        let course = |it: &Self| (it.whole_game, it.from, it.assignment().is_one_scene);
        course(self) == course(other)
    }
}

/// A run of `level` that starts with `changes`.
///
/// # Errors
/// One of them does not fit.
pub fn opening_with(level: &Level, changes: &[Change]) -> Result<Script, Problems> {
    let mut recording = Recording::default();
    recording.tweaks =
        changes.iter().map(|it| TimedChange { tick: 1, change: it.clone() }).collect();
    let script = recording.script(level.clone());
    script.map_err(|problems| Problem::in_file(&level.path, &problems.first().message).into())
}

fn start_of_game(level: &Level) -> Result<Level, Problems> {
    let settings = level.project.root().and_then(|root| ProjectSettings::read(root).ok());
    let name = settings.map(|(settings, _)| settings.start_scene).filter(|name| !name.is_empty());
    let cause = "this scene is in no project that names a `start_scene`, so no game leads to it";
    let name = name.ok_or_else(|| Problem::in_file(&level.path, cause))?;
    level.at(&AssetId::spelt(AssetKind::Scene, &name))
}

impl TargetTest {
    /// Its goals, for a playtest of `level`.
    ///
    /// # Errors
    /// It has none, or one is no goal.
    pub fn parsed_goals(&self, level: &Level) -> Result<Vec<Goal>, String> {
        let parse = |text: &String| {
            let goal: Goal = text.parse()?;
            goal.measure.fault(level.registry()).map_or(Ok(goal), Err)
        };
        if self.goals.is_empty() {
            return Err("it has no goals".into());
        }
        self.goals.iter().map(parse).collect()
    }
}

mod as_text {
    use serde::{Deserialize, Deserializer, Serializer};

    use super::Skill;

    pub fn serialize<S: Serializer>(skill: &Skill, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(skill)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Skill, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
