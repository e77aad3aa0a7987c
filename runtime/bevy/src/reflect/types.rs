//! Which of the registered types are the game's, and what files call them.

use std::any::TypeId;
use std::sync::{Arc, OnceLock};

use bevy_ecs::prelude::*;
use bevy_ecs::reflect::{ReflectComponent, ReflectResource};
use bevy_reflect::{TypeRegistration, TypeRegistry};
use levelsmith_runtime::schema::{Identifiers, Registry, SchemaFile};

use super::OwnComponent;

/// These follow `bevy_`. A game's own crate may start with that too.
const ENGINE: &str = "a11y animation anti_alias app asset audio camera camera_controller clipboard \
    core_pipeline dev_tools diagnostic ecs feathers gilrs gizmos gizmos_render gltf image input \
    input_focus levelsmith light material math mesh pbr picking post_process remote render scene \
    solari sprite sprite_render state text time transform ui ui_render ui_widgets window winit \
    transform_interpolation world_serialization";

/// What the game has said of which types are its own.
#[derive(Clone, Debug, Default)]
pub(crate) struct Choices {
    pub types: Vec<(TypeId, bool)>,
    pub libraries: Vec<&'static str>,
}

impl Choices {
    fn wants(&self, registration: &TypeRegistration) -> bool {
        let name = registration.type_info().type_path_table().crate_name().unwrap_or_default();
        let is_bevys = |rest| ENGINE.split_whitespace().any(|it| it == rest);
        let is_library = name == "avian2d"
            || name.strip_prefix("bevy_").is_some_and(is_bevys)
            || self.libraries.contains(&name);
        let choice = self.types.iter().rfind(|(id, _)| *id == registration.type_id());
        choice.map_or(!is_library, |(_, is_wanted)| *is_wanted)
    }
}

/// The game's components. They are gathered on first use, when all plug-ins have registered theirs.
#[derive(Resource, Clone)]
pub(crate) struct Types {
    registry: AppTypeRegistry,
    choices: Choices,
    own: Arc<OnceLock<Vec<OwnComponent>>>,
}

impl Types {
    pub fn new(registry: AppTypeRegistry, choices: Choices) -> Self {
        Self { registry, choices, own: Arc::default() }
    }

    /// In the order of their names.
    pub fn all(&self) -> &[OwnComponent] {
        self.own.get_or_init(|| self.gather(&self.registry.read()))
    }

    pub fn named(&self, name: &str) -> Option<&OwnComponent> {
        let all = self.all();
        all.binary_search_by(|it| it.schema.name.as_str().cmp(name)).ok().map(|place| &all[place])
    }

    pub fn schema(&self) -> SchemaFile {
        SchemaFile::new(self.all().iter().map(|it| it.schema.clone()).collect())
    }

    fn gather(&self, registry: &TypeRegistry) -> Vec<OwnComponent> {
        let is_wanted = |it: &&TypeRegistration| {
            it.contains::<ReflectComponent>()
                && !it.contains::<ReflectResource>()
                && self.choices.wants(it)
        };
        let describe = |it: &TypeRegistration| {
            OwnComponent::new(it, registry).or_else(|| {
                let path = it.type_info().type_path();
                log::info!("scenes cannot have `{path}`: no file can hold one of its fields, and it has no `#[reflect(Default)]` to fill that");
                None
            })
        };
        let mut all: Vec<_> = registry.iter().filter(is_wanted).filter_map(describe).collect();
        all.sort_by_key(OwnComponent::path);
        give_names(&mut all);
        all.sort_by(|a, b| a.schema.name.cmp(&b.schema.name));
        all
    }
}

/// A name that Levelsmith has, or that two types have, gets its module before it.
fn give_names(all: &mut [OwnComponent]) {
    let mut taken = Identifiers::beside(Registry::basics().catalog());
    let short_names: Vec<_> = all.iter().map(|it| it.schema.name.clone()).collect();
    for component in all {
        let short = component.schema.name.clone();
        let is_unique = short_names.iter().filter(|other| **other == short).count() == 1;
        if is_unique && taken.claim(&short) == short {
            continue;
        }
        let path = component.path();
        let (plain, arguments) = path.split_once('<').unwrap_or((path, ""));
        let module = plain.rsplit("::").nth(1).filter(|_| arguments.is_empty()).unwrap_or_default();
        let arguments =
            arguments.split(',').filter_map(|it| it.trim_end_matches('>').rsplit("::").next());
        let words = module.split('_').chain([short.as_str()]).chain(arguments.map(str::trim));
        component.schema.name = taken.claim(&words.map(capitalised).collect::<String>());
        log::warn!(
            "scenes call `{path}` `{}`, since another component is called `{short}` too",
            component.schema.name
        );
    }
}

fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The game's own reflected resources.
#[cfg(all(feature = "develop", not(target_arch = "wasm32")))]
pub(crate) fn resources(
    world: &World,
    id_of: &super::read::IdOf<'_>,
) -> Vec<(levelsmith_runtime::schema::Name, levelsmith_runtime::schema::Value)> {
    let registry = world.resource::<AppTypeRegistry>().read();
    let read = |(id, entity)| {
        let registration = registry
            .get(world.components().get_info(id)?.type_id()?)
            .filter(|it| world.resource::<Types>().choices.wants(it))?;
        let info = registration.type_info();
        let value =
            registration.data::<ReflectComponent>()?.reflect(world.get_entity(entity).ok()?)?;
        let value = super::read::read(
            value.as_partial_reflect(),
            &super::kinds::kind_of(info, &registry)?,
            id_of,
        )?;
        Some((levelsmith_runtime::schema::Name::new(info.type_path_table().short_path()), value))
    };
    let mut all: Vec<_> = world.resource_entities().iter().filter_map(read).collect();
    all.sort_by(|a, b| a.0.cmp(&b.0));
    all
}
