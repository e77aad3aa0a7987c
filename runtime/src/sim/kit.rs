//! What a player brings into a scene, so that a run can start there as if it had come all the way.

use std::fmt;
use std::str::FromStr;

use super::Game;
use crate::scene::{Address, FieldPath};
use crate::schema::{AssetId, EntityId, Registry, Value};

/// What the controlled entity carries, and the state that it is in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Kit {
    /// What it carries.
    pub items: Vec<KitItem>,
    /// Fields of the world, to be written once it has the items.
    pub values: Vec<(FieldPath, Value)>,
}

/// Something that is carried, by where it is authored: `crypt.scene:lamp`. So an edit there
/// reaches it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KitItem {
    /// The scene or the prefab. With none, the running scene.
    pub file: Option<AssetId>,
    /// Its id there.
    pub id: EntityId,
}

impl FromStr for KitItem {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match Address::split_file(text) {
            (_, "") => Err(format!("`{text}` names no entity")),
            (file, id) => Ok(Self { file, id: EntityId::new(id) }),
        }
    }
}

impl fmt::Display for KitItem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Address::join_file(self.file.as_ref(), &self.id))
    }
}

struct KitHook {
    pack: fn(&Game) -> Kit,
    unpack: fn(&mut Game, &[KitItem]),
}

impl Registry {
    /// Lets runs start in any scene with what a player arrives with. `pack` says what the
    /// controlled entity has, and `unpack` gives it such items in place of its own.
    pub fn kit(&mut self, pack: fn(&Game) -> Kit, unpack: fn(&mut Game, &[KitItem])) -> &mut Self {
        self.hook(KitHook { pack, unpack })
    }
}

impl Game {
    /// What the controlled entity has now, if the game [says](Registry::kit).
    pub fn kit(&self) -> Option<Kit> {
        self.level().registry().hooks::<KitHook>().next_back().map(|hook| (hook.pack)(self))
    }
}

pub(super) fn hand_over(game: &mut Game, items: &[KitItem]) {
    let unpack = game.level().registry().hooks::<KitHook>().next_back().map(|hook| hook.unpack);
    if let Some(unpack) = unpack {
        unpack(game, items);
    }
}
