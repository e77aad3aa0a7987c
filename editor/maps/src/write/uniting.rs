//! Unites the components of an import with those of earlier ones. A field only ever comes to take
//! more values, so every scene that is there means what it did.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use indexmap::IndexMap;
use levelsmith_runtime::schema::{
    FieldInfo, Fields, Identifiers, Kind, Name, SchemaFile, StructInfo, Value, unlimited,
};

use super::entity::differing;
use crate::origins::{Members, Origin, Origins};
use crate::reading::report::Report;

#[derive(Default)]
pub struct United {
    components: IndexMap<Name, StructInfo>,
    pub origins: Origins,
    /// What the fields of the import are called here, by their component and their own name.
    names: HashMap<(Name, Name), Name>,
    /// The components that both have.
    widened: HashSet<Name>,
}

/// The kind that holds the values of both.
fn common(old: &Kind, new: &Kind) -> Option<Kind> {
    Some(match (old, new) {
        (Kind::Option(_), _) | (_, Kind::Option(_)) => {
            Kind::Option(common(old.required(), new.required())?.into())
        }
        (Kind::List(old), Kind::List(new)) => Kind::List(common(old, new)?.into()),
        (Kind::Int(_), Kind::Float) | (Kind::Float, Kind::Int(_)) => Kind::Float,
        (Kind::Asset(a), Kind::Asset(b)) if a != b => return None,
        (Kind::Enum(old), Kind::Enum(new)) => {
            let added = new.iter().filter(|it| old.iter().all(|known| known.name != it.name));
            Kind::Enum(old.iter().chain(added).cloned().collect())
        }
        (Kind::Struct(old), Kind::Struct(new)) => {
            let mut united = StructInfo::clone(old);
            for field in &new.fields {
                match united.fields.iter().position(|it| it.name == field.name) {
                    Some(place) => widen(&mut united, place, field)?,
                    None => append(&mut united, field.clone()),
                }
            }
            Kind::Struct(Arc::new(united))
        }
        _ if std::mem::discriminant(old) == std::mem::discriminant(new) => old.clone(),
        _ => return None,
    })
}

/// `value` as one of `kind`, which holds all values of its own.
fn converted(value: &Value, kind: &Kind) -> Value {
    FieldInfo::new("it", "", unlimited(kind))
        .parse(&value.to_string())
        .unwrap_or_else(|_| kind.blank())
}

/// Has the field at `place` take the values of `new` too, if it can.
fn widen(info: &mut StructInfo, place: usize, new: &FieldInfo) -> Option<()> {
    let old = &mut info.fields[place];
    old.kind = common(&old.kind, &new.kind)?;
    old.min = old.min.zip(new.min).map(|(a, b)| a.min(b));
    old.max = old.max.zip(new.max).map(|(a, b)| a.max(b));
    let default =
        info.defaults.get(&old.name).map_or(old.kind.blank(), |it| converted(it, &old.kind));
    info.defaults.set(old.name.clone(), default);
    Some(())
}

fn optional(field: &FieldInfo) -> FieldInfo {
    let mut field = field.clone();
    if !matches!(field.kind, Kind::Option(_) | Kind::List(_)) {
        field.kind = Kind::Option(field.kind.into());
    }
    field
}

/// Adds a field that what is there already has no value for.
fn append(info: &mut StructInfo, field: FieldInfo) {
    let field = optional(&field);
    info.defaults.set(field.name.clone(), field.kind.blank());
    info.fields.push(field);
}

fn join_origins(old: &mut Origin, new: Origin) {
    old.stored_as.merge(&new.stored_as);
    // The numbers that an enum is stored as follow its source.
    let gone: Vec<_> =
        old.choices.drain(..).filter(|it| new.choices.iter().all(|new| new.0 != it.0)).collect();
    old.choices = new.choices.into_iter().chain(gone).collect();
    for (name, member) in new.members {
        let known = old
            .members
            .entry(name)
            .or_insert_with(|| Origin { name: member.name.clone(), ..Origin::default() });
        join_origins(known, member);
    }
}

impl United {
    pub fn new(file: SchemaFile, origins: Origins) -> Self {
        let components =
            file.components.into_iter().map(|info| (info.name.clone(), info)).collect();
        Self { components, origins, ..Self::default() }
    }

    pub fn file(&self) -> SchemaFile {
        SchemaFile::new(self.components.values().cloned().collect())
    }

    pub fn add(&mut self, new: &StructInfo, mut members: Members) {
        let known = self.origins.components.entry(new.name.to_string()).or_default();
        let Some(united) = self.components.get_mut(&new.name) else {
            self.components.insert(new.name.clone(), new.clone());
            *known = members;
            return;
        };
        self.widened.insert(new.name.clone());
        let mut names = Identifiers::default();
        united.fields.iter().for_each(|field| _ = names.claim(&field.name));
        let mut unmet: Vec<_> = (0..united.fields.len()).collect();
        for field in &new.fields {
            let origin = members.remove(field.name.as_str()).unwrap_or_default();
            let fits = |place: &usize| {
                let old = &united.fields[*place];
                let is_same = known
                    .get(old.name.as_str())
                    .map_or(old.name == field.name, |it| it.name == origin.name);
                is_same && common(&old.kind, &field.kind).is_some()
            };
            let name = match unmet.iter().position(fits).map(|it| unmet.remove(it)) {
                Some(place) => {
                    widen(united, place, field);
                    united.fields[place].name.clone()
                }
                None => {
                    let mut added = field.clone();
                    added.name = names.claim(&field.name);
                    append(united, added.clone());
                    added.name
                }
            };
            let old = known
                .entry(name.to_string())
                .or_insert_with(|| Origin { name: origin.name.clone(), ..Origin::default() });
            join_origins(old, origin);
            self.names.insert((new.name.clone(), field.name.clone()), name);
        }
        for place in unmet {
            let lacked = optional(&united.fields[place]);
            widen(united, place, &lacked);
        }
    }

    /// What a scene has to say for the `values` of the import's own `component`.
    pub fn given(&self, component: &Name, values: &Fields) -> Fields {
        let Some(info) = self.components.get(component) else { return Fields::default() };
        if !self.widened.contains(component) {
            return differing(values, &info.defaults);
        }
        let mut all: Fields =
            info.fields.iter().map(|it| (it.name.clone(), it.kind.blank())).collect();
        for (name, value) in values.iter() {
            let name = self.names.get(&(component.clone(), name.clone()));
            if let Some(field) = info.fields.iter().find(|it| Some(&it.name) == name) {
                all.set(field.name.clone(), converted(value, &field.kind));
            }
        }
        differing(&all, &info.defaults)
    }

    pub fn report(&self, file: &Path, report: &mut Report) {
        let mut moved: Vec<_> = self.names.iter().filter(|((_, old), new)| old != *new).collect();
        moved.sort();
        for ((component, old), new) in moved {
            let message =
                "the project has these fields with another type, so their values are in new ones";
            report.list_in(file, message, &format!("{component}.{old} as {new}"));
        }
    }
}
