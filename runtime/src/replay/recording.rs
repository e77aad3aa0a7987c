//! Inputs files, with all that a recording adds to them: a scene, tweaks and expectations.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Change, Expectation, Script, When};
use crate::basics::Input;
use crate::bot::{Route, Skill, Waypoint};
use crate::limits::MAX_RECORDED_TICKS;
use crate::problem::{Problem, Problems, Severity};
use crate::scene::{FORMAT_VERSION, Level, read_file_struct};
use crate::schema::formula::Expr;
use crate::schema::{
    Field, FieldInfo, Fields, Kind, Reader, Registry, StructInfo, Value, did_you_mean,
    given_fields, quoted, struct_info,
};
use crate::sim::{Frame, Inputs};
use crate::syntax::{Node, Number};

/// The contents of an inputs file. `Display` writes them.
#[derive(Clone, Debug, Default)]
pub struct Recording {
    /// The name of the scene that it starts in; if empty, the project's first.
    pub scene: String,
    /// How long it is.
    pub ticks: u64,
    /// The seed of the game's chance.
    pub seed: u64,
    /// About how well its player played.
    pub skill: Option<Skill>,
    /// Where it went, so that a replay can tell that files have changed since.
    pub route: Vec<Waypoint>,
    /// What must happen in its run.
    pub expectations: Vec<Expectation>,
    /// By rising tick.
    pub tweaks: Vec<TimedChange>,
    /// What is pressed on each tick.
    pub inputs: Inputs,
    source: Source,
}

/// A change, and when it is made.
#[derive(Field, Clone, Debug, Default, PartialEq)]
pub struct TimedChange {
    /// The first tick that it acts on.
    #[schema(min = 1)]
    pub tick: u64,
    /// What changes.
    pub change: Change,
}

/// An expectation as a file has it.
#[derive(Field, Clone, Debug, Default)]
struct Expected {
    /// It holds on some tick up to this one.
    #[schema(min = 1, max = MAX_RECORDED_TICKS)]
    by: Option<u64>,
    /// It holds on this tick.
    #[schema(min = 1, max = MAX_RECORDED_TICKS)]
    at: Option<u64>,
    /// What holds.
    that: String,
}

/// Where things were read from, for what turns out to be wrong only later.
#[derive(Clone, Debug, Default)]
struct Source {
    file: PathBuf,
    text: Arc<str>,
    scene: usize,
    tweaks: Vec<usize>,
    expectations: Vec<usize>,
    /// Each action that a frame holds, where it is first named.
    actions: BTreeMap<String, usize>,
}

impl Source {
    fn problem(&self, offset: Option<&usize>, message: impl Display) -> Problem {
        Problem::at(&self.file, &self.text, offset.copied().unwrap_or(0), message.to_string())
    }
}

impl Recording {
    /// How the name of an inputs file ends.
    pub const EXTENSION: &str = ".inputs.ron";

    /// Reads an inputs file, and gives its warnings too.
    ///
    /// # Errors
    /// The file cannot be read or has errors.
    #[cfg(feature = "fs")]
    pub fn read(path: &Path) -> Result<(Self, Vec<Problem>), Problems> {
        Self::parse(&crate::files::read_text(path)?, path)
    }

    /// Gives the warnings too.
    ///
    /// # Errors
    /// `text` has errors.
    pub fn parse(text: &str, file: &Path) -> Result<(Self, Vec<Problem>), Problems> {
        let mut source = Source { file: file.to_owned(), ..Source::default() };
        let (fields, mut problems) =
            read_file_struct(text, file, &file_schema(), |root, reader| {
                check_ticks(root, reader);
                let starts = |list| items(root, list).map(Node::start).collect();
                (source.tweaks, source.expectations) = (starts("tweaks"), starts("expect"));
                source.scene = root.get("scene").map_or(0, Node::start);
                for action in items(root, "frames").flat_map(|frame| items(frame, "actions")) {
                    if let Some(name) = action.string() {
                        source.actions.entry(name.into_owned()).or_insert(action.start());
                    }
                }
                source.text = root.source().into();
            })?;
        let list = |name| match fields.get(name) {
            Some(Value::List(items)) => items.as_slice(),
            _ => &[],
        };
        let frame = |value: &Value| Frame {
            tick: value.part("tick").map_or(1, |tick| u64::from_value(&tick)),
            input: Input::from_value(value),
        };
        let frames: Vec<_> = list("frames").iter().map(frame).collect();
        let last_frame = frames.last().map_or(0, |frame| frame.tick.min(MAX_RECORDED_TICKS));
        let mut recording = Self {
            scene: fields.get("scene").map(String::from_value).unwrap_or_default(),
            ticks: fields.get("ticks").map_or(last_frame, u64::from_value),
            seed: fields.get("seed").map_or(0, u64::from_value),
            skill: fields.get("skill").and_then(Option::from_value),
            route: list("route").iter().map(Waypoint::from_value).collect(),
            expectations: Vec::new(),
            tweaks: list("tweaks").iter().map(TimedChange::from_value).collect(),
            inputs: Inputs::new(frames),
            source,
        };
        for (index, value) in list("expect").iter().enumerate() {
            match Expected::from_value(value).parse() {
                Ok(expectation) => recording.expectations.push(expectation),
                Err(cause) => problems.push(recording.at_expectation(index, cause)),
            }
        }
        for (index, TimedChange { change, .. }) in recording.tweaks.iter().enumerate() {
            if let (Err(cause), false) =
                (change.edit(), matches!(change, Change::Kit(_) | Change::Variable { .. }))
            {
                problems.push(recording.at_tweak(index, cause));
            }
        }
        Ok((recording, Problems::refuse_errors(problems)?))
    }

