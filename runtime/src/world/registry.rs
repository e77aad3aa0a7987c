//! The components, systems and checks that make up a game.

use std::any::TypeId;
use std::sync::Arc;

use hecs::{Entity, EntityRef};
use levelsmith_format::problem::Finding;
use levelsmith_format::scene::Blueprint;
use levelsmith_format::schema::{
    Catalog, Component, ComponentId, ComponentSchema, Gauge, PluginId, SchemaFile, StructInfo,
};
use levelsmith_format::value::Fields;

use super::hooks::Hooks;
use super::storage::Storage;
use super::{Action, Guide, LinkInfo, Project, Remark, System, World};
use crate::crash::contain;

/// Everything that is known about one component type.
#[derive(Clone)]
pub struct ComponentInfo {
    in_catalog: ComponentSchema,
    explain: Option<fn(&World, Entity) -> Vec<Remark>>,
    guides: Option<fn(&World, Entity) -> Vec<Guide>>,
    pub(crate) prepare: Option<fn(&Project, &Blueprint, EntityRef<'_>)>,
    pub(crate) storage: Storage,
}

impl std::ops::Deref for ComponentInfo {
    type Target = ComponentSchema;

    fn deref(&self) -> &ComponentSchema {
        &self.in_catalog
    }
}

impl ComponentInfo {
    /// Carries the step from the authored fields `old` to `new` into a live `entity`.
    pub(crate) fn patch(&self, entity: EntityRef<'_>, old: &Fields, new: &Fields) {
        let changes = self.changes(old, new);
        if self.starts_full(new) {
            self.assign(entity, changes);
        } else {
            self.storage.assign(entity, &changes);
        }
    }

