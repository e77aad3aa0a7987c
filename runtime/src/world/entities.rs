//! The entities of a running or posed level.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use foldhash::HashMap;
use hecs::{Entity, EntityBuilder, EntityRef, Query, QueryBorrow, QueryMut, With};
use levelsmith_format::edit::FieldPath;
use levelsmith_format::names::Name;
use levelsmith_format::scene::Order;
use levelsmith_format::schema::{Component, Record};
use levelsmith_format::value::{EntityId, Fields, Value};

use super::changes::ChangeLog;
use super::resources::{DerivedCache, Resource, ResourceKey};
use super::storage::Described;
use super::{ComponentInfo, Event, Project, Registry};
use crate::crash::Crash;

/// About how many ticks a system's mean time is taken over.
const TIMED_TICKS: u32 = 30;

/// Every entity has one. Unlike an [`Entity`], it is the same in every run and snapshot.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Identity {
    /// Its id in the scene, or `stem#N` if the game spawned it.
    pub id: EntityId,
    /// Its position in scene order.
    pub order: Order,
    pub(crate) origin: Option<Arc<super::Origin>>,
}

/// Entities with typed components, and all other state of a game. A clone is a full snapshot.
///
/// Queries visit entities in no fixed order. Where the order matters, use [`World::in_order`].
pub struct World {
    pub(super) ecs: hecs::World,
    pub(super) project: Arc<Project>,
    pub(super) ids: HashMap<EntityId, Entity>,
    pub(crate) counters: Counters,
    pub(super) resources: BTreeMap<ResourceKey, Box<dyn Resource>>,
    pub(super) derived: DerivedCache,
    pub(super) log: ChangeLog,
    pub(super) roll: super::roll::Roll,
    /// Empty. Its memory serves each spawn in turn.
    pub(super) builder: EntityBuilder,
    pub(crate) events: Vec<Event>,
    /// The tick on which the game was won, and its metrics then.
    pub(crate) win: Option<Arc<(u64, Fields)>>,
    /// The system that is running, or that did not return.
    pub(super) running: Option<&'static str>,
    /// The name of its scene in the project.
    pub(crate) scene: Name,
    /// How many scenes the game was in before this one.
    pub(crate) visit: u32,
    /// Whether the game is to come back to the end of this tick after a death.
    pub(crate) is_checkpoint: bool,
    /// Whether posing has added or removed entities, which no log of edits lists.
    pub(crate) is_reshaped: bool,
    /// Kept only on request, and no part of the state.
    system_times: Option<Vec<Duration>>,
}

/// Some entities, or with `None` all of them.
pub type Among<'a> = Option<&'a [Entity]>;

#[derive(Clone, Copy, Default)]
pub(crate) struct Counters {
    pub tick: u64,
    pub spawned: u64,
    pub random: u64,
}

impl World {
    /// An empty world before its first tick.
    pub fn new(project: Arc<Project>) -> Self {
        Self {
            ecs: hecs::World::new(),
            project,
            ids: HashMap::default(),
            counters: Counters::default(),
            resources: BTreeMap::new(),
            derived: DerivedCache::default(),
            log: ChangeLog::default(),
            roll: Default::default(),
            builder: EntityBuilder::new(),
            events: Vec::new(),
            win: None,
            running: None,
            scene: Name::default(),
            visit: 0,
            is_checkpoint: false,
            is_reshaped: false,
            system_times: None,
        }
    }

    /// Where its components, prefabs and textures come from.
    pub fn project(&self) -> &Arc<Project> {
        &self.project
    }

    /// The components, systems and hooks of its project.
    pub fn registry(&self) -> &Registry {
        self.project.registry()
    }

    /// The tick that is running, or that ran last. Ticks count from 1.
    pub fn tick(&self) -> u64 {
        self.counters.tick
    }

    /// The name of its scene. It is empty for one that has no file in the project.
    pub fn scene_name(&self) -> &Name {
        &self.scene
    }

    /// Runs the next tick.
    pub fn step(&mut self) {
        self.pass_tick();
        let project = self.project.clone();
        let is_paused = self.is_paused();
        self.log.forget();
        for (index, system) in project.registry().systems().iter().enumerate() {
            let start = self.system_times.is_some().then(Instant::now);
            self.running = Some(system.name());
            if !is_paused || system.ignores_pauses() {
                system.run(self);
            }
            self.running = None;
            if let Some((means, time)) = self.system_times.as_mut().zip(start.map(|t| t.elapsed()))
            {
                match means.get_mut(index) {
                    Some(mean) => *mean = (*mean * (TIMED_TICKS - 1) + time) / TIMED_TICKS,
                    None => means.push(time),
                }
            }
        }
    }

    /// Begins the next tick, and runs no system.
    pub(crate) fn pass_tick(&mut self) {
        self.counters.tick += 1;
        self.events.clear();
    }

    /// Measures [`system_times`](Self::system_times) from now on.
    pub fn time_systems(&mut self) {
        self.system_times.get_or_insert_default();
    }

