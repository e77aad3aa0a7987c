//! Fields that name an entity of another scene, as an exit does the place that it leads to.

use super::Level;
use crate::edit::{Edit, FieldPath, Fix};
use crate::names::{nearest, suggestion};
use crate::problem::{Finding, Severity};
use crate::scene::Blueprint;
use crate::schema::{Catalog, ComponentId, Kind, StructInfo};
use crate::value::{AssetId, AssetKind, EntityId, Fields, Value};

/// A reference to an entity of another scene.
#[derive(Clone, Debug, PartialEq)]
pub struct Arrival {
    /// The field that holds the id.
    pub path: FieldPath,
    /// The scene.
    pub scene: AssetId,
    /// The entity there.
    pub entity: EntityId,
}

/// Collects the arrivals of the entities that it is shown.
pub(super) struct Arrivals<'a> {
    catalog: &'a Catalog,
    /// The few components that can hold one.
    holders: Vec<ComponentId>,
    pub found: Vec<Arrival>,
}

impl<'a> Arrivals<'a> {
    pub fn new(catalog: &'a Catalog) -> Self {
        let has_one = |info: &StructInfo| info.fields.iter().any(|it| !it.entity_in.is_empty());
        let holds = |kind: &Kind| match kind {
            Kind::Struct(info) => has_one(info),
            Kind::Enum(variants) => variants.iter().any(has_one),
            _ => false,
        };
        let holders =
            catalog.components().filter(|it| Kind::Struct(it.schema().clone()).contains(&holds));
        Self { catalog, holders: holders.map(|info| info.id()).collect(), found: Vec::new() }
    }

    pub fn look_at(&mut self, entity: &Blueprint) {
        for (component, given) in &entity.components {
            if self.holders.contains(component) {
                let info = &self.catalog[*component];
                let path = FieldPath::new(&entity.id, info.name());
                self.fields(&path, info.schema(), &info.complete(given));
            }
        }
    }

    fn fields(&mut self, owner: &FieldPath, info: &StructInfo, fields: &Fields) {
        let text = |name: &str| match fields.get(name).or(info.defaults.get(name))?.present()? {
            Value::Text(text) if !text.is_empty() => Some(text.clone()),
            _ => None,
        };
        for field in &info.fields {
            let path = owner.join(&field.name);
            if let Some((scene, id)) = text(&field.entity_in).zip(text(&field.name)) {
                let scene = AssetId::spelt(AssetKind::Scene, &scene);
                self.found.push(Arrival { path, scene, entity: EntityId::new(id) });
            } else if let Some(value) = fields.get(&field.name) {
                self.value(&path, &field.kind, value);
            }
        }
    }

    fn value(&mut self, path: &FieldPath, kind: &Kind, value: &Value) {
        match (kind.required(), value.present()) {
            (Kind::Struct(info), Some(Value::Struct(fields))) => self.fields(path, info, fields),
            (Kind::Enum(variants), Some(Value::Variant(name, fields))) => {
                if let Some(info) = variants.iter().find(|variant| variant.name == *name) {
                    self.fields(path, info, fields);
                }
            }
            (Kind::List(kind) | Kind::Map(kind), Some(Value::List(items) | Value::Map(items))) => {
                for (index, item) in items.iter().enumerate() {
                    self.value(&path.join(&index.to_string()), kind, item);
                }
            }
            _ => {}
        }
    }
}

impl Level {
    /// Its references to entities of other scenes, those that its prefabs give included.
    pub fn arrivals(&self) -> Vec<Arrival> {
        let mut arrivals = Arrivals::new(self.catalog());
        for id in self.scene.ids() {
            self.blueprints(id).iter().for_each(|entity| arrivals.look_at(entity));
        }
        arrivals.found
    }

    /// A warning if `arrival` leads nowhere. A scene that is missing has a warning of its own.
    pub(super) fn check_arrival(&self, arrival: Arrival) -> Option<Finding> {
        let Arrival { path, scene, entity } = arrival;
        let there = self.at(&scene).ok().filter(|there| there.blueprint(&entity).is_none())?;
        let meant = nearest(&entity, there.scene.ids().map(EntityId::as_str));
        let trail: Vec<_> =
            [&path.component].into_iter().chain(&path.fields).map(|it| &**it).collect();
        let message = format!(
            "`{}` refers to `{entity}`, but the scene `{}` has no such entity{}",
            trail.join("."),
            scene.name,
            suggestion(meant)
        );
        let fix = |id: &str| {
            Fix::edit(format!("Use {id}"), Edit::set(path.clone(), &Value::Text(id.into())))
        };
        Some(
            Finding::new(Severity::Warning, message)
                .at(&path.entity, &trail)
                .mended_by(meant.map(fix)),
        )
    }
}
