//! The way down an entry's text to a component or a field.

use super::keys::{COMPONENTS, PARTS};
use crate::names::Name;
use crate::schema::{Catalog, StructInfo};
use crate::syntax::Node;

/// One step down an entry's text.
pub(crate) enum Step<'a> {
    /// A field of the file format.
    Format(&'static str),
    Part(&'a str),
    Component(&'a str, &'a Catalog),
    /// A field of a struct that the schema may know.
    Field(&'a str, Option<&'a StructInfo>),
}

impl Step<'_> {
    /// The item of `container` that this step leads to, however it is spelt.
    pub fn find<'n>(&self, container: Node<'n>) -> Option<Node<'n>> {
        let is_meant = |key: &str| match *self {
            Self::Format(name) => key == name,
            Self::Part(name) | Self::Field(name, None) => key == name,
            Self::Component(name, catalog) => {
                key == name || catalog.find(key).is_some_and(|info| info.name() == name)
            }
            Self::Field(name, Some(owner)) => {
                key == name || owner.field(key).is_some_and(|field| field.name == name)
            }
        };
        container.items().find(|item| item.key().is_some_and(|key| is_meant(&key)))
    }
}

/// The steps from the entry of `listed` to the body of `entity`: itself, or a part of it.
pub(crate) fn steps_to_entity<'a>(listed: &str, entity: &'a str) -> Vec<Step<'a>> {
    let part = entity.get(listed.len() + 1..);
    part.map(|part| vec![Step::Format(PARTS), Step::Part(part)]).unwrap_or_default()
}

/// The steps from an entity's body to `component`, and on through `fields`.
pub(crate) fn steps_to_field<'a>(
    catalog: &'a Catalog,
    component: &'a str,
    fields: &'a [Name],
) -> Vec<Step<'a>> {
    let mut steps = vec![Step::Format(COMPONENTS), Step::Component(component, catalog)];
    let mut owner = catalog.find(component).map(|info| &**info.schema());
    for name in fields {
        steps.push(Step::Field(name, owner));
        owner = owner.and_then(|owner| owner.field(name)?.kind.as_struct());
    }
    steps
}

/// The nodes along `steps`, starting with `root`, as far as the text goes.
pub(crate) fn descend<'n>(root: Node<'n>, steps: &[Step<'_>]) -> Vec<Node<'n>> {
    let below = steps.iter().scan(root, |node, step| {
        *node = step.find(*node)?;
        Some(*node)
    });
    std::iter::once(root).chain(below).collect()
}