    /// The mean time of each of the [registry's systems](crate::schema::Registry::systems) over
    /// about half a second, if it is measured.
    pub fn system_times(&self) -> &[Duration] {
        self.system_times.as_deref().unwrap_or_default()
    }

    /// Takes over the tick, the random numbers, the id counter, the win and this tick's events.
    pub(crate) fn continue_from(&mut self, old: &mut Self) {
        self.counters = old.counters;
        self.events.clone_from(&old.events);
        self.win = old.win.clone();
        self.system_times = old.system_times.take();
    }

    /// Puts things where they belong, without letting time pass.
    pub fn pose(&mut self) {
        self.pose_among(None);
    }

    pub(super) fn pose_among(&mut self, among: Among<'_>) {
        self.log.forget();
        let project = self.project.clone();
        let caller = self.running;
        for system in project.registry().systems() {
            self.running = Some(system.name());
            system.pose(self, among);
        }
        self.running = caller;
    }

    /// Says which system `crash` has interrupted.
    pub(crate) fn blame(&mut self, crash: Crash) -> Crash {
        match (self.running.take(), self.tick()) {
            (Some(system), 0) => crash.of(format_args!("the system `{system}`")),
            (Some(system), tick) => crash.of(format_args!("on tick {tick}, the system `{system}`")),
            (None, tick) => crash.of(format_args!("on tick {tick}, the game")),
        }
    }

    /// How many entities there are.
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    /// Whether there are no entities.
    pub fn is_empty(&self) -> bool {
        self.ids.is_empty()
    }

    /// The id of each entity, in no fixed order.
    pub fn ids(&self) -> impl ExactSizeIterator<Item = &EntityId> {
        self.ids.keys()
    }

    /// The entity with the id `id`.
    pub fn entity(&self, id: &str) -> Option<Entity> {
        self.ids.get(id).copied()
    }

    /// The id of `entity`; empty if it is gone.
    pub fn id(&self, entity: Entity) -> EntityId {
        self.get::<Identity>(entity).map(|identity| identity.id.clone()).unwrap_or_default()
    }

