//! Walks the text of a file along the schema, and meets each name that it holds.

use std::collections::HashMap;

use levelsmith_runtime::project::{PROJECT_FILE, Project, ProjectPath, ProjectSettings};
use levelsmith_runtime::replay::Recording;
use levelsmith_runtime::scene::FieldPath;
use levelsmith_runtime::schema::formula::{Expr, Subject};
use levelsmith_runtime::schema::{
    AssetId, AssetKind, EntityId, Field, Formula, Kind, SchemaFile, StructInfo, Value,
};
use levelsmith_runtime::syntax::{Node, Splice, SyntaxError, Tree};
use levelsmith_runtime::tiles::Tileset;

use super::Named;
use crate::tuning::Tuning;

/// The kinds of file that hold names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// A scene or a prefab.
    Entities,
    /// A tileset.
    Tileset,
    /// The project file.
    Project,
    /// A schema file, whose defaults may name assets.
    Schema,
    /// An inputs file.
    Recording,
    /// A scene's pins, plots and sets.
    Tuning,
}

impl FileKind {
    pub(super) const ENDINGS: [(&str, Self); 7] = [
        (".scene.ron", Self::Entities),
        (".prefab.ron", Self::Entities),
        (".tileset.ron", Self::Tileset),
        (PROJECT_FILE, Self::Project),
        (SchemaFile::EXTENSION, Self::Schema),
        (Recording::EXTENSION, Self::Recording),
        (Tuning::EXTENSION, Self::Tuning),
    ];

    /// That of `file`, by its name.
    pub fn of(file: &ProjectPath) -> Option<Self> {
        let name = file.as_str().to_lowercase();
        Self::ENDINGS.iter().find(|(ending, _)| name.ends_with(ending)).map(|(_, kind)| *kind)
    }
}

/// What the names in a file are read against.
#[derive(Clone, Debug)]
pub struct Holder {
    /// What kind of file it is.
    pub kind: FileKind,
    /// The scene or prefab whose entities its bare ids mean.
    pub home: Option<AssetId>,
    /// The scene in which a run meets each entity that its home lacks.
    pub beyond_exits: HashMap<Named, AssetId>,
}

impl Holder {
    /// That of `file`, if it is of a kind that holds names.
    pub fn of(file: &ProjectPath, project: &Project) -> Option<Self> {
        let kind = FileKind::of(file)?;
        let home = match kind {
            FileKind::Entities => file.asset(),
            FileKind::Tuning => Tuning::scene_of(file),
            FileKind::Recording => start_scene(project),
            _ => None,
        };
        Some(Self { kind, home, beyond_exits: HashMap::new() })
    }

    /// That of a scene or a prefab, which may have no name yet.
    pub fn of_entities(home: Option<AssetId>) -> Self {
        Self { kind: FileKind::Entities, home, beyond_exits: HashMap::new() }
    }

    /// Shows `meet` each name in `text`, and gives the text with the names that it answers.
    ///
    /// # Errors
    /// The text is not RON.
    pub fn rewrite(
        &self,
        text: &str,
        project: &Project,
        meet: &mut dyn FnMut(Mention) -> Option<String>,
    ) -> Result<Option<String>, SyntaxError> {
        let tree = Tree::parse_outline(text, usize::MAX).map_err(|mut all| all.swap_remove(0))?;
        let mut walk = Walk {
            project,
            home: self.home.clone(),
            beyond_exits: &self.beyond_exits,
            meet,
            trail: Vec::new(),
            splices: Vec::new(),
        };
        let root = tree.root();
        match self.kind {
            FileKind::Entities => items(root, "entities").for_each(|entity| walk.listed(entity)),
            FileKind::Tileset => walk.value(root, &Tileset::kind()),
            FileKind::Project => walk.value(root, &ProjectSettings::kind()),
            FileKind::Schema => walk.schema_file(root),
            FileKind::Recording => walk.recording(root),
            FileKind::Tuning => walk.tuning(root),
        }
        Ok((!walk.splices.is_empty()).then(|| Splice::apply(text, walk.splices)))
    }
}

/// The scene that a recording which names none starts in.
fn start_scene(project: &Project) -> Option<AssetId> {
    // A project file with errors is reported as a file of its own.
    let settings = project.root().and_then(|root| ProjectSettings::read(root).ok());
    let named = settings.map(|(it, _)| it.start_scene.to_string()).filter(|it| !it.is_empty());
    let name = named.or_else(|| project.names(AssetKind::Scene).into_iter().next())?;
    Some(AssetId::spelt(AssetKind::Scene, &name))
}

