//! The text of a schema file.

use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter};

use super::SchemaFile;
use super::read::parse_default;
use crate::names::Name;
use crate::schema::{FORMAT_VERSION, FieldInfo, Kind, StructInfo};
use crate::value::{Value, quoted};

impl Display for SchemaFile {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut items = vec![
            format!("version: {FORMAT_VERSION}"),
            format!("components: {}", map(&self.components)),
        ];
        let sets: BTreeSet<_> = self.variants.iter().map(|(set, _)| set).collect();
        let entry = |set: &Name| {
            let variants = self.variants.iter().filter(|(own, _)| own == set);
            let variants: Vec<_> = variants.map(|(_, info)| info.clone()).collect();
            format!("{}: {}", quoted(set), map(&variants))
        };
        let sets: Vec<_> = sets.into_iter().map(entry).collect();
        items.extend((!sets.is_empty()).then(|| format!("variants: {}", block(['{', '}'], &sets))));
        writeln!(f, "Schema{}", block(['(', ')'], &items))
    }
}

/// One item a line.
fn block([open, close]: [char; 2], items: &[String]) -> String {
    let line = |item: &String| format!("\n    {},", item.replace('\n', "\n    "));
    let lines: String = items.iter().map(line).collect();
    format!("{open}{lines}{}{close}", if items.is_empty() { "" } else { "\n" })
}

/// On one line, unless an item takes several.
fn parens(items: &[String]) -> String {
    if items.iter().any(|item| item.contains('\n')) {
        block(['(', ')'], items)
    } else {
        format!("({})", items.join(", "))
    }
}

fn map(structs: &[StructInfo]) -> String {
    let entry = |info: &StructInfo| format!("{}: {}", quoted(&info.name), parens(&body(info)));
    block(['{', '}'], &structs.iter().map(entry).collect::<Vec<_>>())
}

fn text(key: &str, text: &str) -> Option<String> {
    (!text.is_empty()).then(|| format!("{key}: {}", quoted(text)))
}

fn old_names(names: &[Name]) -> Option<String> {
    let list = Value::List(names.iter().cloned().map(Value::Text).collect());
    (!names.is_empty()).then(|| format!("old_names: {list}"))
}

fn body(info: &StructInfo) -> Vec<String> {
    let entry = |field: &FieldInfo| {
        format!("{}: {}", quoted(&field.name), self::field(field, info.defaults.get(&field.name)))
    };
    let fields: Vec<_> = info.fields.iter().map(entry).collect();
    let fields = (!fields.is_empty()).then(|| format!("fields: {}", block(['{', '}'], &fields)));
    let is_enum = info.is_enum.then(|| "is_enum: true".to_owned());
    [text("help", &info.help), old_names(&info.old_names), is_enum, fields]
        .into_iter()
        .flatten()
        .collect()
}

fn field(field: &FieldInfo, default: Option<&Value>) -> String {
    let number = |key, number: Option<f32>| {
        number.filter(|number| number.is_finite()).map(|number| format!("{key}: {number:?}"))
    };
    // A Rust default may be one that no file can hold, such as infinity.
    let default = default.filter(|default| **default != field.kind.blank()).map(Value::to_string);
    let default = default.filter(|ron| parse_default(&cut_off(&field.kind), ron).is_ok());
    let items = [
        Some(format!("kind: {}", kind(&field.kind))),
        default.map(|ron| format!("default: {ron}")),
        text("unit", &field.unit),
        number("min", field.min),
        number("max", field.max),
        field
            .slider
            .as_ref()
            .map(|range| format!("slider: ({:?}, {:?})", range.start(), range.end())),
        field.handle.map(|handle| format!("handle: {handle:?}")),
        text("group", &field.group),
        text("entity_in", &field.entity_in),
        old_names(&field.old_names),
        field.runtime.then(|| "runtime: true".to_owned()),
        text("help", &field.help),
    ];
    parens(&items.into_iter().flatten().collect::<Vec<_>>())
}

fn kind(of: &Kind) -> String {
    match of {
        Kind::Int(range) if *range == (i64::MIN..=i64::MAX) => "Int".to_owned(),
        Kind::Int(range) => format!("Int({}, {})", range.start(), range.end()),
        Kind::Asset(asset) => format!("{asset:?}"),
        Kind::Formula(sort) => format!("{sort:?}"),
        Kind::Option(inner) => format!("Option({})", kind(inner)),
        Kind::List(item) => format!("List({})", kind(item)),
        Kind::Map(_) => of
            .as_map()
            .map(|(key, value)| format!("Map({}, {})", kind(key), kind(value)))
            .unwrap_or_default(),
        Kind::Struct(info) => {
            let items: Vec<_> = text("name", &info.name).into_iter().chain(body(info)).collect();
            format!("Struct{}", parens(&items))
        }
        Kind::Enum(variants) => format!("Enum({})", map(variants)),
        plain => format!("{plain:?}"),
    }
}

/// `kind` as a reader has it while it reads a default: a recursion leads nowhere yet.
fn cut_off(kind: &Kind) -> Kind {
    let fields = |info: &StructInfo| {
        let mut info = info.clone();
        info.fields.iter_mut().for_each(|field| field.kind = cut_off(&field.kind));
        info
    };
    match kind {
        _ if !kind.is_recursive() => kind.clone(),
        Kind::Option(inner) => Kind::Option(Box::new(cut_off(inner))),
        Kind::List(item) => Kind::List(Box::new(cut_off(item))),
        Kind::Map(entry) => Kind::Map(Box::new(cut_off(entry))),
        Kind::Struct(info) => Kind::Struct(fields(info).into()),
        Kind::Enum(variants) => Kind::Enum(variants.iter().map(fields).collect()),
        _ => Kind::Enum([].into()),
    }
}
