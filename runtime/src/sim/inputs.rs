//! What the player does, tick by tick.

use std::sync::Arc;

use crate::basics::Input;

/// What the player does on each tick. A frame holds from its tick until the next frame.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Inputs {
    frames: Arc<Vec<Frame>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Frame {
    pub tick: u64,
    pub input: Input,
}

impl Inputs {
    /// The input on `tick`. Before the first frame, nothing is pressed.
    pub fn at(&self, tick: u64) -> Input {
        self.until(tick).last().map(|frame| frame.input.clone()).unwrap_or_default()
    }

    /// `frames` go by rising tick.
    pub(crate) fn new(frames: Vec<Frame>) -> Self {
        Self { frames: Arc::new(frames) }
    }

    /// The frames that start on or before `tick`.
    pub(crate) fn until(&self, tick: u64) -> &[Frame] {
        &self.frames[..self.frames.partition_point(|frame| frame.tick <= tick)]
    }

    /// Makes `input` hold from `tick` on, in place of whatever came from there on.
    pub(crate) fn hold_from(&mut self, tick: u64, mut input: Input) {
        // Files have no negative zero, and the angle of an aim tells the two zeros apart.
        input.move_direction += 0.0;
        input.aim_direction += 0.0;
        let earlier = self.until(tick - 1).len();
        let is_new = self.at(tick - 1) != input;
        if is_new || earlier < self.frames.len() {
            let frames = Arc::make_mut(&mut self.frames);
            frames.truncate(earlier);
            frames.extend(is_new.then_some(Frame { tick, input }));
        }
    }

    pub(crate) fn footprint(&self) -> usize {
        self.frames.capacity() * size_of::<Frame>()
    }
}
