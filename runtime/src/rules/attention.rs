//! What the rules have noticed so far. It only saves work, so it is no part of a game's state.

use std::sync::Arc;

use super::evaluation::Datum;
use super::listeners::{Listener, Listeners};
use crate::schema::formula::Scope;
use crate::schema::{EntityId, Field, Fields, Kind, Name, Record, StructInfo, Value};

/// A resource.
#[derive(Clone, Default)]
pub(super) struct Attention {
    /// A tick, and how many of its events have been heard.
    pub heard: (u64, usize),
    /// Those that `readings` are of. When the world has others, everything is looked at anew.
    pub listeners: Option<Arc<Listeners>>,
    pub readings: Vec<Option<Datum>>,
    /// The variables that have been set since they were last looked at.
    pub changed: Vec<(Scope, Name)>,
    /// The rules whose occasion has come.
    pub calls: Vec<Call>,
    /// Whether rules are going off right now.
    pub is_busy: bool,
}

/// A rule whose occasion has come, by way of `other`.
#[derive(Clone)]
pub(super) struct Call {
    pub listener: Listener,
    pub other: EntityId,
}

impl Field for Attention {
    fn kind() -> Kind {
        Kind::Struct(Arc::new(StructInfo::new(Self::NAME, "", Vec::new(), Fields::default())))
    }

    fn to_value(&self) -> Value {
        Value::Struct(Fields::default())
    }

    fn assign(&mut self, _: &Value) {}
}

impl Record for Attention {
    const NAME: &str = "Attention";

    fn assign_fields(&mut self, _: &Fields) {}
}
