//! How well a bot plays.

use std::fmt;
use std::str::FromStr;

use crate::schema::{Field, FieldInfo, did_you_mean};

/// How well a bot plays.
#[derive(Field, Clone, Copy, Debug, PartialEq)]
pub struct Skill {
    /// How long it takes to notice something new.
    #[schema(unit = "s", min = 0, max = 2, slider = 0..=1)]
    pub reaction_time: f32,
    /// How far its aim is usually off.
    #[schema(unit = "°", min = 0, max = 90, slider = 0..=30)]
    pub aim_error: f32,
    /// How much it heeds shots and foes, and how early it heals, from 0 to 1.
    #[schema(min = 0, max = 1, slider = 0..=1)]
    pub caution: f32,
}

impl Skill {
    /// Someone who is new to such games.
    pub const NOVICE: Self = Self { reaction_time: 0.45, aim_error: 11.0, caution: 0.35 };
    /// Most players.
    pub const AVERAGE: Self = Self { reaction_time: 0.3, aim_error: 6.0, caution: 0.65 };
    /// Someone who knows the game well.
    pub const EXPERT: Self = Self { reaction_time: 0.15, aim_error: 2.0, caution: 1.0 };
    /// Those three, with their names.
    pub const PRESETS: [(&str, Self); 3] =
        [("novice", Self::NOVICE), ("average", Self::AVERAGE), ("expert", Self::EXPERT)];

    /// The name of the preset that it is.
    pub fn preset_name(self) -> Option<&'static str> {
        Self::PRESETS.into_iter().find(|(_, preset)| *preset == self).map(|(name, _)| name)
    }

    /// The skill of a player who was seen to react and aim like this. Caution cannot be seen, so
    /// it is that of the presets with such a reaction and aim.
    pub fn like(reaction_time: Option<f32>, aim_error: Option<f32>) -> Self {
        let best = Self::EXPERT;
        let worst = Self::NOVICE;
        let seen = |value: Option<f32>, field: fn(Self) -> f32| {
            value.map_or(field(Self::AVERAGE), |value| value.clamp(field(best), field(worst)))
        };
        let reaction_time = seen(reaction_time, |it| it.reaction_time);
        let aim_error = seen(aim_error, |it| it.aim_error);
        let slowness =
            (reaction_time - best.reaction_time) / (worst.reaction_time - best.reaction_time);
        let wildness = (aim_error - best.aim_error) / (worst.aim_error - best.aim_error);
        let caution = best.caution + (worst.caution - best.caution) * (slowness + wildness) / 2.0;
        Self { reaction_time, aim_error, caution }
    }
}

impl Default for Skill {
    fn default() -> Self {
        Self::AVERAGE
    }
}

/// A preset's name, or RON such as `(aim_error: 3)`, where the rest is average.
impl FromStr for Skill {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        if text.starts_with('(') {
            let value = FieldInfo::new("skill", "", Self::kind()).parse(text)?;
            return Ok(Self::from_value(&value));
        }
        let preset = Self::PRESETS.into_iter().find(|(name, _)| *name == text);
        preset.map(|(_, skill)| skill).ok_or_else(|| {
            let hint = did_you_mean(text, Self::PRESETS.map(|(name, _)| name));
            format!("a skill is novice, average, expert, or like `(aim_error: 3)`{hint}")
        })
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.preset_name() {
            Some(name) => f.write_str(name),
            None => self.to_value().fmt(f),
        }
    }
}
