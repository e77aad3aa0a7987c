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

    /// Whether anything is pressed on a tick later than `tick`.
    pub(crate) fn presses_after(&self, tick: u64) -> bool {
        let current = self.until(tick + 1).len().saturating_sub(1);
        let is_idle = |frame: &Frame| {
            Input { aim_direction: glam::Vec2::ZERO, ..frame.input.clone() } == Input::default()
        };
        !self.frames[current..].iter().all(is_idle)
    }

    /// Drops the frames after `tick`.
    pub(crate) fn truncate(&mut self, tick: u64) {
        let kept = self.until(tick).len();
        if kept < self.frames.len() {
            Arc::make_mut(&mut self.frames).truncate(kept);
        }
    }

    /// Makes `input` hold from `tick` on, in place of whatever came from there on.
    pub(crate) fn hold_from(&mut self, tick: u64, input: Input) {
        let input = input.into_recorded();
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
