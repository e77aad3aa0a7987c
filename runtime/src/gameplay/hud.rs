//! The player's health, mana, keys and weapons, and what the level has to say.

use glam::Vec2;

use super::stage::Belongings;
use super::{Health, Keyring, Mana, Metrics, Player, Progress, Sprite, Weapon};
use crate::render::hud::{Bar, Ending, Hud, Slot};
use crate::schema::formula::Scope;
use crate::schema::{Color, Registry};
use crate::sim::{Entity, TICKS_PER_SECOND, World};

const GOLD: Color = rgb(255.0, 203.0, 77.0);
const RED: Color = rgb(220.0, 63.0, 76.0);
const BLUE: Color = rgb(64.0, 163.0, 227.0);

const fn rgb(red: f32, green: f32, blue: f32) -> Color {
    Color([red / 255.0, green / 255.0, blue / 255.0, 1.0])
}

pub(super) fn register(registry: &mut Registry) {
    registry.hud(wounds).hud(status).hud(notices);
}

/// A small bar over each thing that was hurt lately.
fn wounds(world: &World, hud: &mut Hud) {
    const SHOWN_TICKS: u64 = 180;
    for (entity, health) in &mut world.query::<(Entity, &Health)>().without::<&Player>() {
        if health.was_hit_within(SHOWN_TICKS, world.tick()) {
            hud.entity_bars.push((entity, Bar::new(health.current, health.max, RED)));
        }
    }
}

fn status(world: &World, hud: &mut Hud) {
    let Some(player) = world.player() else { return };
    if let Some(health) = world.get::<Health>(player) {
        hud.bars.push(Bar::new(health.current.ceil(), health.max, RED));
        hud.flash = health.last_hit_at.and_then(|tick| hurt_flash(tick, world.tick()));
    }
    if let Some(mana) = world.get::<Mana>(player) {
        hud.bars.push(Bar::new(mana.current.floor(), mana.max, BLUE));
    }
    if let Some(ring) = world.get::<Keyring>(player) {
        hud.counters.push((Sprite::texture("key"), ring.keys.len()));
    }
    for belonging in world.resource::<Belongings>().all {
        let count = world.variable(&Scope::Game, &belonging.variable);
        hud.counters.push((belonging.sprite, count as usize));
    }
    let [primary, secondary] = world.weapons_of(player);
    hud.slots.extend(primary.map(|weapon| Slot { is_active: true, ..slot(world, weapon) }));
    hud.slots.extend(secondary.map(|weapon| Slot { key: "Q".into(), ..slot(world, weapon) }));
    if let Some(at) = world.weapon_in_reach(player).and_then(|weapon| world.placement(weapon)) {
        hud.prompts.push((at.position - Vec2::Y * 18.0, "E  pick up".into()));
    }
}

fn hurt_flash(hit_at: u64, now: u64) -> Option<Color> {
    const TICKS: u64 = 14;
    let left = (hit_at + TICKS).saturating_sub(now);
    let [red, green, blue, _] = RED.0;
    (left > 0).then_some(Color([red, green, blue, 0.14 * left as f32 / TICKS as f32]))
}

fn slot(world: &World, entity: Entity) -> Slot {
    let Some(weapon) = world.get::<Weapon>(entity) else { return Slot::default() };
    let supply = match (weapon.rounds(), weapon.reserve) {
        (Some(rounds), Some(reserve)) => format!("{rounds}/{reserve}"),
        (Some(rounds), None) => rounds.to_string(),
        (None, _) => String::new(),
    };
    let charge = Some(weapon.charge()).filter(|charge| *charge > 0.0);
    Slot {
        icon: world.get::<Sprite>(entity).map(|sprite| Sprite::clone(&sprite)),
        rotation: weapon.turn,
        supply,
        is_depleted: weapon.rounds() == Some(0),
        progress: weapon.reload_progress(world.tick()).or(charge),
        ..Slot::default()
    }
}

fn notices(world: &World, hud: &mut Hud) {
    let Progress { entered_at, died_at, won_at, message, message_at, .. } = world.resource();
    // The first level starts at once, for a designer who plays it again and again.
    hud.entered_at = Some(entered_at).filter(|tick| *tick > 0);
    hud.message = (!message.is_empty()).then_some((message, message_at));
    let won = won_at.map(|tick| Ending::new(tick, "You won!", GOLD, &summary(world, tick)));
    hud.ending = won.or(died_at.map(|tick| Ending::new(tick, "You died", RED, "Once more…")));
}

fn summary(world: &World, won_at: u64) -> String {
    let Metrics { attempts_in_fights, kills, accuracy, deaths, .. } = world.resource();
    let seconds = won_at / u64::from(TICKS_PER_SECOND);
    let time = format!("Time {}:{:02}", seconds / 60, seconds % 60);
    match attempts_in_fights {
        0 => format!("{time}   Deaths {deaths}"),
        _ => {
            format!("{time}   Kills {kills}   Accuracy {:.0}%   Deaths {deaths}", accuracy * 100.0)
        }
    }
}
