//! Turns the keyboard, the mouse and gamepads into a player's `Input`.

use egui::{Event, InputState, Key, Response};
use levelsmith_runtime::Vec2;
use levelsmith_runtime::basics::{Button, Input};
use levelsmith_runtime::render::hud::Speech;
use levelsmith_runtime::sim::World;

use crate::actions::HeldActions;
use crate::hud::speech::choice_at;
use crate::keys::Keys;
use crate::{Screen, gamepad};

const MOVE_KEYS: [([Key; 2], Vec2); 4] = [
    ([Key::W, Key::ArrowUp], Vec2::Y),
    ([Key::A, Key::ArrowLeft], Vec2::NEG_X),
    ([Key::S, Key::ArrowDown], Vec2::NEG_Y),
    ([Key::D, Key::ArrowRight], Vec2::X),
];

/// The button that every game has. The mouse and a gamepad's right triggers press it too.
const MAIN_KEY: Key = Key::Space;

/// What the devices ask of the player. Read them once a frame, and take an `Input` once a tick.
#[derive(Clone, Debug, Default)]
pub struct Controls {
    held: Input,
    /// A press that is over before the next tick would otherwise be lost.
    tapped: Input,
    is_latched: bool,
    actions: HeldActions,
    /// The game's own, as of the last reading.
    buttons: Vec<Button>,
    /// Whether a stick has moved since the mouse last did.
    aims_by_stick: bool,
}

impl Controls {
    /// The key that holds the aim and the trigger, so that the mouse is free.
    pub const LATCH_KEY: Key = Key::L;

    /// Reads the devices. `viewport` is the area where `world` shows through `screen`.
    pub fn read(&mut self, viewport: &Response, screen: &Screen, world: &World) {
        self.aims_by_stick &= viewport.ctx.input(|input| input.pointer.delta() == egui::Vec2::ZERO);
        let pointer = viewport.hover_pos().or(viewport.interact_pointer_pos());
        let aim = pointer.and_then(|pos| aim_at(world, screen.world(pos)));
        if let Some(aim) = aim.filter(|_| !self.is_latched && !self.aims_by_stick) {
            self.held.aim_direction = aim;
        }
        let is_on_viewport = viewport.is_pointer_button_down_on();
        let was_clicked = viewport.clicked();
        let keys = Keys::of(&viewport.ctx);
        self.buttons = world.registry().hooks().copied().collect();
        let passing = world.passing_actions();
        let mut bound = passing.iter().flat_map(|action| action.keys);
        self.read_keys(&keys, bound.all(|name| Key::from_name(name) != Some(MAIN_KEY)));
        self.actions.read(&keys, &[world.registry().actions(), &passing].concat());
        viewport.ctx.input(|input| {
            self.is_latched ^= was_typed(input, Self::LATCH_KEY);
            self.held.is_shooting |= is_on_viewport && input.pointer.primary_down();
            self.tapped.is_shooting |=
                (is_on_viewport || was_clicked) && input.pointer.primary_pressed();
        });
        let is_pressed = viewport.ctx.input(|input| input.pointer.primary_pressed());
        let clicked = world.speech().zip(pointer.filter(|_| is_pressed));
        let choice =
            clicked.and_then(|(it, pos)| choice_at(&viewport.ctx, screen.area(), &it, pos));
        self.tapped.actions.extend(choice.map(Speech::choice_action));
        let mut pad = gamepad::read();
        for Button { action, flag, .. } in &self.buttons {
            *flag(&mut pad) = gamepad::holds_any(action.buttons);
        }
        self.add_gamepad(pad);
    }

    fn read_keys(&mut self, keys: &Keys, has_main_key: bool) {
        self.held.move_direction = direction(|key| keys.is_down(key));
        self.tapped.move_direction += direction(|key| keys.was_pressed(key));
        self.held.is_shooting = has_main_key && keys.is_down(MAIN_KEY);
        self.tapped.is_shooting |= has_main_key && keys.was_pressed(MAIN_KEY);
        for Button { action, flag, .. } in &self.buttons {
            let mut bound = action.keys.iter().filter_map(|name| Key::from_name(name));
            *flag(&mut self.held) = bound.clone().any(|key| keys.is_down(key));
            *flag(&mut self.tapped) |= bound.any(|key| keys.was_pressed(key));
        }
    }

