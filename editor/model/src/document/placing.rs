//! The edits that put new things into a level.

use std::collections::{HashMap, HashSet};

use levelsmith_runtime::basics::{Collider, Sprite, Transform};
use levelsmith_runtime::scene::{Edit, EntityText, FieldPath, Level};
use levelsmith_runtime::schema::{Component, EntityId, Field, Fields, PrefabName, Record};
use levelsmith_runtime::{Rect, Vec2};

use super::Transaction;

const SUFFIX_LENGTH: usize = 6;
const SUFFIX_LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyz0123456789";

/// A free id such as `wall-k3f9x2`. The suffix is random because counters collide between branches.
pub fn fresh_id(level: &Level, like: &str) -> EntityId {
    let stem = stem(like.rsplit('/').next().unwrap_or(like));
    loop {
        let letter = |_| char::from(SUFFIX_LETTERS[fastrand::usize(..SUFFIX_LETTERS.len())]);
        let id = format!("{stem}-{}", (0..SUFFIX_LENGTH).map(letter).collect::<String>());
        if is_suffix(&id[stem.len() + 1..]) && !level.scene.contains(&id) {
            return EntityId::new(id);
        }
    }
}

/// A [fresh id](fresh_id) for each of `ids`, no two the same.
pub fn fresh_ids<'a>(
    level: &Level,
    ids: impl IntoIterator<Item = &'a EntityId>,
) -> HashMap<EntityId, EntityId> {
    let mut given = HashSet::new();
    let fresh = |id: &EntityId| loop {
        let new = fresh_id(level, id);
        if given.insert(new.clone()) {
            return (id.clone(), new);
        }
    };
    ids.into_iter().map(fresh).collect()
}

/// `id` without the suffix that [`fresh_id`] gave it.
pub fn stem(id: &str) -> &str {
    id.rsplit_once('-').filter(|(_, suffix)| is_suffix(suffix)).map_or(id, |(stem, _)| stem)
}

/// A suffix always has a digit, which tells it from a word.
fn is_suffix(text: &str) -> bool {
    text.len() == SUFFIX_LENGTH
        && text.bytes().all(|byte| SUFFIX_LETTERS.contains(&byte))
        && text.bytes().any(|byte| byte.is_ascii_digit())
}

/// The address of `field` in the `T` of `id`.
pub fn field_of<T: Component>(id: &EntityId, field: &str) -> FieldPath {
    FieldPath::new(id, T::NAME).join(field)
}

/// A component's name, and those of its fields that are not at their default.
pub fn written<T: Component>(component: &T) -> (&'static str, Fields) {
    let defaults = T::default().to_value().into_fields();
    let fields = component.to_value().into_fields();
    let changed = fields.iter().filter(|(name, value)| defaults.get(name) != Some(value));
    (T::NAME, changed.map(|(name, value)| (name.clone(), value.clone())).collect())
}

/// A rectangle of map geometry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slab {
    Wall,
    Floor,
}

impl Slab {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Wall => "wall",
            Self::Floor => "floor",
        }
    }

    pub fn sprite(self, size: Vec2) -> Sprite {
        match self {
            Self::Wall => Sprite::wall(size),
            Self::Floor => Sprite::floor(size),
        }
    }

    pub fn place(self, level: &Level, area: Rect) -> Transaction {
        let mut components = vec![written(&Transform::at(area.center()))];
        if self == Self::Wall {
            components
                .push((Collider::NAME, Fields::from_iter([("size", area.size().to_value())])));
        }
        components.push(written(&self.sprite(area.size())));
        add(level, self.noun(), EntityText::new(None, components)).1
    }
}

fn add(level: &Level, noun: &str, body: EntityText) -> (EntityId, Transaction) {
    let id = fresh_id(level, noun);
    let edit = Edit::Add { id: id.clone(), body, before: None };
    (id.clone(), Transaction::new(format!("Add {noun}"), [edit]).selecting([id]))
}

/// An entity with `components`, each from [`written`], and an id that starts with `noun`.
pub fn place_entity(
    level: &Level,
    noun: &str,
    components: impl IntoIterator<Item = (&'static str, Fields)>,
) -> (EntityId, Transaction) {
    add(level, noun, EntityText::new(None, components))
}

/// An entity with nothing but a place.
pub fn place_empty(level: &Level, position: Vec2) -> Transaction {
    add(level, "entity", EntityText::new(None, [written(&Transform::at(position))])).1
}

/// A sprite of `texture`, at the height of characters.
pub fn place_sprite(level: &Level, texture: &str, position: Vec2) -> Transaction {
    let mut sprite = Sprite::texture(texture);
    sprite.z_position = 2.0;
    add(
        level,
        texture,
        EntityText::new(None, [written(&Transform::at(position)), written(&sprite)]),
    )
    .1
}

/// An instance of `prefab` at `position`, with its id.
pub fn place_prefab(level: &Level, prefab: &PrefabName, position: Vec2) -> (EntityId, Transaction) {
    let transform = (Transform::NAME, Fields::from_iter([("position", position.to_value())]));
    add(level, prefab, EntityText::new(Some(prefab), [transform]))
}

#[cfg(test)]
mod tests {
    use levelsmith_runtime::project::Project;
    use levelsmith_runtime::scene::Scene;
    use levelsmith_runtime::schema::Registry;

    use super::*;

    #[test]
    fn so_many_copies_that_their_suffixes_would_meet_get_an_id_each() {
        // Of two billion suffixes, about ten pairs among these would be the same.
        const COUNT: usize = 200_000;
        fastrand::seed(1);
        let project = Project::new(None, Registry::standard());
        let level = Level::new("test", Scene::new("test"), project.into());
        let ids = Vec::from_iter((0..COUNT).map(|n| EntityId::new(format!("wall-{n:06}"))));
        assert_eq!(fresh_ids(&level, &ids).values().collect::<HashSet<_>>().len(), COUNT);
    }
}
