//! Which of a source's classes, layers and values mean something to the game.

pub mod guess;
mod view;

use std::collections::BTreeSet;
use std::path::Path;

use levelsmith_runtime::Problems;
use levelsmith_runtime::scene::FORMAT_VERSION;
use serde::{Deserialize, Serialize};

use super::fields::CustomField;
use super::source::{GridValue, Layer, Object, TileInfo};
use crate::mapping::guess::denies_solid;
pub(crate) use view::is_side_view;

/// What it says is by name, so it holds for later versions of the source too.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Mapping {
    version: u32,
    /// The classes whose first object becomes the player.
    pub players: BTreeSet<String>,
    /// The classes whose objects become enemies.
    pub enemies: BTreeSet<String>,
    /// The classes whose objects are solid.
    pub solid_classes: BTreeSet<String>,
    /// The layers on which everything is solid.
    pub solid_layers: BTreeSet<String>,
    /// Values of IntGrid layers, as `Collisions/walls`, or `Collisions/2` for one without a name.
    pub solid_values: BTreeSet<String>,
    /// The classes, tags and true properties that make a tile or an object solid.
    pub solid_marks: BTreeSet<String>,
    /// The classes, names and true properties of the collision shapes that stop nothing.
    pub passable_shapes: BTreeSet<String>,
    /// The values, marks and shapes of tiles that can be climbed in a side view.
    pub ladders: BTreeSet<String>,
    /// Those that only carry there.
    pub ledges: BTreeSet<String>,
    /// Those that hurt.
    pub hazards: BTreeSet<String>,
    /// Those that are slippery.
    pub ice: BTreeSet<String>,
    /// Whether the player runs and jumps.
    pub side_view: bool,
    /// The names that a guess has offered, so that one that was turned down stays so.
    guessed: BTreeSet<String>,
}

/// What the objects of a class are in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It only keeps its look and its fields.
    Plain,
    /// The built-in game's player.
    Player,
    /// The built-in game's enemy.
    Enemy,
    /// Nothing passes through it.
    Solid,
}

/// What tiles with a value, a mark or a shape do to those who are on them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TileRole {
    /// Nothing.
    Plain,
    /// They can be climbed.
    Ladder,
    /// They carry, and can be jumped up through.
    Ledge,
    /// They hurt.
    Hazard,
    /// They are slippery.
    Ice,
}

impl TileRole {
    /// Each role, with its name.
    pub const ALL: [(Self, &str); 5] = [
        (Self::Plain, "Plain"),
        (Self::Ladder, "Ladder"),
        (Self::Ledge, "Ledge"),
        (Self::Hazard, "Hurts"),
        (Self::Ice, "Ice"),
    ];
}

impl Role {
    /// Each role, with its name.
    pub const ALL: [(Self, &str); 4] = [
        (Self::Plain, "Plain"),
        (Self::Player, "Player"),
        (Self::Enemy, "Enemy"),
        (Self::Solid, "Solid"),
    ];
    /// What happens where nothing is chosen.
    pub const DEFAULTS: &str = "A level with no player gets the stock one, on a free spot. Collision shapes with no name are solid.";
}

impl Default for Mapping {
    fn default() -> Self {
        Self {
            version: FORMAT_VERSION,
            players: BTreeSet::new(),
            enemies: BTreeSet::new(),
            solid_classes: BTreeSet::new(),
            solid_layers: BTreeSet::new(),
            solid_values: BTreeSet::new(),
            solid_marks: BTreeSet::new(),
            passable_shapes: BTreeSet::new(),
            ladders: BTreeSet::new(),
            ledges: BTreeSet::new(),
            hazards: BTreeSet::new(),
            ice: BTreeSet::new(),
            side_view: false,
            guessed: BTreeSet::new(),
        }
    }
}

impl Mapping {
    /// Where an imported project keeps the mapping that it was made with.
    pub const FILE: &str = "import.mapping.ron";

    /// Reads a mapping file.
    pub fn read(path: &Path) -> Result<Self, Problems> {
        levelsmith_model::stored::read(path)
    }

    pub(crate) fn to_ron(&self) -> Result<String, ron::Error> {
        let style =
            ron::ser::PrettyConfig::new().struct_names(true).compact_arrays(true).new_line("\n");
        Ok(ron::ser::to_string_pretty(self, style)? + "\n")
    }

    fn lists(&mut self) -> [&mut BTreeSet<String>; 11] {
        [
            &mut self.players,
            &mut self.enemies,
            &mut self.solid_classes,
            &mut self.solid_layers,
            &mut self.solid_values,
            &mut self.solid_marks,
            &mut self.passable_shapes,
            &mut self.ladders,
            &mut self.ledges,
            &mut self.hazards,
            &mut self.ice,
        ]
    }