    /// Its run of `level`.
    ///
    /// # Errors
    /// One of its tweaks does not fit the level.
    pub fn script(&self, level: Level) -> Result<Script, Problems> {
        let mut script = Script::new(level, Some(self.inputs.clone())).with_seed(self.seed);
        for (index, TimedChange { tick, change }) in self.tweaks.iter().enumerate() {
            let after = tick.saturating_sub(1);
            let effect = change.effect(script.level_after(after));
            script.insert(after, effect.map_err(|cause| self.at_tweak(index, cause))?);
        }
        Ok(script)
    }

    /// Like [`script`](Self::script), where a bot takes over if the run leaves the stored route.
    ///
    /// # Errors
    /// One of its tweaks does not fit the level.
    pub fn assisted_script(&self, level: Level) -> Result<Script, Problems> {
        let script = self.script(level)?;
        if self.route.is_empty() {
            return Ok(script);
        }
        Ok(script.assisted_along(Route::stored(&self.route, self.skill)))
    }

    /// Stores `route`, and the skill of its player.
    pub fn set_route(&mut self, route: &Route) {
        self.route = route.waypoints().cloned().collect();
        self.skill = Some(route.skill());
    }

    /// An error for each expectation about a metric that `registry` lacks.
    pub fn unknown_metrics(&self, registry: &Registry) -> Vec<Problem> {
        let fault = |(index, expectation): (usize, &Expectation)| {
            let mut faults = expectation.claim.parts().into_iter().filter_map(|part| match part {
                Expr::Metric(name) => registry.metric_fault(name),
                _ => None,
            });
            Some(self.at_expectation(index, faults.next()?))
        };
        self.expectations.iter().enumerate().filter_map(fault).collect()
    }

    /// A warning for each action that its frames hold and `registry` lacks.
    pub fn unknown_actions(&self, registry: &Registry) -> Vec<Problem> {
        let known = || registry.all_actions().map(|action| action.name);
        let warning = |(name, offset): (&String, &usize)| {
            let message =
                format!("this game has no action `{name}`{}", did_you_mean(name, known()));
            let mut problem = self.source.problem(Some(offset), message);
            problem.severity = Severity::Warning;
            problem
        };
        let actions = self.source.actions.iter();
        actions.filter(|(name, _)| known().all(|known| known != *name)).map(warning).collect()
    }

    /// An error at the place of the expectation `index`.
    pub fn at_expectation(&self, index: usize, message: impl Display) -> Problem {
        self.source.problem(self.source.expectations.get(index), message)
    }

    /// An error at the place of the scene's name.
    pub fn at_scene(&self, message: impl Display) -> Problem {
        self.source.problem(Some(&self.source.scene), message)
    }

    fn at_tweak(&self, index: usize, cause: impl Display) -> Problem {
        let message = format_args!("cannot make this tweak: {cause}");
        self.source.problem(self.source.tweaks.get(index), message)
    }
}

impl Inputs {
    /// Reads an inputs file, and gives its warnings too.
    ///
    /// # Errors
    /// The file cannot be read or has errors.
    #[cfg(feature = "fs")]
    pub fn read(path: &Path) -> Result<(Self, Vec<Problem>), Problems> {
        Self::parse(&crate::files::read_text(path)?, path)
    }

