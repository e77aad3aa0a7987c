//! What there is to choose in a source, and a first mapping from the names in it.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use crate::fields::{CustomField, Data};
use crate::mapping::{Mapping, Role, TileRole, marks, object_marks, shape_names, value_name};
use crate::names::words;
use crate::source::{Content, Layer, Map, Object, Shape, Source};

const PLAYER: &[&str] = &["player", "hero", "protagonist", "playerstart", "playerspawn"];
const START: &[&str] = &["start", "spawn", "spawnpoint", "startpoint", "entrance"];
/// Words that may stand beside a player's or a start's without making it something else.
const PLACE: &[&str] = &[
    "point",
    "pos",
    "position",
    "location",
    "marker",
    "spawner",
    "main",
    "character",
    "entity",
    "obj",
    "object",
    "the",
    "one",
    "level",
    "info",
];
const ENEMY: &[&str] = &[
    "enemy", "enemie", "mob", "monster", "boss", "foe", "slime", "blob", "zombie", "goblin", "orc",
    "bat", "spider", "rat", "ghost", "bandit", "demon", "skeleton", "snake", "wolf",
];
const NOT_ENEMY: &[&str] = &[
    "path", "patrol", "route", "area", "zone", "trigger", "door", "key", "room", "wall", "blocker",
    "stop", "bound",
];
const SOLID: &[&str] = &[
    "solid",
    "wall",
    "collision",
    "collide",
    "collider",
    "collidable",
    "block",
    "blocked",
    "blocker",
    "blocking",
    "obstacle",
    "barrier",
    "bound",
    "boundary",
    "platform",
    "impassable",
    "unwalkable",
    "unreachable",
    "hitbox",
];
const NOT_SOLID: &[&str] = &[
    "no",
    "non",
    "not",
    "bg",
    "back",
    "background",
    "shadow",
    "top",
    "deco",
    "decor",
    "decoration",
    "detail",
    "secret",
    "fake",
    "camera",
    "trigger",
    "map",
    "level",
    "world",
];
const MATTER: &[&str] = &["rock", "stone", "brick", "cliff", "tree", "fence"];
const PASSABLE: &[&str] = &[
    "ladder", "water", "floor", "path", "road", "door", "spike", "lava", "air", "empty",
    "walkable", "bridge", "rope", "stair", "way", "oneway",
];
/// What a tile's collision shapes are used for, apart from walls.
const SENSING: &[&str] = &[
    "ladder",
    "rope",
    "vine",
    "climb",
    "climbable",
    "sensor",
    "trigger",
    "water",
    "lava",
    "spike",
    "hazard",
    "hurt",
    "hurtbox",
    "damage",
    "pickup",
    "interact",
    "interaction",
    "light",
    "shadow",
    "occluder",
    "nav",
    "navigation",
    "navmesh",
    "walkable",
    "passable",
    "spawn",
    "anchor",
];
/// What the fields of the player's start may be about.
const ARRIVAL: &[&str] =
    &["facing", "direction", "dir", "angle", "default", "id", "index", "player"];

/// The names that a mapping can speak of, each with how many things have it.
#[derive(Default)]
pub struct Choices {
    /// Of objects.
    pub classes: BTreeMap<String, usize>,
    /// Of layers with something on them.
    pub layers: BTreeMap<String, usize>,
    /// Of the values in layers of values.
    pub values: BTreeMap<String, usize>,
    /// The classes, tags and true fields of tiles and objects.
    pub marks: BTreeMap<String, usize>,
    /// Of the collision shapes of tiles.
    pub shapes: BTreeMap<String, usize>,
    /// The values, and the marks and shapes of tiles: all that can have a [`TileRole`].
    pub grounds: BTreeSet<String>,
}

