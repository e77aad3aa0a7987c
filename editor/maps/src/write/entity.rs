//! An entity that is being put together.

use indexmap::IndexMap;
use levelsmith_runtime::scene::{Edit, EntityText, FieldPath};
use levelsmith_runtime::schema::{EntityId, Fields, Name, PrefabName, Record, Registry, Value};

/// Each component holds the fields that the entity has to say.
#[derive(Clone, Default)]
pub struct Entity {
    pub prefab: Option<PrefabName>,
    components: IndexMap<Name, Fields>,
    /// The prefab's components that it lacks.
    pub without: Vec<Name>,
}

impl Entity {
    pub fn of(prefab: &str) -> Self {
        Self { prefab: Some(prefab.into()), ..Self::default() }
    }

    /// Adds `component` with the fields that are not at their default.
    pub fn add<T: Record>(&mut self, component: &T) {
        let [fields, defaults] =
            [component, &T::default()].map(|record| record.to_value().into_fields());
        self.add_fields(T::NAME.into(), differing(&fields, &defaults));
    }

    pub fn add_fields(&mut self, component: Name, fields: Fields) {
        self.components.insert(component, fields);
    }

    /// Says whether it was there.
    pub fn remove(&mut self, component: &str) -> bool {
        self.components.shift_remove(component).is_some()
    }

    /// Gives a field, whatever its default, as an override of a prefab's value has to.
    pub fn set<T: Record>(&mut self, field: &str, value: Value) {
        self.components.entry(T::NAME.into()).or_default().set(field.into(), value);
    }

    /// The same entity as an instance of `prefab`, whose root is `base`.
    pub fn instance_of(self, prefab: &str, base: &Self, registry: &Registry) -> Self {
        let mut instance = Self::of(prefab);
        let lacked = base.components.keys().filter(|name| !self.components.contains_key(*name));
        instance.without = lacked
            .chain(self.without.iter().filter(|name| !base.without.contains(name)))
            .cloned()
            .collect();
        for (name, fields) in self.components {
            let overrides = match base.components.get(&name).zip(registry.find(&name)) {
                Some((inherited, info)) => {
                    Some(differing(&info.complete(&fields), &info.complete(inherited)))
                        .filter(|changed| !changed.is_empty())
                }
                None => Some(fields),
            };
            instance.components.extend(overrides.map(|overrides| (name, overrides)));
        }
        instance
    }

    /// The edits that add it to a scene.
    pub fn edits(self, id: &EntityId) -> impl Iterator<Item = Edit> {
        let body = EntityText::new(self.prefab.as_ref(), self.components);
        let remove = move |component: Name| Edit::RemoveComponent(FieldPath::new(id, &component));
        [Edit::Add { id: id.clone(), body, before: None }]
            .into_iter()
            .chain(self.without.into_iter().map(remove))
    }
}

/// The fields whose value is another in `base`.
pub fn differing(fields: &Fields, base: &Fields) -> Fields {
    let changed = fields.iter().filter(|(name, value)| base.get(name) != Some(value));
    changed.map(|(name, value)| (name.clone(), value.clone())).collect()
}
