//! Reads the text of a schema file.

use std::path::Path;
use std::sync::Arc;

use super::SchemaFile;
use crate::limits::{MAX_DEFAULT_VALUES, MAX_SCHEMA_ITEMS};
use crate::names::{Name, did_you_mean, is_identifier};
use crate::problem::{Locator, Problem, Problems, Severity};
use crate::schema::header::read_header;
use crate::schema::recursion::Nest;
use crate::schema::{Field, FieldInfo, Handle, Kind, Reader, StructInfo};
use crate::syntax::{Node, Number, Shape, Tree};
use crate::value::formula::Sort;
use crate::value::{AssetKind, Fields, Value};

const HANDLES: [Handle; 7] = [
    Handle::Offset,
    Handle::HeldOffset,
    Handle::Radius,
    Handle::Angle,
    Handle::Size,
    Handle::Path,
    Handle::Route,
];
const ASSETS: &[AssetKind] = &[
    AssetKind::Texture,
    AssetKind::Sound,
    AssetKind::Prefab,
    AssetKind::Scene,
    AssetKind::Tileset,
];
const FIELD_KEYS: [&str; 12] = [
    "kind",
    "default",
    "unit",
    "min",
    "max",
    "slider",
    "handle",
    "group",
    "entity_in",
    "old_names",
    "runtime",
    "help",
];

impl SchemaFile {
    /// Reads a schema file, and gives its warnings too.
    ///
    /// # Errors
    /// The file cannot be read or has errors.
    #[cfg(feature = "fs")]
    pub fn read(path: &Path) -> Result<(Self, Vec<Problem>), Problems> {
        Self::parse(&crate::files::read_text(path)?, path)
    }

    /// Parses the text of a schema file, and gives its warnings too. `file` names it in messages.
    ///
    /// # Errors
    /// It has errors.
    pub fn parse(text: &str, file: &Path) -> Result<(Self, Vec<Problem>), Problems> {
        let mut locator = Locator::new(file, text);
        let tree = Tree::parse(text).map_err(|error| locator.problem(error.into()))?;
        read_header(tree.root(), &["Schema"]).map_err(|flaw| locator.problem(flaw))?;
        let mut parser = Parser::default();
        parser.expect_keys(tree.root(), "Schema", &["version", "components", "variants"]);
        let components = tree.root().get("components").map(|map| parser.components(map));
        let set = |parser: &mut Parser, set: &str, _, map: Node<'_>| {
            Some(Vec::from_iter(parser.components(map).into_iter().map(|it| (Name::new(set), it))))
        };
        let sets = tree.root().get("variants").map(|map| parser.entries(map, set));
        let file = Self {
            components: components.unwrap_or_default(),
            variants: sets.unwrap_or_default().concat(),
        };
        let problems = parser.reader.flaws.into_iter().map(|flaw| locator.problem(flaw)).collect();
        Ok((file, Problems::refuse_errors(problems)?))
    }
}

pub(super) fn parse_default(kind: &Kind, ron: &str) -> Result<Value, String> {
    FieldInfo::new("default", "", unlimited(kind)).parse(ron)
}

/// `kind` without limits or run-time fields, to read any value that its Rust type can hold.
///
/// A default is whatever the Rust type starts with: limits and `runtime` do not bind it.
pub fn unlimited(kind: &Kind) -> Kind {
    let field = |field: &FieldInfo| FieldInfo::new(&field.name, "", unlimited(&field.kind));
    let fields = |info: &StructInfo| {
        let fields = info.fields.iter().map(field).collect();
        StructInfo {
            is_enum: info.is_enum,
            ..StructInfo::new(&info.name, "", fields, Fields::default())
        }
    };
    match kind {
        Kind::Option(inner) => Kind::Option(Box::new(unlimited(inner))),
        Kind::List(item) => Kind::List(Box::new(unlimited(item))),
        Kind::Map(entry) => Kind::Map(Box::new(unlimited(entry))),
        Kind::Struct(info) => Kind::Struct(Arc::new(fields(info))),
        Kind::Enum(variants) => Kind::Enum(variants.iter().map(fields).collect()),
        _ => kind.clone(),
    }
}

/// How many values `value` is made of.
fn weight(value: &Value) -> usize {
    1 + match value {
        Value::Option(inner) => inner.as_deref().map_or(0, weight),
        Value::List(items) | Value::Map(items) => items.iter().map(weight).sum(),
        Value::Struct(fields) | Value::Variant(_, fields) => {
            fields.iter().map(|(_, value)| weight(value)).sum()
        }
        _ => 0,
    }
}

#[derive(Default)]
struct Parser {
    reader: Reader,
    /// Of all the defaults so far.
    weight: usize,
    nest: Nest,
}

impl Parser {
    fn error<T>(&mut self, node: Node<'_>, message: String) -> Option<T> {
        self.reader.report(Severity::Error, node.item_start(), message);
        None
    }

