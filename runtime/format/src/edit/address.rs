//! The address of a field anywhere in a project: `crypt.scene:skeleton-1.Health.max`.

use std::fmt;
use std::str::FromStr;

use super::{Edit, FieldPath, PathError};
use crate::value::{AssetId, AssetKind};

/// A [`FieldPath`] that may start with the scene or the prefab that it lies in.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Address {
    /// With none, it is the level at hand.
    pub file: Option<AssetId>,
    /// The field in that file.
    pub path: FieldPath,
}

impl Address {
    /// Splits `FILE:` off the start of `text`, if it is there.
    pub fn split_file(text: &str) -> (Option<AssetId>, &str) {
        let split = text.split_once(':').filter(|(file, _)| !file.contains(['"', '=']));
        let split = split.and_then(|(file, rest)| Some((file.parse::<AssetId>().ok()?, rest)));
        match split.filter(|(file, _)| matches!(file.kind, AssetKind::Scene | AssetKind::Prefab)) {
            Some((file, rest)) => (Some(file), rest),
            None => (None, text),
        }
    }

    /// The text that [`split_file`](Self::split_file) takes apart.
    pub fn join_file(file: Option<&AssetId>, rest: &(impl fmt::Display + ?Sized)) -> String {
        file.map_or_else(|| rest.to_string(), |file| format!("{file}:{rest}"))
    }

    /// Splits `FIELD=VALUE`.
    ///
    /// # Errors
    /// There is no `=`, or no address before it.
    pub fn split_assignment(text: &str) -> Result<(Self, &str), PathError> {
        let (file, rest) = Self::split_file(text);
        FieldPath::split_assignment(rest).map(|(path, ron)| (Self { file, path }, ron))
    }

    /// The edit that gives this field a value, written in RON.
    pub fn set(&self, ron: impl Into<String>) -> Edit {
        self.file.iter().fold(Edit::Set(self.path.clone(), ron.into()), Edit::inside)
    }
}

impl From<FieldPath> for Address {
    fn from(path: FieldPath) -> Self {
        Self { file: None, path }
    }
}

impl FromStr for Address {
    type Err = PathError;

    fn from_str(text: &str) -> Result<Self, PathError> {
        let (file, rest) = Self::split_file(text);
        Ok(Self { file, path: rest.parse()? })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Self::join_file(self.file.as_ref(), &self.path))
    }
}