    fn add_gamepad(&mut self, pad: Input) {
        let mut pad = gamepad::steadied(pad);
        press_too(&self.buttons, &mut self.held, &mut pad);
        if pad.move_direction != Vec2::ZERO {
            self.held.move_direction = pad.move_direction;
        }
        // With the right stick at rest, a player aims where it walks.
        let aim = pad.aim_direction.try_normalize().or(pad.move_direction.try_normalize());
        if let Some(aim) = aim.filter(|_| !self.is_latched) {
            (self.held.aim_direction, self.aims_by_stick) = (aim, true);
        }
    }

    /// Lets go of every key, for a frame in which the game does not have the keyboard.
    pub fn release(&mut self) {
        self.held.move_direction = Vec2::ZERO;
        self.held.is_shooting = false;
        self.buttons.iter().for_each(|button| *(button.flag)(&mut self.held) = false);
        self.actions.release();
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
        let mut input = self.held.clone();
        let mut tapped = std::mem::take(&mut self.tapped);
        press_too(&self.buttons, &mut input, &mut tapped);
        input.actions = [self.actions.take(), tapped.actions].concat();
        input.is_shooting |= self.is_latched;
        if input.move_direction == Vec2::ZERO {
            input.move_direction = tapped.move_direction.normalize_or_zero();
        }
        input
    }
}

/// Presses in `input` the buttons that are down in `other`.
fn press_too(buttons: &[Button], input: &mut Input, other: &mut Input) {
    input.is_shooting |= other.is_shooting;
    for Button { flag, .. } in buttons {
        *flag(input) |= *flag(other);
    }
}

/// Whether the key with that letter on it went down in this frame, and not as a repeat.
fn was_typed(input: &InputState, wanted: Key) -> bool {
    input.events.iter().any(|event| {
        matches!(event, Event::Key { key, pressed: true, repeat: false, modifiers, .. } if *key == wanted && !modifiers.command)
    })
}

fn direction(is_down: impl Fn(Key) -> bool) -> Vec2 {
    let held = MOVE_KEYS.iter().filter(|(keys, _)| keys.iter().any(|key| is_down(*key)));
    held.map(|(_, way)| way).sum::<Vec2>().normalize_or_zero()
}

/// The way from the controlled entity to `target`: from its aim's origin, unless the cursor is so
/// near that the origin would flip from side to side.
fn aim_at(world: &World, target: Vec2) -> Option<Vec2> {
    let entity = world.controlled()?;
    let body = world.placement(entity)?.position;
    let is_clear = |origin: &Vec2| (target.x - body.x).abs() > 1.5 * origin.distance(body);
    (target - world.aim_origin(entity).filter(is_clear).unwrap_or(body)).try_normalize()
}

#[cfg(test)]
mod tests {
    use levelsmith_runtime::schema::Registry;

    use super::*;

    #[test]
    fn a_gamepad_walks_aims_and_presses_but_does_not_drift() {
        let mut controls = Controls::default();
        let mut pad = Input::default();
        controls.buttons = Registry::standard().hooks().copied().collect();
        (pad.move_direction, pad.aim_direction) = (Vec2::splat(0.1), Vec2::splat(-0.1));
        controls.add_gamepad(pad.clone());
        assert_eq!(controls.take_input(), Input::default());

        (pad.move_direction, pad.aim_direction) = (Vec2::X, Vec2::NEG_Y);
        (pad.is_shooting, pad.switch_weapon, pad.pick_up, pad.drop_weapon) =
            (true, true, true, true);
        controls.add_gamepad(pad.clone());
        assert_eq!(controls.take_input(), pad);
    }
}