impl Choices {
    pub(crate) fn of<'a>(sources: impl IntoIterator<Item = &'a Source>) -> Self {
        sources.into_iter().fold(Self::default(), Self::with)
    }

    fn with(self, source: &Source) -> Self {
        fn add(counts: &mut BTreeMap<String, usize>, name: &str, count: usize) {
            if count > 0 {
                *counts.entry(name.to_owned()).or_default() += count;
            }
        }
        let mut choices = self;
        for object in source.objects() {
            add(
                &mut choices.classes,
                object.label(source),
                usize::from(!object.label(source).is_empty()),
            );
            // A class such as `Location` may leave it to the name to say who starts there.
            let says_more = is_only(&object.name, PLAYER) || is_only(&object.name, START);
            add(
                &mut choices.classes,
                &object.name,
                usize::from(says_more && object.name != object.label(source)),
            );
            object_marks(object).for_each(|mark| add(&mut choices.marks, mark, 1));
        }
        for layer in source.layers() {
            let grid = layer.grid();
            let art = grid.filter(|grid| grid.legend.is_empty()).map_or(0, |grid| grid.tiles.len());
            add(&mut choices.layers, &layer.name, art + layer.objects().len());
            for (grid, entry) in
                grid.iter().flat_map(|grid| grid.legend.iter().map(move |entry| (grid, entry)))
            {
                let count = grid.values.iter().filter(|(_, value)| *value == entry.value).count();
                add(&mut choices.values, &value_name(layer, entry), count);
                choices.grounds.insert(value_name(layer, entry));
            }
        }
        for info in source.tilesets.iter().flat_map(|tileset| tileset.tiles.values()) {
            marks(&info.class, &info.fields).for_each(|mark| add(&mut choices.marks, mark, 1));
            let names = info.solids.iter().flat_map(|shape| shape_names(info, shape));
            names.for_each(|it| add(&mut choices.shapes, it, 1));
            choices.grounds.extend(super::ground_names(info).map(str::to_owned));
        }
        choices
    }
}

pub fn mapping(source: &Source) -> Mapping {
    let choices = Choices::of([source]);
    let mut mapping = Mapping::default();
    choices.grounds.iter().for_each(|name| mapping.set_tile_role(name, tile_role(name)));
    let mut bodies = HashSet::new();
    let mut not_starts = HashSet::new();
    for map in &source.maps {
        for (layer, object) in
            map.layers.iter().flat_map(|it| std::iter::repeat(it).zip(it.objects()))
        {
            let names = [object.label(source), &object.name];
            if !is_area(object, map) {
                bodies.extend(names);
            }
            if is_area(object, map) || !may_be_start(object, layer) {
                not_starts.extend(names);
            }
        }
    }
    for label in choices.classes.keys() {
        match role(label) {
            Role::Player | Role::Enemy if !bodies.contains(label.as_str()) => {}
            role => mapping.set_role(label, role),
        }
    }
    if mapping.players.is_empty() {
        let is_start = |name: &&String| is_only(name, START) && !not_starts.contains(name.as_str());
        mapping.players.extend(choices.classes.keys().filter(is_start).cloned());
    }
    let is_sensing = |name: &&String| has(name, SENSING) && !sounds_solid(name);
    mapping.passable_shapes.extend(choices.shapes.keys().filter(is_sensing).cloned());
    mapping.solid_marks.extend(choices.marks.keys().filter(|mark| sounds_solid(mark)).cloned());
    for layer in source.layers() {
        if is_solid_layer(source, &mapping, layer) && choices.layers.contains_key(&layer.name) {
            mapping.solid_layers.insert(layer.name.clone());
        }
        let legend = layer.grid().map_or(&[][..], |grid| &grid.legend);
        for (position, entry) in legend.iter().enumerate() {
            let is_passable = has(&entry.name, PASSABLE) || has(&entry.name, NOT_SOLID);
            let by_layer = sounds_solid(&layer.name)
                || position == 0 && has(&layer.name, &["int", "intgrid", "terrain"]);
            if !is_passable
                && !has(&layer.name, NOT_SOLID)
                && (by_layer || has(&entry.name, SOLID) || has(&entry.name, MATTER))
            {
                mapping.solid_values.insert(value_name(layer, entry));
            }
        }
    }
    mapping
}

/// Whether `object` marks a stretch of the map, which an actor cannot stand in for.
pub(super) fn is_area(object: &Object, map: &Map) -> bool {
    const WIDEST_BODY: f32 = 3.0;
    let is_wide = object.size.cmpgt(WIDEST_BODY * map.cell_size.as_vec2()).any();
    let is_drawn = object.look.is_some() || object.color.is_some();
    matches!(object.shape, Shape::Polygon(_) | Shape::Polyline(_)) || is_wide && !is_drawn
}

/// `Spawn` does not say who spawns, so nothing about the object may point to someone else.
fn may_be_start(object: &Object, layer: &Layer) -> bool {
    let is_idle = |name: &str| has_only(name, &[PLAYER, START, PLACE, ARRIVAL]);
    let is_about_arrival = |field: &CustomField| {
        field.value == Data::Nothing
            || has(&field.name, ARRIVAL) && !has(&field.name, ENEMY)
            || is_only(&field.value.to_string(), PLAYER)
    };
    is_idle(&object.name)
        && is_idle(&object.class)
        && object.fields.iter().all(is_about_arrival)
        && !has(&layer.name, ENEMY)
        && !has(&layer.name, &["npc", "item", "loot", "pickup"])
}

