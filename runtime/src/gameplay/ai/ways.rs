//! The flow fields in use. All enemies of one size that are after one player share them.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;

use super::Lattice;
use super::field::{Answer, FlowField};
use crate::schema::{Field, Kind, Value};

/// A field is started again after this many ticks if its goal has moved.
const FOLLOWING_TICKS: u64 = 15;

/// A field is started again after this many ticks in any case, as a door may have opened.
const OLDEST_TICKS: u64 = 60;

/// Fields that nobody has needed for this many ticks are dropped.
const IDLE_TICKS: u64 = 45;

/// Where an enemy wants to go.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub position: Vec2,
    /// The number of the player who is there. With none, it is a fixed place.
    pub player: Option<usize>,
}

/// A resource, so that a snapshot goes on with each search where it stood.
#[derive(Field, Clone, Default)]
pub(super) struct Ways {
    searches: Searches,
}

#[derive(Clone, Default)]
struct Searches(BTreeMap<Key, Search>);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    player: Option<usize>,
    place: Option<[u32; 2]>,
    size: [u32; 2],
}

#[derive(Clone)]
struct Search {
    asked_at: u64,
    recent: Arc<FlowField>,
    /// An earlier field that goes on spreading, for those too far off for `recent` to reach in time.
    far: Option<Arc<FlowField>>,
}

impl Ways {
    /// The way from `from` to `goal`. One that `is_lost` takes a way to where the goal was, too.
    pub fn find(
        &mut self,
        lattice: &Lattice<'_>,
        from: Vec2,
        goal: Goal,
        is_lost: bool,
        tick: u64,
    ) -> Answer {
        let lattice = &Lattice { size: lattice.size.ceil(), ..*lattice };
        let key = Key {
            player: goal.player,
            place: goal.player.is_none().then(|| goal.position.to_array().map(f32::to_bits)),
            size: lattice.size.as_uvec2().to_array(),
        };
        let start = || Arc::new(FlowField::new(lattice, goal.position, tick));
        let search = self.searches.0.entry(key).or_insert_with(|| Search {
            asked_at: tick,
            recent: start(),
            far: None,
        });
        search.asked_at = tick;
        let has_moved = search.recent.goal.distance(goal.position) > lattice.step;
        if tick - search.recent.started_at >= if has_moved { FOLLOWING_TICKS } else { OLDEST_TICKS }
        {
            let retired = std::mem::replace(&mut search.recent, start());
            if search.far.is_none() && retired.pending_at.is_some_and(|at| at + 1 >= tick) {
                search.far = Some(retired);
            }
        }
        match (Arc::make_mut(&mut search.recent).way_from(lattice, from, tick), &mut search.far) {
            (Answer::Pending, Some(far)) if is_lost => {
                Arc::make_mut(far).way_from(lattice, from, tick)
            }
            (answer, _) => answer,
        }
    }

    pub fn drop_idle(&mut self, tick: u64) {
        self.searches.0.retain(|_, search| {
            search.far.take_if(|far| far.pending_at.is_none_or(|at| tick - at > IDLE_TICKS));
            tick - search.asked_at <= IDLE_TICKS
        });
    }
}

/// For the state hash, how far each field has got stands for all that it holds.
impl Field for Searches {
    fn kind() -> Kind {
        Vec::<u64>::kind()
    }

    fn to_value(&self) -> Value {
        let fields = self.0.values().flat_map(|it| std::iter::once(&it.recent).chain(&it.far));
        fields.flat_map(|field| [field.started_at, field.work]).collect::<Vec<_>>().to_value()
    }

    fn assign(&mut self, _: &Value) {
        self.0.clear();
    }
}
