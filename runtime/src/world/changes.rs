//! A log of what edits did to a world, so that what follows from it need not visit every entity.

use std::collections::VecDeque;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use foldhash::{HashMap, HashSet};
use hecs::{Entity, EntityRef};
use levelsmith_format::value::EntityId;

use super::{Derived, Registry, World};

/// Names one state of one world. See [`World::changes_since`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edition(u64);

/// What edits have done to a world.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Changes {
    /// Each entity that came, went or changed, or that hangs from, is held by or is on one that did.
    pub entities: Vec<Entity>,
    /// Whether any came or went, or has another place in scene order or another [link](super::Link).
    pub is_rearranged: bool,
}

#[derive(Default)]
pub(super) struct ChangeLog {
    /// Named when first asked for, so that a game which nobody follows pays nothing.
    current: OnceLock<Edition>,
    /// Each edit, with the edition that it was made to.
    edits: VecDeque<(Edition, Changes)>,
}

impl ChangeLog {
    const MOST_EDITS: usize = 16;

    fn edition(&self) -> Edition {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        *self.current.get_or_init(|| Edition(NEXT.fetch_add(1, Ordering::Relaxed)))
    }

    /// Notes that anything may change.
    #[inline]
    pub fn forget(&mut self) {
        if self.current.take().is_some() {
            self.edits.clear();
        }
    }

    pub fn with(mut self, changes: Changes) -> Self {
        if let Some(before) = self.current.take() {
            self.edits.drain(..(self.edits.len() + 1).saturating_sub(Self::MOST_EDITS));
            self.edits.push_back((before, changes));
            self.edition();
        }
        self
    }
}

impl World {
    /// A name for the world as it is now.
    pub fn edition(&self) -> Edition {
        self.log.edition()
    }

    /// What [`Game::update`](crate::sim::Game::update) has changed since `edition`. `None` if anything
    /// may have changed: that was another world or long ago, a tick has run, or an asset is new.
    pub fn changes_since(&self, edition: Edition) -> Option<Changes> {
        let mut all = Changes::default();
        if edition != self.edition() {
            let first = self.log.edits.iter().position(|(before, _)| *before == edition)?;
            for (_, changes) in self.log.edits.range(first..) {
                all.entities.extend(&changes.entities);
                all.is_rearranged |= changes.is_rearranged;
            }
        }
        all.entities.sort_unstable();
        all.entities.dedup();
        Some(all)
    }
}

/// The entities that the place and the look of `entity` follow from.
pub(super) fn links(registry: &Registry, entity: EntityRef<'_>) -> Vec<Option<EntityId>> {
    registry.links().iter().map(|link| (link.target_id)(entity)).collect()
}

/// The other way round: who has [`links`] to each id.
pub(super) struct Followers(HashMap<EntityId, Vec<Entity>>);

impl Derived for Followers {
    const IS_ARRANGEMENT: bool = true;

    fn build(world: &World) -> Self {
        let mut followers = HashMap::<_, Vec<_>>::default();
        for link in world.registry().links() {
            let has_link = |view: EntityRef<'_>| (link.is_on)(view).then_some(());
            world.each_by_plan::<(), _>(None, has_link, |(), entity, ()| {
                if let Some(id) = world.view(entity).and_then(link.target_id) {
                    followers.entry(id).or_default().push(entity);
                }
            });
        }
        Self(followers)
    }

    fn depends_on(entity: EntityRef<'_>, registry: &Registry) -> bool {
        registry.is_linked(entity)
    }
}

impl Followers {
    fn of(&self, id: &str) -> &[Entity] {
        self.0.get(id).map_or(&[], Vec::as_slice)
    }

    /// All that follow `ids`, at any depth.
    pub fn below(&self, world: &World, mut ids: Vec<EntityId>) -> HashSet<Entity> {
        let mut found = HashSet::default();
        while let Some(id) = ids.pop() {
            let new = self.of(&id).iter().filter(|entity| found.insert(**entity));
            ids.extend(new.map(|entity| world.id(*entity)));
        }
        found
    }
}
