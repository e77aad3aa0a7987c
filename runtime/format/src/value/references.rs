//! The names by which a value refers to an entity or an asset.

use std::borrow::Borrow;
use std::fmt;
use std::ops::Deref;

use crate::names::Name;

macro_rules! name_type {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(Name);

        impl $name {
            /// Wraps `text`.
            pub fn new(text: impl Into<Name>) -> Self {
                Self(text.into())
            }

            /// The text, shared and not copied.
            pub fn to_name(&self) -> Name {
                self.0.clone()
            }

            /// The text.
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl From<&str> for $name {
            fn from(text: &str) -> Self {
                Self::new(text)
            }
        }

        impl Deref for $name {
            type Target = str;

            fn deref(&self) -> &str {
                &self.0
            }
        }

        impl Borrow<str> for $name {
            fn borrow(&self) -> &str {
                &self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

name_type! {
    /// An entity's stable id. As a field, it is a reference to that entity.
    EntityId
}
name_type! {
    /// The name of a texture. Empty means none.
    TextureName
}
name_type! {
    /// The name of a sound. Empty means none.
    SoundName
}
name_type! {
    /// The name of a prefab. Empty means none.
    PrefabName
}
name_type! {
    /// The name of a scene in the same project. Empty means none.
    SceneName
}
name_type! {
    /// The name of a tileset.
    TilesetName
}
