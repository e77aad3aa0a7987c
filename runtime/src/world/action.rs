//! A game's own buttons.

/// Something that a player can ask for, with the keys that mean it. While one is down, the
/// player's [`Input`](crate::basics::Input) holds the action's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Action {
    /// Its name, in systems and in inputs files.
    pub name: &'static str,
    /// Its keys, by egui's names: `"Space"`, `"X"`, `"Up"`.
    pub keys: &'static [&'static str],
    /// Its gamepad buttons.
    pub buttons: &'static [PadButton],
}

impl Action {
    /// An action that any of `keys` asks for.
    pub const fn new(name: &'static str, keys: &'static [&'static str]) -> Self {
        Self { name, keys, buttons: &[] }
    }

    /// The action with gamepad buttons too.
    #[must_use]
    pub const fn on_gamepad(self, buttons: &'static [PadButton]) -> Self {
        Self { buttons, ..self }
    }
}

/// A button of a gamepad, by its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PadButton {
    /// The lower face button.
    South,
    /// The right face button.
    East,
    /// The left face button.
    West,
    /// The upper face button.
    North,
    /// The button above the left trigger.
    LeftShoulder,
    /// The button above the right trigger.
    RightShoulder,
    /// The left trigger.
    LeftTrigger,
    /// The right trigger.
    RightTrigger,
    /// Start, or the menu button.
    Start,
}
