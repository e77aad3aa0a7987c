//! A change of an asset's name.

use crate::value::AssetKind;

/// An asset's old and new name.
#[derive(Clone, Debug, PartialEq)]
pub struct AssetRename {
    /// The kind of asset. Others of the same name are left alone.
    pub kind: AssetKind,
    /// The name that it has.
    pub from: String,
    /// The name that it gets.
    pub to: String,
}

impl AssetRename {
    /// A file may name an asset with its folder and its extension too.
    pub(crate) fn is_old(&self, name: &str) -> bool {
        let name = name.replace('\\', "/");
        let name = name.strip_suffix(self.kind.extension()).unwrap_or(&name);
        name == self.from
            || name.strip_prefix(self.kind.folder()).and_then(|rest| rest.strip_prefix('/'))
                == Some(&self.from)
    }
}