    fn expect_keys(&mut self, node: Node<'_>, owner: &str, known: &[&str]) -> Option<()> {
        self.reader.expect_keys(node, owner, known).then_some(())
    }

    /// The value under `key`, if it is there and is a `T`.
    fn get<T: Field>(&mut self, node: Node<'_>, key: &str) -> Option<T> {
        let node = node.get(key)?;
        let field = FieldInfo::new(key, "", T::kind());
        self.reader.trail.push(key.into());
        let value = self.reader.value(node, &field.kind, &field);
        self.reader.trail.pop();
        value.as_ref().map(T::from_value)
    }

    /// Reads each entry of a map from names to descriptions.
    fn entries<T>(
        &mut self,
        map: Node<'_>,
        mut read: impl FnMut(&mut Self, &str, usize, Node<'_>) -> Option<T>,
    ) -> Vec<T> {
        if map.shape() != Shape::Map {
            return self
                .reader
                .mismatch(map, "a map, as in `{ \"name\": (…) }`")
                .unwrap_or_default();
        }
        if let Some(extra) = map.items().nth(MAX_SCHEMA_ITEMS) {
            let message = format!("this map has over {MAX_SCHEMA_ITEMS} entries, the limit");
            return self.error(extra, message).unwrap_or_default();
        }
        let mut seen = foldhash::HashSet::default();
        let mut entries = Vec::new();
        for (index, item) in map.items().enumerate() {
            let name = Name::new(item.key().unwrap_or_default());
            self.reader.trail.push(name.clone());
            if seen.insert(name.clone()) {
                entries.extend(read(self, &name, index, item));
            } else {
                self.reader.repeated(item, &name);
            }
            self.reader.trail.pop();
        }
        entries
    }

    fn expect_identifier(&mut self, name: &str, node: Node<'_>) -> Option<()> {
        let rule = "use letters, digits and `_`, and no digit first";
        is_identifier(name)
            .then_some(())
            .or_else(|| self.error(node, format!("`{name}` cannot be a name: {rule}")))
    }

    fn components(&mut self, map: Node<'_>) -> Vec<StructInfo> {
        self.entries(map, |parser, name, _, node| {
            parser.expect_identifier(name, node)?;
            parser.named_body(name, node)
        })
    }

    /// One that a recursion can lead to.
    fn named_body(&mut self, name: &str, node: Node<'_>) -> Option<StructInfo> {
        self.nest.enter();
        let info = self.body(name, node);
        self.nest.leave(|| Some(Kind::Struct(Arc::new(info.clone()?))));
        info
    }

    fn structs(&mut self, map: Node<'_>) -> Vec<StructInfo> {
        self.entries(map, |parser, name, _, node| {
            parser.expect_identifier(name, node)?;
            parser.body(name, node)
        })
    }

    fn body(&mut self, name: &str, node: Node<'_>) -> Option<StructInfo> {
        self.expect_keys(node, name, &["name", "help", "old_names", "is_enum", "fields"])?;
        let read = |parser: &mut Self, name: &str, index: usize, node: Node<'_>| {
            // The fields of a tuple variant are known by their position.
            if name != index.to_string() {
                parser.expect_identifier(name, node)?;
            }
            parser.field(name, node)
        };
        let fields = node.get("fields").map(|map| self.entries(map, read)).unwrap_or_default();
        let (fields, defaults): (Vec<_>, Vec<_>) = fields.into_iter().unzip();
        let names = fields.iter().map(|field| field.name.clone());
        let defaults = Fields::from_distinct(
            names.zip(defaults).filter_map(|(name, it)| Some((name, it?))).collect(),
        );
        let help: Name = self.get(node, "help").unwrap_or_default();
        let mut info = StructInfo::new(name, &help, fields, defaults);
        info.old_names = self.get(node, "old_names").unwrap_or_default();
        info.is_enum = self.get(node, "is_enum").unwrap_or_default();
        if info.is_enum
            && !matches!(&info.fields[..], [only] if only.name == "0" && matches!(only.kind, Kind::Enum(_)))
        {
            return self.error(
                node,
                format!("`{name}` has `is_enum`, so its one field must be `\"0\"`, of an `Enum`"),
            );
        }
        Some(info)
    }

