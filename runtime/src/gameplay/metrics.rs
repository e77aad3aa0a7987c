//! The numbers that tell how a run went.

use super::{fighting, priority};
use crate::schema::{Field, Registry};
use crate::sim::{Headline, System, TICKS_PER_SECOND, World};

pub(super) fn register(registry: &mut Registry) {
    registry.system(System::new("metrics", priority::METRICS, derive_rates));
    registry.remembered::<fighting::Fighting>();
    registry.metrics_headed::<Metrics>(&[
        Headline::new("shots_fired", "Shots"),
        Headline::new("accuracy", "Accuracy").share(),
        Headline::new("damage_per_second", "Damage a second").main(),
        Headline::new("time_to_kill", "Time to kill"),
        Headline::new("damage_taken", "Damage taken"),
        Headline::new("time_out_of_mana", "Out of mana"),
        Headline::new("kills", "Kills"),
        Headline::new("deaths", "Deaths"),
    ]);
    registry.metric_missing_if("accuracy", |it: &Metrics| it.attempts_in_fights == 0);
    registry.metric_missing_if("damage_per_second", |it: &Metrics| it.ticks_in_fights == 0);
    registry.metric_missing_if("time_to_kill", |it: &Metrics| it.kills == 0);
}

/// Totals of a run, across exits and restarts: a resource.
///
/// All but `shots_fired` are about the players, or about everyone in a scene without one. A foe
/// is whatever can be hurt, unless it is [scenery](super::Health::scenery). A rate or a mean of
/// nothing is 0 here, and has no value in [`World::metrics`].
#[derive(Field, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Metrics {
    /// How often any weapon fired.
    pub shots_fired: u64,
    /// The share of projectiles and swings that hurt a foe, of those made while there was one to
    /// fight, from 0 to 1.
    pub accuracy: f32,
    /// The damage dealt, divided by the time in which there was a foe to fight.
    #[schema(unit = "/s")]
    pub damage_per_second: f32,
    /// The mean time from the first hit on a foe to the one that killed it.
    #[schema(unit = "s")]
    pub time_to_kill: f32,
    /// The health lost.
    pub damage_taken: f32,
    /// How long the weapon in hand cost more mana than there was.
    #[schema(unit = "s")]
    pub time_out_of_mana: f32,
    /// The health taken from foes.
    pub damage_dealt: f32,
    /// The foes killed.
    pub kills: u64,
    /// How often a player died.
    pub deaths: u64,
    /// The projectiles and swings.
    pub attempts: u64,
    /// The projectiles and swings that hurt a foe.
    pub hits: u64,
    /// `time_out_of_mana` in ticks.
    #[schema(unit = "ticks")]
    pub ticks_out_of_mana: u64,
    /// The `attempts` that `accuracy` is of.
    pub attempts_in_fights: u64,
    /// How long there was a foe to fight.
    #[schema(unit = "ticks")]
    pub ticks_in_fights: u64,
}

impl Metrics {
    pub(super) fn count_kill(&mut self, ticks_taken: u64) {
        self.kills += 1;
        let seconds = ticks_taken as f32 / TICKS_PER_SECOND as f32;
        self.time_to_kill += (seconds - self.time_to_kill) / self.kills as f32;
    }
}

fn derive_rates(world: &mut World) {
    let seconds = |ticks: u64| ticks as f32 / TICKS_PER_SECOND as f32;
    let is_fighting = fighting::is_on(world);
    // A kill may have won the game, and then these numbers are the last.
    fighting::look(world);
    world.change_resource(|metrics: &mut Metrics| {
        metrics.ticks_in_fights += u64::from(is_fighting);
        metrics.accuracy = metrics.hits as f32 / metrics.attempts_in_fights.max(1) as f32;
        metrics.damage_per_second = metrics.damage_dealt / seconds(metrics.ticks_in_fights.max(1));
        metrics.time_out_of_mana = seconds(metrics.ticks_out_of_mana);
    });
}
