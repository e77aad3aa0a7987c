//! A fingerprint of a world's whole state.

use levelsmith_format::value::{Fields, Value};

use super::World;
use super::entities::Counters;

/// The entities that one thread hashes at a time.
const SHARE: usize = 2048;

/// FNV-1a, written out because the standard hasher may change between Rust releases.
pub(crate) struct Fingerprint(u64);

impl std::hash::Hasher for Fingerprint {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.bytes(bytes);
    }
}

impl Fingerprint {
    pub const START: Self = Self(0xcbf2_9ce4_8422_2325);

    fn bytes(&mut self, bytes: &[u8]) {
        for byte in bytes {
            self.0 = (self.0 ^ u64::from(*byte)).wrapping_mul(0x0100_0000_01b3);
        }
    }

    fn number(&mut self, number: u64) {
        self.bytes(&number.to_le_bytes());
    }

    fn text(&mut self, text: &str) {
        self.bytes(text.as_bytes());
        self.bytes(&[0xff]);
    }

    fn floats(&mut self, numbers: &[f32]) {
        // Zero has two signs and NaN many patterns, which platforms choose differently.
        let canonical = |number: f32| if number.is_nan() { f32::NAN } else { number + 0.0 };
        numbers.iter().for_each(|number| self.bytes(&canonical(*number).to_le_bytes()));
    }

    fn fields(&mut self, fields: &Fields) {
        fields.iter().for_each(|(_, value)| self.value(value));
    }

    fn values<'a>(&mut self, values: impl ExactSizeIterator<Item = &'a Value>) {
        self.number(values.len() as u64);
        values.for_each(|value| self.value(value));
    }

    fn value(&mut self, value: &Value) {
        match value {
            Value::Bool(flag) => self.bytes(&[u8::from(*flag)]),
            Value::Int(number) => self.number(*number as u64),
            Value::Float(number) => self.floats(&[*number]),
            Value::Text(text) => self.text(text),
            Value::Entity(id) => self.text(id),
            Value::Formula(formula) => self.text(formula.text()),
            Value::Vec2(vector) => self.floats(&vector.to_array()),
            Value::Color(color) => self.floats(&color.0),
            Value::Tiles(grid) => {
                self.number(grid.len() as u64);
                grid.chunks().for_each(|(first, chunk)| {
                    self.number((first.row as u64) << 32 | u64::from(first.column as u32));
                    self.number(chunk.fingerprint());
                });
            }
            Value::Option(inner) => self.values(inner.as_deref().into_iter()),
            Value::List(items) | Value::Map(items) => self.values(items.iter()),
            Value::Struct(fields) => self.fields(fields),
            Value::Variant(name, fields) => {
                self.text(name);
                self.fields(fields);
            }
            other => self.text(&other.to_string()),
        }
    }
}

impl World {
    /// A fingerprint of every entity, resource and counter. The same state gives the same number
    /// on every platform, within one release.
    pub fn state_hash(&self) -> u64 {
        let mut hash = Fingerprint::START;
        let Counters { tick, spawned, random } = self.counters;
        [tick, spawned, random].into_iter().for_each(|number| hash.number(number));
        let mut resources: Vec<_> = self.resources().collect();
        // The order of two types with one name differs between builds.
        resources.sort_by(|a, b| a.0.cmp(b.0).then_with(|| a.1.to_string().cmp(&b.1.to_string())));
        for (name, value) in &resources {
            hash.text(name);
            hash.value(value);
        }
        let entities = self.in_order::<()>();
        let of_share = |share: &[hecs::Entity]| {
            let mut hash = Fingerprint::START;
            for entity in share {
                hash.text(&self.id(*entity));
                for (info, fields) in self.components(*entity) {
                    hash.text(info.name());
                    hash.fields(&fields);
                }
            }
            hash.0
        };
        crate::parallel::map(entities.chunks(SHARE).collect(), of_share)
            .into_iter()
            .for_each(|it| hash.number(it));
        hash.0
    }
}
