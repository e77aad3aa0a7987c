//! One component on the clipboard, as a line of a scene file.

use levelsmith_runtime::scene::{Edit, EditError, FieldPath, Level};
use levelsmith_runtime::schema::{EntityId, FieldInfo, Fields, Kind, Value};

use super::Transaction;

/// The component `name` with all of its authored fields. `None` for one that files cannot hold.
pub fn text(level: &Level, name: &str, value: &Value) -> Option<String> {
    let info = level.registry().find(name).filter(|info| !info.is_runtime())?;
    let authored = info.schema().fields.iter().filter(|field| !field.runtime);
    let fields: Fields =
        authored.filter_map(|it| Some((it.name.clone(), value.part(&it.name)?))).collect();
    Some(format!("{name:?}: {fields},"))
}

/// Gives each of `ids` the component in `text`, and writes only the fields that this changes.
/// `None` if the text is no component.
pub fn paste<'a>(
    level: &Level,
    text: &str,
    ids: impl Iterator<Item = &'a EntityId>,
) -> Option<Result<Transaction, EditError>> {
    let (name, fields) = text.trim().trim_end_matches(',').strip_prefix('"')?.split_once("\":")?;
    let info = level.registry().find(name)?;
    let fields = match FieldInfo::new(name, "", Kind::Struct(info.schema().clone())).parse(fields) {
        Ok(value) => info.complete(&value.into_fields()),
        Err(cause) => {
            return Some(Err(EditError::new(format!("{name} cannot be pasted: {cause}"))));
        }
    };
    let paste_onto = |id: &EntityId| {
        let path = FieldPath::new(id, info.name());
        let mut edits = Vec::from_iter(
            level.value(&path).is_none().then(|| Edit::Set(path.clone(), "()".into())),
        );
        // A field such as a weapon's kind changes the defaults of those after it.
        let mut now = level.edited(&edits)?;
        for field in info.schema().fields.iter().filter(|field| !field.runtime) {
            let path = path.join(&field.name);
            if let Some(value) =
                fields.get(&field.name).filter(|it| now.value(&path).as_ref() != Some(it))
            {
                edits.push(Edit::set(path, value));
                now = now.edited(edits.last())?;
            }
        }
        Ok(edits)
    };
    let edits: Result<Vec<_>, _> = ids.map(paste_onto).collect();
    Some(edits.map(|edits| Transaction::new(format!("Paste {name}"), edits.concat())))
}
