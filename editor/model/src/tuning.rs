//! What has been set up to tune a scene. It is a file beside the scene, which a team can share.

use std::path::{Path, PathBuf};

use levelsmith_runtime::project::ProjectPath;
use levelsmith_runtime::replay::{Change, Probe};
use levelsmith_runtime::scene::{Address, FORMAT_VERSION, FileMerge, Level, Side};
use levelsmith_runtime::schema::{AssetId, AssetKind, Registry};
use levelsmith_runtime::{Problem, Problems};
use serde::{Deserialize, Serialize};

use crate::playtesting::TargetTest;
use crate::writing;

/// The contents of a `NAME.tuning.ron`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tuning {
    version: u32,
    pins: Vec<String>,
    plots: Vec<String>,
    /// The named sets of tweaks.
    pub sets: Vec<TweakSet>,
    /// The targets that `levelsmith test` holds the scene to.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tests: Vec<TargetTest>,
}

/// Tweaks with a name, to come back to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TweakSet {
    /// What its button says.
    pub name: String,
    /// Its tweaks, in any scenes and prefabs.
    pub changes: Vec<Change>,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            version: FORMAT_VERSION,
            pins: Vec::new(),
            plots: Vec::new(),
            sets: Vec::new(),
            tests: Vec::new(),
        }
    }
}

impl Tuning {
    /// How the name of a tuning file ends.
    pub const EXTENSION: &str = ".tuning.ron";

    /// The tuning file of the scene or the prefab in `file`.
    pub fn file_of(file: &ProjectPath) -> Option<ProjectPath> {
        let name = file.as_str();
        let stem = match file.asset()?.kind {
            AssetKind::Scene => name.strip_suffix(AssetKind::Scene.extension())?,
            AssetKind::Prefab => name.strip_suffix(".ron")?,
            _ => return None,
        };
        ProjectPath::new(&format!("{stem}{}", Self::EXTENSION))
    }

    /// The scene or the prefab that the tuning in `file` is for.
    pub fn scene_of(file: &ProjectPath) -> Option<AssetId> {
        let stem = file.as_str().strip_suffix(Self::EXTENSION)?;
        let ending = if stem.ends_with(".prefab") { ".ron" } else { AssetKind::Scene.extension() };
        ProjectPath::new(&format!("{stem}{ending}"))?.asset()
    }

    /// Reads `text`, which `file` holds.
    ///
    /// # Errors
    /// It is no tuning file.
    pub fn parse(text: &str, file: &Path) -> Result<Self, Problems> {
        crate::stored::parse(text, file)
    }

    /// The text of its file.
    ///
    /// # Errors
    /// RON cannot hold it.
    pub fn to_ron(&self, file: &Path) -> Result<String, Problems> {
        let text = ron::ser::to_string_pretty(self, ron::ser::PrettyConfig::new().new_line("\n"));
        Ok(text.map_err(|error| Problem::in_file(file, error.to_string()))? + "\n")
    }

    /// What no longer fits `level`, which it is for, as sentences.
    pub fn faults(&self, level: &Level) -> Vec<String> {
        let pin_fault = |pin: &String| {
            let found = pin.parse::<Address>().map_err(|error| error.to_string());
            let cause = found.and_then(|address| find(&address, level)).err()?;
            Some(format!("the pin `{pin}` leads nowhere: {cause}"))
        };
        let plot_fault = |plot: &String| match plot.parse() {
            Ok(Probe::Metric(name)) => level.registry().metric_fault(&name),
            other => other.err(),
        };
        let mut faults: Vec<_> = self.pins.iter().filter_map(pin_fault).collect();
        faults.extend(self.plots.iter().filter_map(plot_fault));
        for set in &self.sets {
            let misfits = set.made_to(level).1.into_iter();
            faults.extend(
                misfits
                    .map(|cause| format!("a tweak of the set {} does not fit: {cause}", set.name)),
            );
        }
        for test in &self.tests {
            let cause = test.parsed_goals(level).err();
            faults.extend(
                cause.map(|cause| format!("the test `{}` cannot be run: {cause}", test.name)),
            );
        }
        faults
    }

    /// Adds `test`, in place of any with its name.
    pub fn put_test(&mut self, test: TargetTest) {
        match self.tests.iter_mut().find(|known| known.name == test.name) {
            Some(known) => *known = test,
            None => self.tests.push(test),
        }
    }

