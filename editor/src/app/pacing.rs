//! Gives each click and each command key a frame of its own.
//!
//! A frame sees all the input since the last one at once. After a slow frame, a whole drag would
//! look like a click, and the text typed after Ctrl+O would arrive before its dialog.

use std::collections::VecDeque;

use egui::{Context, Event, Key};

#[derive(Default)]
pub struct InputPacer {
    waiting: VecDeque<Event>,
    /// A new dialog or text field takes the keyboard only on its second frame.
    frames_to_wait: u8,
}

impl InputPacer {
    /// Takes `events` in, and leaves in it those for this frame.
    pub fn pace(&mut self, ctx: &Context, events: &mut Vec<Event>) {
        self.waiting.extend(events.drain(..));
        if self.frames_to_wait > 0 {
            self.frames_to_wait -= 1;
        } else {
            self.deliver(ctx, events);
        }
        if !self.waiting.is_empty() || self.frames_to_wait > 0 {
            ctx.request_repaint();
        }
    }

    fn deliver(&mut self, ctx: &Context, events: &mut Vec<Event>) {
        let is_typing = ctx.text_edit_focused();
        while let Some(event) = self.waiting.pop_front() {
            let is_release = matches!(event, Event::PointerButton { pressed: false, .. });
            // A drag has to be seen moving before it is seen ending.
            if is_release && events.iter().any(|event| matches!(event, Event::PointerMoved(_))) {
                return self.waiting.push_front(event);
            }
            let (ends_frame, may_open_dialog) = match &event {
                Event::PointerButton { .. } | Event::Copy | Event::Cut | Event::Paste(_) => {
                    (true, false)
                }
                Event::Key { key, pressed: true, repeat: false, modifiers, .. } => {
                    let is_command = modifiers.command
                        || matches!(key, Key::Enter | Key::Escape | Key::Tab | Key::F2 | Key::F8);
                    (is_command || !is_typing, is_command)
                }
                _ => (false, false),
            };
            events.push(event);
            if ends_frame {
                // A key's text belongs to its press.
                events.extend(self.waiting.pop_front_if(|next| matches!(next, Event::Text(_))));
                self.frames_to_wait = 2 * u8::from(may_open_dialog);
                return;
            }
        }
    }
}
