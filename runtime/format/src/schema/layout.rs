//! Lays a list of structs out for a file: an item to a line, without what says nothing.

use super::{Kind, StructInfo};
use crate::value::{Fields, Value};

/// A longer value takes several lines.
const WIDEST: usize = 90;

impl Kind {
    /// `value` as a file should have it, if this is a list of structs or variants.
    pub(crate) fn laid_out(&self, value: &Value) -> Option<String> {
        let Self::List(item) = self else { return None };
        matches!(**item, Self::Struct(_) | Self::Enum(_)).then(|| lines(&self.trimmed(value)))
    }

    fn trimmed(&self, value: &Value) -> Value {
        match (self, value) {
            (Self::List(kind), Value::List(items)) => {
                Value::List(items.iter().map(|item| kind.trimmed(item)).collect())
            }
            (Self::Struct(info), Value::Struct(fields)) => Value::Struct(info.trimmed(fields)),
            (Self::Enum(variants), Value::Variant(name, fields)) => {
                let info = variants.iter().find(|variant| variant.name == *name);
                Value::Variant(name.clone(), info.map_or(fields.clone(), |it| it.trimmed(fields)))
            }
            _ => value.clone(),
        }
    }
}

impl StructInfo {
    /// Numbers and names stay, since a reader would miss them.
    fn trimmed(&self, fields: &Fields) -> Fields {
        let kept = fields.iter().filter_map(|(name, value)| {
            let kind = &self.field(name)?.kind;
            let is_mute = match kind {
                _ if kind.is_number() => false,
                Kind::Bool | Kind::Formula(_) => true,
                Kind::Enum(_) if self.field(name).is_some_and(|it| !it.open.is_empty()) => false,
                _ => *value == kind.blank(),
            };
            let is_positional = name.starts_with(|first: char| first.is_ascii_digit());
            let goes = is_mute && !is_positional && self.defaults.get(name) == Some(value);
            (!goes).then(|| (name.clone(), kind.trimmed(value)))
        });
        kept.collect()
    }
}

fn lines(value: &Value) -> String {
    let line = value.to_string();
    let block = |open: &str, items: Vec<String>, close: &str| {
        let indented = items.iter().map(|item| format!("    {},\n", item.replace('\n', "\n    ")));
        format!("{open}\n{}{close}", indented.collect::<String>())
    };
    match value {
        _ if line.len() <= WIDEST => line,
        Value::List(items) => block("[", items.iter().map(lines).collect(), "]"),
        Value::Struct(fields) => {
            let items = fields.iter().map(|(name, value)| format!("{name}: {}", lines(value)));
            block("(", items.collect(), ")")
        }
        _ => line,
    }
}