    /// A recursion has no default of its own.
    fn field(&mut self, name: &str, node: Node<'_>) -> Option<(FieldInfo, Option<Value>)> {
        self.expect_keys(node, name, &FIELD_KEYS)?;
        let missing = || format!("`{name}` needs a kind, as in `kind: Float`");
        let kind = node.get("kind").or_else(|| self.error(node, missing()))?;
        let before = self.weight;
        let mut field = FieldInfo::new(name, "", self.kind(kind)?);
        field.help = self.get(node, "help").unwrap_or_default();
        field.unit = self.get(node, "unit").unwrap_or_default();
        field.entity_in = self.get(node, "entity_in").unwrap_or_default();
        field.group = self.get(node, "group").unwrap_or_default();
        field.min = self.get(node, "min");
        field.max = self.get(node, "max");
        field.slider = self.get(node, "slider").map(|ends: glam::Vec2| ends.x..=ends.y);
        field.handle = node.get("handle").and_then(|handle| self.handle(handle));
        field.old_names = self.get(node, "old_names").unwrap_or_default();
        field.runtime = self.get(node, "runtime").unwrap_or_default();
        let is_reversed = field.min.zip(field.max).is_some_and(|(min, max)| min > max);
        if is_reversed || field.slider.as_ref().is_some_and(|range| range.is_empty()) {
            return self.error(node, format!("a range of `{name}` ends before it starts"));
        }
        if matches!(field.kind, Kind::Recursive(_)) {
            return Some((field, None));
        }
        let default = match node.get("default") {
            Some(default) => self.default_value(default, &field.kind, self.weight - before)?,
            None => field.kind.blank(),
        };
        self.weight += weight(&default);
        Some((field, Some(default)))
    }

    /// `inner` is the weight of the defaults inside `kind`, which each part of `node` may repeat.
    fn default_value(&mut self, node: Node<'_>, kind: &Kind, inner: usize) -> Option<Value> {
        let given =
            parse_default(kind, node.text()).map_err(|why| self.error::<()>(node, why)).ok()?;
        if weight(&given).saturating_mul(inner + 1) + self.weight > MAX_DEFAULT_VALUES {
            let message = format!("the defaults have over {MAX_DEFAULT_VALUES} values, the limit");
            return self.error(node, message);
        }
        kind.assigned(&kind.blank(), &given)
    }

    fn handle(&mut self, node: Node<'_>) -> Option<Handle> {
        let names = HANDLES.map(|handle| format!("{handle:?}"));
        let found = names.iter().position(|name| name == node.text()).map(|index| HANDLES[index]);
        found.or_else(|| self.error(node, format!("a handle is one of {}", names.join(", "))))
    }

    fn kind(&mut self, node: Node<'_>) -> Option<Kind> {
        let whole = |node: &Node<'_>| node.number().and_then(Number::whole);
        Some(match (node.name(), node.items().collect::<Vec<_>>().as_slice()) {
            ("Int", []) => i64::kind(),
            ("Int", [min, max]) => match whole(min).zip(whole(max)) {
                Some((min, max)) if min <= max => Kind::Int(min..=max),
                _ => return self.reader.mismatch(node, "`Int(least, most)`"),
            },
            ("Option", [inner]) => Kind::Option(Box::new(self.kind(*inner)?)),
            ("List", [item]) => Kind::List(Box::new(self.kind(*item)?)),
            ("Map", [key, value]) => Kind::map(self.kind(*key)?, self.kind(*value)?),
            ("Recursive", [depth]) => {
                let outer = whole(depth)
                    .and_then(|it| self.nest.outer(usize::try_from(it).ok().filter(|it| *it > 0)?));
                return outer.or_else(|| self.error(node, "`Recursive(1)` is the named struct or the enum round it, and `Recursive(2)` the next".into()));
            }
            ("Struct", _) => {
                let name: Name = self.get(node, "name").unwrap_or_default();
                Kind::Struct(Arc::new(if name.is_empty() {
                    self.body("", node)
                } else {
                    self.named_body(&name, node)
                }?))
            }
            ("Enum", [map]) if map.items().next().is_some() => {
                self.nest.enter();
                let kind = Kind::Enum(self.structs(*map).into());
                self.nest.leave(|| Some(kind.clone()));
                kind
            }
            _ => return self.plain_kind(node),
        })
    }

    fn plain_kind(&mut self, node: Node<'_>) -> Option<Kind> {
        let plain = [
            Kind::Bool,
            Kind::Float,
            Kind::Double,
            Kind::Duration,
            Kind::Text,
            Kind::Vec2,
            Kind::Color,
            Kind::Entity,
            Kind::Tiles,
        ];
        let plain = plain.map(|kind| (format!("{kind:?}"), kind));
        let assets = ASSETS.iter().map(|asset| (format!("{asset:?}"), Kind::Asset(*asset)));
        let formulas = Sort::ALL.map(|sort| (format!("{sort:?}"), Kind::Formula(sort)));
        let (names, mut kinds): (Vec<_>, Vec<_>) =
            plain.into_iter().chain(assets).chain(formulas).unzip();
        let found = names.iter().position(|name| name == node.text());
        found.map(|index| kinds.swap_remove(index)).or_else(|| {
            let message = format!(
                "`{}` is not a kind: use {}, Int, Option(…), List(…), Map(…, …), Struct(…), or Enum({{…}}) \
                 with a variant{}",
                node.excerpt(),
                names.join(", "),
                did_you_mean(node.name(), &names)
            );
            self.error(node, message)
        })
    }
}
