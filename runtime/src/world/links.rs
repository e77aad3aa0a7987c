//! Components by which one entity depends on another.

use hecs::{Entity, EntityRef};
use levelsmith_format::schema::Component;
use levelsmith_format::value::EntityId;

use super::{Registry, World};

/// A component that names the entity which its own entity's place or look follows from.
///
/// Once it is [registered](Registry::link), an edit of the target also reaches the entity.
pub trait Link: Component {
    /// What the target is to the entity.
    const KIND: LinkKind;
    /// The name of the field that holds the target.
    const FIELD: &'static str;

    /// The id of the target.
    fn target(&self) -> &EntityId;
}

/// What the target of a [`Link`] is to the entity that has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LinkKind {
    /// The entity's place or look follows from the target, and nothing more.
    Follows,
    /// The target holds the entity, in place of any parent, and a system puts it where it belongs
    /// in world space. It is on the target's layer, and the two do not collide.
    HeldBy,
}

/// A [`Link`] without its type.
#[derive(Clone, Copy)]
pub(crate) struct LinkInfo {
    pub kind: LinkKind,
    pub component: &'static str,
    pub field: &'static str,
    pub is_on: fn(EntityRef<'_>) -> bool,
    pub users: fn(&World) -> Vec<Entity>,
    pub target_id: fn(EntityRef<'_>) -> Option<EntityId>,
    /// `None` too if the target is missing.
    pub target: fn(&World, EntityRef<'_>) -> Option<Entity>,
}

impl Registry {
    /// Makes the engine follow the link `T`.
    pub fn link<T: Link>(&mut self) -> &mut Self {
        self.catalog_mut().add_link(T::NAME, T::FIELD);
        self.hook(LinkInfo {
            kind: T::KIND,
            component: T::NAME,
            field: T::FIELD,
            is_on: |entity| entity.has::<T>(),
            users: |world| world.query::<Entity>().with::<&T>().iter().collect(),
            target_id: |entity| Some(entity.get::<&T>()?.target().clone()),
            target: |world, entity| world.entity(entity.get::<&T>()?.target()),
        });
        self.list_hooks();
        self
    }

    /// The names of the components by which an entity is [held](LinkKind::HeldBy).
    pub fn holding_components(&self) -> impl Iterator<Item = &'static str> {
        self.holds().map(|link| link.component)
    }

    pub(crate) fn is_linked(&self, entity: EntityRef<'_>) -> bool {
        self.links().iter().any(|link| (link.is_on)(entity))
    }

    /// The links of the kind [`LinkKind::HeldBy`].
    pub(crate) fn holds(&self) -> impl Iterator<Item = &LinkInfo> {
        self.links().iter().filter(|link| link.kind == LinkKind::HeldBy)
    }

    /// The link by which `entity` is held, if it is.
    pub(crate) fn hold_on(&self, entity: EntityRef<'_>) -> Option<&LinkInfo> {
        self.holds().find(|link| (link.is_on)(entity))
    }
}

impl World {
    /// The id of what [holds](LinkKind::HeldBy) `entity`, whether or not that is there.
    pub fn holder_id(&self, entity: Entity) -> Option<EntityId> {
        let view = self.view(entity)?;
        (self.registry().hold_on(view)?.target_id)(view)
    }

    /// The entities that are held, in no fixed order.
    pub fn held_entities(&self) -> Vec<Entity> {
        self.registry().holds().flat_map(|link| (link.users)(self)).collect()
    }
}
