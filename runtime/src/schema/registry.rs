//! The components, systems and checks that make up a game.

use std::any::TypeId;
use std::sync::Arc;

use foldhash::HashMap;
use hecs::{Entity, EntityRef};

use super::storage::Storage;
use super::{Component, Fields, Gauge, Name, StructInfo, struct_info};
use crate::crash::contain;
use crate::problem::Finding;
use crate::project::Project;
use crate::scene::Blueprint;
use crate::sim::{Action, Guide, Remark, System, World};

/// A component's place in its [`Registry`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ComponentId(u32);

/// Everything that is known about one component type.
#[derive(Clone)]
pub struct ComponentInfo {
    id: ComponentId,
    schema: Arc<StructInfo>,
    runtime: bool,
    explain: Option<fn(&World, Entity) -> Vec<Remark>>,
    guides: Option<fn(&World, Entity) -> Vec<Guide>>,
    pub(crate) gauge: Option<Gauge>,
    /// Sets the run-time fields that follow from how an entity is authored, after a spawn or an edit.
    pub(crate) prepare: Option<fn(&Project, &Blueprint, EntityRef<'_>)>,
    pub(crate) storage: Storage,
}

impl ComponentInfo {
    /// Its place in the registry.
    pub fn id(&self) -> ComponentId {
        self.id
    }

    /// Its name in files.
    pub fn name(&self) -> &Name {
        &self.schema.name
    }

    /// Its fields.
    pub fn schema(&self) -> &Arc<StructInfo> {
        &self.schema
    }

    /// Whether only a running game adds it.
    pub fn is_runtime(&self) -> bool {
        self.runtime
    }

    /// Whether a schema file describes it, with no Rust type behind it.
    pub fn is_described(&self) -> bool {
        matches!(self.storage, Storage::Described(_))
    }

    /// Every field, with defaults for those that `given` leaves out.
    pub fn complete(&self, given: &Fields) -> Fields {
        self.storage.complete(given)
    }

    /// Gives the inspector something to say about the component, such as why it does nothing.
    pub fn explained_by(&mut self, explain: fn(&World, Entity) -> Vec<Remark>) -> &mut Self {
        self.explain = Some(explain);
        self
    }

    /// Gives the viewport's overlay something to draw for the component.
    pub fn outlined_by(&mut self, guides: fn(&World, Entity) -> Vec<Guide>) -> &mut Self {
        self.guides = Some(guides);
        self
    }

    /// What the component has to say about `entity` right now.
    pub fn remarks(&self, world: &World, entity: Entity) -> Vec<Remark> {
        let Some(explain) = self.explain else { return Vec::new() };
        // The inspector has to stay, since it may take an edit to end the panic.
        contain(|| explain(world, entity))
            .unwrap_or_else(|crash| vec![Remark::Obstacle(crash.of("Explaining this").to_string())])
    }

    /// What the overlay draws for the component on `entity` right now.
    pub fn guides(&self, world: &World, entity: Entity) -> Vec<Guide> {
        self.guides.map(|guides| guides(world, entity)).unwrap_or_default()
    }
}

/// The components, systems and checks of a game.
#[derive(Clone)]
pub struct Registry {
    components: Vec<ComponentInfo>,
    by_name: HashMap<Name, ComponentId>,
    by_type: HashMap<TypeId, ComponentId>,
    systems: Vec<System>,
    actions: Vec<Action>,
    checks: Vec<Check>,
}

#[derive(Clone)]
pub(crate) struct Check {
    pub run: fn(&World) -> Vec<Finding>,
    /// Whether a change of numbers alone may make it find an error.
    pub reads_numbers: bool,
}

impl Registry {
    /// The built-in gameplay.
    pub fn standard() -> Self {
        let mut registry = Self::empty();
        crate::gameplay::register(&mut registry);
        registry
    }