    /// `text` with `change` made, where its comments and its layout stay. With no text, `fresh`
    /// with that change.
    ///
    /// # Errors
    /// `text` is no tuning file.
    pub fn rewrite(
        text: Option<&str>,
        fresh: &Self,
        change: impl Fn(&mut Self),
        file: &Path,
        registry: &Registry,
    ) -> Result<String, Problems> {
        let old = text.map_or(Ok(fresh.clone()), |text| Self::parse(text, file))?;
        let mut new = old.clone();
        change(&mut new);
        let plain = new.to_ron(file)?;
        let Some(text) = text else { return Ok(plain) };
        let base = old.to_ron(file)?;
        let merge = FileMerge::new([base.as_str(), text, &plain].map(|it| (file, it)), registry)?;
        let merged = merge.resolved(&vec![Side::Theirs; merge.conflicts().len()]);
        Ok(if Self::parse(&merged, file).is_ok_and(|it| it == new) { merged } else { plain })
    }

    /// Makes `change` to the tuning file of `level`, and gives that file.
    ///
    /// # Errors
    /// The level has no such file, or that cannot be read or written.
    pub fn change_stored(level: &Level, change: impl Fn(&mut Self)) -> Result<PathBuf, Problems> {
        let cause = "only a file whose name ends in `.scene.ron` can have a tuning file";
        let path = level.file().and_then(|own| Self::file_of(&own));
        let file = level.project.locate(&path.ok_or_else(|| Problem::in_file(&level.path, cause))?);
        let fresh = Self::default();
        writing::edit(&file, |text| Self::rewrite(text, &fresh, &change, &file, level.registry()))?;
        Ok(file)
    }

    /// The pinned fields.
    pub fn pins(&self) -> Vec<Address> {
        self.pins.iter().filter_map(|pin| pin.parse().ok()).collect()
    }

    /// What is plotted.
    pub fn plots(&self) -> Vec<Probe> {
        self.plots.iter().filter_map(|plot| plot.parse().ok()).collect()
    }

    /// Pins a field, or unpins it.
    pub fn set_pinned(&mut self, field: &Address, is_pinned: bool) {
        set_listed(&mut self.pins, field, is_pinned);
    }

    /// Plots something, or stops plotting it.
    pub fn set_plotted(&mut self, probe: &Probe, is_plotted: bool) {
        set_listed(&mut self.plots, probe, is_plotted);
    }

    /// Adds what `other` has and this lacks.
    pub fn take_in(&mut self, other: &Self) {
        fn add<T: Clone + PartialEq>(list: &mut Vec<T>, more: &[T]) {
            let new: Vec<_> = more.iter().filter(|item| !list.contains(item)).cloned().collect();
            list.extend(new);
        }
        add(&mut self.pins, &other.pins);
        add(&mut self.plots, &other.plots);
        add(&mut self.sets, &other.sets);
        add(&mut self.tests, &other.tests);
    }

    /// Adds a set, under the first free name of A, B, C and so on.
    pub fn add_set(&mut self, changes: Vec<Change>) {
        let mut names =
            ('A'..='Z').map(String::from).chain((27..).map(|count| format!("Set {count}")));
        let name = names.find(|name| self.sets.iter().all(|set| set.name != *name));
        self.sets.push(TweakSet { name: name.unwrap_or_default(), changes });
    }
}

fn find(field: &Address, level: &Level) -> Result<(), String> {
    level.describe(&field.path).map_err(|error| error.to_string())?;
    // A bare id may mean what the game spawns, or an entity beyond an exit.
    let Some(file) = &field.file else { return Ok(()) };
    let home = level.at(file).map_err(|problems| problems.first().message.clone())?;
    let entity = &field.path.entity;
    home.blueprint(entity).map(drop).ok_or_else(|| home.scene.no_entity(entity).to_string())
}

fn set_listed<T: ToString + std::str::FromStr + PartialEq>(
    list: &mut Vec<String>,
    item: &T,
    is_listed: bool,
) {
    let is_item = |listed: &String| listed.parse::<T>().is_ok_and(|listed| listed == *item);
    if !is_listed {
        list.retain(|listed| !is_item(listed));
    } else if !list.iter().any(is_item) {
        list.push(item.to_string());
    }
}

impl TweakSet {
    /// The level as authored, which has no tweaks.
    pub fn authored() -> Self {
        Self { name: "Scene".into(), changes: Vec::new() }
    }

    /// `authored` with those of the changes that still fit it, and why each other one does not.
    pub fn made_to(&self, authored: &Level) -> (Level, Vec<String>) {
        let mut level = authored.clone();
        let mut misfits = Vec::new();
        for change in &self.changes {
            match change.made_to(&level) {
                Ok(changed) => level = changed,
                Err(cause) => misfits.push(cause),
            }
        }
        (level, misfits)
    }
}
