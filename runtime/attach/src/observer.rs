//! Reads a game's entities as blueprints, so that a tool can keep a copy of its world.

use foldhash::HashMap;
use levelsmith_format::names::Name;
use levelsmith_format::scene::{Blueprint, Order};
use levelsmith_format::schema::{
    Catalog, ComponentId, ComponentSchema, Kind, Reader, SchemaFile, StructInfo, unlimited,
};
use levelsmith_format::syntax::Tree;
use levelsmith_format::value::EntityId;

use crate::protocol::{Difference, EntityState, NOT_A_REQUEST};
use crate::{AttachError, Client, Request};

/// Reads a game's entities. Use one for each connection.
pub struct Observer {
    /// How to read each component, run-time fields and values past their limits included.
    kinds: HashMap<Name, (ComponentId, Kind)>,
}

/// How a game's entities differ from the last time that an [`Observer`] looked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EntityChanges {
    /// Those that are new or different, in whole.
    pub changed: Vec<Blueprint>,
    /// Those that are gone.
    pub removed: Vec<EntityId>,
}

impl Client {
    /// The game's components that a tool with `catalog` has no Rust type for: those whose name it
    /// lacks, and the game's own that have taken the name of one of its components.
    ///
    /// # Errors
    /// The game is gone, or its schema has errors.
    pub fn foreign_components(&mut self, catalog: &Catalog) -> Result<SchemaFile, AttachError> {
        let text: String = self.request(&Request::Schema)?;
        let (mut schema, _) = SchemaFile::parse(&text, "the game's schema".as_ref())
            .map_err(|problems| AttachError::Refused(problems.first().to_string()))?;
        let own: Vec<String> = match self.request(&Request::OwnComponents) {
            // A game that does not know this request has its components taken by their names.
            Err(AttachError::Refused(cause)) if cause.starts_with(NOT_A_REQUEST) => Vec::new(),
            answer => answer?,
        };
        schema.components.retain(|theirs| {
            let is_compiled =
                |ours: &&ComponentSchema| !ours.is_described() && *ours.name() == theirs.name;
            let is_own = own.iter().any(|name| *name == theirs.name);
            let ours = catalog.find(&theirs.name).filter(is_compiled);
            ours.is_none_or(|ours| is_own && description(ours.schema()) != description(theirs))
        });
        Ok(schema)
    }
}

fn description(component: &StructInfo) -> String {
    SchemaFile::new(vec![component.clone()]).to_string()
}

impl Observer {
    /// One that reads the components of `catalog`, and passes over any others.
    pub fn new(catalog: &Catalog) -> Self {
        let kind = |component: &ComponentSchema| {
            let kind = unlimited(&Kind::Struct(component.schema().clone()));
            (component.name().clone(), (component.id(), kind))
        };
        Self { kinds: catalog.components().map(kind).collect() }
    }

    /// Asks the game what has changed. The first time, that is every entity.
    ///
    /// # Errors
    /// The game is gone, or is not running its loop.
    pub fn changes(&self, client: &mut Client) -> Result<EntityChanges, AttachError> {
        let Difference { changed, removed } = client.request(&Request::Changes)?;
        Ok(EntityChanges {
            changed: changed.into_iter().map(|entity| self.blueprint(entity)).collect(),
            removed: removed.into_iter().map(EntityId::new).collect(),
        })
    }

    fn blueprint(&self, entity: EntityState) -> Blueprint {
        let read = |(name, ron): &(String, String)| {
            let (id, kind) = self.kinds.get(name.as_str())?;
            let tree = Tree::parse(ron).ok()?;
            Some((*id, Reader::default().fields(tree.root(), kind.as_struct()?)?))
        };
        let components = entity.components.iter().filter_map(read).collect();
        let mut blueprint = Blueprint::new(EntityId::new(entity.id), components);
        let (entry, part) = entity.order;
        blueprint.order = Order { entry, part };
        blueprint
    }
}
