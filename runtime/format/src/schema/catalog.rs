//! The components that scenes may use.

use std::any::TypeId;
use std::sync::Arc;

use foldhash::HashMap;

use super::open::{OpenVariant, Origin};
use super::plugins::{BuiltInPrefab, Plugin};
use super::{Component, Gauge, PluginId, StructInfo, struct_info};
use crate::names::Name;
use crate::value::Fields;

/// A component's place in its [`Catalog`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ComponentId(u32);

impl ComponentId {
    /// The place as a number from 0, for a table beside the catalog.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// What files need to know of one component.
#[derive(Clone, Debug)]
pub struct ComponentSchema {
    id: ComponentId,
    schema: Arc<StructInfo>,
    runtime: bool,
    has_open_field: bool,
    /// Whether a schema file may take its name.
    pub(crate) yields: bool,
    pub(crate) gauge: Option<Gauge>,
    rust_type: Option<RustType>,
}

#[derive(Clone, Copy, Debug)]
struct RustType {
    id: TypeId,
    /// Fills in the defaults.
    complete: fn(&Fields) -> Fields,
}

impl ComponentSchema {
    /// Its place in the catalog.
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

    /// Its pair of fields such as `current` and `max`, if it has one.
    pub fn gauge(&self) -> Option<Gauge> {
        self.gauge
    }

    /// Whether a schema file describes it, with no Rust type behind it.
    pub fn is_described(&self) -> bool {
        self.rust_type.is_none()
    }

    /// The Rust type behind it, unless it is described.
    pub fn rust_type(&self) -> Option<TypeId> {
        self.rust_type.map(|it| it.id)
    }

    /// Every field, with defaults for those that `given` leaves out.
    pub fn complete(&self, given: &Fields) -> Fields {
        match self.rust_type {
            Some(rust_type) => (rust_type.complete)(given),
            None => self.schema.assigned(&self.schema.defaults, given),
        }
    }
}

/// The components that scenes may use: first those with a Rust type, then the described ones.
#[derive(Clone, Debug, Default)]
pub struct Catalog {
    components: Vec<ComponentSchema>,
    by_name: HashMap<Name, ComponentId>,
    by_type: HashMap<TypeId, ComponentId>,
    /// Who has added each component with a Rust type. It counts while any of those is on.
    wanted: Vec<(ComponentId, Option<PluginId>)>,
    /// How many of the first components Levelsmith itself brings.
    built_in: usize,
    /// Components by name, each with the field that names what its entity hangs from.
    pub(crate) links: Vec<[&'static str; 2]>,
    pub(super) plugins: Vec<Plugin>,
    pub(super) prefabs: Vec<BuiltInPrefab>,
    pub(super) variants: Vec<OpenVariant>,
}

impl Catalog {
    /// Adds a component type. In files, its name now means this type.
    pub fn add<T: Component>(&mut self) -> ComponentId {
        self.add_for::<T>(None)
    }

    /// Like [`add`](Self::add), for as long as `plugin` is on.
    pub fn add_for<T: Component>(&mut self, plugin: Option<PluginId>) -> ComponentId {
        self.forget_described();
        let id = self.id_of_type(TypeId::of::<T>()).unwrap_or_else(|| {
            let complete = |given: &Fields| T::from_given(given).to_fields();
            self.push(
                struct_info::<T>(),
                T::RUNTIME,
                Some(RustType { id: TypeId::of::<T>(), complete }),
            )
        });
        self.by_type.insert(TypeId::of::<T>(), id);
        self.wanted.push((id, plugin));
        id
    }

    /// Marks the components so far as those that Levelsmith itself brings.
    pub fn mark_built_in(&mut self) {
        self.built_in = self.components.len();
        self.variants.iter_mut().for_each(|variant| variant.origin = Origin::BuiltIn);
    }

    /// Lets a schema file take the name of `component`.
    pub fn let_yield(&mut self, component: ComponentId) {
        self.components[component.index()].yields = true;
    }

    pub(super) fn widen_components(&mut self) {
        for place in 0..self.components.len() {
            if self.components[place].has_open_field {
                let schema = self.widened(&self.components[place].schema);
                self.components[place].schema = Arc::new(schema);
            }
        }
    }

