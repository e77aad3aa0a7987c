//! The components that scenes may use.

use std::any::TypeId;
use std::sync::Arc;

use foldhash::HashMap;

use super::{Component, Gauge, StructInfo, struct_info};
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
}

impl Catalog {
    /// Adds a component type. In files, its name now means this type.
    pub fn add<T: Component>(&mut self) -> ComponentId {
        self.forget_described();
        if let Some(id) = self.id_of_type(TypeId::of::<T>()) {
            return id;
        }
        let complete = |given: &Fields| T::from_given(given).to_value().into_fields();
        let id = self.push(
            struct_info::<T>(),
            T::RUNTIME,
            Some(RustType { id: TypeId::of::<T>(), complete }),
        );
        self.by_type.insert(TypeId::of::<T>(), id);
        id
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
        if self.components.last().is_some_and(ComponentSchema::is_described) {
            self.components.retain(|component| !component.is_described());
            self.by_name = self.components.iter().map(|it| (it.name().clone(), it.id)).collect();
        }
    }

    /// Makes two fields of a component a gauge.
    pub fn set_gauge(&mut self, component: ComponentId, gauge: Gauge) {
        self.components[component.index()].gauge = Some(gauge);
    }

    fn push(
        &mut self,
        schema: StructInfo,
        runtime: bool,
        rust_type: Option<RustType>,
    ) -> ComponentId {
        let id = ComponentId(self.components.len() as u32);
        self.by_name.insert(schema.name.clone(), id);
        let schema = Arc::new(schema);
        self.components.push(ComponentSchema { id, schema, runtime, gauge: None, rust_type });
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
