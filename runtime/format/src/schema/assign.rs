//! Assigns values by a description alone, as a Rust type of that description would.

use super::{Kind, StructInfo};
use crate::value::{Fields, Value};

impl StructInfo {
    /// What a Rust type of this description that holds `old` would hold after taking `given`.
    pub fn assigned(&self, old: &Fields, given: &Fields) -> Fields {
        let fields = self.fields.iter().map(|field| {
            let old = old.get(&field.name).cloned().unwrap_or_else(|| field.kind.blank());
            let new = given.get(&field.name).and_then(|given| field.kind.assigned(&old, given));
            (field.name.clone(), new.unwrap_or(old))
        });
        Fields::from_distinct(fields.collect())
    }
}

impl Kind {
    /// `given` with what it leaves out filled in. `None` if it is of another kind.
    pub fn assigned(&self, old: &Value, given: &Value) -> Option<Value> {
        let fresh = |kind: &Self, given| kind.assigned(&kind.blank(), given);
        Some(match (self.resolved(), old, given) {
            (Self::Struct(info), Value::Struct(old), Value::Struct(given)) => {
                Value::Struct(info.assigned(old, given))
            }
            (Self::Enum(variants), _, Value::Variant(name, given)) => {
                let info = variants.iter().find(|variant| variant.name == *name)?;
                Value::Variant(name.clone(), info.assigned(&info.defaults, given))
            }
            (Self::Option(inner), ..) => match given.present() {
                Some(given) => Value::Option(Some(Box::new(fresh(inner, given)?))),
                None => Value::Option(None),
            },
            (Self::List(item), _, Value::List(items)) => {
                Value::List(items.iter().map(|given| fresh(item, given)).collect::<Option<_>>()?)
            }
            (Self::Map(entry), _, Value::Map(entries)) => {
                Value::Map(entries.iter().map(|given| fresh(entry, given)).collect::<Option<_>>()?)
            }
            _ if std::mem::discriminant(old) == std::mem::discriminant(given) => given.clone(),
            _ => return None,
        })
    }
}