    /// Parses the text of an inputs file, and gives its warnings too. `file` names it in messages.
    ///
    /// # Errors
    /// It has errors.
    pub fn parse(text: &str, file: &Path) -> Result<(Self, Vec<Problem>), Problems> {
        Recording::parse(text, file).map(|(recording, warnings)| (recording.inputs, warnings))
    }
}

impl Expected {
    fn parse(self) -> Result<Expectation, String> {
        let when = match (self.by, self.at) {
            (None, None) => When::Always,
            (Some(tick), None) => When::By(tick),
            (None, Some(tick)) => When::At(tick),
            (Some(_), Some(_)) => return Err("give `by` or `at`, not both".into()),
        };
        Ok(Expectation { when, claim: Expectation::read_claim(&self.that)? })
    }
}

impl Display for Recording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Inputs(\n    version: {FORMAT_VERSION},")?;
        if !self.scene.is_empty() {
            writeln!(f, "    scene: {},", quoted(&self.scene))?;
        }
        writeln!(f, "    ticks: {},", self.ticks)?;
        if self.seed != 0 {
            writeln!(f, "    seed: {},", self.seed)?;
        }
        if let Some(skill) = self.skill {
            writeln!(f, "    skill: {},", skill.to_value())?;
        }
        let expectations = self.expectations.iter().map(|Expectation { when, claim }| {
            let when = match when {
                When::Always => String::new(),
                When::By(tick) => format!("by: {tick}, "),
                When::At(tick) => format!("at: {tick}, "),
            };
            format!("({when}that: {})", quoted(&claim.to_string()))
        });
        let frames = self.inputs.until(self.ticks).iter().map(|Frame { tick, input }| {
            let given = given_fields(input);
            let rest = given.iter().map(|(name, value)| format!(", {name}: {value}"));
            format!("(tick: {tick}{})", rest.collect::<String>())
        });
        write_list(f, "expect", expectations)?;
        write_list(f, "tweaks", self.tweaks.iter().map(Field::to_value))?;
        write_list(f, "frames", frames)?;
        write_list(f, "route", self.route.iter().map(given_fields))?;
        writeln!(f, ")")
    }
}

fn write_list(
    f: &mut fmt::Formatter<'_>,
    name: &str,
    mut items: impl ExactSizeIterator<Item: Display>,
) -> fmt::Result {
    if items.len() == 0 {
        return Ok(());
    }
    writeln!(f, "    {name}: [")?;
    items.try_for_each(|item| writeln!(f, "        {item},"))?;
    writeln!(f, "    ],")
}

fn file_schema() -> StructInfo {
    let mut frame = struct_info::<Input>();
    frame.name = "frame".into();
    frame.fields.push(FieldInfo::new("tick", "", u64::kind()));
    let mut ticks = FieldInfo::new("ticks", "", u64::kind());
    ticks.max = Some(MAX_RECORDED_TICKS as f32);
    let fields = vec![
        FieldInfo::new("version", "", u32::kind()),
        FieldInfo::new("scene", "", crate::schema::SceneName::kind()),
        ticks,
        FieldInfo::new("seed", "", u64::kind()),
        FieldInfo::new("skill", "", Option::<Skill>::kind()),
        FieldInfo::new("route", "", Vec::<Waypoint>::kind()),
        FieldInfo::new("expect", "", Vec::<Expected>::kind()),
        FieldInfo::new("tweaks", "", Vec::<TimedChange>::kind()),
        FieldInfo::new("frames", "", Kind::List(Box::new(Kind::Struct(Arc::new(frame))))),
    ];
    StructInfo::new("Inputs", "", fields, Fields::default())
}

fn items<'a>(root: Node<'a>, list: &str) -> impl Iterator<Item = Node<'a>> + use<'a> {
    root.get(list).into_iter().flat_map(Node::items)
}

/// Several tweaks may share a tick, but no two frames.
fn check_ticks(root: Node<'_>, reader: &mut Reader) {
    for (list, first, may_repeat) in
        [("frames", 1, false), ("tweaks", 1, true), ("route", 0, false)]
    {
        let mut last = None;
        for item in items(root, list) {
            let tick =
                item.get("tick").and_then(Node::number).and_then(Number::whole).unwrap_or(first);
            let is_late = |last: &_| *last > tick || *last == tick && !may_repeat;
            if let Some(last) = last.replace(tick).filter(is_late) {
                let message =
                    format!("{list} must go by rising tick, but {tick} comes after {last}");
                reader.report(Severity::Error, item.start(), message);
            }
        }
    }
}
