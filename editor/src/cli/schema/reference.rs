//! The manual's reference of the components, made from their schema.

use levelsmith_runtime::schema::{FieldInfo, Fields, Kind, Registry, StructInfo, Value};

pub fn markdown(registry: &Registry) -> String {
    let mut components: Vec<_> = registry.components().collect();
    components.sort_by_key(|info| info.name());
    let link = |name: &str| format!("[{name}](#{})", name.to_lowercase());
    let links: Vec<_> = components.iter().map(|info| link(info.name())).collect();
    let mut page = format!(
        "# Components\n\n`levelsmith schema --markdown -o FILE` writes this page. A field that a scene leaves \
         out has its default.\nThe game sets the fields marked *run time*; scenes cannot.\n\n{}\n",
        links.join(" ·\n")
    );
    for info in components {
        let schema = info.schema();
        page += &format!("\n## {}\n\n{}", schema.name, schema.help);
        page += if info.is_runtime() { " Only the running game adds it.\n" } else { "\n" };
        if !schema.fields.is_empty() {
            page += "\n| Field | Type | Default | Meaning |\n|---|---|---|---|\n";
            rows(&mut page, "", schema, &schema.defaults);
        }
    }
    page
}

/// A row for each field, then for the fields and variants inside it.
fn rows(page: &mut String, prefix: &str, info: &StructInfo, defaults: &Fields) {
    for field in &info.fields {
        let name = format!("{prefix}{}", field.name);
        let (default, nested) = match defaults.get(&field.name) {
            Some(Value::Struct(nested)) => (String::new(), Some(nested)),
            _ if field.runtime => ("*run time*".to_owned(), None),
            default => (default.map(|value| format!("`{value}`")).unwrap_or_default(), None),
        };
        row(page, [&format!("`{name}`"), &type_of(field), &default, &field.help]);
        match innermost(&field.kind) {
            Kind::Struct(inner) => {
                rows(page, &format!("{name}."), inner, nested.unwrap_or(&inner.defaults))
            }
            Kind::Enum(variants) => variants.iter().for_each(|variant| {
                row(page, ["", &format!("`{}`", variant.name), "", &variant.help]);
                rows(page, &format!("{name}."), variant, &variant.defaults);
            }),
            _ => {}
        }
    }
}

fn row(page: &mut String, cells: [&str; 4]) {
    *page += &format!("| {} |\n", cells.map(|cell| cell.replace('|', "\\|")).join(" | "));
}

fn innermost(kind: &Kind) -> &Kind {
    match kind {
        Kind::Option(inner) | Kind::List(inner) | Kind::Map(inner) => innermost(inner),
        _ => kind,
    }
}

fn type_of(field: &FieldInfo) -> String {
    let unit = (!field.unit.is_empty()).then(|| field.unit.to_string());
    let limits = match (field.min, field.max) {
        (Some(min), Some(max)) => Some(format!("{min} to {max}")),
        (Some(min), None) => Some(format!("from {min}")),
        (None, Some(max)) => Some(format!("up to {max}")),
        (None, None) => None,
    };
    [Some(noun(&field.kind)), unit, limits].into_iter().flatten().collect::<Vec<_>>().join(", ")
}

fn noun(kind: &Kind) -> String {
    match kind {
        Kind::Int(_) => "whole number".into(),
        Kind::Float | Kind::Double => "number".into(),
        Kind::Duration => "seconds".into(),
        Kind::Map(_) => "map".into(),
        Kind::Recursive(_) => "the same again".into(),
        Kind::Vec2 => "(x, y)".into(),
        Kind::Color => "colour".into(),
        Kind::Asset(asset) => format!("{asset:?}").to_lowercase(),
        Kind::Formula(sort) => format!("{sort:?}").to_lowercase(),
        Kind::Option(inner) => format!("optional {}", noun(inner)),
        Kind::List(item) => format!("list of {}", noun(item)),
        Kind::Struct(_) => "struct".into(),
        Kind::Enum(_) => "choice".into(),
        plain => format!("{plain:?}").to_lowercase(),
    }
}