    /// No components and no systems, for a game that gives the built-in names meanings of its own.
    pub fn empty() -> Self {
        let mut registry = Self {
            components: Vec::new(),
            by_name: HashMap::default(),
            by_type: HashMap::default(),
            systems: Vec::new(),
            actions: Vec::new(),
            checks: Vec::new(),
        };
        crate::sim::register_checks(&mut registry);
        crate::render::register(&mut registry);
        crate::tiles::register(&mut registry);
        crate::imported::register(&mut registry);
        registry
    }

    /// Adds a component type. In files, its name now means this type.
    pub fn component<T: Component>(&mut self) -> &mut ComponentInfo {
        self.forget_described();
        let next = ComponentId(self.components.len() as u32);
        let id = *self.by_type.entry(TypeId::of::<T>()).or_insert(next);
        if id == next {
            self.push(Arc::new(struct_info::<T>()), T::RUNTIME, Storage::of::<T>());
        }
        &mut self.components[id.0 as usize]
    }

    /// Adds a component that has no Rust type, unless its name is taken.
    pub(crate) fn describe(&mut self, schema: StructInfo) -> bool {
        let is_new = !self.by_name.contains_key(&schema.name);
        if is_new {
            let schema = Arc::new(schema);
            self.push(schema.clone(), false, Storage::Described(schema));
        }
        is_new
    }

    /// Described components come last, so the compiled ones keep their ids.
    pub(crate) fn forget_described(&mut self) {
        while let Some(info) = self.components.pop_if(|info| info.is_described()) {
            self.by_name.remove(info.name());
        }
    }

    fn push(&mut self, schema: Arc<StructInfo>, runtime: bool, storage: Storage) {
        let id = ComponentId(self.components.len() as u32);
        self.by_name.insert(schema.name.clone(), id);
        self.components.push(ComponentInfo {
            id,
            schema,
            runtime,
            explain: None,
            guides: None,
            gauge: None,
            prepare: None,
            storage,
        });
    }

    /// Adds a system. Equal priorities run in the order in which they were added.
    pub fn system(&mut self, system: System) -> &mut Self {
        let place = self.systems.partition_point(|other| other.priority() <= system.priority());
        self.systems.insert(place, system);
        self
    }

    /// Adds an input action.
    pub fn action(&mut self, action: Action) -> &mut Self {
        self.actions.push(action);
        self
    }

    /// The game's own input actions.
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// Adds a check of a whole level, which sees the world before its first tick.
    pub fn check(&mut self, check: fn(&World) -> Vec<Finding>) -> &mut Self {
        self.checks.push(Check { run: check, reads_numbers: true });
        self
    }

    /// Like [`check`](Self::check), for one that finds no new error when only numbers and flags
    /// change. While all checks are such, `set` and a reload of a large scene can skip them.
    pub fn check_structure(&mut self, check: fn(&World) -> Vec<Finding>) -> &mut Self {
        self.checks.push(Check { run: check, reads_numbers: false });
        self
    }

    /// Every component type, in the order in which they were added.
    pub fn components(&self) -> impl Iterator<Item = &ComponentInfo> {
        self.components.iter().filter(|info| self.by_name.get(info.name()) == Some(&info.id))
    }

    /// The systems, in the order in which they run.
    pub fn systems(&self) -> &[System] {
        &self.systems
    }

    /// The component that a file means by `spelling`: `WeaponComponent` finds `Weapon`.
    pub fn find(&self, spelling: &str) -> Option<&ComponentInfo> {
        if let Some(id) = self.by_name.get(spelling) {
            return Some(&self[*id]);
        }
        let short = spelling.strip_suffix("Component").unwrap_or(spelling);
        self.components()
            .find(|info| info.schema.is_called(spelling) || info.schema.is_called(short))
    }

    pub(crate) fn of_type(&self, type_id: TypeId) -> Option<&ComponentInfo> {
        self.by_type.get(&type_id).map(|id| &self[*id])
    }

    pub(crate) fn checks(&self) -> &[Check] {
        &self.checks
    }
}

impl std::ops::Index<ComponentId> for Registry {
    type Output = ComponentInfo;

    fn index(&self, id: ComponentId) -> &ComponentInfo {
        &self.components[id.0 as usize]
    }
}