    /// Writes `changes` to the component of a live `entity`.
    pub(crate) fn assign(&self, entity: EntityRef<'_>, changes: Fields) {
        let changes = self.with_resized_gauge(changes, || self.storage.read(entity));
        self.storage.assign(entity, &changes);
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

    /// Lets `prepare` set the run-time fields that follow from how an entity is authored, after a
    /// spawn or an edit.
    pub fn prepared_by(&mut self, prepare: fn(&Project, &Blueprint, EntityRef<'_>)) -> &mut Self {
        self.prepare = Some(prepare);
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

/// The components, systems and other hooks of a game. The manual's page "Plug-ins" lists them.
#[derive(Clone)]
pub struct Registry {
    pub(super) catalog: Arc<Catalog>,
    /// One for each of the catalog's, in its order.
    components: Vec<ComponentInfo>,
    pub(super) hooks: Hooks,
    /// The plug-in that is adding its parts.
    pub(super) registering: Option<PluginId>,
    pub(super) built_in_systems: usize,
    /// These three repeat the hooks that are on, for those who need a slice or ask for each entity.
    systems: Vec<System>,
    actions: Vec<Action>,
    links: Vec<LinkInfo>,
}

pub(crate) struct Check {
    pub run: fn(&World) -> Vec<Finding>,
    /// Whether a change of numbers alone may make it find an error.
    pub reads_numbers: bool,
    pub is_for_prefabs: bool,
}

impl Registry {
    /// Nothing at all, not even layers and tiles.
    pub(crate) fn blank() -> Self {
        Self {
            catalog: Arc::default(),
            components: Vec::new(),
            hooks: Hooks::default(),
            registering: None,
            built_in_systems: 0,
            systems: Vec::new(),
            actions: Vec::new(),
            links: Vec::new(),
        }
    }

    /// Marks the components so far as those that Levelsmith itself brings.
    pub(crate) fn into_built_in(mut self) -> Self {
        Arc::make_mut(&mut self.catalog).mark_built_in();
        self.built_in_systems = self.hook_count::<System>();
        self
    }

    pub(super) fn catalog_mut(&mut self) -> &mut Catalog {
        Arc::make_mut(&mut self.catalog)
    }

    pub(super) fn list_hooks(&mut self) {
        self.systems = self.hooks().copied().collect();
        self.systems.sort_by_key(System::priority);
        self.actions = self.hooks().copied().collect();
        self.links = self.hooks().copied().collect();
    }

    /// Adds a component type. In files, its name now means this type.
    pub fn component<T: Component>(&mut self) -> &mut ComponentInfo {
        self.components.retain(|info| !info.is_described());
        let id = Arc::make_mut(&mut self.catalog).add_for::<T>(self.registering);
        if id.index() == self.components.len() {
            self.push(id, Storage::of::<T>());
        }
        &mut self.components[id.index()]
    }

    /// Adds a component type with two fields, such as `current` and `max`, of which the first
    /// stays full, or comes down with it, when only the second is edited.
    pub fn gauge<T: Component>(&mut self, gauge: Gauge) -> &mut ComponentInfo {
        let id = self.component::<T>().id();
        Arc::make_mut(&mut self.catalog).set_gauge(id, gauge);
        self.check_structure(super::checks::amounts_fit::<T>);
        self.follow_catalog();
        &mut self.components[id.index()]
    }

    /// Like [`component`](Self::component), for a name that projects may have given to a component
    /// of their own already. One in a schema file then counts in its place.
    pub fn yielding_component<T: Component>(&mut self) -> &mut ComponentInfo {
        let id = self.component::<T>().id();
        self.catalog_mut().let_yield(id);
        &mut self.components[id.index()]
    }

    /// Adds a variant to the [open enums](crate::schema::Clause) of `set`.
    pub fn variant(&mut self, set: &str, variant: StructInfo) -> &mut Self {
        let plugin = self.registering;
        self.catalog_mut().add_variant(set, variant, plugin);
        self.follow_catalog();
        self
    }

    fn follow_catalog(&mut self) {
        for info in &mut self.components {
            info.in_catalog = self.catalog[info.id()].clone();
        }
    }

    /// What files need to know of its components.
    pub fn catalog(&self) -> &Arc<Catalog> {
        &self.catalog
    }

    /// The components that it adds to the built-in ones, and that scenes can have.
    pub fn own_schema(&self) -> SchemaFile {
        let own = self.components().filter(|info| {
            !info.is_runtime() && !info.is_described() && !self.is_built_in(info.id())
        });
        let mut file = SchemaFile::new(own.map(|info| StructInfo::clone(info.schema())).collect());
        file.variants = self.own_variants();
        file
    }

    /// This registry with `catalog`, which differs from its own in described components and in
    /// which plug-ins are on.
    pub(super) fn with_catalog(self: Arc<Self>, catalog: &Arc<Catalog>) -> Arc<Self> {
        if Arc::ptr_eq(&self.catalog, catalog) {
            return self;
        }
        let mut registry = Arc::unwrap_or_clone(self);
        registry.catalog = catalog.clone();
        registry.components.retain(|info| !info.is_described());
        registry.follow_catalog();
        for component in catalog.components().filter(|it| it.is_described()) {
            registry.push(component.id(), Storage::Described(component.schema().clone()));
        }
        registry.list_hooks();
        Arc::new(registry)
    }

    fn push(&mut self, id: ComponentId, storage: Storage) {
        self.components.push(ComponentInfo {
            in_catalog: self.catalog[id].clone(),
            explain: None,
            guides: None,
            prepare: None,
            storage,
        });
    }

    /// Adds a system. Equal priorities run in the order in which they were added.
    pub fn system(&mut self, system: System) -> &mut Self {
        self.hook(system).list_hooks();
        self
    }

    /// Adds an input action.
    pub fn action(&mut self, action: Action) -> &mut Self {
        self.hook(action).list_hooks();
        self
    }

    /// The game's own input actions.
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// Adds a check of a whole level, which sees the world before its first tick.
    pub fn check(&mut self, check: fn(&World) -> Vec<Finding>) -> &mut Self {
        self.hook(Check { run: check, reads_numbers: true, is_for_prefabs: true })
    }

    /// Like [`check`](Self::check), for one that finds no new error when only numbers and flags
    /// change. While all checks are such, `set` and a reload of a large scene can skip them.
    pub fn check_structure(&mut self, check: fn(&World) -> Vec<Finding>) -> &mut Self {
        self.hook(Check { run: check, reads_numbers: false, is_for_prefabs: true })
    }

    /// Like [`check_structure`](Self::check_structure), for what a scene needs and a prefab does not.
    pub fn check_scene(&mut self, check: fn(&World) -> Vec<Finding>) -> &mut Self {
        self.hook(Check { run: check, reads_numbers: false, is_for_prefabs: false })
    }

    /// Every component type, in the order in which they were added.
    pub fn components(&self) -> impl Iterator<Item = &ComponentInfo> {
        self.catalog.components().map(|component| &self[component.id()])
    }

    /// The systems, in the order in which they run.
    pub fn systems(&self) -> &[System] {
        &self.systems
    }

    /// The component that a file means by `spelling`: `SpriteComponent` finds `Sprite`.
    pub fn find(&self, spelling: &str) -> Option<&ComponentInfo> {
        self.catalog.find(spelling).map(|component| &self[component.id()])
    }

    pub(crate) fn of_type(&self, type_id: TypeId) -> Option<&ComponentInfo> {
        self.catalog.id_of_type(type_id).map(|id| &self[id])
    }

    pub(crate) fn checks(&self) -> impl Iterator<Item = &Check> {
        self.hooks()
    }

    pub(super) fn links(&self) -> &[LinkInfo] {
        &self.links
    }
}

impl std::ops::Deref for Registry {
    type Target = Catalog;

    fn deref(&self) -> &Catalog {
        &self.catalog
    }
}

impl std::ops::Index<ComponentId> for Registry {
    type Output = ComponentInfo;

    fn index(&self, id: ComponentId) -> &ComponentInfo {
        &self.components[id.index()]
    }
}
