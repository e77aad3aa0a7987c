//! Turns the keyboard and the mouse into a player's `Input`.

use egui::{Event, InputState, Key, Response};
use levelsmith_runtime::Vec2;
use levelsmith_runtime::gameplay::{Input, Owner, Player, Weapon};
use levelsmith_runtime::sim::{Entity, World};

use crate::Screen;

const MOVE_KEYS: [([Key; 2], Vec2); 4] = [
    ([Key::W, Key::ArrowUp], Vec2::Y),
    ([Key::A, Key::ArrowLeft], Vec2::NEG_X),
    ([Key::S, Key::ArrowDown], Vec2::NEG_Y),
    ([Key::D, Key::ArrowRight], Vec2::X),
];

/// What the devices ask of the player. Read them once a frame, and take an `Input` once a tick.
#[derive(Clone, Debug, Default)]
pub struct Controls {
    held: Input,
    /// A press that is over before the next tick would otherwise be lost.
    tapped: Input,
    is_latched: bool,
}

impl Controls {
    /// The key that holds the aim and the trigger, so that the mouse is free.
    pub const LATCH_KEY: Key = Key::L;

    /// Reads the devices. `viewport` is the area where `world` shows through `screen`.
    pub fn read(&mut self, viewport: &Response, screen: &Screen, world: &World) {
        let pointer = viewport.hover_pos().or(viewport.interact_pointer_pos());
        if let Some(aim) =
            pointer.and_then(|pos| aim_at(world, screen.world(pos))).filter(|_| !self.is_latched)
        {
            self.held.aim_direction = aim;
        }
        let (is_on_viewport, was_clicked) =
            (viewport.is_pointer_button_down_on(), viewport.clicked());
        viewport.ctx.input(|input| {
            // Ctrl+S is not a step south.
            let is_down = |key: Key| input.key_down(key) && !input.modifiers.command;
            self.held.move_direction = direction(is_down);
            self.held.is_shooting =
                is_down(Key::Space) || is_on_viewport && input.pointer.primary_down();
            self.tapped.move_direction += direction(|key| was_pressed(input, key));
            let is_press = is_on_viewport && input.pointer.primary_pressed();
            let is_quick_click = was_clicked && input.pointer.primary_pressed();
            self.tapped.is_shooting |= was_pressed(input, Key::Space) || is_press || is_quick_click;
            self.is_latched ^= was_pressed(input, Self::LATCH_KEY);
        });
    }

    /// Lets go of every key, for a frame in which the game does not have the keyboard.
    pub fn release(&mut self) {
        self.held.move_direction = Vec2::ZERO;
        self.held.is_shooting = false;
    }

    /// Whether the aim and the trigger are held for the player.
    pub fn is_latched(&self) -> bool {
        self.is_latched
    }

    /// Holds the aim and the trigger, or lets them go.
    pub fn set_latched(&mut self, is_latched: bool) {
        self.is_latched = is_latched;
    }

    /// The input for the next tick.
    pub fn take_input(&mut self) -> Input {
        let (mut input, tapped) = (self.held.clone(), std::mem::take(&mut self.tapped));
        input.is_shooting |= tapped.is_shooting || self.is_latched;
        if input.move_direction == Vec2::ZERO {
            input.move_direction = tapped.move_direction.normalize_or_zero();
        }
        input
    }
}

/// Whether `key` went down in this frame, by itself and not as a repeat.
fn was_pressed(input: &InputState, wanted: Key) -> bool {
    input.events.iter().any(|event| {
        matches!(event, Event::Key { key, pressed: true, repeat: false, modifiers, .. } if *key == wanted && !modifiers.command)
    })
}

fn direction(is_down: impl Fn(Key) -> bool) -> Vec2 {
    let held = MOVE_KEYS.iter().filter(|(keys, _)| keys.iter().any(|key| is_down(*key)));
    held.map(|(_, way)| way).sum::<Vec2>().normalize_or_zero()
}

/// The way from the player to `target`: from its weapon, so that shots go through the cursor,
/// unless the cursor is so near that the weapon would flip from side to side.
fn aim_at(world: &World, target: Vec2) -> Option<Vec2> {
    let player = *world.in_order::<&Player>().first()?;
    let (id, body) = (world.id(player), world.placement(player)?.position);
    let mut weapons = world.query::<(Entity, &Owner)>().with::<&Weapon>();
    let hand = weapons
        .iter()
        .find(|(_, owner)| owner.owner == id)
        .and_then(|(weapon, _)| world.placement(weapon));
    let is_clear = |hand: &Vec2| (target.x - body.x).abs() > 1.5 * hand.distance(body);
    (target - hand.map(|hand| hand.position).filter(is_clear).unwrap_or(body)).try_normalize()
}
