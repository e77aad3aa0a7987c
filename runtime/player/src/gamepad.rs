//! Gamepads, through gilrs. On Linux that needs udev's headers, so there it is a feature.

use levelsmith_runtime::Vec2;
use levelsmith_runtime::basics::Input;
use levelsmith_runtime::sim::PadButton;

/// What the gamepads ask for now. Nothing, if there is none.
pub(crate) fn read() -> Input {
    #[cfg(any(feature = "gamepad", not(target_os = "linux")))]
    if crate::devices::are_on() {
        return connected::read();
    }
    Input::default()
}

/// Whether one of `buttons` was down at the last [`read`].
pub(crate) fn holds_any(buttons: &[PadButton]) -> bool {
    #[cfg(any(feature = "gamepad", not(target_os = "linux")))]
    if crate::devices::are_on() {
        return buttons.iter().any(|button| connected::holds(*button));
    }
    _ = buttons;
    false
}

/// `input` without the drift of sticks at rest.
pub(crate) fn steadied(mut input: Input) -> Input {
    const DEAD_ZONE: f32 = 0.25;
    let steady = |stick: Vec2| {
        let tilt = ((stick.length() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0);
        stick.normalize_or_zero() * tilt
    };
    input.move_direction = steady(input.move_direction);
    input.aim_direction = steady(input.aim_direction).normalize_or_zero();
    input
}

#[cfg(any(feature = "gamepad", not(target_os = "linux")))]
mod connected {
    use std::cell::RefCell;

    use gilrs::{Axis, Button, Gilrs};
    use levelsmith_runtime::Vec2;
    use levelsmith_runtime::basics::Input;
    use levelsmith_runtime::sim::PadButton;

    thread_local! {
        static GILRS: RefCell<Option<Gilrs>> = RefCell::new(Gilrs::new().inspect_err(|cause| log::warn!("no gamepad can be read: {cause}")).ok());
    }

    pub fn read() -> Input {
        GILRS.with_borrow_mut(|gilrs| gilrs.as_mut().map(all_pads)).unwrap_or_default()
    }

    pub fn holds(button: PadButton) -> bool {
        let button = match button {
            PadButton::South => Button::South,
            PadButton::East => Button::East,
            PadButton::West => Button::West,
            PadButton::North => Button::North,
            PadButton::LeftShoulder => Button::LeftTrigger,
            PadButton::RightShoulder => Button::RightTrigger,
            PadButton::LeftTrigger => Button::LeftTrigger2,
            PadButton::RightTrigger => Button::RightTrigger2,
            PadButton::Start => Button::Start,
            _ => return false,
        };
        let is_down = |gilrs: &Gilrs| gilrs.gamepads().any(|(_, pad)| pad.is_pressed(button));
        GILRS.with_borrow(|gilrs| gilrs.as_ref().is_some_and(is_down))
    }

    fn all_pads(gilrs: &mut Gilrs) -> Input {
        while gilrs.next_event().is_some() {}
        let mut input = Input::default();
        for (_, pad) in gilrs.gamepads() {
            let stick = |x, y| Vec2::new(pad.value(x), pad.value(y));
            input.move_direction += stick(Axis::LeftStickX, Axis::LeftStickY);
            input.aim_direction += stick(Axis::RightStickX, Axis::RightStickY);
            input.is_shooting |=
                pad.is_pressed(Button::RightTrigger2) || pad.is_pressed(Button::RightTrigger);
        }
        input
    }
}