/// Whether a field such as `solid` or `collides` is false.
pub fn denies_solid(fields: &[CustomField]) -> bool {
    fields.iter().any(|field| field.flag() == Some(false) && sounds_solid(&field.name))
}

fn tile_role(name: &str) -> TileRole {
    let name = name.rsplit('/').next().unwrap_or(name);
    let is_one_way = has(name, &["one"]) && has(name, &["way"])
        || has(name, &["jump", "pass"]) && has(name, &["through", "thru"]);
    if has(name, &["no", "non", "not", "deco", "decor", "decoration", "bg", "background"]) {
        TileRole::Plain
    } else if has(name, &["ladder", "climb", "climbable", "rope", "vine"]) {
        TileRole::Ladder
    } else if is_one_way || has(name, &["oneway", "jumpthrough", "jumpthru", "semisolid"]) {
        TileRole::Ledge
    } else if has(name, &["spike", "lava", "hazard", "hurt", "deadly", "acid"]) {
        TileRole::Hazard
    } else if has(name, &["ice", "icy", "slippery"]) {
        TileRole::Ice
    } else {
        TileRole::Plain
    }
}

fn role(label: &str) -> Role {
    if is_only(label, PLAYER) {
        Role::Player
    } else if has(label, ENEMY) && !has(label, NOT_ENEMY) {
        Role::Enemy
    } else if sounds_solid(label) {
        Role::Solid
    } else {
        Role::Plain
    }
}

fn is_solid_layer(source: &Source, mapping: &Mapping, layer: &Layer) -> bool {
    if marks(&layer.class, &layer.fields).any(sounds_solid) {
        return true;
    }
    let denies = denies_solid(&layer.fields);
    // Where the tiles say for themselves what is solid, the layer's name must not overrule them.
    let tiles_decide = matches!(&layer.content, Content::Grid(grid) if grid.tiles.iter().any(|placed| {
        let info = source.tilesets[placed.tile.tileset as usize].tiles.get(&placed.tile.index);
        info.is_some_and(|info| !info.solids.is_empty() || mapping.marks_solid(&info.class, &info.fields))
    }));
    sounds_solid(&layer.name) && !has(&layer.name, &["floor"]) && !denies && !tiles_decide
}

/// Whether a layer of this name hangs over the player.
pub fn is_overhead(name: &str) -> bool {
    has(
        name,
        &["above", "foreground", "fg", "front", "roof", "overhead", "over", "overlay", "canopy"],
    )
}

fn sounds_solid(name: &str) -> bool {
    has(name, SOLID) && (!has(name, NOT_SOLID) || words(name) == ["collision", "map"])
}

fn is_among(word: &str, list: &[&str]) -> bool {
    list.contains(&word) || word.strip_suffix('s').is_some_and(|one| list.contains(&one))
}

pub(super) fn has(name: &str, list: &[&str]) -> bool {
    words(name).iter().any(|word| is_among(word, list))
}

/// Whether `name` has a word of `list`, and none that makes it another thing: not `PlayerBullet`.
fn is_only(name: &str, list: &[&str]) -> bool {
    has(name, list) && has_only(name, &[list, START, PLACE])
}

/// Whether each word of `name` is a number or in one of `lists`.
fn has_only(name: &str, lists: &[&[&str]]) -> bool {
    let is_listed = |word: &String| {
        word.parse::<u32>().is_ok() || lists.iter().any(|list| is_among(word, list))
    };
    words(name).iter().all(is_listed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn roles_follow_whole_words() {
        for (label, expected) in [
            ("Player", Role::Player),
            ("player_start", Role::Player),
            ("PlayerSpawn2", Role::Player),
            ("PlayerBullet", Role::Plain),
            ("Enemies", Role::Enemy),
            ("blueSlime", Role::Enemy),
            ("EnemyPath", Role::Plain),
            ("Crate", Role::Plain),
            ("Battery", Role::Plain),
            ("Walls", Role::Solid),
            ("Wall_shadows", Role::Plain),
            ("Wallet", Role::Plain),
        ] {
            assert_eq!(role(label), expected, "{label}");
        }
    }
}
