//! What the user has set up to tune a scene. It is kept with the settings.

use levelsmith_runtime::replay::{Change, Probe};
use levelsmith_runtime::scene::{FieldPath, Level};
use serde::{Deserialize, Serialize};

use super::{Tweak, tweaks_between};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tuning {
    pins: Vec<String>,
    plots: Vec<String>,
    pub sets: Vec<TweakSet>,
}

/// Tweaks with a name, to come back to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TweakSet {
    /// As the Tuning panel shows it.
    pub name: String,
    /// What it does to the scene as authored.
    pub changes: Vec<Change>,
}

impl Tuning {
    pub const EMPTY: &Self = &Self { pins: Vec::new(), plots: Vec::new(), sets: Vec::new() };

    pub fn pins(&self) -> Vec<FieldPath> {
        self.pins.iter().filter_map(|pin| pin.parse().ok()).collect()
    }

    pub fn plots(&self) -> Vec<Probe> {
        self.plots.iter().filter_map(|plot| plot.parse().ok()).collect()
    }

    pub fn set_pinned(&mut self, path: &FieldPath, is_pinned: bool) {
        set_listed(&mut self.pins, path.to_string(), is_pinned);
    }

    pub fn set_plotted(&mut self, probe: &Probe, is_plotted: bool) {
        set_listed(&mut self.plots, probe.to_string(), is_plotted);
    }

    /// Adds a set, under the first free name of A, B, C and so on.
    pub fn add_set(&mut self, tweaks: &[Tweak]) {
        let mut names =
            ('A'..='Z').map(String::from).chain((27..).map(|count| format!("Set {count}")));
        let name = names.find(|name| self.sets.iter().all(|set| set.name != *name));
        self.sets.push(TweakSet { name: name.unwrap_or_default(), changes: changes_of(tweaks) });
    }
}

fn set_listed(list: &mut Vec<String>, item: String, is_listed: bool) {
    if !is_listed {
        list.retain(|listed| *listed != item);
    } else if !list.contains(&item) {
        list.push(item);
    }
}

pub fn changes_of(tweaks: &[Tweak]) -> Vec<Change> {
    tweaks.iter().filter_map(|tweak| Change::of(&tweak.edit)).collect()
}

impl TweakSet {
    /// The level as authored, which has no tweaks.
    pub fn authored() -> Self {
        Self { name: "Scene".into(), changes: Vec::new() }
    }

    /// `authored` with those of the changes that still fit it.
    pub fn made_to(&self, authored: &Level) -> Level {
        let edits = self.changes.iter().filter_map(|change| change.edit().ok());
        edits.fold(authored.clone(), |level, edit| level.edited([&edit]).unwrap_or(level))
    }

    /// Whether `tweaked` is `authored` with this set.
    pub fn is_in(&self, tweaked: &Level, authored: &Level) -> bool {
        tweaks_between(&self.made_to(authored), tweaked).is_empty()
    }
}
