//! Turns a value in the form that `sim` prints back into RON, for the one reader to check.

use levelsmith_format::schema::{Kind, StructInfo};
use levelsmith_format::value::quoted;
use serde_json::{Map, Value as Json};

/// What does not fit `kind` is passed on, for the reader to refuse.
pub(crate) fn to_ron(json: &Json, kind: &Kind) -> String {
    match (json, kind.required()) {
        (Json::Null, _) => "None".to_owned(),
        (Json::String(text), _) => quoted(text).to_string(),
        (Json::Array(items), Kind::List(item)) => {
            let items: Vec<_> = items.iter().map(|json| to_ron(json, item)).collect();
            format!("[{}]", items.join(", "))
        }
        (Json::Object(object), map @ Kind::Map(_)) => {
            let Some((keys, values)) = map.as_map() else { return json.to_string() };
            let is_text = matches!(keys, Kind::Text | Kind::Entity | Kind::Asset(_));
            let key = |key: &String| if is_text { quoted(key).to_string() } else { key.clone() };
            let entries: Vec<_> = object
                .iter()
                .map(|(name, json)| format!("{}: {}", key(name), to_ron(json, values)))
                .collect();
            format!("{{{}}}", entries.join(", "))
        }
        (Json::Object(object), Kind::Struct(info)) => {
            fields(object, info).unwrap_or_else(|| json.to_string())
        }
        (Json::Object(object), Kind::Enum(variants)) if object.len() == 1 => {
            let variant = variants.iter().find_map(|info| {
                let data = object.get(info.name.as_str())?.as_object()?;
                Some(format!("{}{}", info.name, fields(data, info)?))
            });
            variant.unwrap_or_else(|| json.to_string())
        }
        _ => json.to_string(),
    }
}

/// `None` if `object` has a field that `info` lacks.
fn fields(object: &Map<String, Json>, info: &StructInfo) -> Option<String> {
    if object.keys().any(|key| info.field(key).is_none()) {
        return None;
    }
    let items = info.fields.iter().filter_map(|field| {
        let is_meant = |key: &str| info.field(key).is_some_and(|meant| meant.name == field.name);
        let ron = to_ron(object.iter().find(|(key, _)| is_meant(key))?.1, &field.kind);
        Some(format!("{}{}: {ron}", if info.is_tuple() { "_" } else { "" }, field.name))
    });
    Some(format!("({})", items.collect::<Vec<_>>().join(", ")))
}
