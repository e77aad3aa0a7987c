//! Finds what a path addresses in the schema.

use super::{Catalog, ComponentSchema, FieldInfo, Kind};
use crate::edit::{EditError, FieldPath};
use crate::names::did_you_mean;

impl Catalog {
    /// `path` in the schema's own spelling, with the description of what it addresses.
    ///
    /// # Errors
    /// There is no such component or field.
    pub fn describe_path(&self, path: &FieldPath) -> Result<(FieldPath, FieldInfo), EditError> {
        let component = self.find(&path.component).ok_or_else(|| {
            let hint = did_you_mean(&path.component, self.components().map(ComponentSchema::name));
            EditError::new(format!("there is no component `{}`{hint}", path.component))
        })?;
        let schema = component.schema();
        let mut info = FieldInfo::new(&schema.name, &schema.help, Kind::Struct(schema.clone()));
        info.runtime = component.is_runtime();
        let mut spelt = FieldPath::new(&path.entity, &schema.name);
        for step in &path.fields {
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
