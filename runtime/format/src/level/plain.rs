//! A level as plain data, for games with an ECS of their own and for other engines.

use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::Level;
use super::report::Report;
use super::resolve::Resolver;
use crate::names::Name;
use crate::problem::{Finding, Problems, Severity};
use crate::scene::Blueprint;
use crate::schema::{FORMAT_VERSION, Field, Kind, StructInfo};
use crate::syntax::{Node, Number, Shape, Tree};
use crate::value::{EntityId, Fields, PrefabName, Value};

/// A level with no errors, as data: prefabs are resolved, defaults filled in, and components and
/// fields that the catalog does not know are kept. `Serialize` gives the resolved JSON.
///
/// ```no_run
/// use levelsmith_format::{level::Level, schema::Catalog};
///
/// #[derive(serde::Deserialize)]
/// struct Position {
///     position: [f32; 2],
/// }
///
/// let scene = Level::open("level.scene.ron", Catalog::default())?.plain()?;
/// for entity in scene.entities() {
///     if let Some(Position { position }) = entity.component("Transform")? {
///         println!("{} is at {position:?}", entity.id());
///     }
/// }
/// # Ok::<(), levelsmith_format::problem::Problems>(())
/// ```
#[derive(Clone)]
pub struct PlainScene(Level);

/// One entity of a [`PlainScene`].
pub struct PlainEntity<'a> {
    level: &'a Level,
    blueprint: Blueprint,
}

impl Level {
    /// This level as plain data.
    ///
    /// # Errors
    /// It has errors.
    pub fn plain(&self) -> Result<PlainScene, Problems> {
        Problems::refuse_errors(self.check()).map(|_| PlainScene(self.clone()))
    }
}

impl PlainScene {
    /// `level` as it is, for a caller that has checked it. Bad values give way to defaults.
    pub fn unchecked(level: Level) -> Self {
        Self(level)
    }

    /// Every entity in scene order, those inside prefab instances too.
    pub fn entities(&self) -> impl Iterator<Item = PlainEntity<'_>> {
        let level = &self.0;
        let blueprints = level.scene.ids().flat_map(|id| level.blueprints(id));
        blueprints.map(move |blueprint| PlainEntity { level, blueprint })
    }
}

impl PlainEntity<'_> {
    /// Its id; `instance/part` inside a prefab instance.
    pub fn id(&self) -> &EntityId {
        &self.blueprint.id
    }

    /// The prefab that it is an instance of.
    pub fn prefab(&self) -> Option<&PrefabName> {
        self.blueprint.prefab.as_ref()
    }

    /// The names of its components.
    pub fn component_names(&self) -> Vec<&Name> {
        let known = self.blueprint.components.iter();
        let mut names: Vec<_> = known.map(|(id, _)| self.level.catalog()[*id].name()).collect();
        for (name, _) in &self.blueprint.unread {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    /// All fields of the component called `name`, if the entity has it and the catalog knows it.
    pub fn fields(&self, name: &str) -> Option<Fields> {
        let info = self.level.catalog().find(name)?;
        Some(info.complete(self.blueprint.component(info.id())?))
    }

    /// The component called `name` as JSON, if the entity has it.
    pub fn json(&self, name: &str) -> Option<serde_json::Value> {
        Some(json(Tree::parse(&self.ron(name, |_, value| value)?).ok()?.root()))
    }

    /// The component called `name` as a `T`, if the entity has it.
    ///
    /// # Errors
    /// It does not fit `T`. The problem points at the entity.
    pub fn component<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, Problems> {
        let options = ron::Options::default()
            .with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
        let read = self
            .ron(name, for_serde)
            .map(|ron| options.from_str(without_name(&ron, name)))
            .transpose();
        read.map_err(|error| {
            let message = format!("`{name}` does not fit the game's type: {}", error.code);
            let mut report = Report::default();
            report.add(Finding::new(Severity::Error, message).at(self.id(), &[name]));
            let Level { scene, path, project } = self.level;
            let problems = report.finish(scene, path, Resolver::new(project, &[]));
            Problems::refuse_errors(problems).expect_err("an error was reported")
        })
    }

    fn ron(&self, name: &str, spelt: fn(&Kind, Value) -> Value) -> Option<String> {
        let info = self.level.catalog().find(name);
        let name = info.map_or(name, |info| info.name());
        let layers = self.blueprint.unread.iter().filter(|(unread, _)| unread == name);
        let written = layers.map(|(_, ron)| ron.to_string()).reduce(|base, over| {
            let trees = Tree::parse(&base).ok().zip(Tree::parse(&over).ok());
            trees.map_or_else(|| over.clone(), |(base, over)| overlaid(base.root(), over.root()))
        });
        let given = info.and_then(|info| Some((info, self.blueprint.component(info.id())?)));
        let Some((info, given)) = given else { return written };
        let schema = info.schema();
        let fields = schema
            .fields
            .iter()
            .zip(info.complete(given).iter().map(|it| it.1.clone()).collect::<Vec<_>>());
        let fields = fields.filter(|(field, _)| !field.runtime);
        let fields: Fields =
            fields.map(|(field, value)| (field.name.clone(), spelt(&field.kind, value))).collect();
        if schema.is_tuple() {
            return Some(schema.ron(&fields));
        }
        let mut items: Vec<_> =
            fields.iter().map(|(name, value)| format!("{name}: {value}")).collect();
        if let Some(tree) = written.as_deref().and_then(|ron| Tree::parse(ron).ok()) {
            let is_extra = |key: &str| info.schema().field(key).is_none();
            let extra = tree.root().items().filter(|item| item.key().is_some_and(|k| is_extra(&k)));
            items.extend(extra.map(|item| named(item, item.text())));
        }
        Some(format!("({})", items.join(", ")))
    }
}

/// `value` with each duration as serde has it.
fn for_serde(kind: &Kind, value: Value) -> Value {
    let fields = |info: Option<&StructInfo>, fields: Fields| {
        let spelt =
            |name: &str, value: &Value| Some(for_serde(&info?.field(name)?.kind, value.clone()));
        fields
            .iter()
            .map(|(name, value)| (name.clone(), spelt(name, value).unwrap_or(value.clone())))
            .collect()
    };
    let each =
        |item: &Kind, items: Vec<Value>| items.into_iter().map(|it| for_serde(item, it)).collect();
    match (kind.resolved(), value) {
        (Kind::Duration, value) => {
            let time = Duration::from_value(&value);
            Value::Struct(Fields::from_iter([
                ("secs", time.as_secs().to_value()),
                ("nanos", time.subsec_nanos().to_value()),
            ]))
        }
        (Kind::Option(kind), Value::Option(Some(inner))) => {
            Value::Option(Some(Box::new(for_serde(kind, *inner))))
        }
        (Kind::List(item), Value::List(items)) => Value::List(each(item, items)),
        (Kind::Map(entry), Value::Map(entries)) => Value::Map(each(entry, entries)),
        (Kind::Struct(info), Value::Struct(given)) => Value::Struct(fields(Some(info), given)),
        (Kind::Enum(variants), Value::Variant(name, given)) => {
            let given = fields(variants.iter().find(|it| it.name == name), given);
            Value::Variant(name, given)
        }
        (_, value) => value,
    }
}

/// A component with no data may be written as its name, which the game's type need not have.
fn without_name<'a>(ron: &'a str, name: &str) -> &'a str {
    if ron == name { "()" } else { ron }
}

