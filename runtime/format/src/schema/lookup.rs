//! Finds what a path addresses in the schema.

use super::{Catalog, ComponentSchema, FieldInfo, Kind};
use crate::edit::{EditError, FieldPath};
use crate::names::did_you_mean;
use crate::value::Value;

impl Catalog {
    /// `path` in the schema's own spelling, with the description of what it addresses.
    ///
    /// # Errors
    /// There is no such component or field.
    pub fn describe_path(&self, path: &FieldPath) -> Result<(FieldPath, FieldInfo), EditError> {
        self.describe_path_in(path, |_| None)
    }

    /// The same, where `value` gives what is at a path now. Variants of an enum may have fields of
    /// one name, so it is asked which one is meant.
    ///
    /// # Errors
    /// There is no such component or field.
    pub fn describe_path_in(
        &self,
        path: &FieldPath,
        value: impl Fn(&FieldPath) -> Option<Value>,
    ) -> Result<(FieldPath, FieldInfo), EditError> {
        let component = self.find(&path.component).ok_or_else(|| {
            let hint = did_you_mean(&path.component, self.components().map(ComponentSchema::name));
            EditError::new(format!("there is no component `{}`{hint}", path.component))
        })?;
        let schema = component.schema();
        let mut info = FieldInfo::new(&schema.name, &schema.help, Kind::Struct(schema.clone()));
        info.runtime = component.is_runtime();
        let mut spelt = FieldPath::new(&path.entity, &schema.name);
        for step in &path.fields {
            if let Kind::Enum(variants) = info.kind.required()
                && let Some(Value::Variant(name, _)) =
                    value(&spelt).as_ref().and_then(Value::present)
                && let Some(current) =
                    variants.iter().find(|it| it.name == *name && it.field(step).is_some())
            {
                info.kind = Kind::Enum([current.clone()].into());
            }
            info = info.part(step).ok_or_else(|| {
                let known = info.kind.as_struct().into_iter().flat_map(|owner| &owner.fields);
                let hint = did_you_mean(step, known.map(|field| &field.name));
                EditError::new(format!("`{}` has no field `{step}`{hint}", info.name))
            })?;
            spelt.fields.push(info.name.clone());
        }
        Ok((spelt, info))
    }
}
