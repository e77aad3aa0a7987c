//! Finds the fields of an entity that can be dragged in the viewport, at any depth.

use levelsmith_model::document::Transaction;
use levelsmith_runtime::Vec2;
use levelsmith_runtime::scene::{Edit, FieldPath};
use levelsmith_runtime::schema::{Field, FieldInfo, Fields, Handle, Kind, StructInfo, Value};
use levelsmith_runtime::sim::{Entity, World};

/// Of a longer list of structs, only this many items have handles.
const MOST_ITEMS: usize = 64;

/// A field that has a handle, or refers to entities.
#[derive(Clone)]
pub struct HandledField {
    pub path: FieldPath,
    pub info: FieldInfo,
    /// `None` for an optional field that is absent.
    pub value: Option<Value>,
    /// The offset beside it, which a size or a path is centred on.
    pub center: Vec2,
    /// All the fields of the struct that it is in.
    pub siblings: Fields,
}

/// Whether the viewport can edit the field.
pub fn has_handle(info: &FieldInfo) -> bool {
    let item = match info.kind.required() {
        Kind::List(item) => item,
        kind => kind,
    };
    !info.runtime && (info.handle.is_some() || matches!(item, Kind::Entity))
}

pub fn fields(world: &World, entity: Entity) -> Vec<HandledField> {
    let id = world.id(entity);
    let mut found = Vec::new();
    for (info, fields) in world.components(entity).iter().filter(|(info, _)| !info.is_runtime()) {
        search_struct(&FieldPath::new(&id, info.name()), info.schema(), fields, &mut found);
    }
    found
}

/// The fields of `entity` that have `handle` and a value.
pub fn fields_with(world: &World, entity: Entity, handle: Handle) -> Vec<HandledField> {
    let mut found = fields(world, entity);
    found.retain(|field| field.info.handle == Some(handle) && field.value.is_some());
    found
}

fn search_struct(
    path: &FieldPath,
    info: &StructInfo,
    fields: &Fields,
    found: &mut Vec<HandledField>,
) {
    let offset = info.fields.iter().find(|field| field.handle == Some(Handle::Offset));
    let center = offset.and_then(|field| fields.get(&field.name)?.present());
    for field in info.fields.iter().filter(|field| !field.runtime) {
        let Some(value) = fields.get(&field.name) else { continue };
        if has_handle(field) {
            found.push(HandledField {
                path: path.join(&field.name),
                info: field.clone(),
                value: value.present().cloned(),
                center: center.map(Vec2::from_value).unwrap_or_default(),
                siblings: fields.clone(),
            });
        } else if matches!(
            field.kind.required(),
            Kind::Struct(_) | Kind::Enum(_) | Kind::List(_) | Kind::Map(_)
        ) {
            search(&path.join(&field.name), &field.kind, value, found);
        }
    }
}

fn search(path: &FieldPath, kind: &Kind, value: &Value, found: &mut Vec<HandledField>) {
    match (kind.required(), value.present()) {
        (Kind::Struct(info), Some(Value::Struct(fields))) => {
            search_struct(path, info, fields, found)
        }
        (Kind::Enum(variants), Some(Value::Variant(name, fields))) => {
            let variant = variants.iter().find(|variant| variant.name == *name);
            variant.inspect(|variant| search_struct(path, variant, fields, found));
        }
        (Kind::List(kind) | Kind::Map(kind), Some(Value::List(items) | Value::Map(items))) => {
            for (index, item) in items.iter().enumerate().take(MOST_ITEMS) {
                search(&path.join(&index.to_string()), kind, item, found);
            }
        }
        _ => {}
    }
}

impl HandledField {
    /// Its value; if it is absent, the default of `T`.
    pub fn get<T: Field + Default>(&self) -> T {
        self.value.as_ref().map(T::from_value).unwrap_or_default()
    }

    /// `Light.radius`.
    pub fn name(&self) -> String {
        crate::ui::field_name(&self.path)
    }

    /// Its name, with the value that it has in `world`.
    pub fn caption(&self, world: &World) -> String {
        let value = world.value(&self.path).and_then(|value| value.present().cloned());
        format!("{} {}", self.name(), value.map(|value| value.to_string()).unwrap_or_default())
    }

    /// `number` within the field's limits.
    pub fn limited(&self, number: f32) -> f32 {
        number.max(self.info.min.unwrap_or(f32::MIN)).min(self.info.max.unwrap_or(f32::MAX))
    }

    pub fn set_number(&self, number: f32) -> Transaction {
        let number = self.limited(number);
        let is_whole = matches!(self.info.kind.required(), Kind::Int(_));
        self.set(&if is_whole { Value::Int(number as i64) } else { Value::Float(number) })
    }

    pub fn set(&self, value: &Value) -> Transaction {
        Transaction::new(format!("Set {}", self.name()), [Edit::set(self.path.clone(), value)])
    }
}

#[derive(Clone)]
pub struct SizeField {
    pub path: FieldPath,
    pub size: Vec2,
}

pub fn sizes(world: &World, entity: Entity) -> Vec<SizeField> {
    let size = |field: HandledField| SizeField { size: field.get(), path: field.path };
    fields_with(world, entity, Handle::Size).into_iter().map(size).collect()
}