    /// All of `entity`'s components, for reading several with one look-up.
    pub fn view(&self, entity: Entity) -> Option<EntityRef<'_>> {
        self.ecs.entity(entity).ok()
    }

    /// A component of `entity`.
    pub fn get<T: hecs::Component>(&self, entity: Entity) -> Option<hecs::Ref<'_, T>> {
        self.view(entity)?.get::<&T>()
    }

    /// A component of `entity`, to change.
    pub fn get_mut<T: Component>(&mut self, entity: Entity) -> Option<&mut T> {
        self.log.forget();
        self.ecs.query_one_mut::<&mut T>(entity).ok()
    }

    /// Several components of `entity`, to change, if it matches `Q`.
    pub fn parts_mut<Q: Query>(&mut self, entity: Entity) -> Option<Q::Item<'_>> {
        self.log.forget();
        self.ecs.query_one_mut::<Q>(entity).ok()
    }

    /// Whether `entity` has a `T`.
    pub fn has<T: Component>(&self, entity: Entity) -> bool {
        self.ecs.satisfies::<&T>(entity)
    }

    /// The entities that match `Q`. Borrows are checked as it runs, as in `hecs`.
    pub fn query<Q: Query>(&self) -> QueryBorrow<'_, Q> {
        self.ecs.query()
    }

    /// The entities that match `Q`, without checks as it runs.
    pub fn query_mut<Q: Query>(&mut self) -> QueryMut<'_, Q> {
        self.log.forget();
        self.ecs.query_mut()
    }

    /// Visits those of `among` that match `Q`.
    pub fn each<Q: Query>(&self, among: Among<'_>, mut visit: impl FnMut(Q::Item<'_>)) {
        let mut query = self.ecs.query::<Q>();
        let Some(entities) = among else { return query.iter().for_each(visit) };
        let mut view = query.view();
        entities.iter().for_each(|entity| view.get_mut(*entity).into_iter().for_each(&mut visit));
    }

    /// Like [`each`](Self::each), for components that are not known at compile time. `plan` sees one
    /// entity of each run that has the same components. With `None`, the whole run is skipped.
    pub(crate) fn each_by_plan<Q: Query, Plan>(
        &self,
        among: Among<'_>,
        plan: impl Fn(EntityRef<'_>) -> Option<Plan>,
        mut visit: impl FnMut(&Plan, Entity, Q::Item<'_>),
    ) {
        let plan_for = |entity| self.view(entity).and_then(&plan);
        let mut query = self.ecs.query::<(Entity, Q)>();
        if let Some(entities) = among {
            let mut view = query.view();
            for &entity in entities {
                if let Some((_, item)) = view.get_mut(entity)
                    && let Some(plan) = plan_for(entity)
                {
                    visit(&plan, entity, item);
                }
            }
            return;
        }
        // A batch never spans two archetypes.
        for batch in query.iter_batched(u32::MAX) {
            let mut plan = None;
            for (entity, item) in batch {
                if plan.is_none() {
                    plan = plan_for(entity);
                }
                let Some(plan) = &plan else { break };
                visit(plan, entity, item);
            }
        }
    }

    /// The entities that match `Q`, in scene order.
    pub fn in_order<Q: Query>(&self) -> Vec<Entity> {
        self.in_order_among::<Q>(None)
    }

    /// Those of `among` that match `Q`, in scene order.
    pub fn in_order_among<Q: Query>(&self, among: Among<'_>) -> Vec<Entity> {
        let mut found = Vec::new();
        self.each::<With<(Entity, &Identity), Q>>(among, |(it, who)| found.push((who.order, it)));
        found.sort_by_key(|(order, _)| *order);
        found.into_iter().map(|(_, entity)| entity).collect()
    }

    /// The components of `entity` as data, in the registry's order.
    pub fn components(&self, entity: Entity) -> Vec<(&ComponentInfo, Fields)> {
        let Some(view) = self.view(entity) else { return Vec::new() };
        let known = view.component_types().filter_map(|id| self.project.registry().of_type(id));
        let described = view.get::<&Described>();
        let names = described.iter().flat_map(|described| described.names());
        let known = known.chain(names.filter_map(|name| self.project.registry().find(name)));
        let mut found: Vec<_> =
            known.filter_map(|info| Some((info, info.storage.read(view)?))).collect();
        found.sort_by_key(|(info, _)| info.id());
        found
    }

    /// The value that is at `path` now.
    pub fn value(&self, path: &FieldPath) -> Option<Value> {
        let info = self.project.registry().find(&path.component)?;
        let component = info.storage.read(self.view(self.entity(&path.entity)?)?)?;
        path.fields.iter().try_fold(Value::Struct(component), |value, step| value.part(step))
    }

    /// Gives `entity` a component, in place of any of that type.
    pub fn insert<T: Component>(&mut self, entity: Entity, component: T) {
        self.touch(entity);
        _ = self.ecs.insert_one(entity, component);
        self.touch(entity);
    }

    /// Takes a component from `entity`.
    pub fn remove<T: Component>(&mut self, entity: Entity) -> Option<T> {
        self.touch(entity);
        let component = self.ecs.remove_one(entity).ok();
        self.touch(entity);
        component
    }

    /// Records that something happened on this tick.
    pub fn emit<T: Record>(&mut self, event: T) {
        self.events.push(Event::new(self.tick(), &event));
    }

    /// What has happened on the current tick.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Starts the sequence of [`random`](Self::random) that `seed` stands for. A new world's is 0.
    pub fn seed_random(&mut self, seed: u64) {
        self.counters.random = seed;
    }

    /// The next number from 0 up to 1 of the world's own sequence, which only its seed changes.
    pub fn random(&mut self) -> f32 {
        // SplitMix64, written out because recordings depend on this very sequence.
        self.counters.random = self.counters.random.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = self.counters.random;
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((bits ^ (bits >> 31)) >> 40) as f32 / (1 << 24) as f32
    }
}

impl Clone for World {
    fn clone(&self) -> Self {
        let mut ecs = hecs::World::new();
        let mut builder = EntityBuilder::new();
        // Handles stay the same, so that the derived caches, which hold them, can be shared.
        let mut views: Vec<_> = self.ecs.iter().collect();
        views.sort_unstable_by_key(|view| view.entity().id());
        for view in views {
            let known = view.component_types().filter_map(|id| self.project.registry().of_type(id));
            known.for_each(|info| info.storage.copy(view, &mut builder));
            Described::copy(view, &mut builder);
            if let Some(identity) = view.get::<&Identity>() {
                builder.add(Identity::clone(&identity));
            }
            if builder.component_types().count() < view.len() {
                warn_of_unregistered(&self.id(view.entity()));
            }
            ecs.spawn_at(view.entity(), builder.build());
        }
        ecs.set_freelist(&self.ecs.freelist().collect::<Vec<_>>());
        Self {
            ecs,
            project: self.project.clone(),
            ids: self.ids.clone(),
            counters: self.counters,
            resources: self.resources.clone(),
            derived: self.derived.clone(),
            log: ChangeLog::default(),
            roll: Default::default(),
            builder: EntityBuilder::new(),
            events: self.events.clone(),
            win: self.win.clone(),
            running: None,
            scene: self.scene.clone(),
            visit: self.visit,
            is_checkpoint: self.is_checkpoint,
            is_reshaped: false,
            system_times: self.system_times.clone(),
        }
    }
}

/// Once, since snapshots are taken all the time.
fn warn_of_unregistered(id: &str) {
    static WARNED: std::sync::Once = std::sync::Once::new();
    WARNED.call_once(|| {
        log::warn!("`{id}` has a component that is not registered, so a rewind loses that");
    });
}