fn named(item: Node<'_>, ron: &str) -> String {
    format!("{}: {ron}", &item.source()[item.key_span()])
}

/// `over` laid over `base`. As with known components, structs are overridden field by field.
fn overlaid<'a>(base: Node<'a>, over: Node<'a>) -> String {
    let is_struct = |node: Node<'_>| {
        node.shape() == Shape::Parens
            && node.name().is_empty()
            && node.items().all(|item| item.key().is_some())
    };
    if !is_struct(base) || !is_struct(over) {
        return over.text().to_owned();
    }
    let mut overrides: foldhash::HashMap<_, _> = over.items().map(|n| (n.key(), n)).collect();
    let merge = |item: Node<'a>| match overrides.remove(&item.key()) {
        Some(over) => named(item, &overlaid(item, over)),
        None => named(item, item.text()),
    };
    let mut items: Vec<_> = base.items().map(merge).collect();
    let added = over.items().filter(|item| overrides.contains_key(&item.key()));
    items.extend(added.map(|item| named(item, item.text())));
    format!("({})", items.join(", "))
}

impl Serialize for PlainScene {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("version", &FORMAT_VERSION)?;
        map.serialize_entry("name", &self.0.scene.name())?;
        let entities = || self.entities().map(|entity| (entity.id().to_string(), entity));
        map.serialize_entry("entities", &Pairs(entities))?;
        map.end()
    }
}

impl Serialize for PlainEntity<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        if let Some(prefab) = self.prefab() {
            map.serialize_entry("prefab", prefab.as_str())?;
        }
        let component = |name: &Name| Some((name.to_string(), self.json(name)?));
        let components = || self.component_names().into_iter().filter_map(component);
        map.serialize_entry("components", &Pairs(components))?;
        map.end()
    }
}

/// A map that is made while it is written.
struct Pairs<F>(F);

impl<F: Fn() -> I, I: Iterator<Item = (String, V)>, V: Serialize> Serialize for Pairs<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0())
    }
}

/// RON in the form in which `sim` prints values.
fn json(node: Node<'_>) -> serde_json::Value {
    if node.inside_some().start() != node.start() {
        return json(node.inside_some());
    }
    let list = || node.items().map(json).collect();
    let object = || {
        let key = |index: usize, item: Node<'_>| item.key().map_or(index.to_string(), Into::into);
        node.items().enumerate().map(|(index, item)| (key(index, item), json(item))).collect()
    };
    match (node.shape(), node.name()) {
        (Shape::Number, _) => serde_json::from_str(node.text()).unwrap_or_else(|_| {
            let whole = node.number().and_then(Number::whole).map(Into::into);
            whole.unwrap_or_else(|| node.number().map(Number::float).into())
        }),
        (Shape::Word, word @ ("true" | "false")) => (word == "true").into(),
        (Shape::Word, "None") => serde_json::Value::Null,
        (Shape::Word, word) => word.into(),
        (Shape::List, _) => list(),
        (Shape::Parens, "") if node.items().any(|item| item.key().is_none()) => list(),
        (Shape::Parens, "") | (Shape::Map, _) => object(),
        (Shape::Parens, variant) => [(variant, object())].into_iter().collect(),
        (Shape::Text | Shape::Other | Shape::Typo, _) => {
            node.string().unwrap_or(node.text().into()).into()
        }
    }
}