    /// Whether a schema file has added anything.
    pub(crate) fn has_described(&self) -> bool {
        self.components.last().is_some_and(ComponentSchema::is_described)
            || self.variants.iter().any(|variant| variant.origin == Origin::SchemaFile)
    }

    /// Whether Levelsmith itself brings `component`, and not a game or a schema file.
    pub fn is_built_in(&self, component: ComponentId) -> bool {
        component.index() < self.built_in
    }

    /// Whether a project can free the name of `component` by turning plug-ins off.
    pub(crate) fn can_turn_off(&self, component: ComponentId) -> bool {
        self.wanted.iter().all(|(id, plugin)| *id != component || self.is_optional(*plugin))
    }

    /// Whether the name of `T` means `T` in files: it is added, on, and not replaced.
    pub fn means<T: Component>(&self) -> bool {
        self.id_of_type(TypeId::of::<T>()).is_some_and(|id| self.by_name.get(T::NAME) == Some(&id))
    }

    /// Gives each name to the last component that has it and is on. Those that are off keep their
    /// ids, so that a running game can go from one version of its project to the next.
    pub(super) fn give_names(&mut self) {
        let compiled = self.wanted.iter().filter(|(_, plugin)| self.is_on(*plugin));
        let described = self.components.iter().filter(|it| it.is_described()).map(|it| it.id);
        let mut ids: Vec<_> = compiled.map(|(id, _)| *id).chain(described).collect();
        ids.sort_unstable();
        self.by_name = ids.into_iter().map(|id| (self[id].name().clone(), id)).collect();
        self.widen_components();
    }

    /// Adds a component that has no Rust type, unless its name is taken.
    pub fn describe(&mut self, schema: StructInfo) -> Option<ComponentId> {
        (!self.by_name.contains_key(&schema.name)).then(|| self.push(schema, false, None))
    }

    /// Adds a component that has no Rust type. Its name now means this one, whatever had it.
    pub fn describe_instead(&mut self, schema: StructInfo) -> ComponentId {
        self.push(schema, false, None)
    }

    /// Removes the described components. They come last, so the others keep their ids.
    pub fn forget_described(&mut self) {
        if self.has_described() {
            self.variants.retain(|variant| variant.origin != Origin::SchemaFile);
            self.components.retain(|it| !it.is_described());
            self.give_names();
        }
    }

    /// Makes two fields of a component a gauge.
    pub fn set_gauge(&mut self, component: ComponentId, gauge: Gauge) {
        self.components[component.index()].gauge = Some(gauge);
    }

    /// Says that a `field` of a component names what its entity hangs from, so that a merge lets
    /// no cycle come about.
    pub fn add_link(&mut self, component: &'static str, field: &'static str) {
        self.links.push([component, field]);
    }

    fn push(
        &mut self,
        schema: StructInfo,
        runtime: bool,
        rust_type: Option<RustType>,
    ) -> ComponentId {
        let id = ComponentId(self.components.len() as u32);
        self.by_name.insert(schema.name.clone(), id);
        let has_open_field = schema.has_open_field();
        self.components.push(ComponentSchema {
            id,
            schema: Arc::new(if has_open_field { self.widened(&schema) } else { schema }),
            runtime,
            has_open_field,
            yields: false,
            gauge: None,
            rust_type,
        });
        id
    }

    /// Every component whose name no later one has taken, in the order in which they were added.
    pub fn components(&self) -> impl Iterator<Item = &ComponentSchema> {
        self.components.iter().filter(|it| self.by_name.get(it.name()) == Some(&it.id))
    }

    /// The component that a file means by `spelling`: `SpringComponent` finds `Spring`.
    pub fn find(&self, spelling: &str) -> Option<&ComponentSchema> {
        if let Some(id) = self.by_name.get(spelling) {
            return Some(&self[*id]);
        }
        let short = spelling.strip_suffix("Component").unwrap_or(spelling);
        self.components().find(|it| it.schema.is_called(spelling) || it.schema.is_called(short))
    }

    /// The component that a Rust type was added as.
    pub fn id_of_type(&self, type_id: TypeId) -> Option<ComponentId> {
        self.by_type.get(&type_id).copied()
    }
}

impl std::ops::Index<ComponentId> for Catalog {
    type Output = ComponentSchema;

    fn index(&self, id: ComponentId) -> &ComponentSchema {
        &self.components[id.index()]
    }
}