    /// With all that `other` says too.
    pub(crate) fn joined(mut self, mut other: Self) -> Self {
        self.lists().into_iter().zip(other.lists()).for_each(|(own, more)| own.append(more));
        self
    }

    /// That of the value, the mark or the shape `name`.
    pub fn tile_role(&self, name: &str) -> TileRole {
        let sets = [&self.ladders, &self.ledges, &self.hazards, &self.ice].into_iter();
        let mut roles = sets.zip(&TileRole::ALL[1..]);
        roles.find(|(set, _)| set.contains(name)).map_or(TileRole::Plain, |(_, (role, _))| *role)
    }

    /// Gives it one.
    pub fn set_tile_role(&mut self, name: &str, role: TileRole) {
        let sets = [&mut self.ladders, &mut self.ledges, &mut self.hazards, &mut self.ice];
        for (set, (own, _)) in sets.into_iter().zip(&TileRole::ALL[1..]) {
            choose(set, name, role == *own);
        }
    }

    /// Adds what `guess` says of the names that are new since this was chosen.
    pub(crate) fn updated(mut self, mut guess: Self) -> Self {
        let known = self.clone().offered(self.clone()).guessed;
        for (own, guessed) in self.lists().into_iter().zip(guess.lists()) {
            own.extend(guessed.difference(&known).cloned());
        }
        self
    }

    /// Notes that the names in `guess` have been offered.
    pub(crate) fn offered(mut self, mut guess: Self) -> Self {
        self.guessed.extend(guess.lists().into_iter().flat_map(std::mem::take));
        self
    }

    /// That of the class `label`.
    pub fn role(&self, label: &str) -> Role {
        let sets = [
            (&self.players, Role::Player),
            (&self.enemies, Role::Enemy),
            (&self.solid_classes, Role::Solid),
        ];
        sets.iter().find(|(set, _)| set.contains(label)).map_or(Role::Plain, |(_, role)| *role)
    }

    /// Gives the class `label` a role.
    pub fn set_role(&mut self, label: &str, role: Role) {
        choose(&mut self.players, label, role == Role::Player);
        choose(&mut self.enemies, label, role == Role::Enemy);
        choose(&mut self.solid_classes, label, role == Role::Solid);
    }

    pub(crate) fn marks_solid(&self, class: &str, fields: &[CustomField]) -> bool {
        marks(class, fields).any(|mark| self.solid_marks.contains(mark))
    }

    pub(crate) fn is_wall(&self, tile: &TileInfo, shape: &Object) -> bool {
        !denies_solid(&shape.fields)
            && !shape_names(tile, shape).any(|name| self.passable_shapes.contains(name))
    }

    /// The collision shapes of a tile that are solid.
    pub(crate) fn walls<'a>(&'a self, tile: &'a TileInfo) -> impl Iterator<Item = &'a Object> {
        tile.solids.iter().filter(|shape| self.is_wall(tile, shape))
    }
}

/// Puts `name` into `set`, or takes it out.
pub fn choose(set: &mut BTreeSet<String>, name: &str, is_chosen: bool) {
    if is_chosen {
        set.insert(name.to_owned());
    } else {
        set.remove(name);
    }
}

/// `Collisions/walls`, or `Collisions/2` for a value without a name.
pub(crate) fn value_name(layer: &Layer, value: &GridValue) -> String {
    let name = if value.name.is_empty() { &value.value.to_string() } else { &value.name };
    format!("{}/{name}", layer.name)
}

/// The class, and the names of the fields that are true.
pub(crate) fn marks<'a>(
    class: &'a str,
    fields: &'a [CustomField],
) -> impl Iterator<Item = &'a str> {
    let names = fields.iter().filter(|it| it.flag() == Some(true)).map(|it| it.name.as_str());
    names.chain(Some(class).filter(|class| !class.is_empty()))
}

/// An object's tags and true fields. Its class has a role instead.
pub(crate) fn object_marks(object: &Object) -> impl Iterator<Item = &str> {
    marks("", &object.fields).chain(object.tags.iter().map(String::as_str))
}

/// What a mapping can call a collision shape of `tile`. One that says nothing of itself goes by
/// the tile's class and true properties.
pub(crate) fn shape_names<'a>(
    tile: &'a TileInfo,
    shape: &'a Object,
) -> impl Iterator<Item = &'a str> {
    let name = Some(shape.name.as_str()).filter(|it| !it.is_empty());
    let mut own = marks(&shape.class, &shape.fields).chain(name).peekable();
    let of_tile = own.peek().is_none().then(|| marks(&tile.class, &tile.fields));
    own.chain(of_tile.into_iter().flatten())
}

/// What a mapping can give a tile a role by.
pub(crate) fn ground_names(tile: &TileInfo) -> impl Iterator<Item = &str> {
    marks(&tile.class, &tile.fields)
        .chain(tile.solids.iter().flat_map(|shape| shape_names(tile, shape)))
}