/// One name in a file.
#[derive(Clone, Debug)]
pub struct Mention {
    /// What it means.
    pub target: Named,
    /// Where it is, as in `gate.Exit.scene`. It is empty for the id that an entity is listed under.
    pub field: String,
    /// The first step of that, which in a scene is the entity.
    pub owner: String,
}

pub(super) struct Walk<'a> {
    pub project: &'a Project,
    pub home: Option<AssetId>,
    pub beyond_exits: &'a HashMap<Named, AssetId>,
    meet: &'a mut dyn FnMut(Mention) -> Option<String>,
    trail: Vec<String>,
    pub splices: Vec<Splice>,
}

pub(super) fn items<'n>(node: Node<'n>, key: &str) -> impl Iterator<Item = Node<'n>> + use<'n> {
    node.get(key).into_iter().flat_map(Node::items)
}

fn quoted(text: &str) -> String {
    Value::Text(text.into()).to_string()
}

impl Walk<'_> {
    pub fn below<R>(&mut self, step: impl Into<String>, walk: impl FnOnce(&mut Self) -> R) -> R {
        self.trail.push(step.into());
        let result = walk(self);
        self.trail.pop();
        result
    }

    /// The new name of `target`, if it gets one.
    pub fn meet(&mut self, target: Named) -> Option<String> {
        if target.name().is_empty() {
            return None;
        }
        let owner = self.trail.first().cloned().unwrap_or_default();
        (self.meet)(Mention { target, field: self.trail.join("."), owner })
    }

    pub fn meet_entity(&mut self, id: &str) -> Option<String> {
        self.meet(Named::Entity(self.home.clone()?, EntityId::new(id)))
    }

    /// Replaces the string at `node` with what `change` makes of it.
    pub fn string(
        &mut self,
        node: Node<'_>,
        change: impl FnOnce(&mut Self, &str) -> Option<String>,
    ) {
        let node = node.inside_some();
        if let Some(old) = node.string()
            && let Some(new) = change(self, &old).filter(|new| *new != old)
        {
            self.splices.push(Splice::new(node.span(), quoted(&new)));
        }
    }

    fn key(&mut self, node: Node<'_>, new: Option<String>) {
        self.splices.extend(new.map(|new| Splice::new(node.key_span(), quoted(&new))));
    }

    fn listed(&mut self, entity: Node<'_>) {
        let id = entity.key().unwrap_or_default();
        let new = self.meet_entity(&id);
        self.key(entity, new);
        self.entity(&id, entity);
    }

    pub fn entity(&mut self, id: &str, body: Node<'_>) {
        let prefab = body.get("prefab");
        self.below(id, |walk| {
            if let Some(node) = prefab {
                walk.below("prefab", |walk| walk.value(node, &Kind::Asset(AssetKind::Prefab)));
            }
            walk.components(body);
        });
        let prefab = prefab.and_then(|node| node.inside_some().string());
        for part in items(body, "parts") {
            let name = part.key().unwrap_or_default();
            self.below(format!("{id}/{name}"), |walk| {
                if let Some(prefab) = &prefab {
                    let prefab = AssetId::spelt(AssetKind::Prefab, prefab);
                    let new = walk.meet(Named::Part(prefab, name.as_ref().into()));
                    walk.key(part, new);
                }
                walk.components(part);
            });
        }
    }

    fn components(&mut self, body: Node<'_>) {
        body.get("components").into_iter().for_each(|all| self.value(all, &Kind::Components));
    }

    fn each_component(&mut self, all: Node<'_>) {
        let registry = self.project.registry();
        for component in all.items() {
            if let Some(info) = component.key().and_then(|name| registry.find(&name)) {
                self.below(info.name().as_str(), |walk| walk.fields(component, info.schema()));
            }
        }
    }

    fn fields(&mut self, node: Node<'_>, info: &StructInfo) {
        if info.is_bare(node) {
            return self.below("0", |walk| walk.value(node, &info.fields[0].kind));
        }
        let known = node.items().enumerate().filter_map(|(index, item)| {
            let key = item.key().unwrap_or_else(|| index.to_string().into());
            Some((info.field(&key)?, item))
        });
        for (field, item) in known.clone() {
            let beside = known.clone().find(|(other, _)| other.name == field.entity_in);
            let scene = beside.and_then(|(_, scene)| scene.inside_some().string());
            self.below(field.name.as_str(), |walk| match scene {
                Some(scene) => walk.string(item, |walk, id| {
                    let scene = AssetId::spelt(AssetKind::Scene, &scene);
                    walk.meet(Named::Entity(scene, EntityId::new(id)))
                }),
                None => walk.value(item, &field.kind),
            });
        }
    }

    pub fn value(&mut self, node: Node<'_>, kind: &Kind) {
        match kind.resolved() {
            Kind::Asset(kind) => {
                self.string(node, |walk, name| walk.meet(Named::Asset(AssetId::spelt(*kind, name))))
            }
            Kind::Entity => self.string(node, Self::meet_entity),
            Kind::Formula(sort) => self.string(node, |walk, text| {
                walk.formula(&Formula::parse(*sort, text).ok()?, |walk, subject| match subject {
                    Subject::Id(id) => walk.meet_entity(id),
                    _ => None,
                })
            }),
            Kind::Components => self.each_component(node),
            Kind::Option(inner) => self.value(node.inside_some(), inner),
            Kind::List(item) => {
                for (index, node) in node.items().enumerate() {
                    self.below(index.to_string(), |walk| walk.value(node, item));
                }
            }
            map @ Kind::Map(_) => {
                let Some((keys, values)) = map.as_map() else { return };
                for (index, item) in node.items().enumerate() {
                    let key = &item.source()[item.key_span()];
                    self.below(format!("{index}.key"), |walk| {
                        let new = walk.ron(key, |walk, node| walk.value(node, keys));
                        walk.splices.extend(new.map(|new| Splice::new(item.key_span(), new)));
                    });
                    self.below(format!("{index}.value"), |walk| walk.value(item, values));
                }
            }
            Kind::Struct(info) => self.fields(node, info),
            Kind::Enum(variants) => {
                if let Some(variant) = variants.iter().find(|it| it.is_called(node.name())) {
                    self.fields(node, variant);
                }
            }
            _ => {}
        }
    }

    /// The text of `old` with the names that change in it, if any does. `rename` gives the new id of
    /// an entity.
    pub fn formula(
        &mut self,
        old: &Formula,
        rename: impl Fn(&mut Self, &Subject) -> Option<String>,
    ) -> Option<String> {
        let mut new = old.clone();
        self.project.registry().visit_literals(&mut new, |reading, info, ron| match reading {
            Expr::Field(subject, names) => {
                let id =
                    if let Subject::Id(id) = subject { id.clone() } else { EntityId::default() };
                self.value_at(&FieldPath::from_names(&id, names), ron)
            }
            _ => self.ron(ron, |walk, node| walk.value(node, &info.kind)),
        });
        new.edit(|part| {
            if let Some(subject) = part.subject_mut()
                && let Some(id) = rename(self, subject)
            {
                *subject = Subject::Id(EntityId::new(id));
            }
        });
        (new != *old).then(|| new.to_string())
    }

    fn schema_file(&mut self, root: Node<'_>) {
        // One with errors describes nothing, and `check` says so.
        let Ok((file, _)) = SchemaFile::parse(root.source(), "".as_ref()) else { return };
        for info in &file.components {
            if let Some(node) = root.get("components").and_then(|all| all.get(&info.name)) {
                self.defaults(node, info);
            }
        }
    }

    fn defaults(&mut self, node: Node<'_>, info: &StructInfo) {
        for field in &info.fields {
            let Some(node) = node.get("fields").and_then(|all| all.get(&field.name)) else {
                continue;
            };
            self.below(format!("{}.{}", info.name, field.name), |walk| {
                node.get("default").into_iter().for_each(|it| walk.value(it, &field.kind));
                node.get("kind").into_iter().for_each(|it| walk.defaults_in_kind(it, &field.kind));
            });
        }
    }

    fn defaults_in_kind(&mut self, node: Node<'_>, kind: &Kind) {
        match (kind, node.items().next()) {
            (Kind::Struct(info), _) => self.defaults(node, info),
            (Kind::Option(inner) | Kind::List(inner), Some(node)) => {
                self.defaults_in_kind(node, inner)
            }
            (Kind::Enum(variants), Some(map)) => {
                for variant in variants.iter() {
                    map.get(&variant.name).into_iter().for_each(|it| self.defaults(it, variant));
                }
            }
            _ => {}
        }
    }
}
