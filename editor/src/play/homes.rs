//! The file that an edit to something in a running game belongs in.

use levelsmith_model::document::overrides::Instance;
use levelsmith_runtime::basics::Transform;
use levelsmith_runtime::scene::{Address, Edit, FieldPath, Level};
use levelsmith_runtime::schema::{AssetId, AssetKind, EntityId, Kind, Record};
use levelsmith_runtime::sim::{Home, Origin};

use super::Run;

impl Run {
    /// The scene that is running, with the tweaks.
    pub fn shown_level(&self) -> &Level {
        if self.is_away() { self.game().level() } else { self.fork.level() }
    }

    /// The running scene, unless that is the fork's own.
    fn shown_file(&self) -> Option<AssetId> {
        self.game().level().asset().filter(|_| self.is_away())
    }

    /// Where the field at `path` of the world is authored. `None` if only the game has it.
    pub fn address_of(&self, path: &FieldPath) -> Option<Address> {
        let address = self.address_by_origin(path)?;
        // Half of a component that the game has added, such as a link, would be an error in a file.
        let is_in_world = self.game().world().value(&component_of(path)).is_some();
        let home = self.fork.level().home_of(&address).ok();
        let is_absent = home.is_some_and(|home| home.value(&component_of(&address.path)).is_none());
        (!(is_in_world && is_absent)).then_some(address)
    }

    fn address_by_origin(&self, path: &FieldPath) -> Option<Address> {
        let level = self.shown_level();
        let world = self.game().world();
        let info = level.describe(path).ok().map(|(_, info)| info);
        if info.as_ref().is_some_and(|info| info.runtime) {
            return None;
        }
        let Some(origin) = world.entity(&path.entity).and_then(|entity| world.origin(entity))
        else {
            let is_authored = is_authored_entity(level, &path.entity);
            return is_authored.then(|| Address { file: self.shown_file(), path: path.clone() });
        };
        // Its place, its wounds and its links are this one's own, and say nothing of its kind.
        let gauge = level.registry().find(&path.component).and_then(|info| info.gauge());
        let is_amount = gauge.is_some_and(|gauge| path.fields == [gauge.amount]);
        let mut is_link =
            info.is_some_and(|it| it.kind.contains(&|kind| matches!(kind, Kind::Entity)));
        world
            .value(path)
            .into_iter()
            .for_each(|mut it| it.visit_references(&mut |_| is_link = true));
        if is_amount || is_link || path.component == Transform::NAME {
            return None;
        }
        let (file, entity) = self.place_of(&origin)?;
        Some(Address { file, path: FieldPath { entity, ..path.clone() } })
    }

    /// The file of `origin`, unless that is the fork's own, and the entity's id there.
    pub fn place_of(&self, origin: &Origin) -> Option<(Option<AssetId>, EntityId)> {
        let level = self.fork.level();
        let id = &origin.authored.id;
        match &origin.home {
            Home::Scene(path) if *path == self.timeline.script().level().path => {
                Some((None, id.clone()))
            }
            Home::Scene(path) => Some((Some(level.project.path_in(path)?.asset()?), id.clone())),
            Home::Prefab { name, instance } => {
                let file = AssetId::spelt(AssetKind::Prefab, name);
                let prefab = level.at(&file).ok()?;
                let instance = Instance { id: instance.clone(), name: name.clone(), prefab };
                Some((Some(file), instance.local(id)?))
            }
        }
    }

    /// `edit`, which is to what the viewport shows, as an edit to the fork. `None` if it is for the
    /// world alone.
    pub(super) fn in_its_home(&self, edit: &Edit) -> Option<Edit> {
        let at_home = |path: &FieldPath, make: &dyn Fn(FieldPath) -> Edit| {
            let Address { file, path } = self.address_of(path)?;
            Some(file.iter().fold(make(path), Edit::inside))
        };
        match edit {
            Edit::Set(path, ron) => at_home(path, &|path| Edit::Set(path, ron.clone())),
            Edit::Reset(path) => at_home(path, &Edit::Reset),
            Edit::RemoveComponent(path) => at_home(path, &Edit::RemoveComponent),
            _ => Some(self.shown_file().iter().fold(edit.clone(), Edit::inside)),
        }
    }
}

fn component_of(path: &FieldPath) -> FieldPath {
    FieldPath::new(&path.entity, &path.component)
}

fn is_authored_entity(level: &Level, id: &EntityId) -> bool {
    !id.contains('#') || level.blueprint(id).is_some()
}

/// Whether a scene can hold what `edit` changes.
pub fn is_authored(level: &Level, edit: &Edit) -> bool {
    match edit {
        Edit::Set(path, _) | Edit::Reset(path) | Edit::RemoveComponent(path) => {
            is_authored_entity(level, &path.entity)
                && !level.describe(path).is_ok_and(|(_, info)| info.runtime)
        }
        _ => true,
    }
}
