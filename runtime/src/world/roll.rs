//! Which entities have come, gone or changed their links, also while a game runs.

use std::collections::VecDeque;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use hecs::Entity;

use super::World;

const MOST_KEPT: usize = 4096;

/// A moment in one world. See [`World::touched_since`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RollCall {
    world: u64,
    count: usize,
}

#[derive(Default)]
pub(super) struct Roll {
    /// Named when first asked for, so that a game which nobody follows pays nothing.
    world: OnceLock<u64>,
    latest: VecDeque<Entity>,
    count: usize,
}

impl Roll {
    #[inline]
    pub fn note(&mut self, entity: Entity) {
        if self.world.get().is_some() {
            if self.latest.len() == MOST_KEPT {
                self.latest.pop_front();
            }
            self.latest.push_back(entity);
            self.count += 1;
        }
    }
}

impl World {
    /// A name for this moment, to ask about later.
    pub fn roll_call(&self) -> RollCall {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        RollCall {
            world: *self.roll.world.get_or_init(|| NEXT.fetch_add(1, Ordering::Relaxed)),
            count: self.roll.count,
        }
    }

    /// The entities that were spawned, despawned or [touched](Self::touch) since `call`, some more
    /// than once. `None` if that was in another world, or they are thousands.
    pub fn touched_since(&self, call: RollCall) -> Option<impl Iterator<Item = Entity>> {
        let Roll { world, latest, count } = &self.roll;
        let first = latest.len().checked_sub(count.checked_sub(call.count)?)?;
        (world.get() == Some(&call.world)).then(|| latest.range(first..).copied())
    }
}
