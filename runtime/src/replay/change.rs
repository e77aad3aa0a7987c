//! A change to a running level, as a file writes it.

use serde::{Deserialize, Serialize};

use super::Effect;
use crate::scene::{Address, Edit, EntityText, FieldPath, Level};
use crate::schema::{EntityId, Field, Value};
use crate::sim::KitItem;

/// A change to a running level, in the words of the command line. A field or an id may start with
/// the scene or the prefab that it lies in, as in `crypt.scene:`.
#[derive(Field, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Change {
    /// `FIELD=VALUE`, in the level.
    Set(String),
    /// `FIELD=VALUE`, in the world alone.
    Write(String),
    /// What the player carries in place of its own, such as `crypt.scene:lamp`, in the world alone.
    Kit(Vec<String>),
    /// A variable of the game, in the world alone.
    Variable {
        /// Its name, without `game.`.
        name: String,
        /// What it becomes.
        value: f32,
    },
    /// A field or a component that goes back to its prefab's value or its default.
    Reset(String),
    /// `ID.Component`.
    RemoveComponent(String),
    /// An entity's id.
    Remove(String),
    /// A new entity.
    Add {
        /// Its id.
        id: String,
        /// Its RON.
        entity: String,
        /// The entity that it goes before; last if empty.
        before: String,
    },
}

impl Default for Change {
    fn default() -> Self {
        Self::Set(String::new())
    }
}

impl Change {
    /// `None` for an edit that files have no words for.
    pub fn of(edit: &Edit) -> Option<Self> {
        let (file, edit) = edit.split();
        let field = |path: &FieldPath| Address::join_file(file, path);
        Some(match edit {
            Edit::Set(path, ron) => Self::Set(format!("{}={ron}", field(path))),
            Edit::Reset(path) => Self::Reset(field(path)),
            Edit::RemoveComponent(path) => Self::RemoveComponent(field(path)),
            Edit::Remove(id) => Self::Remove(Address::join_file(file, id)),
            Edit::Add { id, body, before } => Self::Add {
                id: Address::join_file(file, id),
                entity: body.as_str().to_owned(),
                before: before.as_deref().unwrap_or_default().to_owned(),
            },
            _ => return None,
        })
    }

    /// One that writes a field of the world.
    pub fn write(path: &FieldPath, value: &Value) -> Self {
        Self::Write(format!("{path}={value}"))
    }

    /// What has `effect`, unless that is another version of the level.
    pub fn of_effect(effect: &Effect) -> Option<Self> {
        match effect {
            Effect::Level(_) => None,
            Effect::Write(path, value) => Some(Self::write(path, value)),
            Effect::Variable(name, value) => {
                Some(Self::Variable { name: name.to_string(), value: *value })
            }
            Effect::Kit(items) => Some(Self::Kit(items.iter().map(KitItem::to_string).collect())),
        }
    }

    /// The edit that says the same.
    ///
    /// # Errors
    /// It names no field.
    pub fn edit(&self) -> Result<Edit, String> {
        let (Self::Set(text)
        | Self::Write(text)
        | Self::Reset(text)
        | Self::RemoveComponent(text)
        | Self::Remove(text)
        | Self::Add { id: text, .. }) = self
        else {
            return Err("this changes the world, and no file".into());
        };
        let (file, text) = Address::split_file(text);
        let edit = match self {
            Self::Write(_) if file.is_some() => {
                return Err(
                    "`Write` changes the world of the running scene, and takes no file".into()
                );
            }
            Self::Set(_) | Self::Write(_) => {
                FieldPath::split_assignment(text).map(|(path, ron)| Edit::Set(path, ron.to_owned()))
            }
            Self::Reset(_) => text.parse().map(Edit::Reset),
            Self::RemoveComponent(_) => text.parse().map(Edit::RemoveComponent),
            Self::Remove(_) | Self::Kit(_) | Self::Variable { .. } => {
                Ok(Edit::Remove(EntityId::new(text)))
            }
            Self::Add { entity, before, .. } => Ok(Edit::Add {
                id: EntityId::new(text),
                body: EntityText::from_ron(entity).map_err(|error| error.to_string())?,
                before: (!before.is_empty()).then(|| EntityId::new(before)),
            }),
        };
        Ok(file.iter().fold(edit.map_err(|error| error.to_string())?, Edit::inside))
    }

    /// `level` with this change.
    ///
    /// # Errors
    /// It does not fit the level.
    pub fn made_to(&self, level: &Level) -> Result<Level, String> {
        level.edited_strictly(&[self.edit()?]).map_err(|error| error.to_string())
    }

    /// What it does to a game of `level`.
    pub(super) fn effect(&self, level: &Level) -> Result<Effect, String> {
        if let Self::Variable { name, value } = self {
            return Ok(Effect::Variable(name.into(), *value));
        }
        if let Self::Kit(items) = self {
            let items = items.iter().map(|text| kit_item(text, level));
            return items.collect::<Result<_, _>>().map(Effect::Kit);
        }
        let (Self::Write(_), Edit::Set(path, ron)) = (self, self.edit()?) else {
            return self.made_to(level).map(Effect::Level);
        };
        let (path, mut info) = level.describe(&path).map_err(|error| error.to_string())?;
        info.runtime = false;
        Ok(Effect::Write(path, info.parse(&ron)?))
    }
}

fn kit_item(text: &str, level: &Level) -> Result<KitItem, String> {
    let item: KitItem = text.parse()?;
    let home = item.file.as_ref().map_or_else(|| Ok(level.clone()), |file| level.at(file));
    let home = home.map_err(|problems| problems.first().message.clone())?;
    match home.blueprint(&item.id) {
        Some(_) => Ok(item),
        None => Err(home.scene.no_entity(&item.id).to_string()),
    }
}
