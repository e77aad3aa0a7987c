//! Numbers that follow from a component's fields, for the editor's table.

use super::Registry;
use levelsmith_format::schema::Component;
use levelsmith_format::value::{Fields, Value};

/// A column of the editor's table that is worked out. See [`Registry::derived_column`].
pub struct DerivedColumn {
    /// Its heading.
    pub title: &'static str,
    component: &'static str,
    number: Box<dyn Fn(&Fields) -> f32 + Send + Sync>,
}

impl DerivedColumn {
    /// For a component with these `fields`.
    pub fn number(&self, fields: &Fields) -> f32 {
        (self.number)(fields)
    }
}

impl Registry {
    /// Adds a column to the editor's table of all that have a `T`, such as damage a second.
    pub fn derived_column<T: Component>(
        &mut self,
        title: &'static str,
        number: fn(&T) -> f32,
    ) -> &mut Self {
        let number = move |fields: &Fields| number(&T::from_value(&Value::Struct(fields.clone())));
        self.hook(DerivedColumn { title, component: T::NAME, number: Box::new(number) })
    }

    /// Those of the component called `name`.
    pub fn derived_columns(&self, name: &str) -> Vec<&DerivedColumn> {
        self.hooks::<DerivedColumn>().filter(|column| column.component == name).collect()
    }
}
