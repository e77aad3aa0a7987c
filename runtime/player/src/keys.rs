//! Keys by their place, so that WASD lies under one hand on every layout.

use std::collections::HashSet;

use egui::{Context, Event, Id, Key};

/// The keyboard on this frame. A key goes by what its place has on a US keyboard.
#[derive(Clone, Debug, Default)]
pub(crate) struct Keys {
    down: HashSet<Key>,
    /// Those that went down on this frame, by themselves and not as a repeat.
    pressed: HashSet<Key>,
    /// Ctrl+S is not a step south.
    is_chord: bool,
}

/// Call this on every frame, also while no game has the keyboard, so that no release is missed.
pub fn follow_keys(ctx: &Context) {
    let mut keys = Keys::of(ctx);
    keys.pressed.clear();
    ctx.input(|input| {
        keys.is_chord = input.modifiers.command;
        input.events.iter().for_each(|event| keys.take(event));
    });
    ctx.data_mut(|data| *data.get_temp_mut_or_default(Id::NULL) = keys);
}

impl Keys {
    pub fn of(ctx: &Context) -> Self {
        ctx.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
    }

    pub fn is_down(&self, place: Key) -> bool {
        self.down.contains(&place) && !self.is_chord
    }

    pub fn was_pressed(&self, place: Key) -> bool {
        self.pressed.contains(&place)
    }

    fn take(&mut self, event: &Event) {
        match *event {
            Event::Key { key, physical_key, pressed: true, modifiers, .. } => {
                let place = place_of(key, physical_key);
                if self.down.insert(place) && !modifiers.command {
                    self.pressed.insert(place);
                }
            }
            Event::Key { key, physical_key, .. } => {
                self.down.remove(&place_of(key, physical_key));
            }
            Event::WindowFocused(false) => self.down.clear(),
            _ => {}
        }
    }
}

/// Layouts move letters and signs. Any other key is where the user has put it, such as the arrows
/// on the number pad.
fn place_of(key: Key, physical_key: Option<Key>) -> Key {
    use Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Enter, Escape, Space, Tab};
    match key {
        ArrowDown | ArrowLeft | ArrowRight | ArrowUp | Enter | Escape | Space | Tab => key,
        _ => physical_key.unwrap_or(key),
    }
}
