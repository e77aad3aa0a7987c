//! The assets that the runtime carries inside itself.

use levelsmith_assets::{SOUNDS, Shelf, TEXTURES, TILESETS};
use levelsmith_format::project::Shelves;
use levelsmith_format::value::AssetKind;

pub(crate) struct BuiltInAssets;

fn shelf(kind: AssetKind) -> Option<&'static Shelf> {
    match kind {
        AssetKind::Texture => Some(&TEXTURES),
        AssetKind::Sound => Some(&SOUNDS),
        AssetKind::Tileset => Some(&TILESETS),
        _ => None,
    }
}

impl Shelves for BuiltInAssets {
    fn get(&self, kind: AssetKind, name: &str) -> Option<&'static [u8]> {
        shelf(kind)?.get(name)
    }

    fn names(&self, kind: AssetKind) -> Vec<&'static str> {
        shelf(kind).into_iter().flat_map(Shelf::names).collect()
    }
}
