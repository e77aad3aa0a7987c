//! Things that happened during a tick.

use std::any::TypeId;

use levelsmith_format::schema::Record;
use levelsmith_format::value::Fields;
use serde::ser::{Serialize, SerializeMap, Serializer};

/// Something that happened during a tick. Any struct that derives `Field` can be one.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    tick: u64,
    type_id: TypeId,
    type_name: &'static str,
    fields: Fields,
}

impl Event {
    pub(super) fn new<T: Record>(tick: u64, event: &T) -> Self {
        let fields = event.to_value().into_fields();
        Self { tick, type_id: TypeId::of::<T>(), type_name: T::NAME, fields }
    }

    /// The tick on which it happened.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Its struct's name in snake case: `picked_up` for `PickedUp`.
    pub fn name(&self) -> String {
        let mut name = String::new();
        for letter in self.type_name.chars() {
            if letter.is_uppercase() && !name.is_empty() {
                name.push('_');
            }
            name.extend(letter.to_lowercase());
        }
        name
    }

    /// Its data.
    pub fn fields(&self) -> &Fields {
        &self.fields
    }

    /// The event as a `T`, if it is one.
    pub fn read<T: Record>(&self) -> Option<T> {
        (self.type_id == TypeId::of::<T>()).then(|| {
            let mut event = T::default();
            event.assign_fields(&self.fields);
            event
        })
    }
}

impl Serialize for Event {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("tick", &self.tick)?;
        map.serialize_entry("event", &self.name())?;
        self.fields
            .iter()
            .try_for_each(|(name, value)| map.serialize_entry(name.as_str(), value))?;
        map.end()
    }
}
